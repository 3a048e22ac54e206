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

# Every input has a code. Those below `TAKE` are keys, and `TAKE + seat` takes that seat's attack.
TAKE, LEAVE = 16, 24
_KEYS = tuple((action, down) for action in Action for down in (False, True))


def code_of(action: Action, down: bool) -> int:
    return action << 1 | down


def key_of(code: int) -> tuple[Action, bool]:
    return _KEYS[code]


class _HandlingFields(NamedTuple):
    das: int = 167  # milliseconds before a held direction repeats
    arr: int = 33  # milliseconds between repeats; 0 is instant
    soft_drop: int = 33  # milliseconds for each row; 0 is instant
    das_cut: int = 0  # milliseconds that a held direction waits after a turn or a new piece
    initial_rotation: bool = False  # turn keys that are down as a piece appears turn it
    initial_hold: bool = False  # a hold key that is down as a piece appears holds it
    soft_drop_carries: bool = True  # a held soft drop goes on into the next piece


class Handling(_HandlingFields):
    """How held keys act. A bad value raises ValueError."""

    __slots__ = ()

    def __init__(self, *_values: object, **_named: object) -> None:
        for name, value in self._asdict().items():
            if type(self._field_defaults[name]) is bool:
                if type(value) is not bool:
                    raise ValueError(f"{name} must be True or False, not {value!r}")
            elif type(value) is not int or not 0 <= value <= MAX_HANDLING_MS:
                raise ValueError(
                    f"{name} must be whole milliseconds from 0 to {MAX_HANDLING_MS}, not {value!r}"
                )

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` comes through here, and would skip the check."""
        return cls(*iterable)
