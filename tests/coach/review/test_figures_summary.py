"""Which moves become lessons, which habit is named, and which moment is praised."""

from itertools import pairwise

import pytest

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.coach.review.lessons import GameLessons, advice, ms_lost, pace_leads, summarise
from blocks_tk.coach.review.measuring import Finding
from blocks_tk.coach.review.pace.findings import Habit, Pace
from blocks_tk.i18n import Message
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.position import Tally
from tests.coach.made_up import DIG, RACE, SCORE, start, verdict, verdicts

HOLE, ROUGH = ("hole", 1), ("rough", 1)
DOUBLE = {"lines": 2, "spin": Spin.FULL}


def lessons(faults):
    return [each.index for each in summarise(SCORE, verdicts(faults)).lessons]


@pytest.mark.parametrize(
    ("faults", "shown"),
    [
        ({0: HOLE, 5: ROUGH}, [0]),
        ({0: HOLE, 6: ROUGH}, [0, 6]),
        ({20: (*HOLE, 2), 24: (*HOLE, 2), 25: (*ROUGH, 2)}, [20]),
        ({0: HOLE, 5: HOLE, 7: ROUGH}, [0]),
        ({0: HOLE, 5: HOLE, 8: ROUGH}, [0, 8]),
        ({0: HOLE, 1: HOLE, 5: ROUGH}, [0]),
        ({**dict.fromkeys((0, 4, 6, 8, 10), HOLE), 12: ROUGH}, [0]),
        ({**dict.fromkeys((0, 5, 7, 9, 11), HOLE), 13: ROUGH}, [0, 13]),
        ({0: HOLE, 20: ("height", 1), 21: ROUGH}, [20, 0]),
        ({0: HOLE, 1: ("burn", 1), 2: ROUGH}, [0]),
        ({0: ("hole", 0.7), 1: ROUGH}, [1, 0]),
        ({28: HOLE, 29: (*ROUGH, 2)}, [28, 29]),
        ({29: (*HOLE, 2), 30: (*ROUGH, 2)}, [29]),
        *(({0: (missed, 2), 1: HOLE}, [0, 1]) for missed in ("perfect", "t-slot", "combo", "burn")),
    ],
)
def test_mistakes_that_follow_closely_are_one_trouble(faults, shown):
    assert lessons(faults) == shown


@pytest.mark.parametrize(
    ("costs", "weight"), [((1, 2), 1.5), ((1, 2, 2), 2), ((1, 4, 4), 1 + 5.2 / 4), ((3,), 3)]
)
def test_a_trouble_weighs_its_first_move_and_a_quarter_of_the_rest(costs, weight):
    trouble = {index: ("hole", cost) for index, cost in enumerate(costs)}
    assert lessons({**trouble, 20: ("rough", weight - 0.01)}) == [0, 20]
    assert lessons({**trouble, 20: ("rough", weight + 0.01)}) == [20, 0]


def test_no_move_weighs_more_than_two_blunders():
    faults = {0: ("height", 999), 20: ("hole", 5)}
    assert lessons({**faults, 21: ("hole", 1)}) == [20, 0] == lessons(faults)[::-1]


def test_after_a_slip_the_lesson_is_the_next_decision_and_never_a_slip_or_a_top_out():
    slip, near = ("slip", 3), {10: ("hole", 0.6), 20: ("rough", 0.8), 30: ("height", 0.7)}
    assert lessons({0: slip, 1: slip, 2: HOLE, 3: ROUGH}) == [2]
    assert lessons({0: slip, 1: ("top-out", 9)}) == []
    assert lessons({0: slip, 38: ("slip", 4), **near}) == [20, 30, 10]
    assert lessons({0: ("slip", 0.7)}) == []
    assert lessons({0: ("burn", 1), **near}) == [0, 20, 30]


def test_the_lead_is_the_cause_of_a_top_out_and_not_a_chance_missed_earlier():
    faults = {5: ("perfect", 2.3), 34: ("height", 1.5), 36: ROUGH, 38: ("top-out", 8)}
    assert lessons(faults) == [34, 5]


@pytest.mark.parametrize(("clarity", "likelihood", "lead"), [(1, 1, 0), (0.1, 1, 3), (1, 0.001, 3)])
def test_an_unclear_or_unfindable_lesson_gives_way_to_the_next_one(clarity, likelihood, lead):
    hole, *later = verdicts({0: ("hole", 2), 3: ROUGH})
    measured = hole.measured._replace(likelihood=likelihood)
    hole = hole._replace(why=hole.why._replace(clarity=clarity), measured=measured)
    assert [each.index for each in summarise(SCORE, [hole, *later]).lessons] == [lead]


def test_a_fault_with_no_better_move_is_no_lesson():
    found = verdict(0, "finesse", 0.6)
    assert not summarise(SCORE, [found._replace(why=found.why._replace(line=()))]).lessons


def test_the_habit_is_the_fault_of_the_first_lesson_or_else_slipping():
    slip = {30: ("slip", 4)}
    assert summarise(SCORE, verdicts({0: HOLE, 10: ("rough", 2), **slip})).habit == "rough"
    assert summarise(SCORE, verdicts(slip)).habit == "slip"
    assert summarise(SCORE, verdicts({9: ("top-out", 9)})).habit == ""


