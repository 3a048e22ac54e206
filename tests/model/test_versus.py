from random import Random

import pytest

from blocks_tk import Action, Handling
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import FLIGHT_MS, Setup
from blocks_tk.model.recording import new_game
from blocks_tk.model.versus import Match
from tests.model.play import INTO_WELL, WELL, left, locks, seen, send
from tests.model.test_scoring import MOVES, PERFECT

TOP_OUT = "!" * 30


def duel(seed=1, handlings=(), **options):
    match = Match(Setup.of("duel", seed, options, handlings))
    match.advance(1500)
    return match


def lay_out(match, player, queue, board):
    model = match.players[player]
    position, grid = model.position, Grid.parse(model.rules.geometry, board)
    pieces = position.queue._replace(pieces=queue + position.queue.pieces)
    model.load(position._replace(grid=grid, queue=pieces))


def waiting(match):
    return [model.position.garbage.rows for model in match.players]


def holes(model):
    """Top-down."""
    return [row.index(".") for row in model.rows() if "X" in row]


@pytest.mark.parametrize("name", MOVES | PERFECT)
def test_each_attack_reaches_the_opponent(name):
    kind, board, keys, *_, rows = (MOVES | PERFECT)[name]
    match = duel(handlings=(Handling(soft_drop=0),))
    lay_out(match, 0, kind, board)
    send(match, keys)
    match.advance(FLIGHT_MS - 1)
    assert waiting(match) == [0, 0]
    match.advance(1)
    assert (waiting(match), match.result(0).attack) == ([0, rows], rows)


@pytest.mark.parametrize(
    ("incoming", "after"), [([1], [0, 3]), ([4], [0, 0]), ([6], [2, 0]), ([1, 2, 3], [2, 0])]
)
def test_an_attack_first_cancels_waiting_rows(incoming, after):
    match = duel()
    lay_out(match, 0, "I", [WELL] * 5)
    for rows in incoming:
        match.players[0].receive(rows)
    send(match, INTO_WELL)
    match.advance(FLIGHT_MS)
    assert (waiting(match), holes(match.players[0]), match.result(0).attack) == (after, [9], 4)


def test_in_the_first_revision_attacks_land_at_once_and_pass_each_other():
    match = new_game(Setup.of("duel")._replace(revision=1))
    match.advance(1500)
    for player in (0, 1):
        lay_out(match, player, "I", [WELL] * 5)
        send(match, INTO_WELL, player)
    match.advance(1)
    assert waiting(match) == [4, 4]


@pytest.mark.parametrize("seed", range(5))
def test_at_most_eight_rows_rise_at_once_and_each_attack_has_one_hole(seed):
    match = duel(seed)
    model = match.players[0]
    model.receive(3)
    model.receive(7)
    assert [move.outcome.risen for move in locks(send(match, "!!!"))] == [8, 2, 0]
    first, *_, second = holes(model)
    assert holes(model) == [first] * 3 + [second] * 7
    assert first != second


def test_garbage_tops_a_player_out():
    match = duel()
    lay_out(match, 0, "II", [WELL] * 9)
    lay_out(match, 1, "OT", ["....X....."] * 14)
    send(match, INTO_WELL * 2)
    match.advance(FLIGHT_MS)
    send(match, "llll!", 1)
    match.advance(1)
    assert (match.over, match.result(0).won, match.result(1).won) == (True, True, False)


@pytest.mark.parametrize(("rows", "over"), [(4, False), (5, True)])
def test_pushing_blocks_out_of_the_field_tops_out(rows, over):
    match = duel()
    lay_out(match, 0, "OO", ["X........."] * 36)
    match.players[0].receive(rows)
    send(match, "!")
    assert (match.players[0].over, len(match.players[0].rows())) == (over, 40)


def test_both_players_get_the_same_pieces_whatever_garbage_comes():
    match = duel()
    match.players[1].receive(3)
    first, second = (
        [move.piece.kind for move in locks(send(match, "llll!!rrrr!" * 4, player))]
        for player in (0, 1)
    )
    assert first == second
    assert len(first) == 12


def test_a_simultaneous_top_out_is_a_draw():
    match = duel()
    send(match, TOP_OUT, 0)
    send(match, TOP_OUT, 1)
    match.advance(1)
    assert (match.over, match.wins, match.round_winner) == (True, (0, 0), None)
    assert not match.result(0).won and not match.result(1).won


@pytest.mark.parametrize("rounds", [2, 3])
def test_first_to_some_rounds_with_a_draw_played_again(rounds):
    match, pieces, orders = duel(rounds=rounds), 0, set()
    script = [(0,), (0, 1), *[(1,)] * rounds]
    for losers in script:
        assert not match.over
        orders.add(match.players[0].previews)
        assert match.players[0].position == match.players[1].position
        for loser in losers:
            pieces += len(locks(send(match, TOP_OUT, loser))) * loser
        match.advance(1)
        assert match.round_winner == (None if len(losers) == 2 else 1 - losers[0])
        assert send(match, "!", 0) + send(match, "!", 1) == []
        match.advance(2000 + 1500)
    assert (match.over, match.wins, match.wait()) == (True, (rounds, 1), None)
    assert (match.result(0).won, match.result(1).pieces) == (True, pieces)
    assert len(orders) == len(script)


@pytest.mark.parametrize(("handicap", "rows"), [(-8, [8, 0]), (0, [0, 0]), (4, [0, 4])])
def test_a_handicap_is_grey_rows_in_every_round(handicap, rows):
    match = duel(handicap=handicap, rounds=2)
    assert [len(holes(model)) for model in match.players] == rows
    send(match, TOP_OUT)
    match.advance(3501)
    assert (match.round, [len(holes(model)) for model in match.players]) == (2, rows)


def test_each_player_has_their_own_handling_and_repeat():
    match = duel(handlings=(Handling(100, 0), Handling(300, 0)))
    match.send(1, Action.LEFT, True)
    match.send(0, Action.LEFT, True)
    match.advance(100)
    assert left(match.players[0]) == 0 < left(match.players[1])
    match.send(0, Action.LEFT, False)
    send(match, "r!c", 0)
    match.advance(200)
    assert left(match.players[1]) == 0


@pytest.mark.parametrize("seed", range(7))
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("handicap", [-4, 0, 8])
def test_swapping_the_players_swaps_the_result(seed, rounds, handicap):
    """Within a millisecond the first seat always sends first, so the order is swapped too."""
    handlings, ends = (Handling(), Handling(50, 0, 0)), []
    for way in (1, -1):
        match, rng = (
            duel(seed, handlings[::way], rounds=rounds, handicap=handicap * way),
            Random(seed),
        )
        for player in (0, 1):
            lay_out(match, player, "I" * 6, [WELL] * 13)
        moves = [INTO_WELL, INTO_WELL]
        while not match.over:
            for player, keys in enumerate(moves[::way]):
                send(match, keys, player)
            match.advance(rng.choice((1, 1, 40, 700)))
            moves = rng.choices([INTO_WELL, INTO_WELL, "", "ll!", "!", "hs"], k=2)
        results = [(match.result(player), seen(match.players[player])) for player in (0, 1)]
        ends.append((match.now, match.wins[::way], results[::way]))
        assert match.result(0).attack >= 4
    assert ends[0] == ends[1]
