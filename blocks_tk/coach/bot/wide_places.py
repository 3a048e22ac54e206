"""The places that are worth a look for each of many pieces, with their stacks measured by NumPy.

One search meets half of the last one's stacks again, so the latest answers are remembered.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from blocks_tk.coach.bot import wide_features
from blocks_tk.coach.bot.evaluation import SHORTLIST
from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.network import WIDTH
from blocks_tk.coach.bot.wide_features import Array
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.reach import resting_together, rows_for
from blocks_tk.model.rules import Rules

FIELD = 16  # bits for one small number in a packed key
_MOST_CELLS = 1024  # in one field, with the gaps between its rows
_ROOM_ABOVE = 8  # rows that a piece and the features' shifts need above a stack
_REMEMBERED = 6000  # shortlists, of about a kilobyte each
_MEASURED = np.dtype(
    [
        ("full", np.int64),  # a bit for each row that it clears
        ("worth", np.int32),
        ("order", np.int32),  # within a shortlist, as the plain search meets them
        *((name, np.int8) for name in ("turn", "spin", "x", "y", "perfect")),
        ("inputs", np.int16, len(Features._fields) + 2 * WIDTH + 4),
    ],
    align=True,
)

Wanted = tuple[int, str, bool, bool]
"""A stack, the piece, whether the last lock cleared rows, and whether a shortlist will do."""


class _Places(NamedTuple):
    """Placements, as an array for each of their parts."""

    owner: Array  # which of those that were wanted
    turn: Array
    spin: Array
    x: Array
    y: Array
    order: Array


class Shortlists:
    def __init__(self, rules: Rules, weights: Features, safe_height: int) -> None:
        self._rules, self._safe_height = rules, safe_height
        self._weights = np.array(weights, np.float64)
        self._known: dict[Wanted, bytes] = {}

    def of(self, wanted: Sequence[Wanted]) -> tuple[Array, Array]:
        """A `_MEASURED` for each place, and which of `wanted` it belongs to."""
        if len(self._known) > _REMEMBERED:
            self._known = dict(islice(self._known.items(), _REMEMBERED // 4, None))
        known = self._known
        if missing := [*{each: None for each in wanted if each not in known}]:
            known.update(zip(missing, self._measured(missing), strict=True))
        found = [known[each] for each in wanted]
        sizes = np.fromiter(map(len, found), np.int64) // _MEASURED.itemsize
        return np.frombuffer(b"".join(found), _MEASURED), np.arange(len(found)).repeat(sizes)

    def _measured(self, wanted: Sequence[Wanted]) -> list[bytes]:
        geometry, places = self._rules.geometry, _places(self._rules, wanted)
        if not len(places.owner):
            return [b""] * len(wanted)
        fields, kinds, _after_clear, is_short = zip(*wanted, strict=True)
        before = _columns(geometry, fields).take(places.owner, 1)
        shape = np.array([KINDS.index(kind) for kind in kinds])[places.owner] * 4 + places.turn
        on_floor = _pieces(geometry, before.dtype).take(shape * WIDTH + places.x, 1)
        stacks, full = wide_features.cleared(before | on_floor << places.y.astype(before.dtype))
        features, heights = wide_features.measure(stacks, self._safe_height)
        worth = (self._weights @ features).astype(np.int64)
        kept, order = _shortlisted(places, worth, (full == 0) & np.array(is_short)[places.owner])
        table, stacks = np.zeros(len(kept), _MEASURED), stacks.take(kept, 1)
        for name in ("turn", "spin", "x", "y"):
            table[name] = getattr(places, name)[kept]
        table["full"], table["worth"], table["order"] = full[kept], worth[kept], order
        table["perfect"] = np.bitwise_or.reduce(stacks) == 0
        measured = features.take(kept, 1), heights.take(kept, 1), worth[kept]
        table["inputs"] = wide_features.stack_inputs(stacks, *measured).T
        ends = np.bincount(places.owner[kept], minlength=len(wanted)).cumsum() * table.itemsize
        data = table.tobytes()
        return [data[start:end] for start, end in pairwise([0, *ends.tolist()])]


def _places(rules: Rules, wanted: Sequence[Wanted]) -> _Places:
    stride, by_kind = rules.geometry.stride, defaultdict(list)
    rows = rows_for(rules, (each[0] for each in wanted))
    for index, each in enumerate(wanted):
        by_kind[each[1]].append(index)
    # Each set of places in each field gets a slot of the same size.
    data, sets, sizes, owners = [], list[int](), [], []
    for kind, indexes in by_kind.items():
        resting = resting_together(rules, [wanted[index][:3:2] for index in indexes], kind, rows)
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


def _shortlisted(places: _Places, worth: Array, quiet: Array) -> tuple[Array, Array]:
    """Which places to keep, by owner, and their order. The best `quiet` ones follow all others."""
    badness = np.where(quiet, (1 << 2 * FIELD - 1) - worth, 0)
    ranked = np.argsort((places.owner << 3 * FIELD) + (badness << FIELD) + places.order)
    quiet, owner = quiet[ranked], places.owner[ranked]
    counted, sizes = quiet.cumsum(), np.bincount(owner)
    rank = counted - (counted - quiet)[(sizes.cumsum() - sizes)[owner]]
    kept = (rank <= SHORTLIST).nonzero()[0]
    order = np.where(quiet, (1 << FIELD - 1) + rank, places.order[ranked])
    return ranked[kept], order[kept]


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
