"""Which puzzle comes next, what a lesson counts, and which placements Finesse drills."""

from collections import Counter
from types import SimpleNamespace

import pytest

from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import Tally
from blocks_tk.training import focus, journey, lessons, puzzles
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.exercise import Exercise, rules_for
from blocks_tk.training.status import rating
from tests.coach.made_up import RULES, line, moves, start
from tests.training.pupil import FakeLog

SAMPLE = {"board": "XX........", "queue": "J", "hold": "S", "goal": {"pieces": 1}}


def puzzle(id, level, theme="stacking", solution="J0@2,0"):
    return {**SAMPLE, "id": id, "rating": level, "theme": theme, "solution": solution}


@pytest.fixture
def stock(monkeypatch):
    return lambda *found: monkeypatch.setattr(puzzles, "puzzles", lambda: found)


def tried(log, id, theme="stacking", solved=False, level=9000, **more):
    """Failing so hard a puzzle leaves the rating as it was."""
    log.add("puzzle", **{"id": id, "theme": theme, "rating": level, "solved": solved, **more})


def served(log, count, theme=""):
    ids = []
    for _ in range(count):
        ids.append(puzzles.next_puzzle(log, theme, ids)["id"])
    return "".join(ids)


@pytest.fixture
def no_daily(monkeypatch):
    monkeypatch.setattr(puzzles, "daily", lambda _diary: None)


def test_the_nearest_unseen_puzzle_comes_next_and_then_the_oldest_within_300(stock, no_daily):
    stock(*map(puzzle, "gfedcba", (399, 1000, 450, 900, 600, 750, 690)))
    log = FakeLog()
    assert served(log, 8) == "abcdefab"
    tried(log, "c")
    tried(log, "a")
    assert served(log, 6) == "bdefca"


def test_five_puzzles_take_turns_even_if_they_are_out_of_reach(stock, no_daily):
    stock(*map(puzzle, "fedcba", range(1600, 1000, -100)))
    assert served(FakeLog(), 6) == "abcdea"


@pytest.mark.parametrize(("level", "first"), [(849, "b"), (851, "a")])
def test_another_theme_may_fit_150_points_worse(stock, no_daily, level, first):
    stock(puzzle("a", 700), puzzle("b", level, "quad"))
    log = FakeLog()
    for theme in ("quad", "digging", "stacking"):
        tried(log, theme, theme)
    assert (served(log, 1), served(log, 2, "stacking")) == (first, "aa")


def test_a_technique_comes_unasked_after_its_lesson_or_a_solved_puzzle_or_from_900_on(
    stock, no_daily, monkeypatch
):
    stock(puzzle("a", 700), puzzle("c", 710, "combo"), puzzle("s", 720, solution="T0@2,0*"))
    log, taught, solver = FakeLog(), FakeLog(), FakeLog()
    tried(log, "x", "combo")
    taught.add("lesson", id="t-spin-single")
    tried(solver, "x", "combo", solved=True, level=0)
    assert [set(served(each, 3)) for each in (log, taught, solver)] == [{"a"}, {*"as"}, {*"ac"}]
    assert served(log, 1, "combo") == "c"
    for level, offered in ((899, "a"), (900, "acs")):
        monkeypatch.setattr(puzzles, "rating", lambda _diary, level=level: level)
        assert set(served(log, 3)) == set(offered)


def test_the_puzzle_of_the_day_is_the_nearest_unseen_and_then_the_oldest_mirrored(stock):
    stock(*map(puzzle, "dcba", (1001, 1000, 550, 849)))
    log, ids = FakeLog(), []
    for _day in range(7):
        ids.append(puzzles.daily(log)["id"])
        tried(log, ids[-1])
        log.day += 1
    assert ids == ["a", "b", "c", "am", "bm", "cm", "a"]


def test_the_puzzle_of_the_day_varies_by_day_and_is_not_served_as_an_ordinary_one(stock):
    stock(puzzle("a", 700), puzzle("b", 849))
    pairs = {(puzzles.daily(FakeLog(day))["id"], served(FakeLog(day), 1)) for day in range(20)}
    assert pairs == {("a", "b"), ("b", "a")}


def test_a_mirror_image_swaps_the_sides_and_the_twin_pieces():
    changes = {"id": "am", "board": "........XX", "queue": "L", "hold": "Z", "solution": "L0@5,0"}
    assert puzzles.mirror_image(puzzle("a", 700)) == puzzle("a", 700) | changes


def test_a_puzzle_tells_the_new_rating_and_counts_as_solved_at_any_try():
    log = FakeLog()
    first, second, third = (puzzles.task_of(log, puzzle(id, 700)) for id in "abc")
    assert str(first.note(TaskOutcome.FAILED)).endswith("no help counts. Your rating: 660 (−40)")
    assert first.note(TaskOutcome.SOLVED) is None and rating(log) == 660
    assert str(second.note(TaskOutcome.CLEAN)) == "Your rating: 705 (+45)"
    third.note(TaskOutcome.FAILED)
    assert journey.solved_puzzles(log) == {"a", "b"}
    assert (str(first.title), str(first.place)) == ("Puzzles", "Rated 700")


