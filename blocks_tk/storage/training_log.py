"""`training.log`: one event to a line. Lines are only ever added, so nothing can overwrite one."""

import json
import os
from binascii import crc32
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from blocks_tk.i18n import Message
from blocks_tk.storage.files import cause_of
from blocks_tk.storage.writer import Job

VERSION = 1


class TrainingLog:
    """`run` does a job on the writer's thread, and `tell` shows a notice."""

    def __init__(
        self, folder: Path, run: Callable[[Job], None], tell: Callable[[Message], None]
    ) -> None:
        self._path, self._run, self._tell = folder / "training.log", run, tell
        self._events: dict[str, dict[str, Any]] = {}  # by their keys
        self._read_to: int | None = None

    def today(self) -> int:
        return date.today().toordinal()

    def of(self, *kinds: str) -> list[dict[str, Any]]:
        if self._read_to is None:
            self.catch_up()
        return [event for event in self._events.values() if event["kind"] in kinds]

    def add(self, kind: str, **fields: object) -> None:
        """It counts at once, and is written in the background."""
        if self._read_to is None:
            self.catch_up()
        key = os.urandom(6).hex()
        text = json.dumps({"kind": kind, "key": key, "day": self.today(), **fields})
        self._events[key] = json.loads(text)
        # The first line break ends any line that a kill has cut short.
        line = f"\n{VERSION} {crc32(text.encode()):08x} {text}\n"
        self._run(partial(self._append, line.encode()))

    def catch_up(self) -> None:
        """Read what has been added since the last call, perhaps by another copy of the game."""
        start = self._read_to = self._read_to or 0
        try:
            with self._path.open("rb") as file:
                start = file.seek(start if start <= file.seek(0, os.SEEK_END) else 0)
                data = file.read()
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            text = Message("Cannot read {path} ({cause}).", path=self._path, cause=cause_of(error))
            self._tell(text)
            return
        self._read_to = start + data.rfind(b"\n") + 1  # the rest may be still being written
        for line in data.decode("utf-8-sig", "replace").splitlines():
            self._take(line.strip())

    def _take(self, line: str) -> None:
        version, checksum, text = (*line.split(None, 2), "", "", "")[:3]
        if checksum.lower() == f"{crc32(text.encode()):08x}" and text and version == str(VERSION):
            event = json.loads(text)
            self._events.setdefault(event["key"], event)
        elif version.isdecimal() and version != str(VERSION) and text:
            self._tell(Message("Some training is from a newer version. Update Blocks to see it."))
        elif line.endswith("}") and line.count("{") <= line.count("}"):  # it was written whole
            self._tell(
                Message(
                    "A damaged line of {path} is left out. The rest of your training is safe.",
                    path=self._path,
                )
            )

    def _append(self, line: bytes) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
