"""The games that match a filter and a search, read a page at a time."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from blocks_tk.i18n import N_
from blocks_tk.library.games import Library
from blocks_tk.library.listing import ListedGame
from blocks_tk.storage.ini import fold

FILTERS = {
    N_("All games"): "status = 'ended'",
    N_("My matches"): "mine AND players > 1",
    N_("Won"): "mine AND players > 1 AND won",
    N_("Lost"): "mine AND lost",
    N_("Solo"): "mine AND players = 1 AND status = 'ended'",
    N_("Imported"): "variant IS NULL",
    N_("Not reviewed"): "mine AND accuracy IS NULL AND status = 'ended'",
    N_("Other people's"): "NOT mine",
    N_("Abandoned"): "status != 'ended'",
}
_KIND = "source || mode || ifnull(variant, label)"  # the games of one kind share a title
_KINDS = f"SELECT {_KIND}, file FROM games GROUP BY 1"
_NAMES = "lower(iif(mine, '', name) || ' ' || opponents)"
_TEXT = f"{_NAMES} || ' ' || date(date, 'unixepoch', 'localtime')"
_PAGE = 50
_MOST_WORDS = 8


class GameSearch(Sequence[ListedGame]):
    """Newest first. Each word of `search` must be part of a name, the title or the local date."""

    def __init__(
        self, library: Library, filter: str, search: str, title_of: Callable[[ListedGame], str]
    ) -> None:
        index, where = library.index, FILTERS[filter]
        values: list[object] = []
        words = fold(search).encode(errors="replace").decode().split()[:_MOST_WORDS]
        titles = {}
        for kind, file in index.ask(_KINDS) if words else ():
            for game in index.games("file = ?", file):
                titles[kind] = fold(f"{game.mode} {title_of(game)}")
        for word in words:
            kinds = [kind for kind, title in titles.items() if word in title]
            where += f" AND (instr({_TEXT}, ?) OR {_KIND} IN ({','.join('?' * len(kinds))}))"
            values += [word, *kinds]
        self._count = index.count(where, *values)
        self._page = cache(partial(index.games, where, *values, limit=_PAGE))
        self._first = self._page(skip=0)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        page, place = divmod(range(self._count)[index], _PAGE)
        games = self._page(skip=page * _PAGE) or self._first  # Another copy may have removed some.
        return games[min(place, len(games) - 1)]
