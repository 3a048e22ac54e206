"""Tune one set of the bot's weights by self-play: python -m tests.benchmarks.tune SET [ROUNDS].

An evolution strategy scales each weight and never changes its sign, so the review's reasons keep
their meaning. It starts from the set in `evaluation.py` and prints the weights to put there.
"""

import math
import random
import sys
from statistics import fmean

from blocks_tk.coach.bot import evaluation as sets
from blocks_tk.coach.bot.evaluation import Rewards, Weights
from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.search import FULL, Budget
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from tests.benchmarks.selfplay import bot, game, made

TUNING_SEEDS, UNSEEN_SEEDS = 1_000_000, 2_000_000  # where each range starts; benchmarks stay below
PAIRS, SPREAD = 8, 0.3
QUICK = Budget(positions=9, depth=4)


def score(weights, seed, budget):
    """Points for each piece of Ultra."""
    rules, pieces = Setup.of("ultra").rules, 240
    *_, last = game(rules, opening(rules, seed), bot(rules, weights, budget), pieces)
    return last.outcome.position.tally.score / pieces


def quads(weights, seed, budget):
    """Points for each piece and level of Retro, fast or slow; a top-out forfeits the rest."""
    level, pieces = (9, 15, 18)[seed % 3], 250
    rules = Setup.of("retro", options={"level": level}).rules
    *_, last = game(rules, opening(rules, seed), bot(rules, weights, budget), pieces)
    tally = last.outcome.position.tally
    return tally.score / pieces / (level + 1) - 30 * (tally.pieces < pieces)


def dig(weights, seed, budget):
    """Pieces for each grey row, negated."""
    rules = Setup.of("dig", options={"rows": 18}).rules
    *_, last = game(rules, opening(rules, seed), bot(rules, weights, budget), 200)
    tally = last.outcome.position.tally
    return -tally.pieces / max(tally.dug, 1)


def attack(weights, seed, budget):
    """Rows sent for each piece, under attacks of 0.4 rows a piece."""
    rules, pieces, chance = Setup.of("duel").rules, 200, random.Random(seed)
    position, player = opening(rules, seed), bot(rules, weights, budget)
    for _ in range(pieces):
        move = player(position)
        outcome = move and made(rules, position, move).outcome
        if not outcome or outcome.topped_out:
            break
        position = outcome.position
        if chance.random() < 0.16:
            position = position._replace(garbage=position.garbage.received(chance.randint(1, 4)))
    return position.tally.attack / pieces


# The fitness, and how many games make one trial.
TRIALS = {"SCORE": (score, 2), "QUADS": (quads, 3), "DIG": (dig, 6), "ATTACK": (attack, 2)}


def scaled(start, logs):
    flat = [round(w * math.exp(x)) for w, x in zip((*start.stack, *start.play), logs, strict=True)]
    return Weights(Features(*flat[: len(start.stack)]), Rewards(*flat[len(start.stack) :]))


def tune(name, rounds):
    start, (fitness, games), chance = getattr(sets, name), TRIALS[name], random.Random(0)
    mean = [0.0] * (len(start.stack) + len(start.play))
    for number in range(rounds):
        seeds = range(TUNING_SEEDS + number * games, TUNING_SEEDS + (number + 1) * games)
        noises = [[chance.gauss(0, SPREAD) for _ in mean] for _ in range(PAIRS)]
        trials = []
        for noise in noises + [[-x for x in noise] for noise in noises]:
            logs = [m + x for m, x in zip(mean, noise, strict=True)]
            result = fmean(fitness(scaled(start, logs), seed, QUICK) for seed in seeds)
            trials.append((result, logs))
        trials.sort(reverse=True)
        mean = [fmean(column) for column in zip(*(logs for _, logs in trials[:6]), strict=True)]
        print(f"round {number + 1}: {fmean(result for result, _ in trials):.3f}", flush=True)
    return scaled(start, mean)


def main(name, rounds="20"):
    tuned, (fitness, games) = tune(name, int(rounds)), TRIALS[name]
    print(f"{name} = {tuned!r}", flush=True)
    seeds = range(UNSEEN_SEEDS, UNSEEN_SEEDS + 5 * games)
    for label, weights in (("before", getattr(sets, name)), ("after", tuned)):
        print(f"{label}, on unseen seeds: {fmean(fitness(weights, s, FULL) for s in seeds):.3f}")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3 or sys.argv[1] not in TRIALS:
        sys.exit(f"usage: python -m tests.benchmarks.tune {'|'.join(TRIALS)} [ROUNDS]")
    main(*sys.argv[1:])
