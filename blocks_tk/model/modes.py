"""The modes. Code asks a mode what it can do, and never what it is called."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from blocks_tk.model import options
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.options import CUSTOM_OPTIONS, RULE_OPTIONS, SWITCH, Option
from blocks_tk.model.pieces import Place
from blocks_tk.model.position import Position, opening
from blocks_tk.model.rules import REVISION, GarbageRules, Goal, Levels, Rules
from blocks_tk.model.rulesets import MASTER, MODERN, RETRO, as_of, modern_levels, retro_levels
from blocks_tk.model.scoring import NO_CHAIN, Chain
from blocks_tk.model.solo import Result

BOT_PIECE_MS = (2400, 1700, 1250, 900, 680, 500, 500, 385, 286)  # each level's own speed
BOT_LEVELS = len(BOT_PIECE_MS)
RIVAL_COUNT, DOUBLE = 17, 99  # the option `rival` is a rival's number, or says that it is a double
HEAD_START = 8  # rows of garbage
MOST_SEATS = 8
FLIGHT_MS, LONGEST_FLIGHT_MS = 333, 1000  # from an attack to its landing
HANDICAPS = (0, 5, 10, 15, 20, 30, 40, 60)  # rows of garbage a minute
BOT_HANDLING = Handling(das=100, arr=16, soft_drop=0)  # a slower soft drop would cost it time


def piece_ms_at(pace: int) -> int:
    """The time for each piece at a `pace` in tenths of a piece a second."""
    return round(10_000 / pace)


class Aim(Enum):
    """What good play is, for the bot and the review."""

    SURVIVE = auto()
    CLEAR = auto()
    DIG = auto()
    SCORE = auto()
    ATTACK = auto()
    FINESSE = auto()  # the place is given, and only the key presses are judged


class Rank(Enum):
    """What makes one game better than another."""

    SCORE = auto()
    TIME = auto()  # among games that were won


KeySchemes = tuple[str, ...]
"""The keys of whoever plays one side of a game. The bot has none."""

PERSON: KeySchemes = ("modern",)
BOT: KeySchemes = ()


class Mode(NamedTuple):
    aim: Aim
    rank: Rank | None  # None if it has no best list
    options: Mapping[str, Option]
    rules: Callable[..., Rules]  # takes the options by name
    seats: tuple[KeySchemes, ...] = (PERSON,)
    editable: bool = False  # it has undo, painting and fumens
    open_ended: bool = False  # the player chooses its goal, and can name and keep its rules
    console: bool = False  # it pauses, restarts and ends as the original console game does
    online: bool = False  # it is played in a room, whose setup gives the seats

    @property
    def players(self) -> int:
        """The fewest."""
        return len(self.seats) + self.online

    @property
    def shares_keyboard(self) -> bool:
        return len(self.seats) > 1 and BOT not in self.seats

    @property
    def alone(self) -> "Mode":
        """The mode for one player with the usual keys, to play on from a position in a match."""
        return self if self.players == 1 else self._replace(seats=(PERSON,), online=False)

    @property
    def drill(self) -> bool:
        """Whether it sets targets, and scores the percentage of clean attempts."""
        return self.aim is Aim.FINESSE

    @property
    def challengeable(self) -> bool:
        """Whether a friend can be dealt the same game, and the results compared."""
        return self.players == 1 and self.rank is not None

    @property
    def watchable(self) -> bool:
        """Whether it is worth watching the bot play."""
        return self.players == 1 and not (self.editable or self.drill)


def _practice_rules(gravity: int, auto_garbage: int) -> Rules:
    """Garbage by the clock waits, rises and is cancelled as an opponent's is."""
    rules, every = _STEADY if gravity else UNTIMED, auto_garbage * 1000 * MS
    return rules._replace(garbage=_VERSUS.garbage._replace(every=every)) if every else rules


def _room_rules(**chosen: int) -> Rules:
    rules = options.custom_rules(**chosen, most_pieces=0)
    return rules._replace(garbage=_VERSUS.garbage._replace(every=rules.garbage.every))


_STEADY = MODERN._replace(levels=Levels())
_TIMED = _STEADY._replace(countdown=options.COUNTDOWN)
_VERSUS = _TIMED._replace(garbage=GarbageRules(per_lock=8, cancels=True))
UNTIMED = _STEADY.without_clock()  # of Practice, Finesse and all exercises
_match_rules = partial(options.with_rule_options, _VERSUS)
_stated = partial(Option, always_stated=True)
_BOT_LEVEL = _stated(range(1, BOT_LEVELS + 1), 1)
_ROUNDS = _stated((1, 2, 3, 5, 7), 1)
# Tenths of a piece a second, in place of the speed of the bot's level.
_PACE = Option((0, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 45, 50), 0)
_ROOM_OPTIONS = [name for name in CUSTOM_OPTIONS if name != "most_pieces"]  # The slowest would win.

