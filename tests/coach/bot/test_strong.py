import subprocess
import sys
from random import Random

import pytest

from blocks_tk.coach.bot import strong
from blocks_tk.coach.bot.evaluation import SCORE
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.bot.network import DenseLayer, Network
from blocks_tk.coach.bot.search import Search
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.position import hold, lock, opening
from blocks_tk.model.reach import resting, resting_together, rows_for


def search_for(mode, **options):
    setup = Setup.of(mode, options=options)
    return StrongBot(setup).search(VisibleState.of(setup.rules, setup.position))


def test_the_packed_network_agrees_with_plain_arithmetic():
    rng = Random(1)

    def numbers(count):
        return [rng.randint(-9000, 9000) for _ in range(count)]

    layers = [
        DenseLayer([numbers(out) for _ in range(size)], numbers(out), 6)
        for size, out in ((9, 5), (5, 1))
    ]
    for _ in range(50):
        values = inputs = numbers(9)
        for weights, biases, shift in layers:
            sums = [
                bias + sum(row[n] * x for row, x in zip(weights, values, strict=True)) >> shift
                for n, bias in enumerate(biases)
            ]
            values = [max(each, 0) for each in sums]
        assert Network(layers).value(inputs) == sums[0]


@pytest.mark.parametrize(
    ("mode", "options", "has_network"),
    [
        ("versus", {}, True),
        ("ultra", {}, True),
        ("dig", {}, False),
        ("master", {}, False),
        ("retro", {}, False),
        ("custom", {"width": 8}, False),
        ("custom", {"hold": 0}, False),
    ],
)
def test_the_network_is_used_only_in_games_like_those_that_it_learned(mode, options, has_network):
    assert bool(search_for(mode, **options)[0].weights.network) == has_network


def test_without_numpy_it_has_the_same_value_and_a_smaller_budget(monkeypatch):
    monkeypatch.setattr(strong, "has_wide_search", lambda: False)
    search, budget = search_for("versus")
    assert type(search) is Search and search.weights.network
    assert budget.positions < strong.WIDEST.positions and search.best(budget)


def test_it_clears_a_row_rather_than_let_waiting_garbage_bury_it():
    setup = Setup.of("versus")
    position = opening(
        setup.rules, queue="IOOOOO", board=["XXX....XXX", *["XXXX.XXXXX"] * 13, "X.XXXXXXXX"]
    )
    position = position._replace(garbage=position.garbage.received(8))
    search, budget = StrongBot(setup).search(VisibleState.of(setup.rules, position))
    assert search.after(search.best(budget).moves[0]).state.risen == 0
    assert (
        Search(setup.rules, SCORE, VisibleState.of(setup.rules, position)).root.state.waiting == 0
    )


@pytest.mark.parametrize("options", [{}, {"srs_plus": 1, "all_spins": 1, "clutch": 1}])
@pytest.mark.parametrize("tallest", [6, 22])
def test_stacks_flooded_together_have_the_places_that_each_has_alone(options, tallest):
    rules, rng = Setup.of("versus", options=options).rules, Random(2)
    boards = [
        ["".join(rng.choices("X.", k=9)) + "." for _ in range(rng.randrange(tallest + 1))]
        for _ in range(25)
    ]
    stacks = [(opening(rules, board=board).grid.bits, rng.random() < 0.5) for board in boards]
    rows = rows_for(rules, (bits for bits, _ in stacks))
    size = rows * rules.geometry.stride
    for kind in "IOTSZJL":
        together = resting_together(rules, stacks, kind, rows)
        for index, (bits, after_clear) in enumerate(stacks):
            own = [
                (turn, places >> index * size & (1 << size) - 1, spin)
                for turn, places, spin in together
            ]
            alone = resting(rules, bits, kind, after_clear=after_clear)
            assert [each for each in own if each[1]] == [each for each in alone if each[1]]


@pytest.mark.parametrize("tenths", [3, 20, 50])
def test_an_opponent_keeps_the_pace_that_was_set_for_it(tenths):
    setup = Setup.of("versus", 1, {"bot": 3, "pace": tenths}, (BOT_HANDLING, BOT_HANDLING))
    game = play(setup, 12 if tenths > 3 else 25, levels=(1, 3)).game
    result = game.result(1)
    assert result.pieces * 10_000 / result.ms == pytest.approx(tenths, rel=0.12)


def test_asking_for_the_strongest_bot_does_not_load_numpy():
    code = (
        "import sys, blocks_tk.coach.review.analysis;"
        "from blocks_tk.coach.bot.levels import LEVELS, Setup, pilot_for;"
        "pilot_for(Setup.of('versus'), 1, len(LEVELS)); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("queue", ["TJLOSZ", "JTSLOZ"])
def test_following_its_hints_makes_a_perfect_clear_that_exists(queue):
    setup = Setup.of("practice")
    board = ["XXX.....XX", "XXX....XXX", "XXX...XXXX", "XXX....XXX"]
    position = opening(setup.rules, queue=queue, board=board, hold="I")
    for _ in range(4):
        piece, spin, held = (
            StrongBot(setup).suggest(VisibleState.of(setup.rules, position)).moves[0]
        )
        position = lock(
            setup.rules, hold(setup.rules, position) if held else position, piece, spin
        ).position
    assert not position.grid.bits
