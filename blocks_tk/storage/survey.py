"""How the records differ from the replay files. The window and `records` both list by this."""

import os
from collections.abc import Callable, Iterator

from blocks_tk.model.modes import MODES
from blocks_tk.storage.database import Change
from blocks_tk.storage.game_files import Unlisted, game_ids, listed_game, name_of
from blocks_tk.storage.records import Records, row_of
from blocks_tk.storage.tables import ACCURACY, MODE, REVIEW_FIELDS, STAMP, Row, game_key, review_in


class Survey:
    """It changes nothing on disk. Making one raises OSError if the folder is out of reach."""

    def __init__(
        self, records: Records, unlisted: Unlisted, rest: Callable[[], None] = lambda: None
    ) -> None:
        """`rest` is called after each small step."""
        self._records, self._unlisted, self._rest = records, unlisted, rest
        self._stamps: dict[str, str] = {}  # of the file that each row was made from
        self._old_rows: dict[str, Row] = {}  # those of version 1, which have no checksum
        self._reviews: dict[str, tuple[Row, ...]] = {}  # by `game_key`
        with records.database.snapshot() as snapshot:
            for row in snapshot.rows("games"):
                if snapshot.older:
                    self._old_rows[row[0]] = row
                elif row[MODE] in MODES:
                    self._stamps[row[0]] = row[STAMP]
                self._keep(review_in(row))
                rest()
            for review in () if snapshot.older else snapshot.rows("reviews"):
                self._keep(review)
                rest()
        self.damaged = snapshot.damaged  # for version 1, `changes` may yet find that it is
        self.from_scratch = snapshot.damaged or snapshot.older
        if self.from_scratch:
            self._stamps.clear()
        # Files are listed last, so a game that another copy files meanwhile cannot seem removed.
        self._ids: set[str] = set()
        for id in game_ids(records.replays, unlisted):
            self._ids.add(id)
            rest()

    def changes(self) -> Iterator[Change]:
        """To be made to the database or, `from_scratch`, to an empty one."""
        for id in self._stamps:
            if id not in self._ids:
                yield id, None
            self._rest()
        for id in self._ids:
            stamp = _stamp(f"{self._records.replays}{os.sep}{name_of(id)}")
            if stamp != self._stamps.get(id):
                row = self._row(id, stamp)
                if row or id in self._stamps:
                    yield id, row
            self._rest()

    def reviews(self) -> Iterator[Row]:
        """All that could be read. Those of games that are gone wait for their return."""
        for reviews in self._reviews.values():
            yield from reviews
            self._rest()

    def _keep(self, review: Row | None) -> None:
        if review and len(review) == REVIEW_FIELDS:
            known = self._reviews.get(review[0], ())
            self._reviews[review[0]] = known if review in known else (*known, review)

    def _row(self, id: str, stamp: str) -> Row | None:
        entry = listed_game(self._records.path_of(id), self._unlisted)
        if entry is None:
            return None
        record = self._records.record_of(entry)
        if review := self._review_of(record[:ACCURACY]):
            record = record._replace(accuracy=review[2], fault=review[3], scale=review[4])
        return row_of(record, stamp)

    def _review_of(self, game: Row) -> Row | None:
        """The game's own, or else one that it had under another name."""
        old = self._old_rows.get(game[0], ())
        # One wrong field is damage. More mean that another game has taken the name.
        if sum(was != now for was, now in zip(old, game, strict=False)) == 1:
            self.damaged = True
            return review_in(old)
        reviews = self._reviews.get(game_key(game), ())
        own = [review for review in reviews if review[1] == game[0]]
        renamed = [review for review in reviews if review[1] not in self._ids]
        return next(iter(own + renamed), None)


def _stamp(path: str) -> str:
    """It changes with the file. Only on Windows can a copy of equal size and date go unseen."""
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path would triple the time
    except OSError:
        return "unknown"
    return f"{status.st_size:x} {status.st_mtime_ns:x} {status.st_ctime_ns:x}"
