"""The last seconds of a lost round, to be played again against the garbage that really came."""

from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.coach.matches.defeat import Defeat, escape, has_outlived, is_dead, siege_from
from blocks_tk.i18n import N_, NOTHING, Message
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.record import GameRecord
from blocks_tk.training.course import Course, Task
from blocks_tk.training.exercise import TOPPED_OUT, Exercise, Ruling

_WITHOUT_A_CHANCE = 12  # moves before the end


class SurvivalGoal(NamedTuple):
    pieces: int

    def statement(self) -> Message:
        return Message("Stay alive until no garbage waits.")

    def check(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling | None:
        if is_dead(exercise.rules, moves[-1]):
            return TOPPED_OUT
        lived = Ruling(True, Message("You lived!"), Message("The round would have gone on."))
        return lived if has_outlived(exercise.siege, moves) else None

    def judge(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling:
        raise AssertionError("every check is final")

    def find_solution(self, exercise: Exercise, moves: Sequence[Locked]) -> Sequence[Move]:
        return escape(exercise.rules, exercise.siege, moves)

    def outline(self, exercise: Exercise, moves: Sequence[Locked]) -> Sequence[Piece]:
        return ()


def course(mode: Mode, record: GameRecord, defeat: Defeat) -> Course:
    index, text = defeat.last_chance, N_("From this move you could still have lived.")
    if index is None:
        index = max(len(record.moves) - _WITHOUT_A_CHANCE, 0)
        text = N_("The coach finds no way out from here. Can you?")
    position, arrivals = siege_from(record, index)
    goal = SurvivalGoal(len(arrivals) + 1)
    yield Task(
        Exercise(record.rules, position, goal, defeat.line, arrivals=arrivals),
        Message("Last chance"),
        NOTHING,
        Message("Move {number}", number=index + 1),
        Message(text),
        lambda _outcome: None,
        Message("Back to the match"),
        mode=mode,
    )
    return None
