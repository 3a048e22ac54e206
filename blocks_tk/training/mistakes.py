"""The player's own mistakes: kept from a review, retried there, and served again on later days."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from blocks_tk.coach.review import SCALE
from blocks_tk.coach.review.analysis import judge
from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.i18n import N_, NOTHING, Message
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.modes import MODES, Mode
from blocks_tk.model.played_game import StoredRules
from blocks_tk.model.position import Tally, opening
from blocks_tk.model.record import GameRecord, made
from blocks_tk.model.scoring import Chain
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training import puzzles, schedule
from blocks_tk.training.course import Course, Task, TaskOutcome, place_of
from blocks_tk.training.events import removed_mistakes
from blocks_tk.training.notation import format_moves, parse_moves
from blocks_tk.training.retry import retry_of

RulesOf = Callable[[StoredRules], GameRecord]

_Note = Callable[[TaskOutcome], Message | None]
_UNUSABLE = LookupError, TypeError, ValueError, AttributeError  # from a mistake's stored values
_MOST_A_ROUND = 4
_DEALT = 14  # pieces that are kept with a position
_SESSION, _FEWEST_PUZZLES = 8, 3
_ANSWERS = "recall", "puzzle", "drill"  # kinds of event


def worth_keeping(key: str, rules: StoredRules, verdicts: Sequence[Verdict]) -> list[LogEvent]:
    """The costliest decisions of the round that `key` names, as events for the log.

    Slips teach nothing, and an inaccuracy is too near a tie.
    """
    decisions = (each for each in verdicts if each.is_serious and each.better and not each.is_slip)
    # Of the moves just before a top-out, the one that ends the game teaches the least.
    kept = sorted(decisions, key=lambda each: (each.fault == "top-out", -each.cost))[:_MOST_A_ROUND]
    return [{"id": f"{key}-{v.index - verdicts[0].index}", **_fields(rules, v)} for v in kept]


def keep(log: TrainingLog, mistakes: Iterable[LogEvent]) -> None:
    """Log each mistake once, however often and in whichever window its round is reviewed."""
    known = {event["id"] for event in log.of("mistake")}
    misfiled = removed_mistakes(log, only_misfiled=True)
    for mistake in mistakes:
        if mistake["id"] in misfiled:  # It was the player's own after all.
            log.add("mistakes restored", ids=[mistake["id"]])
        elif mistake["id"] not in known:
            log.add("mistake", **mistake)


def picture_of(mistake: LogEvent, rules_of: RulesOf) -> list[str]:
    """The field from the top down, with the move that was played in small letters."""
    with suppress(*_UNUSABLE):
        game = rules_of(mistake["origin"])
        move, geometry = _verdict(game, mistake).move, game.rules.geometry
        marked = move.piece._replace(kind=move.piece.kind.lower())
        rows = move.before.grid.filled(geometry, marked).board()
        return [EMPTY * geometry.width] * (geometry.visible - len(rows)) + rows
    return [EMPTY]


def remove(log: TrainingLog, cards: Iterable[schedule.KeptMistake], misfiled: bool = False) -> None:
    log.add("mistakes removed", ids=[card.mistake["id"] for card in cards], misfiled=misfiled)


def judged_again(mistakes: Sequence[LogEvent], rules_of: RulesOf) -> Iterator[tuple[str, bool]]:
    """A job for mistakes whose games are gone. It yields each id, and whether that is a fault."""
    for mistake in mistakes:
        is_fault = True
        with suppress(*_UNUSABLE):
            game = rules_of(mistake["origin"])
            is_fault = bool(judge(game, 0, [_verdict(game, mistake).move]).fault)
        yield mistake["id"], is_fault


def note_checked(log: TrainingLog, is_fault: Mapping[str, bool]) -> None:
    """Of an older coach's mistakes, those that are no faults are not served again."""
    ids = [each["id"] for each in schedule.unchecked(log) if each["id"] in is_fault]
    if sound := [id for id in ids if not is_fault[id]]:
        log.add("mistakes removed", ids=sound, misfiled=False)
    if ids:
        log.add("mistakes checked", ids=ids, scale=SCALE)


def retries(
    mode: Mode, game: GameRecord, verdicts: Sequence[Verdict], mended: Callable[[int], object]
) -> Course:
    """The mistakes of one review in turn. `mended` is told the index of each that is solved."""

    def note(index: int, outcome: TaskOutcome) -> None:
        if outcome is not TaskOutcome.FAILED:
            mended(index)

    for number, verdict in enumerate(verdicts, 1):
        is_last = number == len(verdicts)
        yield _task(mode, game, verdict, partial(note, verdict.index))._replace(
            place=place_of(number, len(verdicts)),
            heading=Message("Move {number}", number=verdict.index + 1),
            onward=Message("Back to the review") if is_last else Message("Next mistake"),
        )
    return None


