"""The end of a game."""

from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import Grace, Keymap
from blocks_tk.controller.navigator import Ending
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.modes import BOT, BOT_LEVELS
from blocks_tk.storage import challenge
from blocks_tk.storage.entries import Entry
from blocks_tk.view.screens.results import ResultsView
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button


def results_of(app: App, ending: Ending) -> "Results":
    mode = ending.recording.setup.spec
    if mode.console:
        return ConsoleResults(app, ending)
    against_bot = BOT in mode.seats and ending.entry.results[0].over
    return VersusResults(app, ending) if against_bot else Results(app, ending)


class Results(BaseScreen):
    repeats = False

    def __init__(self, app: App, ending: Ending) -> None:
        super().__init__(app)
        self._ending, self._entry = ending, ending.entry
        self._setup, self._result = ending.recording.setup, ending.entry.results[0]
        self._keymap = Keymap(app.prefs.settings, self._setup.spec.seats)
        self._grace = Grace(self._keymap)
        self._urgent = self._copied = False
        among_people = sum(seat != BOT for seat in self._setup.spec.seats) > 1  # one of them wins
        happy = self._result.won or ending.new_best or among_people
        if rival := self._setup.rival:
            happy = self._setup.standing(self._result) > self._setup.standing(rival)
        app.sound.play("win" if happy else "lose" if self._result.over else "confirm")

    def build(self) -> None:
        self._view = ResultsView(self.app.stage, self._ending.recording, self._ending.watched)
        super().build()

    def buttons(self) -> list[Button]:
        label = _("Rematch") if self._setup.players > 1 else _("Play again")
        return [
            Button(label, ["enter", *self._keymap.keys("restart")[:1]], self._again),
            *self._looking_back(),
            Button(_("Leave"), ["escape"], self.app.back),
        ]

    def press(self, key: Key) -> bool:
        return (self._result.over and self._grace.swallows(key)) or self._answer(key)

    def paint(self, layer: Layer) -> None:
        subtitle = self.app.prefs.describe_options(self._setup)
        self._view.draw_summary(layer, subtitle, self._ending.old_best, self._ending.new_best)
        copied = _("Challenge code copied. A friend who pastes it gets the same pieces.")
        prompt = copied if self._copied else self._prompt()
        stressed = self._urgent or self._copied
        self._view.draw_choices(layer, prompt, stressed, self.buttons(), self.app.cap_of)

    def _answer(self, key: Key) -> bool:
        return super().press(key)

    def _prompt(self) -> str:
        return ""

    def _looking_back(self) -> list[Button]:
        app, entry = self.app, self._entry
        replay = Button(_("Replay"), ["w", "pad_y"], partial(app.go.watch, entry))
        dare = Button(_("Challenge"), ["f", "pad_lb"], self._copy_challenge)
        return [*self.review_button(entry), replay, *([dare] if self._can_challenge else [])]

    @property
    def _can_challenge(self) -> bool:
        return self._setup.spec.challengeable and not self._ending.watched

    def shortcut(self, name: str) -> bool:
        if copies := name == "copy" and self._can_challenge:
            self._copy_challenge()
        return copies

    def _copy_challenge(self) -> None:
        desktop.copy_text(self.app.root, challenge.encode(self._setup, self._result))
        self._copied = True

    def _again(self, **changes: int) -> None:
        app, setup = self.app, self._setup._replace(options={**self._setup.options, **changes})
        app.prefs.set_options(setup.mode, changes)
        app.go.start(app.prefs.again(setup), self._ending.watched, replacing=self)


class ConsoleResults(Results):
    """As in the original: Y or N after a game over, and any key after Esc."""

    def __init__(self, app: App, ending: Ending) -> None:
        super().__init__(app, ending)
        self._way_back = ending.game_screen

    def close(self) -> None:
        self._file()

    def review_button(self, entry: Entry) -> list[Button]:
        """A review's accuracy is kept with the record, so the game must become one first."""

        def review() -> None:
            self._file()
            self.app.go.review(entry)

        return [button._replace(run=review) for button in super().review_button(entry)]

    def _file(self) -> None:
        if self._way_back:
            self._way_back = None
            self.app.store.file(self._entry)

    def buttons(self) -> list[Button]:
        more = self._looking_back()
        if not self._result.over:
            back = Button(_("Back to the game"), ["c", "pad_start"], self._go_back)
            return [
                *([back] if self._way_back else []),
                *more,
                Button(_("Leave"), [], self.app.back),
            ]
        yes = Button(_("Yes"), ["y", "pad_a"], self._again)
        return [yes, Button(_("No"), ["n", "pad_b"], self.app.back), *more]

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
        screen, self._way_back = self._way_back, None
        self.app.show(screen, replacing=self)

    def _prompt(self) -> str:
        if not self._result.over:
            return _("Press any key to leave")
        return _("Press Y to play again, or N to leave") if self._urgent else _("Play again?")


class VersusResults(Results):
    """It suggests a level: up after a win, and down after a loss that was not close."""

    def __init__(self, app: App, ending: Ending) -> None:
        super().__init__(app, ending)
        self._level, bot = self._setup.options["bot"], ending.entry.results[1]
        outclassed = bot.won and self._result.attack * 2 <= bot.attack
        self._suggested = max(1, min(self._level + self._result.won - outclassed, BOT_LEVELS))

    def buttons(self) -> list[Button]:
        buttons, level = super().buttons(), self._suggested
        if level != self._level:
            run = partial(self._again, bot=level)
            buttons.insert(1, Button(_("Play level {level}", level=level), ["n", "pad_rb"], run))
        return buttons

    def _prompt(self) -> str:
        if self._suggested == self._level:
            return _("Level {level} suits you.", level=self._level)
        return _("Level {level} may suit you better.", level=self._suggested)
