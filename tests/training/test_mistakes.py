from functools import cache
from itertools import count
from random import Random

import pytest

from blocks_tk.coach.review.analysis import judge, review
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Solo
from blocks_tk.training import mistakes, schedule
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.mirror import mirrored_move
from blocks_tk.training.presses import press, presses_for
from blocks_tk.training.retry import retry_of
from tests.benchmarks import planted
from tests.benchmarks.selfplay import game
from tests.coach.positions import drawn, game_of
from tests.training.pupil import FakeLog, following, ruling_on

ZEN = Setup.of("zen")
RECORD, ORIGIN = GameRecord(ZEN.rules, ZEN.aim, ()), {"mode": "zen", "options": {}}
_rounds = count()


@cache
def verdict_of(fault):
    picture, queue = {
        "hole": ("oo........ oo........ X.X.XX..XX", "OJTLSZ"),
        "height": ("....o..... " * 4 + "XXXXXXXXX. " * 12, "IOTSZJ"),
        "slip": ("...oo..... ...oo..... XXXX..XXX. XXXX..XXX.", "OSZSZS"),
        "": ("oooo......", "IOTSZJ"),
    }[fault]
    verdict = judge(RECORD, 0, [drawn(ZEN.rules, picture, queue)])
    assert verdict.fault == fault
    return verdict


def keep(log, verdicts, key=None):
    """Returns how many of a round's verdicts are worth keeping."""
    found = mistakes.worth_keeping(key or f"round{next(_rounds)}", ORIGIN, verdicts)
    mistakes.keep(log, found)
    return len(found)


def reviewed(log, *faults, key=None):
    """A round with these faults."""
    verdicts = [verdict_of(fault)._replace(index=n) for n, fault in enumerate(faults)]
    keep(log, verdicts, key)
    return verdicts


def session(log):
    return mistakes.session(log, lambda _origin: RECORD)


def answer_first(log, outcome):
    task = next(session(log))
    task.note(outcome)
    return task


def test_a_decision_comes_back_the_next_day_and_then_ever_later_until_it_is_learnt():
    log, days, mirrored = FakeLog(), [], []
    reviewed(log, "hole")
    for day in range(200):
        if schedule.due(log):
            days.append(day)
            mirrored.append(answer_first(log, TaskOutcome.CLEAN).exercise.goal.mirrored)
        log.day += 1
    assert days == [1, 4, 11, 27, 62]
    assert mirrored == [False, True, False, True, False]


def test_a_wrong_answer_starts_the_intervals_again():
    log = FakeLog()
    reviewed(log, "hole")
    for wait, outcome in ((1, TaskOutcome.CLEAN), (3, TaskOutcome.FAILED)):
        log.day += wait
        answer_first(log, outcome)
    assert (len(schedule.due(log)), len(schedule.due(log, in_days=1))) == (0, 1)


def test_two_right_answers_on_one_day_count_once():
    log = FakeLog()
    reviewed(log, "hole")
    log.day += 1
    for task in [next(session(log)), next(session(log))]:
        task.note(TaskOutcome.CLEAN)
    assert [card.streak for card in schedule.cards(log)] == [1]


def test_a_session_that_is_all_skipped_earns_no_praise():
    course = session(FakeLog())
    with pytest.raises(StopIteration) as end:
        while True:
            next(course)
    assert end.value.value is None


def test_the_keys_that_show_a_master_move_work_under_instant_gravity():
    rules = Setup.of("master").rules
    position = opening(rules, queue="I", board=["X....X.XXX", "XX.XXX.XXX", "XX.XXX.XXX"])
    for move in moves_in(rules, position, "I"):
        game = Solo(rules._replace(countdown=0), position, Handling())
        for key in (keys := presses_for(rules, position, move)) or ():
            events = press(game, key)
        assert keys is None or events[0][1].piece.cells == move.cells


def test_slips_and_near_ties_stay_out_and_a_game_counts_once():
    log = FakeLog()
    for _ in range(2):
        reviewed(log, "slip", "", "hole", key="game")
    slight = verdict_of("hole")._replace(cost=0.7)
    assert keep(log, [slight]) == 0
    assert [event["fault"] for event in log.of("mistake")] == ["hole"]


def test_a_round_counts_once_whether_it_is_reviewed_alone_or_in_its_match():
    log = FakeLog()
    alone = reviewed(log, "", "hole", key="second")
    keep(log, [each._replace(index=each.index + 50) for each in alone], key="second")
    assert [event["id"] for event in log.of("mistake")] == ["second-1"]


def test_the_queue_stays_short_after_a_month_away():
    log = FakeLog()
    for _ in range(30):
        reviewed(log, "hole", "hole", "height")
    log.day += 30
    assert len(schedule.due(log)) == schedule.MOST_A_DAY
    assert len([task.note(TaskOutcome.CLEAN) for task in session(log)]) == schedule.MOST_A_DAY + 3
    assert not schedule.due(log)


