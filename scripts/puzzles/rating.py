"""A puzzle's rating, estimated from the search. No player's results went into it."""

from collections.abc import Sequence
from math import log2

from scripts.puzzles.proof import Handwork, Step

BANDS = (*(range(low, low + 300) for low in range(300, 2100, 300)), range(2100, 2301))

_PIECE = 110  # for each after the first
# For each halving of the chance that a player who goes by looks picks a move that works. It goes by
# the pieces that follow, since a player can check a move whose point comes soon.
_HALVING = (45, 105, 135, 155)
_HOLD = 70
_HANDWORK = {Handwork.DROP: 0, Handwork.TUCK: 130, Handwork.SPIN: 190, Handwork.KICK: 380}


def rating(steps: Sequence[Step], foresight: int) -> int:
    doubt = sum(
        -log2(step.share) * _HALVING[min(later, len(_HALVING) - 1)]
        for later, step in enumerate(reversed(steps))
    )
    hands = sum(_HOLD * step.move.held + _HANDWORK[step.handwork] for step in steps)
    length = (_PIECE + foresight) * (len(steps) - 1)
    return round(BANDS[0].start + length + int(doubt) + hands, -1)
