"""Plays a solution that a command has printed as JSON, by Modern's rules alone."""

from blocks_tk import MODERN
from blocks_tk.model import position
from blocks_tk.model.reach import moves_in


def played_out(solution, **start):
    """The position after it. `start` is as `opening` takes it."""
    now = position.opening(MODERN, **start)
    for step in solution:
        if step["piece"] != now.kind:
            now = position.hold(MODERN, now)
        assert step["piece"] == now.kind
        cells = set(map(tuple, step["cells"]))
        (move,) = (move for move in moves_in(MODERN, now, now.kind) if move.cells == cells)
        now = position.lock(MODERN, now, move.piece).position
    return now
