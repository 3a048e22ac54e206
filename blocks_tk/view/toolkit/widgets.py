"""The parts that every screen is made of."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from blocks_tk.view.toolkit.layer import BODY, HEADING, LABEL, LARGE, SMALL, STRONG, Command, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import draw_picture
from blocks_tk.view.toolkit.theme import BLACK, mix

LEAP = 10
_CAP_HEIGHT = 24
_TICK = (-0.5, 0), (-0.15, 0.4), (0.55, -0.4)
_EMBLEM = "..T...../.TTT..OO/IIIISSOO"


class Button(NamedTuple):
    """Something to do, by any of its keys or by a click."""

    label: str
    keys: Sequence[str]
    run: Command | None = None
    shortcut: str = ""  # such as "paste", if the system's keys for that also press it


class MenuRow(NamedTuple):
    """A line of a menu. It does something, or holds a value that steps both ways."""

    label: str
    run: Command | None = None
    value: str = ""
    step: Callable[[int], object] | None = None
    hint: str = ""
    leaps: bool = False  # it also steps by `LEAP`
    opens: bool = False  # another screen


Buttons = Iterable[Button]


class Selection(Protocol):
    """The screen that owns a list or a grid of cards."""

    selected: int

    def select(self, index: int) -> None: ...
    def activate(self) -> None: ...


def heading(layer: Layer, title: str, subtitle: str = "", reserved: float = 0) -> None:
    """Draw a screen's title, and leave the width `reserved` free at the right for tabs."""
    body = layer.layout.body
    layer.text(body.x, 48, title, LARGE)
    x = body.x + layer.width(title, LARGE) + 16
    layer.text(x, 52, subtitle, BODY, layer.theme.dim, fit=body.right - reserved - x)


def emblem(layer: Layer, x: float, floor: float, cell: float) -> None:
    """A few resting pieces, centred on `x`."""
    draw_picture(layer, x - 4 * cell, floor, cell, _EMBLEM)


def label(
    layer: Layer, x: float, y: float, text: str, anchor: str = "w", fit: float = 0, colour: str = ""
) -> None:
    """Small capitals that name what is under them."""
    layer.text(x, y, text.upper(), LABEL, colour or layer.theme.dim, anchor, fit)


def panel(layer: Layer, box: Box, title: str, fill: str = "", ink: str = "") -> Box:
    """Draw a plate with a label in its corner. Returns the room under the label."""
    layer.plate(box, fill)
    label(layer, box.x + 16, box.y + 19, title, fit=box.width - 32, colour=ink)
    return box.cut_top(32)[1]


def empty_notice(layer: Layer, box: Box, text: str) -> None:
    """Say why there is nothing in `box`."""
    emblem(layer, box.centre, box.middle - 16, 24)
    layer.centred(box, box.middle + 24, text, BODY, layer.theme.dim)


def key_cap(
    layer: Layer, x: float, y: float, text: str, width: float = 0, colour: str = ""
) -> float:
    """A key cap from `x`, centred on `y`; returns its right edge."""
    width = width or max(_CAP_HEIGHT + 2, layer.width(text, SMALL) + 14)
    box = Box(x, y - _CAP_HEIGHT / 2, width, _CAP_HEIGHT)
    layer.plate(box, colour or layer.theme.frame, radius=4)
    layer.plate(box._replace(height=_CAP_HEIGHT - 2), layer.theme.raised, radius=4)
    layer.centred(box.inset(3, 0), y - 1, text, SMALL, colour)
    return box.right


def first_key(layer: Layer, button: Button) -> str:
    """The label of the button's first key on the device that is in use."""
    return layer.key_label(button.keys).partition(" / ")[0]


def button_face(layer: Layer, box: Box, colour: str) -> str:
    """Draw a raised plate, in `colour` if that is given. Returns the colour for text on it."""
    fill = colour or layer.theme.raised
    layer.plate(box, mix(fill, BLACK, 0.3), radius=8)
    layer.plate(box._replace(height=box.height - 3), fill, radius=8)
    return layer.theme.background if colour else layer.theme.text


