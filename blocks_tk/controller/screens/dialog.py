"""A card over the screen beneath: a message, a question, the pause."""

from collections.abc import Callable, Sequence
from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row

_ROW_HEIGHT = 38


class Dialog(Menu):
    """Choosing closes it first. Esc just closes it, and so does a choice that runs nothing."""

    width, aside = 440, False

    def __init__(self, app: App, title: str, text: str, choices: Sequence[Button] = ()) -> None:
        super().__init__(app)
        self.title, self.text = title, text
        self._choices = list(choices) or [Button(_("OK"), [])]
        if all(choice.run for choice in self._choices):  # a mouse has no Esc
            self._choices.append(Button(_("Cancel"), ["escape"]))
        self.beneath = app.screen

    def build(self) -> None:
        self.beneath.build()
        self.beneath.draw()
        super().build()

    def choices(self) -> Sequence[Button]:
        return [c._replace(run=partial(self._choose, c.run)) for c in self._choices]

    def buttons(self) -> list[Button]:
        return [*self.choices(), self.back_button()]

    def rows(self) -> list[Row]:
        return [Row(each.label, each.run, self.app.cap_of(each.keys)) for each in self.choices()]

    def paint(self, layer: Layer) -> None:
        rows = self.rows()
        box = widgets.card(
            layer, self.title, self.text, len(rows) * _ROW_HEIGHT, self.width, self.aside
        )
        widgets.menu(layer, box, rows, self.selected, self.select)

    def _choose(self, run: Callable[[], object] | None) -> None:
        self.app.back()
        if run:
            run()


class SideDialog(Dialog):
    """It leaves the field in view."""

    width, aside = 252, True
