"""The library of the player whom a command is about, and `records`, which lists its games."""

import csv
import io
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from blocks_tk.cli.printing import cell, fields_of, meter, print_json, print_table
from blocks_tk.i18n import N_, Refusal, _
from blocks_tk.library.games import Library
from blocks_tk.library.listing import ListedGame
from blocks_tk.library.players import Player, Players
from blocks_tk.terminal import harmless, warn
from blocks_tk.training.journey import stages, stars

_FIGURES = ("date", "mode", "variant", "score", "lines", "pieces", "ms", "status")
_KEYS = ("id", *_FIGURES, "won", "resumed", "assisted", "accuracy", "replay")
_FLAGS = ("won", "resumed", "assisted", "mine")
_FORMULA_STARTS = ("=", "+", "-", "@")


def player_of(args: Namespace) -> Player:
    """The one that --profile names, or else the first."""
    players = Players(args.data_dir)
    if args.data_dir.exists() and not args.data_dir.is_dir():
        raise Refusal("{path} is not a folder.", path=args.data_dir)
    if args.profile is None:
        return players.all()[0]
    if player := players.named(args.profile):
        return player
    text = N_("There is no player {name}. The players are: {names}.")
    raise Refusal(text, name=args.profile, names=", ".join(p.name for p in players.all()))


@contextmanager
def library_of(player: Player, read_only: bool = False) -> Iterator[Library]:
    """Its lists agree with its files. Trouble is told at the end, and a failed write is refused."""
    library = Library(player, read_only)
    try:
        with meter(_("Reading your games")) as tell:
            for share in library.sync():
                tell(share)
        yield library
    finally:
        library.close()
        for notice in library.disk.notices.drain():
            warn(notice)
    if library.disk.writer.is_behind:
        raise Refusal("Not everything could be saved in {path}.", path=library.folder)


def records(args: Namespace) -> int:
    """It lists what the window would, had it been opened, and writes nothing."""
    more = ("source", "opponent", "mine") if args.all else ()
    with library_of(player_of(args), read_only=True) as library:
        found = [*library.index.games("1" if args.all else "variant NOT NULL"), *library.unfiled()]
    found.sort(key=lambda game: (game.date, game.id))
    games = [_fields(game, library.folder, (*_KEYS, *more)) for game in found]
    if args.json:
        print_json(games)
    elif args.csv:
        _print_csv(games, (*_KEYS, *more))
    elif games:
        names = (*_FIGURES, *more, "replay")
        print_table([{name: game[name] for name in names} for game in games], as_json=False)
    else:
        print(harmless(_("No games are recorded in {folder} yet.", folder=library.folder)))
    return 0


def journey(args: Namespace) -> int:
    with library_of(player_of(args), read_only=True) as library:
        earned = stars(library.training)
    rows = [
        fields_of(stage, "id", "world", "kind") | {"stars": earned[id], "title": _(stage.title)}
        for id, stage in stages().items()
    ]
    print_table(rows, args.json)
    return 0


def _fields(game: ListedGame, folder: Path, keys: Sequence[str]) -> dict[str, object]:
    values = game._asdict() | {name: bool(getattr(game, name)) for name in _FLAGS}
    values |= {
        "id": game.id,
        "date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(game.date)),
        "variant": game.variant or "",
        "opponent": ", ".join(filter(None, game.opponents.split("\n"))),
        "replay": str(folder / game.file),
    }
    return {name: values[name] for name in keys}


def _print_csv(games: list[dict[str, object]], keys: Sequence[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    writer = csv.writer(sys.stdout)
    writer.writerow(keys)
    writer.writerows(map(_spreadsheet_cell, game.values()) for game in games)


def _spreadsheet_cell(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return cell(value)
