"""A room, as both its host and its guests know it."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from blocks_tk.i18n import N_, Message
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import FLIGHT_MS, Setup
from blocks_tk.network.link import Delivery
from blocks_tk.network.live import Driver, LiveMatch
from blocks_tk.network.messages import CAUSES, EMOTES

MODE = "online"
NOTICES = {  # about somebody else
    "left": N_("{name} has left the room."),
    "lost": N_("{name} has lost the connection."),
    "removed": N_("{name} was removed from the room."),
}
CONNECTING = Message("Connecting…")
RECONNECTING = Message("The connection has dropped. Trying again…")
_MOST_NOTICES = 8

DriverFor = Callable[[Setup, int], Driver | None]
"""The bot that plays a seat on this computer, or None if a person does."""


class Member(NamedTuple):
    id: int
    name: str
    watches: bool = False
    is_ready: bool = False
    ping: int = 0  # ms, to the host and back
    handicap: int = 0
    rival: int = 0  # its number, if it is one
    is_admitted: bool = True  # Only the host knows of those who wait.


class Room:
    """It has no clock and no socket. Connections fill `inbox`, and its owner calls `poll`."""

    me = 0  # our own member's id; the host's is 0
    secret = ""  # of the invitation, which a guest must know even to ask to be let in

    def __init__(self, handling: Handling, driver_for: DriverFor) -> None:
        self.handling, self._driver_for = handling, driver_for
        self.inbox: deque[Delivery] = deque()
        self.members: dict[int, Member] = {}
        self.options: Mapping[str, int] = Setup.of(MODE).options
        self.rules_name, self.flight = "", FLIGHT_MS
        self.match: LiveMatch | None = None  # the latest
        self.notices: deque[Message] = deque(maxlen=_MOST_NOTICES)
        self.closed: Message | None = None  # why we are out of it
        self.polled_at = 0.0

    @property
    def is_playing(self) -> bool:
        return bool(self.match and not self.match.over and not self.closed)

    @property
    def agrees(self) -> bool:
        """False once our game is known to differ from the host's."""
        return self.closed != CAUSES["broken"]

    @property
    def is_settled(self) -> bool:
        """Whether the other sides have all that they need of the latest match."""
        raise NotImplementedError

    @property
    def trouble(self) -> Message | None:
        """What we are waiting for, if the room cannot go on without it."""
        return None

    def poll(self, now: float) -> None:
        self.polled_at = now
        for _ in range(len(self.inbox)):
            delivery = self.inbox.popleft()
            if self.closed:
                delivery.connection.close()
            else:
                self._receive(delivery)
        if not self.closed:
            self._tick(now)

    def set_ready(self, is_ready: bool) -> None:
        raise NotImplementedError

    def emote(self, index: int) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def _receive(self, delivery: Delivery) -> None:
        raise NotImplementedError

    def _tick(self, now: float) -> None:
        raise NotImplementedError

    def _notice(self, name: str, what: str | int) -> None:
        """`what` is one of `NOTICES`, or the index of an emote."""
        if isinstance(what, int):
            self.notices.append(Message("{name}: {emote}", name=name, emote=EMOTES[what]))
        else:
            self.notices.append(Message(NOTICES[what], name=name))
