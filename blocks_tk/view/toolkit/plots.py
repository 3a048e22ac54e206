"""Small charts."""

from collections.abc import Callable, Sequence
from functools import partial

from blocks_tk.view.toolkit.layer import SMALL, Layer
from blocks_tk.view.toolkit.layout import Box

_MOST_BARS = 220


def trend(layer: Layer, box: Box, values: Sequence[float], label: Callable[[float], str]) -> None:
    """One or more values from left to right, with the highest and lowest named."""
    low, high = min(values), max(values)
    area = Box(box.x + 84, box.y + 10, box.width - 92, box.height - 20)

    def height(value: float) -> float:
        return area.bottom - area.height * ((value - low) / (high - low) if high > low else 0.5)

    for value in sorted({low, (low + high) / 2, high}):
        layer.line(((area.x, height(value)), (area.right, height(value))), layer.theme.raised)
        layer.text(area.x - 10, height(value), label(value), SMALL, layer.theme.dim, "e", fit=74)
    step = area.width / len(values)
    points = [(area.x + (index + 0.5) * step, height(v)) for index, v in enumerate(values)]
    if len(points) > 1:
        layer.line(points, layer.theme.accent, 2)
    for x, y in points:
        layer.rect(Box(x - 3, y - 3, 6, 6), layer.theme.accent)


def bars(
    layer: Layer,
    box: Box,
    known: Sequence[tuple[float, str]],
    total: int,
    selected: int | None,
    select: Callable[[int], object],
) -> None:
    """A (share of the height, colour) for the first of `total` things.

    Where there are too many for a bar each, a bar stands for the tallest of its group.
    """
    group = -(-max(total, 1) // _MOST_BARS)
    width = box.width / -(-max(total, 1) // group)
    lit = Box(box.x + (selected or 0) // group * width, box.y, width, box.height)
    layer.rect(lit, "" if selected is None else layer.theme.frame)
    for slot, first in enumerate(range(0, len(known), group)):
        index = max(range(first, min(first + group, len(known))), key=lambda i: known[i][0])
        share, colour = known[index]
        height, x = max(3, box.height * share), box.x + slot * width
        layer.rect(Box(x, box.bottom - height, max(width - 1.5, 1), height), colour)
        layer.hot(Box(x, box.y, width, box.height), partial(select, index))
