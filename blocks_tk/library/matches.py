"""A player's matches, round by round: their statistics, the diagnosis, and what has improved."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from blocks_tk.coach.matches.diagnosis import Diagnosis, Example
from blocks_tk.coach.matches.statistics import COUNTED, STATISTICS, Counts, Statistic
from blocks_tk.i18n import N_, Message, day
from blocks_tk.library.games import Library
from blocks_tk.library.listing import ListedGame, own_seat
from blocks_tk.library.trends import SURE, SURE_OF_SPEED, Series

LATEST_ROUNDS = 300  # Older ones say little of the player as they are now.
_MATCHES, _NEWEST_FIRST = "mine AND players > 1", "date DESC, key DESC"
_PAGE, _SEARCHED = 40, 12  # matches that are read at once, and that examples are taken from
_FEWEST_PIECES = 10
_as_played = attrgetter("date", "key")
_GAINS = {
    "speed": ("pps", N_("Speed rose from {before} to {now} pieces a second since {date}.")),
    "attack": ("app", N_("Attack rose from {before} to {now} rows a piece since {date}.")),
    "digging": ("dig_rate", N_("Digging rose from {before} to {now} rows a piece since {date}.")),
    "keys": ("kpp", N_("Presses a piece fell from {before} to {now} since {date}.")),
}


class MatchRound(NamedTuple):
    game: ListedGame
    number: int
    won: bool | None  # None for a round that nobody won
    opener: str
    own: Counts
    theirs: Counts  # empty if the other side was refused


class Opposition(NamedTuple):
    """Whose matches are meant. Sources are never mixed, since their rules and players differ."""

    source: str
    opponent: str = ""  # or else everyone


def rounds_of(games: Iterable[ListedGame]) -> list[MatchRound]:
    """In the order in which they were played."""
    return [
        MatchRound(game, n, won, opener, *(dict(zip(COUNTED, c, strict=False)) for c in counts))
        for game in sorted(games, key=_as_played)
        for n, won, opener, *counts in json.loads(game.round_counts or "[]")
    ]


def latest_rounds(library: Library, where: str, *values: object) -> list[MatchRound]:
    """Those of the latest matches that the SQL condition picks. No older match is read."""
    games: list[ListedGame] = []
    read = partial(library.index.games, f"{_MATCHES} AND {where}", *values, order=_NEWEST_FIRST)
    while sum(game.rounds for game in games) < LATEST_ROUNDS:
        games += (page := read(limit=_PAGE, skip=len(games)))
        if len(page) < _PAGE:
            break
    return rounds_of(games)[-LATEST_ROUNDS:]


def rounds_against(library: Library, opposition: Opposition) -> list[MatchRound]:
    named = "(?2 = '' OR instr(char(10) || opponents || char(10), char(10) || ?2 || char(10)))"
    return latest_rounds(library, f"source = ?1 AND {named}", *opposition)


def oppositions(library: Library) -> list[Opposition]:
    """Each source, the most played of late first, and then each opponent, the most met first."""
    query = f"SELECT source, opponents, rounds FROM games WHERE {_MATCHES} ORDER BY date DESC, key"
    rows, met = library.index.ask(query), Counter[Opposition]()
    for source, names, rounds in rows:
        met.update({Opposition(source, name): rounds for name in names.splitlines() if name})
    usual = main_source(library.index.games(_MATCHES, order=_NEWEST_FIRST, limit=_PAGE))
    sources = sorted({row[0] for row in rows}, key=lambda source: (source != usual, source))
    return [*map(Opposition, sources), *(each for each, _rounds in met.most_common())]


def main_source(newest_first: Sequence[ListedGame]) -> str:
    """The one with most rounds of late, so that a match against the bot hides no diagnosis."""
    rounds = Counter(game.source for game in newest_first[:_PAGE] for _ in range(game.rounds))
    return max(rounds, key=rounds.__getitem__, default="")


def usual_rounds(library: Library) -> list[MatchRound]:
    latest = library.index.games(_MATCHES, order=_NEWEST_FIRST, limit=_PAGE)
    return rounds_against(library, Opposition(main_source(latest)))


def of_main_source(games: Iterable[ListedGame]) -> list[MatchRound]:
    """As `usual_rounds`, among these games."""
    played = sorted((g for g in games if g.players > 1), key=_as_played, reverse=True)
    by_source = defaultdict(list)
    for game in played:
        by_source[game.source].append(game)
    return rounds_of(by_source[main_source(played)][:LATEST_ROUNDS])[-LATEST_ROUNDS:]


def diagnosis_of(rounds: Sequence[MatchRound]) -> Diagnosis:
    found = Diagnosis.of([(each.own, each.theirs) for each in rounds if each.theirs])
    outcomes = [each.won for each in rounds]
    return found._replace(loses_most=outcomes.count(False) > 2 * outcomes.count(True))


def examples(
    library: Library, rounds: Sequence[MatchRound], skill: str, count: int
) -> list[tuple[MatchRound, Example]]:
    """The plainest positions that show a skill, each from another round of the latest matches."""
    keys, found = [*dict.fromkeys(each.game.key for each in rounds)][-_SEARCHED:], []
    shown = {(each.game.key, each.number): each for each in rounds}
    for key in keys:
        summary = library.summaries.read(key)
        seat = own_seat(summary.info, library.player) if summary.info else None
        for side in summary.sides:
            if side.seat == seat and skill in side.examples and (key, side.round) in shown:
                found.append((shown[key, side.round], Example(*side.examples[skill])))
    return sorted(found, key=lambda each: each[1].amount)[: -count - 1 : -1]


def gains(rounds: Sequence[MatchRound]) -> dict[str, Message]:
    """Like is compared with like: only rounds under the same rules as the latest."""
    kinds = [(each.game.source, each.game.mode, each.game.variant) for each in rounds]
    alike = [each for each, kind in zip(rounds, kinds, strict=True) if kind == kinds[-1]]
    played = [each for each in alike if each.own["pieces"] >= _FEWEST_PIECES]
    found = {name: _gain(played, STATISTICS[key], text) for name, (key, text) in _GAINS.items()}
    return {name: text for name, text in found.items() if text}


def _gain(rounds: Sequence[MatchRound], statistic: Statistic, text: str) -> Message | None:
    rounds = [each for each in rounds if each.own[statistic.per]]
    counts, dates = [each.own for each in rounds], [each.game.date for each in rounds]
    tests = [([statistic.of([each]) or 0 for each in counts], SURE)]
    if statistic is STATISTICS["pps"]:
        tests.append(([-each["usual ms"] for each in counts], SURE_OF_SPEED))
    for values, sure in tests:
        series = Series(dates, values, statistic.lower_is_better)
        if gain := series.gain(sure, lambda part: statistic.of(counts[part]) or 0):
            before, now = statistic.written(gain.before), statistic.written(gain.now)
            return Message(text, before=before, now=now, date=day(gain.since))
    return None
