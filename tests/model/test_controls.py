"""Auto-repeat, and the faults that players report of other games."""

import pytest

from blocks_tk import CLASSIC, MODERN, RETRO, Action, Handling, Model
from blocks_tk.model.events import Cue
from tests.model.play import KEYS, bottom, left, locks, play, seen

LEFT, RIGHT = Action.LEFT, Action.RIGHT


def shift_times(game, ms):
    return [now for now in range(1, ms + 1) for cue in game.advance(1) if cue is Cue.SHIFTED]


@pytest.mark.parametrize("rules", [CLASSIC, MODERN])
@pytest.mark.parametrize(
    ("handling", "times"), [(None, [167, 200, 233]), (Handling(100, 50), [100, 150, 200])]
)
def test_a_direction_shifts_on_the_press_after_das_then_every_arr(rules, handling, times):
    game = Model(rules, queue="O", handling=handling)
    assert game.press(LEFT) == [Cue.SHIFTED]
    assert shift_times(game, 240) == times


def test_arr_0_reaches_the_wall_at_once_and_so_does_each_new_piece():
    game = Model(MODERN, queue="OTI", handling=Handling(das=100, arr=0))
    game.press(LEFT)
    game.advance(99)
    assert left(game) == 3
    game.advance(1)
    assert left(game) == 0
    for key in "!ch":
        play(game, key)
        assert left(game) == 0


def test_das_0_and_arr_0_reach_the_wall_on_the_press():
    game = Model(MODERN, queue="O", handling=Handling(0, 0))
    game.tap(RIGHT)
    assert left(game) == 8


def test_soft_drop_moves_on_the_press_then_at_its_pace_until_released():
    game = Model(MODERN, queue="O", handling=Handling(soft_drop=20))
    game.press(Action.SOFT_DROP)
    game.advance(99)
    assert bottom(game) == 14
    game.advance(1)
    game.release(Action.SOFT_DROP)
    game.advance(500)
    assert bottom(game) == 13


def test_a_held_soft_drop_goes_on_past_a_ledge():
    game = Model(MODERN, queue="O", board=["....X....."] * 5, handling=Handling(soft_drop=0))
    game.press(Action.SOFT_DROP)
    game.tap(RIGHT)
    assert bottom(game) == 0


@pytest.mark.parametrize("key", "czah!d")
@pytest.mark.parametrize(("when", "times"), [(100, [67, 100]), (170, [30, 63])])
def test_no_other_key_interrupts_a_held_direction(key, when, times):
    game = Model(MODERN, queue="OO")
    game.press(LEFT)
    game.advance(when)
    play(game, key)
    assert shift_times(game, times[-1]) == times


@pytest.mark.parametrize("keys", ["h", "!", "d" * 19 + "g"])
def test_a_charge_held_against_the_wall_carries_to_the_next_piece(keys):
    game = Model(MODERN, queue="OT")
    game.press(LEFT)
    game.advance(400)
    play(game, keys)
    game.advance(3 * 33)
    assert (game.piece.kind, left(game)) == ("T", 0)


def test_a_blocked_repeat_keeps_its_beat():
    game = Model(MODERN, queue="OO")
    game.press(LEFT)
    game.advance(167 + 7 * 33 + 2)
    play(game, "!")
    assert shift_times(game, 70) == [31, 64]


def test_a_press_against_the_wall_still_charges():
    game = Model(MODERN, queue="OO")
    play(game, "llll")
    game.press(LEFT)
    play(game, "!")
    assert shift_times(game, 200) == [167, 200]


def test_the_newer_direction_wins_and_the_older_resumes():
    game = Model(CLASSIC, queue="O")
    game.press(LEFT)
    game.advance(200)
    game.press(RIGHT)
    assert (shift_times(game, 200), left(game)) == ([167, 200], 8)
    game.release(RIGHT)
    assert (shift_times(game, 200), left(game)) == ([167, 200], 6)


def test_releasing_the_older_direction_leaves_the_newer_alone():
    game = Model(MODERN, queue="O")
    game.press(LEFT)
    game.press(RIGHT)
    game.advance(100)
    game.release(LEFT)
    assert (shift_times(game, 100), left(game)) == ([67, 100], 6)
    game.release(RIGHT)
    assert shift_times(game, 500) == []


@pytest.mark.parametrize("key", "czah!")
def test_a_held_turn_hold_or_hard_drop_never_repeats(key):
    held, tapped = Model(MODERN, queue="TJL"), Model(MODERN, queue="TJL")
    assert held.press(KEYS[key]) == tapped.tap(KEYS[key]) != []
    for _ in range(60):  # the system's repeats, past the next lock
        assert held.press(KEYS[key]) + held.advance(400) == tapped.advance(400)
    assert (held.position, held.piece) == (tapped.position, tapped.piece)


def test_a_repeated_press_does_not_restart_das():
    game = Model(MODERN, queue="O")
    game.press(LEFT)
    game.advance(100)
    assert game.press(LEFT) == []
    assert shift_times(game, 70) == [67]


def test_a_release_without_a_press_does_nothing():
    game = Model(MODERN)
    before = seen(game)
    assert [game.release(action) for action in Action] == [[]] * len(Action)
    assert seen(game) == before


@pytest.mark.parametrize(("keys", "row"), [("l!", "...OO....."), ("!l", "....OO....")])
def test_keys_in_one_millisecond_keep_their_order(keys, row):
    game = Model(MODERN, queue="OO")
    play(game, keys)
    assert game.rows()[-1] == row


def test_a_timer_fires_before_an_input_of_the_same_millisecond():
    game = Model(MODERN, queue="OO")
    play(game, "d" * 19 + "gl")
    assert (game.rows()[-1], left(game)) == ("....OO....", 3)


@pytest.mark.parametrize(("wait", "dropped"), [(0, 0), (99, 0), (100, 1)])
def test_a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored(wait, dropped):
    game = Model(MODERN, queue="OO")
    play(game, "d" * 19 + "g")
    game.advance(wait)
    assert len(locks(game.press(Action.HARD_DROP) + game.advance(200))) == dropped


def test_hard_drops_may_follow_one_another_at_once():
    assert len(locks(play(Model(MODERN), "!!!"))) == 3


@pytest.mark.parametrize("kind", "IOTSZJL")
@pytest.mark.parametrize(
    ("rules", "board"),
    [
        (CLASSIC, ["X" * 17 + "."] * 25),
        (MODERN, ["X" * 9 + "."] * 20),
        (RETRO, ["X" * 9 + "."] * 18),
    ],
)
def test_turning_a_new_piece_at_the_ceiling_does_not_end_the_game(rules, board, kind):
    game = Model(rules, queue=kind, board=board)
    assert locks(play(game, "cccczzzzaa")) == []
    assert not game.over
