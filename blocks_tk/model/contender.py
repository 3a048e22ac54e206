"""One player's field in one round, with the attacks that it has sent and taken.

Fields touch only through what they send, so each can run on a clock of its own.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from blocks_tk.model.clock import NEVER
from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import LEAVE, TAKE, key_of


class Attack(NamedTuple):
    lands: int  # on the round's clock
    rows: int  # 0 is the news that its sender is out
    seen: int  # how many of its target's attacks the sender had taken by then


class Contender:
    def __init__(self, model: Model, seat: int, seats: int, flight: int) -> None:
        self.model, self.seat, self._flight = model, seat, flight
        self.now, self._countdown = 0, -model.ms  # The round's clock includes the countdown.
        self.has_left, self.late_ms = False, 0  # by which an attack has landed late, at most
        self._targets = tuple((seat + step) % seats for step in range(1, seats))  # the next first
        # Each of these has an item for each seat.
        self._sent: list[tuple[Attack, ...]] = [()] * seats
        self._uncancelled: list[tuple[int, ...]] = [()] * seats  # the rows of those attacks
        self._taken = [0] * seats

    def coming_from(self, sender: "Contender") -> Attack | None:
        """The oldest of that player's attacks that this one has yet to take."""
        sent, taken = sender._sent[self.seat], self._taken[sender.seat]
        return sent[taken] if taken < len(sent) and not self.model.over else None

    def next_landing(self, everyone: Sequence["Contender"]) -> tuple[int, int]:
        """When the next attack lands here, and the seat of its sender."""
        attacks = ((self.coming_from(each), each.seat) for each in everyone)
        return min(((attack.lands, seat) for attack, seat in attacks if attack), default=(NEVER, 0))

    def advance(self, ms: int) -> list[Event]:
        self.now += ms
        return self._aimed(self.model.advance(ms))

    def enter(self, code: int, everyone: Sequence["Contender"]) -> list[Event]:
        """Apply one input. Raises ValueError, and changes nothing, if it cannot be made."""
        if code < TAKE:
            action, down = key_of(code)
            return self._aimed(self.model.press(action) if down else self.model.release(action))
        if code == LEAVE:
            self.has_left = True
            return self._aimed(self.model.give_up())
        if code - TAKE >= len(everyone):
            raise ValueError("there is no such input")
        self._take(everyone[code - TAKE])
        return []

    def copy(self) -> Self:
        twin = copy(self)
        twin.model, twin._sent = self.model.copy(), self._sent.copy()
        twin._uncancelled, twin._taken = self._uncancelled.copy(), self._taken.copy()
        return twin

    def _take(self, sender: "Contender") -> None:
        """Attacks that crossed in flight cancel row for row, and alike on both fields."""
        attack, seat = self.coming_from(sender), sender.seat
        if attack is None or attack.lands > self.now:
            raise ValueError("there is no such attack to take")
        self._taken[seat] += 1
        self.late_ms = max(self.late_ms, self.now - attack.lands)
        rows, own = attack.rows, list(self._uncancelled[seat])
        for index in range(attack.seen, len(own)):
            cancelled = min(rows, own[index])
            rows, own[index] = rows - cancelled, own[index] - cancelled
        self._uncancelled[seat] = tuple(own)
        if rows:
            self.model.receive(rows)
        elif not attack.rows:
            self._targets = tuple(each for each in self._targets if each != seat)

    def _aimed(self, events: list[Event]) -> list[Event]:
        """Send each attack to the next of the living in turn, and a top-out to them all."""
        for index, event in enumerate(events):
            if isinstance(event, Locked) and event.outcome.sent and self._targets:
                target, *others = self._targets
                self._targets, events[index] = (*others, target), event._replace(victim=target)
                self._send(target, event.outcome.sent, event.ms)
            elif event is Cue.TOPPED_OUT:
                for target in self._targets:
                    self._send(target, 0, self.model.ms)
        return events

    def _send(self, target: int, rows: int, ms: int) -> None:
        lands = ms + self._countdown + self._flight
        self._sent[target] += (Attack(lands, rows, self._taken[target]),)
        self._uncancelled[target] += (rows,)
