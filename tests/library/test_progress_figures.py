"""Which games count for each figure of Progress, and what it says of them."""

from itertools import count

import pytest

from blocks_tk.i18n import day
from blocks_tk.library import progress
from tests.importers.tetrio_files import changed, solo, stream, taps
from tests.library.libraries import add, league, note_review, opened
from tests.storage import careers
from tests.storage.careers import DAY
from tests.storage.made_up import NOW, record

GAME = {"score": 900, "lines": 4, "pieces": 10, "ms": 4000, "keys": 35}


@pytest.fixture
def history(tmp_path):
    """Each game is given by its changes to `GAME`. They are a day apart, and the last is now."""
    folders = (tmp_path / str(number) for number in count())

    def of(mode, *games, **review):
        ages = range(DAY * (len(games) - 1), -1, -DAY)
        made = [record(mode, age, **GAME | each) for age, each in zip(ages, games, strict=True)]
        with opened(next(folders)) as library:
            careers.record(library, made, **review)
            return only_history(library)

    return of


def only_history(library):
    (games,) = progress.game_lists(library)
    return progress.history(library, games, NOW)


def values(past):
    return {name: list(series.values) for name, series in past.series.items()}


def test_each_figure_follows_from_a_games_totals(history):
    assert values(history("zen", {"accuracy": 70.0}, {"status": "abandoned"})) == {
        "score": [900],
        "finishes": [100, 0],
        "speed": [2.5],
        "keys": [3.5],
        "accuracy": [70],
    }
    nothing = values(history("zen", {"score": 0, "accuracy": 0.0}, scale=1))
    assert (nothing["score"], nothing["accuracy"]) == ([0], [])


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ({"pieces": 9}, False),
        ({"lines": 0}, False),
        ({"lines": 0, "won": True}, True),
        ({"status": "abandoned"}, False),
        ({"ms": 0}, False),
    ],
)
def test_pace_and_keys_count_ended_games_of_ten_pieces_with_a_line_or_the_goal(
    history, changes, counts
):
    found = values(history("zen", changes))
    assert (found["speed"], found["keys"]) == (([2.5], [3.5]) if counts else ([], []))


@pytest.mark.parametrize(
    ("mode", "result", "rate", "written"),
    [
        ("sprint", "time", "finishes", "0:04.0"),
        ("ultra", "score", "finishes", "90"),
        ("finesse", "score", "finishes", "90%"),
        ("versus", "time", "wins", "0:04.0"),
    ],
)
def test_in_a_mode_with_a_goal_only_reaching_it_finishes_a_game(
    history, mode, result, rate, written
):
    past = history(mode, {"score": 90, "lost": mode == "versus"}, {"score": 90, "won": True})
    assert past.written(result, past.series[result].values[0]) == written
    assert (past.series[rate].values, past.series[rate].is_rate) == ([0, 100], True)


def test_a_match_that_broke_off_is_no_defeat(history):
    assert history("versus", {}, {"won": True}, {"lost": True}).series["wins"].values == [100, 0]


def test_a_gain_is_written_from_the_earlier_figure_to_the_later(history):
    better = {"score": 12_000, "ms": 3200, "keys": 30, "accuracy": 80.0}
    found = history("zen", *[{"accuracy": 60.0}] * 16, *[better] * 16).gains().values()
    assert [str(text).removesuffix(f" since {day(NOW - 15 * DAY)}.") for text in found] == [
        "Median score rose from 900 to 12,000",
        "Speed rose from 2.50 to 3.12 pieces/s",
        "Keys a piece fell from 3.50 to 3.00",
        "Accuracy rose from 60% to 80%",
    ]
    race = history("sprint", *[{"won": True}] * 16, *[better | {"won": True}] * 16).gains()
    assert str(race["time"]).startswith("Median time fell from 0:04.0 to 0:03.2")
    old = ({"accuracy": each} for each in [10.0] * 16 + [90.0] * 16)
    assert history("zen", *old, scale=1).gains() == {}


def test_only_a_figures_own_direction_is_a_gain(history):
    slow = {"pieces": 100, "ms": 80_000, "keys": 450, "accuracy": 60.0, "won": True}
    fast = slow | {"ms": 50_000, "keys": 300, "accuracy": 75.0}
    rising = [slow, *[slow | {"won": False}] * 3] * 32 + [fast] * 32
    better, worse = history("sprint", *rising), history("sprint", *rising[::-1])
    assert {name: better.series[name].gain()[1:] for name in better.gains()} == {
        "time": (80_000, 50_000),
        "finishes": (25, 100),
        "speed": (1.25, 2),
        "keys": (4.5, 3),
        "accuracy": (60, 75),
    }
    assert worse.gains() == {}


@pytest.mark.parametrize(
    ("kind", "ending", "ranked"),
    [("40l", "clear", "time"), ("40l", "topout", None), ("blitz", "topout", "score")],
)
def test_an_imported_race_is_ranked_by_its_time_if_won_and_any_other_by_score(
    tmp_path, kind, ending, ranked
):
    with opened(tmp_path, "Ann") as library:
        add(library, solo(changed(stream(taps("dd")), "results", gameoverreason=ending), kind))
        found = values(only_history(library))
    assert [name for name in ("time", "score") if found.get(name)] == [ranked] * bool(ranked)


@pytest.mark.parametrize(("name", "wins"), [("ann", [100, 0, 100]), ("BOB", [0, 100, 0])])
def test_every_imported_match_of_the_players_counts_whether_or_not_it_is_reviewed(
    tmp_path, name, wins
):
    with opened(tmp_path, name) as library:
        keys = [add(library, league(number, winner=number % 2)) for number in range(3)]
        add(library, league(9, names=("cy", "di")))
        note_review(library, keys[1], 70)
        found = values(only_history(library))
    assert (found["wins"], found["accuracy"], found["score"]) == (wins, [70], [])
