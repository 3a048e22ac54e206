"""What the review says of one move, and of a game."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from math import exp
from typing import NamedTuple

from blocks_tk.i18n import Message
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Move

_FEWEST_SHOWN, _MOST_SHOWN = 3, 5


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss for each grade. A loss of 1 is what a sealed hole costs.
TIE = 0.02
INACCURACY, MISTAKE, BLUNDER = 0.4, 0.9, 2.6
WORST = 20.0  # a top-out


class Verdict(NamedTuple):
    index: int  # type: ignore[assignment]  # of the move, from 0; it hides `tuple.index`
    grade: Grade
    loss: float
    fault: str  # a key of `FAULTS`, or "" for a best or good move
    reason: Message
    move: Locked
    better: tuple[Move, ...] = ()  # the better move and how it goes on

    @property
    def accuracy(self) -> float:
        """The move's accuracy, from 0 to 100."""
        return 100 * exp(-self.loss)


def grade_of(loss: float) -> Grade:
    limits = (TIE, INACCURACY, MISTAKE, BLUNDER)
    return tuple(Grade)[sum(loss >= limit for limit in limits)]


def accuracy(verdicts: Iterable[Verdict]) -> float:
    """The mean accuracy of the moves, or 100 if there are none."""
    figures = [verdict.accuracy for verdict in verdicts]
    return sum(figures) / len(figures) if figures else 100.0


def costliest(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The five worst mistakes and blunders, worst first; inaccuracies fill up to three."""
    faulted = sorted((v for v in verdicts if v.fault and v.better), key=lambda v: -v.loss)
    serious = sum(verdict.grade is not Grade.INACCURACY for verdict in faulted)
    return faulted[: min(max(serious, _FEWEST_SHOWN), _MOST_SHOWN)]


def commonest_fault(verdicts: Iterable[Verdict]) -> str:
    """The commonest fault among mistakes and blunders, or else among inaccuracies, or else none."""
    faulted = [verdict for verdict in verdicts if verdict.fault]
    serious = [verdict for verdict in faulted if verdict.grade is not Grade.INACCURACY]
    counts = Counter(verdict.fault for verdict in serious or faulted)
    return max(counts, key=counts.__getitem__, default="")
