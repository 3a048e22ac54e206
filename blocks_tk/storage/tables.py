"""What the records' file holds: its tables, and the checksum that ends each row."""

from binascii import crc32
from typing import Any

VERSION = 2
OLD_SCALE, NEW_SCALE = 1, 2  # of accuracy; figures on the two cannot be compared

# A review is kept in both tables, so that it outlives its game's row and any one damaged place.
SCHEMA = (
    "CREATE TABLE games (id TEXT PRIMARY KEY, date INTEGER, mode TEXT, variant TEXT, "
    "score INTEGER, lines INTEGER, pieces INTEGER, ms INTEGER, attack INTEGER, won INTEGER, "
    "status TEXT, resumed INTEGER, assisted INTEGER, accuracy REAL, fault TEXT, merit INTEGER, "
    "stamp TEXT, scale INTEGER, checksum INTEGER)",
    "CREATE TABLE reviews (game TEXT, id TEXT, accuracy REAL, fault TEXT, scale INTEGER, "
    "checksum INTEGER, PRIMARY KEY (game, id))",
    "CREATE INDEX by_date ON games (date, id)",
    "CREATE INDEX ended ON games (date, id) WHERE status = 'ended'",
    "CREATE INDEX reviewed ON games (date, id) WHERE accuracy NOT NULL",
    "CREATE INDEX progress ON games (mode, variant, date, id) WHERE merit NOT NULL",
    "CREATE INDEX best ON games (mode, variant, merit DESC, date, id) WHERE merit NOT NULL",
)
# Places in a row of `games`. Version 1 has only that table, and its rows end before the stamp.
MODE, ACCURACY, FAULT, STAMP, SCALE = 2, 13, 14, 16, 17
REVIEW_FIELDS = 6

Row = tuple[Any, ...]


def sealed(values: Row) -> Row:
    """`values` and their checksum. They must be of the types that SQLite gives back."""
    return (*values, crc32(ascii(values).encode()))


def is_intact(row: Row) -> bool:
    return sealed(row[:-1]) == row


def game_key(row: Row) -> str:
    """What tells one game from another, whatever its file is called."""
    return " ".join(map(str, (*row[1:3], *row[4:9])))


def scale_in(row: Row) -> int:
    """A row of version 1 names no scale."""
    return int(row[SCALE]) if row[SCALE + 1 :] else OLD_SCALE


def review_in(row: Row) -> Row | None:
    """The row of `reviews` for a row of `games`, if that holds a possible review."""
    match row[ACCURACY : FAULT + 1]:
        case float(accuracy), str(fault) if 0 <= accuracy <= 100:
            return sealed((game_key(row), str(row[0]), accuracy, fault, scale_in(row)))
    return None
