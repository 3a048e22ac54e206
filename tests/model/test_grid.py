from blocks_tk import MODERN, Model
from blocks_tk.model.grid import Grid
from tests.model.play import INTO_WELL, WELL, locks, play

GEOMETRY = MODERN.geometry


def test_painting_and_erasing_a_cell():
    painted = Grid().painted(GEOMETRY, 9, 1, "T")
    assert painted == Grid.parse(GEOMETRY, [".........T", ".........."])
    assert painted.painted(GEOMETRY, 9, 1, ".") == Grid()


def test_rows_that_are_apart_clear_together():
    game = Model(MODERN, queue="I", board=[WELL, ".SSSSSSSS.", WELL, "Z.ZZZZZZZ."])
    [move] = locks(play(game, INTO_WELL))
    assert move.outcome.rows == (3, 1)
    assert game.rows()[-3:] == ["..........", ".SSSSSSSSI", "Z.ZZZZZZZI"]


def test_a_game_does_not_share_the_lists_that_it_takes_and_gives():
    board = [WELL]
    game = Model(MODERN, board=board)
    board.clear()
    game.rows().clear()
    assert game.rows()[-1] == WELL
