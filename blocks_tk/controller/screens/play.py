"""A game that competes with the player's best."""

from collections.abc import Callable, Sequence

from blocks_tk.controller.app import App
from blocks_tk.controller.navigator import Ending
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.personal_best import PersonalBest
from blocks_tk.controller.play.seats import Seat
from blocks_tk.controller.screens.game import RecordedGame
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events
from blocks_tk.storage.entries import ABANDONED, ENDED, Entry
from blocks_tk.view import words
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.mode_cards import mode_name

_RESTART_HOLD_MS = 600


class Play(RecordedGame):
    def __init__(
        self, app: App, recording: Recording, seats: Callable[[], Sequence[Seat]], watched: bool
    ) -> None:
        super().__init__(app, recording, watched)
        self._setup, self._seats = recording.setup, seats
        self._best = PersonalBest(app.store, self._setup)
        # The panel has room for the best score where there is no hold.
        self._best_in_panel = Action.HOLD not in self._setup.rules.actions and not self.mode.drill
        self._restart_at: int | None = None

    def titles(self) -> tuple[str, str, Sequence[str]]:
        setup, best = (
            self._setup,
            "" if self._best_in_panel or self._setup.rival else self._best.text,
        )
        note = _("The bot") if self.watched else _("Best {best}", best=best) if best else ""
        subtitle = words.joined([self.app.prefs.describe_options(setup), note])
        return mode_name(setup.mode), subtitle, words.player_names(setup, self.watched)

    def seats(self) -> Sequence[Seat]:
        return self._seats()

    def figures(self, player: int) -> list[Figure]:
        figures = super().figures(player)
        if rival := self._setup.rival:
            return [*figures, Figure(_("To beat"), words.outcome(self._setup, rival), "warn")]
        if self.watched:
            return figures
        return figures + self._best.figures(self.game.result(), self._best_in_panel)

    def commands(self) -> dict[str, Callable[[], object]]:
        ending = {"end": self._show_score} if self.mode.console else {}
        return {"pause": self.pause, "restart": self._ask_restart, **ending}

    def react(self, events: Events) -> None:
        for _player, event in events:
            if isinstance(event, Locked):
                self._best.note(event)
        if self.game.over:
            self.end()
        elif self._restart_at is not None:
            self._keep_holding(self._restart_at)
        super().react(events)

    def ending(self, entry: Entry) -> Ending:
        new_best = self._best.is_beaten_by(self.app.store.records.record_of(entry))
        return Ending(entry, self.recording, self._best.text, new_best, self.watched)

    def restart(self) -> None:
        self.autosave.file(self.recording, ABANDONED)
        self.app.go.start(self.app.prefs.again(self._setup), self.watched, replacing=self)

    def _show_score(self) -> None:
        """The console game's Esc. The score screen files the game, unless the player comes back."""
        ending = self.ending(self.autosave.entry(self.recording, ENDED))
        self.app.go.results(ending._replace(game_screen=self), self)

    def _ask_restart(self) -> None:
        if not self.is_long:
            self.restart()
        elif self._restart_key_is_down():
            self._restart_at = now_ms() + _RESTART_HOLD_MS
        else:  # a click: the pause asks once more
            self.pause()

    def _keep_holding(self, until: int) -> None:
        if not self._restart_key_is_down():
            self._restart_at = None
        elif now_ms() >= until:
            self.restart()
            return
        self.view.announce(_("Hold to restart"))
        self.view.effects.draw()

    def _restart_key_is_down(self) -> bool:
        return any(key.is_among(self.keymap.keys("restart")) for key in self.app.held.values())
