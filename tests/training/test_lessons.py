import pytest

from blocks_tk.coach.matches.diagnosis import SKILLS
from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.training import content, lessons
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.content import REMEDIES, THEMES
from blocks_tk.training.course import TaskOutcome
from tests.training.pupil import FakeLog, following, piling, ruling_on

STEPS = {
    f"{lesson['id']}-{number}": step
    for lesson in content.lessons()
    for number, step in enumerate(lesson["steps"], 1)
}


@pytest.mark.parametrize("name", STEPS)
def test_a_steps_solution_meets_its_goal_and_a_wrong_line_is_told_why(name):
    exercise = exercise_of(STEPS[name])
    assert ruling_on(exercise, following(exercise.solution)).solved
    ruling = ruling_on(exercise, piling(exercise))
    assert ruling.solved is False and str(ruling.text)


def test_every_fault_has_a_lesson_and_its_theme_exists():
    assert REMEDIES.keys() == FAULTS.keys()
    assert set(REMEDIES.values()) <= {x["id"] for x in content.lessons()}
    assert {each.theme for each in SKILLS.values()} <= THEMES.keys()


def test_a_lesson_is_finished_by_solving_every_step_with_any_help():
    log = FakeLog()
    course = lessons.course(log, "move")
    for outcomes in (
        [TaskOutcome.CLEAN],
        [TaskOutcome.FAILED, TaskOutcome.SOLVED],
        [TaskOutcome.CLEAN],
    ):
        assert not lessons.finished(log)
        task = next(course)
        news = [task.note(outcome) for outcome in outcomes]
    assert lessons.finished(log) == {"move"} and "three stars" in str(news[-1])


def test_a_skipped_step_leaves_its_lesson_unfinished_until_a_later_visit_solves_it():
    log = FakeLog()
    _skipped, *tasks = lessons.course(log, "move")
    news = [task.note(TaskOutcome.CLEAN) for task in tasks]
    assert news[0] is None and "step 1" in str(news[1])
    assert not lessons.finished(log)
    log.day += 1
    assert "three stars" in str(next(lessons.course(log, "move")).note(TaskOutcome.CLEAN))
    assert lessons.finished(log) == {"move"}


def test_the_steps_of_one_lesson_do_not_count_for_another():
    log = FakeLog()
    tasks = [*lessons.course(log, "move"), *lessons.course(log, "rotate")]
    for task in (tasks[0], tasks[1], tasks[5]):
        task.note(TaskOutcome.CLEAN)
    tasks[2].note(TaskOutcome.FAILED)
    assert not lessons.finished(log)


def test_two_pieces_of_one_kind_may_swap_their_outlines():
    exercise = exercise_of(STEPS["move-3"])
    assert ruling_on(exercise, following(exercise.solution[::-1])).solved
