"""A lesson is a few steps, and each step a sentence or two and an exercise."""

from functools import partial

from blocks_tk.i18n import Message
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.content import Lesson, lesson
from blocks_tk.training.course import Course, Task, TaskOutcome, place_of


def finished(log: TrainingLog) -> set[str]:
    return {event["id"] for event in log.of("lesson")}


def course(log: TrainingLog, id: str) -> Course:
    steps = (own := lesson(id))["steps"]
    for index, step in enumerate(steps):
        yield Task(
            exercise_of(step),
            Message("Lesson"),
            place_of(index + 1, len(steps)),
            Message(own["title"]),
            Message(step["text"]),
            partial(_note, log, own, index),
            Message("Finish") if step is steps[-1] else Message("Next step"),
            stage=id,
        )
    return None


def _note(log: TrainingLog, own: Lesson, index: int, outcome: TaskOutcome) -> Message | None:
    """Log a solved step. A lesson is finished once each is solved, with any help, on any day."""
    if outcome is TaskOutcome.FAILED:
        return None
    id, steps = own["id"], range(len(own["steps"]))
    log.add("lesson step", id=id, step=index)
    solved = {event["step"] for event in log.of("lesson step") if event["id"] == id}
    if id in finished(log):
        return None
    if skipped := set(steps) - solved:
        news = Message(
            "To finish this lesson, come back for step {number}.", number=min(skipped) + 1
        )
        return news if steps[-1] in solved else None
    log.add("lesson", id=id)
    return Message("Lesson finished, with all three stars!")
