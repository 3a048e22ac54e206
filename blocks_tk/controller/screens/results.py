"""The card at the end of a game. `endings.py` chooses it, or one that says more."""

from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod, Keymap
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.recorder import FinishedGame
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.importers.blocks import info_of, replayed
from blocks_tk.library.listing import is_reviewable
from blocks_tk.model.modes import Setup
from blocks_tk.model.solo import Result
from blocks_tk.storage import challenge
from blocks_tk.view import words
from blocks_tk.view.game.effects import Effects
from blocks_tk.view.game.hud import ATTACK_RATE, FAULTS
from blocks_tk.view.medals import MedalStatus
from blocks_tk.view.mode_cards import CARDS, describe
from blocks_tk.view.screens import results as view
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Buttons

_BEGINNERS_MS_A_PIECE = 1500


class Results(BaseScreen):
    repeats = has_footer = False
    _answers, _lit = 1, 0  # how many buttons answer the prompt, and which of them Enter presses
    _shown: tuple[bool, ...]  # what the buttons and the prompt were last drawn for

    def __init__(self, app: App, ending: FinishedGame) -> None:
        super().__init__(app)
        self._ending, self._entry = ending, ending.entry
        self._setup, self._result = ending.recording.setup, ending.entry.results[0]
        self._keymap = Keymap(app.prefs.settings, self._setup.spec.seats)
        self._grace = GracePeriod(self._keymap)
        self._urgent = self._copied = False
        self._names = words.player_names(self._setup, ending.lineup.watched, ending.lineup.names)
        self._verdict = self._sum_up()
        self._confetti_at = now_ms() if self._verdict.happy else None
        medals_for, game = CARDS[self._setup.mode].medals_for, ending.recording.game
        # In a duel the medal is the winner's. An assisted game earns none.
        results = [game.result(n) for n, seat in enumerate(self._setup.spec.seats) if seat]
        best = max(results, key=lambda result: result.won)
        self._status = MedalStatus() if self._entry.assisted else medals_for(self._setup, best)
        sound = "win" if self._verdict.happy else "lose" if self._result.over else "confirm"
        if ending.new_best:
            before = medals_for(self._setup, ending.old_best or Result())
            sound = "medal" if self._status.earned > before.earned else "best"
        app.sound.play(sound)

    def _sum_up(self) -> view.ResultSummary:
        _entry, recording, lineup, old_best, new_best, _screen = self._ending
        verdict = view.sum_up(recording, old_best, new_best, self._names)
        if lineup.watched:
            return verdict._replace(headline=_("The bot's game"), happy=False, comparison="")
        first, second = lineup.wins
        score = _("Matches won: {first} : {second}", first=first, second=second)
        return verdict._replace(comparison=score) if first or second else verdict

    def build(self) -> None:
        app, setup, recording = self.app, self._setup, self._ending.recording
        app.backdrop.show((self._ending.lineup.stage or CARDS[setup.mode]).hue)
        self._effects, self._shown = Effects(app.stage), ()
        fluent = self._result.pieces * _BEGINNERS_MS_A_PIECE >= self._result.ms
        met = app.prefs.topics_met()
        technique = setup.spec.drill or (fluent and FAULTS.lesson in met)
        with Layer(app.stage) as layer:
            title = words.joined([describe(setup, app.prefs.name_of(setup)), self._verdict.aside])
            self._draw_verdict(layer, title)
            heads = [words.shortened(name, 10) for name in self._names]
            best, shows_rate = self._ending.old_best, ATTACK_RATE.lesson in met
            tables = view.details_of(recording, best, heads, technique, shows_rate)
            view.draw_details(layer, tables)
        super().build()
        if self._confetti_at is not None and app.prefs.motion:
            self._effects.now = self._confetti_at
            view.celebrate(self._effects, self.layer)

    def _draw_verdict(self, layer: Layer, title: str) -> None:
        view.draw_verdict(layer, title, self._verdict, self._status)

    def refresh(self) -> None:
        if self._shown != (state := (self._urgent, self._copied)):
            self._shown = state
            self.draw()
        self._effects.now = now_ms()
        self._effects.draw()
        if wait := self._effects.wait():
            self.app.alarm.set(wait)

    def relabel(self) -> None:
        self.draw()

    def buttons(self) -> list[Button]:
        label = _("Rematch") if self._setup.players > 1 else _("Play again")
        return [
            Button(label, ["enter", *self._keymap.keys("restart")[:1]], self._again),
            *self._review_buttons(),
            Button(_("Leave"), ["escape"], self.app.back),
        ]

    def press(self, key: Key) -> bool:
        return (self._result.over and self._grace.swallows(key)) or self._answer(key)

    def _answer(self, key: Key) -> bool:
        return super().press(key)

    def paint(self) -> None:
        copied = _("Challenge code copied. A friend who pastes it gets the same pieces.")
        prompt = copied if self._copied else self._prompt()
        stressed = self._urgent or self._copied
        view.draw_choices(self.layer, prompt, stressed, self.buttons(), self._answers, self._lit)

    def _prompt(self) -> str:
        return ""

    def _review_buttons(self) -> Buttons:
        if is_reviewable(info_of(self._entry)):
            yield Button(_("Review"), ["v", "pad_x"], partial(self._open, "review"))
        yield Button(_("Replay"), ["w", "pad_y"], partial(self._open, "viewer"))
        if self._setup.players > 1:
            yield Button(_("Story"), ["t", "pad_lt"], partial(self._open, "rounds"))
        # A code cannot carry a drill's own targets.
        is_own = not (self._ending.lineup.watched or self._ending.lineup.stage)
        if is_own and self._setup.spec.challengeable and not self._setup.focus:
            yield Button(_("Challenge"), ["f", "pad_lb"], self._copy_challenge, "copy")

    def _open(self, route: str) -> None:
        self.app.load(replayed(self._entry), route)

    def _copy_challenge(self) -> None:
        desktop.copy_text(self.app.root, challenge.encode(self._setup, self._result))
        self._copied = True

    def _again(self, setup: Setup | None = None) -> None:
        self.app.open(
            "start", self.app.prefs.again(setup or self._setup), self._ending.lineup, self
        )


