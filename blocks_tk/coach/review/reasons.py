"""Why one move is worse than another, in words, from what differs between their results."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from blocks_tk.coach.bot.features import FeatureCounter, Features
from blocks_tk.coach.bot.interface import Line, Sight
from blocks_tk.coach.bot.routes import safe_height
from blocks_tk.i18n import N_, Message
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move, Spin
from blocks_tk.model.position import Position, spawn
from blocks_tk.model.reach import shaded
from blocks_tk.model.record import GameRecord, played
from blocks_tk.model.scoring import QUAD

FAULTS = {
    "top-out": N_("topping out"),
    "hole": N_("creating holes"),
    "burying": N_("stacking on top of holes"),
    "repair": N_("leaving holes unrepaired"),
    "blocked-well": N_("blocking the well (the open column)"),
    "deep-well": N_("making deep wells (one-column gaps)"),
    "height": N_("stacking too high"),
    "rough": N_("leaving a bumpy surface"),
    "t-slot": N_("wasting T-spins"),
    "missed-clear": N_("missing clears"),
    "burn": N_("clearing too few lines at once"),
    "planning": N_("not planning for the next pieces"),
    "finesse": N_("pressing more keys than needed"),
}

_DEEP = 3  # rows of a well that only an I fills cleanly


class Harm(Enum):
    MISSED_CHANCE = auto()  # the move does no harm, but another does more good
    SOME = auto()
    GLARING = auto()


class Reason(NamedTuple):
    fault: str
    message: Message
    harm: Harm = Harm.MISSED_CHANCE


class _Result(NamedTuple):
    """What one move did."""

    move: Move
    after: Position
    stack: Features  # after it
    rows: int  # cleared
    grey: int  # of those
    covered: int  # cells that it shut in, as bits from before its clear

    @property
    def t_spin(self) -> bool:
        return self.move.spin is Spin.FULL and self.rows > 0

    @property
    def slots(self) -> int:
        return self.stack.slot_2 + self.stack.slot_3


def rewards_spins(game: GameRecord) -> bool:
    return game.aim in (Aim.SCORE, Aim.ATTACK) and bool(game.rules.geometry.spinners)


def explain(game: GameRecord, position: Position, mine: Line, better: Line) -> Reason:
    """The weightiest difference between the first moves, or else between what follows them."""
    my_line, best_line = (played(game.rules, position, *line.moves) for line in (mine, better))
    if mine.lost:
        first, text = my_line[0].outcome, Message("Leaves no way to survive the next pieces.")
        bits, coming = first.position.grid.bits, first.position.kind
        if first.topped_out or not spawn(game.rules, bits, coming, after_clear=bool(first.rows)):
            text = Message("Tops out, although another move would have survived.")
        return Reason("top-out", text, Harm.GLARING)
    pair = _Pair(game, Sight.of(game.rules, position), my_line, best_line)
    kinds = (
        pair.spoilt,
        pair.covering,
        pair.dangers,
        pair.missed,
        pair.repairs,
        pair.spent,
        pair.later,
    )
    for kind in (*kinds, pair.surface):
        if reason := next(kind(), None):
            return reason
    return Reason("planning", Message("The next pieces fit less well after this move."))


def _result(counter: FeatureCounter, event: Locked) -> _Result:
    geometry, before, after = counter.geometry, event.before, event.outcome.position
    lasting = geometry.mask(event.piece)
    holes = counter.holes(before.grid.bits | lasting) & ~shaded(geometry, before.grid.bits)
    for y in event.outcome.rows:
        lasting &= ~(geometry.full_row << y * geometry.stride)
    stack = Features(*counter.measure(after.grid.bits))
    rows, grey = len(event.outcome.rows), after.tally.dug - before.tally.dug
    return _Result(event.move, after, stack, rows, grey, shaded(geometry, lasting) & holes)


class _Pair:
    """Two lines from one position. Each method yields the reasons of one kind that hold."""

    def __init__(
        self, game: GameRecord, sight: Sight, mine: list[Locked], best: list[Locked]
    ) -> None:
        self.sight, self.geometry, self.goal = sight, game.rules.geometry, game.rules.goal
        self.digging, self.scoring = game.aim is Aim.DIG, game.aim in (Aim.SCORE, Aim.ATTACK)
        self.spinning = rewards_spins(game)
        self.counter = FeatureCounter(self.geometry, safe_height(game.rules, sight))
        self.before = Features(*self.counter.measure(sight.bits))
        self.my_line = [_result(self.counter, event) for event in mine]
        self.best_line = [_result(self.counter, event) for event in best]
        self.mine, self.best = self.my_line[0], self.best_line[0]

    def spoilt(self) -> Iterator[Reason]:
        """A chance that stood ready, and is gone."""
        mine, best, before = self.mine, self.best, self.before
        well, _ = self.counter.wells(shaded(self.geometry, self.sight.bits))
        if before.ready >= _DEEP and mine.covered & well and not best.covered & well:
            used = 1 + (mine.move.held and not self.sight.hold)
            if self.sight.pieces[used:].startswith("I"):
                text = Message(
                    "Blocks the well (the column kept open for an I) while an I is next."
                )
            elif mine.after.hold == "I":
                text = Message(
                    "Blocks the well (the column kept open for an I) while an I is in hold."
                )
            else:
                text = Message(
                    "Blocks the well (the column kept open for an I), so the rows "
                    "beside it cannot be cleared."
                )
            yield Reason("blocked-well", text, Harm.GLARING)
        if mine.t_spin or mine.covered.bit_count() > 1:
            return
        slots = before.slot_2 + before.slot_3
        ready = (best.t_spin and best.rows > 1) or (slots and best.move.piece.kind != "T")
        if ready and mine.move.piece.kind == "T":
            text = Message("Uses up the T although a T-spin was ready for it.")
            yield Reason("t-slot", text, Harm.GLARING)
        if slots > mine.slots and (best.slots > mine.slots or best.t_spin):
            yield Reason(
                "t-slot", Message("Spoils the slot that was ready for a T-spin."), Harm.GLARING
            )

    def covering(self) -> Iterator[Reason]:
        cells, others = self.mine.covered.bit_count(), self.best.covered.bit_count()
        if cells == 1 and not others:
            yield Reason(
                "hole",
                Message("Covers an empty cell, leaving a hole that makes its row hard to clear."),
                Harm.SOME,
            )
        elif cells > others:
            text = Message(
                "Covers {count} empty cells, leaving holes that are hard to fill.", count=cells
            )
            yield Reason("hole", text, Harm.GLARING if cells > others + 1 else Harm.SOME)

    def dangers(self) -> Iterator[Reason]:
        stack, other, before = self.mine.stack, self.best.stack, self.before
        rise = stack.height - max(other.height, before.height)
        high = stack.spike > max(other.spike, before.spike) and rise > 1
        sheer = stack.cliffs >= max(other.cliffs, before.cliffs) + _DEEP and rise >= _DEEP
        if self.geometry.mask(self.mine.move.piece) & self.counter.middle and (high or sheer):
            text = Message("Builds a tower in the middle, where new pieces appear.")
            yield Reason("height", text, Harm.GLARING)
        if stack.shafts > max(other.shafts, before.shafts):
            if before.shafts:
                text = Message(
                    "Deepens a second well (a gap one column wide), which only an I can fill."
                )
                yield Reason("deep-well", text)
            else:
                text = Message(
                    "Makes a second deep well (a gap one column wide), which only an I can fill."
                )
                yield Reason("deep-well", text, Harm.GLARING)

    def missed(self) -> Iterator[Reason]:
        mine, best = self.mine, self.best
        if mine.after.grid.bits and not best.after.grid.bits:
            yield Reason("missed-clear", Message("Misses a perfect clear."))
        if self._finishes(best) and not self._finishes(mine):
            yield Reason(
                "missed-clear", Message("Misses the clear that would have finished the game.")
            )
        if best.rows >= QUAD > mine.rows:
            yield Reason(
                "missed-clear", Message("Misses a quad: the I could have cleared four lines.")
            )
        if best.grey > mine.grey and self.digging:
            yield Reason("missed-clear", Message("Misses the chance to clear a garbage row."))
        if best.t_spin and not mine.t_spin and self.spinning:
            yield Reason("t-slot", Message("Misses a T-spin that was ready."))

    def repairs(self) -> Iterator[Reason]:
        """What the moves do about the holes, wells and height that were there."""
        mine, best, before = self.mine, self.best, self.before
        holes = self.counter.holes(self.sight.bits)
        if mine.stack.holes > best.stack.holes < before.holes:
            if self.geometry.mask(best.move.piece) & holes:
                yield Reason(
                    "repair",
                    Message(
                        "Leaves a gap that could have been filled under an overhang "
                        "(blocks that jut out over empty cells)."
                    ),
                )
            elif best.rows:
                yield Reason("repair", Message("Misses a clear that would have uncovered a hole."))
        on_top = shaded(self.geometry, self.geometry.mask(mine.move.piece)) & holes
        if on_top and mine.stack.lid > max(best.stack.lid, before.lid):
            yield Reason(
                "burying", Message("Stacks on top of a hole, so it takes longer to dig out.")
            )
        if mine.stack.shafts > 0 == best.stack.shafts and self._fills_well(best):
            yield Reason(
                "deep-well",
                Message(
                    "Leaves two deep wells (gaps one column wide), although one could "
                    "have been filled."
                ),
            )
        if best.rows > mine.rows and (not self.scoring or before.danger):
            yield Reason(
                "missed-clear", Message("Misses a clear that would have lowered the stack.")
            )
        if mine.stack.danger > max(best.stack.danger, before.danger):
            text = Message("Makes a high stack higher, although there was room lower down.")
            yield Reason("height", text)

    def spent(self) -> Iterator[Reason]:
        """What matters only in playing for points or attack."""
        mine, best = self.mine, self.best
        if self.scoring and 0 < mine.rows < QUAD and not (mine.move.spin or best.rows):
            if self.sight.chain.back_to_back:
                yield Reason(
                    "burn",
                    Message("Breaks back-to-back with a plain clear of fewer than four lines."),
                )
            else:
                yield Reason(
                    "burn",
                    Message("Clears only a few lines; saving them for a quad is worth far more."),
                )
        if self.spinning and best.slots > mine.slots and not mine.t_spin:
            yield Reason("t-slot", Message("Misses the chance to build a slot for a T-spin."))

    def later(self) -> Iterator[Reason]:
        """What differs only once the pieces in sight are placed as well as they can be."""
        mine, best = self.my_line, self.best_line
        if mine[-1].stack.holes > best[-1].stack.holes:
            forced = [result.move.piece.kind for result in mine[1:] if result.covered]
            if forced and not any(result.covered for result in best):
                yield Reason(
                    "planning",
                    Message("Leaves no good place for the upcoming {piece}.", piece=forced[0]),
                )
            if self.mine.covered:
                yield Reason(
                    "hole",
                    Message("Leaves a hole that is harder to repair than it had to be."),
                    Harm.SOME,
                )
            if best[-1].stack.holes < self.before.holes:
                yield Reason(
                    "repair", Message("Another move lets the next pieces uncover the holes sooner.")
                )
        if all(result.after.grid.bits for result in mine) > all(
            result.after.grid.bits for result in best
        ):
            yield Reason("planning", Message("Misses a perfect clear that the next pieces allow."))
        if self.spinning and sum(r.t_spin for r in best) > sum(r.t_spin for r in mine):
            yield Reason("t-slot", Message("Misses a T-spin that the next pieces allow."))
        if self.scoring and max(r.rows for r in best) >= QUAD > max(r.rows for r in mine):
            yield Reason("planning", Message("Misses a quad that the next pieces allow."))

    def surface(self) -> Iterator[Reason]:
        stack, other, before = self.mine.stack, self.best.stack, self.before
        if stack.pits > max(other.pits, before.pits):
            yield Reason("rough", Message("Leaves a narrow gap that few pieces can fill."))
        if stack.cliffs > max(other.cliffs, before.cliffs):
            yield Reason(
                "rough", Message("Leaves a steep step in the stack, where few pieces fit.")
            )
        if stack.bumps > other.bumps:
            yield Reason("rough", Message("Leaves a bumpier surface, where fewer pieces fit."))

    def _fills_well(self, result: _Result) -> bool:
        main, others = self.counter.wells(shaded(self.geometry, self.sight.bits))
        return bool(self.geometry.mask(result.move.piece) & (main | others))

    def _finishes(self, result: _Result) -> bool:
        tally = result.after.tally
        return tally.lines >= self.goal.lines or tally.dug >= self.goal.dug
