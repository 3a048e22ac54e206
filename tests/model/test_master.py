"""Master's delays and grades."""

from itertools import cycle, pairwise

import pytest

from blocks_tk import MODERN, Handling, Model
from blocks_tk.model.clock import MS
from blocks_tk.model.pieces import Spin
from blocks_tk.model.rulesets import MASTER
from blocks_tk.model.scoring import NO_CHAIN


def score_of(clears, lines):
    """The score for repeating `clears` up to `lines`, with no combos."""
    score, done, chain = 0, 0, NO_CHAIN
    clears = cycle(clears)
    while done < lines:
        level, rows = MASTER.levels.at(done), next(clears)
        clear, chain = MASTER.scoring.judge(chain._replace(combo=0), level, rows, Spin.NONE, False)
        score, done = score + clear.points, done + rows
    return score


def test_the_first_piece_appears_on_the_floor_after_the_countdown():
    game = Model(MASTER)
    game.advance(1499)
    assert game.piece is None
    game.advance(1)
    assert (game.piece.y, game.wait()) == (0, 500)


def test_every_delay_shrinks_at_every_level_and_the_auto_shift_can_always_charge():
    assert MASTER.levels.at(MASTER.goal.lines - 1) == 20
    for times in MASTER.delays:
        assert all(times[level] > times[level + 1] for level in range(1, 20))
    assert MASTER.lock_time(20) == 250 * MS
    assert MASTER.entry_time(20, 0, 0, 0) > Handling().das * MS


@pytest.mark.parametrize(
    ("clears", "lines", "grade"),
    [
        ([1], 0, "9"),
        ([1], 10, "8"),
        ([2], 10, "7"),
        ([1], 200, "S1"),
        ([4, 2, 2], 200, "S6"),
        ([4, 4, 4, 4, 2, 1, 1], 200, "M"),
    ],
)
def test_grades_follow_the_style_of_play(clears, lines, grade):
    assert MASTER.grade(score_of(clears, lines), won=lines == 200) == grade


def test_each_grade_begins_at_its_score_and_the_top_one_needs_the_goal():
    for (_, name), (least, higher) in pairwise(MASTER.grades):
        assert MASTER.next_grade_at(least - 1) == least
        assert (MASTER.grade(least - 1, True), MASTER.grade(least, True)) == (name, higher)
    top = MASTER.grades[-1][0]
    assert (MASTER.grade(top, False), MASTER.next_grade_at(top)) == ("S9", None)


def test_other_rules_have_no_grades():
    assert (MODERN.grade(10**6, True), MODERN.next_grade_at(0)) == ("", None)
