"""Whether a figure has improved from game to game, or only varies by chance."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

FEWEST = 16  # games or rounds on each side of a comparison
_LATEST = (FEWEST, 20, 32, 64, 128)  # the sizes of the later side that are tried
_LONGEST = 300  # games, past which the test grows no warier
_EARLIER = 5  # the earlier side is at most this many times as large
# Standard deviations. They are high, since a player looks at several figures after every game.
# Speed varies least within one player, so it gets most of the risk that is allowed.
SURE, SURE_OF_SPEED = 3.7, 2.65
_WARINESS = 1.1  # It is added for each factor of e in a history's length, as the looks add up.
_NOTICEABLE = 0.04  # of the earlier figure
_MOST_POINTS = 60
_RUNNING = 10  # games over which a rate is taken; one alone would make it all or nothing


class Gain(NamedTuple):
    since: int  # the date of the first of the later games
    before: float
    now: float


class Series(NamedTuple):
    """One figure of some games or rounds, oldest first."""

    dates: Sequence[int]
    values: Sequence[float]
    lower_is_better: bool = False
    is_rate: bool = False  # each value is 0 or 100

    def average(self, part: slice) -> float:
        values = self.values[part]
        return fmean(values) if self.is_rate else median(values)

    @property
    def lately(self) -> float:
        return self.average(slice(-FEWEST, None))

    def points(self) -> list[tuple[int, float]]:
        """A date and a value for each game, or for each group of them where there are too many."""
        total, least = len(self.values), _RUNNING if self.is_rate else 1
        edges = sorted({total * n // _MOST_POINTS for n in range(_MOST_POINTS + 1)})
        return [
            (self.dates[end - 1], self.average(slice(max(min(start, end - least), 0), end)))
            for start, end in pairwise(edges)
        ]

    def gain(
        self, sure: float = SURE, figure: Callable[[slice], float] | None = None
    ) -> Gain | None:
        """The latest games against those before them. `figure` sums a side up, if given."""
        sign, figure = -1 if self.lower_is_better else 1, figure or self.average
        for count in _LATEST:
            start = len(self.values) - count
            if start < max(count // 2, FEWEST):
                break
            earlier, later = slice(max(start - _EARLIER * count, 0), start), slice(start, None)
            limit = sure + _WARINESS * log(min(len(self.values), _LONGEST) / (2 * FEWEST))
            if sign * _rank_sum(self.values[earlier], self.values[later]) > limit:
                before, now = figure(earlier), figure(later)
                if sign * (now - before) > _NOTICEABLE * before:
                    return Gain(self.dates[start], before, now)
        return None


def _rank_sum(earlier: Sequence[float], later: Sequence[float]) -> float:
    """Wilcoxon's test: by how many standard deviations the later values rank above chance."""
    both = sorted([*earlier, *later])
    total = len(both)
    ranks = [bisect_left(both, v) + bisect_right(both, v) - total for v in (*later, *earlier)]
    variance = sum(rank**2 for rank in ranks) * len(earlier) * len(later) / total / (total - 1)
    return sum(ranks[: len(later)]) / sqrt(variance) if variance else 0
