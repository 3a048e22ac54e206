import json
import pickle
from itertools import islice
from unittest.mock import Mock

import pytest

from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.review import analysis, stored
from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.coach.review.grading import (
    Grade,
    accuracy,
)
from blocks_tk.coach.review.lessons import summarise
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import opening, spawn
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord
from tests.benchmarks import planted
from tests.benchmarks.planted import SERIOUS
from tests.benchmarks.selfplay import game, made
from tests.coach.positions import drawn, record_of_replay, verdict_on

ULTRA = Setup.of("ultra").rules
BLOCKED_WELL = "........oo ........oo X.......X. " + "XXXXXXXXX. " * 4


def test_the_shared_misdrops_are_found_and_clean_moves_are_no_blunders():
    for verdicts, misdrops, clean in planted.shared_cases():
        assert [verdict.index for verdict in verdicts] == list(range(44))
        assert all(verdicts[i].grade in SERIOUS for i in misdrops)
        assert all(
            verdicts[i].fault in ("hole", "blocked-well", "garbage", "slip") for i in misdrops
        )
        assert all(verdicts[i].grade is not Grade.BLUNDER for i in clean)


@pytest.mark.parametrize(
    ("mode", "picture", "queue", "fault", "words"),
    [
        ("zen", "oo........ oo........ X.X.XX..XX", "OJTLSZ", "hole", "an empty cell"),
        ("zen", "oooo...... X...X.X.X. XXXXXXXXX.", "IOTLSZ", "hole", "3 empty cells"),
        (
            "ultra",
            BLOCKED_WELL,
            "OITLSZ",
            "blocked-well",
            "blocks the well",
        ),
        (
            "zen",
            ".o........ .o........ .oo..XXXX. " + "XXXXXXXXX. " * 3,
            "LOTSZO",
            "deep-well",
            "second deep gap",
        ),
        ("zen", "....o..... " * 4 + "XXXXXXXXX. " * 12, "IOTSZJ", "height", "tower"),
        (
            "ultra",
            "........o. ........oo XXX.....o. XX...XXXXX XXX.XXXXXX",
            "TOSZJL",
            "t-slot",
            "could have made a T-spin double",
        ),
    ],
)
def test_the_reason_names_what_differs(mode, picture, queue, fault, words):
    verdict = verdict_on(mode, picture, queue)
    assert (verdict.fault, verdict.grade in SERIOUS) == (fault, True)
    assert words in str(verdict.reason)
    assert verdict.fault in FAULTS


def test_a_needless_top_out_is_a_blunder():
    verdict = verdict_on("ultra", "....oo.... ....oo.... " + "....XX.... " * 20, "OTSZJL")
    assert (verdict.grade, verdict.fault) == (Grade.BLUNDER, "top-out")


@pytest.mark.parametrize("mode", ["zen", "ultra"])
def test_a_t_spin_setup_is_not_a_hole(mode):
    assert not verdict_on(mode, "ooo....... oX...XXXXX XXX.XXXXXX", "LOSTZJ").fault


def test_the_better_line_can_be_played_step_by_step():
    verdict = verdict_on("ultra", BLOCKED_WELL, "OLITSZ")
    position = verdict.move.before
    assert "makes a quad" in str(verdict.reason) or "is a quad" in str(verdict.reason)
    for move in verdict.better:
        places = reachable(ULTRA, position.grid.bits, move.piece.kind)
        assert move.cells in [place.cells for place in places]
        position = made(ULTRA, position, move).outcome.position
    assert position.tally.lines == 4
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_accuracy_falls_as_a_player_errs_more():
    def played(rate):
        player = planted.sloppy(ULTRA, planted.tidy(ULTRA), rate, seed=1)
        moves = list(game(ULTRA, opening(ULTRA, 1), player, 25))
        return accuracy(review(GameRecord(ULTRA, Aim.SURVIVE, moves)))

    assert played(0) > played(0.15) > played(0.6)


def test_a_verdict_comes_before_the_later_moves_are_searched(monkeypatch):
    measure = Mock(wraps=analysis.measuring)
    monkeypatch.setattr(analysis, "measuring", measure)
    moves = [drawn(ULTRA, "oooo......", "I")] * 1000
    assert [v.index for v in islice(review(GameRecord(ULTRA, Aim.SCORE, moves)), 3)] == [0, 1, 2]
    assert measure.call_count == 3


def test_either_player_of_a_match_can_be_reviewed():
    replay = play(Setup.of("versus", 1), 40).replay()
    first, second = (record_of_replay(replay, player) for player in (0, 1))
    verdicts = list(review(second, opponent=first))
    assert accuracy(review(first)) > 90 > accuracy(verdicts)
    for verdict in verdicts:
        fields = [move.outcome.position.grid for move in first.moves if move.ms <= verdict.move.ms]
        assert verdict.opponent == fields[-1]


def test_a_slip_is_told_from_a_decision_and_shows_the_place_that_was_meant():
    slip = verdict_on("zen", "...oo..... ...oo..... XXXX..XXX. XXXX..XXX.", "OSZSZS")
    assert (slip.fault, slip.why.title) == ("slip", "One column off")
    assert slip.better[0].cells == {(4, 0), (5, 0), (4, 1), (5, 1)}
    assert slip.why.cells == sum(1 << y * ULTRA.geometry.stride + 4 for y in (0, 1))
    assert not verdict_on("zen", "....o..... " * 4 + "XXXXXXXXX. " * 12, "IOTSZJ").is_slip


def test_a_stored_review_gives_the_same_verdicts_without_a_search(monkeypatch):
    record = record_of_replay(play(Setup.of("ultra", 2), 25, [1]).replay())
    verdicts = list(review(record))
    rows = json.loads(json.dumps([stored.as_row(verdict.measured) for verdict in verdicts]))
    assert list(stored.resume(record, None, dict(enumerate(rows[:10]))))[1:] == verdicts
    monkeypatch.delattr(analysis, "measuring")
    assert list(stored.resume(record, None, dict(enumerate(rows))))[1:] == verdicts


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_match_of_unmoved_drops_teaches_the_tower_and_not_the_slips(seed):
    def unmoved(position):
        piece = spawn(setup.rules, position.grid.bits, position.kind)
        return piece and Move(setup.rules.geometry.dropped(position.grid.bits, piece))

    setup = Setup.of("versus")
    moves = list(game(setup.rules, opening(setup.rules, seed), unmoved, 40))
    record = GameRecord(setup.rules, setup.aim, moves)
    assert summarise(record, list(review(record))).habit == "height"
