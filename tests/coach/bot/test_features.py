from random import Random

import pytest

from blocks_tk import CLASSIC, MODERN, RETRO
from blocks_tk.coach.bot.features import FeatureCounter, Features
from blocks_tk.model.grid import Grid


def measured(board, rules=MODERN):
    bits = Grid.parse(rules.geometry, board).bits
    return Features(*FeatureCounter(rules.geometry, safe_height=10).measure(bits))


@pytest.mark.parametrize("rules", [RETRO, CLASSIC], ids=["retro", "classic"])
@pytest.mark.parametrize("seed", range(60))
def test_counts_agree_with_a_walk_over_the_cells(rules, seed):
    width, rng = rules.geometry.width, Random(seed)
    cells = rng.choice(["X.", "XXXX.", "X...."])
    board = ["".join(rng.choices(cells, k=width)) for _ in range(seed % 9)]
    columns = ["".join(row[x] for row in board).lstrip(".") for x in range(width)]
    features = measured(board, rules)
    assert features.height == max(map(len, columns))
    assert features.holes == sum(column.count(".") for column in columns)
    assert features.buried == sum(column.rstrip("X").count("X") for column in columns)
    rows = {y for column in columns for y, cell in enumerate(reversed(column)) if cell == "."}
    assert features.hole_rows == len(rows)


def test_the_deepest_well_is_free_and_a_second_is_not():
    one = measured(["XXXXXXXXX."] * 4)
    assert (one.ready, one.right_well, one.bumps, one.shafts) == (4, 4, 0, 0)
    two = measured([".XXXXXXXX."] * 3 + ["XXXXXXXXX."])
    assert (two.ready, two.pits, two.shafts) == (1, 2, 1)


@pytest.mark.parametrize("flip", [1, -1], ids=["left", "right"])
@pytest.mark.parametrize(
    ("picture", "slot"),
    [
        ("XXX....... XX...XXXXX XXX.XXXXXX", "slot_2"),
        ("XXX....... XX...XXXX. XXX.XXXXXX", "slot_1"),
        ("XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX", "slot_3"),
    ],
)
def test_a_t_slot_is_no_hole_where_spins_count(picture, slot, flip):
    board = [row[::flip] for row in picture.split()]
    features = measured(board)
    assert getattr(features, slot) == 1
    assert features.sealed == 0
    assert features.holes < measured(board, RETRO).holes
