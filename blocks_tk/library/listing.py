"""One game as a row of a player's lists, with the figures of their own side."""

import json
from functools import lru_cache
from typing import NamedTuple

from blocks_tk.coach.review import SCALE
from blocks_tk.library.players import Player
from blocks_tk.library.summaries import GameSummary
from blocks_tk.model.modes import Setup
from blocks_tk.model.played_game import ENDED, GameInfo
from blocks_tk.model.solo import Result
from blocks_tk.storage.game_files import id_of

# What is left to do for a game. The background does those above 0 unasked.
UNREVIEWED, DONE, TO_READ, TO_REVIEW = -1, 0, 1, 2
_LONGEST_DRILL = 2**32  # ms
_FROM_INFO = [name for name in GameInfo._fields if name not in ("players", "seat")]

setup_of = lru_cache(256)(Setup.of_variant)  # thousands of games share a few variants


class ListedGame(NamedTuple):
    """In somebody else's game, the figures are those of the player who comes first by name."""

    file: str  # within the player's folder
    key: str
    date: int
    source: str
    mode: str
    variant: str | None
    label: str
    is_race: bool
    status: str
    resumed: bool
    assisted: bool
    mine: bool
    player: str  # as `GameInfo.player_id` gives it
    name: str
    opponents: str  # their names, a line each
    score: int
    lines: int
    pieces: int
    ms: int
    attack: int
    keys: int
    over: bool
    won: bool
    lost: bool  # a match that is drawn or left is neither won nor lost
    players: int
    rounds: int
    rounds_won: int
    rounds_lost: int
    dug: int  # rows of garbage that were cleared
    rank_value: int | None  # higher is better; None for a game that does not compete
    accuracy: float | None
    scale: int
    todo: int
    checksum: int  # of the file, or 0 until the game has been played again for its totals
    other_sides: str  # the `moves_key` of each side that is not the player's
    round_counts: str  # of the player's own match, as `matches.rounds_of` reads them
    stamp: int = 0  # of the files that the row was made from

    @property
    def id(self) -> str:
        return id_of(self.file.partition("/")[2]) if self.setup else self.key

    @property
    def setup(self) -> Setup | None:
        return None if self.variant is None else setup_of(self.mode, self.variant)

    @property
    def result(self) -> Result:
        return Result._make(getattr(self, name) for name in Result._fields)

    @property
    def is_unranked(self) -> bool:
        return bool(self.assisted or (self.setup and self.setup.has_unknown_opponent))


def own_seat(info: GameInfo, player: Player) -> int | None:
    """None unless `player` took part."""
    if info.seat is None:
        return player.seat_among([each.name for each in info.players])
    return None if info.players[info.seat].is_bot else info.seat


def listed(file: str, info: GameInfo, summary: GameSummary, player: Player) -> ListedGame:
    own, players = own_seat(info, player), info.players
    by_name = sorted(range(len(players)), key=lambda seat: players[seat].name)
    seat = next(each for each in (own, info.seat, by_name[0]) if each is not None)
    opponents, result = [players[each] for each in by_name if each != seat], players[seat].result
    wins = [each.wins for each in (summary.info or info).players]  # a header lacks them
    review = summary.review(info.player_id(seat))
    is_old = review is not None and review.scale != SCALE
    reviewed = review.pieces if review and not is_old else 0
    if not summary.checksum and (opponents or info.seat is None):
        todo = TO_READ
    elif own is not None and is_reviewable(info) and reviewed < result.pieces:
        todo = TO_REVIEW if summary.queued or is_old else UNREVIEWED
    else:
        todo = DONE
    return ListedGame(
        file,
        **{name: getattr(info, name) for name in _FROM_INFO},
        **result._asdict(),
        mine=own is not None,
        player=info.player_id(seat),
        name=players[seat].name,
        opponents="\n".join(each.name for each in opponents),
        lost=any(each.result.won for each in opponents),
        players=len(players),
        rounds=summary.rounds or max(sum(wins), 1),
        rounds_won=wins[seat],
        rounds_lost=sum(wins) - wins[seat],
        dug=sum(side.dug for side in summary.sides if side.seat == seat),
        rank_value=None if own is None else rank_value_of(info, result),
        accuracy=review.accuracy if review else None,
        scale=review.scale if review else SCALE,
        todo=todo,
        checksum=summary.checksum,
        other_sides=" ".join(sorted(side.key for side in summary.sides if side.seat != own)),
        round_counts=_round_counts(summary, seat) if own is not None and opponents else "",
    )


def _round_counts(summary: GameSummary, seat: int) -> str:
    """Several opponents count as one. A round whose other sides were refused has none."""
    rounds = []
    for own in (side for side in summary.sides if side.seat == seat):
        others = [s.counts for s in summary.sides if s.round == own.round and s.seat != seat]
        theirs = [*map(sum, zip(*others, strict=True))]
        rounds.append((own.round, own.won, own.opener, own.counts, theirs))
    return json.dumps(rounds, separators=(",", ":"))


def is_reviewable(info: GameInfo) -> bool:
    """A drill needs no review, since it judges each move as it is played."""
    is_drill = info.setup and info.setup.spec.drill
    return not is_drill and any(each.result.pieces for each in info.players)


def rank_value_of(info: GameInfo, result: Result) -> int | None:
    """Higher is better. None for a game that competes in no best list."""
    setup = info.setup
    competes = setup.rank and not setup.has_unknown_opponent if setup else len(info.players) == 1
    # A drill scores a share of the attempts, which says little until it is done.
    is_drill = setup and setup.spec.drill
    must_win = info.is_race or is_drill
    if not competes or info.assisted or info.status != ENDED or (must_win and not result.won):
        return None
    if is_drill:  # as `Setup.challenge_rank` orders them, in one number
        return min(result.score, 100) * _LONGEST_DRILL - min(result.ms, _LONGEST_DRILL - 1)
    return -result.ms if info.is_race else result.score
