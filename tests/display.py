"""A private X server for tests, so that no key ever reaches the real desktop."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests import needs
from tests.benchmarks.key_to_pixel import HEIGHT, WIDTH, Screen


@cache
def virtual_screen():
    """It lasts as long as the process: Tk never closes its connection, and dies if that breaks."""
    needs.on_linux("Xvfb", "libXtst")
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    options = f"-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -br -nocursor -noreset -nolisten tcp"
    # The shell ends the server when our end of its input closes, however this process ends.
    keeper = 'Xvfb "$@" & read -r _; kill $!'
    command = ["sh", "-c", keeper, "sh", *options.split(), "-fbdir", folder]
    theirs, _ours = os.pipe()
    server = subprocess.Popen(
        command, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    return Screen(os.environ["DISPLAY"], Path(folder) / "Xvfb_screen0")
