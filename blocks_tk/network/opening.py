"""Opening a room, or joining one, with its sockets."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

from blocks_tk.i18n import N_, Refusal
from blocks_tk.network import addresses, discovery
from blocks_tk.network.addresses import PORT, Address, Invitation
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.room import CONNECTING
from blocks_tk.network.sockets import GLOBAL, Sockets, cause_in
from blocks_tk.storage.saved_games import SavedGames

EVERYWHERE = Address("0.0.0.0", PORT)
_PORTS = 8  # that are tried, from the usual one on
_SAVE_EVERY = 1  # seconds


class OpenRoom:
    saves: SavedGames | None = None  # Each match that we play is kept there.
    is_assisted, _save_at = False, 0.0
    _unfiled: LiveMatch | None = None

    def __init__(self, room: Host | Guest, sockets: Sockets, where: Address | Invitation) -> None:
        self.room, self._sockets, self.where = room, sockets, where

    def poll(self) -> None:
        room, before = self.room, self.room.match
        room.poll(now := perf_counter())
        if room.match is not before:
            self._file()
            self._unfiled = room.match if room.match and room.match.seat is not None else None
        if not room.is_playing:
            self._file()
        elif self.saves and self._unfiled and now >= self._save_at:
            self._save_at = now + _SAVE_EVERY
            self.saves.save(self._unfiled.entry(self.is_assisted))

    def close(self, wait: float = 0) -> None:
        """`wait` is for a program that is about to end, in seconds."""
        self.room.leave()
        self._file()
        self._sockets.close(wait)

    def _file(self) -> None:
        match, self._unfiled = self._unfiled, None
        if self.saves and match:
            self.saves.file(match.entry(self.is_assisted))


def needs_websockets(module: str) -> Any:
    """Raises Refusal."""
    try:
        return import_module(f"{__package__}.{module}")
    except ImportError:
        raise Refusal("Relays need the package websockets: pip install websockets") from None


def cannot_listen(address: Address, error: Exception) -> Refusal:
    text = N_("Cannot listen on {address}: {cause}.")
    return Refusal(text, address=str(address), cause=cause_in(error))


def host_nearby(host: Host, only: Address | None = None) -> OpenRoom:
    """Listen on `only`, or else on every adapter, and then answer discovery too. Raises Refusal."""
    if only and addresses.is_global(only.host):
        raise Refusal(GLOBAL, address=only.host)
    sockets = Sockets(host.inbox)
    usual = (EVERYWHERE._replace(port=EVERYWHERE.port + n) for n in range(_PORTS))
    for address in [only] if only else usual:
        try:
            address = sockets.listen(address)
            break
        except (OSError, UnicodeError) as error:
            refusal = cannot_listen(address, error)
    else:
        sockets.close()
        raise refusal
    if not only:
        with suppress(OSError):  # A typed address still works.
            discovery.answer_at(sockets, EVERYWHERE, host, address.port)
    if address.host == "0.0.0.0":
        address = address._replace(host=str(addresses.own_networks()[0].ip))
    return OpenRoom(host, sockets, address)


def host_through(host: Host, invitation: Invitation) -> OpenRoom:
    """The host has `trouble` until the relay has taken the room. Raises Refusal."""
    relayed, host.secret = needs_websockets("relayed"), invitation.secret
    sockets, host.trouble = Sockets(host.inbox), CONNECTING
    relayed.listen(sockets, invitation, partial(setattr, host, "trouble"))
    return OpenRoom(host, sockets, invitation)


def join(guest: Guest, where: Address | Invitation) -> OpenRoom:
    """Raises Refusal."""
    dial: Any = needs_websockets("relayed").dial if isinstance(where, Invitation) else Sockets.dial
    sockets, guest.secret = Sockets(guest.inbox), getattr(where, "secret", "")
    guest.dial = partial(dial, sockets, where)
    return OpenRoom(guest, sockets, where)
