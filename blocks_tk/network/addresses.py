"""Where a room is: an address on a private network, or an invitation through a relay."""

import re
import secrets
import socket
import unicodedata
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from blocks_tk.i18n import N_, Refusal
from blocks_tk.terminal import plain_name

PORT = 47_474  # of both play and discovery; a second host on one computer takes the next
_HOST = r"(?:\[[0-9a-f:.%\w]+\]|[a-z0-9](?:[a-z0-9._-]{0,251}[a-z0-9])?)"
_RELAY = rf"wss?://{_HOST}(?::\d{{1,5}})?(?:/[\w.~-]+){{0,8}}"
_INVITATION = re.compile(rf"({_RELAY})/([0-9a-f]{{16}})#([0-9a-f]{{32}})", re.ASCII | re.I)
_LONGEST_TEXT = 10_000


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Invitation(NamedTuple):
    relay: str
    room: str
    secret: str

    @classmethod
    def through(cls, relay: str) -> "Invitation":
        return cls(relay_of(relay), secrets.token_hex(8), secrets.token_hex(16))

    @property
    def is_encrypted(self) -> bool:
        return self.relay.startswith("wss:")

    def __str__(self) -> str:
        return f"{self.relay}/{self.room}#{self.secret}"


def destination_of(text: str) -> Address | Invitation:
    """An address as people type it, or an invitation anywhere in a message. Raises Refusal."""
    text = _as_typed(text)
    if found := _INVITATION.search(text) or _INVITATION.search("".join(text.split())):
        return Invitation(relay_of(found[1]), found[2].lower(), found[3].lower())
    if re.search("wss?://", text, re.I):
        raise Refusal("This invitation is cut short. Ask the host to copy it with C and send it.")
    return address_of(text)


def address_of(text: str) -> Address:
    """Raises Refusal."""
    text = _as_typed(text)
    with suppress(ValueError):
        return Address(str(ip_address(text)))
    found = re.fullmatch(rf"({_HOST})\.? *(?:[: ] *(\d{{1,5}}))?\.?", text, re.ASCII | re.I)
    if not found or int(found[2] or 0) > 65_535:
        cause = N_("“{text}” is neither an address, such as 192.168.1.20:47474, nor an invitation.")
        raise Refusal(cause, text=plain_name(text))
    return Address(found[1].strip("[]"), int(found[2] or PORT))


def relay_of(text: str) -> str:
    """A relay's address, which is encrypted unless it says otherwise. Raises Refusal."""
    scheme, _slashes, rest = _as_typed(text).rstrip("/").rpartition("://")
    url = f"{(scheme.lower() or 'wss').replace('https', 'wss')}://{rest}"
    with suppress(ValueError):
        if re.fullmatch(_RELAY, url, re.ASCII | re.I) and urlsplit(url).port != 0:
            return url
    cause = N_("“{text}” is not a relay's address, such as wss://relay.example.org.")
    raise Refusal(cause, text=plain_name(text))


def is_global(host: str) -> bool:
    """Whether it is a numeric address on the open internet. A VPN's 100.64.0.0/10 is not."""
    with suppress(ValueError):
        address = ip_address(host)
        return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_global
    return False


def own_networks() -> list[IPv4Interface]:
    """This computer's private addresses, the likeliest for a friend first. Nothing is sent."""
    found = []
    with suppress(ImportError):  # A bare checkout knows only the adapter of the default route.
        import ifaddr

        ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
        found = [IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in ips]
    routed = "127.0.0.1"
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", PORT))  # This address is kept for examples.
        routed = probe.getsockname()[0]
    found = found or [IPv4Interface(f"{routed}/0")]
    private = [each for each in found if not each.ip.is_global] or [IPv4Interface("127.0.0.1/8")]
    return sorted(private, key=lambda each: (each.ip.is_loopback, str(each.ip) != routed))


def _as_typed(text: str) -> str:
    """Without the full-width forms of a Chinese keyboard, and what a chat puts round a line."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("This text is longer than the limit of {n:,} characters.", n=_LONGEST_TEXT)
    text = unicodedata.normalize("NFKC", text).replace("。", ".")
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip(" \t\r\n\"'`<>“”")
