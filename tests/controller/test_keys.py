"""The faults of control that players of other games report, as far as the window causes them."""

import subprocess
import tkinter as tk

import pytest

from blocks_tk import Action
from blocks_tk.controller.keyboard import name_of
from blocks_tk.model.recording import read_log
from tests.window import ON_X11

x11_only = pytest.mark.skipif(not ON_X11, reason="needs an X server's own key handling")
SYSTEM_REPEAT_SECONDS = 0.9  # X starts to repeat a key after 0.66


def presses(window):
    log = window.app.screens[0].recording.replay().log
    return [each.action for each in read_log(log) if each.down]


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
def test_a_russian_layout_plays_by_position(open_window):
    window = open_window("zen")
    subprocess.run(["setxkbmap", "ru"], check=True)
    try:
        window.wait(0.1)
        for down in (True, False):
            window.x._fake("Key", 52, down)  # Z on a US keyboard
        window.until(lambda: presses(window))
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
    assert presses(window) == [Action.ROTATE_CCW]


@pytest.mark.parametrize(
    ("system", "keysym", "code", "name"),
    [
        ("x11", "Z", 52, "z"),
        ("x11", "w", 52, "w"),  # French: a letter goes by its label
        ("x11", "less", 59, "comma"),
        ("x11", "comma", 25, "comma"),  # Dvorak
        ("x11", "period", 61, "slash"),  # Russian
        ("x11", "KP_Left", 83, "kp_4"),
        ("x11", "ISO_Left_Tab", 23, "tab"),
        ("win32", "??", 67, "c"),
        ("win32", "Cyrillic_ya", 90, "z"),
        ("win32", "4", 100, "kp_4"),
        ("win32", "Shift_R", 16, "shift"),
        ("aqua", "Cyrillic_che", 7, "x"),
        ("aqua", "question", 44, "slash"),
        ("aqua", "space", 49, "space"),
    ],
)
def test_key_names(system, keysym, code, name):
    assert name_of(system, keysym, code) == name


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
