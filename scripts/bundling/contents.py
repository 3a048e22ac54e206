"""What a bundle leaves out of all that PyInstaller finds."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

Entry = tuple[str, str, str]
"""A file as PyInstaller lists it: its name in the bundle, its source and its kind."""

# They run before the first picture, to patch modules that the game does not ask about itself.
UNUSED_HOOKS = ("pyi_rth_inspect", "pyi_rth_pkgutil")

_FEATURES = {"tkinter": "Tk", "pygame": "pygame-ce", "py_fumen": "py-fumen"}
_UNUSED_LIBRARY = """
    _bz2 _decimal _hashlib _lzma _pydecimal _ssl _uuid _zstd asyncio bz2 curses decimal doctest
    email ftplib http lzma numpy OpenGL pdb pkg_resources pydoc readline setuptools ssl
    statistics tarfile unittest xmlrpc
"""
_UNUSED_PYGAME = """
    _debug _freetype font freetype ftfont imageext pkgdata scrap sndarray surfarray sysfont system
"""
_UNUSED_FILES = (
    r"_tcl_data/(tzdata|msgs|http1\.0|opt0\.4)/.*",
    r"_tk_data/images/.*",
    r".*/(http|tcltest)-[\d.]+\.tm",
    r"blocks_tk/resources/.*\.(po|pot|ico|icns)",
    r"pygame/.*\.(ttf|bmp)",
    # pygame's hook takes every DLL. These serve pictures, fonts and MIDI.
    r"(pygame/)?(SDL2_image|SDL2_ttf|freetype|portmidi|lib(jpeg|png|tiff|webp)[\w-]*)\.dll",
    # Part of Windows since 10.
    r"(ucrtbase|api-ms-win-[\w-]+)\.dll",
    # Part of every Linux desktop, and they must match its display, sound and font settings.
    r"lib(X11|Xau|Xdmcp|Xext|Xrender|xcb|bsd|md|gcc_s|stdc\+\+)\.so[.\d]*",
    r"lib(fontconfig|expat|freetype|png16|brotli\w+)\.so[.\d]*",
)


def unused_modules() -> list[str]:
    # Only macOS keeps its language in a property list, which may be XML.
    xml = [] if sys.platform == "darwin" else ["plistlib", "pyexpat", "xml"]
    return [*_UNUSED_LIBRARY.split(), *xml, *(f"pygame.{part}" for part in _UNUSED_PYGAME.split())]


def require_features(modules: Iterable[str]) -> None:
    """PyInstaller would build without them, since the game imports them only when needed."""
    if missing := sorted(_FEATURES.keys() - set(modules)):
        names = " and ".join(_FEATURES[module] for module in missing)
        sys.exit(f'A bundle needs {names}. Use a Python with Tk, and run: pip install -e ".[dev]"')


def is_needed(name: str) -> bool:
    return not re.fullmatch("|".join(_UNUSED_FILES), name.replace("\\", "/"))


def stripped(files: Iterable[Entry], scratch: Path) -> list[Entry]:
    """Python's own libraries without their symbols, which can be four fifths of their size.

    PyInstaller's `strip` would take in pygame's too, and can break those: they have been patched.
    """
    result = []
    for name, source, kind in files:
        if kind in ("BINARY", "EXTENSION") and re.match(r"libpython|.*lib-dynload/", name):
            copy = str(scratch / Path(name).name)
            subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
            source = copy
        result.append((name, source, kind))
    return result
