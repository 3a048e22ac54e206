"""Builds the game in each way that it ships, and starts it outside the checkout.

This downloads packages and takes a minute or two, so it runs only by name, as .ci/run does:

    python scripts/check.py tests/packaging/installs.py
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import tkinter
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.benchmarks.bundle import MOST_MB, unpacked_mb
from tests.display import virtual_screen

ROOT = Path(__file__).resolve().parents[2]
LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))
NOBODY = 65534
PROGRAM = "Blocks.app/Contents/MacOS/Blocks" if MACOS else "Blocks/Blocks"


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


def try_out(program, outside, wrapper=(), **options):
    if LINUX:
        virtual_screen()
    home = outside / "home"
    home.mkdir()
    home.chmod(0o777)
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "XDG_", "LD_"))}
    env |= {"HOME": str(home), "APPDATA": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # or SDL starts a bus, which writes in HOME
    options |= {"cwd": outside, "env": env}
    out, err = run(*wrapper, program, "--self-test", "--lang", "en", **options)
    assert (out.strip(), err) == ("The self-test passed.", "")
    assert {path.name for path in home.iterdir()} <= {"cache"}, "it must leave the player's data"
    replay = shutil.copy(ROOT / "tests/formats/v1/replays/versus-bot.blocks", outside)
    assert json.loads(run(program, "verify", replay, "--json", **options)[0])["ok"]
    assert json.loads(run(program, "fumen", "v115@vhAAgH", "--json", **options)[0])["pages"]


def venv_with(requirement, folder):
    """Returns the new environment's folder of programs."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    programs = folder / "venv" / ("Scripts" if WINDOWS else "bin")
    python = programs / ("python.exe" if WINDOWS else "python")
    run(sys.executable, "-m", "pip", "--python", python, "install", requirement, cwd=folder)
    return programs


def installed(requirement, folder):
    programs = venv_with(requirement, folder)
    # The self-test would pass over either of these if it were missing.
    run(programs / "python", "-c", "import numpy, pygame", cwd=folder)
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


def test_a_release_from_a_read_only_folder_with_a_chinese_name(source, outside):
    run(sys.executable, "scripts/bundle.py", cwd=source)
    assert (source / "dist/Blocks" / ("Blocks.exe" if WINDOWS else "Blocks")).is_file()
    [archive], folder = source.glob("dist/Blocks-*"), outside / "方块 游戏 1"
    folder.mkdir()
    if WINDOWS:
        shutil.unpack_archive(archive, folder)
    else:
        run("tar", "-xf", archive, cwd=folder)

    licences = next(folder.rglob("LICENSES.txt")).read_text("utf-8")
    for library in ("Python 3", "Tcl/Tk", "pygame-ce", "GNU LESSER", "SDL,", "NumPy Developers"):
        assert library in licences
    if LINUX:
        assert unpacked_mb(folder) <= MOST_MB
        assert "OpenBLAS" in licences and "GCC RUNTIME LIBRARY EXCEPTION" in licences
        assert {"blocks.desktop", "blocks.png"} <= {p.name for p in folder.glob("Blocks/*")}

    contents = sorted(folder.rglob("*"))
    for path in (folder, *contents):
        path.chmod(path.stat().st_mode & ~0o222)
    user = {"user": NOBODY} if LINUX and os.geteuid() == 0 else {}  # root may write anywhere
    try_out(folder / PROGRAM, outside, **user)
    assert sorted(folder.rglob("*")) == contents

    for core in list((source / "dist").rglob("_multiarray_umath*")):
        core.unlink()
    command = [source / "dist" / PROGRAM, "--self-test"]
    done = subprocess.run(command, capture_output=True, timeout=300)
    assert done.returncode == 1 and b"numpy" in done.stderr.lower(), "a lost file must fail it"


@pytest.fixture(scope="module")
def bare(source, tmp_path_factory):
    """A bundle from an environment that has only PyInstaller."""
    folder = tmp_path_factory.mktemp("bare")
    programs = venv_with("pyinstaller", folder)
    _, log = run(programs / "pyinstaller", source / "build.spec", cwd=folder)
    return SimpleNamespace(python=programs / "python", dist=folder / "dist", log=log)


def test_pyinstaller_alone_builds_a_game_and_warns_of_what_it_lacks(bare, outside):
    assert "WARNING: There is no sound or gamepad support" in bare.log
    assert "WARNING: The strongest bots have no wide search" in bare.log
    licences = next(bare.dist.rglob("LICENSES.txt")).read_text("utf-8")
    assert "Tcl/Tk" in licences
    assert not [name for name in ("pygame", "SDL", "GNU LESSER", "NumPy") if name in licences]
    try_out(bare.dist / PROGRAM, outside)


def test_a_release_is_refused_without_pygame_numpy_or_a_licence(bare, source, tmp_path):
    copy = shutil.copytree(source, tmp_path / "copy", ignore=shutil.ignore_patterns("dist"))
    with (copy / "scripts/bundling/notices.py").open("a") as notices:
        notices.write('del _LIBRARIES["tcl|tk"]\n')
    done = subprocess.run([bare.python, "scripts/bundle.py"], cwd=copy, capture_output=True)
    assert done.returncode == 1 and not list(copy.glob("dist/*"))
    assert b"without pygame-ce" in done.stderr and b"No licence is on file" in done.stderr
    assert b"without NumPy" in done.stderr


@pytest.mark.skipif(not LINUX, reason="only Linux can hide folders from one process")
def test_a_bundle_needs_none_of_the_systems_tcl(bare, outside):
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    if not os.environ.get("CI") and subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this system does not let a user mount folders privately")
    tcl = tkinter.Tcl()
    library = Path(tcl.eval("info library"))
    modules = tcl.splitlist(tcl.eval("package require msgcat; tcl::tm::path list"))
    folders = {library, *library.parent.glob("tk[0-9]*"), *map(Path, modules)}
    inner_first = sorted(filter(Path.is_dir, folders), reverse=True)
    mounts = "".join(f"mount -t tmpfs empty {shlex.quote(str(path))}; " for path in inner_first)
    try_out(bare.dist / PROGRAM, outside, [*unshare, "sh", "-ec", f'{mounts}exec "$@"', "sh"])
