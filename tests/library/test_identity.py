"""Which files are one game, and whose games and mistakes they are."""

import os

from blocks_tk.library import reviews
from blocks_tk.library.background import WatchedFolder
from blocks_tk.library.players import Players
from blocks_tk.library.search import GameSearch
from blocks_tk.library.summaries import WHOLE, GameSummary, ReviewSummary
from blocks_tk.storage.replays import pack
from blocks_tk.training import focus, mistakes, schedule
from tests.importers.tetrio_files import changed, encoded, match, read, stream, taps
from tests.library.libraries import add, everything, import_files, league, opened, settle, written
from tests.library.test_reviews import GAME, reviewed
from tests.storage.games import entry


def download(winners_keys, second):
    """Each player's copy goes on for as long as their own game did."""
    won = changed(stream(taps(winners_keys), hasgarbage=True), "results", gameoverreason="winner")
    lost = changed(stream(taps("lldrrd"), hasgarbage=True), "results", gameoverreason="topout")
    return match({"ann": won, "bob": lost}) | {"ts": f"2025-06-01T00:00:0{second}Z"}


def test_copies_that_end_differently_are_one_match_with_one_set_of_mistakes(tmp_path):
    short, long = download("dddd", 1), download("ddddd", 2)
    with opened(tmp_path, "ann") as library:
        add(library, short)
        reviewed(library, read(short))
        kept = [card.mistake["id"] for card in schedule.cards(library.training)]
        add(library, long)
        reviewed(library, read(long))
        later = [card.mistake["id"] for card in schedule.cards(library.training)]
        assert len(everything(library)) == 1
        assert kept and later[: len(kept)] == kept and len(later) <= len(kept) + 1


def test_an_import_under_an_older_key_is_recognised_and_keeps_its_accuracy(tmp_path):
    old = tmp_path / "data/imports/1748736001-abc.ttrm"
    old.parent.mkdir(parents=True)
    old.write_bytes(encoded(download("dddd", 1)))
    with opened(tmp_path / "data", "ann") as library:
        library.update("abc", GameSummary(reviews=[ReviewSummary("ann", WHOLE, 4, 77.0, "")]))
        batch = import_files(library, *written(tmp_path / "in", download("ddddd", 2)))
        assert (batch.added, batch.duplicates) == (0, 1)
    with opened(tmp_path / "data") as library:
        assert [game.accuracy for game in everything(library)] == [77] and not old.exists()


def test_mistakes_cleared_out_under_a_wrong_name_return_with_the_next_review(tmp_path):
    with opened(tmp_path, "ann") as library:
        add(library, GAME)
        reviewed(library, read(GAME))
        log = library.training
        cleared, *removed = schedule.cards(log)
        mistakes.remove(log, [cleared], misfiled=True)
        mistakes.remove(log, removed)
        assert removed and not schedule.cards(log)
        reviewed(library, read(GAME))
        assert schedule.cards(log) == [cleared]


def test_clearing_out_also_forgets_the_finesse_faults_before_it(tmp_path):
    with opened(tmp_path) as library:
        focus.note(library.training, "a", [["T", 0, 3, 9]])
        assert focus.focus(library.training) == (("T", 0, 3),)
        mistakes.remove(library.training, [], misfiled=True)
        focus.note(library.training, "b", [["O", 0, 1, 9]])
        assert focus.focus(library.training) == (("O", 0, 1),)


def test_a_long_match_adds_only_its_costliest_mistakes(tmp_path, monkeypatch):
    monkeypatch.setattr(reviews, "_MISTAKES_A_REVIEW", 1)
    with opened(tmp_path, "ann") as library:
        add(library, GAME)
        work = reviewed(library, read(GAME))
        (card,) = schedule.cards(library.training)
        serious = [each.cost for each in work.verdicts if each.is_serious and not each.is_slip]
        assert len(serious) > 1 and card.mistake["cost"] == round(max(serious), 2)


def test_a_watched_folder_follows_its_subfolders_and_leaves_our_own_replays(tmp_path):
    seen = written(tmp_path / "in/may", league(1))
    with opened(tmp_path / "data") as library:
        (watched := WatchedFolder(library)).watch(tmp_path / "in", seen)
        new = written(tmp_path / "in/may", league(2))
        (friends := tmp_path / "in/friend.blocks").write_bytes(pack(entry()))
        for path in (*new, friends):
            os.utime(path, (1, 1))
        assert watched.news() == new


def test_a_list_outlives_games_that_another_copy_removes(tmp_path):
    with opened(tmp_path, "ann") as library:
        for number in range(52):
            add(library, league(number))
        settle(library)
        found, changes = GameSearch(library, "All games", "", str), library.changes
        with opened(tmp_path) as other:
            for game in everything(other)[:2]:
                other.remove(game)
        assert found[51].mine and library.changes != changes


def test_a_player_who_plays_on_after_another_window_removed_them_comes_back(tmp_path):
    players = Players(tmp_path)
    players.add("Kid")
    with opened(tmp_path, "ann") as library:
        players.leaving.append(library.player)
        players.close()
        add(library, GAME)
    assert [player.number for player in Players(tmp_path).all()] == [1, 2]
