"""The replay viewer."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import Any

from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.platform.sound import sounds_of
from blocks_tk.controller.platform.timing import Stopwatch, now_ms
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import Message, Refusal, _, clock
from blocks_tk.library.listing import is_reviewable, own_seat
from blocks_tk.library.studies import Study
from blocks_tk.library.summarising import summary_of
from blocks_tk.model.events import Locked
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.model.rerun import Rerun
from blocks_tk.model.seen_from import SeenFrom, order_from
from blocks_tk.model.solo import Events
from blocks_tk.model.versus import Match
from blocks_tk.storage.fumen import pages_of
from blocks_tk.view import words
from blocks_tk.view.game.effects import FRAME_MS
from blocks_tk.view.game.game_view import KEY_LINE, GameView
from blocks_tk.view.game.hud import FAULTS, KEYS, SPEED, HudValue, read_hud
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.toolkit.layer import SMALL
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, progress, stepper

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_LONGEST_FRAME_MS, _SEEK_MS = 250, 5000


class Viewer(BaseScreen):
    has_footer = False

    def __init__(self, app: App, game: PlayedGame, round: int = 0, seat: int | None = None) -> None:
        """Start at that round. Raises Refusal if it has nothing to show."""
        super().__init__(app)
        self._game, self._round, self._card = game, round, CARDS[game.nearest_mode]
        self._seat = (own_seat(game.info, app.player) or 0) if seat is None else seat
        self._seats: Sequence[int] = range(len(game.info.players))  # those on show, from the left
        self.playback = game.playback or self._rerun()
        if game.spec.online:
            self._seats = order_from(self._seat, len(self._seats))
        self.playback.seek(self.playback.start_of(round) if round else 0)
        self._speed = _SPEEDS.index(1)
        self._watch: Stopwatch | None = Stopwatch().start()  # None while paused
        self._events: Events = []

    @property
    def _shown(self) -> Any:
        """The game at this moment. Of a match in a room, the chosen side comes first."""
        game = self.playback.game
        return SeenFrom(game, [*self._seats]) if self._game.spec.online else game

    def buttons(self) -> list[Button]:
        can_review = self._seat in self._seats and is_reviewable(self._game.info)
        review = self.app.link("review", self._game, self._round, self._seat)
        info, library = self._game.info, self.app.library
        is_new = self._game.file_name and not (info.setup or library.find(info.key))
        return [
            Button(_("Pause") if self._watch else _("Resume"), ["space", "pad_a"], self._toggle),
            Button(_("Seek"), ["left", "right"]),
            Button(_("Speed"), ["up", "down"]),
            Button(_("Previous piece"), ["comma", "pad_lb"], partial(self._step, -1)),
            Button(_("Next piece"), ["period", "pad_rb"], partial(self._step, 1)),
            *([Button(_("Review"), ["v", "pad_x"], review)] if can_review else []),
            Button(_("Analyse"), ["p", "pad_start"], self._analyse),
            *([Button(_("Add to my games"), ["a", "pad_back"], self._keep)] if is_new else []),
            Button(_("Export"), ["e", "pad_y"], self._export),
            self.back_button(),
        ]

    def sideways(self, direction: int) -> None:
        playback = self.playback
        self._seek(playback.game.now + direction * max(_SEEK_MS, playback.length // 100))

    def scroll(self, direction: int) -> None:
        self._speed = max(0, min(self._speed - direction, len(_SPEEDS) - 1))

    def drag(self, x: float, y: float, first: bool) -> None:
        if (track := self._track).inset(-12, -16).holds(x, y):
            self._seek(round((x - track.x) / track.width * self.playback.length))

    def leave(self) -> None:
        self._watch = None

    def tick(self) -> None:
        if self._watch:
            ms = min(self._watch.lap(perf_counter()), _LONGEST_FRAME_MS)
            self._events += self.playback.advance(round(ms * _SPEEDS[self._speed]))
            if self.playback.game.now >= self.playback.length:
                self._watch = None

    def build(self) -> None:
        app, card, game = self.app, self._card, self._shown
        foot = 30 if len(game.players) == 1 else 30 + KEY_LINE
        options = app.prefs.view_options._replace(points=card.shows_score, hue=card.hue, foot=foot)
        self.view = GameView(app.backdrop, game, options, self._figures)
        names, setup = words.names_in(self._game.info), self._game.info.setup
        title = mode_name(setup.mode) if setup else app.title_of(self._game.info)
        detail = app.prefs.describe_options(setup) if setup else names[0]
        subtitle = words.joined([_("Replay"), detail])
        self.view.draw_titles(title, subtitle, [names[seat] for seat in self._seats])
        self.view.draw(game, [], now_ms())
        layout = app.stage.layout
        self._track = Box(170, layout.window.bottom - 25, layout.page.width - 320, 8)  # of time
        super().build()

    def refresh(self) -> None:
        game, events, self._events = self._shown, self._events, []
        self.view.draw(game, game.reseated(events) if self._game.spec.online else events, now_ms())
        for _player, event in events:
            if isinstance(event, Locked) and _SPEEDS[self._speed] <= 2:
                self.app.sound.play(*sounds_of(event))
        if wait := FRAME_MS if self._watch else self.view.effects.wait():
            self.app.alarm.set(wait)
        self.draw()

    def paint(self) -> None:
        layer, track = self.layer, self._track
        self.view.draw_keys(layer, [], self.buttons(), foot=36)
        now, length, speed = self.playback.game.now, self.playback.length, _SPEEDS[self._speed]
        progress(layer, track, share := now / length if length else 1)
        layer.rect(Box(track.x + track.width * share - 3, track.y - 6, 6, 20), layer.theme.text)
        time = f"{clock(now)} / {clock(length)}"
        layer.text(track.x - 16, track.middle, time, SMALL, layer.theme.dim, "e", fit=140)
        box = Box(track.right + 16, track.middle - 16, 110, 32)
        stepper(layer, box, f"×{speed:g}", lambda way: self.scroll(-way), lit=True)

    def _figures(self, player: int) -> list[HudValue]:
        """The values beside a field. A rerun knows nothing of keys, and shows its pace instead."""
        playback, readouts = self.playback, self._card.figures
        if isinstance(playback, Rerun):
            readouts = *(r for r in readouts if r not in (KEYS, FAULTS, SPEED)), SPEED
        seat = self._seats[player] if self._game.spec.online else player
        figures = read_hud(readouts, playback.game, playback.stats, seat)
        if isinstance(game := playback.game, Match) and (late_ms := game.late_ms[seat]):
            figures.append(HudValue(_("Garbage late by"), _("{ms} ms", ms=late_ms)))
        if isinstance(playback, Rerun) and len(self._game.rounds) > 1:
            figures.append(HudValue(_("Round"), str(playback.round)))
        return figures

    def _rerun(self) -> Rerun:
        """The rounds in which every field can be shown, or else those of one player."""
        game, order = self._game, sorted(self._seats, key=lambda seat: seat != self._seat)
        for seats in (order, *([each] for each in order)):
            shown = [n for n in game.numbers(self._round) if all(game.sides(s, n) for s in seats)]
            if shown:
                self._seats = seats
                return Rerun(game, shown, seats)
        raise Refusal(game.rounds[self._round - 1].refusals[self._seat])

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

    def _study(self) -> Study:
        """The move that the left field's player is making, or else their last."""
        game = self._shown
        side = self._game.sides(self._seats[0])[getattr(game, "round", 1)]
        record = side.as_seen
        index = bisect_right(record.moves, game.players[0].ms, key=lambda move: move.ms)
        coming = record.moves[index:] or record.moves[-1:]
        position = coming[0].before if coming else side.timeline.start
        return Study(self._game.spec, record, position, origin=side.stored_rules)

    def _analyse(self) -> None:
        self.app.open("analysis", *self._study())

    def _keep(self) -> None:
        self.app.library.add(self._game.file_name, self._game.content, summary_of(self._game))
        self.app.tell(Message("This game is now among your games in Progress."))

    def _export(self) -> None:
        game, note = self._game, ""
        save = partial(sharing.export, self.app, game.file_name, game.info.date, game.content)
        choices = [Button(_("Save the replay as a file"), ["e"], save)]
        if sharing.fits_fumen(self.playback.game.players[0].rules):
            copy = partial(sharing.copy_study, self.app, self._study())
            note = _("A fumen is a text code for sharing positions and moves.")
            choices.append(Button(_("Copy the game as a fumen"), ["g"], self._copy_game))
            choices.append(Button(_("Copy this position as a fumen"), ["f"], copy))
        self.app.ask(_("Export"), note, choices)

    def _copy_game(self) -> None:
        sides = self._game.sides(self._seats[0], self._round).values()
        sharing.copy_fumen(self.app, pages_of(move for side in sides for move in side.record.moves))
