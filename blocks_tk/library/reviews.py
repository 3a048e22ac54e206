"""Reviewing a player's side of a game, round by round, and keeping what the coach finds."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from blocks_tk import importers
from blocks_tk.coach.review import SCALE, stored
from blocks_tk.coach.review.grading import Verdict, accuracy
from blocks_tk.coach.review.lessons import GameLessons, summarise
from blocks_tk.coach.review.pace.findings import Pace
from blocks_tk.i18n import Refusal
from blocks_tk.library.games import Library
from blocks_tk.library.listing import ListedGame, own_seat
from blocks_tk.library.summaries import GameSummary, ReviewSummary, moves_key
from blocks_tk.model.played_game import PlayedGame, Side
from blocks_tk.model.record import GameRecord
from blocks_tk.model.stats import Stats
from blocks_tk.storage.training_log import LogEvent
from blocks_tk.training import focus, mistakes
from blocks_tk.training.schedule import KeptMistake

_MAX_BYTES = 64 * 2**20  # of a game's measurements, once unpacked
_MISTAKES_A_REVIEW = 8
_USUAL_OF, _FEWEST = 10, 3  # games


class ReviewedRound(NamedTuple):
    summary: ReviewSummary
    key: str  # of the side's moves
    rows: list[Any]  # its measurements
    mistakes: list[LogEvent]
    finesse_faults: list[list[object]] | None
    is_fault: dict[str, bool]  # of each move, by the id that it would have as a kept mistake

    @classmethod
    def of(cls, player: str, side: Side, verdicts: Sequence[Verdict]) -> "ReviewedRound":
        record, first = side.record, verdicts[0]
        stats, key = Stats(record.rules), moves_key(record.moves)
        for move in record.moves:
            stats.add(move)
        figures = len(verdicts), accuracy(verdicts), summarise(record, verdicts).habit
        return cls(
            ReviewSummary(player, first.move.round, *figures, SCALE, first.measured.wide),
            key,
            [stored.as_row(verdict.measured) for verdict in verdicts],
            mistakes.worth_keeping(key, side.stored_rules, verdicts),
            focus.faults_in(record.rules, stats, len(verdicts)),
            {f"{key}-{index}": bool(verdict.fault) for index, verdict in enumerate(verdicts)},
        )


def record_to_review(game: PlayedGame, seat: int, round: int | None) -> GameRecord:
    """Rounds that are refused are left out. Raises Refusal."""
    if not game.sides(seat, round):
        raise Refusal(game.rounds[game.numbers(round)[-1] - 1].refusals[seat])
    if not (record := game.record(seat, round)):
        raise Refusal("The rounds of this match differ in rules. Pick one of them.")
    return record


def reviewing(
    data: bytes, game: ListedGame, known: Mapping[str, list[Any]]
) -> Iterator[ReviewedRound | None]:
    """A job. It yields None between the rounds too, since only a yield lets it be cancelled."""
    played = importers.finish(importers.reading(data, game.file))
    seat = [*map(played.info.player_id, range(game.players))].index(game.player)
    for side in played.sides(seat).values():
        verdicts, rows = [], dict(enumerate(known.get(moves_key(side.record.moves), ())))
        for found in stored.resume(side.as_seen, None, rows):
            if isinstance(found, Verdict):
                verdicts.append(found)
            yield None
        if verdicts:
            yield ReviewedRound.of(game.player, side, verdicts)


def note(library: Library, key: str, found: ReviewedRound) -> None:
    """Keep a round's accuracy and measurements, if the game is in the library."""
    if found.summary not in library.summaries.read(key).reviews:
        mistakes.note_checked(library.training, found.is_fault)
        library.update(key, GameSummary(reviews=[found.summary]))
    _keep_measurements(library, key, found.key, found.rows)


def train(library: Library, key: str, rounds: Sequence[ReviewedRound], most: int) -> int:
    """Keep the costliest mistakes, if the side is the player's own in a game of their library.

    Returns how many there are. A game with undo or hints says little about its player.
    """
    game = library.find(key)
    if not game or not game.mine or (game.setup and game.setup.spec.editable):
        return 0
    own = [each for each in rounds if each.summary.player == game.player]
    found = [mistake for each in own for mistake in each.mistakes]
    kept = sorted(found, key=lambda mistake: -mistake["cost"])[:most]
    library.training.catch_up()
    # The two copies of a match can give one move two ids.
    ids = {_move_of(each): each["id"] for each in library.training.of("mistake")}
    kept = [{**each, "id": ids.get(_move_of(each), each["id"])} for each in kept]
    # With its id for a key, an event counts once even if two copies write it at the same moment.
    mistakes.keep(library.training, [{**mistake, "key": mistake["id"]} for mistake in kept])
    for each in own:
        focus.note(library.training, key, each.finesse_faults, each.summary.round)
    return len(kept)


