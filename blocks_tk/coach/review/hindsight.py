"""What happened round a move: the pieces that came, where they went, and the other field."""

from collections.abc import Iterable, Iterator, Sequence

from blocks_tk.model.events import Locked
from blocks_tk.model.grid import Grid
from blocks_tk.model.pieces import Move


def dealt(moves: Sequence[Locked]) -> str:
    """The queue of the first of `moves`, continued by those of the others."""
    pieces, used = "", 0
    for move in moves:
        pieces = pieces[:used] + move.before.queue.pieces
        used += 1 + (move.held and not move.before.hold)
    return pieces


def without_garbage(moves: Sequence[Locked]) -> Iterator[Move]:
    """The moves as the search sees them, in which no garbage rises under the stack.

    They end where one reaches into the rows that rose.
    """
    risen = 0
    for move in moves:
        if move.piece.y < risen:
            return
        yield move.move._replace(piece=move.piece.moved(0, -risen))
        risen += move.outcome.risen


class RivalFields:
    """The opponent's field as each of a player's moves was made. Ask about them in order."""

    def __init__(self, moves: Iterable[Locked]) -> None:
        self._moves = iter(moves)
        self._next = next(self._moves, None)
        self._grid = Grid()
        self._own_round, self._round = 0, 1  # the latter is that of `_next`

    def at(self, move: Locked) -> Grid:
        if not move.before.tally.pieces:
            self._own_round, self._grid = self._own_round + 1, Grid()
        while self._next and (self._round, self._next.ms) <= (self._own_round, move.ms):
            if self._round == self._own_round:
                self._grid = self._next.outcome.position.grid
            self._next = next(self._moves, None)
            self._round += bool(self._next and not self._next.before.tally.pieces)
        return self._grid
