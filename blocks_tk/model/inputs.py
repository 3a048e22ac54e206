"""What a player can do, and how held keys repeat."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple, Self

MAX_HANDLING_MS = 60_000


class Action(IntEnum):
    """Replays store these numbers."""

    LEFT = 0
    RIGHT = 1
    SOFT_DROP = 2
    HARD_DROP = 3
    ROTATE_CW = 4
    ROTATE_CCW = 5
    ROTATE_180 = 6
    HOLD = 7


Inputs = list[tuple[Action, bool]]
"""Actions in order, each with whether its key went down or up."""

STEPS = {Action.LEFT: -1, Action.RIGHT: 1}
REPEATING = (*STEPS, Action.SOFT_DROP)  # the actions that go on while their key is held
QUARTER_TURNS = {Action.ROTATE_CW: 1, Action.ROTATE_180: 2, Action.ROTATE_CCW: 3}


class _HandlingFields(NamedTuple):
    das: int
    arr: int
    soft_drop: int


class Handling(_HandlingFields):
    """Milliseconds before a direction repeats, between repeats, and per soft-dropped row.

    0 means instant.
    """

    __slots__ = ()

    def __new__(cls, das: int = 167, arr: int = 33, soft_drop: int = 33) -> Self:
        for name, value in zip(cls._fields, (das, arr, soft_drop), strict=True):
            if type(value) is not int or not 0 <= value <= MAX_HANDLING_MS:
                raise ValueError(
                    f"{name} must be whole milliseconds from 0 to {MAX_HANDLING_MS}, not {value!r}"
                )
        return super().__new__(cls, das, arr, soft_drop)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` comes through here, and would skip the check."""
        return cls(*iterable)
