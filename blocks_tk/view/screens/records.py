"""The records: lists of games, and plots beneath them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import localtime, strftime
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.model.modes import Rank, Setup
from blocks_tk.view import words
from blocks_tk.view.medals import NAMES, Standing
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.layer import BODY, HEADING, SMALL, STRONG, Layer, TextStyle
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.medal import medal

PAGE_ROWS, SHORT_ROWS = 13, 6
_ROW, _TABLE_WIDTH = 33, 896
_TINY = TextStyle(10)


class GameRow(NamedTuple):
    date: int
    setup: Setup
    title: str
    score: int
    lines: int
    pieces: int
    ms: int
    won: bool
    accuracy: float | None
    notes: tuple[str, ...]
    match_outcome: str  # empty for a solo game

    @property
    def result(self) -> str:
        if self.match_outcome:
            return self.match_outcome
        if self.setup.rank is Rank.TIME and not self.won:
            return "–"
        return words.merit(self.setup, self.score, self.ms)


def draw_pager(layer: Layer, title: str, step: Callable[[int], object], note: str = "") -> None:
    body = layer.layout.body
    box = body._replace(width=380, height=40)
    beside = Box(box.right + 16, 0, body.right - box.right - 16, 0)
    style = SMALL if layer.height(note, beside.width, SMALL) <= box.height else _TINY
    top = box.middle - layer.height(note, beside.width, style) / 2
    layer.paragraph(beside._replace(y=top), note, style, layer.theme.dim)
    layer.plate(box)
    widgets.stepper(layer, box, title, step, lit=True)


def draw_games(
    layer: Layer,
    games: Sequence[GameRow],
    selected: int,
    select: Callable[[int], object],
    open_game: Callable[[], object],
    if_empty: str,
) -> None:
    theme, body = layer.theme, layer.layout.body
    table, x = body._replace(y=body.y + 52), body.x
    if not games:
        widgets.emblem(layer, body.centre, body.y + 230, 24)
        layer.text(body.centre, body.y + 270, if_empty, BODY, theme.dim, "center", body.width)
        return
    layer.plate(table._replace(height=(len(games) + 1) * _ROW + 8))
    columns = [(20, 150, "w"), (176, 290, "w"), (570, 100, "e"), (650, 70, "e")]
    columns += [(790, 130, "e"), (880, 80, "e")]
    stretch = table.width / _TABLE_WIDTH
    columns = [(round(at * stretch), round(fit * stretch), end) for at, fit, end in columns]
    titles = _("Date"), _("Game"), _("Result"), _("Lines"), _("Pieces/s"), _("Accuracy")
    for title, (at, fit, anchor) in zip(titles, columns, strict=True):
        widgets.label(layer, x + at, table.y + 19, title, anchor, fit)
    for index, game in enumerate(games):
        box = Box(x, table.y + (index + 1) * _ROW + 4, table.width, _ROW)
        widgets.highlight(layer, box, index == selected)
        layer.hot(box, open_game, partial(select, index))
        texts = (
            strftime("%Y-%m-%d %H:%M", localtime(game.date)),
            words.joined([game.title, *game.notes]),
            game.result,
            f"{game.lines:,}",
            words.ratio(game.pieces * 1000, game.ms),
            "" if game.accuracy is None else f"{game.accuracy:.0f}%",
        )
        for column, (text, (at, fit, anchor)) in enumerate(zip(texts, columns, strict=True)):
            style, colour = (STRONG, theme.warn) if column == 2 else (SMALL, "")
            layer.text(x + at, box.middle, text, style, colour, anchor, fit)


def draw_progress(layer: Layer, games: Sequence[GameRow]) -> None:
    """Plot the games of one best list, which come oldest first."""
    setup = games[0].setup
    values = [game.ms if setup.rank is Rank.TIME else game.score for game in games]
    _plot(layer, _("Your latest games"), values, lambda v: words.merit(setup, round(v), round(v)))


def draw_coaching(layer: Layer, accuracies: Sequence[float], fault: str) -> None:
    if fault:
        text = _("Your most frequent mistake: {fault}", fault=fault)
        body = layer.layout.body
        layer.text(body.x, body.y + 20, text, STRONG, layer.theme.warn, fit=body.width)
    if accuracies:
        _plot(layer, _("Accuracy over time"), accuracies, lambda value: f"{value:.0f}%")


def draw_medals(layer: Layer, standings: Mapping[str, Standing]) -> None:
    """A card for each mode, with the medals earned and what the next one asks for."""
    theme, rows = layer.theme, layer.layout.body.rows(-(-len(standings) // 4), 14)
    boxes = (box for row in rows for box in row.columns(4, 14))
    for (mode, (goals, earned)), box in zip(standings.items(), boxes, strict=False):
        layer.plate(box, theme.tint(CARDS[mode].face.hue))
        layer.text(
            box.centre, box.y + 28, mode_name(mode), HEADING, anchor="center", fit=box.width - 20
        )
        for rank, place in enumerate(box.inset(12, 0).columns(len(goals), 0)):
            medal(
                layer,
                place.centre,
                box.middle - 4,
                min(place.width * 0.38, 26),
                rank,
                rank < earned,
            )
        text = (
            _("All earned")
            if earned == len(goals)
            else words.joined([_(NAMES[earned]), goals[earned]])
        )
        layer.text(box.centre, box.bottom - 24, text, SMALL, theme.dim, "center", box.width - 20)


def _plot(layer: Layer, title: str, values: Sequence[float], label: Callable[[float], str]) -> None:
    body, above = layer.layout.body, 72 + (SHORT_ROWS + 1) * _ROW
    box = body._replace(y=body.y + above, height=body.height - above)
    layer.plate(box)
    widgets.label(layer, box.x + 20, box.y + 22, title)
    plots.trend(layer, Box(box.x + 12, box.y + 42, box.width - 28, box.height - 54), values, label)
