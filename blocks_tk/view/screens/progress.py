"""Progress's plots over real dates, and its choice of a list."""

from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.i18n import _, day
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.layer import SMALL, STRONG, TINY, Layer, Select
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.plots import Chart, Curve

_MOST_BESTS = 8
_GAP = 10
_HUES = "SLTJO"  # of the small plots
_FINE_PRINT = TINY._replace(size=10)


class Charts(NamedTuple):
    dates: Sequence[int]  # of the games in the period
    figures: Sequence[Chart]  # the score or the time comes first
    bests: Sequence[tuple[int, float, str]]  # the date, value and text of each, oldest first
    levels: Sequence[tuple[str, int, int]]  # each opponent's name, and the wins and losses
    ranked: bool  # without a best list, the first figure and the bests are left out


def draw_charts(layer: Layer, area: Box, charts: Charts) -> None:
    result, *others = charts.figures
    others = [chart for chart in others if chart.points] or others[:1]
    top, bottom = area.cut_top(area.height * 0.56, _GAP)
    boxes = bottom.columns(len(others), _GAP)
    if not charts.ranked:
        counts = [count for count in (len(others) // 2, -(-len(others) // 2)) if count]
        rows = zip(area.rows(len(counts), _GAP), counts, strict=True)
        boxes = [box for row, count in rows for box in row.columns(count, _GAP)]
    for chart, box, hue in zip(others, boxes, _HUES, strict=False):
        _draw_small(layer, box, chart, charts.dates, layer.theme.ink(hue))
    if charts.ranked:
        quarter, top = top.cut_right(top.columns(4, _GAP)[0].width, _GAP)
        if charts.levels:
            top, levels = top.columns(2, _GAP)
            _draw_levels(layer, levels, charts.levels)
        _draw_result(layer, top, result, charts)
        _draw_bests(layer, quarter, charts)


def _draw_small(layer: Layer, box: Box, chart: Chart, dates: Sequence[int], colour: str) -> None:
    area = _panel(layer, box, chart.title, "" if chart.points else chart.if_empty)
    if chart.points:
        lately = chart.lately if chart.is_rate else _("Median {value}", value=chart.lately)
        layer.text(box.right - 14, box.y + 19, lately, STRONG, colour, "e")
        plots.over_time(layer, area, chart, dates, [Curve(chart.points, colour)])


def _draw_result(layer: Layer, box: Box, chart: Chart, charts: Charts) -> None:
    theme = layer.theme
    area = _panel(layer, box, chart.title, "" if chart.points else chart.if_empty)
    if not chart.points:
        return
    median = _("Median {value}", value=chart.lately)
    names = (_("Best so far"), theme.warn), (median, theme.accent)
    plots.legend(layer, box.right - 14, box.y + 19, names)
    # A best from before the period is where its line begins.
    start, end = charts.dates[0], charts.dates[-1]
    steps = {max(date, start): value for date, value, _text in charts.bests if date <= end}
    curves = Curve(chart.points, theme.accent), Curve(list(steps.items()), theme.warn, steps=True)
    plots.over_time(layer, area, chart, charts.dates, curves)


def _draw_bests(layer: Layer, box: Box, charts: Charts) -> None:
    bests, title = charts.bests[::-1], _("History of your best")
    area = _panel(layer, box, title, "" if bests else _("No personal best yet"))
    for index, (date, _value, text) in enumerate(bests[: min(int(area.height // 26), _MOST_BESTS)]):
        y = area.y + 13 + 26 * index
        style, colour = (SMALL, "") if index else (STRONG, layer.theme.warn)
        layer.text(area.x + 4, y, day(date), TINY, layer.theme.dim)
        layer.text(area.right - 2, y, text, style, colour, "e", area.width - 84)


def _draw_levels(layer: Layer, box: Box, levels: Sequence[tuple[str, int, int]]) -> None:
    """Draw wins as bars that rise from a row of the opponents, and losses hanging from it."""
    theme, area = layer.theme, _panel(layer, box, _("By opponent"), "")
    names = (_("Lost"), theme.bad), (_("Won"), theme.good)
    plots.legend(layer, box.right - 14, box.y + 19, names)
    unit = (area.height / 2 - 26) / max(1, *(max(counts) for _name, *counts in levels))
    for index, column in enumerate(area.columns(len(levels), 4)):
        name, wins, losses = levels[index]
        ink = "" if wins or losses else theme.dim
        layer.centred(column, area.middle, name, SMALL, ink)
        for count, direction, colour in ((wins, -1, theme.good), (losses, 1, theme.bad)):
            if count:
                height = max(count * unit, 2)
                middle = area.middle + direction * (11 + height / 2)
                layer.rect(Box(column.x + 4, middle - height / 2, column.width - 8, height), colour)
                y = middle + direction * (height / 2 + 8)
                layer.centred(column, y, str(count), TINY, colour)


def _panel(layer: Layer, box: Box, title: str, notice: str) -> Box:
    """Draw a chart's frame, with the `notice` of an empty one. Returns the room for the chart."""
    area = widgets.panel(layer, box, title).inset(12, 4)
    if notice:
        text = area.around(box.width - 28, layer.height(notice, box.width - 28, SMALL) + 10)
        layer.paragraph(text, notice, SMALL, layer.theme.dim, centred=True)
    return area._replace(height=area.height - 4)


def draw_pager(layer: Layer, bar: Box, name: str, step: Select, note: str) -> None:
    """Draw a list's title between two arrows, with a note in the rest of `bar`."""
    box, beside = bar.cut_left(380, 16)
    style = SMALL if layer.height(note, beside.width, SMALL) <= box.height else _FINE_PRINT
    text = beside.around(beside.width, layer.height(note, beside.width, style))
    layer.paragraph(text, note, style, layer.theme.dim)
    layer.plate(box)
    widgets.stepper(layer, box, name, step, lit=True)
