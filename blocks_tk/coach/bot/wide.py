"""The search of `search.py`, with each depth of the beam valued at once by NumPy.

It finds the same moves as a thorough plain search. Places come from the model's flood fill and
rewards from `Search.step`; `wide_places.py` measures the stacks. A node is made only when it is
asked for. Small numbers that decide an order are packed into one, which sorts far faster.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blocks_tk.coach.bot import wide_features
from blocks_tk.coach.bot.evaluation import LOST, WHOLE, Candidate, Weights
from blocks_tk.coach.bot.lockstep import Inquiry
from blocks_tk.coach.bot.search import SPARED_PIECE, Node, Search
from blocks_tk.coach.bot.wide_features import Array
from blocks_tk.coach.bot.wide_places import FIELD, Shortlists
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.position import tops_out
from blocks_tk.model.rules import Rules

_SPINS = tuple(Spin)
_BRANCH_COLUMN = 1  # of the table that `_Valuer` returns

# Once glibc has freed a block this large, it keeps smaller ones instead of handing them back to
# the system. Fetching them again at every depth would take a sixth of the search's time.
np.empty(4 * 2**20, np.uint8)


class _Branch(NamedTuple):
    """One piece to place, from one node of the beam."""

    search: Search
    node: Node
    parent: int  # its place in the beam
    held: bool
    kind: str


class WideSearch(Search):
    """For a field ten columns wide, without instant gravity."""

    thorough = True

    def expanding(self, beam: Sequence[Node]) -> Inquiry[Iterable[Node]]:
        branches = [
            _Branch(self, node, parent, held, kind)
            for parent, node in enumerate(beam or [self.root])
            for held, kind in (() if node.ended else self.choices(node))
        ]
        table = yield self._valuer, branches
        return self._ranked(beam, branches, table)

    @cached_property
    def _valuer(self) -> "_Valuer":
        return _valuer(self.rules, self.weights, self.safe_height)

    def _ranked(
        self, beam: Sequence[Node], branches: list[_Branch], table: Array
    ) -> Iterator[Node]:
        parents = {branches[branch].parent for branch in set(table[:, _BRANCH_COLUMN].tolist())}
        # Each waits for its turn, with the key that the plain search sorts it by.
        deferred = [
            (-(node := self.stranded(parent)).value, index, -1, node)
            for index, parent in enumerate(beam)
            if index not in parents
        ]
        deferred.sort(reverse=True)
        geometry = self.rules.geometry
        for value, branch, order, turn, spin, x, y, worth in map(np.ndarray.tolist, table):
            _search, start, parent, held, kind = branches[branch]
            piece = Piece(kind, turn, x, y, geometry.shapes[kind][turn])
            bits, full = geometry.cleared(start.bits | geometry.mask(piece))
            worth = LOST if tops_out(self.rules, y, bits) else worth
            candidate = Candidate(worth, bits, full, piece, _SPINS[spin])
            node = self.extended(start, held, candidate, value)
            while deferred and deferred[-1][:3] < (-value, parent, order):
                yield deferred.pop()[-1]
            if node.value == value:
                yield node
            else:  # it tops out, which the arrays do not know
                deferred.append((-node.value, parent, order, node))
                deferred.sort(reverse=True)
        yield from (node for *_key, node in reversed(deferred))


class _Valuer:
    """Values the placements of any number of searches that have the same rules and weights."""

    def __init__(self, rules: Rules, weights: Weights, safe_height: int) -> None:
        self._network = weights.network
        self._shortlists = Shortlists(rules, weights.stack, safe_height)

    def __call__(self, questions: list[list[_Branch]]) -> list[Array]:
        """For each list, a row for each placement, the best first. `_ranked` names the columns."""
        branches = [branch for own in questions for branch in own]
        places, branch = self._shortlists.of(
            [
                (node.bits, kind, node.state.chain.combo > 0, bool(node.moves))
                for _search, node, _parent, _held, kind in branches
            ]
        )
        if not len(places):
            return [np.zeros((0, 8), np.int64)] * len(questions)
        value, order = self._values(branches, places, branch), (branch << FIELD) + places["order"]
        sizes = np.array([len(own) for own in questions])
        asker = np.arange(len(sizes), dtype=np.uint8).repeat(sizes)[branch]
        ranks = np.argsort((-value << 2 * FIELD) + order)
        ranks = ranks[np.argsort(asker[ranks], kind="stable")]
        own = (places[name] for name in ("turn", "spin", "x", "y", "worth"))
        table = np.array((value, branch - (sizes.cumsum() - sizes)[asker], order, *own)).T[ranks]
        ends = np.bincount(asker, minlength=len(sizes)).cumsum().tolist()
        return [table[start:end] for start, end in pairwise([0, *ends])]

    def _values(self, branches: list[_Branch], places: Array, branch: Array) -> Array:
        steps = self._steps_of(branches, places, branch)
        reward, bonus, won = steps[:, :3].T
        outlook = places["worth"] + bonus
        if self._network:
            outlook += wide_features.corrections(self._network, places["inputs"], steps[:, 3:])
        depth = np.array([len(each.node.moves) for each in branches])[branch]
        scales = np.array(branches[0].search.scales)
        earned = np.array([each.node.earned for each in branches])[branch]
        earned += reward * scales[depth] // WHOLE
        outlook = outlook * scales[depth + 1] // WHOLE
        values: Array = earned + np.where(won, bonus + SPARED_PIECE, outlook)
        return values

    def _steps_of(self, branches: list[_Branch], places: Array, branch: Array) -> Array:
        """Each placement's reward, bonus, whether it wins, and its context for the network.

        Many placements make the same step, so each distinct one is worked out once.
        """
        numbers: dict[object, int] = {}  # equal starts all go by the first one's number
        starts = ((each.node.state, each.held, each.kind) for each in branches)
        start = np.array([numbers.setdefault(each, n) for n, each in enumerate(starts)])
        # Without grey rows it does not matter which rows are cleared, only how many.
        has_grey = np.array([bool(each.node.state.grey) for each in branches])[branch]
        full = np.where(has_grey, places["full"], (1 << np.bitwise_count(places["full"])) - 1)
        hows = start[branch] * 8 + places["spin"] * 2 + places["perfect"]
        keys, which = np.unique((hows << 3 * FIELD) + full, return_inverse=True)
        table = []
        for key in keys.tolist():
            how, cleared = divmod(key, 1 << 3 * FIELD)
            (search, node, _parent, held, kind), spin = branches[how >> 3], _SPINS[how >> 1 & 3]
            step = search.step(node.state, held, kind, _rows_of(cleared), spin, bool(how & 1))
            table.append([*step[1:], *(search.context(step.state) if self._network else ())])
        return np.array(table, np.int64).take(which, 0)


_valuer = lru_cache(4)(_Valuer)


@lru_cache(256)
def _rows_of(full: int) -> tuple[int, ...]:
    return tuple(y for y in reversed(range(full.bit_length())) if full >> y & 1)
