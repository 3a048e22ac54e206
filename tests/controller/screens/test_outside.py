"""A match against an outside bot, in the window."""

import subprocess
import sys

import pytest

from blocks_tk.coach.bot import program
from blocks_tk.controller.play.personal_best import medals_by_mode
from tests.coach.bot.outsider import command
from tests.player import results


def test_a_won_match_earns_nothing_and_replays_without_the_bot(open_window, settings):
    settings("[modes]\nversus_bot = 6\nversus_pace = 50\n")
    window = open_window("versus", against=command("plain"))
    window.until(lambda: window.model.piece and window.shows("Outsider"))
    window.tap("space")
    results(window)
    assert window.shows("You win!")
    assert not any(window.shows(text) for text in ("level", "Level", "best"))
    window.tap("w")
    assert window.screen == "Viewer" and window.shows("You") and window.shows("Outsider")
    window.tap("Escape")
    window.click("Rematch")
    window.until(lambda: window.screen == "Play")
    assert window.shows("Outsider")

    window = open_window()
    library, (game,) = window.app.library, window.games()
    assert game.won and not library.contests() and not medals_by_mode(library)["versus"].earned
    window.tap("r", "Tab", "Tab", "Tab")
    assert window.shows("unranked") and window.shows("Outsider") and not window.shows("Level 6")
    window.tap("w")
    window.reach("Viewer")


def test_a_saved_match_goes_on_only_against_a_named_bot(open_window):
    window = open_window("versus", against=command("plain"))
    window.until(lambda: window.model.piece)
    window.tap("space")
    window = open_window(resume=True)
    assert window.screen == "Dialog" and window.shows("--continue --against COMMAND")
    window = open_window("versus", resume=True, against=command("plain"))
    assert window.screen == "Pause" and window.shows("This match goes on against")
    assert window.game.result().pieces == 1


@pytest.mark.parametrize(("habit", "words"), [("refuses", "will not play"), ("hangs", "hangs")])
def test_a_failure_pauses_the_match_and_is_named(open_window, monkeypatch, habit, words):
    monkeypatch.setattr(program, "PATIENCE", 1.5)
    window = open_window("versus", against=command(habit))
    if habit == "hangs":  # the player goes on meanwhile
        window.until(lambda: window.model.piece)
        window.tap("space")
        assert window.game.result().pieces == 1
    window.until(lambda: window.screen == "Pause")
    assert window.shows(f"The outside bot {words}")


def test_choosing_a_move_for_an_outside_bot_needs_no_numpy():
    check = """
import sys
from blocks_tk.coach.bot import outside
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.model.modes import Setup
setup = Setup.of("versus")
move = outside.stand_in(setup, VisibleState.of(setup.rules, setup.position))
print(bool(move), "numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", check]).split() == [b"True", b"False"]
