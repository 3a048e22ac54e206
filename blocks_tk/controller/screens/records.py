"""Progress: the best games, every game, what the coach has found, medals and imported games."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.play.personal_best import standings
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import Refusal, _
from blocks_tk.model.modes import Rank, Setup
from blocks_tk.storage.entries import ABANDONED
from blocks_tk.storage.imports import Imports, Kept, Reviewed
from blocks_tk.storage.records import Record
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.storage.tables import NEW_SCALE
from blocks_tk.view import words
from blocks_tk.view.mode_cards import describe
from blocks_tk.view.option_cards import list_changes
from blocks_tk.view.screens import records as records_view
from blocks_tk.view.screens.records import GameRow
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button, Row

_TABS = _BEST, _ALL, _COACH, _MEDALS, _IMPORTS = range(5)
_PLOTTED = 60


class RecordsScreen(Menu):
    def __init__(self, app: App, kept: Imports, medals: bool, imports: bool) -> None:
        super().__init__(app)
        self._records, self._imports = app.store.records, kept
        self._tab = _MEDALS if medals else _IMPORTS if imports else _BEST
        self._page, self._abandoned = 0, False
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
        records, size = self._records, records_view.PAGE_ROWS
        self._listed: Sequence[Record | Kept] = []
        self._plotted: list[GameRow] = []
        self._more = False
        if self._tab == _ALL:
            found = records.history(self._page * size, size + 1, self._abandoned)
            self._listed, self._more = found[:size], len(found) > size
        elif self._tab == _IMPORTS:
            names = self._imports.names()[self._page * size :]
            self._listed, self._more = (
                list(map(self._imports.card, names[:size])),
                len(names) > size,
            )
        elif self._tab == _COACH:
            kept = (game for game in self._imports.reviewed() if self._review_of(game))
            games: list[Record | Kept] = [*records.reviewed(_PLOTTED), *islice(kept, _PLOTTED)]
            games = sorted(games, key=lambda game: game.date)[-_PLOTTED:]
            self._plotted = list(map(self._row, games))
            self._listed = games[::-1][: records_view.SHORT_ROWS]
        elif self._tab == _MEDALS:
            self._standings = standings(records)
        elif self._contests:
            setup = self._contests[self._contest]
            self._listed = records.best(setup.mode, setup.variant, records_view.SHORT_ROWS)
            self._plotted = list(map(self._row, records.progress(*setup.contest, _PLOTTED)))
        self._games = [self._row(game, listed=True) for game in self._listed]
        self.selected = min(self.selected, max(len(self._listed) - 1, 0))

    def rows(self) -> list[Row]:
        opener = self._opener().run if self._tab == _IMPORTS else None
        return [Row("", self._open)] * len(self._listed) or [Row("", opener)]

    def sideways(self, direction: int) -> None:
        if self._tab == _BEST and self._contests:
            self._contest = (self._contest + direction) % len(self._contests)
        elif self._tab in (_ALL, _IMPORTS) and (self._more if direction > 0 else self._page):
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
        game = self._listed[self.selected] if self._listed else None
        if isinstance(game, Record):
            buttons += [
                Button(_("Replay"), ["enter"], self._open),
                Button(_("Review"), ["v", "pad_x"], lambda: app.go.review(app.store.game_of(game))),
            ]
        elif game:
            buttons.append(Button(_("Open"), ["enter"], self._open))
        if self._tab == _ALL:
            label = _("Hide abandoned") if self._abandoned else _("Show abandoned")
            buttons.append(Button(label, ["a", "pad_y"], self._toggle_abandoned))
        return [*buttons, self._opener()]

    def _opener(self) -> Button:
        return Button(_("Open a file"), ["o", "pad_lb"], partial(sharing.open_replay, self.app))

    def paint(self, layer: Layer) -> None:
        widgets.heading(layer, _("Progress"))
        widgets.tabs(
            layer,
            [_("Best games"), _("All games"), _("Coach"), _("Medals"), "TETR.IO"],
            self._tab,
            self._show_tab,
        )
        if self._tab == _MEDALS:
            records_view.draw_medals(layer, self._standings)
        else:
            self._paint_games(layer)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _paint_games(self, layer: Layer) -> None:
        page = _("Page {page}", page=self._page + 1)
        if self._tab == _ALL:
            records_view.draw_pager(layer, page, self.sideways)
            empty = _("No games yet. Every game that you play is kept here.")
        elif self._tab == _IMPORTS:
            if self._page or self._more:
                records_view.draw_pager(layer, page, self.sideways)
            records_view.draw_opener(layer, self._opener(), self.app.cap_of)
            empty = _("Download a replay in TETR.IO, and open its .ttr or .ttrm file here.")
        elif self._tab == _COACH:
            records_view.draw_coaching(layer, self._plotted, self._fault())
            empty = _("Review a game, and its accuracy appears here.")
        else:
            if self._contests:
                setup = self._contests[self._contest]
                results = [g.result for g in self._plotted if g.result]
                records_view.draw_pager(
                    layer, self._title(setup), self.sideways, list_changes(setup)
                )
                records_view.draw_progress(layer, setup, results)
            empty = _("Finish a game, and your best ones appear here.")
        records_view.draw_games(layer, self._games, self.selected, self.select, self._open, empty)

    def _fault(self) -> str:
        counts = Counter(game.fault for game in self._plotted if game.fault in FAULTS)
        return _(FAULTS[counts.most_common(1)[0][0]].habit) if counts else ""

    def _outcome(self, record: Record) -> str:
        """A record says only whether a match was won. Its replay tells a loss from a draw."""
        if record.setup.players == 1:
            lost = record.setup.rank is Rank.TIME and not record.won
            return "–" if lost else words.merit(record.setup, record.score, record.ms)
        if record.won:
            return _("Won")
        try:
            return words.match_outcome(self.app.store.game_of(record).results)
        except Refusal:
            return "–"

    def _open(self) -> None:
        game = self._listed[self.selected]
        if isinstance(game, Kept):
            self.app.go.open_kept(game.name)
        else:
            self.app.go.watch(self.app.store.game_of(game))

    def _show_tab(self, tab: int) -> None:
        self._tab, self.selected, self._page = tab, 0, 0
        self.enter()

    def _toggle_abandoned(self) -> None:
        self._abandoned, self._page = not self._abandoned, 0
        self.enter()

    def _title(self, setup: Setup) -> str:
        return describe(setup, self.app.prefs.name_of(setup))

    def _row(self, game: Record | Kept, listed: bool = False) -> GameRow:
        """Only a game that is `listed` needs its outcome, which may take reading a file."""
        if isinstance(game, Kept):
            return self._kept_row(game)
        notes = (
            _("abandoned") if game.status == ABANDONED else "",
            _("unranked") if game.is_unranked else "",
            _("resumed") if game.resumed else "",
        )
        title = words.joined([self._title(game.setup), *notes])
        review = game.accuracy, game.fault, game.scale != NEW_SCALE
        return GameRow(
            game.date, title, self._outcome(game) if listed else "", game.result, *review
        )

    def _kept_row(self, game: Kept) -> GameRow:
        title, seat = words.tetrio_title(game.kind), game.seat(self.app.prefs.tetrio_name)
        if not game.players:
            return GameRow(game.date, title, "", None)
        result, name = game.results[seat], game.players[seat]
        outcome = words.tetrio_result(game.kind, result)
        if len(game.players) > 1:
            title = _("{name} against {other}", name=name, other=game.players[1 - seat])
            outcome = f"{game.wins[seat]}–{game.wins[1 - seat]}"
        else:
            title = words.joined([title, name])
        row, review = GameRow(game.date, title, outcome, result), self._review_of(game)
        return row._replace(accuracy=review.accuracy, fault=review.fault) if review else row

    def _review_of(self, game: Kept) -> Reviewed | None:
        return game.review(game.players[game.seat(self.app.prefs.tetrio_name)])
