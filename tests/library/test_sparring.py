"""The player's rating against the rivals, and the doubles of imported players."""

import pytest

from blocks_tk.coach.roster import RIVALS
from blocks_tk.library import sparring
from blocks_tk.model.modes import Double, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import Entry
from tests.importers.tetrio_files import LEAGUE
from tests.library.libraries import add, everything, league, opened, settle


@pytest.fixture
def library(tmp_path):
    with opened(tmp_path, "ann") as library:
        yield library


def meet(library, who, won, assisted=False, **options):
    """File a match whose header says so, and return the standing after it."""
    setup = Setup.of("versus").against(who)
    results = Result(pieces=9, over=True, won=won), Result(over=True, won=not won)
    entry = Entry.of(Recording(setup._replace(options=setup.options | options)), status="ended")
    date = 1_700_000_000 + len(everything(library))
    library.saves.file(entry._replace(results=results, date=date, assisted=assisted))
    return sparring.standing(library)


def test_a_newcomer_meets_the_weakest_and_an_old_player_starts_from_their_level(library):
    assert sparring.standing(library) == (RIVALS[0].rating, 0, 0)
    assert sparring.standing(library, 9).even_rival is RIVALS[-1]


def test_wins_raise_the_rating_and_losses_lower_it_but_not_below_the_weakest(library):
    ratings = [meet(library, 1, won).rating for won in (True, False, False, False)]
    assert ratings[0] == RIVALS[0].rating + 120 > ratings[1] >= ratings[-1] == RIVALS[0].rating
    assert sparring.standing(library)[1:] == (4, 3)


def test_a_strong_newcomer_gets_an_even_rival_after_one_win(library):
    assert meet(library, 11, True).even_rival is RIVALS[10]


def test_a_head_start_a_double_and_the_bots_own_games_do_not_count(library):
    meet(library, 9, True, handicap=8)
    meet(library, 9, True, assisted=True)
    assert meet(library, Double(500, 500, 200), True) == (RIVALS[0].rating, 0, 0)
    assert everything(library)[-1].is_unranked


def test_everyone_in_the_imported_matches_has_a_double_with_their_totals(library):
    for number, names in enumerate([("ann", "bob"), ("Bob", "cy"), ("ann", "bob")]):
        add(library, league(number, names, keys=("lldrrdd" * 3, "cldrd" * 3), rounds=7))
    found = sparring.doubles(library)
    assert [*found] == ["bob", "ann"]  # The third has played too few pieces.
    counts = {"pieces": 50, "ms": 30_000, "attack": 20, "dug": 3, "pieces on garbage": 10}
    assert sparring.double_of([counts, counts | {"attack": 0}]) == Double(600, 200, 300)


def test_imported_matches_give_a_league_player_an_even_rival_from_the_start(library):
    add(library, LEAGUE.read_bytes())
    assert sparring.standing(library).even_rival is RIVALS[0]
    library.player = library.player._replace(aliases=("player1",))
    settle(library)
    (game,) = everything(library)
    attack = sparring.standing(library).even_rival.attack
    assert attack == pytest.approx(60_000 * game.attack / game.ms, rel=0.25)
