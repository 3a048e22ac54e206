"""What a player can see. The search gets nothing else, so it cannot cheat."""

from typing import NamedTuple

from blocks_tk.model.grid import GREY
from blocks_tk.model.inputs import Action
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import Chain


class Sight(NamedTuple):
    bits: int
    pieces: str  # the one in play, then the previews
    hold: str
    may_hold: bool  # on this move
    chain: Chain
    grey: int  # rows up to the highest grey cell
    waiting: int  # rows that an opponent has sent
    lines: int
    dug: int

    @classmethod
    def of(cls, rules: Rules, position: Position, may_hold: bool = True) -> "Sight":
        rows = position.grid.rows
        return cls(
            position.grid.bits,
            position.queue.pieces[: 1 + rules.previews],
            position.hold,
            may_hold and Action.HOLD in rules.actions,
            position.chain,
            max((y + 1 for y, row in enumerate(rows) if GREY in row), default=0),
            position.garbage.rows if rules.garbage.cancels else 0,
            position.tally.lines,
            position.tally.dug,
        )
