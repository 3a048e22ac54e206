"""Practice's tools and a fumen's comments."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from blocks_tk.model.grid import EMPTY
from blocks_tk.view.game.player_panel import PlayerPanel
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.fonts import Fonts
from blocks_tk.view.toolkit.layer import SMALL, TINY, Command, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button

TOOL_ROWS = (
    ("undo", "redo"),
    ("hint", "queue"),
    ("clear", "mirror"),
    ("garbage_1", "garbage_4"),
    ("gravity", "auto_garbage"),
    ("copy", "paste"),
    ("paint",),  # the palette has the rest of this row
)
_HEIGHT, _WIDEST, _EDGE, _LEAST_KEYS = 236, 330, 10, 130
_NEWS = 150  # the height that is kept for the words that greet a clear
_LINE, _HEAD, _FOOT = 20, 38, 34


class Palette(NamedTuple):
    picks: Mapping[str, Command]  # by the fill that each stands for
    chosen: str


def make_room(layer: Layer, side: PlayerPanel) -> None:
    """Move the score left and the keys beside the previews, so that the tools fit under those."""
    sides, x = side.sides, side.sides.next.right + 12
    width = min(layer.layout.window.right - _EDGE - x, 200)
    beside = sides.next._replace(x=x, width=width)
    side.sides = sides._replace(lead=None, keys=beside if width >= _LEAST_KEYS else sides.keys)


def _left_column(layer: Layer, side: PlayerPanel) -> Box:
    return side.spare.cut_right(min(side.spare.right - layer.layout.window.x - _EDGE, _WIDEST))[0]


def tools_area(layer: Layer, side: PlayerPanel) -> Box:
    """The tools stand under the previews, or at the left in a tall window, where the keys do."""
    sides = side.sides
    width = min(layer.layout.window.right - _EDGE - sides.right.x, _WIDEST)
    is_tall = sides.keys.y > sides.next.y
    column = _left_column(layer, side) if is_tall else sides.right._replace(width=width)
    return column.cut_bottom(_HEIGHT)[0]


def notes_area(layer: Layer, side: PlayerPanel) -> Box:
    left, tools = _left_column(layer, side), tools_area(layer, side)
    return left._replace(height=left.height - (_HEIGHT + 10 if tools.x == left.x else 0))


def draw_tool(layer: Layer, box: Box, button: Button, lit: bool = False) -> None:
    theme, key = layer.theme, widgets.first_key(layer, button)
    fill, ink = (theme.accent, theme.background) if lit else (theme.raised, theme.text)
    layer.plate(box, fill, radius=6)
    room = box.width - layer.width(key, TINY) - 18
    layer.text(box.x + 7, box.middle, button.label, SMALL, ink, fit=room)
    layer.text(box.right - 6, box.middle, key, TINY, theme.dim, "e")
    layer.hotspot(box, button.run)


def draw_tools(
    layer: Layer, side: PlayerPanel, tools: Mapping[str, Button], palette: Palette, chosen: str = ""
) -> None:
    layer.plate(area := tools_area(layer, side))
    for line, names in zip(area.inset(6, 7).rows(len(TOOL_ROWS), 4), TOOL_ROWS, strict=True):
        if len(names) == 1:
            line, rest = line.cut_left(line.width * 0.22, 4)
            draw_palette(layer, rest, palette)
        for box, name in zip(line.columns(len(names), 4), names, strict=True):
            draw_tool(layer, box, tools[name], name == chosen)


def draw_palette(layer: Layer, line: Box, palette: Palette) -> None:
    theme, boxes = layer.theme, line.columns(len(palette.picks), 0)
    for box, (fill, pick) in zip(boxes, palette.picks.items(), strict=True):
        ring, swatch = box.around(box.width, box.width), box.around(box.width - 6, box.width - 6)
        layer.plate(ring, theme.text if fill == palette.chosen else theme.panel, radius=4)
        if fill == EMPTY:
            layer.rect(swatch, theme.well, theme.frame)
            widgets.cross(layer, swatch)
        else:
            layer.cells(swatch.x, swatch.bottom, swatch.width, [(0, 0, fill, CellStyle.LIVE)])
        layer.hotspot(box, pick)


def draw_page(
    layer: Layer, area: Box, title: str, comment: str, part: int, tools: Mapping[str, Button]
) -> None:
    """Draw a fumen page's comment. A long one is cut into parts, and `part` goes round them."""
    stage, inner = layer.stage, area.inset(12, 0)
    lines = _wrapped(stage.fonts, layer.font(SMALL), comment, inner.width * stage.scale)
    turning = [tools[name] for name in ("previous_page", "next_page") if name in tools]
    frame = _HEAD + 6 + _FOOT * bool(turning)
    most = max(int(area.height - _NEWS - frame) // _LINE, 1)
    parts = max(-(-len(lines) // most), 1)
    layer.plate(box := area.cut_bottom(frame + _LINE * min(len(lines), most))[0])
    widgets.label(layer, inner.x, box.y + 20, title, fit=inner.width * 0.45)
    if parts > 1:
        label = f"{tools['read_on'].label} {part % parts + 1}/{parts}"
        place = Box(box.centre + 2, box.y + 7, box.width / 2 - 8, 26)
        draw_tool(layer, place, tools["read_on"]._replace(label=label))
    for index, line in enumerate(lines[part % parts * most :][:most]):
        layer.text(inner.x, box.y + _HEAD + (index + 0.5) * _LINE, line, SMALL)
    foot = box.inset(6, 0)._replace(y=box.bottom - _FOOT, height=_FOOT - 6)
    for place, button in zip(foot.columns(2, 4), turning, strict=False):
        draw_tool(layer, place, button)


def legible(text: str) -> str:
    """A stranger's text, without what Tk cannot draw or would draw outside its line."""
    kept: list[str] = []
    for letter in unicodedata.normalize("NFC", "\n".join(text.splitlines())):
        kind = unicodedata.category(letter)
        piled = kind[0] == "M" and all(unicodedata.category(c)[0] == "M" for c in kept[-2:])
        if letter.isspace():
            kept.append("\n" if letter == "\n" else " ")
        elif kind[0] != "C" and not piled and letter not in "\ufe0e\ufe0f":
            kept.append(letter if letter <= "\uffff" else "□")  # an emoji can crash Tk on X11
    return "\n".join(line for line in map(str.strip, "".join(kept).split("\n")) if line)


@lru_cache(maxsize=2)
def _wrapped(fonts: Fonts, font: str, comment: str, width: float) -> list[str]:
    """Break a comment into lines, even in the middle of a word that is wider than one."""
    lines = []
    for line in fonts.wrap(font, legible(comment), width):
        rest = line.rstrip()
        while rest:
            ends = range(len(rest), 1, -1)
            end = next((n for n in ends if fonts.width(font, rest[:n]) <= width), 1)
            lines.append(rest[:end])
            rest = rest[end:]
    return lines
