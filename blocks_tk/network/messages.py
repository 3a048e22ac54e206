"""What the sides of a room say to each other, and the limits on it. `docs/network.md` lists both.

Whatever reads a peer's message raises ValueError if it is not valid.
"""

import json
import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from blocks_tk.i18n import Message
from blocks_tk.storage.values import part, require
from blocks_tk.terminal import plain_name

PROTOCOL = 1
LONGEST_MESSAGE, LONGEST_NAME, MOST_WATCHERS = 16_384, 20, 8
GUEST_RATE, HOST_RATE = (64, 512), (128, 2048)  # messages a second, and at once
MOST_IN_PART = 480  # inputs, so that a part for each seat fits in one message

_EMOTES = Message("Good luck!"), Message("Well played!"), Message("Oops!"), Message("One more?")
EMOTES = dict(zip("1234", _EMOTES, strict=True))  # by the key that sends each
# Why a guest is out of a room. Only these names travel, so a peer can put no words on the screen.
CAUSES = {
    "closed": Message("The host has closed the room."),
    "refused": Message("The host did not let you in."),
    "removed": Message("The host has removed you from the room."),
    "full": Message("This room is full."),
    "secret": Message("This invitation is not the room's. Ask the host for it again."),
    "older": Message("The host has a newer version of Blocks. Update yours to join."),
    "newer": Message("The host has an older version of Blocks, and must update it."),
    "behind": Message("Your connection fell too far behind, so the room went on without you."),
    "broken": Message("The two games no longer agree, so you are out of the room."),
    "lost": Message("The connection to the host is lost."),
}

LANES = 0  # the kind of a binary message, and its first byte; no JSON can claim it
_ROUND, _PART = struct.Struct("!BH"), struct.Struct("!BIH")


class LanePart(NamedTuple):
    seat: int
    horizon: int  # No later input is earlier than this.
    inputs: Sequence[int]  # each is `ms << 5 | code`


def encode(kind: str, **fields: object) -> bytes:
    return json.dumps({"is": kind, **fields}, separators=(",", ":")).encode()


def encode_lanes(round: int, parts: Iterable[LanePart]) -> bytes:
    packed = (
        _PART.pack(seat, horizon, len(inputs)) + struct.pack(f"!{len(inputs)}I", *inputs)
        for seat, horizon, inputs in parts
    )
    return _ROUND.pack(LANES, round) + b"".join(packed)


def decode(data: bytes) -> dict[str, Any]:
    """The fields of a message. Its kind is under "is"."""
    try:
        if data.startswith(bytes([LANES])):
            return _lanes(data)
        fields: dict[str, Any] = json.loads(data)
    except (struct.error, RecursionError) as error:
        raise ValueError(error) from None
    part(fields, "is", str)
    return fields


def name_in(fields: object) -> str:
    name = short_name(part(fields, "name", str))
    require(name, "name")
    return name


def short_name(text: str) -> str:
    return plain_name(text)[:LONGEST_NAME].rstrip()


def _lanes(data: bytes) -> dict[str, Any]:
    (_mark, round), at, parts = _ROUND.unpack_from(data), _ROUND.size, []
    while at < len(data):
        seat, horizon, count = _PART.unpack_from(data, at)
        inputs = struct.unpack_from(f"!{count}I", data, at + _PART.size)
        parts.append(LanePart(seat, horizon, inputs))
        at += _PART.size + 4 * count
    return {"is": LANES, "round": round, "parts": parts}


class Allowance:
    """How much a peer may send. Each kilobyte of a message counts as one more."""

    def __init__(self, rate: int, at_once: int) -> None:
        self._rate, self._at_once = rate, at_once
        self._left, self._counted_at = float(at_once), 0.0

    def covers(self, data: bytes, now: float) -> bool:
        earned, self._counted_at = (now - self._counted_at) * self._rate, now
        left, cost = min(self._left + earned, self._at_once), 1 + len(data) // 1024
        self._left = left - cost * (left >= cost)
        return left >= cost
