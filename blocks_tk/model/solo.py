"""A game of one player, in the form that a match has too, so that both record and replay alike."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Protocol, Self

from blocks_tk.model.events import Event
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules

Events = list[tuple[int, Event]]
"""Each event with the number of its player, from 0."""


class Result(NamedTuple):
    """One player's figures so far."""

    score: int = 0
    lines: int = 0
    pieces: int = 0
    ms: int = 0
    attack: int = 0
    keys: int = 0
    over: bool = False
    won: bool = False

    @classmethod
    def of(cls, model: Model) -> "Result":
        tally, ms = model.position.tally, max(model.ms, 0)
        figures = model.score, tally.lines, tally.pieces, ms, tally.attack, model.keys
        return cls(*figures, model.over, model.won)

    @classmethod
    def total(cls, results: Iterable["Result"]) -> "Result":
        """The figures summed over rounds. It is neither over nor won."""
        sums = map(sum, zip(cls(), *results, strict=True))
        return cls._make(sums)._replace(over=False, won=False)


class Game(Protocol):
    """Anything that is played by timed inputs alone."""

    @property
    def players(self) -> tuple[Model, ...]: ...

    @property
    def now(self) -> int:
        """Milliseconds since it was made, countdowns included. It stops at the end."""

    @property
    def over(self) -> bool: ...

    @property
    def between_rounds(self) -> bool: ...

    def result(self, player: int = 0) -> Result: ...

    def wait(self) -> int | None:
        """Milliseconds until something happens by itself, if anything will."""

    def advance(self, ms: int) -> Events: ...

    def send(self, player: int, action: Action, down: bool) -> Events: ...

    def copy(self) -> Self: ...


class Solo:
    between_rounds = False

    def __init__(self, rules: Rules, position: Position, handling: Handling) -> None:
        self._model = Model(rules, handling=handling)
        self._model.load(position)
        self._first_ms = self._model.ms

    @property
    def players(self) -> tuple[Model, ...]:
        return (self._model,)

    @property
    def now(self) -> int:
        return self._model.ms - self._first_ms

    @property
    def over(self) -> bool:
        return self._model.over

    def result(self, player: int = 0) -> Result:
        return Result.of(self._model)

    def wait(self) -> int | None:
        return self._model.wait()

    def advance(self, ms: int) -> Events:
        return [(0, event) for event in self._model.advance(ms)]

    def send(self, player: int, action: Action, down: bool) -> Events:
        events = self._model.press(action) if down else self._model.release(action)
        return [(0, event) for event in events]

    def copy(self) -> Self:
        twin = copy(self)
        twin._model = self._model.copy()
        return twin
