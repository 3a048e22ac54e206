"""What a stack is worth for each aim, and which places for a piece are worth a deeper look.

`python -m tests.benchmarks.tune` makes the tuned weights.
"""

from functools import lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from blocks_tk.coach.bot.features import FeatureCounter, Features
from blocks_tk.coach.bot.network import Network
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.position import spawn, tops_out
from blocks_tk.model.reach import resting
from blocks_tk.model.rules import Rules

WHOLE = 256
LOST = -1_000_000
SHORTLIST = 6
_REMEMBERED = 256  # shortlists; one move's search meets many of the last one's stacks again


class Rewards(NamedTuple):
    """The worth of what happens on the way to a stack."""

    line: int = 0
    burn: int = 0  # a clear that is neither a quad nor a spin
    points: int = 0  # for each 100, at the first level
    attack: int = 0
    dug: int = 0
    wasted_t: int = 0  # a T that clears nothing by a spin
    back_to_back: int = 0  # ending the line with the chain alive
    held_t: int = 0
    held_i: int = 0
    on_the_way: int = 0  # the percentage of each stack's worth that counts although play goes on
    combo: int = 0  # for each clear before it in an unbroken run


class Weights(NamedTuple):
    stack: Features
    play: Rewards
    network: Network | None = None  # it adds what the hand-made weights miss
    discount: int = WHOLE  # what is left of a reward that comes one move later

    @property
    def hole(self) -> int:
        """What one sealed hole costs. The review measures losses in these."""
        stack = self.stack
        cost = stack.holes + stack.sealed + stack.hole_rows + stack.buried + stack.lid
        return -cost * (100 + self.play.on_the_way) // 100


# The weight of each feature in CLEAN, DIG, SCORE and QUADS.
_STACK_WEIGHTS = {
    "holes": (-220, -48, -103, -191),
    "sealed": (-80, -45, -80, -143),
    "hole_rows": (-160, -436, -265, -225),
    "buried": (-12, -12, -20, -27),
    "lid": (-14, -78, -10, -27),
    "transitions": (-4, -81, -17, -10),
    "bumps": (-14, -9, -8, -20),
    "steps": (-12, -11, -18, -22),
    "cliffs": (-10, -18, -5, -28),
    "misfits": (-10, -14, -20, -48),
    "pits": (-24, -8, -13, -51),
    "shafts": (-60, -26, -44, -90),
    "ready": (4, 0, 43, 40),
    "right_well": (0, 0, 0, 71),
    "overdepth": (0, 0, 0, -22),
    "height": (-6, -13, -12, -19),
    "danger": (-10, -7, -13, -25),
    "spike": (-30, -9, -15, -29),
    "slot_0": (-90, -176, 82, 0),
    "slot_1": (-60, -191, 125, 0),
    "slot_2": (-30, -238, 339, 0),
    "slot_3": (-30, -454, 452, 0),
}


def _column(index: int) -> Features:
    return Features(**{name: row[index] for name, row in _STACK_WEIGHTS.items()})


# Set by judgement, not tuned: almost any weights survive, and these also say what clean stacking
# is. One well, a T-slot and a stack of middling height cost next to nothing.
CLEAN = Weights(_column(0), Rewards(line=10, on_the_way=60))
DIG = Weights(_column(1), Rewards(line=11, dug=293, on_the_way=9))
SCORE = Weights(
    _column(2),
    Rewards(
        line=-35,
        burn=-84,
        points=29,
        attack=61,
        wasted_t=-137,
        back_to_back=178,
        held_t=57,
        held_i=21,
        on_the_way=8,
    ),
)
ATTACK = SCORE  # tuning it under garbage gained nothing on unseen seeds
# Tuned, and then made readier to burn rows, which it needs to survive at speed.
QUADS = Weights(_column(3), Rewards(line=-120, burn=-27, points=114, on_the_way=18))


def learned(network: Network) -> Weights:
    """Weights for a network. If stacks on the way cost nothing, it learns to build too high."""
    return Weights(SCORE.stack, SCORE.play._replace(on_the_way=10), network, discount=238)


def weights_for(rules: Rules, aim: Aim) -> Weights:
    if aim is Aim.SCORE:
        return SCORE if rules.geometry.spinners else QUADS
    return {Aim.DIG: DIG, Aim.ATTACK: ATTACK}.get(aim, CLEAN)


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
        spawn_row = min(piece.y for piece in rules.geometry.spawns.values())
        self._spawn_bit = 1 << spawn_row * rules.geometry.stride
        self.shortlist = lru_cache(_REMEMBERED)(self._shortlist)

    def worth(self, bits: int) -> int:
        return sum(map(mul, self._weights, self.counter.measure(bits)))

    def candidate(self, bits: int, piece: Piece, spin: Spin) -> Candidate:
        geometry = self._rules.geometry
        after, rows = geometry.cleared(bits | geometry.mask(piece))
        lost = tops_out(self._rules, piece.y, after)
        return Candidate(LOST if lost else self.worth(after), after, rows, piece, spin)

    def blocked_out(self, bits: int, kind: str, after_clear: bool) -> bool:
        if bits < self._spawn_bit:
            return False
        piece = spawn(self._rules, bits, kind, after_clear=after_clear)
        return piece is None or bool(bits & self._rules.geometry.mask(piece))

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
