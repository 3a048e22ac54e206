"""The home screen: the list of modes, and a panel for the selected one."""

from collections.abc import Callable, Sequence
from functools import partial

from blocks_tk.i18n import _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.widgets import Button, CapOf, Row


def _panel(layer: Layer) -> Box:
    """The panel of the selected mode, to the right of the list."""
    return layer.layout.body._replace(x=layer.layout.body.right - 248, width=248)


def draw_modes(
    layer: Layer, rows: Sequence[Row], selected: int, select: Callable[[int], object]
) -> None:
    theme, modes = layer.theme, layer.layout.body._replace(width=layer.layout.body.width - 268)
    widgets.emblem(layer, modes.x + 48, 66, 12)
    layer.text(modes.x + 112, 48, _("Blocks"), FIGURE)
    if any(row.value for row in rows):
        layer.text(modes.right - 16, 68, _("Personal best"), SMALL, theme.dim, "e")
    layer.rect(modes, theme.panel)
    height = modes.height / len(rows)
    for index, row in enumerate(rows):
        box, lit = Box(modes.x, modes.y + index * height, modes.width, height), index == selected
        widgets.highlight(layer, box, lit)
        layer.text(box.x + 20, box.middle, row.label, STRONG, theme.accent if lit else "", fit=138)
        layer.text(box.x + 168, box.middle, row.hint, SMALL, "" if lit else theme.dim, fit=345)
        layer.text(box.right - 16, box.middle, row.value, STRONG, theme.warn, "e", fit=92)
        # Passing over a row does not select it: the way to the panel crosses other rows.
        layer.hot(box, row.run if lit else partial(select, index))


def draw_choice(layer: Layer, picture: str, options: Sequence[Row], current: int) -> None:
    panel = _panel(layer)
    layer.rect(panel, layer.theme.panel)
    sketch(layer, panel.centre, panel.y + 20, 20, picture)
    for index, option in enumerate(options):
        box = Box(panel.x + 24, panel.y + 224 + index * 70, panel.width - 48, 38)
        layer.text(box.x, box.y - 16, option.label, SMALL, layer.theme.dim)
        lit = index == current
        layer.rect(box, layer.theme.raised, layer.theme.accent if lit else "")
        if option.step:
            widgets.stepper(layer, box, option.value, option.step, lit)


def draw_keys(layer: Layer, keys: Sequence[Button], cap_of: CapOf) -> None:
    """A mode that has no options shows its keys in their place."""
    panel = _panel(layer)
    widgets.legend(layer, Box(panel.x + 24, panel.y + 196, panel.width - 36, 140), keys, cap_of, 35)


def draw_rules_button(layer: Layer, button: Button, cap_of: CapOf) -> None:
    panel = _panel(layer)
    box = Box(panel.x + 24, panel.bottom - 168, panel.width - 48, 42)
    layer.rect(box, "", layer.theme.frame)
    x = widgets.cap(layer, box.x + 10, box.middle, cap_of(button.keys)) + 10
    layer.text(x, box.middle, button.label, fit=box.right - x - 8)
    layer.hot(box, button.run)


def draw_start(layer: Layer, label: str, key: str, start: Callable[[], object]) -> None:
    panel = _panel(layer)
    box = Box(panel.x + 24, panel.bottom - 104, panel.width - 48, 56)
    layer.rect(box, layer.theme.accent)
    layer.text(box.centre, box.middle, label, HEADING, layer.theme.background, "center", box.width)
    text = _("Press {key}", key=key)
    layer.text(box.centre, box.bottom + 22, text, SMALL, layer.theme.dim, "center")
    layer.hot(box, start)
