"""An optional package that is installed but cannot load counts as missing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests import needs

ROOT = Path(__file__).resolve().parents[1]
FAULTS = {
    "wrong processor": "raise ImportError('incompatible architecture')",
    "lost library": "raise OSError('cannot open shared object file')",
    "old processor": "raise RuntimeError('built with baseline optimizations')",
    "emptied": "",
}
THINK = """
import json, time
from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.review import candidates, stored
from blocks_tk.coach.worker import Worker
from blocks_tk.model.modes import Setup
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import moves_of

def in_the_worker(*task):
    job = worker.submit(*task)
    while job.running:
        time.sleep(0.005)
    return job.poll() + job.poll()  # The second one raises the job's failure.

setup, worker = Setup.of("ultra", 1), Worker()
record = GameRecord(setup.rules, setup.aim, list(moves_of(play(setup, 2, [9]).replay())))
verdicts = in_the_worker(stored.resume, record, None, {})[-2:]
best = in_the_worker(candidates.ratings, record, setup.position)[-1][1][0]
line = [each.move for each in best.line]
print(json.dumps([[stored.as_row(verdict.measured) for verdict in verdicts], line]))
"""
LOAD_SDL = "from blocks_tk.controller.platform import sdl; sdl.configure(); print(sdl.load())"


def printed(code, folder, **packages):
    """Each of `packages` is the source of one that hides the real one."""
    for name, source in packages.items():
        (folder / name).mkdir()
        (folder / name / "__init__.py").write_text(source)
    env = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=env, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.fixture(scope="module")
def without_numpy(tmp_path_factory):
    missing = "raise ModuleNotFoundError(name='numpy')"
    return json.loads(printed(THINK, tmp_path_factory.mktemp("missing"), numpy=missing))


@pytest.mark.parametrize("fault", FAULTS)
def test_the_bot_the_review_and_hints_work_as_without_numpy(fault, without_numpy, tmp_path):
    rows, hinted = json.loads(printed(THINK, tmp_path, numpy=FAULTS[fault]))
    assert len(rows) == 2 and hinted and [rows, hinted] == without_numpy


def test_numpy_1_counts_as_missing(tmp_path):
    needs.package("numpy")
    code = "import numpy; del numpy.bitwise_count\n"
    code += "from blocks_tk.coach.bot.strong import has_wide_search; print(has_wide_search())"
    assert printed(code, tmp_path) == "False"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_pygame_counts_as_missing(fault, tmp_path):
    assert printed(LOAD_SDL, tmp_path, pygame=FAULTS[fault]) == "False"


def test_a_broken_numpy_does_not_cost_the_sound(tmp_path):
    needs.pygame()
    # These two import NumPy: at once in pygame-ce 2.5.0, and at their first use in later ones.
    code = LOAD_SDL + "; print({'pygame.sndarray', 'pygame.surfarray'} & set(sdl.sys.modules))"
    assert printed(code, tmp_path, numpy=FAULTS["old processor"]).split() == ["True", "set()"]
