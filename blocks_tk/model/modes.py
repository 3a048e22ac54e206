"""The modes: each is a rule set with a goal."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.rules import GarbageRules, Goal, Levels, LockDelay, Rules
from blocks_tk.model.rulesets import CLASSIC, MODERN, RETRO, modern_levels, retro_levels
from blocks_tk.model.scoring import NO_CHAIN, Chain

BOT_LEVELS = 6


class Aim(Enum):
    """What good play is, for the bot and the review."""

    SURVIVE = auto()
    CLEAR = auto()
    DIG = auto()
    SCORE = auto()
    ATTACK = auto()


class Rank(Enum):
    """What makes one game better than another."""

    SCORE = auto()
    TIME = auto()  # among games that were won


class Option(NamedTuple):
    values: tuple[int, ...]
    default: int


class Mode(NamedTuple):
    aim: Aim
    rank: Rank | None
    options: Mapping[str, Option]
    rules: Callable[..., Rules]  # takes the options by name
    players: int = 1


def weightless(rules: Rules) -> Rules:
    """A piece neither falls nor locks until it is dropped."""
    return rules._replace(gravity=(NEVER,), lock_delay=LockDelay(NEVER, NEVER))


_STEADY = MODERN._replace(levels=Levels())
_TIMED = _STEADY._replace(countdown=1500 * MS)
_VERSUS = _TIMED._replace(garbage=GarbageRules(per_lock=8, cancels=True))
_WEIGHTLESS = weightless(_STEADY)
_ROUNDS = Option((1, 2, 3), 1)

MODES = {
    "classic": Mode(Aim.SURVIVE, Rank.SCORE, {}, lambda: CLASSIC),
    "marathon": Mode(
        Aim.SCORE,
        Rank.SCORE,
        {"lines": Option((150, 0), 150), "level": Option(tuple(range(1, 16)), 1)},
        lambda lines, level: MODERN._replace(
            levels=modern_levels(level), goal=Goal(lines=lines or NEVER)
        ),
    ),
    "sprint": Mode(
        Aim.CLEAR,
        Rank.TIME,
        {"lines": Option((20, 40, 100), 40)},
        lambda lines: _TIMED._replace(goal=Goal(lines=lines)),
    ),
    "ultra": Mode(Aim.SCORE, Rank.SCORE, {}, lambda: _TIMED._replace(goal=Goal(time=120_000 * MS))),
    "dig": Mode(
        Aim.DIG,
        Rank.TIME,
        {"rows": Option((10, 18, 100), 10)},
        lambda rows: _TIMED._replace(garbage=GarbageRules(rows, on_field=10), goal=Goal(dug=rows)),
    ),
    "zen": Mode(Aim.SURVIVE, Rank.SCORE, {}, lambda: _STEADY._replace(endless=True)),
    "retro": Mode(
        Aim.SCORE,
        Rank.SCORE,
        {"level": Option(tuple(range(20)), 0)},
        lambda level: RETRO._replace(levels=retro_levels(level)),
    ),
    "practice": Mode(
        Aim.SCORE,
        None,
        {"gravity": Option((0, 1), 0)},
        lambda gravity: _STEADY if gravity else _WEIGHTLESS,
    ),
    "finesse": Mode(
        Aim.SURVIVE,
        Rank.SCORE,
        {},
        lambda: _WEIGHTLESS._replace(actions=MODERN.actions - {Action.HOLD}, previews=0),
    ),
    "versus": Mode(
        Aim.ATTACK,
        Rank.TIME,
        {"bot": Option(tuple(range(1, BOT_LEVELS + 1)), 1), "rounds": _ROUNDS},
        lambda **_: _VERSUS,
        players=2,
    ),
    "duel": Mode(
        Aim.ATTACK,
        None,
        # Grey rows at the start: for the first player if negative, else for the second.
        {"rounds": _ROUNDS, "handicap": Option((-8, -4, 0, 4, 8), 0)},
        lambda **_: _VERSUS,
        players=2,
    ),
}


class Start(NamedTuple):
    """A position to begin from, in place of an empty field."""

    board: tuple[str, ...] = ()
    queue: str = ""
    hold: str = ""
    chain: Chain = NO_CHAIN


class Setup(NamedTuple):
    """All that decides a game besides its inputs. Make one with `Setup.of`."""

    mode: str
    options: Mapping[str, int]
    seed: int
    handlings: tuple[Handling, ...]  # one for each player
    start: Start = Start()

    @classmethod
    def of(
        cls,
        mode: str,
        seed: int = 0,
        options: Mapping[str, int] | None = None,
        handlings: tuple[Handling, ...] = (),
    ) -> "Setup":
        """A checked setup, with the default for each option and handling that is left out."""
        if mode not in MODES:
            raise ValueError(f"there is no mode {mode!r}; choose from {', '.join(MODES)}")
        known, players = MODES[mode].options, MODES[mode].players
        chosen = {name: option.default for name, option in known.items()} | dict(options or {})
        for name, value in chosen.items():
            if name not in known or type(value) is not int or value not in known[name].values:
                raise ValueError(f"{mode} has no option {name}={value!r}")
        return cls(mode, chosen, seed, (*handlings, *[Handling()] * players)[:players])

    @property
    def rules(self) -> Rules:
        return MODES[self.mode].rules(**self.options)

    @property
    def players(self) -> int:
        return MODES[self.mode].players

    @property
    def variant(self) -> str:
        """The options as text. Games compete only within one mode and variant."""
        return " ".join(f"{name}={value}" for name, value in sorted(self.options.items()))
