"""A card over the screen beneath: a message, a question, the pause."""

from collections.abc import Sequence
from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod
from blocks_tk.controller.play.area import PlayArea
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import _
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow, card, label, legend, menu

_ROW_HEIGHT, _WIDTH = 42, 440
_MENU_WIDTH, _KEYS_WIDTH, _KEY_HEIGHT = 290, 232, 30


class Dialog(Menu):
    """A card of choices. It closes before the chosen one runs, and Esc only closes it."""

    overlay, has_footer = True, False

    def __init__(self, app: App, title: str, text: str, choices: Sequence[Button] = ()) -> None:
        super().__init__(app)
        self.title, self.text = title, text
        self._choices = list(choices) or [Button(_("OK"), [])]
        if all(choice.run for choice in self._choices):  # a mouse has no Esc
            self._choices.append(Button(_("Cancel"), ["escape"]))

    def choices(self) -> Buttons:
        return [c._replace(run=partial(self.app.back, c.run)) for c in self._choices]

    def buttons(self) -> list[Button]:
        return [*self.choices(), self.back_button()]

    def rows(self) -> list[MenuRow]:
        return [MenuRow(c.label, c.run, self.app.key_label(c.keys)) for c in self.choices()]

    def paint(self) -> None:
        rows = self.rows()
        box = card(self.layer, self.title, self.text, len(rows) * _ROW_HEIGHT, _WIDTH)
        menu(self.layer, box, rows, self)


class Pause(Dialog):
    """The pause menu. It asks for its choices each time, since settings can change meanwhile."""

    def __init__(self, app: App, area: PlayArea, grace: GracePeriod | None) -> None:
        """`grace` is for a pause that takes someone by surprise."""
        super().__init__(app, "", "")
        self._area, self._grace = area, grace

    def paint(self) -> None:
        layer, rows, legends = self.layer, self.rows(), self._area.legends()
        most_keys = max(map(len, legends.values()), default=0)
        height = max(len(rows) * _ROW_HEIGHT, 24 + _KEY_HEIGHT * most_keys)
        width = _MENU_WIDTH + 32 + _KEYS_WIDTH * len(legends)
        box = card(layer, self.title, self.text, height, width)
        left, rest = box.cut_left(_MENU_WIDTH, 20)
        menu(layer, left._replace(height=len(rows) * _ROW_HEIGHT), rows, self)
        for title, keys in legends.items():
            column, rest = rest.cut_left(_KEYS_WIDTH - 20, 20)
            label(layer, column.x, column.y + 10, title)
            legend(layer, column.cut_top(24)[1], keys, _KEY_HEIGHT)

    def enter(self) -> None:
        self.title = _("Paused")

    def choices(self) -> Buttons:
        return self._area.owner.pause_choices()

    def shortcut(self, name: str) -> bool:
        """Going to another program to copy a fumen pauses the game, so pasting works from here."""
        return self.app.screens[-2].shortcut(name)

    def press(self, key: Key) -> bool:
        if key.name == "space" and self.selected:  # it is a move too, so it may only resume
            return True
        return bool(self._grace and self._grace.swallows(key)) or super().press(key)


class AnyKeyPause(Pause):
    """The console game's pause: any key resumes. Tab, or a gamepad, reaches the menu."""

    selected = -1

    def enter(self) -> None:
        super().enter()
        if self.app.using_pad:
            self.selected = max(self.selected, 0)
        self._any_key = not self.app.using_pad
        self.text = _("Press any key to resume, or Tab for this menu") if self._any_key else ""

    def press(self, key: Key) -> bool:
        if key.modifier == "alt":  # it begins a change of windows
            return False
        for_menu = key.name == "tab" or (key.name == "enter" and self.selected >= 0)
        if self._any_key and key.pad is None and not for_menu:
            self.app.back()
            return True
        self._any_key, self.text, self.selected = False, "", max(self.selected, 0)
        return super().press(key)
