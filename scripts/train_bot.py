"""Trains the bot's network by self-play, and writes `resources/bot/value.json`.

python -m scripts.train_bot [--rounds N] [--moves N] [--output FILE]

In each round the bot plays under random attacks with the network as it stands. Each position's
target is then a blend of what its search found and of what really followed, and the network is
fitted to the targets of the last few rounds. Seeds below a million are left for measuring.
"""

import argparse
import json
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

from blocks_tk.assets import asset
from blocks_tk.coach.bot.evaluation import WHOLE, Weights, learned
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.lockstep import alone
from blocks_tk.coach.bot.network import DenseLayer, Network, stack_inputs
from blocks_tk.coach.bot.search import Budget, Search
from blocks_tk.coach.bot.wide import WideSearch
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import Position, hold, lock, opening
from blocks_tk.model.rules import Rules

# NumPy comes last, since the bot limits it to one thread.
import numpy as np  # isort: skip
from blocks_tk.coach.bot.wide_features import Array  # isort: skip

FIRST_SEED, WORKERS, LONGEST_GAME = 1_000_000, 2, 400
BUDGET = Budget(positions=30, depth=4)
TETRIO_OPTIONS = dict.fromkeys(("srs_plus", "all_spins", "clutch", "tetrio_attack"), 1)
RULES = [Setup.of("versus", options=options).rules for options in ({}, {}, {}, TETRIO_OPTIONS)]
ATTACK_RATES = 0.0, 0.08, 0.14, 0.18, 0.22  # the chance, before each move, of 1 to 7 rows
TOP_OUT, HINDSIGHT = -9000, 0.55  # a loss's worth; the share of a target that is what followed
HIDDEN, UNIT = (48, 24), 256  # the layers' sizes; the value that the network's output of 1 means
REMEMBERED_ROUNDS, BATCH, PASSES = 6, 256, 8
_MIRRORED = str.maketrans("SZJL", "ZSLJ")


class Sample(NamedTuple):
    inputs: list[list[int]]  # of the position, and of its mirror image
    hand_made: list[int]  # the value of each without the network
    searched: float
    reward: int | None  # of the move that was made, unless that was not the best


def describe(
    rules: Rules, weights: Weights, position: Position, known: int
) -> tuple[list[int], int]:
    """The position as the end of a line would show it, with only `known` pieces in sight."""
    sight = VisibleState.of(rules, position)
    search = Search(rules, weights, sight._replace(pieces=sight.pieces[:known]))
    features, worth = (
        search.evaluator.counter.measure(sight.bits),
        search.evaluator.worth(sight.bits),
    )
    state = search.root.state
    inputs = stack_inputs(rules.geometry, sight.bits, features, worth) + search.context(state)
    return inputs, worth + search.bonus(state)


def mirrored(rules: Rules, position: Position) -> Position:
    grid = Grid.of(rules.geometry, [row[::-1] for row in position.grid.rows])
    return position._replace(grid=grid, hold=position.hold.translate(_MIRRORED))


def play(weights: Weights, seed: int) -> tuple[list[Sample], bool, int]:
    """One game's samples, whether it was lost, and its attack."""
    rng, samples = Random(seed), list[Sample]()
    rules, rate = rng.choice(RULES), rng.choice(ATTACK_RATES)
    position = opening(rules, seed)
    while len(samples) < LONGEST_GAME:
        if rng.random() < rate:
            position = position._replace(garbage=position.garbage.received(rng.randint(1, 7)))
        search = WideSearch(rules, weights, VisibleState.of(rules, position))
        first_moves = list(islice(search.first_moves(), BUDGET.widest))
        best = alone(search.deepening(first_moves, BUDGET))
        if best is None:
            return samples, True, position.tally.attack
        # Now and then a worse move is made, so that the network also learns what those lead to.
        move = rng.choice(first_moves).moves[0] if rng.random() < 0.03 else best.moves[0]
        known = rng.choice((0, 0, 1, 2, 3, 4, 5))
        views = [
            describe(rules, weights, each, known) for each in (position, mirrored(rules, position))
        ]
        inputs, hand_made = map(list, zip(*views, strict=True))
        reward = max(search.after(move).earned, TOP_OUT) if move == best.moves[0] else None
        samples.append(Sample(inputs, hand_made, max(best.value, TOP_OUT), reward))
        outcome = lock(
            rules, hold(rules, position) if move.held else position, move.piece, move.spin
        )
        position = outcome.position
        if outcome.topped_out:
            return samples, True, position.tally.attack
    return samples, False, position.tally.attack


def gather(layers: list[DenseLayer], first_seed: int, moves: int) -> tuple[Array, Array, int, int]:
    """Inputs and targets from about that many moves, with the games lost and the attack made."""
    weights, seed = learned(Network(layers)), first_seed
    inputs, targets, losses, attack = list[list[int]](), list[float](), 0, 0
    while len(targets) < 2 * moves:
        samples, lost, rows = play(weights, seed := seed + 1)
        losses, attack = losses + lost, attack + rows
        later = TOP_OUT if lost else None
        for sample in reversed(samples):
            target = sample.searched
            if later is not None and sample.reward is not None:
                target += HINDSIGHT * (sample.reward + later * weights.discount / WHOLE - target)
            later = round(target)
            inputs += sample.inputs
            targets += [target - value for value in sample.hand_made]
    return np.array(inputs, np.float32), np.array(targets, np.float32), losses, attack


