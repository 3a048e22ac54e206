"""The command line as a real process, with awkward consoles and missing libraries."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from blocks_tk.storage.fumen import Page, encode

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command(tmp_path):
    def command(*argv, prelude=""):
        code = f"import sys, runpy\n{prelude}\nrunpy.run_module('blocks_tk', run_name='__main__')"
        return [sys.executable, "-c", code, "--data-dir", str(tmp_path), "--lang", "en", *argv]

    return command


def run(command, **environment):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, env=os.environ | environment)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_a_console_without_chinese(command):
    text = encode([Page(comment="好")])
    status, out, err = run(command("fumen", text, "--lang", "zh"), PYTHONIOENCODING="ascii")
    assert (status, out.splitlines()[0], err) == (0, "Page 1 of 1  \\u597d", "")


def test_no_console_at_all(command):
    prelude = "sys.stdout = sys.stderr = None"
    assert run(command("records", "--csv", prelude=prelude)) == (0, "", "")
    assert run(command("dance", prelude=prelude)) == (2, "", "")


def test_a_reader_that_stops_early(command):
    pipe, line = subprocess.PIPE, command("fumen", encode([Page()] * 8000))
    with subprocess.Popen(line, cwd=ROOT, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_without_tkinter_only_the_window_is_missing(command):
    prelude = "sys.modules['_tkinter'] = None"
    status, _, err = run(command(prelude=prelude))
    assert (status, "python3-tk" in err, "Traceback" in err) == (1, True, False)
    assert run(command("fumen", "v115@vhAAgH", prelude=prelude))[0] == 0


def test_parsing_loads_nothing_heavy(command):
    prelude = "import atexit; old = set(sys.modules)\n"
    prelude += "atexit.register(lambda: print(*set(sys.modules) - old))"
    loaded = set(run(command("--version", prelude=prelude))[1].split())
    assert "blocks_tk.cli" in loaded
    assert not loaded & {"tkinter", "sqlite3", "json", "shutil", "multiprocessing"}
