"""How each option of a mode is shown."""

from collections.abc import Callable
from typing import NamedTuple

from blocks_tk.i18n import N_, _
from blocks_tk.model.modes import Setup
from blocks_tk.view.words import joined, on_off


class OptionCard(NamedTuple):
    label: str
    value: Callable[[int], str] = str  # as a menu shows it, beside the label
    phrase: Callable[[int], str] = lambda _value: ""  # as a game's title mentions it


def _level(level: int) -> str:
    return _("Level {level}", level=level)


def _handicap(rows: int) -> str:
    text = _("Player {player}: {rows} rows", player=1 if rows < 0 else 2, rows=abs(rows))
    return text if rows else _("None")


OPTION_CARDS = {
    "lines": OptionCard(
        N_("Lines"),
        lambda n: str(n) if n else _("Endless"),
        lambda n: _("{lines} lines", lines=n) if n else _("Endless"),
    ),
    "rows": OptionCard(N_("Grey rows"), phrase=lambda n: _("{rows} rows", rows=n)),
    "level": OptionCard(N_("Starting level"), phrase=lambda n: _("From level {level}", level=n)),
    "gravity": OptionCard(N_("Gravity"), on_off),
    "bot": OptionCard(N_("Opponent"), _level, _level),
    "rounds": OptionCard(
        N_("Rounds to win"), phrase=lambda n: _("First to {rounds}", rounds=n) if n > 1 else ""
    ),
    "handicap": OptionCard(N_("Handicap"), _handicap),
}


def describe_options(setup: Setup) -> str:
    """The options that are worth a mention, such as `40 lines`."""
    return joined(OPTION_CARDS[name].phrase(value) for name, value in setup.stated_options.items())
