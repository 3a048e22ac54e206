"""The replay viewer."""

from functools import partial
from time import perf_counter

from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.platform.sound_effects import sounds_of
from blocks_tk.controller.platform.timing import Stopwatch, now_ms
from blocks_tk.controller.play.footage import Footage, playable
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.playback import Playback
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Events
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.fumen import check_length, page_of, pages_of
from blocks_tk.view import words
from blocks_tk.view.game.effects import FRAME_MS
from blocks_tk.view.game.game_view import KEY_LINE, GameView
from blocks_tk.view.game.hud import live_figures
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.screens import replay as replay_view
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_LONGEST_FRAME_MS, _SEEK_MS = 250, 5000


def footage_of(app: App, entry: Entry, playback: Playback) -> Footage:
    setup, card = entry.replay.setup, CARDS[entry.mode]
    subtitle = words.joined([_("Replay"), app.prefs.describe_options(setup)])
    return Footage(
        playback,
        setup.spec,
        card,
        (mode_name(setup.mode), subtitle, words.player_names(setup, entry.assisted)),
        lambda player: live_figures(card.figures, playback.game, playback.stats, player),
        GameRecord.of(entry.replay).moves,
        entry.results[0].pieces,
        partial(app.go.review, entry) if entry.is_reviewable else None,
        partial(sharing.export_replay, app, entry),
    )


class Viewer(BaseScreen):
    def __init__(self, app: App, footage: Footage) -> None:
        super().__init__(app)
        self._footage, self.playback = footage, footage.playback
        self._speed = _SPEEDS.index(1)
        self._watch: Stopwatch | None = Stopwatch().start()  # None while paused
        self._events: Events = []

    def buttons(self) -> list[Button]:
        review = self._footage.review
        return [
            Button(_("Pause") if self._watch else _("Resume"), ["space", "pad_a"], self._toggle),
            Button(_("Seek"), ["left", "right"]),
            Button(_("Speed"), ["up", "down"]),
            Button(_("Previous piece"), ["comma", "pad_lb"], partial(self._step, -1)),
            Button(_("Next piece"), ["period", "pad_rb"], partial(self._step, 1)),
            *([Button(_("Review"), ["v", "pad_x"], review)] if review else []),
            Button(_("Play from here"), ["p", "pad_start"], self._play_from_here),
            Button(_("Export"), ["e", "pad_y"], self._export),
            self.back_button(),
        ]

    def sideways(self, direction: int) -> None:
        playback = self.playback
        self._seek(playback.game.now + direction * max(_SEEK_MS, playback.length // 100))

    def scroll(self, direction: int) -> None:
        self._speed = max(0, min(self._speed - direction, len(_SPEEDS) - 1))

    def drag(self, x: float, y: float, first: bool) -> None:
        if (share := replay_view.share_at(self.layer, x, y)) is not None:
            self._seek(round(share * self.playback.length))

    def leave(self) -> None:
        self._watch = None

    def tick(self) -> None:
        if self._watch:
            ms = min(self._watch.lap(perf_counter()), _LONGEST_FRAME_MS)
            self._events += self.playback.advance(round(ms * _SPEEDS[self._speed]))
            if self.playback.game.now >= self.playback.length:
                self._watch = None

    def build(self) -> None:
        app, card, game = self.app, self._footage.card, self.playback.game
        hue, options = card.face.hue, app.prefs.panel_options._replace(points=card.shows_score)
        foot = 30 if len(game.players) == 1 else 30 + KEY_LINE
        self.view = GameView(app.stage, app.backdrop, game, hue, options, foot=foot)
        self.view.draw_titles(*self._footage.titles)
        self._draw_game([])
        super().build()

    def _draw_game(self, events: Events) -> None:
        self.view.draw(self.playback.game, events, now_ms(), self._footage.figures)

    def refresh(self) -> None:
        events, self._events = self._events, []
        self._draw_game(events)
        for _player, event in events:
            if isinstance(event, Locked) and _SPEEDS[self._speed] <= 2:
                self.app.sound.play(*sounds_of(event))
        if wait := FRAME_MS if self._watch else self.view.effects.wait():
            self.app.alarm.set(wait)
        self.draw()

    def paint(self, layer: Layer) -> None:
        self.view.draw_keys(layer, [], self.buttons(), self.app.cap_of, foot=36)
        now, speed = self.playback.game.now, _SPEEDS[self._speed]
        replay_view.draw(layer, now, self.playback.length, speed, lambda way: self.scroll(-way))

    def _toggle(self) -> None:
        if not self._watch and self.playback.game.now >= self.playback.length:
            self._seek(0)
        self._watch = None if self._watch else Stopwatch().start()

    def _step(self, direction: int) -> None:
        self._watch = None
        self.playback.step(direction)
        self.view.stop_effects()

    def _seek(self, ms: int) -> None:
        self.playback.seek(ms)
        self.view.stop_effects()

    def _play_from_here(self) -> None:
        self.app.go.play_from(self._footage.mode, *playable(self.playback))

    def _export(self) -> None:
        save, note = self._footage.save, ""
        choices = [Button(_("Save the replay as a file"), ["e"], save)] if save else []
        if sharing.fits_fumen(self.playback.game.players[0].rules):
            note = _("A fumen is a text code for sharing positions and moves.")
            choices += [
                Button(_("Copy the game as a fumen"), ["g"], self._copy_game),
                Button(_("Copy this position as a fumen"), ["f"], self._copy_position),
            ]
        self.app.go.ask(_("Export"), note, choices)

    def _copy_game(self) -> None:
        check_length(self._footage.pieces)  # before the work of playing it again
        sharing.copy_fumen(self.app, pages_of(self._footage.moves))

    def _copy_position(self) -> None:
        sharing.copy_fumen(self.app, [page_of(self.playback.game.players[0].position)])
