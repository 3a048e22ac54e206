"""Each command is imported only when it is run.

So the window opens without loading the coach, and the other commands work without Tk.
"""

import gc
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from blocks_tk.i18n import Message, Refusal


def run(args: Namespace) -> int:
    if args.command == "bot":
        from blocks_tk.cli import coaching

        return coaching.bot(args)
    if args.command == "review":
        from blocks_tk.cli import reviewing

        return reviewing.review(args)
    if args.command in ("verify", "records", "fumen"):
        from blocks_tk.cli import commands, records

        named = {"verify": commands.verify, "records": records.records, "fumen": commands.fumen}
        return named[args.command](args)
    if args.command == "solve":
        from blocks_tk.cli import solving

        return solving.solve(args)
    if args.command == "puzzles":
        from blocks_tk.cli import puzzles

        return puzzles.puzzles(args)
    if args.command == "tbp":
        from blocks_tk.cli import protocol

        return protocol.tbp()
    try:
        return _open_window(args)
    except ImportError as error:
        if "tkinter" not in f"{error.name} {error}":
            raise
        message = Message(
            "The window needs tkinter, which this Python lacks. Install python3-tk (Debian, "
            "Ubuntu), python3-tkinter (Fedora), tk (Arch) or python-tk (Homebrew), "
            "or use the Python from python.org."
        )
        raise Refusal(message) from None


def alert(text: str) -> None:
    with suppress(ImportError):  # the text may be that there is no Tk
        from blocks_tk.controller.platform import desktop

        desktop.alert(text)


def log_error(folder: Path, error: Exception) -> Path | None:
    from blocks_tk.storage import error_log

    return error_log.log_error(folder, error)


def serve_if_worker() -> None:
    """A bundle's worker processes start as the program itself does."""
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()


def _open_window(args: Namespace) -> int:
    if args.self_test:
        from blocks_tk.controller import selftest

        return selftest.run(args.lang)
    source = None
    if args.command == "open":
        from blocks_tk.cli.sources import read_openable

        source = read_openable(args.source)
    if args.against is not None:
        from blocks_tk.coach.bot.program import words_of

        words_of(args.against)  # a mistyped command must not cost the saved match
    gc.disable()  # a launch makes many objects and no garbage; `launch.run` turns it on again
    from blocks_tk.controller import launch

    return launch.run(
        args.data_dir,
        language=args.lang,
        mode=args.mode,
        seed=args.seed,
        resume=args.resume,
        source=source,
        against=args.against,
    )
