"""Importing files and folders, and what came of each."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.screens.base import BaseScreen, Menu
from blocks_tk.i18n import N_, Message, _
from blocks_tk.library.background import Batch
from blocks_tk.library.listing import own_seat
from blocks_tk.model.inputs import Handling
from blocks_tk.storage.settings import HANDLINGS
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, HERO
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.table import Column, draw_table
from blocks_tk.view.toolkit.widgets import Button, Buttons, heading

_REDRAW_MS = 100


def import_folder(app: App) -> "ImportScreen":
    """Ask for a folder at once. Without one, the screen offers files too."""
    return ImportScreen(app, sharing.ask_folder(app))


class ImportScreen(Menu):
    """The rows of this menu are the files that were refused."""

    def __init__(self, app: App, paths: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self._watched, self._is_running = app.background.watched, False
        self._import(paths)

    def count(self) -> int:
        return len(self.batch.refused)

    def cells(self, index: int) -> list[str]:
        return [self.batch.refused[index][0].name]

    def press(self, key: Key) -> bool:
        """Enter belongs to the lit button, and not to the selected file."""
        return BaseScreen.press(self, key)

    def close(self) -> None:
        self.app.background.queue.cancel(self.batch)

    def refresh(self) -> None:
        super().refresh()
        if self._is_running:
            self.app.alarm.set(_REDRAW_MS)

    def tick(self) -> None:
        if self._is_running and self.batch.is_over:
            self._is_running = False
            if names := self.batch.proposed(self.app.player):
                sharing.ask_who(self.app, names, lambda _name: self._show_diagnosis())
            else:
                self._show_diagnosis()

    @property
    def _own_matches(self) -> int:
        seats = (own_seat(game, self.app.player) for game in self.batch.games if game.players[1:])
        return sum(seat is not None for seat in seats)

    def _show_diagnosis(self) -> None:
        """Go straight on after a clean import of several matches. Esc comes back here."""
        batch = self.batch
        if self._own_matches > 1 and batch.added and not (batch.refused or batch.cancelled):
            self.app.open("coach")
            text = N_("Added: {added}. Known already: {known}. Refused: {refused}.")
            self.app.tell(Message(text, added=batch.added, known=batch.duplicates, refused=0))

    def other_buttons(self) -> list[Button]:
        if self._is_running:
            return [Button(_("Cancel"), ["enter", "escape"], self.close)]
        buttons = [
            Button(_("Choose a folder"), ["f", "pad_x"], partial(self._ask, sharing.ask_folder)),
            Button(_("Choose files"), ["o", "pad_y"], partial(self._ask, sharing.ask_files)),
        ]
        if self.batch.games:
            see = Button(_("See my games"), ["enter"], partial(self.app.replace, "games"))
            if self._own_matches:
                see = Button(_("Why do I lose?"), ["enter"], partial(self.app.replace, "coach"))
            return [see, *buttons]
        return [buttons[0]._replace(keys=["enter", *buttons[0].keys]), buttons[1]]

    def buttons(self) -> Buttons:
        if self._is_running:
            return
        yield self.back_button()
        keys, watch = ["k", "pad_lb"], self._watched.watch
        keep = partial(watch, self._folder, self.batch.files)
        if self._folder and self._folder != self._watched.folder:
            yield Button(_("Keep importing from this folder"), keys, keep)
        elif self._watched.folder:
            yield Button(_("Stop importing from this folder"), keys, partial(watch, None))
        found = self.batch.handling_of(self.app.library)
        if found and found != self.app.prefs.settings.handlings()[0]:
            label = _("Use my handling: DAS {das} ms, ARR {arr} ms", das=found.das, arr=found.arr)
            yield Button(label, ["h", "pad_rb"], partial(self._take_over, found))

    def paint(self) -> None:
        layer, batch, folder = self.layer, self.batch, self._watched.folder
        heading(layer, _("Import games"), _("Replays from TETR.IO, Jstris and Blocks"))
        panel, rest = layer.layout.body.cut_top(270, 12)
        layer.plate(panel)
        inner = panel.inset(28, 20)
        layer.centred(inner, inner.y + 116, self._note())
        watching = _("New replays in {folder} arrive by themselves.", folder=folder)
        layer.centred(inner, inner.y + 144, watching if folder else "", BODY, layer.theme.dim)
        widgets.button_row(layer, inner.cut_bottom(56)[0], self.other_buttons(), 16, lit=True)
        if batch.files:
            self._paint_counts(inner._replace(height=94))
        else:
            widgets.emblem(layer, inner.centre, inner.y + 76, 22)
        if batch.refused:
            bottom = draw_table(layer, rest.cut_bottom(56)[1], [Column(N_("Refused"), 1)], self)
            cause = str(batch.refused[self.selected][1])
            layer.paragraph(rest.inset(20, 0)._replace(y=bottom + 8), cause, BODY, layer.theme.warn)

    def _paint_counts(self, room: Box) -> None:
        layer, theme, batch = self.layer, self.layer.theme, self.batch
        counts = batch.added, batch.duplicates, len(batch.refused)
        kinds = (_("Added"), theme.good), (_("Known already"), ""), (_("Refused"), theme.bad)
        for count, (name, colour), box in zip(counts, kinds, room.columns(3, 16), strict=True):
            widgets.stat(layer, box, name, f"{count:,}", HERO.size, colour if count else theme.dim)
        if self._is_running:
            widgets.progress(layer, room.cut_bottom(6)[0], batch.done / len(batch.files))

    def _note(self) -> str:
        batch = self.batch
        is_own = any(own_seat(game, self.app.player) is not None for game in batch.games)
        if is_own and batch.added and batch.done == len(batch.files):
            return _("The coach reviews your new games in the background.")
        if batch.files:
            return _("{done} of {total} files", done=batch.done, total=len(batch.files))
        if self._folder:
            return _("There are no replays in {folder}.", folder=self._folder.name)
        return _("Choose the folder that your replays are downloaded to. Nothing in it is changed.")

    def _ask(self, dialog: Callable[[App], list[Path]]) -> None:
        if paths := dialog(self.app):
            self._import(paths)

    def _import(self, paths: Sequence[Path]) -> None:
        self._folder = next((path.absolute() for path in paths if path.is_dir()), None)
        self.batch, self.selected = Batch(paths), 0
        self._is_running = bool(self.batch.files)
        self.app.background.add(self.batch)

    def _take_over(self, handling: Handling) -> None:
        for name, value in handling._asdict().items():
            self.app.prefs[HANDLINGS[0][name]] = value
        self.app.tell(Message("Your handling is now as in your replays. Settings can change it."))
