"""A hint's line can be played, and does what its reason says."""

import pytest
from blocks_tk.coach.review.hints import hint

from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from blocks_tk.model.record import played
from blocks_tk.model.rulesets import MODERN

PRACTICE = Setup.of("practice")
T_SLOT = ["XXX.......", "XX...XXXXX", "XXX.XXXXXX"]


def advice(position, setup=PRACTICE):
    (found,) = hint(setup, position, True)
    return str(found.reason), played(setup.rules, position, *found.moves)


@pytest.mark.parametrize(
    ("board", "queue", "name", "lines"),
    [
        (T_SLOT, "TSZSZS", "a T-spin double", 2),
        (["XXXXXXXX..", *["XXXXXXXXX."] * 4], "ISZSZS", "a quad", 4),
        (["XXXX..XXXX"] * 4, "OOSZSZ", "a perfect clear", 2),
    ],
)
def test_the_line_ends_with_the_clear_that_it_names(board, queue, name, lines):
    reason, line = advice(opening(MODERN, queue=queue, board=board))
    assert reason == f"Piece {len(line)}, the {line[-1].piece.kind}, makes {name}."
    assert line[-1].outcome.clear.lines == lines


def holes(position):
    columns = map("".join, zip(*position.grid.board(), strict=True))
    return sum(column.lstrip(".").count(".") for column in columns)


def test_the_reasons_are_true_all_through_a_dig():
    board = ["XX.XXXXXXX", "XXXXXXX.XX", "X.XXXXXXXX", "XXXXX.XXXX"] * 3
    position, seen = opening(MODERN, 3, board=board), set()
    for _ in range(20):
        reason, line = advice(position)
        after = line[-1].outcome.position
        claims = {
            "makes a": after.tally.lines > position.tally.lines,
            "takes it down": len(after.grid.rows) < len(position.grid.rows),
            "fewer holes": holes(after) < holes(position),
            "garbage row": after.tally.dug > position.tally.dug,
        }
        seen |= (made := {claim for claim in claims if claim in reason})
        assert all(claims[claim] for claim in made), reason
        position = line[0].outcome.position
    assert len(seen) > 1


def test_the_line_stops_where_waiting_garbage_would_rise():
    setup = Setup.of("practice", options={"auto_garbage": 5})
    position = setup.position._replace(garbage=setup.position.garbage.received(2))
    assert len(advice(position, setup)[1]) == 1 < len(advice(setup.position, setup)[1])
