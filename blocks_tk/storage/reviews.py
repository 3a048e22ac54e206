"""Stored reviews. They only save time, so one that is missing or damaged is simply made again."""

import json
import zlib
from binascii import crc32
from contextlib import suppress
from pathlib import Path
from typing import Any

from blocks_tk.storage.files import write_atomic

_MOST_KEPT = 500
_MAX_BYTES = 64 * 2**20  # once unpacked


class Reviews:
    """A key names one side of one game, and the method by which it was measured."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "reviews"

    def read(self, key: str) -> list[Any]:
        """A row for each move that has been measured, from the first on."""
        with suppress(OSError, ValueError, zlib.error):
            packed = zlib.decompressobj()
            text = packed.decompress(self._path(key).read_bytes(), _MAX_BYTES)
            match packed.eof and json.loads(text):
                case {"key": found, "rows": list(rows)} if found == key:
                    return rows
        return []

    def write(self, key: str, rows: list[Any]) -> None:
        """The oldest reviews make room for it. Raises OSError."""
        text = json.dumps({"key": key, "rows": rows}, separators=(",", ":"))
        write_atomic(self._path(key), zlib.compress(text.encode()))
        with suppress(OSError):  # another copy of the game may be tidying too
            files = sorted(self._folder.glob("*.review"), key=lambda path: path.stat().st_mtime)
            for path in files[:-_MOST_KEPT]:
                path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{crc32(key.encode()):08x}.review"
