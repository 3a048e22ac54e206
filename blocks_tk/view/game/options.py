"""What the view of a game shows."""

from enum import IntEnum
from typing import NamedTuple


class Motion(IntEnum):
    """How much the player wants to see move."""

    NONE = 0
    LIGHT = 1
    FULL = 2


class PanelOptions(NamedTuple):
    ghost: bool = True
    previews: int = 5
    motion: Motion = Motion.FULL
    points: bool = True  # whether the game shows a score, and so what each clear adds to it
