"""Kinds of move that a coach gets wrong easily."""

from itertools import islice

import pytest

from blocks_tk.coach.review.analysis import judge, judge_retry, review
from blocks_tk.coach.review.grading import Grade, chance_lost, cost_of
from blocks_tk.coach.review.lessons import summarise
from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.importers.fumen import record_of
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.record import GameRecord, played
from blocks_tk.model.recording import Recording
from blocks_tk.storage.fumen import decode, pages_of
from tests import needs
from tests.benchmarks.openers import OPENERS, openers
from tests.benchmarks.selfplay import TETRIO_OPTIONS, covers, made, moves_from
from tests.coach.positions import drawn, game_of, record_of_replay, verdict_on
from tests.importers.tetrio_files import attack, read, solo, stream, taps

ULTRA, VERSUS = Setup.of("ultra").rules, Setup.of("versus").rules
WELL = "XXXXXXX.XX " * 6


def both_ways(moves, rules=ULTRA, aim=Aim.SCORE):
    return [
        list(review(game)) for game in (GameRecord(rules, aim, moves), record_of(pages_of(moves)))
    ]


def test_a_donation_is_no_fault_and_is_praised():
    board = "XXX.....XX XXXX.X..XX " + WELL
    moves = game_of(VERSUS, board, "OLTJOSZ", "O 66 76 67 77", "L 18 28 38 39", "T 37 47 57 46")
    assert len(moves[-1].outcome.rows) == 2
    assert [verdicts[0].fault for verdicts in both_ways(moves, VERSUS, Aim.ATTACK)] == ["", ""]
    game = GameRecord(VERSUS, Aim.ATTACK, moves)
    assert judge(game._replace(aim=Aim.CLEAR), 0, moves[:1]).is_serious
    needs.package("numpy")  # With the plain search, the praise goes to the T-spin instead.
    assert summarise(game, list(review(game))).praise.verdict.index == 0


@pytest.mark.parametrize(("shown", "waiting"), [(30, (3,)), (6, ())])
def test_a_move_is_judged_with_the_garbage_that_showed_in_time_to_be_seen(shown, waiting):
    """The attack comes after the piece has appeared, and `shown` frames before it locks."""
    events = [*attack(60 - shown, 3), *taps("d", 60)]
    side = read(solo(stream(events, hasgarbage=True, g=0))).rounds[0].sides[0]
    assert side.record.moves[0].before.garbage.waiting == ()
    assert next(review(side.as_seen)).position.garbage.waiting == waiting


def test_a_planned_tuck_is_no_fault():
    assert [verdict.fault for verdict in review(record_of(decode("v115@vhBGMJRwB")))] == ["", ""]


@pytest.mark.parametrize("mode", ["ultra", "sprint", "versus"])
def test_a_tuck_is_no_fault_only_if_it_is_made(mode):
    setup = Setup.of(mode)
    tuck = game_of(setup.rules, "", "JIOLSZT", "J 51 61 71 70", "I 30 40 50 60")
    other = game_of(setup.rules, "", "JOOSSZZ", "J 51 61 71 70", "O 30 40 31 41")
    verdicts = [judge(GameRecord(setup.rules, setup.aim, ()), 0, moves) for moves in (tuck, other)]
    assert [bool(verdict.fault) for verdict in verdicts] == [False, True]


def test_a_roof_for_another_pieces_spin_is_no_fault_where_that_spin_counts():
    rules = Setup.of("versus", options=TETRIO_OPTIONS).rules
    moves = game_of(rules, "XXXX..XXXX XXX..XXXXX", "JSOOLLZ", "J 52 62 72 53", "S 30 40 41 51")
    assert moves[1].outcome.clear.spin is Spin.MINI
    assert not judge(GameRecord(rules, Aim.ATTACK, ()), 0, moves).fault


