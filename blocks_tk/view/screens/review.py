"""The review: the summary, the reason for a grade, and the graph of the game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.layer import BODY, HERO, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.theme import Theme
from blocks_tk.view.words import GRADES, joined

_TONES = {"best": "good", "good": "good", "inaccuracy": "warn", "mistake": "bad", "blunder": "bad"}


class Remark(NamedTuple):
    number: int  # of the move, from 1
    grade: str
    accuracy: float
    fault: str  # untranslated
    improved: bool  # by a retry

    @property
    def title(self) -> str:
        return joined([_("Move {number}", number=self.number), _(GRADES[self.grade])])

    def colour(self, theme: Theme) -> str:
        return str(getattr(theme, _TONES[self.grade]))


def _worst_area(layer: Layer) -> Box:
    """The list of the worst moves. The other parts are laid out round it."""
    body = layer.layout.body
    return Box(body.x, body.y + 116, 300, body.height - 188)


def draw_accuracy(layer: Layer, accuracy: float, done: int, total: int, over: bool) -> None:
    panel = layer.layout.body._replace(width=300, height=104)
    box = panel.inset(16, 10)
    layer.plate(panel)
    widgets.figure(layer, box, _("Accuracy"), f"{accuracy:.0f}%" if done else "–", style=HERO)
    text = _("{done} of {total} moves", done=done, total=total)
    layer.text(box.right, box.y + 10, text, SMALL, layer.theme.dim, "e", fit=170)
    if not over:
        widgets.progress(layer, Box(box.x, box.bottom - 4, box.width, 6), done / max(total, 1))


def draw_worst(
    layer: Layer,
    remarks: Sequence[Remark],
    selected: int,
    select: Callable[[int], object],
    over: bool,
) -> None:
    theme, worst = layer.theme, _worst_area(layer)
    layer.plate(worst)
    widgets.label(layer, worst.x + 16, worst.y + 22, _("The costliest moves"))
    if over and not remarks:
        layer.paragraph(
            worst.inset(16, 52), _("The coach found nothing to improve."), BODY, theme.good
        )
    for index, remark in enumerate(remarks):
        box = Box(worst.x, worst.y + 38 + index * 58, worst.width, 58)
        widgets.highlight(layer, box, remark.number - 1 == selected)
        layer.text(box.x + 16, box.y + 18, remark.title, STRONG, remark.colour(theme), fit=194)
        layer.text(box.x + 16, box.y + 41, _(remark.fault), SMALL, fit=box.width - 28)
        improved = _("Improved") if remark.improved else ""
        layer.text(box.right - 14, box.y + 18, improved, SMALL, theme.good, "e", fit=66)
        layer.hot(box, partial(select, remark.number - 1))


def draw_graph(
    layer: Layer,
    remarks: Sequence[Remark],
    total: int,
    selected: int,
    select: Callable[[int], object],
) -> None:
    """The taller a bar, the more its move cost."""
    graph = layer.layout.body._replace(y=_worst_area(layer).bottom + 12, height=60)
    layer.plate(graph)
    layer.paragraph(
        Box(graph.x + 16, graph.y + 10, 84, 0), _("Cost of each move"), SMALL, layer.theme.dim
    )
    colours = {grade: getattr(layer.theme, tone) for grade, tone in _TONES.items()}
    costs = [(1 - remark.accuracy / 100, colours[remark.grade]) for remark in remarks]
    area = Box(graph.x + 108, graph.y + 6, graph.width - 120, graph.height - 12)
    plots.bars(layer, area, costs, total, selected, select)


def draw_reason(layer: Layer, remark: Remark, reason: str) -> None:
    colour, worst = remark.colour(layer.theme), _worst_area(layer)
    panel = Box(worst.right + 20, worst.bottom - 78, layer.layout.body.width - 320, 78)
    layer.plate(panel)
    layer.rect(panel.inset(0, 10)._replace(width=4), colour)
    layer.text(panel.x + 18, panel.y + 17, remark.title, STRONG, colour)
    box = Box(panel.x + 18, panel.y + 29, panel.width - 30, 0)
    layer.paragraph(box, reason, BODY if layer.height(reason, box.width) < 50 else SMALL)


def draw_task(layer: Layer, box: Box, reason: str) -> None:
    """What a retry is about, beside its field."""
    layer.text(
        box.x, box.y + 16, _("Find a better move"), STRONG, layer.theme.accent, fit=box.width
    )
    layer.text(box.x, box.y + 52, _("Last time:"), SMALL, layer.theme.dim)
    layer.paragraph(box._replace(y=box.y + 66), reason, SMALL)
