"""The model's speed: `python -m tests.benchmarks.model`, after `pip install tetris==1.0.0a0`."""

import sys
from random import Random
from time import process_time

from blocks_tk import MODERN, Action, Model, placements
from tests.model import oracle

PIECES = 3000
ROUNDS = 5


def drop_ours():
    """Both engines drop where a piece appears, and start anew, on the clock, at a top-out."""
    game = Model(MODERN)
    for seed in range(PIECES):
        if game.over:
            game = Model(MODERN, seed)
        game.tap(Action.HARD_DROP)


def drop_theirs(tetris):
    game = tetris.BaseGame(seed=0)
    for seed in range(PIECES):
        if game.lost:
            game = tetris.BaseGame(seed=seed)
        game.hard_drop()


def best_times(*jobs):
    """Taken in turn, so that a busy moment weighs on all alike."""
    times = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, times, strict=True):
            start = process_time()
            job()
            taken.append(process_time() - start)
    return [min(taken) for taken in times]


def row(measure, count, ours, theirs, peer, target):
    ratio = theirs / ours
    figures = f"{count / ours:,.0f} | {count / theirs:,.0f} ({peer}) | {ratio:.1f}×"
    print(f"| {measure} | {figures} | at least {target}× | {'yes' if ratio >= target else 'no'} |")


def main():
    try:
        import tetris
    except ImportError:
        sys.exit("This benchmark needs its peer: pip install tetris==1.0.0a0")
    print("| Measure | Blocks | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    times = best_times(drop_ours, lambda: drop_theirs(tetris))
    row("Hard-dropped pieces a second", PIECES, *times, "PyPI `tetris`", 3)

    rng = Random(0)
    boards = [oracle.random_board(rng, 10, height) for height in range(19)]
    cases = [(board, kind) for board in boards for kind in "IOTSZJL"]
    for board, kind in cases:
        found = {place.cells: place.spin for place in placements(MODERN, board, kind)}
        assert found == oracle.Modern(board, kind).search()
    times = best_times(
        lambda: [placements(MODERN, board, kind) for board, kind in cases],
        lambda: [oracle.Modern(board, kind).search() for board, kind in cases],
    )
    row("`placements` a second, stacks of 0 to 18 rows", len(cases), *times, "state search", 10)


if __name__ == "__main__":
    main()
