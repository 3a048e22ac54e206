"""Rooms over real connections: directly, and through a relay."""

import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from blocks_tk.network import discovery, opening
from blocks_tk.network.addresses import Address, Invitation
from blocks_tk.network.messages import encode
from blocks_tk.network.relay import HOST_HEADER, MOST_FROM_ONE_ADDRESS
from tests.network import wires
from tests.network.party import SHORT, nobody, told
from tests.network.wires import ANY_PORT, Proxy, is_done, joining, new_host, run

QUICK = SHORT | {"garbage_seconds": 1}


@pytest.fixture
def kept():
    """Closes whatever it is given, when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture(scope="module")
def relay():
    with wires.relay() as (address, process):
        yield address
        process.terminate()
        assert not process.communicate()[1]


def through(kept, url, host=None):
    opened = kept(opening.host_through(host or new_host(), Invitation.through(url)))
    run([opened], lambda: "Connecting" not in str(opened.room.trouble))
    return opened


def play_across_a_cut(host, guest, proxy):
    both = [host, guest]
    run(both, lambda: guest.room.match and guest.room.match.result(1).pieces > 2)
    proxy.cut(2.5)
    run(both, lambda: guest.room.trouble or host.room.trouble)
    run(both, lambda: is_done(host.room) and is_done(guest.room))
    assert not (host.room.closed or guest.room.closed)
    assert host.room.match.recording.replay() == guest.room.match.recording.replay()


def test_a_direct_match_outlives_a_cut(kept):
    host = kept(opening.host_nearby(new_host(options=QUICK), ANY_PORT))
    proxy = kept(Proxy(host.where, 0.05, 0.05))
    play_across_a_cut(host, kept(joining(proxy.address)), proxy)


def test_an_encrypted_match_through_a_relay_outlives_a_cut_of_both(
    kept, relay, tmp_path, monkeypatch
):
    cert, _key, context = wires.certificate(tmp_path)
    proxy = kept(Proxy(relay, 0.02, tls=context))
    url = f"wss://{proxy.address}/blocks"
    assert "certificate of wss://127.0.0.1" in str(through(kept, url).room.trouble)
    monkeypatch.setenv("SSL_CERT_FILE", str(cert))
    host = through(kept, url, new_host(options=QUICK))
    play_across_a_cut(host, kept(joining(host.where)), proxy)


def test_what_a_guest_is_told_of_a_room_that_is_not_there(kept, relay):
    host = through(kept, f"ws://{relay}")
    nowhere = ANY_PORT._replace(port=wires.free_port())
    causes = {
        host.where._replace(room="0" * 16): "no such room",
        host.where._replace(secret="0" * 32): "not the room's",
        host.where._replace(relay=f"ws://{nowhere}"): "Cannot reach ws://127.0.0.1",
        nowhere: "No room is open there",
    }
    guests = [kept(joining(where)) for where in causes]
    run([host, *guests], lambda: all(each.room.closed for each in guests))
    for guest, cause in zip(guests, causes.values(), strict=True):
        assert cause in str(guest.room.closed)


@pytest.mark.parametrize("is_relayed", [False, True])
def test_a_goodbye_arrives_and_nothing_is_left_running(kept, relay, is_relayed):
    before = set(threading.enumerate())
    host = new_host(nobody)
    host = (
        through(kept, f"ws://{relay}", host) if is_relayed else opening.host_nearby(host, ANY_PORT)
    )
    guests = [joining(host.where, name, nobody) for name in ("Bob", "Eve")]
    run([host, *guests], lambda: len(guests[1].room.members) == 3, players=9)
    guests.pop().close(5)
    run([host, *guests], lambda: told(guests[0].room) == ["Eve has left the room."], players=9)
    host.close(5)
    run(guests, lambda: guests[0].room.closed)
    guests[0].close(5)
    assert str(guests[0].room.closed) == "The host has closed the room."
    assert not [each for each in set(threading.enumerate()) - before if "_run" in each.name]


def framed(data):
    return len(data).to_bytes(2) + data


HELLO = encode("hello", protocol=1, rules=2, name="Mallory", watches=True, got=0)
NOISES = {
    "a flood": framed(HELLO) + framed(encode("ping", sent=0, got=0)) * 20_000,
    "a message past the limit": b"\xff\xff",
    "a web browser": b"GET / HTTP/1.1\r\n\r\n",
    "an empty message": framed(b""),
}


@pytest.mark.parametrize("noise", NOISES)
def test_noise_is_cut_off_and_the_match_goes_on(kept, noise):
    host = kept(opening.host_nearby(new_host(nobody, {"speed": 0}), ANY_PORT))
    both = [host, kept(joining(host.where, bot=nobody))]
    run(both, lambda: both[1].room.match)
    noisy = kept(socket.create_connection(host.where))
    with suppress(OSError):
        noisy.sendall(NOISES[noise])
    noisy.setblocking(False)

    def is_cut_off():
        try:
            return not noisy.recv(2**20)
        except OSError as error:
            return not isinstance(error, BlockingIOError)

    run(both, is_cut_off, seconds=8)
    horizon = host.room.match.lanes[1].horizon
    run(both, lambda: host.room.match.lanes[1].horizon > horizon + 300)
    assert len(host.room.members) == 2 and not both[1].room.trouble


def test_the_relay_keeps_a_room_for_its_own_host(relay):
    url = f"ws://{relay}/{'ab' * 8}"
    with connect(url, additional_headers={HOST_HEADER: "mine"}, proxy=None):
        pass
    for headers, status in ({HOST_HEADER: "theirs"}, 403), ({}, 404):
        time.sleep(0.1)
        with (
            pytest.raises(InvalidStatus, match=str(status)),
            connect(url, additional_headers=headers, proxy=None),
        ):
            pass
    with connect(url, additional_headers={HOST_HEADER: "mine"}, proxy=None) as host:
        with connect(url, proxy=None) as guest:
            guest.send(b"hello")
            number = host.recv(5).removesuffix(b"hello")
            host.send(number + b"welcome")
            assert guest.recv(5) == b"welcome"
        assert host.recv(5) == number


def test_the_relay_drops_a_guest_who_floods_or_never_reads(relay):
    url = f"ws://{relay}/{'cd' * 8}"
    with connect(url, additional_headers={HOST_HEADER: "x"}, proxy=None, max_queue=None) as host:
        with pytest.raises(ConnectionClosed), connect(url, proxy=None) as guest:
            for _ in range(100_000):
                guest.send(b"x")
        passed = list(iter(lambda: host.recv(5)[4:], b""))
        assert 512 <= len(passed) < 1500
        with connect(url, proxy=None, max_queue=1, close_timeout=0) as guest:
            guest.send(b"x")
            number = host.recv(5)[:4]
            for _ in range(1500):
                host.send(number + bytes(16_000))
            assert host.recv(10) == number


def test_the_relay_limits_each_address_behind_a_proxy(relay):
    def claim(number, address):
        headers = {HOST_HEADER: "x", "X-Real-IP": address}
        url = f"ws://{relay}/{number:016x}"
        stack.enter_context(connect(url, additional_headers=headers, proxy=None))

    with ExitStack() as stack:
        for number in range(MOST_FROM_ONE_ADDRESS):
            claim(number, "1.2.3.4")
        with pytest.raises(InvalidStatus, match="429"):
            claim(100, "1.2.3.4")
        claim(100, "1.2.3.5")


def test_a_room_is_found_and_then_forgotten(kept, monkeypatch):
    wires.stay_on_loopback(monkeypatch.setattr)
    room = new_host()
    room.change(0, name="安" * 20)
    host, finder = (
        opening.host_nearby(room),
        kept(discovery.Finder(discovery.broadcast_addresses())),
    )
    run([host], lambda: finder.poll(time.monotonic()))
    assert finder.poll(time.monotonic()) == [("安" * 20, Address(*host.where), 1, 8)]
    host.close(5)
    assert finder.poll(time.monotonic() + 4) == []


def test_without_its_package_a_relay_says_what_to_install():
    code = """
import sys
sys.modules["websockets"] = sys.modules["ifaddr"] = None
from blocks_tk.cli import main
sys.exit(main(["--lang", "en", "relay", "--listen", "127.0.0.1:0"]))"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=wires.ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (
        1,
        "Relays need the package websockets: pip install websockets\n",
    )
