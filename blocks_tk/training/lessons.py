"""The course of lessons. Each is a few steps, and each step a sentence or two and an exercise."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from blocks_tk.assets import asset
from blocks_tk.i18n import Message
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.course import Course, Outcome, Task, place_of
from blocks_tk.training.diary import Diary

Lesson = Mapping[str, Any]


@cache
def lessons() -> Sequence[Lesson]:
    found: list[Lesson] = json.loads(asset("training", "lessons.json").read_bytes())
    return found


def index_of(id: str) -> int:
    return [lesson["id"] for lesson in lessons()].index(id)


def finished(diary: Diary) -> set[str]:
    return {event["id"] for event in diary.of("lesson")}


def first_unfinished(diary: Diary) -> int:
    done = finished(diary)
    return next((n for n, lesson in enumerate(lessons()) if lesson["id"] not in done), 0)


def course(diary: Diary, first: int, alone: bool = False) -> Course:
    """From the lesson with the index `first` to the last, or that one `alone`."""
    chosen = lessons()[first : first + 1 if alone else None]
    for number, lesson in enumerate(chosen, first + 1):
        steps, solved = lesson["steps"], set[int]()
        after = Message("Finish") if lesson is chosen[-1] else Message("Next lesson")
        for index, step in enumerate(steps):
            yield Task(
                exercise_of(step),
                Message("Lesson {number}", number=number),
                place_of(index + 1, len(steps)),
                Message(lesson["title"]),
                Message(step["text"]),
                partial(_note, diary, lesson, solved, index),
                after if step is steps[-1] else Message("Next step"),
            )
    if alone or len(finished(diary)) < len(lessons()):
        return None
    return Message("You have finished every lesson. Puzzles and openers will take you further.")


def _note(
    diary: Diary, lesson: Lesson, solved: set[int], index: int, outcome: Outcome
) -> Message | None:
    """A lesson is finished once each of its steps is solved, with any help."""
    if outcome is not Outcome.FAILED:
        solved.add(index)
    if skipped := set(range(len(lesson["steps"]))) - solved:
        news = Message(
            "To finish this lesson, come back for step {number}.", number=min(skipped) + 1
        )
        return news if len(lesson["steps"]) - 1 in solved else None
    diary.add("lesson", id=lesson["id"])
    done, total = len(finished(diary)), len(lessons())
    return Message("Lesson finished! That is {done} of {total}.", done=done, total=total)
