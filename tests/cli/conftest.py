import pytest

from blocks_tk.cli import main
from blocks_tk.i18n import use_language


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        status = main(["--lang", "en", "--data-dir", "data", *argv])
        return status, *capsys.readouterr()

    yield run
    use_language("en")
