"""Gamepad buttons as keys."""

from collections.abc import Callable
from time import perf_counter

from blocks_tk.controller.input.gamepad import UNPLUGGED, Gamepads
from blocks_tk.controller.input.keyboard import Key

_REPEAT_DELAY, _REPEAT_EVERY = 0.4, 0.06  # seconds; a pad has no repeat of its own for menus


class Pads:
    def __init__(self, report: Callable[[Key, bool], None], unplugged: Callable[[], None]) -> None:
        self.devices = Gamepads()
        self._report, self._unplugged = report, unplugged
        self._repeating: Key | None = None  # with the time of its next repeat

    def poll(self, focused: bool) -> None:
        """SDL reports buttons whichever window has the focus, so `focused` gates them."""
        for pad, button, down in self.devices.poll():
            key = Key(f"pad_{button}", (pad, button), perf_counter(), pad)
            self._repeating = None
            if button == UNPLUGGED:
                self._unplugged()
            elif focused:
                if down:
                    self._repeating = key._replace(at=key.at + _REPEAT_DELAY, repeat=True)
                self._report(key, down)
        if (due := self._repeating) and focused and due.at <= perf_counter():
            self._repeating = due._replace(at=perf_counter() + _REPEAT_EVERY)
            self._report(due, True)
