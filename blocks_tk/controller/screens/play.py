"""A game that counts: it is saved as it goes, and ends in a record."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from blocks_tk.controller import navigation
from blocks_tk.controller.app import App
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.personal_best import PersonalBest
from blocks_tk.controller.screens.game import GameScreen
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events
from blocks_tk.storage.entries import ABANDONED, ENDED, PLAYING, Entry, new_id
from blocks_tk.view import words
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.toolkit.widgets import Button

if TYPE_CHECKING:
    from blocks_tk.coach.bot.pilot import Pilot

_SAVE_EVERY_MS = 1000
_LONG_GAME_MS, _RESTART_HOLD_MS = 60_000, 600


class Play(GameScreen):
    def __init__(self, app: App, recording: Recording, watched: bool = False) -> None:
        super().__init__(app, recording)
        self.watched = self.assisted = watched
        self.id, self.resumed = new_id(self.mode), False
        self._best = PersonalBest(app.store, recording.setup)
        self._filed = False
        self._saved_at = now_ms()
        self._restart_at: int | None = None
        self._first_model = recording.game.players[0]

    def follow(self, entry: Entry) -> Iterator[int]:
        """Bring the game to where it was saved, yielding the time reached."""
        for _events in self.recording.follow(entry.replay):
            yield self.recording.game.now

    def titles(self) -> tuple[str, str]:
        variant = words.variant_name(self.recording.setup.options)
        best = self._best.merit if not self._best_in_panel else ""
        note = _("The bot") if self.watched else _("Best {best}", best=best) if best else ""
        return words.mode_name(self.mode), words.joined([variant, note])

    def figures(self) -> list[Figure]:
        return (
            []
            if self.watched
            else self._best.figures(self.recording.game.result(), self._best_in_panel)
        )

    def commands(self) -> dict[str, Callable[[], object]]:
        ending = {"end": self.end} if self.classic else {}
        return {"pause": self.pause, "restart": self._ask_restart, **ending}

    def pause_choices(self) -> list[Button]:
        """A shortcut is left out where it could end a long game, or is someone's move."""
        leave = _("Leave") if self.watched else _("Save and leave")
        choices = [
            Button(
                _("Restart"), [] if self._is_long else self.keymap.keys("restart"), self.restart
            ),
            Button(_("End game"), [] if self._is_long else ["e"], self.end),
            Button(_("Settings"), ["s"], partial(navigation.settings, self.app)),
            Button(leave, ["l"], self._leave),
        ]

        def is_safe(key: str) -> bool:
            taken = self.keymap.is_move(key) or key in self.keymap.keys("pause")
            return not self.classic and not taken

        safe = [choice._replace(keys=list(filter(is_safe, choice.keys))) for choice in choices]
        return [*super().pause_choices(), *safe]

    def pilots(self) -> Mapping[int, "Pilot"]:
        setup = self.recording.setup
        levels: dict[int, int | None] = {0: None} if self.watched else {}
        if "bot" in setup.options:
            levels[1] = setup.options["bot"]
        if not levels:
            return {}
        from blocks_tk.coach.bot.pilot import Pilot

        return {who: Pilot(setup, who, level, self.app.worker) for who, level in levels.items()}

    def react(self, events: Events) -> None:
        game = self.recording.game
        for _player, event in events:
            if isinstance(event, Locked):
                self._best.note(event)
        if game.players[0] is not self._first_model:  # a new round
            self._first_model = game.players[0]
            self.press_held_keys()
        if self.finished:
            self.end()
        elif self._restart_at is not None:
            self._keep_holding(self._restart_at)
        if self.session and now_ms() - self._saved_at >= _SAVE_EVERY_MS:
            self._save()

    @property
    def finished(self) -> bool:
        return self.recording.game.over

    def to_save(self) -> Recording:
        return self.recording

    def enter(self) -> None:
        self._first_model = self.recording.game.players[0]  # an edit in Practice is no new round
        super().enter()

    def leave(self) -> None:
        super().leave()
        self._save()

    def close(self) -> None:
        self._save()

    def end(self) -> None:
        from blocks_tk.controller.screens.results import Ending, results_of

        entry = self._file(ENDED)
        new_best = self._best.is_beaten_by(self.app.store.records.record_of(entry))
        ending = Ending(entry, self.recording, self._best.merit, new_best, self.watched)
        self.app.show(results_of(self.app, ending), self.depth)

    def restart(self) -> None:
        self._file(ABANDONED)
        setup = navigation.setup_for(self.app, self.mode, self.recording.setup.options)
        navigation.start(self.app, setup, watched=self.watched, closing=self.depth)

    @property
    def depth(self) -> int:
        """How many screens to close to be rid of this one."""
        return len(self.app.screens) - self.app.screens.index(self)

    @property
    def _best_in_panel(self) -> bool:
        """There is room for it where there is no hold."""
        return Action.HOLD not in self._first_model.rules.actions and self.mode != "finesse"

    @property
    def _is_long(self) -> bool:
        """Whether a slip of the finger would cost too much."""
        return not self.classic and self.recording.game.result().ms > _LONG_GAME_MS

    def _ask_restart(self) -> None:
        if not self._is_long:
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
        self.view.panels[0].announce((_("Hold to restart"),), now_ms())

    def _restart_key_is_down(self) -> bool:
        return any(key.is_among(self.keymap.keys("restart")) for key in self.app.held.values())

    def _leave(self) -> None:
        self.app.show(None, self.depth)

    def _entry(self, recording: Recording, status: str) -> Entry:
        return Entry.of(
            recording, id=self.id, status=status, resumed=self.resumed, assisted=self.assisted
        )

    def _save(self) -> None:
        self._saved_at = now_ms()
        if not self._filed and not self.watched:
            self.app.store.save(self._entry(self.to_save(), PLAYING))

    def _file(self, status: str) -> Entry:
        entry, self._filed = self._entry(self.recording, status), True
        self.app.store.file(entry)
        return entry
