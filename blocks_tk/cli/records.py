"""`records`: every past game, as a table, JSON or CSV."""

import csv
import io
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from blocks_tk.cli.printing import cell, print_json
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.storage.database import NewerDatabase
from blocks_tk.storage.entries import PLAYING
from blocks_tk.storage.files import cause_of
from blocks_tk.storage.filing import holds_another_game, is_void, settled
from blocks_tk.storage.game_files import game_ids, listed_game, name_of
from blocks_tk.storage.records import Record, Records
from blocks_tk.storage.replays import Unreadable
from blocks_tk.storage.survey import Survey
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
        print(harmless(_("No games are recorded in {folder} yet.", folder=args.data_dir)))
    return 0


def _every_record(folder: Path) -> list[Record]:
    """What the window would list, had it been opened. It writes nothing."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(Message("{path} is not a folder.", path=folder))
    book = Records(folder, _raise)
    try:
        survey = Survey(book, _warn_unlisted)
        book.hold(survey.changes(), alone=survey.from_scratch)
        games = [*book.everything(), *_unfiled(book, folder.absolute() / "saves")]
    except NewerDatabase:
        message = Message("The records are from a newer version of Blocks. Update it.")
        raise Refusal(message) from None
    except OSError as error:
        path, cause = error.filename or book.database.path, cause_of(error)
        raise Refusal(Message("Cannot read {path}: {cause}.", path=path, cause=cause)) from None
    if survey.damaged:
        warn(Message("The records are damaged, so this list comes from the replay files."))
    return sorted(games, key=lambda record: (record.date, record.id))


def _unfiled(book: Records, saves: Path) -> Iterator[Record]:
    """The finished games that a kill or a full disk has kept from `replays/`."""
    for id in game_ids(saves, _warn_unlisted):
        path, replay = saves / name_of(id), book.path_of(id)
        if entry := listed_game(path, _warn_unlisted):
            entry = settled(entry)
            filed = replay.exists() and not holds_another_game(replay, entry)
            if entry.status != PLAYING and not is_void(entry) and not filed:
                yield book.record_of(entry)._replace(replay=path)


def _raise(error: OSError) -> None:
    raise error


def _warn_unlisted(path: Path, refusal: Refusal) -> None:
    if isinstance(refusal, Unreadable):
        message = Message("{path} is not listed. {reason}", path=path, reason=refusal.args[0])
    else:
        message = Message("{path} is damaged and is not listed.", path=path)
    warn(message)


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
