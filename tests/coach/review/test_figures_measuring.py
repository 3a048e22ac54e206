"""How a loss is arrived at, from a search whose values are given, and which plans are excused."""

from functools import partial
from types import SimpleNamespace

import pytest
from pytest import approx

from blocks_tk.coach.bot.evaluation import LOST, Rewards, Weights
from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.lockstep import alone
from blocks_tk.coach.bot.search import Search
from blocks_tk.coach.review import measuring, plans
from blocks_tk.coach.review.measuring import Finding, is_same
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import Tally
from tests.coach.made_up import (
    CLEAN,
    DIG,
    MATCH,
    RACE,
    RULES,
    SCORE,
    cells,
    line,
    moves,
    play,
    start,
)
from tests.inquiries import at_once, measure

GEOMETRY = RULES.geometry
HOLE, STANDING = 100, 7
PLAIN = Weights(Features(holes=-HOLE, height=-10), Rewards())  # so a row of height costs 0.1
LEARNED = PLAIN._replace(network=SimpleNamespace(value=lambda _inputs: 0))
SLOT, SPIN = "###....... ##...##### ###.######", "T2@2,0**"


@pytest.fixture
def measured(monkeypatch):
    """The first look finds the player `loss` behind, and the second `later`.

    A move one key away is `near` behind, and a likelier one than the best is `other` behind.
    """

    def run(board, mine, better, loss, later=None, near=99, game=RACE, weights=PLAIN, **fields):
        other = fields.pop("other", 99)
        events = play(board, mine, **fields)
        best = moves(line(events[0].before, better))

        def behind(node, holes):
            return node._replace(value=round(HOLE * (STANDING - holes)))

        class Given(Search):
            is_first, thorough = False, True

            @at_once
            def seeking(self, _budget):
                return behind(self.after(*best), -LOST if loss is None else 0)

            @at_once
            def following(self, line, budget, *_others):
                run.looks.add((self.sight.pieces, budget.depth))
                if line == best:
                    return alone(self.seeking(budget))
                if line[0] != events[0].move:
                    return behind(self.after(line[0]), other)
                return behind(
                    self.after(line[0]), loss if self.is_first or later is None else later
                )

            @at_once
            def deepening(self, nodes, _budget):
                return next((behind(node, near) for node in nodes), None)

        def search(budget, sight):
            first = Given(game.rules, weights, sight)
            first.is_first = True
            return first, budget

        def bot(_game, budget):
            return SimpleNamespace(search=partial(search, budget))

        run.looks = set()
        monkeypatch.setattr(measuring, "StrongBot", bot)
        return measure(game, events)

    return run


def test_the_loss_is_the_gap_between_the_two_results_in_holes(measured):
    better, mine = moves(play("", "O0@0 O0@2")), moves(play("", "O0@4"))
    assert measured("", "O0@4", "O0@0 O0@2", 30)[:7] == (
        Finding.COMPARED,
        30,
        7,
        better,
        mine,
        None,
        0,
    )
    assert measured("", "O0@4", "O0@0", -1).loss == 0
    assert measured("", "O0@0", "O0@0 O0@2", 3)[:5] == (Finding.SAME, 0, 7, better, better)
    assert measured("", "O0@4", "O0@0", None)[:2] == (Finding.HOPELESS, 0)


def test_two_moves_are_the_same_if_their_cells_and_spins_are():
    first, *others = (moves(play("", text))[0] for text in ("S0@0", "hS2@0", "S0@0*", "S0@1"))
    assert [is_same(first, other) for other in others] == [True, False, False]


@pytest.mark.parametrize(("later", "loss"), [(1, 2), (0, 1.5), (-5, 1.5), (3, 3), (9, 3)])
def test_the_second_look_counts_for_half_and_can_only_lessen_the_loss(measured, later, loss):
    assert measured("", "O0@4", "O0@0", 3, later).loss == loss


@pytest.mark.parametrize(
    ("move", "doubtful"), [("O0@4", 0.45), ("S0@0", 0.3), ("J2@0", 0.2), ("I0@0,1", 0.2)]
)
def test_a_move_is_doubtful_the_sooner_the_more_it_covers(measured, move, doubtful):
    assert measured("", move, "O0@8", doubtful - 0.01, 0).loss == approx(doubtful - 0.01)
    assert measured("", move, "O0@8", doubtful, 0).loss == approx(doubtful / 2)


