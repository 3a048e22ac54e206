"""The faults of control that players of other games report, as far as the window causes them."""

import time
import tkinter as tk

import pytest

from blocks_tk import Action
from blocks_tk.controller.platform import timing
from tests.player import presses
from tests.window import x11_only

SYSTEM_REPEAT_SECONDS = 0.9  # X starts to repeat a key after 0.66


@pytest.mark.parametrize("key", ["space", "Up", "c", "Left"])
def test_the_systems_repeats_never_reach_the_game(open_window, key):
    window = open_window("zen")
    window.down(key)
    window.wait(SYSTEM_REPEAT_SECONDS)
    assert len(presses(window)) == 1 and len(window.model.pressed) == 1
    window.up(key)
    assert not window.model.pressed


def test_repeats_without_releases_as_on_windows_are_ignored(open_window):
    window = open_window("zen")
    for _ in range(3):
        window.canvas.event_generate("<KeyPress-space>")
    assert presses(window) == [Action.HARD_DROP]


def test_a_held_direction_goes_on_through_a_turn_a_hold_and_a_drop(open_window):
    window = open_window("zen")
    window.down("Left")
    for key in ("Up", "c", "space"):
        window.tap(key)
        window.until(lambda: window.model.piece.x == 0)
    assert presses(window).count(Action.LEFT) == 1


@x11_only
def test_keys_within_one_frame_keep_their_order(open_window):
    window = open_window("zen")
    for key, down in [("Left", 1), ("Left", 0), ("x", 1), ("space", 1), ("Right", 1), ("x", 0)]:
        window.x.key(key, down)
    window.up("space")
    window.up("Right")
    assert presses(window) == [Action.LEFT, Action.ROTATE_CW, Action.HARD_DROP, Action.RIGHT]


def test_two_keys_for_one_action_both_work_and_neither_cuts_the_other_off(open_window):
    window = open_window("zen", seed=1)
    window.down("Up")
    window.tap("x")
    assert window.model.piece.turn == 2 and Action.ROTATE_CW in window.model.pressed
    window.up("Up")
    assert not window.model.pressed


@pytest.mark.parametrize("modifier", ["Shift_L", "Caps_Lock", "Control_L"])
def test_a_modifier_swallows_no_key_and_leaves_none_stuck(open_window, modifier):
    window = open_window("zen")
    window.down("x")
    window.down(modifier)
    window.up("x")
    window.tap("a")
    window.up(modifier)
    if modifier == "Caps_Lock":
        window.tap(modifier)
    assert {Action.ROTATE_CW, Action.ROTATE_180} <= set(presses(window))
    assert not window.model.pressed


@x11_only
def test_input_methods_are_off(open_window):
    assert not open_window().root.tk.call("tk", "useinputmethods")


def test_losing_the_focus_pauses_and_lets_go_of_every_key(open_window):
    window = open_window("zen")
    window.down("Right")
    other = tk.Toplevel(window.root)
    window.pump()
    other.focus_force()
    window.until(lambda: window.screen == "Pause")
    window.up("Right")  # the game never hears of this
    window.canvas.focus_force()
    window.until(lambda: window.root.focus_get() is window.canvas)
    game = window.game
    window.tap("Down", "space", "Escape")  # the first two would choose Restart
    assert window.screen == "Play" and window.game is game and not window.model.pressed


@pytest.mark.parametrize("key", [None, "space"])
def test_a_stall_pauses_and_the_game_does_not_jump_ahead(open_window, stall, key):
    window = open_window("zen")
    now = window.game.now
    stall()
    if key:
        window.tap(key)
    window.until(lambda: window.screen == "Pause")
    assert window.game.now == now and not presses(window)


def test_r_restarts_at_once_but_must_be_held_after_a_minute(open_window):
    window = open_window("zen")
    first = window.game
    window.tap("r")
    assert window.game is not first
    old = window.game
    window.app.screen.recording.advance(61_000)
    window.tap("r")
    assert window.shows("Hold to restart")
    window.wait(0.8)
    assert window.game is old
    window.down("r")
    window.until(lambda: window.game is not old)


def test_keys_that_go_on_playing_do_not_answer_an_unexpected_pause(open_window, stall):
    window = open_window("zen")
    game = window.game
    stall()
    window.until(lambda: window.screen == "Pause")
    window.tap("Down", "space")  # these would choose Restart
    assert window.screen == "Pause" and window.game is game


def test_a_duels_pause_answers_its_players_keys_in_the_end(open_window):
    window = open_window("duel")
    window.tap("Escape")
    window.until(lambda: window.tap("Down") or window.app.screen.selected)
    assert window.screen == "Pause"


def test_a_direction_charges_during_the_countdown_even_through_a_restart(open_window):
    window = open_window("sprint")
    window.down("Left")
    window.down("Down")
    window.tap("r")
    assert "3" in window.texts()
    window.until(lambda: window.model.ms >= 120)  # less than the repeat delay
    assert window.model.piece.x == 0 and window.model.score > 0


@pytest.mark.parametrize("key", ["Escape", "p", "F2"])
def test_every_pause_key_pauses_and_resumes(open_window, settings, key):
    settings("[keys.modern]\npause = escape, p, f2\n")
    window = open_window("zen")
    window.tap(key)
    assert window.screen == "Pause"
    window.tap(key)
    assert window.screen == "Play"


def test_classics_pause_key_resumes_from_the_menu_too(open_window):
    window = open_window("classic")
    window.tap("s", "Tab", "Down", "s")
    assert window.screen == "Play"


def test_a_timed_game_resumes_after_a_countdown_in_which_it_stands_still(open_window):
    window = open_window("sprint")
    window.until(lambda: window.model.piece)
    window.tap("p")
    now = window.game.now
    window.tap("p", "space")
    window.down("Left")
    assert "3" in window.texts()
    window.until(lambda: "1" in window.texts())
    assert window.game.now == now and not presses(window)
    window.until(lambda: window.game.now > now)
    assert presses(window) == [Action.LEFT]  # the held direction counts, and the drop does not


def test_a_sleep_pauses_although_the_monotonic_clock_stood_still(open_window, monkeypatch):
    window = open_window("zen")
    monkeypatch.setattr(timing, "time", lambda: time.time() + 3600, raising=False)
    window.until(lambda: window.screen == "Pause", 3)
    window.tap("Escape")
    window.wait(0.3)
    assert window.screen == "Play"


@x11_only
def test_the_left_and_right_modifiers_can_be_bound_apart(open_window, settings):
    settings("[keys.modern]\nhold = shift_l\nrotate_180 = Shift_R\nrotate_cw = control_r\n")
    window = open_window("zen")
    window.tap("Shift_L", "Shift_R", "Control_L", "Control_R")
    assert presses(window) == [Action.HOLD, Action.ROTATE_180, Action.ROTATE_CCW, Action.ROTATE_CW]


@x11_only
def test_a_plain_modifier_is_both_keys_and_settings_can_take_one_away(open_window):
    window = open_window("zen")
    window.tap("Shift_L", "Shift_R")
    assert presses(window) == [Action.HOLD] * 2
    window.tap("Escape", "s", "Return", "Return", "Shift_R")
    assert window.shows("RShift is bound to both Move left and Hold.")
    window.tap(*["Down"] * 7, "Return", "Shift_R")
    assert window.shows("LShift") and not window.shows("is bound to both")
    window.tap("Return", "Shift_R")
    assert window.app.prefs.settings.keys("modern")["hold"][:2] == ("shift", "c")
