"""A game running in real time, from one pause to the next, and the seats that play it."""

from collections.abc import Callable, Collection, Sequence
from time import perf_counter
from typing import Protocol

from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import ACTIONS, Keymap
from blocks_tk.controller.platform.timing import Stopwatch
from blocks_tk.i18n import Refusal
from blocks_tk.model.clock import NEVER, whole_ms
from blocks_tk.model.inputs import Action, Inputs
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events, Game

_LONGEST_SLEEP_MS = 100
_STALL_MS = _LONGEST_SLEEP_MS + 400


class Seat(Protocol):
    """It supplies the inputs of one player: from keys, or from a bot."""

    def inputs(self, game: Game) -> Inputs:
        """The presses and releases that are due now."""

    def wait(self, game: Game) -> int:
        """Milliseconds until `inputs` should be asked again."""


class KeySeat:
    """A person's keys or gamepad buttons."""

    def __init__(self) -> None:
        self.held: dict[object, Action] = {}  # by physical key
        self._due: Inputs = []

    def press(self, key: object, action: Action) -> None:
        if key not in self.held:
            if action in self.held.values():  # a second key for one action is a new press
                self._due.append((action, False))
            self.held[key] = action
            self._due.append((action, True))

    def release(self, key: object) -> None:
        action = self.held.pop(key, None)
        if action is not None and action not in self.held.values():
            self._due.append((action, False))

    def inputs(self, game: Game) -> Inputs:
        due, self._due = self._due, []
        return due

    def wait(self, game: Game) -> int:
        return NEVER


class Session:
    """Feeds each seat's inputs to the game, and gathers the events until they are taken.

    It also decides on pauses: a stall, a sleep or a bot's failure calls `pause`, and a timed game
    that a person is playing goes on only after a countdown.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        keymap: Keymap,
        pause: Callable[[], None],
        recording: Recording | None = None,
        keys_down: Collection[Key] = (),
    ) -> None:
        """`keys_down` is a live view. Those keys count as pressed whenever play begins."""
        self._game, self._seats, self._keymap, self._pause = game, seats, keymap, pause
        self._target, self._keys_down = recording or game, keys_down
        self._people = {n: seat for n, seat in enumerate(seats) if isinstance(seat, KeySeat)}
        self._due, self._watch = game.now, Stopwatch()
        self._events: Events = []
        model = self._model = game.players[0]
        under_way = self._people and model.ms >= 0 and not model.over
        self.countdown_ms = whole_ms(model.rules.countdown) if under_way else 0
        self._press_keys_down()

    def catch_up(self, now: float) -> bool:
        """Advance to `now`. After a sleep or a stall, pause instead and return False."""
        ms, game = self._watch.lap(now), self._game
        if ms > _STALL_MS or self._watch.slept():
            self._pause()
            return False
        if self.countdown_ms:
            self.countdown_ms = max(self.countdown_ms - ms, 0)
            self._press_keys_down()
            return True
        while not game.over and (step := self._due - game.now) <= ms:
            self._events += self._target.advance(step)
            ms -= step
            try:
                self._take_inputs(*range(len(self._seats)))
            except Refusal:  # the bot's process has failed; the game waits for a new one
                self._pause()
                raise
            self._due = game.now + min(seat.wait(game) for seat in self._seats)
        self._events += self._target.advance(ms)
        self._notice_new_round()
        return True

    def press(self, key: Key) -> str:
        """Play the key if it is a move. Returns any other command that it stands for."""
        player, command = self._keymap.meaning(key)
        if not command or not self.catch_up(key.at):
            return ""
        if command in ACTIONS and player in self._people and not self.countdown_ms:
            self._people[player].press(key.id, ACTIONS[command])
            self._take_inputs(player)
        return "" if command in ACTIONS else command

    def release(self, key: Key) -> None:
        for player, seat in self._people.items():
            if key.id in seat.held and self.catch_up(key.at):
                seat.release(key.id)
                self._take_inputs(player)

    def play(self, inputs: Callable[[Game], Events]) -> None:
        """Let a button or a demonstration play a game that is not recorded."""
        self._events += inputs(self._game)
        self._due = self._game.now  # a held key has moved the game's clock on

    def forget_time(self) -> None:
        """The game has stood still, so the time since it last ran does not count."""
        self._watch = Stopwatch()

    def take_events(self) -> Events:
        events, self._events = self._events, []
        return events

    def wait(self) -> int:
        """How long the program may sleep. Time runs from the first call, once all is drawn."""
        self._watch.start()
        if self._game.over:
            return _LONGEST_SLEEP_MS
        due = min(self._game.wait() or _LONGEST_SLEEP_MS, max(self._due - self._game.now, 0))
        # It counts from the last catching up, so that redrawing never puts the next one off.
        passed = self._watch.passed(perf_counter())
        return max(min(self.countdown_ms or due, _LONGEST_SLEEP_MS) - passed, 0)

    def _notice_new_round(self) -> None:
        """Its fields know nothing of the keys that are held."""
        if (model := self._game.players[0]) is not self._model:
            self._model = model
            self._press_keys_down()

    def _take_inputs(self, *players: int) -> None:
        for player in players:
            for action, down in self._seats[player].inputs(self._game):
                self._events += self._target.send(player, action, down)

    def _press_keys_down(self) -> None:
        for key in () if self.countdown_ms else self._keys_down:
            player, command = self._keymap.meaning(key)
            action, seat = ACTIONS.get(command), self._people.get(player)
            if seat and action is not None and self._game.players[player].acts_while_held(action):
                seat.release(key.id)
                seat.press(key.id, action)
        self._take_inputs(*self._people)
