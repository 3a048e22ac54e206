"""What a rule set says. Durations are in the nanoseconds of `clock`."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.dealing import Randomiser
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.inputs import Action
from blocks_tk.model.scoring import Scoring, table_entry

REVISION = 2
"""Replays name this. A change that alters any game raises it, and adds to `rulesets.as_of`."""


class RepeatRates(NamedTuple):
    """How held keys repeat."""

    das: int
    arr: int
    soft_drop: int
    retry: int | None = None  # a blocked shift charges fully, and is tried again this often


class Levels(NamedTuple):
    start: int = 1
    first: int = NEVER  # lines to the first rise
    every: int = NEVER  # lines between later ones
    rises: tuple[int, ...] = ()  # in place of those two, the total of lines at each rise

    def at(self, lines: int) -> int:
        if self.rises:
            return self.start + bisect_right(self.rises, lines)
        return self.start + (0 if lines < self.first else 1 + (lines - self.first) // self.every)


class LockDelay(NamedTuple):
    time: int
    moves: int


class Delays(NamedTuple):
    """Delays by level. The last entry of each also stands for all higher levels."""

    entry: tuple[int, ...] = ()  # from a lock to the next piece
    clear: tuple[int, ...] = ()  # added to that when the lock clears rows
    lock: tuple[int, ...] = ()  # in place of `LockDelay.time`


class GarbageRules(NamedTuple):
    supply: int = 0  # rows that wait from the start, each with its own hole
    on_field: int = NEVER  # the most grey rows that stand in the field at once
    per_lock: int = NEVER
    cancels: bool = False
    every: int = NEVER  # the time in which the clock adds one waiting row; 0 is never too

    @property
    def announced(self) -> bool:
        """Whether the player is shown the rows that wait."""
        return self.cancels or 0 < self.every < NEVER


class Goal(NamedTuple):
    """Reaching any of these wins the game."""

    lines: int = NEVER
    dug: int = NEVER
    time: int = NEVER

    def is_met(self, lines: int, dug: int) -> bool:
        return lines >= self.lines or dug >= self.dug


class Rules(NamedTuple):
    geometry: Geometry
    actions: frozenset[Action]
    randomiser: Randomiser
    previews: int
    scoring: Scoring
    gravity: tuple[int, ...]  # time per row at each level; the last repeats; 0 is instant
    levels: Levels = Levels()
    ghost: bool = False

    countdown: int = 0  # before the first piece; the game's clock starts after it
    first_fall: int = 0  # the first piece hangs at least this long
    spawn_drop: bool = False  # a new piece falls one row at once
    entry_delay: Callable[[int, int, int], int] | None = None  # of (time, lock row, lines)

    lock_delay: LockDelay | None = None  # without one, a failed fall locks
    pace: RepeatRates | None = None  # overrides the player's handling
    soft_drop_is_gravity: bool = True  # it restarts the gravity timer, and can lock as that does
    soft_drop_exclusive: bool = False  # it stops shifting, and needs a new press for each piece

    block_out: bool = True  # a new piece that overlaps ends the game at once, not when it locks
    lock_out: int = NEVER  # a piece that locks wholly on or above this row tops out
    ceiling: int = NEVER  # a stack higher than this, after its clears, tops out
    endless: bool = False  # a top-out only empties the field

    garbage: GarbageRules = GarbageRules()
    goal: Goal = Goal()

    clutch: bool = False  # straight after a clear, a new piece that overlaps rises until it fits
    delays: Delays = Delays()
    shift_freezes: bool = False  # the auto shift does not charge while no piece is in play
    grades: tuple[tuple[int, str], ...] = ()  # (least score, name), from the lowest up
    cuts_first_piece: bool = False  # the DAS cut also delays a direction held through a countdown
    most_pieces: int = NEVER  # the game is over after so many, as after a top-out

    def fall_time(self, level: int) -> int:
        return table_entry(self.gravity, level)

    def is_instant(self, lines: int) -> bool:
        """Whether gravity is instant once `lines` rows have been cleared."""
        return not self.fall_time(self.levels.at(lines))

    def lock_time(self, level: int) -> int:
        """How long a piece may rest; 0 without a `lock_delay`."""
        if self.lock_delay and self.delays.lock:
            # With no time to rest, an endless game at instant gravity would never let time pass.
            return max(table_entry(self.delays.lock, level), MS)
        return self.lock_delay.time if self.lock_delay else 0

    def entry_time(self, level: int, now: int, row: int, lines: int) -> int:
        """The wait for the next piece after a lock on `row` that leaves the game at `level`."""
        time = self.entry_delay(now, row, lines) if self.entry_delay else 0
        if self.delays.entry:
            time += table_entry(self.delays.entry, level)
        if lines and self.delays.clear:
            time += table_entry(self.delays.clear, level)
        return time

    def without_clock(self, lines: int = 0) -> "Rules":
        """These rules with no countdown or timer, so that a piece waits until it is dropped.

        Gravity stays only if it is instant after `lines`, or if there is no hard drop to lock with.
        """
        goal, garbage = self.goal._replace(time=NEVER), self.garbage._replace(every=NEVER)
        rules = self._replace(countdown=0, goal=goal, garbage=garbage)
        if Action.HARD_DROP not in self.actions:
            return rules
        return rules._replace(
            gravity=(0 if self.is_instant(lines) else NEVER,),
            lock_delay=LockDelay(NEVER, NEVER),
            delays=self.delays._replace(lock=()),
        )

    def grade(self, score: int, won: bool) -> str:
        """The grade that `score` earns, or "" without grades. The top one also needs the goal.

        >>> from blocks_tk.model.rulesets import MASTER
        >>> MASTER.grade(500_000, won=False), MASTER.grade(500_000, won=True)
        ('S9', 'M')
        """
        open_grades = self.grades if won else self.grades[:-1]
        return next((name for least, name in reversed(open_grades) if score >= least), "")

    def next_grade_at(self, score: int) -> int | None:
        """The score that the next grade needs, or None if no grade needs more than `score`."""
        return next((least for least, _ in self.grades if least > score), None)
