"""`bot` and `review`."""

from argparse import Namespace
from collections.abc import Iterator

from blocks_tk.cli.output import print_json, report
from blocks_tk.cli.progress import progress
from blocks_tk.cli.sources import read_source
from blocks_tk.coach.bot.pilot import HANDLING, play
from blocks_tk.coach.review.analysis import Verdict, accuracy, costliest, review_replay
from blocks_tk.coach.review.diagrams import review_diagrams
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.events import Cue
from blocks_tk.model.modes import Setup
from blocks_tk.model.recording import Recording, Replay
from blocks_tk.storage.replays import Entry, verified, write_replay

_MOST_PIECES = 1000  # without --pieces; every mode with a goal ends sooner


def bot(args: Namespace) -> int:
    setup = Setup.of(args.mode, args.seed or 0, handlings=(HANDLING, HANDLING))
    with progress(_("The bot is playing")) as tell:
        recording = play(setup, args.pieces or _MOST_PIECES, progress=tell)
    if args.save:
        write_replay(args.save, Entry.of(recording, assisted=True))
    result = recording.game.result()
    figures = {name: getattr(result, name) for name in ("score", "lines", "pieces", "ms", "attack")}
    topped_out = _topped_out(recording.replay())
    report({"ok": True, "mode": setup.mode, **figures, "topped_out": topped_out}, args.json)
    return 0


def review(args: Namespace) -> int:
    verdicts, (coming, total) = [], _verdicts(args.source, args.player - 1)
    with progress(_("Reviewing")) as tell:
        for verdict in coming:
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
        print(_("The moves that cost the most:"), *map(_line, worst), sep="\n")
    return 0


def _topped_out(replay: Replay) -> bool:
    """At any time: Zen goes on after a top-out, and so can a match."""
    return any((0, Cue.TOPPED_OUT) in events for events in Recording(replay.setup).follow(replay))


def _verdicts(text: str, player: int) -> tuple[Iterator[Verdict], int]:
    """The verdicts as they come, and how many there will be."""
    source = read_source(text)
    if player >= (1 if isinstance(source, list) else len(source.results)):
        raise Refusal(Message("This game has only one player."))
    if not isinstance(source, list):
        with progress(_("Verifying")) as tell:
            replay = verified(source, tell).replay()
        return review_replay(replay, player), source.results[player].pieces
    diagrams = [(page.board, page.piece) for page in source if page.piece and page.locks]
    if not diagrams:
        raise Refusal(Message("This fumen places no piece, so there is no move to review."))
    return review_diagrams(diagrams), len(diagrams)


def _fields(verdict: Verdict) -> dict[str, object]:
    return {"index": verdict.index, "grade": verdict.grade.value, "reason": str(verdict.reason)}


def _line(verdict: Verdict) -> str:
    kind, grade = verdict.move.piece.kind, verdict.grade.value
    return f"{verdict.index + 1:4}  {kind}  {grade:10}  {verdict.reason}"
