"""Network play on loopback: `python -m tests.benchmarks.network PART`.

matches    100 matches of two and 20 of eight through a proxy that delays and cuts
relay      200 rooms at real pace through one relay, and then through two behind nginx
mutations  10,000 damaged messages
kills      `kill -9` of a host, a guest or the relay
keys       key to pixel in a match of eight, as its host and as a guest

Each player is a process of its own. nginx runs with the configuration of `docs/network.md`.
"""

import asyncio
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

from blocks_tk.coach.bot.pilot import Pilot
from blocks_tk.coach.bot.search import BeamBot, Budget
from blocks_tk.network import opening
from blocks_tk.network.addresses import address_of
from scripts.check import SYSTEM_PATH
from tests.benchmarks.key_to_pixel import FLOOR_COMMAND, measure
from tests.network import wires
from tests.network.mutations import survive
from tests.network.party import nobody, outcome_of, played_offline
from tests.network.wires import ANY_PORT, Proxy, answer_of, command, is_done, joining, new_host

THIS = sys.executable, "-m", "tests.benchmarks.network"
DELAYS, JITTER, CUT = (0, 0.1, 0.3), 0.1, 5  # seconds
OPTIONS = {"height": 12, "width": 6, "garbage_seconds": 3}
ROOMS, LOAD_SECONDS = 200, 30
MESSAGES_A_SECOND = 25  # each way: the most that lanes and pings come to


def at_human_pace(setup, seat):
    return Pilot(setup, seat, BeamBot(setup, Budget(0, 1)), 400 + 23 * seat)


def side(seats, seed, where=None):
    """One player of `matches`. Without `where` it hosts."""
    if where:
        opened = joining(address_of(where), bot=at_human_pace)
    else:
        host = new_host(at_human_pace, OPTIONS | {"rounds": 2 if seats == "2" else 1})
        host.seed, opened = int(seed), opening.host_nearby(host, ANY_PORT)
        print(opened.where, file=sys.stderr, flush=True)
    room = opened.room
    wires.run([opened], lambda: room.match or room.closed, int(seats))
    print("playing", file=sys.stderr, flush=True)
    wires.run([opened], lambda: is_done(room), seconds=600)
    opened.close(2)
    match = room.match
    said = {"digest": match.digest, "over": match.over, "late": max(match.judged.late_ms)}
    said |= {
        "ms": match.judged.now,
        "attack": sum(match.result(n).attack for n in range(int(seats))),
    }
    offline = outcome_of(played_offline(match.recording.replay()))
    print(json.dumps(said | {"as offline": offline == outcome_of(match.judged)}))


def one_match(seats, seed):
    """Every other match has a cut, of one guest's link, in its first seconds."""
    delay, has_cut, rng = DELAYS[seed % 3], seed % 2, Random(seed)
    with ExitStack() as stack:
        sides = [stack.enter_context(command("side", seats, seed, program=THIS))]
        where = address_of(sides[0].stderr.readline())
        proxies = [
            stack.enter_context(closing(Proxy(where, delay, JITTER, seed=seed))) for _ in "ab"
        ]
        for seat in range(1, seats):
            sides.append(
                stack.enter_context(
                    command("side", seats, seed, proxies[seat > 1].address, program=THIS)
                )
            )
        sides[0].stderr.readline()
        before = proxies[0].bytes_up
        if has_cut:
            time.sleep(rng.uniform(0, 12))
            proxies[0].cut(CUT)
        said = [answer_of(each, 600) for each in sides]
    host = said[0]
    return Counter(
        matches=1,
        cut=has_cut,
        identical=host["over"] and all(each == host for each in said),
        with_attacks=host["attack"] > 0,
        on_time=not host["late"],
        on_time_without_a_cut=not (host["late"] or has_cut),
        on_time_and_as_offline=not host["late"] and host["as offline"],
        seconds=host["ms"] / 1000,
        guest_bytes=proxies[0].bytes_up - before,
    )


def matches():
    for seats, total, at_once in (2, 100, 10), (8, 20, 2):
        with ThreadPoolExecutor(at_once) as pool:
            found = sum(pool.map(one_match, [seats] * total, range(total)), Counter())
        rate = found.pop("guest_bytes") / found.pop("seconds")
        print(f"{seats} players: {dict(found)}. A guest sends {rate:.0f} bytes a second.")


