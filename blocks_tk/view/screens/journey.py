"""The Journey's map: a band for each world, a card for each stage, and the chosen one's goal."""

from collections.abc import Mapping, Sequence
from functools import partial

from blocks_tk.coach.roster import BY_ID, Rival
from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.stage import JourneyStage
from blocks_tk.view.medals import draw_star, draw_stars
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import HEADING, SMALL, TINY, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import draw_picture
from blocks_tk.view.toolkit.theme import mix
from blocks_tk.view.toolkit.widgets import Button, Selection

KINDS = {  # the name and the icon, in which ? takes the world's colour
    "lesson": (N_("Lesson"), ".?./???"),
    "puzzle": (N_("Puzzles"), "?t?/ttt"),
    "game": (N_("Game"), "?..?/????"),
    "rival": (N_("Computer rival"), ""),
}
_STRIP, _NAME, _GAP = 96, 92, 8


def star_goals(stage: JourneyStage, head_start: bool = False) -> list[str]:
    """What each of the three stars asks for."""
    if head_start:
        return [_("Win"), *[_("Without a head start")] * 2]
    if stage.kind == "lesson":
        return [_("Solve a step"), _("Solve most steps"), _("Solve every step")]
    if stage.kind == "puzzle":
        return [_("Solve one"), _("Solve two"), _("Solve all three")]
    texts = {"seconds": N_("Within {time}"), "pieces": N_("{mark} pieces at most")}
    text = texts.get(stage.by, N_("Score {mark:,}"))
    first = _("Win") if stage.kind == "rival" else _("Finish it")
    return [first, *(_(text, mark=mark, time=clock(1000 * mark)) for mark in stage.marks)]


def draw_map(
    layer: Layer,
    worlds: Mapping[str, Sequence[JourneyStage]],
    stars: Mapping[str, int],
    ahead: str,
    menu: Selection,
) -> None:
    """`ahead` is the id of the stage that comes next."""
    theme, index = layer.theme, 0
    bands = layer.layout.body.cut_bottom(_STRIP, 10)[1].rows(len(worlds), 6)
    for (name, stages), band in zip(worlds.items(), bands, strict=True):
        hue, (head, road) = stages[0].hue, band.inset(8, 7).cut_left(_NAME)
        layer.plate(band, mix(theme.tint(hue), theme.pieces[hue], 0.1))
        layer.centred(
            head.inset(8, 0)._replace(x=head.x + 4), head.middle, name, HEADING, theme.ink(hue)
        )
        layer.rect(road.around(road.width - 20, 4), theme.pieces[hue])
        for stage, box in zip(stages, road.columns(len(stages), _GAP), strict=True):
            lit, is_next = index == menu.selected, stage.id == ahead
            widgets.tile(layer, box, theme.raised if stars[stage.id] or is_next else "", lit)
            rival = BY_ID[stage.id] if stage.kind == "rival" else None
            picture = rival.portrait if rival else KINDS[stage.kind][1].replace("?", hue)
            cell = min(box.height - 30, 60) / (7 if rival else 5)
            draw_picture(layer, box.x + 7, box.y + 5 + cell * (7 if rival else 3.5), cell, picture)
            draw_stars(layer, box.right - 25, box.y + 15, 6.5, stars[stage.id])
            marker = _("Up next") if is_next else ""
            layer.text(box.right - 6, box.y + 33, marker, TINY, theme.accent, "e")
            layer.centred(box.inset(4, 0), box.bottom - 12, _(stage.title), SMALL)
            layer.hotspot(box, menu.activate if lit else partial(menu.select, index))
            index += 1


def draw_goal(layer: Layer, stage: JourneyStage, earned: int, play: Button) -> None:
    """Draw the strip under the map."""
    theme, box = layer.theme, layer.layout.body.cut_bottom(_STRIP)[0]
    layer.plate(box, theme.tint(stage.hue), theme.pieces[stage.hue])
    button, rest = box.inset(18, 8).cut_right(160, 16)
    marks, rest = rest.cut_right(230, 16)
    layer.text(rest.x, rest.y + 16, _(stage.title), HEADING)
    x = rest.x + layer.width(_(stage.title), HEADING) + 12
    widgets.label(layer, x, rest.y + 18, _(KINDS[stage.kind][0]))
    layer.paragraph(rest.cut_top(34)[1], _(stage.text), SMALL)
    for index, (goal, row) in enumerate(zip(star_goals(stage), marks.rows(3, 0), strict=True)):
        draw_star(layer, row.x + 10, row.middle, 10, index < earned)
        layer.text(row.x + 28, row.middle, goal, SMALL, fit=row.width - 28)
    widgets.big_button(layer, button.around(button.width, 56), play, theme.accent)


def draw_portrait(layer: Layer, hold: Box, rival: Rival) -> None:
    """Draw the rival's face above its hold."""
    cell = min(hold.width / 8, (hold.y - layer.layout.window.y - 20) / 7, 14)
    draw_picture(layer, hold.centre - 4 * cell, hold.y - 10, cell, rival.portrait)
