"""Where the data lives, how a file is replaced without ever being half written, and the log."""

import os
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from blocks_tk.about import VERSION
from blocks_tk.i18n import Message, Refusal

_PART = ".blocks-part"
_RETRY_WAITS = (0.01, 0.05, 0.2)
_LOG_LIMIT = 2**20


def default_folder() -> Path:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() raises if there is none
    if sys.platform == "win32":
        folder = Path(os.environ.get("APPDATA") or home / "AppData/Roaming") / "Blocks"
    elif sys.platform == "darwin":
        folder = home / "Library/Application Support/Blocks"
    else:
        chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
        folder = (chosen if chosen.is_absolute() else home / ".local/share") / "blocks-tk"
    return folder


def write_atomic(path: Path, data: bytes, scratch: Path | None = None) -> None:
    """Afterwards `path` holds all of `data` or, on an OSError or a kill, what it held before.

    A kill can leave a part file for `sweep`, in `scratch` or else beside `path`.
    """
    if path.exists() and not path.is_file():  # a device is written to, never replaced
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for wait in _RETRY_WAITS:
            # Another copy may sweep the part away or, on Windows, be reading the target.
            with suppress(FileNotFoundError, PermissionError):
                _replace(target, data, scratch or target.parent)
                return
            time.sleep(wait)
        _replace(target, data, target.parent)
    except OSError as error:
        error.filename = str(path)  # not the part's name, which would mean nothing to a player
        raise


def write_or_refuse(path: Path, data: bytes) -> None:
    try:
        write_atomic(path, data)
    except OSError as error:
        raise Refusal(cannot_use(path, error)) from None


def _replace(path: Path, data: bytes, scratch: Path) -> None:
    part = scratch / f".{os.urandom(6).hex()}{_PART}"
    try:
        with part.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep(folder: Path) -> None:
    """Remove the part files that killed writers left."""
    with suppress(OSError):
        for part in folder.glob(f".*{_PART}"):
            part.unlink()


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that is not taken and that the game never reads."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def stamp_of(path: Path) -> str:
    """It changes with the file. Only on Windows can a copy of equal size and date go unseen."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size:x} {status.st_mtime_ns:x} {status.st_ctime_ns:x}"


def cause_of(error: Exception) -> str:
    """The system's own few words for a failure."""
    return getattr(error, "strerror", None) or str(error)


def cannot_use(path: Path, error: OSError) -> Message:
    return Message("Cannot use {path}: {cause}.", path=path, cause=cause_of(error))


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Add a traceback to `errors.log` at once. Returns its path, or None if that failed."""
    from traceback import format_exception  # A launch would wait for it.

    path, text = folder / "errors.log", "".join(format_exception(error))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size > _LOG_LIMIT:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Blocks {VERSION}\n{text}\n")
    except OSError:
        return None
    return path
