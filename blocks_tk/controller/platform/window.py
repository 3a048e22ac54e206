"""The window: its size, and the settings that it opens with."""

from pathlib import Path

from blocks_tk.controller.platform import desktop
from blocks_tk.storage import settings
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.view.toolkit.canvas import Stage


class Window:
    def __init__(self, folder: Path) -> None:
        self.root = root = desktop.open_window()
        self.folder, self.settings_file = folder, SettingsFile(folder)
        self.settings, self.problems = self.settings_file.load()
        chosen = self.settings
        self.size = desktop.place(
            root, (chosen[settings.WINDOW_WIDTH], chosen[settings.WINDOW_HEIGHT])
        )
        self.set_full_screen(chosen[settings.FULL_SCREEN])
        self.stage = Stage(root)
        self.stage.canvas.focus_force()

    @property
    def full_screen(self) -> bool:
        return bool(int(self.root.attributes("-fullscreen")))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self.full_screen:
            self.root.attributes("-fullscreen", wanted)
