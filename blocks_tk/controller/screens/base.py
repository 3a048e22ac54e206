"""What all screens share."""

from collections.abc import Collection
from typing import Any, TypeVar

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.screen import Screen
from blocks_tk.i18n import _
from blocks_tk.model.modes import MODES, Aim
from blocks_tk.storage.settings import OPTIONS, RESTART_ON_FAULT, Setting
from blocks_tk.view.option_cards import OPTION_CARDS, RESTART_CARD, OptionCard
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow, key_bar

_T = TypeVar("_T")
REMOVE_KEYS = "delete", "backspace", "pad_back"


def stepped(values: Collection[_T], current: _T, direction: int) -> _T:
    """The neighbour of `current`, going round at the ends."""
    ordered = list(values)
    return ordered[(ordered.index(current) + direction) % len(ordered)]


def options_of(mode: str, at_home: bool) -> list[tuple[Setting[Any], OptionCard]]:
    """The settings of a mode that are shown on Home, or else those under "Advanced"."""
    own: list[tuple[Setting[Any], OptionCard]]
    own = [(each, OPTION_CARDS[n]) for n, each in OPTIONS[mode].items() if n in OPTION_CARDS]
    own += [(RESTART_ON_FAULT, RESTART_CARD)] * (MODES[mode].aim is Aim.CLEAR)
    return [(setting, card) for setting, card in own if card.at_home == at_home]


def option_row(app: App, setting: Setting[Any], card: OptionCard) -> MenuRow:
    """The row that steps through a setting's values."""

    def step(direction: int) -> None:
        app.prefs[setting] = stepped(setting.values, app.prefs[setting], direction)

    return MenuRow(_(card.label), None, card.value(app.prefs[setting]), step, _(card.hint))


class BaseScreen(Screen):
    """A screen that paints one layer, and answers the keys of its buttons and the arrows."""

    has_footer = True

    def __init__(self, app: App) -> None:
        self.app = app

    def build(self) -> None:
        self.layer = Layer(self.app.stage)

    def enter(self) -> None:
        self.reload()

    def draw(self) -> None:
        with self.layer as layer:
            self.paint()
            if self.has_footer:
                key_bar(layer, layer.layout.footer, list(self.buttons()))

    def paint(self) -> None:
        """Draw everything but the footer on `self.layer`."""
        raise NotImplementedError

    def buttons(self) -> Buttons:
        """Those in the footer. A screen without one draws them where it likes."""
        return [self.back_button()]

    def other_buttons(self) -> Buttons:
        """Those that `paint` draws, or that are only keys. They get a key first."""
        return []

    def back_button(self) -> Button:
        return Button(_("Back"), ["escape"], self.app.back)

    def press(self, key: Key) -> bool:
        for button in (*self.other_buttons(), *self.buttons()):
            if button.run and (key.is_among(button.keys) or key.in_menus in button.keys):
                button.run()
                return True
        if key.in_menus in ("up", "down"):
            self.scroll(1 if key.in_menus == "down" else -1)
        elif key.in_menus in ("left", "right"):
            self.sideways(1 if key.in_menus == "right" else -1)
        else:
            return False
        return True

    def shortcut(self, name: str) -> bool:
        if run := next((each.run for each in self.buttons() if each.shortcut == name), None):
            run()
        return bool(run)

    def sideways(self, direction: int) -> None:
        """← or → was pressed."""


class Menu(BaseScreen):
    """A screen with a list of rows, one of them selected."""

    selected = 0

    def rows(self) -> list[MenuRow]:
        """A menu that draws its own rows overrides `count` and `activate` instead."""
        return []

    def count(self) -> int:
        return len(self.rows())

    def select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.sound.play("select")

    def keep_in_range(self) -> None:
        """Call it when rows may have gone."""
        self.selected = max(min(self.selected, self.count() - 1), 0)

    def scroll(self, direction: int) -> None:
        self.select((self.selected + direction) % max(self.count(), 1))

    def sideways(self, direction: int) -> None:
        if (rows := self.rows()) and (step := rows[self.selected].step):
            step(direction)

    def activate(self) -> None:
        if (rows := self.rows()) and (run := rows[self.selected].run):
            self.app.sound.play("confirm")
            run()
        else:
            self.sideways(1)

    def press(self, key: Key) -> bool:
        if key.in_menus in ("enter", "space"):
            self.activate()
            return True
        return super().press(key)
