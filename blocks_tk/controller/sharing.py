"""Replay files and fumens, in and out of the window."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from time import localtime, strftime
from tkinter import filedialog

from blocks_tk import importers
from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.importers.opening import Opened, open_data, open_paths
from blocks_tk.library.studies import Study, study_of
from blocks_tk.library.summarising import summary_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.model.rules import Rules
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage.challenge import mentions_challenge
from blocks_tk.storage.files import write_or_refuse
from blocks_tk.storage.fumen import NOTE, Page, decode, encode, start_of
from blocks_tk.training.variations import Branch
from blocks_tk.view.toolkit.widgets import Button

_COPIED = Message(
    "Copied as a fumen, a text code for sharing positions. Paste it into Blocks or a chat."
)
_NOTHING_TO_PASTE = Message(
    "There is no text on the clipboard. First copy a fumen, a position code that starts with v115@."
)


def open_source(app: App, source: Opened) -> None:
    def show(game: PlayedGame) -> None:
        """Add a game from elsewhere to the library. One of our own replays is only watched."""
        if game.info.seat is None:
            app.library.add(game.file_name, game.content, summary_of(game))
        app.open("rounds" if game.info.seat is None else "viewer", game)

    if isinstance(source, Setup):
        app.open("start", app.prefs.again(source))
    elif isinstance(source, tuple):
        app.open("import", source)
    elif isinstance(source, list):
        app.open("start", app.prefs.new_setup("practice"), Lineup(), None, source)
    else:
        app.open("loading", source, show)


def open_files(app: App, paths: Sequence[Path]) -> None:
    open_source(app, open_paths(paths))


def ask_files(app: App) -> list[Path]:
    endings = " ".join(ending for each in importers.every_importer() for ending in each.extensions)
    kinds = [(_("Replays"), f"{endings} {endings.upper()}"), (_("All files"), "*")]
    return _ask(app, filedialog.askopenfilenames, title=_("Choose files"), filetypes=kinds)


def ask_folder(app: App) -> list[Path]:
    return _ask(app, filedialog.askdirectory, title=_("Choose a folder"), mustexist=True)


def export(app: App, file_name: str, date: int, data: bytes) -> None:
    ending = Path(file_name).suffix
    name = f"{strftime('%Y-%m-%d-%H%M', localtime(date))}{ending}"
    dialog = partial(filedialog.asksaveasfilename, initialfile=name, defaultextension=ending)
    for path in _ask(app, dialog, title=_("Export the replay"), filetypes=[(_("Replays"), ending)]):
        write_or_refuse(path, data)
        app.tell(Message("The replay is saved as {path}", path=path))


def ask_who(app: App, names: Sequence[str], then: Callable[[str], object]) -> None:
    """Ask which of `names` is the player's. `then` gets it, or "" for none, but nothing on Esc."""

    def answer(name: str) -> None:
        if name:
            app.update_player(app.player.claiming(name))
        then(name)

    choices = [
        Button(_("I am {name}", name=name), [str(number)], partial(answer, name))
        for number, name in enumerate(names, 1)
    ]
    neither = _("Neither") if len(names) > 1 else _("That is not me")
    # Somebody who has a name already is more likely to be looking at a friend's games.
    place = 0 if app.player.aliases else len(names)
    choices.insert(place, Button(neither, ["n"], partial(answer, "")))
    text = _("Only your own side counts for your progress and training.")
    app.ask(_("Which player are you?"), text, choices)


def fits_fumen(rules: Rules) -> bool:
    return rules.geometry.width == MODERN.geometry.width


def copy_fumen(app: App, pages: Iterable[Page]) -> None:
    desktop.copy_text(app.root, encode(pages))
    app.tell(_COPIED)


def copy_study(app: App, study: Study, node: Branch | None = None) -> None:
    copy_fumen(app, [study.page(node or study.tree())])


def paste_fumen(app: App) -> list[Page]:
    if not (text := desktop.pasted_text(app.root)):
        raise Refusal(_NOTHING_TO_PASTE)
    return decode(text)


def paste(app: App) -> None:
    """Open what is on the clipboard. A screen may take any but a replay or a copied position."""
    text = desktop.pasted_text(app.root)
    data = text.encode(errors="replace")
    if len(app.screens) == 1 and not app.is_playing and re.search(r"wss?://\S+#", text[:10_000]):
        app.open("invitation", text)
        return
    source = open_data(data) if importers.detect(data) or mentions_challenge(text) else None
    pages = source if isinstance(source, list) else []
    is_replay = source and not isinstance(source, list | Setup)
    if not (is_replay or (pages and NOTE in pages[0].comment)) and app.screen.shortcut("paste"):
        return
    if pages and start_of(pages, 0).queue:
        app.open("analysis", *study_of(pages))
    elif source and (is_replay or not app.is_playing):  # Anything else would start a game.
        open_source(app, source)
    else:
        raise Refusal("The clipboard holds nothing that can be opened here.")


def _ask(app: App, dialog: Callable[..., object], **options: object) -> list[Path]:
    app.root.tk.call("::msgcat::mclocale", "zh_cn" if app.prefs.language == "zh" else "en")
    chosen = dialog(parent=app.root, **options)
    app.stage.canvas.focus_force()
    names = chosen if isinstance(chosen, tuple) else [chosen]
    return [Path(str(name)) for name in names if name and not app.closed]
