"""What the records' file holds: its tables, and the checksum that ends each row."""

from binascii import crc32
from typing import Any

VERSION = 2
OLD_SCALE, NEW_SCALE = 1, 2  # of accuracy; figures on the two cannot be compared

_LOWEST = -(2**62)


def _same_list(row: str) -> str:
    return f"mode = {row}.mode AND variant = {row}.variant"


def _best_before(row: str) -> str:
    earlier = f"{_same_list(row)} AND (date, id) < ({row}.date, {row}.id)"
    latest = f"SELECT merit FROM bests WHERE {earlier} ORDER BY date DESC, id DESC LIMIT 1"
    return f"ifnull(({latest}), {_LOWEST})"


def _count(row: str, sign: str) -> str:
    ranked = f"{sign} (NOT {row}.assisted)"
    return (
        f"UPDATE tallies SET games = games {sign} 1, wins = wins {ranked} * {row}.won, "
        f"losses = losses {ranked} * {row}.lost WHERE {_same_list(row)}"
    )


# Triggers keep what would take a pass over every game: each list's totals, and the games that
# were its best when they were played. These rows have no checksum, but an index repeats every
# column, and SQLite's own check compares the two.
_SUMMARIES = (
    "CREATE TABLE tallies (mode TEXT, variant TEXT, games INTEGER, wins INTEGER, losses INTEGER, "
    "UNIQUE (mode, variant, games, wins, losses))",
    "CREATE TABLE bests (mode TEXT, variant TEXT, date INTEGER, id TEXT, merit INTEGER, "
    "UNIQUE (mode, variant, date, id), UNIQUE (mode, variant, merit))",
    # REPLACE alone would not run the triggers for the row that it removes.
    "CREATE TRIGGER replacing BEFORE INSERT ON games BEGIN "
    "DELETE FROM games WHERE id = NEW.id; END",
    "CREATE TRIGGER added AFTER INSERT ON games BEGIN "
    "INSERT INTO tallies SELECT NEW.mode, NEW.variant, 0, 0, 0 "
    f"WHERE NOT EXISTS (SELECT 1 FROM tallies WHERE {_same_list('NEW')}); "
    f"{_count('NEW', '+')}; END",
    f"CREATE TRIGGER removed AFTER DELETE ON games BEGIN {_count('OLD', '-')}; END",
    f"CREATE TRIGGER best_added AFTER INSERT ON games WHEN NEW.merit > {_best_before('NEW')} BEGIN "
    f"DELETE FROM bests WHERE {_same_list('NEW')} "
    f"AND merit > {_best_before('NEW')} AND merit <= NEW.merit; "
    "INSERT INTO bests VALUES (NEW.mode, NEW.variant, NEW.date, NEW.id, NEW.merit); END",
    # The games that it overshadowed, up to the next best, take its place.
    "CREATE TRIGGER best_removed AFTER DELETE ON games WHEN OLD.id = "
    f"(SELECT id FROM bests WHERE {_same_list('OLD')} AND merit = OLD.merit) BEGIN "
    f"DELETE FROM bests WHERE {_same_list('OLD')} AND merit = OLD.merit; "
    "INSERT INTO bests SELECT OLD.mode, OLD.variant, date, id, merit FROM "
    "(SELECT date, id, merit, max(merit) OVER "
    "(ORDER BY date, id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier "
    f"FROM games WHERE {_same_list('OLD')} AND +merit > {_best_before('OLD')} "
    f"AND date BETWEEN OLD.date AND ifnull((SELECT date FROM bests WHERE {_same_list('OLD')} "
    f"AND merit > OLD.merit ORDER BY merit LIMIT 1), {-_LOWEST})) "
    f"WHERE merit > ifnull(earlier, {_LOWEST}) AND merit <= OLD.merit; END",
)
# A review is kept in two tables, so that it outlives its game's row and any one damaged place.
SCHEMA = (
    "CREATE TABLE games (id TEXT PRIMARY KEY, date INTEGER, mode TEXT, variant TEXT, "
    "score INTEGER, lines INTEGER, pieces INTEGER, ms INTEGER, attack INTEGER, won INTEGER, "
    "status TEXT, resumed INTEGER, assisted INTEGER, accuracy REAL, fault TEXT, merit INTEGER, "
    "stamp TEXT, scale INTEGER, keys INTEGER, lost INTEGER, checksum INTEGER)",
    "CREATE TABLE reviews (game TEXT, id TEXT, accuracy REAL, fault TEXT, scale INTEGER, "
    "checksum INTEGER, PRIMARY KEY (game, id))",
    *_SUMMARIES,  # before the indexes, so that a file cut short loses those and not its schema
    "CREATE INDEX by_date ON games (date, id)",
    "CREATE INDEX ended ON games (date, id) WHERE status = 'ended'",
    "CREATE INDEX reviewed ON games (date, id) WHERE accuracy NOT NULL",
    "CREATE INDEX progress ON games (mode, variant, date, id) WHERE merit NOT NULL",
    "CREATE INDEX best ON games (mode, variant, merit DESC, date, id) WHERE merit NOT NULL",
    "CREATE INDEX played ON games (mode, variant, date, id)",
    "CREATE INDEX judged ON games (mode, variant, date, id) WHERE accuracy NOT NULL",
)
# Places in a row of `games`. Version 1 has only that table, and its rows end before the stamp.
MODE, ACCURACY, FAULT, STAMP, SCALE, KEYS, LOST = 2, 13, 14, 16, 17, 18, 19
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
