"""Where a game's time went, and the habits that cost it. Nothing here searches."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from heapq import heappush, heappushpop, nlargest
from itertools import accumulate, pairwise
from statistics import fmean, median, quantiles, variance
from typing import NamedTuple

from blocks_tk.i18n import Message
from blocks_tk.model.clock import MS
from blocks_tk.model.events import Locked
from blocks_tk.model.finesse import Press, fewest_presses
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.modes import Aim
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD
from blocks_tk.model.stats import Stats

MOST_MOMENTS = 8  # of one habit
MOST_SPLITS = 5
DROUGHT = 13  # pieces without an I
_SPLIT_LINES = 10
_ENOUGH = 8  # moves to know a player's pace by
_FAR_OUT = 2.5  # times the usual time
_NOTICEABLE_MS = 400
_SLOW_SOFT_DROP_MS = 150  # a row; it is assumed until a game shows the player's own
_STEERING_MS = 2000  # likewise, to choose a place and get there before pressing down
_WORTH_SAYING = 0.01  # of the game's time
_REPEATS = 3  # fewer are accidents, and no habit
_TIDY_FINISH = 3  # pieces left on the field
_HIGH = 0.6  # of the field's height


class Moment(NamedTuple):
    """A move that is kept with its position, to be shown."""

    index: int  # type: ignore[assignment]  # of the move, from 0; it hides `tuple.index`
    ms: int  # that it took
    move: Locked
    label: Message  # a figure that tells it from its habit's other moments
    note: Message
    keys: tuple[Press, ...] | None = None  # the right ones, for a finesse fault


class Placement(NamedTuple):
    """One shape in one column, which took more presses than it needs."""

    kind: str
    turn: int
    column: int  # of the leftmost cell, from 0
    times: int
    presses: int  # over all those times
    keys: tuple[Press, ...]
    example: Moment


class Habit(NamedTuple):
    title: Message
    sentence: Message
    moves: tuple[int, ...]
    ms: int  # that it cost; 0 if its price is not time
    moments: tuple[Moment, ...]
    figure: Message | None = None  # what to show in place of a time


class Split(NamedTuple):
    title: Message
    end: int  # the index after its last move
    pieces: int
    ms: int


class Pace(NamedTuple):
    times: tuple[int, ...]  # of each move, from the lock before it
    heights: tuple[int, ...]  # of the stack that each move met
    splits: tuple[Split, ...]
    hesitations: tuple[Moment, ...]  # the longest few, longest first
    finesse_faults: int
    placements: tuple[Placement, ...]  # the few with the most faults, most first
    habits: tuple[Habit, ...]  # the costliest first
    figures: tuple[tuple[Message, str], ...]  # those that players of such a game go by
    by_height: bool  # whether the stack's height says more of the game than its times do

    @property
    def ms(self) -> int:
        return sum(self.times)


def pace_of(game: GameRecord) -> Pace | None:
    """None for a game with no clock."""
    log = _Log(game.rules)
    for move in game.moves:
        log.add(move)
    if not any(step.ms for step in log.steps):
        return None
    rules, faults, rate = game.rules, log.stats.finesse_faults, log.stats.quad_rate
    hesitations: tuple[Moment, ...] = ()
    placements = log.placements()
    figures, by_height = [], False
    if Action.HARD_DROP in rules.actions:
        timing = _Timing(log)
        hesitating = timing.hesitating()
        hesitations = hesitating.moments if hesitating else ()
        habits = [hesitating, timing.finesse(placements), *timing.lesser_habits(game.aim)]
        if faults is not None:
            figures.append((Message("Finesse faults"), str(faults)))
    elif by_height := _quad_bonus(rules) > 0:
        habits = [_burns(log), _droughts(log)]
        figures.append((Message("Quad rate"), "–" if rate is None else f"{rate:.0%}"))
        figures.append((Message("Longest drought"), str(log.stats.longest_drought)))
    else:
        habits = [_waiting(log), _high_stack(log), _saving_rows(log)]
        if clears := [step.lines for step in log.steps if step.lines]:
            figures.append((Message("Lines a clear"), f"{fmean(clears):.1f}"))
    return Pace(
        tuple(step.ms for step in log.steps),
        tuple(step.height for step in log.steps),
        tuple(_splits(log.steps)),
        hesitations,
        faults or 0,
        placements,
        tuple(sorted(filter(None, habits), key=lambda habit: -habit.ms)),
        tuple(figures),
        by_height,
    )


# Reading the game


class _Step(NamedTuple):
    """What is remembered of every move."""

    ms: int
    active: int  # `ms` without the entry, clear and lock delays
    lock_ms: int  # for which it lay waiting to lock
    first: bool  # of its round
    held: bool
    tucked: bool  # a tuck or a spin, which no hard drop from above can make
    rows: int  # that it came down by gravity or soft drop
    row_ms: int  # gravity's time for one of them
    presses: int
    faults: int
    lines: int
    height: int


class _Topic(Enum):
    SLOW = auto()
    SLOW_TUCK = auto()
    SLOW_FALL = auto()
    HELD = auto()
    BURN = auto()
    BIG_CLEAR = auto()
    HIGH = auto()


class _Log:
    """A few numbers for each move, and the positions of only the likeliest examples."""

    last: Locked

    def __init__(self, rules: Rules) -> None:
        self.rules, self.stats = rules, Stats(rules)
        self.steps: list[_Step] = []
        self.burnt_points = 0
        self.droughts: list[range] = []
        self.peaks: list[tuple[int, int, int, Locked]] = []  # (height, index, length, move)
        self._peak: tuple[int, int, Locked] | None = None  # of the drought that is going on
        self._kept: dict[_Topic, list[tuple[int, int, Locked]]] = defaultdict(list)
        self._faulty: dict[tuple[str, int, int], tuple[list[int], int, Locked]] = {}

    def add(self, move: Locked) -> None:
        index, faults = len(self.steps), self.stats.finesse_faults or 0
        self.stats.add(move)
        step = self._step(move, (self.stats.finesse_faults or 0) - faults)
        self.steps.append(step)
        self.last = move
        slow = _Topic.SLOW_TUCK if step.tucked else _Topic.SLOW_FALL if step.rows else _Topic.SLOW
        weights = {} if step.first else {slow: step.active}
        weights[_Topic.HIGH] = step.height
        if step.held:
            weights[_Topic.HELD] = step.active
        if step.lines:
            weights[_Topic.BIG_CLEAR] = step.lines
        if 0 < step.lines < QUAD:
            weights[_Topic.BURN] = -step.height
            self.burnt_points += _lost_by_burning(self.rules, move)
        for topic, weight in weights.items():
            heap = self._kept[topic]
            (heappush if len(heap) < MOST_MOMENTS else heappushpop)(heap, (weight, -index, move))
        if step.faults:
            self._add_fault(index, move)
        self._follow_drought(index, move)

    def where(self, test: Callable[[_Step], object]) -> list[int]:
        return [index for index, step in enumerate(self.steps) if test(step)]

    def examples(
        self, moves: Iterable[int], weight: Callable[[_Step], float]
    ) -> list[tuple[int, Locked]]:
        """The weightiest of `moves` whose positions were kept."""
        kept = {-index: move for heap in self._kept.values() for _, index, move in heap}
        known = (index for index in moves if index in kept)
        best = nlargest(MOST_MOMENTS, known, key=lambda index: weight(self.steps[index]))
        return [(index, kept[index]) for index in best]

    def slowest(self, moves: Iterable[int], usual: float) -> tuple[Moment, ...]:
        return tuple(
            Moment(
                index,
                ms := self.steps[index].ms,
                move,
                seconds(ms),
                Message(
                    "It took {seconds:.1f} s. Your usual is {usual:.1f} s.",
                    seconds=ms / 1000,
                    usual=usual / 1000,
                ),
            )
            for index, move in self.examples(moves, lambda step: step.ms)
        )

    def by_height(self, index: int, move: Locked, label: Message) -> Moment:
        step = self.steps[index]
        note = Message("The stack's height was {height}.", height=step.height)
        return Moment(index, step.ms, move, label, note)

    def placements(self) -> tuple[Placement, ...]:
        groups = nlargest(
            MOST_MOMENTS,
            self._faulty.values(),
            key=lambda group: sum(self.steps[index].faults for index in group[0]),
        )
        return tuple(self._placement(*group) for group in groups)

    def _placement(self, moves: list[int], index: int, move: Locked) -> Placement:
        piece, keys = move.piece, fewest_presses(self.rules.geometry, move.piece)
        note = Message(
            "{piece} in column {column}. Your presses: {used}. The fewest: {fewest}.",
            piece=piece.kind,
            column=piece.x + 1,
            used=move.presses,
            fewest=len(keys),
        )
        label = Message("×{count}", count=len(moves))
        example = Moment(index, self.steps[index].ms, move, label, note, keys)
        presses = sum(self.steps[each].presses for each in moves)
        return Placement(piece.kind, piece.turn, piece.x, len(moves), presses, keys, example)

    def _step(self, move: Locked, faults: int) -> _Step:
        rules, geometry, piece = self.rules, self.rules.geometry, move.piece
        level = rules.levels.at(move.before.tally.lines)
        first = not (self.steps and move.before.tally.pieces)
        ms, delay = max(move.ms - (0 if first else self.last.ms), 0), 0
        if not first:
            now, cleared = rules.countdown + self.last.ms * MS, len(self.last.outcome.rows)
            delay = rules.entry_time(level, now, self.last.piece.y, cleared) // MS
        in_play = max(ms - delay, 0)
        lock_ms = 0 if move.hard_drop else min(rules.lock_time(level) // MS, in_play)
        row_ms = rules.fall_time(level) // MS
        tucked = bool(move.outcome.clear.spin) or (
            geometry.dropped(move.before.grid.bits, piece.moved(0, geometry.height)) != piece
        )
        lowered = row_ms and (tucked or not move.hard_drop)
        rows = max(geometry.spawns[piece.kind].y - piece.y, 0) if lowered else 0
        return _Step(
            ms=ms,
            active=in_play - lock_ms,
            lock_ms=lock_ms,
            first=first,
            held=move.held,
            tucked=tucked,
            rows=rows,
            row_ms=row_ms,
            presses=move.presses,
            faults=faults,
            lines=move.outcome.clear.lines,
            height=len(move.before.grid.rows),
        )

    def _add_fault(self, index: int, move: Locked) -> None:
        """Two orientations that look alike are one placement, whose example is its worst move."""
        key = move.piece.kind, move.piece.shape.mask, move.piece.x
        moves, _, worst = self._faulty.setdefault(key, ([], index, move))
        moves.append(index)
        if move.presses > worst.presses:
            self._faulty[key] = moves, index, move

    def _follow_drought(self, index: int, move: Locked) -> None:
        length, height = self.stats.drought, self.steps[index].height
        if length < DROUGHT:
            self._peak = None
            return
        if self._peak:  # the drought has grown, so its entries are replaced
            self.droughts.pop()
            self.peaks = [peak for peak in self.peaks if peak[1] != self._peak[1]]
        if not self._peak or height > self._peak[0]:
            self._peak = height, index, move
        self.droughts.append(range(index + 1 - length, index + 1))
        self.peaks = nlargest(MOST_MOMENTS, [*self.peaks, (*self._peak[:2], length, self._peak[2])])


def seconds(ms: float) -> Message:
    return Message("{seconds} s", seconds=f"{ms / 1000:.1f}")


def _splits(steps: Sequence[_Step]) -> Iterator[Split]:
    """By rounds if there are several, and else by tens of lines. A long game has longer splits."""
    starts = [index for index, step in enumerate(steps) if step.first]
    ends: dict[int, Message] = {}
    if len(starts) > 1:
        size = -(-len(starts) // MOST_SPLITS)
        for first in range(0, len(starts), size):
            last = min(first + size, len(starts))
            ends[[*starts, len(steps)][last]] = (
                Message("Rounds {first}–{last}", first=first + 1, last=last)
                if last > first + 1
                else Message("Round {number}", number=last)
            )
    else:
        totals = list(accumulate((step.lines for step in steps), initial=0))
        # The last clear may overshoot a goal, which must not make every split longer.
        tens = max(-(-(totals[-1] - QUAD + 1) // _SPLIT_LINES), 1)
        size = _SPLIT_LINES * -(-tens // MOST_SPLITS)
        for lines in range(size, totals[-1] + 1, size):
            ends[bisect_left(totals, lines)] = Message("{lines} lines", lines=lines)
        if len(ends) == MOST_SPLITS and len(steps) not in ends:
            ends.popitem()
        ends.setdefault(len(steps), Message("To the end"))
    for start, end in pairwise([0, *ends]):
        yield Split(ends[end], end, end - start, sum(step.ms for step in steps[start:end]))


# Games with a hard drop, in which the player sets the pace


class _Timing:
    """Each move's own time: what is left without the delays and the fall that the rules impose.

    A record does not say how fast its soft drop was. So the time for a row is the median, over the
    pieces that came down that way, of what they took beyond a hard-dropped piece.
    """

    def __init__(self, log: _Log) -> None:
        self._log, self._steps = log, log.steps
        timed = [step for step in log.steps if not step.first]
        plain = median([step.active for step in timed if not step.rows] or [0])
        rates = [max(step.active - plain, 0) / step.rows for step in timed if step.rows]
        rate = median(rates) if len(rates) >= _ENOUGH else _SLOW_SOFT_DROP_MS
        excused = [(step.active, step.rows * min(rate, step.row_ms)) for step in log.steps]
        self._own = [active - fall for active, fall in excused]
        self._falls = [min(fall, max(active - plain, 0)) for active, fall in excused]
        self._usual = median([step.ms for step in timed] or [0])
        self._lost = self._lost_by_hesitating()
        self._calm = [
            index
            for index in log.where(lambda step: not (step.first or step.tucked or step.rows))
            if index not in self._lost
        ]
        self._press_ms = self._time_of_a_press()

    def _lost_by_hesitating(self) -> dict[int, float]:
        """A hesitation is several times the median, and far outside the player's own spread.

        It cost what it took beyond the median. A piece that was brought down is held to the times
        of its like, fall included, so that a player who never hard drops has a pace too.
        """
        lost: dict[int, float] = {}
        timed = self._log.where(lambda step: not step.first)
        if len(timed) < _ENOUGH:
            return {}
        plain = [index for index in timed if not self._steps[index].rows]
        lowered = [index for index in timed if self._steps[index].rows]
        overall = median(self._steps[index].active for index in timed)
        for moves in filter(None, (plain, lowered)):
            like = moves if len(moves) >= _ENOUGH else max(plain, lowered, key=len)
            low, usual, high = quantiles([self._own[index] for index in like], method="inclusive")
            whole = max(median(self._steps[index].active for index in like), overall)
            margin = max((_FAR_OUT - 1) * whole, high + 3 * (high - low) - usual, _NOTICEABLE_MS)
            lost |= {i: self._own[i] - usual for i in moves if self._own[i] - usual > margin}
        return lost

    def _time_of_a_press(self) -> float:
        """The slope of time against faults, among calm moves that need equally many presses.

        It is at most this player's mean time for any press, which also stands in for it when there
        is nothing to compare.
        """
        groups: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for index in self._calm:
            step = self._steps[index]
            groups[step.presses - step.faults].append((step.faults, self._own[index]))
        rise = run = 0.0
        for group in groups.values():
            mean = fmean(faults for faults, _ in group)
            rise += sum((faults - mean) * ms for faults, ms in group)
            run += sum((faults - mean) ** 2 for faults, _ in group)
        moves = self._calm or range(len(self._steps))
        steps = [self._steps[index] for index in moves]
        most = sum(step.active for step in steps) / sum(step.presses + 1 for step in steps)
        return max(0, min(rise / run, most)) if run else most

    def hesitating(self) -> Habit | None:
        if not self._lost:
            return None
        sentence = Message(
            "You stopped for far longer than you usually do. Read the next pieces while you place "
            "this one, and take a fair place at once rather than look for the best."
        )
        moves = tuple(sorted(self._lost))
        # The extra presses in these moves are charged to finesse.
        ms = sum(max(self._lost[i] - self._steps[i].faults * self._press_ms, 0) for i in moves)
        moments = self._log.slowest(moves, self._usual)
        return Habit(Message("Hesitations"), sentence, moves, round(ms), moments)

    def finesse(self, placements: Sequence[Placement]) -> Habit | None:
        if not (faults := self._log.stats.finesse_faults):
            return None
        sentence = Message(
            "Presses beyond the fewest: {count}. Learn the keys for these placements first, since "
            "they wasted the most.",
            count=faults,
        )
        moves = tuple(self._log.where(lambda step: step.faults))
        ms = round(faults * self._press_ms)
        moments = tuple(placement.example for placement in placements)
        figure = None if ms >= 50 else Message("×{count}", count=faults)
        return Habit(Message("Finesse faults"), sentence, moves, ms, moments, figure)

    def lesser_habits(self, aim: Aim) -> list[Habit]:
        """Tucks, holds and a tall finish pay in other games, and are faults only in a race."""
        habits: list[Habit | None] = [self._not_hard_dropping()]
        if aim is Aim.CLEAR:
            habits += [self._tucking(), self._holding(), self._left_over()]
        least = _WORTH_SAYING * sum(step.ms for step in self._steps)
        return [
            habit
            for habit in habits
            if habit and habit.ms >= least and len(habit.moves) >= _REPEATS
        ]

    def _habit(self, title: Message, sentence: Message, moves: list[int], ms: float) -> Habit:
        moments = self._log.slowest(moves, self._usual)
        return Habit(title, sentence, tuple(moves), round(ms), moments)

    def _not_hard_dropping(self) -> Habit:
        """It cost the lock delays, and the fall of each piece that needed no soft drop."""
        steps, moves = self._steps, self._log.where(lambda step: step.lock_ms)
        ms = sum(steps[i].lock_ms + (0 if steps[i].tucked else self._falls[i]) for i in moves)
        sentence = Message(
            "These pieces locked by themselves. Hard drop as soon as a piece is over its place."
        )
        return self._habit(Message("Not using hard drop"), sentence, moves, ms)

    def _tucking(self) -> Habit:
        """It cost the falls."""
        moves = self._log.where(lambda step: step.tucked)
        sentence = Message(
            "A tuck or a spin has to wait for the soft drop. In a race, stack so that every piece "
            "can come straight down."
        )
        ms = sum(self._falls[index] for index in moves)
        return self._habit(Message("Tucks and spins"), sentence, moves, ms)

    def _holding(self) -> Habit | None:
        """It cost the gap between calm moves with and without a hold, if that is beyond chance."""
        times: dict[bool, list[float]] = {True: [], False: []}
        for index in self._calm:
            step = self._steps[index]
            times[step.held].append(self._own[index] - step.faults * self._press_ms)
        if min(map(len, times.values())) < _ENOUGH:
            return None
        gap = fmean(times[True]) - fmean(times[False])
        if gap <= 2 * sum(variance(each) / len(each) for each in times.values()) ** 0.5:
            return None
        sentence = Message(
            "A move with a hold took you {seconds:.2f} s longer than one without. Hold only when "
            "the piece has no fair place.",
            seconds=gap / 1000,
        )
        moves = self._log.where(lambda step: step.held)
        calm = [index for index in moves if index not in self._lost]
        habit = self._habit(Message("Slow holds"), sentence, calm, gap * len(moves))
        return habit._replace(moves=tuple(moves))

    def _left_over(self) -> Habit | None:
        """It cost the usual time for each piece that the finish left on the field."""
        last, index = self._log.last, len(self._steps) - 1
        grid, tally = last.outcome.position.grid, last.outcome.position.tally
        cells = sum(fill not in (EMPTY, GREY) for row in grid.rows for fill in row)
        pieces = min(cells // len(last.piece.cells), index + 1)
        if pieces <= _TIDY_FINISH or tally.lines < self._log.rules.goal.lines:
            return None
        sentence = Message(
            "{count} pieces were still on the field at the finish. Bring the stack down over the "
            "last lines, so that every piece counts.",
            count=pieces,
        )
        moment = self._log.by_height(index, last, Message("×{count}", count=pieces))
        moves = tuple(range(index + 1 - pieces, index + 1))
        ms = round(pieces * self._usual)
        return Habit(Message("Pieces left over"), sentence, moves, ms, (moment,))


# Games without one, in which gravity sets the pace


def _quad_bonus(rules: Rules) -> int:
    """What a quad scores beyond four singles."""
    points = rules.scoring.points[0]
    return points[QUAD] - QUAD * points[1]


def _lost_by_burning(rules: Rules, move: Locked) -> int:
    """What its lines would have scored more as part of a quad, on the same level."""
    points, clear = rules.scoring.points[0], move.outcome.clear
    as_quad = clear.points * points[QUAD] * clear.lines // (QUAD * points[clear.lines])
    return as_quad - clear.points


def _is_high(rules: Rules, height: int) -> bool:
    return height > _HIGH * rules.geometry.visible


def _cleared(move: Locked) -> Message:
    lines = move.outcome.clear.lines
    return Message("{lines} lines", lines=lines) if lines > 1 else Message("1 line")


def _burns(log: _Log) -> Habit | None:
    if not (moves := log.where(lambda step: 0 < step.lines < QUAD)):
        return None
    sentence = Message(
        "Lines cleared outside quads: {lines}. In quads they would have scored {points:,} more. "
        "Burn to fix the stack or to stay alive, and otherwise wait for the I.",
        lines=sum(log.steps[index].lines for index in moves),
        points=log.burnt_points,
    )
    moments = tuple(
        log.by_height(index, move, _cleared(move))
        for index, move in log.examples(moves, lambda step: -step.height)
    )
    figure = Message("−{points:,}", points=log.burnt_points)
    return Habit(Message("Burns"), sentence, tuple(moves), 0, moments, figure)


def _droughts(log: _Log) -> Habit | None:
    if not log.droughts:
        return None
    height, _, length, _ = log.peaks[0]
    sentence = (
        Message(
            "You went {length} pieces without an I, and the stack rose to {height} rows. "
            "When the I is late, burn a line or two before the stack gets that high.",
            length=length,
            height=height,
        )
        if _is_high(log.rules, height)
        else Message(
            "You went up to {length} pieces without an I, and kept the stack at a safe height.",
            length=log.stats.longest_drought,
        )
    )
    moments = tuple(
        log.by_height(index, move, Message("{count} pieces", count=length))
        for _, index, length, move in log.peaks
    )
    moves = tuple(index for drought in log.droughts for index in drought)
    figure = Message("×{count}", count=len(log.droughts))
    return Habit(Message("Droughts"), sentence, moves, 0, moments, figure)


def _waiting(log: _Log) -> Habit | None:
    """A piece that took as long as gravity needs was never pressed down.

    It cost what it took beyond the median of this player's pieces that were.
    """
    moves = log.where(lambda step: step.rows and step.active >= step.rows * step.row_ms)
    pressed = [step.active for step in log.steps if step.active < step.rows * step.row_ms]
    rows = median(step.rows for step in log.steps)
    usual = median(pressed or [_STEERING_MS + rows * Handling().soft_drop])
    moves = [index for index in moves if log.steps[index].active > usual]
    ms = round(sum(log.steps[index].active - usual for index in moves))
    if ms < _WORTH_SAYING * sum(step.ms for step in log.steps):
        return None
    sentence = Message(
        "These pieces fell all the way by themselves. Once a piece is over its place, hold soft "
        "drop to bring it down. It costs no points."
    )
    moments = log.slowest(moves, median(step.ms for step in log.steps))
    return Habit(Message("Waiting for the fall"), sentence, tuple(moves), ms, moments)


def _high_stack(log: _Log) -> Habit | None:
    if not (moves := log.where(lambda step: _is_high(log.rules, step.height))):
        return None
    sentence = Message(
        "A high stack leaves little time to steer. Clear the top rows before you build any higher."
    )
    index, move = log.examples(moves, lambda step: step.height)[0]
    figure = Message("{lines} lines", lines=log.steps[index].height)
    moment = log.by_height(index, move, figure)
    return Habit(Message("A high stack"), sentence, tuple(moves), 0, (moment,), figure)


def _saving_rows(log: _Log) -> Habit | None:
    """One big clear may be luck, so it takes several that hold a third of the lines."""
    moves = log.where(lambda step: step.lines >= QUAD - 1)
    lines = sum(log.steps[index].lines for index in moves)
    if len(moves) < 2 or 3 * lines < sum(step.lines for step in log.steps):
        return None
    sentence = Message(
        "You cleared {lines} lines three or more at a time. Every line scores the same in this "
        "game, so it is safer to clear each one as soon as you can.",
        lines=lines,
    )
    moments = tuple(
        log.by_height(index, move, _cleared(move))
        for index, move in log.examples(moves, lambda step: step.lines)
    )
    figure = Message("{lines} lines", lines=lines)
    return Habit(Message("Saving lines up"), sentence, tuple(moves), 0, moments, figure)
