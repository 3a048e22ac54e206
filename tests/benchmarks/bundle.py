"""The Linux bundle's size, and its time to the first picture beside the checkout's.

Build it first, with `pyinstaller build.spec`. An argument names another bundle folder.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, sleep

from tests.benchmarks.key_to_pixel import xvfb

ROOT = Path(__file__).resolve().parents[2]
MOST_MB, MOST_RATIO, LAUNCHES = 90, 1.5, 21


def unpacked_mb(folder):
    """As `du -sb` counts: a link adds only its own few bytes."""
    return sum(path.lstat().st_size for path in (folder, *folder.rglob("*"))) / 1e6


def first_picture_ms(screen, command, home):
    def drawn():
        return len(set(screen.pixels[::211])) >= 3  # desktop, window background, content

    while drawn():
        sleep(0.01)
    env = os.environ | {"DISPLAY": screen.name, "SDL_AUDIODRIVER": "dummy"}
    start = perf_counter()
    with subprocess.Popen([*command, "--data-dir", home], cwd=ROOT, env=env) as game:
        try:
            while not drawn():
                if game.poll() is not None or perf_counter() - start > 30:
                    sys.exit(f"{command[0]} drew nothing")
                sleep(0.001)
            return (perf_counter() - start) * 1000
        finally:
            game.kill()


def main():
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist/Blocks"
    if not (folder / "Blocks").is_file():
        sys.exit(f"There is no bundle in {folder}. Run: pyinstaller build.spec")
    compileall.compile_dir(ROOT / "blocks_tk", quiet=1)  # as after a first launch
    commands = [sys.executable, "-m", "blocks_tk"], [folder / "Blocks"]
    with tempfile.TemporaryDirectory() as home, xvfb(Path(home)) as (screen, _):
        # By turns, so that a busy moment slows both.
        times = [[first_picture_ms(screen, c, home) for c in commands] for _ in range(LAUNCHES)]
    checkout, bundle = map(statistics.median, zip(*times, strict=True))
    size, ratio = unpacked_mb(folder), bundle / checkout
    print("| Linux bundle | Figure | Target | Met |\n|---|---|---|---|")
    print(f"| Unpacked | {size:.1f} MB | ≤ {MOST_MB} MB | {'yes' if size <= MOST_MB else 'no'} |")
    print(
        f"| First picture, median of {LAUNCHES} | {ratio:.2f}× the checkout's ({bundle:.0f} ms "
        f"against {checkout:.0f}) | ≤ {MOST_RATIO}× | {'yes' if ratio <= MOST_RATIO else 'no'} |"
    )


if __name__ == "__main__":
    main()
