"""Past games: an index over the replay files, from which it can be made again."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from blocks_tk.i18n import Refusal
from blocks_tk.model.modes import MODES, Rank
from blocks_tk.storage.database import DamagedDatabase, Database, Row
from blocks_tk.storage.entries import ABANDONED, ENDED, PLAYING, Entry
from blocks_tk.storage.header import LAST_DATE
from blocks_tk.storage.replays import EXTENSION, Unreadable, read_replay

_NEWEST_FIRST = "ORDER BY date DESC, id DESC"
_ROW_TYPES = (str, int, str, str, *[int] * 6, str, int, int, float | None, str, int | None)
_BATCH = 100


class Record(NamedTuple):
    """The first player's result."""

    id: str
    date: int
    mode: str
    variant: str
    score: int
    lines: int
    pieces: int
    ms: int
    attack: int
    won: bool
    status: str
    resumed: bool
    assisted: bool
    accuracy: float | None
    fault: str  # the most frequent kind of mistake in its review
    replay: Path

    @property
    def merit(self) -> int | None:
        """Higher is better. None for a game that does not compete."""
        rank = MODES[self.mode].rank
        # Finesse scores a share of the attempts, which says little until the drill is done.
        must_win = rank is Rank.TIME or self.mode == "finesse"
        if rank is None or self.assisted or self.status != ENDED or (must_win and not self.won):
            return None
        return self.score if rank is Rank.SCORE else -self.ms


class Records:
    """Queries never raise: they pass a failure to `trouble` and answer from memory."""

    def __init__(self, folder: Path, trouble: Callable[[OSError], None]) -> None:
        self.database = Database(folder.absolute() / "records.sqlite3")
        self.replays = folder.absolute() / "replays"
        self._trouble = trouble
        self._unwritten: dict[str, Record] = {}

    # Queries

    def best(self, mode: str, variant: str, limit: int = 1) -> list[Record]:
        """Of two equal games the earlier leads."""
        found = self._competing(mode, variant, "ORDER BY merit DESC, date, id", limit)
        return sorted(found, key=lambda record: (-(record.merit or 0), _age(record)))[:limit]

    def progress(self, mode: str, variant: str, limit: int) -> list[Record]:
        """The latest games that compete, oldest first."""
        return _latest(self._competing(mode, variant, _NEWEST_FIRST, limit), limit)[::-1]

    def reviewed(self, limit: int) -> list[Record]:
        """The latest games with an accuracy, oldest first."""
        query = f"WHERE accuracy NOT NULL {_NEWEST_FIRST} LIMIT ?"
        found = self._select(lambda record: record.accuracy is not None, query, limit)
        return _latest(found, limit)[::-1]

    def history(self, offset: int, limit: int, abandoned: bool = False) -> list[Record]:
        """Games of all modes, newest first."""
        skipped = 0 if self._unwritten else offset  # those in memory may belong anywhere
        where = "" if abandoned else "WHERE status = 'ended'"
        query, end = f"{where} {_NEWEST_FIRST} LIMIT ? OFFSET ?", offset + limit - skipped
        found = self._select(lambda r: abandoned or r.status == ENDED, query, end, skipped)
        return _latest(found, end)[offset - skipped :]

    def everything(self) -> list[Record]:
        """Oldest first."""
        return sorted(self._select(lambda _: True, ""), key=_age)

    def find(self, id: str) -> Record | None:
        return next(iter(self._select(lambda r: r.id == id, "WHERE id = ?", id)), None)

    # Changes

    def record_of(self, entry: Entry) -> Record:
        result, setup = entry.results[0], entry.replay.setup
        return Record(
            id=entry.id,
            date=entry.date,
            mode=setup.mode,
            variant=setup.variant,
            score=result.score,
            lines=result.lines,
            pieces=result.pieces,
            ms=result.ms,
            attack=result.attack,
            won=result.won,
            status=ABANDONED if entry.status == PLAYING else entry.status,
            resumed=entry.resumed,
            assisted=entry.assisted,
            accuracy=None,
            fault="",
            replay=self._path(entry.id),
        )

    def remember(self, record: Record) -> None:
        """Queries see it at once, whether or not it ever reaches the disk."""
        self._unwritten[record.id] = record

    def write(self, id: str) -> None:
        """Move a remembered record to the disk. Raises OSError."""
        if record := self._unwritten.get(id):
            self.database.write([_row(record)], replace=True)
            if (newest := self._unwritten.pop(id)) is not record:
                self._unwritten.setdefault(id, newest)

    def fill(self, damaged: Callable[[Path], None]) -> Iterator[bool]:
        """Give each replay file a row, pausing between batches. Raises OSError."""
        known = {id for (id,) in self.database.read("SELECT id FROM games")}
        paths = [path for path in game_files(self.replays) if path.stem not in known]
        for first in range(0, len(paths), _BATCH):
            if first:
                yield True
            entries = read_games(paths[first : first + _BATCH], damaged)
            self.database.write([_row(self.record_of(e)) for e in entries], replace=False)
        self.database.mark_filled()

    def _competing(self, mode: str, variant: str, order: str, limit: int) -> list[Record]:
        def wanted(record: Record) -> bool:
            return (record.mode, record.variant) == (mode, variant) and record.merit is not None

        query = f"WHERE mode = ? AND variant = ? AND merit NOT NULL {order} LIMIT ?"
        return self._select(wanted, query, mode, variant, limit)

    def _select(
        self, wanted: Callable[[Record], bool], query: str, *values: object
    ) -> list[Record]:
        """The `wanted` records in memory and the query's from the disk, in no order."""
        found = {id: record for id, record in self._unwritten.copy().items() if wanted(record)}
        try:
            for row in self.database.read(f"SELECT * FROM games {query}", *values):
                if (record := self._record(row)).mode in MODES:  # a later version may add some
                    found.setdefault(record.id, record)
        except OSError as error:
            self._trouble(error)
        return list(found.values())

    def _record(self, row: Row) -> Record:
        sound = len(row) == len(_ROW_TYPES) and all(map(isinstance, row, _ROW_TYPES))
        if not sound or not 0 <= row[1] <= LAST_DATE:
            raise DamagedDatabase("a row is not valid")
        won, status, resumed, assisted, accuracy, fault = row[9:15]
        flags = bool(won), status, bool(resumed), bool(assisted)
        return Record._make((*row[:9], *flags, accuracy, fault, self._path(row[0])))

    def _path(self, id: str) -> Path:
        return self.replays / f"{id}{EXTENSION}"


def game_files(folder: Path) -> list[Path]:
    """A hidden file is the system's, and a name that is not text cannot be an id."""
    paths = folder.glob(f"[!.]*{EXTENSION}")
    return [path for path in paths if path.name.isprintable()]


def read_games(paths: list[Path], damaged: Callable[[Path], None]) -> Iterator[Entry]:
    """Those that this version can read."""
    for path in paths:
        try:
            yield read_replay(path)
        except Unreadable:
            continue
        except Refusal:
            damaged(path)


def _row(record: Record) -> Row:
    return (*record[:-1], record.merit)


def _age(record: Record) -> tuple[int, str]:
    return record.date, record.id


def _latest(records: list[Record], limit: int) -> list[Record]:
    return sorted(records, key=_age, reverse=True)[:limit]
