"""Starting a new game, and going on with a saved one."""

from collections.abc import Generator, Sequence
from typing import Any

from blocks_tk.coach.roster import BY_NUMBER
from blocks_tk.controller.app import App
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.screen import Screen
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.modes import BOT, BOT_HANDLING, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.training.focus import focus
from blocks_tk.view.mode_cards import mode_name
from blocks_tk.view.option_cards import list_changes
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import joined, so_far

_ALONE = Lineup()


def new_game(app: App, setup: Setup, lineup: Lineup = _ALONE) -> None:
    """Start it from a menu. If it would end a saved game, the player is asked first."""
    saved = app.library.saves.saved().get(setup.mode)
    begin = (
        app.link("ready", setup) if setup.spec.shares_keyboard else app.link("start", setup, lineup)
    )
    if not saved or saved.is_blank:
        begin()
        return
    choices = [
        Button(_("Continue"), ["c"], app.link("resume", saved)),
        Button(_("End it and start a new game"), ["n"], begin),
    ]
    about = joined([mode_name(saved.mode), so_far(saved.replay.setup, saved.results[0])])
    warning = _("A new game ends this one. Its replay stays in Progress.")
    app.ask(_("You have an unfinished game"), f"{about}\n{warning}", choices)


def start(
    app: App,
    setup: Setup,
    lineup: Lineup = _ALONE,
    replacing: Screen | None = None,
    pages: Sequence[object] = (),
) -> None:
    """Begin a new game. `pages` are those of a fumen to open in Practice."""
    if setup.spec.drill and not setup.challenger:  # Not sooner, since it reads the training log.
        setup = setup._replace(focus=focus(app.library.training))
    if rival := BY_NUMBER.get(setup.rival):  # so that Progress can pick the matches against it
        lineup = lineup._replace(names=("", rival.name))

    def begin(_nothing: None = None) -> None:
        if not (lineup.watched or lineup.stage):
            if (saved := app.library.saves.saved().get(setup.mode)) and not saved.is_blank:
                app.tell(Message("Your unfinished game in this mode has moved to Progress."))
            app.library.saves.abandon_saved(setup.mode)
        if setup.challenger and not replacing and (changes := list_changes(setup)):
            app.toasts.add(Message("The rules of this challenge: {changes}", changes=changes))
        app.show(_screen(app, _with_handlings(app, setup, lineup), lineup, pages), replacing)

    if app.library.is_whole:
        begin()
    else:  # A best must not be claimed against half the records.
        app.open("loading", app.library.sync(), begin)


def resume(app: App, entry: Entry) -> None:
    """Play the saved inputs again, then wait in pause."""
    setup, library = entry.replay.setup, app.library
    if setup.has_external_bot and app.against is None:
        text = _("To go on with it, start Blocks with --mode versus --continue --against COMMAND.")
        app.ask(_("This match is against an outside bot"), text)
        return
    screen = _screen(app, setup, Lineup(names=entry.names, seat=entry.seat))

    def steps() -> Generator[float, None, None]:
        yield from () if library.is_whole else library.sync()
        try:
            for _events in screen.follow(entry):
                yield screen.area.game.now / max(entry.replay.length, 1)
        except ValueError:
            library.saves.reject(entry)
            raise Refusal(
                "This replay has been altered: its inputs do not make a valid game."
            ) from None

    def ready(_nothing: None) -> None:
        screen.recorder.resume(entry)
        if setup.spec.editable:  # A kill leaves the games before its restarts.
            library.saves.abandon_saved(entry.mode, but=entry.id)
        app.show(screen)
        screen.area.pause()
        if setup.has_external_bot:
            app.tell(Message("This match goes on against {command}", command=app.against))

    app.open("loading", steps(), ready)


def _with_handlings(app: App, setup: Setup, lineup: Lineup) -> Setup:
    """The bot has its own handling, and so has a Duel's opponent who is a player here."""
    if lineup.watched or BOT in setup.spec.seats:
        return setup._replace(handlings=(*setup.handlings[:-1], BOT_HANDLING))
    if lineup.names:
        own, guests = app.prefs.handlings(setup.spec)
        if partner := app.players.named(lineup.names[1 - lineup.seat]):
            guests = SettingsFile(partner.folder).load()[0].handlings()[0]
        return setup._replace(handlings=(guests, own) if lineup.seat else (own, guests))
    return setup


def _screen(app: App, setup: Setup, lineup: Lineup, pages: Sequence[object] = ()) -> Any:
    if not (lineup.watched or lineup.stage):
        app.prefs[LAST_MODE] = setup.mode
    if setup.spec.editable:
        return app.make("practice", Recording(setup), pages)
    return app.make("play", Recording(setup), lineup)
