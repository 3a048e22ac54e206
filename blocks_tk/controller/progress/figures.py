"""What Progress follows in the games of one list."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from blocks_tk.i18n import N_
from blocks_tk.model.modes import BOT, Rank, Setup
from blocks_tk.model.rules import Goal
from blocks_tk.storage.history import Game
from blocks_tk.storage.imports import Kept, seat_of
from blocks_tk.storage.tables import NEW_SCALE
from blocks_tk.training.trends import Series
from blocks_tk.view import words

_FEWEST_PIECES = 10
_IMPORTED_RACES = ("sprint",)


class Scoring(NamedTuple):
    """How the games of a list are judged."""

    rank: Rank | None
    has_goal: bool  # without one, a game is finished unless it is abandoned
    is_match: bool
    drill: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Scoring":
        is_match, drill = BOT in setup.spec.seats, setup.spec.drill
        return cls(setup.rank, is_match or drill or setup.rules.goal != Goal(), is_match, drill)

    @classmethod
    def of_import(cls, kept: Kept) -> "Scoring":
        if len(kept.players) > 1:
            return cls(None, has_goal=True, is_match=True)
        race = kept.kind in _IMPORTED_RACES
        return cls(Rank.TIME if race else Rank.SCORE, has_goal=race, is_match=False)

    def value(self, game: Game) -> int:
        return game.ms if self.rank is Rank.TIME else game.score

    def write(self, value: float, decimals: int = 1) -> str:
        if self.rank is Rank.TIME:
            return words.clock(round(value), decimals)
        return f"{value:.0f}%" if self.drill else f"{value:,.0f}"


class Figure(NamedTuple):
    title: str
    series: Series
    write: Callable[[float], str]
    gain: str  # the words for an improvement, or "" if none is ever claimed
    if_empty: str


def figures_of(games: Sequence[Game], scoring: Scoring) -> list[Figure]:
    """The result comes first."""
    race = scoring.rank is Rank.TIME
    ranked = [game for game in games if game.merit is not None]
    finishes = [100 * (game.won if scoring.has_goal else game.ended) for game in games]
    # Pieces that are piled up at once would pass for fast and frugal play.
    full = [
        g for g in games if g.ended and g.ms and g.pieces >= _FEWEST_PIECES and (g.lines or g.won)
    ]
    reviewed = [game for game in games if game.accuracy is not None]
    new, old = (
        [g for g in reviewed if (g.scale == NEW_SCALE) is wanted] for wanted in (True, False)
    )
    two_places, after_a_game = "{:.2f}".format, N_("Play a whole game to see this.")
    figures = [
        Figure(
            N_("Time") if race else N_("Clean moves") if scoring.drill else N_("Score"),
            Series(_dates(ranked), list(map(scoring.value, ranked)), lower_is_better=race),
            scoring.write,
            N_("Median time fell from {before} to {now}")
            if race
            else N_("Median score rose from {before} to {now}"),
            N_("Finish a game, and your best ones appear here."),
        ),
        Figure(
            N_("Win rate") if scoring.is_match else N_("Finish rate"),
            Series(_dates(games), finishes, is_rate=True),
            words.accuracy,
            N_("Win rate rose from {before} to {now}")
            if scoring.is_match
            else N_("Finish rate rose from {before} to {now}"),
            after_a_game,
        ),
        Figure(
            N_("Pieces/s"),
            Series(_dates(full), [1000 * game.pieces / game.ms for game in full]),
            two_places,
            N_("Pace rose from {before} to {now} pieces/s"),
            after_a_game,
        ),
        Figure(
            N_("Keys/piece"),
            Series(_dates(full), [game.keys / game.pieces for game in full], lower_is_better=True),
            two_places,
            N_("Keys a piece fell from {before} to {now}"),
            after_a_game,
        ),
    ]
    if old:
        figures.append(Figure(N_("Accuracy (old)"), _accuracies(old), words.accuracy, "", ""))
    if not scoring.drill:  # it is never reviewed
        gain = N_("Accuracy rose from {before} to {now}")
        if_empty = N_("Review a game, and its accuracy appears here.")
        figures.append(Figure(N_("Accuracy"), _accuracies(new), words.accuracy, gain, if_empty))
    return figures


def imported_game(kept: Kept, own_name: str) -> Game | None:
    """None unless it is the player's own, and their side has been reviewed."""
    seat = kept.seat(own_name)
    review = kept.review(kept.players[seat]) if kept.players else None
    if not review or (own_name and seat_of(own_name, kept.players) is None):
        return None
    result, rank = kept.results[seat], Scoring.of_import(kept).rank
    won = kept.wins[seat] > kept.wins[1 - seat] if len(kept.players) > 1 else result.won
    merit = result.score if rank is Rank.SCORE else -result.ms if rank and won else None
    figures = result.score, result.lines, result.pieces, result.ms, result.keys, won
    return Game(kept.date, kept.name, *figures, merit=merit, accuracy=review.accuracy)


def _dates(games: Iterable[Game]) -> list[int]:
    return [game.date for game in games]


def _accuracies(games: Sequence[Game]) -> Series:
    return Series(_dates(games), [game.accuracy or 0 for game in games])
