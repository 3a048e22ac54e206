"""A player's figures over time. Every game counts, whether or not it has been reviewed."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from blocks_tk.coach.matches.statistics import STATISTICS
from blocks_tk.coach.review import SCALE
from blocks_tk.i18n import N_, Message, clock, day
from blocks_tk.library import matches
from blocks_tk.library.games import Library, list_order
from blocks_tk.library.listing import ListedGame
from blocks_tk.library.matches import MatchRound
from blocks_tk.library.trends import SURE, SURE_OF_SPEED, Series
from blocks_tk.model.rules import Goal
from blocks_tk.storage.ini import fold

_EARLIEST = 1_262_304_000  # 2010; an earlier date comes from a clock that was not set
_ZONES = 2 * 86_400  # seconds by which a date may lie ahead and still be believed
_SAME_LIST = "mine AND source = ? AND mode = ? AND variant IS ? AND label = ? AND players = ?"
# Pieces that are piled up at once would pass for fast and frugal play.
_IN_EARNEST = "status = 'ended' AND ms AND pieces >= 10 AND (lines OR won)"

_GAINS = {
    "time": N_("Median time fell from {before} to {now}"),
    "score": N_("Median score rose from {before} to {now}"),
    "wins": N_("Win rate rose from {before} to {now}"),
    "finishes": N_("Finish rate rose from {before} to {now}"),
    "speed": N_("Speed rose from {before} to {now} pieces/s"),
    "keys": N_("Keys a piece fell from {before} to {now}"),
    "accuracy": N_("Accuracy rose from {before} to {now}"),
}


class GameList(NamedTuple):
    """The player's games under one set of rules."""

    sample: ListedGame  # any one of them
    games: int
    wins: int
    losses: int
    pieces: int
    lines: int
    ms: int

    @property
    def key(self) -> tuple[object, ...]:
        game = self.sample
        return game.source, game.mode, game.variant, game.label, game.players


class History(NamedTuple):
    series: dict[str, Series]  # by the figure's name
    bests: list[tuple[int, int, int]]  # the date, score and time of each game that set one
    dates: list[int]  # of the games in the period
    misdated: bool  # some games are left out because their dates must be wrong
    is_drill: bool
    rounds: Sequence[MatchRound]  # the latest, if the games are matches

    def written(self, figure: str, value: float) -> str:
        if figure == "time":
            return clock(round(value), 1)
        if figure == "score" and not self.is_drill:
            return f"{value:,.0f}"
        return f"{value:.2f}" if figure in ("speed", "attack", "keys") else f"{value:.0f}%"

    def gains(self) -> dict[str, Message]:
        """Matches go by their rounds. Their accuracy follows who won, so it proves nothing."""
        found = matches.gains(self.rounds)
        for name in ["wins"] if "wins" in self.series else self.series:
            if gain := self.series[name].gain(SURE_OF_SPEED if name == "speed" else SURE):
                before, now = self.written(name, gain.before), self.written(name, gain.now)
                change = Message(_GAINS[name], before=before, now=now)
                found[name] = Message("{change} since {date}.", change=change, date=day(gain.since))
        return found


def games_of(library: Library, mode: str | None, opponent: str | None) -> list[ListedGame]:
    games = library.index.games("mine AND mode = ifnull(?, mode)", mode)
    if opponent is None:
        return games
    return [game for game in games if fold(opponent) in map(fold, game.opponents.splitlines())]


def totals(games: Sequence[ListedGame], of_matches: bool) -> dict[str, Any]:
    """The number of games, and the rounds and statistics of the matches, or else of them all."""
    counted = [game for game in games if game.players > 1 or not of_matches]
    counts = [each.own for each in matches.rounds_of(counted)]
    names = list(STATISTICS) if counts or of_matches else ["pps", "apm", "vs", "app"]
    counts = counts or [
        g._asdict() | {"attack and dug": g.attack + g.dug} for g in counted if g.players == 1
    ]
    return {
        "games": len(games),
        "rounds": sum(game.rounds for game in counted),
        "rounds_won": sum(game.rounds_won for game in counted),
        "stats": {name: STATISTICS[name].of(counts) for name in names},
    }


def game_lists(library: Library) -> list[GameList]:
    query = (
        "SELECT file, count(*), sum(won AND NOT assisted), sum(lost AND NOT assisted), "
        "sum(pieces), sum(lines), sum(ms) "
        "FROM games WHERE mine GROUP BY source, mode, variant, label, players"
    )
    found = [
        GameList(sample, *counts)
        for file, *counts in library.index.ask(query)
        for sample in library.index.games("file = ?", file)
    ]
    return sorted(found, key=lambda each: list_order(each.sample.setup))


def history(library: Library, games: GameList, now: int, since: int = 0) -> History:
    figures, setup = _figures_of(games.sample), games.sample.setup
    query = f"SELECT date, rank_value, score, ms, {', '.join(figures.values())} FROM games"
    rows = library.index.ask(f"{query} WHERE {_SAME_LIST} ORDER BY date, key", *games.key)
    best, bests = -inf, []
    for date, rank_value, score, ms in (row[:4] for row in rows if row[1]):
        if rank_value > best:
            best = rank_value
            bests.append((date, score, ms))
    # If no date can be believed, it may be today's clock that is wrong.
    recent = [row for row in rows if row[0] >= _EARLIEST]
    believed = [row for row in recent if row[0] <= now + _ZONES] or recent or rows
    shown = [row for row in believed if row[0] >= since]
    series = {}
    for column, name in enumerate(figures, 4):
        known = [row for row in shown if row[column] is not None]
        dates, values = [row[0] for row in known], [row[column] for row in known]
        series[name] = Series(dates, values, name in ("time", "keys"), name in ("wins", "finishes"))
    dates, is_drill = [row[0] for row in shown], bool(setup and setup.spec.drill)
    rounds = []
    if dates and games.sample.players > 1:
        where = f"{_SAME_LIST} AND date BETWEEN ? AND ?"
        rounds = matches.latest_rounds(library, where, *games.key, dates[0], dates[-1])
    return History(series, bests, dates, len(believed) < len(rows), is_drill, rounds)


def _figures_of(game: ListedGame) -> dict[str, str]:
    """What is charted for games like this one, each in SQL. It is NULL where a game has none."""
    result, column = ("time", "ms") if game.is_race else ("score", "score")
    setup = game.setup
    if game.players > 1:
        rate = {"wins": "iif(won OR lost, 100 * won, NULL)"}
    elif game.is_race or (setup and (setup.spec.drill or setup.rules.goal != Goal())):
        rate = {"finishes": "100 * won"}
    else:
        rate = {"finishes": "100 * (status = 'ended')"}
    return {
        result: f"iif(rank_value NOT NULL, {column}, NULL)",
        **rate,
        "speed": f"iif({_IN_EARNEST}, 1000.0 * pieces / ms, NULL)",
        **({"attack": "1.0 * attack / nullif(pieces, 0)"} if game.players > 1 else {}),
        "keys": f"iif({_IN_EARNEST}, 1.0 * keys / pieces, NULL)",
        "accuracy": f"iif(scale = {SCALE} AND NOT todo, accuracy, NULL)",
    }
