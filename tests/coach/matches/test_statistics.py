"""What is counted of a round, and the positions that show each skill."""

import pytest

from blocks_tk.coach.matches.diagnosis import examples_in
from blocks_tk.coach.matches.statistics import COUNTED, STATISTICS, counts_of
from tests.coach.made_up import MATCH, play


def timed(moves, *times):
    return MATCH._replace(moves=[m._replace(ms=ms) for m, ms in zip(moves, times, strict=True)])


def figures(record, ms):
    return {name: each.of([counts_of(record, ms)]) for name, each in STATISTICS.items()}


def test_a_quad_through_garbage_under_attack():
    record = timed(play("XXXXXXXXX. " * 4 + "X.XXXXXXXX", "I1@9 O0@4", waiting=6), 500, 2000)
    counts, found = counts_of(record, 3000), figures(record, 3000)
    assert tuple(counts) == COUNTED and counts["usual ms"] == 500
    assert (found["pps"], found["apm"]) == (pytest.approx(2 / 3), 80)
    assert (found["vs"], found["app"], found["dig_rate"]) == (pytest.approx(800 / 3), 2, 2)
    assert (found["t_spin_rate"], found["messy_dig_rate"], found["hold_rate"]) == (None, 0, 0)
    assert (counts["cancelled"], counts["messy ms"]) == (4, 1500)


def test_a_statistic_is_a_ratio_of_totals_and_not_a_mean_of_rounds():
    rounds = [{"pieces": 10, "ms": 1000}, {"pieces": 10, "ms": 9000}]
    assert STATISTICS["pps"].of(rounds) == 2 and STATISTICS["pps"].of([]) is None
    assert STATISTICS["pps"].written(None) == "–"


def test_every_statistic_is_made_of_stored_counts():
    assert {name for each in STATISTICS.values() for name in each[1:3]} <= set(COUNTED)


def test_the_longest_think_on_a_low_stack_shows_speed_but_not_a_break():
    record = timed(play("", "O0@0 O0@2 O0@4 O0@6"), 5000, 5400, 7400, 30_000)
    assert examples_in(record) == {"speed": (2000, 2, "OOOOoo..../OOOOoo....")}


def test_a_piece_over_the_open_hole_shows_digging():
    record = timed(play("XXXX.XXXXX", "O0@0 O0@4 O0@8 O0@0"), 1, 2, 3, 4)
    assert examples_in(record)["digging"][:2] == (3, 1)


def test_a_plain_clear_on_a_low_stack_shows_attack_and_a_rise_shows_defence():
    assert examples_in(timed(play("####..#### " * 2 + ".#########", "O0@4"), 1))["attack"][0] == 2
    assert examples_in(timed(play("", "O0@4", waiting=5), 1))["defence"][:2] == (5, 0)
