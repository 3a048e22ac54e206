"""What a whole game has to teach: a few lessons, the slips and the best moment."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from statistics import median
from typing import NamedTuple

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.lines import clear_name, prize
from blocks_tk.coach.review.measuring import RACES, Finding
from blocks_tk.coach.review.pace.findings import Pace, seconds
from blocks_tk.i18n import N_, Message
from blocks_tk.model.modes import Aim
from blocks_tk.model.record import GameRecord

_FEWEST, _MOST = 3, 5
_AFTERMATH = 5  # moves after a mistake, in which another one belongs to the same trouble
_LONGEST_TROUBLE = 12  # moves
_AFTERMATH_SHARE = 0.25  # of their cost, that counts against the move that began it
_WORST = 5.2  # the most that one move, or its aftermath, counts for
_MISSED_CHANCES = ("perfect", "t-slot", "combo", "burn")  # they get nobody into trouble
_WORTH_TEACHING = 0.35  # a lighter fault is graded, but makes no lesson
_LIKELY = 0.2  # a better move that people find so often is within anyone's reach
_A_PIECE_AHEAD = 0.8  # what is left of a lesson's weight for each move that its line needs
_LONG_COMBO, _LONG_RUN = 4, 5
_WORTH_LEADING_MS = 500


class Praise(NamedTuple):
    worth: float
    verdict: Verdict
    title: str  # untranslated
    text: Message


class GameLessons(NamedTuple):
    lessons: Sequence[Verdict] = ()  # each of another kind, the weightiest first
    slips: Sequence[Verdict] = ()
    praise: Praise | None = None
    has_faults: bool = False

    @property
    def habit(self) -> str:
        """The key in `FAULTS` of the one thing to work on: the fault that is shown first."""
        return next((each.fault for each in (*self.lessons, *self.slips)), "")


def summarise(game: GameRecord, verdicts: Sequence[Verdict]) -> GameLessons:
    faulted = [each for each in verdicts if each.fault]
    slips = [each for each in faulted if each.is_slip]
    praise = max(_praises(game, verdicts), key=lambda each: each.worth, default=None)
    lessons = _lessons(faulted)
    if not lessons and 2 * len(faulted) > len(verdicts):  # Among so many, no fault stands out.
        decisions = (each for each in faulted if each.is_serious and _is_decision(each))
        lessons = nlargest(1, decisions, key=lambda each: (each.why.clarity, each.cost))
    return GameLessons(lessons, slips, praise, bool(faulted))


def pace_leads(game: GameRecord, pace: Pace | None) -> bool:
    """In a race for lines, time is lost mostly between the moves, and not by them."""
    habits = pace.habits if pace and game.aim is Aim.CLEAR else ()
    return bool(habits) and habits[0].ms >= _WORTH_LEADING_MS


def ms_lost(game: GameRecord, verdicts: Sequence[Verdict], pace: Pace, verdict: Verdict) -> float:
    """In a race, that move's share of the time that went on more pieces than the fewest."""
    tally = verdicts[-1].move.outcome.position.tally
    cells = min(tally.lines, game.rules.goal.lines) * game.rules.geometry.width
    fewest = tally.dug if game.aim is Aim.DIG else cells / len(verdict.move.piece.cells)
    share = min(verdict.cost, _WORST) / sum(min(each.cost, _WORST) for each in verdicts)
    return share * max(tally.pieces - fewest, 0) * median(pace.times)


def advice(game: GameRecord, summary: GameLessons, pace: Pace | None) -> Message:
    """The one thing to work on."""
    if pace and pace_leads(game, pace):
        habit = pace.habits[0]
        text = N_("{habit} cost the most: {seconds}. The Pace page shows where.")
        return Message(text, habit=habit.title, seconds=seconds(habit.ms))
    if summary.habit:
        return Message(FAULTS[summary.habit])
    if summary.has_faults:
        return Message("No mistake here makes a clear lesson.")
    if not pace:
        return Message("The coach found nothing to improve.")
    return Message("Your placements are sound. Try the same game a little faster.")


def _lessons(faulted: Sequence[Verdict]) -> list[Verdict]:
    """The cause of each trouble, the most instructive first. Inaccuracies fill up to three."""
    troubles = _troubles(each for each in faulted if each.is_serious)
    lesser = ([each] for each in faulted if not each.is_serious)
    causes = filter(None, map(_cause, (*troubles, *lesser)))
    kinds: dict[str, Verdict] = {}
    for _, cause in sorted(causes, key=lambda each: each[0], reverse=True):
        if len(kinds) < (_MOST if cause.is_serious else _FEWEST):
            kinds.setdefault(cause.fault, cause)
    return list(kinds.values())


