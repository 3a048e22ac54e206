"""What a file holds, in today's layout and in the old one: its streams, and their events."""

import gc
import json
from datetime import UTC, datetime
from typing import NamedTuple

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.inputs import Action
from blocks_tk.storage import ini
from blocks_tk.storage.entries import LAST_DATE
from blocks_tk.storage.values import InvalidValue, find, number, part, require, whole

EXTENSIONS = (".ttr", ".ttrm")
MAX_NESTING = 32
MAX_CONTAINERS = 1_000_000
MAX_ROUNDS = 100
MAX_PLAYERS = 2

KINDS = {"league": "league", "40l": "sprint", "blitz": "blitz"}
_QUICK_PLAY = ("zenith", "zenithex")
_TELLING_KEYS = ('"gamemode"', '"gametype"', '"events"')
FRAMES_A_SECOND = 60
MAX_EVENTS = 200_000
MAX_MINUTES = 60
MAX_ATTACK = 10_000

_KEYS = {
    "moveLeft": Action.LEFT,
    "moveRight": Action.RIGHT,
    "softDrop": Action.SOFT_DROP,
    "hardDrop": Action.HARD_DROP,
    "rotateCW": Action.ROTATE_CW,
    "rotateCCW": Action.ROTATE_CCW,
    "rotate180": Action.ROTATE_180,
    "hold": Action.HOLD,
}
_LAST_COLUMN = 9


class StreamJson(NamedTuple):
    """One stream's JSON, not yet checked. What the file lacks is None."""

    name: object = None
    events: object = None
    options: object = None
    totals: object = None
    ending: object = None
    board: object = None
    ms: object = None  # the time of a solo game, as the player was shown it


class Document(NamedTuple):
    kind: str
    date: int
    is_old: bool
    rounds: list[list[StreamJson]]  # each has the players in the order of the first


def is_tetrio(data: bytes) -> bool:
    """Whether `data` is meant as a TETR.IO replay, however damaged. Nothing is parsed."""
    if not ini.decode(data[:1024]).lstrip().startswith("{"):
        return False
    text = ini.decode(data)
    return any(key in text for key in _TELLING_KEYS)


def load(data: bytes) -> Document:
    root = _parsed(data)
    is_old = find(root, "replay") is None
    if is_old and find(root, "data") is None:
        raise Refusal("This file is not a TETR.IO replay.")
    mode = str(find(root, "gametype" if is_old else "gamemode"))
    if mode in _QUICK_PLAY:
        raise Refusal(
            "This is a game of Quick Play (Zenith). Blocks cannot read that mode, "
            "which has its own rules for pieces and garbage."
        )
    rounds = find(root, "data") if is_old else find(root, "replay", "rounds")
    if isinstance(rounds, list) and len(rounds) > MAX_ROUNDS:
        raise Refusal("This match has more than the limit of {n} rounds.", n=MAX_ROUNDS)
    try:
        date = _date(part(root, "ts", str))
        streams = _old_rounds(root) if is_old else _rounds(root)
        require(streams and streams[0], "rounds")
    except Refusal as cause:
        raise Refusal("This TETR.IO replay is damaged: {cause}.", cause=cause) from None
    if max(map(len, streams)) > MAX_PLAYERS:
        raise Refusal("This match has more than the limit of {n} players.", n=MAX_PLAYERS)
    kind = KINDS.get(mode, "custom")
    return Document(kind, date, is_old, [_seated(each, streams[0]) for each in streams])


def _parsed(data: bytes) -> object:
    if data.count(b"{") + data.count(b"[") > MAX_CONTAINERS:
        raise Refusal("This file has more than the limit of {n:,} JSON objects.", n=MAX_CONTAINERS)
    too_deep = Message("This file is nested deeper than the limit of {n} levels.", n=MAX_NESTING)
    try:
        root = json.loads(ini.decode(data))
    except RecursionError:
        raise Refusal(too_deep) from None
    except ValueError:
        raise Refusal(
            "This TETR.IO replay is cut short or damaged. Get a fresh copy of it."
        ) from None
    level = [root]
    for _ in range(MAX_NESTING):
        level = gc.get_referents(*level)  # what they all hold, found without a loop of ours
    if any(isinstance(each, dict | list) for each in level):
        raise Refusal(too_deep)
    return root


