"""A course hands the exercise screen one task after another."""

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import NamedTuple

from blocks_tk.i18n import NOTHING, Message
from blocks_tk.model.modes import MODES, Mode
from blocks_tk.training.exercise import Exercise


class TaskOutcome(Enum):
    """How a task went: `CLEAN`, or else `FAILED` and perhaps later `SOLVED`."""

    CLEAN = auto()  # solved at the first try, with no help
    FAILED = auto()  # the first try failed, or help was asked for
    SOLVED = auto()


class Task(NamedTuple):
    exercise: Exercise
    title: Message  # of the whole course
    place: Message  # in the course
    heading: Message
    text: Message
    note: Callable[[TaskOutcome], Message | None]  # logs an outcome, and may return news of it
    onward: Message  # the label of the button that leaves this task
    tip: Message = NOTHING  # for the first hint
    outline: float = 1  # how strongly the goal's outline is drawn
    hides_answer: bool = False  # help is offered only after one try
    mode: Mode = MODES["zen"]  # whose keys and handling are used
    stage: str = ""  # of the Journey, whose stars are shown


Course = Generator[Task, None, Message | None]
"""Yields each task once the last one's outcome is known, and may return a closing message."""


def place_of(number: int, total: int) -> Message:
    return Message("{number} of {total}", number=number, total=total) if total > 1 else NOTHING
