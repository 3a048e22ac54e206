"""Plans that are deeper than the search, known by what the player did next."""

from collections.abc import Sequence

from blocks_tk.coach.terrain import Surveyor
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Spin
from blocks_tk.model.scoring import QUAD, Clear

HORIZON = 21  # moves: three bags
_PERFECT_HORIZON = 15  # the pieces of six rows
_ROOF = 2  # rows above a spun piece that can shape its slot


def payoff(surveyor: Surveyor, moves: Sequence[Locked]) -> Clear | None:
    """The perfect clear or T-spin that the first of `moves` helped to build, if there was one.

    A spin counts only if nothing had to be repaired on the way: no rows were burnt before it, and
    it left no more holes than there were at the start.
    """
    for move in moves[:_PERFECT_HORIZON]:
        if move.outcome.clear.perfect:
            return move.outcome.clear
    holes = surveyor.holes(moves[0].before.grid.bits).bit_count()
    row = moves[0].piece.y
    for move in moves:
        clear, piece = move.outcome.clear, move.piece
        if clear.lines and not clear.spin and clear.lines < QUAD:
            break
        if (
            clear.lines
            and clear.spin is Spin.FULL
            and row < piece.y + piece.shape.height + _ROOF
            and surveyor.holes(move.outcome.position.grid.bits).bit_count() <= holes
        ):
            return clear
        row += move.outcome.risen - sum(y < row for y in move.outcome.rows)
    return None
