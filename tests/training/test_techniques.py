"""Whatever rules on a try knows every move of the player's, and advises the easiest."""

import pytest

from blocks_tk.coach.bot import perfect_clear
from blocks_tk.coach.review.analysis import judge
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.modes import UNTIMED as RULES
from blocks_tk.model.modes import Aim
from blocks_tk.model.position import opening
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import GameRecord, made, played
from blocks_tk.model.rulesets import CLASSIC
from blocks_tk.model.solo import Solo
from blocks_tk.training.conditions import exercise_of, moves_from
from blocks_tk.training.exercise import Exercise
from blocks_tk.training.notation import format_moves, parse_moves
from blocks_tk.training.openers import book, goal, search
from blocks_tk.training.presses import Technique, is_basic, presses_for
from blocks_tk.training.retry import retry_of
from tests.model.play import cases
from tests.training.pupil import following, ruling_on
from tests.training.test_openers import OPENERS, spoilt_starts

CASE = cases("opener-needs-180")
NO_KEY = RULES._replace(actions=RULES.actions - {Action.ROTATE_180})
# Only a half turn takes an L into this gap, where it clears two rows.
GAP = "XXXXXXXX.X XXXXXXX... XXXXXXXX.."


def line(text):
    return parse_moves(RULES.geometry, text)


def opener_on(id, queue):
    return goal.exercise_of(OPENERS[id].forms, OPENERS[id].payoff, queue, False)


def puzzle(board, queue, solution="", **targets):
    return exercise_of({"board": board, "queue": queue, "goal": targets, "solution": solution})


def case_moves(exercise, steps):
    moves = []
    for step in steps:
        wanted, position = ({*map(tuple, step["cells"])}, step["held"]), exercise.after(moves)
        move = next(m for m in moves_from(RULES, position) if (m.cells, m.held) == wanted)
        moves.append(made(RULES, position, move))
    return moves


def test_an_opener_goes_on_where_only_a_half_turn_finishes_it():
    exercise = opener_on(CASE["opener"], CASE["queue"])
    whole = case_moves(exercise, CASE["played"] + CASE["rest"])
    assert ruling_on(exercise, following([step.move for step in whole])).solved
    start = whole[: len(CASE["played"])]
    hinted = exercise.goal.find_solution(exercise, start)
    assert ruling_on(exercise, following([*(step.move for step in start), *hinted])).solved
    assert not is_basic(RULES, exercise.after(start), hinted)
    assert is_basic(RULES, exercise.position, exercise.solution)


def test_an_opener_goes_on_where_only_a_stop_in_mid_air_finishes_it():
    exercise = opener_on("perfect-clear", "LSOJTZIJTOZSIL")
    moves = played(RULES, exercise.position, *line("L0@7,0 S0@1,0 hJ2@7,2"))
    assert exercise.goal.check(exercise, moves) is None
    # These taps bring the O under the J, one row above the floor.
    game = Solo(RULES._replace(countdown=0), exercise.after(moves), Handling())

    def tap(*actions):
        return [e for key in actions for down in (True, False) for _, e in game.send(0, key, down)]

    tap(Action.HOLD)
    tap(*[Action.SOFT_DROP] * (game.players[0].piece.y - 1), *[Action.RIGHT] * 3)
    (lock,) = (event for event in tap(Action.HARD_DROP) if isinstance(event, Locked))
    assert format_moves([lock.move]) == "hO0@7,1"
    assert exercise.goal.check(exercise, [*moves, lock]) is None


def test_harder_techniques_build_on_more_first_bags():
    assert sum(search.first_bags(OPENERS["dt-cannon"].forms, Technique.HALF_TURNS)) == 4872


def test_a_perfect_clear_that_needs_a_half_turn_is_found_only_if_asked_for():
    board = "XXXXXX.... XXXXXX.... XXXXX..X.."
    exercise = puzzle(board, "JJO", perfect=1)
    bits, way = exercise.position.grid.bits, exercise.goal.search(exercise)
    assert ruling_on(exercise, following(way)).solved
    assert perfect_clear.solve(RULES, bits, "JJO") == ()
    assert not perfect_clear.solve(NO_KEY, bits, "JJO", half_turns=True)
    form = (board.replace(" ", "/"),)
    assert [
        bool(search.build_order(search.BuildProgress(form), "J", "JOT", t)) for t in Technique
    ] == [0, 1, 1]


