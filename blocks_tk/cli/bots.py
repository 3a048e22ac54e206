"""`bot` and `tbp`: our bot plays a game, or answers on standard input and output."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from blocks_tk.cli.printing import fields_of, meter, print_table, report
from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.bot.outside import Opponent, OutsidePilot
from blocks_tk.coach.bot.protocol import LONGEST_LINE, encode
from blocks_tk.coach.bot.serving import answers
from blocks_tk.coach.roster import BY_ID, RIVALS
from blocks_tk.i18n import _
from blocks_tk.model.events import Cue
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.versus import Match
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.replays import write_replay
from blocks_tk.terminal import plain_name
from blocks_tk.training.rivals.pilot import opponent_in

_MOST_PIECES = 1000  # for a round, without --pieces; every mode with a goal ends sooner


def bot(args: Namespace) -> int:
    options = {"rounds": args.rounds} if args.rounds else {}
    setup = Setup.of(args.mode, args.seed or 0, options, (BOT_HANDLING, BOT_HANDLING))
    pieces = args.pieces or _MOST_PIECES * (2 * (args.rounds or 1) - 1)
    more: dict[str, object] = {}
    with meter(_("The bot is playing")) as tell:
        if rival := BY_ID.get(args.rival):
            setup, more = setup.against(rival.number), {"opponent": rival.name}
            recording = play(setup, pieces, (None, opponent_in(setup, 1)), tell)
        elif args.against is None:
            recording = play(setup, pieces, progress=tell)
        else:
            setup = setup.against_external_bot()
            with closing(Opponent(args.against)) as opponent:
                theirs = OutsidePilot(setup, 1, opponent, live=False)
                recording = play(setup, pieces, (None, theirs), tell)
            more = {"opponent": opponent.name, "stand_ins": theirs.stand_ins}
    if isinstance(recording.game, Match) and (args.rounds or more):
        more["rounds_won"], more["rounds_lost"] = recording.game.wins
    if args.save:
        names = ("", plain_name(str(more["opponent"]))) if "opponent" in more else ()
        write_replay(args.save, Entry.of(recording, assisted=True, names=names))
    figures = fields_of(recording.game.result(), "score", "lines", "pieces", "ms", "attack")
    # It may have been at any time: Zen goes on after a top-out, and so can a match.
    steps = Recording(setup).follow(recording.replay())
    topped_out = any((0, Cue.TOPPED_OUT) in events for events in steps)
    report({"ok": True, "mode": setup.mode, **figures, "topped_out": topped_out, **more}, args.json)
    return 0


def rivals(args: Namespace) -> int:
    listed = (fields_of(rival, "id", "rating", "style", "pace", "name") for rival in RIVALS)
    print_table([each | {"name": _(str(each["name"]))} for each in listed], args.json)
    return 0


def tbp(_args: object) -> int:
    for answer in answers(_lines()):
        print(encode(answer).decode(), end="", flush=True)
    return 0


def _lines() -> Iterator[bytes]:
    """A line of any length arrives in parts, none of which is a message."""
    while sys.stdin and (line := sys.stdin.buffer.readline(LONGEST_LINE)):
        yield line
