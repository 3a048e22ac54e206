"""A guest who breaks the rules is out at once, and the others' match goes on."""

import pytest

from blocks_tk.model.inputs import LEAVE, TAKE
from blocks_tk.network.lanes import Lane
from blocks_tk.network.messages import Allowance, LanePart, encode, encode_lanes
from tests.network.mutations import survive
from tests.network.party import Party, nobody, told


def lane(now, *inputs, seat=1, round=1, horizon=None):
    packed = [(now + ms) << 5 | code for ms, code in inputs]
    return encode_lanes(round, [LanePart(seat, now + 500 if horizon is None else horizon, packed)])


LIES = {
    "an attack that nobody made": lambda now: lane(now, (0, TAKE)),
    "an attack from an empty seat": lambda now: lane(now, (0, TAKE + 7)),
    "an unknown input": lambda now: lane(now, (0, LEAVE + 1)),
    "a back-dated input": lambda now: lane(now, (-900, 1)),
    "inputs out of order": lambda now: lane(now, (9, 1), (8, 0)),
    "an input past the horizon": lambda now: lane(now, (501, 1)),
    "a horizon that goes back": lambda now: lane(now, horizon=now - 900),
    "a clock that runs ahead": lambda now: lane(now, horizon=now + 1100),
    "too many inputs": lambda now: lane(now, *((n, n % 2) for n in range(201))),
    "leaving twice": lambda now: lane(now, (0, LEAVE), (0, LEAVE)),
    "another's lane": lambda now: lane(now, (0, 1), seat=2),
    "a round to come": lambda now: lane(now, round=2),
    "a digest too early": lambda _now: encode("digest", digest=""),
    "the host's message": lambda _now: encode("start", at=0),
    "a free emote": lambda _now: encode("emote", key="hello"),
    "messages that were never sent": lambda _now: encode("ping", sent=0, got=10**6),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_ends_only_the_liars_lane(lie):
    party = Party(2, {"speed": 0}, bot=nobody).start()
    party.wait(4)
    liar, honest = party.guests
    party.end_of(liar).send(LIES[lie](liar.match.now))
    party.wait(0.1)
    assert str(liar.closed) == "The two games no longer agree, so you are out of the room."
    party.wait(1)
    assert told(honest) == ["Bob was removed from the room."]
    for room in party.host, honest:
        assert room.is_playing and [m.over for m in room.match.judged.players] == [
            False,
            True,
            False,
        ]
        assert not any(model.position.garbage.rows for model in room.match.players)


def test_a_lane_within_the_limits_is_taken():
    party = Party(2, {"speed": 0}, bot=nobody).start()
    party.wait(4)
    guest = party.guests.pop(0)
    party.end_of(guest).send(lane(guest.match.now, *((n, 1 - n % 2) for n in range(200))))
    party.wait(0.5)
    assert party.guests[0].match.players[1].keys == 100 and not told(party.host)


def test_a_guest_who_never_takes_garbage_is_out():
    party = Party(2, {"speed": 0}, bot=nobody).start()
    party.wait(2)
    party.guests[0].match.contenders[1].next_landing = lambda _everyone: (10**9, 0)
    party.guests.pop().leave()  # The news of that flies like an attack.
    party.wait(29)
    assert not party.guests[0].closed
    party.wait(3)
    assert "too far behind" in str(party.guests[0].closed)


def test_a_guest_whose_round_came_out_otherwise_is_told():
    party = Party(1)
    party.tamper = lambda _end, data: (
        data.replace(b'"digest":"', b'"digest":"0') if isinstance(data, bytes) else data
    )
    party.start().finish().wait(0.1)
    assert "no longer agree" in str(party.guests[0].closed) and party.host.match.over


def test_a_guest_who_talks_but_never_reads_is_dropped():
    party = Party(1, {"speed": 0}, bot=nobody)
    guest = party.guests.pop()
    end, got = party.end_of(guest), guest._link.received
    for _ in range(20):
        end.send(encode("ping", sent=0, got=got))
        party.wait(1)
    assert told(party.host) == ["Bob has lost the connection."]


def test_a_long_lane_goes_in_parts_that_fit_together():
    whole, copy = Lane(3), Lane(3)
    for ms in range(0, 12_000, 10):
        whole.add(ms, ms // 10 % 2)
    parts = list(whole.parts(0))
    for part in parts:
        copy.extend(part)
    assert len(parts) == 3 and [*map(copy.at, range(1201))] == [*map(whole.at, range(1201))]


def test_an_allowance_covers_a_burst_and_then_a_steady_rate():
    allowance = Allowance(10, 20)
    assert sum(allowance.covers(b"x", 50) for _ in range(100)) == 20
    assert sum(allowance.covers(b"x" * 1024, 51) for _ in range(100)) == 5


@pytest.mark.parametrize("seed", range(3))
def test_damaged_messages_harm_nobody_else(seed):
    assert survive(seed) > 50