MODES = {
    "classic": Mode(
        Aim.SURVIVE,
        Rank.SCORE,
        {"ghost": SWITCH, "speed_up": SWITCH},
        options.classic_rules,
        (("classic",),),
        console=True,
    ),
    "marathon": Mode(
        Aim.SCORE,
        Rank.SCORE,
        {"lines": _stated((150, 0), 150), "level": _stated(range(1, 16), 1)},
        lambda lines, level: MODERN._replace(
            levels=modern_levels(level), goal=Goal(lines=lines or NEVER)
        ),
    ),
    "sprint": Mode(
        Aim.CLEAR,
        Rank.TIME,
        {"lines": _stated((20, 40, 100), 40)},
        lambda lines: _TIMED._replace(goal=Goal(lines=lines)),
    ),
    "ultra": Mode(Aim.SCORE, Rank.SCORE, {}, lambda: _TIMED._replace(goal=Goal(time=120_000 * MS))),
    "dig": Mode(
        Aim.DIG,
        Rank.TIME,
        {"rows": _stated((10, 18, 100), 10)},
        lambda rows: _TIMED._replace(garbage=GarbageRules(rows, on_field=10), goal=Goal(dug=rows)),
    ),
    "zen": Mode(Aim.SURVIVE, Rank.SCORE, {}, lambda: _STEADY._replace(endless=True)),
    "retro": Mode(
        Aim.SCORE,
        Rank.SCORE,
        {"level": _stated(range(20), 0)},
        lambda level: RETRO._replace(levels=retro_levels(level)),
    ),
    "master": Mode(Aim.SCORE, Rank.SCORE, {}, lambda: MASTER),
    "custom": Mode(Aim.SCORE, Rank.SCORE, CUSTOM_OPTIONS, options.custom_rules, open_ended=True),
    "practice": Mode(
        Aim.SCORE,
        None,
        # The seconds from one row of garbage to the next.
        {"gravity": _stated((0, 1), 0), "auto_garbage": Option((0, 10, 5, 3, 2, 1), 0)},
        _practice_rules,
        seats=(("modern", "practice", "editing"),),
        editable=True,
    ),
    "finesse": Mode(
        Aim.FINESSE,
        Rank.SCORE,
        {},
        lambda: UNTIMED._replace(actions=MODERN.actions - {Action.HOLD}, previews=0),
    ),
    "versus": Mode(
        Aim.ATTACK,
        Rank.TIME,
        {
            "bot": _BOT_LEVEL,  # It plays where there is no rival.
            "rival": Option((*range(RIVAL_COUNT + 1), DOUBLE), 0, is_setting=False),
            "handicap": Option((0, HEAD_START), 0, is_setting=False),
            "rounds": _ROUNDS,
            **RULE_OPTIONS,
            "pace": _PACE,
        },
        _match_rules,
        seats=(PERSON, BOT),
    ),
    "duel": Mode(
        Aim.ATTACK,
        None,
        # Rows of garbage at the start: for the first player if negative, else for the second.
        {"rounds": _ROUNDS, "handicap": _stated((-8, -4, 0, 4, 8), 0), **RULE_OPTIONS},
        _match_rules,
        seats=(("duel_1",), ("duel_2",)),
    ),
    "online": Mode(
        Aim.ATTACK,
        None,
        {"rounds": _ROUNDS}
        | {name: CUSTOM_OPTIONS[name]._replace(is_setting=False) for name in _ROOM_OPTIONS},
        _room_rules,
        online=True,
    ),
}


class Start(NamedTuple):
    """A position to begin from, in place of an empty field."""

    board: tuple[str, ...] = ()
    queue: str = ""
    hold: str = ""
    chain: Chain = NO_CHAIN


class Double(NamedTuple):
    """The figures of a real player, for a rival to match."""

    piece_ms: int = 0
    attack: int = 0  # rows in 1,000 pieces
    digging: int = 0  # rows in 1,000 pieces with garbage on the field


class RoomSeat(NamedTuple):
    handicap: int = 0  # one of `HANDICAPS`
    rival: int = 0  # the number of the rival who plays it, or 0 for a person


