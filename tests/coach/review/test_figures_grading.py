"""Costs, grades and accuracy, as `docs/coach.md` states them, and what a retry must gain."""

import json
from math import exp, log

import pytest
from pytest import approx

from blocks_tk.coach.bot.strong import has_wide_search
from blocks_tk.coach.review import analysis, stored
from blocks_tk.coach.review.analysis import judge, judge_retry, review
from blocks_tk.coach.review.grading import accuracy, chance_lost, cost_of
from blocks_tk.coach.review.hindsight import dealt, field_at, without_garbage
from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.i18n import Message
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import Aim, Setup
from tests.coach.made_up import CLEAN, QUIET, RULES, line, moves, play, start, verdict
from tests.inquiries import at_once

FLAT = "O0@0 O0@2 O0@4"


def lost(loss, **fields):
    return Measurement(Finding.COMPARED, loss, **fields)


@pytest.mark.parametrize(
    ("least", "below", "grade"),
    [
        (0.02, "best", "good"),
        (0.6, "good", "inaccuracy"),
        (0.9, "inaccuracy", "mistake"),
        (4.5, "mistake", "blunder"),
    ],
)
def test_each_grade_begins_at_its_cost(least, below, grade):
    pair = verdict(0, "hole", least - 0.001), verdict(0, "hole", least)
    assert [each.grade.value for each in pair] == [below, grade]
    assert [each.is_serious for each in pair] == [least > 0.9, least >= 0.9]


def test_a_loss_with_no_explanation_is_never_worse_than_good():
    assert [verdict(0, "", cost).grade.value for cost in (0.01, 0.02, 9)] == ["best", *["good"] * 2]


@pytest.mark.parametrize("aim", [Aim.SURVIVE, Aim.SCORE, Aim.CLEAR, Aim.DIG])
def test_each_of_the_first_two_cells_shut_in_adds_to_the_cost(aim):
    costs = [cost_of(aim, lost(4, covered=count, best_value=-9)) for count in range(4)]
    assert costs == approx([4, 4.35, 4.7, 4.7])


def test_only_plans_defences_and_escapes_go_unjudged():
    excused = {each.name for each in Finding if cost_of(Aim.SCORE, Measurement(each, 3)) == 0.02}
    assert excused == {"BUILDS_SPINS", "PERFECT_OPENER", "SPUN_OPEN", "DEFENDS", "ESCAPES"}


@pytest.mark.parametrize(
    ("before", "after", "share"),
    [(0.5, 0.25, 1 / 2), (0.8, 0.6, 1 / 4), (0.4, 0.1, 3 / 4), (0.2, 0.1, 0.1 * 3)],
)
def test_in_a_match_the_cost_is_the_share_of_the_chance_that_was_thrown_away(before, after, share):
    """The chance is logistic: even at −0.9, with odds e times better for each 5.5 more."""
    high, low = (5.5 * log(chance / (1 - chance)) - 0.9 for chance in (before, after))
    measured = lost(high - low - 0.35, best_value=high, covered=1)
    assert chance_lost(measured) == approx(before - after)
    assert cost_of(Aim.ATTACK, measured) == approx(11 * share)


def test_accuracy_follows_its_formula():
    def of(*costs):
        return accuracy(verdict(0, "", cost) for cost in costs)

    assert (of(), of(0, 0), of(log(5))) == approx((100, 100, 100 / 3))
    assert of(1, 0, 0, 1000) == approx(100 / (1 + 2.5 * (2 - exp(-1)) / 4))


def test_a_verdicts_position_has_all_the_pieces_that_came():
    own = QUIET.before.queue.pieces
    assert verdict(0)._replace(dealt=own + "TIZ").position.queue.pieces == own + "TIZ"
    assert verdict(0).position == QUIET.before


