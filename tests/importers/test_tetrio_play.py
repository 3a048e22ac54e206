"""A stream played again: TETR.IO's timing and garbage, and the moves that result."""

import json
from itertools import pairwise
from random import Random

import pytest

from blocks_tk.importers.tetrio.document import Arrival, Confirmation, read_events
from blocks_tk.importers.tetrio.game import FrameGame
from blocks_tk.importers.tetrio.garbage import GarbageExchange
from blocks_tk.importers.tetrio.options import FrameHandling, Options
from blocks_tk.importers.tetrio.rules import first_queue, rules_of
from blocks_tk.model import position
from blocks_tk.model.grid import Grid
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Spin
from blocks_tk.model.record import played
from blocks_tk.model.scoring import Chain
from tests.importers.tetrio_files import (
    LEAGUE,
    SECONDS,
    SEED,
    attack,
    key,
    play,
    quad,
    read,
    side,
    taps,
)

EXPECTED = json.loads(LEAGUE.with_suffix(".expected.json").read_bytes())


@pytest.fixture(scope="module")
def league():
    return read(LEAGUE.read_bytes())


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: f"{case['round']}-{case['player']}")
def test_a_league_match_gives_its_placements(league, case):
    game = side(league, case["round"], case["player"])
    placements = [[move.piece.kind, sorted(map(list, move.piece.cells))] for move in game.moves]
    assert placements == case["placements"]
    assert (game.result.pieces, game.result.lines) == (case["pieces"], case["lines"])
    assert (game.record.aim, game.result.won) == (Aim.ATTACK, case["player"] == 0)
    assert game.record.rules == side(league).record.rules


def test_each_move_is_what_our_own_rules_make_of_it(league):
    game = side(league, 0, 1)
    for index, move in enumerate(game.moves):
        ours = played(game.record.rules, move.before, move.move)[0].outcome
        after = move.outcome.position
        assert (ours.clear, ours.rows) == (move.outcome.clear, move.outcome.rows)
        assert (ours.position.queue, ours.position.hold) == (after.queue, after.hold)
        assert ours.position.grid.rows == after.grid.rows[move.outcome.risen :]
        assert move.before.tally.pieces == index and len(move.before.queue.pieces) >= 7
    assert all(a.outcome.position == b.before and a.ms <= b.ms for a, b in pairwise(game.moves))
    assert any(move.before.garbage.waiting for move in game.moves)


def test_a_viewer_sees_each_moment():
    game = play([*taps("lh"), *attack(6, 3), *taps("d", 60)], hasgarbage=True, g=0)
    first, second, last = game.at(0), game.at(100), game.at(1020)
    assert (first.piece.kind, first.piece.x, first.position.garbage.waiting) == ("J", 2, ())
    assert (second.piece.kind, second.position.hold, second.hold_used) == ("L", "J", True)
    assert (second.position.garbage.waiting, second.result.pieces) == ((3,), 0)
    assert (last.piece.kind, last.position, last.result.pieces) == (
        "Z",
        game.moves[0].outcome.position,
        1,
    )


def test_the_bag():
    assert first_queue(SEED, no_szo=False).pieces == "JLZTSOI"
    for seed in range(0, 2**31, 2**25):
        plain, kind = first_queue(seed, False).pieces, first_queue(seed, True).pieces
        assert kind[0] not in "SZO" and kind in plain * 2


def test_presses_count_directions_and_turns_since_the_piece_appeared():
    moves = play([key("r", 0, hoisted=True), key("r", 0, False), *taps("lcsdllhzd")]).moves
    assert [(move.presses, move.held, move.ms) for move in moves] == [
        (2, False, 100),
        (1, True, 267),
    ]


@pytest.mark.parametrize(
    ("handling", "columns"),
    [
        ({"das": 10, "arr": 2}, [4, 5, 6]),
        ({"das": 10, "arr": 0}, [4, 7, 7]),
        ({"das": 10, "arr": 5e-324}, [4, 5, 7]),
        ({"das": 11, "arr": 9}, [4, 4, 5]),
    ],
)
def test_a_held_direction_repeats(handling, columns):
    game = play([key("r", 0)], 20, handling=handling)
    assert [game.at(ms).piece.x for ms in (150, 170, 200)] == columns


@pytest.mark.parametrize(("safelock", "pieces"), [(True, 1), (False, 2)])
def test_a_resting_piece_locks_and_guards_against_a_late_hard_drop(safelock, pieces):
    moves = play(taps("d", 33), g=21, handling={"safelock": safelock}).moves
    assert (moves[0].hard_drop, moves[0].ms, len(moves)) == (False, 517, pieces)


def test_endless_turning_does_not_hold_a_piece_up():
    assert play(taps("c" * 60), g=21).moves[0].ms < 1000


