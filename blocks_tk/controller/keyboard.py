"""Tk's key events, made the same on every platform and layout."""

import tkinter as tk
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from blocks_tk.controller.timing import Alarm
from blocks_tk.storage.bindings import ALIASES, KEYS

PAD_IN_MENUS = {
    **{f"pad_{way}": way for way in ("left", "right", "up", "down")},
    **{"pad_a": "enter", "pad_b": "escape"},
}
_SHIFTED = {"less": "comma", "greater": "period", "colon": "semicolon", "quotedbl": "apostrophe"}


def _run(first: int, names: str) -> dict[int, str]:
    return {first + index: name for index, name in enumerate(names.split()) if name != "-"}


# What each key code is on a US keyboard, for each window system.
_BY_POSITION = {
    "x11": _run(10, "1 2 3 4 5 6 7 8 9 0 minus equal - - q w e r t y u i o p")
    | _run(34, "bracketleft bracketright - - a s d f g h j k l semicolon apostrophe grave")
    | _run(51, "backslash z x c v b n m comma period slash"),
    "win32": _run(48, "0 1 2 3 4 5 6 7 8 9")
    | _run(65, "a b c d e f g h i j k l m n o p q r s t u v w x y z")
    | _run(96, " ".join(f"kp_{digit}" for digit in range(10)))
    | _run(106, "kp_multiply kp_add - kp_subtract kp_decimal kp_divide")
    | _run(186, "semicolon equal comma minus period slash grave")
    | _run(219, "bracketleft backslash bracketright apostrophe"),
    "aqua": _run(0, "a s d f h g z x c v - b q w e r y t 1 2 3 4 6 5 equal 9 7 minus 8 0")
    | _run(30, "bracketright o u bracketleft i p - l j apostrophe k semicolon backslash comma")
    | _run(44, "slash n m period - - grave"),
}


class Key(NamedTuple):
    name: str  # as in the settings
    id: object  # the physical key, the same on press and release
    at: float  # on `perf_counter`
    pad: int | None = None
    repeat: bool = False

    @property
    def in_menus(self) -> str:
        return PAD_IN_MENUS.get(self.name, self.name)


def name_of(system: str, keysym: str, code: int) -> str:
    """A Latin letter is known by its label. Other characters change with Shift and with the
    layout, so they go by their position.
    """
    name = keysym.lower()
    if len(name) == 1 and name.isalpha() and name in KEYS:
        return name
    label, position = _SHIFTED.get(name) or ALIASES.get(name, name), _BY_POSITION[system].get(code)
    # Dvorak and AZERTY have punctuation where the US has letters.
    misleading = (
        position is not None and len(position) == 1 and position.isalpha() and label in KEYS
    )
    return position if position and not misleading else label


class Keyboard:
    """Reports each press once and marks the system's repeats, which come in three forms."""

    def __init__(self, widget: tk.Misc, report: Callable[[Key, bool], None]) -> None:
        self._report = report
        self._system = str(widget.tk.call("tk", "windowingsystem"))
        self._down: dict[int, str] = {}
        self._release: tuple[Key, str] | None = None
        self._alarm = Alarm(widget, self._confirm_release)
        # Bound in Tcl, to skip the nineteen fields of a tkinter event. `break` keeps Tab, Alt
        # and F10 from Tk's own bindings.
        for event, handler in (("<KeyPress>", self._pressed), ("<KeyRelease>", self._released)):
            widget.tk.call("bind", widget, event, f"{widget.register(handler)} %K %k %t; break")

    def forget(self) -> None:
        """For when releases will not arrive."""
        self._down.clear()
        self._release = None

    def _code(self, keycode: str) -> int:
        return int(keycode) >> 24 & 0xFF if self._system == "aqua" else int(keycode)

    def _pressed(self, keysym: str, keycode: str, time: str) -> None:
        at, code = perf_counter(), self._code(keycode)
        if self._release:
            # X11 and macOS repeat a key as a release and a press with the same time.
            if (self._release[0].id, self._release[1]) == (code, time):
                self._release = None
            self._confirm_release()
        repeat = code in self._down
        name = self._down[code] = self._down.get(code) or name_of(self._system, keysym, code)
        self._report(Key(name, code, at, None, repeat), True)

    def _released(self, _keysym: str, keycode: str, time: str) -> None:
        self._confirm_release()
        if (code := self._code(keycode)) in self._down:
            self._release = Key(self._down[code], code, perf_counter()), time
            self._alarm.set(1)

    def _confirm_release(self) -> None:
        if self._release:
            (key, _), self._release = self._release, None
            self._down = {code: name for code, name in self._down.items() if code != key.id}
            self._report(key, False)
