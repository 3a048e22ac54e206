"""The command line. Each command imports what it needs, so that the window opens quickly."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from blocks_tk.cli import output
from blocks_tk.cli.arguments import parse
from blocks_tk.i18n import LANGUAGES, Message, Refusal, system_language, use_language
from blocks_tk.storage.files import cause_of, log_error

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if getattr(sys, "frozen", False):  # a bundle's worker processes start here too
        from multiprocessing import freeze_support

        freeze_support()
    output.prepare_streams()
    try:
        args = parse(argv)
    except SystemExit as stop:  # argparse has printed the help or the usage
        return int(stop.code or 0)
    language = args.lang or system_language()
    windowed = args.command in (None, "open")
    use_language(language if windowed or output.can_print(language) else "en")
    try:
        try:
            return _run(args, windowed)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if output.is_closed_pipe(error):
            output.discard()
            return _PIPE_CLOSED
        if not all(map(output.can_print, LANGUAGES)):  # the window may have chosen any
            use_language("en")
        output.warn(_explained(error, args.data_dir))
        return _FAILED


def _run(args: Namespace, windowed: bool) -> int:
    if windowed:
        from blocks_tk.cli.window import show

        return show(args)
    if args.command in ("bot", "review"):
        from blocks_tk.cli import coaching

        return {"bot": coaching.bot, "review": coaching.review}[args.command](args) or 0
    from blocks_tk.cli import commands

    named = {"verify": commands.verify, "records": commands.records, "fumen": commands.fumen}
    return named[args.command](args)


def _explained(error: Exception, folder: Path) -> object:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError) and error.filename:
        return Message("Cannot use {path}: {cause}.", path=error.filename, cause=cause_of(error))
    if isinstance(error, OSError):
        output.discard()
        return Message("Cannot write the output: {cause}.", cause=cause_of(error))
    from traceback import format_exception

    if log := log_error(folder, "".join(format_exception(error))):
        return Message("Something went wrong in Blocks. The details are in {path}.", path=log)
    return Message("Something went wrong in Blocks: {cause}", cause=repr(error))