@pytest.mark.parametrize("mode", ["ultra", "sprint", "dig", "versus"])
def test_the_same_moves_in_another_order_cost_nothing(mode):
    setup, board = Setup.of(mode), "XX..XXXXX. " + "XXXXXXXXX. " * 4
    rules = setup.rules._replace(garbage=setup.rules.garbage._replace(supply=0))
    moves = game_of(rules, board, "OILJSZT", "O 24 34 25 35", "I 90 91 92 93")
    assert not judge(GameRecord(rules, setup.aim, ()), 0, moves).fault


def test_a_missed_perfect_clear_is_a_mistake():
    (verdict,) = review(record_of(decode("v115@RhH8BeH8LeT/I")))
    assert (verdict.fault, verdict.is_serious) == ("perfect", True)


def test_the_move_that_kills_the_standard_perfect_clear_is_the_mistake():
    moves = next(openers(ULTRA, "perfect clear", 1))
    before, game = moves[7].before, GameRecord(ULTRA, Aim.SCORE, ())
    verdicts = [judge(game, 7, [made(ULTRA, before, move)]) for move in moves_from(ULTRA, before)]
    kills = [each for each in verdicts if each.measured.finding is not Finding.KEEPS_PERFECT]
    assert len(kills) > 5 and all(each.fault == "perfect" and each.is_serious for each in kills)
    assert played(ULTRA, before, *kills[0].better)[-1].outcome.clear.perfect
    assert judge(game, 7, moves[7:]).grade is Grade.BEST


def test_a_race_does_not_ask_for_a_perfect_clear():
    move = drawn(ULTRA, "oo........ oo........ XXXXXXXX.. XXXXXXXX..", "OOOOOO")
    assert judge(GameRecord(ULTRA, Aim.CLEAR, ()), 0, [move]).fault != "perfect"


@pytest.mark.parametrize("name", OPENERS)
def test_correct_openers_draw_no_mistake(name):
    for moves in islice(openers(ULTRA, name, 1), 2):
        assert [v.index for verdicts in both_ways(moves) for v in verdicts if v.is_serious] == []


def test_a_perfect_clear_opener_stands_whatever_the_next_bag_brings():
    for moves in openers(ULTRA, "perfect clear", 1):
        assert not [v for v in review(GameRecord(ULTRA, Aim.SCORE, moves[:7])) if v.is_serious]


def test_an_openers_roof_stands_although_the_game_ends_there_and_so_does_its_retry():
    for moves in openers(ULTRA, "DT cannon", 1):
        roof = max(moves, key=lambda move: covers(ULTRA, move.before, move))
        game = GameRecord(ULTRA, Aim.SCORE, ())
        assert covers(ULTRA, roof.before, roof) > 4
        assert not judge(game, 0, [roof]).fault
        tries = (made(ULTRA, roof.before, move) for move in moves_from(ULTRA, roof.before))
        misdrop = next(v for v in (judge(game, 0, [each]) for each in tries) if v.is_serious)
        assert judge_retry(game, misdrop, [roof]).solved


def test_a_retry_is_compared_by_the_raw_loss_and_a_blunder_is_never_better():
    game = GameRecord(ULTRA, Aim.SURVIVE, ())
    before = drawn(ULTRA, "oooo...... XX...XXXX. " + "XXXXXXXXX. " * 4, "IOTLSZ").before
    tries = [made(ULTRA, before, move) for move in moves_from(ULTRA, before)]
    verdicts = sorted((judge(game, 0, [move]) for move in tries), key=lambda v: -v.measured.loss)
    trials = [judge_retry(game, verdicts[0], [verdict.move]) for verdict in verdicts]
    assert trials[0].same and not trials[0].improved
    assert [each.grade for each in verdicts].count(Grade.BLUNDER) > 1
    assert [each.improved for each in trials] == [v.grade is not Grade.BLUNDER for v in verdicts]
    assert trials[-1].solved


