"""The command line: which command runs, its exit status, and streams that may be of any kind.

Each command is imported only when it is run. So the window opens without loading the coach, and
the other commands work without Tk.
"""

import errno
import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from stat import S_ISFIFO
from typing import TextIO

from blocks_tk.cli.arguments import BadUsage, language_in, parse
from blocks_tk.i18n import LANGUAGES, Message, Refusal, system_language, use_language
from blocks_tk.storage.files import cannot_use, cause_of, log_error
from blocks_tk.terminal import warn

_FAILED, _BAD_USAGE, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
COMMANDS = {  # those that open no window
    "verify": "sources:verify",
    "records": "records:records",
    "import": "updating:import_files",
    "progress": "updating:show_progress",
    "bot": "bots:bot",
    "rivals": "bots:rivals",
    "journey": "records:journey",
    "host": "rooms:host",
    "join": "rooms:join",
    "rooms": "rooms:rooms",
    "relay": "rooms:relay",
    "tbp": "bots:tbp",
    "review": "reviewing:review",
    "analyse": "puzzles:analyse",
    "fumen": "sources:print_fumen",
    "solve": "puzzles:solve",
    "puzzles": "puzzles:puzzles",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if frozen := getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # A bundle's worker processes start as the program itself does.
    double_clicked = frozen and not _is_watched(sys.stderr)
    _prepare_streams()
    language = language_in(argv) or system_language()
    use_language(language if _can_print(language) else "en")
    try:
        args = parse(argv)
    except BadUsage as bad:
        usage, cause = bad.args
        print(usage, file=sys.stderr)
        _refuse(cause, double_clicked and COMMANDS.keys().isdisjoint(argv or sys.argv))
        return _BAD_USAGE
    except SystemExit:  # argparse has printed the help or the version
        return 0
    windowed = args.command not in COMMANDS
    if windowed:
        use_language(language)
    try:
        try:
            return _run(args)
        finally:
            sys.stdout.flush()  # so that a failure to write is raised here, and not at exit
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            _discard_output()
            return _PIPE_CLOSED
        if not all(map(_can_print, LANGUAGES)):  # the window may have chosen any
            use_language("en")
        in_a_box = double_clicked and windowed and not args.self_test
        _refuse(_explained(error, args.data_dir), in_a_box)
        return _FAILED


def _refuse(message: object, in_a_box: bool) -> None:
    """A bundle that was started from its icon has no terminal, so it shows a box as well."""
    warn(message)
    if in_a_box:
        with suppress(ImportError):  # the message may be that there is no Tk
            from blocks_tk.controller.platform import desktop

            desktop.alert(str(message))


def _explained(error: Exception, folder: Path) -> object:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError) and error.filename:
        return cannot_use(error.filename, error)
    if isinstance(error, OSError):
        _discard_output()
        return Message("Cannot write the output: {cause}.", cause=cause_of(error))
    if log := log_error(folder, error):
        return Message("Something went wrong in Blocks. The details are in {path}.", path=log)
    return Message("Something went wrong in Blocks: {cause}", cause=repr(error))


def _is_watched(stream: TextIO | None) -> bool:
    """Whether a terminal or another program reads it. Neither does after a double click."""
    with suppress(OSError):
        if stream:
            return stream.isatty() or S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False


def _prepare_streams() -> None:
    """Make printing safe with no console, as in a windowed program, or with a narrow encoding."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _can_print(language: str) -> bool:
    """False if the console could show that language only as escapes."""
    try:
        LANGUAGES[language].encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def _is_closed_pipe(error: Exception) -> bool:
    code = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
    return isinstance(error, OSError) and error.errno in (code, errno.EPIPE) and not error.filename


def _discard_output() -> None:
    """Drop output that cannot be written, or Python tries again as it exits, and complains."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _run(args: Namespace) -> int:
    if args.command in COMMANDS:
        module, _colon, name = COMMANDS[args.command].partition(":")
        return int(getattr(import_module(f"{__package__}.{module}"), name)(args))
    try:
        return _open_window(args)
    except ImportError as error:
        if "tkinter" not in f"{error.name} {error}":
            raise
        raise Refusal(
            "The window needs tkinter, which this Python lacks. Install python3-tk (Debian, "
            "Ubuntu), python3-tkinter (Fedora), tk (Arch) or python-tk (Homebrew), "
            "or use the Python from python.org."
        ) from None


def _open_window(args: Namespace) -> int:
    if args.self_test:
        from blocks_tk.controller import selftest

        return selftest.run(args.lang)
    source = player = None
    if args.command == "open":
        from blocks_tk.cli.sources import opened

        source = opened(args.sources)
    if args.profile is not None:
        from blocks_tk.cli.records import player_of

        player = player_of(args)
    if args.against is not None:
        from blocks_tk.coach.bot.program import words_of

        words_of(args.against)  # a mistyped command must not cost the saved match
    gc.disable()  # a launch makes many objects and no garbage; `launch.run` turns it on again
    from blocks_tk.controller.platform.root import new_root

    root = new_root(lambda: _load_ahead("screens.play" if args.mode else "screens.home"))
    from blocks_tk.controller import launch

    return launch.run(args, player, source, root)


def _load_ahead(screen: str) -> None:
    """Import the game while Tk starts, which takes about as long."""
    with suppress(Exception):  # The main thread meets the same failure, and reports it.
        for module in ("launch", screen):
            import_module(f"blocks_tk.controller.{module}")
