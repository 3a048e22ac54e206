import pytest

from blocks_tk.controller.play.personal_best import PersonalBest
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.view.screens.results import _comparison
from tests.storage.careers import DAY, career, record
from tests.storage.games import entry


@pytest.fixture
def progress(open_window):
    def opened(*careers):
        window = open_window()
        for games in careers:
            record(window.app.library, games)
        window.tap("r")
        return window

    return opened


def test_with_no_games_it_claims_nothing_and_one_key_trains(progress):
    window = progress()
    window.tap("Left", "Right", "Down", "d")
    assert window.shows("Play a few games") and window.shows("Puzzles at your level")
    window.tap("t")
    assert window.screen == "Exercise" and window.shows("Today's training")


def test_it_says_what_is_needed_what_has_improved_and_what_has_not(progress):
    flat, rising = career("marathon", 60, gain=0), career("sprint", 90, days=1000, gain=1)
    window = progress(career("classic", 5), flat, rising)
    assert window.shows("Next goal: 27 more")
    window.tap("Right")
    assert window.shows("No gain is certain") and not window.shows("rose from")
    window.tap("Right")
    assert window.shows("Median time fell from") and window.shows("Games: 90")
    window.tap("d", "d")
    assert window.shows("Last 7 days") and not window.shows("fell from")


def test_every_mode_has_its_page_even_with_wrong_dates_or_none_in_the_period(progress):
    dates = 0, 1_700_000_000, 1_700_000_000 + DAY, 30_000_000_000
    window = progress(
        (game._replace(date=date), accuracy)
        for mode in MODES
        for (game, accuracy), date in zip(career(mode, 4), dates, strict=True)
    )
    assert window.shows("Games with a wrong date") and window.shows("2023-11-1")
    pages = [(window.tap("Right"), window.shows("By opponent"))[1] for _ in range(len(MODES) + 3)]
    assert any(pages) and not all(pages)
    window.tap("d")
    assert window.shows("No games in this period.")


def test_a_faster_perfect_drill_is_a_new_best_and_says_by_how_much(progress):
    old, fast, slow = (
        entry("finesse", status="ended", score=100, ms=ms, won=True)
        for ms in (50_000, 48_500, 51_000)
    )
    window = progress([(old, None)])
    setup = Setup.of("finesse")
    best = PersonalBest(window.app.library, setup)
    assert [best.is_beaten_by(g) for g in (fast, slow)] == [True, False]
    said = _comparison(setup, fast.results[0], best.result, new_best=True)
    assert said == "1.500 s better than your old best of 100% · 0:50.0"
    window.tap("Tab", "Tab", "Tab", "Tab")
    assert window.shows("100% · 0:50.0")
