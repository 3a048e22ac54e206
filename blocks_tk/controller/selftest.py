"""`--self-test`: a short game through the real window, in a data folder of its own."""

import os
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import chdir, closing
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from time import perf_counter

from blocks_tk import importers
from blocks_tk.coach.bot import levels
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.strong import StrongBot, load_wide_search
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop, sdl
from blocks_tk.controller.platform.timing import Alarm
from blocks_tk.controller.screens.play import Play
from blocks_tk.controller.screens.results import Results
from blocks_tk.controller.screens.review import Review
from blocks_tk.i18n import LANGUAGES, Refusal, _, use_language
from blocks_tk.library.background import Background, Batch
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.played_game import ENDED
from blocks_tk.network import opening
from blocks_tk.network.addresses import Address, Invitation
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from blocks_tk.network.opening import OpenRoom
from blocks_tk.network.sockets import Sockets
from blocks_tk.storage import fumen, settings
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.replays import write_replay
from blocks_tk.view.toolkit.theme import load_theme

_PATIENCE_SECONDS = 30
_STEP_MS = 10

Check = tuple[str, Callable[[], object]]
"""What is being checked, and what becomes true when it works."""


def run(language: str | None) -> int:
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # the real mixer, unheard, with or without a device
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = App(Path(folder), language=language)
        app.open("home")
        tester = _Tester(app, _steps(app))
        app.root.mainloop()
        app.quit()
    if not tester.passed:
        raise Refusal("The self-test failed at “{step}”.", step=tester.step)
    print(_("The self-test passed."))
    return 0


class _Tester:
    def __init__(self, app: App, steps: Iterator[Check]) -> None:
        self._app, self._steps = app, steps
        self.step, self.passed = "start", False
        self._holds: Callable[[], object] = lambda: True
        self._deadline = perf_counter() + _PATIENCE_SECONDS
        app.root.report_callback_exception = lambda _kind, error, _trace: self._fail(repr(error))
        self._alarm = Alarm(app.root, self._go_on)
        self._alarm.set(_STEP_MS)

    def _go_on(self) -> None:
        if self._holds():
            if (step := next(self._steps, None)) is None:
                self.passed = True
                self._app.quit()
                return
            (self.step, self._holds), self._deadline = step, perf_counter() + _PATIENCE_SECONDS
        elif perf_counter() > self._deadline:
            self._fail(self._app.toasts.text or "timed out")
            return
        self._alarm.set(_STEP_MS)

    def _fail(self, cause: str) -> None:
        self.step += f": {cause}"
        self._app.quit()


def _steps(app: App) -> Iterator[Check]:
    canvas, library = app.stage.canvas, app.library

    def tap(keysym: str) -> None:
        canvas.focus_force()
        canvas.event_generate(f"<KeyPress-{keysym}>", time=1)
        canvas.event_generate(f"<KeyRelease-{keysym}>", time=2)

    yield "open the window", canvas.winfo_viewable
    yield "load the themes", lambda: all(map(load_theme, settings.THEMES))
    yield "load the translations", lambda: _titles_differ(app.prefs.language)
    menu = desktop.mac_menu(app.root, app.quit)
    if desktop.window_system(canvas) == "aqua":
        app.root.configure(menu=menu)
    yield "build the menu of macOS", menu.winfo_exists
    canvas.focus_force()
    yield "take the keyboard", canvas.focus_get
    app.open("start", app.prefs.new_setup("marathon"))
    play = app.screen
    assert isinstance(play, Play)

    def drop_until(done: Callable[[], object]) -> object:
        """Space also ends the pause that a stall or a lost focus causes on a busy machine."""
        tap("space")
        return done()

    tap("Left")
    yield "drop a piece", partial(drop_until, lambda: play.recording.game.result().pieces)
    yield "save the game", lambda: any((library.folder / "saves").glob("*.blocks"))
    yield "play to the end", partial(drop_until, lambda: isinstance(app.screen, Results))
    library.disk.writer.flush()
    (game,) = library.index.games("mine")
    yield "verify the replay", lambda: importers.finish(library.open(game)).rounds
    yield "load the importers", lambda: all(importers.every_importer())
    tap("v")
    yield "open the review", lambda: isinstance(app.screen, Review)
    review = app.screen
    assert isinstance(review, Review)
    yield "review the game", lambda: len(review.work.verdicts) == game.pieces
    yield from _file_dialog_steps(app)
    page = fumen.page_of(review.work.verdicts[-1].move.before)
    yield "write a fumen", lambda: fumen.decode(fumen.encode([page]))
    for route in ("openers", "journey", "daily puzzle"):
        yield f"open the screen {route}", lambda: True
        app.open(route)
    tap("h")
    yield "note a puzzle", (library.folder / "training.log").exists
    file, recording = library.folder / "new.blocks", levels.play(Setup.of("zen"), 3, [1])
    write_replay(file, Entry.of(recording, status=ENDED))
    with closing(Background(library, "todo")) as work:
        work.add(batch := Batch([file]))
        yield "import a game in the background", lambda: not work.poll(False) and batch.added
        yield "review it in the background", lambda: not work.poll() and work.reviewed
    yield from _network_steps()
    # A bundle built with pygame has its modules inside the program, so a lost file fails here.
    if find_spec("pygame"):
        yield "load pygame-ce", sdl.ready.is_set
        yield "load the sounds", lambda: app.sound.problem is None
        yield "look for gamepads", lambda: sdl.pygame._sdl2.controller.get_init()
    if find_spec("numpy"):  # The same holds for NumPy.
        job = app.jobs.worker.submit(_search_widely)
        yield "run the wide search", lambda: job.poll() == [True]
        yield "keep NumPy out of the window's process", lambda: "numpy" not in sys.modules


