"""The records: lists of games, and plots beneath them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import localtime, strftime
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.model.modes import MODES, Rank
from blocks_tk.view import words
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.canvas import Box
from blocks_tk.view.toolkit.layer import BODY, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.widgets import PAGE

PAGE_ROWS, SHORT_ROWS = 13, 6
_ROW = 33
_PAGER = PAGE._replace(width=380, height=40)
_TABLE = PAGE._replace(y=PAGE.y + 52)
_PLOT = Box(PAGE.x, PAGE.bottom - 218, PAGE.width, 218)


class GameRow(NamedTuple):
    date: int
    mode: str
    options: Mapping[str, int]
    score: int
    lines: int
    pieces: int
    ms: int
    won: bool
    accuracy: float | None
    notes: tuple[str, ...]

    @property
    def game(self) -> str:
        return words.joined([words.mode_name(self.mode), words.variant_name(self.options)])

    @property
    def result(self) -> str:
        if MODES[self.mode].players > 1:
            return _("Won") if self.won else _("Not won")
        if MODES[self.mode].rank is Rank.TIME and not self.won:
            return "–"
        return words.merit(self.mode, self.score, self.ms)


def draw_pager(layer: Layer, title: str, step: Callable[[int], object]) -> None:
    layer.rect(_PAGER, layer.theme.panel)
    widgets.stepper(layer, _PAGER, title, step, lit=True)


def draw_games(
    layer: Layer,
    lines: Sequence[GameRow],
    selected: int,
    select: Callable[[int], object],
    open_game: Callable[[], object],
    if_empty: str,
) -> None:
    theme, x = layer.theme, _TABLE.x
    if not lines:
        widgets.emblem(layer, PAGE.centre, PAGE.y + 230, 24)
        layer.text(PAGE.centre, PAGE.y + 270, if_empty, BODY, theme.dim, "center", PAGE.width)
        return
    layer.rect(_TABLE._replace(height=(len(lines) + 1) * _ROW + 4), theme.panel)
    columns = [(20, 150, "w"), (176, 290, "w"), (570, 100, "e"), (650, 70, "e")]
    columns += [(790, 130, "e"), (880, 80, "e")]
    titles = _("Date"), _("Game"), _("Result"), _("Lines"), _("Pieces a second"), _("Accuracy")
    for title, (at, fit, anchor) in zip(titles, columns, strict=True):
        layer.text(x + at, _TABLE.y + 19, title, SMALL, theme.dim, anchor, fit)
    for index, line in enumerate(lines):
        box = Box(x, _TABLE.y + (index + 1) * _ROW + 4, _TABLE.width, _ROW)
        widgets.highlight(layer, box, index == selected)
        layer.hot(box, open_game, partial(select, index))
        texts = (
            strftime("%Y-%m-%d %H:%M", localtime(line.date)),
            words.joined([line.game, *line.notes]),
            line.result,
            f"{line.lines:,}",
            words.ratio(line.pieces * 1000, line.ms),
            "" if line.accuracy is None else f"{line.accuracy:.0f}%",
        )
        for column, (text, (at, fit, anchor)) in enumerate(zip(texts, columns, strict=True)):
            style, colour = (STRONG, theme.warn) if column == 2 else (SMALL, "")
            layer.text(x + at, box.middle, text, style, colour, anchor, fit)


def draw_progress(layer: Layer, lines: Sequence[GameRow]) -> None:
    """Games of one mode, oldest first."""
    mode = lines[0].mode
    values = [line.ms if MODES[mode].rank is Rank.TIME else line.score for line in lines]
    _plot(layer, _("Your latest games"), values, lambda v: words.merit(mode, round(v), round(v)))


def draw_coaching(layer: Layer, accuracies: Sequence[float], fault: str) -> None:
    if fault:
        text = _("Your most frequent mistake: {fault}", fault=fault)
        layer.text(PAGE.x, _PAGER.middle, text, STRONG, layer.theme.warn, fit=PAGE.width)
    if accuracies:
        _plot(layer, _("Accuracy over time"), accuracies, lambda value: f"{value:.0f}%")


def _plot(layer: Layer, title: str, values: Sequence[float], label: Callable[[float], str]) -> None:
    layer.rect(_PLOT, layer.theme.panel)
    layer.text(_PLOT.x + 20, _PLOT.y + 22, title, SMALL, layer.theme.dim)
    plots.trend(layer, Box(_PLOT.x + 12, _PLOT.y + 42, _PLOT.width - 28, 164), values, label)