def test_keys_that_are_down_turn_and_hold_a_new_piece():
    events = [key("h", 0), key("c", 1), *taps("dd", 2)]
    move = play(events, handling={"irs": "hold", "ihs": "hold"}).moves[1]
    assert (move.piece.kind, move.piece.turn, move.held) == ("J", 1, True)
    assert play(events).moves[1].piece[:2] == ("Z", 0)


@pytest.mark.parametrize("allowed", [True, False])
def test_half_turns(allowed):
    game = play(taps("fd"), allow180=allowed)
    assert game.moves[0].piece.turn == 2 * allowed
    assert (Action.ROTATE_180 in game.record.rules.actions) == allowed


def test_the_game_ends_when_a_piece_cannot_appear_a_row_higher_than_ours():
    game = play(taps("d" * 30))
    rules, last = game.record.rules, game.moves[-1].outcome.position
    assert rules.geometry.spawns["T"].y == 21 and len(game.moves) < 30
    assert not position.spawn(rules, last.grid.bits, last.kind)
    assert game.at(game.result.ms).piece is None


def test_garbage_rises_when_it_is_ready_and_up_to_the_cap():
    moves = play([*attack(0, 10), *taps("d", 19), *taps("dd", 21)], hasgarbage=True).moves
    assert [move.outcome.risen for move in moves] == [0, 8, 2]
    assert [move.before.garbage.waiting for move in moves] == [(), (10,), (2,)]
    assert len(set(moves[-1].outcome.position.grid.rows[:10])) == 1


def exchange(*waiting, date=SECONDS, **options):
    garbage = GarbageExchange(Options(**options), SEED, date)
    for name, rows in enumerate(waiting):
        garbage.receive(Arrival(0, name, rows, None, None))
        garbage.confirm(Confirmation(0, name))
    return garbage


@pytest.mark.parametrize(("pieces", "waiting"), [(13, (1,)), (14, (1, 2))])
def test_an_opener_cancels_twice(pieces, waiting):
    garbage = exchange(3, 2, openerphase=14)
    assert (garbage.attack(0, 2, 0, pieces), garbage.shown.waiting) == (0, waiting)


@pytest.mark.parametrize(
    ("seen", "passthrough", "rows"),
    [(0, "zero", 1), (0, "consistent", 1), (1, "zero", 5), (0, "limited", 5)],
)
def test_attacks_that_cross_meet_on_the_way(seen, passthrough, rows):
    garbage = exchange(passthrough=passthrough)
    assert garbage.attack(0, 4, 0, 20) == 4
    garbage.receive(Arrival(0, 1, 5, None, seen))
    assert garbage.shown.waiting == (rows,)


def test_a_cancelled_attack_moves_the_hole_only_in_newer_files():
    old, new = exchange(1, 1, date=0), exchange(1, 1)
    assert old.attack(0, 1, 0, 20) == new.attack(0, 1, 0, 20) == 0
    assert old.rise(20) == exchange(1).rise(20) != new.rise(20)


@pytest.mark.parametrize(
    ("options", "chain", "lines", "rows"),
    [
        *[({"b2bchaining": True}, Chain(0, True, n), 4, r) for n, r in [(2, 5), (3, 6), (8, 7)]],
        ({"b2bchaining": True}, Chain(2, True, 2), 4, 8),
        ({"b2bcharging": True, "b2bcharge_base": 3}, Chain(0, True, 6), 1, 5),
        ({}, Chain(0, True, 6), 1, 0),
        ({"garbagemultiplier": 1.5}, Chain(), 4, 6),
        ({"garbagemultiplier": 1.5}, Chain(3), 1, 2),
    ],
)
def test_attack_follows_the_options(options, chain, lines, rows):
    scoring = rules_of(Options(**options)).scoring
    assert scoring.judge(chain, 1, lines, Spin.NONE, False)[0].attack == rows


