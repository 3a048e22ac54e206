"""What the screens with a game on them share."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import perf_counter

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import Grace, Keymap
from blocks_tk.controller.navigator import Ending
from blocks_tk.controller.platform.sound_effects import sounds_of
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.autosave import Autosave
from blocks_tk.controller.play.seats import KeySeat, Seat
from blocks_tk.controller.play.session import Session
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events, Game
from blocks_tk.storage.entries import ENDED, Entry
from blocks_tk.view.game.game_view import GameView
from blocks_tk.view.game.hud import Figure, live_figures
from blocks_tk.view.game.player_panel import count
from blocks_tk.view.mode_cards import CARDS
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import COMMANDS

_FRAME_MS = 16
_LONG_GAME_MS = 60_000


class GameScreen(BaseScreen):
    """A session and a game view. The game runs only while this is the top screen."""

    repeats = False
    music = "calm"

    def __init__(self, app: App, mode: Mode, game: Game) -> None:
        super().__init__(app)
        self.mode, self.game = mode, game
        self.keymap = Keymap(app.prefs.settings, mode.seats)
        self.session: Session | None = None
        self._people: list[int] = []  # the players who have keys
        self._count = 0  # the number that a countdown last showed

    # For each kind of game to fill in

    def titles(self) -> tuple[str, str, Sequence[str]]:
        """The title, the subtitle, and in a match the players' names."""
        raise NotImplementedError

    def commands(self) -> dict[str, Callable[[], object]]:
        """What the keys that are not moves do."""
        return {"pause": self.pause}

    def pause_choices(self) -> list[Button]:
        return [Button(_("Resume"), self.keymap.keys("pause"), self.app.back)]

    def seats(self) -> Sequence[Seat]:
        return [KeySeat()]

    def figures(self, player: int) -> list[Figure]:
        return []

    def react(self, events: Events) -> None:
        """Called once the events are on the screen."""

    # Running

    def enter(self) -> None:
        self.run()

    def run(self, recording: Recording | None = None) -> None:
        app, seats = self.app, self.seats()
        self.keymap = Keymap(app.prefs.settings, self.mode.seats)
        self._people = [n for n, seat in enumerate(seats) if isinstance(seat, KeySeat)]
        # In the console game, the key that ends a pause does nothing else.
        down, pause = () if self.mode.console else app.held.values(), partial(self.pause, True)
        self.session = Session(self.game, seats, self.keymap, pause, recording, down)
        app.sound.music(self.music)

    def leave(self) -> None:
        self.session = None
        self.app.sound.music("")

    def pause(self, surprise: bool = False) -> None:
        if self.session:
            grace = Grace(self.keymap) if surprise or len(self._people) > 1 else None
            self.app.go.pause(self.pause_choices, self.mode.console, grace)

    def interrupt(self) -> None:
        if self.session and self.session.catch_up(perf_counter()):
            self.pause(surprise=True)

    def tick(self) -> None:
        if self.session:
            self.session.catch_up(perf_counter())

    def press(self, key: Key) -> bool:
        if self.session and (command := self.session.press(key)):
            self.commands().get(command, lambda: None)()
        return bool(self.keymap.meaning(key)[1])

    def release(self, key: Key) -> None:
        if self.session:
            self.session.release(key)

    # Drawing

    def build(self) -> None:
        self.view = GameView(self.app.stage, self.game, self.app.prefs.panel_options)
        super().build()
        self.draw()
        self.relabel()

    def relabel(self) -> None:
        self.view.draw_titles(*self.titles())
        super().draw()

    def paint(self, layer: Layer) -> None:
        actions, most = self.game.players[0].rules.actions, 2 if self.mode.players == 1 else 1
        legends = [self.keymap.legend(actions, player, most) for player in self._people]
        self.view.draw_keys(layer, legends, self.legend_commands(), self.app.cap_of)

    def legend_commands(self) -> list[Button]:
        return [self.command_button(command) for command in self.commands()]

    def command_button(self, command: str) -> Button:
        return Button(_(COMMANDS[command]), self.keymap.keys(command), self.commands()[command])

    def draw(self, events: Events | None = None) -> None:
        """A paused game shows no pieces."""
        waiting, hidden = self.session.countdown_ms if self.session else 0, not self.session
        self.view.draw(self.game, events or [], now_ms(), self.figures, hidden, waiting)

    def refresh(self) -> None:
        if not (session := self.session):
            return
        events, sound = session.take_events(), self.app.sound
        self.draw(events)
        if (number := count(self.game.players[0], session.countdown_ms)) != self._count:
            self._count = number
            sound.play("count" if number else "go")
        for player, event in events:
            clears = isinstance(event, Locked) and event.outcome.rows
            if player in self._people or not self._people or clears:
                sound.play(*sounds_of(event))
        wait = session.wait()
        self.app.alarm.set(min(wait, _FRAME_MS) if self.view.effects.animating else wait)
        self.react(events)


class RecordedGame(GameScreen):
    """A game that is saved as it goes, and ends in a record."""

    def __init__(self, app: App, recording: Recording, watched: bool = False) -> None:
        setup = recording.setup
        super().__init__(app, setup.spec, recording.game)
        self.recording, self.watched = recording, watched
        self.music = CARDS[setup.mode].music
        unranked = watched or self.mode.editable or setup.is_prepared
        self.autosave = Autosave(app.store, setup.mode, unranked, not watched)

    def follow(self, entry: Entry) -> Iterator[int]:
        """Bring the game to where it was saved, yielding the time reached."""
        for _events in self.recording.follow(entry.replay):
            yield self.game.now

    def restart(self) -> None:
        raise NotImplementedError

    def snapshot(self) -> Entry:
        return self.autosave.entry(self.recording)

    def ending(self, entry: Entry) -> Ending:
        return Ending(entry, self.recording)

    def end(self) -> None:
        self.app.go.results(self.ending(self.autosave.file(self.recording, ENDED)), self)

    @property
    def is_long(self) -> bool:
        """Whether a slip of the finger would cost too much."""
        return not self.mode.console and self.game.result().ms > _LONG_GAME_MS

    def pause_choices(self) -> list[Button]:
        """A key is left out where it could end a long game, or has another meaning in play."""

        def safe(*keys: str, ends: bool = False) -> list[str]:
            if self.mode.console or (ends and self.is_long):
                return []
            pauses = self.keymap.keys("pause")
            return [key for key in keys if not self.keymap.is_move(key) and key not in pauses]

        leave = _("Leave") if self.watched else _("Save and leave")
        return [
            *super().pause_choices(),
            Button(_("Restart"), safe(*self.keymap.keys("restart"), ends=True), self.restart),
            Button(_("End game"), safe("e", ends=True), self.end),
            Button(_("Settings"), safe("s"), self.app.go.settings),
            Button(leave, safe("l"), partial(self.app.show, None, self)),
        ]

    def figures(self, player: int) -> list[Figure]:
        return live_figures(CARDS[self.recording.setup.mode].figures, self.game, player)

    def react(self, events: Events) -> None:
        if self.session and self.autosave.is_due:
            self.autosave.save(self.snapshot)

    def enter(self) -> None:
        self.run(self.recording)

    def leave(self) -> None:
        super().leave()
        self.recording.release_all()
        self.close()

    def close(self) -> None:
        self.autosave.save(self.snapshot)
