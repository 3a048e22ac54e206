from itertools import product

import pytest

from blocks_tk import MODERN, Action, Model
from blocks_tk.model.events import Cue
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Piece, Spin
from tests.model import oracle
from tests.model.play import INTO_WELL, WELL, bottom, cases, left, locks, modern, play, stack

GEOMETRY = MODERN.geometry
PILLAR = "....X....."


def at_level(level):
    return MODERN._replace(levels=MODERN.levels._replace(start=level))


@pytest.mark.parametrize(("kind", "turns"), list(product("IOTSZJL", range(4))))
def test_spawn_and_plain_turns(kind, turns):
    game, plain = modern(kind), oracle.Modern([], kind)
    assert (bottom(game), left(game)) == (19, 4 if kind == "O" else 3)
    play(game, "c" * turns)
    assert game.piece.cells == plain.cells((*plain.start[:2], turns % len(plain.shapes)))


@pytest.mark.parametrize("case", cases("kicks"))
def test_kicks_agree_with_other_engines(case):
    game = modern(case["piece"], case["board"])
    play(game, case["keys"] + "!")
    assert stack(game) == case["stack"]


@pytest.mark.parametrize("kind", "ITSZJL")
def test_every_kick_in_a_field_that_leaves_room_for_little_else(kind):
    plain = oracle.Modern([], kind)
    everywhere = set(product(range(10), range(40)))
    for turn, quarters in product(range(4), (1, 2, 3)):
        start, target = (3, 5, turn), (turn + quarters) % 4
        cells = plain.cells(start)
        piece = Piece(kind, turn, *map(min, zip(*cells, strict=True)), GEOMETRY.shapes[kind][turn])
        for dx, dy in product(range(-3, 4), repeat=2):
            room = cells | plain.cells((3 + dx, 5 + dy, target))
            plain.filled = everywhere - room
            bits = GEOMETRY.field - sum(1 << y * GEOMETRY.stride + x for x, y in room)
            expected, found = plain.turned(start, quarters), GEOMETRY.turned(bits, piece, quarters)
            assert (found and found[0].cells) == (expected and plain.cells(expected[0]))


def test_a_half_turns_fifth_test_does_not_upgrade_a_mini():
    rows = ["..X", "...", "X.X", "X..", "X.X"]
    bits = Grid.parse(GEOMETRY, [row + "." * 7 for row in rows]).bits
    piece, kick = GEOMETRY.turned(bits, Piece("T", 1, 1, 0, GEOMETRY.shapes["T"][1]), 2)
    assert piece.cells == {(1, 2), (1, 3), (1, 4), (0, 3)}
    assert GEOMETRY.spin(bits, piece, kick) is Spin.MINI


def test_the_field_and_the_previews():
    game = modern("TIOSZJL", ["TX#......."])
    assert game.rows() == ["." * 10] * 39 + ["TXX......."]
    assert game.previews == "IOSZJ"


def test_hold_takes_the_next_piece_then_swaps_and_works_once_a_piece():
    game = modern("TIOS")
    assert Cue.HELD in play(game, "cllsh")
    assert (game.piece.kind, game.position.hold, game.previews[:2]) == ("I", "T", "OS")
    assert play(game, "h") == []
    play(game, "!h")
    assert (game.piece, game.position.hold, game.previews[0]) == (modern("T").piece, "O", "S")


def test_a_piece_stays_on_row_20_if_there_is_no_room_below():
    assert bottom(modern("T", [PILLAR] * 20)) == 20


def test_block_out():
    game = modern("OT", ["...X......"] * 21)
    assert play(game, "!")[-1] is Cue.TOPPED_OUT
    assert (game.over, game.won, game.piece, game.wait()) == (True, False, None, None)


def test_block_out_by_a_piece_from_hold():
    game = modern("OT", ["...X......"] * 21)
    play(game, "h")
    assert game.over


@pytest.mark.parametrize(("height", "over"), [(19, False), (20, True)])
def test_lock_out_needs_all_four_cells_above_the_field(height, over):
    game = modern("TO", ["XXXX......"] * height)
    play(game, "lll!")
    assert game.over == over