@pytest.mark.parametrize(
    ("board", "move", "better", "covered"),
    [
        ("", "J2@0", "O0@8", 2),
        ("", "J2@0", "S0@5", 1),
        ("", "S0@0", "J2@5", 0),
        ("###....... #.#.......", "O0@0", "O0@8", 0),
        (SLOT[11:], "J0@0", "O0@8", 0),
        ("#########. .########. #########.", "O0@4", "O0@6", 0),
        ("#########. .########. #########.", "L3@8", "O0@6", 0),
        ("4444444440 .#########", "L3@8", "O0@6", 2),
    ],
)
def test_the_cells_shut_in_are_the_new_holes_beyond_the_better_moves(
    measured, board, move, better, covered
):
    assert measured(board, move, better, 2).covered == covered


def test_a_slight_loss_is_not_raised_by_the_cells_that_it_covers(measured):
    found = [measured("", "S0@0", "O0@8", loss, 0) for loss in (0.29, 0.58, 0.6)]
    assert [each.covered for each in found] == [0, 0, 1]


def test_a_line_that_is_lost_tops_out_unless_the_player_outlived_it(measured):
    solo = RACE._replace(rules=Setup.of("ultra").rules)
    found = [measured("", "O0@4 " * n, "O0@0", -LOST / HOLE, game=solo)[:2] for n in (1, 2, 3)]
    assert found == [(Finding.TOPS_OUT, 8)] * 2 + [(Finding.ESCAPES, 0)]


def test_in_a_match_a_move_is_fatal_only_if_another_outlives_the_garbage(measured):
    def finding(board, move, **fields):
        return measured(
            board, move, "O0@0", -LOST / HOLE, game=MATCH, then="SSSSSS", **fields
        ).finding

    assert finding("", "O0@4") is Finding.ESCAPES
    assert finding("0000jj0000", "O0@4") is Finding.TOPS_OUT
    assert finding("000jjjj000", "O0@4", waiting=8) is Finding.HOPELESS


def test_a_clear_defends_if_the_bots_move_would_let_garbage_lift_the_stack_to_the_top(measured):
    def defends(height, move="O0@8", waiting=4):
        board = height + "222222200"
        found = measured(board, move, "O0@2", 2, weights=LEARNED, waiting=waiting)
        return found.finding is Finding.DEFENDS

    assert defends("f") and not any([defends("e"), defends("f", "O0@4"), defends("j", waiting=0)])


@pytest.mark.parametrize(
    ("board", "mine", "better", "loss"),
    [
        ("", "O0@0 O0@2", "O0@2 O0@0", 0),
        ("", "S0@0 I0@2,0", "O0@8 O0@8", 0),
        ("", "S0@0 I0@2,0", "I0@0 I0@4", 0.1),
        ("", "S0@0 O0@8 I0@2,0", "I0@0 I0@4 O0@8", None),
        ("", "L2@0 I0@2,0", "O0@8 O0@8", None),
        ("###....... ##........", "O0@8 I0@2,0", "O0@6 O0@8", None),
        ("", "L2@0 I0@2,0", "S0@6 O0@8", None),
        ("", "L2@0 I0@1,0", "I0@0 I0@4", 0.1),
        ("", "S0@0 I0@2,0 S0@3 I0@5,1", "I0@0 I0@4 I0@0 I0@4", 0.1),
        (SLOT, SPIN, "O0@8", None),
        (SLOT, "O0@8 T0@5**", "O0@6 O0@8", None),
        (SLOT[11:], "J0@0 " + SPIN, "O0@8 O0@6", 0),
        (SLOT, "O0@8 T2@2,0", "O0@6 O0@8", None),
        (SLOT, "O0@8 " * 3 + "O0@6 " * 3 + SPIN, "I1@9 " * 3 + "O0@0 " * 4, 0),
        (SLOT, "O0@8 " * 3 + "O0@6 " * 4 + SPIN, "I1@9 " * 3 + "O0@0 " * 5, None),
        ("2222220000", "O0@6 O0@8", "O0@0 O0@2", 0),
    ],
)
def test_an_idea_has_paid_off_if_it_is_under_a_third_of_a_hole_behind_once_played_out(
    measured, board, mine, better, loss
):
    found = measured(board, mine, better, 2)
    assert loss is None or not found.covered
    assert found.finding is (Finding.COMPARED if loss is None else Finding.PAID_OFF)
    assert found.loss >= 1 if loss is None else found.loss == approx(loss)


