"""`review`."""

from argparse import Namespace

from blocks_tk import importers
from blocks_tk.cli.printing import fields_of, meter, move_fields, print_json
from blocks_tk.cli.records import library_of, player_of
from blocks_tk.cli.sources import content_of, game_and_seat
from blocks_tk.coach.matches.defeat import Defeat, defeat_of
from blocks_tk.coach.review import analysis
from blocks_tk.coach.review.grading import Verdict, accuracy
from blocks_tk.coach.review.lessons import GameLessons, advice, pace_leads, summarise
from blocks_tk.coach.review.pace.findings import Pace, seconds
from blocks_tk.coach.review.pace.report import pace_of
from blocks_tk.i18n import _
from blocks_tk.library.background import Background
from blocks_tk.library.reviews import record_to_review
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.terminal import warn


def review(args: Namespace) -> int:
    if args.all:
        return _review_all(args)
    game, seat = game_and_seat(importers.reading(*content_of(args.source)), args)
    record, name = record_to_review(game, seat, args.round), game.info.players[seat].name
    for number in game.numbers(args.round):
        if refusal := game.rounds[number - 1].refusals.get(seat):
            warn(refusal)
    verdicts = []
    with meter(_("Reviewing")) as tell:
        for verdict in analysis.review(record):
            verdicts.append(verdict)
            tell(len(verdicts) / len(record.moves))
    overall = round(accuracy(verdicts), 1)
    summary, pace = summarise(record, verdicts), pace_of(record)
    to_work_on = str(advice(record, summary, pace))
    defeat = _defeat(game, seat, args.round)
    if args.json:
        findings = _findings(verdicts, summary, pace)
        lost = {"defeat": _defeat_fields(defeat)} if defeat else {}
        print_json({"accuracy": overall, **findings, "advice": to_work_on, **lost})
        return 0
    sections = [_lessons(summary), _habits(pace)]
    if pace_leads(record, pace):
        sections.reverse()
    if name:
        print(_("Player {number}: {name}", number=seat + 1, name=name), end="\n\n")
    print(*map(_line, verdicts), "", _("Accuracy: {percent}%", percent=overall), sep="\n")
    for section in filter(None, [*sections, _how_lost(defeat)]):
        print("", *section, sep="\n")
    print("", _("One thing to work on: {advice}", advice=to_work_on), sep="\n")
    return 0


def _review_all(args: Namespace) -> int:
    with library_of(player_of(args)) as library, meter(_("Reviewing")) as tell:
        work, total = Background(library, "todo"), library.index.count("todo")
        work.finish(lambda: tell(work.reviewed / total))
    failed = [{"file": game.file, "error": str(cause)} for game, cause in work.failures]
    if args.json:
        print_json({"reviewed": work.reviewed, "failed": failed})
    else:
        print(_("Games reviewed: {count}", count=work.reviewed))
    for each in failed:
        warn("{file}: {error}".format_map(each))
    return int(bool(failed))


def _defeat(game: PlayedGame, seat: int, round: int | None) -> Defeat | None:
    """Only a review of one round that the player lost has one."""
    number, *more = game.numbers(round)
    side, winner = game.sides(seat).get(number), game.rounds[number - 1].winner
    if more or not side or winner == seat or side.result.won:
        return None
    *_, defeat = defeat_of(side.record)
    return defeat if winner is not None or defeat.cause != "no top-out" else None


def _defeat_fields(defeat: Defeat) -> dict[str, object]:
    line = [*map(move_fields, defeat.line)]
    return {**fields_of(defeat, "cause", "last_chance"), "text": str(defeat.text), "line": line}


def _how_lost(defeat: Defeat | None) -> list[str]:
    lines = [_("Why it was lost: {cause}", cause=defeat.text)] if defeat else []
    if defeat and defeat.last_chance is not None:
        lines.append(_("The last chance was move {number}.", number=defeat.last_chance + 1))
    return lines


def _move_fields(verdict: Verdict, previous: Verdict | None) -> dict[str, object]:
    move = verdict.move
    began = previous.move.ms if previous and previous.move.round == move.round else 0
    return {
        "index": verdict.index,
        "grade": verdict.grade.value,
        "reason": str(verdict.reason),
        "ms": max(move.ms - began, 0),
        "waiting": move.before.garbage.rows,
        "better": [*map(move_fields, verdict.better)],
    }


def _findings(moves: list[Verdict], summary: GameLessons, pace: Pace | None) -> dict[str, object]:
    praise = summary.praise
    return {
        "moves": [*map(_move_fields, moves, [None, *moves])],
        "lead": [verdict.index for verdict in summary.lessons],
        "slips": [verdict.index for verdict in summary.slips],
        "praise": praise and {"index": praise.verdict.index, "reason": str(praise.text)},
        "pace": {
            "hesitations": [moment.index for moment in pace.hesitations] if pace else [],
            "finesse_faults": pace.finesse_faults if pace else 0,
        },
    }


def _lessons(summary: GameLessons) -> list[str]:
    lines = [_("What to learn:"), *map(_line, summary.lessons)] if summary.lessons else []
    if summary.slips:
        numbers = ", ".join(str(verdict.index + 1) for verdict in summary.slips)
        lines.append(_("Slips of the hand, at moves: {numbers}", numbers=numbers))
    if praise := summary.praise:
        number, why = praise.verdict.index + 1, praise.text
        lines.append(_("Well played, at move {number}: {reason}", number=number, reason=why))
    return lines


def _habits(pace: Pace | None) -> list[str]:
    lines = [
        f"  {habit.title} ({habit.figure or seconds(habit.ms)})  {habit.sentence}"
        for habit in (pace.habits if pace else ())
    ]
    return [_("Pace:"), *lines] if lines else []


def _line(verdict: Verdict) -> str:
    kind, grade = verdict.move.piece.kind, verdict.grade.value
    return f"{verdict.index + 1:4}  {kind}  {grade:10}  {verdict.reason}"
