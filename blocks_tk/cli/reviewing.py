"""`review`."""

from argparse import Namespace

from blocks_tk.cli.games import read_record
from blocks_tk.cli.printing import print_json
from blocks_tk.cli.progress import progress
from blocks_tk.coach.review import analysis
from blocks_tk.coach.review.grading import Verdict, accuracy, costliest
from blocks_tk.i18n import _


def review(args: Namespace) -> int:
    verdicts, (record, total) = [], read_record(args)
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


def _fields(verdict: Verdict) -> dict[str, object]:
    return {"index": verdict.index, "grade": verdict.grade.value, "reason": str(verdict.reason)}


def _line(verdict: Verdict) -> str:
    kind, grade = verdict.move.piece.kind, verdict.grade.value
    return f"{verdict.index + 1:4}  {kind}  {grade:10}  {verdict.reason}"