class ConsoleResults(Results):
    """As in the original: Y or N after a game over, and any key after Esc."""

    def __init__(self, app: App, ending: FinishedGame) -> None:
        super().__init__(app, ending)
        self._game_screen = ending.game_screen
        self._answers = 2 if self._result.over else 1
        if not ending.lineup.watched:
            self._verdict = self._verdict._replace(label=_("Your score:"))

    def _open(self, route: str) -> None:
        if route == "review":  # A review is kept only for a game that has joined the library.
            self.close()
        super()._open(route)

    def close(self) -> None:
        if self._game_screen:
            self._game_screen = None
            if not self._ending.lineup.watched:
                self.app.library.saves.file(self._entry)

    def buttons(self) -> list[Button]:
        more = self._review_buttons()
        if self._result.over:
            yes = Button(_("Yes"), ["y", "enter", "pad_a"], self._again)
            return [yes, Button(_("No"), ["n", "pad_b"], self.app.back), *more]
        if not self._game_screen:
            return [Button(_("Leave"), ["enter", "pad_a"], self.app.back), *more]
        back = Button(_("Back to the game"), ["enter", "c", "pad_a", "pad_start"], self._go_back)
        return [back, *more, Button(_("Leave"), [], self.app.back)]

    def _answer(self, key: Key) -> bool:
        button = next((button for button in self.buttons() if key.name in button.keys), None)
        if button and button.run:
            button.run()
        elif self._result.over:
            self._urgent, self._copied = not key.modifier, False
            return False
        elif key.modifier not in ("alt", "ctrl"):  # these begin a shortcut
            self.app.back()
        return True

    def _go_back(self) -> None:
        screen, self._game_screen = self._game_screen, None
        self.app.show(screen, replacing=self)

    def _prompt(self) -> str:
        if not self._result.over:
            return _("Press any other key to leave")
        return _("Press Y to play again, or N to leave") if self._urgent else _("Play again? (y/n)")
