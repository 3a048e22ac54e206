"""What goes into a bundle, as far as that shows without a build."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from scripts.bundling import contents, linux, notices, tcl

needs_pyinstaller = pytest.mark.skipif(
    not find_spec("PyInstaller"), reason="the licences include PyInstaller's, which is missing"
)

NETWORK = "websockets", "ifaddr"


def test_a_bundle_is_refused_without_tk():
    with pytest.raises(SystemExit, match="needs Tk"):
        contents.missing_features({"pygame"})


def test_a_bundle_without_pygame_lacks_only_sound_and_gamepads():
    [shortfall] = contents.missing_features({*NETWORK, "tkinter", "numpy"})
    assert "sound or gamepad" in shortfall and "pip install pygame-ce" in shortfall
    assert contents.missing_features({*NETWORK, "tkinter", "pygame", "numpy"}) == []


def test_a_bundle_without_numpy_lacks_only_the_wide_search():
    [shortfall] = contents.missing_features({*NETWORK, "tkinter", "pygame"})
    assert "wide search" in shortfall and "pip install numpy" in shortfall


def test_a_pygame_that_is_not_pygame_ce_stays_out(monkeypatch):
    monkeypatch.setattr(contents, "distributions", lambda name: [])
    assert "pygame" in contents.unused_modules()


@needs_pyinstaller
def test_the_licences_follow_the_libraries_that_ship():
    text = notices.text({"tkinter"}, ["pygame/SDL2.dll", "libopusfile-96d7.so.0", "libnew.so.1"])
    assert "SDL, https" in text and "opusfile, https" in text
    assert not [name for name in ("SDL_mixer", "Opus, https", "pygame", "LGPL") if name in text]
    assert "No licence is on file for libnew.so.1." in text
    assert "you may replace" in notices.text({"tkinter"}, ["libmpg123.so.0"])


@needs_pyinstaller
def test_numpys_terms_come_from_its_wheel_and_cover_only_what_that_brings(monkeypatch, tmp_path):
    info = "numpy-2.9.dist-info"
    files = {
        f"{info}/METADATA": "Name: numpy\nVersion: 2.9\n",
        f"{info}/licenses/LICENSE.txt": "Terms of the whole",
        f"{info}/licenses/numpy/_core/src/LICENSE": "Terms of the core",
        f"{info}/licenses/numpy/random/LICENSE.md": "Terms of chance",
        "numpy.libs/libgfortran-04.so.5": "",
        "numpy.libs/libnew.so.1": "",
    }
    for name, content in {**files, f"{info}/RECORD": "\n".join(files)}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.syspath_prepend(tmp_path)
    text = notices.text({"numpy", "numpy._core"}, [])
    assert "of the whole" in text and "of the core" in text and "of chance" not in text
    binaries = ["libgfortran.so.5", "numpy.libs/libgfortran-04.so.5", "numpy.libs/libnew.so.1"]
    assert notices.missing_licences(binaries) == [
        f"No licence is on file for {name}." for name in ("libgfortran.so.5", "libnew.so.1")
    ]


def test_only_a_library_without_a_licence_is_reported():
    binaries = ["python3.dll", "Python.framework/Python", "libtcl9tk9.0.so", "lib/libnew.so.1"]
    assert notices.missing_licences(binaries) == ["No licence is on file for libnew.so.1."]


def test_what_only_the_systems_libraries_link_to_stays_out(monkeypatch):
    links = {
        "_tkinter.so": {"libtk8.6.so", "libc.so.6"},
        "libpython3.11.so.1.0": {"libz.so.1"},
        "libtk8.6.so": {"libXft.so.2", "libfontconfig.so.1"},
        "libXft.so.2": {"libfreetype.so.6", "libtk8.6.so"},
        "libz.so.1": set(),
        "libfontconfig.so.1": {"libuuid.so.1", "libfreetype.so.6"},
        "libfreetype.so.6": {"libbz2.so.1.0", "libharfbuzz.so.0", "libz.so.1"},
        "libharfbuzz.so.0": {"libgraphite2.so.3"},
        **{name: set() for name in ("libuuid.so.1", "libbz2.so.1.0", "libgraphite2.so.3")},
    }
    monkeypatch.setattr(linux, "_linked_by", links.get)
    found = [(f"x/{name}", name, "EXTENSION" if name[0] == "_" else "BINARY") for name in links]
    found += [(name, f"x/{name}", "SYMLINK") for name in ("libuuid.so.1", "libz.so.1")]
    found += [("x/tk.tcl", "tk.tcl", "DATA")]
    needed = [entry for entry in found if contents.is_needed(Path(entry[0]).name)]
    kept = [source for _, source, _ in linux.without_orphans(needed)]
    assert kept == [*list(links)[:5], "x/libz.so.1", "tk.tcl"]


def test_msgcat_goes_where_tcl_looks_for_it(tmp_path):
    tkinter = pytest.importorskip("tkinter", reason="no Tk", exc_type=ImportError)
    here = tkinter.Tcl()
    for name, source, _ in tcl.msgcat(here):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, tmp_path / name)
    bundled = tkinter.Tcl()
    bundled.eval("tcl::tm::path remove {*}[tcl::tm::path list]")
    bundled.call("tcl::tm::roots", (tmp_path.as_posix(),))  # as Tcl does beside its library
    assert bundled.eval("package require msgcat") == here.eval("package require msgcat")


class Tcl9:
    """Gives Tcl 9's answers, with its modules in `folder`."""

    def __init__(self, folder):
        self.folder = folder

    def eval(self, script):
        return "9.0" if script == "info tclversion" else self.folder

    def splitlist(self, text):
        return (text,)


def test_tcl_9_gets_msgcat_unless_its_library_holds_it(tmp_path):
    module = tmp_path / "msgcat-1.7.1.tm"
    module.touch()
    place = str(Path("tcl9/9.0/msgcat-1.7.1.tm"))
    assert tcl.msgcat(Tcl9(str(tmp_path))) == [(place, str(module), "DATA")]
    assert tcl.msgcat(Tcl9("//zipfs:/lib/tcl/tcl9/9.0")) == []
