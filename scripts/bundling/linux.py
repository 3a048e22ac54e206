"""Trims the native libraries of a Linux bundle, with the binutils that PyInstaller needs anyway."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from scripts.bundling.contents import Entry


def without_orphans(files: list[Entry]) -> list[Entry]:
    """Drops each library that nothing in the bundle links to, directly or through the bundle.

    PyInstaller also collects whatever the libraries that we leave to the system link to. That
    differs from one distribution to the next, and the player's own copies bring their own.
    """
    libraries = {Path(name).name: source for name, source, kind in files if kind == "BINARY"}
    orphans = {name for name in libraries if not name.startswith("libpython")}
    used = [source for _, source, kind in files if kind == "EXTENSION"]
    used += [libraries[name] for name in libraries.keys() - orphans]
    while used:
        linked = orphans & _linked_by(used.pop())
        orphans -= linked
        used += [libraries[name] for name in linked]
    return [entry for entry in files if Path(entry[0]).name not in orphans]


def stripped(files: Iterable[Entry], scratch: Path) -> list[Entry]:
    """Python's own libraries without their symbols, which can be four fifths of their size.

    PyInstaller's `strip` would also take pygame's and NumPy's, which are patched and can break.
    """
    result = []
    for name, source, kind in files:
        if kind in ("BINARY", "EXTENSION") and re.match(r"libpython|.*lib-dynload/", name):
            copy = str(scratch / Path(name).name)
            subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
            source = copy
        result.append((name, source, kind))
    return result


def _linked_by(binary: str) -> set[str]:
    """Only the direct links, where ldd would add theirs in turn."""
    headers = subprocess.check_output(["objdump", "--private-headers", binary], text=True)
    return set(re.findall(r"^\s*NEEDED\s+(\S+)", headers, re.MULTILINE))
