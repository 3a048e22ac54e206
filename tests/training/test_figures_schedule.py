"""Which mistakes are kept, on which day and in which order they come back, and what is said."""

import pytest

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.model.modes import MODES
from blocks_tk.model.position import Tally
from blocks_tk.model.scoring import Chain
from blocks_tk.training import mistakes, schedule
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.status import TrainingStatus
from tests.coach.made_up import CLEAN, RULES, line, moves, start, verdict, verdicts
from tests.training.pupil import FakeLog

ORIGIN = {"mode": "versus", "options": {}}


def note(log, id, days_ago, *answers, fault="hole"):
    """Each answer is how many days ago it was given, and whether it was right."""
    log.add("mistake", id=id, fault=fault, day=log.day - days_ago)
    for ago, solved in answers:
        log.add("recall", id=id, solved=solved, day=log.day - ago)


def due(log, in_days=0):
    return "".join(card.mistake["id"] for card in schedule.due(log, in_days))


def test_promises_come_first_then_the_longest_missed_then_the_newest():
    log = FakeLog()
    for number in range(4):
        note(log, f"not due {number}", 30, (1, True), fault="height")
    for id in "abcd":
        note(log, id, 1)
    note(log, "m", 30, (5, True))
    note(log, "l", 30, (4, False))
    note(log, "p", 30, (3, True))
    note(log, "w", 30, (2, True))
    assert (due(log), due(log, 1)) == ("plmdcba", "wlmpdcba")


@pytest.mark.parametrize(
    ("promised", "done", "others"), [(0, 0, 8), (3, 2, 3), (10, 0, 0), (1, 8, 0)]
)
def test_other_mistakes_fill_the_day_up_to_eight(promised, done, others):
    log = FakeLog()
    for number in range(12):
        note(log, f"new{number}", 2)
    for number in range(promised + done):
        note(log, f"old{number}", 9, (int(number < promised), False))
    assert [card.answered for card in schedule.due(log)] == [True] * promised + [False] * others


def test_a_mistake_from_more_than_two_days_ahead_is_due_at_once():
    log = FakeLog()
    for id, days_ago in zip("abcde", (-3, -2, -1, 0, 1), strict=True):
        note(log, id, days_ago)
    assert due(log) == "ea"


def test_a_wrong_answer_counts_on_any_day_and_a_mistake_noted_twice_keeps_its_streak():
    log = FakeLog()
    note(log, "a", 9, (8, True), (5, True), (5, False))
    note(log, "b", 9, (8, True), (5, True))
    note(log, "b", 1)
    log.add("recall", id="unknown", solved=True)
    assert [(c.streak, c.due_on - log.day) for c in schedule.cards(log)] == [(0, -4), (2, 2)]


@pytest.mark.parametrize(
    ("days_ago", "count"), [((), 0), ((0,), 1), ((1, 2), 2), ((2, 3), 0), ((0, 0, 1, 2, 4), 3)]
)
@pytest.mark.parametrize("kind", ["lesson", "lesson step", "puzzle", "recall", "opener"])
def test_days_in_a_row_lead_up_to_today_or_yesterday(kind, days_ago, count):
    log = FakeLog()
    log.add("review", day=log.day - 3)
    for ago in days_ago:
        log.add(kind, day=log.day - ago)
    assert schedule.days_in_a_row(log) == count


def kept(*rounds):
    log = FakeLog()
    for number, found in enumerate(rounds):
        mistakes.keep(log, mistakes.worth_keeping(f"round{number}", ORIGIN, found))
    log.day += 1
    return log


def session(log, theme=""):
    return mistakes.session(log, lambda _origin: CLEAN, theme=theme)


def test_each_round_keeps_four_decisions_and_a_top_out_last_of_all():
    first = {0: ("top-out", 50), 1: ("slip", 9), **{n: ("hole", n) for n in range(2, 6)}}
    second = [
        verdict(8, "top-out", 50, 2),
        verdict(9, "rough", 0.9, 2),
        verdict(10, "burn", 0.89, 2),
    ]
    log = kept(verdicts(first, 8), second)
    assert [event["cost"] for event in log.of("mistake")] == [5, 4, 3, 2, 0.9, 50]
    ids = [event["id"].removeprefix("round") for event in log.of("mistake")]
    assert ids == ["0-5", "0-4", "0-3", "0-2", "1-1", "1-0"]


