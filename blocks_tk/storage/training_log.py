"""`training.log`: one event to a line. Lines are only ever added, so nothing can overwrite one."""

import json
import os
from binascii import crc32
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, pairwise
from typing import Any

from blocks_tk.i18n import N_, Message
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.files import cause_of

VERSION = 1

LogEvent = Mapping[str, Any]
"""It has its `kind`, the `day` on which it happened, and the fields of that kind."""

_LONG = 50_000  # bytes, which take a few milliseconds to read
_DAY_BEGINS = timedelta(hours=4)  # so that a late evening is one day
_DAMAGED = N_("Part of {path} is damaged, so some of your training is left out. The rest is safe.")
_REPORTED = "damage reported"  # the kind of event that keeps a notice from coming at every launch


class TrainingLog:
    """Every figure of training comes from these events. `is_known` says which are usable."""

    def __init__(self, disk: Disk, is_known: Callable[[Any], bool]) -> None:
        self._disk, self._path, self._is_known = disk, disk.folder / "training.log", is_known
        self._tell = disk.notices.tell
        self._kinds: dict[str, str] = {}  # of the events, by their keys
        # For each kind and key, the event and its place among all.
        self._events: dict[str, dict[str, tuple[int, LogEvent]]] = defaultdict(dict)
        self._read_to = self.changes = 0
        self.loading = self._read()  # the first reading, in steps; any use finishes it
        self.is_loading = False  # whether finishing it would keep the player waiting
        with suppress(OSError):
            self.is_loading = self._path.stat().st_size > _LONG

    def today(self) -> int:
        """The local date, as `date.toordinal` counts. It turns at 4 in the morning."""
        return (datetime.now() - _DAY_BEGINS).toordinal()

    def of(self, *kinds: str) -> Sequence[LogEvent]:
        """The events of these kinds, in the order in which they were added."""
        deque(self.loading, 0)
        found = chain.from_iterable(self._events[kind].values() for kind in set(kinds))
        return [event for _place, event in sorted(found)]

    def add(self, kind: str, **fields: object) -> None:
        """It counts at once, and is written in the background. Of one `key`, only one counts."""
        deque(self.loading, 0)
        self._add(kind, fields)

    def _add(self, kind: str, fields: Mapping[str, object]) -> None:
        text = json.dumps({"kind": kind, "key": os.urandom(6).hex(), "day": self.today(), **fields})
        self._keep(json.loads(text))
        # The first line break ends any line that a kill has cut short.
        line = f"\n{VERSION} {crc32(text.encode()):08x} {text}\n"
        self._disk.run(partial(self._append, line.encode()), self._path)

    def _keep(self, event: LogEvent) -> None:
        if (key := event["key"]) not in self._kinds:
            self.changes += 1
            self._events[event["kind"]][key] = self.changes, event
            self._kinds[key] = event["kind"]

    def pass_over(self, key: str = "") -> None:
        """Leave out an event that this version cannot use. Its line stays in the file."""
        if key in self._kinds:
            del self._events[self._kinds.pop(key)][key]
            self.changes += 1
        self._tell(Message("Some training is from a newer version. Update Blocks to see it."))

    def catch_up(self) -> None:
        """Read what has been added since the last call, perhaps by another copy of the game."""
        deque(chain(self.loading, self._read()), 0)

    def _read(self) -> Iterator[None]:
        start = self._read_to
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
        lines = filter(None, map(str.strip, data.decode("utf-8-sig", "replace").splitlines()))
        # A line that a full disk cut short has lost nothing if the next try wrote it whole.
        damaged = []
        for line, following in pairwise([*lines, ""]):
            if not self._take(line) and (line == following or not following.startswith(line)):
                damaged.append(crc32(line.encode()))
            yield
        self._report(damaged)
        self.is_loading = False

    def _take(self, line: str) -> bool:
        """Returns whether the line matches its checksum."""
        version, checksum, text = (*line.split(None, 2), "", "", "")[:3]
        if not text or checksum.lower() != f"{crc32(text.encode()):08x}":
            return False
        with suppress(ValueError, RecursionError, LookupError, TypeError):
            event = json.loads(text)
            if version == str(VERSION) and (event["kind"] == _REPORTED or self._is_known(event)):
                self._keep(event)
                return True
        self.pass_over()
        return True

    def _report(self, damaged: list[int]) -> None:
        """`damaged` are the checksums of the lines as they now stand."""
        told = (each.get("lines") for _place, each in self._events[_REPORTED].values())
        if damaged and damaged not in told:
            self._add(_REPORTED, {"lines": damaged})
            self._tell(Message(_DAMAGED, path=self._path))

    def _append(self, line: bytes) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
