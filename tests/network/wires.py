"""Real sockets and processes on loopback: a proxy that delays and cuts, TLS, and commands."""

import asyncio
import json
import os
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from threading import Thread

from blocks_tk.model.modes import BOT_HANDLING
from blocks_tk.network import opening
from blocks_tk.network.addresses import Address, address_of
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from tests import needs
from tests.network.party import SHORT, hasty

ROOT = Path(__file__).parents[2]
ANY_PORT = Address("127.0.0.1", 0)
BLOCKS = sys.executable, "-m", "blocks_tk"


def free_port():
    with socket.create_server(ANY_PORT) as server:
        return server.getsockname()[1]


def stay_on_loopback(patch):
    """Let this process host and look for rooms only on a port of its own, on this computer."""
    here = ANY_PORT._replace(port=free_port())
    patch("blocks_tk.network.opening.EVERYWHERE", here)
    patch("blocks_tk.network.discovery.broadcast_addresses", lambda: [here])


def new_host(bot=hasty, options=SHORT):
    host = Host("Ann", BOT_HANDLING, bot)
    host.set_rules(options)
    return host


def joining(where, name="Bob", bot=hasty):
    return opening.join(Guest(name, BOT_HANDLING, bot), where)


def steer(room, players=2):
    """Let everyone in, and be ready for one match of so many."""
    for member in list(room.members.values()):
        if not member.is_admitted:
            room.admit(member.id)
    own = room.members.get(room.me)
    is_due = (
        own and not (own.is_ready or own.watches or room.match) and len(room.members) >= players
    )
    if is_due and getattr(room, "answered", None) is not room.members:
        room.answered = room.members if room.me else None  # A guest answers each description once.
        room.set_ready(True)


def run(opened, until, players=2, seconds=60):
    deadline = time.monotonic() + seconds
    while not until():
        assert time.monotonic() < deadline, [
            (str(o.room.closed), str(o.room.trouble)) for o in opened
        ]
        time.sleep(0.016)
        for each in opened:
            each.poll()
            steer(each.room, players)


def is_done(room):
    return bool(room.closed or (room.match and room.match.over and room.is_settled))


class Proxy:
    """It delays each way, in order. In a cut, old and new connections alike carry nothing."""

    def __init__(self, target, delay=0, jitter=0, tls=None, seed=0):
        self.target, self.delay, self.jitter, self.rng = target, delay, jitter, Random(seed)
        self.cut_until, self.bytes_up, self.loop = 0, 0, asyncio.new_event_loop()
        self.tasks = []
        serving = asyncio.start_server(self._carry, *ANY_PORT, ssl=tls)
        self.server = self.loop.run_until_complete(serving)
        self.address = Address(*self.server.sockets[0].getsockname())
        self.thread = Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def cut(self, seconds):
        self.cut_until = time.monotonic() + seconds

    def close(self):
        async def stop():
            self.server.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self.loop.stop()

        asyncio.run_coroutine_threadsafe(stop(), self.loop)
        self.thread.join()
        self.loop.close()

    async def _carry(self, reader, writer):
        ends = [writer]
        self.tasks.append(asyncio.current_task())  # or it could be collected before its end
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(*self.target)
            ends.append(far_writer)
            await asyncio.gather(
                self._pipe(reader, far_writer, 1), self._pipe(far_reader, writer, 0)
            )
        for end in ends:
            end.close()

    async def _pipe(self, reader, writer, is_up):
        queue, is_dead = asyncio.Queue(), False

        async def deliver():
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - time.monotonic())
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65_536):
                is_dead |= time.monotonic() < self.cut_until
                self.bytes_up += len(data) * is_up
                if not is_dead:
                    late = self.delay + self.rng.uniform(0, self.jitter)
                    queue.put_nowait((time.monotonic() + late, data))
        if not is_dead:
            queue.put_nowait((0, b""))
            await delivering
        delivering.cancel()


def certificate(folder):
    """Make one for 127.0.0.1. Returns its file, its key's, and a server's context."""
    needs.on_linux("openssl")
    cert, key = folder / "cert.pem", folder / "key.pem"
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=relay"
    names = "-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key
    subprocess.run(["openssl", *words.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(cert, key)
    return cert, key, context


@contextmanager
def command(*words, program=BLOCKS, **env):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    argv, env = [*program, *map(str, words)], os.environ | {"LANGUAGE": "en"} | env
    with subprocess.Popen(argv, cwd=ROOT, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def answer_of(process, seconds=120):
    out, err = process.communicate(timeout=seconds)
    assert "Traceback" not in err, err
    return json.loads(out)


@contextmanager
def relay(program=BLOCKS):
    """Yields its address and its process."""
    with command("relay", "--listen", ANY_PORT, program=program) as process:
        yield address_of(process.stderr.readline().removeprefix("ws://")), process
