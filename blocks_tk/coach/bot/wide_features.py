"""The counts of `features.py` and the network's value, for thousands of stacks at once.

A batch of stacks is an array with a row for each column of the field and a column for each stack.
Bit y of an entry is the cell in row y. Stacks are picked with `take`, which keeps the rows
contiguous in memory, as indexing does not.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy import bitwise_count  # NumPy 1 lacks it, and so fails here and not in a search
from numpy.typing import NDArray

from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.network import SPAWN_COLUMNS, STEEPEST, WIDTH, WORTH_SHIFT, Network
from blocks_tk.model.scoring import QUAD

Array = NDArray[Any]

_PAD = 2  # empty columns beyond each wall, so that a neighbour can be read by slicing
_COLUMNS = np.arange(WIDTH, dtype=np.int16)[:, None]
_INDEX = {name: index for index, name in enumerate(Features._fields)}


def cleared(stacks: Array) -> tuple[Array, Array]:
    """The stacks without their full rows, and a bit for each row that was full."""
    full = np.bitwise_and.reduce(stacks)
    if len(which := full.nonzero()[0]):
        stacks, rows, some = stacks.copy(), full[which], stacks.take(which, 1)
        while rows.any():
            lowest = rows & -rows
            below = lowest - 1  # every row, if none is left to clear
            some, rows = some & below | some >> 1 & ~below, (rows ^ lowest) >> 1
        stacks[:, which] = some
    return stacks, full


def measure(stacks: Array, safe_height: int) -> tuple[Array, Array]:
    """A row for each of `Features`, and the height of each column."""
    counts = np.zeros((len(Features._fields), stacks.shape[1]), np.int16)
    shade = _shaded(stacks)
    real_heights = bitwise_count(shade).astype(np.int16)
    counts[_INDEX["danger"]] = np.maximum(real_heights.max(0) - safe_height, 0) ** 2
    counts[_INDEX["spike"]] = _sum(np.maximum(real_heights[SPAWN_COLUMNS] - safe_height, 0))
    stacks = _with_slots_filled(stacks, shade, counts[_INDEX["slot_0"] :])
    heights = bitwise_count(shade).astype(np.int16)
    area = np.bitwise_or.reduce(shade)
    empty = stacks ^ area
    empty[:-1] &= ~empty[1:]
    counts[_INDEX["transitions"]] = _count(empty)
    if len(holed := (shade != stacks).any(0).nonzero()[0]):
        hollows = _hollows(stacks.take(holed, 1), shade.take(holed, 1), area[holed])
        counts[: len(hollows), holed] = hollows
    counts[_INDEX["bumps"] : _INDEX["danger"]] = _surface(stacks, heights)
    return counts, real_heights


def stack_inputs(stacks: Array, features: Array, heights: Array, worth: Array) -> Array:
    """What the network is told of each stack, as in `network.py`."""
    even = np.array([0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA] * (WIDTH // 2), np.uint64)
    cells, dark = _count(stacks), _count(stacks & even.astype(stacks.dtype)[:, None])
    extremes = heights[SPAWN_COLUMNS].max(0), heights.min(0)
    others = cells, abs(2 * dark - cells), *extremes, worth >> WORTH_SHIFT
    steps = np.maximum(np.minimum(heights[1:] - heights[:-1], STEEPEST), -STEEPEST)
    return np.concatenate((features, heights, steps, others), dtype=np.int16)


def corrections(network: Network, stacks: Array, contexts: Array) -> Array:
    """The network's values. Both kinds of input have a row for each stack.

    Floats hold these whole numbers exactly, and multiply far faster than NumPy's integers.
    """
    values: Array = np.concatenate((stacks, contexts), 1, dtype=np.float64)
    for index, (weights, biases) in enumerate(_scaled_layers(network)):
        values = (np.maximum(values, 0, out=values) if index else values) @ weights
        values += biases
        np.floor(values, out=values)
    result: Array = values[:, 0].astype(np.int64)
    return result


@cache
def _scaled_layers(network: Network) -> list[tuple[Array, Array]]:
    """Dividing by a power of two loses nothing, so each layer's shift is done in advance."""
    return [
        (np.array(weights) / 2**shift, np.array(biases) / 2**shift)
        for weights, biases, shift in network.layers
    ]


def _sum(numbers: Array) -> Array:
    total: Array = np.add.reduce(numbers, dtype=np.int16)
    return total


def _count(cells: Array) -> Array:
    return _sum(bitwise_count(cells))


def _shaded(stacks: Array) -> Array:
    shade: Array = stacks | stacks >> 1
    reach = 2
    while reach < stacks.itemsize * 8:
        shade |= shade >> reach
        reach += reach
    return shade


def _padded(cells: Array) -> Array:
    padded = np.zeros((WIDTH + 2 * _PAD, cells.shape[1]), cells.dtype)
    padded[_PAD:-_PAD] = cells
    return padded


def _beside(padded: Array, dx: int) -> Array:
    """For each column, the one that lies `dx` to its right."""
    return padded[_PAD + dx : _PAD + dx + WIDTH]


