"""The exercise of finding a better move than one that the coach faulted."""

from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.coach.review.analysis import judge_retry
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.plans import still_covered
from blocks_tk.i18n import NOTHING, Message
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.record import GameRecord, made, played
from blocks_tk.training.exercise import Exercise, Ruling
from blocks_tk.training.mirror import mirrored_move, mirrored_position
from blocks_tk.training.presses import presses_for

_LONGEST_PLAN = 7  # pieces


class RetryGoal(NamedTuple):
    """To do better than a move that the coach faulted. The coach is its judge."""

    pieces: int
    game: GameRecord  # only its rules and aim are used
    verdict: Verdict
    mirrored: bool = False  # the player sees a mirror image, and the coach the original

    def statement(self) -> Message:
        return Message("Find a better move.")

    def check(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling | None:
        if len(moves) < self.pieces and not moves[-1].outcome.topped_out:
            return None
        return Ruling(None, Message("The coach is thinking…"), NOTHING, final=False)

    def judge(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling:
        rules, original, seen = self.game.rules, self.verdict, moves
        if [move.piece.cells for move in moves] == [move.cells for move in exercise.solution]:
            return Ruling(True, Message("Better!"), Message("The coach would play this too."))
        if self.mirrored:
            steps = (mirrored_move(rules.geometry, move.move) for move in moves)
            moves = played(rules, original.position, *steps)
        result = judge_retry(self.game, original, moves)
        verdict, title = result.verdict, Message("No better yet")
        if result.solved:
            return Ruling(True, Message("Better!"), verdict.reason)
        if later := verdict.index - original.index:
            title = Message("Piece {number} went wrong", number=later + 1)
        elif result.improved:
            title = Message("Better, but not best")
        elif result.same:
            title = Message("The same move")
        *_, covered = still_covered(rules.geometry, seen[later:])
        may_go_on = bool(covered) and len(moves) < _LONGEST_PLAN and not seen[-1].outcome.topped_out
        # The reason goes on to give the better line away, so a faulty try gets only its headline.
        text = Message(verdict.why.title) if verdict.why.title else verdict.reason
        return Ruling(False, title, text, covered, may_go_on=may_go_on)

    def find_solution(self, exercise: Exercise, moves: Sequence[Locked]) -> Sequence[Move]:
        """The analysis board's best line."""
        rated = best_moves(self.game, exercise.after(moves))
        return [each.move for best in rated[:1] for each in best.line]

    def outline(self, exercise: Exercise, moves: Sequence[Locked]) -> Sequence[Piece]:
        return ()


def retry_of(game: GameRecord, verdict: Verdict, mirrored: bool = False) -> Exercise:
    """The exercise of finding a better move than the one that `verdict` faults.

    It is `mirrored` only if no garbage waits, and keys can make the whole mirrored line.
    The line ends before a move that rising garbage puts out of reach.
    """
    rules, start = game.rules, verdict.position
    mirrored = mirrored and not start.garbage.waiting and not rules.is_instant(start.tally.lines)
    start = position = mirrored_position(rules.geometry, start) if mirrored else start
    solution: list[Move] = []
    risen = 0
    for step in verdict.better:
        move = mirrored_move(rules.geometry, step) if mirrored else step
        move = move._replace(piece=move.piece.moved(0, risen))
        if (mirrored or solution) and not presses_for(rules, position, move):
            if mirrored:
                return retry_of(game, verdict)
            break
        solution.append(move)
        outcome = made(rules, position, move).outcome
        position, risen = outcome.position, risen + outcome.risen
    goal = RetryGoal(len(solution), game._replace(moves=()), verdict, mirrored)
    return Exercise(rules, start, goal, tuple(solution))
