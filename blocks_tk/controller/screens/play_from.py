"""A game that goes on from some position, under that game's rules. It is not recorded."""

from collections.abc import Callable, Sequence

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.game import GameScreen
from blocks_tk.i18n import _
from blocks_tk.model.clock import NEVER
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import PERSON, Mode, weightless
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Events, Solo
from blocks_tk.model.stats import Stats
from blocks_tk.view.game import hud
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.toolkit.widgets import Button


class PlayFrom(GameScreen):
    shows_score = False

    def __init__(self, app: App, mode: Mode, rules: Rules, position: Position) -> None:
        self.app = app
        self.set_up(mode, rules, position)
        super().__init__(app, self.mode, self.game)

    def set_up(self, mode: Mode, rules: Rules, position: Position) -> None:
        """A position from a match is played alone, with the usual keys."""
        self.rules, self.position = rules, position
        self.mode = mode if mode.players == 1 else mode._replace(seats=(PERSON,))
        self.game = self.new_game(rules)

    def new_game(self, rules: Rules) -> Solo:
        """There is no clock. A piece waits, unless it needs gravity to lock, or that is instant."""
        rules = rules._replace(
            countdown=0,
            goal=rules.goal._replace(time=NEVER),
            garbage=rules.garbage._replace(every=NEVER),
        )
        if Action.HARD_DROP in rules.actions and rules.gravity != (NEVER,):
            instant = rules.is_instant(self.position.tally.lines)
            rules = weightless(rules)._replace(gravity=(0 if instant else NEVER,))
        if rules.gravity == (NEVER,) and len(self.position.grid.rows) < rules.geometry.visible - 2:
            rules = rules._replace(spawn_drop=True)  # or a high new piece would stay out of sight
        return Solo(rules, self.position, self.app.prefs.handlings(self.mode)[0])

    def titles(self) -> tuple[str, str, Sequence[str]]:
        return _("Play from here"), _("This game is not recorded"), ()

    def figures(self, player: int) -> list[Figure]:
        readouts = hud.ATTACK if self.rules.garbage.cancels else hud.SCORE, hud.LINES
        return hud.live_figures(readouts, self.game, [Stats(self.rules)], player)

    def commands(self) -> dict[str, Callable[[], object]]:
        leave = {"end": self.app.back} if self.mode.console else {}
        return {"pause": self.pause, "restart": self.restart, **leave}

    def legend_commands(self) -> list[Button]:
        pause, restart, *end = super().legend_commands()
        return [pause, restart, *(each._replace(label=_("Back")) for each in end)]

    def pause_choices(self) -> list[Button]:
        return [*super().pause_choices(), Button(_("Leave"), [], lambda: self.app.show(None, self))]

    def enter(self) -> None:
        if self.game.over:
            self.restart()
        else:
            super().enter()

    def restart(self) -> None:
        self.game = self.new_game(self.rules)
        self.run()
        self.view.stop_effects()
        self.relabel()

    def react(self, events: Events) -> None:
        if self.game.over:
            title = _("You did it!") if self.game.result().won else _("Game over")
            choices = [Button(_("Try again"), ["r"]), Button(_("Leave"), ["v"], self.app.back)]
            self.app.go.ask(title, "", choices, aside=True)
