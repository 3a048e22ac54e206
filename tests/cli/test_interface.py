"""The examples in `docs/interface.md` and the READMEs run as written."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from blocks_tk.cli import main

ROOT = Path(__file__).parents[2]


def blocks(language, page="docs/interface.md"):
    return "".join(re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))


@pytest.mark.parametrize(
    ("page", "least"), [("docs/interface.md", 11), ("README.md", 5), ("README.zh-CN.md", 5)]
)
def test_the_python_examples(page, least):
    examples = doctest.DocTestParser().get_doctest(blocks("pycon", page), {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted >= least
    assert not failed


def test_the_command_examples(tmp_path, monkeypatch, capsys):
    """In the expected output, `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    examples = blocks("console").split("$ blocks-tk ")[1:]
    assert len(examples) > 3
    for example in examples:
        line, _, expected = example.partition("\n")
        assert main(["--lang", "en", "--data-dir", "data", *shlex.split(line)]) == 0
        printed = capsys.readouterr().out.strip()
        assert doctest.OutputChecker().check_output(expected.strip(), printed, doctest.ELLIPSIS), (
            line
        )
