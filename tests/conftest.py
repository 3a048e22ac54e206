import time
from pathlib import Path

import pytest

from tests import needs

TESTS = Path(__file__).parent


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.getplugin("terminalreporter")
    if session.config.option.no_skips and reporter.stats.get("skipped"):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


class SkippingModule(pytest.Module):
    """Skips a file that needs a missing package, since a failed import would stop every test."""

    def collect(self):
        if any(self.path.is_relative_to(TESTS / folder) for folder in ("controller", "view")):
            needs.package("tkinter")
        needs.packages_imported_by(self.path)
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return SkippingModule.from_parent(parent, path=module_path)


@pytest.fixture
def stall():
    """Blocks the window's loop for longer than the game puts up with."""
    return lambda: time.sleep(0.7)


@pytest.fixture
def open_window(tmp_path, monkeypatch, request):
    """Opens the game on a data folder of its own. An exception in a Tk callback fails the test."""
    from tests.network.wires import stay_on_loopback
    from tests.window import Window

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    stay_on_loopback(monkeypatch.setattr)
    if "stall" not in request.fixturenames:  # a busy test machine must not pause the game
        monkeypatch.setattr("blocks_tk.controller.play.session._STALL_MS", 60_000)
    windows = []

    def opener(*args, **kwargs):
        if kwargs.get("language") == "zh":
            needs.chinese_font()
        if windows:
            windows[-1].close()
        windows.append(Window(tmp_path / "data", *args, **kwargs))
        return windows[-1]

    yield opener
    for window in windows:
        window.close()


@pytest.fixture
def settings(tmp_path):
    """Writes the `settings.ini` that `open_window` will find."""

    def write(text):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data/settings.ini").write_text(text)

    return write
