"""Surviving a lock or a clear above the field."""

from random import Random

import pytest

from blocks_tk import MODERN, Model
from blocks_tk.model.clock import NEVER
from blocks_tk.model.grid import Grid
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.position import spawn
from blocks_tk.model.reach import reachable
from blocks_tk.model.rulesets import modern
from blocks_tk.model.scoring import Chain
from tests.model import oracle
from tests.model.play import bottom, locks, play

CLUTCH = MODERN._replace(clutch=True, lock_out=NEVER)
TOWER = "....X....."


def after_a_high_clear(rules, tower, queue="IOT"):
    """An I has cleared row 20, and a tower of this height has come down on to that row."""
    board = [TOWER] * tower + ["XXX....XXX"] + [TOWER] * 20
    game = Model(rules, queue=queue, board=board)
    [move] = locks(play(game, "!"))
    assert move.outcome.rows == (20,)
    return game


@pytest.mark.parametrize("tower", [0, 1, 5, 18])
def test_a_blocked_piece_rises_after_a_clear_and_so_does_one_from_a_hold(tower):
    game = after_a_high_clear(CLUTCH, tower)
    assert (game.piece.kind, bottom(game)) == ("O", 20 + tower)
    play(game, "h")
    assert (game.piece.kind, bottom(game)) == ("T", 20 + tower)


def test_a_piece_that_fits_nowhere_ends_the_game():
    assert after_a_high_clear(CLUTCH, 19).over
    assert bottom(after_a_high_clear(CLUTCH, 19, "II")) == 39


@pytest.mark.parametrize("change", [{"clutch": False}, {"lock_out": 20}])
def test_both_rules_are_needed(change):
    assert after_a_high_clear(CLUTCH._replace(**change), 1).over


def test_no_piece_rises_after_a_lock_that_clears_nothing():
    game = after_a_high_clear(CLUTCH, 1)
    [move] = locks(play(game, "llll!"))
    assert (move.outcome.topped_out, game.over) == (False, True)


def test_a_position_that_is_loaded_remembers_its_clear():
    game = after_a_high_clear(CLUTCH, 3)
    piece = game.piece
    game.load(game.position)
    assert game.piece == piece is not None


def test_the_top_row_can_be_cleared():
    board = ["XXX....XXX"] + [TOWER] * 39
    game = Model(CLUTCH, queue="II")
    grid = Grid.parse(CLUTCH.geometry, board)
    game.load(game.position._replace(grid=grid, chain=Chain(combo=1)))
    [move] = locks(play(game, "!"))
    assert (move.outcome.rows, bottom(game)) == ((39,), 39)


@pytest.mark.parametrize("seed", range(12))
def test_places_agree_with_a_plain_search_up_to_the_top(seed):
    rng = Random(seed)
    options = rng.choice((4, 7, 10)), 10, rng.random() < 0.5, rng.random() < 0.5
    rules = modern(*options)._replace(clutch=True, lock_out=NEVER)
    board = oracle.random_board(rng, options[0], 30 - seed % 6)
    board[4:20] = ["X" * (options[0] - 1) + "."] * 16
    bits = Grid.parse(rules.geometry, board).bits
    for kind in KINDS:
        assert spawn(rules, bits, kind) is None
        found = reachable(rules, bits, kind, True, after_clear=True)
        expected = oracle.Custom(board, kind, *options, lift=True).search(True)
        assert {place.cells: place.spin for place in found} == expected, (board, kind)
