"""A lane: one player's timed inputs in one round, as far as they are known."""

from array import array
from collections.abc import Iterator

from blocks_tk.model.clock import NEVER
from blocks_tk.model.inputs import LEAVE
from blocks_tk.network.messages import MOST_IN_PART, LanePart
from blocks_tk.storage.values import require

MOST_INPUTS = 200  # in any second of the lane's own time, so catching up is no offence
_CODE_BITS = 5


class Lane:
    def __init__(self, seat: int) -> None:
        self.seat, self.horizon = seat, 0  # No later input is earlier than the horizon.
        self._inputs = array("I")

    def __len__(self) -> int:
        return len(self._inputs)

    def at(self, index: int) -> tuple[int, int]:
        """The time and the code of an input. One that has not come is never due."""
        return divmod(self._inputs[index], 1 << _CODE_BITS) if index < len(self) else (NEVER, 0)

    def add(self, ms: int, code: int) -> None:
        self._inputs.append(ms << _CODE_BITS | code)
        self.horizon = ms

    def extend(self, part: LanePart) -> None:
        """Add what a peer sent. Raises ValueError at the first input that breaks a limit."""
        require(part.horizon >= self.horizon, "horizon")
        for ms, code in (divmod(each, 1 << _CODE_BITS) for each in part.inputs):
            require(self.horizon <= ms <= part.horizon and code <= LEAVE, "input")
            is_hasty = len(self) >= MOST_INPUTS and ms - self.at(-MOST_INPUTS)[0] < 1000
            has_left = len(self) and self.at(-1)[1] == LEAVE
            require(not has_left and (code == LEAVE or not is_hasty), "rate")
            self.add(ms, code)
        self.horizon = part.horizon

    def end(self, length: int, ms: int) -> None:
        """Keep so many inputs, and let the player leave at `ms`."""
        del self._inputs[length:]
        self.add(ms, LEAVE)
        self.horizon += 1

    def parts(self, start: int) -> Iterator[LanePart]:
        """The inputs from that index on, with the horizon."""
        for first in range(start, max(len(self), start + 1), MOST_IN_PART):
            horizon = min(self.at(first + MOST_IN_PART)[0], self.horizon)
            yield LanePart(self.seat, horizon, self._inputs[first : first + MOST_IN_PART])
