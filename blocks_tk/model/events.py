"""What happened. The view, sound and statistics listen; the model knows none of them."""

from enum import Enum, auto
from typing import NamedTuple

from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.position import Outcome, Position


class Cue(Enum):
    SHIFTED = auto()
    TURNED = auto()
    HELD = auto()
    LEVELLED_UP = auto()
    TOPPED_OUT = auto()
    FINISHED = auto()


class Locked(NamedTuple):
    """A move as it happened: when, in what position, and with what outcome."""

    ms: int  # on the game's clock
    before: Position  # as the move began, before any hold
    held: bool
    piece: Piece
    outcome: Outcome
    hard_drop: bool
    presses: int  # of directions and turns, since the piece appeared
    target: Piece | None = None  # where a drill asked for it
    round: int = 1
    victim: int | None = None  # the seat that its attack flies to, where that is known

    @property
    def move(self) -> Move:
        return Move(self.piece, self.outcome.clear.spin, self.held)


Event = Cue | Locked
