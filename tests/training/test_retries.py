"""A retry's position and line, in a mirror and under garbage."""

from blocks_tk.coach.review.analysis import judge
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord, made, played
from blocks_tk.training.mirror import mirrored_position
from blocks_tk.training.notation import format_moves, parse_moves
from blocks_tk.training.retry import retry_of

VERSUS = Setup.of("versus")
RULES, GAME = VERSUS.rules, GameRecord(VERSUS.rules, VERSUS.aim, ())


def line(text):
    return parse_moves(RULES.geometry, text)


def faulted(waiting=0):
    """An O that covers a gap, with a better line of two pieces."""
    position = opening(RULES, queue="OOOOOOOOO", board=["X.X.XX..XX"])
    (move,) = played(RULES, position, *line("O0@0,1"))
    garbage = position.garbage.received(waiting) if waiting else position.garbage
    verdict = judge(GAME, 0, [move])._replace(
        move=move._replace(before=position._replace(garbage=garbage))
    )
    return verdict._replace(why=verdict.why._replace(line=line("O0@6,0 O0@8,1")))


def test_a_mirror_swaps_the_twins_in_the_field_the_queue_and_the_hold():
    position = opening(RULES, queue="SJT", board=["LLL......."], hold="Z")
    seen = mirrored_position(RULES.geometry, position)
    assert (seen.grid.board(), seen.queue.pieces[:3], seen.hold) == ([".......JJJ"], "ZLT", "S")


def test_the_notation_keeps_holds_and_both_kinds_of_spin():
    text = "T1@0,12* hT2@4,0** I0@3,0"
    assert [move.spin for move in line(text)] == [Spin.MINI, Spin.FULL, Spin.NONE]
    assert format_moves(line(text)) == text


def test_waiting_garbage_lifts_the_line_and_forbids_the_mirror():
    calm, attacked = (retry_of(GAME, faulted(rows), mirrored=True) for rows in (0, 2))
    assert (calm.goal.mirrored, format_moves(calm.solution)) == (True, "O0@2,0 O0@0,1")
    assert (attacked.goal.mirrored, format_moves(attacked.solution)) == (False, "O0@6,0 O0@8,3")


def test_a_try_may_go_on_to_show_its_plan_for_seven_pieces_at_most():
    exercise = retry_of(GAME, faulted())
    places = "O0@2,1 O0@6,0 O0@8,1 O0@4,1 O0@6,2 O0@8,3 O0@4,3"
    moves = played(RULES, exercise.position, *line(places))
    assert [exercise.goal.judge(exercise, moves[:n]).may_go_on for n in (6, 7)] == [True, False]


def test_a_hint_off_the_coachs_line_is_the_analysis_boards_best_line():
    exercise = retry_of(GAME, faulted(2))
    strayed = [made(RULES, exercise.position, *line("O0@4,1"))]
    assert not exercise.rest_of_solution(strayed)
    best = best_moves(GAME, strayed[0].outcome.position)[0]
    assert exercise.goal.find_solution(exercise, strayed) == [each.move for each in best.line] != []
