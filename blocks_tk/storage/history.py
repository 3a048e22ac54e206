"""The games of one list over time. The work is bounded, however many games there are."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, TypeVar

from blocks_tk.model.modes import MODES, Setup
from blocks_tk.storage.entries import ENDED
from blocks_tk.storage.header import LAST_DATE
from blocks_tk.storage.records import Record, Records, setup_of
from blocks_tk.storage.summaries import Ask, ask_nobody
from blocks_tk.storage.tables import NEW_SCALE, Row

SPANS, SAMPLE = 12, 20  # spans of dates, and the latest games of each that are read
LATEST_BESTS = 8
_EARLIEST = 1_262_304_000  # 2010; an earlier date comes from a clock that was not set
_ZONES = 2 * 86_400  # seconds by which a date may lie ahead and still be believed
_STAND_INS = 200  # games

_T = TypeVar("_T")


class Game(NamedTuple):
    date: int
    id: str
    score: int
    lines: int
    pieces: int
    ms: int
    keys: int
    won: bool
    scale: int = NEW_SCALE
    ended: bool = True
    merit: int | None = None
    accuracy: float | None = None

    @classmethod
    def of(cls, record: Record) -> "Game":
        figures = record.score, record.lines, record.pieces, record.ms, record.keys, record.won
        rest = record.scale, record.status == ENDED, record.merit, record.accuracy
        return cls(record.date, record.id, *figures, *rest)


class Tally(NamedTuple):
    setup: Setup
    games: int
    wins: int
    losses: int


class Past(NamedTuple):
    """Games come oldest first."""

    edges: Sequence[int]  # of the spans; none if no game is in the period
    games: Sequence[Game]  # of each span, at least the latest played, ranked and reviewed
    bests: Sequence[Game]  # some that were the best in their day, and always the latest few
    misdated: bool  # some games lie outside the spans because their dates must be wrong


# Damage is found in the background. Until then, these give a value of the right type.
_FIGURES = ", ".join(f"ifnull({name} | 0, 0)" for name in Game._fields[2:9])
_GAMES = (
    f"SELECT max(0, min(ifnull(date | 0, 0), {LAST_DATE})), ifnull(id || '', ''), {_FIGURES}, "
    "status IS 'ended', merit | 0, max(0, min(accuracy + 0.0, 100)) FROM games"
)
_LIST = "WHERE mode = :mode AND variant = :variant"
_SPAN = f"{_LIST} AND date >= :start AND date < :end"
_LATEST = "ORDER BY date DESC, id DESC LIMIT"
_ENDS = (
    f"SELECT (SELECT min(date) FROM games {_SPAN}) | 0, (SELECT max(date) FROM games {_SPAN}) | 0"
)
_SAMPLES = " UNION ALL ".join(
    f"SELECT * FROM (SELECT rowid FROM games {_SPAN} {kind} {_LATEST} {SAMPLE})"
    for kind in ("", "AND merit NOT NULL", "AND accuracy NOT NULL")
)
_SAMPLE = f"{_GAMES} WHERE rowid IN ({_SAMPLES})"
_BESTS = f"{_GAMES} WHERE id IN (SELECT id FROM bests {_LIST} AND date < :end {_LATEST} :count)"
_TALLIES = (
    "SELECT mode || '', ifnull(variant || '', ''), games | 0, ifnull(wins | 0, 0), "
    "ifnull(losses | 0, 0) FROM tallies WHERE games | 0 > 0"
)


def tallies(records: Records) -> list[Tally]:
    """The exact totals of each mode and variant that was played, in the order of the modes."""

    def read(ask: Ask, others: Sequence[Record]) -> list[Tally]:
        rows = ask(_TALLIES) + [
            (r.mode, r.variant, 1, r.won and not r.assisted, r.lost and not r.assisted)
            for r in others
            if not ask("SELECT 1 FROM games WHERE id = :id", id=r.id)
        ]
        counts, found = defaultdict(list), []
        for row in rows:
            counts[row[:2]].append(row[2:])
        for contest, parts in counts.items():
            with suppress(ValueError):  # a later version may add modes and options
                found.append(Tally(setup_of(*contest), *map(sum, zip(*parts, strict=True))))
        return found

    modes, found = list(MODES), _from(records, read)
    return sorted(found, key=lambda t: (modes.index(t.setup.mode), *t.setup.options.values()))


def past(records: Records, setup: Setup, now: int, since: int = 0) -> Past:
    def read(ask: Ask, others: Sequence[Record]) -> Past:
        of_list = partial(ask, mode=mode, variant=variant)
        own = [Game.of(other) for other in others if (other.mode, other.variant) == (mode, variant)]
        return _past(of_list, own, records.in_memory, now, since)

    mode, variant = setup.contest
    return _from(records, read)


def past_of(games: Sequence[Game], now: int, since: int = 0) -> Past:
    """The same for games that are not in the records."""
    return _past(ask_nobody, games, (), now, since)


def _from(records: Records, read: Callable[[Ask, Sequence[Record]], _T]) -> _T:
    """`read` is given the database, and the records that are not in it yet."""
    others = list(filter(None, records.in_memory.values()))
    if records.ignores_database:
        return read(ask_nobody, others)
    with suppress(OSError), records.database.asking() as ask:
        return read(ask, others)
    # The latest games stand in until the file has been upgraded or mended.
    return read(ask_nobody, records.history(0, _STAND_INS, abandoned=True))


def _past(
    ask: Ask, others: Sequence[Game], overruled: Container[str], now: int, since: int
) -> Past:
    def dates(start: int, end: int) -> list[int]:
        stored = [date for row in ask(_ENDS, start=start, end=end) for date in row]
        found = [*stored, *(game.date for game in others)]
        return [date for date in found if date is not None and start <= date < end]

    def merged(rows: Iterable[Row]) -> list[Game]:
        stored = {row[1]: row for row in rows if row[1] not in overruled}
        return sorted([*map(Game._make, stored.values()), *others], key=itemgetter(0, 1))

    # If no date can be believed, it may be today's clock that is wrong.
    ahead = max(now + _ZONES, _EARLIEST)
    eras = (_EARLIEST, ahead), (ahead, LAST_DATE + 1), (0, _EARLIEST)
    played = [found for era in eras if (found := dates(*era))]
    shown = dates(max(min(played[0]), since), max(played[0]) + 1) if played else []
    edges = _edges(min(shown), max(shown) + 1) if shown else []
    rows = (row for start, end in pairwise(edges) for row in ask(_SAMPLE, start=start, end=end))
    games = [game for game in merged(rows) if edges and edges[0] <= game.date < edges[-1]]
    counts = dict.fromkeys(edges, 2) | {LAST_DATE + 1: LATEST_BESTS}
    rows = (row for end, count in counts.items() for row in ask(_BESTS, end=end, count=count))
    return Past(edges, games, _rising(merged(rows)), len(played) > 1)


def _edges(start: int, end: int) -> list[int]:
    return sorted({start + (end - start) * n // SPANS for n in range(SPANS + 1)})


def _rising(games: Iterable[Game]) -> list[Game]:
    """Those that beat all before them. A score of nothing is no best."""
    bests: list[Game] = []
    for game in games:
        if game.merit and (not bests or game.merit > (bests[-1].merit or 0)):
            bests.append(game)
    return bests
