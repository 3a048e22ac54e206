"""Moves accuracies and imported games' cards from the files of older releases into summaries.

An old file goes only after every summary made from it is on the disk, and doing it twice changes
nothing. So a kill or a full disk at any moment loses nothing.
"""

import sqlite3
from binascii import crc32
from collections.abc import Iterator
from contextlib import closing
from math import fsum
from pathlib import Path

from blocks_tk.i18n import Message, Refusal
from blocks_tk.importers import blocks, old_files
from blocks_tk.library.index import ERRORS, connect, is_out_of_reach
from blocks_tk.library.summaries import DAMAGED, NEWER, WHOLE, GameSummary, ReviewSummary, Summaries
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.replays import Unreadable

_FIGURES = ("date", "mode", "score", "lines", "pieces", "ms", "attack")  # they identify a game
_LAST_VERSION = 2  # of the records; it added checksums, scales and the table of reviews
_CARD_SCALE = 2


def migrate(disk: Disk, summaries: Summaries) -> Iterator[None]:
    """A step for each summary."""
    for card in filter(disk.exists, disk.folder.glob("imports/[0-9]*-*.json")):
        try:
            key, old = _read_card(disk.read(card), card.stem)
        except (ValueError, TypeError, ZeroDivisionError, RecursionError) as error:
            disk.notices.unusable(card, error if isinstance(error, Refusal) else Refusal(DAMAGED))
        else:
            summaries.add(key, summaries.read(key).over(old))
            disk.write(card, None, after=[summaries.path_of(key)])
        yield
    records = disk.folder / "records.sqlite3"
    if disk.exists(records) and records not in disk.notices.files:
        yield from _migrate_records(disk, summaries, records)


def _migrate_records(disk: Disk, summaries: Summaries, records: Path) -> Iterator[None]:
    reviews: dict[str, ReviewSummary] = {}
    mode = "ro" if disk.read_only else "rw"  # the journal of a killed write must be rolled back
    troubles = [_read_table(records, mode, table, reviews) for table in ("reviews", "games")]
    for key, review in reviews.items():
        summaries.add(key, summaries.read(key).over(GameSummary(reviews=[review])))
        yield
    written = [*map(summaries.path_of, reviews)]
    if not (trouble := troubles[0] or troubles[1]):
        measurements = [*summaries.folder.glob("*.review")]  # they only saved time
        disk.unwritten.update(dict.fromkeys(measurements))
        disk.write(records, None, after=[*written, *measurements])
        return

    def set_aside() -> None:
        disk.commit(*written)
        disk.notices.unusable(records, trouble)

    if disk.read_only:
        disk.notices.unusable(records, trouble)
    disk.run(set_aside, records)


def _read_card(data: bytes, stem: str) -> tuple[str, GameSummary]:
    date, key = stem.split("-")
    info, rows = old_files.read_card(data, int(date), key)
    reviews = [ReviewSummary(*row)._replace(scale=_CARD_SCALE) for row in rows]
    # Until a match had been reviewed as a whole, the mean of its reviewed rounds stood for it.
    wholes = []
    for player in {review.player for review in reviews}:
        own = [review for review in reviews if review.player == player]
        pieces = [review.pieces for review in own]
        mean = fsum(review.accuracy * review.pieces for review in own) / sum(pieces)
        longest = max(own, key=lambda review: review.pieces)
        wholes.append(longest._replace(round=WHOLE, pieces=sum(pieces), accuracy=mean))
    return key, GameSummary(info).with_reviews(*wholes, *reviews)


def _read_table(
    path: Path, mode: str, table: str, reviews: dict[str, ReviewSummary]
) -> Refusal | None:
    """Add to `reviews` all that can be read, by game. Returns why that was not everything."""
    trouble = None
    try:
        with closing(connect(path, mode)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("PRAGMA writable_schema = ON")  # to read on past a missing end
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > _LAST_VERSION:
                return Unreadable(NEWER)
            if version < _LAST_VERSION and table == "reviews":
                return None
            for row in database.execute(f"SELECT * FROM {table} WHERE accuracy NOT NULL"):
                try:
                    reviews.setdefault(*_review_in(row))
                except (ValueError, LookupError, TypeError, OverflowError):
                    trouble = Refusal(DAMAGED)
            if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                return Refusal(DAMAGED)
    except ERRORS as error:
        kind = Unreadable if is_out_of_reach(error) else Refusal
        return kind(Message("It cannot be read: {cause}.", cause=str(error)))
    return trouble


def _review_in(row: sqlite3.Row) -> tuple[str, ReviewSummary]:
    """The game's key, and its first player's review. It raises if the row is damaged."""
    values, checksum = dict(row), crc32(ascii(row[:-1]).encode())
    figures = str(values["game"]).split() if "game" in values else [values[n] for n in _FIGURES]
    accuracy, habit, scale = values["accuracy"], str(values["fault"]), int(values.get("scale", 1))
    if values.get("checksum", checksum) != checksum or not 0 <= accuracy <= 100:
        raise ValueError(row)
    pieces = int(figures[_FIGURES.index("pieces")])
    return blocks.key_of(figures), ReviewSummary("0", WHOLE, pieces, accuracy, habit, scale)
