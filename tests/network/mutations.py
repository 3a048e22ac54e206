"""Seeded damage to the messages of one guest, or of the host to that guest."""

import json
from random import Random

from blocks_tk.importers import finish
from blocks_tk.importers.blocks import replayed
from blocks_tk.storage.replays import pack, unpack
from tests.network.party import SHORT, Party

ODD = (
    None,
    True,
    -1,
    0,
    1,
    9,
    2**31,
    2**70,
    0.5,
    1e400,
    "",
    "x" * 999,
    "\ud800",
    [],
    [[]],
    {},
    {"a": 1},
)


def mutated(data, rng):
    if data[0] and rng.random() < 0.8:
        return json.dumps(_changed(json.loads(data), rng)).encode()
    at, byte = rng.randrange(len(data)), rng.randbytes(1)
    choices = data[:at], data[:at] + byte + data[at + 1 :], data + data[at:], b"[" * 9000
    return rng.choices(choices, (2, 12, 2, 1))[0] or byte


def _changed(value, rng):
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return rng.choice(ODD)
    key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = _changed(value[key], rng)
    return value


def survive(seed):
    """Play one match beside troubled guests, who come back whenever they are thrown out.

    Returns the number of mutations.
    """
    rng, party, count = Random(seed), Party(1, SHORT | {"rounds": 2}, seed=seed), 0
    honest, kinds = party.rooms, set()

    def tamper(end, data):
        """The first message of each kind is the likeliest to be hit."""
        nonlocal count
        if end.guest in honest or not isinstance(data, bytes):
            return data
        kind = end, data[:12] if data[0] else b""
        is_hit, _ = rng.random() < (0.03 if kind in kinds else 0.12), kinds.add(kind)
        count += is_hit
        return mutated(data, rng) if is_hit else data

    for _ in range(3):
        party.enter("Mallory")
    party.start().tamper = tamper
    while any(room.is_playing for room in honest):
        for guest in [each for each in party.guests[1:] if each.closed]:
            party.guests.remove(guest)
            party.ends = [end for end in party.ends if end.guest is not guest or end.coming]
            if guest.match:
                finish(replayed(unpack(pack(guest.match.entry()), "")))
        if len(party.guests) < 5:
            party.knock("Mallory", watches=rng.random() < 0.5)
        for member in [each for each in party.host.members.values() if not each.is_admitted]:
            (party.host.admit if party.host.has_place(member.watches) else party.host.remove)(
                member.id
            )
        guest = rng.choice(party.guests[1:])
        guest.emote("1") if rng.random() < 0.5 else guest.set_ready(False)
        party.wait(0.1)
    assert not any(room.closed for room in honest)
    assert honest[0].match.over and honest[0].match.digest == honest[1].match.digest
    return count
