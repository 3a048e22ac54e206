"""A game that is saved as it is played, and filed when it ends."""

from functools import cached_property, partial
from typing import NamedTuple

from blocks_tk.controller.app import App
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import PlayArea
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.screen import Screen
from blocks_tk.i18n import _
from blocks_tk.importers.blocks import info_of
from blocks_tk.model.played_game import PLAYING
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import Entry, new_id
from blocks_tk.storage.settings import RESTART_ON_FAULT
from blocks_tk.training import focus
from blocks_tk.view.game.hud import (
    BACK_TO_BACK,
    FAULTS,
    PIECES,
    SCORE,
    STOPWATCH,
    HudValue,
    read_hud,
)
from blocks_tk.view.mode_cards import CARDS
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Button, Buttons

_SAVE_EVERY_MS, _LONG_GAME_MS = 1000, 60_000
_STAR_FIGURES = {"pieces": PIECES, "score": SCORE, "seconds": STOPWATCH}


class FinishedGame(NamedTuple):
    """A game that has just ended."""

    entry: Entry
    recording: Recording
    lineup: Lineup
    old_best: Result | None = None
    new_best: bool = False
    game_screen: Screen | None = None  # to go back to; the game is then not yet filed


class Recorder:
    """Saves a game as it is played, and files it at its end. It keeps no game of the bot's."""

    def __init__(self, app: App, recording: Recording, lineup: Lineup) -> None:
        self._app, self.recording, self.lineup = app, recording, lineup
        setup, self._is_kept = recording.setup, not lineup.watched
        self._assisted = lineup.watched or setup.spec.editable or setup.is_prepared
        self._id, self._resumed, self._saved_at = new_id(setup.mode), False, now_ms()

    @property
    def is_due(self) -> bool:
        return now_ms() - self._saved_at >= _SAVE_EVERY_MS

    @property
    def is_long(self) -> bool:
        """Whether the game is too long to be ended by a slip of the finger."""
        recording = self.recording
        return not recording.setup.spec.console and recording.game.result().ms > _LONG_GAME_MS

    def resume(self, entry: Entry) -> None:
        self._id, self._resumed = self._app.library.saves.resume(entry), True

    def entry(self, status: str = PLAYING, recording: Recording | None = None) -> Entry:
        flags = {"resumed": self._resumed, "assisted": self._assisted}
        entry = Entry.of(recording or self.recording, id=self._id, status=status, **flags)
        return entry._replace(names=self.lineup.names, seat=self.lineup.seat)

    def save(self, entry: Entry | None = None) -> None:
        self._saved_at = now_ms()
        if self._is_kept and not self.lineup.stage:
            self._app.library.saves.save(entry or self.entry())

    def file(self, status: str) -> Entry:
        """Make the game a replay. Nothing is saved after that."""
        entry, library, seat = self.entry(status), self._app.library, self.lineup.seat
        if self._is_kept:
            self._is_kept = False
            library.saves.file(entry)
            if (stage := self.lineup.stage) and entry.results[0].over:
                setup = self.recording.setup
                stars = stage.stars_for(setup, entry.results[0])
                library.training.add("stage", id=stage.id, stars=stars, head_start=setup.head_start)
            if not self._assisted:
                rules, stats = self.recording.setup.rules, self.recording.stats[seat]
                faults = focus.faults_in(rules, stats, entry.results[seat].pieces)
                focus.note(library.training, info_of(entry).key, faults)
        return entry

    def hud_values(self, player: int) -> list[HudValue]:
        """B2B appears with the first chain of a player who has not met it."""
        recording, met = self.recording, self._topics_met
        if recording.game.players[player].position.chain.streak > 1:
            met.add(BACK_TO_BACK.lesson)
        wanted = [each for each in CARDS[recording.setup.mode].figures if each.lesson in met]
        if (stage := self.lineup.stage) and stage.kind == "game":  # What earns its stars leads.
            wanted = [_STAR_FIGURES[stage.by], *(each for each in wanted if each is not SCORE)]
        return read_hud(dict.fromkeys(wanted), recording.game, recording.stats, player)

    @cached_property
    def _topics_met(self) -> set[str]:
        prefs = self._app.prefs
        return {"", *prefs.topics_met(), FAULTS.lesson * prefs[RESTART_ON_FAULT]}

    def pause_choices(self, area: PlayArea, restart: Command, end: Command) -> Buttons:
        """The pause menu. It drops a key that could end a long game, or has a meaning in play."""
        app, keymap = self._app, area.keymap

        def safe(*keys: str, ends: bool = False) -> list[str]:
            if area.mode.console or (ends and self.is_long):
                return []
            return [k for k in keys if not keymap.is_move(k) and k not in keymap.keys("pause")]

        leave = _("Leave") if self.lineup.watched or self.lineup.stage else _("Save and leave")
        yield area.resume_button()
        yield Button(_("Restart"), safe(*keymap.keys("restart"), ends=True), restart)
        yield Button(_("End game"), safe("e", ends=True), end)
        yield Button(_("Settings"), safe("s"), app.link("settings"))
        yield Button(leave, safe("l"), partial(app.show, None, area.owner))
