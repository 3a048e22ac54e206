"""The commands and their flags."""

import argparse
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from blocks_tk.about import VERSION
from blocks_tk.coach.roster import BY_ID
from blocks_tk.i18n import LANGUAGES, N_, _
from blocks_tk.importers import every_importer
from blocks_tk.model.modes import BOT, BOT_LEVELS, MODES, MOST_SEATS
from blocks_tk.storage.files import default_folder

# Each of these takes the next word.
_VALUED = ("--mode", "--seed", "--against", "--data-dir", "--lang", "--profile")
_SEED = N_("the random seed, which sets the order of the pieces")
_LOCAL_MODES = [name for name, mode in MODES.items() if not mode.online]
_ROUNDS = MODES["versus"].options["rounds"].values

# argparse passes its own words through a function `_`, so they can join our catalogue.
vars(argparse)["_"] = _
N_("usage: ")
N_("options")
N_("positional arguments")
N_("show this help message and exit")
N_("argument %(argument_name)s: %(message)s")
N_("expected one argument")
N_("invalid %(type)s value: %(value)r")
N_("invalid choice: %(value)r (choose from %(choices)s)")
N_("not allowed with argument %s")
N_("one of the arguments %s is required")
N_("the following arguments are required: %s")
N_("unrecognized arguments: %s")


class BadUsage(Exception):
    """Its arguments are the usage and the cause."""


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Asking for the terminal's width would import shutil, and three compressors with it.
        super().__init__(formatter_class=partial(HelpFormatter, width=79), **options)

    def error(self, message: str) -> NoReturn:
        cause = _("{program}: error: {cause}", program=self.prog, cause=message)
        raise BadUsage(self.format_usage().rstrip(), cause)


def language_in(argv: Sequence[str] | None) -> str | None:
    """The language that a command line asks for. It is needed before the help can be written."""
    parser = _Parser(add_help=False)
    parser.add_argument("--lang", type=_language, choices=LANGUAGES)
    with suppress(BadUsage):  # `parse` will report it
        language: str | None = parser.parse_known_args(argv)[0].lang
        return language
    return None


def parse(argv: Sequence[str] | None) -> Namespace:
    """Raises BadUsage, or SystemExit after printing the help or the version."""
    parser, commands = _parser()
    words = _with_open(sys.argv[1:] if argv is None else argv, commands)
    unset = dict.fromkeys(("data_dir", "lang", "profile", "mode", "seed", "against", "rounds"))
    args = parser.parse_args(words, Namespace(**unset))
    if conflict := _conflict_in(args):
        parser.error(conflict)
    args.data_dir = args.data_dir or default_folder()
    return args


def _conflict_in(args: Namespace) -> str:
    """Why the flags do not go together, or nothing if they do."""
    command, mode = args.command, MODES.get(args.mode)
    filters = command == "progress"  # There --mode and --against choose among past games.
    if command == "review" and args.all and (args.round or args.player):
        return _("--round and --player do not go with --all")
    if command and (args.resume or args.self_test):
        return _("--continue and --self-test do not go with {name}", name=command)
    if command == "host" and not mode:
        is_crowded = args.rivals >= (args.seats or MOST_SEATS)
        return _("--rivals must leave a seat for the host") if is_crowded else ""
    if command not in (None, "bot") and (args.seed is not None or (mode and not filters)):
        return _("--mode and --seed do not go with {name}", name=command)
    if command == "bot" and not mode:
        return _("bot needs --mode NAME")
    can_meet = mode and BOT in mode.seats and not args.self_test
    if args.against is not None and not (filters or can_meet):
        return _("--against needs --mode versus")
    if vars(args).get("rival") and (args.against is not None or not can_meet):
        return _("--rival needs --mode versus, and does not go with --against")
    if args.rounds and not (mode and "rounds" in mode.options):
        return _("--rounds needs --mode versus or --mode duel")
    return ""


def _with_open(words: Sequence[str], commands: Container[str]) -> list[str]:
    """`FILE` means `open FILE`, which is how a file that is dropped on the program arrives."""
    for index, (before, word) in enumerate(pairwise(["", *words])):
        is_value = len(before) > 2 and any(flag.startswith(before) for flag in _VALUED)
        if not word.startswith("-") and not is_value:
            is_file = word not in commands and ("." in word or os.path.exists(word))  # noqa: PTH110
            return [*words[:index], *["open"] * is_file, *words[index:]]
    return list(words)


