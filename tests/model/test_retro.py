from math import ceil

import pytest

from blocks_tk import RETRO, Action, Handling, Model
from blocks_tk.model.events import Cue
from blocks_tk.model.modes import Setup
from tests.model import oracle
from tests.model.play import WELL, bottom, left, locks, play, seen

FRAME = 1000 / 60.0988
FRAMES_PER_ROW = [
    48,
    43,
    38,
    33,
    28,
    23,
    18,
    13,
    8,
    6,
    *[5] * 3,
    *[4] * 3,
    *[3] * 3,
    *[2] * 10,
    1,
    1,
]


def retro(queue, board=(), level=0, lines=0):
    rules = Setup.of("retro", options={"level": min(level, 19)}).rules
    rules = rules._replace(levels=rules.levels._replace(start=level))
    game = Model(rules, queue=queue, board=board)
    game.load(game.position._replace(tally=game.position.tally._replace(lines=lines)))
    return game


def until(game, condition):
    """Wait for it, and return the time."""
    while not condition():
        game.advance(game.wait())
    return game.ms


def tap_down_to_lock(game):
    while game.piece:
        play(game, "d")


@pytest.mark.parametrize("kind", "IOTSZJL")
@pytest.mark.parametrize(("key", "way"), [("c", 1), ("z", -1)])
def test_spawn_and_turns(kind, key, way):
    game, plain = retro(kind), oracle.Retro([], kind)
    assert (max(y for _, y in game.piece.cells), left(game)) == (19, 3 if kind == "I" else 4)
    for turns in range(5):
        assert game.piece.cells == plain.cells((*plain.start[:2], way * turns % len(plain.shapes)))
        play(game, key)


def test_there_is_no_hold_hard_drop_half_turn_or_kick_and_one_preview():
    game = retro("IT")
    play(game, "clllll")
    before = seen(game)
    assert play(game, "h!acz") == []
    assert (seen(game), game.previews) == (before, "T")


@pytest.mark.parametrize(("level", "frames"), list(enumerate(FRAMES_PER_ROW)))
def test_the_first_piece_hangs_then_falls_and_locks_on_the_frame(level, frames):
    game = retro("O", level=level)
    times = [until(game, lambda row=row: bottom(game) == row) for row in range(17, -1, -1)]
    times.append(until(game, lambda: not game.piece))
    assert times == [ceil((96 + frames * step) * FRAME) for step in range(19)]


def test_down_ends_the_hang():
    game = retro("O", level=19)
    play(game, "d")
    assert game.wait() == ceil(2 * FRAME)


def test_only_the_first_piece_hangs():
    game = retro("OO", level=19)
    game.press(Action.SOFT_DROP)
    until(game, lambda: not game.piece)
    appeared = until(game, lambda: game.piece)
    assert appeared < 90 * FRAME
    assert until(game, lambda: bottom(game) == 17) - appeared == pytest.approx(2 * FRAME, abs=1)


def test_time_does_not_drift_from_piece_to_piece():
    game, frames = retro("O" * 9), 96 - 48
    for row, delay in zip(range(0, 18, 2), (10, 12, 12, 14, 14, 16, 16, 18, 18), strict=True):
        frames += 48 * (19 - row)
        assert until(game, lambda: not game.piece) == ceil(frames * FRAME)
        frames += delay
        assert until(game, lambda: game.piece) == ceil(frames * FRAME)


@pytest.mark.parametrize(
    ("row", "frames"), [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (13, 16), (18, 18)]
)
def test_the_entry_delay_grows_with_height(row, frames):
    game = retro("OT", ["X........."] * row)
    play(game, "llll")
    tap_down_to_lock(game)
    assert (game.wait(), game.previews) == (ceil(frames * FRAME), "T")


def test_a_clear_adds_17_to_20_frames():
    delays = set()
    for wait in range(5, 70, 16):
        game = retro("O", ["XXXX..XXXX"])
        game.advance(wait)
        tap_down_to_lock(game)
        delays.add(round(game.wait() / FRAME) - 10)
    assert delays == {17, 18, 19, 20}


