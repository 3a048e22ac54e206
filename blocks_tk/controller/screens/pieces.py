"""Setting the queue and the held piece in Practice."""

from collections.abc import Callable
from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.screens.base import BaseScreen, stepped
from blocks_tk.i18n import _
from blocks_tk.model.pieces import KINDS
from blocks_tk.view.screens import settings as settings_view
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_LONGEST = 42


class PieceEditor(BaseScreen):
    def __init__(self, app: App, hold: str, apply: Callable[[str, str], None]) -> None:
        super().__init__(app)
        self._queue, self._hold, self._apply = "", hold, apply
        self._cursor = KINDS[0]

    def buttons(self) -> list[Button]:
        return [
            Button(_("Cancel"), ["escape"], self.app.back),
            Button(_("Done"), ["enter", "pad_start"], self._done),
            Button(_("Add"), ["space", "pad_a"], lambda: self._add(self._cursor)),
            Button(_("Remove"), ["backspace", "pad_x"], self._remove),
            Button(_("Change the held piece"), ["h", "pad_y"], self._next_hold),
        ]

    def press(self, key: Key) -> bool:
        if key.name.upper() in tuple(KINDS) or key.name == "pad_a":
            self._add(self._cursor if key.pad is not None else key.name.upper())
            return True
        return super().press(key)

    def shortcut(self, name: str) -> bool:
        if name == "undo":
            self._remove()
        return True

    def sideways(self, direction: int) -> None:
        self._cursor = stepped(KINDS, self._cursor, direction)

    def paint(self, layer: Layer) -> None:
        widgets.heading(layer, _("Set pieces"), _("Type their letters, or click them"))
        adders = {kind: partial(self._add, kind) for kind in KINDS}
        settings_view.draw_piece_editor(
            layer, adders, self._cursor, self._queue, self._hold, self._next_hold
        )
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _add(self, kind: str) -> None:
        self._queue, self._cursor = (self._queue + kind)[:_LONGEST], kind

    def _remove(self) -> None:
        self._queue = self._queue[:-1]

    def _next_hold(self) -> None:
        self._hold = stepped(("", *KINDS), self._hold, 1)

    def _done(self) -> None:
        self.app.back()
        self._apply(self._queue, self._hold)