def _parser() -> tuple[ArgumentParser, Container[str]]:
    """The parser, and the names of its commands."""
    description = _(
        "Blocks, a falling-block game. With no command, it opens the window. A fumen is "
        "a text code for sharing positions and moves; it starts with v115@."
    )
    parser = _Parser(prog="blocks-tk", description=description)
    version = f"Blocks {VERSION}"
    parser.add_argument("--version", action="version", version=version, help=_("print the version"))
    _add_game(parser, _("start this mode at once: {modes}", modes=", ".join(_LOCAL_MODES)))
    flag = partial(parser.add_mutually_exclusive_group().add_argument, action="store_true")
    flag("--continue", dest="resume", help=_("open the saved game, paused"))
    flag("--self-test", help=_("play a short game in the window and exit"))
    _add_common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog=parser.prog)

    def command(name: str, purpose: str) -> ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        _add_common(added)
        return added

    opening = _(
        "watch a replay, open a fumen (positions shared as text) in Practice, "
        "or play a challenge code"
    )
    command("open", opening).add_argument("sources", metavar="FILE_OR_CODE", nargs="+")
    verify = command("verify", _("run a replay's inputs again and check its result"))
    replay = _("a replay, ours or another game's")
    verify.add_argument("file", metavar="FILE", type=_path, help=replay)
    records = command("records", _("list every past game"))
    records.add_argument("--all", action="store_true", help=_("list imported games too"))
    forms = records.add_mutually_exclusive_group()
    forms.add_argument("--csv", action="store_true", help=_("print CSV"))
    importer = command("import", _("add replays to your games, from files and folders"))
    importer.add_argument("paths", metavar="PATH", type=_path, nargs="+")
    importer.add_argument("--as", dest="name", metavar="NAME", help=_("your name in these games"))
    progress = command("progress", _("print your totals, weaknesses, gains and training"))
    add = partial(progress.add_argument, metavar="NAME", default=SUPPRESS)
    add("--mode", type=_any_mode, help=_("only the games of this mode"))
    add("--against", help=_("only the matches against this opponent"))
    bot = command("bot", _("let the bot play a game"))
    _add_game(bot, _("the mode to play: {modes}", modes=", ".join(_LOCAL_MODES)))
    bot.add_argument("--pieces", metavar="N", type=_count, help=_("stop after this many pieces"))
    meeting = _("the opponent in Versus, as `rivals` lists them")
    bot.add_argument("--rival", metavar="ID", type=_name, choices=BY_ID, help=meeting)
    rivals = command("rivals", _("list the computer rivals, the weakest first"))
    journey = command("journey", _("list the stages of the Journey, with your stars"))
    command("tbp", _("let our strongest bot speak the bot protocol (TBP) on stdin and stdout"))
    grading = _("grade each move of a replay or a fumen (positions shared as text)")
    review = command("review", grading)
    either = review.add_mutually_exclusive_group(required=True).add_argument
    either("source", metavar="FILE_OR_FUMEN", nargs="?")
    either("--all", action="store_true", help=_("review each of your games that has no review"))
    analyse = command("analyse", _("list the best moves in a position of a replay or a fumen"))
    analyse.add_argument("source", metavar="FUMEN_OR_FILE")
    analyse.add_argument("--move", metavar="N", type=_count, default=1, help=_("the move, from 1"))
    for reader in (verify, review, analyse):
        reader.add_argument("--player", metavar="N_OR_NAME", help=_("only this player's side"))
        reader.add_argument("--round", metavar="N", type=_count, help=_("only this round, from 1"))
    fumen = command("fumen", _("print the pages of a fumen (positions shared as text)"))
    fumen.add_argument("text", metavar="TEXT", nargs="+")
    solve = command("solve", _("find a perfect clear with the hold and queue of a fumen's quiz"))
    solve.add_argument("source", metavar="FUMEN")
    listing = _("list the puzzles; the JSON also has their fields and solutions")
    puzzles = command("puzzles", listing)
    host, join, rooms = _add_network(command)
    saving, winning = _("save the game as a replay"), _("the rounds that win a match")
    for player in (bot, host, join):
        player.add_argument("--save", metavar="FILE", type=_path, help=saving)
    for each in (bot, host):
        each.add_argument("--rounds", type=int, choices=_ROUNDS, help=winning)
    others = forms, rivals, journey, puzzles, host, join, rooms
    for printer in (verify, importer, progress, bot, review, analyse, fumen, solve, *others):
        printer.add_argument("--json", action="store_true", help=_("print JSON"))
    return parser, commands.choices