@pytest.mark.parametrize(
    ("measured", "words", "shown"),
    [
        (Measurement(Finding.SAME), "would play this too", 0),
        (Measurement(Finding.HOPELESS), "no way to survive", 0),
        (Measurement(Finding.KEEPS_PERFECT), "on the way to a perfect clear", 0),
        (Measurement(Finding.PAID_OFF), "make it work", 0),
        (lost(0.019), "As good as", 0),
        (lost(0.02), "Nearly as good", 1),
        (lost(0.59), "Nearly as good", 1),
        (lost(0.6), "sees nothing wrong", 1),
    ],
)
def test_a_move_with_no_fault_is_told_how_near_it_came(measured, words, shown):
    mine, better = play("", FLAT), moves(play("", "O0@8 O0@6 O0@4"))
    found = judge(CLEAN, 7, mine, measured._replace(better=better, played=moves(mine)))
    assert words in str(found.reason)
    assert (found.index, found.fault, found.better) == (7, "", better[:shown])


def test_a_fault_is_named_from_the_cost_of_an_inaccuracy_on():
    mine, better = play("", "S0@0"), moves(play("", "I0@0"))
    measured = (lost(loss, better=better, played=moves(mine)) for loss in (0.59, 0.6))
    assert [judge(CLEAN, 0, mine, each).fault for each in measured] == ["", "hole"]


@pytest.fixture
def asked(monkeypatch):
    """What each measurement was given. None finds a loss."""
    questions = []

    def measure(_game, events, may_hold):
        questions.append((list(events), may_hold))
        return lost(0.1, better=moves(play("", FLAT)))

    monkeypatch.setattr(analysis, "measuring", at_once(measure))
    return questions


@pytest.mark.parametrize(
    ("previews", "hold", "move", "is_blind"),
    [
        (0, "", "hI0@0", True),
        (1, "", "hI0@0", False),
        (0, "I", "hI0@0", False),
        (0, "", "T0@0", False),
    ],
)
def test_only_a_first_hold_with_no_previews_is_a_guess(asked, previews, hold, move, is_blind):
    rules = RULES._replace(previews=previews)
    events = line(start("", "TIO", hold, rules=rules), move + " O0@8", rules)
    found = judge(CLEAN._replace(rules=rules), 0, events)
    (((first, second), may_hold),) = asked
    assert (may_hold, first.before.kind) == ((False, "I") if is_blind else (True, "T"))
    assert (first.held, second) == (events[0].held and not is_blind, events[1])
    assert [step.held for step in found.better] == [is_blind]
    assert (found.move, found.dealt[:2]) == (events[0], "" if is_blind else "TI")


def test_a_move_is_judged_with_the_next_23_of_its_round(asked):
    game = play("", "O0@0 O0@2 O0@4 O0@6 " * 6 + "O0@0 O0@2") + play("", FLAT)
    found = list(review(CLEAN._replace(moves=game)))
    assert [(each.index, each.move) for each in found] == list(enumerate(game))
    assert [len(events) for events, _ in asked] == [24, 24, *range(24, 0, -1), 3, 2, 1]


def test_stored_measurements_are_used_for_their_moves_unless_another_search_made_them(asked):
    def losses(*wide):
        rows = {n: stored.as_row(lost(n / 100, wide=each)) for n, each in enumerate(wide)}
        found = stored.resume(CLEAN._replace(moves=play("", FLAT)), None, rows)
        return [(each.measured.loss, each.measured.wide) for each in found]

    now = has_wide_search()
    assert losses(now, now) == [(0, now), (0.01, now), (0.1, now)]
    assert losses(now, not now) == [(0.1, now)] * 3


def test_a_stored_row_keeps_every_figure_and_every_move():
    better, played = moves(play("", "hT2@4,0** L1@0")), moves(play("", "J3@8 T0@1,1*"))
    for meant in (None, better[1]):
        measured = Measurement(Finding.TOPS_OUT, 1.5, -2.25, better, played, meant, 2, 0.25, True)
        row = json.loads(json.dumps(stored.as_row(measured)))
        assert stored.from_row(RULES.geometry, row) == measured


@pytest.fixture
def retry(monkeypatch):
    """A second try at a move that lost 4, whose own moves have the given losses."""

    def run(*losses, first="O0@0", game=CLEAN, board=""):
        events = play(board, " ".join([first, "O0@2", "O0@8"][: len(losses)]), game.rules)
        loss_of = {event.piece: loss for event, loss in zip(events, losses, strict=True)}
        monkeypatch.setattr(
            analysis, "measuring", at_once(lambda _, own, __: lost(loss_of[own[0].piece]))
        )
        monkeypatch.setattr(analysis, "explain", lambda *_: Reason(Message(""), "", "rough"))
        return judge_retry(game, verdict(10, "hole", 4)._replace(cost=9), events)

    return run


