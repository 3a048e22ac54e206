"""What a bundle leaves out of all that PyInstaller finds."""

import re
import sys
from collections.abc import Collection
from importlib.metadata import distributions

Entry = tuple[str, str, str]
"""A file as PyInstaller lists it: its name in the bundle, its source and its kind."""

# They run before the first picture, to patch modules that the game does not ask about itself.
UNUSED_HOOKS = ("pyi_rth_inspect", "pyi_rth_pkgutil")

_UNUSED_LIBRARY = """
    _bz2 _decimal _lzma _uuid _zstd bz2 curses doctest ftplib lzma OpenGL pdb pkg_resources pydoc
    readline setuptools tarfile unittest xmlrpc
"""
# NumPy imports these only when they are asked for, and the wide search asks for none.
_UNUSED_NUMPY = """
    char core ctypeslib f2py fft ma matlib polynomial random rec strings testing
"""
_UNUSED_PYGAME = """
    _debug _freetype font freetype ftfont imageext pkgdata scrap sndarray surfarray sysfont system
"""
_UNUSED_FILES = (
    r"_tcl_data/(tzdata|msgs|http1\.0|opt0\.4)/.*",
    r"_tk_data/images/.*",
    r".*\.tm",  # Of Tcl's modules only msgcat is used, and tcl.py adds that.
    r"blocks_tk/resources/.*\.(po|pot|ico|icns)",
    r"pygame/.*\.(ttf|bmp)",
    # pygame's hook takes every DLL. These serve pictures, fonts and MIDI.
    r"(pygame/)?(SDL2_image|SDL2_ttf|freetype|portmidi|lib(jpeg|png|tiff|webp)[\w-]*)\.dll",
    # Part of Windows since 10.
    r"(ucrtbase|api-ms-win-[\w-]+)\.dll",
    # Part of every Linux desktop, and they must match its display, sound and font settings.
    r"lib(X11|Xext|Xrender|xcb|fontconfig|freetype|expat|gcc_s|stdc\+\+)\.so[.\d]*",
)
_LOSSES = {
    "pygame": "There is no sound or gamepad support without pygame-ce: pip install pygame-ce",
    "numpy": "The strongest bots have no wide search without NumPy: pip install numpy",
    "websockets": "There is no play through a relay without websockets: pip install websockets",
    "ifaddr": "Rooms are found on only one adapter without ifaddr: pip install ifaddr",
}


def unused_modules() -> list[str]:
    # Only macOS keeps its language in a property list, which may be XML.
    xml = [] if sys.platform == "darwin" else ["plistlib", "pyexpat", "xml"]
    # The original pygame has the same module name, but the game cannot use it.
    has_pygame_ce = any(distributions(name="pygame-ce"))
    pygame = [f"pygame.{part}" for part in _UNUSED_PYGAME.split()] if has_pygame_ce else ["pygame"]
    numpy = [f"numpy.{part}" for part in _UNUSED_NUMPY.split()]
    return [*_UNUSED_LIBRARY.split(), *xml, *pygame, *numpy]


def missing_features(modules: Collection[str]) -> list[str]:
    """Says what the game will lack, and stops the build if there would be no game at all."""
    if "tkinter" not in modules:
        sys.exit("A bundle needs Tk, which this Python lacks. Use a Python with Tk.")
    return [loss for module, loss in _LOSSES.items() if module not in modules]


def is_needed(name: str) -> bool:
    return not re.fullmatch("|".join(_UNUSED_FILES), name.replace("\\", "/"))
