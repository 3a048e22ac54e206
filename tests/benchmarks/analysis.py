"""The analysis board's waits in the window: python -m tests.benchmarks.analysis [REPLAY ...]."""

import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from blocks_tk import importers
from tests.importers.tetrio_files import LEAGUE
from tests.window import Window

POSITIONS = 10  # of each replay


def waits(window, action):
    """Milliseconds until the first answer is painted, and until the last."""
    start = perf_counter()
    action()
    board = window.app.screen
    window.until(lambda: board.node.depth >= 0)
    first = perf_counter()
    window.until(lambda: board.job.done)
    return 1000 * (first - start), 1000 * (perf_counter() - start)


def measure(window, paths):
    chance, found = Random(1), {"Opening the board": [], "After a move": []}
    for path in paths:
        game = importers.finish(importers.reading(path.read_bytes()))
        record = game.record(0)
        for move in chance.sample(record.moves, POSITIONS) if record else ():
            opening = window.app.link("analysis", game.spec, record, move.before)
            found["Opening the board"].append(waits(window, opening))
            found["After a move"].append(waits(window, lambda: window.tap("space")))
            window.tap("Escape")
    return {name: times[1:] for name, times in found.items()}  # The first starts the worker.


def main(paths):
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        window = Window(Path(folder))
        found = measure(window, paths)
        window.close()
    print("| Milliseconds | Positions | Median | 95% | Target |\n|---|---|---|---|---|")
    for name, times in found.items():
        for answer, ms in zip(("first", "last"), zip(*times, strict=True), strict=True):
            figures = f"{median(ms):.0f} | {quantiles(ms, n=20)[-1]:.0f}"
            target = "< 100" if answer == "first" else ""
            print(f"| {name}: {answer} answer | {len(ms)} | {figures} | {target} |")


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])] or [LEAGUE])