@pytest.mark.parametrize(
    ("losses", "index", "improved", "solved"),
    [
        ((0.5,), 10, True, True),
        ((0, 0.8, 0.8), 10, True, True),
        ((2.5,), 10, True, False),
        ((2.6,), 10, False, False),
        ((1, 2), 10, True, False),
        ((1, 2.01), 10, False, False),
        ((2.5, 0.8), 10, True, False),
        ((0.7, 1), 10, True, False),
        ((0.5, 0.7, 1), 12, True, False),
        ((0.5, 1, 1.6), 11, False, False),
        ((0, 2.6), 11, False, False),
    ],
)
def test_a_retry_is_better_with_no_grave_fault_and_a_quarter_less_loss(
    retry, losses, index, improved, solved
):
    trial = retry(*losses)
    assert (trial.verdict.index, trial.improved, trial.solved) == (index, improved, solved)
    assert not trial.same


def test_the_same_move_again_is_better_only_if_it_now_turns_out_well(retry):
    again, mended = retry(1, first="O0@4"), retry(0.1, first="O0@4")
    assert (again.same, again.improved, again.verdict.fault) == (True, False, "hole")
    assert (mended.same, mended.solved) == (True, True)


def test_a_retry_is_no_better_where_instant_gravity_forbids_it(retry):
    master, wall = CLEAN._replace(rules=Setup.of("master").rules), "0090000000"
    refused = retry(0, 0, game=master, board=wall)
    assert not refused.improved and "Instant gravity" in str(refused.verdict.reason)
    assert not retry(0, 0, first="O0@8", game=master, board=wall).improved
    assert not retry(0, first="O0@8*", game=master).improved
    assert (
        retry(0, first="O0@0,5").solved and retry(0, first="O0@8", game=master, board=wall).solved
    )


def test_finesse_is_graded_by_its_target_and_then_by_its_presses():
    def graded(target, presses):
        move = QUIET._replace(target=target, presses=presses)
        found = judge(CLEAN._replace(aim=Aim.FINESSE), 3, [move])
        return found.grade.value, found.fault, [step.piece.x for step in found.better]

    here, beside = QUIET.piece, QUIET.piece.moved(1, 0)
    assert graded(here, 0) == graded(None, 0) == ("best", "", [])
    assert graded(here, 1) == ("inaccuracy", "finesse", [])
    assert graded(beside, 0) == graded(beside, 1) == ("mistake", "slip", [5])


def test_the_pieces_that_came_count_one_more_for_the_first_hold_alone():
    def seeing_three(event):
        queue = event.before.queue._replace(pieces=event.before.queue.pieces[:3])
        return event._replace(before=event.before._replace(queue=queue))

    events = line(start("", "IOTSZJL"), "I0@0 hT0@4 hO0@8 Z0@0")
    found = [dealt([*map(seeing_three, events[:n])]) for n in (1, 2, 3, 4)]
    assert found == ["IOT", "IOTS", "IOTSZJ", "IOTSZJL"]


def test_later_moves_are_lowered_by_the_garbage_that_rose_and_end_inside_it():
    def rows(*steps):
        events = [
            QUIET._replace(
                piece=QUIET.piece.moved(0, y), outcome=QUIET.outcome._replace(risen=rose)
            )
            for y, rose in steps
        ]
        return [move.piece.y for move in without_garbage(events)]

    assert rows((1, 2), (2, 1), (7, 0), (2, 0), (9, 0)) == [1, 0, 4]


def test_the_opponents_field_is_that_of_the_same_round_and_moment():
    def timed(round, name, *times):
        for ms in times:
            outcome = QUIET.outcome._replace(position=start()._replace(grid=Grid((f"{name}{ms}",))))
            yield QUIET._replace(ms=ms, round=round, outcome=outcome)

    opponent = [*timed(1, "a", 10, 20, 90), *timed(2, "b", 30, 40), *timed(3, "c", 5)]
    own = [*timed(1, "", 9, 20, 50), *timed(2, "", 25, 35, 99)]
    seen = [field_at(opponent, move).rows for move in own]
    assert seen == [(), ("a20",), ("a20",), (), ("b30",), ("b40",)]
