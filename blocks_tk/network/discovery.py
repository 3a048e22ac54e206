"""Finding rooms on the local network: a guest broadcasts a question, and each host answers it."""

import asyncio
import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any, NamedTuple

from blocks_tk.model.modes import MOST_SEATS
from blocks_tk.network import addresses, messages
from blocks_tk.network.addresses import PORT, Address, is_global
from blocks_tk.network.host import Host
from blocks_tk.network.messages import Allowance
from blocks_tk.network.sockets import Sockets
from blocks_tk.storage.values import part, whole

_QUESTION = b"Blocks rooms?".ljust(320)  # No answer is longer, so none can amplify an attack.
_ASK_EVERY, _FORGET_AFTER = 1, 3.5  # seconds
_MOST_ROOMS, _ANSWER_RATE = 32, (100, 200)


class FoundRoom(NamedTuple):
    name: str  # of its host
    address: Address
    players: int
    seats: int


def broadcast_addresses() -> list[Address]:
    networks = addresses.own_networks()
    hosts = {str(n.ip if n.ip.is_loopback else n.network.broadcast_address) for n in networks}
    return [Address(host, PORT) for host in sorted(hosts)]


class Finder:
    def __init__(self, targets: Sequence[Address]) -> None:
        """Raises OSError."""
        self._targets, self._ask_at = targets, 0.0
        self._found: dict[str, tuple[float, FoundRoom]] = {}  # by id, with when it is forgotten
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self._socket.setblocking(False)

    def poll(self, now: float) -> list[FoundRoom]:
        """Ask if it is time to, and return the rooms that have answered lately."""
        if now >= self._ask_at:
            self._ask_at = now + _ASK_EVERY
            for target in self._targets:
                with suppress(OSError):  # An adapter may be down.
                    self._socket.sendto(_QUESTION, target)
        self._found = {id: each for id, each in self._found.items() if now < each[0]}
        for _ in range(2 * _MOST_ROOMS):
            with suppress(OSError, ValueError):
                self._note(*self._socket.recvfrom(len(_QUESTION)), now)
        return sorted(room for _at, room in self._found.values())

    def close(self) -> None:
        self._socket.close()

    def _note(self, data: bytes, sender: tuple[str, int], now: float) -> None:
        answer = messages.decode(data)
        id, address = part(answer, "id", str), Address(sender[0], whole(answer, "port", 65_535))
        counts = whole(answer, "players", MOST_SEATS), whole(answer, "seats", MOST_SEATS)
        if id in self._found:  # It answers on every adapter, and the first one will do.
            address = self._found[id][1].address
        if not is_global(sender[0]) and (id in self._found or len(self._found) < _MOST_ROOMS):
            self._found[id] = (
                now + _FORGET_AFTER,
                FoundRoom(messages.name_in(answer), address, *counts),
            )


def answer_at(sockets: Sockets, address: Address, host: Host, port: int) -> None:
    """Let the room on that port be found. Raises OSError."""
    own = {"id": secrets.token_hex(4), "port": port, "name": host.members[0].name}
    listener, allowance = socket.socket(type=socket.SOCK_DGRAM), Allowance(*_ANSWER_RATE)
    for option in ("SO_REUSEADDR", "SO_REUSEPORT"):  # Several hosts may share one computer.
        if hasattr(socket, option):
            listener.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
    try:
        listener.bind(address)
    except OSError:
        listener.close()
        raise

    class Answers(asyncio.DatagramProtocol):
        def datagram_received(self, data: bytes, sender: tuple[str | Any, int]) -> None:
            is_near = data == _QUESTION and not is_global(sender[0])
            with suppress(OSError):
                if is_near and allowance.covers(data, perf_counter()):
                    counts = {"players": len(host.players), "seats": host.seats}
                    listener.sendto(messages.encode("here", **own, **counts), sender)

    async def serve() -> None:
        transport, _protocol = await sockets.loop.create_datagram_endpoint(Answers, sock=listener)
        sockets.closers.append(transport.close)

    sockets.start(serve)