def _add_network(command: Callable[[str, str], ArgumentParser]) -> tuple[ArgumentParser, ...]:
    """Returns the parsers of `host`, `join` and `rooms`."""
    host = command("host", _("open a room, and let the bot play one match in it"))
    where = host.add_mutually_exclusive_group().add_argument
    listen: dict[str, Any] = {"metavar": "ADDRESS:PORT", "help": _("listen only there")}
    where("--listen", **listen)
    where("--relay", metavar="URL", help=_("meet the guests through this relay"))
    count = partial(host.add_argument, metavar="N", type=int)
    count("--seats", choices=range(2, MOST_SEATS + 1), help=_("start with so many players"))
    count("--rivals", choices=range(MOST_SEATS), default=0, help=_("give rivals so many seats"))
    count("--seed", default=SUPPRESS, help=_(_SEED))
    host.add_argument("--admit", metavar="NAME", nargs="+", help=_("let in only these names"))
    join = command("join", _("let the bot play one match in a room, or watch it"))
    join.add_argument("where", metavar="ADDRESS_OR_INVITATION", nargs="+")
    part = join.add_mutually_exclusive_group(required=True)
    part.add_argument("--watch", action="store_true", help=_("watch, and take no seat"))
    levels = {"metavar": "LEVEL", "type": int, "choices": range(1, BOT_LEVELS + 1)}
    bot: dict[str, Any] = levels | {"help": _("the level of the bot that plays")}
    host.add_argument("--bot", required=True, **bot)
    part.add_argument("--bot", **bot)
    for each in (host, join):
        each.add_argument("--name", metavar="NAME", help=_("your name in the room"))
    relay = command("relay", _("pass on the messages of rooms whose players are far apart"))
    relay.add_argument("--listen", required=True, **listen)
    return host, join, command("rooms", _("list the rooms on the local network"))


# These flags may come before or after the command. A default would let the later hide the earlier.


def _add_common(parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, default=SUPPRESS)
    add("--data-dir", metavar="DIR", type=_path, help=_("keep settings and games in this folder"))
    add("--lang", type=_language, choices=LANGUAGES, help=_("the language"))
    add("--profile", metavar="NAME", help=_("the player whose games and settings are meant"))


def _add_game(parser: ArgumentParser, mode_help: str) -> None:
    add = partial(parser.add_argument, default=SUPPRESS)
    add("--mode", metavar="NAME", type=_name, choices=_LOCAL_MODES, help=mode_help)
    add("--seed", metavar="N", type=int, help=_(_SEED))
    add("--against", metavar="COMMAND", help=_("meet an outside bot that this command starts"))


def _name(text: str) -> str:
    return text.strip().lower()


def _any_mode(text: str) -> str:
    """One of ours, or of a game that can be imported."""
    modes = dict.fromkeys([*MODES, *(mode for each in every_importer() for mode in each.modes)])
    if _name(text) not in modes:
        choices = {"value": text, "choices": ", ".join(modes)}
        raise ArgumentTypeError(_("invalid choice: %(value)r (choose from %(choices)s)") % choices)
    return _name(text)


def _language(text: str) -> str:
    """Also a locale such as zh_CN."""
    return _name(text).replace("-", "_").partition("_")[0]


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(_("{value} is not a whole number of 1 or more", value=repr(text)))
    return int(text)


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError(_("the path is empty"))
    try:
        return Path(text).expanduser()  # no shell does it after `=`, nor on Windows
    except RuntimeError:
        return Path(text)
