"""Whom a player should meet: their rating against the rivals, and doubles of imported players."""

from collections import defaultdict
from typing import NamedTuple

from blocks_tk.coach.matches.statistics import COUNTED, STATISTICS, Counts
from blocks_tk.coach.roster import BY_NUMBER, RIVALS, Rival, expected_score, like_level
from blocks_tk.library.games import Library
from blocks_tk.library.index import AGAINST_RIVALS, NEWEST_FIRST
from blocks_tk.library.listing import setup_of
from blocks_tk.model.modes import Double
from blocks_tk.storage.entries import DOUBLE_PIECE_MS
from blocks_tk.storage.ini import fold

_LATEST_MATCHES = 300
_SETTLING = 10  # matches, during which the rating moves faster
_FAST, _SLOW = 240, 64
_FEWEST_PIECES = 50  # of a player who has a double


class Standing(NamedTuple):
    rating: int
    matches: int  # that it comes from
    losses: int  # in a row, against any rival

    @property
    def even_rival(self) -> Rival:
        return min(RIVALS, key=lambda rival: abs(rival.rating - self.rating))


def standing(library: Library, level: int = 1) -> Standing:
    """By Elo's method. `level` is the bot's level that was last chosen in an older release."""
    rating = float(max(like_level(level).rating, _like_imports(library).rating))
    where = f"{AGAINST_RIVALS} AND mine AND NOT assisted AND (won OR lost)"
    query = f"SELECT mode, variant, won FROM games WHERE {where} ORDER BY date DESC, file DESC"
    matches = losses = 0
    for mode, variant, won in library.index.ask(f"{query} LIMIT {_LATEST_MATCHES}")[::-1]:
        setup, losses = setup_of(mode, variant), 0 if won else losses + 1
        if (rival := BY_NUMBER.get(setup.rival)) and not setup.head_start:
            is_new, matches = matches < _SETTLING, matches + 1
            rating += (_FAST if is_new else _SLOW) * (won - expected_score(rating, rival.rating))
            # A strong newcomer need not climb past every rival.
            rating = max(rating, rival.rating if is_new and won else RIVALS[0].rating)
    return Standing(round(rating), matches, losses)


def _like_imports(library: Library) -> Rival:
    """The rival whose attack a minute is nearest to the player's in their imported matches."""
    latest = f"SELECT * FROM games ORDER BY {NEWEST_FIRST} LIMIT {_LATEST_MATCHES}"
    imported = f"({latest}) WHERE mine AND variant IS NULL AND players > 1"
    ((attack, ms),) = library.index.ask(f"SELECT total(attack), total(ms) FROM {imported}")
    return min(RIVALS, key=lambda rival: abs(rival.attack - 60_000 * attack / max(ms, 1)))


def doubles(library: Library) -> dict[str, Double]:
    """For everyone in the latest imported matches, by name. Those with most rounds come first."""
    rounds, spelt = defaultdict[str, list[Counts]](list), dict[str, str]()
    for game in library.index.games("variant IS NULL AND players > 1", limit=_LATEST_MATCHES):
        if info := (summary := library.summaries.read(game.key)).info:
            for side in summary.sides:
                name = info.players[side.seat].name
                counts = dict(zip(COUNTED, side.counts, strict=False))
                rounds[spelt.setdefault(fold(name), name)].append(counts)
    known = (name for name in rounds if sum(r["pieces"] for r in rounds[name]) >= _FEWEST_PIECES)
    return {name: double_of(rounds[name]) for name in sorted(known, key=lambda n: -len(rounds[n]))}


def double_of(rounds: list[Counts]) -> Double:
    pps, attack, digging = (STATISTICS[name].of(rounds) or 0 for name in ("pps", "app", "dig_rate"))
    piece_ms = min(max(round(1000 / (pps or 1)), DOUBLE_PIECE_MS[0]), DOUBLE_PIECE_MS[-1])
    return Double(piece_ms, round(1000 * attack), round(1000 * digging))
