"""The rules screen: a mode's options in two columns."""

from collections.abc import Callable, Sequence

from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Row

_GAP, _ROW, _LONGEST_COLUMN = 16, 46, 10


def draw_rules(
    layer: Layer, rows: Sequence[Row], selected: int, select: Callable[[int], object]
) -> None:
    body = layer.layout.body
    columns = 1 if len(rows) <= _LONGEST_COLUMN else 2
    length = -(-len(rows) // columns)
    width = (body.width + _GAP) / columns - _GAP
    for first in range(0, len(rows), length):
        own = rows[first : first + length]
        box = Box(body.x + first // length * (width + _GAP), body.y, width, len(own) * _ROW)
        layer.rect(box._replace(height=length * _ROW), layer.theme.panel)
        widgets.menu(layer, box, own, selected, select, first)
    note = Box(body.x + 20, body.y + length * _ROW + 16, body.width - 40, 0)
    layer.paragraph(note, rows[selected].hint, BODY, layer.theme.dim)
