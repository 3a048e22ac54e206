"""Opening the window on the right screen, and what happens when something goes wrong in it."""

import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from blocks_tk.about import VERSION
from blocks_tk.controller import desktop, flow
from blocks_tk.controller.app import App
from blocks_tk.controller.screens.dialog import Dialog
from blocks_tk.i18n import Message, Refusal, _

if TYPE_CHECKING:
    from blocks_tk.storage.entries import Entry
    from blocks_tk.storage.fumen import Page


def run(
    folder: Path,
    *,
    language: str | None = None,
    mode: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    source: "Entry | list[Page] | None" = None,
) -> int:
    root = desktop.open_window()
    app = App(root, folder, language)
    app.seed = seed
    guard = _Guard(app)
    root.report_callback_exception = guard.rescue
    desktop.add_mac_menu(root, app.quit, partial(flow.settings, app), partial(_about, app))
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: setattr(app, "told_to_quit", True))
    try:
        first_screen(app, mode, resume, source)
    except Exception as error:
        guard.rescue(type(error), error, error.__traceback__)
    if not app.closed:
        root.mainloop()
    app.quit()
    if guard.fatal:
        raise Refusal(guard.fatal)
    return 0


def first_screen(
    app: App, mode: str | None, resume: bool, source: "Entry | list[Page] | None"
) -> None:
    if isinstance(source, list):
        flow.practise(app, source)
    elif source is not None:
        flow.home(app)
        flow.watch(app, source)
    elif mode and not resume:
        flow.start(app, flow.setup_for(app, mode))
    else:
        flow.home(app)
        if resume:
            saved = app.store.saved()
            if entry := saved.get(mode) if mode else next(iter(saved.values()), None):
                flow.resume(app, entry)
            else:
                app.tell(Message("There is no saved game to continue."))


def _about(app: App) -> None:
    text = _("Version {version}. Free software under the MIT licence.", version=VERSION)
    app.show(Dialog(app, _("Blocks"), text))


class _Guard:
    """An unexpected error saves the game, writes a log, and tells the player where."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.fatal: Message | None = None

    def rescue(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        import traceback

        app = self._app
        path = app.store.log_error("".join(traceback.format_exception(kind, error, trace)))
        message = Message("Something went wrong: {error}", error=repr(error))
        if path:
            message = Message("Any game in progress is saved. The details are in {path}", path=path)
        while app.screens:
            with suppress(Exception):
                app.screens.pop().close()
        try:
            if not app.closed:
                flow.home(app)
                app.show(Dialog(app, _("Something went wrong"), str(message)))
        except Exception:
            self.fatal = message
            app.quit()