class Learner:
    """The network in floats, on standardised inputs, fitted by Adam with a clipped error."""

    def __init__(self, inputs: Array) -> None:
        self._rng = np.random.default_rng(0)
        self._mean, self._spread = inputs.mean(0), np.maximum(inputs.std(0), 0.5)
        self._parameters: list[Array] = []
        for before, after in pairwise((inputs.shape[1], *HIDDEN, 1)):
            weights = self._rng.normal(0, (1 / before) ** 0.5, (before, after))
            self._parameters += [weights.astype(np.float32), np.zeros(after, np.float32)]
        self._moments = [np.zeros((2, *each.shape), np.float32) for each in self._parameters]

    def fit(self, inputs: Array, targets: Array, rate: float) -> float:
        """Returns the mean error at the end."""
        inputs, targets = (inputs - self._mean) / self._spread, targets[:, None] / UNIT
        steps = PASSES * len(inputs) // BATCH
        for step in range(steps):
            batch = self._rng.integers(len(inputs), size=BATCH)
            values = self._forward(inputs[batch])
            slope = np.clip(values.pop() - targets[batch], -8, 8) / BATCH
            for layer in reversed(range(len(values))):
                gradients = values[layer].T @ slope, slope.sum(0)
                slope = (slope @ self._parameters[2 * layer].T) * (values[layer] > 0)
                for index, gradient in enumerate(gradients, 2 * layer):
                    self._descend(index, gradient, rate * min(step / 100, 1.02 - step / steps))
        return float(abs(self._forward(inputs[:20_000])[-1] - targets[:20_000]).mean()) * UNIT

    def layers(self) -> list[DenseLayer]:
        """In whole numbers. Hidden values are kept 256 times their size."""
        first, first_biases, second, second_biases, last, last_bias = self._parameters
        first = first / self._spread[:, None]

        def dense(weights: Array, biases: Array, gain: int, unit: int, shift: int) -> DenseLayer:
            whole = np.round(weights * gain * 2**shift)
            return DenseLayer(
                whole.astype(int).tolist(),
                np.round(biases * unit * 2**shift).astype(int).tolist(),
                shift,
            )

        return [
            dense(first, first_biases - self._mean @ first, 256, 256, 6),
            dense(second, second_biases, 1, 256, 10),
            dense(last, last_bias, UNIT // 256, UNIT, 10),
        ]

    def _forward(self, inputs: Array) -> list[Array]:
        values = [inputs]
        for layer in range(len(HIDDEN) + 1):
            sums = values[-1] @ self._parameters[2 * layer] + self._parameters[2 * layer + 1]
            values.append(np.maximum(sums, 0) if layer < len(HIDDEN) else sums)
        return values

    def _descend(self, index: int, gradient: Array, rate: float) -> None:
        mean, square = self._moments[index]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        self._parameters[index] -= rate * (
            mean / (np.sqrt(square) + 1e-7) + 0.02 * self._parameters[index]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--moves", type=int, default=12_000, help="in each round")
    parser.add_argument("--output", type=Path, default=asset("bot", "value.json"))
    args, started = parser.parse_args(), time.monotonic()
    size = len(describe(RULES[0], learned(Network([])), opening(RULES[0]), 0)[0])
    layers, learner = (
        [DenseLayer([[0]] * size, [0], 0)],
        None,
    )  # at first, the hand-made value alone
    memory: deque[tuple[Array, Array]] = deque()
    with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:
        for number in range(1, args.rounds + 1):
            seeds = [FIRST_SEED * (number * WORKERS + worker) for worker in range(WORKERS)]
            parts = list(
                pool.map(gather, [layers] * WORKERS, seeds, [args.moves // WORKERS] * WORKERS)
            )
            inputs, targets, losses, attacks = zip(*parts, strict=True)
            memory.append((np.concatenate(inputs), np.concatenate(targets)))
            # Early targets go stale quickly, so the memory starts short.
            while len(memory) > min(1 + number // 3, REMEMBERED_ROUNDS):
                memory.popleft()
            learner = learner or Learner(memory[0][0])
            all_inputs, all_targets = map(np.concatenate, zip(*memory, strict=True))
            error = learner.fit(all_inputs, all_targets, 0.004 * (1.2 - number / args.rounds))
            layers, moves = learner.layers(), len(memory[-1][1]) // 2
            args.output.write_text(
                json.dumps([each._asdict() for each in layers], separators=(",", ":")) + "\n"
            )
            print(
                f"Round {number}: {sum(attacks) / moves:.3f} attack a piece, "
                f"{1000 * sum(losses) / moves:.1f} top-outs in 1,000 pieces, "
                f"mean error {error:.0f}, {time.monotonic() - started:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