def test_a_retry_that_begins_well_is_faulted_at_the_piece_that_goes_wrong():
    game, board = GameRecord(ULTRA, Aim.SCORE, ()), "XXXXXX.... XXXXXX...."
    missed = judge(game, 0, game_of(ULTRA, board, "OOSZSZS", "O 02 12 03 13"))
    right = game_of(ULTRA, board, "OOSZSZS", "O 60 70 61 71", "O 80 90 81 91")
    wrong = game_of(ULTRA, board, "OOSZSZS", "O 60 70 61 71", "O 72 82 73 83")
    assert len(missed.better) == 2
    assert judge_retry(game, missed, right).solved
    trial = judge_retry(game, missed, wrong)
    assert (trial.solved, trial.verdict.index) == (False, 1)


def test_finesse_faults_a_missed_target_and_wasted_presses():
    recording = Recording(Setup.of("finesse", 1))

    def tap(*actions):
        for action in actions:
            recording.send(0, action, True)
            recording.send(0, action, False)

    tap(Action.HARD_DROP)
    assert not recording.game.last.on_target
    target, model = recording.game.targets[0], recording.game.players[0]
    tap(*[Action.ROTATE_CW] * (4 + target.turn))
    while model.piece.x != target.x:
        tap(Action.LEFT if model.piece.x > target.x else Action.RIGHT)
    tap(Action.HARD_DROP)
    verdicts = review(record_of_replay(recording.replay()))
    assert [verdict.grade for verdict in verdicts] == [Grade.MISTAKE, Grade.INACCURACY]


def test_in_a_match_a_loss_is_a_share_of_the_chance_to_win():
    def measured(best_value):
        return Measurement(Finding.COMPARED, loss=1.0, best_value=best_value)

    even, lost = measured(-0.4), measured(-30)
    assert cost_of(Aim.ATTACK, even) == pytest.approx(1, abs=0.1)
    assert cost_of(Aim.ATTACK, lost) < 0.1 < cost_of(Aim.SCORE, lost)
    assert chance_lost(even) == pytest.approx(0.045, abs=0.005)


def test_a_fumen_counts_its_moves_so_that_a_late_one_is_no_opener():
    moves = next(openers(ULTRA, "DT cannon", 1))
    tallies = [move.before.tally[1:3] for move in record_of(pages_of(moves)).moves]
    assert tallies == [move.before.tally[1:3] for move in moves]


def test_a_retry_that_begins_less_badly_and_then_builds_a_tower_is_no_better():
    game = GameRecord(ULTRA, Aim.SURVIVE, ())
    board, queue = "XX.XXXX.XX " * 3, "IOOOSZS"
    original = judge(game, 0, game_of(ULTRA, board, queue, "I 03 13 23 33"))
    tower = game_of(ULTRA, board, queue, "I 43 44 45 46", "O 47 57 48 58", "O 59 69 510 610")
    assert not judge_retry(game, original, tower).improved


def test_a_piece_that_clears_the_garbage_row_does_not_cover_its_hole():
    rules, board = Setup.of("dig").rules, "XXXX.XXXXX XX.XXXXXXX"
    rules = rules._replace(garbage=rules.garbage._replace(supply=0))
    moves = game_of(rules, board, "TIOLSZJ", "T 41 42 43 52")
    assert judge(GameRecord(rules, Aim.DIG, ()), 0, moves).fault != "garbage"


def test_a_race_neither_asks_for_a_t_spin_nor_praises_one():
    game, board = GameRecord(ULTRA, Aim.CLEAR, ()), "XXX....... XX...XXXXX XXX.XXXXXX"
    before = game_of(ULTRA, board, "TOSZJLI", "T 21 31 41 30")[0].before
    verdicts = [judge(game, 0, [made(ULTRA, before, move)]) for move in moves_from(ULTRA, before)]
    assert "t-slot" not in {each.fault for each in verdicts}
    assert summarise(game, verdicts).praise.title != "A big clear"


def test_a_half_turn_is_no_slip():
    assert verdict_on("retro", "...ooo.... ....o.....", "TO").fault != "slip"
