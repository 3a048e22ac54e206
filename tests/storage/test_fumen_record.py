"""Rows that a picture shows already full are no work of its move."""

import pytest

from blocks_tk.coach.review.analysis import review
from blocks_tk.i18n import Refusal
from blocks_tk.storage.fumen import Page, record_of
from blocks_tk.storage.fumen_codec import piece_at

FULL = "X" * 10


def moves_in(pictures):
    return record_of(Page(*picture) for picture in pictures).moves


def test_full_rows_are_not_credited():
    (move,) = moves_in([([FULL] * 4, piece_at("O", 0, 0, 4))])
    assert (move.outcome.rows, move.outcome.clear.points) == ((), 0)
    assert move.outcome.position.grid.board() == ["OO........"] * 2


def test_the_move_keeps_the_row_that_it_fills():
    (move,) = moves_in([([FULL, "XXXXXX....", FULL], piece_at("I", 0, 6, 1))])
    assert move.outcome.rows == (0,)


@pytest.mark.parametrize("x", [0, 3, 8])
def test_full_rows_do_not_change_the_grade(x):
    def judged(below):
        board, y = ["XXX..XXX.."] + [FULL] * below, below + (x == 0)
        (verdict,) = review(record_of([Page(board, piece_at("O", 0, x, y))]))
        return verdict.grade, verdict.loss, str(verdict.reason), verdict.move.outcome.clear

    assert judged(4) == judged(0)


def test_a_piece_inside_a_full_row_is_refused():
    with pytest.raises(Refusal, match="overlaps"):
        list(moves_in([([FULL], piece_at("O", 0, 0, 0))]))
