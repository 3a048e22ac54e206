from collections import Counter
from itertools import pairwise

import pytest

from blocks_tk import CLASSIC, MODERN, RETRO, Model
from blocks_tk.model.rng import fork, roll


def dealt(rules, count, seed=1, queue=""):
    queue, pieces = Model(rules, seed, queue=queue).position.queue, []
    for _ in range(count):
        pieces.append(queue.pieces[0])
        queue = queue.advanced(rules.randomiser)
    return "".join(pieces)


def chi_squared(counts, odds):
    total = counts.total()
    return sum((counts[key] - total * share) ** 2 / (total * share) for key, share in odds.items())


def test_the_generator_gives_splitmix64s_published_numbers():
    first, state = roll(0, 1 << 64)
    assert (first, roll(state, 1 << 64)[0]) == (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4)


def test_streams_differ():
    assert len({fork(seed, stream) for seed in range(30) for stream in range(30)}) == 900


@pytest.mark.parametrize("rules", [CLASSIC, MODERN, RETRO])
def test_a_seed_decides_the_pieces(rules):
    seeds = (0, 1, 2, -1, 1 << 80 | 3)
    assert len({dealt(rules, 30, seed) for seed in seeds * 2}) == len(seeds)


def test_a_given_queue_comes_before_the_randomisers_pieces():
    assert dealt(MODERN, 23, queue="TTO") == "TTO" + dealt(MODERN, 20)


def test_bags_hold_one_of_each_in_a_fair_order():
    pieces = dealt(MODERN, 14_000)
    assert all(len(set(pieces[start : start + 7])) == 7 for start in range(0, len(pieces), 7))
    places = Counter((index % 7, kind) for index, kind in enumerate(pieces))
    assert len(places) == 49
    assert chi_squared(places, dict.fromkeys(places, 1 / 49)) < 80


def test_classic_draws_uniformly_and_independently():
    pairs = Counter(pairwise(dealt(CLASSIC, 20_000)))
    assert len(pairs) == 49
    assert chi_squared(pairs, dict.fromkeys(pairs, 1 / 49)) < 85


def test_retro_keeps_the_consoles_odds():
    order, pairs = "TJZOSLI", Counter(pairwise(dealt(RETRO, 70_000)))
    for last, number in zip(order, (2, 7, 8, 10, 11, 14, 18), strict=True):
        odds = Counter()
        for first in range(8):
            for second in range(8):
                again = first == 7 or order[first] == last
                odds[order[(second + number) % 7 if again else first]] += 1 / 64
        assert odds[last] == (4 if last in "OS" else 2) / 64
        assert chi_squared(Counter({kind: pairs[last, kind] for kind in order}), odds) < 22