def big_button(layer: Layer, box: Box, button: Button, colour: str = "") -> None:
    """With a `colour` it is the screen's main button, and without one a lesser one."""
    ink, key = button_face(layer, box, colour), first_key(layer, button)
    style, y = HEADING if box.height > 44 else STRONG, box.middle - 2
    room = box.width - layer.width(key, SMALL) - 38
    layer.text(box.x + 16, y, button.label, style, ink, fit=room)
    layer.text(box.right - 14, y, key, SMALL, ink if colour else layer.theme.dim, "e")
    layer.hotspot(box, button.run)


def button_row(layer: Layer, box: Box, buttons: Sequence[Button], gap: float, lit: bool) -> None:
    """Draw big buttons side by side. With `lit`, the first is the screen's main button."""
    for index, place in enumerate(box.columns(len(buttons), gap)):
        big_button(layer, place, buttons[index], layer.theme.accent if lit and not index else "")


def legend(layer: Layer, box: Box, buttons: Sequence[Button], step: float = 32) -> None:
    """Keys down a column, each with what it does."""
    step, cap_width = min(step, box.height / max(len(buttons), 1)), min(76, box.width * 0.42)
    for index, button in enumerate(buttons):
        row = Box(box.x, box.y + index * step, box.width, step)
        x = key_cap(layer, box.x, row.middle, layer.key_label(button.keys), cap_width) + 8
        layer.text(x, row.middle, button.label, SMALL, layer.theme.dim, fit=box.right - x)
        layer.hotspot(row, button.run)


def key_bar(layer: Layer, box: Box, buttons: Sequence[Button], centred: bool = False) -> None:
    """Draw keys along a line, as in the footer. Those that can be clicked stand on a plate."""
    caps = [layer.key_label(button.keys) for button in buttons]
    cap_widths = [max(26, layer.width(text, SMALL) + 14) if text else 0 for text in caps]
    label_widths = [layer.width(button.label, SMALL) for button in buttons]
    room = box.width - sum(cap_widths) - 30 * len(buttons) + 6
    squeeze = min(1, room / max(sum(label_widths), 1))
    x = box.x + (max(room - sum(label_widths), 0) / 2 if centred else 0)
    for button, text, cap_width, width in zip(buttons, caps, cap_widths, label_widths, strict=True):
        plate = Box(x, box.y, cap_width + width * squeeze + 24, box.height)
        if button.run:
            layer.plate(plate, radius=8)
        if text:
            key_cap(layer, x + 6, plate.middle, text, cap_width)
        colour = layer.theme.text if button.run else layer.theme.dim
        fit = width * squeeze + 4
        layer.text(x + cap_width + 14, plate.middle, button.label, SMALL, colour, fit=fit)
        layer.hotspot(plate, button.run)
        x = plate.right + 6


def highlight(layer: Layer, box: Box, selected: bool) -> None:
    """Draw a row's background. Its items are the same either way, so a move only recolours them."""
    theme, inner = layer.theme, box.inset(5, 2)
    layer.plate(inner, theme.accent if selected else theme.panel, radius=8)
    layer.plate(inner.inset(2, 2), theme.raised if selected else theme.panel, radius=6)


def tile(layer: Layer, box: Box, fill: str, selected: bool) -> None:
    """Draw a card's background, with a ring round it if it is selected."""
    ring, colour = (box.inset(-3, -3), layer.theme.accent) if selected else (box, fill)
    layer.plate(ring, colour, radius=13)
    layer.plate(box, fill)


def _chevron(layer: Layer, x: float, y: float, direction: int, lit: bool) -> None:
    back, tip = x - 3 * direction, x + 3 * direction
    colour = layer.theme.accent if lit else layer.theme.dim
    layer.line(((back, y - 6), (tip, y), (back, y + 6)), colour, 2)


def stepper(layer: Layer, box: Box, value: str, step: Callable[[int], object], lit: bool) -> None:
    """A value between two arrows."""
    layer.centred(box.inset(26, 0), box.middle, value, STRONG)
    for direction, x in ((-1, box.x + 14), (1, box.right - 14)):
        _chevron(layer, x, box.middle, direction, lit)
        half = Box(box.centre if direction > 0 else box.x, box.y, box.width / 2, box.height)
        layer.hotspot(half, partial(step, direction))


