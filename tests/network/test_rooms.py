"""Who gets into a room, and what they learn of it."""

import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.model.modes import RoomSeat
from blocks_tk.network import messages
from tests.network.party import Party, told


def names(room):
    return [member.name for member in room.members.values()]


def test_a_guest_learns_nothing_until_the_host_lets_them_in():
    party = Party(0)
    guest = party.knock()
    party.wait(20)
    assert not guest.members and str(guest.trouble) == "Waiting for the host to let you in…"
    party.host.admit(guest.me)
    party.wait(0.1)
    assert names(guest) == ["Ann", "Bob"] and not guest.trouble


@pytest.mark.parametrize(
    ("way", "text"), [("knock", "did not let you in"), ("enter", "removed you")]
)
def test_the_host_can_refuse_and_remove(way, text):
    party = Party(0)
    guest = getattr(party, way)()
    party.host.remove(guest.me)
    party.wait(0.1)
    assert text in str(guest.closed) and names(party.host) == ["Ann"]


def test_seats_and_places_to_watch_are_limited():
    party = Party(1, seats=2)
    assert str(party.knock().closed) == "This room is full."
    with pytest.raises(Refusal, match="full"):
        party.host.add_rival(1, "Pip")
    for _ in range(8):
        party.enter(watches=True)
    assert str(party.knock(watches=True).closed) == "This room is full."


def test_no_more_than_eight_wait_at_the_door():
    party = Party(0)
    assert [bool(party.knock().closed) for _ in range(9)] == [False] * 8 + [True]


@pytest.mark.parametrize(("secret", "is_out"), [("right", False), ("wrong", True), ("", True)])
def test_only_the_invitations_secret_gets_to_the_door(secret, is_out):
    party = Party(0)
    party.host.secret = "right"
    assert bool(party.knock(secret=secret).closed) == is_out == (len(party.host.members) == 1)


@pytest.mark.parametrize(("theirs", "text"), [(0, "Update yours"), (2, "must update it")])
def test_a_version_that_differs_says_who_must_update(theirs, text):
    party = Party(0)
    old, new = (b'"protocol":%d' % each for each in (messages.PROTOCOL, theirs))
    party.tamper = lambda _end, data: data.replace(old, new) if isinstance(data, bytes) else data
    assert text in str(party.knock().closed)
    assert told(party.host) == ["Somebody with another version of Blocks tried to join."]


def test_names_stay_short_plain_and_distinct():
    party = Party(0)
    for name in ("ANN", "\x1b[2J{0}\u202e%s\n[exit]", "x" * 99, "x" * 99):
        guest = party.enter(name)
    assert names(guest) == ["Ann", "ANN 2", "[2J{0} %s [exit]", "x" * 20, "x" * 17 + " 2"]


def test_everyone_sees_the_pings_and_who_is_ready_until_the_rules_change():
    party = Party(2, delay=0.1)
    party.guests[0].set_ready(True)
    party.wait(3)
    bob = party.guests[1].members[party.guests[0].me]
    assert bob.is_ready and 200 <= bob.ping <= 240
    party.host.set_rules({"rounds": 3, "width": 8}, "Narrow")
    party.wait(0.5)
    guest = party.guests[1]
    assert (guest.options["width"], guest.rules_name) == (8, "Narrow")
    assert not any(member.is_ready for member in guest.members.values())


def test_the_match_has_each_players_handicap_and_handling_and_the_rivals():
    party = Party(1)
    party.guests[0].handling = handling = party.guests[0].handling._replace(das=77)
    party.host.change(0, handicap=20)
    party.host.add_rival(3, "Pebble")
    setup = party.start().guests[0].match.setup
    assert setup.room == (RoomSeat(20), RoomSeat(), RoomSeat(0, 3))
    assert setup == party.host.match.setup and setup.handlings[1] == handling
    assert party.finish().guests[0].match.result(2).pieces > 5


def test_an_emote_reaches_everyone_but_cannot_be_used_to_pester():
    party = Party(2)
    for _ in range(20):
        party.guests[0].emote("2")
    party.wait(0.2)
    assert {(*told(room),) for room in party.rooms} == {("Bob: Well played!",)}


def test_a_ready_that_crosses_a_change_of_terms_does_not_count():
    party = Party(1, delay=0.3)
    party.wait(1)
    party.guests[0].set_ready(True)
    party.host.change(party.guests[0].me, handicap=60)
    party.host.ask_again()
    party.host.set_ready(True)
    party.wait(3)
    assert party.host.match is None


def test_a_piece_limit_is_left_out_of_a_rooms_rules():
    party = Party(0, {"most_pieces": 20, "width": 5})
    assert party.host.options["width"] == 5 and "most_pieces" not in party.host.options
