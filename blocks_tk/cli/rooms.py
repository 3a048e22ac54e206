"""`host`, `join`, `rooms` and `relay`: network play without a window."""

import asyncio
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from time import perf_counter, sleep

from blocks_tk.cli.printing import print_json, print_table, report
from blocks_tk.cli.records import library_of, player_of
from blocks_tk.coach.bot.levels import pilot_for
from blocks_tk.coach.roster import like_level
from blocks_tk.i18n import Refusal, _
from blocks_tk.model.modes import BOT_HANDLING, MOST_SEATS, Setup
from blocks_tk.network import discovery, opening
from blocks_tk.network.addresses import Address, Invitation, address_of, destination_of
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from blocks_tk.network.live import Driver
from blocks_tk.network.messages import CAUSES, short_name
from blocks_tk.network.opening import OpenRoom
from blocks_tk.network.room import CONNECTING
from blocks_tk.storage.replays import write_replay
from blocks_tk.terminal import warn
from blocks_tk.training.rivals.pilot import Crew

_POLL, _GOODBYE, _LISTEN_FOR = 0.016, 2, 1.5  # seconds


def host(args: Namespace) -> int:
    def driver_for(setup: Setup, seat: int) -> Driver | None:
        return crew.pilot_for(setup, seat) or pilot_for(setup, seat, args.bot)

    def let_in() -> None:
        for each in [member for member in room.members.values() if not member.is_admitted]:
            if (not names or each.name.casefold() in names) and room.has_place(each.watches):
                room.admit(each.id)
            else:
                room.remove(each.id)
        room.set_ready(not room.match and len(room.players) == room.seats)

    names = {short_name(name).casefold() for name in args.admit or ()}
    with _failure_reported(args), closing(Crew()) as crew:
        room = Host(_name(args), BOT_HANDLING, driver_for)
        room.seed, room.seats = args.seed, args.seats or min(args.rivals + 2, MOST_SEATS)
        room.set_rules({"rounds": args.rounds or 1})
        for _rival in range(args.rivals):
            room.add_rival((rival := like_level(args.bot)).number, rival.name)
        return _play(args, partial(_open, args, room), let_in)


def _open(args: Namespace, room: Host) -> OpenRoom:
    if args.relay is None:
        opened = opening.host_nearby(room, None if args.listen is None else address_of(args.listen))
    else:
        opened = opening.host_through(room, Invitation.through(args.relay))
    while room.trouble == CONNECTING:
        sleep(_POLL)
    if trouble := room.trouble:
        opened.close()
        raise Refusal(trouble)
    print(opened.where, file=sys.stderr, flush=True)
    return opened


def join(args: Namespace) -> int:
    answered = 0

    def get_ready() -> None:
        nonlocal answered
        if room.terms != answered and not (room.match or room.watches):
            answered = room.terms
            room.set_ready(True)

    with _failure_reported(args):
        where, driver_for = destination_of(" ".join(args.where)), partial(pilot_for, level=args.bot)
        room = Guest(_name(args), BOT_HANDLING, driver_for)
        room.watches = args.watch
        return _play(args, partial(opening.join, room, where), get_ready)


def _name(args: Namespace) -> str:
    if name := short_name(player_of(args).name if args.name is None else args.name):
        return name
    raise Refusal("Type a name.")


@contextmanager
def _failure_reported(args: Namespace) -> Iterator[None]:
    args.outcome = {"players": [], "winner": None, "digest": None}
    try:
        yield
    except Refusal as refusal:
        if args.json:
            print_json({"ok": False, **args.outcome, "error": str(refusal)})
        raise


def _play(args: Namespace, open_room: Callable[[], OpenRoom], steer: Callable[[], None]) -> int:
    """Stay for one match. Whatever is played of it is kept, however it ends."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with library_of(player_of(args)) as library:
        opened = open_room()
        room, opened.saves, opened.is_assisted = opened.room, library.saves, True
        try:
            while not (room.closed or (room.match and room.match.over and room.is_settled)):
                sleep(_POLL)
                opened.poll()
                steer()
                while room.notices:
                    warn(room.notices.popleft())
            why = room.closed
        finally:
            opened.close(_GOODBYE)
            if args.save and room.match:
                write_replay(args.save, room.match.entry(assisted=True))
    if match := room.match:
        winner = None if match.winner is None else match.winner + 1
        args.outcome = {"players": match.names, "winner": winner, "digest": match.digest}
        args.outcome |= {"wins": match.wins, "late_ms": max(match.late_ms)}
    if not (match and match.over and why != CAUSES["broken"]):
        raise Refusal(why)
    report({"ok": True, **args.outcome}, args.json)
    return 0


def rooms(args: Namespace) -> int:
    with closing(discovery.Finder(discovery.broadcast_addresses())) as finder:
        until = perf_counter() + _LISTEN_FOR
        while perf_counter() < until:
            found = finder.poll(perf_counter())
            sleep(_POLL)
    if found or args.json:
        print_table([each._asdict() | {"address": str(each.address)} for each in found], args.json)
    else:
        print(_("No room is open on this network."))
    return 0


def relay(args: Namespace) -> int:
    def ready(address: Address) -> None:
        print(f"ws://{address}", file=sys.stderr, flush=True)

    address, module = address_of(args.listen), opening.needs_websockets("relay")
    try:
        asyncio.run(module.Relay().run(address, ready))
    except (OSError, UnicodeError) as error:
        raise opening.cannot_listen(address, error) from None
    return 0
