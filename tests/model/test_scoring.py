"""Each line of the score and attack tables, played on a board."""

import pytest

from blocks_tk import MODERN, Model
from blocks_tk.model.pieces import Spin
from blocks_tk.model.scoring import Chain
from tests.model.play import INTO_WELL, WELL, locks, modern, play

SPARE = "X........."  # keeps a clear from being perfect
ROOF = ["XX........", "X........."]
SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
MINI_DOUBLE = ["XX........", "..........", "X.........", "X..XXXXXXX", "X.XXXXXXXX"]

# Name -> (piece, board, keys, lines, spin, points, rows sent)
MOVES = {
    "nothing": ("I", [], INTO_WELL, 0, Spin.NONE, 0, 0),
    "single": ("I", [WELL], INTO_WELL, 1, Spin.NONE, 100, 0),
    "double": ("I", [WELL] * 2, INTO_WELL, 2, Spin.NONE, 300, 1),
    "triple": ("I", [WELL] * 3, INTO_WELL, 3, Spin.NONE, 500, 2),
    "quad": ("I", [SPARE] + [WELL] * 4, INTO_WELL, 4, Spin.NONE, 800, 4),
    "mini": ("T", [".XXXXXXXX."], "lllsc!", 0, Spin.MINI, 100, 0),
    "mini single": ("T", [".XXXXXXXXX"], "lllsc!", 1, Spin.MINI, 200, 0),
    "mini double": ("T", MINI_DOUBLE, "ccslllz!", 2, Spin.MINI, 400, 1),
    "spin": ("T", [SLOT[0], "XXX...XXX.", "XXXX.XXXX."], "csc!", 0, Spin.FULL, 400, 0),
    "spin single": ("T", [SLOT[0], "XXX...XXX.", SLOT[2]], "csc!", 1, Spin.FULL, 800, 2),
    "spin double": ("T", SLOT, "csc!", 2, Spin.FULL, 1200, 4),
    "spin triple": (
        *("T", [*ROOF, "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"], "sllc!"),
        *(3, Spin.FULL, 1600, 6),
    ),
    "mini upgraded by test 5": (
        *("T", [*ROOF, "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX"], "sllc!"),
        *(2, Spin.FULL, 1200, 4),
    ),
}
PERFECT = {
    "perfect single": ("I", ["XXX....XXX"], "!", 1, Spin.NONE, 100 + 800, 10),
    "perfect double": ("O", ["XXXX..XXXX"] * 2, "!", 2, Spin.NONE, 300 + 1200, 10),
    "perfect triple": ("L", ["XXX..XXXXX"] + ["XXXX.XXXXX"] * 2, "z!", 3, Spin.NONE, 2300, 10),
    "perfect quad": ("I", [WELL] * 4, INTO_WELL, 4, Spin.NONE, 800 + 2000, 10),
}


def made(name, level=1, combo=0, back_to_back=False, lines=0):
    """The outcome of a move. Drop points are switched off, so the score is the clear's alone."""
    kind, board, keys, *_ = (MOVES | PERFECT)[name]
    scoring = MODERN.scoring._replace(soft_drop_points=0, hard_drop_points=0)
    rules = MODERN._replace(levels=MODERN.levels._replace(start=level), scoring=scoring)
    game = modern(kind, board, rules)
    tally = game.position.tally._replace(lines=lines)
    game.load(game.position._replace(chain=Chain(combo, back_to_back), tally=tally))
    [move] = locks(play(game, keys))
    assert game.score == move.outcome.clear.points
    return move.outcome


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize("name", MOVES | PERFECT)
def test_points_and_rows_sent(name, level):
    *_, lines, spin, points, sent = (MOVES | PERFECT)[name]
    outcome = made(name, level)
    assert outcome.clear[:3] == (lines, spin, name in PERFECT)
    assert (outcome.clear.points, outcome.sent) == (points * level, sent)


@pytest.mark.parametrize("name", MOVES)
def test_back_to_back(name):
    *_, lines, spin, points, sent = MOVES[name]
    difficult = lines == 4 or bool(lines and spin)
    outcome = made(name, back_to_back=True)
    expected = (points * 1.5, sent + 1) if difficult else (points, sent)
    assert (outcome.clear.points, outcome.sent) == expected
    assert outcome.position.chain.back_to_back == (difficult or not lines)
    assert made(name).position.chain.back_to_back == difficult


def test_a_back_to_back_perfect_quad_scores_3200_and_sends_10_in_all():
    outcome = made("perfect quad", back_to_back=True)
    assert (outcome.clear.points, outcome.sent) == (3200, 10)
    assert made("perfect quad", combo=6).sent == 10


@pytest.mark.parametrize(
    ("combo", "rows"), list(enumerate((0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5)))
)
def test_combos(combo, rows):
    outcome = made("single", level=2, combo=combo)
    assert (outcome.clear.points, outcome.sent) == (2 * (100 + 50 * combo), rows)


def test_combo_points_take_no_back_to_back_factor():
    outcome = made("quad", combo=2, back_to_back=True)
    assert (outcome.clear.points, outcome.sent) == (1200 + 100, 4 + 1 + 1)


@pytest.mark.parametrize("name", ["nothing", "mini", "spin"])
def test_a_lock_without_a_clear_ends_the_combo(name):
    assert made(name, combo=3).position.chain.combo == 0


def test_chains_carry_from_move_to_move():
    game = modern("IIOI", [SPARE] + [WELL] * 12)
    clears = [move.outcome.clear for move in locks(play(game, INTO_WELL * 2 + "!" + INTO_WELL))]
    assert [clear.points for clear in clears] == [800, 1250, 0, 1200]


def test_points_go_by_the_level_before_the_clear():
    assert made("quad", lines=9).clear.points == 800


def test_drops_score_by_the_row_whatever_the_level():
    game = Model(MODERN._replace(levels=MODERN.levels._replace(start=2)), queue="O")
    game.advance(793)
    play(game, "ddd")
    assert game.score == 3
    play(game, "!")
    assert game.score == 3 + 2 * 15


@pytest.mark.parametrize(
    ("kind", "board", "keys"),
    [
        ("T", MINI_DOUBLE[2:], "lllc!"),  # fell in after its turn
        ("T", ["X.........", "..........", "X.X......."], "slll!"),  # slid in
        ("T", ["XXX...XXXX", "XXXX.XXXXX"], "csc!"),  # two corners
    ],
)
def test_what_is_no_spin(kind, board, keys):
    [move] = locks(play(modern(kind, board), keys))
    assert move.outcome.clear.spin is Spin.NONE


def test_a_spin_counts_when_the_piece_locks_by_itself_and_after_a_failed_shift():
    [move] = locks(play(modern("T", SLOT), "csclg"))
    assert move.outcome.clear.spin is Spin.FULL
