"""The results: the last field where it stood, the verdict to its left, the figures to its right."""

from collections.abc import Sequence

from blocks_tk.i18n import _
from blocks_tk.model.clock import MS
from blocks_tk.model.modes import BOT, Rank
from blocks_tk.model.recording import Recording
from blocks_tk.model.versus import Match
from blocks_tk.view import words
from blocks_tk.view.game.field import Field
from blocks_tk.view.game.hud import final_figures
from blocks_tk.view.game.layout import field_areas
from blocks_tk.view.mode_cards import mode_name
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import FIGURE, HERO, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, CapOf

_TOP = 80


class ResultsView:
    def __init__(self, stage: Stage, recording: Recording, watched: bool) -> None:
        self._recording, self._game, self._setup = recording, recording.game, recording.setup
        self._names = words.player_names(recording.setup, watched)
        self._match = recording.setup.players > 1
        self._fields = []
        page, (areas, _side) = stage.layout.page, field_areas(stage.layout, 1)
        if self._match:
            areas = [Box(page.centre + dx, 160, 204, page.height - 228) for dx in (-214, 6)]
        for model, area in zip(self._game.players, areas, strict=True):
            field = Field(stage, model.rules.geometry, area)
            lost = model.over and not model.won
            field.show_stack(model.position.grid.rows, Look.FADED if lost else Look.LOCKED)
            self._fields.append(field)
        left, right = self._fields[0].outer.x - 18, self._fields[-1].outer.right + 18
        width = min(256, left - 24)
        top = _TOP if self._match else max(_TOP, self._fields[0].span.y)
        self._left = Box(left - width, top, width, page.bottom - 20 - top)
        self._right = self._left._replace(x=right, width=min(256, page.right - right - 20))

    def draw_summary(self, layer: Layer, subtitle: str, old_best: str, new_best: bool) -> None:
        theme, box, setup = layer.theme, self._left, self._setup
        headline, happy = self._headline()
        layer.text(box.x, 32, mode_name(setup.mode), FIGURE, fit=box.width)
        layer.text(box.x, 62, subtitle, SMALL, theme.dim, fit=box.width)
        ranked = setup.rank is not None
        (first_label, first), (second_label, second) = self._main_figures()
        layer.rect(box._replace(height=208 if ranked else 168), theme.panel)
        inner = box.inset(16, 12)
        widgets.figure(layer, inner, first_label, first, theme.warn if new_best else "", HERO)
        widgets.figure(layer, inner._replace(y=inner.y + 84), second_label, second)
        if new_best:
            text = _("New best! It was {best}", best=old_best) if old_best else _("New best!")
            badge = Box(box.x, box.y + 168, box.width, 40)
            layer.rect(badge, theme.warn)
            layer.text(inner.x, badge.middle, text, STRONG, theme.background, fit=inner.width)
        elif setup.rival:
            text = _("Your friend: {result}", result=words.outcome(setup, setup.rival))
            layer.text(inner.x, box.y + 182, text, STRONG, theme.warn, fit=inner.width)
        elif ranked:
            text = (
                _("Your best is still {best}", best=old_best)
                if old_best
                else _("No personal best yet")
            )
            layer.text(inner.x, box.y + 182, text, SMALL, theme.dim, fit=inner.width)
        self._draw_table(layer)
        self._draw_on_fields(layer, headline, happy)

    def draw_choices(
        self, layer: Layer, prompt: str, urgent: bool, buttons: Sequence[Button], cap_of: CapOf
    ) -> None:
        box = self._left
        top = box.bottom - 44 * len(buttons) + 6
        height = layer.height(prompt, box.width, STRONG)
        colour = layer.theme.warn if urgent else ""
        layer.paragraph(box._replace(y=top - height - 10), prompt, STRONG, colour)
        cap = min(84, max(layer.width(cap_of(each.keys), SMALL) for each in buttons) + 24)
        for index, button in enumerate(buttons):
            plate = Box(box.x, top + index * 44, box.width, 38)
            layer.rect(plate, layer.theme.panel)
            layer.text(plate.x + 16, plate.middle, button.label, fit=plate.width - cap - 32)
            if key := cap_of(button.keys):
                widgets.cap(layer, plate.right - cap - 8, plate.middle, key, cap)
            layer.hot(plate, button.run)

    def _headline(self) -> tuple[str, bool]:
        result = self._game.result()
        if rival := self._setup.rival:
            own, theirs = self._setup.standing(result), self._setup.standing(rival)
            loss = _("Draw") if own == theirs else _("Your friend wins")
            return (_("You win!"), True) if own > theirs else (loss, False)
        if not result.over:
            return _("Game ended"), False
        if not self._match:
            timed = result.ms * MS >= self._setup.rules.goal.time
            won = _("Time's up!") if timed else _("You did it!")
            return (won, True) if result.won else (_("Game over"), False)
        if not result.won and not self._game.result(1).won:
            return _("Draw"), False
        if BOT in self._setup.spec.seats:
            return (_("You win!"), True) if result.won else (_("The bot wins"), False)
        return _("Player {number} wins!", number=1 if result.won else 2), True

    def _main_figures(self) -> list[tuple[str, str]]:
        result, setup = self._game.result(), self._setup
        time = _("Time"), words.clock(result.ms, 3)
        if isinstance(self._game, Match):
            return [(_("Rounds"), "{} : {}".format(*self._game.wins)), time]
        if setup.spec.drill:
            return [(_("Clean moves"), f"{result.score}%"), time]
        score = _("Score"), f"{result.score:,}"
        if grade := setup.rules.grade(result.score, result.won):
            return [score, (_("Grade"), grade)]
        return [time, score] if setup.rank is Rank.TIME else [score, time]

    def _draw_table(self, layer: Layer) -> None:
        rows = final_figures(self._game, self._recording.stats)
        box = self._right
        step = min(34, (box.height - 16) / len(rows))
        layer.rect(box._replace(height=step * len(rows) + 16), layer.theme.panel)
        for index, (label, *values) in enumerate(rows):
            y = box.y + 8 + (index + 0.5) * step
            room = box.width - 32 - (104 if self._match else 52)
            layer.text(box.x + 14, y, label, SMALL, layer.theme.dim, fit=room)
            for column, value in enumerate(reversed(values)):
                layer.text(box.right - 14 - column * 52, y, value, STRONG, anchor="e", fit=48)

    def _draw_on_fields(self, layer: Layer, headline: str, happy: bool) -> None:
        theme, first, last = layer.theme, self._fields[0].box, self._fields[-1].box
        top = _TOP if self._match else first.y + first.height * 0.28
        band = Box(first.x + 1, top, last.right - first.x - 1, 72)
        layer.rect(band, theme.good if happy else theme.raised)
        colour = theme.background if happy else ""
        layer.text(band.centre, band.middle, headline, FIGURE, colour, "center", band.width - 16)
        for player, field in enumerate(self._fields if self._match else ()):
            box, colour = field.box, theme.good if self._game.result(player).won else theme.dim
            name = self._names[player]
            layer.text(box.centre, box.bottom + 24, name, STRONG, colour, "center", box.width)
