"""Grades for moves: what each lost against the bot's choice, with the same search for both."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from blocks_tk.coach.bot.interface import Bot, Sight
from blocks_tk.coach.bot.search import BeamBot
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.coach.review.grading import BLUNDER, INACCURACY, TIE, WORST, Grade, Verdict, grade_of
from blocks_tk.coach.review.hindsight import HORIZON, Payoff, payoff, sets_up_perfect_clear
from blocks_tk.coach.review.reasons import Harm, Reason, explain, rewards_spins
from blocks_tk.i18n import Message
from blocks_tk.model import finesse
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position, hold
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules

_STEPS_SHOWN = 3
_NEAR_TIE = 0.1
_GLARING_COST = 0.8
_CHANCE_SOFTNESS = 3.5
_SOON, _PATIENCE = 5, 10  # moves
_CLEAR_GAIN = 0.1  # of loss, for a retry to count as better


class RetryVerdict(NamedTuple):
    improved: bool
    same: bool  # as the move that was played
    verdict: Verdict


def review(game: GameRecord) -> Iterator[Verdict]:
    """A verdict on each move, in order. Only the next few moves are kept in memory."""
    rest = iter(game.moves)
    window, index, reminded_until = deque(islice(rest, HORIZON)), 0, 0
    while window:
        verdict = judge(game, index, _unbroken(window))
        if verdict.fault in ("hole", "repair"):
            # A hole is charged once. Leaving it for a while is not a fresh mistake at every move.
            if verdict.fault == "repair" and index < reminded_until:
                verdict = verdict._replace(grade=Grade.INACCURACY, loss=INACCURACY)
            reminded_until = index + _PATIENCE
        yield verdict
        window.popleft()
        window.extend(islice(rest, 1))
        index += 1


def judge_retry(game: GameRecord, verdict: Verdict, attempt: Locked) -> Iterator[RetryVerdict]:
    """Compare a second try with the move that `verdict` is about, in the original position."""
    move = attempt._replace(before=verdict.move.before)
    same = _alike(move.move, verdict.move.move)
    if same:
        new = verdict
    elif _defies_gravity(game.rules, move):
        new = verdict._replace(reason=Message("Instant gravity does not let the piece get there."))
    else:
        new = judge(game, verdict.index, [move])
    yield RetryVerdict(new.loss <= verdict.loss - _CLEAR_GAIN, same, new._replace(move=move))


def hint(setup: Setup, position: Position, hold_allowed: bool) -> Iterator[Move]:
    """The bot's move, if there is any."""
    if line := StrongBot(setup).suggest(Sight.of(setup.rules, position, hold_allowed)):
        yield line.moves[0]


def judge(game: GameRecord, index: int, moves: Sequence[Locked]) -> Verdict:
    """The verdict on the first of `moves`; the others are what the player did next."""
    rules, move = game.rules, moves[0]
    if game.aim is Aim.FINESSE:
        return _judge_presses(rules, index, move)
    if move.held and not (rules.previews or move.before.hold):
        # Nobody could know what this hold would bring, so only the place of that piece is judged.
        revealed = move._replace(before=hold(rules, move.before), held=False)
        verdict = _judge_place(game, index, [revealed, *moves[1:]], may_hold=False)
        better = tuple(step._replace(held=True) for step in verdict.better[:1])
        return verdict._replace(move=move, better=better)
    return _judge_place(game, index, moves, may_hold=True)


def _judge_place(game: GameRecord, index: int, moves: Sequence[Locked], may_hold: bool) -> Verdict:
    rules, move = game.rules, moves[0]
    bot: Bot = BeamBot(game)
    sight = Sight.of(rules, move.before, may_hold)
    choice = bot.suggest(sight)
    if choice is None or choice.lost:
        return Verdict(
            index, Grade.BEST, 0.0, "", Message("The coach finds no way to survive here."), move
        )
    if _alike(choice.moves[0], move.move):
        return Verdict(index, Grade.BEST, 0.0, "", Message("The coach would play this too."), move)
    played = bot.value(sight, [later.move for later in _before_garbage(moves)])
    better = bot.value(sight, choice.moves)
    gap = better.value - played.value
    if gap < TIE:
        return Verdict(index, Grade.BEST, 0.0, "", Message("As good as the coach's move."), move)
    steps = better.moves[:_STEPS_SHOWN]
    reason = explain(game, move.before, played, better)
    loss = _loss(gap, reason.harm)
    if loss < INACCURACY:
        text = Message("Nearly as good as the best move.")
        return Verdict(index, Grade.GOOD, loss, "", text, move, steps)
    if excuse := _excuse(reason, payoff(rules, moves)):
        return Verdict(index, Grade.GOOD, 0.0, "", excuse, move, steps)
    if rewards_spins(game) and sets_up_perfect_clear(rules, moves):
        text = Message("Part of an opener that sets up a perfect clear.")
        return Verdict(index, Grade.GOOD, 0.0, "", text, move, steps)
    return Verdict(index, grade_of(loss), loss, reason.fault, reason.message, move, steps)


def _defies_gravity(rules: Rules, move: Locked) -> bool:
    """Whether a retry, in which the piece may hang, went where instant gravity forbids."""
    return rules.is_instant(move.before.tally.lines) and not any(
        other.cells == move.move.cells and other.spin >= move.move.spin
        for other in moves_in(rules, move.before, move.piece.kind, half_turns=True)
    )


def _loss(gap: float, harm: Harm) -> float:
    """The search repairs damage and takes chances more surely than a person does. So glaring harm
    costs more than the gap between the two lines, and a missed chance less: never a blunder.
    """
    if harm is Harm.MISSED_CHANCE:
        return BLUNDER * gap / (gap + _CHANCE_SOFTNESS)
    return min(gap + _GLARING_COST * (harm is Harm.GLARING and gap >= _NEAR_TIE), WORST)


def _excuse(reason: Reason, result: Payoff | None) -> Message | None:
    """A T-spin that happens to follow does not make up for a wasted one, a tower or a long wait."""
    if result is None or reason.fault == "top-out":
        return None
    if result.perfect:
        return Message("Part of a plan that paid off with a perfect clear.")
    worth_the_wait = result.great or result.moves <= _SOON
    excused = {"t-slot": False, "height": result.great}
    if reason.harm is Harm.GLARING and not excused.get(reason.fault, worth_the_wait):
        return None
    return Message("Part of a plan that builds a T-spin.")


def _judge_presses(rules: Rules, index: int, move: Locked) -> Verdict:
    """In Finesse the place is given, so only the way there is judged."""
    if finesse.faults(rules.geometry, move):
        reason = Message("Takes more key presses than needed.")
        return Verdict(index, Grade.INACCURACY, INACCURACY, "finesse", reason, move)
    return Verdict(index, Grade.BEST, 0.0, "", Message("Takes the fewest key presses."), move)


def _unbroken(moves: deque[Locked]) -> list[Locked]:
    """The moves up to where the field is replaced, as it is by a new round."""
    run = [moves[0]]
    for last, move in pairwise(moves):
        if move.before.grid.bits != last.outcome.position.grid.bits:
            break
        run.append(move)
    return run


def _before_garbage(moves: Sequence[Locked]) -> Iterator[Locked]:
    """Risen rows shift all later moves, and the search knows nothing of them."""
    for move in moves:
        yield move
        if move.outcome.risen:
            return


def _alike(a: Move, b: Move) -> bool:
    return a.cells == b.cells and a.spin == b.spin
