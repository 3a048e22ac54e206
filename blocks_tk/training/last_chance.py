"""The last seconds of a lost round, to be played again against the garbage that really came."""

from collections.abc import Sequence
from dataclasses import dataclass

from blocks_tk.coach.matches.defeat import Defeat, escape, has_outlived, is_dead, siege_from
from blocks_tk.i18n import N_, NOTHING, Message
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.pieces import Move
from blocks_tk.model.record import GameRecord
from blocks_tk.training.course import Course, Task
from blocks_tk.training.exercise import TOPPED_OUT, Exercise, ExerciseGoal, Ruling

_FEWEST, _WITHOUT_A_CHANCE = 5, 12  # moves before the end


@dataclass
class SurvivalGoal(ExerciseGoal):
    pieces: int = 0

    def statement(self) -> Message:
        return Message("Stay alive against the garbage that really came.")

    def check(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling | None:
        if is_dead(exercise.rules, moves[-1]):
            return TOPPED_OUT
        lived = Ruling(True, Message("You lived!"), Message("The round would have gone on."))
        return lived if has_outlived(exercise.siege, moves) else None

    def find_solution(self, exercise: Exercise, moves: Sequence[Locked]) -> Sequence[Move]:
        return escape(exercise.rules, exercise.siege, moves)


def course(mode: Mode, record: GameRecord, defeat: Defeat) -> Course:
    chance, text = defeat.last_chance, N_("At move {number} you could still have lived.")
    if chance is None:
        chance = max(len(record.moves) - _WITHOUT_A_CHANCE, 0)
        text = N_("The coach finds no way out from here. Can you?")
    index = max(min(chance, len(record.moves) - _FEWEST), 0)  # A late chance gets a run-up.
    line = *(move.move for move in record.moves[index:chance]), *defeat.line
    position, arrivals = siege_from(record, index)
    yield Task(
        Exercise(record.rules, position, SurvivalGoal(len(arrivals) + 1), line, arrivals=arrivals),
        Message("Last chance"),
        NOTHING,
        Message("Move {number}", number=index + 1),
        Message(text, number=chance + 1),
        lambda _outcome: None,
        Message("Back to the match"),
        mode=mode,
    )
    return None
