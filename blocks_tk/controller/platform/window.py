"""The window: its size, and the picture that it opens on while the rest of the game loads."""

from pathlib import Path

from blocks_tk.controller.platform import desktop
from blocks_tk.storage import settings
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.theme import load_theme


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
        theme = load_theme(chosen[settings.THEME])
        with self.stage.anew(self.size, theme, "en"), Layer(self.stage) as layer:
            widgets.emblem(layer, layer.layout.page.centre, layer.layout.page.middle + 40, 32)
        self.stage.canvas.focus_force()
        root.protocol("WM_DELETE_WINDOW", lambda: None)  # until there is an app to close
        root.update()
        if self.stage.canvas.winfo_viewable():  # the window manager has the last word
            self.size = self.stage.canvas.winfo_width(), self.stage.canvas.winfo_height()

    @property
    def full_screen(self) -> bool:
        return bool(int(self.root.attributes("-fullscreen")))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self.full_screen:
            self.root.attributes("-fullscreen", wanted)
