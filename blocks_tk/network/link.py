"""An ordered stream of messages that outlives its connections. It does no I/O of its own."""

from collections import deque
from typing import Any, NamedTuple, Protocol

from blocks_tk.i18n import Message
from blocks_tk.network.messages import encode
from blocks_tk.storage.values import require, whole

PATIENCE = 15  # seconds for which a room waits for somebody
_PING_EVERY, _PINGS_KEPT = 0.5, 8


class Connection(Protocol):
    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """What was sent before still arrives."""


class Delivery(NamedTuple):
    connection: Connection
    content: bytes | Message  # a message, or why the connection has ended
    at: float  # in seconds, as are all times here


FLOODED = Message("The other side sent more than the limit.")


class Link:
    """Each side counts the messages that it gets, and keeps those that the other may lack."""

    def __init__(self, now: float) -> None:
        self.connection: Connection | None = None
        self.heard_at, self.received = now, 0
        self._now, self._ping_at, self._confirmed = now, now, 0
        self._unconfirmed: deque[tuple[float, bytes]] = deque()
        # The round trip of each of the latest pings, and the lead of the other side's clock.
        self._pings: deque[tuple[float, float]] = deque(maxlen=_PINGS_KEPT)

    @property
    def ping_ms(self) -> int:
        """The usual round trip."""
        return round(1000 * sorted(self._pings)[len(self._pings) // 2][0]) if self._pings else 0

    @property
    def is_confirmed(self) -> bool:
        return not self._unconfirmed

    @property
    def is_lost(self) -> bool:
        """Whether the other side has been silent for too long, or has stopped reading."""
        oldest = self._unconfirmed[0][0] if self._unconfirmed else self._now
        return self._now - min(self.heard_at, oldest) > PATIENCE

    def own_time(self, theirs: float) -> float:
        """A time on the other side's clock. The quickest ping measures its lead best."""
        return theirs - min(self._pings, default=(0, 0))[1]

    def send(self, data: bytes) -> None:
        self._unconfirmed.append((self._now, data))
        self._write(data)

    def attach(self, connection: Connection, greeting: dict[str, Any], at: float) -> None:
        """Go on over another connection, from the first message that the other side lacks."""
        self._confirm(greeting)
        self.detach()
        self.connection, self._ping_at, self.heard_at = connection, 0, at
        for _at, data in self._unconfirmed:
            connection.send(data)

    def detach(self, cause: str = "") -> None:
        if self.connection:
            if cause:
                self.connection.send(encode("bye", cause=cause))
            self.connection.close()
        self.connection = None

    def tick(self, now: float) -> None:
        self._now = now
        if now >= self._ping_at:
            self._ping_at = now + _PING_EVERY
            self._write(encode("ping", sent=round(now * 1000), got=self.received))

    def absorbs(self, message: dict[str, Any], at: float) -> bool:
        """Count a message. Returns whether it was only the link's own business."""
        self.heard_at = at
        if message["is"] == "ping":
            self._confirm(message)
            self._write(encode("pong", sent=whole(message, "sent"), now=round(at * 1000)))
        elif message["is"] == "pong":
            self.time(message, at)
        else:
            self.received += 1
            return False
        return True

    def time(self, answer: dict[str, Any], at: float) -> None:
        """Learn from an answer that says when it was asked for, and when it was given."""
        sent, answered = whole(answer, "sent") / 1000, whole(answer, "now") / 1000
        trip = min(max(at - sent, 0), PATIENCE)
        self._pings.append((trip, answered + trip / 2 - at))

    def _confirm(self, message: dict[str, Any]) -> None:
        more = whole(message, "got") - self._confirmed
        require(0 <= more <= len(self._unconfirmed), "got")
        self._confirmed += more
        for _ in range(more):
            self._unconfirmed.popleft()

    def _write(self, data: bytes) -> None:
        if self.connection:
            self.connection.send(data)
