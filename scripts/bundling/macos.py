"""What Blocks.app tells macOS: the oldest system that it runs on, and the files that it opens."""

import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from blocks_tk.about import VERSION
from blocks_tk.importers.tetrio import document
from blocks_tk.storage import replays

Version = tuple[int, int]

IDENTIFIER = "blocks-tk.Blocks"
OLDEST: Version = (11, 0)  # Apple silicon began with it.
_WHEELS = ("numpy", "pygame-ce", "pyinstaller", "websockets")  # These put native code into the app.


def too_new() -> dict[str, Version]:
    """Each part of the app that needs more than the oldest macOS, with what it needs."""
    target = sysconfig.get_config_var("MACOSX_DEPLOYMENT_TARGET")
    python = {"This Python": _version(str(target))} if target else {}
    return {part: needed for part, needed in (python | _wheels()).items() if needed > OLDEST}


def shortfalls() -> list[str]:
    return [
        f"{part} needs macOS {_text(needed)}, but a release must run on {_text(OLDEST)}."
        for part, needed in too_new().items()
    ]


def install_older_wheels(folder: Path) -> None:
    """The same versions for the oldest macOS, where pip has taken those for this Mac's own."""
    if wheels := [wheel for wheel, needed in _wheels().items() if needed > OLDEST]:
        tag = f"macosx_{OLDEST[0]}_{OLDEST[1]}_{platform.machine()}"
        options = "--quiet", "--no-deps", "--only-binary=:all:", f"--platform={tag}"
        command = [sys.executable, "-m", "pip", "install", *options, f"--target={folder}", *wheels]
        if subprocess.run(command).returncode:
            sys.exit(f"Could not get {' and '.join(wheels)} for {tag}. The cause is above.")


def info_plist() -> dict[str, object]:
    ours = _file_type("replay", "Blocks replay", [replays.EXTENSION])
    # TETR.IO publishes no identifier for its files, so theirs is under our name too.
    theirs = _file_type("tetrio-replay", "TETR.IO replay", document.EXTENSIONS)
    return {
        "NSLocalNetworkUsageDescription": "Blocks finds your friends' rooms, and plays with them.",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": file_type["UTTypeDescription"],
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": rank,
                "LSItemContentTypes": [file_type["UTTypeIdentifier"]],
            }
            for file_type, rank in ((ours, "Owner"), (theirs, "Alternate"))
        ],
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.puzzle-games",
        "LSMinimumSystemVersion": _text(max([OLDEST, *too_new().values()])) + ".0",
        "NSHighResolutionCapable": True,
        "UTExportedTypeDeclarations": [ours],
        "UTImportedTypeDeclarations": [theirs],
    }


def _file_type(name: str, description: str, extensions: Iterable[str]) -> dict[str, object]:
    return {
        "UTTypeConformsTo": ["public.data", "public.content"],
        "UTTypeDescription": description,
        "UTTypeIdentifier": f"{IDENTIFIER}.{name}",
        "UTTypeTagSpecification": {
            "public.filename-extension": [each.removeprefix(".") for each in extensions]
        },
    }


def _wheels() -> dict[str, Version]:
    """By its requirement, the macOS that each wheel needs. Of two copies, the first is bundled."""
    needs = {}
    for name in _WHEELS:
        if wheel := next(iter(distributions(name=name)), None):
            tags = re.findall(r"-macosx_(\d+_\d+)_", wheel.read_text("WHEEL") or "")
            needs[f"{name}=={wheel.version}"] = min(map(_version, tags), default=OLDEST)
    return needs


def _version(text: str) -> Version:
    """Homebrew's Python names only the first number."""
    major, minor, *_ = *map(int, re.findall(r"\d+", text)), 0
    return major, minor


def _text(version: Version) -> str:
    return f"{version[0]}.{version[1]}"
