"""Builds the game in each way that it ships, and starts it outside the checkout.

This downloads packages and takes a minute, so it runs only by name, as .ci/run does:

    python scripts/check.py tests/packaging/installs.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from scripts import bundle
from scripts.bundling import notices
from tests.benchmarks.bundle import MOST_MB, unpacked_mb
from tests.display import virtual_screen

ROOT = Path(__file__).resolve().parents[2]
LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))
NOBODY = 65534


def run(*command, cwd, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, timeout=300, **options)
    out, err = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    assert done.returncode == 0, out + err
    return out, err


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The checkout as it stands, without what git ignores."""
    copy = tmp_path_factory.mktemp("source")
    names, _ = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


@pytest.fixture
def outside():
    """Unlike `tmp_path`, another user may enter it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def try_out(program, outside, **options):
    if LINUX:
        virtual_screen()
    home = outside / "home"
    home.mkdir()
    home.chmod(0o777)
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "XDG_", "LD_"))}
    env |= {"HOME": str(home), "APPDATA": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # or SDL starts a bus, which writes in HOME
    options |= {"cwd": outside, "env": env}
    out, err = run(program, "--self-test", "--lang", "en", **options)
    assert (out.strip(), err) == ("The self-test passed.", "")
    assert {path.name for path in home.iterdir()} <= {"cache"}, "it must leave the player's data"
    replay = shutil.copy(ROOT / "tests/formats/v1/replays/versus-bot.blocks", outside)
    assert json.loads(run(program, "verify", replay, "--json", **options)[0])["ok"]
    assert json.loads(run(program, "fumen", "v115@vhAAgH", "--json", **options)[0])["pages"]


def installed(requirement, folder):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    programs = folder / "venv" / ("Scripts" if WINDOWS else "bin")
    python = programs / ("python.exe" if WINDOWS else "python")
    run(sys.executable, "-m", "pip", "--python", python, "install", requirement, cwd=folder)
    run(python, "-c", "import pygame", cwd=folder)  # or the self-test would pass it over
    return programs / "blocks-tk"


def test_the_wheel(source, outside):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=outside)
    [wheel] = outside.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if name.startswith("blocks_tk/")}
    files = [*(source / "blocks_tk").rglob("*.*"), *(source / "resources").rglob("*.*")]
    names = (
        file.relative_to(source).as_posix() for file in files if "__pycache__" not in str(file)
    )
    assert shipped == {f"blocks_tk/{name.removeprefix('blocks_tk/')}" for name in names}
    try_out(installed(wheel, outside), outside)


def test_an_install_from_git(outside):
    try_out(installed(f"git+{ROOT.as_uri()}", outside), outside)


def test_the_bundle_from_a_read_only_folder_with_a_chinese_name(source, outside):
    run(Path(sys.executable).with_name("pyinstaller"), "build.spec", cwd=source)
    assert (source / "dist/Blocks" / ("Blocks.exe" if WINDOWS else "Blocks")).is_file()
    archive, folder = bundle.pack(source / "dist"), outside / "方块 游戏 1"
    folder.mkdir()
    if WINDOWS:
        shutil.unpack_archive(archive, folder)
    else:
        run("tar", "-xf", archive, cwd=folder)
    program = "Blocks.app/Contents/MacOS/Blocks" if MACOS else "Blocks/Blocks"

    licences = next(folder.rglob("LICENSES.txt")).read_text("utf-8")
    for library in ("Python 3", "Tcl/Tk", "pygame-ce", "GNU LESSER", "SDL,", "py-fumen"):
        assert library in licences
    assert not [line for line in licences.splitlines() if notices.UNKNOWN in line]
    if LINUX:
        assert unpacked_mb(folder) <= MOST_MB
        assert {"blocks.desktop", "blocks.png"} <= {p.name for p in folder.glob("Blocks/*")}

    contents = sorted(folder.rglob("*"))
    for path in (folder, *contents):
        path.chmod(path.stat().st_mode & ~0o222)
    user = {"user": NOBODY} if LINUX and os.geteuid() == 0 else {}  # root may write anywhere
    try_out(folder / program, outside, **user)
    assert sorted(folder.rglob("*")) == contents
