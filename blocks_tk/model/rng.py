"""SplitMix64: the same numbers on every Python version and platform, which replays need."""

_MASK = (1 << 64) - 1


def roll(state: int, sides: int) -> tuple[int, int]:
    """A number below `sides`, and the state for the next roll. Any integer is a state."""
    state = (state + 0x9E3779B97F4A7C15) & _MASK
    mixed = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
    return (mixed ^ mixed >> 31) % sides, state


def fork(state: int, stream: int) -> int:
    """The start of another stream, so that one use of chance never shifts another."""
    return roll(state ^ roll(stream, _MASK)[0], _MASK)[0]
