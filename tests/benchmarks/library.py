"""A large library against a small one, in the real window: `python -m tests.benchmarks.library`.

Linux only. The two take turns, and each figure is a median, since the machine may be busy.
"""

import compileall
import gc
import os
import random
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from blocks_tk.coach.review import SCALE
from blocks_tk.library.summaries import GameSummary, ReviewSummary
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import content
from tests.benchmarks.key_to_pixel import launch_ms, xvfb
from tests.library.libraries import add, league, opened
from tests.window import Window

ROOT = Path(__file__).resolve().parents[2]
SIZES = {"few": (10, 30), "many": (2000, 30_000)}  # matches, and training events
LAUNCHES, VISITS, ROUNDS = 21, 11, 3
SCREENS = {"games": "The list of games", "progress": "Progress"}
KEYS = "llldrrrdcdzlldrrdllcdrrrrdzdlld", "rrdlldcd"


def fill(folder, matches, events):
    """Every match is the player's own and is reviewed, so no worker competes with the window."""
    rng = random.Random(1)
    with patch("os.fsync"), opened(folder, "ann") as library:
        for number in range(matches):
            names, winner = ("ann", f"rival{number % 300}"), int(rng.random() < 0.4)
            key = add(library, league(number, names, winner, KEYS, rounds=ROUNDS))
            reviews = [
                ReviewSummary("ann", round + 1, KEYS[0].count("d"), rng.uniform(60, 90), "hole")
                for round in range(ROUNDS)
            ]
            library.update(key, GameSummary(reviews=[r._replace(wide=True) for r in reviews]))
        train(library.training, events, rng)


def train(log, events, rng):
    """A fifth are mistakes, which are the longest events. They spread over three years."""
    samples = TrainingLog(Disk(ROOT / "tests/formats/v2", read_only=True), bool).of("mistake")
    for number in range(events // 5):
        id, day = f"{number:08x}-1", log.today() - 1000 + 5000 * number // events
        log.add(**rng.choice(samples) | {"id": id, "key": id, "day": day, "scale": SCALE})
        for later in (1, 4):
            log.add("recall", id=id, solved=rng.random() < 0.7, day=day + later)
        puzzle = {name: rng.choice(content.puzzles())[name] for name in ("id", "theme", "rating")}
        log.add("puzzle", **puzzle, solved=rng.random() < 0.7, daily=False, day=day)
        log.add("finesse", id=id, faults=[["O", 0, 0, 3]], day=day)


def opening_ms(window, route):
    """Until the X server has drawn the screen."""
    start = time.perf_counter()
    window.app.open(route)
    window.root.update_idletasks()
    window.root.winfo_pointerxy()  # The server answers only after all that it was sent before.
    taken = time.perf_counter() - start
    window.app.back()
    return 1000 * taken


def visit(folder, times):
    """Open each screen straight after a launch, and again once the library has been checked."""
    with closing(Window(folder)) as window:
        gc.collect()
        gc.freeze()  # as a launch does
        for route, name in SCREENS.items():
            times[f"{name}, at once after a launch"].append(opening_ms(window, route))
        window.until(lambda: not window.app.library.training.is_loading, 120)
        window.wait(1)
        assert not window.app.library.has_background_work
        for route, name in SCREENS.items():
            times[name].append(opening_ms(window, route))
    gc.unfreeze()


def main():
    os.chdir(ROOT)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    compileall.compile_dir("blocks_tk", quiet=1)  # as after a first launch
    times = {size: defaultdict(list) for size in SIZES}
    with TemporaryDirectory() as name:
        folders = {size: Path(name) / size for size in SIZES}
        for size, folder in folders.items():
            fill(folder, *SIZES[size])
            visit(folder, defaultdict(list))  # The folder has been played in before.
        with xvfb(Path(name)) as (screen, _server):
            for _ in range(LAUNCHES):
                for size, folder in folders.items():
                    command = [sys.executable, "-m", "blocks_tk", "--data-dir", str(folder)]
                    times[size]["Home, from the launch"].append(launch_ms(screen, command))
        for _ in range(VISITS):
            for size, folder in folders.items():
                visit(folder, times[size])
    print("| Time to open | 10 matches | 2,000 matches | Ratio | Target | Met |")
    print("|---|---|---|---|---|---|")
    for what in times["few"]:
        few, many = (median(times[size][what]) for size in SIZES)
        target = 1.2 if what.startswith("Home") else 2
        met = "yes" if many <= target * few else "**no**"
        print(f"| {what} | {few:.1f} ms | {many:.1f} ms | {many / few:.2f}× | {target}× | {met} |")


if __name__ == "__main__":
    main()
