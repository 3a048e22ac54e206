"""The SQLite file of the records. Each use opens it afresh, so any thread or copy may use it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import sqlite3

VERSION = 1
_UNFILLED = 0  # the version until every replay file has its row

_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, date INTEGER, mode TEXT, variant TEXT,
    score INTEGER, lines INTEGER, pieces INTEGER, ms INTEGER, attack INTEGER, won INTEGER,
    status TEXT, resumed INTEGER, assisted INTEGER, accuracy REAL, fault TEXT, merit INTEGER
);
CREATE INDEX IF NOT EXISTS by_date ON games (date, id);
CREATE INDEX IF NOT EXISTS ended ON games (date, id) WHERE status = 'ended';
CREATE INDEX IF NOT EXISTS reviewed ON games (date, id) WHERE accuracy NOT NULL;
CREATE INDEX IF NOT EXISTS progress ON games (mode, variant, date, id) WHERE merit NOT NULL;
CREATE INDEX IF NOT EXISTS best ON games (mode, variant, merit DESC, date, id) WHERE merit NOT NULL;
COMMIT;
"""
_OUT_OF_REACH = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "NOMEM")
_READ_WAIT, _WRITE_WAIT = 0.5, 2.0  # seconds, for another copy's write

Row = tuple[Any, ...]


class NewerDatabase(OSError):
    pass


class DamagedDatabase(OSError):
    pass


class Database:
    """Every failure is an OSError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read_wait = _READ_WAIT

    def read(self, query: str, *values: object) -> list[Row]:
        """Creates nothing."""
        if not self.path.exists():
            return []
        # After a failure, do not keep the window waiting again for every query.
        wait, self._read_wait = self._read_wait, 0
        with self._opened("rw", wait) as (connection, version):
            blank = not version and not connection.execute("PRAGMA table_info(games)").fetchall()
            rows = [] if blank else connection.execute(query, values).fetchall()
        self._read_wait = _READ_WAIT
        return rows

    def write(self, rows: list[Row], *, replace: bool) -> None:
        with self._opened("rwc", _WRITE_WAIT) as (connection, version):
            if version == _UNFILLED:
                connection.executescript(_SCHEMA)
            verb, marks = "REPLACE" if replace else "IGNORE", ", ".join("?" * 16)
            with connection:
                connection.executemany(f"INSERT OR {verb} INTO games VALUES ({marks})", rows)

    def is_filled(self) -> bool:
        if not self.path.exists():
            return False
        with self._opened("rw", _WRITE_WAIT) as (_, version):
            return version == VERSION

    def mark_filled(self) -> None:
        with self._opened("rwc", _WRITE_WAIT) as (connection, _):
            connection.executescript(f"{_SCHEMA} PRAGMA user_version = {VERSION}")

    @contextmanager
    def _opened(self, mode: str, wait: float) -> Iterator[tuple["sqlite3.Connection", int]]:
        import sqlite3  # a first launch does without it

        # No host in the URI: SQLite refuses one, and a Windows share would have it.
        uri = "file:////" if self.path.drive.startswith("\\\\") else "file://"
        uri += f"{self.path.as_uri().removeprefix('file://')}?mode={mode}"
        try:
            with closing(sqlite3.connect(uri, timeout=wait, uri=True)) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise NewerDatabase
                yield connection, version
        except (sqlite3.Error, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            kind = OSError if name.startswith(_OUT_OF_REACH) else DamagedDatabase
            raise kind(str(error)) from error
