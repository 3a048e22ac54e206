"""Attacks in flight, more than two players, leaving, and landings that are inputs."""

from random import Random

import pytest

from blocks_tk import Handling
from blocks_tk.model.inputs import LEAVE, TAKE
from blocks_tk.model.modes import FLIGHT_MS, RoomSeat, Setup
from blocks_tk.model.recording import Recording, read_log
from blocks_tk.model.versus import Match
from tests.model.play import INTO_WELL, WELL, locks, send
from tests.model.test_versus import TOP_OUT, lay_out, waiting

ROWS_CLEARED = {1: 2, 2: 3, 4: 4}  # for an attack of so many rows


def room(seats, is_punctual=True, **options):
    match = Match(Setup.of("online", 1, options, (Handling(),) * seats), is_punctual)
    match.advance(1500)
    return match


def attack(match, player, rows=4):
    """Returns its victim."""
    lay_out(match, player, "I", ["X........."] + [WELL] * ROWS_CLEARED[rows])
    model = match.players[player]
    model.load(model.position._replace(chain=model.position.chain._make((0, False, 0))))
    (move,) = locks(send(match, INTO_WELL, player))
    assert move.outcome.clear.attack == rows
    return move.victim


@pytest.mark.parametrize("gap", [0, 1, FLIGHT_MS - 1])
@pytest.mark.parametrize(
    ("first", "second", "left"), [(4, 4, [0, 0]), (4, 1, [0, 3]), (2, 4, [2, 0])]
)
def test_attacks_that_cross_cancel_row_for_row(gap, first, second, left):
    match = room(2)
    attack(match, 0, first)
    match.advance(gap)
    attack(match, 1, second)
    match.advance(FLIGHT_MS)
    assert waiting(match) == left


@pytest.mark.parametrize("seed", range(20))
def test_however_late_attacks_are_taken_no_row_is_lost_or_made(seed):
    rng, match, sent = Random(seed), room(2, is_punctual=False, speed=0), [0, 0]
    for _ in range(12):
        player, rows = rng.randrange(2), rng.choice([*ROWS_CLEARED])
        attack(match, player, rows)
        sent[player] += rows
        match.advance(rng.choice((0, 100, 400)))
        own, theirs = rng.sample(match.contenders, 2)
        if own.next_landing(match.contenders)[0] <= own.now:
            match.enter(own.seat, TAKE + theirs.seat)
    match.advance(FLIGHT_MS)
    for own, theirs in match.contenders, match.contenders[::-1]:
        while own.coming_from(theirs):
            match.enter(own.seat, TAKE + theirs.seat)
    assert waiting(match)[1] - waiting(match)[0] == sent[0] - sent[1]


def test_targets_take_turns_and_a_top_out_is_known_only_after_its_flight():
    match = room(4, speed=0)
    assert [attack(match, 1) for _ in range(4)] == [2, 3, 0, 2]
    send(match, TOP_OUT, 3)
    match.advance(FLIGHT_MS - 1)
    assert attack(match, 1) == 3
    match.advance(1)
    assert [attack(match, 1) for _ in range(3)] == [0, 2, 0]


def test_the_last_one_standing_wins_the_round():
    match = room(3, rounds=2)
    for loser in (0, 2):
        assert not match.between_rounds
        send(match, TOP_OUT, loser)
        match.advance(1)
    assert (match.between_rounds, match.wins) == (True, (0, 1, 0))


@pytest.mark.parametrize("code", [TAKE, TAKE + 1, TAKE + 2, LEAVE + 1])
def test_an_attack_cannot_be_invented_or_taken_early(code):
    match = room(2, is_punctual=False)
    attack(match, 1)
    match.advance(FLIGHT_MS - 1)
    with pytest.raises(ValueError, match="no such"):
        match.enter(0, code)
    assert waiting(match) == [0, 0]


def test_over_a_network_an_attack_waits_to_be_taken_and_its_delay_is_known():
    match = room(2, is_punctual=False)
    attack(match, 1)
    match.advance(FLIGHT_MS + 700)
    assert waiting(match) == [0, 0]
    match.enter(0, TAKE + 1)
    assert (waiting(match), match.contenders[0].late_ms) == ([4, 0], 700)


def test_a_match_goes_on_while_two_remain_and_the_last_one_wins_it():
    match = room(3, rounds=3)
    match.enter(0, LEAVE)
    send(match, TOP_OUT, 1)
    match.advance(1 + 2000)
    assert (match.over, match.round, match.wins) == (False, 2, (0, 0, 1))
    match.enter(0, LEAVE)
    match.enter(2, LEAVE)
    match.advance(1)
    assert (match.over, match.winner, match.wins) == (True, 1, (0, 0, 1))


@pytest.mark.parametrize(("rising", "rows"), [(0, [0, 5]), (10, [1, 6])])
def test_a_handicap_is_so_many_more_rows_a_minute(rising, rows):
    setup = Setup.of("online", options={"speed": 0, "garbage_seconds": rising})
    match = Match(setup._replace(room=(RoomSeat(), RoomSeat(handicap=30))))
    match.advance(1500 + 10_001)
    assert waiting(match) == rows


def test_the_log_has_room_for_every_seat_and_code():
    recording = Recording(Setup.of("online", handlings=(Handling(),) * 8))
    recording.advance(1600)
    recording.enter(7, LEAVE)
    recording.advance(FLIGHT_MS)
    recording.enter(6, TAKE + 7)
    assert list(read_log(recording.replay())) == [(1600, 7, LEAVE), (1933, 6, TAKE + 7)]


def test_once_the_people_are_out_the_rival_with_the_lowest_stack_wins():
    setup = Setup.of("online", handlings=(Handling(),) * 3)
    match = Match(setup._replace(room=(RoomSeat(), RoomSeat(rival=1), RoomSeat(rival=2))))
    match.advance(1500)
    send(match, "!", 1)
    send(match, TOP_OUT)
    match.advance(1)
    assert (match.over, match.winner) == (True, 2)
