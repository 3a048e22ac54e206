"""The one policy that turns a measured loss into a grade. It never sees speed, rank or result."""

from collections.abc import Iterable
from enum import Enum
from math import exp, tanh
from typing import NamedTuple

from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.i18n import Message
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost for each grade. A cost of 1 is that of a sealed hole in an even game.
TIE, INACCURACY, MISTAKE, BLUNDER = 0.02, 0.6, 0.9, 4.5
# A position's value at which a match is even, and the rise that makes the odds e times better.
_EVEN, _SPREAD = -0.9, 5.5
_LONG_ODDS = 1 / 3
_HOLES_A_MATCH = 2 * _SPREAD  # so that in an even game a hole costs 1, as in the other modes
_MENDING, _MOST_MENDED = 0.35, 2  # the cost of mending a cell, and the most cells that count
_STRICTNESS = 2.5  # it puts strong players near 85%
_PLANS = Finding.BUILDS_SPINS, Finding.PERFECT_OPENER, Finding.SPUN_OPEN
_UNJUDGED = (*_PLANS, Finding.DEFENDS, Finding.ESCAPES)


class Verdict(NamedTuple):
    index: int  # type: ignore[assignment]  # of the move, from 0; it hides `tuple.index`
    move: Locked
    measured: Measurement
    cost: float  # what the loss means for the game's aim
    why: Reason
    dealt: str = ""  # the pieces that came, from this move on
    opponent: Grid | None = None  # the opponent's field at that moment

    @property
    def grade(self) -> Grade:
        """A loss that the coach cannot explain is no fault, though it counts for accuracy."""
        limits = (TIE, INACCURACY, MISTAKE, BLUNDER) if self.fault else (TIE,)
        return tuple(Grade)[sum(self.cost >= limit for limit in limits)]

    @property
    def position(self) -> Position:
        """Where the move was made, with the pieces that really came after it."""
        queue = self.move.before.queue
        pieces = max(queue.pieces, self.dealt, key=len)
        return self.move.before._replace(queue=queue._replace(pieces=pieces))

    @property
    def is_serious(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def reason(self) -> Message:
        return self.why.text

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


def cost_of(aim: Aim, measured: Measurement) -> float:
    """What a loss costs for this aim. In a match, that goes by the chance to win thrown away.

    A poor chance counts as `_LONG_ODDS`, so a nearly lost position has little left to lose.
    """
    if measured.finding in _UNJUDGED:
        return TIE
    if aim is not Aim.ATTACK:
        return _loss(measured)
    return _HOLES_A_MATCH * chance_lost(measured) / max(_chance(measured.best_value), _LONG_ODDS)


def _loss(measured: Measurement) -> float:
    """The loss, plus a charge for holes: they cost more in play-outs than the search finds."""
    return measured.loss + _MENDING * min(measured.covered, _MOST_MENDED)


def chance_lost(measured: Measurement) -> float:
    """How much the move lowered the chance to win a match, from 0 to 1."""
    return _chance(measured.best_value) - _chance(measured.best_value - _loss(measured))


def _chance(value: float) -> float:
    return (1 + tanh((value - _EVEN) / _SPREAD / 2)) / 2


def accuracy(verdicts: Iterable[Verdict]) -> float:
    """From 0 to 100. A move's weight levels off with its cost, so one misdrop spoils no game."""
    costs = [1 - exp(-verdict.cost) for verdict in verdicts]
    return 100 / (1 + _STRICTNESS * sum(costs) / max(len(costs), 1))
