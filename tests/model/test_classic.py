import pytest

from blocks_tk import CLASSIC, Action, Model
from tests.model.oracle import filled_cells
from tests.model.play import bottom, cases, left, locks, play, seen, stack

SHAPES = cases("classic-shapes")
GAP_FOR_O = "X" * 8 + ".." + "X" * 8
PILLAR = "." * 8 + "XX" + "." * 8


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("kind", "IOTSZJL")
def test_the_matrices_are_the_originals(kind, turns):
    game = Model(CLASSIC, queue=kind)
    play(game, "c" * turns)
    assert game.piece.cells == {(7 + x, 25 + y) for x, y in filled_cells(SHAPES[kind][turns])}


@pytest.mark.parametrize("case", cases("classic-games"))
def test_games_end_as_the_originals_do(case):
    game = Model(CLASSIC, queue=case["queue"])
    play(game, case["keys"])
    assert (game.score, game.over) == (case["score"], case["over"])
    assert game.over or stack(game) == case["stack"]


def test_the_field_and_the_preview():
    game = Model(CLASSIC, queue="TIO")
    assert (game.rows(), game.previews) == (["." * 18] * 29, "I")


@pytest.mark.parametrize("key", "!zah")
def test_later_games_moves_do_nothing(key):
    game = Model(CLASSIC, queue="T")
    before = seen(game)
    assert play(game, key) == []
    assert seen(game) == before


def test_keys_do_not_restart_gravity():
    game = Model(CLASSIC, queue="O")
    game.advance(499)
    play(game, "dlc")
    assert bottom(game) == 25
    game.advance(1)
    assert bottom(game) == 24


def test_down_never_locks_and_scores_nothing():
    game = Model(CLASSIC, queue="OT")
    play(game, "d" * 40)
    game.press(Action.SOFT_DROP)
    assert locks(game.advance(499)) == []
    assert len(locks(game.advance(1))) == 1
    assert (game.piece.kind, game.score) == ("T", 0)


@pytest.mark.parametrize("rows", [1, 2, 3, 4])
def test_each_row_scores_100(rows):
    game = Model(CLASSIC, queue="I", board=["X" * 9 + "." + "X" * 8] * rows)
    play(game, "d" * 30 + "g")
    assert (game.score, game.lines) == (100 * rows, rows)


def test_gravity_never_speeds_up_and_chains_score_no_more():
    game = Model(CLASSIC, queue="O" * 13, board=[GAP_FOR_O] * 24)
    play(game, ("d" * 30 + "g") * 12)
    assert (game.score, game.wait()) == (2400, 500)


def test_a_turn_at_the_wall_does_not_kick():
    game = Model(CLASSIC, queue="I")
    play(game, "l" * 12)
    upright = game.piece
    play(game, "c")
    assert (game.piece, left(game)) == (upright, 0)


# The original's faults


def test_a_piece_cannot_turn_into_blocks():
    board = [".......X.........."] + [
        "." * 18
    ] * 26  # free one row below the flat I, but not in place
    game = Model(CLASSIC, queue="I", board=board)
    upright = game.piece
    play(game, "c")
    assert game.piece == upright


def test_a_piece_can_turn_on_the_floor():
    game = Model(CLASSIC, queue="T")
    play(game, "c" + "d" * 30 + "c")
    assert game.piece.cells == {(8, 0), (9, 0), (10, 0), (9, 1)}


def test_colours_move_down_with_their_rows():
    game = Model(CLASSIC, queue="O", board=["SZ" + "." * 15 + "L", "J" + "." * 17, GAP_FOR_O])
    play(game, "d" * 30 + "g")
    assert game.rows()[-3:] == ["." * 18, "SZ" + "." * 15 + "L", "J.......OO........"]


@pytest.mark.parametrize("row", [24, 25, 26])
def test_a_full_row_among_the_top_five_is_cleared(row):
    game = Model(CLASSIC, queue="OO", board=[GAP_FOR_O] + [PILLAR] * row)
    play(game, "ddg")
    assert game.score == 100


def test_game_over_is_judged_after_the_clears():
    game = Model(CLASSIC, queue="OO", board=[GAP_FOR_O] * 2 + [PILLAR] * 26)
    play(game, "g")
    assert (game.score, game.over) == (200, False)


@pytest.mark.parametrize(("height", "over"), [(25, False), (26, True)])
def test_a_block_in_the_top_two_rows_ends_the_game(height, over):
    game = Model(CLASSIC, queue="OO", board=["XX" + "." * 16] * height)
    assert len(locks(play(game, "l" * 8 + "dg"))) == 1
    assert game.over == over


def test_a_new_piece_never_appears_on_blocks():
    game = Model(CLASSIC, queue="OI", board=[PILLAR] * 26)
    play(game, "ll" + "d" * 30 + "g")
    assert (game.over, game.piece) == (True, None)


def test_gravity_goes_by_the_clock_and_can_be_slept_through():
    game = Model(CLASSIC, queue="O")
    for _ in range(1000):
        game.advance(0)
    assert (bottom(game), game.wait()) == (26, 500)
    game.advance(5200)
    assert (bottom(game), game.wait()) == (16, 300)


def test_a_new_game_keeps_nothing_of_the_last():
    fresh = seen(Model(CLASSIC, queue="O", board=[GAP_FOR_O]))
    game = Model(CLASSIC, queue="O", board=[GAP_FOR_O])
    play(game, "d" * 30 + "g")
    assert game.score == 100
    assert seen(Model(CLASSIC, queue="O", board=[GAP_FOR_O])) == fresh
