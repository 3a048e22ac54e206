"""The one policy that turns a measured loss into a grade. It never sees speed, rank or result."""

from collections.abc import Iterable
from enum import Enum
from math import exp, tanh
from typing import NamedTuple

from blocks_tk.coach.review.measuring import DOUBTFUL, Finding, Measurement
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost for each grade. A cost of 1 is that of a sealed hole in an even game.
TIE, INACCURACY, MISTAKE, BLUNDER = 0.02, DOUBTFUL, 0.9, 2.6
# A position's value at which a match is even, and the rise that makes the odds e times better.
_EVEN, _SPREAD = 0.0, 8.0
_UNJUDGED = (Finding.TWO_SPINS, Finding.PERFECT_OPENER)


class Verdict(NamedTuple):
    index: int  # type: ignore[assignment]  # of the move, from 0; it hides `tuple.index`
    move: Locked
    measured: Measurement
    cost: float  # what the loss means for the game's aim
    why: Reason
    dealt: str = ""  # the pieces that came, from this move on
    rival: Grid | None = None  # the opponent's field at that moment

    @property
    def grade(self) -> Grade:
        limits = (TIE, INACCURACY, MISTAKE, BLUNDER)
        return tuple(Grade)[sum(self.cost >= limit for limit in limits)]

    @property
    def position(self) -> Position:
        """Where the move was made, with the pieces that really came after it."""
        before = self.move.before
        return before._replace(
            queue=before.queue._replace(pieces=max(before.queue.pieces, self.dealt, key=len))
        )

    @property
    def is_serious(self) -> bool:
        return self.cost >= MISTAKE

    @property
    def is_slip(self) -> bool:
        return self.why.fault == "slip"

    @property
    def fault(self) -> str:
        """A key of `FAULTS`, or "" for a best or good move."""
        return self.why.fault

    @property
    def better(self) -> tuple[Move, ...]:
        """The better move, and as many after it as its idea needs."""
        return self.why.line

    @property
    def accuracy(self) -> float:
        """The move's accuracy, from 0 to 100."""
        return 100 * exp(-self.cost)


def cost_of(aim: Aim, measured: Measurement) -> float:
    """In a match the cost follows the chance to win, so a lost position has little left to lose."""
    if measured.finding in _UNJUDGED:
        return TIE
    if aim is Aim.ATTACK:
        return 4 * _SPREAD * chance_lost(measured)
    return measured.loss


def explained(cost: float, reason: Reason) -> float:
    """A loss that the coach cannot put into words is no lesson, so it is at most an inaccuracy."""
    return cost if reason.is_sure else min(cost, INACCURACY)


def chance_lost(measured: Measurement) -> float:
    """How much the move lowered the chance to win a match, from 0 to 1."""

    def chance(value: float) -> float:
        return (1 + tanh((value - _EVEN) / _SPREAD / 2)) / 2

    return chance(measured.standing) - chance(measured.standing - measured.loss)


def pieces_lost(rules: Rules, measured: Measurement) -> float:
    """In a race, a sealed hole spoils one row, and the pieces for another must be placed."""
    return measured.loss * rules.geometry.width / len(rules.geometry.spawns["O"].cells)


def accuracy(verdicts: Iterable[Verdict]) -> float:
    """The mean accuracy of the moves, or 100 if there are none."""
    figures = [verdict.accuracy for verdict in verdicts]
    return sum(figures) / len(figures) if figures else 100.0
