"""Plans that are deeper than the search, known by what the player did next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.pieces import KINDS, Cell, Piece, Spin
from blocks_tk.model.position import Outcome, Position, lock
from blocks_tk.model.reach import moves_in, shaded
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD

HORIZON = 24  # moves: a plan of two bags, and the next T
_PERFECT_ROWS = 6  # a perfect clear of more is luck, not a plan
_ROOF = 2  # rows above a spun piece that can shape its slot
_TRIPLE = 3
_FILLINGS = 3
_WIDEST_GAP = 16  # cells; a wide field leaves more, which is no opening and is slow to search


class Payoff(NamedTuple):
    perfect: bool  # a perfect clear, not a T-spin
    great: bool  # worth any look of the stack on the way
    moves: int  # after the one that is judged


def payoff(rules: Rules, moves: Sequence[Locked]) -> Payoff | None:
    """The perfect clear or T-spin that the first of `moves` helped to build, if there was one.

    A spin counts only if the move lies in or under its slot, no rows were burnt on the way, and
    every cell that the move covered was filled in time or belongs to the slot.
    """
    rows = 0
    for index, move in enumerate(moves):
        rows += move.outcome.clear.lines
        if move.outcome.clear.perfect and rows <= _PERFECT_ROWS:
            return Payoff(perfect=True, great=True, moves=index)
    found = None
    row, covered = moves[0].piece.y, _covered(rules, moves[0])
    for index, (piece, outcome) in enumerate(_with_last_spin(rules, moves)):
        clear = outcome.clear
        if 0 < clear.lines < QUAD and not clear.spin:
            break
        covered -= piece.cells
        columns = range(piece.x, piece.x + piece.shape.width)
        in_slot = all(x in columns and y >= piece.y - _ROOF for x, y in covered)
        if clear.lines and clear.spin is Spin.FULL and in_slot:
            then = _ready_spin(rules, outcome.position)
            great = _TRIPLE in (clear.lines, then and len(then[1].rows))
            if row < piece.y + piece.shape.height + _ROOF * (1 + great):
                if great:
                    return Payoff(perfect=False, great=True, moves=index)
                found = found or Payoff(perfect=False, great=False, moves=index)
        row = _moved(row, outcome)
        covered = {(x, _moved(y, outcome)) for x, y in covered}
    return found


def sets_up_perfect_clear(rules: Rules, moves: Sequence[Locked]) -> bool:
    """Whether the game's first bag left a gap that several sets of pieces would fill exactly.

    Such an opening is right whether or not the next bag turns out to allow the clear.
    """
    geometry = rules.geometry
    rows = geometry.field & (1 << QUAD * geometry.stride) - 1
    for move in moves[: len(KINDS)]:
        grid, tally = move.outcome.position.grid, move.outcome.position.tally
        built = tally.pieces in (len(KINDS) - 1, len(KINDS)) and not tally.lines
        if (
            built
            and grid.bits.bit_count() == len(move.piece.cells) * tally.pieces
            and not grid.bits & ~rows
        ):
            gap = rows & ~grid.bits
            if gap.bit_count() <= _WIDEST_GAP:
                return len(set(_fillings(geometry, gap, KINDS))) >= _FILLINGS
    return False


def _fillings(geometry: Geometry, gap: int, kinds: str) -> Iterator[str]:
    """For each way to fill `gap` with at most one piece of each kind, the kinds left over."""
    if not gap:
        yield kinds
        return
    for kind in kinds:
        for mask in {shape.mask for shape in geometry.shapes[kind]}:
            placed = mask * (gap & -gap) // (mask & -mask)  # its first cell on the gap's first
            if placed & gap == placed:
                yield from _fillings(geometry, gap ^ placed, kinds.replace(kind, ""))


def _covered(rules: Rules, move: Locked) -> set[Cell]:
    geometry = rules.geometry
    mask = geometry.mask(move.piece)
    cells = shaded(geometry, mask) & ~mask & ~shaded(geometry, move.before.grid.bits)
    stride = geometry.stride
    return {(i % stride, i // stride) for i in range(cells.bit_length()) if cells >> i & 1}


def _moved(row: int, outcome: Outcome) -> int:
    return row + outcome.risen - sum(y < row for y in outcome.rows)


def _with_last_spin(rules: Rules, moves: Sequence[Locked]) -> Iterator[tuple[Piece, Outcome]]:
    """The moves, and then the spin that stood ready if the game ended there."""
    for move in moves:
        yield move.piece, move.outcome
    if len(moves) < HORIZON and (ready := _ready_spin(rules, moves[-1].outcome.position)):
        yield ready


def _ready_spin(rules: Rules, position: Position) -> tuple[Piece, Outcome] | None:
    """The spin that would clear the most rows, if that is two or more."""
    spins = [
        (piece, lock(rules, position, piece, spin))
        for kind in rules.geometry.spinners
        for piece, spin, _ in moves_in(rules, position, kind)
        if spin
    ]
    best = max(spins, key=lambda spin: len(spin[1].rows), default=None)
    return best if best and len(best[1].rows) > 1 else None
