"""A stage of the Journey."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from blocks_tk.model.modes import Setup
from blocks_tk.model.solo import Result


class JourneyStage(NamedTuple):
    """A lesson, a few puzzles, a game or a match. A lesson's or a rival's id is its own too."""

    world: int  # from 1
    hue: str  # the piece whose colour that world has
    kind: str
    id: str
    title: str
    text: str = ""
    puzzles: Sequence[str] = ()  # each earns a star
    mode: str = "versus"
    options: Mapping[str, int] = {}
    by: str = ""  # the figure that earns more stars than the one for winning
    marks: Sequence[int] = ()  # that it must reach for the second star, and for the third

    def stars_for(self, setup: Setup, result: Result) -> int:
        is_idle = self.by == "score" and not result.lines  # The time runs out by itself.
        if not result.won or is_idle or setup.head_start:
            return int(result.won and not is_idle)
        figure = {"seconds": result.ms / 1000, "pieces": result.pieces, "score": result.score}
        sign = 1 if self.by == "score" else -1
        return 1 + sum(sign * (figure[self.by] - mark) >= 0 for mark in self.marks)
