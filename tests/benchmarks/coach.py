"""The bot and the review against their targets: python -m tests.benchmarks.coach [PART ...].

The parts are zen, ultra, dig, gravity, review, speed and levels; all take about a quarter of an
hour. Every seed is below those that the weights were tuned on.
"""

import sys
import time
from itertools import pairwise
from statistics import fmean, median, quantiles

from blocks_tk.coach.bot.evaluation import SCORE
from blocks_tk.coach.bot.levels import pilot_for, play
from blocks_tk.coach.bot.search import Budget
from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.review.grading import Grade, accuracy
from blocks_tk.coach.worker import Worker
from blocks_tk.importers.fumen import record_of
from blocks_tk.model.events import Cue
from blocks_tk.model.modes import BOT_HANDLING, BOT_LEVELS, Aim, Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.storage.fumen import pages_of
from tests.benchmarks import planted
from tests.benchmarks.openers import OPENERS, openers
from tests.benchmarks.selfplay import bot, covers, dellacherie, game
from tests.coach.positions import record_of_replay

SEEDS = range(1, 6)
ULTRA = Setup.of("ultra").rules
# The same moves are reviewed in both ways.
REVIEWS = {
    "as a fumen": lambda moves: list(review(record_of(pages_of(moves)))),
    "in Ultra": lambda moves: list(review(GameRecord(ULTRA, Aim.SCORE, moves))),
}


def setup_of(mode, seed, **options):
    return Setup.of(mode, seed, options, (BOT_HANDLING, BOT_HANDLING))


def share(count, total):
    return f"{count} of {total} ({100 * count / total:.1f}%)"


def zen():
    top_outs = 0
    for seed in SEEDS:
        replay = play(setup_of("zen", seed), 10_000).replay()
        followed = Recording(replay.setup).follow(replay)
        top_outs += sum(events.count((0, Cue.TOPPED_OUT)) for events in followed)
    yield "Zen: top-outs in 10,000 pieces on each of 5 seeds", top_outs, "0", not top_outs


def ultra():
    games = [play(setup_of("ultra", seed)) for seed in SEEDS]
    results = [recording.game.result() for recording in games]
    least = min(result.attack / result.pieces for result in results)
    mean = fmean(result.attack / result.pieces for result in results)
    figure = f"{mean:.2f}, at least {least:.2f}"
    yield "Ultra: attack rows a piece, 5 seeds", figure, "≥ 0.5", least >= 0.5
    spins = [
        sum(count for (spin, _), count in recording.stats[0].clears.items() if spin is Spin.FULL)
        for recording in games
    ]
    yield "Ultra: T-spin clears a game", f"{fmean(spins):.0f}", "some", min(spins) > 0


def dig():
    ours = theirs = 0
    for seed in range(1, 31):
        setup = setup_of("dig", seed)
        result, rules = play(setup).game.result(), setup.rules
        assert result.won
        ours += result.pieces
        theirs += len(list(game(rules, opening(rules, seed), dellacherie(rules), 1000)))
    figure = f"{ours / theirs:.2f} ({ours / 30:.1f} against {theirs / 30:.1f})"
    yield "Dig: pieces against Dellacherie's, 30 seeds", figure, "≤ 0.75", ours <= 0.75 * theirs


def gravity():
    won = sum(play(setup_of("marathon", seed, level=15)).game.result().won for seed in SEEDS)
    yield "Marathon from level 15: games finished", f"{won} of 5", "", None
    for level in (0, 18):
        results = [play(setup_of("retro", s, level=level)).game.result() for s in range(1, 11)]
        lines, score = median(r.lines for r in results), median(r.score for r in results)
        figure = f"{lines:.0f} lines, {score:,.0f} points"
        yield f"Retro from level {level}: median of 10 games", figure, "", None


def reviews():
    cases = list(planted.shared_cases())
    misdrops = [verdicts[i] for verdicts, indexes, _ in cases for i in indexes]
    clean = [verdicts[i] for verdicts, _, indexes in cases for i in indexes]
    yield from _found("misdrops.json: misdrops", misdrops, 0.9)
    yield from _spared("misdrops.json", clean)
    tidy, spinner = planted.tidy(ULTRA), bot(ULTRA, SCORE, Budget(9, 4))
    kinds = {
        "misdrops": [(tidy, planted.misdrops, 20, {}), (spinner, planted.misdrops, 8, {})],
        "second deep wells": [
            (tidy, planted.second_wells, 30, {}),
            (spinner, planted.second_wells, 8, {}),
        ],
        "spikes under the spawn": [(tidy, planted.spikes, 30, {"grey": 11, "pieces": 20})],
        "wasted T-slots": [(spinner, planted.wasted_slots, 16, {"pieces": 60})],
    }
    for kind, sources in kinds.items():
        games = [
            planted.planted_game(ULTRA, player, errors, seed, **options)
            for player, errors, count, options in sources
            for seed in range(count)
        ]
        for way, reviewed in REVIEWS.items():
            errors, clean = [], []
            for moves, indexes in games:
                verdicts = reviewed(moves) if indexes else []
                errors += [verdicts[i] for i in indexes]
                clean += [v for v in verdicts if not covers(ULTRA, v.move.before, v.move)]
            yield from _found(f"Planted {kind}, {way}", errors, 0.9 if kind == "misdrops" else None)
            if kind == "misdrops":
                yield from _spared(f"The same games, {way}", clean)
    yield from _openers()
    yield from _erring()