class Setup(NamedTuple):
    """All that decides a game besides its inputs. Make one with `Setup.of`."""

    mode: str
    options: Mapping[str, int]
    seed: int
    handlings: tuple[Handling, ...]  # one for each player
    start: Start = Start()
    challenger: Result | None = None  # in a challenge, what a friend made of the same pieces
    focus: tuple[Place, ...] = ()  # in a drill, the placements that this player often faults
    revision: int = REVISION  # of the rules
    double: Double | None = None
    room: tuple[RoomSeat, ...] = ()  # one for each player, if the mode is online
    flight: int = FLIGHT_MS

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
        known, players, room = MODES[mode].options, MODES[mode].players, tuple[RoomSeat, ...]()
        if MODES[mode].online:
            room = (RoomSeat(),) * (players := min(max(len(handlings), players), MOST_SEATS))
        chosen = {name: option.default for name, option in known.items()} | dict(options or {})
        for name, value in chosen.items():
            if name not in known or type(value) is not int or value not in known[name].values:
                raise ValueError(f"{mode} has no option {name}={value!r}")
        return cls(mode, chosen, seed, (*handlings, *[Handling()] * players)[:players], room=room)

    @classmethod
    def of_variant(cls, mode: str, variant: str) -> "Setup":
        """The reverse of `variant`. Raises ValueError for rules that this version lacks."""
        pairs = (pair.split("=") for pair in variant.split())
        setup = cls.of(mode, options={name: int(value) for name, value in pairs})
        return setup if "bot=" in variant or setup.rival else setup.against_external_bot()

    def against_external_bot(self) -> "Setup":
        """The match without a bot's level. The command stays out, so that no file can run one."""
        return self._replace(options={k: v for k, v in self.options.items() if k != "bot"})

    def against(self, rival: int | Double) -> "Setup":
        """The match against the rival of that number, or against a double."""
        number, double = (DOUBLE, rival) if isinstance(rival, Double) else (rival, None)
        options = {**self.options, "bot": 1, "pace": 0, "handicap": 0, "rival": number}
        return self._replace(options=options, double=double)

    @property
    def rival(self) -> int:
        return self.options.get("rival", 0)

    @property
    def head_start(self) -> bool:
        """Whether the rival plays under a handicap."""
        return bool(self.rival and self.options["handicap"])

    def with_head_start(self, rows: int) -> "Setup":
        return self._replace(options={**self.options, "handicap": rows})

    @property
    def has_unknown_opponent(self) -> bool:
        """An outside bot or a double may be of any strength, so a win over one is not ranked."""
        return self.has_external_bot or self.rival == DOUBLE

    @property
    def has_external_bot(self) -> bool:
        return BOT in self.spec.seats and "bot" not in self.options

    @property
    def spec(self) -> Mode:
        return MODES[self.mode]

    @property
    def rules(self) -> Rules:
        return as_of(self.revision, self.spec.rules(**self.options))

    @property
    def rules_by_seat(self) -> list[Rules]:
        """A match's rules, with each player's handicap."""
        rules, rows = self.rules, self.options.get("handicap", 0)
        garbage = rules.garbage
        garbages = [garbage._replace(supply=max(each, 0)) for each in (-rows, rows)]
        if self.room:
            own = 60_000 * MS // garbage.every  # The rules may let rows rise for everyone.
            rates = (own + seat.handicap if seat.handicap else 0 for seat in self.room)
            garbages = [garbage._replace(every=60_000 * MS // n) if n else garbage for n in rates]
        return [rules._replace(garbage=each) for each in garbages]

    @property
    def seats(self) -> tuple[KeySchemes, ...]:
        return tuple(BOT if seat.rival else PERSON for seat in self.room) or self.spec.seats

    @property
    def position(self) -> Position:
        """Where the game begins."""
        board, queue, hold, chain = self.start
        return opening(self.rules, self.seed, queue, board, hold)._replace(chain=chain)

    @property
    def rank(self) -> Rank | None:
        return Rank.TIME if self._is_chosen_race else self.spec.rank

    @property
    def aim(self) -> Aim:
        return Aim.CLEAR if self._is_chosen_race else self.spec.aim

    @property
    def _is_chosen_race(self) -> bool:
        """A goal of lines with no time limit is ranked and played as Sprint is."""
        chosen = self.options
        return self.spec.open_ended and bool(chosen["goal_lines"]) and not chosen["goal_seconds"]

    @property
    def players(self) -> int:
        return len(self.handlings)

    @property
    def is_prepared(self) -> bool:
        """Whether its field or pieces could be known in advance. It then enters no best list."""
        return self.start != Start() or self.challenger is not None

    @property
    def stated_options(self) -> dict[str, int]:
        """The options that a file must name. A new option therefore changes no old file."""
        known = self.spec.options
        implied = {name: each.default for name, each in known.items() if not each.always_stated}
        implied |= {"bot": 1} if self.rival else {}
        return {name: value for name, value in self.options.items() if value != implied.get(name)}

    @property
    def variant(self) -> str:
        """The stated options as text.

        >>> Setup.of("marathon", options={"level": 5}).variant
        'level=5 lines=150'
        """
        return " ".join(f"{name}={value}" for name, value in sorted(self.stated_options.items()))

    @property
    def contest(self) -> tuple[str, str]:
        """Games with the same contest have the same rules, and share a best list."""
        return self.mode, self.variant

    def challenge_rank(self, result: Result) -> tuple[int, ...]:
        """A result's rank in a challenge; the higher wins. Unfinished races go by their lines."""
        if self.rank is Rank.TIME:
            return (1, -result.ms) if result.won else (0, result.lines)
        if self.spec.drill and result.won:  # many reach 100%, so the time settles a tie
            return 1, result.score, -result.ms
        return 0, result.score
