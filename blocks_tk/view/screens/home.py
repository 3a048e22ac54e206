"""The home screen: the list of modes, and a panel for the selected one."""

from collections.abc import Callable, Sequence
from functools import partial

from blocks_tk.i18n import _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import Box
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.widgets import MARGIN, PAGE, Button, CapOf, Row

_LIST = PAGE._replace(width=628)
_PANEL = Box(_LIST.right + 20, PAGE.y, PAGE.width - _LIST.width - 20, PAGE.height)
_PICTURES = {
    "classic": (
        "#..TTT...#/#...T....#/#........#/#........#/#OO....SS#/#OOJJ.SSL#/#IIIIJ.LL#/##########"
    ),
    "marathon": (
        "...S....../...SS...../....S...../........../J......L../JJJs.TLLOO/LLLssTTLOO/LIIIsT.ZZI"
    ),
    "sprint": (
        ".........I/.........I/.........I/.........I/JJOOLLLSSi/JZOOLTSSJi/ZZITTTOOJi/ZIIILLOJJi"
    ),
    "ultra": (
        "....T...../....TT..../....T...../........../LL......../LZZJ....OO/LSZtttJJOO/SSIItJJLLL"
    ),
    "dig": (
        ".....JJ.../.....J..../.....J..../........../XXXXX.XXXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX"
    ),
    "zen": (
        "....OO..../....OO..../........../........../........../........../J...oo...L/JJJ.oo.LLL"
    ),
    "retro": (
        "...ZZ...../....ZZ..../........../JJ......../JOO....LL./JOOT.SSZL./IITTSSZZL./OOJTLLZII."
    ),
    "practice": (
        "...LLL..../...L....../........../........../XX......XX/XXXlll.XXX/XXXlXX.XXX/XXXXXX.XXX"
    ),
    "finesse": (
        "....T...../...TTT..../........../........../........../.t......../.tt......./.t........"
    ),
    "versus": (
        "....#..Z../.T..#.ZZ../TTT.#.Z.../....#...../....#JJ.OO/L...#XX.XX/LSS.#X.XXX/SSII#XXX.X"
    ),
}  # fmt: skip
_PICTURES["duel"] = _PICTURES["versus"]


def draw_modes(
    layer: Layer, rows: Sequence[Row], selected: int, select: Callable[[int], object]
) -> None:
    theme = layer.theme
    widgets.emblem(layer, MARGIN + 48, 66, 12)
    layer.text(MARGIN + 112, 48, _("Blocks"), FIGURE)
    if any(row.value for row in rows):
        layer.text(_LIST.right - 16, 68, _("Your best"), SMALL, theme.dim, "e")
    layer.rect(_LIST, theme.panel)
    height = _LIST.height / len(rows)
    for index, row in enumerate(rows):
        box, lit = Box(_LIST.x, _LIST.y + index * height, _LIST.width, height), index == selected
        widgets.highlight(layer, box, lit)
        layer.text(box.x + 20, box.middle, row.label, STRONG, theme.accent if lit else "", fit=138)
        layer.text(box.x + 168, box.middle, row.hint, SMALL, "" if lit else theme.dim, fit=345)
        layer.text(box.right - 16, box.middle, row.value, STRONG, theme.warn, "e", fit=92)
        # Passing over a row does not select it: the way to the panel crosses other rows.
        layer.hot(box, row.run if lit else partial(select, index))


def draw_choice(layer: Layer, mode: str, options: Sequence[Row], current: int) -> None:
    layer.rect(_PANEL, layer.theme.panel)
    sketch(layer, _PANEL.centre, _PANEL.y + 20, 20, _PICTURES[mode])
    for index, option in enumerate(options):
        box = Box(_PANEL.x + 24, _PANEL.y + 236 + index * 76, _PANEL.width - 48, 38)
        layer.text(box.x, box.y - 16, option.label, SMALL, layer.theme.dim)
        lit = index == current
        layer.rect(box, layer.theme.raised, layer.theme.accent if lit else "")
        if option.step:
            widgets.stepper(layer, box, option.value, option.step, lit)


def draw_keys(layer: Layer, keys: Sequence[Button], cap_of: CapOf) -> None:
    """In the place of options, for a mode that has none."""
    widgets.legend(
        layer, Box(_PANEL.x + 24, _PANEL.y + 212, _PANEL.width - 36, 160), keys, cap_of, 38
    )


def draw_start(layer: Layer, label: str, key: str, start: Callable[[], object]) -> None:
    box = Box(_PANEL.x + 24, _PANEL.bottom - 104, _PANEL.width - 48, 56)
    layer.rect(box, layer.theme.accent)
    layer.text(box.centre, box.middle, label, HEADING, layer.theme.background, "center", box.width)
    text = _("Press {key}", key=key)
    layer.text(box.centre, box.bottom + 22, text, SMALL, layer.theme.dim, "center")
    layer.hot(box, start)
