"""The figures of Progress, in which every game counts."""

import random
from datetime import UTC, datetime

import pytest

from blocks_tk.library import progress
from blocks_tk.library.summaries import GameSummary, ReviewSummary
from blocks_tk.model.modes import Setup
from blocks_tk.storage.entries import LAST_DATE
from tests.library.libraries import add, everything, league, opened
from tests.storage import careers
from tests.storage.careers import DAY
from tests.storage.made_up import NOW, record


@pytest.fixture
def library(tmp_path):
    with opened(tmp_path, "ann") as library:
        yield library


def history(library, games=(), now=NOW, since=0):
    careers.record(library, games)
    return progress.history(library, progress.game_lists(library)[0], now, since)


def scores(past):
    return [score for _date, score, _ms in past.bests]


def test_the_totals_and_the_bests_stay_exact_whatever_is_added_replaced_or_removed(library):
    rng, games = random.Random(1), {}
    for _ in range(60):
        age, won = rng.randrange(12), rng.random() < 0.6
        changes = {"ms": rng.randrange(1, 12), "assisted": rng.random() < 0.3}
        games[age] = record("versus", age, won=won, lost=not won, **changes)[0]
        careers.record(library, [(games[age], None)])
        if len(games) > 1 and rng.random() < 0.3:
            library.remove(gone := rng.choice(everything(library)))
            library.disk.writer.flush()
            del games[NOW - gone.date]
        fair = [games[age].results[0] for age in sorted(games)[::-1] if not games[age].assisted]
        times = [result.ms for result in fair if result.won]
        bests = [ms for n, ms in enumerate(times) if all(ms < other for other in times[:n])]
        assert [ms for *_, ms in history(library).bests] == bests
        (tally,) = progress.game_lists(library)
        assert tally[1:4] == (len(games), len(times), len(fair) - len(times))


def test_every_game_is_in_the_period(library):
    past = history(library, (record(age=age, score=1000 - age) for age in range(360)))
    assert past.dates == list(range(NOW - 359, NOW + 1))
    assert past.series["score"].values == scores(past) == list(range(641, 1001))


def test_each_figure_of_a_game(library):
    piled = record(age=2, lines=0, accuracy=50.0, assisted=True)
    careers.record(library, [record(age=3, accuracy=97.5)], scale=1)
    past = history(library, [piled, record(age=1, accuracy=61.5), record(status="abandoned")])
    assert {name: series.values for name, series in past.series.items()} == {
        "score": [500, 500],
        "finishes": [100, 100, 100, 0],
        "speed": [1.5, 1.5],
        "keys": [4, 4],
        "accuracy": [50, 61.5],
    }


def test_a_best_must_beat_all_before_it_and_a_score_of_nothing_is_none(library):
    games = (record(age=9 - n, score=score) for n, score in enumerate((0, 5, 5, 4, 6)))
    assert scores(history(library, games)) == [5, 6]


FIRST, LAST = int(datetime(2010, 1, 1, tzinfo=UTC).timestamp()), NOW + 2 * DAY


@pytest.mark.parametrize(
    ("dates", "now", "plotted"),
    [
        ([FIRST - 1, FIRST, LAST, LAST + 1], NOW, [FIRST, LAST]),
        ([0, 60], NOW, [0, 60]),
        ([LAST_DATE], NOW, [LAST_DATE]),
        ([5, NOW - DAY, NOW], 9, [NOW - DAY, NOW]),
    ],
    ids=["mixed", "all too old", "all ahead", "clock behind"],
)
def test_wrong_dates_are_left_out_unless_there_are_no_others(library, dates, now, plotted):
    past = history(library, (record(age=n, date=d, score=n + 1) for n, d in enumerate(dates)), now)
    assert past.series["score"].dates == past.dates == plotted
    assert past.misdated == (dates != plotted) and scores(past)[-1] == len(dates)


