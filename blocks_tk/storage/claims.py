"""Which running copy is playing which saved game.

A claim is a lock on one byte of an empty file, so the system ends it however its holder dies.
"""

import errno
import os
import sys
from binascii import crc32
from contextlib import suppress
from pathlib import Path
from threading import Lock

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class Claims:
    """Until `open` succeeds, and on a disk without locks, every claim is granted."""

    def __init__(self) -> None:
        self._file: int | None = None
        self._held: set[str] = set()
        self._turn = Lock()

    def open(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)

    def take(self, id: str) -> bool:
        with self._turn:
            try:
                if self._file is not None and id not in self._held:
                    _lock(self._file, id, held=True)
                    self._held.add(id)
            except OSError as error:
                # Windows has locks on every disk, and does not always say why one failed.
                return sys.platform != "win32" and error.errno not in (errno.EACCES, errno.EAGAIN)
            return True

    def release(self, id: str) -> None:
        with self._turn, suppress(OSError):
            if self._file is not None and id in self._held:
                self._held.remove(id)
                _lock(self._file, id, held=False)

    def close(self) -> None:
        with self._turn:
            if self._file is not None:
                os.close(self._file)
            self._file = None


def _lock(file: int, id: str, *, held: bool) -> None:
    byte = crc32(id.encode()) >> 2
    if sys.platform == "win32":
        os.lseek(file, byte, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
    else:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN, 1, byte)
