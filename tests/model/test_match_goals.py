"""A match in which a player can finish."""

import pytest

from blocks_tk import MODERN, Model
from blocks_tk.model.clock import MS
from blocks_tk.model.contender import Contender
from blocks_tk.model.rules import Goal
from tests.model.play import INTO_WELL, WELL, send
from tests.model.test_versus import TOP_OUT, duel

FINISH, PLAY_ON = INTO_WELL, "!"


def race(goal):
    match = duel()
    rules = MODERN._replace(goal=goal)
    match._seat([Contender(Model(rules, queue="I", board=[WELL]), n, 2, 333) for n in (0, 1)])
    return match


@pytest.mark.parametrize(
    ("keys", "winner"),
    [
        ((FINISH, PLAY_ON), 0),
        ((PLAY_ON, FINISH), 1),
        ((FINISH, TOP_OUT), 0),
        ((TOP_OUT, FINISH), 1),
        ((TOP_OUT, PLAY_ON), 1),
        ((FINISH, FINISH), None),
    ],
)
def test_who_wins_the_round(keys, winner):
    match = race(Goal(lines=1))
    for player in (0, 1):
        send(match, keys[player], player)
    match.advance(1)
    won = (winner == 0, winner == 1)
    assert (match.over, match.round_winner, match.wins) == (True, winner, won)
    assert (match.result(0).won, match.result(1).won) == won


def test_a_finish_one_millisecond_later_is_too_late():
    match = race(Goal(lines=1))
    send(match, FINISH, 1)
    match.advance(1)
    assert (send(match, FINISH, 0), match.wins) == ([], (0, 1))


def test_lasting_to_a_time_goal_together_is_a_draw():
    match = race(Goal(time=300 * MS))
    match.advance(1000)
    assert (match.over, match.wins) == (True, (0, 0))


def test_at_a_time_goal_the_higher_score_wins():
    match = race(Goal(time=300 * MS))
    send(match, INTO_WELL, 1)
    match.advance(1000)
    assert (match.over, match.wins) == (True, (0, 1))
