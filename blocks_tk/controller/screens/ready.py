"""Before two people play at one keyboard, each tries their keys on a field of their own."""

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import ACTIONS, Keymap
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.game import Model
from blocks_tk.model.modes import UNTIMED, Setup
from blocks_tk.view import words
from blocks_tk.view.game.field import Field
from blocks_tk.view.toolkit.layer import HEADING
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, Buttons, big_button, heading, legend, tick

_RULES = UNTIMED._replace(endless=True, spawn_drop=True)
_KEY_HEIGHT, _START_HEIGHT = 44, 52


class Ready(BaseScreen):
    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self._setup, self._seat = setup, 0
        others = (each.name for each in app.players.all() if each.folder != app.player.folder)
        self._partners = [*others, ""]  # the chosen one first; a guest has no name
        self.models = [Model(_RULES) for _seat in setup.spec.seats]
        self._tried: set[tuple[int, str]] = set()  # players and commands

    def _lineup(self) -> Lineup:
        """Who sits where. Somebody who plays here alone, and has given no name, needs none."""
        own, partner = self.app.player, self._partners[0]
        if not (own.given_name or self._partners[1:]):
            return Lineup()
        names = (partner, own.name) if self._seat else (own.name, partner)
        return Lineup(names=names, seat=self._seat)

    def _next_partner(self) -> None:
        self._partners.append(self._partners.pop(0))

    def _swap(self) -> None:
        self._seat = 1 - self._seat

    def enter(self) -> None:
        self._keymap = Keymap(self.app.prefs.settings, self._setup.spec.seats)

    def other_buttons(self) -> list[Button]:
        keys = self._keymap.keys("restart")[:1] if self._keymap.is_move("enter") else ["enter"]
        start = self.app.link("start", self._setup, self._lineup(), self)
        return [Button(_("Start"), [*keys, "pad_start"], start)]

    def buttons(self) -> Buttons:
        yield Button(_("Back"), ["escape", "pad_back"], self.app.back)
        yield Button(_("Change keys"), ["tab"], self.app.link("keys", "duel_1"))
        if len(self._partners) > 1:
            yield Button(_("Change the opponent"), ["o", "f2"], self._next_partner)
        if self._lineup().names:
            yield Button(_("Swap sides"), ["x", "f3"], self._swap)

    def press(self, key: Key) -> bool:
        player, command = self._keymap.meaning(key)
        if command not in ACTIONS:
            return super().press(key)
        self._tried.add((player, command))
        self.models[player].tap(ACTIONS[command])
        return True

    def build(self) -> None:
        foot, rest = self.app.stage.layout.body.cut_bottom(_START_HEIGHT, 12)
        self._start_box = foot.around(260, _START_HEIGHT)
        self._sides = [half.cut_left(220, 8) for half in rest.columns(2, 24)]
        self._fields = [Field(self.app.stage, _RULES.geometry, area) for _keys, area in self._sides]
        super().build()

    def draw(self) -> None:
        for field, model in zip(self._fields, self.models, strict=True):
            field.stack.show(model.position.grid.rows)
            field.piece.show(model.piece)
        super().draw()

    def paint(self) -> None:
        layer, keymap, height = self.layer, self._keymap, len(ACTIONS) * _KEY_HEIGHT
        heading(layer, _("Get ready"), _("Each of you, try your keys"))
        for player, name in enumerate(words.player_names(self._setup, given=self._lineup().names)):
            keys = [Button(_(words.COMMANDS[c]), keymap.first_keys(c, player, 1)) for c in ACTIONS]
            column = self._sides[player][0]
            layer.plate(panel := column.around(column.width, 64 + height))
            layer.text(panel.x + 14, panel.y + 28, name, HEADING, fit=panel.width - 28)
            rows = Box(panel.x + 14, panel.y + 54, panel.width - 48, height)
            legend(layer, rows, keys, _KEY_HEIGHT)
            for row, command in zip(rows.rows(len(keys), 0), ACTIONS, strict=True):
                if (player, command) in self._tried:
                    tick(layer, panel.right - 20, row.middle, 9)
        big_button(layer, self._start_box, self.other_buttons()[0], layer.theme.accent)
