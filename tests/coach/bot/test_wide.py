"""The plain search is the wide one's oracle."""

from random import Random

import numpy as np
import pytest

from blocks_tk.coach.bot import wide_features, wide_places
from blocks_tk.coach.bot.evaluation import DIG, SCORE, learned
from blocks_tk.coach.bot.features import FeatureCounter
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.lockstep import together
from blocks_tk.coach.bot.network import trained
from blocks_tk.coach.bot.search import Budget, Search
from blocks_tk.coach.bot.wide import WideSearch
from blocks_tk.coach.bot.wide_places import _columns
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import hold, lock, opening
from blocks_tk.model.reach import reachable
from tests.benchmarks.selfplay import TETRIO_OPTIONS


class Thorough(Search):
    thorough = True


def random_stacks(rules, seed):
    """Careless play, with a liking for low places, leaves slots, holes and wells of every kind."""
    rng, position = Random(seed), opening(rules, seed)
    while moves := list(reachable(rules, position.grid.bits, position.kind)):
        move = min(rng.sample(moves, min(len(moves), 1 + seed % 9)), key=lambda each: each.piece.y)
        position = lock(rules, position, move.piece).position
        yield position.grid.bits


def test_features_agree_on_thousands_of_stacks():
    rules = Setup.of("versus").rules
    stacks = [bits for seed in range(300) for bits in random_stacks(rules, seed)]
    doubles = ["XXX.......", "XX...XXXXX", "XXX.XXXXXX"]
    triples = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]
    for board in (doubles, triples, triples + doubles[1:], [*triples[:4], "X.XXXXXXX."]):
        for rows in (board, [row[::-1] for row in board]):
            stacks.append(opening(rules, board=rows).grid.bits)
    counter = FeatureCounter(rules.geometry, 10)
    for some in (stacks, [bits for bits in stacks if rules.geometry.stack_height(bits) < 20]):
        expected = np.array([counter.measure(bits) for bits in some])
        assert expected.any(0).all()  # every feature occurs, each kind of slot too
        assert (expected == wide_features.measure(_columns(rules.geometry, some), 10)[0].T).all()


@pytest.mark.parametrize(
    ("mode", "options", "weights", "attacks"),
    [
        ("versus", {}, None, 0.2),
        ("versus", {}, None, 0.6),
        ("versus", TETRIO_OPTIONS, None, 0.2),
        ("versus", TETRIO_OPTIONS, None, 0.6),
        ("versus", {"goal_lines": 10}, SCORE, 0.2),
        ("dig", {}, DIG, 0),
        ("custom", {"hold": 0, "previews": 2}, SCORE, 0),
    ],
)
def test_it_finds_the_same_line_and_value_at_the_same_budget(mode, options, weights, attacks):
    rules, weights = Setup.of(mode, options=options).rules, weights or learned(trained())
    rng, position, budget = Random(1), opening(rules, 1), Budget(20, 6, 14)
    for _ in range(40):
        if rng.random() < attacks:
            position = position._replace(garbage=position.garbage.received(rng.randint(1, 7)))
        sight = VisibleState.of(rules, position, may_hold=rng.random() < 0.9)
        plain, wide = Thorough(rules, weights, sight), WideSearch(rules, weights, sight)
        assert list(wide.first_moves()) == list(plain.first_moves())
        best = plain.best(budget)
        assert wide.best(budget) == best
        if best is None or rules.goal.is_met(position.tally.lines, position.tally.dug):
            position = opening(rules, rng.randrange(1000))
            continue
        piece, spin, held = best.moves[0]
        position = lock(rules, hold(rules, position) if held else position, piece, spin).position


def test_searches_side_by_side_find_what_each_finds_alone(monkeypatch):
    monkeypatch.setattr(wide_places, "_REMEMBERED", 100)  # so that it forgets on the way
    searches, budget = [], Budget(20, 4, 14)
    for seed, weights in enumerate([SCORE, learned(trained()), DIG, SCORE]):
        rules = Setup.of("dig" if weights is DIG else "versus").rules
        sight = VisibleState.of(rules, opening(rules, seed))
        searches += [
            (rules, weights, sight._replace(bits=bits, grey=bits % 3 // 2, waiting=bits % 5))
            for bits in list(random_stacks(rules, seed))[::2]
        ]
    found = together(WideSearch(*each).seeking(budget) for each in searches)
    assert list(found) == [Thorough(*each).best(budget) for each in searches]
