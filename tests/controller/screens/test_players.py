"""A parent and a child at one computer."""

import pytest

from blocks_tk.library.games import Library
from blocks_tk.library.players import Players
from blocks_tk.storage.settings import THEME
from tests.controller.screens.test_classic import lose
from tests.controller.screens.test_coaching import reviewed
from tests.library.libraries import contents, settle
from tests.player import top_out
from tests.tour import select, start


def switch(window, name):
    """From Home, by mouse."""
    window.click(window.app.player.name)
    window.click(name)
    assert (window.screen, window.app.player.name) == ("Home", name)


@pytest.fixture
def family(open_window):
    """At Home, where mum, the first player, has just added kid."""
    window = open_window()
    window.click("Players")
    window.click("Rename")
    window.type("mum")
    window.click("Add a player")
    window.type("kid")
    window.click("Back")
    return window


def test_somebody_who_plays_alone_is_never_asked(open_window, tmp_path):
    window = open_window()
    start(window, "duel")
    assert not window.shows("Change the opponent") and not window.shows("Swap sides")
    window.tap("Return")
    top_out(window, "space")
    assert window.shows("Player 1 wins!")
    window = open_window()
    assert window.screen == "Home" and window.shows("Players") and not window.shows("Player 1")
    assert not list((tmp_path / "data").glob("player*"))


def test_neither_sees_the_others_bests_or_saves_and_the_last_one_comes_back(family, open_window):
    window = family
    start(window, "classic")
    lose(window, score_rows=17)
    window.tap("n")
    start(window, "zen")
    window.tap("space", "Escape", "l")
    assert window.shows("Saved")
    select(window, "classic")
    assert window.shows("1,700")

    switch(window, "kid")
    assert not window.shows("1,700")
    select(window, "zen")
    assert not window.shows("Saved")
    start(window, "classic")
    lose(window, score_rows=1)
    assert window.shows("New personal best!") and not window.shows("1,700")

    window = open_window()
    assert window.app.player.name == "kid" and [game.score for game in window.games()] == [100]
    switch(window, "mum")
    select(window, "zen")
    assert [game.score for game in window.games()] == [1700] and window.shows("Saved")


def test_each_has_their_own_keys_handling_theme_and_mistakes(family):
    window = family
    start(window, "marathon")
    window.until(lambda: window.model.piece)
    window.tap(*["space"] * 8, "Escape", "e")
    assert reviewed(window).work.kept
    window.tap("Escape", "Escape", "s", "Return", "Return", "j", "Escape", "Down", "Return")
    window.tap("Next", "Escape", "Down", "Down", "Right", "Escape")

    def own():
        settings, log = window.app.prefs.settings, window.app.library.training
        is_light = window.app.stage.theme.background == "#eef1fb"
        das = settings.handlings()[0].das
        return "j" in settings.keys("modern")["left"], das, is_light, bool(log.of("mistake"))

    assert own() == (True, 157, True, True)
    switch(window, "kid")
    assert own() == (False, 167, False, False)
    window.tap("r", *["Tab"] * 6)
    assert window.shows("Review a game, and its mistakes are kept here.")
    window.tap("Escape")
    switch(window, "mum")
    assert own() == (True, 157, True, True)


def test_a_new_player_starts_with_the_language_and_the_look_but_not_the_keys(open_window, settings):
    settings("[display]\ntheme = light\n[keys.modern]\nleft = j\n")
    window = open_window()
    window.tap("p", "Right", "Return")
    window.type("kid")
    window.tap("Return")
    assert window.app.player.name == "kid" and window.app.prefs[THEME] == "light"
    assert "j" not in window.app.prefs.settings.keys("modern")["left"]


@pytest.mark.parametrize(("name", "problem"), [("", "Type a name."), ("kid", "Another player")])
def test_a_bad_name_is_refused_on_its_card(family, name, problem):
    family.tap("p", "Left", "Return")
    family.type(name)
    assert family.screen == "Prompt" and family.shows(problem)


def test_a_colour_and_names_in_other_games_are_kept(family, open_window):
    hue = family.app.player.hue
    family.tap("p", "c", "n")
    family.type("ann, annie")
    player = open_window().app.player
    assert player.aliases == ("ann", "annie") and player.hue != hue


@pytest.mark.parametrize(("gone", "left"), [("mum", "kid"), ("kid", "mum")])
def test_removing_asks_can_be_undone_and_leaves_the_other_whole(family, open_window, gone, left):
    window, folders = family, {}
    for name in (left, gone):
        switch(window, name)
        start(window, "classic")
        lose(window, score_rows=len(folders) + 1)
        window.tap("n")
        window.flush()
        folders[name] = window.app.library.folder / "replays"
    before = contents(folders[left])
    window.tap("p", "Delete", "Return")
    assert window.app.player.name == gone
    window.tap("Delete")
    window.click("Remove")
    assert window.app.player.name == left and gone not in window.texts()
    window.click(f"Bring back {gone}")
    window.click(gone)
    assert [game.score for game in window.games()] == [200]
    window.tap("p", "Delete", "Down", "Return")

    window = open_window()
    assert [each.name for each in window.app.players.all()] == [left]
    assert [game.score for game in window.games()] == [100]
    assert contents(folders[left]) == before and not folders[gone].exists()


@pytest.mark.parametrize("swapped", [False, True])
def test_a_duel_credits_both_by_name(family, swapped):
    window = family
    start(window, "duel")
    if swapped:
        window.click("Swap sides")
    assert [text for text in window.texts() if text in ("mum", "kid")][swapped] == "mum"
    window.click("Start")
    top_out(window, "f" if swapped else "space")
    assert window.shows("mum wins!")
    window.click("Leave")
    for name, row in (("mum", "kid" + "Won"), ("kid", "mum" + "Lost")):
        switch(window, name)
        window.tap("r", "Tab", "Tab", "Tab")
        window.until(lambda row=row: window.shows(row))
        window.tap("Escape")


def test_a_duel_against_a_guest_credits_nobody_else(family):
    window = family
    start(window, "duel")
    window.click("Change the opponent")
    assert window.shows("Guest")
    window.tap("Return")
    top_out(window, "f")
    assert window.shows("Guest wins!")
    window.flush()
    kids = Library(Players(window.app.library.folder).named("kid"), read_only=True)
    settle(kids)
    assert kids.index.games("1") == [] and len(window.games("lost")) == 1
    kids.close()
