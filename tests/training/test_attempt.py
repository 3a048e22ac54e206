"""What a task is told of the tries at it, and what each step of a hint gives away."""

from types import SimpleNamespace

import pytest

from blocks_tk.i18n import NOTHING, Message
from blocks_tk.training.attempt import Attempt
from blocks_tk.training.course import Task, TaskOutcome
from blocks_tk.training.exercise import Exercise, Ruling
from tests.coach.made_up import RULES, line, moves, start

CLEAN, FAILED, SOLVED = TaskOutcome.CLEAN, TaskOutcome.FAILED, TaskOutcome.SOLVED
RIGHT, WRONG = (line(start(), text) for text in ("O0@0 hI0@2 T0@6", "O0@8 S0@0"))
WON, LOST, THINKING = (
    Ruling(each, NOTHING, NOTHING, final=each is not None) for each in (True, False, None)
)
UNPROVEN = LOST._replace(may_go_on=True)


class QueuedJobs:
    """Stands in for the coach's process, so that a test says when a job is answered."""

    def __init__(self):
        self.started = []

    def run(self, function, *args, then, failed):
        job = self.last = SimpleNamespace(failed=failed, cancelled=False)
        job.cancel = lambda: setattr(job, "cancelled", True)
        job.finish = lambda: then(list(function(*args)))
        self.started.append(job)
        return job


class Tries(Attempt):
    """Its goal rules as it is told to."""

    def __init__(self, hides_answer=False, way=()):
        self.jobs, self.told, self.changes = QueuedJobs(), [], []
        goal = SimpleNamespace(
            check=lambda *_: self.said, judge=lambda *_: WON, find_solution=lambda *_: way
        )

        def note(outcome):
            self.told.append(outcome)
            return Message(outcome.name) if outcome is not SOLVED else None

        exercise = Exercise(RULES, start(), goal, moves(RIGHT))
        task = Task(exercise, *[NOTHING] * 4, note, NOTHING, Message("A tip."), 1, hides_answer)
        super().__init__(self.jobs.run, task, lambda: self.changes.append(self.ruling))

    def play(self, move, ruling=None):
        self.said = ruling
        self.add(move)
        return self

    def words(self, has_held=False):
        return str(self.hint_text(has_held))


@pytest.mark.parametrize(
    ("rulings", "told"),
    [
        ([WON, LOST, WON], [CLEAN]),
        ([LOST, LOST], [FAILED]),
        ([LOST, WON, WON, LOST], [FAILED, SOLVED]),
        ([None, THINKING, UNPROVEN, WON], [CLEAN]),
    ],
)
def test_a_task_hears_of_the_first_failure_and_the_first_success(rulings, told):
    tries = Tries()
    for ruling in rulings:
        tries.play(RIGHT[0], ruling).start()
    assert (tries.told, str(tries.news)) == (told, told[0].name)
    assert (tries.moves, tries.ruling) == ([], None)


@pytest.mark.parametrize(("won", "told"), [(True, CLEAN), (False, FAILED)])
def test_a_game_that_ends_by_itself_decides_the_try(won, told):
    tries = Tries()
    tries.end(won)
    assert (tries.told, tries.ruling.solved) == ([told], won)


def test_leaving_is_a_failure_only_after_a_move_from_which_the_coach_finds_no_way_on():
    def told(tries):
        tries.give_up()
        return tries.told

    assert told(Tries()) == told(Tries().play(RIGHT[0])) == []
    assert told(Tries(way=moves(WRONG[1:])).play(WRONG[0])) == []
    assert told(Tries(hides_answer=True, way=moves(WRONG[1:])).play(WRONG[0])) == [FAILED]
    for ruling in (None, UNPROVEN):
        assert told(Tries().play(WRONG[0], ruling)) == [FAILED]
    assert told(Tries().play(WRONG[0], WON)) == [CLEAN]


def test_a_hidden_answer_is_offered_after_one_try_and_from_then_on():
    tries = Tries(hides_answer=True)
    assert Tries().may_help and not tries.play(WRONG[0]).may_help
    assert tries.play(WRONG[1], UNPROVEN).may_help
    tries.give_up()
    tries.start()
    assert tries.may_help


def test_a_hint_is_a_failure_and_gives_the_piece_then_its_columns_then_its_place():
    tries, said = Tries(), []
    assert (tries.hinted, tries.words()) == (None, "")
    for _ in range(4):
        tries.hint()
        said.append(tries.words().removeprefix("The O goes next. "))
    assert said == [
        "A tip.",
        "Its place is between the two lines.",
        *["Its place is outlined."] * 2,
    ]
    assert (tries.hinted, tries.told, tries.jobs.started) == (RIGHT[0].move, [FAILED], [])
    assert tries.words(has_held=True) == "That hold was not needed. Try again."
    tries.start()
    assert tries.words() == ""


def test_each_move_needs_its_own_hint_which_says_when_to_hold():
    tries = Tries()
    tries.hint()
    assert tries.play(RIGHT[0]).hinted is None
    tries.hint()
    assert (tries.words(), tries.words(True)) == ("Hold first, to play the I.", "The I goes next.")


@pytest.mark.parametrize(
    ("way", "words"), [(moves(WRONG[1:]), "The S goes next."), ((), "no way on")]
)
def test_off_the_solution_one_search_looks_for_a_way_on(way, words):
    tries = Tries(way=way).play(WRONG[0])
    tries.hint()
    assert tries.words() == "The coach is thinking…"
    tries.hint()
    (job,) = tries.jobs.started
    job.finish()
    assert words in tries.words() and len(tries.changes) == 1
    tries.start()
    tries.hint()
    assert tries.hinted == RIGHT[0].move


def test_only_a_ruling_that_is_not_final_goes_to_the_coach():
    assert not Tries().play(RIGHT[0], LOST).jobs.started
    tries = Tries().play(RIGHT[0], THINKING).play(RIGHT[1], THINKING)
    assert [job.cancelled for job in tries.jobs.started] == [True, False] and not tries.told
    tries.jobs.last.finish()
    assert (tries.changes, tries.told) == ([WON], [CLEAN])
    tries.play(RIGHT[2], THINKING).start()
    assert tries.jobs.last.cancelled


def test_a_try_that_the_coach_fails_to_judge_is_not_held_against_the_player():
    tries, decided = Tries().play(WRONG[0], THINKING), WON._replace(final=False)
    tries.jobs.last.failed()
    tries.give_up()
    assert ([each.solved for each in tries.changes], tries.told) == ([False], [])
    tries.play(WRONG[1], decided).jobs.last.failed()
    assert tries.ruling == decided


def test_a_hint_is_searched_for_again_after_an_earlier_search_has_ended_in_any_way():
    tries = Tries().play(WRONG[0])
    tries.hint()
    for end in (lambda job: job.failed(), lambda job: job.finish()):
        end(tries.jobs.last)
        assert "no way on" in tries.words()
        tries.hint()
    assert len(tries.jobs.started) == 3 and str(Tries().news) == ""
