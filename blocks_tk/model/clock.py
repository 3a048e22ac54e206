"""Timers count nanoseconds, so that a period such as a frame repeats without drift.

The game itself moves in whole milliseconds: a timer fires in the first one not before it.
"""

MS = 1_000_000
NEVER = 1 << 62


def whole_ms(nanoseconds: int) -> int:
    return -(-nanoseconds // MS)


def check_ms(ms: int) -> None:
    if type(ms) is not int or ms < 0:
        raise ValueError(f"ms must be a whole number of milliseconds, 0 or more, not {ms!r}")
