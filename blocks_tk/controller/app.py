"""The program: a window, a stack of screens, and the events that reach the top one."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import Any

from blocks_tk.controller.input.gamepad import PadKeys
from blocks_tk.controller.input.keyboard import PAD_IN_MENUS, Key, Keyboard
from blocks_tk.controller.input.mouse import Mouse
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.platform.root import new_root
from blocks_tk.controller.platform.sound import Sound
from blocks_tk.controller.platform.timing import Alarm
from blocks_tk.controller.preferences import Preferences
from blocks_tk.controller.routes import ROUTES
from blocks_tk.controller.screen import Screen
from blocks_tk.controller.toasts import Toasts
from blocks_tk.i18n import Message, Refusal, _, use_language
from blocks_tk.importers import SOURCES
from blocks_tk.library.games import Library
from blocks_tk.library.listing import ListedGame
from blocks_tk.library.players import Player, Players
from blocks_tk.model.played_game import GameInfo
from blocks_tk.storage import settings
from blocks_tk.storage.bindings import is_pad
from blocks_tk.terminal import warn
from blocks_tk.view.mode_cards import describe
from blocks_tk.view.toolkit.backdrop import Backdrop
from blocks_tk.view.toolkit.layer import Command, Layer
from blocks_tk.view.toolkit.theme import load_theme
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import joined, key_name

_HOUSEKEEPING_MS, _SOUND_AFTER_MS, _RESIZE_MS = 400, 150, 40
_PAD_MS_IN_PLAY, _PAD_MS_IN_MENUS = 4, 30
_SYNC_AT_ONCE, _IDLE_SLICE = 0.3, 0.004  # seconds
_PLAIN_HUE = "T"  # for a screen that chooses none
_ARROWS = ("left", "right", "up", "down")


class App:
    backdrop: Backdrop

    def __init__(
        self,
        folder: Path,
        player: Player | None = None,
        language: str | None = None,
        seed: int | None = None,
        against: str | None = None,
        root: tk.Tk | None = None,
    ) -> None:
        """`against` is the command of an outside bot, from the player's own command line."""
        window = self._window = desktop.Window(root or new_root())
        window.stage.key_label = self.key_label
        root, self.stage, self.against = window.root, window.stage, against
        self.root, self.players = root, Players(folder)
        self.library = Library(player or self.players.last())
        self.prefs = Preferences(self.library, self.stage.fonts.has_chinese, language, seed)
        size = self.prefs[settings.WINDOW_WIDTH], self.prefs[settings.WINDOW_HEIGHT]
        window.restore(*size, self.prefs[settings.FULL_SCREEN])
        self.sound, self.toasts = Sound(), Toasts()
        self.screens: list[Screen] = []
        self.held: dict[object, Key] = {}  # the keys that are down
        self.using_pad = self.closed = self.quit_requested = False
        self.alarm = Alarm(root, lambda: self.act(self.screen.tick))
        self.pads = PadKeys(self._on_key, self.interrupt)
        self.mouse = Mouse(self.stage, self.screens, self.toasts, self._answer)
        self._pressed_here: set[object] = set()  # those of `held` that went down on this screen
        self._focused, self._resized = True, False
        self._was_full_screen = window.full_screen
        self._keyboard = Keyboard(self.stage.canvas, self._on_key)
        self._housekeeping = Alarm(root, self._housekeep)
        self._resize, self._pad_poll = Alarm(root, self.rebuild), Alarm(root, self._poll_pads)
        self.stage.canvas.bind("<Configure>", self._on_resize)
        self.stage.canvas.bind("<FocusIn>", lambda _: self._on_focus(True))
        self.stage.canvas.bind("<FocusOut>", lambda _: self._on_focus(False))
        root.protocol("WM_DELETE_WINDOW", self.quit)
        self._idle = Alarm(root, self._work_when_idle)
        self._begin_player()
        self._housekeeping.set(_SOUND_AFTER_MS)

    # Players

    @property
    def player(self) -> Player:
        return self.library.player

    def switch(self, player: Player) -> None:
        """Change to another player. No screen of the last one's may be open, except Home."""
        if player.folder != self.player.folder:
            player = self.players.choose(player)
            self._end_player()
            self.library = Library(player)
            self.prefs = self.prefs.for_library(self.library)
            self._begin_player()

    def update_player(self, player: Player) -> None:
        """Save a player whose name, colour or names in other games have changed."""
        if player.saved().folder == self.player.folder:
            self.library.player = player
            self.check_library()

    def check_library(self) -> None:
        """Make the lists agree with the files: at once if they are incomplete, or when idle."""
        found = (each for each in self.players.all() if each.folder == self.player.folder)
        self.library.player = next(found, self.player)  # Another copy may have changed their names.
        steps, deadline = self.library.sync(), perf_counter() + _SYNC_AT_ONCE
        if not self.library.is_whole:
            for _share in steps:
                if perf_counter() > deadline:
                    break
        self._steps = chain(steps, self.library.training.loading)

    def _begin_player(self) -> None:
        self.apply_preferences()
        for problem in self.prefs.problems:
            self._report(problem)
        self.library.saves.saved()  # It files any game that a kill left finished but unfiled.
        self.check_library()
        self._changes_seen = self.library.changes

    def _end_player(self) -> None:
        if background := vars(self).pop("background", None):
            background.close()
        self.library.close()

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def show(self, screen: Screen | None, replacing: Screen | None = None) -> None:
        """Close `replacing` and all above it, then put `screen` on top. With none left, quit."""
        self.alarm.cancel()
        if self.screens:
            self.screen.leave()
        while replacing in self.screens:
            self.screens.pop().close()
        self._pressed_here.clear()
        if screen:
            self.screens.append(screen)
        if self.screens:
            self.screen.enter()
            self.rebuild()
        else:
            self.quit()

    def back(self, then: Command | None = None) -> None:
        """Close the top screen, and `then` do something on the one beneath."""
        self.show(None, self.screen)
        if then:
            then()

    def make(self, route: str, *args: object) -> Any:
        module, _colon, name = ROUTES[route].partition(":")
        return getattr(import_module(f"{__package__}.{module}"), name)(self, *args)

    def open(self, route: str, *args: object) -> None:
        """Go to one of `ROUTES`. A function there may show screens by itself, and return None."""
        if screen := self.make(route, *args):
            self.show(screen)

    def replace(self, route: str) -> None:
        self.show(self.make(route), replacing=self.screen)

    def link(self, route: str, *args: object) -> Callable[[], None]:
        return partial(self.open, route, *args)

    def load(self, reading: Iterator[float], route: str) -> None:
        """Read a game, and then open a screen on it."""
        self.open("loading", reading, partial(self.open, route))

    def ask(self, title: str, text: str, choices: Sequence[Button] = ()) -> None:
        self.open("dialog", title, text, choices)

    def ask_to_remove(self, title: str, text: str, remove: Command) -> None:
        """Cancel comes first, so that a stray Enter removes nothing."""

        def confirm() -> None:
            remove()
            self.screen.reload()

        self.ask(title, text, [Button(_("Cancel"), ["escape"]), Button(_("Remove"), [], confirm)])

    def rebuild(self) -> None:
        """Redraw the whole Canvas, for another screen, size, theme or language."""
        first = max(i for i, screen in enumerate(self.screens) if not screen.overlay)
        theme = load_theme(self.prefs[settings.THEME])
        behind = theme.dimmed() if self.screen.overlay else theme
        with self.stage.rebuilding(self._window.size, behind, self.prefs.language):
            self.backdrop = Backdrop(self.stage)
            for covered in self.screens[first:-1]:
                covered.build()
                covered.draw()
            self.stage.use(theme)
            self.screen.build()
            self.toasts.layer = Layer(self.stage)
        self.screen.refresh()
        self.backdrop.show(self.backdrop.hue or _PLAIN_HUE)
        self.toasts.draw()

    def act(self, action: Command) -> None:
        """Do something for the player, and show what came of it or why it was refused."""
        try:
            action()
        except Refusal as refusal:
            self.tell(refusal.args[0])
        if not self.closed:
            self.screen.refresh()

    def interrupt(self) -> None:
        """Let go of every key and pause, as when the window loses the focus."""
        self.forget_keys()
        if not self.closed:
            self.act(self.screen.interrupt)

    def forget_keys(self) -> None:
        """Treat every key as up, since its release will go to another window or widget."""
        self._keyboard.forget()
        self.held.clear()

    def quit(self) -> None:
        if self.closed:
            return
        self.closed = True
        for alarm in (self.alarm, self._housekeeping, self._pad_poll, self._resize, self._idle):
            alarm.cancel()
        try:
            while self.screens:
                self.screens.pop().close()
        finally:
            self._remember_window()
            desktop.close_dialogs(self.root)
            self.root.withdraw()
            self._end_player()
            self.players.close()
            if "jobs" in vars(self):
                self.jobs.close()
            self.pads.devices.close()
            self.sound.close()
            self.root.quit()

    # Services for screens

    @cached_property
    def jobs(self) -> Any:
        return self.make("jobs")

    @cached_property
    def background(self) -> Any:
        return self.make("background")

    @property
    def is_playing(self) -> bool:
        return any(screen.is_game for screen in self.screens)

    def title_of(self, game: GameInfo | ListedGame) -> str:
        if setup := game.setup:
            return describe(setup, self.prefs.name_of(setup))
        return joined([SOURCES.get(game.source, ""), _(game.label)])

    def tell(self, message: Message) -> None:
        """Show a notice at once, in answer to something that the player has just done."""
        self.toasts.replace(message)
        if self.screens:
            self.toasts.draw()

    def key_label(self, keys: Sequence[str]) -> str:
        """The label for the first of `keys` that are on the device that the player is using."""
        own = [key for key in keys if is_pad(key) == self.using_pad]
        if self.using_pad and not own:
            own = [pad for key in keys for pad, meant in PAD_IN_MENUS.items() if meant == key]
        names = [key_name(key) for key in (own or [key for key in keys if not is_pad(key)])[:2]]
        arrows = all(key.removeprefix("pad_") in _ARROWS for key in own)
        return (" " if arrows else " / ").join(names)

    def apply_preferences(self) -> None:
        use_language(self.prefs.language)
        self.root.title(_("Blocks"))
        volumes = self.prefs[settings.EFFECTS], self.prefs[settings.MUSIC]
        self.sound.set_volumes(*((0, 0) if self.prefs[settings.MUTED] else volumes))

    def toggle_full_screen(self) -> None:
        wanted = not self.prefs[settings.FULL_SCREEN]
        self._remember_window()
        self.prefs[settings.FULL_SCREEN] = wanted
        self._window.set_full_screen(wanted)

    # Events

    def _on_key(self, key: Key, down: bool) -> None:
        if self.closed:
            return
        if not down:
            self.held.pop(key.id, None)
            self.act(lambda: self.screen.release(key))
        elif key.repeat:
            moves_selection = self.screen.repeats and key.in_menus in _ARROWS
            if key.id in self._pressed_here and key.shortcut in ("undo", "redo"):
                self.act(lambda: self.screen.shortcut(key.shortcut))
            elif key.id in self._pressed_here and moves_selection:
                self.act(lambda: self.screen.press(key))
        else:
            self.held[key.id] = key
            self._pressed_here.add(key.id)
            self._answer(lambda: self._press(key))

    def _press(self, key: Key) -> None:
        switched, self.using_pad = self.using_pad != (key.pad is not None), key.pad is not None
        # The key binding has kept Alt+F4 from Windows.
        alt_f4 = key.name == "f4" and any(held.modifier == "alt" for held in self.held.values())
        recording = getattr(self.screen, "recording", None)  # A paste never disturbs a ranked one.
        if key.shortcut == "quit" or alt_f4:
            self.quit()
        elif key.shortcut == "full_screen":
            self.toggle_full_screen()
        elif key.shortcut == "paste" and (not recording or recording.setup.spec.editable):
            self.open("paste")
        elif (key.shortcut and self.screen.shortcut(key.shortcut)) or not key.name:
            pass
        elif not self.screen.press(key) and key.name == "m":
            self.prefs[settings.MUTED] = muted = not self.prefs[settings.MUTED]
            self.apply_preferences()
            self.tell(Message("Sound off") if muted else Message("Sound on"))
        if switched and not self.closed:
            self.screen.relabel()

    def _answer(self, action: Command) -> None:
        """`act` on a key or a click. An earlier one's notice does not follow to another screen."""
        screen, notice = self.screen, self.toasts.text
        self.act(action)
        if notice and not self.closed and self.screen is not screen and notice == self.toasts.text:
            self.toasts.drop_answer()
            self.toasts.draw()

    def _on_focus(self, focused: bool) -> None:
        self._focused = focused
        if not focused:
            self.interrupt()

    def _on_resize(self, event: "tk.Event[tk.Canvas]") -> None:
        if (event.width, event.height) != self._window.size and not self.closed:
            self._window.size = event.width, event.height
            self._resized = True
            self._resize.set(_RESIZE_MS)

    def _housekeep(self) -> None:
        """Report problems and poll background work. Running often also lets Python see signals."""
        if self.quit_requested:
            self.quit()
            return
        self._housekeeping.set(_HOUSEKEEPING_MS)
        self.sound.start()
        self._remember_window()
        library = self.library
        for problem in library.disk.notices.drain():
            self._report(problem)
        if not self.is_playing:
            self._idle.set(1)
            if self._changes_seen != library.changes:
                self._changes_seen = library.changes
                self.act(self.screen.reload)
        if "background" in vars(self) or (not self.is_playing and library.has_background_work):
            self.background.poll()
        self.toasts.draw()
        self._poll_pads()

    def _work_when_idle(self) -> None:
        deadline = perf_counter() + _IDLE_SLICE
        for _step in () if self.is_playing else self._steps:
            if perf_counter() > deadline:
                self._idle.set(1)
                return

    def _poll_pads(self) -> None:
        self.pads.poll(self._focused)
        if self.pads.devices.connected and not self.closed:
            self._pad_poll.set(_PAD_MS_IN_MENUS if self.screen.repeats else _PAD_MS_IN_PLAY)

    def _report(self, problem: Message) -> None:
        self.toasts.add(problem)
        warn(problem)

    def _remember_window(self) -> None:
        """Save the size and the full-screen state, which the window manager can change."""
        full_screen = self._window.full_screen
        if full_screen != self._was_full_screen:
            self.prefs[settings.FULL_SCREEN] = self._was_full_screen = full_screen
            if not self.closed:
                self.screen.refresh()
        elif self._resized and not full_screen and not self.prefs[settings.FULL_SCREEN]:
            width, height = self._window.size
            self.prefs[settings.WINDOW_WIDTH], self.prefs[settings.WINDOW_HEIGHT] = width, height
            self._resized = False
