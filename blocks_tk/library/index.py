"""An SQLite table of a player's games. It holds nothing that the files do not.

So it is never synced to the disk or repaired: after any damage it is simply made again.
"""

import os
import sqlite3
from binascii import crc32
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from blocks_tk.library.listing import ListedGame

ERRORS = sqlite3.Error, UnicodeDecodeError, MemoryError  # a damaged length can give the last
NEWEST_FIRST = "date DESC, file DESC"
AGAINST_RIVALS = "instr(variant, 'rival=')"  # A query must spell it so to use its index.

_VERSION = 3
_WAIT = 2.0  # seconds, for another copy's write, which takes milliseconds
_OUT_OF_REACH = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM")
_COLUMNS = ", ".join(ListedGame._fields)
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS games ({_COLUMNS}, seal, PRIMARY KEY (file));
    CREATE TABLE IF NOT EXISTS notes (name PRIMARY KEY, value, seal);
    CREATE INDEX IF NOT EXISTS by_key ON games (key);
    CREATE INDEX IF NOT EXISTS by_date ON games (date, file);
    CREATE INDEX IF NOT EXISTS by_rank ON games (mode, variant, rank_value DESC, date, file)
        WHERE rank_value NOT NULL;
    CREATE INDEX IF NOT EXISTS waiting ON games (date) WHERE todo > 0;
    CREATE INDEX IF NOT EXISTS rivals ON games (date, file) WHERE {AGAINST_RIVALS};
    PRAGMA user_version = {_VERSION};
    COMMIT;
"""


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """All of the path is quoted, or SQLite would take a Windows share for a host and refuse it."""
    return sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?mode={mode}", _WAIT, uri=True)


def is_out_of_reach(error: Exception) -> bool:
    """Whether SQLite failed for a reason other than damage."""
    name: str = getattr(error, "sqlite_errorname", "")
    return name.removeprefix("SQLITE_").startswith(_OUT_OF_REACH)


class Index:
    """For one thread. It never raises; where the file cannot be written, it goes on in memory."""

    def __init__(self, path: Path, read_only: bool) -> None:
        self._path, self._read_only = path, read_only
        self._database = sqlite3.connect(":memory:")
        self.restarts = 0  # after each one, rows may be missing
        try:
            self._use(connect(path, "ro" if read_only else "rwc"))
        except ERRORS as error:
            self._restart(error)

    def close(self) -> None:
        self._database.close()

    def check(self) -> None:
        """Meet now the damage that reading the games would not show, as a power cut leaves."""
        self.ask("SELECT * FROM notes")
        self.ask(f"SELECT {_COLUMNS} FROM games LIMIT 1")
        if self.ask("PRAGMA integrity_check(1)") != [("ok",)]:
            self._restart(sqlite3.DatabaseError())

    def ask(self, query: str, *values: object) -> list[Any]:
        # There can be two failures in turn: damage, and then no room for a new file.
        for _try in range(2):
            try:
                return self._execute(query, values)
            except ERRORS as error:
                self._restart(error)
        return self._execute(query, values)

    def games(
        self, where: str, *values: object, order: str = NEWEST_FIRST, limit: int = -1, skip: int = 0
    ) -> list[ListedGame]:
        query = f"SELECT * FROM games WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
        return [ListedGame._make(row[:-1]) for row in self.ask(query, *values, limit, skip)]

    @property
    def outside_changes(self) -> int:
        """It changes whenever another copy of the game writes to the index."""
        return sum(version for (version,) in self.ask("PRAGMA data_version"))

    def count(self, where: str, *values: object) -> int:
        return int(self.ask(f"SELECT count(*) FROM games WHERE {where}", *values)[0][0])

    def put(self, game: ListedGame) -> None:
        self.ask(f"REPLACE INTO games VALUES ({'?, ' * len(game)}?)", *game, _seal(game))

    def note(self, name: str) -> str:
        rows = self.ask("SELECT * FROM notes WHERE name = ?", name)
        return str(rows[0][1]) if rows else ""

    def set_note(self, name: str, value: str) -> None:
        if value != self.note(name):
            self.ask("REPLACE INTO notes VALUES (?, ?, ?)", name, value, _seal((name, value)))

    def _use(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("PRAGMA synchronous = OFF")
        database.create_function("lower", 1, str.lower)  # SQLite's own knows only ASCII
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if not version:
            database.executescript(_SCHEMA)
        elif version != _VERSION:
            raise sqlite3.DatabaseError

    def _execute(self, query: str, values: Sequence[object]) -> list[Any]:
        with self._database:
            rows = self._database.execute(query, values).fetchall()
        if query.startswith("SELECT *") and any(row[-1] != _seal(row[:-1]) for row in rows):
            raise sqlite3.DatabaseError
        return rows

    def _restart(self, error: Exception) -> None:
        """A damaged file is replaced. One that is only out of reach is copied to memory."""
        self.restarts += 1
        with suppress(*ERRORS, OSError), closing(self._database) as old:
            if is_out_of_reach(error):
                old.execute("SELECT count(*) FROM games")  # a backup would wait for ever for a lock
                old.backup(copy := sqlite3.connect(":memory:"))
                self._use(copy)
                return
            if not self._read_only:
                old.close()
                self._path.unlink(missing_ok=True)
                self._use(connect(self._path, "rwc"))
                return
        self._use(sqlite3.connect(":memory:"))


def _seal(row: Sequence[object]) -> int:
    """A checksum that keeps a damaged row from the screens. SQLite gives flags back as numbers."""
    return crc32(ascii([int(each) if isinstance(each, bool) else each for each in row]).encode())
