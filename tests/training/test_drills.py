"""The four drills, and the last chance of a lost round."""

import pytest

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.search import BeamBot
from blocks_tk.coach.matches.defeat import defeat_of
from blocks_tk.coach.matches.diagnosis import SKILLS, Gap
from blocks_tk.model.modes import MODES, Aim, Setup
from blocks_tk.model.record import made
from blocks_tk.training import drills, last_chance, mistakes, schedule
from blocks_tk.training.exercise import TOPPED_OUT
from tests.coach.matches.test_defeat import lost_side
from tests.training.pupil import FakeLog, following, piling, ruling_on

VERSUS = Setup.of("versus")


def task_of(log, skill, gap=None):
    return next(drills.course(log, skill, gap, VERSUS.rules, seed=1))


def played_by_the_bot(exercise, aim, ms_a_piece=500):
    moves, bot = [], BeamBot(VERSUS, aim=aim)
    while not (moves and (ruling := exercise.goal.check(exercise, moves))):
        position = exercise.after(moves)
        move = bot.suggest(VisibleState.of(exercise.rules, position)).moves[0]
        moves.append(made(exercise.rules, position, move)._replace(ms=ms_a_piece * len(moves)))
    return ruling, moves


@pytest.mark.parametrize(
    ("skill", "aim"), [("speed", Aim.CLEAR), ("attack", Aim.ATTACK), ("digging", Aim.DIG)]
)
def test_good_play_meets_a_beginners_target_and_its_figure_is_logged(skill, aim):
    log = FakeLog()
    ruling, moves = played_by_the_bot(task_of(log, skill).exercise, aim)
    attack = sum(move.outcome.clear.attack for move in moves)
    expected = {"speed": 2, "attack": attack / 35, "digging": 10 / len(moves)}[skill]
    assert ruling.solved and drills.figures(log, skill) == [round(expected, 2)]
    assert schedule.days_in_a_row(log) == 1


def test_defence_measures_the_share_of_fifteen_rows_that_never_rose():
    log = FakeLog()
    _ruling, moves = played_by_the_bot(task_of(log, "defence").exercise, Aim.ATTACK)
    risen, left = sum(m.outcome.risen for m in moves), moves[-1].outcome.position.garbage.rows
    assert risen and drills.figures(log, "defence") == [round(1 - risen / (15 - left), 2)]


def test_slow_play_misses_the_target_and_is_compared_with_the_best():
    log = FakeLog()
    exercise = task_of(log, "speed").exercise
    said = [played_by_the_bot(exercise, Aim.CLEAR, ms)[0] for ms in (1000, 2000, 500)]
    assert [(each.solved, str(each.text)) for each in said] == [
        (True, "Pieces a second: 1.00."),
        (False, "Pieces a second: 0.50. Your best is 1.00."),
        (True, "Pieces a second: 2.00. That is your best so far."),
    ]


@pytest.mark.parametrize("skill", SKILLS)
def test_piling_pieces_up_measures_nothing(skill):
    log = FakeLog()
    exercise = task_of(log, skill).exercise
    assert ruling_on(exercise, piling(exercise)) == TOPPED_OUT and not log.events


def test_the_target_is_a_step_above_the_matches_and_then_above_the_latest_tries():
    log, gap = FakeLog(), Gap("speed", 2.0, 3.0, 0.1, 20)
    assert drills.target_of(log, "speed", gap) == 2.3
    for figure in (9.0, 9.0, 9.0, 1.0, 2.0, 3.0, 1.0, 2.0):
        log.add("drill", skill="speed", figure=figure)
    assert drills.target_of(log, "speed", gap) == 2.1
    assert drills.target_of(log, "attack", gap._replace(own=5)) == drills.DRILLS["attack"].most


def test_todays_training_begins_with_the_drill_and_has_puzzles_on_its_theme():
    log = FakeLog()
    tasks = mistakes.session(log, None, [task_of(log, "defence")], SKILLS["defence"].theme)
    assert [str(task.heading) for task in tasks] == ["Defence", *["Surviving"] * 7]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_last_chance_is_won_by_the_coachs_keys_and_hints_work_off_its_line(seed):
    record = lost_side(seed).record
    *_, defeat = defeat_of(record)
    (task,) = last_chance.course(MODES["versus"], record, defeat)
    exercise = task.exercise
    assert exercise.position.grid == record.moves[:-4][: defeat.last_chance + 1][-1].before.grid
    assert f"move {defeat.last_chance + 1} " in str(task.text)
    assert ruling_on(exercise, following(exercise.solution)).solved
    assert ruling_on(exercise, piling(exercise)) == TOPPED_OUT
    first = made(exercise.rules, exercise.position, exercise.solution[0])
    rest = exercise.goal.find_solution(exercise, [first])
    assert ruling_on(exercise, following([first.move, *rest])).solved


def test_without_a_last_chance_the_end_is_played_all_the_same():
    record = lost_side(1).record
    (task,) = last_chance.course(MODES["versus"], record, next(defeat_of(record)))
    assert task.exercise.position.grid == record.moves[-12].before.grid
    assert not task.exercise.solution and "no way out" in str(task.text)
