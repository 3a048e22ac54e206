"""What the view reads of a game, whether it is live or replayed, and the options for showing it."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from blocks_tk.model.pieces import Piece
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Result


class PlayerState(Protocol):
    """The attributes of `Model` that the view reads."""

    rules: Rules
    position: Position
    before: Position
    hold_used: bool
    over: bool
    won: bool

    @property
    def piece(self) -> Piece | None: ...
    @property
    def previews(self) -> str: ...
    @property
    def lines(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def ms(self) -> int: ...


class ShownGame(Protocol):
    @property
    def players(self) -> Sequence[PlayerState]: ...
    @property
    def now(self) -> int: ...
    def result(self, player: int = 0) -> Result: ...


class MatchState(Protocol):
    """What a scene of several players has besides, as `Match` does."""

    rounds: int
    wins: tuple[int, ...]
    round_winner: int | None
    between_rounds: bool
    over: bool


class Motion(IntEnum):
    """How much the player wants to see move."""

    NONE = 0
    LIGHT = 1
    FULL = 2


class ViewOptions(NamedTuple):
    ghost: bool = True
    previews: int = 5
    motion: Motion = Motion.FULL
    points: bool = True  # whether the game shows a score, and so what each clear adds to it
    hue: str = "J"  # the piece whose colour the first level has
    equal: bool = True  # whether a second field is as large as the first
    foot: float = 0  # the height that is left free under the fields
    side: float = 200  # the width of the column on either side of a lone field
    rows: int = 0  # that are drawn, if more than the usual
