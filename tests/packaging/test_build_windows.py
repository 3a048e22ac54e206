"""The real scripts/build_windows.sh, with stand-ins for wine and the installers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("git"), reason="the script needs Linux and git"
)

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/build_windows.sh"
LONG = "a folder with spaces and 方块 in a name of well over forty characters"
STAND_INS = {
    # Like the real one, it reports success even when the prefix has overrun its placeholder.
    "micromamba": """
        while [ $# -gt 0 ]; do
            case $1 in -p | --prefix) prefix=$2 ;; --relocate-prefix) written=$2 ;; esac
            shift
        done
        written=${written:-$prefix}
        mkdir -p "$prefix"
        [ ${#written} -le 40 ] && [ -z "$BAD_PACKAGE" ] && state=whole || state=broken
        echo $state >"$prefix/python.exe"
        echo Microsoft >"$prefix/ucrtbase.dll"
    """,
    "wine": r"""
        program=${1//\\//}
        program=${program/#C:/$WINEPREFIX/drive_c}
        grep -qs Microsoft "$WINEPREFIX/drive_c/windows/system32/ucrtbase.dll" ||
            { echo "Unimplemented function ucrtbase.dll.crealf" && exit 1; }
        case $program in
        *Blocks.exe) echo '"ok": true' ;;
        *) grep -qs whole "$program" || { echo "DLL load failed" && exit 1; } ;;
        esac
        [ "$2" = scripts/bundle.py ] || exit 0
        [ "$PYTHONUTF8" = 1 ] || { echo "UnicodeDecodeError on the name of $HOME" && exit 1; }
        mkdir -p dist && touch dist/Blocks.zip
    """,
    "python3": '[ -z "$NO_NETWORK" ]',
    "wineboot": 'mkdir -p "$WINEPREFIX/drive_c/windows/system32"',
    **dict.fromkeys(("wineserver", "unzip", "xvfb-run"), "true"),
}


@pytest.fixture
def home(tmp_path):
    return tmp_path / LONG


@pytest.fixture
def build(home):
    programs, checkout = home / "bin", home / "checkout"
    programs.mkdir(parents=True)
    for name, body in STAND_INS.items():
        (programs / name).write_text(f"#!/usr/bin/env bash\n{body}\n")
        (programs / name).chmod(0o755)
    (checkout / "scripts").mkdir(parents=True)
    script = shutil.copy(SCRIPT, checkout / "scripts")
    env = {"HOME": str(home), "PATH": f"{programs}:{os.environ['PATH']}", "BLOCKS_OWN_DISPLAY": "1"}
    subprocess.run(["git", "init", "-q", checkout], env=env, check=True)

    def run(**faults):
        done = subprocess.run(["bash", script], env=env | faults, capture_output=True, text=True)
        assert (done.returncode == 0) == ("Built dist/Blocks.zip" in done.stdout)
        return done.stdout + done.stderr

    return run


def test_it_builds_from_a_long_path_and_installs_once(build, home):
    first, second = build(), build()
    assert "Installing" in first and "Built" in first
    assert "Installing" not in second and "Built" in second
    assert (home / "checkout/dist/Blocks.zip").exists()


@pytest.mark.parametrize("fault", ["BAD_PACKAGE", "NO_NETWORK"])
def test_a_failed_install_is_not_kept_as_ready(build, home, fault):
    assert "Building" not in build(**{fault: "1"})
    assert not list(home.rglob("ready"))
    assert "Built" in build()


def test_an_install_that_has_broken_is_replaced(build, home):
    build()
    [python] = home.rglob("python.exe")
    python.write_text("broken")
    output = build()
    assert "Installing" in output and "Built" in output


def test_a_broken_install_from_an_earlier_script_is_replaced(build, home):
    cache = home / ".cache/blocks-wine"
    (cache / "python").mkdir(parents=True)
    (cache / "python/python.exe").write_text("broken")
    (cache / "ready").touch()
    assert "Built" in build()
    assert [path.read_text() for path in cache.rglob("python.exe")] == ["whole\n"]
