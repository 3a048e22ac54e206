"""A stream's options, under the file's own names. A file may leave out any that has its default."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from blocks_tk.i18n import Refusal
from blocks_tk.storage.values import InvalidValue, find, number, part, require, whole

INSTANT_SOFT_DROP = 41

_MOST = 1000  # for any number but those of `_LARGE`
_TIMES = {"gmargin", "garbagemargin", "locktime", "garbagespeed", "objective_time"}
_LARGE = {*_TIMES, "levelstaticspeed"}
_NAMES_TODAY = {"gbase": "levelgbase", "gspeed": "levelgspeed"}
# Each name has the values that Blocks can play and judge, and any other is refused by name.
# The totals are no guard against these: the keys of a game on an invisible field still add up.
SUPPORTED: dict[str, tuple[object, ...]] = {
    # The field, and what the player saw of it
    "boardwidth": (10,),
    "boardheight": (20,),
    "boardbuffer": (20,),
    "map": ("",),
    "invisible": (False,),
    "master_invisible": (False,),
    # Pieces and their movement
    "bagtype": ("7-bag", "7bag"),
    "kickset": ("SRS+",),
    "display_hold": (True,),
    "infinite_hold": (False,),
    "infinitemovement": (False,),
    "infinite_movement": (False,),
    "inverted": (False,),
    "are": (0,),
    "lineclear_are": (0,),
    "masterlevels": (False,),
    "room_handling": (False,),
    # Attack
    "spinbonuses": ("T-spins", "all-mini", "all-mini+"),
    "combotable": ("multiplier",),
    "roundmode": ("down",),
    "b2bextras": (False,),
    "allclear_b2b": (0, 1),
    "allclear_b2b_sends": (True,),
    "allclear_b2b_dupes": (False,),
    "allclear_charges": (False,),
    "garbageattackcap": (0,),
    # Garbage that waits
    "passthrough": ("zero", "limited", "consistent", "full"),
    "garbageblocking": ("combo blocking",),
    "garbageabsolutecap": (0,),
    "garbagephase": (0,),
    "garbagequeue": (False,),
    "receivemultiplier": (1,),
    "cancelmultiplier": (1,),
    "shielded": (0,),
    # Garbage that rises
    "garbageentry": ("instant",),
    "garbagecapincrease": (0,),
    "garbageholesize": (1,),
    "garbagefavor": (0,),
    "messiness_change": (1,),
    "messiness_inner": (0,),
    "messiness_timeout": (0,),
    "messiness_nosame": (False,),
    "messiness_center": (False,),
    "usebombs": (False,),
    "void_holes": (0,),
    # Other kinds of game
    "survivalmode": ("none",),
    "objective_type": ("none", "lines", "timed"),
    "stock": (0,),
    "infinite_stock": (False,),
    "can_undo": (False,),
    "tutorial": (False,),
    "usezenconfig": (False,),
    "zenlevels": (False,),
}
SUPPORTED_HANDLING = dict.fromkeys(("irs", "ihs"), ("off", "tap", "hold"))
QUICK_PLAY = (
    "zenith",
    "zenith_allspin",
    "zenith_ally",
    "zenith_allyexpert",
    "zenith_doublehole",
    "zenith_duo",
    "zenith_expert",
    "zenith_gravity",
    "zenith_invisible",
    "zenith_messy",
    "zenith_mods",
    "zenith_volatile",
    "TEMP_zenith_grace",
    "TEMP_zenith_rng",
)

# Each of these does nothing unless the other option is set.
_NEEDS = {
    "masterlevels": "levels",
    "allclear_b2b_sends": "allclear_b2b",
    "allclear_b2b_dupes": "allclear_b2b",
}
_LONGEST_VALUE = 30  # characters of a refused value that are shown


class FrameHandling(NamedTuple):
    """The player's own settings. Times are in frames."""

    das: float = 10.0
    arr: float = 2.0
    dcd: float = 0.0  # how much of the auto shift's charge a turn or a new piece takes away
    sdf: float = 6.0  # soft drop, as a multiple of gravity
    safelock: bool = True  # a hard drop is ignored just after a piece locks by itself
    cancel: bool = False  # letting go of one direction empties the other's charge
    may20g: bool = True  # an instant soft drop also acts between two shifts
    irs: str = "off"  # "hold" lets a held key turn a new piece
    ihs: str = "off"  # and likewise hold it


