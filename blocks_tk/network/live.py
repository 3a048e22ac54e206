"""A match in progress, on one computer of a room.

Each field runs on its own clock: ours in real time, and the others as far as their lanes have come.
The recording follows the host's copy of all the lanes on one clock, and it alone decides a round.
So every side keeps the same replay, and nothing is ever predicted or undone.
"""

from binascii import crc32
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Protocol, cast

from blocks_tk.model.contender import Contender
from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.inputs import TAKE, Action, Inputs, code_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events, Game, Result
from blocks_tk.model.versus import BREAK_MS, Match, contenders_of
from blocks_tk.network.lanes import Lane
from blocks_tk.network.messages import LanePart, encode_lanes
from blocks_tk.storage.entries import Entry, new_id, outcome
from blocks_tk.storage.values import require

LONGEST_ROUND_MS = 2 * 3_600_000
_STEP_MS = 100  # Fields here keep well within a flight of one another.
_BUSY_EVERY, _IDLE_EVERY = 0.05, 0.25  # seconds between messages, with and without inputs
_MOST_EVENTS = 256  # that wait to be shown


class Driver(Protocol):
    """A bot that plays one seat."""

    def inputs(self, game: Game) -> Inputs: ...
    def wait(self, game: Game) -> int: ...


class LiveMatch:
    """The view and bots read it as a `Game`, whose clock is that of the field that ran last."""

    def __init__(
        self,
        setup: Setup,
        names: tuple[str, ...],
        date: int,
        seat: int | None,
        drivers: Mapping[int, Driver],
    ) -> None:
        """`seat` is ours, or None for a spectator. The host has the first, and all the rivals."""
        self.setup, self.names, self.date, self.seat = setup, names, date, seat
        self.recording, self._id, self._drivers = Recording(setup), new_id(setup.mode), drivers
        self.judged = cast(Match, self.recording.game)
        self._is_host = seat == 0
        self.history: list[list[Lane]] = []  # of each round that has begun
        self._local = sorted({*drivers, *([] if seat is None else [seat])})
        self._next_at: float | None = None
        self._events: Events = []
        self._earlier_ms, self._told_at, self._is_urgent = 0, 0.0, False
        self._earlier = [Result()] * setup.players
        self._lay_out()

    # What is shown

    def __getattr__(self, name: str) -> Any:
        """The score, and whether a round or the match is over, are the recording's to say."""
        return getattr(self.judged, name)

    @property
    def is_playing(self) -> bool:
        return bool(self.history) and not (self.judged.over or self.judged.between_rounds)

    @property
    def now(self) -> int:
        return self._earlier_ms + self._running.now

    def result(self, player: int = 0) -> Result:
        if not self.is_playing:
            return self.judged.result(player)
        return Result.total((self._earlier[player], Result.of(self.players[player])))

    def wait(self) -> int | None:
        return self._running.model.wait()

    def take_events(self) -> Events:
        events, self._events = self._events, []
        return events

    @property
    def digest(self) -> str:
        """Of all the inputs so far, and of what came of them."""
        log, length = self.recording.replay()[1:]
        return f"{crc32(repr((length, outcome(self.recording))).encode(), crc32(log)):08x}"

    def entry(self, assisted: bool = False) -> Entry:
        """The match so far. Its date is the same in every copy."""
        entry = Entry.of(self.recording, self._id, names=self.names, seat=self.seat or 0)
        return entry._replace(date=self.date + self.judged.now // 1000, assisted=assisted)

    # The fields that are played here

    def clock(self, now: float) -> int:
        return min(int((now - self._began_at) * 1000), LONGEST_ROUND_MS)

    def schedule(self, at: float) -> None:
        """Say when the next round begins."""
        self.record()
        require(self._next_at is None and not (self.is_playing or self.over), "start")
        self._next_at = at

    def run(self, now: float) -> None:
        if self._next_at is not None and now >= self._next_at:
            self._begin_round(self._next_at)
        living = [self.contenders[seat] for seat in self._local if not self.players[seat].over]
        if self.is_playing and living:
            clock = self.clock(now)
            for ms in (*range(min(each.now for each in living), clock, _STEP_MS)[1:], clock):
                for each in living:
                    self._run(each, ms)

    def run_own(self, now: float) -> None:
        """Bring only our own field up to date, which is all that a key waits for."""
        if self.is_playing and self.seat is not None:
            self._run(self.contenders[self.seat], self.clock(now))

    def send(self, player: int, action: Action, down: bool) -> Events:
        """Like all events here, those of a key wait for `take_events`."""
        if self.is_playing and not self.players[player].over:
            self._enter(self.contenders[player], code_of(action, down))
        return []

    def _run(self, own: Contender, until: int) -> None:
        driver, game, self._running = self._drivers.get(own.seat), cast(Game, self), own
        while not own.model.over:
            while (landing := own.next_landing(self.contenders))[0] <= own.now:
                self._enter(own, TAKE + landing[1])
            if driver and self._due[own.seat] <= own.now:
                for action, down in driver.inputs(game):
                    self.send(own.seat, action, down)
                self._due[own.seat] = own.now + driver.wait(game)
            if own.now >= until:
                break
            stop = min(until, landing[0], self._due[own.seat] if driver else until)
            self._note(own, own.advance(stop - own.now))
        self._own_lanes[own.seat].horizon = own.now + own.model.over

    def _enter(self, own: Contender, code: int) -> None:
        self._note(own, own.enter(code, self.contenders))
        self._own_lanes[own.seat].add(own.now, code)
        self._own_lanes[own.seat].horizon += own.model.over
        self._played[own.seat] += 1

    def _note(self, field: Contender, events: list[Event]) -> None:
        for event in events:
            is_end = event in (Cue.TOPPED_OUT, Cue.FINISHED)
            self._is_urgent |= is_end or (isinstance(event, Locked) and event.outcome.sent > 0)
            self._events.append((field.seat, event))
        del self._events[:-_MOST_EVENTS]

    # The lanes

    def receive(self, round: int, parts: list[LanePart], latest: float) -> None:
        """Take lanes from a peer, whose clock shows no more than ours will at `latest`."""
        if round == len(self.history) + 1 and self._next_at is not None:
            self._begin_round(self._next_at)
        require(0 < round <= len(self.history), "round")
        if round < len(self.history) or not self.is_playing:
            return  # They were on their way when it was decided.
        for each in parts:
            require(each.seat < len(self.lanes) and each.horizon <= self.clock(latest) + 1, "lane")
            self.lanes[each.seat].extend(each)
        others = [each for each in self.contenders if each.seat not in self._local]
        while sum(map(self._follow, others)):  # One lane may wait for an attack in another.
            pass

    def is_stuck(self, seat: int) -> bool:
        """Whether that lane takes an attack that nobody is known to have made."""
        return self._played[seat] < len(self.lanes[seat])

    def end_lane(self, seat: int) -> None:
        """Let a player leave after the last input that held. Only the host may."""
        field = self.contenders[seat]
        if self.is_playing and not field.has_left:
            self.lanes[seat].end(self._played[seat], field.now)
            self._follow(field)

    def news(self, now: float) -> Iterator[bytes]:
        """The messages that are due: a guest's own lane, or all of them from the host."""
        lanes = self.lanes if self._is_host else [*self._own_lanes.values()] * self.is_playing
        changed = [each for each in lanes if self._told[each.seat] != (len(each), each.horizon)]
        has_inputs = any(self._told[each.seat][0] < len(each) for each in changed)
        every = _BUSY_EVERY if has_inputs else _IDLE_EVERY
        if changed and (self._is_urgent or not self.is_playing or now - self._told_at >= every):
            starts = [self._told[each.seat][0] for each in changed]
            yield from messages_of(len(self.history), changed, starts)
            self._told |= {each.seat: (len(each), each.horizon) for each in changed}
            self._told_at, self._is_urgent = now, False

    def record(self) -> None:
        """Let the recording follow for as long as every living player's inputs are known."""
        judged, lanes, counts = self.judged, self.lanes, self._recorded
        while self.is_playing:
            clock = judged.contenders[0].now
            living = [seat for seat, model in enumerate(judged.players) if not model.over]
            until = min((lanes[seat].horizon for seat in living), default=clock + 1)
            if until <= clock:
                return
            for seat in living:
                while (due := lanes[seat].at(counts[seat]))[0] <= clock:
                    if not judged.players[seat].over:
                        self.recording.enter(seat, due[1])
                    counts[seat] += 1
                until = min(until, due[0])
            self.recording.advance(min(until - clock, judged.wait() or until))

    def _follow(self, field: Contender) -> int:
        """Play a lane as far as it goes. Returns the number of inputs that were new."""
        lane, first = self.lanes[field.seat], self._played[field.seat]
        while True:
            ms, code = lane.at(self._played[field.seat])
            if (step := min(ms, lane.horizon) - field.now) > 0:
                self._note(field, field.advance(step))
            try:
                if ms > lane.horizon:
                    break
                self._note(field, field.enter(code, self.contenders))
            except ValueError:
                break
            self._played[field.seat] += 1
        return self._played[field.seat] - first

    def _begin_round(self, at: float) -> None:
        if self.between_rounds:
            self._earlier = [*map(self.judged.result, range(self.setup.players))]
            self._earlier_ms += max(each.now for each in self.contenders) + BREAK_MS
            self.recording.advance(BREAK_MS)
            self._lay_out()
        self._began_at, self._next_at = at, None
        self.history.append(self.lanes)

    def _lay_out(self) -> None:
        self.contenders = contenders_of(self.setup, self.judged.round)
        self.players, seats = tuple(c.model for c in self.contenders), range(self.setup.players)
        self._running, self.lanes = self.contenders[self.seat or 0], [*map(Lane, seats)]
        # A guest's own lane counts only when it comes back from the host.
        self._own_lanes = {n: self.lanes[n] if self._is_host else Lane(n) for n in self._local}
        self._told = dict.fromkeys(seats, (0, 0))  # the length and the horizon that were sent
        # By seat: how many inputs its field and the recording have had, and when its bot is due.
        self._played, self._recorded, self._due = ([0 for _seat in seats] for _list in range(3))


def messages_of(round: int, lanes: list[Lane], starts: Sequence[int] = ()) -> Iterator[bytes]:
    """Each lane from the input at that index on, or else whole."""
    for parts in zip_longest(*map(Lane.parts, lanes, starts or [0] * len(lanes))):
        yield encode_lanes(round, filter(None, parts))