def session(
    log: TrainingLog, rules_of: RulesOf, drills: Sequence[Task] = (), theme: str = ""
) -> Course:
    """Today's training: `drills`, the mistakes that are due, and puzzles on the weakest theme."""
    due, title = [*drills, *_due_tasks(log, rules_of)], Message("Today's training")
    total = max(len(due) + _FEWEST_PUZZLES, _SESSION)
    theme = theme or schedule.weak_theme(log)
    tasks = chain(due, puzzles.course(log, theme if puzzles.is_taught(log, theme) else ""))
    answers = len(log.of(*_ANSWERS))
    for number, task in enumerate(islice(tasks, total), 1):
        onward = Message("Next exercise") if number < total else Message("Finish")
        yield task._replace(title=title, place=place_of(number, total), onward=onward)
    if len(log.of(*_ANSWERS)) == answers:
        return None
    days, coming = schedule.days_in_a_row(log), len(schedule.due(log, in_days=1))
    text = N_("Days in a row: {days}. Review a game, and its mistakes come back here.")
    if coming:
        text = N_("Days in a row: {days}. Mistakes due tomorrow: {count}.")
    return Message(text, days=days, count=coming)


def drill(log: TrainingLog, cards: Sequence[schedule.KeptMistake], rules_of: RulesOf) -> Course:
    """Those mistakes in turn, due or not. Only an answer to one that is due moves its day."""
    for number, card in enumerate(cards, 1):
        if task := _task_of(log, card, rules_of):
            onward = Message("Next mistake") if number < len(cards) else Message("Finish")
            task = task if card.is_due(log.today()) else task._replace(note=lambda _outcome: None)
            yield task._replace(place=place_of(number, len(cards)), onward=onward)
    return None


def _due_tasks(log: TrainingLog, rules_of: RulesOf) -> list[Task]:
    """A task for each mistake that is due. One that cannot be used gives way to the next."""
    while True:
        tasks = [_task_of(log, card, rules_of) for card in schedule.due(log)]
        if all(tasks):
            return list(filter(None, tasks))


def _task_of(log: TrainingLog, card: schedule.KeptMistake, rules_of: RulesOf) -> Task | None:
    """The task of a kept mistake, or None and a notice if this version cannot rebuild it."""
    try:
        mode, game = MODES[card.mistake["origin"]["mode"]], rules_of(card.mistake["origin"])
        verdict, note = _verdict(game, card.mistake), partial(_recalled, log, card)
        return _task(mode, game, verdict, note, mirrored=card.streak % 2 == 1)
    except _UNUSABLE:
        log.pass_over(card.mistake["key"])
        return None


def _task(
    mode: Mode, game: GameRecord, verdict: Verdict, note: _Note, mirrored: bool = False
) -> Task:
    return Task(
        retry_of(game, verdict, mirrored),
        Message("Retry"),
        NOTHING,
        Message("From your own game"),
        Message("Last time: {fault}", fault=Message(verdict.why.title)),
        note,
        NOTHING,
        Message(FAULTS[verdict.fault]),
        hides_answer=True,
        mode=mode,
    )


def _recalled(log: TrainingLog, card: schedule.KeptMistake, outcome: TaskOutcome) -> Message | None:
    if outcome is TaskOutcome.SOLVED:
        return None
    log.add("recall", id=card.mistake["id"], solved=outcome is TaskOutcome.CLEAN)
    if outcome is TaskOutcome.FAILED:
        return Message("This one comes back tomorrow.")
    if card.streak + 1 == len(schedule.INTERVALS):
        return Message("You have learnt this one for good.")
    return Message("This one comes back in {days} days.", days=schedule.INTERVALS[card.streak + 1])


def _fields(origin: StoredRules, verdict: Verdict) -> dict[str, object]:
    position = verdict.position
    return {
        "fault": verdict.fault,
        "title": verdict.why.title,
        "origin": origin,
        "board": " ".join(position.grid.board()),
        "queue": position.queue.pieces[:_DEALT],
        "hold": position.hold,
        "chain": position.chain,
        "tally": position.tally,
        "waiting": position.garbage.waiting,
        "played": format_moves([verdict.move.move]),
        "better": format_moves(verdict.better),
        "loss": round(verdict.measured.loss, 2),
        "cost": round(verdict.cost, 2),
        "scale": SCALE,
    }


def _verdict(game: GameRecord, event: LogEvent) -> Verdict:
    rules, board = game.rules, event["board"].split()
    bare = rules._replace(garbage=rules.garbage._replace(supply=0))
    position = opening(bare, queue=event["queue"], board=board, hold=event["hold"])
    position = position._replace(
        chain=Chain(*event["chain"]),
        tally=Tally(*event["tally"]),
        garbage=position.garbage._replace(waiting=tuple(event["waiting"])),
    )
    move = made(rules, position, *parse_moves(rules.geometry, event["played"]))
    better = parse_moves(rules.geometry, event["better"])
    why = Reason(Message(event["title"]), event["title"], event["fault"], line=better)
    return Verdict(0, move, Measurement(Finding.COMPARED, event["loss"]), event["cost"], why)
