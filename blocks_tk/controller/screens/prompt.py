"""A card that asks for a line of text."""

import tkinter as tk
from collections.abc import Callable

from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import Refusal, _
from blocks_tk.view.toolkit.layer import HEADING, SMALL
from blocks_tk.view.toolkit.widgets import Button, Buttons, card, key_bar


class Prompt(BaseScreen):
    """`accept` takes the text, and may return what to do next. A Refusal shows on the card."""

    overlay, has_footer = True, False

    def __init__(
        self, app: App, title: str, hint: str, text: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._title, self._hint, self._accept, self._problem = title, hint, accept, ""
        self._entry = entry = tk.Entry(app.stage.canvas)
        entry.insert(0, text)
        if not text.isdigit():  # a suggestion is typed over, and a first digit is added to
            entry.selection_range(0, "end")
        for key in ("<Return>", "<KP_Enter>"):
            entry.bind(key, lambda _event: app.act(self._confirm))
        entry.bind("<Escape>", lambda _event: app.act(app.back))

    def enter(self) -> None:
        desktop.allow_input_method(self.app.root, True)
        self.app.forget_keys()
        self._entry.focus_set()

    def leave(self) -> None:
        self._entry.place_forget()
        self.app.stage.canvas.focus_set()
        desktop.allow_input_method(self.app.root, False)

    def close(self) -> None:
        self._entry.destroy()

    def buttons(self) -> Buttons:
        yield Button(_("OK"), ["enter"], self._confirm)
        yield Button(_("Cancel"), ["escape"], self.app.back)

    def paint(self) -> None:
        layer, theme = self.layer, self.layer.theme
        room = card(layer, self._title, self._hint, 140, 440).inset(8, 0)
        left, top = layer.stage.pixel(room.x, room.y)
        right, bottom = layer.stage.pixel(room.right, room.y + 44)
        self._entry.place(x=left, y=top, width=right - left, height=bottom - top)
        self._entry.configure(
            font=layer.font(HEADING._replace(bold=False)),
            background=theme.background,
            foreground=theme.text,
            insertbackground=theme.text,
            selectbackground=theme.accent,
            selectforeground=theme.background,
            exportselection=False,
            highlightcolor=theme.accent,
            highlightbackground=theme.frame,
            highlightthickness=1,
            relief="flat",
            justify="center",
        )
        layer.paragraph(room._replace(y=room.y + 52), self._problem, SMALL, theme.bad, centred=True)
        key_bar(layer, room.cut_bottom(36)[0], list(self.buttons()))

    def _confirm(self) -> None:
        try:
            then = self._accept(self._entry.get().strip())
        except Refusal as refusal:
            self._problem = str(refusal)
        else:
            self.app.back(then if callable(then) else None)