@contextmanager
def nginx(folder, relays):
    """Yields its URL and its certificate."""
    cert, key, _context = wires.certificate(folder)
    port, text = wires.free_port(), (wires.ROOT / "docs/network.md").read_text()
    site = re.search("```nginx(.*?)```", text, re.S)[1].replace("443 ", f"127.0.0.1:{port} ")
    site = site.replace("/etc/ssl/relay/cert.pem", str(cert)).replace(
        "/etc/ssl/relay/key.pem", str(key)
    )
    for number, relay in enumerate(relays):
        site = site.replace(f"127.0.0.1:810{number + 1}", str(relay))
    # Every player here has the same address, so each is given a number in its place.
    site = site.replace("$remote_addr", "$remote_port")
    temps = "".join(
        f"{n}_temp_path {folder};" for n in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    top = f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 4096; }}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log off; {temps} {site} }}")
    program = [shutil.which("nginx", path=SYSTEM_PATH), "-e", "stderr", "-c", folder / "nginx.conf"]
    with command(program=program):
        time.sleep(1)
        yield f"wss://127.0.0.1:{port}", cert


async def load(url, context, meanwhile):
    """Each message carries the time at which it was sent. Returns the delays and the losses."""
    from websockets.asyncio.client import connect

    async def talk(connection, prefix, rng):
        due = time.perf_counter() + rng.random()
        for _ in range(LOAD_SECONDS * MESSAGES_A_SECOND):
            await asyncio.sleep((due := due + 1 / MESSAGES_A_SECOND) - time.perf_counter())
            await connection.send(prefix + b"%20.6f" % time.perf_counter())

    async def hear(connection):
        async for data in connection:
            delays.append(time.perf_counter() - float(data[-20:]))

    delays, ends, rng = [], [], Random(0)
    options = {"compression": None, "proxy": None, **({"ssl": context} if context else {})}
    for _room in range(ROOMS):
        room = f"{url}/{rng.randbytes(8).hex()}"
        host = await connect(room, additional_headers={"X-Blocks-Host": "x"}, **options)
        guest = await connect(room, **options)
        await guest.send(b"hello")
        ends += (host, (await host.recv())[:4]), (guest, b"")
    hearing = [asyncio.create_task(hear(connection)) for connection, _prefix in ends]
    await asyncio.gather(*(talk(*end, rng) for end in ends))
    await asyncio.sleep(1)
    meanwhile()
    await asyncio.gather(
        *(connection.close() for connection, _ in ends), *hearing, return_exceptions=True
    )
    return delays, len(ends) * LOAD_SECONDS * MESSAGES_A_SECOND - len(delays)


def relay():
    def report(title, url, processes, context=None):
        def use():
            return [usage_of(each.pid) for each in processes]

        before, after = use(), []
        delays, lost = asyncio.run(load(url, context, lambda: after.extend(use())))
        cpu, kib = (
            sum(new[n] - old[n] for old, new in zip(before, after, strict=True)) for n in (0, 1)
        )
        print(
            f"{title}: {len(delays):,} messages, {lost} lost. Delay {1000 * median(delays):.1f} ms,"
        )
        print(f"  99th percentile {1000 * quantiles(delays, n=100)[-1]:.1f} ms.")
        print(f"  {kib / ROOMS:.0f} KiB a room, beside {before[0][1] / 1024:.0f} MiB when empty.")
        print(f"  {cpu / LOAD_SECONDS:.0%} of a core.")

    with wires.relay() as (address, process):
        report("One relay", f"ws://{address}", [process])
    with tempfile.TemporaryDirectory() as folder, wires.relay() as one, wires.relay() as two:
        addresses, processes = zip(one, two, strict=True)
        with nginx(Path(folder), addresses) as (url, cert):
            report("Two behind nginx", url, processes, ssl.create_default_context(cafile=cert))


