"""One thread that owns a room's sockets, and direct connections by TCP."""

import asyncio
import errno
import os
import socket
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import Any

from blocks_tk.i18n import N_, NOTHING, Message, Refusal, joined
from blocks_tk.network.addresses import Address, is_global
from blocks_tk.network.link import FLOODED, Delivery
from blocks_tk.network.messages import GUEST_RATE, HOST_RATE, LONGEST_MESSAGE, Allowance

ENDED = Message("The connection was closed before the room answered.")
GLOBAL = N_(
    "{address} is on the open internet. Direct play is for home networks and private VPNs, "
    "so use a relay."
)
_HINTS = {
    errno.ECONNREFUSED: Message("No room is open there."),
    errno.EHOSTUNREACH: Message(
        "Check that both computers are on one network, and that Blocks may use the local network."
    ),
}
_MOST_QUEUED, _MOST_CONNECTIONS = 4096, 64
_LINGER, _QUIET = 1, 10  # seconds for a goodbye to arrive, and before a silent peer is dropped


class Sockets:
    """Its methods are for the room's thread. Whatever arrives goes to `inbox`."""

    def __init__(self, inbox: deque[Delivery]) -> None:
        self.inbox, self.loop = inbox, asyncio.new_event_loop()
        self.closers: list[Callable[[], object]] = []  # of whatever listens
        self._tasks: set[asyncio.Task[None]] = set()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *args: object) -> None:
        """Call it on the sockets' thread, unless that has ended."""
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(function, *args)

    def start(self, job: Callable[..., Coroutine[Any, Any, None]], *args: object) -> None:
        def begin() -> None:
            self._tasks.add(task := self.loop.create_task(job(*args)))
            task.add_done_callback(self._tasks.discard)

        self.call(begin)

    def listen(self, address: Address) -> Address:
        """Take guests there. Returns it with its real port. Raises OSError."""
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        listener = socket.create_server(address, family=family)
        self.start(self._serve, listener)
        return address._replace(port=listener.getsockname()[1])

    def dial(self, address: Address) -> "Wire":
        wire = Wire(self, HOST_RATE)
        self.start(self._connect, wire, address)
        return wire

    def close(self, wait: float = 0) -> None:
        """Stop listening, and end the thread once the last words have gone out."""
        self.call(lambda: self.loop.create_task(self._finish()))
        self._thread.join(wait)

    def _run(self) -> None:
        self.loop.run_forever()
        self.loop.close()

    async def _finish(self) -> None:
        for close in self.closers:
            close()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_LINGER)
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        self.loop.stop()

    async def _serve(self, listener: socket.socket) -> None:
        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            peer = writer.get_extra_info("peername")
            if not peer or is_global(peer[0]) or len(self._tasks) >= _MOST_CONNECTIONS:
                writer.transport.abort()
            else:
                self.start(_stream, Wire(self, GUEST_RATE), reader, writer)

        self.closers.append((await asyncio.start_server(accept, sock=listener)).close)

    async def _connect(self, wire: "Wire", address: Address) -> None:
        try:
            found = await self.loop.getaddrinfo(*address, type=socket.SOCK_STREAM)
            hosts = [str(each[4][0]) for each in found if not is_global(str(each[4][0]))]
            if not hosts:
                raise Refusal(GLOBAL, address=address.host)
            host = min(hosts, key=lambda each: ":" in each)  # A host listens on IPv4 by default.
            reader, writer = await asyncio.open_connection(host, address.port)
        except (OSError, ValueError) as error:
            wire.end(unreachable(address, error))
        else:
            await _stream(wire, reader, writer)


class Wire:
    """A `Connection`. An empty message in its outbox closes it."""

    def __init__(self, sockets: Sockets, rate: tuple[int, int]) -> None:
        self._sockets, self._allowance = sockets, Allowance(*rate)
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.has_ended = False

    def send(self, data: bytes) -> None:
        self._sockets.call(self.put, data)

    def close(self) -> None:
        self.send(b"")

    # On the sockets' thread

    def put(self, data: bytes) -> None:
        if self.outbox.qsize() < _MOST_QUEUED:
            self.outbox.put_nowait(data)
        else:
            self.end(ENDED)

    def deliver(self, data: bytes) -> None:
        now = perf_counter()
        if len(data) > LONGEST_MESSAGE or not self._allowance.covers(data, now):
            self.end(FLOODED)
        elif not self.has_ended:
            self._sockets.inbox.append(Delivery(self, data, now))

    def end(self, why: Message) -> None:
        if not self.has_ended:
            self.has_ended = True
            self._sockets.inbox.append(Delivery(self, why, perf_counter()))

    async def pump(
        self,
        read: Callable[[], Awaitable[bytes]],
        write: Callable[[bytes], Awaitable[None]],
        patience: float | None = _QUIET,
    ) -> None:
        """Carry messages both ways, until either side ends it. `write` gets the empty one too."""

        async def reading() -> None:
            while not self.has_ended:
                async with asyncio.timeout(patience):
                    self.deliver(await read())

        async def writing() -> None:
            while data := await self.outbox.get():
                await write(data)
            await write(b"")
            await asyncio.sleep(_LINGER)  # The other side closes first, once it has read it all.

        tasks = asyncio.create_task(reading()), asyncio.create_task(writing())
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.end(ENDED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _stream(wire: Wire, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Each message goes behind its length, in two bytes."""

    async def read() -> bytes:
        if (length := int.from_bytes(await reader.readexactly(2))) > LONGEST_MESSAGE:
            wire.end(FLOODED)
            return b""
        return await reader.readexactly(length)

    async def write(data: bytes) -> None:
        if data:
            writer.write(len(data).to_bytes(2) + data)
            await writer.drain()
        else:
            writer.write_eof()

    try:
        # asyncio turns Nagle's delay off only for the sockets that it has made itself.
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await wire.pump(read, write)
    finally:
        writer.transport.abort()


def unreachable(where: object, error: Exception) -> Message:
    if isinstance(error, Refusal):
        message: Message = error.args[0]
        return message
    text, hint = N_("Cannot reach {address}: {cause}."), _HINTS.get(getattr(error, "errno", 0))
    return joined(Message(text, address=str(where), cause=cause_in(error)), hint or NOTHING)


def cause_in(error: Exception) -> str:
    """The system's own words, without the address that asyncio adds to them."""
    code = getattr(error, "errno", None) or 0
    if code > 0 and type(error).__module__ == "builtins":
        return os.strerror(code)
    return str(getattr(error, "strerror", None) or str(error) or type(error).__name__)[:200]
