"""A whole game on the page: one panel or two, with a title and the keys."""

from collections.abc import Callable, Sequence

from blocks_tk.i18n import _
from blocks_tk.model.drill import Drill
from blocks_tk.model.finesse import fewest_presses
from blocks_tk.model.game import Model
from blocks_tk.model.modes import Setup
from blocks_tk.model.solo import Events, Game
from blocks_tk.model.versus import Match
from blocks_tk.view import words
from blocks_tk.view.game.hud import Figure, live_figures
from blocks_tk.view.game.player_panel import PanelOptions, PlayerPanel
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import HEIGHT, WIDTH, Box, Stage
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.widgets import Button, CapOf

FIELD_AREA = Box(250, 16, WIDTH - 500, HEIGHT - 36)
_MATCH_AREAS = Box(122, 56, 244, 536), Box(594, 56, 244, 536)


def player_names(setup: Setup, watched: bool = False) -> tuple[str, str]:
    if "bot" in setup.options:
        you = _("The bot") if watched else _("You")
        return you, _("Bot, level {level}", level=setup.options["bot"])
    return _("Player {number}", number=1), _("Player {number}", number=2)


class GameView:
    def __init__(
        self, stage: Stage, setup: Setup, game: Game, options: PanelOptions, foot: float = 0
    ) -> None:
        """`foot` is room to leave free under a single panel."""
        self._setup = setup
        rules = game.players[0].rules
        if len(game.players) > 1:
            self.panels = [PlayerPanel(stage, rules, area, 92, options) for area in _MATCH_AREAS]
        else:
            area = FIELD_AREA._replace(height=FIELD_AREA.height - foot)
            self.panels = [PlayerPanel(stage, rules, area, 196, options)]
        self._titles, self._status = Layer(stage), Layer(stage)
        self._shown: object = None

    @property
    def animating(self) -> bool:
        return any(panel.animating for panel in self.panels)

    def draw_titles(self, title: str, subtitle: str, watched: bool = False) -> None:
        with self._titles as layer:
            if len(self.panels) > 1:
                for panel, name in zip(
                    self.panels, player_names(self._setup, watched), strict=True
                ):
                    layer.text(panel.field.box.centre, 28, name, HEADING, anchor="center", fit=240)
            else:
                box = self.panels[0].left
                layer.text(box.x, 32, title, FIGURE, fit=box.width)
                layer.text(box.x, 62, subtitle, SMALL, layer.theme.dim, fit=box.width + 10)

    def draw_keys(
        self, layer: Layer, moves: list[list[Button]], commands: list[Button], cap_of: CapOf
    ) -> None:
        """`moves` has a list for each person. Beside one panel, or in lines under two."""
        if len(self.panels) == 1:
            buttons, panel = [*(moves[0] if moves else []), *commands], self.panels[0]
            height = min(32 * len(buttons), panel.right.bottom - panel.next_box.bottom - 8)
            box = panel.right._replace(y=panel.right.bottom - height + 4, height=height)
            widgets.legend(layer, box, buttons, cap_of)
            return
        if len(moves) > 1:
            named = zip(player_names(self._setup), moves, commands, strict=True)
            lines = [[Button(name, []), *own, command] for name, own, command in named]
        else:
            lines = [*moves, commands]
        for index, buttons in enumerate(lines):
            widgets.bar(layer, buttons, cap_of, Box(12, 604 + 35 * index, WIDTH - 24, 32))

    def draw(
        self,
        game: Game,
        events: Events,
        now: int,
        extra: Callable[[], Sequence[Figure]] = tuple,
        hidden: bool = False,
        resuming_in_ms: int = 0,
    ) -> None:
        """`extra` figures follow the mode's own."""
        pairs = list(zip(self.panels, game.players, strict=True))
        for player, event in events:
            self.panels[player].notice(event, game.players[player], now)
        for panel, model in pairs:
            panel.draw_field(model, now, hidden)
        for player, (panel, model) in enumerate(pairs):
            figures = [*live_figures(self._setup.mode, game, player), *extra()]
            panel.draw_panels(model, figures, now, hidden, resuming_in_ms)
        if isinstance(game, Match):
            self._draw_standing(game, hidden)
        elif isinstance(game, Drill):
            self._draw_drill(game, hidden)

    def draw_position(self, model: Model, hidden: bool) -> None:
        """A single panel without figures."""
        self.panels[0].draw_field(model, 0, hidden)
        self.panels[0].draw_panels(model, [], 0, hidden)

    def _draw_standing(self, match: Match, hidden: bool) -> None:
        decided = match.between_rounds and not hidden
        if self._shown == (state := (match.wins, decided)):
            return
        self._shown = state
        with self._status as layer:
            theme, rounds = layer.theme, self._setup.options["rounds"]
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
            verdict = _("Drop it on the target")
        elif last.clean:
            verdict = _("Clean!")
        else:
            used = _("You pressed {count} times", count=last.presses)
            verdict = used if last.on_target else _("Off the target")
            lines += [f"{n}. {words.press_name(press)}" for n, press in enumerate(route, 1)]
            lines.append(_("Then drop it"))
        with self._status as layer:
            box, theme = panel.spare._replace(height=212), layer.theme
            colour = theme.accent if last is None else theme.good if last.clean else theme.bad
            layer.rect(box, theme.panel)
            layer.text(box.x + 16, box.y + 24, verdict, STRONG, colour, fit=box.width - 28)
            for index, line in enumerate([*lines, *[""] * 6][:6]):
                tone = theme.text if index else theme.dim
                layer.text(box.x + 16, box.y + 54 + index * 27, line, SMALL, tone, fit=168)
