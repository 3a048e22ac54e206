"""The mistakes that are kept for training: look through them, drill them or remove them."""

from datetime import date
from functools import partial

from blocks_tk.controller.screens.base import REMOVE_KEYS
from blocks_tk.controller.screens.progress.tab import ProgressTab
from blocks_tk.i18n import N_, _
from blocks_tk.importers import rules_of
from blocks_tk.library.reviews import misfiled
from blocks_tk.training import mistakes, schedule
from blocks_tk.training.schedule import KeptMistake
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.table import Column, draw_table
from blocks_tk.view.toolkit.widgets import Button, Buttons, empty_notice

_COLUMNS = (
    Column(N_("Kept on"), 0.2),
    Column(N_("Mistake"), 0.38),
    Column(N_("Right in a row"), 0.22, "e"),
    Column(N_("Due"), 0.2, "e", stressed=True),
)


class Mistakes(ProgressTab):
    route = "mistakes"

    def reload(self) -> None:
        self._log = self.app.library.training
        self._kept = schedule.cards(self._log)[::-1]
        self._misfiled = misfiled(self.app.library, self._kept)
        self.keep_in_range()

    def count(self) -> int:
        return len(self._kept)

    def cells(self, index: int) -> list[str]:
        kept = self._kept[index]
        due = _("Now") if kept.is_due(self._log.today()) else _date(kept.due_on)
        return [_date(kept.mistake["day"]), _(kept.mistake["title"]), str(kept.streak), due]

    def activate(self) -> None:
        """Drill them all, beginning with the selected one."""
        if kept := self._kept[self.selected :] + self._kept[: self.selected]:
            self.app.open("exercise", mistakes.drill(self._log, kept, rules_of))

    def buttons(self) -> Buttons:
        yield from super().buttons()
        if selected := self._kept[self.selected : self.selected + 1]:
            yield Button(_("Drill from here"), ["enter"], self.activate)
            yield Button(_("Remove"), REMOVE_KEYS, partial(self._ask_to_remove, selected))
        if self._misfiled:
            label = _("Clear out {count} from other people's play", count=len(self._misfiled))
            yield Button(label, ["c", "pad_y"], self._ask_to_clear_out)

    def paint(self) -> None:
        super().paint()
        layer, body = self.layer, self.layer.layout.body
        if not self._kept:
            empty_notice(layer, body, _("Review a game, and its mistakes are kept here."))
            return
        side, table = body.cut_right(230, 28)
        draw_table(layer, table, _COLUMNS, self)
        rows = mistakes.picture_of(self._kept[self.selected].mistake, rules_of)
        sketch(layer, side.inset(5, 5), "/".join(rows))

    def _ask_to_remove(self, kept: list[KeptMistake]) -> None:
        text = N_("Mistakes to remove: {count}. They will not come back in your training.")
        remove = partial(mistakes.remove, self._log, kept)
        self.app.ask_to_remove(_("Remove from your training?"), _(text, count=len(kept)), remove)

    def _ask_to_clear_out(self) -> None:
        text = _(
            "In other games you are {name}, and these mistakes are your opponents'. "
            "If that name is wrong, first change it on the players' screen.",
            name=", ".join(self.app.player.aliases) or "–",
        )
        remove = partial(mistakes.remove, self._log, self._misfiled, misfiled=True)
        self.app.ask_to_remove(_("Remove from your training?"), text, remove)


def _date(day: int) -> str:
    return date.fromordinal(min(max(day, 1), date.max.toordinal())).isoformat()
