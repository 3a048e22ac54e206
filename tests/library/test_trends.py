"""The points of Progress, and when it claims a gain."""

import random

import pytest

from blocks_tk.library.trends import FEWEST, Gain, Series


def series(values, **kind):
    return Series(range(len(values)), values, **kind)


def test_a_gain_needs_enough_games_on_both_sides():
    assert series([10] * FEWEST + [20] * (FEWEST - 1)).gain() is None
    assert series([10] * FEWEST + [20] * FEWEST).gain() == Gain(FEWEST, 10, 20)


def test_neither_a_loss_nor_one_great_game_nor_a_constant_is_a_gain():
    falling = [20] * 20 + [10] * 20
    assert series(falling).gain() is None and series(falling, lower_is_better=True).gain()
    assert series([10] * 39 + [10_000]).gain() is None
    assert series([0] * 40, is_rate=True).gain() is None


@pytest.mark.parametrize(("now", "is_gain"), [(1040, 0), (1041, 1), (960, 0), (959, 1)])
def test_a_gain_is_a_change_of_more_than_four_percent(now, is_gain):
    gain = series([1000] * 16 + [now] * 16, lower_is_better=now < 1000).gain()
    assert gain == ((16, 1000, now) if is_gain else None)


def test_luck_seldom_passes_for_a_gain_and_a_real_one_is_seen():
    rng = random.Random(1)

    def claims(gain):
        players = ([rng.gauss(100 + gain * n / 60, 10) for n in range(60)] for _ in range(300))
        return sum(bool(series(values).gain()) for values in players)

    assert claims(0) <= 1 and claims(40) >= 290


def test_a_slow_gain_shows_over_a_long_history():
    rng = random.Random(1)
    values = [rng.gauss(100 + n / 30, 15) for n in range(700)]
    assert series(values[:100]).gain() is None and series(values).gain()


def test_the_nearest_comparison_comes_first():
    assert series([1] * 16 + [2] * 80 + [3] * 16).gain() == (96, 2, 3)


def test_lately_is_the_median_of_the_last_16_and_a_rate_their_mean():
    assert series(range(100)).lately == 91.5
    assert series([0, 0, 0, 100], is_rate=True).lately == 25


def test_each_of_up_to_60_games_is_a_point_and_more_share_them():
    assert series([5, 99, 7]).points() == [(0, 5), (1, 99), (2, 7)]
    assert len(series(range(60)).points()) == 60 and series([]).points() == []
    assert series(range(180)).points()[:2] == [(2, 1), (5, 4)]


def test_a_rate_is_that_of_the_last_ten_games():
    points = series([100] * 10 + [0] * 5, is_rate=True).points()
    assert [value for _date, value in points[9:]] == [100, 90, 80, 70, 60, 50]
