"""The standard streams, which may be any kind of console or pipe, or missing."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from stat import S_ISFIFO
from typing import TextIO

from blocks_tk.i18n import LANGUAGES


def is_watched(stream: TextIO | None) -> bool:
    """Whether a terminal or another program reads it. Neither does after a double click."""
    try:
        return stream is not None and (
            stream.isatty() or S_ISFIFO(os.fstat(stream.fileno()).st_mode)
        )
    except OSError:
        return False


def prepare_streams() -> None:
    """Make printing safe with no console, as in a windowed program, or with a narrow encoding."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def can_print(language: str) -> bool:
    """False if the console could show that language only as escapes."""
    try:
        LANGUAGES[language].encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def is_closed_pipe(error: Exception) -> bool:
    code = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
    return isinstance(error, OSError) and error.errno in (code, errno.EPIPE) and not error.filename


def discard() -> None:
    """Drop output that cannot be written, or Python tries again as it exits, and complains."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
