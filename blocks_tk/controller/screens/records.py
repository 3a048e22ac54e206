"""Progress: the best games, every game, what the coach has found, and the medals."""

from collections import Counter
from functools import partial

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.play.personal_best import standings
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import Refusal, _
from blocks_tk.storage.entries import ABANDONED, Entry
from blocks_tk.storage.records import Record
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.view import words
from blocks_tk.view.mode_cards import describe
from blocks_tk.view.option_cards import list_changes
from blocks_tk.view.screens import records as records_view
from blocks_tk.view.screens.records import GameRow
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row

_TABS = _BEST, _ALL, _COACH, _MEDALS = range(4)
_PLOTTED = 60


class RecordsScreen(Menu):
    def __init__(self, app: App, medals: bool = False) -> None:
        super().__init__(app)
        self._records = app.store.records
        self._tab, self._page, self._abandoned = _MEDALS if medals else _BEST, 0, False
        self._contests = [app.prefs.new_setup(app.prefs[LAST_MODE])]
        self._contest = 0
        self._find_lists()
        app.store.reconcile()  # replays may have been added or removed by hand

    def reload(self) -> None:
        self._find_lists()
        self.enter()

    def _find_lists(self) -> None:
        """The modes and variants that have a best list. The one on show stays so if it can."""
        shown = self._contests[self._contest].contest if self._contests else None
        self._contests = self._records.contests()
        keys = [setup.contest for setup in self._contests]
        self._contest = keys.index(shown) if shown in keys else 0

    def enter(self) -> None:
        """Read what the tab shows."""
        records = self._records
        self._listed: list[Record] = []
        self._plotted: list[Record] = []
        self._more = False
        if self._tab == _ALL:
            size = records_view.PAGE_ROWS
            found = records.history(self._page * size, size + 1, self._abandoned)
            self._listed, self._more = found[:size], len(found) > size
        elif self._tab == _COACH:
            self._plotted = records.reviewed(_PLOTTED)
            self._listed = self._plotted[::-1][: records_view.SHORT_ROWS]
        elif self._tab == _MEDALS:
            self._standings = standings(records)
        elif self._contests:
            setup = self._contests[self._contest]
            self._listed = records.best(setup.mode, setup.variant, records_view.SHORT_ROWS)
            self._plotted = records.progress(setup.mode, setup.variant, _PLOTTED)
        self._outcomes = {r.id: self._outcome(r) for r in self._listed if r.setup.players > 1}
        self.selected = min(self.selected, max(len(self._listed) - 1, 0))

    def rows(self) -> list[Row]:
        return [Row("", self._watch)] * len(self._listed) or [Row("")]

    def sideways(self, direction: int) -> None:
        if self._tab == _BEST and self._contests:
            self._contest = (self._contest + direction) % len(self._contests)
        elif self._tab == _ALL and (self._more if direction > 0 else self._page):
            self._page += direction
        self.enter()

    def buttons(self) -> list[Button]:
        app = self.app
        buttons = [
            self.back_button(),
            Button(
                _("Next tab"),
                ["tab", "pad_rb"],
                lambda: self._show_tab((self._tab + 1) % len(_TABS)),
            ),
        ]
        if self._listed:
            buttons += [
                Button(_("Replay"), ["enter"], self._watch),
                Button(_("Review"), ["v", "pad_x"], lambda: app.go.review(self._entry())),
            ]
        if self._tab == _ALL:
            label = _("Hide abandoned") if self._abandoned else _("Show abandoned")
            buttons.append(Button(label, ["a", "pad_y"], self._toggle_abandoned))
        return [
            *buttons,
            Button(_("Open a file"), ["o", "pad_lb"], partial(sharing.open_replay, app)),
        ]

    def paint(self, layer: Layer) -> None:
        widgets.heading(layer, _("Progress"))
        widgets.tabs(
            layer,
            [_("Best games"), _("All games"), _("Coach"), _("Medals")],
            self._tab,
            self._show_tab,
        )
        if self._tab == _MEDALS:
            records_view.draw_medals(layer, self._standings)
        else:
            self._paint_games(layer)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _paint_games(self, layer: Layer) -> None:
        games = [self._row(record) for record in self._listed]
        if self._tab == _ALL:
            records_view.draw_pager(layer, _("Page {page}", page=self._page + 1), self.sideways)
            empty = _("No games yet. Every game that you play is kept here.")
        elif self._tab == _COACH:
            records_view.draw_coaching(
                layer, [r.accuracy or 0 for r in self._plotted], self._fault()
            )
            empty = _("Review a game, and its accuracy appears here.")
        else:
            if self._contests:
                changes = list_changes(games[0].setup)
                records_view.draw_pager(layer, games[0].title, self.sideways, changes)
                records_view.draw_progress(layer, [self._row(record) for record in self._plotted])
            empty = _("Finish a game, and your best ones appear here.")
        records_view.draw_games(layer, games, self.selected, self.select, self._watch, empty)

    def _fault(self) -> str:
        counts = Counter(record.fault for record in self._plotted if record.fault in FAULTS)
        return _(FAULTS[counts.most_common(1)[0][0]].habit) if counts else ""

    def _outcome(self, match: Record) -> str:
        """A record says only whether the match was won. Its replay tells a loss from a draw."""
        if match.won:
            return _("Won")
        try:
            return words.match_outcome(self.app.store.game_of(match).results)
        except Refusal:
            return "–"

    def _entry(self) -> Entry:
        return self.app.store.game_of(self._listed[self.selected])

    def _watch(self) -> None:
        self.app.go.watch(self._entry())

    def _show_tab(self, tab: int) -> None:
        self._tab, self.selected = tab, 0
        self.enter()

    def _toggle_abandoned(self) -> None:
        self._abandoned, self._page = not self._abandoned, 0
        self.enter()

    def _row(self, record: Record) -> GameRow:
        notes = (
            _("abandoned") if record.status == ABANDONED else "",
            _("unranked") if record.is_unranked else "",
            _("resumed") if record.resumed else "",
        )
        title = describe(record.setup, self.app.prefs.name_of(record.setup))
        figures = record.score, record.lines, record.pieces, record.ms, record.won
        outcome = self._outcomes.get(record.id, "")
        return GameRow(record.date, record.setup, title, *figures, record.accuracy, notes, outcome)
