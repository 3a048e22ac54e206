"""Starting the game."""

from pathlib import Path
from typing import TYPE_CHECKING

from blocks_tk.controller.platform.window import Window

if TYPE_CHECKING:
    from blocks_tk.storage.entries import Entry
    from blocks_tk.storage.fumen import Page


def run(
    folder: Path,
    *,
    language: str | None = None,
    mode: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    source: "Entry | list[Page] | None" = None,
) -> int:
    window = Window(folder)
    # Only now, so that a slow disk delays the first screen but not the window.
    from blocks_tk.controller import mainloop, navigation
    from blocks_tk.controller.app import App

    app = App(window, language, seed)
    mainloop.run(app, lambda: navigation.begin(app, mode, resume, source))
    return 0
