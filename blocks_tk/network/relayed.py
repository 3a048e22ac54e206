"""A room's connections through a relay."""

import asyncio
import logging
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from ssl import SSLCertVerificationError, SSLError
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from blocks_tk.i18n import N_, Message
from blocks_tk.network.addresses import Invitation, is_global
from blocks_tk.network.messages import GUEST_RATE, HOST_RATE, LONGEST_MESSAGE
from blocks_tk.network.relay import HOST_HEADER, MOST_GUESTS, NUMBER_BYTES
from blocks_tk.network.room import RECONNECTING
from blocks_tk.network.sockets import ENDED, Sockets, Wire, unreachable

_FAILURES = OSError, ValueError, ImportError, WebSocketException  # A SOCKS proxy needs a package.
_NO_RELAY = Message("What answers at this address is not a Blocks relay.")
_NO_TLS = Message("This relay does not encrypt. To use it anyway, begin its address with ws://.")
_BUSY = Message("The relay is full. Try again later.")
_STATUSES: dict[int, Message] = {
    HTTPStatus.NOT_FOUND: Message("The relay has no such room. Its host may have closed it."),
    HTTPStatus.TOO_MANY_REQUESTS: _BUSY,
    HTTPStatus.SERVICE_UNAVAILABLE: _BUSY,
}
_REDIAL_AFTER = 0.5  # seconds


def dial(sockets: Sockets, invitation: Invitation) -> Wire:
    async def join() -> None:
        try:
            async with _connect(invitation, ping_interval=None) as connection:
                await _pump(wire, connection)
        except _FAILURES as error:
            wire.end(_cause(invitation, error, _STATUSES))

    wire = Wire(sockets, HOST_RATE)
    sockets.start(join)
    return wire


def listen(
    sockets: Sockets, invitation: Invitation, report: Callable[[Message | None], None]
) -> None:
    """Keep the room open at the relay. `report` hears of each failure, and of each success."""
    token, trunk = {HOST_HEADER: secrets.token_hex(16)}, _Trunk(sockets)
    closed = asyncio.Event()

    async def hold() -> None:
        nonlocal trunk
        while not closed.is_set():
            try:
                pings = {"ping_interval": 1, "ping_timeout": 2}  # They find a silent cut.
                async with _connect(invitation, additional_headers=token, **pings) as connection:
                    report(None)
                    await _pump(trunk, connection, patience=None)
                report(RECONNECTING)
            except _FAILURES as error:
                report(_cause(invitation, error, _STATUSES | {HTTPStatus.NOT_FOUND: _NO_RELAY}))
            trunk = _Trunk(sockets)
            with suppress(TimeoutError):
                await asyncio.wait_for(closed.wait(), _REDIAL_AFTER)

    sockets.closers += [closed.set, lambda: trunk.put(b"")]
    sockets.start(hold)


class _Trunk(Wire):
    """The host's one WebSocket, which carries a wire for each guest."""

    def __init__(self, sockets: Sockets) -> None:
        super().__init__(sockets, HOST_RATE)
        self.branches: dict[bytes, _Branch] = {}

    def deliver(self, data: bytes) -> None:
        number, message = data[:NUMBER_BYTES], data[NUMBER_BYTES:]
        if message and number not in self.branches and len(self.branches) < MOST_GUESTS:
            self.branches[number] = _Branch(self._sockets, self, number)
        if (branch := self.branches.get(number)) and message:
            branch.deliver(message)
        elif branch:
            self.branches.pop(number).end(ENDED)

    def end(self, why: Message) -> None:
        self.has_ended = True
        while self.branches:
            self.branches.popitem()[1].end(why)


class _Branch(Wire):
    def __init__(self, sockets: Sockets, trunk: _Trunk, number: bytes) -> None:
        super().__init__(sockets, GUEST_RATE)
        self._trunk, self._number = trunk, number

    def put(self, data: bytes) -> None:
        if self._trunk.branches.get(self._number) is self:
            if not data:
                del self._trunk.branches[self._number]
            self._trunk.put(self._number + data)


def _connect(invitation: Invitation, **options: Any) -> connect:
    """Only an encrypted link to a distant relay goes through the system's proxy."""
    host = urlsplit(invitation.relay).hostname or ""
    is_near = host == "localhost" or (re.fullmatch(r"[\d.]+|.*:.*", host) and not is_global(host))
    return connect(
        f"{invitation.relay}/{invitation.room}",
        proxy=True if invitation.is_encrypted and not is_near else None,
        compression=None,
        max_size=LONGEST_MESSAGE + NUMBER_BYTES,
        open_timeout=6,
        close_timeout=0.5,
        user_agent_header=None,
        logger=logging.Logger("relay", logging.CRITICAL),
        **options,
    )


async def _pump(wire: Wire, connection: ClientConnection, **options: None) -> None:
    async def write(data: bytes) -> None:
        await (connection.send(data) if data else connection.close())

    await wire.pump(lambda: connection.recv(decode=False), write, **options)


def _cause(invitation: Invitation, error: Exception, statuses: dict[int, Message]) -> Message:
    if isinstance(error, InvalidStatus):
        return statuses.get(error.response.status_code, _NO_RELAY)
    if isinstance(error, SSLCertVerificationError):
        text = N_("The certificate of {address} cannot be trusted: {cause}.")
        return Message(text, address=invitation.relay, cause=error.verify_message.rstrip("."))
    if invitation.is_encrypted and isinstance(error, SSLError | ConnectionResetError):
        return _NO_TLS
    is_stranger = isinstance(error, WebSocketException)
    return _NO_RELAY if is_stranger else unreachable(invitation.relay, error)
