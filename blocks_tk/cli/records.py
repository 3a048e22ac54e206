"""`records`: every past game, as a table, JSON or CSV."""

import csv
import io
import sys
import time
from argparse import Namespace
from pathlib import Path

from blocks_tk.cli.output import cell, print_json
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.storage.database import DamagedDatabase, NewerDatabase
from blocks_tk.storage.entries import PLAYING
from blocks_tk.storage.files import cause_of
from blocks_tk.storage.records import Record, Records, game_files, read_games
from blocks_tk.storage.replays import EXTENSION
from blocks_tk.terminal import harmless, warn

_TABLE = ("date", "mode", "variant", "score", "lines", "pieces", "ms", "status", "replay")
_KEYS = ("id", *_TABLE[:-1], "won", "resumed", "assisted", "accuracy", "replay")
_FORMULA_STARTS = ("=", "+", "-", "@")


def records(args: Namespace) -> int:
    games = [_fields(record) for record in _every_record(args.data_dir)]
    if args.json:
        print_json(games)
    elif args.csv:
        _print_csv(games)
    elif games:
        rows = [_TABLE, *([harmless(cell(game[name])) for name in _TABLE] for game in games)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        print(_("No games are recorded in {folder} yet.", folder=args.data_dir))
    return 0


def _every_record(folder: Path) -> list[Record]:
    """Also the games whose files the database does not list. It creates nothing."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(Message("{path} is not a folder.", path=folder))
    failures: list[OSError] = []
    book = Records(folder, failures.append)
    found = {record.id: record for record in book.everything()}
    if failures and isinstance(failures[0], NewerDatabase):
        raise Refusal(Message("The records are from a newer version of Blocks. Update it."))
    if failures and isinstance(failures[0], DamagedDatabase):
        warn(Message("The records are damaged, so this list comes from the replay files."))
    elif failures:
        path, cause = book.database.path, cause_of(failures[0])
        raise Refusal(Message("Cannot read {path}: {cause}.", path=path, cause=cause))
    for place in (book.replays, folder.absolute() / "saves"):
        paths = [path for path in game_files(place) if path.stem not in found]
        for entry in read_games(paths, _warn_damaged):
            if entry.status != PLAYING or place == book.replays:
                replay = place / f"{entry.id}{EXTENSION}"
                found[entry.id] = book.record_of(entry)._replace(replay=replay)
    return sorted(found.values(), key=lambda record: (record.date, record.id))


def _warn_damaged(path: Path) -> None:
    warn(Message("{path} is damaged and is not listed.", path=path))


def _fields(record: Record) -> dict[str, object]:
    date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.date))
    values = record._asdict() | {"date": date, "replay": str(record.replay)}
    return {name: values[name] for name in _KEYS}


def _print_csv(games: list[dict[str, object]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    writer = csv.writer(sys.stdout)
    writer.writerow(_KEYS)
    writer.writerows(map(_spreadsheet_cell, game.values()) for game in games)


def _spreadsheet_cell(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return cell(value)
