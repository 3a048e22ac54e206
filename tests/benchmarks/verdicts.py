"""The review on real games: `python -m tests.benchmarks.verdicts FOLDER [PLAYER ...]`.

FOLDER holds TETR.IO match files. If players are named, only their rounds count. The files state no
ranks, so a player's band is taken from their attack a minute over all their rounds. The coach sees
neither that nor the clock. Brackets hold 95% intervals, from resampling rounds or moves.
"""

import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from time import process_time

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.people import likelihoods
from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.review.grading import Grade, accuracy
from blocks_tk.coach.review.lessons import summarise
from blocks_tk.i18n import Refusal
from blocks_tk.importers import finish, reading
from tests.benchmarks.coach import run, share
from tests.benchmarks.playouts import advantage

TOP_APM, BEGINNER_APM = 70, 25
FEWEST_PIECES, MOST_WINS, MOST_PLAYED_OUT, RESAMPLES = 20, 30, 150, 1000


def rounds_by_player(folder):
    """Each player's side of every round that somebody won, and whether they did."""
    found, seen = defaultdict(list), set()
    for path in sorted(folder.rglob("*.ttrm")):
        with suppress(Refusal):
            game = finish(reading(path.read_bytes()))
            for each in () if game.info.key in seen else game.rounds:
                for seat, side in enumerate(each.sides):
                    if side and each.winner is not None:
                        found[game.info.players[seat].name].append((side, each.winner == seat))
            seen.add(game.info.key)
    return found


def bands(folder, names):
    """A sample of the top players' rounds, and one of the beginners'. Half of each are wins."""
    top, beginners = ([], []), ([], [])
    for name, rounds in rounds_by_player(folder).items():
        minutes = sum(side.result.ms for side, _ in rounds) / 60_000
        apm = sum(side.result.attack for side, _ in rounds) / minutes
        if name in (names or [name]) and not BEGINNER_APM <= apm < TOP_APM:
            for side, won in rounds:
                if side.result.pieces >= FEWEST_PIECES:
                    (top if apm >= TOP_APM else beginners)[won].append(side.as_seen)
    for band in (top, beginners):
        count = min(*map(len, band), MOST_WINS)
        yield [record for each in band for record in Random(0).sample(each, count)]


def with_interval(form, statistic, *samples):
    """The statistic of the samples, and the same in words."""
    rng, value = Random(0), statistic(*samples)
    again = ([rng.choices(each, k=len(each)) for each in samples] for _ in range(RESAMPLES))
    low, *_, high = quantiles((statistic(*each) for each in again), n=40)
    return value, f"{value:{form}} ({low:{form}} to {high:{form}})"


def outscores(high, low):
    return fmean(a > b for a in high for b in low)


def times_as_often(*counts):
    ours, theirs = (sum(n for n, _ in each) / sum(total for _, total in each) for each in counts)
    return theirs / ours if ours else float("inf")


def grades(top, beginners):
    high, low = ([accuracy(game) for game in games] for games in (top, beginners))
    label = f"Accuracy: {len(high)} top rounds, and {len(low)} of beginners"
    yield label, f"{fmean(high):.0f}% and {fmean(low):.0f}%", "", None
    value, figure = with_interval(".1%", outscores, high, low)
    yield "A top round outscores a beginner's", figure, "≥ 88%", value >= 0.88
    for kind, test in (
        ("Any fault", lambda v: bool(v.fault)),
        ("Mistakes and blunders", lambda v: v.is_serious),
    ):
        counts = ([(sum(map(test, g)), len(g)) for g in games] for games in (top, beginners))
        value, figure = with_interval(".2f", times_as_often, *counts)
        yield f"{kind}: beginners against top players", figure, "≥ 2.5", value >= 2.5


def play_outs(moves):
    for kind, test in (
        ("Mistakes and blunders", lambda v: v.is_serious),
        ("Control, moves graded good", lambda v: v.grade is Grade.GOOD and v.better),
    ):
        found = [(record, v) for record, v in moves if test(v)]
        sample = Random(0).sample(found, min(len(found), MOST_PLAYED_OUT))
        gains = [advantage(record, v.move.before, v.better[0], v.move.move) for record, v in sample]
        _, figure = with_interval(".0%", fmean, [gain > 0 for gain in gains])
        yield f"{kind}: the coach's move does better, in {len(gains)} play-outs", figure, "", None
        yield f"{kind}: its mean gain, in holes", with_interval(".2f", fmean, gains)[1], "", None


def is_foretold(rules, move):
    likeliest = next(iter(likelihoods(rules, VisibleState.of(rules, move.before))), None)
    return bool(likeliest) and likeliest.cells == move.move.cells


def figures(top, beginners):
    start = process_time()
    reviews = [[list(review(record)) for record in band] for band in (top, beginners)]
    games = list(zip([*top, *beginners], [*reviews[0], *reviews[1]], strict=True))
    moves = [(record, verdict) for record, game in games for verdict in game]
    yield "CPU a move", f"{1000 * (process_time() - start) / len(moves):.0f} ms", "", None
    yield from grades(*reviews)
    bare = sum(not summarise(*game).lessons for game in games)
    yield "Rounds with no lesson", share(bare, len(games)), "", None
    foretold = sum(is_foretold(record.rules, verdict.move) for record, verdict in moves)
    yield "The model's likeliest move is the player's", share(foretold, len(moves)), "", None
    yield from play_outs(moves)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    if not all(records := list(bands(Path(sys.argv[1]), sys.argv[2:]))):
        sys.exit("Both a top player and a beginner must have a won round and a lost one.")
    run({"all": lambda: figures(*records)}, [])
