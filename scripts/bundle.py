"""Builds this system's bundle and packs it as dist/Blocks-VERSION-PLATFORM.zip or .tar.gz.

This is for releases, so it refuses a bundle that lacks a feature or a licence.
"""

import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_PROCESSORS = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64", "win32": "x86"}


def main() -> None:
    if not find_spec("PyInstaller"):
        sys.exit('PyInstaller is missing. To get it, run: pip install -e ".[dev]"')
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    if status := subprocess.run([*command, "build.spec", "--", "--strict"], cwd=ROOT).returncode:
        sys.exit(status)
    print(pack(ROOT / "dist"))


def pack(dist: Path) -> Path:
    stem = dist / archive_name()
    if sys.platform == "win32":
        archive = shutil.make_archive(str(stem), "zip", dist, "Blocks")
    elif sys.platform == "darwin":  # zipfile would lose the app's links, and so its signature
        archive = f"{stem}.zip"
        subprocess.run(["ditto", "-ck", "--keepParent", dist / "Blocks.app", archive], check=True)
    else:
        archive = f"{stem}.tar.gz"
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(dist / "Blocks", "Blocks", filter=_ownerless)
    return Path(archive)


def archive_name() -> str:
    version = runpy.run_path(str(ROOT / "blocks_tk/about.py"))["VERSION"]
    # On Windows, `platform` names the computer's processor rather than this Python's.
    windows = sys.platform == "win32"
    processor = sysconfig.get_platform().removeprefix("win-") if windows else platform.machine()
    system = _SYSTEMS.get(sys.platform, sys.platform)
    return f"Blocks-{version}-{system}-{_PROCESSORS.get(processor, processor)}"


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main()
