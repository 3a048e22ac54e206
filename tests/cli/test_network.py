"""`host`, `join` and `rooms`, each in a process of its own."""

import json
import signal
import sys
import time
from contextlib import closing

import pytest

from blocks_tk.network import opening
from scripts.check import SYSTEM_PATH
from tests import needs
from tests.network import wires
from tests.network.party import SHORT
from tests.network.wires import ANY_PORT, answer_of, command, is_done, joining, new_host

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a network namespace")


def test_the_bot_joins_plays_and_keeps_a_replay_that_a_spectator_also_gets(run, tmp_path):
    with closing(
        opening.host_nearby(new_host(options=SHORT | {"garbage_seconds": 1}), ANY_PORT)
    ) as host:
        join = "join", host.where, "--json", "--data-dir", tmp_path / "data", "--save"
        with (
            command(*join, tmp_path / "own.blocks", "--bot", 1, "--name", "Bob") as player,
            command(*join, tmp_path / "seen.blocks", "--watch") as spectator,
        ):
            wires.run([host], lambda: None not in (player.poll(), spectator.poll()), players=3)
            said, match = answer_of(player), host.room.match
            assert said == answer_of(spectator) and player.returncode == 0
    assert (said["ok"], said["players"]) == (True, ["Ann", "Bob"])
    assert (said["digest"], said["winner"]) == (match.digest, match.judged.winner + 1)
    assert run("verify", "own.blocks")[0] == run("verify", "seen.blocks")[0] == 0
    assert run("review", "own.blocks", "--player", "bob")[0] == 0
    assert [game["mode"] for game in json.loads(run("records", "--json")[1])] == ["online"]


def test_the_host_names_its_address_first_and_lets_in_only_whom_it_is_told_to(tmp_path):
    words = "host --listen 127.0.0.1:0 --bot 2 --admit bob --json --data-dir"
    with command(*words.split(), tmp_path) as host:
        where = wires.address_of(host.stderr.readline())
        with closing(joining(where, "Eve")) as eve:
            wires.run([eve], lambda: eve.room.closed)
        with closing(joining(where, "Bob")) as bob:
            wires.run([bob], lambda: bob.room.is_playing)
            wires.run([bob], lambda: bob.room.match.result(1).pieces)
        said = answer_of(host)
    assert "did not let you in" in str(eve.room.closed)
    assert (said["ok"], said["players"], said["winner"]) == (True, ["Player 1", "Bob"], 1)


@pytest.mark.parametrize("how", [signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)])
def test_a_host_that_is_ended_keeps_the_match_so_far(run, tmp_path, how):
    words = "host --listen 127.0.0.1:0 --bot 6 --seats 3 --rivals 1 --data-dir"
    with (
        command(*words.split(), tmp_path / "data") as host,
        closing(joining(wires.address_of(host.stderr.readline()))) as bob,
    ):
        wires.run([bob], lambda: bob.room.match and bob.room.match.result(0).pieces > 3, players=3)
        time.sleep(1.1)
        host.send_signal(how)
        assert "Traceback" not in host.communicate()[1]
        wires.run([bob], lambda: bob.room.trouble or is_done(bob.room))
        assert bob.room.match.result(1).pieces
    (game,) = json.loads(run("records", "--json")[1])
    assert (
        game["status"] == "abandoned" and game["pieces"] and run("verify", game["replay"])[0] == 0
    )


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("host --bot 1 --seats 2 --rivals 2", 2, "must leave a seat"),
        ("host --bot 1 --listen 127.0.0.1:0 --relay x", 2, "not allowed with"),
        ("host --bot 1 --relay http://x", 1, "not a relay's address"),
        ("join 127.0.0.1", 2, "--watch --bot is required"),
        ("join what? --watch", 1, "neither an address"),
        ("join 127.0.0.1:0 --watch --name=", 1, "Type a name"),
        ("bot --mode online", 2, "invalid choice"),
    ],
)
def test_what_is_refused(run, words, status, cause):
    found, out, err = run(*words.split())
    assert (found, out) == (status, "") and cause in err


IN_A_NAMESPACE = """
set -e
ip link set lo up
ip link add near type veth peer name far
ip address add 100.64.0.1/24 dev near
ip address add 1.2.3.4/32 dev lo
ip link set near up
ip link set far up
blocks() { "$0" -m blocks_tk --lang en --data-dir "$DATA" "$@"; }
blocks host --bot 1 --name Ann --seats 4 2>"$DATA/said" >/dev/null &
until [ -s "$DATA/said" ]; do sleep 0.1; done
head -1 "$DATA/said"
blocks rooms --json
blocks join 1.2.3.4 --watch 2>&1 || true
blocks host --bot 1 --listen 1.2.3.4:5000 2>&1 || true
"$0" -c "
import socket
stranger = socket.create_connection(('100.64.0.1', 47474), 5, ('1.2.3.4', 0))
try: print(stranger.recv(1))
except ConnectionResetError: print(b'')"
"""


@linux_only
def test_a_room_is_found_by_broadcast_without_a_default_route_and_global_addresses_are_not(
    tmp_path,
):
    needs.on_linux("ip")
    own_network = "unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child"
    program = *own_network, "sh", "-c", IN_A_NAMESPACE, sys.executable
    with command(program=program, DATA=str(tmp_path), PATH=SYSTEM_PATH) as script:
        out, err = script.communicate(timeout=60)
    assert not err
    address, rooms, joined, hosted, stranger = out.splitlines()
    assert (address, stranger) == ("100.64.0.1:47474", "b''")
    assert json.loads(rooms) == [{"name": "Ann", "address": address, "players": 1, "seats": 4}]
    assert joined == hosted and "on the open internet" in joined
