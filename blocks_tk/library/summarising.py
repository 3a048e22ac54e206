"""Summing a game up, so that Progress need not play any game again."""

from binascii import crc32
from collections.abc import Iterator

from blocks_tk.coach.matches.diagnosis import examples_in
from blocks_tk.coach.matches.statistics import counts_of, dug_by
from blocks_tk.library.summaries import GameSummary, SideSummary, moves_key
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.training.openers.book import opener_in


def summary_of(game: PlayedGame) -> GameSummary:
    rules = next(side.stored_rules for round in game.rounds for side in round.sides if side)
    whole = GameSummary(game.info, len(game.rounds), [*_sides_of(game)], rules=rules)
    return whole._replace(checksum=crc32(game.content))


def _sides_of(game: PlayedGame) -> Iterator[SideSummary]:
    for seat in range(len(game.info.players)):
        for number, (record, result, *_rest) in game.sides(seat).items():
            moves = record.moves
            side = SideSummary(seat, moves_key(moves), sum(map(dug_by, moves)))
            if len(game.info.players) > 1:
                winner = game.rounds[number - 1].winner
                side = side._replace(
                    round=number,
                    won=None if winner is None else winner == seat,
                    counts=[*counts_of(record, result.ms).values()],
                    opener=opener_in(moves),
                    examples=examples_in(record),
                )
            yield side
