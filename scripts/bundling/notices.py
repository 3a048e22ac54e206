"""LICENSES.txt: the terms of Blocks and of each library that a bundle really holds."""

import re
import sys
import sysconfig
from collections.abc import Collection
from importlib.metadata import distribution, distributions
from pathlib import Path

_HERE = Path(__file__).parent
_LGPL = "lgpl-2.1"
_MICROSOFT = "https://visualstudio.microsoft.com/"
_XIPH = "https://xiph.org/downloads/"
# By the start of a library's file name: its title, its source and its text in licences/.
_LIBRARIES = {
    "tcl|tk": ("Tcl/Tk", "https://www.tcl-lang.org/", "tcl-tk"),
    "blt": ("BLT", "https://sourceforge.net/projects/blt/", "blt"),  # Debian's tkinter links it
    "tommath": ("LibTomMath", "https://www.libtom.net/", "public-domain"),
    "sqlite": ("SQLite", "https://sqlite.org/", "public-domain"),
    r"(ssl|crypto)[-.]": ("OpenSSL", "https://www.openssl.org/", "apache-2.0"),
    "ffi": ("libffi", "https://sourceware.org/libffi/", "libffi"),
    r"z\.|zlib": ("zlib", "https://zlib.net/", "zlib"),
    "expat": ("Expat", "https://libexpat.github.io/", "expat"),
    "xft": ("libXft", "https://www.x.org/", "libxft"),
    "xss": ("libXScrnSaver", "https://www.x.org/", "libxss"),
    "vcruntime|msvcp": ("Microsoft Visual C++ runtime", _MICROSOFT, "msvc"),
    "sdl2[-.]": ("SDL", "https://libsdl.org/", "sdl"),
    "sdl2_mixer": ("SDL_mixer", "https://github.com/libsdl-org/SDL_mixer", "sdl-mixer"),
    "asound": ("alsa-lib", "https://www.alsa-project.org/", _LGPL),
    "fluidsynth": ("FluidSynth", "https://www.fluidsynth.org/", _LGPL),
    "mpg123": ("mpg123", "https://www.mpg123.de/", _LGPL),
    "sndfile": ("libsndfile", "https://libsndfile.github.io/libsndfile/", _LGPL),
    "flac": ("FLAC", _XIPH, "flac"),
    "ogg|vorbis": ("Ogg and Vorbis", _XIPH, "ogg-vorbis"),
    "opus[-.]": ("Opus", "https://opus-codec.org/", "opus"),
    "opusfile": ("opusfile", "https://opus-codec.org/", "opusfile"),
    "wavpack": ("WavPack", "https://www.wavpack.com/", "wavpack"),
    "xmp": ("libxmp", "https://github.com/libxmp/libxmp", "libxmp"),
    "quadmath": ("libquadmath", "https://gcc.gnu.org/", _LGPL),  # NumPy's notice lacks the text.
}
_SMALL_PACKAGES = {"ifaddr": "LICENSE.txt", "websockets": "LICENSE"}  # with their licence files
# The licence file of a NumPy wheel has the terms of these, where that wheel brings them.
_NUMPY_LIBRARIES = "scipy_openblas|gfortran|gcc_s"
_PREFACE = """\
Blocks is free software under the MIT licence. This bundle also holds the software below,
unchanged.
"""
_LGPL_PREFACE = """\
The libraries under the GNU LGPL (version 2.1 or later) are linked at run time: you may replace
their files, or build the bundle again from the source of Blocks with your own versions.
"""


def missing_licences(binaries: Collection[str]) -> list[str]:
    """`binaries` are the names of the bundle's native libraries, which vary with the Python."""
    known = "|".join(["python", *_LIBRARIES])
    unknown = {Path(name).name for name in binaries if not _is_named(known, name)}
    return [f"No licence is on file for {name}." for name in sorted(unknown - _numpy_libraries())]


def text(modules: Collection[str], binaries: Collection[str]) -> str:
    parts = [
        ("Blocks", (_HERE.parents[1] / "LICENSE").read_text("utf-8")),
        (f"Python {sys.version.split()[0]}, https://www.python.org/", _python_terms()),
        ("PyInstaller's loader, https://pyinstaller.org/", _packaged("pyinstaller", "COPYING.txt")),
    ]
    if "pygame" in modules:
        pygame = f"pygame-ce {distribution('pygame-ce').version}"
        parts.append((f"{pygame}, https://github.com/pygame-community/pygame-ce", _kept(_LGPL)))
    for name, file in _SMALL_PACKAGES.items():
        if name in modules:
            parts.append((f"{name} {distribution(name).version}", _packaged(name, file)))
    if "numpy" in modules:
        parts += _numpy_terms(modules)
    for start, (title, source, terms) in _LIBRARIES.items():
        if any(_is_named(start, name) for name in binaries):
            parts.append((f"{title}, {source}", _kept(terms)))
    if missing := missing_licences(binaries):
        parts.append(("Other libraries", "\n".join(missing) + "\n"))
    titles_by_terms: dict[str, str] = {}
    for title, terms in parts:
        titles_by_terms[terms] = titles_by_terms.get(terms, "") + f"{title}\n"
    rule = "=" * 79 + "\n"
    sections = (f"{rule}{titles}{rule}\n{terms}" for terms, titles in titles_by_terms.items())
    lgpl = [_LGPL_PREFACE] if _kept(_LGPL) in titles_by_terms else []
    return "\n".join([_PREFACE, *lgpl, *sections])


def _is_named(start: str, binary: str) -> bool:
    return bool(re.match(start, Path(binary).name.lower().removeprefix("lib")))


def _kept(name: str) -> str:
    return (_HERE / "licences" / f"{name}.txt").read_text("utf-8")


def _packaged(package: str, name: str) -> str:
    files = distribution(package).files or []
    return next(file for file in files if file.name == name).read_text("utf-8")


def _numpy_libraries() -> set[str]:
    files = (file for numpy in distributions(name="numpy") for file in numpy.files or [])
    return {file.name for file in files if _is_named(_NUMPY_LIBRARIES, file.name)}


def _numpy_terms(modules: Collection[str]) -> list[tuple[str, str]]:
    """NumPy's main licence file, and those of the code that it borrows for the bundled parts."""
    numpy = distribution("numpy")
    parts = []
    for file in sorted(numpy.files or []):
        if not re.match(r"numpy-[^/]+\.dist-info/(licenses/|LICENSE)", file.as_posix()):
            continue
        place = [part for part in file.parts[1:] if part != "licenses"]
        if len(place) <= 2 or ".".join(place[:2]) in modules:
            title = f"NumPy {numpy.version} ({'/'.join(place)}), https://numpy.org/"
            parts.append((title, file.read_text("utf-8")))
    if not parts:
        sys.exit("This NumPy has no licence files. Install its wheel: pip install numpy")
    return parts


def _python_terms() -> str:
    """Each distributor of Python has its own place for them, and some keep no copy."""
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    copies = (path for folder in folders for path in sorted(folder.glob("LICENSE*.txt")))
    return next((path.read_text("utf-8") for path in copies), None) or _kept("python")