def test_later_results_lessen_a_loss_by_half_or_with_the_learned_value_by_all(measured):
    def loss(mine, weights):
        return measured("", mine, "I0@0 I0@4 I1@9", 2, weights=weights).loss

    assert [loss("I1@0 I1@0", weights) for weights in (PLAIN, LEARNED)] == [1, approx(0.7)]
    assert loss("I1@0 I1@1 I1@2", LEARNED) == 0


def test_a_wasted_t_is_not_excused_by_the_next_ones_spin(measured):
    def loss(first):
        return measured(SLOT, first + " O0@8 " + SPIN, "h" + SPIN, 2, game=MATCH, hold="T").loss

    assert loss("O0@6") < 0.6 and loss("T0@5") == 2


@pytest.mark.parametrize(("board", "loss"), [("1224444440", 2), ("2224444440", 1)])
def test_a_second_deep_well_is_not_excused_by_the_next_moves(measured, board, loss):
    assert measured(board, "O0@1 O0@5", "I0@3 O0@3", 2).loss == loss


def test_a_misdrop_is_not_excused_by_being_mended_later(measured):
    found = measured("", "L2@0 O0@8 I0@1,0", "I0@0 I0@4 I1@9", 2, weights=LEARNED)
    assert (found.loss, found.covered) == (2, 2)


@pytest.mark.parametrize(
    ("wait", "game", "is_paid"), [(4, MATCH, True), (5, MATCH, False), (4, RACE, False)]
)
def test_a_plan_has_paid_off_if_it_soon_sends_and_clears_as_much(measured, wait, game, is_paid):
    mine = "O0@1 " * (wait + 1) + "I1@9"
    found = measured("5444444440", mine, "I1@9 O0@1", 2, game=game)
    assert (found.finding is Finding.PAID_OFF) == is_paid


@pytest.mark.parametrize(("waiting", "then", "covered"), [(0, "", 2), (3, "", 0), (0, " O0@6", 0)])
def test_a_clear_may_cover_cells_under_garbage_or_for_a_moment(measured, waiting, then, covered):
    assert measured("6555554440", "L3@8" + then, "O0@1", 2, waiting=waiting).covered == covered


def test_a_likelier_move_is_advised_if_it_wins_back_two_thirds_of_the_loss(measured):
    case = "2222002220", "O0@1", "O0@7", 3
    within, beyond = (measured(*case, other=other) for other in (1, 1.01))
    assert (within.better[0].piece.x, beyond.better[0].piece.x) == (4, 7)
    assert within.likelihood > 0.5 > beyond.likelihood


@pytest.mark.parametrize(("loss", "allowed"), [(2, 0.6), (10, 1)])
def test_a_slip_needs_a_near_move_that_wins_back_most_of_the_loss(measured, loss, allowed):
    found = [
        measured("2223002220", "O0@3", "O0@0", loss, near=n) for n in (allowed, allowed + 0.01)
    ]
    assert [each.meant and each.meant.piece.x for each in found] == [4, None]


@pytest.mark.parametrize(
    ("board", "mine", "meant"),
    [
        ("2223002220", "O0@3", "O0@4"),
        ("2230002220", "O0@2", "O0@3"),
        ("2230102220", "O0@2", None),
        ("0000000000", "O0@3", None),
        ("0000000000", "T1@4", "T0@3"),
        ("0000000000", "T3@3", "T0@3"),
        ("0000000000", "T2@3", None),
        ("1011111110", "T2@1", "T2@0"),
        (SLOT, "T1@3", SPIN),
        ("1110011111", "T0@3", "T1@4"),
        ("0000000000", "S0@3", None),
    ],
)
def test_the_move_that_was_meant_is_one_key_away_and_covers_nothing_or_spins(
    measured, board, mine, meant
):
    found = measured(board, mine, "I1@9", 2, near=0, hold="I").meant
    assert (found and (found.cells, found.spin)) == (
        meant and ((move := play(board, meant)[0].move).cells, move.spin)
    )


