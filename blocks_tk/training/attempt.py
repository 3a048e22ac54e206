"""The tries at one task: the moves so far, the coach's ruling, and the hints that were given."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from blocks_tk.coach.worker import Job
from blocks_tk.i18n import NOTHING, Message, joined
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Move
from blocks_tk.training.course import Task, TaskOutcome
from blocks_tk.training.exercise import SOLVED, TOPPED_OUT, Ruling

RunJob = Callable[..., Job[Any]]
"""Runs a function in the coach's process, and gives `then` the results or calls `failed`."""

PIECE, COLUMNS, PLACE = 1, 2, 3  # what each step of a hint gives away


class Attempt:
    def __init__(self, run: RunJob, task: Task, changed: Callable[[], None]) -> None:
        """`changed` is called when there is something new to show."""
        self._run, self.task, self._changed = run, task, changed
        self._job: Job[Ruling] | Job[Sequence[Move]] | None = None
        self._told: TaskOutcome | None = None
        self.news = NOTHING
        self.start()

    def start(self) -> None:
        self.stop()
        self.moves: list[Locked] = []
        self.ruling: Ruling | None = None
        self.hints, self._line = 0, self.task.exercise

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    @property
    def may_help(self) -> bool:
        return bool(self._told or self.ruling) or not self.task.hides_answer

    @property
    def hinted(self) -> Move | None:
        """The next move, once a hint has been asked for."""
        rest = self._line.rest_of_solution(self.moves)
        return rest[0] if rest and self.hints else None

    def add(self, move: Locked) -> None:
        self.stop()
        self.moves.append(move)
        self.hints = 0
        exercise = self.task.exercise
        ruling = exercise.goal.check(exercise, self.moves)
        if ruling and not ruling.final:
            question = exercise.goal.judge, exercise, self.moves
            self._job = self._run(_once, *question, then=self._judged, failed=self._unjudged)
        self._rule(ruling)

    def end(self, won: bool) -> None:
        """The game has ended before the goal had its say."""
        self._rule(SOLVED if won else TOPPED_OUT)

    def hint(self) -> None:
        self.note(TaskOutcome.FAILED)
        self.hints = min(self.hints + 1, PLACE)
        if not self.hinted and not self._job:
            question = self.task.exercise.goal.find_solution, self.task.exercise, self.moves
            self._job = self._run(_once, *question, then=self._found, failed=self.stop)

    def hint_text(self, has_held: bool) -> Message:
        if not self.hints:
            return NOTHING
        if not (move := self.hinted):
            lost = Message("The coach sees no way on from here. Try again.")
            return Message("The coach is thinking…") if self._job else lost
        piece = Message("The {piece} goes next.", piece=move.piece.kind)
        if has_held and not move.held:
            return Message("That hold was not needed. Try again.")
        if move.held and not has_held:
            piece = Message("Hold first, to play the {piece}.", piece=move.piece.kind)
        where = {
            PIECE: NOTHING if self.moves else self.task.tip,
            COLUMNS: Message("Its place is between the two lines."),
            PLACE: Message("Its place is outlined."),
        }
        return joined(piece, where[self.hints])

    def note(self, outcome: TaskOutcome) -> None:
        """Tell the task of the first failure or help, and of the first success."""
        is_late_success = self._told is TaskOutcome.FAILED and outcome is TaskOutcome.CLEAN
        if self._told is None or is_late_success:
            self._told = TaskOutcome.SOLVED if is_late_success else outcome
            self.news = self.task.note(self._told) or self.news

    def _rule(self, ruling: Ruling | None) -> None:
        self.ruling = ruling
        if ruling and ruling.solved is not None and not ruling.may_go_on:
            self.note(TaskOutcome.CLEAN if ruling.solved else TaskOutcome.FAILED)

    def give_up(self) -> None:
        """A try that is left before its verdict has failed, unless it can still succeed."""
        exercise, moves = self.task.exercise, self.moves
        if self.ruling:
            is_lost = self.ruling.may_go_on
        else:
            is_rated = bool(moves) and self._told is None
            has_strayed = is_rated and not exercise.rest_of_solution(moves)
            # A retry always has some way on, which proves nothing.
            is_retry, search = self.task.hides_answer, exercise.goal.find_solution
            is_lost = has_strayed and (is_retry or not search(exercise, moves))
        if is_lost:
            self.note(TaskOutcome.FAILED)

    def _judged(self, found: list[Ruling]) -> None:
        self._job = None
        self._rule(found[0])
        self._changed()

    def _unjudged(self) -> None:
        self._job = None
        if self.ruling and self.ruling.solved is None:
            self.ruling = Ruling(False, Message("The coach could not judge this try"), NOTHING)
        self._changed()

    def _found(self, found: list[Sequence[Move]]) -> None:
        line = (*(move.move for move in self.moves), *found[0])
        self._job, self._line = None, self.task.exercise._replace(solution=line)
        self._changed()


def _once(search: Callable[..., object], *question: object) -> Iterator[object]:
    """A job for the coach's process, which has one result."""
    yield search(*question)
