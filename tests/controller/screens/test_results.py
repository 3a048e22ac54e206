"""The end of a game, and the help that a beginner gets and then outgrows."""

import pytest

from blocks_tk import MODERN
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from blocks_tk.model.scoring import Chain
from tests.controller.screens.test_classic import lose
from tests.player import play_well, results, top_out
from tests.tour import select


def lose_at_once(window):
    window.model.load(opening(MODERN, queue="O", board=["....XX...."] * 19))
    window.until(lambda: window.tap("space") or window.game.over)


def test_a_top_out_is_filed_at_once_and_shown_on_the_field_before_the_card(open_window):
    window = open_window("marathon")
    lose_at_once(window)
    assert window.screen == "Play" and len(window.games()) == 1
    window.until(lambda: window.screen == "Results")


@pytest.mark.parametrize(("key", "screen"), [("r", "Play"), ("Return", "Results"), ("w", "Viewer")])
def test_the_ending_never_makes_a_player_wait(open_window, key, screen):
    window = open_window("marathon")
    window.until(lambda: window.tap("space") or window.game.over)
    game = window.game
    window.tap(key)
    assert window.screen == screen and (screen != "Play" or window.game is not game)
    assert [record.status for record in window.games()] == ["ended"]


def test_without_effects_the_card_comes_at_once(open_window, settings):
    settings("[display]\neffects = none\n")
    window = open_window("marathon")
    window.until(lambda: window.tap("space") or window.screen == "Results" or window.game.over)
    assert window.screen == "Results"


def test_key_help_lasts_for_three_games_of_each_rule_set(open_window):
    window = open_window("sprint")
    for _game in range(3):
        assert window.shows("Hard drop")
        window.until(lambda: window.model.piece)
        window.tap("space", "Escape", "e", "Return")
    assert not window.shows("Hard drop")
    window.click("Esc  Pause and keys")
    assert window.screen == "Pause" and window.shows("Hard drop")
    assert open_window("duel").shows("Hard drop") and open_window("retro").shows("Soft drop")
    assert not open_window("ultra").shows("Soft drop")


def test_key_help_can_be_kept_and_classic_always_has_it(open_window, settings):
    window = open_window("zen")
    window.tap(*["space", "Escape", "e", "Return"] * 3)
    window = open_window("classic")
    for _game in range(3):
        lose(window, score_rows=1)
        window.tap("y")
    assert not window.area.is_beginner and window.shows("Faster (hold)")
    window.close()
    settings("[display]\nkeep_key_help = on\n")
    assert open_window("zen").shows("Hard drop")


@pytest.mark.parametrize(
    ("mode", "lesson", "figure"),
    [("sprint", "finesse", "Keys/piece"), ("versus", "defend", "Attack/min")],
)
def test_a_figure_shows_in_play_and_in_the_result_once_it_is_met(open_window, mode, lesson, figure):
    window = open_window(mode)
    for is_met in (False, True):
        assert window.shows(figure) == is_met
        top_out(window)
        assert window.shows(figure) == is_met
        window.app.library.training.add("lesson", id=lesson)
        window.tap("r")


def test_sprint_can_restart_on_a_finesse_fault(open_window):
    window = open_window()
    select(window, "sprint")
    window.tap("o", "Right", "p")
    game = window.game
    window.until(lambda: window.model.piece)
    window.tap("Left", "space")
    assert window.game is game and window.shows("Finesse faults".upper() + "0")
    window.tap("Left", "Right", "space")
    assert window.game is not game and window.shows("more presses than it needed")


def test_a_medal_shows_on_the_result_at_home_and_in_progress(open_window):
    window = open_window("dig")
    play_well(window, 200, "dig")
    results(window)
    assert window.shows("New personal best!") and not window.shows("Aim for")
    window = open_window()
    select(window, "dig")
    assert window.shows("DIAMOND" + "Earned")
    window.app.open("medals")
    assert window.shows("Dig" + "All earned")


def test_each_mode_shows_what_its_players_watch(open_window):
    window = open_window("ultra")
    window.until(lambda: window.model.piece)
    assert not window.shows("B2B")
    window.model.position = window.model.position._replace(chain=Chain(0, True, 2))
    window.tap("Left")
    assert window.shows("B2B" + "×1")
    window = open_window("retro")
    assert window.shows("Quad rate") and window.shows("Drought")


def test_in_versus_your_field_is_the_larger_and_the_meter_has_a_segment_an_attack(open_window):
    window = open_window("versus")
    own, bots = (panel.field for panel in window.area.view.panels)
    assert own.cell > 1.3 * bots.cell
    window.model.receive(2)
    window.model.receive(3)
    window.tap("F1")
    stage, x = window.app.stage, own.outer.x - 10

    def colour(row):
        return window.colour_at(*stage.pixel(x, own.box.bottom - (row + 0.4) * own.cell))

    red, orange = stage.theme.pieces["Z"], stage.theme.pieces["L"]
    assert [colour(row) for row in range(5)] == [red, red, orange, orange, orange]
    assert colour(5) not in (red, orange)


def test_a_game_of_the_bots_earns_no_medal_and_is_not_the_players(open_window):
    window = open_window()
    for mode in ("ultra", "classic"):
        window.app.open("start", Setup.of(mode), Lineup(watched=True))
        window.until(lambda: window.game.result().pieces)
        window.tap("Escape", *["e"] * (mode == "ultra"))
        assert window.shows("The bot's game")
        assert not any(map(window.shows, ("Aim for", "Bronze", "personal best")))
        window.click("Leave")
    assert window.screen == "Home" and window.games() == []


def test_a_score_of_nothing_is_no_best(open_window):
    window = open_window("classic")
    for _game in range(2):
        lose(window, score_rows=0)
        assert window.shows("No personal best yet") and not window.shows("Your best")
        window.tap("y")


def test_in_classic_enter_presses_the_lit_button(open_window):
    window = open_window("classic")
    game = window.game
    window.tap("Escape", "Return")
    assert window.screen == "Play" and window.game is game
    lose(window, score_rows=1)
    window.tap("Return")
    assert window.screen == "Play" and window.game is not game


def test_a_new_game_says_that_it_ends_the_saved_one(open_window):
    open_window("zen").tap("space")
    window = open_window()
    select(window, "zen")
    window.tap("n")
    assert window.shows("A new game ends this one") and window.app.library.saves.saved()
    window.click("End it and start a new game")
    assert window.shows("has moved to Progress")
    assert [record.pieces for record in window.games()] == [1]