@pytest.mark.parametrize(
    ("board", "queue", "move", "finding", "loss", "length"),
    [
        ("2222222200", "OSZSZS", "O0@8", Finding.KEEPS_PERFECT, 0, 1),
        ("2222220000", "OOSZSZ", "O0@6", Finding.KEEPS_PERFECT, 0, 2),
        ("2200000000", "OOOOSZ", "O0@3", Finding.MISSES_PERFECT, 2.5, 4),
    ],
)
def test_missing_a_perfect_clear_of_up_to_four_pieces_loses_two_and_a_half(
    board, queue, move, finding, loss, length
):
    found = measure(SCORE, line(start(board, queue), move))
    assert (found.finding, found.loss, len(found.better)) == (finding, loss, length)
    assert found.played[0] == line(start(board, queue), move)[0].move


def test_a_perfect_clear_is_not_asked_for_if_long_or_under_garbage_or_worth_nothing(measured):
    assert measured("", "O0@1", "O0@0", 0.1, game=SCORE).finding is Finding.COMPARED
    case = "2222222200", "O0@0", "O0@8", 0.1
    measured = partial(measured, then="SSSSSS")
    retro = SCORE._replace(rules=RULES._replace(scoring=Setup.of("retro").rules.scoring))
    assert measured(*case, game=SCORE).finding is Finding.MISSES_PERFECT
    for fields in ({"game": SCORE, "waiting": 1}, {"game": RACE}, {"game": DIG}, {"game": retro}):
        assert measured(*case, **fields).finding is Finding.COMPARED


def test_covered_cells_follow_clears_and_rising_garbage_until_they_are_open():
    def followed(board, text, **fields):
        return [cells(bits) for bits in plans.still_covered(GEOMETRY, play(board, text, **fields))]

    assert followed("1111111100", "J2@0 O0@8 O0@6") == ["01 11", "00 10", "00 10"]
    assert followed("", "L2@0 I0@2,0 O0@8") == ["10 20", "10", "10"]
    assert followed("", "S0@0 O0@8", waiting=2) == ["22", "22"]


@pytest.mark.parametrize(
    ("board", "text", "is_plan"),
    [
        (SLOT[11:], "J0@0 " + SPIN, True),
        (SLOT[11:], "J0@0 O0@8 " + SPIN, True),
        (SLOT[11:], "J0@0 O0@8", False),
        (SLOT[11:], "J0@0 T2@2,0", False),
        (SLOT, SPIN, False),
        ("##...####. ###.#####. 1111111110", "J0@0 I1@9 T2@2,0**", False),
        ("##...####. ###.#####. 4444444440", "J0@0 I1@9 I1@9 T2@2,0**", True),
        ("##...####. ###.#####. 1111111110", "J0@0 I1@9* T2@2,0**", True),
        ("##...##### .##.######", "J0@0 T2@2,0*", False),
        ("", "S0@0 T0@2,0**", False),
    ],
)
def test_cells_that_the_players_own_spin_opens_were_covered_on_purpose(board, text, is_plan):
    assert plans.is_opened_by_a_spin(GEOMETRY, play(board, text)) == is_plan


def test_a_plan_is_excused_except_in_a_race(measured):
    case = SLOT[11:] + " #.######## " * 6, "J0@0 T2@2,6**", "O0@8", 2
    findings = [measured(*case, game=game).finding for game in (SCORE, CLEAN, RACE, DIG)]
    assert findings == [Finding.SPUN_OPEN] * 2 + [Finding.COMPARED] * 2


CANNON = "I0@6 T0@7 O0@0 L0@4 J0@3,0 S0@4 Z0@5 Z1@7,2 I1@9 S0@3,3 J1@0,2 L3@2,4"
TWO_SLOTS = "###....... ##...##### ###.###### ##...##### ###.######"