def test_a_fault_with_no_better_move_is_not_kept():
    found = verdict(0, "hole", 3)
    assert not kept([found._replace(why=found.why._replace(line=()))]).of("mistake")


def test_a_mistake_comes_back_with_its_whole_position_and_14_pieces():
    fields = {"chain": Chain(2, True, 3), "tally": Tally(900, 7, 30, 5, 1)}
    before = start("3210000000 XXXX.XXXXX", "TIOSZJL", "S", waiting=2, **fields)
    found, better = verdict(30, "hole", 2.718), moves(line(before, "hS1@3"))
    found = found._replace(
        move=line(before, "T2@6")[0],
        measured=found.measured._replace(loss=1.234),
        why=found.why._replace(line=better),
        dealt="TIOSZJL" + "LLLLLLL" + "OOOOOOOOO",
    )
    log = kept([found])
    task = next(session(log))
    position, again = task.exercise.position, task.exercise.goal.verdict
    assert (position.grid, position[3:], position.garbage.waiting) == (
        before.grid,
        before[3:],
        (2,),
    )
    assert log.of("mistake")[0]["queue"] == position.queue.pieces[:14] == found.dealt[:14]
    assert (again.move.move, again.better) == (found.move.move, better)
    assert (again.measured.loss, again.cost) == (1.23, 2.72)
    assert (str(task.text), str(task.tip)) == ("Last time: Hole", FAULTS["hole"])
    assert task.hides_answer and task.mode is MODES["versus"] and task.exercise.rules == RULES


def test_each_answer_says_when_the_mistake_comes_back():
    log, said = kept([verdict(0, "hole", 3)]), []
    task = next(session(log))
    assert str(task.note(TaskOutcome.FAILED)) == "This one comes back tomorrow."
    assert task.note(TaskOutcome.SOLVED) is None and len(log.of("recall")) == 1
    for _ in range(5):
        log.day += 40
        said.append(str(next(session(log)).note(TaskOutcome.CLEAN)))
    promises = [f"This one comes back in {days} days." for days in (3, 7, 16, 35)]
    assert said == [*promises, "You have learnt this one for good."] and not schedule.cards(log)


@pytest.mark.parametrize(("count", "puzzles"), [(0, 8), (4, 4), (5, 3), (7, 3)])
def test_todays_training_adds_at_least_three_puzzles_and_enough_to_make_eight(count, puzzles):
    log = kept(*[[verdict(0, "height", 3)]] * count)
    tasks, total = list(session(log, "surviving")), count + puzzles
    assert [str(t.heading) for t in tasks] == ["From your own game"] * count + [
        "Surviving"
    ] * puzzles
    assert [str(task.place) for task in tasks] == [f"{n + 1} of {total}" for n in range(total)]
    assert [str(task.onward) for task in tasks] == ["Next exercise"] * (total - 1) + ["Finish"]
    assert len({task.exercise.position for task in tasks[count:]}) == puzzles


@pytest.mark.parametrize(
    ("outcome", "words"),
    [(TaskOutcome.FAILED, "Mistakes due tomorrow: 1."), (TaskOutcome.CLEAN, "Review a")],
)
def test_the_farewell_counts_the_days_and_tomorrows_mistakes(outcome, words):
    log = kept([verdict(0, "hole", 3)])
    note(log, "due in two days", 9, (1, True))
    course = session(log)
    next(course).note(outcome)
    with pytest.raises(StopIteration) as end:
        while True:
            next(course)
    assert str(end.value.value).startswith(f"Days in a row: 2. {words}")


def test_a_reviews_retries_are_numbered_and_tell_which_moves_were_mended():
    mended, found = [], [verdict(index, "hole", 3) for index in (4, 9, 20)]
    tasks = list(mistakes.retries(MODES["zen"], CLEAN, found, mended.append))
    assert [(str(task.place), str(task.heading), str(task.onward)) for task in tasks] == [
        ("1 of 3", "Move 5", "Next mistake"),
        ("2 of 3", "Move 10", "Next mistake"),
        ("3 of 3", "Move 21", "Back to the review"),
    ]
    for task, outcome in zip(
        tasks, (TaskOutcome.CLEAN, TaskOutcome.FAILED, TaskOutcome.SOLVED), strict=True
    ):
        task.note(outcome)
    assert mended == [4, 20] and not any(task.exercise.goal.mirrored for task in tasks)


