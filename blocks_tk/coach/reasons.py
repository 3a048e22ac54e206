"""Why one move is worse than another, in words, from what differs between their results."""

from collections.abc import Iterator
from typing import NamedTuple

from blocks_tk.coach.appraisal import LOST
from blocks_tk.coach.search import Line, Move, Search
from blocks_tk.coach.terrain import Features
from blocks_tk.i18n import N_, Message
from blocks_tk.model.pieces import Spin
from blocks_tk.model.reach import shaded
from blocks_tk.model.scoring import QUAD

FAULTS = {
    "top-out": N_("topping out"),
    "hole": N_("covering empty cells"),
    "burying": N_("stacking on top of holes"),
    "repair": N_("leaving holes unrepaired"),
    "blocked-well": N_("blocking the well"),
    "deep-well": N_("making deep wells"),
    "height": N_("stacking too high"),
    "rough": N_("leaving a rough surface"),
    "t-slot": N_("wasting T-spins"),
    "missed-clear": N_("missing clears"),
    "burn": N_("clearing too few rows at once"),
    "planning": N_("not planning for the next pieces"),
    "finesse": N_("pressing more keys than needed"),
}

Reason = tuple[str, Message]

_DEEP = 3  # rows of a well that only an I fills cleanly


class _Result(NamedTuple):
    """What one move did."""

    move: Move
    line: Line  # up to and with it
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


def explain(search: Search, played: Line, better: Line) -> Reason:
    """The weightiest difference between the first moves, or else between what follows them."""
    if played.value < LOST // 2:
        if search.after(played.moves[0]).ended:
            return "top-out", Message("Tops out, although another move stays alive.")
        return "top-out", Message("Leaves no way to survive the next pieces.")
    mine, best = _results(search, played), _results(search, better)
    before = Features(*search.appraiser.surveyor.measure(search.sight.bits))
    for reasons in (
        _spoilt(search, before, mine[0], best[0]),
        _holes(search, before, mine[0], best[0]),
        _missed(search, mine[0], best[0]),
        _shape(search, before, mine[0], best[0]),
        _spent(search, mine[0], best[0]),
        _later(search, mine, best),
    ):
        if reason := next(reasons, None):
            return reason
    if mine[0].stack.bumps > best[0].stack.bumps:
        return "rough", Message("Leaves a bumpier surface, where fewer pieces fit.")
    return "planning", Message("The next pieces fit less well after this move.")


def _results(search: Search, whole: Line) -> list[_Result]:
    geometry, surveyor = search.rules.geometry, search.appraiser.surveyor
    results, last = [], search.after()
    for count, move in enumerate(whole.moves, 1):
        line = search.after(*whole.moves[:count])
        lasting = geometry.mask(move.piece)
        filled = last.bits | lasting
        for y in geometry.cleared(filled)[1]:
            lasting &= ~(geometry.full_row << y * geometry.stride)
        covered = shaded(geometry, lasting) & surveyor.holes(filled) & ~shaded(geometry, last.bits)
        stack = Features(*surveyor.measure(line.bits))
        rows, grey = line.lines - last.lines, line.dug - last.dug
        results.append(_Result(move, line, stack, rows, grey, covered))
        last = line
    return results


def _spoilt(search: Search, before: Features, mine: _Result, best: _Result) -> Iterator[Reason]:
    """A chance that stood ready, and is gone."""
    geometry, sight = search.rules.geometry, search.sight
    well, _ = search.appraiser.surveyor.wells(shaded(geometry, sight.bits))
    if before.ready >= _DEEP and mine.covered & well and not best.covered & well:
        if sight.pieces[mine.line.used : mine.line.used + 1] == "I":
            yield "blocked-well", Message("Blocks the well while an I is next.")
        elif mine.line.hold == "I":
            yield "blocked-well", Message("Blocks the well while an I is in hold.")
        else:
            yield (
                "blocked-well",
                Message("Blocks the well, so the rows beside it cannot be cleared."),
            )
    if search.rewards.attack > 0 and not mine.t_spin:
        if best.t_spin and mine.move.piece.kind == "T":
            yield "t-slot", Message("Uses up the T although a T-spin was ready for it.")
        elif before.slot_2 + before.slot_3 > mine.slots and (
            best.slots > mine.slots or best.t_spin
        ):
            yield "t-slot", Message("Spoils the slot that was ready for a T-spin.")


