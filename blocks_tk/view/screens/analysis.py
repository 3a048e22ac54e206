"""The analysis board's panels: the moves to choose from, and what the last one cost."""

from collections.abc import Sequence
from functools import partial

from blocks_tk.coach.review.candidates import FATAL, Choice
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.i18n import N_, _
from blocks_tk.model.events import Locked
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules
from blocks_tk.view.game.field import Field
from blocks_tk.view.game.outline import on_one_field, outline
from blocks_tk.view.screens.review import colour_of
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import SMALL, STRONG, TINY, Command, Layer, Select
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.words import GRADES, joined, place_name

_ROW = 66
_HOW = N_("Use your game keys, or click the field. The wheel offers tucks and spins there.")


def facts(rules: Rules, position: Position) -> str:
    (combo, back_to_back, streak), rows = position.chain, position.garbage.rows
    parts = {
        _("Move {number}", number=position.tally.pieces + 1): True,
        _("B2B ×{count}", count=streak - 1) if streak > 1 else _("B2B"): back_to_back,
        _("Combo ×{combo}", combo=combo - 1): combo > 1,
        _("Garbage +{rows}", rows=rows): rows and rules.garbage.announced,
    }
    return joined(text for text, holds in parts.items() if holds)


def draw_choices(
    layer: Layer, room: Box, choices: Sequence[Choice], lit: int, hover: Select, play: Command
) -> None:
    """Draw the page of the list that has the `lit` choice."""
    title = _("Moves, and holes lost to the best") if choices else _("No moves to show")
    rest, theme = widgets.panel(layer, room, title), layer.theme
    first = lit - lit % (most := int(rest.height // _ROW))
    for index, (line, loss, share, name) in enumerate(choices[first:][:most], first):
        box, rest = rest.cut_top(_ROW)
        widgets.highlight(layer, box, index == lit)
        layer.hotspot(box, play, partial(hover, index))
        top, middle, low = box.inset(14, 7).rows(3, 0)
        kinds = joined([_("Hold first") * line[0].held, " ".join(m.piece.kind for m in line)])
        attack = sum(move.outcome.clear.attack for move in line)
        figures = _("Attack {rows} · {share:.0%} likely for a person", rows=attack, share=share)
        layer.text(top.x, top.middle, place_name(line[0].piece), STRONG, fit=top.width - 50)
        layer.text(top.right, top.middle, _holes(loss), STRONG, theme.accent, "e")
        layer.text(middle.x, middle.middle, kinds, SMALL)
        layer.text(middle.right, middle.middle, _(name), SMALL, theme.warn, "e")
        layer.text(low.x, low.middle, figures, TINY, theme.dim, fit=low.width)


def draw_verdict(layer: Layer, room: Box, last: Choice | None, verdict: Verdict | None) -> None:
    """Before any move it says how to play."""
    title = _("Last move · Holes lost: {holes}", holes=_holes(last.loss)) if last else ""
    box = widgets.panel(layer, room, title or _("Try any move"), ink=layer.theme.text).inset(16, 0)
    if verdict:
        top, box = box.cut_top(26)
        name = joined([_(GRADES[verdict.grade.value]), _(verdict.why.title)])
        layer.text(top.x, top.y + 10, name, STRONG, colour_of(layer, verdict), fit=top.width)
    layer.paragraph(box, str(verdict.reason) if verdict else _(_HOW) * (not last), SMALL)


def draw_line(layer: Layer, field: Field, line: Sequence[Locked]) -> None:
    """Outline the moves until garbage rises. The first is the brightest, and lies on top."""
    line = line[: next((n for n, move in enumerate(line, 1) if move.outcome.risen), None)]
    theme, places = layer.theme, zip(line, on_one_field(field.geometry, line), strict=True)
    for number, (move, cells) in reversed(list(enumerate(places, 1))):
        # Rows that clear before it may cut the piece in two.
        shape, is_next = move.piece.shape._replace(cells=tuple(cells)), number == 1
        outline(layer, field, move.piece._replace(x=0, y=0, shape=shape), 1 if is_next else 0.45)
        badge = field.area_of(*cells[1]).around(field.cell * 0.72, field.cell * 0.72)
        fill, ink = (theme.text, theme.well) if is_next else (theme.raised, theme.text)
        layer.plate(badge, fill, radius=field.cell * 0.25)
        layer.text(badge.centre, badge.middle, str(number), SMALL, ink, "center")


def _holes(loss: float | None) -> str:
    return "…" if loss is None else _("Fatal") if loss >= FATAL else f"{loss:.1f}"
