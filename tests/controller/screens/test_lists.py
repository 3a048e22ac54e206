"""The one list of games, and the list of kept mistakes."""

from unittest.mock import patch

import pytest

from blocks_tk.library import reviews
from tests.controller.screens.test_coaching import poor_game
from tests.controller.screens.test_training import solve
from tests.importers.tetrio_files import encoded
from tests.library.libraries import add, league
from tests.storage import careers
from tests.storage.games import entry
from tests.storage.made_up import record

FILES = league(0, ("ann", "bob")), league(1, ("cy", "ann"), rounds=2), league(2, ("di", "ed"))
OPPONENTS = "bob", "cy", "di – ed"


@pytest.fixture
def games(open_window, settings):
    """The list, with a game of Zen above three imported matches. Nothing is reviewed unasked."""
    settings("[tetrio]\nname = ann\n")
    with patch("blocks_tk.library.games.Library.has_background_work", False):
        window = open_window()
        careers.record(window.app.library, [(entry(status="ended"), None)])
        for file in FILES:
            add(window.app.library, file)
        window.tap("r", "Tab", "Tab", "Tab")
        yield window


def listed(window):
    return [text for text in window.texts() if text in ("Zen", *OPPONENTS)]


def test_own_and_imported_games_are_one_list_with_opponent_and_result(games):
    assert listed(games) == ["Zen", "di – ed", "cy", "bob"]
    assert all(map(games.shows, ["di – ed" + "1–0", "cy" + "Lost 0–2", "bob" + "Won"]))


def test_the_arrows_go_round_the_filters(games):
    seen = {}
    for _ in range(8):
        games.tap("Right")
        title = next(text for text in games.texts() if text.endswith(f" · {len(listed(games))}"))
        seen[title.partition(" · ")[0]] = listed(games)
    assert seen == {
        "My matches": ["cy", "bob"],
        "Won": ["bob"],
        "Lost": ["cy"],
        "Solo": ["Zen"],
        "Imported": ["di – ed", "cy", "bob"],
        "Not reviewed": ["Zen", "cy", "bob"],
        "Other people's": ["di – ed"],
        "Abandoned": [],
    }


def test_a_search_finds_a_name_a_mode_or_a_date_and_can_be_emptied(games):
    games.click("Search")
    for words, found in [("cy", 1), ("league", 3), ("zen", 1), ("2025 bob", 1), ("nobody", 0)]:
        games.type(words)
        assert len(listed(games)) == found and games.shows(f"Search: {words}")
        games.tap("f")
    assert games.shows("No game matches.")
    games.tap("BackSpace", "Return")
    assert len(listed(games)) == 4


@pytest.mark.parametrize(("row", "opens"), [("Zen", "Viewer"), ("cy", "Rounds")])
def test_any_game_is_opened_watched_reviewed_exported_and_removed(games, tmp_path, row, opens):
    window = games
    window.tap("End")
    window.click(row)
    game = window.app.screen.games[window.app.screen.selected]
    for label, screen in (("Open", opens), ("Watch", "Viewer"), ("Review", "Review")):
        window.click(label)
        window.reach(screen)
        if screen == "Review":
            window.until(lambda: window.app.screen.work.is_complete, 60)
            accuracy = window.app.screen.work.accuracy
        window.tap("Escape")
    assert window.shows(f"{accuracy:.0f}%")

    with patch("tkinter.filedialog.asksaveasfilename", return_value=str(tmp_path / "copy")):
        window.click("Export")
    kept = window.app.library.folder / game.file
    window.flush()
    assert (tmp_path / "copy").read_bytes() == kept.read_bytes()
    assert row == "Zen" or kept.read_bytes() == encoded(FILES[1])

    window.tap("Delete", "Return")
    assert row in listed(window)
    window.tap("Delete")
    window.click("Remove")
    window.flush()
    assert row not in listed(window) and len(listed(window)) == 3 and not kept.exists()


def test_a_long_list_is_paged_by_keys(open_window):
    window = open_window()
    careers.record(window.app.library, (record(age=n, score=1000 - n) for n in range(60)))
    window.tap("r", "Tab", "Tab", "Tab")
    seen = []
    for key in ("Next", "End", "Down", "Up", "Prior", "Home"):
        window.tap(key)
        seen.append(window.app.screen.selected)
        assert window.shows(f"{1000 - seen[-1]:,}")
    assert seen == [12, 59, 0, 59, 47, 0]


def test_a_drill_is_not_offered_for_review(open_window):
    window = open_window()
    careers.record(window.app.library, [(entry("finesse", status="ended"), None)])
    window.tap("r", "Tab", "Tab", "Tab", "v")
    assert window.screen == "AllGames" and window.shows("Watch") and not window.shows("Review")


def mistakes_tab(window):
    window.tap("r", *["Tab"] * 6)
    return window


def rows(window):
    return window.app.screen.count()


def test_kept_mistakes_are_browsed_drilled_at_once_and_removed(open_window):
    window, review = poor_game(open_window, "marathon")
    window.tap("Escape", "Escape")
    assert rows(mistakes_tab(window)) == review.work.kept > 2
    first = len(window.items("rectangle"))
    window.tap("Down")
    assert len(window.items("rectangle")) != first  # its picture has another stack
    for _drill in range(2):  # although none is due before tomorrow
        window.click("Drill from here")
        assert window.shows(f"1 of {review.work.kept}")
        solve(window)
        window.tap("Escape")
    assert not window.app.library.training.of("recall")
    window.tap("Delete", "Return")
    assert rows(window) == review.work.kept
    window.tap("Delete", "Down", "Return")
    assert rows(window) == rows(mistakes_tab(open_window())) == review.work.kept - 1


def test_mistakes_from_other_peoples_play_are_cleared_out_together(open_window, settings):
    settings("[tetrio]\nname = ann\n")
    window, review = poor_game(open_window, "marathon")
    library, own = window.app.library, review.work.kept
    theirs = library.find(add(library, league(0, ("di", "ed"), keys=("d" * 9, "dd"))))
    rounds = filter(None, reviews.reviewing(library.content(theirs), theirs, {}))
    misfiled = [mistake for each in rounds for mistake in each.mistakes]
    for mistake in misfiled:  # as an earlier release kept them
        library.training.add("mistake", **mistake)
    window.tap("Escape", "Escape")
    assert rows(mistakes_tab(window)) == own + len(misfiled) > own
    window.click(f"Clear out {len(misfiled)} from other people's play")
    window.click("Remove")
    assert rows(window) == own and not window.shows("Clear out")
