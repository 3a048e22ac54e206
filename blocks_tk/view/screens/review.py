"""The review: the summary, the reason for a grade, and the graph of the game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.canvas import Box
from blocks_tk.view.toolkit.layer import BODY, HERO, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.theme import Theme
from blocks_tk.view.toolkit.widgets import PAGE
from blocks_tk.view.words import GRADES, joined

_SUMMARY = Box(PAGE.x, PAGE.y, 300, 104)
_WORST = Box(PAGE.x, _SUMMARY.bottom + 12, 300, 332)
_GRAPH = Box(PAGE.x, _WORST.bottom + 12, PAGE.width, PAGE.bottom - _WORST.bottom - 12)
_REASON = Box(352, 458, PAGE.right - 352, _WORST.bottom - 458)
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


def draw_accuracy(layer: Layer, accuracy: float, done: int, total: int, over: bool) -> None:
    box = _SUMMARY.inset(16, 10)
    layer.rect(_SUMMARY, layer.theme.panel)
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
    theme = layer.theme
    layer.rect(_WORST, theme.panel)
    layer.text(_WORST.x + 16, _WORST.y + 22, _("The moves that cost the most"), SMALL, theme.dim)
    if over and not remarks:
        layer.paragraph(
            _WORST.inset(16, 52), _("The coach found nothing to mend."), BODY, theme.good
        )
    for index, remark in enumerate(remarks):
        box = Box(_WORST.x, _WORST.y + 42 + index * 58, _WORST.width, 58)
        widgets.highlight(layer, box, remark.number - 1 == selected)
        layer.text(box.x + 16, box.y + 18, remark.title, STRONG, remark.colour(theme), fit=200)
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
    layer.rect(_GRAPH, layer.theme.panel)
    layer.paragraph(
        Box(_GRAPH.x + 16, _GRAPH.y + 10, 84, 0), _("Cost of each move"), SMALL, layer.theme.dim
    )
    colours = {grade: getattr(layer.theme, tone) for grade, tone in _TONES.items()}
    costs = [(1 - remark.accuracy / 100, colours[remark.grade]) for remark in remarks]
    area = Box(_GRAPH.x + 108, _GRAPH.y + 6, _GRAPH.width - 120, _GRAPH.height - 12)
    plots.bars(layer, area, costs, total, selected, select)


def draw_reason(layer: Layer, remark: Remark, reason: str) -> None:
    colour = remark.colour(layer.theme)
    layer.rect(_REASON, layer.theme.panel)
    layer.rect(_REASON._replace(width=4), colour)
    layer.text(_REASON.x + 18, _REASON.y + 17, remark.title, STRONG, colour)
    box = Box(_REASON.x + 18, _REASON.y + 29, _REASON.width - 30, 0)
    layer.paragraph(box, reason, BODY if layer.height(reason, box.width) < 50 else SMALL)


def draw_task(layer: Layer, box: Box, reason: str) -> None:
    """Beside the field of a retry."""
    layer.text(
        box.x, box.y + 16, _("Find a better move"), STRONG, layer.theme.accent, fit=box.width
    )
    layer.text(box.x, box.y + 52, _("Last time:"), SMALL, layer.theme.dim)
    layer.paragraph(box._replace(y=box.y + 66), reason, SMALL)
