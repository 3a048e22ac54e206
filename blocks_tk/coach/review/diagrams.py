"""A game that is known only as pictures, as in a fumen: a field and a piece for each move."""

from collections.abc import Iterator, Sequence

from blocks_tk.coach.review.analysis import Verdict, review
from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.dealing import Queue
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.position import lock, opening
from blocks_tk.model.reach import reachable
from blocks_tk.model.rules import Levels
from blocks_tk.model.rulesets import MODERN

RULES = MODERN._replace(actions=MODERN.actions - {Action.HOLD}, levels=Levels())

Diagram = tuple[Sequence[str], Piece]
"""The rows top-down, and the piece that locks on them."""


def review_diagrams(diagrams: Sequence[Diagram]) -> Iterator[Verdict]:
    """Judged for clean stacking, with no hold and the pieces that follow as previews."""
    return review(RULES, Aim.SURVIVE, moves_in(diagrams))


def moves_in(diagrams: Sequence[Diagram]) -> Iterator[Locked]:
    kinds = "".join(piece.kind for _, piece in diagrams)
    for index, (board, drawn) in enumerate(diagrams):
        queue = Queue(kinds[index : index + 1 + RULES.previews], 0)
        before = opening(RULES, board=board)._replace(queue=queue)
        if before.grid.bits & RULES.geometry.mask(drawn):
            raise Refusal(
                Message("The piece of move {number} overlaps the stack.", number=index + 1)
            )
        # A picture may show full rows. They are no work of this move, so they go before it.
        grid, full = before.grid.cleared(RULES.geometry)
        before = before._replace(grid=grid)
        piece = drawn.moved(0, -sum(y < drawn.y for y in full))
        outcome = lock(RULES, before, piece, _best_spin(before.grid.bits, piece))
        yield Locked(0, before, False, piece, outcome, hard_drop=True, presses=0)


def _best_spin(bits: int, piece: Piece) -> Spin:
    """A picture does not say how a piece got there, so it gets the benefit of the doubt."""
    places = reachable(RULES, bits, piece.kind)
    return next((p.spin for p in places if p.spin and p.cells == piece.cells), Spin.NONE)
