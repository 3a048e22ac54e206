"""Colours, read from `resources/themes`."""

import json
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from blocks_tk.assets import asset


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


@cache
def load_theme(name: str) -> Theme:
    return Theme(**json.loads(asset("themes", f"{name}.json").read_bytes()))


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
