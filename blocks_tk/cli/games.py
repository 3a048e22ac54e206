"""The moves that the arguments of `review` stand for."""

from argparse import Namespace

from blocks_tk.cli.progress import progress
from blocks_tk.cli.sources import read_source
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.record import GameRecord
from blocks_tk.storage import fumen
from blocks_tk.storage.replays import verified


def read_record(args: Namespace) -> tuple[GameRecord, int]:
    """The game that an argument names, and its number of moves."""
    source, player = read_source(args.source), args.player - 1
    if player >= (1 if isinstance(source, list) else len(source.results)):
        raise Refusal(Message("This game has only one player."))
    if not isinstance(source, list):
        with progress(_("Verifying")) as tell:
            replay = verified(source, tell).replay()
        return GameRecord.of(replay, player), source.results[player].pieces
    record = fumen.record_of(source)
    if not record.moves:
        raise Refusal(Message("This fumen places no piece, so there is no move to review."))
    return record, len(list(record.moves))
