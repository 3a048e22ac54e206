"""The best moves of a position: their order, their values and their lines."""

from random import Random

import pytest

from blocks_tk.coach.review.candidates import FATAL, LISTED, best_moves, ratings, replayed
from blocks_tk.model.dealing import Queue
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Move, Spin
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import GameRecord, made
from tests.coach.made_up import MATCH, RULES, start

SLOT = "###....... ##...##### ###.######"


def test_the_best_move_comes_first_and_the_others_lose_ever_more():
    best, *others = rated = best_moves(MATCH, start(SLOT, "TSZSZO", "T"))
    clear, losses = best.line[0].outcome.clear, [each.loss for each in rated]
    assert (clear.spin, clear.lines, best.loss) == (Spin.FULL, 2, 0)
    assert len({each.line[0].piece.cells for each in rated}) == LISTED
    assert losses == sorted(losses) and losses[-1] > 0
    assert 1 > best.likelihood > max(each.likelihood for each in others)


def test_answers_deepen_and_rate_any_move_that_is_asked_about():
    position = start("2222222220", "OSZJLT")
    flat = (move for move in moves_in(RULES, position, "O") if move.piece.x == 8)
    answers = list(filter(None, ratings(MATCH, position, [bad := next(flat)])))
    assert [number for number, _rated in answers] == [0, 1, 2]
    assert len(answers[0][1][0].line) < len(answers[-1][1][0].line)
    for _number, rated in answers:
        assert next(each.loss for each in rated if each.line[0].move == bad) > 0.5


def test_pieces_beyond_the_previews_change_nothing():
    def seen(queue):
        position = start(SLOT)._replace(queue=Queue(queue, 0))
        return [([m.move for m in each.line], each.loss) for each in best_moves(MATCH, position)]

    assert seen("SZOJLS" + "TTT") == seen("SZOJLS" + "III")


def test_a_perfect_clear_in_sight_leads():
    best = best_moves(MATCH, start("###.....## ###....### ###...#### ###....###", "TJLOSZ", "I"))[0]
    assert any(move.outcome.clear.perfect for move in best.line)


def test_a_line_is_lifted_as_garbage_rises():
    first, second, *_rest = best_moves(MATCH, start("2222222220", "OOOOOO", waiting=3))[0].line
    assert first.outcome.risen == 3 and second.piece.y >= 3
    assert second.before.grid == first.outcome.position.grid


def test_a_line_ends_before_a_move_that_cannot_be_made():
    position = start("", "OOT")
    fits = moves_in(RULES, position, "O")[0]
    floats, other = Move(fits.piece.moved(0, 5)), moves_in(RULES, position, "T")[0]
    for wrong in (fits, floats, other):
        assert [each.move for each in replayed(RULES, position, [fits, wrong, fits])] == [fits]


def test_moves_that_top_out_are_fatal_and_a_blocked_piece_has_none():
    doomed = best_moves(MATCH, start("#.######.# " * 18, waiting=8))
    assert {each.loss for each in doomed} == {FATAL}
    assert best_moves(MATCH, start("...###.... " * 22, "TI")) == []


@pytest.mark.parametrize("mode", ["classic", "sprint", "dig", "zen", "retro", "master", "finesse"])
def test_every_line_can_be_played_under_any_rules(mode):
    setup, chance = Setup.of(mode, 1), Random(1)
    rules, position = setup.rules, setup.position
    for _ in range(4):
        move = chance.choice(moves_in(rules, position, position.kind))
        position = made(rules, position, move).outcome.position
    rated = best_moves(GameRecord(rules, setup.aim, ()), position)
    assert len(rated) == LISTED and rated[0].loss == 0
    assert all(
        each.line[0].move in moves_in(rules, position, each.line[0].piece.kind) or each.line[0].held
        for each in rated
    )