def test_auto_shift_is_16_frames_then_6_whatever_the_handling():
    game = Model(RETRO, queue="O", handling=Handling(0, 0, 0))
    game.press(Action.LEFT)
    times = [until(game, lambda x=x: left(game) == x) for x in (3, 2, 1, 0)]
    assert times == [ceil(frames * FRAME) for frames in (0, 16, 22, 28)]


def test_a_blocked_shift_charges_fully():
    game = retro("T")
    play(game, "llll")
    game.press(Action.LEFT)
    play(game, "z")
    assert (left(game), until(game, lambda: left(game) == 0)) == (1, ceil(FRAME))


@pytest.mark.parametrize("released", [False, True])
def test_the_charge_is_frozen_between_pieces_and_kept_on_release(released):
    game = retro("OO", ["....XX...."] * 5, level=19)
    game.advance(round(112 * FRAME))  # it locks on frame 122, ten frames into the charge
    game.press(Action.LEFT)
    until(game, lambda: not game.piece)
    if released:
        game.release(Action.LEFT)
        game.advance(50)
        game.press(Action.LEFT)
    appeared = until(game, lambda: game.piece)
    assert until(game, lambda: left(game) == 3) - appeared == pytest.approx(6 * FRAME, abs=1.5)


def test_holding_down_stops_shifting_and_drops_every_two_frames():
    game = retro("O")
    game.press(Action.SOFT_DROP)
    assert game.press(Action.LEFT) == []
    assert until(game, lambda: bottom(game) == 7) == ceil(20 * FRAME)
    assert left(game) == 4
    game.release(Action.SOFT_DROP)
    assert Cue.SHIFTED in game.advance(300)


@pytest.mark.parametrize("pressed_in_the_delay", [False, True])
def test_each_piece_needs_a_new_press_of_down(pressed_in_the_delay):
    game = retro("OO")
    game.press(Action.SOFT_DROP)
    until(game, lambda: not game.piece)
    if pressed_in_the_delay:
        game.release(Action.SOFT_DROP)
        game.press(Action.SOFT_DROP)
        assert play(game, "cl") == []
    until(game, lambda: game.piece)
    game.advance(700)
    assert bottom(game) == 18


def test_only_the_drop_that_ends_in_the_lock_scores():
    game = retro("O")
    play(game, "ddddd")
    game.press(Action.SOFT_DROP)
    game.advance(100)
    assert game.score == 0
    until(game, lambda: not game.piece)
    assert game.score == 13


@pytest.mark.parametrize(("rows", "points"), [(1, 40), (2, 100), (3, 300), (4, 1200)])
@pytest.mark.parametrize(("level", "lines", "factor"), [(0, 0, 1), (9, 0, 10), (0, 9, 2)])
def test_points_go_by_the_level_after_the_clear(rows, points, level, lines, factor):
    game = retro("I", [WELL] * rows, level, lines)
    play(game, "crrrr")
    tap_down_to_lock(game)
    assert game.score == points * factor


def test_chains_earn_nothing_and_the_score_passes_999_999():
    game = retro("II", [WELL] * 8)
    game.load(game.position._replace(tally=game.position.tally._replace(score=999_000)))
    for _ in range(2):
        until(game, lambda: game.piece)
        play(game, "crrrr")
        tap_down_to_lock(game)
    assert game.score == 999_000 + 2400


@pytest.mark.parametrize(
    ("start", "first"), [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140)]
)
def test_level_ups(start, first):
    levels = [retro("O", level=start, lines=first + more).level for more in (-1, 0, 9, 10)]
    assert levels == [start, start + 1, start + 1, start + 2]


def test_the_game_ends_only_when_a_piece_locks_on_the_stack():
    board = ["....X....."] * 20
    stuck, escaping = retro("O", board), retro("OO", board)
    assert not stuck.over
    assert play(stuck, "d")[-1] is Cue.TOPPED_OUT
    assert len(locks(play(escaping, "r" + "d" * 19))) == 1
    assert not escaping.over
