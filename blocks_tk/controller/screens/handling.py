"""How held keys repeat, with a field to try it on."""

from functools import partial
from time import perf_counter

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import Keymap
from blocks_tk.controller.play.session import KeySeat, Session
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import N_, Refusal, _
from blocks_tk.model.modes import PERSON, Setup
from blocks_tk.model.recording import new_game
from blocks_tk.model.solo import Game
from blocks_tk.storage.settings import HANDLINGS, Setting, milliseconds
from blocks_tk.view.game.field import Field
from blocks_tk.view.screens.settings import draw_form, draw_note, side_area
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.widgets import LEAP, Button, Buttons, MenuRow, heading
from blocks_tk.view.words import on_off

_LABELS = {
    "das": N_("Repeat delay (DAS)"),
    "arr": N_("Repeat rate (ARR)"),
    "soft_drop": N_("Soft drop rate"),
    "das_cut": N_("DAS cut delay"),
    "initial_rotation": N_("Initial rotation (IRS)"),
    "initial_hold": N_("Initial hold (IHS)"),
    "soft_drop_carries": N_("Soft drop carries over"),
}
_HINTS = {
    "das": N_("How long you hold left or right before the piece starts to slide."),
    "arr": N_("The time between steps as the piece slides. Instant goes straight to the wall."),
    "soft_drop": N_("The time the piece takes to fall one row while you hold soft drop."),
    "das_cut": N_("After a rotation or a new piece, a held direction waits this long to repeat."),
    "initial_rotation": N_("Hold down a rotate key as a piece appears, and it rotates at once."),
    "initial_hold": N_("Keep the Hold key down as a piece appears, and it goes straight to hold."),
    "soft_drop_carries": N_("A held soft drop carries over to the next piece, except in Classic."),
}


class HandlingMenu(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._player = self._last_row = 0
        self._keymap = Keymap(app.prefs.settings, [PERSON])
        self._game = self._new_game()
        self._session: Session | None = None

    def rows(self) -> list[MenuRow]:
        who = _("Duel, player 2") if self._player else self.app.player.name
        return [
            *map(self._row, _LABELS),
            MenuRow(_("Try it"), self._try, opens=True),
            MenuRow(_("Applies to"), None, who, self._other_player),
            MenuRow(_("Reset"), self._reset),
        ]

    def buttons(self) -> Buttons:
        if self._session:
            yield Button(_("End test"), ["escape", "pad_start"], self.interrupt)
            return
        yield self.back_button()
        yield Button(_("Try it"), ["t", "pad_x"], self._try)
        if self.rows()[self.selected].leaps:
            yield Button(f"−{LEAP}", ["pagedown", "pad_lb"], partial(self.sideways, -LEAP))
            yield Button(f"+{LEAP}", ["pageup", "pad_rb"], partial(self.sideways, LEAP))
            yield Button(_("Type a value"), ["enter"], self.activate)

    def press(self, key: Key) -> bool:
        if not (session := self._session):
            digit = key.name.removeprefix("kp_")
            if digit.isdigit() and self.rows()[self.selected].leaps:
                self._type(list(_LABELS)[self.selected], digit)
                return True
            return super().press(key)
        if not key.repeat and (session.press(key) == "pause" or key.name == "escape"):
            self.interrupt()
        return bool(self._keymap.meaning(key)[1])

    def release(self, key: Key) -> None:
        if self._session:
            self._session.release(key)

    def tick(self) -> None:
        if self._session:
            self._session.catch_up(perf_counter())

    def interrupt(self) -> None:
        self._session = None
        self.selected = self._last_row if self.selected < 0 else self.selected

    def build(self) -> None:
        side, geometry = side_area(self.app.stage.layout), self._game.players[0].rules.geometry
        self._field = Field(self.app.stage, geometry, side._replace(y=40, height=side.bottom - 42))
        super().build()

    def refresh(self) -> None:
        model = self._game.players[0]
        self._field.stack.show(model.position.grid.rows)
        self._field.piece.show(model.piece, CellStyle.LIVE if self._session else CellStyle.FADED)
        if self._session:
            self.app.stage.flush()
            self._session.take_events()
            self.app.alarm.set(self._session.wait())
        self.draw()

    def paint(self) -> None:
        rows = self.rows()
        heading(self.layer, _("Handling"))
        hint = _("Play with your usual keys.") if self._session else rows[self.selected].hint
        note = _("A game keeps the handling it started with. Retro's handling is fixed.")
        draw_note(self.layer, draw_form(self.layer, rows, self, foot=60), hint or note)
        self.layer.hotspot(self._field.box, self._try)

    def _row(self, name: str) -> MenuRow:
        setting, label, hint = HANDLINGS[self._player][name], _(_LABELS[name]), _(_HINTS[name])
        value = self.app.prefs[setting]
        if isinstance(value, bool):
            return MenuRow(
                label, None, on_off(value), lambda _: self._set(setting, not value), hint
            )
        zero = _("Instant") if setting.default else _("None")
        text = _("{ms} ms · {frames:.1f} f", ms=value, frames=value * 60 / 1000) if value else zero
        step = partial(self._step, setting)
        return MenuRow(label, partial(self._type, name), text, step, hint, leaps=True)

    def _type(self, name: str, text: str = "") -> None:
        setting = HANDLINGS[self._player][name]

        def accept(typed: str) -> None:
            try:
                self._set(setting, milliseconds(typed))
            except ValueError:
                raise Refusal("Enter a time from 0 to 1000 ms, or from 0f to 60f.") from None

        self.interrupt()
        hint = _("Type milliseconds (100) or frames (6f).")
        self.app.open("prompt", _(_LABELS[name]), hint, text, accept)

    def _new_game(self) -> Game:
        handlings = self.app.prefs.settings.handlings()[self._player :]
        return new_game(Setup.of("zen", handlings=handlings))

    def _try(self) -> None:
        """Hand the keys to the field. No row is selected meanwhile."""
        self.interrupt()
        self._last_row, self.selected = self.selected, -1
        self._game = self._new_game()
        self._session = Session(self._game, [KeySeat()], self._keymap, self.interrupt)

    def _step(self, setting: Setting[int], direction: int) -> None:
        self._set(setting, max(0, min(self.app.prefs[setting] + direction, max(setting.values))))

    def _set(self, setting: Setting[int], value: int) -> None:
        self.interrupt()
        self.app.prefs[setting] = value

    def _other_player(self, _way: int) -> None:
        self._player = 1 - self._player

    def _reset(self) -> None:
        self.interrupt()
        self.app.prefs.reset(HANDLINGS[self._player].values())
