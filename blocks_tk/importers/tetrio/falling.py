"""How TETR.IO moves the piece in play. Times are in frames."""

from collections.abc import Sequence
from math import ceil, floor

from blocks_tk.importers.tetrio.options import FrameHandling
from blocks_tk.model.geometry import Geometry, Kick
from blocks_tk.model.pieces import Piece

SLOWEST_SOFT_DROP = 0.05  # rows a step, before the player's factor
_START = 0.04  # of the way up its row; a new piece is about to leave it
GRAIN = 10**6  # heights are kept to a millionth of a row
_SPARE_TURNS = 15  # beyond the lock resets, before turning stops holding a piece up
_MOST_TURN_RESETS = 63
_ACROSS = 10  # shifts that take a piece to the wall from anywhere


class FrameFalling:
    """TETR.IO lets a piece fall by fractions of a row, and those decide when it locks."""

    def __init__(self, geometry: Geometry, bits: int, piece: Piece, most_resets: int) -> None:
        self._geometry, self._bits, self._most_resets = geometry, bits, most_resets
        self._put(piece)
        self.rest = 0.0  # frames spent unable to fall
        self.at_wall = False
        self.presses = 0
        # The height is that of the top row of the piece's box, and is never a whole number.
        self._lowest = piece.y + piece.shape.height - 1
        self._height = self._lowest + _START
        self._resets = self._turn_resets = self._turns = 0
        self.excess_turns = 0  # Each of these makes the piece fall faster.

    @property
    def out_of_resets(self) -> bool:
        return self._resets >= self._most_resets

    @property
    def clearance(self) -> float:
        """How far it can fall and surely stay in its row."""
        return self._height % 1 - 2 / GRAIN

    def is_blocked(self, step: int) -> bool:
        return self._geometry.shifted(self._bits, self.piece, step, 0) is None

    def fall(self, rows: float) -> bool:
        """Returns whether it was stopped. A piece that stands on something does not even settle."""
        if rows >= 1 and not self.grounded:
            landed = self._geometry.dropped(self._bits, self.piece)
            self._sink(whole := min(int(rows), self.piece.y - landed.y))
            rows -= whole
        if rows > 0 and not self.grounded:
            self._sink(rows)
            return False
        return rows > 0

    def drift(self, falls: Sequence[float]) -> None:
        """Fall by each of these, which never shrink. Together they are within the `clearance`."""
        if falls[0] == falls[-1]:
            self._sink(len(falls) * round(falls[0] * GRAIN) / GRAIN)
        else:
            self._sink(sum(round(rows * GRAIN) for rows in falls) / GRAIN)

    def drop(self) -> None:
        self.fall(self._geometry.height)

    def shift(self, step: int, *, then_drop: bool) -> bool:
        piece = self._geometry.shifted(self._bits, self.piece, step, 0)
        self.at_wall = piece is None
        if piece:
            self._put(piece)
            self._resets += 1
            if then_drop:
                self.drop()
            self._restart_rest()
        return piece is not None

    def turn(self, quarters: int) -> bool:
        old = self.piece
        turned = self._geometry.turned(self._bits, old, quarters)
        if not turned:
            return False
        piece, kick = turned
        self._put(piece, kick)
        in_place = self._geometry.kicks[old.kind, old.turn, quarters][1][0]
        if kick != in_place:
            # A kick also lifts the piece to the top of its row, until it has turned too often.
            if self._turns <= self._most_resets + _SPARE_TURNS:
                self._height = ceil(self._height) - 0.1
            self._height += kick.dy - in_place.dy
        self._turns, self._resets = self._turns + 1, self._resets + 1
        self._turn_resets = min(self._turn_resets + 1, _MOST_TURN_RESETS)
        self.excess_turns = max(0, self._turn_resets - self._most_resets - _SPARE_TURNS)
        self._restart_rest()
        return True

    def _put(self, piece: Piece, kick: Kick | None = None) -> None:
        """`kick` is kept for as long as the last movement was that turn."""
        self.piece, self.kick = piece, kick
        self.grounded = not self._geometry.fits(self._bits, piece.shape, piece.x, piece.y - 1)

    def _sink(self, rows: float) -> None:
        height = floor((self._height - rows) * GRAIN + 0.5) / GRAIN
        if height.is_integer():
            height -= 1 / GRAIN
        if down := floor(height) - floor(self._height):
            self._put(self.piece.moved(0, down))
        self._height, self.kick = height, None
        if height < self._lowest:
            self._lowest = floor(height)
            self._resets = self._turn_resets = self.excess_turns = 0

    def _restart_rest(self) -> None:
        if not self.out_of_resets:
            self.rest = 0


class FrameAutoShift:
    def __init__(self, handling: FrameHandling) -> None:
        self._handling = handling
        self.step = 0  # the direction that acts: -1, 1, or 0 while neither is down
        self._down: set[int] = set()
        self._charge, self._repeat = {-1: 0.0, 1: 0.0}, {-1: 0.0, 1: 0.0}

    def press(self, step: int, hoisted: bool) -> None:
        handling, self.step = self._handling, step
        self._down.add(step)
        self._charge[step] = handling.das - handling.dcd if hoisted else 0
        self._repeat[step] = handling.arr

    def release(self, step: int) -> None:
        self._down.discard(step)
        self._charge[step] = 0
        self.step = -step if -step in self._down else 0
        if self._handling.cancel:
            self._charge[-step], self._repeat[-step] = 0, self._handling.arr

    def cut(self) -> None:
        """Hold back both directions for a moment."""
        handling = self._handling
        for step in self._charge if handling.dcd else ():
            self._charge[step] = min(self._charge[step], handling.das - handling.dcd)
            self._repeat[step] = handling.arr

    @property
    def charging(self) -> float:
        """The frames that pass before the held direction begins to repeat."""
        return self._handling.das - self._charge[self.step]

    def advance(self, frames: float) -> int:
        """How many shifts fall due while a direction is held. The other's timers stand still."""
        step, das, arr = self.step, self._handling.das, self._handling.arr
        charge = self._charge[step]
        if charge + frames < das:
            self._charge[step] = charge + frames
            return 0
        self._charge[step], spare = das, max(0, frames - max(0, das - charge))
        self._repeat[step] += spare
        if self._repeat[step] < arr:
            return 0
        # The limit keeps the quotient finite for a tiny `arr`.
        count = int(min(self._repeat[step] / arr, 1e9)) if arr else _ACROSS
        self._repeat[step] -= arr * count
        return min(count, _ACROSS)
