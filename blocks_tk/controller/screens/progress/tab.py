"""What the tabs of Progress share."""

from blocks_tk.coach.matches.statistics import Statistic
from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import Menu, stepped
from blocks_tk.i18n import N_, _
from blocks_tk.importers import SOURCES
from blocks_tk.library import matches
from blocks_tk.library.matches import Opposition
from blocks_tk.view.screens.progress import draw_pager
from blocks_tk.view.toolkit.layer import TINY
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.widgets import Button, Buttons, heading, tabs
from blocks_tk.view.words import joined, shortened

_TABS = {
    "progress": N_("Overview"),
    "coach": N_("Coach"),
    "statistics": N_("Stats"),
    "games": N_("Games"),
    "best games": N_("Bests"),
    "medals": N_("Medals"),
    "mistakes": N_("Mistakes"),
}


class ProgressTab(Menu):
    route: str

    def __init__(self, app: App) -> None:
        super().__init__(app)
        if not isinstance(app.screen, ProgressTab):
            app.check_library()  # Replays may have been added or removed by hand.

    def buttons(self) -> Buttons:
        following = (list(_TABS).index(self.route) + 1) % len(_TABS)
        yield self.back_button()
        yield Button(_("Next tab"), ["tab", "pad_rb"], lambda: self._show_tab(following))

    def paint(self) -> None:
        heading(self.layer, _("Progress"))
        tabs(self.layer, [*map(_, _TABS.values())], list(_TABS).index(self.route), self._show_tab)

    def import_button(self) -> Button:
        return Button(_("Import games"), ["o", "pad_lb"], self.app.link("import"))

    def _show_tab(self, index: int) -> None:
        self.app.replace(list(_TABS)[index])


class MatchesTab(ProgressTab):
    """A tab about the player's latest matches: those of one source, or against one opponent."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.opposition: Opposition | None = getattr(app.screen, "opposition", None)

    def reload(self) -> None:
        self._choices = matches.oppositions(self.app.library)
        first = next(iter(self._choices), None)
        self._show(self.opposition if self.opposition in self._choices else first)

    def sideways(self, direction: int) -> None:
        if self.opposition:
            self._show(stepped(self._choices, self.opposition, direction))

    def study(self) -> None:
        """Work out what the tab shows of `self.rounds`."""

    def buttons(self) -> Buttons:
        opponent = [Button(_("Opponent"), ["left", "right"])] * (len(self._choices) > 1)
        return *super().buttons(), *opponent, self.import_button()

    def paint_pager(self) -> Box:
        """Returns the room beneath it."""
        bar, rest = self.layer.layout.body.cut_top(40, 10)
        source, opponent = self.opposition or ("", "")
        name = _("Against {name}", name=shortened(opponent, 24)) if opponent else _("All opponents")
        games, outcomes = {each.game.key for each in self.rounds}, [r.won for r in self.rounds]
        text = N_("Latest matches: {games}. Rounds won: {won} of {rounds}.")
        note = _(text, games=len(games), won=outcomes.count(True), rounds=len(outcomes))
        draw_pager(self.layer, bar, joined([_(SOURCES.get(source, "")), name]), self.sideways, note)
        return rest

    def legend(self) -> list[tuple[str, str]]:
        return [(_("Opponents"), self.layer.theme.dim), (_("You"), self.layer.theme.accent)]

    def paint_bars(self, box: Box, statistic: Statistic) -> None:
        """Draw the player's figure over the opponents', as two bars on one scale."""
        own, theirs = [r.own for r in self.paired], [r.theirs for r in self.paired]
        values, layer = (statistic.of(own), statistic.of(theirs)), self.layer
        most, colours = max(value or 0 for value in values), (layer.theme.accent, layer.theme.dim)
        for row, value, colour in zip(box.rows(2, 3), values, colours, strict=True):
            width = (row.width - 46) * (value or 0) / (most or 1)
            layer.rect(row._replace(width=width).inset(0, row.height * 0.12), colour)
            layer.text(row.x + width + 6, row.middle, statistic.written(value), TINY, colour)

    def _show(self, opposition: Opposition | None) -> None:
        self.opposition = opposition
        self.rounds = matches.rounds_against(self.app.library, opposition) if opposition else []
        self.paired = [each for each in self.rounds if each.theirs]
        self.study()