def test_a_hint_may_need_a_half_turn_only_where_the_rules_have_one():
    exercise = puzzle(GAP, "L", lines=2)
    way = exercise.goal.find_solution(exercise, [])
    assert format_moves(way) == "L1@8,0" and ruling_on(exercise, following(way)).solved
    assert exercise.goal.find_solution(exercise._replace(rules=NO_KEY), []) == ()


def test_a_hint_may_need_a_stop_in_mid_air():
    exercise = puzzle(".......XXX .........X .........X .......XXX", "O", holes=0)
    found = [exercise.goal.search_with(each, exercise, [], 1000) for each in Technique]
    assert [*map(bool, found)] == [False, False, True]
    assert exercise.goal.find_solution(exercise, []) == found[-1]


def test_a_hint_has_no_half_turn_if_another_line_works():
    exercise = puzzle(GAP, "LJ", lines=1)
    widest = exercise.goal.search_with(Technique.MID_AIR, exercise, [], 1000)
    way = exercise.goal.find_solution(exercise, [])
    assert not is_basic(RULES, exercise.position, widest)
    assert is_basic(RULES, exercise.position, way) and ruling_on(exercise, following(way)).solved


def test_a_piece_is_not_blamed_while_a_half_turn_could_still_meet_the_goal():
    exercise = puzzle(GAP, "OL", "O0@2,3 L1@8,0", lines=2)
    ruling = ruling_on(exercise, following(line("O0@0,3 L0@3,3")))
    assert ruling.solved is False and "finds no way" not in str(ruling.text)


def test_keys_have_a_half_turn_only_where_nothing_else_will_do():
    position = opening(RULES, queue="L", board=GAP.split())
    turning = [
        move
        for move in moves_in(RULES, position, "L", half_turns=True)
        if any(key.action is Action.ROTATE_180 for key in presses_for(RULES, position, move) or ())
    ]
    assert format_moves(turning) == "L1@8,0"
    assert presses_for(NO_KEY, position, turning[0]) is None


def test_keys_are_only_those_of_the_rules():
    position = opening(CLASSIC, queue="T")
    routes = [presses_for(CLASSIC, position, move) for move in moves_in(CLASSIC, position, "T")]
    used = {key.action for route in routes for key in route}
    assert used == {Action.LEFT, Action.RIGHT, Action.ROTATE_CW, Action.HARD_DROP}


@pytest.mark.parametrize(("rules", "mirrored"), [(RULES, True), (NO_KEY, False)])
def test_a_retry_is_mirrored_if_a_half_turn_makes_the_mirrored_line(rules, mirrored):
    board = "XXXXX..XXX XXXX....X. XXXX..X.X. XXXX....XX XXXX..X.XX"
    game, position = GameRecord(rules, Aim.SCORE, ()), opening(rules, 0, "IT", board.split())
    verdict = judge(game, 0, played(rules, position, *line("I1@0,5")))
    verdict = verdict._replace(why=verdict.why._replace(line=line("I1@7,0")))
    exercise = retry_of(game, verdict, mirrored=True)
    assert exercise.goal.mirrored is mirrored
    assert ruling_on(exercise, following(exercise.solution)).solved


def test_a_basic_line_has_no_harder_move_before_its_last():
    exercise = puzzle(".......XXX .........X .........X .......XXX", "OI", holes=0, pieces=2)
    found = [exercise.goal.search_with(each, exercise, [], 10_000) for each in Technique]
    assert [*map(len, found)] == [0, 0, 2]


def test_an_openers_perfect_clear_is_still_on_if_a_half_turn_makes_it():
    board = ["XXXXXX....", "XXXXXX....", "XXXXX..X.."]
    building = goal.OpenerGoal((("/".join(board),),), OPENERS["mko"].payoff)
    exercise = Exercise(RULES, opening(RULES, 0, "JOT", board, "J"), building, (), 3)
    way = building.find_solution(exercise, [])
    assert played(RULES, exercise.position, *way)[-1].outcome.clear.perfect


def test_a_start_that_takes_a_half_turn_must_not_be_a_trap_either():
    forms, queue = OPENERS["dt-cannon"].forms, "ZLIOTSJSITZLJOTOLIZJS"
    assert not spoilt_starts(forms, queue) and book._has_trap(forms, queue, Technique.BASIC)


def test_the_form_that_is_asked_for_is_one_that_basic_moves_build():
    exercise = opener_on("bt-cannon", "LJSOZTIILJOTZSJTSLOIZ")
    assert is_basic(RULES, exercise.position, exercise.solution)
