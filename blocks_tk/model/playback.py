"""A replay that can be moved through in both directions."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from blocks_tk.model.events import Locked
from blocks_tk.model.recording import Recording, Replay, read_log
from blocks_tk.model.solo import Events

# A seek replays from the last copy of the game, so it costs at most this much.
_COPY_EVERY_MS, _COPY_EVERY_INPUTS = 20_000, 500


class Playback:
    """Seeks and plays through a replay. Run `load` to its end before anything else.

    `game` and `stats` are those of the moment shown, while `recording` stays at the end.
    """

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.length = replay.length
        self.recording = Recording(replay.setup)
        self._copies = [self.recording.copy()]
        self._round_starts = {1: 0}
        self._times, self._lock_times = array("q"), array("q")
        self._players, self._codes = bytearray(), bytearray()
        self.seek(0)

    def load(self) -> Iterator[Events]:
        """Play it through once, a step at a time."""
        recording, game = self.recording, self.recording.game
        inputs = read_log(self._replay)
        for events in recording.follow(self._replay):
            if recording.inputs > len(self._times):
                ms, player, code = next(inputs)
                self._times.append(ms)
                self._players.append(player)
                self._codes.append(code)
            if any(isinstance(event, Locked) for _, event in events):
                self._lock_times.append(game.now)
            self._round_starts.setdefault(getattr(game, "round", 1), game.now)
            last = self._copies[-1]
            waited, pressed = game.now - last.game.now, recording.inputs - last.inputs
            if waited >= _COPY_EVERY_MS or pressed >= _COPY_EVERY_INPUTS:
                self._copies.append(recording.copy())
            yield events

    def start_of(self, round: int) -> int:
        return self._round_starts[round]

    def advance(self, ms: int) -> Events:
        shown, game, events = self._shown, self.game, []
        target = min(game.now + ms, self.length)
        while (i := shown.inputs) < len(self._times) and self._times[i] <= target:
            events += shown.advance(self._times[i] - game.now)
            events += shown.enter(self._players[i], self._codes[i])
        return events + shown.advance(target - game.now)

    def seek(self, ms: int) -> None:
        ms = max(0, min(ms, self.length))
        index = bisect_right(self._copies, ms, key=lambda copy: copy.game.now) - 1
        self._shown = self._copies[index].copy()
        self.game, self.stats = self._shown.game, self._shown.stats
        self.advance(ms - self.game.now)

    def step(self, direction: int) -> None:
        """To just after the next lock, or the one before."""
        times, now = self._lock_times, self.game.now
        if direction > 0:
            index = bisect_right(times, now)
            self.seek(times[index] if index < len(times) else self.length)
        else:
            index = bisect_left(times, now)
            self.seek(times[index - 1] if index else 0)