def test_the_mistakes_are_served_in_their_order():
    log = kept(verdicts({0: ("hole", 3), 1: ("rough", 2), 2: ("burn", 1)}, 3))
    served = [task.exercise.goal.verdict.fault for task in list(session(log))[:3]]
    assert served == ["burn", "rough", "hole"]


def test_todays_puzzles_are_on_a_weak_technique_only_after_its_lesson():
    log = FakeLog()
    assert "Combos" not in {str(task.heading) for task in session(log, "combo")}
    log.add("lesson", id="combo")
    assert {str(task.heading) for task in session(log, "combo")} == {"Combos"}


def three_kept():
    return kept(verdicts({0: ("hole", 3), 1: ("rough", 2), 2: ("burn", 1)}, 3))


def drill(log, rules_of=lambda _origin: CLEAN):
    return list(mistakes.drill(log, schedule.cards(log), rules_of))


def test_a_removed_mistake_is_never_due_and_another_review_does_not_bring_it_back():
    log = three_kept()
    events = list(log.events)
    mistakes.remove(log, schedule.cards(log)[:2])
    mistakes.keep(log, events)
    assert [card.mistake["fault"] for card in schedule.cards(log)] == ["burn"]
    assert (due(log), len(log.of("mistake"))) == ("round0-2", 3)


def test_a_drill_serves_every_mistake_at_once_and_without_the_daily_limit():
    log = kept(*[[verdict(0, "hole", 3)]] * 20)
    log.day -= 1
    tasks = drill(log)
    assert not schedule.due(log)
    assert [str(task.place) for task in tasks] == [f"{n + 1} of 20" for n in range(20)]
    assert [str(task.onward) for task in tasks] == ["Next mistake"] * 19 + ["Finish"]


def test_an_answer_in_a_drill_moves_the_day_only_of_a_mistake_that_is_due():
    log = three_kept()
    log.add("recall", id="round0-0", solved=True)
    early, right, wrong = drill(log)
    assert early.note(TaskOutcome.FAILED) is None
    assert str(right.note(TaskOutcome.CLEAN)) == "This one comes back in 3 days."
    assert str(wrong.note(TaskOutcome.FAILED)) == "This one comes back tomorrow."
    assert [card.due_on - log.day for card in schedule.cards(log)] == [3, 3, 1]


def test_a_drill_passes_over_a_mistake_that_this_version_cannot_use():
    log = three_kept()
    log.events[1]["queue"] = "W"
    assert [task.exercise.goal.verdict.fault for task in drill(log)] == ["hole", "burn"]
    assert len(schedule.cards(log)) == 2


def test_a_mistakes_picture_is_the_whole_field_with_the_move_in_small_letters():
    found = verdict(0, "hole", 3)._replace(move=line(start("XXXX.XXXXX"), "O0@4")[0])
    (event,) = kept([found]).of("mistake")
    picture = mistakes.picture_of(event, lambda _origin: CLEAN)
    assert picture == ["." * 10] * 17 + ["....oo....", "....oo....", "XXXX.XXXXX"]
    assert mistakes.picture_of(event | {"board": "X"}, lambda _origin: CLEAN) == ["."]


def test_the_status_counts_each_kind_of_training_for_today_or_a_later_day():
    assert TrainingStatus.of(FakeLog())[:-2] == (0, 0, 700, 0, [], 0, 0)
    log = three_kept()
    for id in ("move", "flat", "move"):
        log.add("lesson", id=id)
    log.add("puzzle", id="a", theme="quad", rating=700, solved=True, daily=True)
    log.add("recall", id="round0-0", solved=False)
    log.add("mistake", id="of an older coach")
    today, tomorrow, later = (TrainingStatus.of(log, days) for days in range(3))
    assert today[:-2] == (2, 1, 740, 4, ["round0-2", "round0-1"], 1, 1)
    assert (tomorrow.due[0], len(tomorrow.due)) == ("round0-0", 4)
    assert (tomorrow.days_in_a_row, later.days_in_a_row) == (1, 0)
