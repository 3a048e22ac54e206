"""The lists and periods of the first tab of Progress, and the figures that reach its charts."""

from types import SimpleNamespace

import pytest

from blocks_tk.coach.review import SCALE
from blocks_tk.controller.screens.progress import overview
from blocks_tk.storage.settings import LAST_MODE
from tests.importers.tetrio_files import solo, stream, taps
from tests.library.libraries import add, league
from tests.storage import careers
from tests.storage.careers import DAY
from tests.storage.made_up import NOW, record


@pytest.fixture
def opened(open_window, settings, monkeypatch):
    monkeypatch.setattr(overview, "time", SimpleNamespace(time=lambda: NOW))
    settings("[tetrio]\nname = ann\n")

    def run(games=(), imports=(), last="zen"):
        window = open_window()
        careers.record(window.app.library, games)
        for file in imports:
            add(window.app.library, file)
        window.app.prefs[LAST_MODE] = last
        window.tap("r")
        return window

    return run


def shown(window):
    """The last part of the list's title, and the note beside it."""
    texts = window.texts()
    note = next(text for text in texts if text.startswith("Games: "))
    return texts[texts.index(note) + 1].split(" · ")[-1], note


def test_it_opens_on_the_last_mode_and_goes_round_the_own_lists_and_then_the_imported(opened):
    games = [record("zen"), record("classic"), record("zen", 1), record("ultra")]
    kinds = ("blitz", "ann"), ("40l", "ann"), ("blitz", "ann"), ("blitz", "bob")
    files = [solo(stream(taps("dd"), seed=n), *kind) for n, kind in enumerate(kinds, 1)]
    window = opened(games, files)
    assert shown(window) == ("Zen", "Games: 2")
    lists = [("Blitz", 2), ("40 lines", 1), ("Classic", 1), ("Ultra", 1), ("Zen", 2)]
    seen = [window.tap("Right") or shown(window) for _ in lists]
    assert seen == [(title, f"Games: {count}") for title, count in lists]
    back = [window.tap("Left") or shown(window)[0] for _ in range(3)]
    assert back == ["Ultra", "Classic", "40 lines"]
    assert shown(opened(last="sprint"))[0] == "Classic"


def test_the_periods_are_all_time_90_days_and_7_days(opened):
    ages = 90 * DAY + 1, 90 * DAY, 7 * DAY + 1, 7 * DAY, 5
    window = opened(record("zen", age, score=100 * (5 - n)) for n, age in enumerate(ages))
    seen = []
    for label in ("All time", "Last 90 days", "Last 7 days", "All time"):
        charts = window.app.screen.charts
        seen.append(
            (*(NOW - end for end in (charts.dates[0], charts.dates[-1])), charts.figures[0].lately)
        )
        assert window.shows(label)
        window.tap("d")
    assert seen == [
        (ages[n], 5, median) for n, median in ((0, "300"), (1, "250"), (3, "150"), (0, "300"))
    ]


def test_a_period_with_no_games_says_so_and_a_wrong_date_is_named(opened):
    window = opened([record("zen", 100 * DAY), record("zen", NOW)])
    assert window.shows("Games: 2 · Games with a wrong date are not plotted")
    assert not window.shows("ACCURACY") and not window.shows("in this period")
    window.tap("d")
    chart = window.app.screen.charts.figures[0]
    assert (chart.lately, chart.points) == ("", []) and window.shows("No games in this period.")


@pytest.mark.parametrize(
    ("mode", "best"),
    [
        ("sprint", (61_234, "1:01.234")),
        ("finesse", (95, "95% · 1:01.2")),
        ("zen", (95, "95")),
    ],
)
def test_a_best_is_written_with_all_that_ranks_it(opened, mode, best):
    charts = opened([record(mode, 9, score=95, ms=61_234, won=True)]).app.screen.charts
    assert (charts.bests, charts.levels, charts.ranked) == ([(NOW - 9, *best)], [], True)
    assert [chart.is_rate for chart in charts.figures] == [False, True, False, False, False]
    assert charts.figures[0].points == [(NOW - 9, best[0])]
    assert (charts.figures[0].title == "Clean moves") == (mode == "finesse")


def test_wins_and_losses_are_added_up_by_level_under_any_rules(opened):
    results = [(1, 1, 1), (1, 2, 1), (1, 1, 0), (1, 2, 0), (1, 2, 0), (9, 1, 1)]
    window = opened(
        record("versus", n, {"bot": bot, "rounds": rounds}, won=bool(won), lost=not won)
        for n, (bot, rounds, won) in enumerate(results)
    )
    assert window.app.screen.charts.levels == [
        ("1", 2, 3),
        *((str(n), 0, 0) for n in range(2, 9)),
        ("9", 1, 0),
    ]
    good, bad = window.app.stage.theme.good, window.app.stage.theme.bad
    drawn = [[window.canvas.itemcget(i, o) for o in ("text", "fill")] for i in window.items("text")]
    bars = [each for each in drawn if each[0].isdigit() and each[1] in (good, bad)]
    assert bars == [["2", good], ["3", bad], ["1", good]] and window.shows("50%")


def test_a_list_that_ranks_nothing_has_no_chart_of_results(opened):
    window = opened([record("practice")], [league()], last="practice")
    for rate in ("Finish rate", "Win rate"):
        assert window.shows(rate) and not window.shows("History of your best")
        window.tap("Right")


@pytest.mark.parametrize(
    ("ranked", "whole", "words"),
    [
        (31, 9, "Next goal: 1 more"),
        (32, 0, "No gain is certain"),
        (0, 5, "goal: 27 more"),
        (0, 0, "goal: 32 more"),
    ],
)
def test_it_shows_the_totals_until_there_are_32_results_or_else_32_whole_games(
    opened, ranked, whole, words
):
    kinds = [{"pieces": 1}] * 20 + [{}] * whole + [{"won": True}] * ranked
    window = opened(record("sprint", age, accuracy=50.0, **each) for age, each in enumerate(kinds))
    assert window.shows(words) and window.shows("Pieces so far: ")


def test_every_round_counts_towards_a_comparison_however_few_were_won(opened):
    window = opened([], [league(n, winner=n != 9, rounds=2) for n in range(15)])
    assert window.shows("Games: 15") and window.shows("Next goal: 2 more rounds")
    assert len(window.app.screen.charts.figures[1].points) == 15


def test_the_advice_is_the_mistakes_that_are_due_or_else_puzzles_until_there_is_a_diagnosis(opened):
    window = opened()
    log = window.app.library.training

    def says(*texts):
        window.tap("Escape", "r")
        return all(map(window.shows, texts))

    assert says("Puzzles at your level", "Play or import matches", "Journey")
    log.add("mistake", id="b", fault="hole", scale=SCALE, day=log.today() - 1)
    assert says("Your own mistakes", "Mistakes due: 1")
    for ago in (1, 0):
        fields = {"theme": "combo", "rating": 700, "solved": False, "daily": False}
        log.add("puzzle", id="p", **fields, day=log.today() - ago)
    assert says("Mistakes due: 1 · Puzzle rating: 660 · Days in a row: 2")
