"""A room: who is in it, and what they will play."""

from collections.abc import Sequence
from functools import partial

from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import SMALL, STRONG, TINY, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, MenuRow, Selection

_ROW = 48


def draw_members(
    layer: Layer, box: Box, rows: Sequence[tuple[MenuRow, str, bool]], owner: Selection, first: int
) -> None:
    """Each row comes with a note, and whether they are ready. A crowded room has no notes."""
    layer.plate(box)
    height = min(_ROW, (box.height - 8) / len(rows))
    for index, (row, note, is_ready) in enumerate(rows, first):
        line = Box(box.x, box.y + 4 + (index - first) * height, box.width, height)
        value, rest = line.inset(8, 0).cut_right(200, 6)
        widgets.highlight(layer, line, index == owner.selected)
        layer.hotspot(line, partial(owner.select, index))
        if is_ready:
            widgets.tick(layer, rest.x + 18, line.middle, 9)
        x, room, has_note = rest.x + 38, rest.width - 38, height > 34
        layer.text(x, line.middle - 8 * has_note, row.label, STRONG, fit=room)
        layer.text(x, line.middle + 10, note * has_note, TINY, layer.theme.dim, fit=room)
        if row.step:
            widgets.stepper(layer, value, row.value, row.step, index == owner.selected)
        else:
            layer.centred(value, line.middle, row.value, SMALL, layer.theme.dim)


def draw_banner(layer: Layer, box: Box, text: str, colour: str, buttons: Sequence[Button]) -> None:
    """What matters most just now, with the answers to it."""
    layer.plate(box, rim=colour or layer.theme.panel)
    places, rest = box.inset(12, 10).cut_right(150 * len(buttons), 12)
    if buttons:
        widgets.button_row(layer, places, buttons, 8, lit=False)
    top = box.middle - layer.height(text, rest.width - 8, STRONG) / 2
    layer.paragraph(Box(rest.x + 8, top, rest.width - 8, 0), text, STRONG, colour)


def draw_way_in(layer: Layer, box: Box, title: str, text: str, note: str, copy: Button) -> None:
    """Draw the room's address, or what stands for its invitation."""
    room = widgets.panel(layer, box, title).inset(16, 0)
    button, line = room.cut_top(36)[0].cut_right(116, 10)
    layer.text(line.x, line.middle, text, STRONG, layer.theme.accent, fit=line.width)
    widgets.big_button(layer, button, copy)
    layer.paragraph(room.cut_top(42)[1], note, TINY, layer.theme.dim)