def usage_of(pid):
    """CPU seconds and resident KiB."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(fields[21]) * 4


def mutations():
    total, sizes = 0, []
    for seed in count(100):
        total += survive(seed)
        sizes.append(usage_of(os.getpid())[1] / 1024)
        if total >= 10_000:
            break
    print(f"{total:,} mutations in {len(sizes)} matches, all finished by the honest players.")
    print(f"After a quarter: {sizes[len(sizes) // 4]:.0f} MiB. At the end: {sizes[-1]:.0f} MiB.")


def one_kill(seed):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        address, relay = stack.enter_context(wires.relay())
        own = "--bot", 4, "--json", "--data-dir"
        host = stack.enter_context(
            command("host", "--relay", f"ws://{address}", *own, folder / "0")
        )
        guest = stack.enter_context(
            command("join", host.stderr.readline().strip(), *own, folder / "1")
        )
        time.sleep(Random(seed).uniform(0, 9))
        (host, guest, relay)[seed % 3].kill()
        time.sleep(Random(-seed).uniform(0, 2))
        for each in host, guest:
            each.kill()
            assert "Traceback" not in each.communicate()[1]
        games = 0
        for data in "01":
            with command("records", "--json", "--data-dir", folder / data) as records:
                out, err = records.communicate()
            assert not (err or records.returncode), err
            for game in json.loads(out):
                subprocess.run(
                    [*wires.BLOCKS, "verify", game["replay"]], check=True, capture_output=True
                )
                games += 1
        return games


def kills():
    with ThreadPoolExecutor(4) as pool:
        games = sum(pool.map(one_kill, range(60)))
    print(
        f"After 60 matches were killed, all 120 libraries opened, and their {games} games verified."
    )


def others(port, hosts):
    """The seven opponents of `keys`, who place two pieces a second."""
    where, players = ANY_PORT._replace(port=int(port)), 8
    if hosts == "True":
        host = new_host(at_human_pace, {"speed": 0})
        for _ in range(6):
            host.add_rival(1, "Pip")
        opened = [opening.host_nearby(host, where)]
    else:
        time.sleep(2)
        opened = [joining(where, bot=at_human_pace) for _ in range(7)]
    wires.run(opened, lambda: any(each.room.closed for each in opened), players, 600)


def window(port, hosts, folder):
    """The game itself, which goes straight to its room and gets ready there."""
    from blocks_tk.cli import main
    from blocks_tk.controller import launch

    def begin(app, *_rest):
        def get_ready():
            wires.steer(opened.room, 8)
            if not opened.room.match:
                app.root.after(50, get_ready)

        where = ANY_PORT._replace(port=int(port))
        is_host = hosts == "True"
        opened = (
            opening.host_nearby(new_host(nobody, {"speed": 0}), where)
            if is_host
            else joining(where, bot=nobody)
        )
        opened.room.handling = app.prefs.settings.handlings()[0]
        app.open("home")
        app.open("room", opened, lambda: None)
        get_ready()

    launch.begin = begin
    main(["--data-dir", folder])


def keys():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    figures = {"Bare Tk": [], "The host": [], "A guest": []}
    for _round in range(3):
        figures["Bare Tk"].append(measure(FLOOR_COMMAND, samples=120, cpu_seconds=0.1))
        for name, is_host in ("The host", True), ("A guest", False):
            port, niced = wires.free_port(), ("nice", *THIS)
            with (
                tempfile.TemporaryDirectory() as folder,
                command("others", port, not is_host, program=niced),
            ):
                time.sleep(not is_host)
                game = [*THIS, "window", str(port), str(is_host), folder]
                figures[name].append(
                    measure(game, start_keys=["F1"] * 8, samples=120, span=own_field())
                )
    bare = {key: median(each[key] for each in figures["Bare Tk"]) for key in ("p50_ms", "p95_ms")}
    for name, rounds in figures.items():
        ms = {key: median(each[key] for each in rounds) for key in bare}
        ratios = ", ".join(f"{key} {ms[key]:.2f} ({ms[key] / bare[key]:.2f}×)" for key in bare)
        print(f"{name}: {ratios}, CPU {median(each['cpu_playing_pct'] for each in rounds)}%")


def own_field():
    from blocks_tk.view.game.layout import field_slots
    from blocks_tk.view.toolkit.layout import layout_for
    from tests.window import Window

    with tempfile.TemporaryDirectory() as folder, closing(Window(Path(folder))) as opened:
        layout = layout_for((opened.canvas.winfo_width(), opened.canvas.winfo_height()))
    area = field_slots(layout, 8, False, 35)[0].area.inset(30, 0)
    return tuple(round(layout.origin[0] + x * layout.scale) for x in (area.x, area.right))


if __name__ == "__main__":
    parts = matches, relay, mutations, kills, keys, side, others, window
    by_name = {each.__name__: each for each in parts}
    if len(sys.argv) < 2 or sys.argv[1] not in by_name:
        sys.exit(__doc__)
    by_name[sys.argv[1]](*sys.argv[2:])
