"""Replay files and fumens, in and out of the window."""

from collections.abc import Iterable
from pathlib import Path
from time import localtime, strftime
from tkinter import filedialog

from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.model.rules import Rules
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.files import cause_of
from blocks_tk.storage.fumen import Page, decode, encode
from blocks_tk.storage.replays import EXTENSION, write_replay


def open_replay(app: App) -> None:
    _translate_tk_dialogs(app)
    endings = f"{EXTENSION} .ttr .ttrm"
    kinds = [
        (_("Blocks and TETR.IO replays"), f"{endings} {endings.upper()}"),
        (_("All files"), "*"),
    ]
    name = filedialog.askopenfilename(parent=app.root, title=_("Open a replay"), filetypes=kinds)
    app.stage.canvas.focus_force()
    if name and not app.closed:
        app.go.open_file(Path(name))


def export_replay(app: App, entry: Entry) -> None:
    _translate_tk_dialogs(app)
    date = strftime("%Y-%m-%d-%H%M", localtime(entry.date))
    name = filedialog.asksaveasfilename(
        parent=app.root,
        title=_("Export the replay"),
        initialfile=f"{entry.replay.setup.mode}-{date}{EXTENSION}",
        defaultextension=EXTENSION,
        filetypes=[(_("Blocks replays"), EXTENSION)],
    )
    app.stage.canvas.focus_force()
    if name and not app.closed:
        try:
            write_replay(Path(name), entry)
        except OSError as error:
            app.tell(Message("Cannot use {path}: {cause}.", path=name, cause=cause_of(error)))
        else:
            app.tell(Message("The replay is saved as {path}", path=name))


def fits_fumen(rules: Rules) -> bool:
    return rules.geometry.width == MODERN.geometry.width


def copy_fumen(app: App, pages: Iterable[Page]) -> None:
    desktop.copy_text(app.root, encode(pages))
    app.tell(
        Message(
            "Copied as a fumen, a text code for sharing positions. Paste it "
            "into Practice or a chat."
        )
    )


def paste_fumen(app: App) -> list[Page]:
    if not (text := desktop.pasted_text(app.root)):
        raise Refusal(
            Message(
                "There is no text on the clipboard. First copy a fumen, a "
                "position code that starts with v115@."
            )
        )
    return decode(text)


def _translate_tk_dialogs(app: App) -> None:
    app.root.tk.call("::msgcat::mclocale", "zh_cn" if app.prefs.language == "zh" else "en")
