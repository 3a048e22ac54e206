"""The commands and their flags."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from blocks_tk.about import VERSION
from blocks_tk.i18n import LANGUAGES
from blocks_tk.model.modes import MODES
from blocks_tk.storage.files import default_folder

# Asking for the terminal's width would import shutil, and three compressors with it.
_FORMATTER = partial(HelpFormatter, width=79)


def parse(argv: Sequence[str] | None) -> Namespace:
    """Raises SystemExit after printing help or a usage error."""
    parser = _parser()
    args = parser.parse_args(argv, Namespace(data_dir=None, lang=None, mode=None, seed=None))
    if args.command and (args.resume or args.self_test):
        parser.error(f"--continue and --self-test do not go with {args.command}")
    if args.command not in (None, "bot") and (args.mode or args.seed is not None):
        parser.error(f"--mode and --seed do not go with {args.command}")
    if args.command == "bot" and not args.mode:
        parser.error("bot needs --mode NAME")
    args.data_dir = args.data_dir or default_folder()
    return args


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="blocks-tk",
        description="Blocks, a falling-block game. With no command, it opens the window.",
        formatter_class=_FORMATTER,
    )
    parser.add_argument("--version", action="version", version=f"Blocks {VERSION}")
    _add_game(parser, "start this mode at once")
    flag = parser.add_mutually_exclusive_group().add_argument
    flag("--continue", dest="resume", action="store_true", help="open the saved game, paused")
    flag("--self-test", action="store_true", help="play a short game in the window and exit")
    _add_common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog=parser.prog)

    def command(name: str, purpose: str) -> ArgumentParser:
        added = commands.add_parser(
            name, help=purpose, description=purpose, formatter_class=_FORMATTER
        )
        _add_common(added)
        return added

    opener = command("open", "show a replay in the viewer, or a fumen in Practice")
    opener.add_argument("source", metavar="FILE_OR_FUMEN")
    verify = command("verify", "play a replay again and check its result")
    verify.add_argument("file", metavar="FILE", type=_path)
    forms = command("records", "list every past game").add_mutually_exclusive_group()
    forms.add_argument("--csv", action="store_true", help="print CSV")
    bot = command("bot", "let the bot play a game")
    _add_game(bot, "the mode to play")
    bot.add_argument("--pieces", metavar="N", type=_count, help="stop after this many pieces")
    bot.add_argument("--save", metavar="FILE", type=_path, help="write the game as a replay")
    review = command("review", "grade each move of a replay or fumen")
    review.add_argument("source", metavar="FILE_OR_FUMEN")
    review.add_argument("--player", type=int, choices=(1, 2), default=1, help="whose moves")
    fumen = command("fumen", "print the pages of a fumen")
    fumen.add_argument("text", metavar="TEXT", nargs="+")
    for printer in (verify, forms, bot, review, fumen):
        printer.add_argument("--json", action="store_true", help="print JSON")
    return parser


# These flags may come before or after the command. A default would let the later hide the earlier.


def _add_common(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--data-dir", metavar="DIR", type=_path, default=SUPPRESS, help="where the data lives")
    add("--lang", type=_language, choices=LANGUAGES, default=SUPPRESS, help="the language")


def _add_game(parser: ArgumentParser, purpose: str) -> None:
    add, modes = parser.add_argument, f"{purpose}: {', '.join(MODES)}"
    add("--mode", metavar="NAME", type=_name, choices=MODES, default=SUPPRESS, help=modes)
    add("--seed", metavar="N", type=int, default=SUPPRESS, help="deal the pieces of this seed")


def _name(text: str) -> str:
    return text.strip().lower()


def _language(text: str) -> str:
    """Also a locale such as zh_CN."""
    return _name(text).replace("-", "_").partition("_")[0]


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the path is empty")
    try:
        return Path(text).expanduser()  # no shell does it after `=`, nor on Windows
    except RuntimeError:
        return Path(text)