def _found(label, verdicts, target):
    count = sum(verdict.grade in planted.SERIOUS for verdict in verdicts)
    goal = (f"≥ {target:.0%}", count >= target * len(verdicts)) if target else ("", None)
    yield f"{label}: mistake or blunder", share(count, len(verdicts)), *goal


def _spared(label, clean):
    count = sum(verdict.grade is Grade.BLUNDER for verdict in clean)
    met = count <= 0.01 * len(clean)
    yield f"{label}: clean moves called blunders", share(count, len(clean)), "≤ 1%", met


def _openers():
    for name in OPENERS:
        games = list(openers(ULTRA, name, 5))
        for way, reviewed in REVIEWS.items():
            count = sum(v.grade in planted.SERIOUS for moves in games for v in reviewed(moves))
            yield f"{name}, {len(games)} deals, {way}: mistakes", count, "0", not count


def _erring():
    rates, tidy = (0, 0.05, 0.1, 0.2, 0.4), planted.tidy(ULTRA)
    for way, reviewed in REVIEWS.items():
        figures = [
            fmean(
                accuracy(reviewed(list(game(ULTRA, opening(ULTRA, seed), player, 40))))
                for seed in range(8)
                for player in [planted.sloppy(ULTRA, tidy, rate, seed)]
            )
            for rate in rates
        ]
        text = ", ".join(f"{figure:.0f}" for figure in figures)
        label = f"Accuracy with 0, 5, 10, 20 and 40% random moves, {way}"
        yield label, text, "falls", all(a > b for a, b in pairwise(figures))


def speed():
    for mode in ("ultra", "dig", "retro", "classic"):
        replay = play(setup_of(mode, 1), 100, [2]).replay()
        start = time.perf_counter()
        moves = len(list(review(record_of_replay(replay))))
        ms = 1000 * (time.perf_counter() - start) / moves
        yield f"Review of a weak {mode} game: ms a move", f"{ms:.1f}", "≤ 50", ms <= 50
    worker = Worker()
    calls = _pilot_calls(worker)
    worker.close()
    slowest = quantiles(calls, n=100)[-1]
    figure = f"{median(calls):.3f}, 99% within {slowest:.3f}"
    yield "The window's time in a call of the bot: ms", figure, "< 1", slowest < 1


def _pilot_calls(worker):
    """Ten seconds of the strongest bot, in real time."""
    recording = Recording(setup_of("zen", 1))
    pilot, calls = pilot_for(recording.setup, worker=worker), []
    while recording.game.now < 10_000:
        start = time.perf_counter()
        inputs = pilot.inputs(recording.game)
        calls.append(1000 * (time.perf_counter() - start))
        for action, down in inputs:
            recording.send(0, action, down)
        wait = pilot.wait(recording.game)
        time.sleep(wait / 1000)
        recording.advance(wait)
    return calls


def levels(first=2):
    for level in range(first, BOT_LEVELS + 1):
        matches = (play(Setup.of("duel", seed), levels=[level, level - 1]) for seed in range(50))
        wins = sum(match.game.result().won for match in matches)
        yield f"Level {level} beats level {level - 1}", share(wins, 50), "≥ 70%", wins >= 35


PARTS = {
    "zen": zen,
    "ultra": ultra,
    "dig": dig,
    "gravity": gravity,
    "review": reviews,
    "speed": speed,
    "levels": levels,
}


def run(parts, names):
    if unknown := [name for name in names if name not in parts]:
        sys.exit(f"there is no part {unknown[0]!r}; choose from {', '.join(parts)}")
    print("| Measure | Figure | Target | Met |\n|---|---|---|---|")
    for name in names or parts:
        for label, figure, target, met in parts[name]():
            verdict = {True: "yes", False: "**no**", None: ""}[met]
            print(f"| {label} | {figure} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    run(PARTS, sys.argv[1:])
