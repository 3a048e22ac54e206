"""All that a player waits for: `python -m tests.benchmarks.waits MATCHES [PART ...]`. Linux only.

MATCHES is a folder of about 15 TETR.IO matches of one player. The parts are:

screens   the launch and each screen's first opening, with a new data folder and a keen player's
tour      every key on the way through all the screens, of which the slowest are listed
commands  each command, with both folders
work      reading, reviewing and a rival's move, and importing and reviewing on one core and on two
thinking  the waits in the window that show progress or come from another process
"""

import compileall
import gc
import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from blocks_tk import importers
from tests.benchmarks.key_to_pixel import FLOOR_COMMAND, launch_ms, xvfb
from tests.window import Window

ROOT = Path(__file__).resolve().parents[2]
BLOCKS = sys.executable, "-m", "blocks_tk"
TRIES, THREE_FRAMES = 3, 50
SCREENS = {  # by the keys that lead there from Home; the last one is timed
    "Classic": "Return",
    "Marathon": "2 Return",
    "Journey": "Right Return",
    "A lesson": "Right Return Return",
    "Today's training": "Down Return",
    "Versus": "Down Right Return",
    "Rivals": "Down Right v",
    "Puzzles": "3 Return",
    "Openers": "3 Right Return",
    "Practice": "3 Down Return",
    "Settings": "s",
    "Players": "p",
    "Progress": "r",
    "Coach": "r Tab",
    "Statistics": "r Tab Tab",
    "Games": "r Tab Tab Tab",
    "Best games": "r Tab Tab Tab Tab",
    "Medals": "r Tab Tab Tab Tab Tab",
    "Mistakes": "r Tab Tab Tab Tab Tab Tab",
}


def ms_of(action, *args, clock=perf_counter):
    start = clock()
    action(*args)
    return 1000 * (clock() - start)


def row(*cells):
    print(
        "|", " | ".join(f"{c:.0f}" if isinstance(c, float) else c for c in cells), "|", flush=True
    )


def run(*words, cores=""):
    program = ("taskset", "-c", cores, *BLOCKS) if cores else BLOCKS
    return subprocess.run([*program, *map(str, words)], check=True, capture_output=True).stdout


def folders(scratch):
    from tests.benchmarks import keen

    if not (large := scratch / "keen").exists():
        keen.fill(large)
        with closing(Window(large)) as window:  # It has been played in before.
            window.until(lambda: not window.app.library.training.is_loading, 120)
            window.wait(1)
    return scratch / "new", large


def drawn(window, key):
    """The server answers a question only after all that it was sent before."""
    held = len(window.app.held)
    window.x.key(key, True)
    while len(window.app.held) == held:
        window.root.tk.dooneevent()
    window.root.update_idletasks()
    window.root.winfo_pointerxy()


def first_opening(folder, *keys):
    """Runs in a process of its own, so that loading the screen's code counts."""
    with closing(Window(Path(folder))) as window:
        gc.freeze()  # as a launch does
        for key in keys:
            window.wait(0.7 if key is keys[0] else 0.2)
            ms = ms_of(drawn, window, key)
            window.up(key)
        print(ms)


def screens(_matches, scratch):
    both, launches = folders(scratch), defaultdict(list)
    row("Milliseconds", "New folder", "Keen player's")
    with xvfb(scratch) as (screen, _server):
        for folder in (None, *both) * 11:
            command = [*BLOCKS, "--data-dir", str(folder)] if folder else FLOOR_COMMAND
            launches[folder].append(launch_ms(screen, command))
    row(f"Launch (bare Tk: {median(launches[None]):.0f})", *(median(launches[f]) for f in both))
    program = sys.executable, "-m", "tests.benchmarks.waits", "first_opening"
    for name, keys in SCREENS.items():
        times = {folder: [] for folder in both}
        for folder in both * TRIES:
            shutil.rmtree(folder / "saves", ignore_errors=True)
            times[folder].append(float(subprocess.check_output([*program, folder, *keys.split()])))
        row(name, *map(median, times.values()))


def tour(_matches, scratch):
    from tests import tour

    slowest, times = defaultdict(float), []
    with closing(Window(scratch / "tour")) as window:
        gc.freeze()
        down = window.down

        def timed(key):
            before = window.screen
            times.append(ms_of(lambda: (down(key), window.root.winfo_pointerxy())))
            name = f"{key} on {before}, to {window.screen}"
            slowest[name] = max(slowest[name], times[-1])

        window.down = timed
        count = sum(1 for _ in tour.tour(window))
    print(f"{count} views, {len(times)} keys, {sum(t > THREE_FRAMES for t in times)} over 50 ms")
    for name in sorted(slowest, key=slowest.get, reverse=True)[:12]:
        row(name, slowest[name])


