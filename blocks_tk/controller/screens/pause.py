"""The pause."""

from collections.abc import Callable, Sequence

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import Grace
from blocks_tk.controller.screens.dialog import Dialog
from blocks_tk.i18n import _
from blocks_tk.view.toolkit.widgets import Button


class Pause(Dialog):
    """Its choices depend on the settings, which can change while it waits."""

    width = 252

    def __init__(
        self, app: App, choices: Callable[[], Sequence[Button]], grace: Grace | None = None
    ) -> None:
        """`grace` is for a pause that takes someone by surprise."""
        super().__init__(app, "", "")
        self._current, self._grace = choices, grace

    def enter(self) -> None:
        self.title = _("Paused")

    def choices(self) -> Sequence[Button]:
        return self._current()

    def shortcut(self, name: str) -> bool:
        """Going to another program to copy a fumen pauses the game, so pasting works from here."""
        return self.beneath.shortcut(name)

    def press(self, key: Key) -> bool:
        if key.name == "space" and self.selected:  # it is a move too, so it may only resume
            return True
        return bool(self._grace and self._grace.swallows(key)) or super().press(key)


class ClassicPause(Pause):
    """Any key goes on, and does nothing else. Tab, or a gamepad, reaches the rows."""

    selected = -1

    def enter(self) -> None:
        super().enter()
        if self.app.using_pad:
            self.selected = max(self.selected, 0)
        self._any_key = not self.app.using_pad
        self.text = _("Press any key to go on, or Tab for this menu") if self._any_key else ""

    def press(self, key: Key) -> bool:
        if key.modifier == "alt":  # it begins a change of windows
            return False
        if self._any_key and key.pad is None and key.name != "tab":
            self.app.back()
            return True
        self._any_key, self.text, self.selected = False, "", max(self.selected, 0)
        return super().press(key)
