"""When each of the player's own mistakes comes back."""

from typing import NamedTuple

from blocks_tk.training.diary import Diary, Event
from blocks_tk.training.themes import REMEDIES
from blocks_tk.training.weakness import weakness

INTERVALS = (1, 3, 7, 16, 35)  # days, by the right answers in a row; one more, and it is learnt
MOST_A_DAY = 8
_ZONES = 2  # days by which a change of time zone can move the date


class Card(NamedTuple):
    mistake: Event
    streak: int  # of right answers
    day: int  # on which it was last seen

    def is_due(self, today: int) -> bool:
        """One that was last seen in the future, by a wrong clock, is due at once."""
        return not -_ZONES <= today - self.day < INTERVALS[self.streak]


def cards(diary: Diary) -> list[Card]:
    """The mistakes that are not learnt yet, the oldest first."""
    found: dict[str, Card] = {}
    for event in diary.of("mistake", "recall"):
        if event["kind"] == "mistake":
            found.setdefault(event["id"], Card(event, 0, event["day"]))
        elif card := found.get(event["id"]):
            if event["solved"] and event["day"] == card.day:  # two copies of the game both asked
                continue
            streak = card.streak + 1 if event["solved"] else 0
            found[event["id"]] = Card(card.mistake, streak, event["day"])
    return [card for card in found.values() if card.streak < len(INTERVALS)]


def due(diary: Diary, in_days: int = 0) -> list[Card]:
    """One day's share, however many wait: the weakest theme first, and then the newest."""
    day, weak = diary.today() + in_days, weakness(diary)
    done = sum(event["day"] == day for event in diary.of("recall"))

    def urgency(card: Card) -> tuple[bool, bool]:
        theme = REMEDIES[card.mistake["fault"]].theme
        return not (weak and theme == weak.theme), not card.streak

    waiting = (card for card in reversed(cards(diary)) if card.is_due(day))
    return sorted(waiting, key=urgency)[: max(MOST_A_DAY - done, 0)]


def days_in_a_row(diary: Diary) -> int:
    """The days of training that lead up to today or yesterday without a gap."""
    days = {event["day"] for event in diary.of("lesson", "puzzle", "recall", "opener")}
    last = diary.today() - (diary.today() not in days)
    return next(count for count in range(len(days) + 1) if last - count not in days)
