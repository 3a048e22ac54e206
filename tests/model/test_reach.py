from collections import Counter
from random import Random

import pytest

from blocks_tk import CLASSIC, MODERN, RETRO, placements
from blocks_tk.model.reach import reachable
from tests.model import oracle
from tests.model.play import cases


@pytest.mark.parametrize("case", cases("placements"))
def test_counts_agree_with_other_engines(case):
    found = placements(MODERN, case["board"], case["piece"])
    assert len({place.cells for place in found}) == len(found) == case["count"]
    assert len(oracle.Modern(case["board"], case["piece"]).search()) == case["count"]


def boards_after(board, kind):
    for place in placements(MODERN, board, kind):
        filled = oracle.filled_cells(board) | place.cells
        rows = ["".join(".X"[(x, y) in filled] for x in range(10)) for y in range(len(board) + 4)]
        yield tuple(row for row in reversed(rows) if "." in row and "X" in row)


@pytest.mark.parametrize(
    ("queue", "counts"),
    [
        ("IOLJ", [17, 153, 5266, 188_374]),
        ("TIOL", [34, 600, 5578, 201_082]),
        ("IIII", [17, 289, 5069, 92_025]),
    ],
)
def test_perft(queue, counts):
    boards, found = Counter({(): 1}), []
    for kind in queue[:-1]:
        parents, boards = boards, Counter()
        for board, ways in parents.items():
            for after in boards_after(board, kind):
                boards[after] += ways
        found.append(boards.total())
    last = sum(ways * len(placements(MODERN, board, queue[-1])) for board, ways in boards.items())
    assert [*found, last] == counts


@pytest.mark.parametrize("half_turns", [False, True])
@pytest.mark.parametrize(
    ("rules", "search", "boards", "spins"),
    [
        (CLASSIC, oracle.Classic, 15, {oracle.NONE}),
        (RETRO, oracle.Retro, 22, {oracle.NONE}),
        (MODERN, oracle.Modern, 60, {oracle.NONE, oracle.MINI, oracle.FULL}),
    ],
)
def test_places_and_spins_agree_with_a_plain_search(rules, search, boards, spins, half_turns):
    rng, met = Random(half_turns), set()
    for number in range(boards):
        height = (2 * number + half_turns) % min(search.height + 1, 29)
        board = oracle.random_board(rng, search.width, height)
        for kind in "IOTSZJL":
            expected = search(board, kind).search(half_turns)
            found = placements(rules, board, kind, half_turns=half_turns)
            assert {place.cells: place.spin for place in found} == expected, (board, kind)
            assert len(found) == len(expected)
            met.update(expected.values())
    assert met == spins


@pytest.mark.parametrize("rules", [CLASSIC, MODERN, RETRO])
def test_a_piece_that_cannot_appear_has_no_place(rules):
    assert list(reachable(rules, rules.geometry.field, "T")) == []
