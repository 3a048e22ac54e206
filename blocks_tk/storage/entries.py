"""A snapshot of a game, and its header: the JSON line of a replay file, with all but the inputs."""

import os
import time
from binascii import crc32
from typing import Any, NamedTuple, TypeVar

from blocks_tk.model import modes
from blocks_tk.model.drill import TARGETS
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import DOUBLE, MODES, Double, RoomSeat, Setup, Start
from blocks_tk.model.pieces import Place
from blocks_tk.model.played_game import ENDED, PLAYING, STATUSES
from blocks_tk.model.position import opening
from blocks_tk.model.recording import Recording, Replay
from blocks_tk.model.scoring import Chain
from blocks_tk.model.solo import Result
from blocks_tk.storage.values import InvalidValue, part, require
from blocks_tk.terminal import plain_name

MAX_QUEUE = 4000
DOUBLE_PIECE_MS = range(100, 10_001)
LAST_DATE = 32_000_000_000  # in the year 2984; Windows can show none much later
_LARGEST = 2**53
_BASIC_HANDLING = 3  # the first fields of a `Handling`; a file may leave out the rest
_Figures = TypeVar("_Figures", Result, Handling, Chain, Double, RoomSeat)


class Entry(NamedTuple):
    id: str  # also the name of its file
    date: int  # of the snapshot, in Unix seconds
    replay: Replay
    results: tuple[Result, ...]  # one for each player
    status: str  # a player can end a game that is not over
    resumed: bool
    assisted: bool
    digest: int  # of the final fields
    fumen: str = ""  # the one that is open in a Practice game
    page: int = 0  # of that fumen, from 0
    names: tuple[str, ...] = ()  # of the players of a match
    seat: int = 0  # of the player whose copy this is

    @classmethod
    def of(
        cls, recording: Recording, id: str | None = None, status: str | None = None, **fields: Any
    ) -> "Entry":
        results, digest = outcome(recording)
        id = id or new_id(recording.setup.mode)
        status = status or (ENDED if recording.game.over else PLAYING)
        entry = cls(id, int(time.time()), recording.replay(), results, status, False, False, digest)
        return entry._replace(**fields)

    @property
    def mode(self) -> str:
        return self.replay.setup.mode

    @property
    def is_blank(self) -> bool:
        """The player has placed, painted and pasted nothing, so there is nothing to lose."""
        return not (self.results[self.seat].pieces or self.replay.setup.start.board or self.fumen)


