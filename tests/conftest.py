import pytest


@pytest.fixture
def open_window(tmp_path, monkeypatch):
    """Opens the game on a data folder of its own. An exception in a Tk callback fails the test."""
    from tests.window import Window

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    windows = []

    def opener(*args, **kwargs):
        if windows:
            windows[-1].close()
        windows.append(Window(tmp_path / "data", *args, **kwargs))
        return windows[-1]

    yield opener
    for window in windows:
        window.close()
