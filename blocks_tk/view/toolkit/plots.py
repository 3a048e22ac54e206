"""Small charts."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from time import localtime, strftime
from typing import NamedTuple

from blocks_tk.view.toolkit.layer import SMALL, TINY, Layer, Select
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.theme import mix

_MOST_BARS = 220
_DOT_ROOM = 8  # the least width that a dot needs
_LEAST_RANGE = 0.1  # of the highest value, so that a small change looks small

Bar = tuple[float, str]  # its share of the full height, and its colour


class Chart(NamedTuple):
    title: str
    lately: str  # the average of the latest games
    points: Sequence[tuple[int, float]]
    write: Callable[[float], str]  # formats a value
    if_empty: str
    is_rate: bool


class Curve(NamedTuple):
    points: Sequence[tuple[int, float]]  # the date and the value
    colour: str
    steps: bool = False  # each value holds until the next


def over_time(
    layer: Layer, box: Box, chart: Chart, dates: Sequence[int], curves: Sequence[Curve]
) -> None:
    """Draw curves over the games of `dates`, evenly spaced, so that one evening's do not pile up.

    At least one curve has a point, and the first is shaded beneath.
    """
    theme, label, last = layer.theme, chart.write, len(dates) - 1
    values = [value for curve in curves for _date, value in curve.points]
    low, high = (0, 100) if chart.is_rate else (min(values), max(values))
    if low < high:  # The axis grows only downwards, since the highest value may be 100%.
        low = min(low, high * (1 - _LEAST_RANGE))
    margin = layer.width(label(high), TINY) + 8
    area = Box(box.x + margin, box.y + 6, box.width - margin - 4, box.height - 28)

    def place(date: int, value: float) -> tuple[float, float]:
        rank = (bisect_left(dates, date) + bisect_right(dates, date) - 1) / 2
        across = max(rank, 0) / last if last else 0.5
        up = (value - low) / (high - low) if high > low else 0.5
        return area.x + area.width * across, area.bottom - area.height * up

    for value in sorted({low, high}):
        y = place(0, value)[1]
        layer.line(((area.x, y), (area.right, y)), theme.raised)
        layer.text(area.x - 8, y, label(value), TINY, theme.dim, "e")
    _dates(layer, area._replace(y=box.bottom - 12, height=12), box.x, dates)
    for curve in curves:
        if not (points := [place(*point) for point in curve.points]):
            continue
        path = points
        if curve.steps and last:
            ends = [*(x for x, _y in points[1:]), area.right]
            path = [(at, y) for (x, y), to in zip(points, ends, strict=True) for at in (x, to)]
        if curve is curves[0]:
            floor = (path[-1][0], area.bottom), (path[0][0], area.bottom)
            layer.polygon([*path, *floor], mix(theme.panel, curve.colour, 0.16))
        layer.line([*path, path[-1]], curve.colour, 2)
        for x, y in points if len(points) * _DOT_ROOM <= area.width else points[-1:]:
            layer.rect(Box(x - 2.5, y - 2.5, 5, 5), curve.colour)


def _dates(layer: Layer, axis: Box, left: float, dates: Sequence[int]) -> None:
    """Label the time axis: only its ends if it is narrow, and with hours if it spans few days."""
    start, end, dim = dates[0], dates[-1], layer.theme.dim
    gaps = max(1, min(int(axis.width // 170), len(dates) - 1)) if end > start else 0
    form = "%m-%d %H:%M" if end - start < (gaps + 1) * 86_400 else "%Y-%m-%d"
    if not gaps:
        layer.text(axis.centre, axis.middle, strftime(form, localtime(end)), TINY, dim, "center")
        return
    for n in range(gaps + 1):
        text = strftime(form, localtime(dates[(len(dates) - 1) * n // gaps]))
        x = left if not n and gaps == 1 else axis.x + axis.width * n / gaps
        anchor = "e" if n == gaps else "center" if n else "w"
        layer.text(x, axis.middle, text, TINY, dim, anchor, (axis.right - left) / 2 - 4)


def bars(
    layer: Layer, box: Box, known: Sequence[Bar], total: int, lit: int | None, pick: Select
) -> None:
    """Draw a bar chart with room for `total` bars. The first ones are `known`.

    Where there are too many for a bar each, a bar stands for the tallest of its group.
    """
    group = -(-max(total, 1) // _MOST_BARS)
    width = box.width / -(-max(total, 1) // group)
    behind = Box(box.x + (lit or 0) // group * width, box.y, width, box.height)
    layer.rect(behind, "" if lit is None else layer.theme.frame)
    for slot, first in enumerate(range(0, len(known), group)):
        index = max(range(first, min(first + group, len(known))), key=lambda i: known[i][0])
        share, colour = known[index]
        height, x = max(3, box.height * share), box.x + slot * width
        layer.rect(Box(x, box.bottom - height, max(width - 1.5, 1), height), colour)
        layer.hotspot(Box(x, box.y, width, box.height), partial(pick, index))


def legend(layer: Layer, right: float, y: float, entries: Sequence[tuple[str, str]]) -> None:
    """Name the curves in their colours. The first stands furthest to the right."""
    for text, colour in entries:
        layer.text(right, y, text, SMALL, colour, "e")
        right -= layer.width(text, SMALL) + 30
        layer.rect(Box(right + 14, y - 1, 11, 3), colour)
