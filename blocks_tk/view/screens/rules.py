"""The rules screen: a mode's options, in two columns if there are many."""

from collections.abc import Callable, Sequence

from blocks_tk.view.screens.settings import draw_form, draw_note, draw_sample
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Row

_GAP, _ROW, _LONGEST_COLUMN = 16, 50, 10


def draw_rules(
    layer: Layer, picture: str, rows: Sequence[Row], selected: int, select: Callable[[int], object]
) -> None:
    if len(rows) <= _LONGEST_COLUMN:
        draw_form(layer, rows, selected, select)
        draw_sample(layer, picture, rows[selected].hint)
        return
    body, length = layer.layout.body, -(-len(rows) // 2)
    width = (body.width - _GAP) / 2
    for first, x in ((0, body.x), (length, body.right - width)):
        own = rows[first : first + length]
        layer.rect(Box(x, body.y, width, length * _ROW), layer.theme.panel)
        widgets.menu(layer, Box(x, body.y, width, len(own) * _ROW), own, selected, select, first)
    draw_note(layer, body._replace(height=length * _ROW), rows[selected].hint)
