from random import Random

import pytest

from blocks_tk.training import content, puzzles
from blocks_tk.training.content import THEMES
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.schedule import weak_theme
from blocks_tk.training.status import START, rating, rating_after
from tests.training.pupil import FakeLog


def answer(log, count, solves, theme=""):
    for _ in range(count):
        puzzle = puzzles.next_puzzle(log, theme)
        puzzles.task_of(log, puzzle).note(
            TaskOutcome.CLEAN if solves(puzzle) else TaskOutcome.FAILED
        )


def test_the_rating_finds_a_players_level_and_no_puzzle_comes_soon_again():
    for level in (450, 1600):
        log, chance = FakeLog(), Random(1)
        answer(log, 60, lambda p: chance.random() < 1 / (1 + 10 ** ((p["rating"] - level) / 400)))  # noqa: B023
        assert abs(rating(log) - level) < 200
        assert len({event["id"] for event in log.events[:40]}) == 40


def test_a_second_try_at_a_puzzle_changes_no_rating():
    log, puzzle = FakeLog(), content.puzzles()[0]
    puzzles.task_of(log, puzzle).note(TaskOutcome.FAILED)
    lowered = rating(log)
    assert puzzles.task_of(log, puzzle).note(TaskOutcome.CLEAN) is None
    assert rating(log) == lowered < START


def test_a_skipped_puzzle_is_followed_by_another():
    course = puzzles.course(FakeLog(), "combo")
    assert len({next(course).exercise.position for _ in range(5)}) == 5


def test_elos_figures():
    log = FakeLog()
    for id, (level, solved) in enumerate([(700, True), (1140, False), (333, False)]):
        log.add("puzzle", id=id, rating=level, solved=solved)
    assert [rating_after(log.events[:count]) for count in range(4)] == [700, 740, 733, 660]
    for id in range(3, 17):
        before = rating(log)
        log.add("puzzle", id=id, rating=before, solved=True)
        assert rating(log) - before == (40 if id < 15 else 16)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("level", [300, 600, 2000])
def test_one_theme_repeats_its_oldest_puzzles_before_it_goes_out_of_reach(theme, level):
    log, chance, gaps = FakeLog(), Random(level), []
    for _ in range(60):
        puzzle = puzzles.next_puzzle(log, theme)
        gaps.append(puzzle["rating"] - rating(log))
        solves = chance.random() < 1 / (1 + 10 ** ((puzzle["rating"] - level) / 400))
        puzzles.task_of(log, puzzle).note(TaskOutcome.CLEAN if solves else TaskOutcome.FAILED)
    assert max(gaps) <= (400 if level == 300 else puzzles.REACH)
    ids = [event["id"] for event in log.events]
    assert all(len(set(ids[start : start + 5])) == 5 for start in range(56))


@pytest.mark.parametrize("level", [500, 1500])
def test_the_puzzle_of_the_day_is_new_fits_and_lasts_the_day(level):
    log = FakeLog()
    for _day in range(40):
        puzzle, morning = puzzles.daily(log), rating(log)
        answer(log, 2, lambda each: each["rating"] < level)
        assert puzzle["id"] not in {event["id"] for event in log.events}
        assert puzzle["rating"] <= morning + puzzles.REACH and puzzles.daily(log) == puzzle
        outcome = TaskOutcome.CLEAN if puzzle["rating"] < level else TaskOutcome.FAILED
        next(puzzles.course(log, from_daily=True)).note(outcome)
        assert log.events[-1]["id"] == puzzles.daily(log)["id"] == puzzle["id"]
        log.day += 1


def test_a_beginner_meets_a_technique_only_after_its_lesson():
    def offered():
        found = []
        for _day in range(100):
            log.day += 1
            found.append(puzzles.daily(log))
            found.append(puzzles.next_puzzle(log, passed=[each["id"] for each in found]))
        return {each["theme"] for each in found}, any("*" in each["solution"] for each in found)

    log, plain = FakeLog(), {"stacking", "quad", "digging", "surviving"}
    for id in ("move", "rotate", "row"):
        log.add("lesson", id=id)
    assert offered() == (plain, False)
    log.add("lesson", id="t-spin-single")
    assert offered() == (plain | {"t-spin"}, True)


def test_failed_puzzles_name_a_weak_theme():
    log = FakeLog()
    answer(log, 30, lambda puzzle: True)
    assert weak_theme(log) == ""
    answer(log, 6, lambda puzzle: False, "combo")
    assert weak_theme(log) == "combo"


@pytest.mark.parametrize(
    ("tries", "is_weak"),
    [("-", 0), ("--", 1), ("--+", 1), ("--++", 0), ("--" + "o" * 38, 1), ("--" + "o" * 39, 0)],
)
def test_the_weak_theme_is_the_one_failed_most_in_the_last_40_puzzles(tries, is_weak):
    """A `-` fails a combo and a `+` solves one. An `o` solves another theme."""
    log = FakeLog()
    for mark in tries:
        log.add("puzzle", theme="quad" if mark == "o" else "combo", solved=mark != "-")
    assert weak_theme(log) == "combo" * is_weak