def pace(*habit_ms, times=(400, 500, 9000)):
    habits = tuple(Habit(Message(f"Habit {ms}"), Message(""), (), ms, ()) for ms in habit_ms)
    return Pace(times, (), (), (), 0, habits, (), False)


def test_the_pace_leads_a_sprint_alone_and_from_half_a_second_on():
    assert [pace_leads(RACE, pace(ms, 1)) for ms in (499, 500)] == [False, True]
    assert not any(
        [pace_leads(DIG, pace(900)), pace_leads(SCORE, pace(900)), pace_leads(RACE, None)]
    )


def test_the_advice_is_the_pace_or_else_the_habit_or_else_to_play_faster():
    holes = GameLessons([verdict(0, "hole", 1)])
    assert str(advice(RACE, holes, pace(2500, 600))).startswith("Habit 2500 cost the most: 2.5 s.")
    assert str(advice(RACE, holes, pace(400))) == FAULTS["hole"]
    assert "clear lesson" in str(advice(RACE, GameLessons(has_faults=True), pace()))
    assert "a little faster" in str(advice(RACE, GameLessons(), pace()))
    assert "nothing to improve" in str(advice(RACE, GameLessons(), None))


@pytest.mark.parametrize(
    ("mode", "tally", "spare"),
    [
        ("sprint", Tally(lines=43, pieces=110), 10),
        ("sprint", Tally(lines=20, pieces=56), 6),
        ("sprint", Tally(lines=40, pieces=99), 0),
        ("dig", Tally(lines=14, pieces=30, dug=10), 20),
    ],
)
def test_a_races_spare_pieces_are_shared_out_by_cost_at_the_median_time(mode, tally, spare):
    setup, found = Setup.of(mode), verdicts({0: ("hole", 1.3), 1: ("top-out", 99)}, 3)
    last = found[-1].move
    outcome = last.outcome._replace(position=last.outcome.position._replace(tally=tally))
    found[-1] = found[-1]._replace(move=last._replace(outcome=outcome))
    game = RACE._replace(rules=setup.rules, aim=setup.aim)
    shares = [ms_lost(game, found, pace(), each) for each in found]
    assert shares == pytest.approx([spare * 100, spare * 400, 0])


def praised(*moments, game=SCORE):
    """Each moment is the fields of some good moves. A mistake comes after it."""
    found = []
    for moment in moments:
        for fields in (*moment, {"fault": "hole", "cost": 1}):
            found.append(verdict(len(found), **fields))
    praise = summarise(game, found).praise
    return praise and str(praise.text)


def defence(attack, waiting=4, height="e"):
    return [{"before": start(height + "0" * 9, waiting=waiting), "lines": 1, "attack": attack}]


def plan(wait=0, finding=Finding.PAID_OFF, **clear):
    return [{"finding": finding}, *[{"fault": "slip"}] * wait, clear]


def test_the_most_praise_goes_to_the_rarest_feat():
    ladder = [
        ([{"lines": 3}], "This clears rows cleanly."),
        ([{}] * 5, "This ends a run of 5 good moves in a row."),
        ([{"lines": 1, "spin": Spin.MINI}], "This is a spin clear."),
        ([{}] * 19, "This ends a run of 19 good moves in a row."),
        ([{"lines": 1, "spin": Spin.FULL}], "This is a T-spin single."),
        ([{}] * 21, "This ends a run of 21 good moves in a row."),
        ([{}] * 39, "This ends a run of 39 good moves in a row."),
        ([{"lines": 4}], "This is a quad."),
        ([{"lines": 1, "combo": 4}], "This makes 5 clears in a row."),
        ([{"lines": 3, "spin": Spin.FULL}], "This is a T-spin triple."),
        (plan(**DOUBLE), "This looks risky, but it leads to a T-spin double."),
        ([{"lines": 1, "combo": 6}], "This makes 7 clears in a row."),
        (
            [{**DOUBLE, "attack": 8, "back_to_back": True}],
            "This is a T-spin double, and it keeps B2B going.",
        ),
        (defence(2), "Close to the top, this cancels 2 rows of garbage."),
        (defence(6), "Close to the top, this cancels 4 rows of garbage."),
        ([{"lines": 1, "perfect": True}], "This is a perfect clear."),
    ]
    assert praised([{}] * 60, [{"lines": 4}]) == "This is a quad."
    assert praised(ladder[0][0]) == ladder[0][1]
    for (lesser, _), (greater, words) in pairwise(ladder):
        assert praised(lesser, greater) == praised(greater, lesser) == words


def test_a_feat_that_falls_just_short_is_not_praised_as_one():
    assert praised([{}] * 4, [{"lines": 4, "fault": "hole"}]) is None
    for moment in (
        [{"lines": 1, "combo": 3}],
        defence(1),
        defence(2, waiting=3),
        defence(4, 1, "h"),
    ):
        assert praised(moment) == "This clears rows cleanly."
    assert praised(defence(2), game=SCORE._replace(rules=Setup.of("ultra").rules)).endswith("ly.")


def test_a_plan_is_praised_if_a_spin_pays_it_within_seven_moves_and_not_in_a_race():
    assert "risky" in praised(plan(6, Finding.SPUN_OPEN, **DOUBLE))
    assert praised(plan(7, **DOUBLE)) == "This is a T-spin double."
    assert praised(plan(lines=4)) == praised([{"lines": 4}], game=RACE) == "This is a quad."
    assert praised(plan(**DOUBLE), game=RACE) == "This clears rows cleanly."
