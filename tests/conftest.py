import time

import pytest


@pytest.fixture
def stall():
    """Blocks the window's loop for longer than the game puts up with."""
    return lambda: time.sleep(0.7)


@pytest.fixture
def open_window(tmp_path, monkeypatch, request):
    """Opens the game on a data folder of its own. An exception in a Tk callback fails the test."""
    from tests.window import Window

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    if "stall" not in request.fixturenames:  # a busy test machine must not pause the game
        monkeypatch.setattr("blocks_tk.controller.session._STALL_MS", 60_000)
    windows = []

    def opener(*args, **kwargs):
        if windows:
            windows[-1].close()
        windows.append(Window(tmp_path / "data", *args, **kwargs))
        return windows[-1]

    yield opener
    for window in windows:
        window.close()
