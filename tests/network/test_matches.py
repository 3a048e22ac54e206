"""Whole matches, under lag and cuts."""

import pytest

from blocks_tk.importers import finish
from blocks_tk.importers.blocks import info_of, replayed
from blocks_tk.model.modes import FLIGHT_MS
from blocks_tk.storage.replays import pack, unpack
from tests.network.party import SHORT, Party, nobody, outcome_of, played_offline, told


def replays(party):
    return {room.match.recording.replay()[1:] for room in party.rooms}


@pytest.mark.parametrize(("guests", "delay"), [(1, 0), (1, 0.1), (1, 0.3), (3, 0.1), (7, 0.3)])
def test_a_link_that_is_faster_than_the_flight_changes_nothing(guests, delay):
    party = Party(guests, SHORT | {"rounds": 1 + (guests < 7)}, delay, 0.04, seed=guests)
    match = party.start().finish().host.match
    assert len(replays(party)) == len({room.match.digest for room in party.rooms}) == 1
    assert match.over and not any(match.judged.late_ms)
    assert sum(match.result(seat).attack for seat in range(guests + 1)) > 0
    assert outcome_of(played_offline(match.recording.replay())) == outcome_of(match.judged)


@pytest.mark.parametrize(("guests", "delay", "flight"), [(1, 0, 333), (1, 0.3, 500), (2, 0.3, 800)])
def test_the_flight_is_the_slowest_path_and_a_margin(guests, delay, flight):
    party = Party(guests, delay=delay)
    party.wait(3)
    assert flight <= party.start().host.match.setup.flight <= flight + 40


@pytest.mark.parametrize("at", [0, 2, 5, 9, 12])
def test_a_cut_of_five_seconds_loses_nothing(at):
    party = Party(2, SHORT | {"rounds": 2}, 0.1, 0.1, seed=at).start()
    party.wait(at)
    party.cut(party.guests[0], 5)
    party.wait(3)
    assert "Trying again" in str(party.guests[0].trouble)
    party.finish()
    assert len(replays(party)) == 1 and not any(room.closed or room.trouble for room in party.rooms)
    assert max(party.host.match.wins) == 2


def test_garbage_that_a_slow_link_delays_lands_late_and_the_replay_says_so():
    party = Party(1, delay=0.6)
    party.host.chosen_flight = FLIGHT_MS
    party.start().finish()
    game = finish(replayed(party.host.match.entry()))
    assert len(replays(party)) == 1 and 250 < max(game.playback.recording.game.late_ms) < 400


def test_every_side_keeps_the_same_game_from_its_own_seat():
    party = Party(2, SHORT | {"rounds": 2}).start().finish()
    entries = [unpack(pack(room.match.entry()), "") for room in party.rooms]
    games = [finish(replayed(entry)) for entry in entries]
    assert [game.info.seat for game in games] == [0, 1, 2]
    assert len({info_of(entry).key for entry in entries}) == 1
    assert [each.name for each in games[2].info.players] == ["Ann", "Bob", "Bob 2"]
    assert tuple(each.wins for each in games[1].info.players) == party.host.match.wins
    assert all(len(round.sides) == 3 for round in games[0].rounds)


@pytest.mark.parametrize("late", [None, 4, 20])
def test_a_spectator_sees_the_whole_match_whenever_they_come(late):
    party = Party(1, SHORT | {"rounds": 3}, 0.05)
    if late is None:
        party.enter("Eve", watches=True)
    party.start()
    if late:
        party.wait(late)
        assert party.host.is_playing
        party.enter("Eve", watches=True)
    party.finish()
    assert len(replays(party)) == 1 and party.guests[1].match.seat is None
    assert party.host.match.names == ("Ann", "Bob")


def test_a_rematch_needs_everyone_again():
    party = Party().start().finish()
    first = party.host.match
    party.host.set_ready(True)
    party.wait(2)
    assert party.host.match is first
    party.start().finish()
    assert party.host.match is not first and len(replays(party)) == 1


def test_the_others_play_on_when_one_leaves():
    party = Party(2, SHORT | {"rounds": 2}).start()
    party.wait(4)
    leaver = party.guests.pop()
    leaver.leave()
    party.finish()
    assert told(party.host) == told(party.guests[0]) == ["Bob 2 has left the room."]
    assert len(replays(party)) == 1 and party.host.match.wins[2] == 0
    assert finish(replayed(leaver.match.entry())).info.players[2].result.pieces > 3


def test_whoever_is_left_alone_wins():
    party = Party(1, {"rounds": 3}).start()
    party.wait(4)
    party.guests.pop().leave()
    assert party.finish().host.match.judged.winner == 0


def test_when_the_host_quits_each_guest_is_told_and_keeps_the_match_so_far():
    party = Party(2, {}, 0.1).start()
    party.wait(6)
    party.host.leave()
    party.wait(1)
    assert {str(guest.closed) for guest in party.guests} == {"The host has closed the room."}
    game = finish(replayed(party.guests[0].match.entry()))
    assert game.info.status == "abandoned" and game.info.players[1].result.pieces > 10


def test_a_long_cut_ends_that_lane_on_both_sides():
    party = Party(2, {"speed": 0}, bot=nobody).start()
    party.cut(party.guests[0], 100)
    party.wait(17)
    assert str(party.guests[0].closed) == "The connection to the host is lost."
    assert told(party.guests[1]) == ["Bob has lost the connection."]
    assert [model.over for model in party.guests[1].match.players] == [False, True, False]


def test_a_guest_of_two_sends_under_a_kilobyte_a_second():
    party = Party(1, {}).start()
    sent = party.end_of(party.guests[0]).sent
    sent.clear()
    party.wait(10)
    assert party.host.is_playing and sum(len(data) + 2 for data in sent) < 10 * 1000


def test_nobody_waits_for_a_spectator():
    party = Party(1, SHORT | {"rounds": 2})
    eve = party.enter("Eve", watches=True)
    match = party.start().host.match
    party.until(lambda: any(model.over for model in match.players))
    party.cut(eve, 8)
    party.wait(3)
    assert len(match.history) == 2
    party.finish()
    assert len(replays(party)) == 1
