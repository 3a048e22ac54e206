"""The review's page of lessons: what to learn, and a move beside the better line."""

from collections.abc import Sequence

from blocks_tk.coach.review.grading import BLUNDER, INACCURACY, Verdict
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.grid import Grid
from blocks_tk.model.pieces import Cell
from blocks_tk.model.record import played
from blocks_tk.model.rules import Rules
from blocks_tk.view.game.outline import on_one_field
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.diagram import Diagram, draw_queue
from blocks_tk.view.toolkit.layer import BODY, HEADING, HERO, SMALL, STRONG, Layer, Select
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.table import ListItem, draw_items
from blocks_tk.view.toolkit.theme import BLACK
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import joined

_TONES = {"best": "good", "good": "good", "inaccuracy": "warn", "mistake": "bad", "blunder": "bad"}
_LEFT_WIDTH, _GAP = 284, 10
_ACCURACY, _ADVICE, _REASON, _GRAPH = 84, 132, 92, 44  # heights
_QUEUE, _OPPONENT = 76, 104  # the widths of the columns between and beside the fields
_FEWEST_ROWS = 12


def colour_of(layer: Layer, verdict: Verdict) -> str:
    return str(getattr(layer.theme, _TONES[verdict.grade.value]))


def _columns(layer: Layer) -> tuple[Box, Box]:
    return layer.layout.body.cut_left(_LEFT_WIDTH, 20)


def draw_accuracy(layer: Layer, figure: str, note: str, share_done: float | None) -> None:
    """Draw the accuracy so far, with a progress bar unless `share_done` is None."""
    layer.plate(panel := _columns(layer)[0]._replace(height=_ACCURACY))
    box = panel.inset(16, 6)
    widgets.stat(layer, box, _("Accuracy"), figure, HERO.size)
    layer.text(box.right, box.bottom - 20, note, SMALL, layer.theme.dim, "e", fit=box.width - 112)
    if share_done is not None:
        widgets.progress(layer, Box(box.right - 130, box.y + 8, 130, 6), share_done)


def draw_lessons(layer: Layer, items: list[ListItem], lit: int, pick: Select) -> None:
    panel = _columns(layer)[0].cut_top(_ACCURACY, _GAP)[1].cut_bottom(_ADVICE, _GAP)[1]
    draw_items(layer, widgets.panel(layer, panel, _("What to learn")), items, lit, pick)


def draw_advice(layer: Layer, advice: str, lesson: Button | None) -> None:
    """`lesson` opens the one that fits the advice."""
    panel = _columns(layer)[0].cut_bottom(_ADVICE)[0]
    widgets.panel(layer, panel, _("One thing to work on"), ink=layer.theme.accent)
    layer.paragraph(Box(panel.x + 16, panel.y + 29, panel.width - 28, 0), advice, SMALL)
    if lesson:
        widgets.big_button(layer, panel.inset(10, 8).cut_bottom(32)[0], lesson)


def draw_reason(layer: Layer, title: str, price: str, reason: str, colour: str) -> None:
    layer.plate(panel := _columns(layer)[1].cut_bottom(_GRAPH, _GAP)[1].cut_bottom(_REASON)[0])
    layer.rect(panel.inset(0, 10)._replace(width=4), colour)
    room = panel.width - 48 - layer.width(price, SMALL)
    layer.text(panel.x + 18, panel.y + 18, title, STRONG, colour, fit=room)
    layer.text(panel.right - 14, panel.y + 18, price, SMALL, layer.theme.dim, "e")
    box = Box(panel.x + 18, panel.y + 31, panel.width - 30, 0)
    layer.paragraph(box, reason, BODY if layer.height(reason, box.width) < 50 else SMALL)


def draw_graph(layer: Layer, moves: Sequence[Verdict], total: int, lit: int, pick: Select) -> None:
    """Draw each move's cost. A blunder fills the graph, and a loss with no fault stays low."""
    layer.plate(graph := _columns(layer)[1].cut_bottom(_GRAPH)[0])
    bars = [
        (min(each.cost, BLUNDER if each.fault else INACCURACY) / BLUNDER, colour_of(layer, each))
        for each in moves
    ]
    plots.bars(layer, graph.inset(12, 6), bars, total, lit, pick)