def _network_steps() -> Iterator[Check]:
    """A guest reaches a room, directly and through a relay. Nothing leaves this computer."""
    here = Address("127.0.0.1", 0)
    yield from _joining("join a room", partial(opening.host_nearby, only=here))
    if find_spec("ifaddr"):
        yield "list the network adapters", import_module("ifaddr").get_adapters
    if find_spec("websockets"):
        yield "load TLS", import_module("ssl").create_default_context
        sockets, places = Sockets(deque()), list[Address]()
        sockets.start(opening.needs_websockets("relay").Relay().run, here, places.append)
        yield "start a relay", lambda: places
        invitation = Invitation.through(f"ws://{places[0]}")
        yield from _joining("use the relay", partial(opening.host_through, invitation=invitation))
        sockets.close()


def _joining(step: str, open_room: Callable[[Host], OpenRoom]) -> Iterator[Check]:
    def holds(condition: Callable[[], object], *sides: OpenRoom) -> object:
        for side in sides:
            side.poll()
        return condition()

    member = "Pip", BOT_HANDLING, lambda *_: None
    host, guest = Host(*member), Guest(*member)
    with closing(open_room(host)) as hosting:
        yield step, partial(holds, lambda: not host.trouble, hosting)
        with closing(opening.join(guest, hosting.where)) as joining:
            yield step, partial(holds, lambda: len(host.members) == 2, hosting, joining)


def _search_widely() -> Iterator[bool]:
    """Runs in the coach's process, and raises the cause if NumPy does not load there."""
    wide, setup = load_wide_search(), Setup.of("versus")
    search, budget = StrongBot(setup).search(VisibleState.of(setup.rules, setup.position))
    yield isinstance(search, wide) and search.best(budget) is not None


def _file_dialog_steps(app: App) -> Iterator[Check]:
    tcl = app.root.tk
    yield "load the file dialogs", lambda: find_spec("tkinter.filedialog")
    yield "load Tk's translations", lambda: tcl.call("package", "require", "msgcat")
    if desktop.window_system(app.root) != "x11":
        return  # Elsewhere the dialog is the system's own, and only a person can close it.
    closed = Event()

    def ask() -> None:
        with chdir(app.library.folder):  # The dialog lists this folder, which is surely readable.
            sharing.ask_files(app)
        closed.set()

    app.root.after_idle(ask)
    yield "open a file dialog", lambda: tcl.eval("grab current")
    desktop.close_dialogs(app.root)
    yield "close the file dialog", closed.is_set


def _titles_differ(current: str) -> bool:
    titles = set()
    for language in (*LANGUAGES, current):
        use_language(language)
        titles.add(_("Blocks"))
    return len(titles) == len(LANGUAGES)
