"""The rules screen: a mode's options, in two columns if there are many."""

from collections.abc import Callable, Sequence

from blocks_tk.view.screens.settings import draw_form, draw_note, draw_sample
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Row

_GAP, _ROW, _LONGEST_COLUMN = 16, 64, 10


def draw_rules(
    layer: Layer, picture: str, rows: Sequence[Row], selected: int, select: Callable[[int], object]
) -> None:
    if len(rows) <= _LONGEST_COLUMN:
        draw_form(layer, rows, selected, select)
        draw_sample(layer, picture, rows[selected].hint)
        return
    body, length = layer.layout.body, -(-len(rows) // 2)
    width, row = (body.width - _GAP) / 2, min((body.height - 70) / length, _ROW)
    for first, x in ((0, body.x), (length, body.right - width)):
        own = rows[first : first + length]
        layer.plate(Box(x, body.y, width, length * row))
        widgets.menu(layer, Box(x, body.y, width, len(own) * row), own, selected, select, first)
    draw_note(layer, body._replace(height=length * row), rows[selected].hint)
