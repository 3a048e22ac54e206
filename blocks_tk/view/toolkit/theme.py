"""Colours, read from `resources/themes`."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from blocks_tk.assets import asset

BLACK = "#000000"


class Theme(NamedTuple):
    background: str
    panel: str
    raised: str  # a selected row, a key cap
    well: str
    grid: str
    frame: str
    wall: str
    text: str
    dim: str
    accent: str
    good: str
    warn: str
    bad: str
    bevel: float  # how strongly a cell's edges are lit; 0 draws flat squares
    pieces: Mapping[str, str]
    patterns: Mapping[str, str] = {}  # a small picture on each cell of a piece
    tints: Mapping[str, str] = {}  # a quiet tone of each piece, for cards and backdrops
    shine: str = "#ffffff"  # the light on a cell's upper edge

    def tint(self, hue: str) -> str:
        """A surface in the tone of the piece `hue`."""
        return self.tints.get(hue, self.panel)

    def ink(self, hue: str) -> str:
        """That piece's colour, made fit for text."""
        return mix(self.pieces[hue], self.text, 0.3)

    def dimmed(self) -> "Theme":
        """The theme of whatever lies behind a dialog."""

        def dim(colour: str) -> str:
            return mix(mix(colour, self.background, 0.6), BLACK, 0.35)

        colours: dict[str, Any] = {
            name: dim(value) for name, value in self._asdict().items() if isinstance(value, str)
        }
        for name in ("pieces", "tints"):
            colours[name] = {kind: dim(value) for kind, value in getattr(self, name).items()}
        return self._replace(**colours)


@cache
def load_theme(name: str) -> Theme:
    return Theme(**json.loads(asset("themes", f"{name}.json").read_bytes()))


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


@lru_cache(maxsize=1024)
def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