def draw_comparison(layer: Layer, rules: Rules, verdict: Verdict, whose: str) -> None:
    """Draw a move beside the better line."""
    theme, geometry, actual = layer.theme, rules.geometry, verdict.move
    top = _columns(layer)[1].cut_bottom(_REASON + _GRAPH + 2 * _GAP)[1]
    room = Box(top.x + 8, top.y + 26, top.width - 12, top.height - 30)
    line = played(rules, actual.before, *verdict.better)
    whole = list(on_one_field(geometry, line))
    tops = [y for cells in (actual.piece.cells, *whole) for _x, y in cells]
    rows = max(max(tops) + 2, len(actual.before.grid.rows) + 1, _FEWEST_ROWS)
    half = (room.width - _QUEUE - (_OPPONENT if verdict.opponent is not None else 0)) / 2
    cell = layer.stage.cell_size(min(half / geometry.width, room.height / rows))
    left = room._replace(x=room.x + half - geometry.width * cell, width=geometry.width * cell)
    right = left._replace(x=left.right + _QUEUE)

    def field(box: Box, grid: Grid, colour: str, *title: str) -> Diagram:
        layer.centred(box.inset(-30, 0), box.y - 19, joined(title), HEADING, colour)
        diagram = Diagram(layer, box, cell, colour)
        diagram.draw_stack(grid)
        return diagram

    diagram = field(left, actual.before.grid, colour_of(layer, verdict), whose, _held(actual))
    diagram.draw_piece(actual.piece.kind, actual.piece.cells)
    for x, y in geometry.cells(verdict.why.cells):
        widgets.cross(layer, diagram.area_of(x, y))
    if rules.garbage.announced and (waiting := actual.before.garbage.rows):
        height = min(waiting * cell, left.height - 22)
        layer.rect(Box(left.x - 14, left.bottom - height, 8, height), theme.pieces["Z"])
        layer.text(left.x - 6, left.bottom - height - 11, str(waiting), SMALL, theme.bad, "e")
    draw_queue(layer, left._replace(x=left.right, width=_QUEUE), 12, rules, actual.before)
    if not line:
        field(right, actual.outcome.position.grid, theme.dim, _("After it"))
    else:
        diagram = field(right, actual.before.grid, theme.good, _("Better"), _held(line[0]))
        _draw_line(layer, diagram, line, whole)
    if verdict.opponent is not None:
        column = right._replace(x=right.right + 16, width=_OPPONENT - 18)
        _draw_opponent(layer, column, geometry, verdict.opponent)


def _held(move: Locked) -> str:
    return _("with hold") if move.held else ""


def _draw_line(
    layer: Layer, diagram: Diagram, line: Sequence[Locked], places: Sequence[Sequence[Cell]]
) -> None:
    for index, (move, cells) in enumerate(zip(line, places, strict=True)):
        diagram.draw_piece(move.piece.kind, cells, is_ghost=index > 0)
    style = STRONG if diagram.cell > 19 else SMALL._replace(bold=True)
    for number, cells in enumerate(places if len(places) > 1 else (), 1):
        place, ink = diagram.area_of(*cells[1]), BLACK if number == 1 else layer.theme.text
        layer.text(place.centre, place.middle, str(number), style, ink, "center")


def _draw_opponent(layer: Layer, room: Box, geometry: Geometry, grid: Grid) -> None:
    cell = layer.stage.cell_size(room.width / geometry.width)
    height = max(geometry.visible, len(grid.rows)) * cell
    box = Box(room.x, room.bottom - height, geometry.width * cell, height)
    widgets.label(layer, box.centre, box.y - 16, _("Opponent"), "center", room.width)
    Diagram(layer, box, cell, layer.theme.frame).draw_stack(grid, CellStyle.LOCKED)
