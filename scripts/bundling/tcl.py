"""The part of Tcl that PyInstaller can misplace: msgcat, which Tk's dialogs need."""

from pathlib import Path
from typing import TYPE_CHECKING

from scripts.bundling.contents import Entry

if TYPE_CHECKING:
    from tkinter import Tk


def msgcat(tcl: "Tk") -> list[Entry]:
    """From wherever this Tcl keeps it, to the folder beside its library that every Tcl searches.

    A Tcl 9 that carries its scripts inside its shared library needs no copy.
    """
    version = tcl.eval("info tclversion")
    place = Path(f"tcl{version.split('.')[0]}", version)
    folders = tcl.splitlist(tcl.eval("package require msgcat; tcl::tm::path list"))
    on_disk = (Path(folder) for folder in folders if not folder.startswith("//zipfs:"))
    modules = {path.name: path for folder in on_disk for path in folder.glob("msgcat-*.tm")}
    return [(str(place / name), str(path), "DATA") for name, path in modules.items()]
