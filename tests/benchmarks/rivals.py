"""The rivals: `python -m tests.benchmarks.rivals PART [FOLDER [PLAYER ...]]`.

ladder    plays neighbours and rates them, and with FOLDER compares them with real players
choices   compares first choices with the moves of those PLAYERs of the TETR.IO matches in FOLDER
doubles   plays the double of each of those PLAYERs against the rival of the nearest pace

Rounds are kept in the system's temporary folder, so that a run goes on where the last one stopped.
Delete `blocks-rivals.json` there after a change to how the rivals play.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from itertools import accumulate, pairwise
from math import log10
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import quantiles

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.roster import RIVALS
from blocks_tk.library.sparring import double_of
from blocks_tk.model.options import LEAGUE_RULES
from blocks_tk.training.rivals.choosing import first_choice
from tests.benchmarks.verdicts import rounds_by_player
from tests.rivals.sparring import BEGINNER, figures_of, one_round

FRESH = range(2_000_000, 2_000_150)  # the seeds for each pair
PEOPLE_APM, NEAR_PACE, POSITIONS, DOUBLE_ROUNDS = (12, 155), 0.15, 600, 20
KEPT = Path(tempfile.gettempdir()) / "blocks-rivals.json"
FIGURES = {
    "Pieces/s": ("pieces", "ms", 1000),
    "Attack/min": ("attack", "ms", 60_000),
    "Spread": ("spread", "rounds", 1),
    "Attack/piece": ("attack", "pieces", 1),
    "Presses/piece": ("presses", "pieces", 1),
    "In quads": ("in_quads", "lines", 1),
    "Ts spun": ("spun", "ts", 1),
    "In combos": ("in_combos", "clears", 1),
    "Opening": ("opening attack", "opening pieces", 1),
    "Dug/piece": ("dug", "pieces on garbage", 1),
}


def figure(name, counts):
    counted, per, scale = FIGURES[name]
    return scale * counts[counted] / max(counts[per], 1)


def name_of(case):
    """All that decides a round. A rival's rating does not."""
    return repr([each._replace(rating=0) if each in RIVALS else each for each in case])


def keyed_round(case):
    return name_of(case), one_round(*case)


def played(pairs, seeds, options=None):
    """For each pair, both sides' totals."""
    cases = [[(*pair, seed, options) for seed in seeds] for pair in pairs]
    kept = dict(map(json.loads, KEPT.read_text().splitlines())) if KEPT.exists() else {}
    missing = [
        case for own in zip(*cases, strict=True) for case in own if name_of(case) not in kept
    ]
    with Pool() as pool, KEPT.open("a") as file:
        for name, sides in pool.imap_unordered(keyed_round, missing):
            kept[name] = sides
            print(json.dumps([name, sides]), file=file, flush=True)
    sides = ([kept[name_of(case)] for case in own] for own in cases)
    return [
        [sum(map(Counter, side), Counter()) for side in zip(*own, strict=True)] for own in sides
    ]


def ladder(folder=None):
    """Along a chain, the likeliest gap in rating follows from a pair's score, plus half a win."""
    pairs = played(pairwise(RIVALS), FRESH)
    ((beginner, _weakest),) = played([(BEGINNER, RIVALS[0])], FRESH)
    print(f"The scripted beginner beats the weakest in {beginner['won']} of {len(FRESH)} rounds.")
    people = real_rounds(folder) if folder else []
    gaps = (400 * log10((high["won"] + 0.5) / (low["won"] + 0.5)) for low, high in pairs)
    print("Ratings:", *(int(round(each, -1)) for each in accumulate(gaps, initial=100)))
    print("| Rival | Style | Beats the one below |", " | ".join(FIGURES), "| Unlike people |")
    for index, rival in enumerate(RIVALS):
        below, above = pairs[index - 1 : index], pairs[index : index + 1]
        counts = sum([*(pair[1] for pair in below), *(pair[0] for pair in above)], Counter())
        share = f"{below[0][1]['won'] / len(FRESH):.0%}" if below else ""
        figures = " | ".join(f"{figure(name, counts):.2f}" for name in FIGURES)
        print(f"| {rival.name} | {rival.style} | {share} | {figures} | {unlike(counts, people)} |")


def real_rounds(folder):
    sides = (side for rounds in rounds_by_player(Path(folder)).values() for side in rounds)
    return [figures_of(s.record, s.result.ms, won) for s, won in sides if s.result.pieces >= 30]


def unlike(counts, people):
    """The figures that lie outside the 10th to 90th percentile of real rounds at that pace."""
    if not (people and PEOPLE_APM[0] <= figure("Attack/min", counts) <= PEOPLE_APM[1]):
        return "not compared"
    pace, found = figure("Pieces/s", counts), []
    near = [each for each in people if abs(figure("Pieces/s", each) / pace - 1) <= NEAR_PACE]
    for name in ("Spread", "Attack/piece", "Presses/piece"):
        low, *_, high = quantiles((figure(name, each) for each in near), n=10)
        found += [f"{name} ({low:.2f} to {high:.2f})"] * (not low <= figure(name, counts) <= high)
    return ", ".join(found) or f"nothing, among {len(near)} rounds"


def choices(folder, *names):
    """Each rival is shown positions of the players who are nearest to its pace."""
    rounds = rounds_by_player(Path(folder))
    sides = [side for name in names for side, _won in rounds[name] if side.result.pieces]
    for rival in RIVALS:
        sides.sort(key=lambda s: abs(1000 * s.result.pieces / s.result.ms - rival.pace))
        moves = [(side.record, move) for side in sides[:20] for move in side.as_seen.moves]
        agreed = 0
        for record, move in Random(0).sample(moves, POSITIONS):
            line, _doubt = first_choice(record, rival, VisibleState.of(record.rules, move.before))
            agreed += bool(line) and line.moves[0].cells == move.move.cells
        print(f"{rival.name}: {agreed / POSITIONS:.1%}")


def doubles(folder, *names):
    rounds = rounds_by_player(Path(folder))
    for name in names:
        own = [figures_of(s.record, s.result.ms, 0) for s, _ in rounds[name] if s.result.pieces > 1]
        double, real = double_of(own), sum(own, Counter())
        rival = min(RIVALS[2:], key=lambda each: abs(each.pace - figure("Pieces/s", real)))
        league = dict.fromkeys(LEAGUE_RULES, 1)
        ((counts, _theirs),) = played([(double, rival)], FRESH[:DOUBLE_ROUNDS], league)
        for shown in ("Pieces/s", "Attack/min", "Dug/piece"):
            ours, theirs = figure(shown, counts), figure(shown, real)
            print(f"{name}: {shown} {ours:.2f} for {theirs:.2f} ({ours / theirs - 1:+.0%})")


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    parts = {each.__name__: each for each in (ladder, choices, doubles)}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*sys.argv[2:])
