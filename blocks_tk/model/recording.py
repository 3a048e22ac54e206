"""A game with the log of its inputs, which is all that a replay needs."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple

from blocks_tk.model.drill import Drill
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action, code_of, key_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.solo import Events, Game, Solo
from blocks_tk.model.stats import Stats
from blocks_tk.model.versus import InstantMatch, Match

_LONGEST_NUMBER = 42  # bits; enough for a wait of years


class Input(NamedTuple):
    ms: int  # on `Game.now`
    player: int
    code: int


class Replay(NamedTuple):
    setup: Setup
    log: bytes
    length: int  # `Game.now` when it was taken


def new_game(setup: Setup) -> Game:
    if setup.players > 1:
        return Match(setup) if setup.revision > 1 else InstantMatch(setup)
    return Drill(setup) if setup.spec.drill else Solo(setup.rules, setup.position, *setup.handlings)


def _widths(setup: Setup) -> tuple[int, int]:
    """The bits of a player's number in the log, and those of an input's code."""
    return (3, 5) if setup.spec.online else (1, 4)


def read_log(replay: Replay) -> Iterator[Input]:
    """The inputs, in order.

    An input is one number, 7 bits to a byte, low bits first, the top bit set while more follow:
    the milliseconds since the last input, then the player, then the code.
    """
    ms = number = shift = 0
    player_bits, code_bits = _widths(replay.setup)
    for byte in replay.log:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            rest, code = divmod(number, 1 << code_bits)
            ms += rest >> player_bits
            yield Input(ms, rest % (1 << player_bits), code)
            number = shift = 0
        elif shift >= _LONGEST_NUMBER:
            break
    if shift:
        raise ValueError("an input is cut short or too long")


class _LogChunk(NamedTuple):
    """A stretch of the log that never changes again, so that copies can share it."""

    inputs: bytes
    earlier: "_LogChunk | None"


class Recording:
    """A game that logs its inputs.

    >>> recording = Recording(Setup.of("zen", seed=7))
    >>> events = recording.advance(300) + recording.send(0, Action.HARD_DROP, True)
    >>> [(move.ms, move.piece.kind) for move in moves_of(recording.replay())]
    [(300, 'T')]
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.game = setup, new_game(setup)
        self.inputs, self._widths = 0, _widths(setup)
        self.stats = tuple(Stats(model.rules) for model in self.game.players)
        self._past: _LogChunk | None = None
        self._log = bytearray()  # the inputs since the last copy
        self._logged_at = 0

    def replay(self) -> Replay:
        stretches, past = [bytes(self._log)], self._past
        while past:
            stretches.append(past.inputs)
            past = past.earlier
        return Replay(self.setup, b"".join(reversed(stretches)), self.game.now)

    def copy(self) -> "Recording":
        if self._log:
            self._past, self._log = _LogChunk(bytes(self._log), self._past), bytearray()
        twin = copy(self)
        twin._log = bytearray()
        twin.game, twin.stats = self.game.copy(), tuple(stats.copy() for stats in self.stats)
        return twin

    def snapshot(self) -> Callable[[], "Recording"]:
        """A function that returns a new recording as of this moment, each time it is called."""
        return self.copy().copy

    def advance(self, ms: int) -> Events:
        return self._counted(self.game.advance(ms))

    def send(self, player: int, action: Action, down: bool) -> Events:
        return self.enter(player, code_of(action, down))

    def enter(self, player: int, code: int) -> Events:
        """Any input, by its code. Raises ValueError, and logs nothing, if it cannot be made."""
        game, now, (player_bits, code_bits) = self.game, self.game.now, self._widths
        if game.over:
            return []
        if isinstance(game, Match):
            events = game.enter(player, code)
        else:
            events = game.send(player, *key_of(code))
        number = ((now - self._logged_at) << player_bits | player) << code_bits | code
        self._logged_at, self.inputs = now, self.inputs + 1
        while number >= 0x80:
            self._log.append(number & 0x7F | 0x80)
            number >>= 7
        self._log.append(number)
        return self._counted(events)

    def release_all(self) -> None:
        for player, model in enumerate(self.game.players):
            for action in sorted(model.pressed):
                self.send(player, action, False)

    def follow(self, replay: Replay) -> Iterator[Events]:
        """Play `replay` into this new recording, a step at a time.

        Raises ValueError if its inputs are not those of one game of its length.
        """
        game, players = self.game, len(self.game.players)
        for ms, player, code in read_log(replay):
            if ms > replay.length or player >= players:
                raise ValueError("an input lies outside the game")
            yield from self._wait_until(ms)
            if game.over:
                raise ValueError("inputs go on after the game has ended")
            yield self.enter(player, code)
        yield from self._wait_until(replay.length)
        if game.now != replay.length:
            raise ValueError("the game ends before its stated length")

    def _wait_until(self, ms: int) -> Iterator[Events]:
        """Timer by timer, so that whoever follows sees each lock at its own time."""
        while (left := ms - self.game.now) and not self.game.over:
            yield self.advance(min(left, self.game.wait() or left))

    def _counted(self, events: Events) -> Events:
        for player, event in events:
            if isinstance(event, Locked):
                self.stats[player].add(event)
        return events


def moves_of(replay: Replay, player: int = 0) -> Iterator[Locked]:
    """Every move that one player made, in order."""
    for events in Recording(replay.setup).follow(replay):
        for who, event in events:
            if who == player and isinstance(event, Locked):
                yield event
