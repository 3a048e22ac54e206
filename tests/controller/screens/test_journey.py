"""The Journey and the rivals in the real window."""

from blocks_tk.coach.roster import RIVALS
from tests.library.libraries import add, league
from tests.player import play_well, results, top_out
from tests.tour import select, start


def test_a_won_stage_earns_stars_leads_on_and_leaves_the_saved_game(open_window):
    saved = open_window("custom")
    saved.until(lambda: saved.model.piece)
    saved.tap("space")
    window = open_window()
    start(window, "journey")
    window.click("First game", times=2)
    play_well(window, 60)
    results(window)
    assert window.shows("You did it!") and window.shows("18 pieces at most")
    window.click("Go on")
    window.tap("Return")
    assert window.screen == "Exercise" and window.shows("Clear a row")
    library = open_window().app.library
    assert library.training_status().stars["first-game"] > 0
    assert library.saves.saved()["custom"].results[0].pieces == 1


def test_a_loss_gets_a_kind_word_and_the_third_a_lesson_or_a_head_start(open_window):
    window = open_window()
    window.app.open("stage", "pip")
    for losses in (1, 2, 3):
        top_out(window)
        assert window.shows("Good try!") and window.shows("Head start") == (losses == 3)
        window.click("Try again" if losses < 3 else "Lesson")
    assert window.screen == "Exercise" and window.shows("A flat stack")
    window.tap("Escape")
    window.wait(0.6)  # Until then an arrow counts as a last move of the lost game.
    window.tap("Left", "Return")
    assert [len(model.position.grid.rows) for model in window.game.players] == [0, 8]


def test_versus_proposes_a_rival_and_one_choice_sets_league_rules(open_window):
    window = open_window()
    select(window, "versus")
    assert window.shows("Against Pip")
    window.tap("Tab", "Tab", "Right", "v", "Right", "Return")
    rules = window.model.rules
    assert (
        window.shows(f"{RIVALS[1].name} · Computer") and rules.clutch and rules.geometry.all_spins
    )
    window.until(lambda: window.game.result(1).pieces)
    top_out(window)
    window.click("Play Pip")
    assert window.shows("Pip · Computer") and window.model.rules.clutch


def test_a_match_against_a_double_is_saved_and_goes_on_against_the_same_one(open_window):
    window = open_window()
    add(window.app.library, league(keys=("lldrrdd" * 3, "cdd"), rounds=7))
    window.app.open("rivals")
    window.click("A double")
    window.click("ann")
    double = window.app.screen.recording.setup.double
    window.until(lambda: window.game.result(1).pieces)
    window = open_window()
    select(window, "versus")
    assert window.shows("Against ann's double")
    window.tap("Return", "Escape")
    assert window.shows("ann's double") and window.app.screen.recording.setup.double == double


def test_a_stage_that_is_ended_early_stays_a_stage(open_window):
    window = open_window()
    window.app.open("stage", "forty-pieces")
    window.tap("Escape", "e")
    assert window.shows("Forty pieces") and window.shows("Finish it") and window.shows("Try again")
    assert not window.shows("Bronze") and not window.app.library.training.of("stage")
