"""A small file for each game, kept for good: its totals, and its reviews.

With these, the index can be made again without playing or reviewing anything.
"""

import json
from binascii import crc32
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from blocks_tk.coach.review import SCALE
from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Handling
from blocks_tk.model.played_game import GameInfo, Participant, StoredRules
from blocks_tk.model.solo import Result
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.replays import Unreadable

VERSION = 1
WHOLE = 0  # in place of a round's number
DAMAGED, NEWER = Message("It is damaged."), Message("It is from a newer version of Blocks.")


class SideSummary(NamedTuple):
    """What the lists need of one player's part in one round, besides the game's totals."""

    seat: int
    key: str  # as `moves_key` gives it
    dug: int  # rows of garbage that were cleared
    # The rest is kept only for a match.
    round: int = 1
    won: bool | None = False
    counts: Sequence[int] = ()  # in the order of `statistics.COUNTED`
    opener: str = ""  # its name, untranslated
    examples: Mapping[str, Sequence[Any]] = {}  # an `Example` of each skill


class ReviewSummary(NamedTuple):
    player: str  # as `GameInfo.player_id` gives it
    round: int  # `WHOLE` for a figure from a release that did not keep each round's
    pieces: int
    accuracy: float
    habit: str
    scale: int = SCALE
    wide: bool | None = None  # whether the wide search made it, if that is known


class GameSummary(NamedTuple):
    info: GameInfo | None = None
    rounds: int = 0
    sides: Sequence[SideSummary] = ()  # those that can be used
    reviews: Sequence[ReviewSummary] = ()
    checksum: int = 0  # of the game's file
    queued: bool = False  # for a review in the background
    rules: StoredRules | None = None  # of the first side, for drills

    def over(self, older: "GameSummary") -> "GameSummary":
        """This summary, with whatever it lacks of an older one of the same game."""
        totals = self if self.checksum or not older.info else older
        both = totals._replace(reviews=older.reviews, queued=self.queued or older.queued)
        return both.with_reviews(*self.reviews)

    def with_reviews(self, *reviews: ReviewSummary) -> "GameSummary":
        """Each takes the place of an earlier one of the same player and round."""
        latest = {review[:2]: review for review in (*self.reviews, *reviews)}
        return self._replace(reviews=[latest[key] for key in sorted(latest)])

    def review(self, player: str, round: int = WHOLE) -> ReviewSummary | None:
        """The whole is pooled from the reviewed rounds, once they cover what its old figure did."""
        own = {review.round: review for review in self.reviews if review.player == player}
        if round != WHOLE:
            return own.get(round)
        old = own.pop(WHOLE, None)
        parts = [review for review in own.values() if review.scale == SCALE]
        pieces = sum(review.pieces for review in parts)
        if not pieces or (old and pieces < old.pieces):
            return old
        # An accuracy is 100 over a mean of costs, so this is that of all the moves together.
        accuracy = pieces / sum(review.pieces / review.accuracy for review in parts)
        longest = max(parts, key=lambda review: review.pieces)
        return longest._replace(round=WHOLE, pieces=pieces, accuracy=accuracy)


def moves_key(moves: Sequence[Locked]) -> str:
    """It names one side of one round. The id of a kept mistake begins with it."""
    return f"{crc32(str([(move.ms, move.piece[:4]) for move in moves]).encode()):08x}"


class Summaries:
    def __init__(self, disk: Disk) -> None:
        self._disk, self.folder = disk, disk.folder / "reviews"

    def path_of(self, key: str) -> Path:
        return self.folder / f"{key}.json"

    def moves_path(self, key: str) -> Path:
        """Where the measurements of a game's reviewed moves are kept."""
        return self.folder / f"{key}.moves"

    def read(self, key: str) -> GameSummary:
        """It is empty if there is none. The player is told of one that cannot be used."""
        path = self.path_of(key)
        try:
            return _unpacked(self._disk.read(path)) if self._disk.exists(path) else GameSummary()
        except Refusal as refusal:
            self._disk.notices.unusable(path, refusal)
            return GameSummary()

    def add(self, key: str, summary: GameSummary) -> None:
        """What the game's summary holds already stays, even if another copy has just added it."""
        self._disk.write(self.path_of(key), _packed(summary.over(self.read(key))), merge=_merged)


def _merged(ours: bytes, stored: bytes) -> bytes:
    return _packed(_unpacked(ours).over(_unpacked(stored)))


def _packed(summary: GameSummary) -> bytes:
    fields = {"version": VERSION, "checksum": _checksum(summary), "summary": summary}
    return json.dumps(fields).encode()


def _checksum(summary: object) -> int:
    return crc32(json.dumps(summary).encode())


def _unpacked(data: bytes) -> GameSummary:
    """Raises Refusal."""
    with suppress(json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        match json.loads(data):
            case {"version": int(version)} if version > VERSION:
                raise Unreadable(NEWER)
            case {"summary": values, "checksum": checksum} if checksum == _checksum(values):
                plain = GameSummary._make(values)
                return plain._replace(
                    info=_info(plain.info) if plain.info else None,
                    sides=[*map(SideSummary._make, plain.sides)],
                    reviews=[*map(ReviewSummary._make, plain.reviews)],
                )
    raise Refusal(DAMAGED)


def _info(values: Any) -> GameInfo:
    """JSON has made a list of each tuple."""
    players = (
        Participant(name, Result._make(result), wins, is_bot, handling and Handling(*handling))
        for name, result, wins, is_bot, handling in values[GameInfo._fields.index("players")]
    )
    return GameInfo._make(values)._replace(players=tuple(players))
