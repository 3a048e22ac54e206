"""The window beside a bare Tk Canvas and two other games: `python -m tests.benchmarks.window`.

Linux only. The peers are Debian's `ltris` and `quadrapassel`. Sound and saving are on.
"""

import compileall
import os
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.benchmarks.key_to_pixel import FLOOR_COMMAND, launch_ms, measure, xvfb
from tests.window import Window

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 2
PEERS = {
    "LTris": ("/usr/games/ltris", [(160, 268), (160, 328), (160, 226)], "p"),
    "Quadrapassel": ("/usr/games/quadrapassel", [(492, 535)], "Pause"),
}
# Label, the probe's figure, its unit, the yardstick, and the most that the ratio may be.
MEASURES = (
    ("Key to pixel, median", "p50_ms", "ms", "Bare Tk", 1.1),
    ("Key to pixel, 95th percentile", "p95_ms", "ms", "Bare Tk", 1.25),
    ("Key to pixel, median", "p50_ms", "ms", "LTris", 1),
    ("Key to pixel, 95th percentile", "p95_ms", "ms", "LTris", 1),
    ("CPU at 2 pieces a second", "cpu_playing_pct", "%", "LTris", 1 / 3),
    ("CPU, paused", "cpu_paused_pct", "%", "LTris", 1 / 20),
    ("Peak memory", "peak_rss_mib", "MiB", "Bare Tk", 2.4),
)
LAUNCHES, MOST_FOR_HOME, MOST_FOR_A_GAME = 21, 2.0, 1.7
PICTURE = "Home's picture and the standard library, with none of our code"


def blocks(mode, pause_key, settings="", **options):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "settings.ini").write_text(settings)
        command = [sys.executable, "-m", "blocks_tk", "--mode", mode, "--data-dir", folder]
        return measure([*command, "--seed", "1"], pause_key=pause_key, **options)


def one_round():
    figures = {
        "Classic": blocks("classic", "s", drop_key="Down"),
        "Marathon": blocks("marathon", "p", drop_key="space"),
        "Bare Tk": measure(FLOOR_COMMAND),
    }
    for name, (program, clicks, pause_key) in PEERS.items():
        figures[name] = measure(
            [program], start_clicks=clicks, pause_key=pause_key, drop_key="space"
        )
    # The keys only wait out the countdown. The samples must end before the first piece locks.
    strongest = "[modes]\nversus_bot = 9\n"  # so that the strongest rival is proposed
    options = {"start_keys": ["F1"] * 2, "samples": 40, "span": own_field()}
    figures["Versus"] = blocks("versus", None, strongest, **options)
    return figures


def own_field():
    with tempfile.TemporaryDirectory() as folder, closing(Window(Path(folder), "versus")) as window:
        return window.cell_pixel(0, 0)[0], window.cell_pixel(9, 0)[0]


def picture_only(folder):
    """A bare Tk program that draws what Home's Canvas holds, and imports what we import."""
    with closing(Window(folder / "picture")) as window:
        call, canvas, root = window.root.tk.call, window.canvas, window.root
        lines = [f"wm geometry . {root.winfo_width()}x{root.winfo_height()}"]
        lines.append("pack [canvas .c -highlightthickness 0] -fill both -expand 1")
        fonts = {canvas.itemcget(item, "font") for item in window.items("text")}
        commands = [("font", "create", font, *call("font", "configure", font)) for font in fonts]
        for item in canvas.find_all():
            options = canvas.itemconfigure(item).items()
            chosen = [
                word
                for name, each in options
                if each[3] != each[4]
                for word in (f"-{name}", each[4])
            ]
            commands.append((".c", "create", canvas.type(item), *canvas.coords(item), *chosen))
        lines += [str(call("format", "%s", command)) for command in commands]
    (script := folder / "home.tcl").write_text("\n".join(lines))
    program = "import argparse, json, queue, signal, sqlite3, sys, tkinter, typing\n"
    program += "tkinter.Tk().call('source', sys.argv[1]); tkinter.mainloop()"
    return [sys.executable, "-c", program, str(script)]


def launches():
    """Each starts with no files, and they take turns, so that a slow minute slows them all."""
    arguments = {"Home": [], "Classic": ["--mode", "classic"], "Marathon": ["--mode", "marathon"]}
    times = {name: [] for name in ("Bare Tk", *arguments, PICTURE)}
    with tempfile.TemporaryDirectory() as folder, xvfb(Path(folder)) as (screen, _server):
        picture = picture_only(Path(folder))
        for number in range(LAUNCHES):
            times[PICTURE].append(launch_ms(screen, picture))
            times["Bare Tk"].append(launch_ms(screen, FLOOR_COMMAND))
            for name, own in arguments.items():
                data = ["--data-dir", f"{folder}/{name}{number}"]
                times[name].append(
                    launch_ms(screen, [sys.executable, "-m", "blocks_tk", *data, *own])
                )
    bare = statistics.median(times.pop("Bare Tk"))
    print(f"| Whole first screen | Time | Against bare Tk's {bare:.0f} ms | Target | Met |")
    print("|---" * 5 + "|")
    for name, ms in ((name, statistics.median(each)) for name, each in times.items()):
        most = MOST_FOR_HOME if "Home" in name else MOST_FOR_A_GAME
        met = "yes" if ms / bare <= most else "no"
        print(f"| {name} | {ms:.0f} ms | {ms / bare:.2f}× | ≤ {most}× | {met} |")
    print()


def main():
    if missing := [program for program, *_ in PEERS.values() if not Path(program).exists()]:
        sys.exit(f"This benchmark needs its peers: {', '.join(missing)}")
    os.chdir(ROOT)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    compileall.compile_dir("blocks_tk", quiet=1)  # as after a first launch
    launches()
    rounds = [one_round() for _ in range(ROUNDS)]

    def median(name, key):
        values = [each[name][key] for each in rounds if key in each[name]]
        return statistics.median(values) if values else None

    names = ["Classic", "Marathon", "Bare Tk", *PEERS]
    print(f"| Measure | {' | '.join(names)} | Ratio | Target | Met |\n{'|---' * 9}|")
    for label, key, unit, yardstick, most in MEASURES:
        cells = ["–" if (v := median(name, key)) is None else f"{v:g} {unit}" for name in names]
        ratio = max(median(name, key) for name in names[:2]) / median(yardstick, key)
        verdict = f"≤ {most:.3g}× | {'yes' if ratio <= most else 'no'}"
        print(f"| {label} | {' | '.join(cells)} | {ratio:.2f}× {yardstick} | {verdict} |")
    print("\n| Against the strongest bot | Figure | Ratio | Target | Met |\n|---|---|---|---|---|")
    for label, key, unit, yardstick, most in MEASURES[:2]:
        ratio = median("Versus", key) / median(yardstick, key)
        figure, met = f"{median('Versus', key):g} {unit}", "yes" if ratio <= most else "no"
        print(f"| {label} | {figure} | {ratio:.2f}× {yardstick} | ≤ {most:g}× | {met} |")
    memory = median("Versus", "peak_rss_mib")
    print(f"| Peak memory, with the bot's process | {memory:g} MiB | | none | – |")


if __name__ == "__main__":
    main()
