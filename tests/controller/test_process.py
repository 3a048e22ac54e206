"""The game as a process of its own: signals, errors and missing parts."""

import os
import signal
import subprocess
import sys
import time

import pytest

from blocks_tk.importers import finish, reading
from blocks_tk.storage.game_files import read_game
from tests.display import virtual_screen
from tests.window import ON_X11

pytestmark = pytest.mark.skipif(not ON_X11, reason="drives another process through X and signals")


def until(condition):
    deadline = time.perf_counter() + 20
    while not (value := condition()):
        assert time.perf_counter() < deadline
        time.sleep(0.02)
    return value


@pytest.fixture
def launch(tmp_path):
    """Starts Zen, after some Python of the test's, and waits until it has been saved once."""
    processes = []

    def start(before=""):
        screen = virtual_screen()
        code = f"{before}\nimport sys\nfrom blocks_tk.cli import main\nsys.exit(main())"
        command = [sys.executable, "-c", code, "--mode", "zen", "--data-dir", tmp_path]
        env = os.environ | {"SDL_AUDIODRIVER": "dummy"}
        processes.append(subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True))
        save = until(lambda: next(tmp_path.glob("saves/[!.]*.blocks"), None))
        return processes[-1], screen, save

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(("ending", "wait"), [("SIGTERM", 0), ("SIGINT", 0), ("SIGKILL", 2)])
def test_a_game_outlives_its_process(launch, ending, wait):
    process, screen, save = launch()
    for _ in range(3):
        screen.tap("space", 0.05)
    time.sleep(wait)
    process.send_signal(getattr(signal, ending))
    assert process.communicate(timeout=20)[1] == ""
    assert finish(reading(save.read_bytes())).info.players[0].result.pieces == 3


@pytest.mark.parametrize("module", ["pygame", "_ctypes"])
def test_it_plays_without_an_optional_module(launch, module):
    _, screen, save = launch(f"import sys; sys.modules['{module}'] = None")
    screen.tap("space", 0.05)
    assert until(lambda: read_game(save).results[0].pieces) == 1


def test_an_unexpected_error_saves_the_game_and_writes_a_log(launch, tmp_path):
    fault = "import blocks_tk.controller.play.area as live; live.PlayArea.pause = lambda _: 1 / 0"
    process, screen, save = launch(fault)
    screen.tap("space", 0.05)
    screen.tap("Escape", 0.05)
    log = until(lambda: next(tmp_path.glob("*.log"), None))
    until(lambda: "ZeroDivisionError" in log.read_text())
    for key in ("Return", "q"):  # close the message, then quit from the home screen
        screen.tap(key, 0.3)
    assert process.communicate(timeout=20)[1] == "" and process.returncode == 0
    assert read_game(save).results[0].pieces == 1


def test_without_a_display_it_says_what_to_do(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-m", "blocks_tk", "--lang", "en", "--data-dir", tmp_path]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.endswith("Start it from a desktop session.\n")


EXPORT_OVER_A_FILE = """
import os, tkinter.filedialog
ask = tkinter.filedialog.asksaveasfilename

def ask_with_a_name_that_is_taken(parent, **options):
    def watch():
        if parent.tk.call("winfo", "exists", ".__tk_filedialog.__tk__messagebox"):
            {ending}
        else:
            parent.after(50, watch)

    watch()
    parent.after(500, lambda: parent.tk.call("::tk::dialog::file::OkCmd", ".__tk_filedialog"))
    return ask(**options | dict(parent=parent, initialdir={folder!r}, initialfile="old.blocks"))

tkinter.filedialog.asksaveasfilename = ask_with_a_name_that_is_taken
"""


@pytest.mark.parametrize(
    "ending", ["os.kill(os.getpid(), 15)", "parent.tk.eval(parent.protocol('WM_DELETE_WINDOW'))"]
)
def test_it_ends_during_the_question_whether_to_overwrite(launch, tmp_path, ending):
    (tmp_path / "old.blocks").write_text("mine")
    process, screen, _ = launch(EXPORT_OVER_A_FILE.format(ending=ending, folder=str(tmp_path)))
    for key in ("space", "Escape", "e", "w", "e", "e"):
        screen.tap(key, 0.2)
    assert process.communicate(timeout=20)[1] == "" and process.returncode == 0
    assert (tmp_path / "old.blocks").read_text() == "mine"


def test_a_warning_that_cannot_be_written_does_not_stop_the_game(launch, tmp_path):
    (tmp_path / "settings.ini").write_text("[display]\nghost = maybe\n")
    process, _, _ = launch("import os; os.dup2(os.open('/dev/full', os.O_WRONLY), 2)")
    assert process.poll() is None


def test_the_self_test_passes_on_a_machine_that_stalls():
    virtual_screen()
    code = """
import sys, time, tkinter
from blocks_tk.cli import main
send, stalls = tkinter.Misc.event_generate, [0.7]

def send_late(*args, **options):
    time.sleep(stalls.pop() if stalls else 0)
    send(*args, **options)

tkinter.Misc.event_generate = send_late
sys.exit(main(["--self-test", "--lang", "en"]))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("The self-test passed.\n", "")
