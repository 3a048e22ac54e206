"""The puzzles, and which one comes next. `scripts/puzzles/` makes them."""

import json
from binascii import crc32
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from blocks_tk.assets import asset
from blocks_tk.i18n import Message
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.course import NOTHING, Course, Outcome, Task, joined
from blocks_tk.training.diary import Diary
from blocks_tk.training.rating import rating
from blocks_tk.training.themes import THEMES

Puzzle = Mapping[str, Any]
_DAILY_RATINGS = range(700, 1500)
_SAME_THEME = 150  # rating points by which a puzzle of another theme may fit worse, for variety


@cache
def puzzles() -> Sequence[Puzzle]:
    found: list[Puzzle] = json.loads(asset("training", "puzzles.json").read_bytes())
    return found


def daily(day: int) -> Puzzle:
    """It depends on the date alone, so it is the same for everyone."""
    fair = [puzzle for puzzle in puzzles() if puzzle["rating"] in _DAILY_RATINGS]
    return sorted(fair, key=lambda puzzle: crc32(puzzle["id"].encode()))[day % len(fair)]


def next_puzzle(diary: Diary, theme: str = "", passed: Sequence[str] = ()) -> Puzzle:
    """The unseen one that is nearest to the player's rating, or else the one seen longest ago.

    The ids in `passed` count as just seen.
    """
    events, level, of_the_day = diary.of("puzzle"), rating(diary), daily(diary.today())
    seen = {id: n for n, id in enumerate([*(event["id"] for event in events), *passed], 1)}
    last_theme = events[-1]["theme"] if events else ""

    def misfit(puzzle: Puzzle) -> tuple[int, int]:
        gap = abs(puzzle["rating"] - level) + _SAME_THEME * (puzzle["theme"] == last_theme)
        return seen.get(puzzle["id"], 0), gap

    chosen = (each for each in puzzles() if theme in ("", each["theme"]) and each is not of_the_day)
    return min(chosen, key=misfit)


def solved(diary: Diary) -> set[str]:
    """The ids of the puzzles that were solved, at any try."""
    return {each["id"] for each in diary.of("puzzle", "puzzle mended") if each.get("solved", True)}


def task_of(diary: Diary, puzzle: Puzzle, is_daily: bool = False) -> Task:
    def note(outcome: Outcome) -> Message | None:
        if outcome is Outcome.SOLVED:
            diary.add("puzzle mended", id=puzzle["id"])
            return None
        before, known = rating(diary), {name: puzzle[name] for name in ("id", "theme", "rating")}
        diary.add("puzzle", **known, solved=outcome is Outcome.CLEAN, daily=is_daily)
        now = rating(diary)
        change = f"{now - before:+}".replace("-", "−")
        news = Message("Your rating: {rating} ({change})", rating=now, change=change)
        if outcome is Outcome.FAILED:
            news = joined(Message("Only a first try with no help counts."), news)
        return news if now != before else None

    theme = THEMES[puzzle["theme"]]
    return Task(
        exercise_of(puzzle),
        Message("Puzzle of the day") if is_daily else Message("Puzzles"),
        Message("Rated {rating}", rating=puzzle["rating"]),
        Message(theme.name),
        NOTHING,
        note,
        Message("Next puzzle"),
        Message(theme.tip),
    )


def course(diary: Diary, theme: str = "", from_daily: bool = False) -> Course:
    """It never ends."""
    if from_daily:
        yield task_of(diary, daily(diary.today()), is_daily=True)
    passed: list[str] = []
    while True:
        puzzle = next_puzzle(diary, theme, passed)
        passed.append(puzzle["id"])
        yield task_of(diary, puzzle)