def _is_decision(verdict: Verdict) -> bool:
    """A slip is no decision, and a top-out is only where earlier ones led."""
    return bool(verdict.better) and verdict.fault not in ("slip", "top-out")


def _cause(trouble: Sequence[Verdict]) -> tuple[float, Verdict] | None:
    """The first decision that is worth teaching, and its weight."""
    for count, verdict in enumerate(trouble, 1):
        if (
            _is_decision(verdict)
            and (weight := _weight(verdict, trouble[count:])) >= _WORTH_TEACHING
        ):
            return weight, verdict
    return None


def _troubles(serious: Iterable[Verdict]) -> list[list[Verdict]]:
    """Mistakes that follow closely on one another, within one round."""
    troubles: list[list[Verdict]] = []
    for verdict in serious:
        last = troubles[-1] if troubles else []
        since = [verdict.index - each.index for each in last]
        same_round = bool(since) and last[-1].move.round == verdict.move.round
        same_round = same_round and last[0].fault not in _MISSED_CHANCES
        chained = same_round and since[-1] <= 2 and since[0] <= _LONGEST_TROUBLE
        if chained or (same_round and since[0] <= _AFTERMATH):
            troubles[-1].append(verdict)
        else:
            troubles.append([verdict])
    return troubles


def _weight(cause: Verdict, later: Sequence[Verdict]) -> float:
    """How much a trouble cost, how plainly, and how easily it could have been avoided."""
    aftermath = sum(min(each.cost, _WORST) for each in later)
    cost = min(cause.cost, _WORST) + _AFTERMATH_SHARE * min(aftermath, _WORST)
    reach = min(cause.measured.likelihood / _LIKELY, 1) ** 0.5 * _A_PIECE_AHEAD ** len(cause.better)
    return float(cost * reach * cause.why.clarity)


def _praises(game: GameRecord, verdicts: Sequence[Verdict]) -> Iterator[Praise]:
    run, rules, spins_pay = 0, game.rules, game.aim not in RACES
    for position, verdict in enumerate(verdicts):
        run = 0 if verdict.fault else run + 1
        if not run:
            continue
        before, clear = verdict.move.before, verdict.move.outcome.clear
        if prize(clear) and (spins_pay or not clear.spin):
            text = Message("This is {clear}.", clear=clear_name(clear))
            if clear.back_to_back:
                text = Message("This is {clear}, and it keeps B2B going.", clear=clear_name(clear))
            worth = max(prize(clear), clear.attack) + 5 * clear.perfect
            yield Praise(worth, verdict, N_("A big clear"), text)
        if clear.combo >= _LONG_COMBO:
            text = Message("This makes {count} clears in a row.", count=clear.combo + 1)
            yield Praise(1 + clear.combo, verdict, N_("A long combo"), text)
        cancelled = min(clear.attack, before.garbage.rows) if rules.garbage.cancels else 0
        near_top = len(before.grid.rows) + before.garbage.rows >= rules.geometry.visible - 2
        if cancelled > 1 and near_top:
            text = Message("Close to the top, this cancels {rows} rows of garbage.", rows=cancelled)
            yield Praise(7 + cancelled, verdict, N_("A timely defence"), text)
        later = (each.move.outcome.clear for each in verdicts[position + 1 : position + 8])
        if verdict.measured.finding in (Finding.PAID_OFF, Finding.SPUN_OPEN) and (
            paid := next(filter(prize, later), None)
        ):
            text = Message("This looks risky, but it leads to {clear}.", clear=clear_name(paid))
            if paid.spin and spins_pay:
                yield Praise(2.5 + prize(paid), verdict, N_("A plan that paid off"), text)
        if clear.lines and run < _LONG_RUN:
            text = Message("This clears rows cleanly.")
            yield Praise(clear.lines / 10, verdict, N_("A good clear"), text)
        if run >= _LONG_RUN:
            text = Message("This ends a run of {count} good moves in a row.", count=run)
            yield Praise(min(run / 10, 3.9) + run / 1e6, verdict, N_("A clean run"), text)
