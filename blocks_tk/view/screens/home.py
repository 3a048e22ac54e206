"""The home screen: cards in groups, and a large panel for the selected one."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.view.medals import NAMES, MedalStatus, medal
from blocks_tk.view.mode_cards import HomeCard
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, HEADING, HERO, LARGE, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import draw_picture, sketch
from blocks_tk.view.toolkit.theme import mix
from blocks_tk.view.toolkit.widgets import Button, MenuRow, Selection
from blocks_tk.view.words import shortened

_GAP, _OPTION = 14, 40


class HomeTile(NamedTuple):
    card: HomeCard
    best: str = ""
    status: MedalStatus = MedalStatus()  # with the options as they are
    medals: int = 0  # the most that were earned with any options
    saved: str = ""  # how far its unfinished game has come


def columns_for(cards: int) -> int:
    return 2 if cards <= 4 else 3


def _areas(layer: Layer) -> tuple[Box, Box]:
    """The areas of the panel and the cards."""
    return layer.layout.body.cut_left(max(330, layer.layout.body.width * 0.35), 20)


def draw_header(
    layer: Layer, tabs: list[Button], current: int, focus: int | None, saved: list[bool], hue: str
) -> None:
    """Draw the name and the tabs. The last is a chip with the player's name in their `hue`.

    A dot marks each tab that holds a `saved` game, and a ring the one that the arrows are on.
    """
    theme, body, (*places, player) = layer.theme, layer.layout.body, tabs
    widgets.emblem(layer, body.x + 40, 61, 10)
    layer.text(body.x + 92, 46, _("Blocks"), LARGE)
    chip, gap = Box(body.right - 132, 26, 132, 38), min(22 + (body.width - 896) / 16, 44)
    layer.rect(chip.inset(-7, -6), "", theme.accent if focus == len(places) else "")
    layer.plate(chip, theme.tint(hue), theme.pieces[hue], radius=18)
    layer.centred(chip.inset(12, 0), chip.middle, shortened(player.label, 11), STRONG)
    layer.hotspot(chip, player.run)
    x = chip.x - gap
    for index, place in reversed(list(enumerate(places))):
        lit, width = index == current, layer.width(place.label, HEADING)
        box = Box(x - width - 9, 24, width + 18, 42)
        layer.rect(box, "", theme.accent if index == focus else "")
        layer.text(x, 44, place.label, HEADING, "" if lit else theme.dim, "e")
        layer.rect(Box(x - width, 60, width, 3), theme.accent if lit else "")
        layer.rect(Box(x + 1, 28, 7, 7), theme.good if any(saved[index : index + 1]) else "")
        layer.text(x - width / 2, 74, layer.key_label(place.keys), SMALL, theme.dim, "center")
        layer.hotspot(box.around(width + gap, 56), place.run)
        x -= width + gap


def draw_cards(layer: Layer, tiles: Sequence[HomeTile], menu: Selection, has_focus: bool) -> None:
    theme, columns = layer.theme, columns_for(len(tiles))
    boxes = _areas(layer)[1].grid(columns, -(-len(tiles) // columns), _GAP)
    for index, (tile, box) in enumerate(zip(tiles, boxes, strict=False)):
        card, lit, room = tile.card, has_focus and index == menu.selected, box.width - 24
        widgets.tile(layer, box, theme.tint(card.hue), lit)
        tall = box.height > 1.6 * box.width
        cell = min((box.height - 68) / 5, (box.width - 28) / (5 if tall else 10), 32)
        floor = box.middle + 1.5 * cell if tall else box.y + 11 + 5 * cell
        draw_picture(layer, box.centre - 2.5 * cell if tall else box.x + 14, floor, cell, card.icon)
        layer.text(box.x + 14, box.bottom - 39, _(card.name), HEADING, fit=room)
        layer.text(box.x + 14, box.bottom - 16, _(card.tagline), SMALL, theme.dim, fit=room)
        layer.text(box.right - 12, box.y + 20, tile.best, STRONG, theme.warn, "e", box.width / 2)
        mark = _("Saved") if tile.saved else ""
        widgets.label(layer, box.right - 12, box.bottom - 64, mark, "e", colour=theme.good)
        if tile.medals:
            medal(layer, box.right - 29, box.y + 52, 15, tile.medals - 1)
        # Passing over a card does not select it: the way to the panel crosses other cards.
        layer.hotspot(box, menu.activate if lit else partial(menu.select, index))


def draw_panel(
    layer: Layer, tile: HomeTile, options: list[MenuRow], current: int | None, buttons: list[Button]
) -> None:
    """Draw the selected card large. The arrows change option `current`, and button 0 is lit."""
    theme, card, panel = layer.theme, tile.card, _areas(layer)[0]
    fill = mix(theme.tint(card.hue), theme.panel, 0.45)
    layer.plate(panel, fill, theme.pieces[card.hue], radius=14)
    inner = panel.inset(22, 20)
    y = inner.bottom - 50
    widgets.big_button(layer, inner._replace(y=y, height=50), buttons[0], theme.accent)
    if tile.saved:
        y -= 26
        layer.centred(inner, y + 12, tile.saved, SMALL, theme.good)
    for first in range(1, len(buttons), 2):
        y -= _OPTION + 4
        row = inner._replace(y=y, height=_OPTION - 4)
        widgets.button_row(layer, row, buttons[first : first + 2], 8, lit=False)
    y -= _OPTION * len(options) + 4
    for index, option in enumerate(options):
        box = inner._replace(y=y + index * _OPTION, height=_OPTION - 6)
        _option(layer, box, option, index == current)
    if tile.status.goals:
        y -= 48
        _aim(layer, inner._replace(y=y, height=40), tile)
    y -= layer.height(_(card.goal), inner.width) + 10
    layer.paragraph(inner._replace(y=y), _(card.goal), BODY, theme.dim)
    layer.text(inner.x, y - 28, _(card.name), HERO, fit=inner.width)
    room = inner._replace(y=inner.y + 5, height=y - 70 - inner.y).inset(5, 0)
    if room.height > _OPTION:
        sketch(layer, room, card.picture, centred=True)


def _option(layer: Layer, box: Box, option: MenuRow, lit: bool) -> None:
    theme = layer.theme
    layer.plate(box, theme.well, theme.accent if lit else theme.well, radius=6)
    layer.text(box.x + 10, box.middle, option.label, SMALL, theme.dim, fit=box.width * 0.44)
    if option.step:
        widgets.stepper(layer, box.cut_right(box.width * 0.53)[0], option.value, option.step, lit)


def _aim(layer: Layer, box: Box, tile: HomeTile) -> None:
    """The personal best, and the next medal."""
    theme, (goals, earned) = layer.theme, tile.status
    own, aim = box.cut_left(box.width * 0.42, 4)
    widgets.label(layer, own.x, own.y + 8, _("Personal best"), fit=own.width)
    layer.text(own.x, own.y + 28, tile.best or "–", HEADING, theme.warn, fit=own.width)
    rank = min(earned, len(goals) - 1)
    medal(layer, aim.x + 14, aim.y + 16, 13, rank)
    name = _("Aim for {medal}", medal=_(NAMES[rank])) if earned < len(goals) else _(NAMES[rank])
    widgets.label(layer, aim.x + 36, aim.y + 8, name, fit=aim.width - 32)
    goal = goals[rank] if earned < len(goals) else _("Earned")
    layer.text(aim.x + 36, aim.y + 28, goal, STRONG, fit=aim.width - 32)
