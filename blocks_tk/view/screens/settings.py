"""The screens on which things are set."""

from collections.abc import Callable, Sequence
from functools import partial

from blocks_tk.i18n import _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, SMALL, Layer
from blocks_tk.view.toolkit.layout import Box, Layout
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.widgets import Row

_ROW = 64
_FORM = 0.6  # its share of the width
_SAMPLE = "...TTT..../....T...../........../J......L../JJJ....LOO/ZZ.tttSLOO/XZZXtSSLL./XXXXXSIII."


def side_area(layout: Layout) -> Box:
    """The room to the right of a form."""
    body = layout.body
    return body._replace(x=body.x + body.width * _FORM + 20, width=body.width * (1 - _FORM) - 20)


def draw_form(
    layer: Layer,
    rows: Sequence[Row],
    selected: int,
    select: Callable[[int], object],
    foot: float = 0,
) -> Box:
    """`foot` is room to leave free under it."""
    body = layer.layout.body
    box = body._replace(width=body.width * _FORM, height=min(body.height - foot, _ROW * len(rows)))
    layer.plate(box)
    widgets.menu(layer, box.inset(0, 3), rows, selected, select)
    return box


def draw_note(layer: Layer, under: Box, text: str, colour: str = "") -> None:
    box = Box(under.x + 20, under.bottom + 16, under.width - 40, 0)
    layer.paragraph(box, text, BODY, colour or layer.theme.dim)


def sample(ghost: bool) -> str:
    """A picture that shows the theme, with or without a ghost."""
    return _SAMPLE if ghost else _SAMPLE.replace("t", ".")


def draw_sample(layer: Layer, picture: str, hint: str) -> None:
    side = side_area(layer.layout)
    layer.plate(side)
    box = sketch(layer, side.inset(28, 28)._replace(height=side.height * 0.55), picture)
    draw_note(layer, side._replace(height=box.bottom - side.y + 12).inset(8, 0), hint)


def draw_bindings(
    layer: Layer,
    rows: Sequence[Row],
    caps: Sequence[Sequence[tuple[str, bool]]],
    selected: int,
    select: Callable[[int], object],
) -> Box:
    """`caps` has each row's keys, and whether each is in conflict."""
    box = layer.layout.body._replace(height=46 * len(rows))
    layer.plate(box)
    for index, (row, keys) in enumerate(zip(rows, caps, strict=True)):
        line = Box(box.x, box.y + index * 46, box.width, 46)
        widgets.highlight(layer, line, index == selected)
        layer.text(line.x + 20, line.middle, row.label, fit=200)
        layer.hot(line, row.run, partial(select, index))
        x = line.x + 240
        for name, conflict in keys:
            x = (
                widgets.cap(layer, x, line.middle, name, colour=layer.theme.bad if conflict else "")
                + 10
            )
        if not keys:
            layer.text(x, line.middle, _("No key"), SMALL, layer.theme.warn)
    return box
