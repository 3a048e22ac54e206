"""A match in a room. It never pauses, and the room's screen beneath keeps it running."""

from functools import partial
from time import perf_counter
from typing import Any, cast

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.play.session import KeySeat, Seat, Session
from blocks_tk.i18n import _
from blocks_tk.model.seen_from import SeenFrom, order_from
from blocks_tk.model.solo import Events, Game
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.messages import EMOTES
from blocks_tk.network.opening import OpenRoom
from blocks_tk.view import words
from blocks_tk.view.game.hud import HudValue, read_hud
from blocks_tk.view.game.reactions import ENDING_MS
from blocks_tk.view.mode_cards import CARDS
from blocks_tk.view.toolkit.layer import STRONG, Command
from blocks_tk.view.toolkit.widgets import Button

_LONGEST_SLEEP_MS, _STALL = 100, 0.1  # the second in seconds


class _RoomSession(Session):
    """Our keys on our own field, which runs on the room's clock."""

    def __init__(self, opened: OpenRoom, match: LiveMatch, seen: SeenFrom, *args: Any) -> None:
        self._opened, self._match, self._seen = opened, match, seen
        super().__init__(*args)
        self.countdown_ms = 0
        self._press_keys_down()

    def catch_up(self, now: float) -> bool:
        if now - self._opened.room.polled_at > _STALL:  # Attacks may be waiting to be read.
            self._opened.poll()
        self._match.run_own(now)
        self._notice_new_round()
        return True

    def let_go(self) -> None:
        self.catch_up(perf_counter())
        for player, seat in self._people.items():
            for key in list(seat.held):
                seat.release(key)
            self._take_inputs(player)

    def take_events(self) -> Events:
        self._notice_new_round()
        return self._seen.reseated(self._match.take_events())

    def wait(self) -> int:
        own = self._model.wait() if self._people and self._match.is_playing else None
        return min(own or _LONGEST_SLEEP_MS, _LONGEST_SLEEP_MS)


class RoomPlay(GameScreen):
    def __init__(self, app: App, opened: OpenRoom, match: LiveMatch, leave: Command) -> None:
        """`leave` takes the player out of the room."""
        super().__init__(app)
        self._opened, self._match, self._leave = opened, match, leave
        setup, self.recording = match.setup, match.recording
        self._order = order_from(match.seat or 0, setup.players)
        self._seen = SeenFrom(match, self._order)
        self.area = PlayArea(self, setup.spec, cast(Game, self._seen), CARDS[setup.mode])
        self._ends_at: int | None = None
        self._trouble = opened.room.trouble

    def enter(self) -> None:
        self._match.take_events()  # Those that passed unseen are stale.
        seats: list[Seat] = [KeySeat()] if self._match.seat is not None else []
        session = partial(_RoomSession, self._opened, self._match, self._seen)
        self.area.run(seats, kind=session)

    def leave(self) -> None:
        self.interrupt()
        super().leave()

    def interrupt(self) -> None:
        if isinstance(session := self.area.session, _RoomSession):
            session.let_go()

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        names, room = self._match.names, self._match.setup.room
        return "", "", tuple(words.seat_name(names[n], room[n].rival) for n in self._order)

    def hud_values(self, player: int) -> list[HudValue]:
        stats = [self.recording.stats[seat] for seat in self._order]
        return read_hud(self.area.card.figures, self.area.game, stats, player)

    def commands(self) -> dict[str, Command]:
        return {"pause": self._ask_to_leave}

    def press(self, key: Key) -> bool:
        if super().press(key):
            return True
        if is_emote := key.name in map(str, range(1, len(EMOTES) + 1)):
            self._opened.room.emote(int(key.name) - 1)
        return is_emote

    def paint(self) -> None:
        layer, leave = self.layer, self.area.command_buttons()[0]._replace(label=_("Leave"))
        self.area.paint_keys(layer, [leave])
        watching = _("You are watching") if self._match.seat is None else ""
        text, window = str(self._trouble or watching), layer.layout.window
        layer.text(window.x + 18, window.y + 18, text, STRONG, layer.theme.warn)

    def react(self, events: Events) -> None:
        room = self._opened.room
        if self._trouble != room.trouble:
            self._trouble = room.trouble
            self.relabel()
        if self._match.over and self._ends_at is None:
            self._ends_at = now_ms() + 2 * ENDING_MS
            self._show_ending()
        if now_ms() >= self._ends_at if self._ends_at else room.closed:
            self.app.back()

    def _show_ending(self) -> None:
        winner = self._match.judged.winner
        for panel, seat in zip(self.area.view.panels, self._order, strict=False):
            loss = _("Draw") if winner is None else _("Defeated")
            panel.reactions.end(_("Winner") if seat == winner else loss, seat == winner)
        self.app.sound.music("")
        self.app.sound.play("win" if self._match.seat in (winner, None) else "lose")

    def _ask_to_leave(self) -> None:
        if self._match.over:
            self.app.back()
            return
        text = _("The match goes on while you decide.")
        if self._match.seat == 0:
            text += " " + _("You are the host, so it ends for everyone.")
        choices = [Button(_("Stay"), ["escape"]), Button(_("Leave"), [], self._leave)]
        self.app.ask(_("Leave the room?"), text, choices)
