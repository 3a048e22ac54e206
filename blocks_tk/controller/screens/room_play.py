"""A match in a room. It never pauses, and the room's screen beneath keeps it running."""

from functools import partial
from time import perf_counter
from typing import Any, cast

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.play.session import Session
from blocks_tk.i18n import _
from blocks_tk.model.events import Cue
from blocks_tk.model.seen_from import SeenFrom, order_from
from blocks_tk.model.solo import Events, Game
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.messages import EMOTES
from blocks_tk.network.opening import OpenRoom
from blocks_tk.view import words
from blocks_tk.view.game.hud import HudValue, read_hud
from blocks_tk.view.game.reactions import ENDING_MS
from blocks_tk.view.mode_cards import CARDS
from blocks_tk.view.toolkit.layer import SMALL, Command

_LONGEST_SLEEP_MS, _NOTICE_MS, _STALL = 100, 3000, 0.1  # the last in seconds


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
    _ends_at: int | None = None
    _line, _notice_until = "", 0  # what the top of the window says, and how long a notice stays

    def __init__(self, app: App, opened: OpenRoom) -> None:
        super().__init__(app)
        self.opened, self._match = opened, cast(LiveMatch, opened.room.match)
        match, setup, self.recording = self._match, self._match.setup, self._match.recording
        self._order = order_from(match.seat or 0, setup.players)
        seen = SeenFrom(match, self._order)
        self.area = PlayArea(self, setup.spec, cast(Game, seen), CARDS[setup.mode])
        self.area.new_session = partial(_RoomSession, opened, match, seen)

    def enter(self) -> None:
        self._match.take_events()  # Those that passed unseen are stale.
        self.area.run([] if self._match.seat is None else None)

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
        return {"pause": self.app.back}

    def press(self, key: Key) -> bool:
        if super().press(key):
            return True
        if key.name in EMOTES:
            self.opened.room.emote(key.name)
        elif key.name == "tab" and self._match.seat is None:
            self._order.append(self._order.pop(0))
            self.app.rebuild()
        return key.name in (*EMOTES, "tab")

    def paint(self) -> None:
        layer, window = self.layer, self.layer.layout.window
        self.area.paint_keys(layer, [self.area.command_buttons()[0]._replace(label=_("Room"))])
        layer.text(window.right - 110, window.y + 14, self._line, SMALL, layer.theme.warn, "e")

    def react(self, events: Events) -> None:
        """Notices stand above the fields, since a toast would cover the player's own."""
        room, line = self.opened.room, self._line * (now_ms() < self._notice_until)
        if room.notices:
            line, self._notice_until = str(room.notices.popleft()), now_ms() + _NOTICE_MS
        watching = _("You are watching. Tab shows the next player.") * (self._match.seat is None)
        if (line := line or str(room.trouble or watching)) != self._line:
            self._line = line
            self.relabel()
        if (0, Cue.TOPPED_OUT) in events and len(self._order) > 2:
            self.area.view.panels[0].reactions.end(_("Out"), won=False)
        if self._match.over and self._ends_at is None:
            self._ends_at = now_ms() + 2 * ENDING_MS
            self._show_ending(self._match.winner)
        if now_ms() >= self._ends_at if self._ends_at else room.closed:
            self.app.back()

    def _show_ending(self, winner: int | None) -> None:
        for panel, seat in zip(self.area.view.panels, self._order, strict=False):
            loss = _("Draw") if winner is None else _("Defeated")
            panel.reactions.end(_("Winner") if seat == winner else loss, seat == winner)
        self.app.sound.music("")
        self.app.sound.play("win" if self._match.seat in (winner, None) else "lose")