def commands(matches, scratch):
    both, replay = folders(scratch), scratch / "sprint.blocks"
    run("bot", "--mode", "sprint", "--save", replay)
    lines = "--version", "records --all", "progress", "rivals", "journey", "puzzles"
    lines += "bot --mode sprint", "bot --mode versus --rival pip"
    files = {"a Sprint": replay, "a match": matches[0]}
    lines += tuple(f"{verb} {name}" for verb in ("verify", "analyse", "review") for name in files)
    row("Milliseconds", "New folder", "Keen player's")
    for line in lines:
        verb, _space, rest = line.partition(" ")
        words = (verb, files[rest]) if rest in files else line.split()
        times = ([ms_of(run, *words, "--data-dir", each) for _ in range(3)] for each in both)
        row(line, *map(median, times))


def read(path):
    return importers.finish(importers.reading(path.read_bytes()))


def work(matches, scratch):
    from blocks_tk.coach.bot.interface import VisibleState
    from blocks_tk.coach.review.analysis import review
    from blocks_tk.coach.roster import RIVALS
    from blocks_tk.training.rivals.choosing import first_choice

    def cpu(action, each):
        return sum(ms_of(action, one, clock=process_time) for one in each)

    gc.freeze()  # Collections over all that is loaded would slow json.loads most.
    contents = [path.read_bytes() for path in matches]
    ratios = [cpu(read, matches) / cpu(json.loads, contents) for _ in range(TRIES)]
    row("Reading, against json.loads", f"{median(ratios):.1f}×")
    records = [read(path).record(0) for path in matches[:3]]
    moves = [(record, move.before) for record in records for move in record.moves]
    reviewing = cpu(lambda record: list(review(record)), records)
    row("Review, ms of CPU a move", f"{reviewing / len(moves):.1f}")
    sights = [(game, VisibleState.of(game.rules, at)) for game, at in Random(0).sample(moves, 50)]
    for rival in RIVALS[0], RIVALS[8], RIVALS[-1]:
        row(f"A move of {rival.name}", median(ms_of(first_choice, g, rival, s) for g, s in sights))
    name, times = player_of(matches), defaultdict(list)
    for number, cores in enumerate(("0", "0,1") * 2):
        data = "--data-dir", scratch / f"cores{number}"
        for words in ("import", *matches, "--as", name), ("review", "--all"):
            times[words[0], cores].append(ms_of(lambda: run(*words, *data, cores=cores)))  # noqa: B023
    for verb in ("import", "review"):
        one, two = (min(times[verb, cores]) for cores in ("0", "0,1"))
        row(f"{verb} on one core and on two", one, two, f"{one / two:.2f}×")


def player_of(matches):
    """The name that all of them share."""
    names = ({each.name for each in read(path).info.players} for path in matches)
    return min(set.intersection(*names))


def thinking(matches, scratch):
    from tests.network import wires

    waits, chance = defaultdict(list), Random(1)

    def wait(name, action, *conditions):
        start = perf_counter()
        action()
        for number, condition in enumerate(conditions):
            window.until(condition, 120)
            waits[name.split("/")[number]].append(1000 * (perf_counter() - start))

    def top():
        return window.app.screen

    with closing(Window(scratch / "thinking")) as window:
        app, answers = window.app, (lambda: top().node.depth >= 0, lambda: top().job.done)
        for game in map(read, matches[:4]):
            for move in chance.sample((record := game.record(0)).moves, 10):
                board = app.link("analysis", game.spec, record, move.before)
                wait("Analysis or hint: first answer/Its deepest", board, *answers)
                window.tap("Escape")
            first, last = lambda: top().work.verdicts, lambda: top().work.is_complete
            wait("A round's first verdict/Its last", app.link("review", game, 1, 0), first, last)
            window.tap("Escape")
        app.update_player(app.player._replace(given_name="Ann", aliases=(player_of(matches),)))
        wait("Importing them all", app.link("import", matches), lambda: top().batch.is_over)
        for _ in range(TRIES):
            words = "host", "--listen", wires.ANY_PORT, "--bot", 1, "--data-dir", scratch / "host"
            with wires.command(*words) as host:
                join = app.link("invitation", host.stderr.readline().strip())
                wait("Joining a room", join, lambda: window.screen == "Room" and top().room.me)
                app.show(None, top())
    row("Milliseconds", "Median", "95th percentile")
    for name, times in waits.items():
        row(name, median(times), quantiles(times, n=20)[-1] if len(times) >= 20 else "")


def main(folder=None, *names):
    parts = screens, tour, commands, work, thinking
    if not (matches := sorted(Path(folder or ROOT).resolve().glob("*.ttrm"))):
        sys.exit(__doc__)
    os.chdir(ROOT)
    compileall.compile_dir("blocks_tk", quiet=1)  # as after a first launch
    with TemporaryDirectory() as scratch:
        for part in parts:
            if part.__name__ in names or not names:
                part(matches, Path(scratch))


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    first_opening(*sys.argv[2:]) if "first_opening" in sys.argv else main(*sys.argv[1:])
