"""Past games: an index over the replay files, from which it can be made again."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from blocks_tk.model.modes import MODES, Rank, Setup
from blocks_tk.model.solo import Result
from blocks_tk.storage.database import Change
from blocks_tk.storage.entries import ABANDONED, ENDED, PLAYING, Entry
from blocks_tk.storage.game_files import name_of, read_game
from blocks_tk.storage.outside import against_outsider, meets_outsider
from blocks_tk.storage.summaries import SummarisedDatabase
from blocks_tk.storage.tables import (
    ACCURACY,
    FAULT,
    KEYS,
    LOST,
    NEW_SCALE,
    Row,
    review_in,
    scale_in,
    sealed,
)

_NEWEST_FIRST = "ORDER BY date DESC, id DESC"
_ALL = 2**62
_LONGEST_DRILL = 2**32  # ms


@lru_cache(256)  # thousands of records share a few variants
def setup_of(mode: str, variant: str) -> Setup:
    """A variant always names the level of our own bot, so one without it is an outside bot's."""
    setup = Setup.of_variant(mode, variant)
    return setup if "bot=" in variant else against_outsider(setup)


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
    scale: int = NEW_SCALE  # of its accuracy
    keys: int = 0
    lost: bool = False  # to an opponent; a match that is drawn or left is neither won nor lost

    @property
    def setup(self) -> Setup:
        return setup_of(self.mode, self.variant)

    @property
    def result(self) -> Result:
        figures = self.score, self.lines, self.pieces, self.ms, self.attack, self.keys
        return Result(*figures, won=self.won)

    @property
    def is_unranked(self) -> bool:
        return self.assisted or meets_outsider(self.setup)

    @property
    def merit(self) -> int | None:
        """Higher is better. None for a game that does not compete."""
        rank = self.setup.rank
        # A drill scores a share of the attempts, which says little until it is done.
        must_win = rank is Rank.TIME or self.setup.spec.drill
        if rank is None or self.is_unranked or self.status != ENDED or (must_win and not self.won):
            return None
        if self.setup.spec.drill:  # as `Setup.standing` orders them, in one number
            return self.score * _LONGEST_DRILL - min(self.ms, _LONGEST_DRILL - 1)
        return self.score if rank is Rank.SCORE else -self.ms


