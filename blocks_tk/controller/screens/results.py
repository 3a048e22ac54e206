"""The end of a game."""

from functools import partial
from typing import NamedTuple

from blocks_tk.controller import flow
from blocks_tk.controller.app import App
from blocks_tk.controller.keyboard import Key
from blocks_tk.controller.keymap import ACTIONS, Keymap
from blocks_tk.controller.screens.base import Screen
from blocks_tk.controller.timing import now_ms
from blocks_tk.i18n import _
from blocks_tk.model.modes import BOT_LEVELS
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import OPTIONS
from blocks_tk.view.layer import Layer
from blocks_tk.view.outcome import OutcomeView
from blocks_tk.view.widgets import Button

_GRACE_MS = 700  # hands go on playing for a moment after the end


class Ending(NamedTuple):
    entry: Entry
    recording: Recording
    old_best: str
    new_best: bool
    watched: bool


class Results(Screen):
    repeats = False

    def __init__(self, app: App, ending: Ending) -> None:
        super().__init__(app)
        self._ending, self._setup = ending, ending.recording.setup
        self._keymap = Keymap(app.prefs.settings, self._setup.mode)
        self._classic = self._setup.mode == "classic"
        self._result = ending.recording.game.result()
        self._opened_at = now_ms()
        self._hinting = False
        happy = self._result.won or ending.new_best or self._setup.mode == "duel"
        app.sound.play("win" if happy else "lose" if self._result.over else "confirm")

    def build(self) -> None:
        self._view = OutcomeView(self.app.stage, self._ending.recording, self._ending.watched)
        super().build()

    def buttons(self) -> list[Button]:
        app, entry = self.app, self._ending.entry
        again = partial(self._again, {})
        reviewable = self._result.pieces and self._setup.mode != "finesse"
        review = [Button(_("Review"), ["v", "pad_x"], partial(flow.review, app, entry))]
        review = review if reviewable else []
        if self._classic and not self._result.over:
            return [*review, Button(_("Leave"), [], app.back)]
        if self._classic:
            yes, no = (
                Button(_("Yes"), ["y", "pad_a"], again),
                Button(_("No"), ["n", "pad_b"], app.back),
            )
            return [yes, no, *review]
        label = _("Rematch") if len(self._setup.handlings) > 1 else _("Play again")
        return [
            Button(label, ["enter", *self._keymap.keys("restart")[:1]], again),
            *self._other_level(),
            *review,
            Button(_("Replay"), ["w", "pad_y"], partial(flow.watch, app, entry)),
            Button(_("Leave"), ["escape"], app.back),
        ]

    def press(self, key: Key) -> bool:
        is_move = self._keymap.meaning(key)[1] in ACTIONS
        if is_move and now_ms() - self._opened_at < _GRACE_MS:
            return True
        if not self._classic:
            return super().press(key)
        button = next((button for button in self.buttons() if key.name in button.keys), None)
        if button and button.run:
            button.run()
        elif self._result.over:
            self._hinting = key.name not in ("shift", "ctrl", "alt")
            return False
        elif key.name != "alt":
            self.app.back()
        return True

    def paint(self, layer: Layer) -> None:
        ending = self._ending
        self._view.draw_summary(layer, ending.old_best, ending.new_best)
        self._view.draw_choices(
            layer, self._prompt(), self._hinting, self.buttons(), self.app.cap_of
        )

    def _prompt(self) -> str:
        if self._classic and not self._result.over:
            return _("Press any key to leave")
        if self._classic:
            return _("Press Y to play again, or N to leave") if self._hinting else _("Play again?")
        if "bot" not in self._setup.options or not self._result.over:
            return ""
        level = self._suggested_level()
        if level == self._setup.options["bot"]:
            return _("Level {level} suits you.", level=level)
        return _("Level {level} may suit you better.", level=level)

    def _suggested_level(self) -> int:
        """Up after a win, and down after a loss that was not close."""
        level, bot = self._setup.options["bot"], self._ending.recording.game.result(1)
        if self._result.won:
            return min(level + 1, BOT_LEVELS)
        close = not bot.won or self._result.attack * 2 > bot.attack
        return level if close else max(level - 1, 1)

    def _other_level(self) -> list[Button]:
        if "bot" not in self._setup.options or not self._result.over:
            return []
        level = self._suggested_level()
        run = partial(self._again, {"bot": level})
        button = Button(_("Play level {level}", level=level), ["n", "pad_rb"], run)
        return [button] if level != self._setup.options["bot"] else []

    def _again(self, changes: dict[str, int]) -> None:
        app, mode = self.app, self._setup.mode
        for name, value in changes.items():
            app.prefs[OPTIONS[mode][name]] = value
        setup = flow.setup_for(app, mode, {**self._setup.options, **changes})
        flow.start(app, setup, watched=self._ending.watched, closing=1)