def test_the_rating_never_falls_below_100():
    log = FakeLog()
    for id in range(60):
        tried(log, id, level=-2000)
    assert rating(log) == 100


def test_the_daily_course_begins_with_the_puzzle_of_the_day():
    assert str(next(puzzles.course(FakeLog(), from_daily=True)).title) == "Puzzle of the day"


def test_a_lesson_numbers_its_steps():
    labels = [f"{t.place}, {t.onward}" for t in lessons.course(FakeLog(), "perfect-clear")]
    assert labels == ["1 of 2, Next step", "2 of 2, Finish"]


def test_the_first_skipped_step_is_named_and_a_finished_lesson_counts_once():
    log = FakeLog()
    tasks = list(lessons.course(log, "move"))
    assert str(tasks[2].note(TaskOutcome.CLEAN)).endswith("come back for step 1.")
    assert str(tasks[0].note(TaskOutcome.CLEAN)).endswith("come back for step 2.")
    tasks[1].note(TaskOutcome.CLEAN)
    again = [task.note(TaskOutcome.CLEAN) for task in tasks]
    assert again == [None] * 3
    assert len(log.of("lesson")) == 1


def drilled(*games, pieces=10, rules=RULES):
    """Each game, the oldest first, has how often an O was faulted in some columns."""
    log = FakeLog()
    for number, game in enumerate(games):
        faulted = Counter({("O", 0, x): count for x, count in game.items()})
        stats = SimpleNamespace(finesse_faults=0, faulted=faulted)
        focus.note(log, str(number), focus.faults_in(rules, stats, pieces))
    return [x for _, _, x in focus.focus(log)]


def test_the_drill_takes_the_five_commonest_faults_of_the_last_twelve_games():
    assert drilled({x: 2 + x for x in range(7)}) == [6, 5, 4, 3, 2]
    assert drilled({0: 999}, {1: 999}, *[{}] * 11) == [1]
    assert drilled({**dict.fromkeys(range(1, 7), 3), 0: 2}, {0: 2, 7: 3})[:2] == [0, 7]


def test_a_game_counts_for_four_fifths_of_the_next_and_one_fault_is_no_habit():
    assert drilled({0: 100}, {1: 81, 2: 79}) == [1, 0, 2]
    assert (drilled({0: 1}), drilled({0: 1}, {0: 1}), drilled({0: 1}, {0: 1}, {})) == ([], [0], [])


def test_a_short_game_or_another_width_of_field_teaches_the_drill_nothing():
    narrow = Setup.of("custom", options={"width": 8}).rules
    assert drilled({0: 5}, pieces=9) == drilled({0: 5}, rules=narrow) == []


def test_an_exercise_shows_the_rest_of_its_queue_up_to_six_pieces():
    assert [rules_for("O" * count, True).previews for count in (1, 3, 7, 8)] == [0, 2, 6, 6]
    plain, full = rules_for("O", False), rules_for("O", True, attacked=True)
    assert [Action.HOLD in rules.actions for rules in (plain, full)] == [False, True]
    assert [rules.garbage.cancels for rules in (plain, full)] == [False, True]


def test_an_exercise_starts_with_as_many_rows_waiting_as_its_file_says():
    exercises = [exercise_of(puzzle("a", 600) | more) for more in ({}, {"garbage": 4})]
    assert [exercise.position.garbage.waiting for exercise in exercises] == [(), (4,)]


@pytest.mark.parametrize(("hold", "left"), [("", [5, 4, 2, 1]), ("T", [5, 4, 3, 2])])
def test_a_first_hold_uses_up_one_more_of_the_pieces_that_are_dealt(hold, left):
    position = start("", "OITSZ", hold, tally=Tally(pieces=20))
    exercise, events = Exercise(RULES, position, None, (), 5), line(position, "O0@0 hT0@4 hI0@0")
    assert [exercise.still_dealt(exercise.after(events[:n])) for n in range(4)] == left


def test_the_solution_goes_on_only_after_the_same_cells_and_the_same_holds():
    solution = moves(line(start(), "S0@0 O0@4 O0@8"))
    exercise = Exercise(RULES, start(), None, solution)
    tries = "", "S2@0", "S0@0 O0@4", "hS0@0", "S0@1 O0@4", "S0@0 O0@5"
    rests = [exercise.rest_of_solution(line(start(), text)) for text in tries]
    assert rests == [solution, solution[1:], solution[2:], (), (), ()]


def test_the_puzzle_of_the_day_goes_by_the_rating_of_that_morning(stock):
    stock(puzzle("a", 600), puzzle("b", 920))
    log = FakeLog()
    tried(log, "x", solved=True)
    assert (rating(log), puzzles.daily(log)["id"]) == (780, "a")
    log.day += 1
    assert puzzles.daily(log)["id"] == "b"


def test_a_puzzle_has_no_mirror_image_if_keys_cannot_make_all_of_it():
    assert puzzles.mirror_image(puzzle("a", 700, solution="J0@2,0 hS0@5,5")) is None
