"""One player's side of a game: the field, with hold, previews and figures beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from blocks_tk.i18n import _
from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Action
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD
from blocks_tk.view.game.effects import Effect, Effects
from blocks_tk.view.game.field import Field
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, HERO, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.words import clear_name

_SWEEP_MS, _NEWS_MS = 220, 1800
_LEAST_FLASH_GAP_MS = 334  # never more than three flashes a second
_COUNT_MS = 500
_T = TypeVar("_T")
_GAP, _FIGURE_HEIGHT = 18, 68


class PanelOptions(NamedTuple):
    """The player's settings that concern a panel."""

    ghost: bool = True
    previews: int = 5
    reduced_motion: bool = False


def count(model: Model, resuming_in_ms: int = 0) -> int:
    """The number that a countdown shows now, before the game or after a pause; else 0."""
    return max(0, -(min(model.ms, -resuming_in_ms) // _COUNT_MS))


class PlayerPanel:
    def __init__(
        self, stage: Stage, rules: Rules, area: Box, side: float, options: PanelOptions
    ) -> None:
        """`area` is for the field; a column of width `side` stands on either side of it."""
        self._stage, self._rules, self._options = stage, rules, options
        self.field = Field(stage, rules.geometry, area)
        outer, self._narrow = self.field.span, side < 120
        gap = _GAP * (0.7 if self._narrow else 1)
        top = max(outer.y, 79)
        self.left = Box(outer.x - gap - side, top, side, outer.bottom - top)
        self.right = self.left._replace(x=outer.right + gap)
        self._cell = 16 if self._narrow else 20
        self._previews = min(rules.previews, options.previews)
        self._slot = self._cell * (2.7 if rules.previews > 1 else 4.8)
        self.next_box = self.right._replace(height=0)
        if self._previews:
            self.next_box = self.right._replace(height=42 + self._previews * self._slot)
        self._hold_box = self.left._replace(height=96 if Action.HOLD in rules.actions else -12)
        self.spare = self.left  # what the hold and the figures leave of the left column
        self._next, self._hold, self._figures, self._overlay = (Layer(stage) for _index in range(4))
        self._shown: dict[str, object] = {}
        self._swept_at = -_LEAST_FLASH_GAP_MS

    def react(self, events: Sequence[Event], model: Model, effects: Effects) -> None:
        """Start the effects of what has just happened to this player."""
        news: tuple[str, ...] = ()
        for event in events:
            if isinstance(event, Locked):
                news, rows = _headlines(event) or news, event.outcome.rows
                calm = effects.now - self._swept_at >= _LEAST_FLASH_GAP_MS
                if rows and calm and not self._options.reduced_motion:
                    self._swept_at = effects.now
                    effects.start(self.field, Effect(_SWEEP_MS, partial(self.field.sweep, rows)))
            elif event is Cue.LEVELLED_UP:
                news += (_("Level {level}", level=model.level),)
        if news:
            self.announce(news, effects)

    def announce(self, lines: Sequence[str], effects: Effects) -> None:
        effects.start(self, Effect(_NEWS_MS, partial(self._draw_news, lines), moves=False))

    def draw_field(self, model: Model, hidden: bool = False) -> None:
        """The piece is painted first, since it is what a key changes."""
        field, piece = self.field, None if hidden else model.piece
        look = Look.FADED if model.over and not model.won else Look.LOCKED
        grid = model.position.grid
        restacked = field.show_stack(() if hidden else grid.rows, look)
        if field.piece.show(piece) and not restacked:
            self._stage.flush()
        ghost = piece and self._rules.ghost and self._options.ghost
        landing = self._rules.geometry.dropped(grid.bits, piece) if piece and ghost else None
        if field.ghost.show(landing, Look.OUTLINE) or restacked:
            self._stage.flush()

    def draw_panels(
        self, model: Model, figures: Sequence[Figure], hidden: bool, resuming_in_ms: int
    ) -> None:
        position = model.position
        waiting = position.garbage.rows if self._rules.garbage.announced else 0
        # The previews wait for the countdown, or pausing would give time to plan.
        self._update(self._draw_next, "" if hidden or resuming_in_ms else model.previews)
        self._update(self._draw_hold, ("" if hidden else position.hold, model.hold_used))
        self._update(self._draw_figures, figures)
        self._update(self._draw_overlay, (0 if hidden else count(model, resuming_in_ms), waiting))

    def _update(self, draw: Callable[[_T], None], state: _T) -> None:
        """Each part is painted alone, or Tk would repaint the field that lies between them."""
        if self._shown.get(draw.__name__) != state:
            self._shown[draw.__name__] = state
            draw(state)
            self._stage.flush()

    def _draw_next(self, previews: str) -> None:
        with self._next as layer:
            if self._previews:
                kinds = [previews[index : index + 1] for index in range(self._previews)]
                self._draw_slots(layer, self.next_box, _("Next"), kinds, Look.LIVE)

    def _draw_hold(self, state: tuple[str, bool]) -> None:
        kind, used = state
        with self._hold as layer:
            if Action.HOLD in self._rules.actions:
                look = Look.FADED if used else Look.LIVE
                self._draw_slots(layer, self._hold_box, _("Hold"), [kind], look)

    def _draw_slots(self, layer: Layer, box: Box, title: str, kinds: list[str], look: Look) -> None:
        layer.rect(box, layer.theme.panel)
        layer.text(box.x + (10 if self._narrow else 16), box.y + 20, title, SMALL, layer.theme.dim)
        for index, kind in enumerate(kinds):
            shape = self._rules.geometry.shapes[kind or KINDS[0]][0]
            y = box.y + 34 + (index + 0.5) * self._slot
            layer.piece(box.centre, y, self._cell, kind, shape, look)

    def _draw_figures(self, figures: Sequence[Figure]) -> None:
        top = self._hold_box.bottom + 12
        height = len(figures) * _FIGURE_HEIGHT + 10 if figures else 0
        box = Box(self.left.x, top, self.left.width, height)
        self.spare = Box(box.x, box.bottom + 12, box.width, self.left.bottom - box.bottom - 12)
        pad, style = (10, HEADING) if self._narrow else (16, FIGURE)
        with self._figures as layer:
            layer.rect(box, layer.theme.panel)
            for index, (label, value, tone) in enumerate(figures):
                slot = Box(box.x + pad, top + 10 + index * _FIGURE_HEIGHT, box.width - pad * 1.5, 0)
                widgets.figure(layer, slot, label, value, getattr(layer.theme, tone), style)

    def _draw_overlay(self, state: tuple[int, int]) -> None:
        (number, waiting), box = state, self.field.box
        rows = min(waiting, self._rules.geometry.visible) * self.field.cell
        with self._overlay as layer:
            layer.rect(Box(box.x - 9, box.bottom - rows, 6, rows), layer.theme.bad)
            if self._rules.countdown:
                text = str(number or "")
                layer.text(box.centre, box.y + 150, text, HERO, layer.theme.accent, "center")

    def _draw_news(self, lines: Sequence[str], layer: Layer, _progress: float) -> None:
        box = self.spare
        for index, line in enumerate(lines[:4]):
            style = STRONG if index or self._narrow else HEADING
            colour = layer.theme.warn if index else layer.theme.accent
            y = box.y + 22 + index * 28
            layer.text(box.centre, y, line, style, colour, "center", fit=box.width + 8)


def _headlines(move: Locked) -> tuple[str, ...]:
    clear = move.outcome.clear
    name = clear_name(clear.spin, clear.lines, any_piece=move.piece.kind != "T")
    lines = (
        _("Perfect clear") if clear.perfect else "",
        name if clear.spin or clear.lines >= QUAD else "",
        _("Back-to-back") if clear.back_to_back else "",
        _("Combo ×{combo}", combo=clear.combo) if clear.combo else "",
    )
    return tuple(line for line in lines if line)
