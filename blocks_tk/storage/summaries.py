"""Reading the records' totals and samples, which are not whole rows and so have no checksum."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blocks_tk.storage.database import Database, OlderDatabase
from blocks_tk.storage.tables import VERSION, Row

Ask = Callable[..., list[Row]]
"""It answers a query, whose values are given by name."""


def ask_nobody(_query: str, **_values: object) -> list[Row]:
    return []


class SummarisedDatabase(Database):
    @contextmanager
    def asking(self) -> Iterator[Ask]:
        """Many queries on one state of the file. Raises OSError if it is of another version."""
        with self._in_place:
            if not self.path.exists():
                yield ask_nobody
                return
            with self._opened("rw", self._read_wait) as connection:
                connection.execute("BEGIN")
                if connection.execute("PRAGMA user_version").fetchone() != (VERSION,):
                    raise OlderDatabase
                yield lambda query, **values: connection.execute(query, values).fetchall()