def _move_of(mistake: LogEvent) -> tuple[object, ...]:
    return mistake["board"], mistake["queue"], mistake["played"]


def measurements(library: Library, key: str) -> dict[str, list[Any]]:
    """By `moves_key`, a row for each measured move. They only save time, so damage is no loss."""
    with suppress(ValueError, zlib.error):
        packed = zlib.decompressobj()
        text = packed.decompress(library.disk.read(library.summaries.moves_path(key)), _MAX_BYTES)
        match packed.eof and json.loads(text):
            case {"method": stored.METHOD, "sides": dict(sides)}:
                return sides
    return {}


def _keep_measurements(library: Library, key: str, side: str, rows: list[Any]) -> None:
    """They are written if there are more than before, or another search has made them."""
    sides = measurements(library, key)
    if json.dumps(rows) != json.dumps(sides.get(side, [])[: len(rows)]) and library.find(key):
        fields = {"method": stored.METHOD, "sides": sides | {side: rows}}
        text = json.dumps(fields, separators=(",", ":"))
        library.disk.write(library.summaries.moves_path(key), zlib.compress(text.encode()))


class Reviewing:
    """One side of a game under review, with what the coach has found so far."""

    def __init__(self, library: Library, game: PlayedGame, seat: int, round: int | None) -> None:
        """Raises Refusal."""
        self._library, self.game, self.seat, self._round = library, game, seat, round
        self.record, self._sides = record_to_review(game, seat, round), game.sides(seat, round)
        if not self.record.moves:
            raise Refusal("This game has no moves for the coach to review.")
        self.is_own = seat == own_seat(game.info, library.player)
        self.verdicts: list[Verdict] = []
        self.summary, self.accuracy = GameLessons(), 0.0
        self.pace: Pace | None = None
        self.kept = 0  # how many of its mistakes are in the player's training
        self._noted: dict[int, ReviewedRound] = {}  # by their numbers

    @property
    def is_complete(self) -> bool:
        return len(self.verdicts) >= len(self.record.moves)

    @property
    def usual(self) -> float | None:
        """The player's accuracy in their latest other games of this mode."""
        info = self.game.info
        where = "mine AND NOT assisted AND accuracy NOT NULL AND (scale, mode, source) = (?, ?, ?)"
        values = SCALE, info.mode, info.source, info.key
        games = self._library.index.games(f"{where} AND key != ?", *values, limit=_USUAL_OF)
        if not self.is_own or len(games) < _FEWEST:
            return None
        return sum(game.accuracy or 0 for game in games) / len(games)

    def question(self) -> tuple[object, ...]:
        """The arguments for `stored.resume`, which searches only the moves not yet measured."""
        known, first = measurements(self._library, self.game.info.key), 0
        rows: dict[int, Any] = {}
        for side in self._sides.values():
            rows |= dict(enumerate(known.get(moves_key(side.record.moves), ()), first))
            first += len(side.record.moves)
        is_duel = len(self.game.info.players) == 2
        return self.record, self.game.record(1 - self.seat, self._round) if is_duel else None, rows

    def add(self, found: Sequence[Pace | Verdict]) -> None:
        for each in found:
            if isinstance(each, Pace):
                self.pace = each
            elif each.index == len(self.verdicts):
                self.verdicts.append(each)
        self.summary, self.accuracy = summarise(self.record, self.verdicts), accuracy(self.verdicts)
        info = self.game.info
        for number, side, verdicts in self._rounds():
            if len(verdicts) == len(side.record.moves):
                self._noted[number] = ReviewedRound.of(info.player_id(self.seat), side, verdicts)
                if self.is_complete and verdicts[-1] is self.verdicts[-1]:
                    self.save()
                note(self._library, info.key, self._noted[number])

    def save(self) -> None:
        """Keep the costliest mistakes so far, and the measurements of an unfinished round."""
        rounds = list(self._noted.values())
        self.kept = train(self._library, self.game.info.key, rounds, _MISTAKES_A_REVIEW)
        for _number, side, verdicts in self._rounds():
            rows, key = [stored.as_row(each.measured) for each in verdicts], self.game.info.key
            _keep_measurements(self._library, key, moves_key(side.record.moves), rows)

    def _rounds(self) -> Iterator[tuple[int, Side, list[Verdict]]]:
        """Each round that has verdicts and is not noted yet."""
        for number, verdicts in groupby(self.verdicts, lambda verdict: verdict.move.round):
            if number not in self._noted:
                yield number, self._sides[number], list(verdicts)


def misfiled(library: Library, cards: Sequence[KeptMistake]) -> list[KeptMistake]:
    """The kept mistakes that were made on another player's side of a game in the library."""
    rows = library.index.ask("SELECT other_sides FROM games")
    keys = {key for (sides,) in rows for key in sides.split()}
    return [card for card in cards if card.mistake["id"].partition("-")[0] in keys]
