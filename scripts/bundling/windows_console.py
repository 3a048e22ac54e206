"""Runs first in Blocks.exe, which has no console of its own, to print to the one that started it.

A stream that leads to a pipe or a file is open already, and is left alone.
"""

import ctypes
import sys

_PARENT_PROCESS = -1

if sys.platform == "win32" and sys.argv[1:]:  # a plain start must outlive the console
    _closed = [name for name in ("stdout", "stderr") if getattr(sys, name) is None]
    if _closed and ctypes.windll.kernel32.AttachConsole(_PARENT_PROCESS):
        for _name in _closed:
            setattr(sys, _name, open("CONOUT$", "w", encoding="utf-8"))  # noqa: SIM115, PTH123
