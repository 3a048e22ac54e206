"""A game running in real time."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from blocks_tk.controller.platform.timing import Stopwatch
from blocks_tk.i18n import Refusal
from blocks_tk.model.inputs import REPEATING, Action
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events

if TYPE_CHECKING:
    from blocks_tk.coach.bot.pilot import Pilot

_LONGEST_SLEEP_MS = 100
_STALL_MS = _LONGEST_SLEEP_MS + 400


class Session:
    """From one pause to the next. Events gather until they are taken."""

    def __init__(
        self,
        recording: Recording,
        pilots: Mapping[int, "Pilot"],
        stalled: Callable[[], None],
        countdown_ms: int = 0,
    ) -> None:
        """The game stands still until the countdown has run out."""
        self.countdown_ms = countdown_ms
        self._recording, self._game = recording, recording.game
        self._pilots, self._stalled = pilots, stalled
        self._pilot_due = self._game.now
        self._watch: Stopwatch | None = None
        self._events: Events = []
        self._held: dict[object, tuple[int, Action]] = {}  # by physical key

    def catch_up(self, now: float) -> bool:
        """Advance to `now`. After a sleep or a stall, report that instead and return False."""
        ms, game = self._watch.lap(now) if self._watch else 0, self._game
        if ms > _STALL_MS or (self._watch and self._watch.slept()):
            self._stalled()
            return False
        if self.countdown_ms:
            self._count_down(ms)
            return True
        while self._pilots and not game.over and (step := self._pilot_due - game.now) <= ms:
            self._events += self._recording.advance(step)
            ms -= step
            try:
                self._fly()
            except Refusal:  # the bot's process has failed; the game waits for a new one
                self._stalled()
                raise
        self._events += self._recording.advance(ms)
        return True

    def press(self, key: object, player: int, action: Action) -> None:
        if self.countdown_ms:
            self._held[key] = player, action
            return
        # A second key for the same action counts as a new press.
        if (player, action) in self._held.values():
            self._events += self._recording.send(player, action, False)
        self._held[key] = player, action
        self._events += self._recording.send(player, action, True)

    def release(self, key: object, at: float) -> None:
        """A key that was not pressed in this session is ignored."""
        if key in self._held and self.catch_up(at):
            held = self._held.pop(key)
            if held not in self._held.values() and not self.countdown_ms:
                self._events += self._recording.send(*held, False)

    def take_events(self) -> Events:
        events, self._events = self._events, []
        return events

    def wait(self) -> int:
        """How long the program may sleep. Time runs from the first call, once all is drawn."""
        self._watch = self._watch or Stopwatch()
        if self.countdown_ms:
            return min(self.countdown_ms, _LONGEST_SLEEP_MS)
        wait = min(self._game.wait() or _LONGEST_SLEEP_MS, _LONGEST_SLEEP_MS)
        return min(wait, max(self._pilot_due - self._game.now, 0)) if self._pilots else wait

    def _count_down(self, ms: int) -> None:
        self.countdown_ms = max(self.countdown_ms - ms, 0)
        if not self.countdown_ms:
            for player, action in self._held.values():
                if action in REPEATING:
                    self._events += self._recording.send(player, action, True)

    def _fly(self) -> None:
        game = self._game
        for player, pilot in self._pilots.items():
            for action, down in pilot.inputs(game):
                self._events += self._recording.send(player, action, down)
        self._pilot_due = game.now + min(pilot.wait(game) for pilot in self._pilots.values())
