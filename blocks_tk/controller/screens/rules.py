"""The options of a mode that do not fit on the home screen. Each change is saved at once."""

from collections.abc import Callable

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import Menu, option_row
from blocks_tk.i18n import _
from blocks_tk.storage.settings import OPTIONS
from blocks_tk.view.mode_cards import mode_name
from blocks_tk.view.option_cards import OPTION_CARDS
from blocks_tk.view.screens.rules import draw_rules
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row


class RulesMenu(Menu):
    def __init__(self, app: App, mode: str, play: Callable[[], object]) -> None:
        super().__init__(app)
        self._mode, self._play = mode, play
        self._names = [name for name in OPTIONS[mode] if OPTION_CARDS[name].hint]

    def rows(self) -> list[Row]:
        return [option_row(self.app, self._mode, name) for name in self._names]

    def buttons(self) -> list[Button]:
        return [
            self.back_button(),
            Button(_("Play"), ["p", "pad_start"], self._start),
            Button(_("Reset"), ["r", "pad_back"], self._reset),
        ]

    def paint(self, layer: Layer) -> None:
        widgets.heading(layer, _("Rules"), mode_name(self._mode))
        draw_rules(layer, self.rows(), self.selected, self.select)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _start(self) -> None:
        self.app.back()
        self._play()

    def _reset(self) -> None:
        for name in self._names:
            setting = OPTIONS[self._mode][name]
            self.app.prefs[setting] = setting.default
