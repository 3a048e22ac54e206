"""Where the player's training stands on one day."""

from collections.abc import Iterable
from typing import NamedTuple

from blocks_tk.coach.roster import expected_score
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training import journey, schedule

START, LOWEST = 700, 100
_SETTLING = 15  # puzzles, during which the rating moves faster
_FAST, _SLOW = 80, 32


def rating(log: TrainingLog) -> int:
    """The puzzle rating, by Elo's method. Only the first try at each puzzle counts."""
    return rating_after(log.of("puzzle"))


def rating_after(tries: Iterable[LogEvent]) -> int:
    figure, seen = float(START), set[str]()
    for event in tries:
        if event["id"] not in seen:
            expected = expected_score(figure, event["rating"])
            step = _FAST if len(seen) < _SETTLING else _SLOW
            figure = max(figure + step * (event["solved"] - expected), LOWEST)
            seen.add(event["id"])
    return round(figure)


class TrainingStatus(NamedTuple):
    lessons_done: int
    puzzles_tried: int
    puzzle_rating: int
    mistakes_kept: int
    due: list[str]  # the ids of that day's mistakes
    days_in_a_row: int
    unchecked: int  # of the kept mistakes, as `schedule.unchecked` gives them
    stars: dict[str, int]  # by stage of the Journey
    next_stage: str

    @classmethod
    def of(cls, log: TrainingLog, in_days: int = 0) -> "TrainingStatus":
        return cls(
            len({event["id"] for event in log.of("lesson")}),
            len(log.of("puzzle")),
            rating(log),
            len(schedule.cards(log)),
            [card.mistake["id"] for card in schedule.due(log, in_days)],
            schedule.days_in_a_row(log, in_days),
            len(schedule.unchecked(log)),
            journey.stars(log),
            journey.next_stage(log).id,
        )