def test_lock_out_even_if_it_clears_a_line():
    game = modern("I", ["XXX....XXX"] + [PILLAR] * 20)
    play(game, "!")
    assert (game.lines, game.over) == (1, True)


MS_PER_ROW = (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7)


@pytest.mark.parametrize(("level", "ms"), list(enumerate(MS_PER_ROW, 1)))
def test_gravity(level, ms):
    game = Model(Setup.of("marathon", options={"level": level}).rules, queue="O")
    elapsed = 0
    while bottom(game) > 1:
        elapsed += game.wait()
        game.advance(game.wait())
    assert elapsed / 18 == pytest.approx(ms, abs=0.56)
    assert 0 <= elapsed - 18_000 * (0.8 - 0.007 * (level - 1)) ** (level - 1) + 1e-6 < 1


@pytest.mark.parametrize(("level", "row"), [(18, 19), (19, 0), (200, 0)])
def test_gravity_is_instant_from_level_19(level, row):
    assert bottom(modern("O", rules=at_level(level))) == row


def test_instant_gravity_catches_a_sliding_piece_in_a_gap():
    game = modern("O", ["XX..XXXXXX"] * 3, at_level(19))
    play(game, "llll")
    assert (left(game), bottom(game)) == (2, 0)


def test_the_level_rises_every_ten_lines():
    game = modern("IIIII", [WELL] * 16 + ["X........."], at_level(3))
    game.load(game.position._replace(tally=game.position.tally._replace(lines=6)))
    rises = [(Cue.LEVELLED_UP in play(game, INTO_WELL), game.lines, game.level) for _ in range(4)]
    assert rises == [(False, 9, 3), (True, 13, 4), (False, 17, 4), (True, 21, 5)]


# Locking


def test_a_piece_rests_for_half_a_second_before_it_locks():
    game = modern("T")
    game.press(Action.SOFT_DROP)
    assert locks(game.advance(499)) == []
    assert [move.ms for move in locks(game.advance(1))] == [500]


@pytest.mark.parametrize("key", "lrcza")
def test_a_move_restarts_the_delay(key):
    game = modern("O")
    play(game, "s")
    game.advance(400)
    play(game, key)
    assert game.wait() == 500


@pytest.mark.parametrize("key", "lrczs")
def test_a_failed_move_neither_restarts_the_delay_nor_counts(key):
    game = modern("I", ["XXXXX.XXX."] * 10)
    play(game, "cs")
    game.advance(400)
    assert play(game, key * 20) == []
    assert game.wait() == 100


def test_the_fifteenth_move_locks_and_moves_before_the_first_touch_are_free():
    game = modern("O")
    assert locks(play(game, "lr" * 20 + "s" + "lr" * 7)) == []
    assert len(locks(play(game, "l"))) == 1


def test_a_new_lowest_row_restores_the_moves():
    game = modern("O", ["....XX...."])
    assert locks(play(game, "s" + "lr" * 6 + "rr" + "s" + "rl" * 7)) == []
    assert len(locks(play(game, "r"))) == 1


def test_with_no_moves_left_a_piece_in_the_air_locks_as_it_lands():
    game = modern("O", ["....XX...."])
    assert locks(play(game, "s" + "lr" * 6 + "rr" + "rl" * 3)) == []
    assert len(locks(play(game, "l"))) == 1


@pytest.mark.parametrize("wiggle", ["lr", "c", "z", "a", "cz", "zc", "clzr", "acs"])
@pytest.mark.parametrize("board", [[], ["XXX...XXXX"] * 2, ["X.X.X.X.X."] * 3])
def test_no_wiggle_keeps_a_piece_alive(board, wiggle):
    for kind in "IOTSL":
        game = modern(kind, board)
        play(game, "s")
        assert any(locks(play(game, key) + game.advance(100)) for key in wiggle * 300)


def test_kicks_cannot_keep_a_piece_in_the_air_for_ever():
    game = Model(MODERN, queue="S", board=["....X.....", "..X......."] + ["." * 10] * 16)
    play(game, "lllddcd")
    start = game.piece
    play(game, "ccccgg")  # four turns lift it by a row, and it falls back without touching
    assert game.piece == start
    assert locks(play(game, "ccccgg" * 60))
