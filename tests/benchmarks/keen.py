"""The data folder of a player who has played ten times as much as a keen one."""

import random
from pathlib import Path
from unittest.mock import patch

from blocks_tk.coach.review import SCALE
from blocks_tk.library.summaries import GameSummary, ReviewSummary
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import content
from tests.library.libraries import add, league, opened

ROOT = Path(__file__).resolve().parents[2]
MATCHES, ROUNDS, EVENTS = 2000, 3, 30_000  # The events are those of training.
KEYS = "llldrrrdcdzlldrrdllcdrrrrdzdlld", "rrdlldcd"


def fill(folder):
    """Every match is the player's own and is reviewed, so no worker competes with the window."""
    rng = random.Random(1)
    with patch("os.fsync"), opened(folder, "ann") as library:
        for number in range(MATCHES):
            names, winner = ("ann", f"rival{number % 300}"), int(rng.random() < 0.4)
            key = add(library, league(number, names, winner, KEYS, rounds=ROUNDS))
            reviews = [
                ReviewSummary("ann", round + 1, KEYS[0].count("d"), rng.uniform(60, 90), "hole")
                for round in range(ROUNDS)
            ]
            library.update(key, GameSummary(reviews=[r._replace(wide=True) for r in reviews]))
        train(library.training, EVENTS, rng)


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
