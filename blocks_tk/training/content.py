"""The lessons, puzzles and openers of `resources/training/`, and what trains each kind of fault."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from blocks_tk.assets import asset
from blocks_tk.i18n import N_

Lesson = Mapping[str, Any]
Puzzle = Mapping[str, Any]


@cache
def load(name: str) -> Sequence[Mapping[str, Any]]:
    found: list[Mapping[str, Any]] = json.loads(asset("training", f"{name}.json").read_bytes())
    return found


lessons, puzzles = partial(load, "lessons"), partial(load, "puzzles")


def lesson(id: str) -> Lesson:
    return {each["id"]: each for each in lessons()}[id]


class PuzzleTheme(NamedTuple):
    name: str
    tip: str  # the first hint
    lesson: str = ""  # that a beginner needs first


THEMES = {
    "stacking": PuzzleTheme(
        N_("Clean stacking"), N_("Find the hardest piece a place first, and keep it.")
    ),
    "quad": PuzzleTheme(N_("Quads"), N_("Fill four rows beside one open column, and save the I.")),
    "digging": PuzzleTheme(
        N_("Digging"), N_("Whatever a piece leaves behind must not cover the next hole.")
    ),
    "surviving": PuzzleTheme(
        N_("Surviving"), N_("Finish the fullest rows, and add nothing on top.")
    ),
    "t-spin": PuzzleTheme(
        N_("T-spins"), N_("Find the slot's floor first, then give it a roof."), "t-spin-single"
    ),
    "combo": PuzzleTheme(
        N_("Combos"), N_("Each clear must leave a shape that the next piece fits."), "combo"
    ),
    "perfect-clear": PuzzleTheme(
        N_("Perfect clears"), N_("Count the empty cells: each piece fills four."), "perfect-clear"
    ),
}


REMEDIES = {
    "top-out": "survive",
    "defence": "defend",
    "garbage": "dig",
    "hole": "flat",
    "burying": "mend",
    "repair": "mend",
    "blocked-well": "quad",
    "deep-well": "flat",
    "height": "survive",
    "rough": "flat",
    "t-slot": "t-spin-double",
    "perfect": "perfect-clear",
    "missed-clear": "hold",
    "combo": "combo",
    "burn": "b2b",
    "planning": "flat",
    "slip": "ghost",
    "finesse": "finesse",
}
"""The lesson for each key of the coach's `FAULTS`."""
