"""The search of `search.py`, with each depth of the beam valued at once by NumPy.

It finds the same moves as a thorough plain search. Places come from the model's flood fill and
rewards from `Search.step`; only the stacks are measured here. A node is made only when it is asked
for. Where several small numbers decide an order, they are packed into one, which sorts far faster.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from blocks_tk.coach.bot import wide_features
from blocks_tk.coach.bot.evaluation import LOST, SHORTLIST, WHOLE, Candidate
from blocks_tk.coach.bot.network import WIDTH
from blocks_tk.coach.bot.search import SPARED_PIECE, Node, Search, SearchState
from blocks_tk.coach.bot.wide_features import Array
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.pieces import KINDS, Piece, Spin
from blocks_tk.model.position import tops_out
from blocks_tk.model.reach import resting_together, rows_for

_SPINS = tuple(Spin)
_FIELD = 16  # bits for one small number in a packed key
_MOST_CELLS = 1024  # in one field, with the gaps between its rows
_BRANCH_ROW = 1  # of the table that `_valued` returns
_ROOM_ABOVE = 8  # rows that a piece and the features' shifts need above a stack

# Once glibc has freed a block this large, it keeps smaller ones instead of handing them back to
# the system. Fetching them again at every depth would take a sixth of the search's time.
np.empty(4 * 2**20, np.uint8)


class _Branch(NamedTuple):
    """One piece to place, from one node of the beam."""

    parent: int
    held: bool
    kind: str


class _Places(NamedTuple):
    """Placements, as an array for each of their parts."""

    branch: Array
    turn: Array
    spin: Array
    x: Array
    y: Array
    order: Array  # within a branch, as the plain search meets them

    def take(self, which: Array) -> "_Places":
        return _Places(*(part[which] for part in self))


class WideSearch(Search):
    """For a field ten columns wide, without instant gravity."""

    thorough = True

    def first_moves(self) -> Iterable[Node]:
        return self._ranked([self.root], every=True)

    def successors(self, beam: Sequence[Node]) -> Iterable[Node]:
        return self._ranked(beam, every=False)

    def _ranked(self, beam: Sequence[Node], every: bool) -> Iterator[Node]:
        """Unless `every` placement is wanted, each branch has only its shortlist."""
        branches = [
            _Branch(parent, held, kind)
            for parent, node in enumerate(beam)
            for held, kind in (() if node.ended else self.choices(node))
        ]
        table = self._valued(beam, branches, every)
        parents = {branches[branch].parent for branch in set(table[_BRANCH_ROW].tolist())}
        # Each waits for its turn, with the key that the plain search sorts it by.
        deferred = [
            (-(node := self.stranded(parent)).value, index, -1, node)
            for index, parent in enumerate(() if every else beam)
            if index not in parents
        ]
        deferred.sort(reverse=True)
        geometry = self.rules.geometry
        for value, branch, turn, spin, x, y, order, worth in map(np.ndarray.tolist, table.T):
            parent, held, kind = branches[branch]
            piece = Piece(kind, turn, x, y, geometry.shapes[kind][turn])
            bits, full = geometry.cleared(beam[parent].bits | geometry.mask(piece))
            worth = LOST if tops_out(self.rules, y, bits) else worth
            candidate = Candidate(worth, bits, full, piece, _SPINS[spin])
            node = self.extended(beam[parent], held, candidate, value)
            while deferred and deferred[-1][:3] < (-value, parent, order):
                yield deferred.pop()[-1]
            if node.value == value:
                yield node
            else:  # it tops out, which the arrays do not know
                deferred.append((-node.value, parent, order, node))
                deferred.sort(reverse=True)
        yield from (node for *_key, node in reversed(deferred))

    def _valued(self, beam: Sequence[Node], branches: Sequence[_Branch], every: bool) -> Array:
        """A column for each placement, the best first. `_ranked` names its rows."""
        geometry, weights = self.rules.geometry, self.weights
        places = self._places(beam, branches)
        if not len(places.branch):
            return np.zeros((8, 0), np.int64)
        parents, _held, kinds = zip(*branches, strict=True)
        parent = np.array(parents)
        before = _columns(geometry, [node.bits for node in beam]).take(parent[places.branch], 1)
        shape = np.array([KINDS.index(kind) for kind in kinds])[places.branch] * 4 + places.turn
        on_floor = _pieces(geometry, before.dtype).take(shape * WIDTH + places.x, 1)
        pieces = on_floor << places.y.astype(before.dtype)
        stacks, full = wide_features.cleared(before | pieces)
        features, heights = wide_features.measure(stacks, self.safe_height)
        worth = (np.array(weights.stack, np.float64) @ features).astype(np.int64)
        kept, order = _shortlisted(places, worth, (full == 0) & (not every))
        places, stacks, worth = places.take(kept), stacks.take(kept, 1), worth[kept]
        starts = [(beam[index].state, held, kind) for index, held, kind in branches]
        perfect = np.bitwise_or.reduce(stacks) == 0
        reward, bonus, won, contexts = self._steps_of(starts, places, full[kept], perfect)
        outlook = worth + bonus
        if weights.network:
            measured = stacks, features.take(kept, 1), heights.take(kept, 1), worth
            outlook += wide_features.corrections(weights.network, *measured, contexts)
        depth = len(beam[parents[0]].moves)
        earned = np.array([node.earned for node in beam])[parent[places.branch]]
        earned += reward * self.scales[depth] // WHOLE
        outlook = outlook * self.scales[depth + 1] // WHOLE
        value = earned + np.where(won, bonus + SPARED_PIECE, outlook)
        table = np.array((value, *places._replace(order=order), worth))
        ranked: Array = table.take(np.argsort((-value << 2 * _FIELD) + order), 1)
        return ranked

    def _places(self, beam: Sequence[Node], branches: Sequence[_Branch]) -> _Places:
        rules, stride = self.rules, self.rules.geometry.stride
        rows, by_kind = rows_for(rules, (node.bits for node in beam)), defaultdict(list)
        for index, branch in enumerate(branches):
            by_kind[branch.kind].append(index)
        # Each set of places in each field gets a slot of the same size.
        data, sets, sizes, owners = [], list[int](), [], []
        for kind, indexes in by_kind.items():
            nodes = (beam[branches[index].parent] for index in indexes)
            stacks = [(node.bits, node.state.chain.combo > 0) for node in nodes]
            resting = resting_together(rules, stacks, kind, rows)
            for number, (turn, found, spin) in enumerate(resting):
                if found:
                    data.append(found.to_bytes(len(indexes) * rows * stride // 8, "little"))
                    sets += number, turn, spin
                    sizes.append(len(indexes))
                    owners += indexes
        bits = np.unpackbits(np.frombuffer(b"".join(data), np.uint8), bitorder="little")
        slot, cell = np.divmod(bits.view(bool).nonzero()[0], rows * stride)
        by_slot = np.array(sets, np.int64).reshape(-1, 3).T.repeat(sizes, 1)
        number, turn_of, spin_of = by_slot.take(slot, 1)
        y, x = np.divmod(cell, stride)
        order = (number + 1) * _MOST_CELLS - 1 - cell
        return _Places(np.array(owners, np.int64)[slot], turn_of, spin_of, x, y, order)

    def _steps_of(
        self,
        starts: list[tuple[SearchState, bool, str]],
        places: _Places,
        full: Array,
        perfect: Array,
    ) -> tuple[Array, Array, Array, Array]:
        """Each placement's reward, bonus, whether it wins, and its context for the network.

        Many placements make the same step, so each distinct one is worked out once.
        """
        numbers: dict[object, int] = {}  # equal starts all go by the first one's number
        start = np.array([numbers.setdefault(each, n) for n, each in enumerate(starts)])
        if not self.sight.grey:  # then it does not matter which rows are cleared, only how many
            full = (1 << np.bitwise_count(full)) - 1
        hows = start[places.branch] * 8 + places.spin * 2 + perfect
        keys, which = np.unique((hows << 3 * _FIELD) + full.astype(np.int64), return_inverse=True)
        table = []
        for key in keys.tolist():
            how, cleared = divmod(key, 1 << 3 * _FIELD)
            (state, held, kind), spin = starts[how >> 3], _SPINS[how >> 1 & 3]
            state, *figures = self.step(state, held, kind, _rows_of(cleared), spin, bool(how & 1))
            table.append([*figures, *(self.context(state) if self.weights.network else ())])
        columns = np.array(table, np.int64).T.take(which, 1)
        return columns[0], columns[1], columns[2], columns[3:]


@lru_cache(256)
def _rows_of(full: int) -> tuple[int, ...]:
    return tuple(y for y in reversed(range(full.bit_length())) if full >> y & 1)


def _shortlisted(places: _Places, worth: Array, quiet: Array) -> tuple[Array, Array]:
    """Which places to keep, and their order. A branch's best `quiet` ones follow all its others."""
    order = (places.branch << _FIELD) + places.order
    calm = quiet.nonzero()[0]
    key = (places.branch[calm] << 3 * _FIELD) - (worth[calm] << _FIELD) + places.order[calm]
    calm = calm[np.argsort(key)]
    branch = places.branch[calm]
    rank = np.arange(len(calm)) - np.searchsorted(branch, branch)
    order[calm] = (branch << _FIELD) + (1 << _FIELD - 1) + rank
    kept = np.concatenate(((~quiet).nonzero()[0], calm[rank < SHORTLIST]))
    return kept, order[kept]


def _columns(geometry: Geometry, stacks: Sequence[int]) -> Array:
    rows = (geometry.stack_height(max(stacks)) + 1) // 2 * 2
    data = b"".join(bits.to_bytes(rows * geometry.stride // 8, "little") for bits in stacks)
    cells = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    grids = cells.reshape(len(stacks), rows, geometry.stride)[:, :, :WIDTH]
    columns: Array = (2.0 ** np.arange(rows) @ grids).T
    return columns.astype(np.uint32 if rows + _ROOM_ABOVE <= 32 else np.uint64, order="C")


@cache
def _pieces(geometry: Geometry, dtype: np.dtype[np.unsignedinteger]) -> Array:
    """Each kind of piece in each orientation and column, lying on the floor."""
    table = np.zeros((WIDTH, len(KINDS), 4, WIDTH), dtype)
    for kind, shapes in geometry.shapes.items():
        for turn, shape in enumerate(shapes):
            for x in range(WIDTH - shape.width + 1):
                for dx, dy in shape.cells:
                    table[x + dx, KINDS.index(kind), turn, x] |= 1 << dy
    return table.reshape(WIDTH, -1)
