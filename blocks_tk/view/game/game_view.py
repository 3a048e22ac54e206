"""A whole game in the window: its fields, with a title and the keys."""

from collections.abc import Callable, Sequence
from typing import cast

from blocks_tk.i18n import _
from blocks_tk.model.clock import NEVER
from blocks_tk.model.drill import Drill
from blocks_tk.model.events import Locked
from blocks_tk.model.finesse import fewest_presses, place_of
from blocks_tk.model.solo import Events
from blocks_tk.model.versus import BREAK_MS
from blocks_tk.view import words
from blocks_tk.view.game.callouts import CalloutLine
from blocks_tk.view.game.effects import Effects
from blocks_tk.view.game.field import Field
from blocks_tk.view.game.hud import HudValue
from blocks_tk.view.game.layout import field_slots
from blocks_tk.view.game.player_panel import PlayerPanel
from blocks_tk.view.game.scene import MatchState, Motion, PlayerState, ShownGame, ViewOptions
from blocks_tk.view.game.small_field import SmallField
from blocks_tk.view.toolkit.backdrop import Backdrop
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.layer import HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, first_key, key_bar, legend

KEY_LINE = 35  # the height of a line of keys under two fields
_LEVEL_HUES = "TJISOL"  # red is kept for danger
HudValuesOf = Callable[[int], Sequence[HudValue]]  # by the number of the player


