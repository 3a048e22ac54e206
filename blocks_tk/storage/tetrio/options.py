"""A stream's options, under the file's own names. A file may leave out any that has its default."""

import json
from typing import Any, NamedTuple, TypeVar

from blocks_tk.i18n import Message, Refusal
from blocks_tk.storage.tetrio.values import find, invalid, number, whole

INSTANT_SOFT_DROP = 41

# Any other value of these changes the game in a way that is not played here.
_SUPPORTED: dict[str, tuple[object, ...]] = {
    "boardwidth": (10,),
    "boardheight": (20,),
    "kickset": ("SRS+",),
    "bagtype": ("7-bag", "7bag"),
    "are": (0,),
    "lineclear_are": (0,),
    "combotable": ("multiplier",),
    "garbageentry": ("instant",),
    "garbageblocking": ("combo blocking",),
    "stock": (0,),
    "spinbonuses": ("T-spins", "all-mini", "all-mini+"),
    "survivalmode": ("none",),
    "map": ("",),
    "garbageholesize": (1,),
    "messiness_change": (1,),
    "messiness_inner": (0,),
    "messiness_timeout": (0,),
    "roundmode": ("down",),
    "garbagecapincrease": (0,),
    "allclear_b2b": (0, 1),
    "display_hold": (True,),
    "infinitemovement": (False,),
    "infinite_movement": (False,),
    "infinite_hold": (False,),
    "can_undo": (False,),
    "usebombs": (False,),
    "messiness_nosame": (False,),
    "room_handling": (False,),
}
_LONGEST_VALUE = 30  # characters of a refused value that are shown
_MOST = 1000  # for any number but a time
_TIMES = {"gmargin", "garbagemargin", "locktime", "garbagespeed", "objective_time"}


class Handling(NamedTuple):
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
    """Times are in frames. An increase is for each second after its margin has passed."""

    g: float = 0.02  # rows a frame
    gincrease: float = 0.0
    gmargin: float = 0.0
    levels: bool = False  # gravity follows from the next three, in place of `g`
    levelspeed: float = 1.0
    gbase: float = 0.8
    gspeed: float = 0.007
    locktime: float = 30.0
    lockresets: int = 15
    allow180: bool = False
    no_szo: bool = False
    spinbonuses: str = "T-spins"
    clutch: bool = True
    nextcount: int = 5
    hasgarbage: bool = False
    garbagespeed: float = 20.0
    garbagecap: int = 8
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
    allclear_garbage: int = 10
    allclear_b2b: int = 0
    objective_type: str = "none"
    objective_count: int = 0
    objective_time: int = 0  # in milliseconds


_Fields = TypeVar("_Fields", Handling, Options)


def read_options(values: object, kind: str) -> tuple[Options, Handling]:
    """`kind` is that of the file, and gives the goal where the options state none."""
    if not isinstance(values, dict):
        raise invalid("options")
    for name, supported in _SUPPORTED.items():
        if (value := values.get(name)) is not None and value not in supported:
            shown = json.dumps(value)[:_LONGEST_VALUE]
            raise Refusal(
                Message("Blocks cannot play its option {name} = {value}", name=name, value=shown)
            )
    # The old layout keeps the goal in an object, and has a flag for `passthrough`.
    values = {
        f"objective_{name}": find(values, "objective", name) for name in ("type", "count", "time")
    } | values
    if isinstance(values.get("passthrough"), bool):
        values["passthrough"] = "full" if values["passthrough"] else "limited"
    options = _filled(_DEFAULTS.get(kind, Options()), values)
    return options, _filled(Handling(), values.get("handling"))


_DEFAULTS = {
    "sprint": Options(objective_type="lines", objective_count=40),
    "blitz": Options(objective_type="timed", objective_time=120_000),
}


def _filled(defaults: _Fields, values: object) -> _Fields:
    return type(defaults)(*(_value(values, *field) for field in defaults._asdict().items()))


def _value(values: object, name: str, default: object) -> Any:
    """The option `name`, which must be of the same type as its default."""
    value, most = find(values, name), 2**31 if name in _TIMES else _MOST
    if value is None:
        return default
    if type(default) in (int, float):
        return (whole if type(default) is int else number)(values, name, most)
    if type(value) is not type(default):
        raise invalid(name)
    return value
