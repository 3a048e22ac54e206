"""A verdict on each move of a game, and on a second try at one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from blocks_tk.coach.bot.lockstep import Inquiry, alone, together
from blocks_tk.coach.bot.strong import has_wide_search
from blocks_tk.coach.review import grading
from blocks_tk.coach.review.grading import INACCURACY, MISTAKE, TIE, Verdict
from blocks_tk.coach.review.hindsight import dealt, field_at
from blocks_tk.coach.review.measuring import HORIZON, Finding, Measurement, is_same, measuring
from blocks_tk.coach.review.reasons import Reason, explain
from blocks_tk.i18n import N_, Message
from blocks_tk.model import finesse
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import hold
from blocks_tk.model.reach import moves_in, turns_of
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules

_STILL_LOST, _GRAVE = 0.75, 2.6  # the most of the raw loss, and of cost, in a retry that is better
_FINE = {
    Finding.SAME: N_("The coach would play this too."),
    Finding.HOPELESS: N_("The coach finds no way to survive here."),
    Finding.KEEPS_PERFECT: N_("This is on the way to a perfect clear."),
    Finding.PAID_OFF: N_("This looks risky, but the next moves make it work."),
    Finding.DEFENDS: N_("This keeps the garbage out while the stack is high."),
    Finding.ESCAPES: N_("This is close to the top, but leaves a way on."),
    Finding.SPUN_OPEN: N_("This covers cells on purpose: a spin opens them again."),
    Finding.BUILDS_SPINS: N_("This is part of a structure for T-spins."),
    Finding.PERFECT_OPENER: N_("This is part of an opener that sets up a perfect clear."),
}


class RetryResult(NamedTuple):
    """How a second try compares with the move that was played."""

    verdict: Verdict  # on its first faulty move, or else on its first move
    same: bool  # it began with the move that was played
    improved: bool

    @property
    def solved(self) -> bool:
        return self.improved and not self.verdict.fault


def review(
    game: GameRecord, known: Mapping[int, Measurement] = {}, opponent: GameRecord | None = None
) -> Iterator[Verdict]:
    """A verdict on each move, in order. Some moves' measurements may be `known` already."""
    inquiries = (
        _judging(game, index, _unbroken(game.moves[index : index + HORIZON]), known.get(index))
        for index in range(len(game.moves))
    )
    for move, verdict in zip(game.moves, together(inquiries), strict=True):
        yield verdict._replace(opponent=field_at(opponent.moves, move) if opponent else None)


def judge(
    game: GameRecord, index: int, moves: Sequence[Locked], measured: Measurement | None = None
) -> Verdict:
    """The verdict on the first of `moves`; the others are what the player did next."""
    return alone(_judging(game, index, moves, measured))


def _judging(
    game: GameRecord, index: int, moves: Sequence[Locked], measured: Measurement | None
) -> Inquiry[Verdict]:
    rules, move = game.rules, moves[0]
    if game.aim is Aim.FINESSE:
        return _judge_drill(rules, index, move)
    blind = move.held and not (rules.previews or move.before.hold)
    if blind:  # nobody could know what this hold would bring, so only that piece's place is judged
        moves = [move._replace(before=hold(rules, move.before), held=False), *moves[1:]]
    if not measured:
        measured = (yield from measuring(game, moves, not blind))._replace(wide=has_wide_search())
    cost = grading.cost_of(game.aim, measured)
    why = explain(game, moves, measured) if cost >= INACCURACY else None
    why = why or _approval(measured, cost)
    if blind:
        why = why._replace(line=tuple(step._replace(held=True) for step in why.line[:1]))
    return Verdict(index, move, measured, cost, why, "" if blind else dealt(moves))


def judge_retry(game: GameRecord, verdict: Verdict, moves: Sequence[Locked]) -> RetryResult:
    """Compare a second try, of one move or more, with the move that `verdict` is about."""
    same = is_same(moves[0].move, verdict.move.move)
    if any(_defies_gravity(game.rules, move) for move in moves):
        title = N_("Instant gravity does not let the piece get there.")
        why = verdict.why._replace(text=Message(title), title=title)
        return RetryResult(verdict._replace(why=why), same, improved=False)
    verdicts = [judge(game, verdict.index + n, moves[n:]) for n in range(len(moves))]
    first = verdicts[0]
    if same and first.fault:  # played on in another way, the same move may turn out well
        return RetryResult(verdict, same, improved=False)
    shown = first if first.fault else next((each for each in verdicts if each.is_serious), first)
    lost = first.measured.loss + sum(each.measured.loss for each in verdicts[1:] if each.is_serious)
    gained = not shown.fault or lost <= _STILL_LOST * verdict.measured.loss
    is_grave = any(each.fault and each.cost >= _GRAVE for each in verdicts)
    return RetryResult(shown, same, gained and not is_grave)


def _approval(measured: Measurement, cost: float) -> Reason:
    if measured.finding in _FINE:
        return Reason(Message(_FINE[measured.finding]))
    if cost < TIE:
        return Reason(Message("As good as the coach's move."))
    if cost >= INACCURACY:
        text = Message("The coach prefers another move, but sees nothing wrong with this one.")
        return Reason(text, line=measured.better[:1])
    return Reason(Message("Nearly as good as the best move."), line=measured.better[:1])


def _defies_gravity(rules: Rules, move: Locked) -> bool:
    """Whether a retry, in which the piece may hang, went where instant gravity forbids."""
    return rules.is_instant(move.before.tally.lines) and not any(
        other.cells == move.move.cells and other.spin >= move.move.spin
        for initial_turn in (0, *turns_of(rules.actions, half_turns=True))
        for other in moves_in(rules, move.before, move.piece.kind, True, initial_turn)
    )


def _judge_drill(rules: Rules, index: int, move: Locked) -> Verdict:
    """In Finesse the place is given, so only the way there is judged."""
    cost, why = 0.0, Reason(Message("Takes the fewest key presses."))
    if move.target and move.target.cells != move.piece.cells:
        text = Message("The piece misses its target.")
        why = Reason(text, N_("Missed the target"), "slip", line=(Move(move.target),))
        cost = MISTAKE
    elif finesse.faults(rules.geometry, move):
        text = Message("Takes more key presses than needed.")
        cost, why = INACCURACY, Reason(text, N_("Too many key presses"), "finesse")
    return Verdict(index, move, Measurement(Finding.COMPARED, cost), cost, why)


def _unbroken(moves: Sequence[Locked]) -> list[Locked]:
    """The moves up to where the field is replaced, as it is by a new round."""
    run = [moves[0]]
    for last, move in pairwise(moves):
        if move.round != last.round or move.before.grid.bits != last.outcome.position.grid.bits:
            break
        run.append(move)
    return run
