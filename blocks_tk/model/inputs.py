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

    # It behaves as a `FineHandling` with these values, so code can read them from either.
    das_cut = 0
    initial_rotation = False
    initial_hold = False
    soft_drop_carries = True

    def __new__(cls, das: int = 167, arr: int = 33, soft_drop: int = 33) -> Self:
        for name, value in zip(cls._fields, (das, arr, soft_drop), strict=True):
            _check_time(name, value)
        return super().__new__(cls, das, arr, soft_drop)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` comes through here, and would skip the check."""
        return cls(*iterable)


class _FineHandlingFields(NamedTuple):
    das: int
    arr: int
    soft_drop: int
    das_cut: int  # milliseconds in which a held direction waits after a turn or a new piece
    initial_rotation: bool  # turn keys that are down as a piece appears turn it
    initial_hold: bool  # a hold key that is down as a piece appears holds it
    soft_drop_carries: bool  # a held soft drop goes on into the next piece


class FineHandling(_FineHandlingFields):
    """A `Handling` with four more settings."""

    __slots__ = ()

    def __new__(
        cls,
        das: int = 167,
        arr: int = 33,
        soft_drop: int = 33,
        das_cut: int = Handling.das_cut,
        initial_rotation: bool = Handling.initial_rotation,
        initial_hold: bool = Handling.initial_hold,
        soft_drop_carries: bool = Handling.soft_drop_carries,
    ) -> Self:
        times = das, arr, soft_drop, das_cut
        flags = initial_rotation, initial_hold, soft_drop_carries
        for name, value in zip(cls._fields, times, strict=False):
            _check_time(name, value)
        for name, flag in zip(cls._fields[len(times) :], flags, strict=True):
            if type(flag) is not bool:
                raise ValueError(f"{name} must be True or False, not {flag!r}")
        return super().__new__(cls, *times, *flags)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` comes through here, and would skip the check."""
        return cls(*iterable)


AnyHandling = Handling | FineHandling


def handling_of(**values: Any) -> AnyHandling:
    """A plain `Handling` if that can hold the values, so that each behaviour has one form."""
    fine = FineHandling(**values)
    plain = Handling(fine.das, fine.arr, fine.soft_drop)
    return plain if fine == FineHandling(*plain) else fine


def _check_time(name: str, value: int) -> None:
    if type(value) is not int or not 0 <= value <= MAX_HANDLING_MS:
        raise ValueError(
            f"{name} must be whole milliseconds from 0 to {MAX_HANDLING_MS}, not {value!r}"
        )