def _with_slots_filled(stacks: Array, shade: Array, slots: Array) -> Array:
    """Put a T into each slot in turn, and count it in `slots`. `shade` is kept up to date."""
    which, stacks = (shade != stacks).any(0).nonzero()[0], stacks.copy()
    while len(which):
        some = stacks.take(which, 1)
        found, pieces, upright = _slots(some, shade.take(which, 1))
        if not len(found):
            break
        filled = some.take(found, 1) | pieces
        after, full = cleared(filled)
        rows = bitwise_count(full)
        counted = (rows > 1) | ~upright
        which, after = which[found][counted], np.where(rows > 1, after, filled).compress(counted, 1)
        slots[np.minimum(rows[counted], 3), which] += 1
        stacks[:, which], shade[:, which] = after, (after_shade := _shaded(after))
        which = which[(after != after_shade).any(0)]
    return stacks


def _slots(stacks: Array, shade: Array) -> tuple[Array, Array, Array]:
    """Which stacks have a slot; and for those, the lowest one's cells and whether it is upright."""
    filled, holes = _padded(stacks), _padded(shade ^ stacks)
    sky = _padded(shade ^ np.bitwise_or.reduce(shade))
    roofed, resting = holes & filled >> 1, filled << 1  # cells under a filled one, and on one
    own = _beside(sky, 0)
    notch = own & own << 1 & _beside(resting, -1) & _beside(resting, 1)
    notch &= _beside(roofed, -1) & _beside(sky, 1) | _beside(roofed, 1) & _beside(sky, -1)
    upright, own = ~notch.any(0), _beside(holes, 0)
    shaft = own & own << 1 & own >> 1 & own >> 2 & stacks >> 3
    centres, right = notch, shaft
    if shaft.any():
        nook, open_sky = roofed & resting, sky >> 2
        left, right = (
            shaft & _beside(nook, dx) & _beside(open_sky, dx) & _beside(open_sky, 2 * dx)
            for dx in (-1, 1)
        )
        centres = np.where(upright, left | right, notch)
    rows = np.bitwise_or.reduce(centres)
    found = rows.nonzero()[0]
    row, upright = rows[found] & -rows[found], upright[found]
    x, each = (centres.take(found, 1) & row != 0).argmax(0), np.arange(len(found))
    points_right = right[x, found] & row != 0
    pieces = np.zeros((WIDTH + 2 * _PAD, len(found)), stacks.dtype)
    pieces[x + _PAD, each] = row | row >> 1 | (row << 1) * upright
    pieces[x + _PAD - 1, each] = row * ~(upright & points_right)
    pieces[x + _PAD + 1, each] = row * (~upright | points_right)
    return found, pieces[_PAD:-_PAD], upright


def _hollows(stacks: Array, shade: Array, area: Array) -> tuple[Array, ...]:
    holes, sky = shade ^ stacks, _padded(shade ^ area)
    beside_sky = _beside(sky, 1) & _beside(sky, 2) | _beside(sky, -1) & _beside(sky, -2)
    above = holes | holes << 1
    above |= above << 2
    above |= above << 4
    rows = np.bitwise_or.reduce(holes)
    highest = bitwise_count(_shaded(rows) >> 1)
    lid = (stacks >> highest) * (holes >> highest)
    sealed, buried = holes & ~beside_sky, above & stacks
    return _count(holes), _count(sealed), bitwise_count(rows), _count(buried), _count(lid)


def _surface(stacks: Array, heights: Array) -> tuple[Array, ...]:
    """The features from `bumps` to `height`."""
    top = heights.max(0)
    rims = np.empty_like(heights)
    rims[0], rims[-1] = heights[1], heights[-2]
    np.minimum(heights[:-2], heights[2:], out=rims[1:-1])
    wells = np.maximum(rims - heights, 0)
    # The main well is the deepest; of equal ones the lowest, and then the leftmost.
    ranks = (wells.astype(np.int32) << 10) - (heights << 4) - _COLUMNS
    main = ranks == ranks.max(0)
    filling = wells * main
    depth, others, level = _sum(filling), wells - filling, heights + filling
    bumps, rises = abs(level[1:] - level[:-1]), heights[1:] - heights[:-1]
    misfits = 3 - _sum(np.array([(rises == rise).any(0) for rise in (0, 1, -1)]))
    cells = ((1 << filling.astype(stacks.dtype)) - 1) << heights.astype(stacks.dtype)
    ready = bitwise_count(np.bitwise_and.reduce(stacks | cells) & np.bitwise_or.reduce(cells))
    steps, pits = np.maximum(bumps - 1, 0), np.maximum(others - 1, 0)
    roughness = _sum(bumps), _sum(steps), _sum(np.maximum(steps - 1, 0)), misfits
    other_wells = _sum(pits), _sum(np.maximum(pits - 1, 0))
    main_well = np.minimum(ready, QUAD), np.minimum(filling[-1], QUAD), np.maximum(depth - QUAD, 0)
    return *roughness, *other_wells, *main_well, top
