"""The picture of one cell. Tiles are opaque, which Tk draws several times faster."""

from enum import Enum, auto

from blocks_tk.model.grid import GREY
from blocks_tk.view.toolkit.theme import Theme, mix, rgb

WALL = "#"
_WHITE, _BLACK = "#ffffff", "#000000"


class Look(Enum):
    LIVE = auto()
    LOCKED = auto()
    FADED = auto()
    OUTLINE = auto()
    MARKED = auto()  # live, with a ring that sets it apart from the stack


class _Pixels:
    def __init__(self, size: int, colour: str) -> None:
        self.size = size
        self.data = bytearray(rgb(colour) * size * size)

    def fill(self, left: int, top: int, right: int, bottom: int, colour: str) -> None:
        run = rgb(colour) * max(right - left, 0)
        for y in range(top, bottom):
            start = (y * self.size + left) * 3
            self.data[start : start + len(run)] = run

    def inset(self, by: int, colour: str) -> None:
        self.fill(by, by, self.size - by, self.size - by, colour)


def tile(theme: Theme, fill: str, look: Look, size: int) -> bytes:
    """A square PPM image of a cell that `fill` fills."""
    colour = theme.wall if fill == WALL else theme.pieces[fill]
    if look is Look.LOCKED and fill not in (WALL, GREY):
        colour = mix(colour, theme.well, 0.1)
    elif look is Look.FADED:
        colour = mix(mix(colour, theme.pieces[GREY], 0.45), theme.well, 0.4)
    edge = max(1, round(size / 11))
    if look is Look.OUTLINE:
        pixels = _Pixels(size, mix(colour, theme.dim, 0.25))
        pixels.inset(max(1, round(size / 14)), mix(colour, theme.well, 0.84))
    elif look is Look.MARKED:
        pixels = _Pixels(size, theme.text)
        pixels.inset(edge, colour)
    elif theme.bevel:
        pixels = _bevelled(colour, theme.bevel * (0.4 if fill == WALL else 1), size, edge)
    else:
        pixels = _Pixels(size, theme.well)
        pixels.inset(edge, colour)
    if look is not Look.OUTLINE and fill in theme.patterns:
        _stamp(pixels, theme.patterns[fill].split("/"), mix(colour, _BLACK, 0.62))
    return b"P6 %d %d 255\n" % (size, size) + pixels.data


def _bevelled(colour: str, strength: float, size: int, edge: int) -> _Pixels:
    pixels = _Pixels(size, mix(colour, _BLACK, strength * 0.4))
    pixels.fill(0, 0, edge, size, mix(colour, _WHITE, strength * 0.45))
    pixels.fill(0, 0, size, edge, mix(colour, _WHITE, strength * 1.2))
    pixels.fill(0, size - edge, size, size, mix(colour, _BLACK, strength * 0.85))
    pixels.inset(edge, colour)
    return pixels


def _stamp(pixels: _Pixels, rows: list[str], colour: str) -> None:
    dot = max(1, round(pixels.size * 0.55 / len(rows)))
    margin = max(0, (pixels.size - dot * len(rows)) // 2)
    for y, row in enumerate(rows[: pixels.size]):
        for x, mark in enumerate(row[: pixels.size]):
            if mark == "#":
                left, top = margin + x * dot, margin + y * dot
                pixels.fill(left, top, left + dot, top + dot, colour)
