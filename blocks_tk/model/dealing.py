"""The order of pieces."""

from collections.abc import Callable
from typing import NamedTuple

from blocks_tk.model.pieces import KINDS
from blocks_tk.model.rng import roll

_AHEAD = 7  # the piece in play, five previews, and the one that a first hold brings into view
_RETRO_ORDER = "TJZOSLI"
_RETRO_IDS = dict(zip(_RETRO_ORDER, (2, 7, 8, 10, 11, 14, 18), strict=True))

Randomiser = Callable[[int, str], tuple[str, int]]
"""(state, the last piece dealt) -> (one or more pieces, the next state)"""


def uniform(state: int, _last: str) -> tuple[str, int]:
    index, state = roll(state, len(KINDS))
    return KINDS[index], state


def bag(state: int, _last: str) -> tuple[str, int]:
    left, dealt = list(KINDS), ""
    while left:
        index, state = roll(state, len(left))
        dealt += left.pop(index)
    return dealt, state


def reroll(state: int, last: str) -> tuple[str, int]:
    """Roll an eight-sided die, and once more on the blank side or a repeat."""
    index, state = roll(state, len(KINDS) + 1)
    if index == len(KINDS) or _RETRO_ORDER[index] == last:
        index, state = roll(state, len(KINDS) + 1)
        index = (index + _RETRO_IDS.get(last, 0)) % len(KINDS)
    return _RETRO_ORDER[index], state


class Queue(NamedTuple):
    pieces: str  # the one in play first
    state: int

    @classmethod
    def of(cls, randomiser: Randomiser, pieces: str, state: int) -> "Queue":
        """`pieces`, then as many of the randomiser's as a player could see."""
        while len(pieces) < _AHEAD:
            more, state = randomiser(state, pieces[-1:])
            pieces += more
        return cls(pieces, state)

    def advanced(self, randomiser: Randomiser) -> "Queue":
        return Queue.of(randomiser, self.pieces[1:], self.state)
