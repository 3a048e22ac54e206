"""The command line. Each command imports what it needs, so that the window opens quickly."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from blocks_tk.cli import output
from blocks_tk.cli.arguments import parse
from blocks_tk.i18n import Message, Refusal, system_language, use_language
from blocks_tk.storage.files import cause_of

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if getattr(sys, "frozen", False):  # a bundle's worker processes start here too
        from multiprocessing import freeze_support

        freeze_support()
    output.prepare_streams()
    try:
        status = _run(argv)
        sys.stdout.flush()
    except Refusal as refusal:
        return _fail(refusal.args[0])
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except OSError as error:
        if error.filename:
            return _fail(Message("{path}: {cause}.", path=error.filename, cause=cause_of(error)))
        _discard_output()
        return _fail(Message("Cannot write the output: {cause}.", cause=cause_of(error)))
    return status


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = parse(argv)
    except SystemExit as stop:  # argparse has printed the help or the usage
        return int(stop.code or 0)
    if args.command in (None, "open"):
        from blocks_tk.cli.window import show

        _speak(args)
        return show(args)
    _speak(args, printed=True)
    if args.command in ("bot", "review"):
        from blocks_tk.cli import coaching

        return {"bot": coaching.bot, "review": coaching.review}[args.command](args) or 0
    from blocks_tk.cli import commands

    named = {"verify": commands.verify, "records": commands.records, "fumen": commands.fumen}
    return named[args.command](args)


def _speak(args: Namespace, *, printed: bool = False) -> None:
    language = args.lang or system_language()
    use_language(output.printable_language(language) if printed else language)


def _fail(message: object) -> int:
    output.warn(message)
    return _FAILED


def _discard_output() -> None:
    """Or Python would fail to write it once more as it exits, and say so."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
