"""A screen on which a game is played with the player's own keys."""

from collections.abc import Callable, Mapping
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from blocks_tk.controller.app import App
from blocks_tk.controller.cues import sound_of
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import ACTIONS, Grace, Keymap
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.session import Session
from blocks_tk.controller.screens.base import Screen
from blocks_tk.controller.screens.pause import ClassicPause, Pause
from blocks_tk.i18n import _
from blocks_tk.model.clock import whole_ms
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import REPEATING
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events
from blocks_tk.view.game.game_view import GameView
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.game.player_panel import count
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import COMMANDS

if TYPE_CHECKING:
    from blocks_tk.coach.bot.pilot import Pilot

_FRAME_MS = 16


class GameScreen(Screen):
    """The game runs while this is the top screen, and at no other time."""

    repeats = False
    watched = False  # the bot plays in the player's place

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app)
        self.recording = recording
        self.mode = recording.setup.mode
        self.classic = self.mode == "classic"
        self.keymap = Keymap(app.prefs.settings, self.mode)
        self.session: Session | None = None
        self._pilots: Mapping[int, Pilot] = {}
        self._count = 0  # the number that a countdown last showed

    # For each kind of live screen

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def commands(self) -> dict[str, Callable[[], object]]:
        """What the keys that are not moves do."""
        return {"pause": self.pause}

    def pause_choices(self) -> list[Button]:
        return [Button(_("Resume"), self.keymap.keys("pause"), self.app.back)]

    def pilots(self) -> Mapping[int, "Pilot"]:
        return {}

    def figures(self) -> list[Figure]:
        """More than the mode's own."""
        return []

    def react(self, events: Events) -> None:
        """Called once the events are on the screen."""

    # Running

    def enter(self) -> None:
        self.keymap = Keymap(self.app.prefs.settings, self.mode)
        self._pilots = self.pilots()
        model, stalled = self.recording.game.players[0], partial(self.pause, surprise=True)
        # A timed game that is under way resumes as it began, with a countdown.
        again = model.ms >= 0 and not model.over and not self.watched
        countdown_ms = whole_ms(model.rules.countdown) if again else 0
        self.session = Session(self.recording, self._pilots, stalled, countdown_ms)
        self.app.sound.music(True)
        if not self.classic:  # there, the key that ends a pause does nothing else
            self.press_held_keys()

    def leave(self) -> None:
        self.session = None
        self.recording.release_all()
        self.app.sound.music(False)

    def pause(self, surprise: bool = False) -> None:
        if self.session and self.classic:
            self.app.show(ClassicPause(self.app, self.pause_choices))
        elif self.session:
            grace = Grace(self.keymap) if surprise or self.mode == "duel" else None
            self.app.show(Pause(self.app, self.pause_choices, grace))

    def interrupt(self) -> None:
        if self.session and self.session.catch_up(perf_counter()):
            self.pause(surprise=True)

    def tick(self) -> None:
        if self.session:
            self.session.catch_up(perf_counter())

    def press(self, key: Key) -> bool:
        player, command = self.keymap.meaning(key, self.app.pads.devices.connected)
        if command and (session := self.session) and session.catch_up(key.at):
            if command not in ACTIONS:
                if run := self.commands().get(command):
                    run()
            elif player not in self._pilots:
                session.press(key.id, player, ACTIONS[command])
        return bool(command)

    def release(self, key: Key) -> None:
        if self.session:
            self.session.release(key.id, key.at)

    def press_held_keys(self) -> None:
        """A direction or a soft drop that is down when play begins or resumes counts as pressed."""
        for key in self.app.held.values():
            player, command = self.keymap.meaning(key, self.app.pads.devices.connected)
            if self.session and ACTIONS.get(command) in REPEATING and player not in self._pilots:
                self.session.press(key.id, player, ACTIONS[command])

    # Drawing

    def build(self) -> None:
        recording = self.recording
        self.view = GameView(
            self.app.stage, recording.setup, recording.game, self.app.prefs.panel_options
        )
        super().build()
        self.draw_game([])
        self.relabel()

    def relabel(self) -> None:
        self.view.draw_titles(*self.titles(), self.watched)
        super().draw()

    def paint(self, layer: Layer) -> None:
        players = self.recording.game.players
        humans = 0 if self.watched else 2 if self.mode == "duel" else 1
        most = 2 if len(players) == 1 else 1
        legends = [self.keymap.legend(players[0].rules.actions, n, most) for n in range(humans)]
        self.view.draw_keys(layer, legends, self.legend_commands(), self.app.cap_of)

    def legend_commands(self) -> list[Button]:
        return [self.command_button(command) for command in self.commands()]

    def command_button(self, command: str) -> Button:
        return Button(_(COMMANDS[command]), self.keymap.keys(command), self.commands()[command])

    def draw(self) -> None:
        self.draw_game([])

    def refresh(self) -> None:
        if not (session := self.session):
            return
        if (number := count(self.recording.game.players[0], session.countdown_ms)) != self._count:
            self._count = number
            self.app.sound.play("count" if number else "go")
        events = session.take_events()
        self.draw_game(events)
        for player, event in events:
            if self.watched or player not in self._pilots or _clears(event):
                self.app.sound.play(sound_of(event))
        wait = session.wait()
        self.app.alarm.set(min(wait, _FRAME_MS) if self.view.animating else wait)
        self.react(events)

    def draw_game(self, events: Events) -> None:
        game, countdown_ms = self.recording.game, self.session.countdown_ms if self.session else 0
        self.view.draw(game, events, now_ms(), self.figures, self.hidden, countdown_ms)

    @property
    def hidden(self) -> bool:
        """A paused game shows no pieces."""
        return self.session is None


def _clears(event: object) -> bool:
    return isinstance(event, Locked) and bool(event.outcome.rows)
