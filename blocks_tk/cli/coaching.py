"""`bot` and `review`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from blocks_tk.cli.printing import print_json, report
from blocks_tk.cli.progress import progress
from blocks_tk.cli.sources import read_source
from blocks_tk.coach.bot.headless import play, play_with
from blocks_tk.coach.bot.outside_pilot import Opponent, OutsidePilot
from blocks_tk.coach.bot.pilot import BRISK_MS, Pilot
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.coach.review import analysis
from blocks_tk.coach.review.grading import Verdict, accuracy, costliest
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.events import Cue
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording, Replay
from blocks_tk.model.versus import Match
from blocks_tk.storage import fumen
from blocks_tk.storage.outside import against_outsider
from blocks_tk.storage.replays import Entry, verified, write_replay

_MOST_PIECES = 1000  # for a round, without --pieces; every mode with a goal ends sooner


def bot(args: Namespace) -> int:
    options = {"rounds": args.rounds} if args.rounds else {}
    setup = Setup.of(args.mode, args.seed or 0, options, (BOT_HANDLING, BOT_HANDLING))
    pieces = args.pieces or _MOST_PIECES * (2 * (args.rounds or 1) - 1)
    more: dict[str, object] = {}
    with progress(_("The bot is playing")) as tell:
        if args.against is None:
            recording = play(setup, pieces, progress=tell)
        else:
            recording, more = _meet(against_outsider(setup), args.against, pieces, tell)
    if isinstance(recording.game, Match) and (args.rounds or more):
        more["rounds_won"], more["rounds_lost"] = recording.game.wins
    if args.save:
        write_replay(args.save, Entry.of(recording, assisted=True))
    result = recording.game.result()
    figures = {name: getattr(result, name) for name in ("score", "lines", "pieces", "ms", "attack")}
    topped_out = _topped_out(recording.replay())
    report({"ok": True, "mode": setup.mode, **figures, "topped_out": topped_out, **more}, args.json)
    return 0


def _meet(
    setup: Setup, command: str, pieces: int, tell: Callable[[float], object]
) -> tuple[Recording, dict[str, object]]:
    """A match against an outside bot, and what there is to say of that bot."""
    with closing(Opponent(command)) as opponent:
        theirs = OutsidePilot(setup, 1, opponent, live=False)
        ours = Pilot(setup, 0, StrongBot(setup), BRISK_MS)
        recording = play_with(setup, (ours, theirs), pieces, tell)
    return recording, {"opponent": opponent.name, "stand_ins": theirs.stand_ins}


def review(args: Namespace) -> int:
    verdicts, (record, total) = [], _record(args.source, args.player - 1)
    with progress(_("Reviewing")) as tell:
        for verdict in analysis.review(record):
            verdicts.append(verdict)
            tell(len(verdicts) / total)
    overall, worst = round(accuracy(verdicts), 1), costliest(verdicts)
    if args.json:
        moves = [_fields(verdict) for verdict in verdicts]
        print_json({"accuracy": overall, "moves": moves})
        return 0
    print(*map(_line, verdicts), "", sep="\n")
    print(_("Accuracy: {percent}%", percent=overall))
    if worst:
        print(_("The costliest moves:"), *map(_line, worst), sep="\n")
    return 0


def _topped_out(replay: Replay) -> bool:
    """At any time: Zen goes on after a top-out, and so can a match."""
    return any((0, Cue.TOPPED_OUT) in events for events in Recording(replay.setup).follow(replay))


def _record(text: str, player: int) -> tuple[GameRecord, int]:
    """The game that an argument names, and its number of moves."""
    source = read_source(text)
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


def _fields(verdict: Verdict) -> dict[str, object]:
    return {"index": verdict.index, "grade": verdict.grade.value, "reason": str(verdict.reason)}


def _line(verdict: Verdict) -> str:
    kind, grade = verdict.move.piece.kind, verdict.grade.value
    return f"{verdict.index + 1:4}  {kind}  {grade:10}  {verdict.reason}"
