"""How to play."""

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keymap import Keymap
from blocks_tk.controller.platform.desktop import FULL_SCREEN_KEY
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.view.screens import guide as guide_view
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import COMMANDS


class Guide(BaseScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0

    def buttons(self) -> list[Button]:
        turn = Button(_("Next page"), ["enter", "tab"], lambda: self.sideways(1))
        return [self.back_button(), turn]

    def sideways(self, direction: int) -> None:
        self._turn_to((self._page + direction) % (len(guide_view.CHAPTERS) + 1))

    def paint(self, layer: Layer) -> None:
        widgets.heading(layer, _("How to play"))
        names = [_("Keys"), *map(_, guide_view.CHAPTERS)]
        widgets.tabs(layer, names, self._page, self._turn_to)
        if self._page:
            guide_view.draw_chapter(layer, self._page - 1)
        else:
            guide_view.draw_keys(layer, self._legends(), self.app.cap_of)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _legends(self) -> dict[str, list[Button]]:
        def legend(mode: str, *commands: str) -> list[Button]:
            keymap = Keymap(self.app.prefs.settings, MODES[mode].seats)
            moves = keymap.legend(Setup.of(mode).rules.actions)
            return moves + [Button(_(COMMANDS[each]), keymap.keys(each)) for each in commands]

        return {
            _("Classic"): legend("classic", "pause", "restart", "end"),
            _("Other modes"): legend("zen", "pause", "restart"),
            _("Anywhere"): [Button(_("Mute"), ["m"]), Button(_("Full screen"), [FULL_SCREEN_KEY])],
        }

    def _turn_to(self, page: int) -> None:
        self._page = page
