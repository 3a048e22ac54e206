"""What a rule set says. Durations are in the nanoseconds of `clock`."""

from collections.abc import Callable
from typing import NamedTuple

from blocks_tk.model.clock import NEVER
from blocks_tk.model.dealing import Randomiser
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.inputs import Action
from blocks_tk.model.scoring import Scoring

REVISION = 1
"""Replays name this. A change that alters any game needs a new number, and the old rules kept."""


class Pace(NamedTuple):
    """How held keys repeat."""

    das: int
    arr: int
    soft_drop: int
    retry: int | None = None  # a blocked shift charges fully, and is tried again this often


class Levels(NamedTuple):
    start: int = 1
    first: int = NEVER  # lines to the first rise
    every: int = NEVER  # lines between later ones

    def at(self, lines: int) -> int:
        return self.start + (0 if lines < self.first else 1 + (lines - self.first) // self.every)


class LockDelay(NamedTuple):
    time: int
    moves: int


class GarbageRules(NamedTuple):
    supply: int = 0  # rows that wait from the start, each with its own hole
    on_field: int = NEVER  # the most grey rows that stand in the field at once
    per_lock: int = NEVER
    cancels: bool = False


class Goal(NamedTuple):
    """Reaching any of these wins the game."""

    lines: int = NEVER
    dug: int = NEVER
    time: int = NEVER


class Rules(NamedTuple):
    geometry: Geometry
    actions: frozenset[Action]
    randomiser: Randomiser
    previews: int
    scoring: Scoring
    gravity: tuple[int, ...]  # time per row at each level; the last holds on; 0 is instant
    levels: Levels = Levels()
    ghost: bool = False

    countdown: int = 0  # before the first piece; the game's clock starts after it
    first_fall: int = 0  # the first piece hangs at least this long
    spawn_drop: bool = False  # a new piece falls one row at once
    entry_delay: Callable[[int, int, int], int] | None = None  # of (time, lock row, lines)

    lock_delay: LockDelay | None = None  # without one, a failed fall locks
    pace: Pace | None = None  # overrides the player's handling
    soft_drop_is_gravity: bool = True  # it restarts the gravity timer, and can lock as that does
    soft_drop_exclusive: bool = False  # it stops shifting, and needs a new press for each piece

    block_out: bool = True  # a new piece that overlaps ends the game at once, not when it locks
    lock_out: int = NEVER  # a piece that locks wholly on or above this row tops out
    ceiling: int = NEVER  # a stack higher than this, after its clears, tops out
    endless: bool = False  # a top-out only empties the field

    garbage: GarbageRules = GarbageRules()
    goal: Goal = Goal()

    clutch: bool = False  # straight after a clear, a new piece that overlaps rises until it fits

    def fall_time(self, level: int) -> int:
        return self.gravity[min(level, len(self.gravity) - 1)]
