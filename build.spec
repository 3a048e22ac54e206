"""`pyinstaller build.spec`: dist/Blocks on Windows and Linux, dist/Blocks.app on macOS.

It warns of what the bundle lacks. With `-- --strict`, as for a release, it refuses instead.
"""

# PyInstaller supplies SPECPATH, DISTPATH, workpath and the build steps.
# ruff: noqa: F821, E402

import shutil
import sys
from pathlib import Path

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))

from blocks_tk.about import VERSION
from scripts.bundling import contents, linux, macos, notices, tcl

ICONS, PARTS = ROOT / "resources/icons", ROOT / "scripts/bundling"
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"


def windows_options():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    strings = {
        "FileDescription": "Blocks",
        "FileVersion": VERSION,
        "InternalName": "Blocks",
        "LegalCopyright": "Free software under the MIT licence",
        "OriginalFilename": "Blocks.exe",
        "ProductName": "Blocks",
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    english_in_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return {
        "icon": str(ICONS / "blocks.ico"),
        "manifest": str(PARTS / "windows.manifest"),
        "version": info.VSVersionInfo(
            info.FixedFileInfo(numbers, numbers),
            [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
        ),
    }


found = Analysis(
    [str(ROOT / "blocks_tk/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "blocks_tk/resources")],
    # Screens, commands and importers are loaded by name, where no analysis can see it.
    hiddenimports=[
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in ROOT.glob("blocks_tk/**/[!_]*.py")
    ],
    excludes=contents.unused_modules(),
    runtime_hooks=[str(PARTS / ("windows_console.py" if WINDOWS else "certificates.py"))],
)
modules = {name for name, _, _ in found.pure}
shortfalls = contents.missing_features(modules)

from tkinter import Tcl  # The line above has explained a Python without it.

scripts = [entry for entry in found.scripts if entry[0] not in contents.UNUSED_HOOKS]
files = [entry for entry in found.binaries + found.datas if contents.is_needed(entry[0])]
files += tcl.msgcat(Tcl())
if sys.platform == "linux":
    files = linux.stripped(linux.without_orphans(files), Path(workpath))

binaries = [name for name, _, kind in files if kind == "BINARY"]
shortfalls += notices.missing_licences(binaries)
if MACOS:
    shortfalls += macos.shortfalls()
if shortfalls and "--strict" in sys.argv:
    sys.exit(
        "\n".join(["This bundle is not fit for a release; see docs/building.md.", *shortfalls])
    )

licences = Path(workpath) / "LICENSES.txt"
licences.write_text(notices.text(modules, binaries), "utf-8")
if MACOS:  # inside the app, before it is signed
    files.append((licences.name, str(licences), "DATA"))

program = EXE(
    PYZ(found.pure),
    scripts,
    name="Blocks",
    exclude_binaries=True,
    console=not (WINDOWS or MACOS),
    **(windows_options() if WINDOWS else {}),
)
folder = COLLECT(program, files, name="Blocks")

if MACOS:
    BUNDLE(
        folder,
        name="Blocks.app",
        icon=str(ICONS / "blocks.icns"),
        bundle_identifier=macos.IDENTIFIER,
        version=VERSION,
        info_plist=macos.info_plist(),
    )
else:  # beside the program, where a person looks
    top = Path(DISTPATH) / "Blocks"
    shutil.copy(licences, top)
    if not WINDOWS:
        shutil.copy(PARTS / "blocks.desktop", top)
        shutil.copy(ICONS / "blocks-256.png", top / "blocks.png")

for shortfall in shortfalls:  # last, where the log does not bury them
    print(f"WARNING: {shortfall}", file=sys.stderr)