class GameView:
    def __init__(
        self, backdrop: Backdrop, game: ShownGame, options: ViewOptions, figures: HudValuesOf
    ) -> None:
        stage = self._stage = backdrop.stage
        self._backdrop, self._hue, self._figures = backdrop, options.hue, figures
        rules, equal = game.players[0].rules, options.equal
        where = field_slots(stage.layout, len(game.players), equal, options.foot, options.side)
        large, small = where[: 1 if where[2:] else 2], where[1:] if where[2:] else []
        fields = [Field(stage, rules.geometry, at.area, options.hue, options.rows) for at in large]
        self._small = [SmallField(stage, rules.geometry, at.area, options.hue) for at in small]
        self._is_match = len(where) > 1
        self.effects = Effects(stage)
        # An opponent's every drop would distract the player, and delay their keys.
        calm = options if equal else options._replace(motion=min(options.motion, Motion.LIGHT))
        self.panels = [
            PlayerPanel(rules, field, place, own, self.effects)
            for field, place, own in zip(fields, large, (options, calm), strict=False)
        ]
        self._titles, self._status = Layer(stage), Layer(stage)
        self._names: Sequence[str] = ()
        self._shown: object = None

    def announce(self, title: str, *notes: str) -> None:
        """Show a few words beside the first field for a moment."""
        panel, theme = self.panels[0], self._titles.theme
        lines = [CalloutLine(note, STRONG, theme.warn) for note in notes]
        lines.insert(0, CalloutLine(title, HEADING, theme.accent))
        panel.reactions.announce(lines, panel.spare, slide=False)

    def stop_effects(self) -> None:
        """Call it when the game jumps to another position."""
        self.effects.stop_all()
        for panel in self.panels:
            panel.reactions.forget()

    def draw_titles(self, title: str, subtitle: str, names: Sequence[str] = ()) -> None:
        """A match shows its players' `names` in place of the titles."""
        self._names = names
        with self._titles as layer:
            if self._is_match:
                for small, name in zip(self._small, names[1:], strict=False):
                    small.name = name
                for panel, name in zip(self.panels, names, strict=False):
                    box = panel.field.box.inset(-30, 0)
                    layer.centred(box, box.y - 2 * panel.field.cell - 18, name, HEADING)
            else:
                window = layer.layout.window
                x, room = window.x + 24, self.panels[0].sides.left.right - window.x - 24
                layer.text(x, window.y + 28, title, HEADING, fit=room)
                layer.text(x, window.y + 53, subtitle, SMALL, layer.theme.dim, fit=room)

    def draw_keys(
        self, layer: Layer, moves: list[list[Button]], commands: list[Button], foot: float = 0
    ) -> None:
        """Draw the key help beside one field or under two. `moves` has a list for each person."""
        if not self._is_match:
            buttons, room = [*(moves[0] if moves else []), *commands], self.panels[0].sides.keys
            box = room._replace(height=min(31 * len(buttons) + 16, room.height))
            layer.plate(box)
            legend(layer, box.inset(8, 8), buttons)
            return
        named = zip(self._names, moves, strict=False)
        lines = [[Button(name, []), *own] for name, own in named] if len(moves) > 1 else moves
        if moves:
            self.draw_pause_hint(layer, commands[0])
        page, window = layer.layout.page, layer.layout.window
        for index, buttons in enumerate(reversed(lines or [commands]), 1):
            box = Box(12, window.bottom - 6 - foot - KEY_LINE * index, page.width - 24, 32)
            key_bar(layer, box, buttons, centred=True)

    def draw_pause_hint(self, layer: Layer, pause: Button) -> None:
        """Name the pause key in a corner, since the pause shows all the other keys."""
        window, text = layer.layout.window, f"{first_key(layer, pause)}  {pause.label}"
        y = window.y + 18 if self._is_match else window.bottom - 18
        layer.text(window.right - 18, y, text, SMALL, layer.theme.dim, "e")
        layer.hotspot(Box(window.right - 190, y - 18, 190, 36), pause.run)

    def draw(
        self, game: ShownGame, events: Events, now: int, hidden: bool = False, wait_ms: int = 0
    ) -> None:
        """`now` is the effects' clock, and `wait_ms` what is left of a countdown after a pause."""
        sides, self.effects.now = list(enumerate(zip(self.panels, game.players, strict=False))), now
        changed = [
            panel.draw_field(model, [event for who, event in events if who == player], hidden)
            for player, (panel, model) in sides
        ]
        if self._is_match:
            self._send_attacks(events)
            self._draw_score(cast(MatchState, game), hidden)
        elif isinstance(game, Drill):
            self._draw_drill(game, hidden)
        self.effects.draw()
        if any(changed):
            self._stage.flush()
        hue = self._hue_of(game)
        self._backdrop.show(hue)
        for player, (panel, model) in sides:
            panel.draw_panels(model, self._figures(player), hue, hidden, wait_ms)
        if self._small:
            self._draw_small(cast(MatchState, game), game.players, now)

    def _draw_small(self, match: MatchState, models: Sequence[PlayerState], now: int) -> None:
        wins, winner = match.wins, match.round_winner if match.between_rounds or match.over else 0
        for player, small in enumerate(self._small, 1):
            small.draw(models[player], wins[player], player == winner, now)

    def animate(self, game: ShownGame, now: int) -> None:
        """Draw the next frame of the effects, for a game that is as it was last drawn."""
        self.effects.now = now
        sides = zip(self.panels, game.players, strict=False)
        moving = ((panel, model) for panel, model in sides if panel.reactions.moves_stack)
        changed = [panel.draw_field(model, (), False) for panel, model in moving]
        self.effects.draw()
        if any(changed):
            self._stage.flush()

    def _hue_of(self, game: ShownGame) -> str:
        model = game.players[0]
        if model.rules.levels.first < NEVER and (risen := model.level - model.rules.levels.start):
            return _LEVEL_HUES[(_LEVEL_HUES.find(self._hue) + risen) % len(_LEVEL_HUES)]
        return self._hue

    def _send_attacks(self, events: Events) -> None:
        for player, event in events:
            if not (isinstance(event, Locked) and event.outcome.sent):
                continue
            victim = event.victim if self._small else 1 - player
            if victim is not None and player < len(self.panels):
                fields = [each.field for each in self.panels] + [s.field for s in self._small]
                self.panels[player].reactions.attack(event, fields[victim].outer)
            elif victim is not None:
                name, rows = self._names[victim], event.outcome.sent
                self._small[player - 1].show_attack(name, rows, not victim, self.effects.now)

    def _draw_score(self, match: MatchState, hidden: bool) -> None:
        decided = match.between_rounds and not hidden
        if self._shown == (state := (match.wins, decided)):
            return
        if self._shown and not decided and not match.over:
            self.stop_effects()
        self._shown = state
        with self._status as layer:
            for player, panel in enumerate(self.panels):
                side = panel.sides.right
                step = min(24, side.width / match.rounds)
                for index in range(match.rounds if match.rounds > 1 else 0):
                    pip = Box(side.x + 2 + index * step, side.y - 26, max(step - 10, 4), 14)
                    fill = layer.theme.warn if index < match.wins[player] else layer.theme.well
                    layer.plate(pip, fill, layer.theme.frame, radius=4)
                if decided:
                    won, drawn = match.round_winner == player, match.round_winner is None
                    text = _("Draw") if drawn else _("Round won") if won else _("Round lost")
                    panel.reactions.end(text, won, BREAK_MS)

    def _draw_drill(self, drill: Drill, hidden: bool) -> None:
        panel, last = self.panels[0], drill.last
        target = drill.targets[0] if drill.targets and not hidden else None
        panel.field.mark.show(target, CellStyle.MARKED)
        if self._shown == (state := (target, drill.attempts)) or not target:
            return
        self._shown = state
        geometry = drill.players[0].rules.geometry
        route, place = fewest_presses(geometry, target), place_of(geometry, target)
        lines = [words.place_name(target), _("Fewest presses: {count}", count=len(route))]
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
            box, theme = panel.spare._replace(y=panel.spare.y + 28, height=240), layer.theme
            colour = theme.accent if last is None else theme.good if last.clean else theme.bad
            layer.plate(box)
            layer.text(box.x + 16, box.y + 24, verdict, STRONG, colour, fit=box.width - 28)
            own = _("One that you often fault") if place in drill.focus else ""
            layer.text(box.x + 16, box.y - 14, own, SMALL, theme.warn, fit=box.width - 28)
            for index, line in enumerate([*lines, *[""] * 7][:7]):
                tone = theme.dim if index == 1 else theme.text
                layer.text(box.x + 16, box.y + 54 + index * 27, line, SMALL, tone, fit=168)