def test_a_period_leaves_out_earlier_games_but_not_the_best(library):
    careers.record(library, [record(age=9 * DAY, score=9), record(age=2 * DAY, score=1)])
    week, day = (history(library, since=NOW - days * DAY) for days in (7, 1))
    assert (week.series["score"].values, scores(week)) == ([1], [9])
    assert not day.series["score"].values and not day.dates


def test_the_lists_come_in_the_order_of_the_modes_and_then_of_their_options(library):
    lists = ("zen", {}), ("sprint", {"lines": 100}), ("sprint", {"lines": 20}), ("classic", {})
    add(library, league())
    add(library, league(1, ("cy", "di")))
    careers.record(library, (record(mode, n, options) for n, (mode, options) in enumerate(lists)))
    *own, imported = progress.game_lists(library)
    expected = [Setup.of(mode, options=options).contest for mode, options in lists[::-1]]
    assert [each.sample.setup.contest for each in own] == expected
    assert (imported.sample.mode, *imported[1:4]) == ("league", 1, 1, 0)


def test_a_thousand_steady_matches_with_only_the_losses_reviewed_show_no_gain(library):
    rng, review = random.Random(1), ReviewSummary("ann", 1, 3, 70.0, "", wide=True)
    winners = [seat for _ in range(250) for seat in rng.sample([0, 0, 0, 1], 4)]
    for number, winner in enumerate(winners):
        key = add(library, league(number, winner=winner, keys=("d", "d")))
        if winner:
            library.update(key, GameSummary(reviews=[review]))
        if number % 50 == 49:
            assert not history(library).gains()
    wins, accuracies = (history(library).series[name].values for name in ("wins", "accuracy"))
    assert (len(wins), sum(wins) / 1000, len(accuracies)) == (1000, 75, 250)
    assert progress.game_lists(library)[0][1:4] == (1000, 750, 250)


def test_a_real_rise_in_the_win_rate_is_named(library):
    for number in range(32):
        add(library, league(number, winner=int(number % 4 > 0 and number < 16)))
    (gain,) = history(library).gains().values()
    assert str(gain).startswith("Win rate rose from 25% to 100% since 2025-0")


def test_totals_count_own_matches_unless_a_mode_or_an_opponent_is_named(library):
    careers.record(library, [record()])
    add(library, league(0, rounds=2))
    add(library, league(1, ("Bobby", "ann")))
    add(library, league(2, ("cy", "bob")))

    def counts(mode=None, opponent=None):
        totals = progress.totals(progress.games_of(library, mode, opponent), not mode)
        return totals["games"], totals["rounds"], totals["rounds_won"]

    assert (counts(), counts("league"), counts("zen")) == ((3, 3, 2), (2, 3, 2), (1, 1, 0))
    assert (counts(opponent="BOB"), counts(opponent="cy")) == ((1, 2, 2), (0, 0, 0))
    rates = {"pps": 1.5, "apm": 4.5, "vs": 7.5, "app": 0.05}
    assert progress.totals(progress.games_of(library, "zen", None), False)["stats"] == rates


def test_a_round_counts_even_if_its_moves_are_refused(library):
    file = league(rounds=2)
    file["replay"]["rounds"][0][0]["replay"]["events"] = None
    add(library, file)
    totals = progress.totals(everything(library), True)
    assert (totals["rounds"], totals["rounds_won"]) == (2, 2)


def test_a_launch_shows_the_last_known_training_until_a_long_log_is_read(tmp_path):
    with opened(tmp_path) as library:
        for _ in range(800):
            library.training.add("puzzle mended", id="a")
        assert library.training_status().lessons_done == 0
        library.training.add("lesson", id="move")
    with opened(tmp_path) as library:
        seen = library.changes
        assert library.training_status().lessons_done == 0 and library.training.is_loading
        for _ in library.training.loading:
            pass
        assert library.changes != seen and library.training_status().lessons_done == 1
    (tmp_path / "index.sqlite3").write_bytes(b"damaged" * 1000)
    with opened(tmp_path) as library:
        assert library.training_status().lessons_done == 1
