"""A room, as both its host and its guests know it."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from blocks_tk.i18n import N_, Message
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import FLIGHT_MS, Setup
from blocks_tk.network.link import Delivery
from blocks_tk.network.live import Driver, LiveMatch
from blocks_tk.network.messages import EMOTES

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
    terms = 0  # It counts up whenever everyone must say again that they are ready.
    rules_name, flight, polled_at = "", FLIGHT_MS, 0.0
    match: LiveMatch | None = None  # the latest
    closed: Message | None = None  # why we are out of the room
    trouble: Message | None = None  # what we are waiting for, if we cannot go on without it

    def __init__(self, handling: Handling, driver_for: DriverFor) -> None:
        self.handling, self._driver_for = handling, driver_for
        self.inbox, self.notices = deque[Delivery](), deque[Message](maxlen=_MOST_NOTICES)
        self.members: dict[int, Member] = {}
        self.options: Mapping[str, int] = Setup.of(MODE).options

    @property
    def is_playing(self) -> bool:
        return bool(self.match and not self.match.over and not self.closed)

    def _notice(self, name: str, what: str) -> None:
        """`what` is a key of `NOTICES` or of `EMOTES`."""
        text = NOTICES.get(what, N_("{name}: {emote}"))
        self.notices.append(Message(text, name=name, emote=EMOTES.get(what)))
