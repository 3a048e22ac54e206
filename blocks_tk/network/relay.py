"""The relay. It pairs WebSockets by room, forwards their messages and stores nothing.

A host has one WebSocket, on which each message goes behind its guest's number. A number alone
means that the guest has gone, or must go.
"""

import asyncio
import logging
import re
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from time import perf_counter

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from blocks_tk.network.addresses import Address, is_global
from blocks_tk.network.link import PATIENCE
from blocks_tk.network.messages import GUEST_RATE, LONGEST_MESSAGE, Allowance

HOST_HEADER, NUMBER_BYTES = "X-Blocks-Host", 4
MOST_ROOMS, MOST_GUESTS = 2000, 32  # the second is for each room
MOST_FROM_ONE_ADDRESS = 64  # connections and held rooms, which is enough for a classroom
_HOST_RATE = 2048, 32_768
_MOST_UNREAD = 2**20  # bytes
_PATH = re.compile(r".*/([0-9a-f]{16})")


class _Room:
    def __init__(self, token: str) -> None:
        self.token, self.numbers = token, count(1)
        self.host: ServerConnection | None = None
        self.last_host: ServerConnection | None = None
        self.guests: dict[bytes, ServerConnection] = {}


class Relay:
    def __init__(self) -> None:
        self.rooms: dict[str, _Room] = {}
        self._from: Counter[str] = Counter()

    async def run(self, address: Address, ready: Callable[[Address], object]) -> None:
        """Serve until cancelled. Raises OSError if it cannot listen."""
        quiet = logging.Logger("relay", logging.CRITICAL)  # A stranger's noise is no news.
        async with serve(
            self._handle,
            *address,
            process_request=self._check,
            compression=None,
            max_size=LONGEST_MESSAGE + NUMBER_BYTES,
            close_timeout=1,
            server_header=None,
            logger=quiet,
            backlog=1024,
        ) as server:
            ready(address._replace(port=next(iter(server.sockets)).getsockname()[1]))
            await asyncio.Future()

    def _check(self, connection: ServerConnection, request: Request) -> Response | None:
        status = self._objection(connection, request)
        return connection.respond(status, f"{status.phrase}\n") if status else None

    def _objection(self, connection: ServerConnection, request: Request) -> HTTPStatus | None:
        path, token = _PATH.fullmatch(request.path), _token_in(request)
        room = self.rooms.get(path[1]) if path else None
        if not path or not (token or (room and room.host)):
            return HTTPStatus.NOT_FOUND
        if room and token and not secrets.compare_digest(ascii(room.token), ascii(token)):
            return HTTPStatus.FORBIDDEN
        if (sender := _sender(connection, request)) and self._from[sender] >= MOST_FROM_ONE_ADDRESS:
            return HTTPStatus.TOO_MANY_REQUESTS
        taken, most = (len(room.guests), MOST_GUESTS) if room else (len(self.rooms), MOST_ROOMS)
        return HTTPStatus.SERVICE_UNAVAILABLE if taken >= most and not (room and token) else None

    async def _handle(self, connection: ServerConnection) -> None:
        request = connection.request
        if not request or self._objection(connection, request):  # Others may have come meanwhile.
            return
        name, token, sender = request.path[-16:], _token_in(request), _sender(connection, request)
        self._from[sender] += 1
        try:
            if token:
                await self._host(name, self.rooms.setdefault(name, _Room(token)), connection)
            else:
                await _guest(self.rooms[name], connection)
        finally:
            self._from[sender] -= 1
            if not self._from[sender]:
                del self._from[sender]

    async def _host(self, name: str, room: _Room, connection: ServerConnection) -> None:
        _empty(room)
        room.host = room.last_host = connection
        allowance, closing = Allowance(*_HOST_RATE), set[asyncio.Task[None]]()
        with suppress(ConnectionClosed):
            async for data in connection:
                if not isinstance(data, bytes) or not allowance.covers(data, perf_counter()):
                    break
                guest, message = room.guests.get(data[:NUMBER_BYTES]), data[NUMBER_BYTES:]
                if guest and not message:
                    del room.guests[data[:NUMBER_BYTES]]
                    closing.add(task := asyncio.create_task(guest.close()))
                    task.add_done_callback(closing.discard)
                elif guest and not _forward(guest, message):
                    guest.transport.abort()
        if room.host is connection:
            _empty(room)
            await asyncio.sleep(PATIENCE)  # Only the same host can have the room meanwhile.
            if room.last_host is connection:
                del self.rooms[name]


async def _guest(room: _Room, connection: ServerConnection) -> None:
    number, allowance = next(room.numbers).to_bytes(NUMBER_BYTES), Allowance(*GUEST_RATE)
    room.guests[number] = connection
    with suppress(ConnectionClosed):
        async for data in connection:
            if not (isinstance(data, bytes) and data and allowance.covers(data, perf_counter())):
                break
            if number in room.guests and not _forward(room.host, number + data):
                break
    if room.guests.pop(number, None):
        _forward(room.host, number)
        connection.transport.abort()


def _forward(connection: ServerConnection | None, data: bytes) -> bool:
    """Send without waiting. Returns False if too much is unread there."""
    if not connection or connection.transport.is_closing():
        return False
    if connection.transport.get_write_buffer_size() > _MOST_UNREAD:
        return False
    broadcast([connection], data)
    return True


def _empty(room: _Room) -> None:
    """Guests dial again, and the host then sends them what they have missed."""
    for each in filter(None, (room.host, *room.guests.values())):
        each.transport.close()
    room.host, room.guests = None, {}


def _token_in(request: Request) -> str:
    return "".join(request.headers.get_all(HOST_HEADER))[:64]


def _sender(connection: ServerConnection, request: Request) -> str:
    """Whose limit a connection counts against. Only a proxy nearby is believed about that."""
    peer: str = (connection.remote_address or ["0.0.0.0"])[0]
    return peer if is_global(peer) else "".join(request.headers.get_all("X-Real-IP"))[:64]