def _holes(search: Search, before: Features, mine: _Result, best: _Result) -> Iterator[Reason]:
    geometry, bits = search.rules.geometry, search.sight.bits
    cells = mine.covered.bit_count()
    if cells > best.covered.bit_count():
        if cells == 1:
            yield "hole", Message("Covers an empty cell, so its row is hard to clear.")
        else:
            yield (
                "hole",
                Message("Covers {count} empty cells, so they are hard to fill.", count=cells),
            )
    holes = search.appraiser.surveyor.holes(bits)
    if mine.stack.holes > best.stack.holes < before.holes:
        if best.grey > mine.grey:
            yield "missed-clear", Message("Misses the chance to clear a grey row.")
        elif geometry.mask(best.move.piece) & holes:
            yield "repair", Message("Leaves a gap under an overhang that could have been filled.")
        elif best.rows:
            yield "repair", Message("Misses a clear that would have opened a covered cell.")
    on_top = shaded(geometry, geometry.mask(mine.move.piece)) & holes
    if on_top and mine.stack.lid > max(best.stack.lid, before.lid):
        yield "burying", Message("Stacks on top of a hole, so it takes longer to dig out.")


def _missed(search: Search, mine: _Result, best: _Result) -> Iterator[Reason]:
    if mine.line.bits and not best.line.bits:
        yield "missed-clear", Message("Misses a perfect clear.")
    if best.line.ended and not mine.line.ended:
        yield "missed-clear", Message("Misses the clear that would have finished the game.")
    if best.rows >= QUAD > mine.rows:
        yield "missed-clear", Message("Misses a quad: the I could have cleared four rows.")
    if best.grey > mine.grey and search.rewards.dug > 0:
        yield "missed-clear", Message("Misses the chance to clear a grey row.")


def _shape(search: Search, before: Features, mine: _Result, best: _Result) -> Iterator[Reason]:
    stack, other = mine.stack, best.stack
    if stack.spike > max(other.spike, before.spike) and stack.height > other.height:
        yield "height", Message("Builds a tower in the middle, where new pieces appear.")
    if stack.shafts > other.shafts:
        if stack.shafts > before.shafts:
            yield "deep-well", Message("Makes a second deep well, which only an I can fill.")
        elif other.shafts < before.shafts:
            yield (
                "deep-well",
                Message("Leaves two deep wells, although one could have been filled."),
            )
    if stack.danger > max(other.danger, before.danger):
        yield "height", Message("Makes a high stack higher, although there was room lower down.")
    if stack.cliffs > max(other.cliffs + 1, before.cliffs):
        yield "rough", Message("Leaves a steep step in the stack, where few pieces fit.")
    if stack.pits > max(other.pits, before.pits):
        yield "deep-well", Message("Leaves a narrow gap that few pieces can fill.")


def _spent(search: Search, mine: _Result, best: _Result) -> Iterator[Reason]:
    """What matters only in playing for points or attack."""
    if search.rewards.burn < 0 and 0 < mine.rows < QUAD and not (mine.move.spin or best.rows):
        if search.sight.chain.back_to_back:
            yield "burn", Message("Ends the back-to-back bonus with a small clear.")
        else:
            yield "burn", Message("Spends rows on a small clear; a quad is worth far more.")
    if search.rewards.attack > 0 and best.slots > mine.slots and not mine.t_spin:
        yield "t-slot", Message("Misses the chance to build a slot for a T-spin.")


def _later(search: Search, mine: list[_Result], best: list[_Result]) -> Iterator[Reason]:
    """What differs only once the pieces in sight are placed as well as they can be."""
    if mine[-1].stack.holes > best[-1].stack.holes:
        for result in mine[1:]:
            if result.covered and not any(other.covered for other in best):
                kind = result.move.piece.kind
                yield (
                    "planning",
                    Message("Leaves no good place for the coming {piece}.", piece=kind),
                )
        if mine[0].covered:
            yield "hole", Message("Leaves a hole that is harder to repair than it had to be.")
        if best[-1].stack.holes < mine[0].stack.holes:
            yield "repair", Message("With the next pieces, another move opens the holes sooner.")
    if mine[-1].line.bits and not all(result.line.bits for result in best):
        yield "planning", Message("Misses a perfect clear that the next pieces allow.")
    if search.rewards.attack > 0 and sum(r.t_spin for r in best) > sum(r.t_spin for r in mine):
        yield "t-slot", Message("Misses a T-spin that the next pieces allow.")
    if any(r.rows >= QUAD for r in best) and not any(r.rows >= QUAD for r in mine):
        yield "planning", Message("Misses a quad that the next pieces allow.")
