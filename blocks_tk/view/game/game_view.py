"""A whole game on the page: one field or two, with a title and the keys."""

from collections.abc import Callable, Sequence

from blocks_tk.i18n import _
from blocks_tk.model.drill import Drill
from blocks_tk.model.finesse import fewest_presses
from blocks_tk.model.solo import Events, Game
from blocks_tk.model.versus import Match
from blocks_tk.view import words
from blocks_tk.view.game.effects import Effects
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.game.layout import field_areas
from blocks_tk.view.game.player_panel import PanelOptions, PlayerPanel
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, CapOf


class GameView:
    def __init__(self, stage: Stage, game: Game, options: PanelOptions, foot: float = 0) -> None:
        """`foot` is room to leave free under a single field."""
        areas, side = field_areas(stage.layout, len(game.players), foot)
        rules = game.players[0].rules
        self.panels = [PlayerPanel(stage, rules, area, side, options) for area in areas]
        self.effects = Effects(stage)
        self._titles, self._status = Layer(stage), Layer(stage)
        self._names: Sequence[str] = ()
        self._shown: object = None

    def announce(self, *lines: str) -> None:
        """Show a few words beside the first field for a moment."""
        self.panels[0].announce(lines, self.effects)

    def draw_titles(self, title: str, subtitle: str, names: Sequence[str] = ()) -> None:
        """A match shows its players' `names` in place of the titles."""
        self._names = names
        with self._titles as layer:
            if len(self.panels) > 1:
                for panel, name in zip(self.panels, names, strict=True):
                    layer.text(panel.field.box.centre, 28, name, HEADING, anchor="center", fit=240)
            else:
                box = self.panels[0].left
                layer.text(box.x, 32, title, FIGURE, fit=box.width)
                layer.text(box.x, 62, subtitle, SMALL, layer.theme.dim, fit=box.width + 10)

    def draw_keys(
        self, layer: Layer, moves: list[list[Button]], commands: list[Button], cap_of: CapOf
    ) -> None:
        """`moves` has a list for each person. They go beside one field, or under two."""
        if len(self.panels) == 1:
            buttons, panel = [*(moves[0] if moves else []), *commands], self.panels[0]
            height = min(32 * len(buttons), panel.right.bottom - panel.next_box.bottom - 8)
            box = panel.right._replace(y=panel.right.bottom - height + 4, height=height)
            widgets.legend(layer, box, buttons, cap_of)
            return
        if len(moves) > 1:
            named = zip(self._names, moves, commands, strict=True)
            lines = [[Button(name, []), *own, command] for name, own, command in named]
        else:
            lines = [*moves, commands]
        for index, buttons in enumerate(lines):
            page = layer.layout.page
            widgets.bar(
                layer, buttons, cap_of, Box(12, page.bottom - 76 + 35 * index, page.width - 24, 32)
            )

    def draw(
        self,
        game: Game,
        events: Events,
        now: int,
        figures: Callable[[int], Sequence[Figure]],
        hidden: bool = False,
        resuming_in_ms: int = 0,
    ) -> None:
        """`now` is the effects' clock, and `figures` gives those of the player with that number."""
        sides, self.effects.now = list(enumerate(zip(self.panels, game.players, strict=True))), now
        for player, (panel, model) in sides:
            panel.draw_field(model, hidden)
            panel.react([event for who, event in events if who == player], model, self.effects)
        for player, (panel, model) in sides:
            panel.draw_panels(model, figures(player), hidden, resuming_in_ms)
        self.effects.draw()
        if isinstance(game, Match):
            self._draw_standing(game, hidden)
        elif isinstance(game, Drill):
            self._draw_drill(game, hidden)

    def _draw_standing(self, match: Match, hidden: bool) -> None:
        decided = match.between_rounds and not hidden
        if self._shown == (state := (match.wins, decided)):
            return
        self._shown = state
        with self._status as layer:
            theme, rounds = layer.theme, match.rounds
            for player, panel in enumerate(self.panels):
                for index in range(rounds if rounds > 1 else 0):
                    pip = Box(panel.right.x + index * 24, panel.right.y - 28, 16, 16)
                    layer.rect(pip, theme.warn if index < match.wins[player] else "", theme.frame)
                won = decided and match.round_winner in (player, None)
                text = _("Draw") if match.round_winner is None else _("Round won")
                box = panel.field.box._replace(y=panel.field.box.y + 120, height=60)
                layer.rect(box, theme.panel if won else "")
                text = text if won else ""
                layer.text(box.centre, box.middle, text, FIGURE, theme.warn, "center", box.width)

    def _draw_drill(self, drill: Drill, hidden: bool) -> None:
        panel, last = self.panels[0], drill.last
        target = drill.targets[0] if drill.targets and not hidden else None
        panel.field.mark.show(target, Look.MARKED)
        if self._shown == (state := (target, drill.attempts)) or not target:
            return
        self._shown = state
        route = fewest_presses(drill.players[0].rules.geometry, target)
        lines = [_("Fewest presses: {count}", count=len(route))]
        if last is None:
            verdict = _("Place it on the target")
        elif last.clean:
            verdict = _("Clean!")
        else:
            used = _("Your presses: {count}", count=last.presses)
            verdict = used if last.on_target else _("Missed the target")
            lines += [f"{n}. {words.press_name(press)}" for n, press in enumerate(route, 1)]
            lines.append(_("Then hard drop"))
        with self._status as layer:
            box, theme = panel.spare._replace(height=212), layer.theme
            colour = theme.accent if last is None else theme.good if last.clean else theme.bad
            layer.rect(box, theme.panel)
            layer.text(box.x + 16, box.y + 24, verdict, STRONG, colour, fit=box.width - 28)
            for index, line in enumerate([*lines, *[""] * 6][:6]):
                tone = theme.text if index else theme.dim
                layer.text(box.x + 16, box.y + 54 + index * 27, line, SMALL, tone, fit=168)
