"""Every game in one list, played here or imported, and the best list of each mode."""

from collections.abc import Sequence
from functools import partial

from blocks_tk.coach.review import SCALE
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import REMOVE_KEYS, stepped
from blocks_tk.controller.screens.progress.tab import ProgressTab
from blocks_tk.i18n import N_, _
from blocks_tk.library.listing import ListedGame
from blocks_tk.library.search import FILTERS, GameSearch
from blocks_tk.model.modes import BOT
from blocks_tk.model.played_game import ABANDONED
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.view import words
from blocks_tk.view.mode_cards import describe
from blocks_tk.view.option_cards import list_changes
from blocks_tk.view.screens.progress import draw_pager
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.table import Column, draw_table, rows_in
from blocks_tk.view.toolkit.widgets import Button, Buttons, button_row, empty_notice

_BEST_ROWS = 10
_COLUMNS = (
    Column(N_("Date"), 0.16),
    Column(N_("Game"), 0.29),
    Column(N_("Opponent"), 0.18),
    Column(N_("Result"), 0.15, "e"),
    Column(N_("Pieces/s"), 0.1, "e"),
    Column(N_("Accuracy"), 0.12, "e"),
)


class _GameList(ProgressTab):
    games: Sequence[ListedGame]

    def count(self) -> int:
        return len(self.games)

    def activate(self) -> None:
        if self.games:
            game = self.games[self.selected]
            self._open("viewer" if game.players == 1 and game.setup else "rounds")

    def buttons(self) -> Buttons:
        yield from super().buttons()
        if self.games:
            yield Button(_("Open"), ["enter"], self.activate)
            yield Button(_("Watch"), ["w"], partial(self._open, "viewer"))
            if not ((setup := self.games[self.selected].setup) and setup.spec.drill):
                yield Button(_("Review"), ["v", "pad_x"], partial(self._open, "review"))
            yield Button(_("Export"), ["e", "pad_lt"], self._export)
            yield Button(_("Remove"), REMOVE_KEYS, self._ask_to_remove)

    @property
    def _areas(self) -> tuple[Box, Box]:
        """The areas of the pager and of the table."""
        return self.layer.layout.body.cut_top(40, 12)

    def _paint_list(self, if_empty: str) -> None:
        if self.games:
            draw_table(self.layer, self._areas[1], _COLUMNS, self)
        else:
            empty_notice(self.layer, self._areas[1], if_empty)

    def _open(self, route: str) -> None:
        self.app.load(self.app.library.open(self.games[self.selected]), route)

    def _export(self) -> None:
        game = self.games[self.selected]
        sharing.export(self.app, game.file, game.date, self.app.library.content(game))

    def _ask_to_remove(self) -> None:
        remove = partial(self.app.library.remove, self.games[self.selected])
        game = words.joined(self.cells(self.selected)[:4])
        warning = _("Its replay and its review are deleted for good.")
        self.app.ask_to_remove(_("Remove this game?"), f"{game}\n{warning}", remove)

    def cells(self, index: int) -> list[str]:
        game = self.games[index]
        setup, accuracy = game.setup, words.accuracy(game.accuracy)
        if accuracy and game.scale != SCALE:
            accuracy = _("{accuracy} (old)", accuracy=accuracy)
        elif accuracy and game.todo:  # Some rounds have no review yet.
            accuracy += "…"
        notes = (
            _("abandoned") if game.status == ABANDONED else "",
            _("unranked") if game.is_unranked else "",
            _("resumed") if game.resumed else "",
        )
        opponents = game.opponents.split("\n")
        if setup and game.players == 2 and (BOT in setup.spec.seats or not any(opponents)):
            opponents = [words.player_names(setup, given=["", *opponents])[1 - int(game.player)]]
        elif len(opponents) > 2:
            opponents = [_("{count} opponents", count=len(opponents))]
        if not game.mine:
            opponents = [game.name or _("The bot") * bool(setup), *opponents]
        title = words.joined([self.app.title_of(game), *notes])
        names = (words.shortened(name, 20 // len(opponents)) for name in opponents if name)
        speed = words.speed(game.result) if game.pieces else ""
        return [words.date(game.date), title, " – ".join(names), _outcome(game), speed, accuracy]


class AllGames(_GameList):
    route, _filter, _search = "games", 0, ""

    def reload(self) -> None:
        app, filter = self.app, list(FILTERS)[self._filter]
        self.games = GameSearch(app.library, filter, self._search, app.title_of)
        self.keep_in_range()

    def sideways(self, direction: int) -> None:
        self._filter, self.selected = (self._filter + direction) % len(FILTERS), 0
        self.reload()

    def other_buttons(self) -> Buttons:
        page, total = rows_in(self._areas[1]), len(self.games)
        for key, rows in {"pagedown": page, "pageup": -page, "end": total, "home": -total}.items():
            yield Button("", [key], partial(self._leap, rows))
        yield from self._tools()

    def paint(self) -> None:
        super().paint()
        tools, pager = self._areas[0].cut_right(440)
        title = words.joined([_(list(FILTERS)[self._filter]), f"{len(self.games):,}"])
        draw_pager(self.layer, pager, title, self.sideways, "")
        button_row(self.layer, tools, self._tools(), 10, lit=False)
        nothing = _("No games yet. Every game that you play is kept here.")
        self._paint_list(_("No game matches.") if self._filter or self._search else nothing)

    def _tools(self) -> list[Button]:
        def search(text: str) -> None:
            self._search, self.selected = text, 0

        hint = _("Type part of a name, a mode or a date.")
        ask = self.app.link("prompt", _("Search"), hint, self._search, search)
        label = _("Search: {words}", words=self._search[:16]) if self._search else _("Search")
        return [Button(label, ["f", "slash"], ask), self.import_button()]

    def _leap(self, rows: int) -> None:
        self.select(max(min(self.selected + rows, len(self.games) - 1), 0))


class BestGames(_GameList):
    route = "best games"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shown = app.prefs.new_setup(app.prefs[LAST_MODE])

    def reload(self) -> None:
        """Read the best lists, and stay on the same one if it still has a game."""
        self._contests = {setup.contest: setup for setup in self.app.library.contests()}
        if self._shown.contest not in self._contests:
            self._shown = next(iter(self._contests.values()), self._shown)
        self.games = self.app.library.best(self._shown, _BEST_ROWS)
        self.keep_in_range()

    def sideways(self, direction: int) -> None:
        if self._contests:
            self._shown = self._contests[stepped(self._contests, self._shown.contest, direction)]
            self.reload()

    def paint(self) -> None:
        super().paint()
        if self._contests:
            title = describe(self._shown, self.app.prefs.name_of(self._shown))
            draw_pager(self.layer, self._areas[0], title, self.sideways, list_changes(self._shown))
        self._paint_list(_("Finish a game, and your best ones appear here."))


def _outcome(game: ListedGame) -> str:
    if game.players > 1:
        score = f"{game.rounds_won}–{game.rounds_lost}"
        verdict = _("Won") if game.won else _("Lost") if game.lost else _("Drawn")
        verdict = verdict if game.over else _("Unfinished")
        if not game.mine:
            return score
        return f"{verdict} {score}" if game.rounds > 1 else verdict
    if not game.source or (game.is_race and not game.won):
        return "–"
    if setup := game.setup:
        return words.ranked_result(setup, game.result)
    return words.solo_result(game.is_race, game.score, game.ms)
