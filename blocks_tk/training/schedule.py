"""What to train next: the player's weakest theme, and when each of their mistakes comes back."""

from collections import Counter
from typing import NamedTuple

from blocks_tk.coach.review import SCALE
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training.events import removed_mistakes

_LATEST = 40  # puzzles
INTERVALS = (1, 3, 7, 16, 35)  # days, by the right answers in a row; one more, and it is learnt
MOST_A_DAY = 8
_ZONES = 2  # days by which a change of time zone can move the date


def weak_theme(log: TrainingLog) -> str:
    """The theme of the puzzles that were failed most of late, if there is one."""
    failed = Counter[str]()
    for event in log.of("puzzle")[-_LATEST:]:
        failed[event["theme"]] += -1 if event["solved"] else 2
    return next((theme for theme, count in failed.most_common(1) if count > 2), "")


class KeptMistake(NamedTuple):
    mistake: LogEvent
    streak: int  # of right answers
    day: int  # on which it was last seen
    answered: bool = False

    @property
    def due_on(self) -> int:
        return self.day + INTERVALS[self.streak]

    def is_due(self, today: int) -> bool:
        """Whether its day has come, or a wrong clock says that it was last seen in the future."""
        return not self.day - _ZONES <= today < self.due_on


def cards(log: TrainingLog) -> list[KeptMistake]:
    """The mistakes that are not learnt yet, the oldest first."""
    found: dict[str, KeptMistake] = {}
    for event in log.of("mistake", "recall"):
        if event["kind"] == "mistake":
            found.setdefault(event["id"], KeptMistake(event, 0, event["day"]))
        elif card := found.get(event["id"]):
            if event["solved"] and event["day"] == card.day:  # two copies of the game both asked
                continue
            streak = card.streak + 1 if event["solved"] else 0
            found[event["id"]] = KeptMistake(card.mistake, streak, event["day"], answered=True)
    removed = removed_mistakes(log)
    return [c for id, c in found.items() if c.streak < len(INTERVALS) and id not in removed]


def unchecked(log: TrainingLog) -> list[LogEvent]:
    """The mistakes that an older coach faulted, and today's has yet to see."""
    seen = {id for e in log.of("mistakes checked") if e.get("scale") == SCALE for id in e["ids"]}
    kept = (card.mistake for card in cards(log))
    return [each for each in kept if each.get("scale") != SCALE and each["id"] not in seen]


def due(log: TrainingLog, in_days: int = 0) -> list[KeptMistake]:
    """Every mistake that was promised for that day, and others until the day has its share.

    An answer promises a day. Promises that the player has missed come next, the oldest first, and
    then mistakes that were never served: the newest first.
    """
    day = log.today() + in_days
    waiting = [card for card in cards(log) if card.is_due(day)]
    promised = [card for card in waiting if card.answered and card.due_on == day]
    late = (card for card in waiting if card.answered and card.due_on != day)
    fresh = (card for card in reversed(waiting) if not card.answered)
    others = [*sorted(late, key=lambda card: card.due_on), *fresh]
    done = sum(event["day"] == day for event in log.of("recall"))
    return promised + others[: max(MOST_A_DAY - done - len(promised), 0)]


def days_in_a_row(log: TrainingLog, in_days: int = 0) -> int:
    """The days of training that lead up to today or yesterday without a gap."""
    kinds = "lesson", "lesson step", "puzzle", "recall", "opener", "drill", "stage"
    days = {event["day"] for event in log.of(*kinds)}
    today = log.today() + in_days
    last = today - (today not in days)
    return next(count for count in range(len(days) + 1) if last - count not in days)
