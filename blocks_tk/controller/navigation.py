"""The ways from one screen to another.

Screens are imported as they are needed, so that the first picture waits for only its own.
"""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from blocks_tk.controller.app import App
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.modes import Setup
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.view.toolkit.widgets import Button

if TYPE_CHECKING:
    from blocks_tk.controller.screens.play import Play
    from blocks_tk.storage.fumen import Page


def setup_for(app: App, mode: str, options: Mapping[str, int] | None = None) -> Setup:
    """A new game of `mode`, as the player likes it."""
    settings = app.prefs.settings
    seed = int.from_bytes(os.urandom(4)) if app.seed is None else app.seed
    options = settings.options(mode) if options is None else options
    return Setup.of(mode, seed, options, settings.handlings())


def begin(
    app: App, mode: str | None, continuing: bool, source: "Entry | list[Page] | None"
) -> None:
    """The first screen, as the command line asks."""
    if isinstance(source, list):
        practise(app, source)
    elif source is not None:
        home(app)
        watch(app, source)
    elif mode and not continuing:
        _warn_of_saved(app, mode)
        start(app, setup_for(app, mode))
    else:
        home(app)
        if continuing:
            saved = app.store.saved()
            if entry := saved.get(mode) if mode else next(iter(saved.values()), None):
                resume(app, entry)
            else:
                app.tell(Message("There is no saved game to continue."))


def home(app: App) -> None:
    from blocks_tk.controller.screens.home import Home

    app.show(Home(app))


def start(app: App, setup: Setup, *, watched: bool = False, closing: int = 0) -> None:
    """`watched` means that the bot plays."""
    if watched or "bot" in setup.options:
        from blocks_tk.coach.bot.pilot import HANDLING

        setup = setup._replace(handlings=(*setup.handlings[:-1], HANDLING))
    if not watched:
        app.store.abandon_saved(setup.mode)
    app.show(_play(app, Recording(setup), watched), closing)


def practise(app: App, pages: "list[Page]") -> None:
    from blocks_tk.controller.screens.practice import Practice

    _warn_of_saved(app, "practice")
    app.store.abandon_saved("practice")
    screen = Practice(app, Recording(setup_for(app, "practice")))
    screen.open_pages(pages)
    home(app)
    app.show(screen)


def resume(app: App, entry: Entry) -> None:
    """Play the saved inputs again, then wait in pause."""
    from blocks_tk.controller.screens.loading import load

    replay = entry.replay
    screen = _play(app, Recording(replay.setup), watched=False)

    def steps() -> Iterator[int]:
        try:
            yield from screen.follow(entry)
        except ValueError:
            app.store.reject(entry)
            raise

    def ready() -> None:
        screen.id, screen.resumed = app.store.resume(entry), True
        app.show(screen)
        screen.pause()

    load(app, steps(), replay.length, ready)


def watch(app: App, entry: Entry) -> None:
    from blocks_tk.controller.screens.replay import open_viewer

    open_viewer(app, entry)


def review(app: App, entry: Entry) -> None:
    from blocks_tk.controller.screens.review import Review

    if not _is_reviewable(entry):
        raise Refusal(Message("This game has no moves for the coach to review."))
    app.show(Review(app, entry))


def review_button(app: App, entry: Entry) -> list[Button]:
    """One, or none for a game that cannot be reviewed."""
    button = Button(_("Review"), ["v", "pad_x"], partial(review, app, entry))
    return [button] if _is_reviewable(entry) else []


def settings(app: App) -> None:
    from blocks_tk.controller.screens.settings import SettingsMenu

    if not any(isinstance(screen, SettingsMenu) for screen in app.screens):
        app.show(SettingsMenu(app))


def records(app: App) -> None:
    from blocks_tk.controller.screens.records import Records

    app.show(Records(app))


def how_to_play(app: App) -> None:
    from blocks_tk.controller.screens.guide import Guide

    app.show(Guide(app))


def _is_reviewable(entry: Entry) -> bool:
    """Finesse judges each move as it is played."""
    return entry.mode != "finesse" and any(result.pieces for result in entry.results)


def _warn_of_saved(app: App, mode: str) -> None:
    """For a game from the command line, which starts without a question."""
    if (saved := app.store.saved().get(mode)) and not saved.is_blank:
        app.tell(Message("Your unfinished game of this mode has moved to Records."))


def _play(app: App, recording: Recording, watched: bool) -> "Play":
    if not watched:
        app.prefs[LAST_MODE] = recording.setup.mode
    if recording.setup.mode == "practice":
        from blocks_tk.controller.screens.practice import Practice

        return Practice(app, recording)
    from blocks_tk.controller.screens.play import Play

    return Play(app, recording, watched)