def menu(layer: Layer, box: Box, rows: Sequence[MenuRow], owner: Selection, first: int = 0) -> None:
    """Draw rows that share the height of `box`. They are numbered from `first`."""
    for index, (row, line) in enumerate(zip(rows, box.rows(len(rows), 0), strict=True), first):
        lit, value = index == owner.selected, line._replace(x=line.right - 208, width=200)
        highlight(layer, line, lit)
        layer.hotspot(line, row.run, partial(owner.select, index))
        room = (value.x if row.step else line.right - 12) - line.x - 20
        layer.text(line.x + 20, line.middle, row.label, fit=room)
        if row.step and row.leaps:
            stepper(layer, value._replace(x=value.x - 16, width=180), row.value, row.step, lit)
            for direction, x in ((-1, value.x - 40), (1, value.right - 12)):
                for offset in (-3, 3):
                    _chevron(layer, x + offset, line.middle, direction, lit)
                arrows = line._replace(x=x - 20, width=40)
                layer.hotspot(arrows, partial(row.step, direction * LEAP))
        elif row.step:
            stepper(layer, value, row.value, row.step, lit)
        elif row.opens:
            _chevron(layer, value.right - 14, line.middle, 1, lit)
        else:
            layer.text(line.right - 16, line.middle, row.value, SMALL, layer.theme.dim, "e")


def tabs(layer: Layer, names: Sequence[str], current: int, select: Callable[[int], object]) -> None:
    """Tabs at the right of the heading."""
    widths = [layer.width(name, HEADING) + 28 for name in names]
    x = layer.layout.body.right - sum(widths)
    for index, (name, width) in enumerate(zip(names, widths, strict=True)):
        box, lit = Box(x, 30, width, 40), index == current
        layer.centred(box, box.middle, name, HEADING, "" if lit else layer.theme.dim)
        layer.rect(Box(x + 14, box.bottom - 2, width - 28, 3), layer.theme.accent if lit else "")
        layer.hotspot(box, partial(select, index))
        x += width


def tick(layer: Layer, x: float, y: float, radius: float) -> None:
    """Draw a check mark."""
    layer.plate(Box(x, y, 0, 0).inset(-radius, -radius), layer.theme.good, radius=radius * 0.6)
    points = ((x + dx * radius, y + dy * radius) for dx, dy in _TICK)
    layer.line(points, layer.theme.background, radius / 4.5)


def cross(layer: Layer, cell: Box) -> None:
    """Draw an × on a cell that a text speaks of."""
    mark, width = cell.around(cell.width * 0.44, cell.width * 0.44), cell.width / 9
    layer.line(((mark.x, mark.y), (mark.right, mark.bottom)), layer.theme.bad, width)
    layer.line(((mark.x, mark.bottom), (mark.right, mark.y)), layer.theme.bad, width)


def progress(layer: Layer, box: Box, share: float, track: str = "") -> None:
    layer.rect(box, track or layer.theme.raised)
    layer.rect(box._replace(width=box.width * min(share, 1)), layer.theme.accent)


def stat(
    layer: Layer, box: Box, name: str, value: str, size: int, colour: str = "", anchor: str = "w"
) -> None:
    """Draw a small label over a bold value of that size, at the west or the east end of `box`."""
    x, style = box.x if anchor == "w" else box.right, LARGE._replace(size=size)
    label(layer, x, box.y + 10, name, anchor, box.width)
    layer.text(x, box.y + 20 + size * 0.6, value, style, colour, anchor, box.width)


def sheet(layer: Layer, box: Box, rim: str = "") -> None:
    """The plate of a dialog, with its shadow."""
    shadow = box.inset(-4, -4)._replace(y=box.y + 2)
    layer.plate(shadow, mix(layer.theme.raised, BLACK, 0.4), radius=18)
    layer.plate(box, rim=rim or layer.theme.frame, radius=14)


def card(layer: Layer, title: str, text: str, room: float, width: float) -> Box:
    """Draw a dialog in the middle of the page. Returns the `room` under its text."""
    text_height = layer.height(text, width - 48) + 14 if text else 0
    box = layer.layout.page.around(width, 132 + text_height + room + 16)
    sheet(layer, box)
    emblem(layer, box.centre, box.y + 68, 15)
    layer.centred(box.inset(16, 0), box.y + 100, title, LARGE)
    body = Box(box.x + 24, box.y + 128, width - 48, text_height)
    layer.paragraph(body, text, colour=layer.theme.dim, centred=True)
    return Box(box.x + 16, body.bottom + 4, width - 32, room)