def new_id(mode: str) -> str:
    """Ids sort by time, and no two copies of the game make the same one."""
    seconds, micros = divmod(time.time_ns() // 1000, 10**6)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{stamp}-{micros:06}{os.urandom(3).hex()}-{mode}"


def outcome(recording: Recording) -> tuple[tuple[Result, ...], int]:
    """Each player's result, and a digest of the fields."""
    game = recording.game
    fields = "|".join("/".join(model.position.grid.rows) for model in game.players)
    return tuple(map(game.result, range(len(game.players)))), crc32(fields.encode())


def header_of(entry: Entry) -> dict[str, object]:
    return {
        **fields_of_setup(entry.replay.setup),
        "length": entry.replay.length,
        "date": entry.date,
        "status": entry.status,
        "resumed": entry.resumed,
        "assisted": entry.assisted,
        "results": [result._asdict() for result in entry.results],
        "digest": entry.digest,
        **({"fumen": entry.fumen, "page": entry.page} if entry.fumen else {}),
        **({"names": entry.names, "seat": entry.seat} if entry.names else {}),
    }


def fields_of_setup(setup: Setup) -> dict[str, object]:
    start, chain = setup.start, setup.start.chain._asdict()
    room = {"room": [seat._asdict() for seat in setup.room], "flight": setup.flight}
    if not start.chain.streak:  # a missing one reads as 0
        del chain["streak"]
    return {
        "rules": setup.revision,
        "mode": setup.mode,
        "options": setup.stated_options,
        "seed": setup.seed,
        "handlings": list(map(_stated, setup.handlings)),
        "start": start._asdict() | {"chain": chain},
        **({"rival": setup.challenger._asdict()} if setup.challenger else {}),
        **({"focus": setup.focus} if setup.focus else {}),
        **({"outside": True} if setup.has_external_bot else {}),
        **({"double": setup.double._asdict()} if setup.double else {}),
        **(room if setup.room else {}),
    }


def entry_of(id: str, header: dict[str, Any], log: bytes) -> Entry:
    """The reverse of `header_of`. Raises InvalidValue for the first bad field."""
    setup = setup_of_fields(header)
    results = tuple(_like(Result(), item) for item in part(header, "results", list))
    require(len(results) == len(setup.handlings), "results")
    date, status = count(header, "date"), part(header, "status", str)
    require(date <= LAST_DATE, "date")
    require(status in STATUSES, "status")
    replay = Replay(setup, log, count(header, "length"))
    resumed, assisted = part(header, "resumed", bool), part(header, "assisted", bool)
    assisted = assisted or setup.is_prepared
    entry = Entry(id, date, replay, results, status, resumed, assisted, count(header, "digest"))
    if "names" in header:
        names, seat = part(header, "names", list), count(header, "seat")
        require(len(names) == len(results) > seat and {*map(type, names)} == {str}, "names")
        entry = entry._replace(names=tuple(map(plain_name, names)), seat=seat)
    if "fumen" in header:
        return entry._replace(fumen=part(header, "fumen", str), page=count(header, "page"))
    return entry


def count(values: object, name: str) -> int:
    value = part(values, name, int)
    require(0 <= value <= _LARGEST, name)
    return value


def setup_of_fields(header: dict[str, Any]) -> Setup:
    """The reverse of `fields_of_setup`. Raises InvalidValue for the first bad field."""
    mode, options = part(header, "mode", str), part(header, "options", dict)
    require(mode in MODES, "mode")
    seed, items = part(header, "seed", int), part(header, "handlings", list)
    try:
        handlings = tuple(map(handling_of, items))
    except ValueError:
        raise InvalidValue("handlings") from None
    try:
        setup = Setup.of(mode, seed, options, handlings)
    except ValueError:
        raise InvalidValue("options") from None
    require(len(items) == setup.players, "handlings")
    setup = setup._replace(revision=count(header, "rules"))
    require(setup.revision > setup.spec.online, "rules")  # Rooms came with the second revision.
    if setup.spec.online:
        setup = _with_room(setup, header)
    if "rival" in header:
        require(setup.spec.challengeable, "rival")
        setup = setup._replace(challenger=_like(Result(), header["rival"]))
    if "focus" in header:
        setup = setup._replace(focus=_focus(setup, part(header, "focus", list)))
    if "outside" in header:
        setup = setup.against_external_bot()
        require(header["outside"] is True and setup.has_external_bot and not setup.rival, "outside")
    if setup.rival == DOUBLE:
        setup = setup._replace(double=(double := _like(Double(), part(header, "double", dict))))
        require(double.piece_ms in DOUBLE_PIECE_MS, "double")
    return setup._replace(start=_start(setup, part(header, "start", dict)))


def _with_room(setup: Setup, header: dict[str, Any]) -> Setup:
    room = tuple(_like(RoomSeat(), item) for item in part(header, "room", list))
    known = [s for s in room if s.handicap in modes.HANDICAPS and s.rival <= modes.RIVAL_COUNT]
    require(len(room) == len(known) == setup.players, "room")
    require(modes.FLIGHT_MS <= count(header, "flight") <= modes.LONGEST_FLIGHT_MS, "flight")
    return setup._replace(room=room, flight=header["flight"])


def _focus(setup: Setup, items: list[object]) -> tuple[Place, ...]:
    geometry = setup.rules.geometry
    places = {
        str([kind, turn, x]): (kind, turn, x)
        for kind, shapes in geometry.shapes.items()
        for turn, shape in enumerate(shapes)
        for x in range(geometry.width - shape.width + 1)
    }
    asked = [str(item) for item in items]
    require(setup.spec.drill and len(asked) <= TARGETS and places.keys() >= {*asked}, "focus")
    return tuple(places[each] for each in asked)


def handling_of(values: object) -> Handling:
    """Raises ValueError."""
    optional = dict(list(Handling()._asdict().items())[_BASIC_HANDLING:])
    return _like(Handling(), optional | values if isinstance(values, dict) else values)


def _stated(handling: Handling) -> dict[str, object]:
    is_basic = handling == Handling(*handling[:_BASIC_HANDLING])
    return dict(list(handling._asdict().items())[: _BASIC_HANDLING if is_basic else None])


def _start(setup: Setup, values: object) -> Start:
    board, chain = part(values, "board", list), part(values, "chain", dict)
    queue, hold = part(values, "queue", str), part(values, "hold", str)
    require(len(queue) <= MAX_QUEUE, "queue")
    if board or queue or hold:
        try:
            opening(setup.rules, setup.seed, queue, board, hold)
        except ValueError:
            raise InvalidValue("start") from None
    return Start(tuple(board), queue, hold, _like(Chain(), {"streak": 0} | chain))


def _like(example: _Figures, values: object) -> _Figures:
    """A tuple of flags and counts, each of the type that it has in `example`."""
    fields: list[Any] = [
        part(values, name, bool) if type(sample) is bool else count(values, name)
        for name, sample in example._asdict().items()
    ]
    return type(example)(*fields)
