"""What all screens share."""

from collections.abc import Collection
from typing import TypeVar

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.i18n import _
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row

_T = TypeVar("_T")


def stepped(values: Collection[_T], current: _T, direction: int) -> _T:
    """The neighbour of `current`, going round at the ends."""
    ordered = list(values)
    return ordered[(ordered.index(current) + direction) % len(ordered)]


class Screen:
    """The app refreshes the top screen after each thing that it has it do."""

    repeats = True  # whether held arrows repeat, as in a menu

    def __init__(self, app: App) -> None:
        self.app = app

    def build(self) -> None:
        """Make the items on an empty Canvas. `layer` comes last and takes the mouse."""
        self.layer = Layer(self.app.stage)

    def draw(self) -> None:
        with self.layer as layer:
            self.paint(layer)

    def refresh(self) -> None:
        """Show what has changed. A screen that moves by itself also sets the alarm here."""
        self.draw()

    def paint(self, layer: Layer) -> None:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [self.back_button()]

    def back_button(self) -> Button:
        return Button(_("Back"), ["escape"], self.app.back)

    def press(self, key: Key) -> bool:
        """Whether the key meant something here."""
        for button in self.buttons():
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
        """Undo, redo, copy or paste by its usual keys. Returns whether it meant something here."""
        return False

    def release(self, key: Key) -> None:
        """A key went up."""

    def scroll(self, direction: int) -> None:
        """↑ or ↓, or the mouse wheel."""

    def sideways(self, direction: int) -> None:
        """← or →."""

    def drag(self, x: float, y: float, first: bool) -> None:
        """The mouse button is down outside every hotspot."""

    def tick(self) -> None:
        """The app's alarm rang."""

    def interrupt(self) -> None:
        """The window lost the focus, or a gamepad was unplugged."""

    def reload(self) -> None:
        """The records have changed in the background."""

    def relabel(self) -> None:
        """The player changed between keyboard and gamepad."""

    def enter(self) -> None:
        """It is now on top."""

    def leave(self) -> None:
        """It is no longer on top."""

    def close(self) -> None:
        """It is gone for good."""


class Menu(Screen):
    """A screen with a list of rows, one of them selected."""

    selected = 0

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.sound.play("select")

    def scroll(self, direction: int) -> None:
        self.select((self.selected + direction) % len(self.rows()))

    def sideways(self, direction: int) -> None:
        if step := self.rows()[self.selected].step:
            step(direction)

    def activate(self) -> None:
        if run := self.rows()[self.selected].run:
            self.app.sound.play("confirm")
            run()
        else:
            self.sideways(1)

    def press(self, key: Key) -> bool:
        if key.in_menus in ("enter", "space"):
            self.activate()
            return True
        return super().press(key)
