"""Running the app to its end, through signals and unexpected errors."""

import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import TracebackType

from blocks_tk.about import VERSION
from blocks_tk.controller import navigation
from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.screens.dialog import Dialog
from blocks_tk.i18n import Message, Refusal, _


def run(app: App, begin: Callable[[], None]) -> None:
    root = app.root
    guard = _Guard(app)
    root.report_callback_exception = guard.rescue
    if desktop.window_system(root) == "aqua":
        desktop.add_mac_menu(
            root, app.quit, partial(navigation.settings, app), partial(_about, app)
        )
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: setattr(app, "told_to_quit", True))
    try:
        begin()
    except Exception as error:
        guard.rescue(type(error), error, error.__traceback__)
    if not app.closed:
        root.mainloop()
    app.quit()
    if guard.fatal:
        raise Refusal(guard.fatal)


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
                navigation.home(app)
                app.show(Dialog(app, _("Something went wrong"), str(message)))
        except Exception:
            self.fatal = message
            app.quit()
