"""The part of a screen on which a game is played: its session, view, keys and sound."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from time import perf_counter

from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod, Keymap
from blocks_tk.controller.platform.sound import sounds_of
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.session import KeySeat, Seat, Session
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events, Game
from blocks_tk.storage.settings import KEEP_KEY_HELP
from blocks_tk.view.game.game_view import KEY_LINE, GameView
from blocks_tk.view.game.hud import HudValue
from blocks_tk.view.game.player_panel import countdown
from blocks_tk.view.game.scene import ViewOptions
from blocks_tk.view.mode_cards import HomeCard
from blocks_tk.view.toolkit.layer import Command, Layer
from blocks_tk.view.toolkit.widgets import Button, Buttons
from blocks_tk.view.words import COMMANDS


class PlayArea:
    new_session: Callable[..., Session] = Session

    def __init__(self, owner: "GameScreen", mode: Mode, game: Game, card: HomeCard) -> None:
        """`card` gives the colour that the game begins in, and its music."""
        self._app, self.owner, self.mode, self.game, self.card = owner.app, owner, mode, game, card
        self.keymap = Keymap(owner.app.prefs.settings, mode.seats)
        self.session: Session | None = None  # None while the game stands still
        self._people: list[int] = []  # the players who have keys
        self._count = 0  # the number that a countdown last showed
        self._in_danger = False
        self._game_due, self._only_effects = 0, False  # when the game next needs waking

    # Running

    def run(self, seats: Sequence[Seat] | None = None, recording: Recording | None = None) -> None:
        """Start or resume the game. Without `seats`, one person plays."""
        app, seats = self._app, [KeySeat()] if seats is None else seats
        self.keymap = Keymap(app.prefs.settings, self.mode.seats)
        self._people = [n for n, seat in enumerate(seats) if isinstance(seat, KeySeat)]
        # In the console game, the key that ends a pause does nothing else.
        down, pause = () if self.mode.console else app.held.values(), partial(self.pause, True)
        self.session = self.new_session(self.game, seats, self.keymap, pause, recording, down)
        self._game_due = 0
        app.sound.music(self.card.music)

    def stop(self) -> None:
        self.session = None
        self._app.sound.music("")

    def pause(self, surprise: bool = False) -> None:
        if self.session and self.mode.console:
            self._app.open("any key pause", self, None)
        elif self.session:
            grace = GracePeriod(self.keymap) if surprise or len(self._people) > 1 else None
            self._app.open("pause", self, grace)

    def interrupt(self) -> None:
        if self.session and self.session.catch_up(perf_counter()):
            self.pause(surprise=True)

    def tick(self) -> None:
        self._only_effects = now_ms() < self._game_due
        if self.session and not self._only_effects:
            self.session.catch_up(perf_counter())

    def press(self, key: Key) -> bool:
        if self.session and (command := self.session.press(key)):
            self._commands().get(command, lambda: None)()
        return bool(self.keymap.meaning(key)[1])

    def release(self, key: Key) -> None:
        if self.session:
            self.session.release(key)

    def refresh(self) -> None:
        only_effects, self._only_effects = self._only_effects, False
        if not (session := self.session):
            return
        if only_effects:
            self.view.animate(self.game, now_ms())
            self._set_alarm(self._game_due - now_ms())
            return
        events = session.take_events()
        self.owner.draw(events)
        self._make_sounds(events, session)
        wait = self.owner.wait(session)
        self._game_due = now_ms() + wait - 1  # the clock is read in whole milliseconds
        self._set_alarm(wait)
        self.owner.react(events)

    # Drawing

    @cached_property
    def is_beginner(self) -> bool:
        return self._app.prefs.is_new_to(self.mode, self.game.players[0].rules)

    @property
    def shows_keys(self) -> bool:
        """Whether the key help is on show. The console game always has it."""
        wanted = self.is_beginner or self._app.prefs[KEEP_KEY_HELP]
        return self.mode.console or (wanted and bool(self._people))

    def build(self, options: ViewOptions) -> None:
        people = len(self._people)
        foot = people * KEY_LINE if self.shows_keys and self.mode.players > 1 else 0
        options = options._replace(hue=self.card.hue, equal=people != 1, foot=foot)
        self.view = GameView(self._app.backdrop, self.game, options, self.owner.hud_values)

    def draw(self, events: Events | None = None) -> None:
        """Draw the game, without its pieces if it is paused."""
        waiting, hidden = self.session.countdown_ms if self.session else 0, not self.session
        self.view.draw(self.game, events or [], now_ms(), hidden, waiting)

    def paint_keys(self, layer: Layer, commands: list[Button]) -> None:
        """Draw the key help, or only the way to it. The first of `commands` is the pause."""
        if self.shows_keys:
            self.view.draw_keys(layer, self._moves(), commands)
        else:
            can_pause = self._people and not self.mode.online
            label = _("Pause and keys") if can_pause else commands[0].label
            self.view.draw_pause_hint(layer, commands[0]._replace(label=label))

    def legends(self) -> dict[str, list[Button]]:
        moves = self._moves()
        names = self.owner.titles()[2] if len(moves) > 1 else [_("Keys")]
        return dict(zip(names, moves, strict=False))

    def command_buttons(self) -> list[Button]:
        commands = self._commands().items()
        return [Button(_(COMMANDS[name]), self.keymap.keys(name), run) for name, run in commands]

    def resume_button(self) -> Button:
        return Button(_("Resume"), self.keymap.keys("pause"), self._app.back)

    def replace_game(self, game: Game) -> None:
        """Play on with another game under the same rules, as for a restart."""
        self.game = game
        self.run()
        self.view.stop_effects()

    def _commands(self) -> dict[str, Command]:
        return {"pause": self.pause, **self.owner.commands()}

    def _moves(self) -> list[list[Button]]:
        actions, most = self.game.players[0].rules.actions, 2 if self.mode.players == 1 else 1
        return [self.keymap.legend(actions, player, most) for player in self._people]

    def _set_alarm(self, wait: int) -> None:
        self._app.alarm.set(max(min(wait, self.view.effects.wait() or wait), 0))

    def _make_sounds(self, events: Events, session: Session) -> None:
        sound, heard = self._app.sound, self._people or range(len(self.view.panels))
        is_crowd = len(self.game.players) > 2  # Then only the attacks on the first field are heard.
        if (number := countdown(self.game.players[0], session.countdown_ms)) != self._count:
            self._count = number
            sound.play("count" if number else "go")
        for player, event in events:
            if is_crowd and player and getattr(event, "victim", None) != 0:
                continue
            if player in heard or (isinstance(event, Locked) and event.outcome.rows):
                sound.play(*sounds_of(event))
            if isinstance(event, Locked) and event.outcome.sent and self.mode.players > 1:
                sound.play("attack")
        danger = any(self.view.panels[player].in_danger for player in heard)
        if danger and not self._in_danger:
            sound.play("danger")
        self._in_danger = danger
        sound.set_danger(danger)


class GameScreen(BaseScreen):
    """A screen that owns a `PlayArea`, and hands it the app's events."""

    area: PlayArea
    repeats, is_game, has_footer = False, True, False

    # What the area asks

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        """The title, the subtitle, and in a match the players' names."""
        raise NotImplementedError

    def commands(self) -> Mapping[str, Command]:
        """What the keys do that are neither moves nor the pause."""
        return {}

    def pause_choices(self) -> Buttons:
        """By default every button, since a gamepad's own are nearly all moves."""
        others = (Button(b.label, [], partial(self.app.back, b.run)) for b in self.buttons())
        return [self.area.resume_button(), *others]

    def hud_values(self, player: int) -> list[HudValue]:
        return []

    def wait(self, session: Session) -> int:
        """How long the game may sleep."""
        return session.wait()

    def react(self, events: Events) -> None:
        """Called once the events are on the screen."""

    def view_options(self) -> ViewOptions:
        return self.app.prefs.view_options._replace(points=self.area.card.shows_score)

    # What the app sends

    def leave(self) -> None:
        self.area.stop()

    def interrupt(self) -> None:
        self.area.interrupt()

    def tick(self) -> None:
        self.area.tick()

    def press(self, key: Key) -> bool:
        return self.area.press(key)

    def release(self, key: Key) -> None:
        self.area.release(key)

    def refresh(self) -> None:
        self.area.refresh()

    def build(self) -> None:
        self.area.build(self.view_options())
        super().build()
        self.draw()
        self.relabel()

    def draw(self, events: Events | None = None) -> None:
        self.area.draw(events)

    def relabel(self) -> None:
        self.area.view.draw_titles(*self.titles())
        super().draw()

    def paint(self) -> None:
        self.area.paint_keys(self.layer, self.area.command_buttons())