def test_blitz_speeds_up_by_its_own_levels():
    rules = rules_of(Options(levels=True, levelspeed=0.42, gbase=0.65))
    assert [rules.levels.at(lines) for lines in (2, 3, 7, 8, 85)] == [1, 2, 2, 3, 9]
    assert [rules.fall_time(level) // 10**6 for level in (1, 2, 9)] == [1000, 643, 15]


@pytest.mark.parametrize(("frame", "risen"), [(34, 0), (35, 2)])
def test_garbage_is_ready_a_while_after_it_is_confirmed(frame, risen):
    arrival, confirmation = attack(0, 2)
    events = [arrival, confirmation | {"frame": 5}, *taps("d", frame)]
    assert play(events, garbagespeed=30).moves[0].outcome.risen == risen


@pytest.mark.parametrize(("frame", "risen"), [(9, 2), (10, 0)])
def test_a_lock_just_before_a_key_lets_in_only_the_last_frames_garbage(frame, risen):
    events = [*attack(frame, 2), key("s", 30, False, subframe=0.5)]
    assert play(events, g=21).moves[0].outcome.risen == risen


def test_a_confirmed_attack_passes_one_that_is_not():
    garbage = exchange()
    garbage.receive(Arrival(0, 1, 3, 0, None))
    garbage.receive(Arrival(0, 2, 2, 7, None))
    garbage.confirm(Confirmation(0, 2))
    assert (garbage.rise(1000), garbage.shown.waiting) == ([7, 7], (3,))


def test_an_opener_cancels_once_when_more_was_sent_than_waits():
    garbage = exchange(openerphase=14)
    assert garbage.attack(0, 5, 0, 3) == 5
    garbage.receive(Arrival(0, 1, 4, None, None))
    assert (garbage.attack(0, 1, 0, 4), garbage.shown.waiting) == (0, (3,))


@pytest.mark.parametrize(("day", "waiting"), [(1_739_663_999, (3,)), (1_739_664_000, (1,))])
def test_the_opener_was_a_piece_shorter_before_february_2025(day, waiting):
    garbage = exchange(5, date=day, openerphase=14)
    assert (garbage.attack(0, 2, 0, 13), garbage.shown.waiting) == (0, waiting)


@pytest.mark.parametrize(("seen", "unseen"), [(1, 5), (2, 2), (3, 0)])
def test_a_surge_goes_out_as_three_attacks(seen, unseen):
    garbage = exchange()
    assert garbage.attack(8, 0, 0, 20) == 8
    garbage.receive(Arrival(0, 1, 10, None, seen))
    assert garbage.shown.waiting == (10 - unseen,)


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, 4),
        ({"garbagespecialbonus": True}, 5),
        ({"garbageincrease": 15, "garbagemargin": 40}, 6),
        ({"garbageincrease": 15, "garbagemargin": 42}, 4),
    ],
)
def test_a_quad_of_garbage_sends_by_the_multiplier_of_its_frame(options, rows):
    outcome = play(quad(), hasgarbage=True, **options).moves[-1].outcome
    assert (outcome.clear.lines, outcome.clear.attack, outcome.sent) == (4, rows, rows)


def test_no_key_counts_once_the_goal_is_met():
    result = play([*quad(), *taps("d", 50)], objective_type="lines", objective_count=4).result
    assert (result.pieces, result.ms) == (7, 700)


def game_on(board, kind, keys, **options):
    """No file starts with a stack, so this one is put in, and a hold brings in the piece."""
    game = FrameGame(Options(g=0, **options), FrameHandling(), SEED, SECONDS)
    game.position = game.position._replace(grid=Grid.parse(game.rules.geometry, board), hold=kind)
    list(game.play(*read_events([*taps("h" + keys), {"frame": 20, "type": "end"}])))
    return game


@pytest.mark.parametrize("clutch", [True, False])
def test_a_clutch_clear_lifts_the_next_piece(clutch):
    game = game_on(["XXXX..XXXX", *["....X....."] * 21], "O", "d", clutch=clutch)
    assert (game.position.tally.lines, game.over) == (1, not clutch)


@pytest.mark.parametrize(
    ("spins", "spin"), [("T-spins", Spin.NONE), ("all-mini", Spin.NONE), ("all-mini+", Spin.MINI)]
)
def test_a_t_that_is_stuck_with_two_corners(spins, spin):
    board = ["...X.X....", *["X........."] * 2, *["....X....."] * 20]
    [move] = game_on(board, "T", "cd", spinbonuses=spins).moves
    assert (move.piece.turn, move.outcome.clear.spin) == (1, spin)


@pytest.mark.parametrize("seed", range(40))
def test_skipping_idle_frames_changes_nothing(seed, monkeypatch):
    rng, frame, events = Random(seed), 0, []
    for _ in range(150):
        frame += rng.choice((0, 1, 3, 8, 40, 90))
        letter, down = rng.choice("llrrssczfhd"), rng.random() < 0.5
        events.append(key(letter, frame, down, rng.randrange(10) / 10))
    options = Options(
        g=rng.choice((0, 0.02, 0.1, 1.5)), gincrease=rng.choice((0, 0.0035)), gmargin=200
    )
    handling = FrameHandling(
        rng.choice((4.7, 10)), rng.choice((0, 0.7, 2)), rng.choice((0, 2)), rng.choice((0, 6, 41))
    )

    def played_again():
        game = FrameGame(options, handling, SEED, SECONDS)
        list(game.play(*read_events([*events, {"frame": frame + 500, "type": "end"}])))
        return game.moves, vars(game.timeline)

    quick = played_again()
    monkeypatch.setattr(FrameGame, "_skip_idle_frames", lambda *_: None)
    assert quick[0]
    assert quick == played_again()