@pytest.mark.parametrize(
    ("first", "count", "tally", "is_plan"),
    [
        (0, 12, Tally(), True),
        (0, 11, Tally(), False),
        (0, 12, Tally(pieces=2), True),
        (0, 12, Tally(pieces=3), False),
        (0, 12, Tally(lines=1), False),
        (0, 12, Tally(pieces=14), False),
        (8, 12, Tally(pieces=40), False),
        (10, 12, Tally(pieces=40), True),
        (11, 12, Tally(pieces=40), True),
    ],
)
def test_a_cannon_is_a_plan_from_a_games_first_piece_and_later_only_from_a_roof(
    first, count, tally, is_plan
):
    assert plans.builds_spins(RULES, play("", CANNON, tally=tally)[first:count]) == is_plan


def test_it_takes_two_spins_and_four_rows_to_make_a_structure():
    def builds(board, text, waiting=0):
        events = play(board, text, tally=Tally(lines=9, pieces=40), waiting=waiting)
        return plans.builds_spins(RULES, events)

    assert builds(TWO_SLOTS, "O0@8") and builds(TWO_SLOTS + " .####.####", "O0@8", waiting=2)
    assert not any([builds(SLOT, "O0@8"), builds(TWO_SLOTS, "T0@7"), builds(TWO_SLOTS, "S0@7")])
    assert not builds(TWO_SLOTS.replace("###.###### ##", "#.#.###### ##"), "O0@8")


BAG = "J0@0 Z0@6 O0@1 T3@8 S0@7 L2@0"  # with or without an upright I beside it


@pytest.mark.parametrize(
    ("text", "first", "tally", "is_opener"),
    [
        (BAG, 0, Tally(), True),
        (BAG + " I1@3", 6, Tally(), True),
        (BAG[:-5], 0, Tally(), False),
        (BAG, 0, Tally(lines=1), False),
        (BAG, 0, Tally(pieces=1), False),
        (BAG + " I1@3 O0@4", 7, Tally(), False),
        (BAG + " I1@0", 6, Tally(), False),
        ("I1@0 I1@1 I1@2 I1@3 I1@4 I1@6 I1@8", 6, Tally(), False),
    ],
)
def test_a_first_bag_is_an_opener_if_several_sets_of_pieces_would_fill_its_gap(
    text, first, tally, is_opener
):
    assert plans.sets_up_perfect_clear(RULES, play("", text, tally=tally)[first:]) == is_opener


def test_the_first_look_has_the_six_pieces_in_sight_and_the_second_the_twelve_that_came(measured):
    measured("", "O0@4", "O0@0", 3, then="ITSZJLITSZJ")
    assert measured.looks == {("OITSZJ", 6), ("OITSZJLITSZJ", 12)}


def test_the_better_move_may_be_a_hold_unless_that_is_ruled_out():
    events = line(start("5444444440", "SZSZSZ", "I"), "S0@3")
    assert any(move.held for move in measure(RACE, events).better[:2])
    assert not measure(RACE, events, may_hold=False).better[0].held


@pytest.mark.parametrize(
    ("then", "is_slip"), [("I1@9*", False), ("I1@9", True), ("I1@0*", True), ("O0@0 I1@9*", True)]
)
def test_a_move_is_no_slip_if_the_next_one_clears_by_a_spin(measured, then, is_slip):
    found = measured("2223002220 #########.", "O0@3 " + then, "O0@0", 2, near=0)
    assert bool(found.meant) == is_slip


def test_an_opener_excuses_a_loss_only_where_perfect_clears_pay(measured, monkeypatch):
    monkeypatch.setattr(plans, "sets_up_perfect_clear", lambda *_: True)
    retro = SCORE._replace(rules=RULES._replace(scoring=Setup.of("retro").rules.scoring))
    findings = [
        measured("2222222200", move, "O0@2", 2, game=game, then="SSSSSS").finding
        for move, game in (("O0@0", SCORE), ("O0@8", SCORE), ("O0@0", retro))
    ]
    assert findings == [Finding.PERFECT_OPENER, Finding.KEEPS_PERFECT, Finding.COMPARED]


def test_the_findings_keep_the_numbers_that_stored_reviews_hold():
    names = "SAME COMPARED HOPELESS TOPS_OUT KEEPS_PERFECT MISSES_PERFECT PAID_OFF BUILDS_SPINS"
    names += " PERFECT_OPENER SPUN_OPEN DEFENDS ESCAPES"
    assert [Finding(number).name for number in range(12)] == names.split()
