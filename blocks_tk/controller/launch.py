"""Running the app to its end, through signals and unexpected errors."""

import gc
import signal
import tkinter as tk
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from blocks_tk.about import VERSION
from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.library.players import Player
from blocks_tk.storage.files import log_error


def run(args: Namespace, player: Player | None, source: object, root: tk.Tk) -> int:
    app = App(args.data_dir, player, args.lang, args.seed, args.against, root)
    fatal: list[Message] = []
    root.report_callback_exception = lambda _kind, error, _trace: _recover(app, error, fatal)
    if desktop.window_system(root) == "aqua":
        join_macos(app)
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: setattr(app, "quit_requested", True))
    try:
        begin(app, args.mode, args.resume, source)
    except Exception as error:
        _recover(app, error, fatal)
    gc.freeze()  # later collections skip all that is loaded by now, and so never drop a frame
    gc.enable()
    if not app.closed:
        root.mainloop()
    app.quit()
    if fatal:
        raise Refusal(fatal[-1])
    return 0


def begin(app: App, mode: str | None, resume: bool, source: object = None) -> None:
    """Show the first screen. `source` is anything that `sharing.open_source` takes."""
    if mode and not resume:
        options = None if app.against is None else app.prefs.settings.options(mode)
        setup = app.prefs.new_setup(mode, options)
        app.open("start", setup if app.against is None else setup.against_external_bot())
        return
    app.open("home")
    saved = app.library.saves.saved()
    if source:
        app.open("source", source)
    elif resume and (entry := saved.get(mode) if mode else next(iter(saved.values()), None)):
        app.open("resume", entry)
    elif resume:
        app.tell(Message("There is no saved game to continue."))


def join_macos(app: App) -> None:
    """Answer the menu bar and the Dock. Without this, Command-Q would quit unsaved."""
    root, define = app.root, app.root.createcommand

    def from_outside(action: Callable[..., object], *args: object) -> None:
        """A game in play pauses first. `after` hands any error to `_recover`."""
        root.deiconify()
        app.interrupt()
        root.after(0, app.act, partial(action, *args))

    def about() -> None:
        text = _("Version {version}. Free software under the MIT licence.", version=VERSION)
        app.ask(_("Blocks"), text)

    define("::tk::mac::Quit", app.quit)
    define("::tk::mac::ShowPreferences", partial(from_outside, app.open, "settings"))
    define("::tk::mac::ReopenApplication", root.deiconify)
    define("::tk::mac::OpenDocument", lambda *p: from_outside(app.open, "files", [*map(Path, p)]))
    define("tkAboutDialog", partial(from_outside, about))
    root.configure(menu=desktop.mac_menu(root, app.quit))


def _recover(app: App, error: BaseException, fatal: list[Message]) -> None:
    """Save the game, write a log and say where. If even that fails, add to `fatal` and quit."""
    message = Message("Something went wrong: {error}", error=repr(error))
    if path := log_error(app.library.folder, error):
        message = Message("Any game in progress is saved. The details are in {path}", path=path)
    while app.screens:
        with suppress(Exception):
            app.screens.pop().close()
    try:
        if not app.closed:
            app.open("home")
            app.ask(_("Something went wrong"), str(message))
    except Exception:
        fatal.append(message)
        app.quit()