class Options(NamedTuple):
    """Times are in frames. An increase is for each second after its margin has passed.

    A kept mistake stores the fields that differ from their defaults. So a field keeps its name and
    its default, and the default of a new field leaves the rules as they were.
    """

    g: float = 0.02  # rows a frame
    gincrease: float = 0.0
    gmargin: float = 0.0
    gravitymay20g: bool = True  # without it, even the highest gravity takes time
    levels: bool = False  # gravity follows from the next six, in place of `g`
    startinglevel: int = 1
    levelspeed: float = 1.0
    levelstatic: bool = False  # every level has `levelstaticspeed` lines
    levelstaticspeed: int = 10
    gbase: float = 0.8
    gspeed: float = 0.007
    locktime: float = 30.0
    lockresets: int = 15
    allow180: bool = False
    allow_harddrop: bool = True
    no_szo: bool = False
    spinbonuses: str = "T-spins"
    clutch: bool = True
    nolockout: bool = True  # a piece may lock wholly above the visible rows
    nextcount: int = 5
    display_next: bool = True
    display_shadow: bool = True  # the ghost
    hasgarbage: bool = False
    garbagespeed: float = 20.0
    garbagecap: int = 8
    garbagecapmax: int = _MOST  # the lower of the two caps holds
    garbagemultiplier: float = 1.0
    garbageincrease: float = 0.0
    garbagemargin: float = 0.0
    garbagespecialbonus: bool = False
    passthrough: str = "zero"
    openerphase: int = 0
    b2bchaining: bool = False
    b2bcharging: bool = False
    b2bcharge_at: int = 4
    b2bcharge_base: int = 0
    allclears: bool = True  # without it, a perfect clear earns nothing
    allclear_garbage: int = 10
    allclear_b2b: int = 0
    objective_type: str = "none"
    objective_count: int = 0
    objective_time: int = 0  # in milliseconds


_Fields = TypeVar("_Fields", FrameHandling, Options)


def read_options(values: object, kind: str) -> tuple[Options, FrameHandling]:
    """`kind` is that of the file, and gives the goal where the options state none."""
    if not isinstance(values, dict):
        raise InvalidValue("options")
    # The old layout keeps the goal in an object, and has a flag for `passthrough`.
    goal = find(values, "objective")
    values = {f"objective_{key}": find(goal, key) for key in ("type", "count", "time")} | values
    if isinstance(values.get("passthrough"), bool):
        values["passthrough"] = "full" if values["passthrough"] else "limited"
    _refuse_unsupported(values)
    # A file that does not mention `nolockout` has the lock-out.
    options = filled(_DEFAULTS.get(kind, Options())._replace(nolockout=False), values)
    if options.levels and options.levelstatic:
        require(options.levelstaticspeed, "levelstaticspeed")
    return options, filled(FrameHandling(), values.get("handling"))


_DEFAULTS = {
    "sprint": Options(objective_type="lines", objective_count=40),
    "blitz": Options(objective_type="timed", objective_time=120_000),
}


def filled(defaults: _Fields, values: object) -> _Fields:
    return type(defaults)(*(_value(values, *field) for field in defaults._asdict().items()))


def _value(values: object, name: str, default: object) -> Any:
    """The option `name`, which must be of the same type as its default."""
    if find(values, today := _NAMES_TODAY.get(name, name)) is not None:
        name = today
    value, most = find(values, name), 2**31 if name in _LARGE else _MOST
    if value is None:
        return default
    if type(default) in (int, float):
        return (whole if type(default) is int else number)(values, name, most)
    return part(values, name, type(default))


def _refuse_unsupported(options: Mapping[str, object]) -> None:
    """Raises Refusal. Quick Play comes first, since it sets many of the other options."""
    for name, value in options.items():
        if (name in QUICK_PLAY and value) or (name, value) == ("bagtype", "zenith"):
            raise Refusal(
                "Blocks cannot play Quick Play (Zenith), to which its option {name} belongs",
                name=name,
            )
    _check(options, SUPPORTED)
    if isinstance(handling := options.get("handling"), dict):
        _check(handling, SUPPORTED_HANDLING)


def _check(options: Mapping[str, object], supported: Mapping[str, tuple[object, ...]]) -> None:
    for name, playable in supported.items():
        value, acts = options.get(name), name not in _NEEDS or options.get(_NEEDS[name])
        if acts and value is not None and value not in playable:
            shown = json.dumps(value)[:_LONGEST_VALUE]
            raise Refusal("Blocks cannot play its option {name} = {value}", name=name, value=shown)
