"""The real window under strain: `python -m tests.benchmarks.endurance`. Linux only."""

import gc
import os
import statistics
import sys
import tempfile
import threading
from pathlib import Path
from time import perf_counter

from blocks_tk import MODERN
from blocks_tk.coach.bot.levels import play
from blocks_tk.model.modes import Setup
from blocks_tk.model.playback import Playback
from blocks_tk.model.position import opening
from tests.benchmarks.storage import fill
from tests.player import play_well
from tests.tour import start
from tests.window import Window

PIECES, SCREEN_CHANGES = 10_000, 1000
MOST_GROWTH_MIB = 1


def row(measure, figure, target, met):
    print(f"| {measure} | {figure} | {target} | {'yes' if met else 'no'} |")


def timed(action):
    start = perf_counter()
    action()
    return (perf_counter() - start) * 1000


def census(window):
    window.wait(0.5)
    window.flush()
    gc.collect()
    tk = window.root.tk
    children = "".join(p.read_text() for p in Path("/proc/self/task").glob("*/children")).split()
    counts = {
        "Canvas items": len(window.canvas.find_all()),
        "images": len(tk.call("image", "names")),
        "fonts": len(tk.call("font", "names")),
        "bindings": len(window.canvas.bind()),
        "Tcl commands": len(tk.call("info", "commands")),
        "timers": len(tk.call("after", "info")),
        "threads": threading.active_count(),
        "processes": len(children),
    }
    status = Path("/proc/self/status").read_text()
    return counts, int(status.split("VmRSS:")[1].split()[0]) / 1024


def flat(measure, window, work):
    """`work` does a tenth. The first tenth fills the caches."""
    work()
    before, memory = census(window)
    for _ in range(10):
        work()
    after, later = census(window)
    grown = {name: after[name] - count for name, count in before.items() if after[name] != count}
    row(f"{measure}: {', '.join(before)}", grown or "unchanged", "unchanged", not grown)
    growth = later - memory
    row(
        f"{measure}: memory",
        f"{growth:+.1f} MiB",
        f"< {MOST_GROWTH_MIB} MiB",
        growth < MOST_GROWTH_MIB,
    )


def long_game(folder):
    window = Window(folder, "zen")

    def work():
        play_well(window, 40)  # so that rows clear too
        for piece in range(PIECES // 10 - 40):
            window.tap(("Left", "Right", "Up", "c")[piece % 4], "space")
        # The items on the Canvas depend on the cells in view, so each count is of the same ones.
        position = window.model.position
        window.model.load(opening(MODERN)._replace(tally=position.tally))
        window.wait(2)

    flat(f"{PIECES:,} pieces", window, work)
    assert window.game.result().pieces >= PIECES
    window.close()


def many_screens(folder):
    window, changes = Window(folder), []
    show = window.app.show
    window.app.show = lambda *args, **kwargs: (changes.append(None), show(*args, **kwargs))

    def work():
        goal = len(changes) + SCREEN_CHANGES // 10
        while len(changes) < goal:
            start(window, "marathon")
            window.tap("space", "space", "Escape", "e", "v")
            window.until(lambda: window.app.screen.work.is_complete)
            window.tap("Left", "Right", "Escape", "w", "comma", "period", "period", "Escape")
            window.tap("Escape", "r", "Escape", "h", "Escape")
            window.tap("s", "Return", "Escape", "Down", "Return", "Escape", "Escape")

    flat(f"{SCREEN_CHANGES:,} changes of screen", window, work)
    window.close()


def key_times(window, *keys):
    """The mean time from a key until its page is drawn."""
    times = []
    for key in keys:
        window.wait(0.06)  # faster than a player taps
        times.append(timed(lambda key=key: (window.down(key), window.root.winfo_pointerxy())))
        window.up(key)
    return statistics.fmean(times)


def many_records(folder):
    def times(count):
        before = perf_counter()
        window = Window(folder / str(count))
        window.pump()
        found = {"Opening the window": (perf_counter() - before) * 1000}
        window.tap("r", "Escape")  # loading the code and the fonts would hide any difference
        found["Opening Progress"] = key_times(window, "r")
        found["Stepping between modes in Progress"] = key_times(window, *["Right"] * 4)
        window.tap("Escape")
        found["The first five tabs of Progress"] = key_times(window, "r", *["Tab"] * 4)
        window.tap("Escape")
        window.wait(3)  # by now a large folder is being compared with its records
        found["Opening Progress during the check of the replays"] = key_times(window, "r")
        found["Stepping during the check of the replays"] = key_times(window, *["Right"] * 4)
        window.close()
        return found

    counts = 10, 100_000
    for count in counts:
        fill(folder / str(count), count)
    runs = [[times(count) for count in counts] for _ in range(15)]
    for measure in runs[0][0]:
        few, many = (statistics.median(run[size][measure] for run in runs) for size in (0, 1))
        figure = f"{many / few:.2f}× ({many:.0f} ms against {few:.0f})"
        row(f"{measure}, 100,000 records against 10", figure, "≤ 1.5×", many <= 1.5 * few)


def seeking(_folder):
    playback = Playback(play(Setup.of("zen"), pieces=7200).replay())
    for _ in playback.load():
        pass
    places = range(0, playback.length, playback.length // 499)
    worst = max(timed(lambda ms=ms: playback.seek(ms)) for ms in places)
    row("The slowest of 500 seeks in a one-hour game", f"{worst:.0f} ms", "< 50 ms", worst < 50)


def main():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    print("| Measure | Figure | Target | Met |\n|---|---|---|---|")
    parts = long_game, many_screens, many_records, seeking
    for benchmark in (part for part in parts if part.__name__ in sys.argv or not sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            benchmark(Path(folder))


if __name__ == "__main__":
    main()
