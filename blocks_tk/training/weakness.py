"""What the player's reviews say that they should train, and what has mended."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from blocks_tk.training.diary import Diary, Event
from blocks_tk.training.themes import REMEDIES

_RECENT, _EARLIER = 500, 2500  # reviewed pieces
_FEWEST_FAULTS = 3  # fewer are accidents
_FEWEST_EXPECTED = 5  # faults, before their absence is more than luck
_LATEST_PUZZLES = 40


class Weakness(NamedTuple):
    theme: str
    fault: str  # the commonest of that theme, or "" if only failed puzzles point to it


class Mended(NamedTuple):
    fault: str
    before: float  # faults in 100 pieces
    now: float


class _Span(NamedTuple):
    pieces: int
    faults: Counter[str]


def weakness(diary: Diary) -> Weakness | None:
    faults = _span(reversed(diary.of("review")), _RECENT).faults
    themes = Counter[str]()
    for fault, count in faults.items():
        themes[REMEDIES[fault].theme] += count
    del themes[""]
    for theme, count in themes.most_common(1):
        if count >= _FEWEST_FAULTS:
            own = (
                fault for fault, _count in faults.most_common() if REMEDIES[fault].theme == theme
            )
            return Weakness(theme, next(own))
    failed = Counter[str]()
    for event in diary.of("puzzle")[-_LATEST_PUZZLES:]:
        failed[event["theme"]] += -1 if event["solved"] else 2
    return next((Weakness(theme, "") for theme, n in failed.most_common(1) if n > 2), None)


def mended(diary: Diary) -> list[Mended]:
    """The faults that are at most half as common as they were, the greatest gain first."""
    reviews = reversed(diary.of("review"))
    now, before = _span(reviews, _RECENT), _span(reviews, _EARLIER)
    found = []
    for fault, count in before.faults.items():
        expected = count * now.pieces / before.pieces
        if min(count, expected) >= _FEWEST_EXPECTED and now.faults[fault] <= expected / 2:
            rates = (100 * span.faults[fault] / span.pieces for span in (before, now))
            found.append(Mended(fault, *rates))
    return sorted(found, key=lambda each: each.now - each.before)


def _span(reviews: Iterator[Event], least: int) -> _Span:
    """It takes reviews until they hold `least` pieces."""
    pieces, faults = 0, Counter[str]()
    while pieces < least and (review := next(reviews, None)):
        pieces += review["pieces"]
        faults.update({fault: n for fault, n in review["faults"].items() if fault in REMEDIES})
    return _Span(pieces, faults)
