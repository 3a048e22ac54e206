"""A game that competes with the player's best."""

from collections.abc import Iterator
from functools import cached_property
from typing import cast

from blocks_tk.coach.roster import BY_NUMBER
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.play.personal_best import PersonalBest
from blocks_tk.controller.play.recorder import FinishedGame, Recorder
from blocks_tk.controller.play.session import KeySeat, Seat
from blocks_tk.i18n import Message, _
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import BOT, Aim
from blocks_tk.model.played_game import ABANDONED, ENDED
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import RESTART_ON_FAULT
from blocks_tk.terminal import plain_name
from blocks_tk.training import journey
from blocks_tk.view import words
from blocks_tk.view.game.hud import HudValue
from blocks_tk.view.game.reactions import ENDING_MS
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.screens.journey import draw_portrait, star_goals
from blocks_tk.view.screens.results import ending_of
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Buttons

_RESTART_HOLD_MS = 600


class Play(GameScreen):
    def __init__(self, app: App, recording: Recording, lineup: Lineup) -> None:
        super().__init__(app)
        self.recording, self._setup = recording, recording.setup
        self.recorder = Recorder(app, recording, lineup)
        card = CARDS[self._setup.mode]
        card = card._replace(hue=lineup.stage.hue) if lineup.stage else card
        self.area = PlayArea(self, self._setup.spec, recording.game, card)
        self._restart_at: int | None = None
        self._finale: tuple[FinishedGame, int] | None = None  # with when its card is due

    @property
    def _lineup(self) -> Lineup:
        return self.recorder.lineup

    @cached_property
    def _best(self) -> PersonalBest:
        return PersonalBest(self.app.library, self._setup)

    def follow(self, entry: Entry) -> Iterator[Events]:
        """Bring the game to where it was saved."""
        return self.recording.follow(entry.replay)

    def enter(self) -> None:
        self._old_best = self._best.result  # It is read before this game can join the list.
        self._faults = self.recording.stats[0].finesse_faults  # a resumed game may have some
        self.area.run([*map(self._seat, range(self._setup.players))], self.recording)

    def _seat(self, player: int) -> Seat:
        """In a watched game the coach takes the person's place."""
        if self._setup.spec.seats[player] == BOT or self._lineup.watched:
            return cast(Seat, self.app.jobs.bot_seat(self._setup, player))
        return KeySeat()

    def leave(self) -> None:
        super().leave()
        self.recording.release_all()
        self.recorder.save()

    def close(self) -> None:
        self.recorder.save()

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        setup, (watched, given, _seat, wins, stage) = self._setup, self._lineup
        subtitle = words.joined([self.app.prefs.describe_options(setup), _("The bot") * watched])
        names = words.player_names(setup, watched, given)
        if setup.rival in BY_NUMBER:
            names = (
                names[0],
                words.joined([names[1], _("Computer"), _("Head start") * setup.head_start]),
            )
        elif any(wins):
            tallies = (_("Wins: {count}", count=count) for count in wins)
            names = tuple(map(words.joined, zip(names, tallies, strict=True)))
        if stage:
            return _(stage.title), _(journey.world_name(stage.world)), names
        return mode_name(setup.mode), subtitle, names

    def paint(self) -> None:
        super().paint()
        if rival := BY_NUMBER.get(self._setup.rival):
            draw_portrait(self.layer, self.area.view.panels[1].sides.hold, rival)

    def pause_choices(self) -> Buttons:
        return self.recorder.pause_choices(self.area, self.restart, self.end)

    def end(self) -> None:
        self.app.open("results", self._ending(self.recorder.file(ENDED)), self)

    def hud_values(self, player: int) -> list[HudValue]:
        first, *rest = self.recorder.hud_values(player)
        note, tone = "", "warn"
        if challenger := self._setup.challenger:
            note = _("To beat: {result}", result=words.outcome(self._setup, challenger))
        elif stage := self._lineup.stage:
            best = _("Three stars: {goal}", goal=star_goals(stage)[-1])
            note = best if self.area.mode.players == 1 else ""
        elif not self._lineup.watched and self.area.mode.players == 1:
            note, tone = self._best.comparison(self.area.game.result())
        return [first._replace(note=note, tone=tone), *rest]

    def commands(self) -> dict[str, Command]:
        ending = {"end": self._show_score} if self.area.mode.console else {}
        return {"restart": self._ask_restart, **ending}

    def react(self, events: Events) -> None:
        for _player, event in events:
            if isinstance(event, Locked):
                self._best.note(event)
        if self._setup.has_external_bot:
            self._learn_name(self.app.jobs.opponent.name)
        if self.area.game.over:
            self._play_out()
        elif self._restarts_on_fault and self.recording.stats[0].finesse_faults != self._faults:
            self.app.sound.play("fault")
            self.restart()
            self.app.tell(Message("That piece took more presses than it needed."))
        elif self._restart_at is not None:
            self._keep_holding(self._restart_at)
        if self.area.session and self.recorder.is_due:
            self.recorder.save()

    def _learn_name(self, name: str) -> None:
        """An outside bot says it only once it has started."""
        if name and (names := ("", plain_name(name))) != self._lineup.names:
            self.recorder.lineup = self._lineup._replace(names=names)
            self.relabel()

    def press(self, key: Key) -> bool:
        """Once the game is over, any key but a move skips to the result, which answers it."""
        if not self._finale or key.name == "m":  # M mutes on every screen
            return super().press(key)
        if key.is_among(self.area.keymap.keys("restart")):
            self.restart()
        elif not self.area.keymap.is_move(key.name):
            self.app.open("results", self._finale[0], self)
            if key.in_menus not in ("escape", "enter") and not self.area.keymap.meaning(key)[1]:
                self.app.screen.press(key)
        return True

    def interrupt(self) -> None:
        if self._finale:
            self.app.open("results", self._finale[0], self)
        else:
            super().interrupt()

    def _play_out(self) -> None:
        """File the game at once, and let the field show how it ended before the result's card."""
        if not self._finale:
            ending = self._ending(self.recorder.file(ENDED))
            self._finale = ending, now_ms() + (ENDING_MS if self.app.prefs.motion else 0)
            self.app.sound.music("")
            self._show_ending()
            self.app.alarm.set(1)
        if now_ms() >= self._finale[1]:
            self.app.open("results", self._finale[0], self)

    def _show_ending(self) -> None:
        for player, panel in enumerate(self.area.view.panels):
            won = self.area.game.result(player).won
            panel.reactions.end(ending_of(self.recording, player), won)

    def build(self) -> None:
        super().build()
        if self._finale:
            self._show_ending()

    def _ending(self, entry: Entry) -> FinishedGame:
        lineup, (first, second) = self._lineup, self._lineup.wins
        if self.area.mode.shares_keyboard:
            wins = first + entry.results[0].won, second + entry.results[1].won
            lineup = lineup._replace(wins=wins)
        best = None if lineup.watched else self._old_best
        return FinishedGame(entry, self.recording, lineup, best, self._best.is_beaten_by(entry))

    def restart(self) -> None:
        if not self._finale:
            self.recorder.file(ABANDONED)
        lineup = self._finale[0].lineup if self._finale else self._lineup
        self.app.open("start", self.app.prefs.again(self._setup), lineup, self)

    @property
    def _restarts_on_fault(self) -> bool:
        is_own_race = self.area.mode.aim is Aim.CLEAR and not self._lineup.watched
        return is_own_race and self.app.prefs[RESTART_ON_FAULT]

    def _show_score(self) -> None:
        """Answer the console game's Esc. That screen files the game, unless it is resumed."""
        ending = self._ending(self.recorder.entry(ENDED))
        self.app.open("results", ending._replace(game_screen=self), self)

    def _ask_restart(self) -> None:
        if not self.recorder.is_long:
            self.restart()
        elif self._restart_key_is_down():
            self._restart_at = now_ms() + _RESTART_HOLD_MS
        else:  # a click: the pause asks once more
            self.area.pause()

    def _keep_holding(self, until: int) -> None:
        if not self._restart_key_is_down():
            self._restart_at = None
        elif now_ms() >= until:
            self.restart()
            return
        self.area.view.announce(_("Hold to restart"))
        self.area.view.effects.draw()

    def _restart_key_is_down(self) -> bool:
        return any(key.is_among(self.area.keymap.keys("restart")) for key in self.app.held.values())