def _date(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InvalidValue("ts") from None
    seconds = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    require(0 <= seconds <= LAST_DATE, "ts")
    return seconds


def _rounds(root: object) -> list[list[StreamJson]]:
    replay = find(root, "replay")
    if find(replay, "rounds") is None:
        users = _players(find(root, "users"))
        return [[_parts(replay, find(users[0], "username") if users else None)]]
    return [
        [_parts(find(player, "replay"), find(player, "username")) for player in _players(players)]
        for players in part(replay, "rounds", list)
    ]


def _parts(stream: object, name: object) -> StreamJson:
    totals, ending = find(stream, "results", "stats"), find(stream, "results", "gameoverreason")
    events, options = find(stream, "events"), find(stream, "options")
    return StreamJson(name, events, options, totals, ending, ms=find(totals, "finaltime"))


def _old_rounds(root: object) -> list[list[StreamJson]]:
    data = find(root, "data")
    if not isinstance(data, list):
        name, ms = find(root, "user", "username"), find(root, "endcontext", "finalTime")
        return [[_old_parts(data)._replace(name=name, ms=ms)]]
    return [[_old_parts(stream) for stream in _players(find(each, "replays"))] for each in data]


def _old_parts(stream: object) -> StreamJson:
    events = find(stream, "events")
    listed = events if isinstance(events, list) else []
    first, last = (
        next((event.get("data") for event in listed if find(event, "type") == kind), None)
        for kind in ("full", "end")
    )
    # The last event has options too, but as they had grown by the end of the game.
    options, export = find(first, "options"), find(last, "export")
    totals, board = find(export, "stats"), find(export, "game", "board")
    name, ending = find(options, "username"), find(last, "reason")
    return StreamJson(name, events, options, totals, ending, board)


def _players(value: object) -> list[object]:
    """One more than the limit is enough to refuse the file."""
    return value[: MAX_PLAYERS + 1] if isinstance(value, list) else []


def _seated(streams: list[StreamJson], first: list[StreamJson]) -> list[StreamJson]:
    """A round may list its players in either order. One name tells it, if the other is lost."""
    seats = [*streams, *[StreamJson()] * MAX_PLAYERS][:MAX_PLAYERS]

    def matches(order: list[StreamJson]) -> int:
        pairs = zip(order, first, strict=False)
        return sum(isinstance(a.name, str) and a.name == b.name for a, b in pairs)

    return max(seats, seats[::-1], key=matches)[: len(first)]


class KeyEvent(NamedTuple):
    frame: int
    subframe: float
    action: Action
    down: bool
    hoisted: bool  # the key was already down before the game began


class Arrival(NamedTuple):
    """An opponent's attack begins to wait."""

    frame: int
    name: int
    rows: int
    column: int | None  # of its hole, which only the oldest files state
    seen: int | None  # how many of our attacks the opponent had received when sending it


class Confirmation(NamedTuple):
    """The attack of this name may soon rise."""

    frame: int
    name: int


StreamEvent = KeyEvent | Arrival | Confirmation


def read_events(listed: object) -> tuple[list[StreamEvent], int]:
    """The events that matter, in the file's order, and the number of frames in the game."""
    if not isinstance(listed, list):
        raise InvalidValue("events")
    if len(listed) > MAX_EVENTS:
        raise Refusal("it has more than the limit of {n:,} events", n=MAX_EVENTS)
    events: list[StreamEvent] = []
    last = 0
    for item in listed:
        frame = whole(item, "frame")
        kind, data = item.get("type"), item.get("data")
        if frame > last and (last := frame) >= MAX_MINUTES * 60 * FRAMES_A_SECOND:
            raise Refusal("it is longer than the limit of {n} minutes", n=MAX_MINUTES)
        if kind == "end":
            return events, last + 1
        if kind in ("keydown", "keyup") and isinstance(data, dict):
            if (action := _KEYS.get(str(data.get("key")))) is not None:
                subframe, hoisted = number(data, "subframe", 1, 0), bool(data.get("hoisted"))
                events.append(KeyEvent(frame, subframe, action, kind == "keydown", hoisted))
        elif kind == "ige" and (message := _message(frame, data)):
            events.append(message)
    raise InvalidValue("end")


def _message(frame: int, data: object) -> Arrival | Confirmation | None:
    body = find(data, "data") if find(data, "type") == "ige" else data
    kind, attack = find(body, "type"), find(body, "data")
    if kind not in ("interaction", "interaction_confirm") or find(attack, "type") != "garbage":
        return None
    name = whole(body, "cid") if find(attack, "iid") is None else whole(attack, "iid")
    if kind == "interaction_confirm":
        return Confirmation(frame, name)
    column = None if find(attack, "column") is None else whole(attack, "column", _LAST_COLUMN)
    seen = None if find(attack, "ackiid") is None else whole(attack, "ackiid")
    return Arrival(frame, name, whole(attack, "amt", MAX_ATTACK), column, seen)