@pytest.mark.parametrize("shift", [-4000, -40, -1, 0, 1, 4000])
def test_a_changed_clock_or_time_zone_loses_nothing(shift):
    log = FakeLog()
    log.day += shift
    reviewed(log, "hole")
    log.day -= shift
    assert any(schedule.due(log, in_days=days) for days in range(3))


@pytest.mark.parametrize("streak", [0, 1])
def test_a_kept_mistake_is_solved_by_its_better_line_and_failed_by_the_old_move(streak):
    rules, log = ZEN.rules, FakeLog()
    player = planted.sloppy(rules, planted.tidy(rules), 0.3, seed=1)
    verdicts = list(review(RECORD._replace(moves=[*game(rules, opening(rules, 1), player, 25)])))
    kept = keep(log, verdicts)
    log.day += 1
    for event in log.of("mistake") * streak:
        log.add("recall", id=event["id"], solved=True)
    log.day += 3
    exercises = [task.exercise for task in session(log)][:kept]
    assert kept > 1 and {each.goal.mirrored for each in exercises} == {bool(streak)}
    for exercise in exercises:
        assert ruling_on(exercise, following(exercise.solution)).solved
        old = exercise.goal.verdict.move.move
        old = mirrored_move(rules.geometry, old) if streak else old
        alone = exercise._replace(goal=exercise.goal._replace(pieces=1))
        assert str(ruling_on(alone, following([old])).title) == "The same move"


def test_a_faulted_retry_that_covers_cells_may_go_on_to_show_its_plan():
    setup = Setup.of("versus")
    record, rules = GameRecord(setup.rules, setup.aim, ()), setup.rules
    board, queue = "XXX.....XX XXXX.X..XX " + "XXXXXXX.XX " * 6, "OLJSZIT"
    original = judge(record, 0, game_of(rules, board, queue, "O 28 38 29 39"))
    exercise = retry_of(record, original)
    ruling = exercise.goal.judge(exercise, game_of(rules, board, queue, "O 66 76 67 77"))
    assert not ruling.solved and ruling.may_go_on and ruling.cells.bit_count() == 6


def test_the_four_costliest_decisions_of_a_round_are_kept():
    log, costs = FakeLog(), [3, 9, 2.5, 7, 20, 4, 8]
    verdicts = reviewed(FakeLog(), *["hole"] * 7)
    verdicts = [each._replace(cost=cost) for each, cost in zip(verdicts, costs, strict=True)]
    assert keep(log, verdicts) == 4
    assert [event["cost"] for event in log.of("mistake")] == [20, 9, 8, 7]


@pytest.mark.parametrize("seed", range(3))
def test_every_promise_of_a_day_is_kept_however_many_newer_mistakes_wait(seed):
    log, chance, promises = FakeLog(), Random(seed), {}
    for _day in range(25):
        for _game in range(3):
            reviewed(log, *chance.choices(["hole", "height"], k=4))
        due = schedule.due(log)
        promised = promises.pop(log.day, set())
        assert promised <= {card.mistake["id"] for card in due}
        assert len(due) in (0, max(len(promised), schedule.MOST_A_DAY))
        for card, task in zip(due, session(log), strict=False):
            news = task.note(chance.choice([TaskOutcome.CLEAN, TaskOutcome.FAILED]))
            days = 1 if "tomorrow" in news.text else news.values.get("days", 99)
            promises.setdefault(log.day + days, set()).add(card.mistake["id"])
        log.day += 1


def test_a_promise_that_the_player_missed_comes_before_newer_mistakes():
    log = FakeLog()
    reviewed(log, "hole")
    log.day += 1
    answer_first(log, TaskOutcome.FAILED)
    for _game in range(3):
        reviewed(log, *["height"] * 4)
    log.day += 5
    assert [card.mistake["fault"] for card in schedule.due(log)] == ["hole", *["height"] * 7]


def test_an_older_coachs_mistake_stays_only_if_it_is_still_a_fault():
    log = FakeLog()
    reviewed(log, "hole", "height", key="new")
    sound = verdict_of("")._replace(cost=3, why=verdict_of("hole").why)
    for event in mistakes.worth_keeping(
        "old", ORIGIN, [sound, verdict_of("hole")._replace(index=1)]
    ):
        log.add("mistake", **{name: value for name, value in event.items() if name != "scale"})
    old = schedule.unchecked(log)
    assert sorted(each["id"] for each in old) == ["old-0", "old-1"]
    mistakes.note_checked(log, dict(mistakes.judged_again(old, lambda _origin: RECORD)))
    assert sorted(card.mistake["id"] for card in schedule.cards(log)) == ["new-0", "new-1", "old-1"]
    assert not schedule.unchecked(log)


def test_todays_coach_does_not_judge_its_own_mistakes_again():
    log = FakeLog()
    reviewed(log, "hole", key="new")
    mistakes.note_checked(log, {"new-0": False})
    assert len(schedule.cards(log)) == len(log.events) == 1
