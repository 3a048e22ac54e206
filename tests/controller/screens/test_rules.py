"""Choosing rules and handling, and challenging a friend, in the real window."""

import pytest

from blocks_tk import MODERN, Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.solo import Result
from blocks_tk.storage import challenge
from tests.player import play_well, top_out
from tests.tour import select, start


def test_custom_rules_are_chosen_named_kept_and_ranked_apart(open_window):
    window = open_window()
    select(window, "custom")
    window.tap("o", "Left", "Left", "k", "w", "e", "l", "l", "Return")
    assert window.shows("Custom · well")
    window.tap("p")
    assert window.model.rules.geometry.width == 8 and window.shows("well")
    top_out(window)
    assert window.shows("New personal best!")

    window = open_window()
    select(window, "custom")
    assert window.shows("Rules" + "well") and not window.shows("Personal best–")
    window.tap("o", "r", "Escape")
    assert window.shows("Unnamed") and window.shows("Personal best–")
    window.tap("Tab", "Right")
    assert window.shows("well") and not window.shows("Personal best–")
    window.tap("Right", "r")
    assert window.shows("Custom · well") and window.shows("Width: 8")
    window.tap("Escape", "Right", "o", "Delete", "y")
    assert window.app.prefs.saved_rules.load()[0] == {}


def test_a_name_in_use_is_replaced_only_when_confirmed(open_window):
    window = open_window()
    select(window, "custom")
    window.tap("o", "k", "a", "Return", "Left", "k", "a", "Return")
    assert window.shows("Another set of rules has this name")
    assert window.app.prefs.saved_rules.load()[0]["a"].variant == ""
    window.tap("Return")
    assert window.app.prefs.saved_rules.load()[0]["a"].variant == "width=9"


def test_a_match_takes_the_rule_options(open_window):
    window = open_window()
    select(window, "duel")
    window.tap("o", "Right", "Down", "Down", "Down", "Right", "Escape")
    assert window.shows("Advanced (2)")
    window.tap("Return", "Return")
    assert all(model.rules.geometry.all_spins for model in window.game.players)
    assert window.shows("Lines left" + "5")


def test_master_shows_its_grade_and_a_retry_keeps_instant_gravity(open_window):
    window = open_window("master")
    assert window.shows("Grade" + "9")
    top_out(window)
    assert window.shows("Grade" + "9") and not window.shows("Finesse faults")
    window.tap("v")
    window.until(lambda: window.app.screen.work.is_complete)
    window.tap("Return")
    model, pieces = window.model, window.model.position.tally.pieces
    window.wait(0.6)
    assert window.screen == "Exercise" and model.position.tally.pieces == pieces
    assert MODERN.geometry.dropped(model.position.grid.bits, model.piece) == model.piece


@pytest.mark.parametrize(
    ("keys", "das"),
    [(["6", "f"], 100), (["Return", "8", "3"], 83), (["2", "period", "5", "f"], 42)],
)
def test_a_time_is_typed_in_milliseconds_or_frames(open_window, keys, das):
    window = open_window()
    window.tap("s", "Down", "Return", *keys, "Return", "Down")
    assert window.app.prefs.settings.handlings()[0].das == das
    window.tap("Down", "Down", "Down", "Return")  # the keys reach the menu again
    assert window.app.prefs.settings.handlings()[0].initial_rotation


def test_a_bad_time_is_refused_and_changes_nothing(open_window):
    window = open_window()
    window.tap("s", "Down", "Return", "9", "9", "f", "Return")
    assert window.shows("Enter a time from 0 to 1000 ms")
    window.tap("Escape")
    assert window.shows("167 ms")


@pytest.mark.parametrize("setting", ["on", "off"])
def test_keys_held_since_before_the_countdown_act_on_the_first_piece(
    open_window, settings, setting
):
    settings(f"[handling]\ninitial_rotation = {setting}\ninitial_hold = {setting}\n")
    window = open_window("sprint", seed=7)
    window.down("x")
    window.down("c")
    window.tap("r")
    window.until(lambda: window.model.piece)
    acted = setting == "on"
    assert (window.model.piece.turn, bool(window.model.position.hold)) == (acted, acted)


def test_a_friend_gets_the_same_pieces_is_told_who_won_and_enters_no_best_list(open_window):
    window = open_window(seed=None)
    start(window, "marathon")
    game, pieces = window.game, window.model.position.queue
    top_out(window)
    score = game.result().score
    window.shortcut("c")
    assert window.shows("Challenge code copied")
    window.tap("Escape")
    window.shortcut("v")
    assert window.model.position.queue == pieces and window.shows(f"To beat: {score}")
    window.tap("r")
    assert window.model.position.queue == pieces
    play_well(window, 25)
    window.tap("Escape", "l", "Return")  # the challenge outlasts saving
    window.until(lambda: window.screen == "Pause")
    window.tap("e")
    assert window.shows("You win!") and window.shows(f"Your friend: {score}")
    best = window.app.library.best(Setup.of("marathon"), 9)
    assert [record.score for record in best] == [score]


def test_a_challenge_from_the_command_line_starts_at_once_and_can_be_lost(open_window):
    setup = Setup.of("custom", 5, {"width": 5, "hold": 0})
    window = open_window(source=challenge.decode(challenge.encode(setup, Result(score=10**6))))
    assert window.model.position.queue == setup.position.queue
    assert window.shows("Width: 5 · Hold: Off")
    assert Action.HOLD not in window.model.rules.actions
    top_out(window)
    assert window.shows("Your friend wins")


@pytest.mark.parametrize(
    ("text", "told"), [("hello", "no challenge code"), ("BLOCKS-VS1-GE", "damaged or cut short")]
)
def test_pasting_something_else_says_what_is_wrong(open_window, text, told):
    window = open_window()
    window.root.clipboard_clear()
    window.root.clipboard_append(text)
    start(window, "challenge")
    assert window.shows(told)
