"""How each option of a mode is shown."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.modes import BOT, Setup
from blocks_tk.model.options import LEAGUE_RULES, SPEEDS
from blocks_tk.view.words import joined, on_off, opponent_name

_RANDOMISERS = N_("7-bag"), N_("Fully random"), N_("Retro")


class OptionCard(NamedTuple):
    label: str
    value: Callable[[int], str] = str  # as a menu shows it, beside the label
    phrase: Callable[[int], str] | None = None  # as a game's title mentions it
    hint: str = ""  # the rules screen explains the option with this
    at_home: bool = False  # it is set on the home screen, and not on the rules screen


def _level(level: int) -> str:
    return _("Level {level}", level=level)


def _or_none(text: Callable[[int], str]) -> Callable[[int], str]:
    return lambda value: text(value) if value else _("None")


def _lines(lines: int) -> str:
    return _("{lines} lines", lines=lines)


def _ms(ms: int) -> str:
    return _("{ms} ms", ms=ms)


def _minutes(seconds: int) -> str:
    return clock(seconds * 1000)


def _every(seconds: int) -> str:
    return _("Every {seconds} s", seconds=seconds)


def _speed(speed: int) -> str:
    return _("Instant") if speed == len(SPEEDS) - 1 else _level(speed) if speed else _("None")


def _handicap(rows: int) -> str:
    text = _("Player {player}: {rows} rows", player=1 if rows < 0 else 2, rows=abs(rows))
    return text if rows else _("None")


def _pace(tenths: int) -> str:
    return _("{pieces:g} pieces/s", pieces=tenths / 10)


_at_home = partial(OptionCard, at_home=True)

RESTART_CARD = OptionCard(
    N_("Restart on a fault"),
    on_off,
    hint=N_("The game starts again if a piece takes more presses than it needs."),
)
OPTION_CARDS = {
    "lines": _at_home(
        N_("Lines"),
        lambda n: str(n) if n else _("Endless"),
        lambda n: _lines(n) if n else _("Endless"),
    ),
    "rows": _at_home(N_("Garbage rows"), phrase=lambda n: _("{rows} rows", rows=n)),
    "level": _at_home(N_("Starting level"), phrase=lambda n: _("From level {level}", level=n)),
    "gravity": _at_home(N_("Gravity"), on_off),
    "auto_garbage": _at_home(N_("Auto garbage"), _or_none(_every)),
    "pace": OptionCard(
        N_("Outside bot's speed"),
        lambda tenths: _pace(tenths) if tenths else _("Standard"),
        _pace,
        N_("For a bot that you start with --against. Each rival has a pace of its own."),
    ),
    "rounds": _at_home(
        N_("Rounds to win"), phrase=lambda n: _("First to {rounds}", rounds=n) if n > 1 else ""
    ),
    "handicap": _at_home(N_("Handicap"), _handicap),
    "ghost": OptionCard(N_("Ghost"), on_off, hint=N_("An outline where the piece will land.")),
    "width": OptionCard(N_("Width"), hint=N_("The number of columns in the field.")),
    "height": OptionCard(N_("Height"), hint=N_("The number of rows in the field.")),
    "speed": OptionCard(
        N_("Gravity"), _speed, hint=N_("How fast the pieces fall, as on Marathon's levels.")
    ),
    "previews": OptionCard(N_("Previews"), hint=N_("How many of the next pieces are shown.")),
    "hold": OptionCard(N_("Hold"), on_off, hint=N_("Whether you can put a piece aside for later.")),
    "randomiser": OptionCard(
        N_("Randomiser"),
        lambda index: _(_RANDOMISERS[index]),
        hint=N_("7-bag deals one of each piece, shuffled. Retro is random, with fewer repeats."),
    ),
    "garbage_seconds": OptionCard(
        N_("Rising garbage"),
        _or_none(_every),
        hint=N_("A garbage row is queued this often, and rises when a piece clears nothing."),
    ),
    "goal_seconds": OptionCard(
        N_("Time limit"),
        _or_none(_minutes),
        _minutes,
        N_("With a time limit, games are ranked by score. With only lines to win, by time."),
    ),
    "most_pieces": OptionCard(
        N_("Piece limit"),
        _or_none(str),
        lambda count: _("{count} pieces", count=count),
        N_("The game is over once this many pieces are placed."),
    ),
    "goal_lines": OptionCard(
        N_("Lines to win"),
        _or_none(str),
        _lines,
        N_("Clearing this many lines wins the game, or the round of a match."),
    ),
    "speed_up": OptionCard(
        N_("Rising speed"), on_off, hint=N_("The pieces fall faster after every 10 lines.")
    ),
    "srs_plus": OptionCard(
        N_("Wall kicks"),
        lambda plus: "SRS+" if plus else "SRS",
        hint=N_("With SRS+, the I piece kicks the same way to the left and to the right."),
    ),
    "all_spins": OptionCard(
        N_("Spins"),
        lambda every: _("Every piece") if every else _("T only"),
        hint=N_("A piece rotated into a place where it cannot move scores a mini spin."),
    ),
    "clutch": OptionCard(
        N_("Survive above the field"),
        on_off,
        hint=N_("A piece may lock above the field, and a clear makes room for the next one."),
    ),
    "tetrio_attack": OptionCard(
        N_("Attack table"),
        lambda tetrio: "TETR.IO" if tetrio else _("Standard"),
        hint=N_(
            "In TETR.IO's table, combos multiply an attack, and breaking a "
            "long back-to-back sends extra rows."
        ),
    ),
    "entry_delay": OptionCard(
        N_("Entry delay"), _or_none(_ms), hint=N_("The wait between a lock and the next piece.")
    ),
    "clear_delay": OptionCard(
        N_("Line-clear delay"), _or_none(_ms), hint=N_("The extra wait after clearing lines.")
    ),
    "lock_delay": OptionCard(
        N_("Lock delay"), _ms, hint=N_("How long a piece may rest before it locks.")
    ),
    "shrink": OptionCard(
        N_("Shrinking delays"),
        _or_none(lambda percent: _("{percent}% per level", percent=percent)),
        hint=N_("The three delays get shorter at each new level, every 10 lines."),
    ),
}


def is_league(options: Mapping[str, int]) -> bool:
    return "rounds" in options and all(options[name] for name in LEAGUE_RULES)


def _stated_cards(setup: Setup) -> dict[str, tuple[OptionCard, int]]:
    """The options that have a card. The opponent has none, since it is chosen by its face."""
    stated = setup.stated_options
    return {name: (OPTION_CARDS[name], stated[name]) for name in stated if name in OPTION_CARDS}


def describe_options(setup: Setup) -> str:
    """The options in a few words, such as `40 lines · Rules changed: 2`."""
    league = is_league(setup.options)
    cards = [each for n, each in _stated_cards(setup).items() if not (league and n in LEAGUE_RULES)]
    others = sum(not (card.phrase or card.at_home) for card, _value in cards)
    changes = _("Rules changed: {count}", count=others) if others else ""
    phrases = [card.phrase(value) for card, value in cards if card.phrase]
    if BOT in setup.spec.seats:
        phrases[:0] = opponent_name(setup), _("Head start") * setup.head_start
    return joined([*phrases, _("League rules") * league, changes])


def list_changes(setup: Setup) -> str:
    """Each option that was changed on the rules screen, with its value."""
    return joined(
        _("{option}: {value}", option=_(card.label), value=card.value(value))
        for card, value in _stated_cards(setup).values()
        if not card.at_home
    )
