"""Real time. `after` only wakes the program; a monotonic clock says how long it slept."""

import tkinter as tk
from collections.abc import Callable
from time import perf_counter, time

_SHORTEST_SLEEP = 1.0  # seconds


class Alarm:
    """One `after` timer that can be set again and again."""

    def __init__(self, root: tk.Misc, ring: Callable[[], object]) -> None:
        self._root, self._ring = root, ring
        self._pending: str | None = None

    def set(self, ms: int) -> None:
        self.cancel()
        self._pending = self._root.after(ms, self._fire)

    def cancel(self) -> None:
        if self._pending:
            self._root.after_cancel(self._pending)
            self._pending = None

    def _fire(self) -> None:
        self._pending = None
        self._ring()


class Stopwatch:
    """Hands out the time that has passed in whole milliseconds, and keeps the fractions."""

    def __init__(self) -> None:
        self._read_at: float | None = None
        self._calendar_lead = time() - perf_counter()

    def start(self) -> "Stopwatch":
        """Start counting, unless it has started already."""
        self._read_at = self._read_at or perf_counter()
        return self

    def slept(self) -> bool:
        """Whether the computer has been asleep since the last call.

        On macOS and Linux the monotonic clock stops meanwhile, and only the calendar goes on.
        """
        before, self._calendar_lead = self._calendar_lead, time() - perf_counter()
        return self._calendar_lead - before > _SHORTEST_SLEEP

    def passed(self, now: float) -> int:
        """The time since the last lap."""
        return max(0, int((now - (self._read_at or now)) * 1000))

    def lap(self, now: float) -> int:
        ms = self.passed(now)
        self._read_at = self._read_at and self._read_at + ms / 1000
        return ms


def now_ms() -> int:
    return int(perf_counter() * 1000)
