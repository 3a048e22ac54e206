"""The kinds of event in the training log, and the values that this version can use in each.

A later version may write other faults, themes, lessons and options.
"""

import re
from collections.abc import Callable
from typing import Any

from blocks_tk.model.modes import MODES, Setup
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.rulesets import MODERN
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training.content import REMEDIES, THEMES, lesson
from blocks_tk.training.openers.outline import places_of

_Check = Callable[[Any], object]
"""Checks a field: it returns something false, or raises, for a value that cannot be used."""


def _text(pattern: str = "(?s).*") -> _Check:
    return lambda value: re.fullmatch(pattern, value)


def _number(least: int = 0, most: int = 10**9) -> _Check:
    return lambda value: type(value) is int and least <= value <= most


def _flag(value: object) -> bool:
    return type(value) is bool


def _origin(origin: LogEvent) -> object:
    """An imported game's rules are checked when the mistake is served."""
    return origin["mode"] in MODES and Setup.of(origin["mode"], options=origin.get("options"))


def _outline(text: str) -> object:
    return _ROWS(text) and places_of(text)


def _placements(faults: list[Any]) -> bool:
    geometry = MODERN.geometry
    return type(faults) is list and all(
        _COUNT(turn)
        and _COUNT(count)
        and _number(0, geometry.width - geometry.shapes[kind][turn].width)(x)
        for kind, turn, x, count in faults
    )


_ANY_TEXT, _COUNT = _text(), _number()
_ROWS = _text(f"[.Xt{KINDS}]{{10}}(/[.Xt{KINDS}]{{10}})*")
_FIELDS: dict[str, dict[str, _Check]] = {
    "lesson": {"id": lesson},
    "lesson step": {"id": lesson, "step": _COUNT},
    "stage": {"id": _ANY_TEXT, "stars": _number(0, 3), "head_start": _flag},
    "puzzle": {
        "id": _ANY_TEXT,
        "theme": THEMES.get,
        "rating": _number(0, 10_000),
        "solved": _flag,
        "daily": _flag,
    },
    "puzzle mended": {"id": _ANY_TEXT},
    "opener": {"id": _ANY_TEXT, "solved": _flag},
    "opener added": {
        "id": _ANY_TEXT,
        "name": _ANY_TEXT,
        "number": _COUNT,
        "form": lambda form: type(form) is list and form and all(map(_outline, form)),
        "first_bags": _COUNT,
        "proof": _text(f"[{KINDS}]{{7,}}"),
    },
    "opener removed": {"id": _ANY_TEXT},
    "review": {},  # Older releases counted faults in these.
    **{
        kind: {"ids": lambda ids: type(ids) is list and all(map(_ANY_TEXT, ids))}
        for kind in ("mistakes removed", "mistakes restored", "mistakes checked")
    },
    "mistake": {"id": _ANY_TEXT, "fault": REMEDIES.get, "title": _ANY_TEXT, "origin": _origin},
    "recall": {"id": _ANY_TEXT, "solved": _flag},
    "finesse": {"faults": _placements},
    "drill": {"skill": _ANY_TEXT, "figure": lambda n: type(n) is float and 0 <= n < 1000},
}


def is_known(event: LogEvent) -> bool:
    try:
        fields = _FIELDS[event["kind"]].items()
        return bool(_COUNT(event["day"])) and all(check(event[name]) for name, check in fields)
    except (LookupError, TypeError, ValueError, AttributeError):
        return False


def removed_mistakes(log: TrainingLog, only_misfiled: bool = False) -> set[str]:
    latest = {id: e for e in log.of("mistakes removed", "mistakes restored") for id in e["ids"]}
    removed = (id for id, event in latest.items() if event["kind"] == "mistakes removed")
    return {id for id in removed if latest[id].get("misfiled") or not only_misfiled}
