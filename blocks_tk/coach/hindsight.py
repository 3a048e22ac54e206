"""Plans that are deeper than the search, known by what the player did next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Cell, Piece, Spin
from blocks_tk.model.position import Outcome, lock
from blocks_tk.model.reach import reachable, shaded
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD

HORIZON = 24  # moves: a plan of two bags, and the next T
_PERFECT_ROWS = 6  # a perfect clear of more is luck, not a plan
_ROOF = 2  # rows above a spun piece that can shape its slot
_TRIPLE = 3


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
    for index, (piece, outcome) in enumerate(_with_last_spins(rules, moves)):
        clear = outcome.clear
        if 0 < clear.lines < QUAD and not clear.spin:
            break
        covered -= piece.cells
        if clear.lines and clear.spin is Spin.FULL and row < piece.y + piece.shape.height + _ROOF:
            columns = range(piece.x, piece.x + piece.shape.width)
            if all(x in columns and y >= piece.y - _TRIPLE for x, y in covered):
                if clear.lines >= _TRIPLE:
                    return Payoff(perfect=False, great=True, moves=index)
                found = found or Payoff(perfect=False, great=False, moves=index)
        row = _moved(row, outcome)
        covered = {(x, _moved(y, outcome)) for x, y in covered}
    return found


def _covered(rules: Rules, move: Locked) -> set[Cell]:
    geometry = rules.geometry
    mask = geometry.mask(move.piece)
    cells = shaded(geometry, mask) & ~mask & ~shaded(geometry, move.before.grid.bits)
    stride = geometry.stride
    return {(i % stride, i // stride) for i in range(cells.bit_length()) if cells >> i & 1}


def _moved(row: int, outcome: Outcome) -> int:
    return row + outcome.risen - sum(y < row for y in outcome.rows)


def _with_last_spins(rules: Rules, moves: Sequence[Locked]) -> Iterator[tuple[Piece, Outcome]]:
    """The moves, and then the spins of two or more rows that stood ready when they ended."""
    for move in moves:
        yield move.piece, move.outcome
    last: Outcome | None = moves[-1].outcome if len(moves) < HORIZON else None
    while last:
        position, last = last.position, None
        for kind in rules.geometry.spinners:
            for piece, spin in reachable(rules, position.grid.bits, kind):
                if (
                    spin
                    and not last
                    and len((outcome := lock(rules, position, piece, spin)).rows) > 1
                ):
                    last = outcome
                    yield piece, outcome
