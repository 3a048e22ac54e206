"""What a stack is worth, and which places for a piece are worth a deeper look."""

from functools import lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from blocks_tk.coach.bot.features import FeatureCounter, Features
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.position import spawn, tops_out
from blocks_tk.model.reach import resting
from blocks_tk.model.rules import Rules

LOST = -1_000_000
SHORTLIST = 6
_REMEMBERED = 256  # shortlists; one move's search meets many of the last one's stacks again


class Candidate(NamedTuple):
    worth: int  # of the stack that it leaves
    bits: int  # that stack
    rows: tuple[int, ...]  # cleared
    piece: Piece
    spin: Spin


class Evaluator:
    def __init__(self, rules: Rules, weights: Features, safe_height: int, thorough: bool) -> None:
        self._rules, self._weights, self._thorough = rules, weights, thorough
        self.counter = FeatureCounter(rules.geometry, safe_height)
        self._spawn_row = min(piece.y for piece in rules.geometry.spawns.values())
        self.shortlist = lru_cache(_REMEMBERED)(self._shortlist)

    def worth(self, bits: int) -> int:
        return sum(map(mul, self._weights, self.counter.measure(bits)))

    def candidate(self, bits: int, piece: Piece, spin: Spin) -> Candidate:
        geometry = self._rules.geometry
        after, rows = geometry.cleared(bits | geometry.mask(piece))
        lost = tops_out(self._rules, piece.y, after)
        return Candidate(LOST if lost else self.worth(after), after, rows, piece, spin)

    def blocked_out(self, bits: int, kind: str, after_clear: bool) -> bool:
        geometry = self._rules.geometry
        if geometry.stack_height(bits) <= self._spawn_row:
            return False
        piece = spawn(self._rules, bits, kind, after_clear=after_clear)
        return piece is None or bool(bits & geometry.mask(piece))

    def _shortlist(self, bits: int, kind: str, after_clear: bool, instant: bool) -> list[Candidate]:
        """The places worth looking beyond: all that clear rows, and the best of the rest."""
        geometry, weights, measure = self._rules.geometry, self._weights, self.counter.measure
        stride, left = geometry.stride, geometry.left_column
        shapes, empty, full = geometry.shapes[kind], geometry.field & ~bits, left << geometry.width
        chosen, quiet, gaping = [], [], []
        found = resting(self._rules, bits, kind, after_clear=after_clear, instant=instant)
        for turn, places, spin in found:
            mask = shapes[turn].mask
            underside = mask & ~(mask << stride)
            while places:
                index = places.bit_length() - 1
                places ^= 1 << index
                after = bits | mask << index
                gap = underside << index >> stride & empty
                if after + left & full:
                    chosen.append((0, index, turn, spin))
                elif gap and not self._thorough and (gap & gap - 1 or gap >> stride & empty):
                    # Covering two cells at once is seldom right, and measuring is the main cost.
                    gaping.append((0, index, turn, spin))
                else:
                    quiet.append((sum(map(mul, weights, measure(after))), index, turn, spin))
        quiet.sort(key=itemgetter(0), reverse=True)
        candidates = []
        for _, index, turn, spin in chosen if quiet else chosen + gaping:
            piece = Piece(kind, turn, index % stride, index // stride, shapes[turn])
            candidates.append(self.candidate(bits, piece, spin))
        for worth, index, turn, spin in quiet[:SHORTLIST]:
            piece = Piece(kind, turn, index % stride, index // stride, shapes[turn])
            after = bits | shapes[turn].mask << index
            worth = LOST if tops_out(self._rules, piece.y, after) else worth
            candidates.append(Candidate(worth, after, (), piece, spin))
        return candidates


evaluator = lru_cache(maxsize=4)(Evaluator)
