"""A move beside the better one, drawn as large as the stack allows."""

from collections.abc import Sequence

from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position
from blocks_tk.model.record import played
from blocks_tk.model.rules import Rules
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import HEADING, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.words import joined


def _areas(layer: Layer) -> tuple[Box, Box]:
    body = layer.layout.body
    room = Box(body.x + 326, 64, body.width - 330, body.height - 140)
    left, right = room.columns(2, 76)
    return left, right


def draw(
    layer: Layer,
    rules: Rules,
    actual: Locked,
    better: Sequence[Move],
    step: int,
    caption: tuple[str, str],
) -> None:
    """`better` is the better move and how it goes on, and `step` the one of them to show.

    `caption` is the title and colour of the actual move.
    """
    geometry, line = rules.geometry, played(rules, actual.before, *better)
    top = max(
        max(len(each.before.grid.rows), each.piece.y + each.piece.shape.height)
        for each in (actual, *line)
    )
    left, right = _areas(layer)
    cell = min(left.width / geometry.width, left.height / (top + 1))
    _field(layer, left, geometry, cell, [actual], *caption)
    title = _("Then, move {number}", number=step + 1) if step else _("A better move")
    title = title if line else _("Nothing better")
    _field(layer, right, geometry, cell, line[step:] or [actual], title, layer.theme.good)


def draw_pieces(layer: Layer, rules: Rules, position: Position) -> None:
    """What the player could see, between the two fields."""
    left, right = _areas(layer)
    x, y = (left.right + right.x) / 2, left.y + 10
    coming = position.queue.pieces[: rules.previews + 1]
    for title, kinds in ((_("Hold"), position.hold), (_("Pieces"), coming)):
        if kinds:
            widgets.label(layer, x, y, title, "center", 62)
            for kind in kinds:
                y += 38 if rules.previews > 1 else 56
                layer.piece(x, y, 12, kind, rules.geometry.shapes[kind][0])
            y += 44


def _field(
    layer: Layer,
    area: Box,
    geometry: Geometry,
    cell: float,
    moves: Sequence[Locked],
    title: str,
    colour: str,
) -> None:
    grid, piece, held = moves[0].before.grid, moves[0].piece, moves[0].held
    width = geometry.width * layer.stage.cell_pixels(cell) / layer.stage.scale
    box = area._replace(x=area.centre - width / 2, width=width)
    caption = joined([title, _("with hold") if held else ""])
    layer.text(box.centre, box.y - 22, caption, HEADING, colour, "center", fit=260)
    layer.plate(box.inset(-2, -2), layer.theme.well, colour, radius=4)
    stack = ((x, y, fill) for y, row in enumerate(grid.rows) for x, fill in enumerate(row))
    cells = [(x, y, fill, Look.FADED) for x, y, fill in stack if fill != EMPTY]
    cells += [(x, y, piece.kind, Look.MARKED) for x, y in sorted(piece.cells)]
    bits = grid.bits | geometry.mask(piece)
    for later in moves[1:]:
        if later.before.grid.bits != bits:  # a clear has moved the rows
            break
        cells += [(x, y, later.piece.kind, Look.OUTLINE) for x, y in sorted(later.piece.cells)]
        bits |= geometry.mask(later.piece)
    layer.cells(box.x, box.bottom, cell, cells)
