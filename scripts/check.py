"""Sets up whatever the tests need, then runs them. Arguments go to pytest.

Python packages go into .venv. On Linux, missing system packages are named and then installed.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)
SYSTEM_PATH = f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"

_INSTALL = {
    "apt-get": "apt-get install -y --no-install-recommends",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}


class Need(NamedTuple):
    name: str
    is_met: Callable[[], object]
    packages: tuple[str, str, str]  # for each of `_INSTALL`


def _runs(code: str) -> bool:
    """In a new process, which sees what has just been installed."""
    return subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def _has_library(name: str) -> bool:
    return _runs(f"import ctypes; ctypes.CDLL({name!r})")


def _has_chinese_font() -> bool:
    if not shutil.which("fc-list"):
        return False
    return bool(subprocess.run(["fc-list", "Noto Sans CJK SC"], capture_output=True).stdout)


def _has_libpython() -> bool:
    """PyInstaller needs it, and Debian's own Python comes without."""
    return sys.base_prefix != "/usr" or _has_library(sysconfig.get_config_var("INSTSONAME"))


_DEBIAN_PYTHON = f"python3.{sys.version_info.minor}"
TK = Need("Tk", lambda: _runs("import tkinter"), ("python3-tk", "python3-tkinter", "tk"))
LINUX_NEEDS = (
    TK,
    Need(
        "venv", lambda: _runs("import ensurepip"), (f"{_DEBIAN_PYTHON}-venv", "python3", "python")
    ),
    Need("libpython", _has_libpython, (f"lib{_DEBIAN_PYTHON}", "python3-libs", "python")),
    Need(
        "Xvfb", lambda: shutil.which("Xvfb"), ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb")
    ),
    Need("libXtst", lambda: _has_library("libXtst.so.6"), ("libxtst6", "libXtst", "libxtst")),
    Need(
        "setxkbmap",
        lambda: shutil.which("setxkbmap"),
        ("x11-xkb-utils", "setxkbmap", "xorg-setxkbmap"),
    ),
    Need(
        "the font Noto Sans CJK",
        _has_chinese_font,
        (
            "fontconfig fonts-noto-cjk",
            "fontconfig google-noto-sans-cjk-fonts",
            "fontconfig noto-fonts-cjk",
        ),
    ),
    Need("openssl", lambda: shutil.which("openssl"), ("openssl", "openssl", "openssl")),
    Need("ip", lambda: shutil.which("ip", path=SYSTEM_PATH), ("iproute2", "iproute", "iproute2")),
    Need("binutils", lambda: shutil.which("objdump"), ("binutils", "binutils", "binutils")),
)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Blocks needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sys.platform == "linux":
        install_missing(LINUX_NEEDS)
    elif not TK.is_met():
        sys.exit("This Python lacks Tk. Use the one from python.org, or Homebrew's python-tk.")
    make_venv()
    return subprocess.run([PYTHON, "-m", "pytest", *sys.argv[1:]], cwd=ROOT).returncode


def install_missing(needs: tuple[Need, ...]) -> None:
    missing = [need for need in needs if not need.is_met()]
    if not missing:
        return
    print(f"The tests need {_names(missing)}.", flush=True)
    manager = next(filter(shutil.which, _INSTALL), None)
    if manager is None:
        sys.exit("Install that with this system's package manager, then run this again.")
    packages = " ".join(need.packages[list(_INSTALL).index(manager)] for need in missing)
    install = f"{_INSTALL[manager]} {packages}"
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        sys.exit(f"Run this as root, then try again: {install}")
    print(f"Installing with: {' '.join([*sudo, install])}", flush=True)
    if manager == "apt-get":  # one unreachable source fails this, yet the rest may serve
        subprocess.run([*sudo, "apt-get", "update", "-qq"])
    subprocess.run(
        [*sudo, *install.split()], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    )
    if missing := [need for need in missing if not need.is_met()]:
        sys.exit(f"Still missing: {_names(missing)}. Install that by hand, then run this again.")


def make_venv() -> None:
    """Anew whenever the Python, the checkout's place or the dependencies have changed."""
    stamp = VENV / "made-for.txt"
    wanted = f"{sys.version}\n{ROOT}\n{(ROOT / 'setup.cfg').read_text('utf-8')}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing the development tools in {VENV}", flush=True)
    if Path(sys.prefix).resolve() != VENV:  # else it is running this script
        _must("make the virtual environment", sys.executable, "-m", "venv", "--clear", VENV)
    pip = "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    _must("install the development tools", PYTHON, *pip, "--editable", ".[dev]")
    stamp.write_text(wanted, "utf-8")


def _must(what: str, *command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"Could not {what}. The cause is above.")


def _names(needs: list[Need]) -> str:
    return ", ".join(need.name for need in needs)


if __name__ == "__main__":
    sys.exit(main())