class Records:
    """Queries never raise: they pass a failure to `trouble` and answer from memory."""

    def __init__(self, folder: Path, trouble: Callable[[OSError], None]) -> None:
        self.database = SummarisedDatabase(folder.absolute() / "records.sqlite3")
        self.replays = folder.absolute() / "replays"
        self._trouble = trouble
        self._unwritten: dict[str, Record] = {}
        self._held: dict[str, Record | None] = {}
        self._held_alone = False

    # Queries

    def best(self, mode: str, variant: str, limit: int = 1) -> list[Record]:
        """Of two equal games the earlier leads."""
        # In version 1, the merit of a drill is its score alone.
        faster = "ms," if mode in MODES and MODES[mode].drill else ""
        found = self._competing(mode, variant, f"ORDER BY merit DESC, {faster} date, id", limit)
        return sorted(found, key=lambda record: (-(record.merit or 0), _age(record)))[:limit]

    def contests(self) -> list[Setup]:
        """The mode and options of each best list that has a game, in the order of the modes."""
        found, last = [], ("", "")
        query = (
            "WHERE (mode, variant) > (?, ?) AND merit NOT NULL ORDER BY mode, variant, merit DESC"
        )
        while rows := self._stored(query, *last, 1, 0):  # one seek in the index for each
            found += rows
            last = rows[0].mode, rows[0].variant
        if self.in_memory or self._held_alone:  # they may overrule the best that was found
            keys = {(r.mode, r.variant) for r in (*found, *self.in_memory.values()) if r}
            found = [best for key in keys for best in self.best(*key)]
        setups = [Setup.of_variant(best.mode, best.variant) for best in found if best.merit]
        return sorted(setups, key=lambda s: (list(MODES).index(s.mode), *s.options.values()))

    def progress(self, mode: str, variant: str, limit: int) -> list[Record]:
        """The latest games that compete, oldest first."""
        return _latest(self._competing(mode, variant, _NEWEST_FIRST, limit), limit)[::-1]

    def reviewed(self, limit: int, mode: str | None = None) -> list[Record]:
        """The latest games with an accuracy, of one mode or of all, oldest first."""

        def wanted(record: Record) -> bool:
            return record.accuracy is not None and mode in (None, record.mode)

        query = f"WHERE accuracy NOT NULL AND mode = coalesce(?, mode) {_NEWEST_FIRST}"
        return _latest(self._select(wanted, query, mode, limit=limit), limit)[::-1]

    def history(self, offset: int, limit: int, abandoned: bool = False) -> list[Record]:
        """Games of all modes, newest first."""
        # Those in memory may belong anywhere.
        skipped = 0 if self._unwritten or self._held else offset
        where = "" if abandoned else "WHERE status = 'ended'"
        query, end = f"{where} {_NEWEST_FIRST}", offset + limit - skipped
        found = self._select(
            lambda r: abandoned or r.status == ENDED, query, limit=end, skip=skipped
        )
        return _latest(found, end)[offset - skipped :]

    def everything(self) -> list[Record]:
        """Oldest first."""
        return sorted(self._select(lambda _: True, ""), key=_age)

    def find(self, id: str) -> Record | None:
        if any("\ud800" <= letter <= "\udfff" for letter in id):  # from a name that is not text
            return None
        return next(iter(self._select(lambda r: r.id == id, "WHERE id = ?", id)), None)

    def path_of(self, id: str) -> Path:
        return self.replays / name_of(id)

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    @property
    def in_memory(self) -> dict[str, Record | None]:
        """By id, the records that overrule the database's. None is a game that has gone."""
        return self._held | self._unwritten

    @property
    def ignores_database(self) -> bool:
        return self._held_alone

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
            replay=self.path_of(entry.id),
            keys=result.keys,
            lost=any(other.won for other in entry.results[1:]),
        )

    def remember(self, record: Record) -> None:
        """Queries see it at once, whether or not it ever reaches the disk."""
        self._unwritten[record.id] = record

    def write(self, id: str) -> None:
        """Move a remembered record to the disk. Raises OSError."""
        if record := self._unwritten.get(id):
            self.database.write([(id, row_of(record))])
            if self._held_alone or id in self._held:
                self._held[id] = record
            if (newest := self._unwritten.pop(id)) is not record:
                self._unwritten.setdefault(id, newest)

    def hold(self, changes: Iterable[Change], *, alone: bool) -> None:
        """Answer as if `changes` were made to the database or, if `alone`, to an empty one."""
        self._held = {id: self._record(row) if row else None for id, row in changes}
        self._held_alone = alone

    def _competing(self, mode: str, variant: str, order: str, limit: int) -> list[Record]:
        def wanted(record: Record) -> bool:
            return (record.mode, record.variant) == (mode, variant) and record.merit is not None

        query = f"WHERE mode = ? AND variant = ? AND merit NOT NULL {order}"
        return self._select(wanted, query, mode, variant, limit=limit)

    def _select(
        self,
        wanted: Callable[[Record], bool],
        query: str,
        *values: object,
        limit: int = _ALL,
        skip: int = 0,
    ) -> list[Record]:
        """The `wanted` records in memory and the query's from the disk, in no order."""
        found = self.in_memory
        if not self._held_alone:
            # Each record in memory may stand in for one of the rows.
            for record in self._stored(query, *values, limit + len(found), skip):
                found.setdefault(record.id, record)
        return [record for record in found.values() if record and wanted(record)]

    def _stored(self, query: str, *values: object) -> list[Record]:
        try:
            query = f"SELECT * FROM games {query} LIMIT ? OFFSET ?"
            rows, checked = self.database.read(query, *values)
        except OSError as error:
            self._trouble(error)
            return []
        if checked:
            return [record for record in map(self._record, rows) if _is_known(record)]
        return [record for row in rows if (record := self._confirmed(row))]

    def _record(self, row: Row) -> Record:
        won, status, resumed, assisted = row[9:ACCURACY]
        flags = bool(won), status, bool(resumed), bool(assisted)
        review = row[ACCURACY], row[FAULT]
        rest = self.path_of(row[0]), scale_in(row), row[KEYS], bool(row[LOST])
        return Record._make((*row[:9], *flags, *review, *rest))

    def _confirmed(self, row: Row) -> Record | None:
        """A row of version 1 has no checksum, so the figures come from its file."""
        with suppress(ValueError):  # a refusal, or an id that no file can have
            record = self.record_of(read_game(self.path_of(str(row[0]))))
            if review_in(row):
                return record._replace(
                    accuracy=row[ACCURACY], fault=row[FAULT], scale=scale_in(row)
                )
            return record
        return None


def row_of(record: Record, stamp: str = "") -> Row:
    """Without the stamp of its file, a row is compared with that file at the next launch."""
    values = (int(value) if isinstance(value, bool) else value for value in record[: FAULT + 1])
    return sealed((*values, record.merit, stamp, record.scale, record.keys, int(record.lost)))


def _is_known(record: Record) -> bool:
    """A later version may add modes and options."""
    try:
        return bool(record.setup)
    except ValueError:
        return False


def _age(record: Record) -> tuple[int, str]:
    return record.date, record.id


def _latest(records: list[Record], limit: int) -> list[Record]:
    return sorted(records, key=_age, reverse=True)[:limit]
