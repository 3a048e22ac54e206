from random import Random

from blocks_tk.training import puzzles
from blocks_tk.training.course import Outcome
from blocks_tk.training.rating import START, rating
from blocks_tk.training.weakness import weakness
from tests.training.pupil import Diary


def answer(diary, count, solves, theme=""):
    for _ in range(count):
        puzzle = puzzles.next_puzzle(diary, theme)
        puzzles.task_of(diary, puzzle).note(Outcome.CLEAN if solves(puzzle) else Outcome.FAILED)


def test_the_rating_finds_a_players_level_and_no_puzzle_comes_twice():
    for level in (450, 1600):
        diary, chance = Diary(), Random(1)
        answer(diary, 60, lambda p: chance.random() < 1 / (1 + 10 ** ((p["rating"] - level) / 400)))  # noqa: B023
        assert abs(rating(diary) - level) < 200
        assert len({event["id"] for event in diary.events}) == 60


def test_a_second_try_at_a_puzzle_changes_no_rating():
    diary, puzzle = Diary(), puzzles.puzzles()[0]
    puzzles.task_of(diary, puzzle).note(Outcome.FAILED)
    lowered = rating(diary)
    assert puzzles.task_of(diary, puzzle).note(Outcome.CLEAN) is None
    assert rating(diary) == lowered < START


def test_a_skipped_puzzle_is_followed_by_another():
    course = puzzles.course(Diary(), "combo")
    assert len({next(course).exercise.position for _ in range(5)}) == 5


def test_a_theme_that_is_used_up_starts_again_with_the_oldest():
    diary, count = Diary(), sum(each["theme"] == "quad" for each in puzzles.puzzles())
    answer(diary, count + 1, bool, "quad")
    assert diary.events[-1]["id"] in [event["id"] for event in diary.events[:2]]


def test_the_puzzle_of_the_day_goes_by_the_date_and_does_not_repeat_for_months():
    assert len({puzzles.daily(day)["id"] for day in range(740_000, 740_120)}) == 120


def test_failed_puzzles_name_a_weakness_where_no_review_does():
    diary = Diary()
    answer(diary, 30, lambda puzzle: True)
    assert weakness(diary) is None
    answer(diary, 6, lambda puzzle: False, "combo")
    assert weakness(diary) == ("combo", "")
