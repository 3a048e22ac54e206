"""Where a piece can get to under instant gravity, which drops it after every shift and turn.

As in `reach`, a set of places is one integer for each orientation.
"""

from blocks_tk.model.geometry import Geometry, slide
from blocks_tk.model.pieces import Piece, Spin


class InstantSearch:
    """`reached` holds the places, `spun` those where a turn ends, and `upgraded` those where a
    turn that makes a spin full ends.
    """

    def __init__(self, geometry: Geometry, kind: str, turns: list[int], free: list[int]) -> None:
        self._stride, self._free = geometry.stride, free
        self._kicks = [[geometry.kicks[kind, turn, q] for q in turns] for turn in range(len(free))]
        self.reached, self.spun, self.upgraded = ([0] * len(free) for _ in range(3))

    def run(self, start: Piece, moves: int) -> None:
        """Search from a piece at rest, which has `moves` shifts and turns on each lowest row."""
        waiting, finished = [0] * len(self._free), [0] * len(self._free)
        waiting[start.turn] = self.reached[start.turn] = 1 << start.y * self._stride + start.x
        # A new lowest row restores the moves, so each row is searched afresh, from the top down.
        while any(waiting):
            row = (max(waiting).bit_length() - 1) // self._stride
            below = (1 << row * self._stride) - 1
            front = [places & ~below for places in waiting]
            waiting = [places & below for places in waiting]
            seen = [a | b for a, b in zip(finished, front, strict=True)]
            for _ in range(moves):
                front = self._after_one_move(front)
                for turn, places in enumerate(front):
                    waiting[turn] |= places & below
                    front[turn] = places & ~(below | seen[turn])
                    seen[turn] |= front[turn]
                if not any(front):
                    # The moves did not run out, so a later visit here could find nothing more.
                    finished = seen
                    break

    def _after_one_move(self, front: list[int]) -> list[int]:
        stride, free = self._stride, self._free
        moved = [0] * len(free)
        for turn, places in enumerate(front):
            if not places:
                continue
            moved[turn] |= (places << 1 | places >> 1) & free[turn]
            for target, kicks in self._kicks[turn]:
                trying = places
                for dx, dy, spin in kicks:
                    offset = dy * stride + dx
                    if landed := slide(trying, offset) & free[target]:
                        moved[target] |= landed
                        self.spun[target] |= landed
                        if spin is Spin.FULL:
                            self.upgraded[target] |= landed
                        trying ^= slide(landed, -offset)
                        if not trying:
                            break
        for turn, places in enumerate(moved):
            in_air = free[turn] << stride
            while falling := places & in_air:
                places = places ^ falling | falling >> stride
            moved[turn] = places
            self.reached[turn] |= places
        return moved
