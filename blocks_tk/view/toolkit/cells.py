"""The picture of one cell, as a few rectangles."""

import re
from enum import Enum, auto
from typing import NamedTuple

from blocks_tk.model.grid import GREY
from blocks_tk.view.toolkit.theme import BLACK, Theme, mix

WALL = "#"


class CellStyle(Enum):
    LIVE = auto()
    LOCKED = auto()
    FADED = auto()
    PLAIN = auto()  # one rectangle, for the many cells of small fields
    OUTLINE = auto()
    MARKED = auto()  # live, with a ring that sets it apart from the stack


class CellRect(NamedTuple):
    """A rectangle, in pixels from the top left corner of its cell."""

    left: int
    top: int
    right: int
    bottom: int
    colour: str


def cell_rects(theme: Theme, fill: str, look: CellStyle, size: int) -> list[CellRect]:
    """A cell that `fill` fills, from the back to the front. It leaves a seam above and left."""
    colour = theme.wall if fill == WALL else theme.pieces[fill]
    if look is CellStyle.LOCKED and fill not in (WALL, GREY):
        colour = mix(colour, theme.well, 0.08)
    elif look is CellStyle.FADED:
        colour = mix(mix(colour, theme.pieces[GREY], 0.55), theme.well, 0.4)
    edge = max(1, round(size / 11))

    def inset(by: int, ink: str) -> CellRect:
        return CellRect(1 + by, 1 + by, size - by, size - by, ink)

    if look is CellStyle.PLAIN:
        return [inset(0, colour)]
    if look is CellStyle.OUTLINE:
        rim = inset(0, mix(colour, theme.dim, 0.25))
        return [rim, inset(max(1, round(size / 16)), mix(colour, theme.well, 0.84))]
    if look is CellStyle.MARKED:
        parts = [inset(0, theme.text), inset(edge, colour)]
    elif theme.bevel:
        strength = theme.bevel * (0.4 if fill == WALL else 1)
        parts = [
            inset(0, mix(colour, BLACK, strength * 0.75)),
            CellRect(1, 1, size - edge, size - edge, mix(colour, theme.shine, strength * 1.1)),
            inset(edge, colour),
        ]
    else:
        parts = [inset(edge, colour)]
    if fill in theme.patterns:
        parts += _pattern(theme.patterns[fill].split("/"), size, mix(colour, BLACK, 0.62))
    return parts


def _pattern(rows: list[str], size: int, colour: str) -> list[CellRect]:
    """A colour-blind pattern in few rectangles: one for each run of marks that rows repeat."""
    dot = max(1, round(size * 0.55 / len(rows)))
    margin = max(0, (size + 1 - dot * len(rows)) // 2)
    parts: dict[tuple[int, int, int], int] = {}  # the top of each (left, right, bottom)
    for y, row in enumerate(rows):
        top = margin + y * dot
        for run in re.finditer("#+", row):
            left, right = (margin + x * dot for x in run.span())
            parts[left, right, top + dot] = parts.pop((left, right, top), top)
    return [CellRect(x, top, right, bottom, colour) for (x, right, bottom), top in parts.items()]
