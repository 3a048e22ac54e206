"""Imported games: each kept once, with a summary by which it is listed."""

import json
import os
from itertools import permutations
from threading import Event

import pytest

from blocks_tk.library.background import Batch, WatchedFolder
from blocks_tk.library.listing import TO_READ
from blocks_tk.library.summaries import WHOLE, GameSummary, ReviewSummary
from blocks_tk.storage.replays import pack
from tests.importers.tetrio_files import LEAGUE, encoded, solo, stream, taps
from tests.library.libraries import (
    add,
    contents,
    everything,
    import_files,
    league,
    opened,
    other_copy,
    settle,
    told,
    written,
)
from tests.storage.games import entry

GAME = league()
REVIEW = ReviewSummary("ann", 1, 10, 80.0, "hole", wide=True)


@pytest.fixture
def folder(tmp_path):
    """It holds `GAME`, with `REVIEW`."""
    with opened(tmp_path / "data", "ann") as library:
        note(library, add(library, GAME), REVIEW)
    return library.folder


def note(library, key, *reviews):
    library.update(key, GameSummary(reviews=reviews))


def listed(folder):
    with opened(folder) as library:
        return everything(library)


def drifting(file):
    """A copy in which the last stream misses its totals."""
    file = json.loads(encoded(file))
    file["replay"]["rounds"][-1][-1]["replay"]["results"]["stats"]["lines"] = 9
    return file


def test_a_match_is_listed_from_the_players_own_side_whichever_seat_that_is(tmp_path):
    with opened(tmp_path, "BOB") as library:
        add(library, league(rounds=2))
        (game,) = everything(library)
    assert (game.name, game.opponents, game.pieces, game.mine) == ("bob", "ann", 4, True)
    assert (game.won, game.lost, game.rounds_won, game.rounds_lost) == (False, True, 0, 2)


def test_any_order_of_any_copies_gives_the_same_library(tmp_path):
    later = other_copy(GAME) | {"ts": "2025-06-01T00:00:09Z"}
    files, libraries = (GAME, later, drifting(GAME), league(1)), []
    for number, order in enumerate([*permutations(files), files * 2]):
        with opened(tmp_path / str(number), "ann") as library:
            for file in order:
                add(library, file)
            games = everything(library)
        kept = contents(library.folder)
        del kept["index.sqlite3"]
        libraries.append((games, kept))
    assert all(each == libraries[0] for each in libraries)
    assert len(games) == 2 and len(kept) == 5
    assert encoded(drifting(GAME)) not in kept.values()


def test_a_review_stays_with_its_player_whichever_copy_is_kept(tmp_path):
    with opened(tmp_path, "ann") as library:
        note(
            library, add(library, drifting(GAME)), REVIEW, REVIEW._replace(player="bob", accuracy=9)
        )
        add(library, other_copy(GAME))
        assert library.content(everything(library)[0]) == encoded(other_copy(GAME))
    for name, accuracy in ("ann", 80), ("bob", pytest.approx(9)):
        with opened(tmp_path, name) as library:
            assert [(game.name, game.accuracy) for game in everything(library)] == [
                (name, accuracy)
            ]


def test_a_new_index_plays_and_reads_no_game(folder):
    before = listed(folder)
    (folder / "index.sqlite3").unlink()
    (folder / before[0].file).write_bytes(b"")
    assert listed(folder) == before


def test_a_match_pools_its_rounds_once_they_cover_what_an_old_figure_did():
    second, old = REVIEW._replace(round=2, pieces=30, accuracy=60, habit="rough"), REVIEW[:5]
    summary = GameSummary().with_reviews(REVIEW, second, REVIEW._replace(player="bob"))
    assert summary.review("ann")[1:5] == (WHOLE, 40, pytest.approx(64), "rough")
    assert (summary.review("ann", 2), summary.review("ann", 3)) == (second, None)
    assert summary.review("cy") is None
    for pieces, accuracy in (41, 80), (40, 64):
        whole = ReviewSummary(*old)._replace(round=WHOLE, pieces=pieces)
        assert summary.with_reviews(whole).review("ann").accuracy == pytest.approx(accuracy)


def test_each_round_keeps_its_last_review(folder):
    with opened(folder) as library:
        note(library, everything(library)[0].key, REVIEW._replace(accuracy=50.0))
    assert listed(folder)[0].accuracy == 50


@pytest.mark.parametrize("pattern", ["reviews/*", "imports/*"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:50], lambda data: data.replace(b"ann", b"anN"), lambda _: b"[" * 9999],
)
def test_damage_is_set_aside_and_mended_by_importing_the_game_again(folder, pattern, damage):
    (path,), (before,) = folder.glob(pattern), listed(folder)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with opened(folder) as library:
        assert [game.date for game in everything(library)] == [before.date]
        add(library, GAME)
        (game,) = everything(library)
        assert game[:20] == before[:20] and library.content(game) == encoded(GAME)
    assert [path.read_bytes() for path in folder.rglob("*.damaged-*")] == [damaged]


def test_no_flipped_bit_in_a_summary_hides_a_figure_without_a_notice(folder, monkeypatch):
    (path,), refusals = folder.glob("reviews/*"), []
    with opened(folder) as library:
        monkeypatch.setattr(library.disk.notices, "unusable", lambda *why: refusals.append(why))
        sound, data = library.summaries.read(path.stem), path.read_bytes()
        for bit in range(8 * len(data)):
            library.disk.unwritten[path] = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
            assert (library.summaries.read(path.stem) != sound) == bool(refusals)
            refusals.clear()


def test_a_game_whose_summary_is_lost_is_listed_by_its_date_and_waits_to_be_read(folder):
    (before,) = listed(folder)
    next(folder.glob("reviews/*")).unlink()
    (game,) = listed(folder)
    assert (game.key, game.date, game.todo) == (before.key, before.date, TO_READ)


def test_a_summary_from_a_newer_version_is_named_and_left_alone(folder):
    (path,) = folder.glob("reviews/*")
    path.write_text(newer := json.dumps({"version": 2}))
    with opened(folder) as library:
        note(library, add(library, GAME), REVIEW)
    assert path.read_text() == newer
    (notice,) = told(library)
    assert path.name in notice and "newer version" in notice


def test_what_is_not_yet_written_counts_and_meets_another_copys_reviews(tmp_path):
    other, disk = REVIEW._replace(round=2), Event()
    with opened(tmp_path, "ann") as waiting:
        waiting.disk.run(disk.wait, "test")
        try:
            note(waiting, key := add(waiting, GAME), REVIEW)
            (game,) = everything(waiting)
            assert game.accuracy == 80 and waiting.content(game) == encoded(GAME)
            with opened(tmp_path) as library:
                note(library, add(library, GAME), other)
        finally:
            disk.set()
    with opened(tmp_path) as library:
        assert library.summaries.read(key).reviews == [REVIEW, other]


def test_a_removed_game_leaves_no_file_and_takes_no_late_review(folder):
    with opened(folder) as library:
        library.remove(game := everything(library)[0])
        note(library, game.key, REVIEW)
        settle(library)
        assert not everything(library)
    assert contents(folder).keys() == {"index.sqlite3", "player.json"}


# Many files at once


def test_a_folder_gives_its_replays_at_any_depth_and_says_what_came_of_each(tmp_path, jobs):
    downloads = tmp_path / "downloads"
    _, _, cut = written(downloads, GAME, other_copy(GAME), encoded(league(1))[:-9])
    written(downloads / "old", league(2))[0].rename(downloads / "old/no extension")
    (downloads / "own.blocks").write_bytes(pack(entry(status="ended")))
    for name, text in ("notes.txt", "hello"), ("._0.ttrm", "\0"), ("pc.txt", "v115@vhAAgH"):
        (downloads / name).write_text(text)
    before = contents(downloads)
    with opened(tmp_path / "data") as library:
        batch = import_files(library, downloads)
        assert (batch.added, batch.duplicates, batch.is_over) == (3, 1, True)
        assert [(path, "cut short" in str(why)) for path, why in batch.refused] == [(cut, True)]
        games, jobs[:] = everything(library), []
        again = import_files(library, downloads)
        assert (again.added, again.duplicates, everything(library)) == (0, 4, games)
        assert len(jobs) == 2  # only the cut file, and the copy that was not kept, are played
    assert contents(downloads) == before


def test_the_name_that_most_files_share_is_proposed_but_never_taken(tmp_path, jobs):
    paths = written(tmp_path / "in", GAME, league(1, ("cy", "ANN")), league(2, ("di", "ed")))
    with opened(tmp_path / "data") as library:
        one, two, three = (import_files(library, *paths[:count]) for count in (1, 2, 3))
        proposed = [batch.proposed(library.player) for batch in (one, two, three)]
        assert proposed == [["ann", "bob"], ["ann"], ["ann"]]
        assert import_files(library, paths[0], paths[2]).proposed(library.player) == []
        assert two.proposed(library.player._replace(aliases=("cy",))) == []
        assert not library.player.aliases and not any(game.mine for game in everything(library))


def test_the_handling_on_offer_is_the_players_own_in_their_latest_game(tmp_path, jobs):
    def sprint(name, das, year):
        return solo(stream(taps("d" * das), handling={"das": das}), name=name) | {
            "ts": f"{year}-01-01"
        }

    files = sprint("ann", 9, 2021), sprint("ann", 6, 2022), sprint("bob", 3, 2023)
    with opened(tmp_path / "data", "ann") as library:
        assert (
            import_files(library, *written(tmp_path / "in", *files)).handling_of(library).das == 100
        )
        assert Batch([]).handling_of(library) is None


def test_real_processes_import_a_match(tmp_path):
    with opened(tmp_path) as library:
        batch = import_files(library, LEAGUE, LEAGUE, tmp_path / "missing")
        assert (batch.added, batch.duplicates, len(batch.refused)) == (1, 1, 1)
        assert [game.rounds for game in everything(library)] == [2]


# The watched folder


def arrived(folder, *files):
    """They are an hour old, so their download is over."""
    paths = written(folder, *files)
    for path in paths:
        os.utime(path, (path.stat().st_mtime - 3600,) * 2)
    return paths


def test_a_watched_folder_gives_each_new_replay_once_even_after_a_restart(tmp_path):
    downloads = tmp_path / "downloads"
    first = arrived(downloads, GAME)
    arrived(downloads, b"hello")[0].rename(downloads / "notes.txt")
    with opened(tmp_path / "data") as library:
        watched = WatchedFolder(library)
        assert watched.news() == [] and not library.has_background_work
        watched.watch(downloads)
        assert (watched.news(), watched.news()) == (first, [])
        watched.save()
    second = arrived(downloads, league(1))
    for _unsaved in range(2):
        with opened(tmp_path / "data") as library:
            assert library.has_background_work and WatchedFolder(library).news() == second
    with opened(tmp_path / "data") as library:
        WatchedFolder(library).watch(None)
    assert not (tmp_path / "data/watched.json").exists()


def test_a_file_that_is_still_downloading_waits_and_one_that_changes_comes_again(tmp_path):
    (path,) = written(tmp_path / "downloads", GAME)
    with opened(tmp_path / "data") as library, pytest.MonkeyPatch.context() as patch:
        watched, now = WatchedFolder(library), 2_000_000_000
        patch.setattr("blocks_tk.library.background.time.time", lambda: now)
        watched.watch(path.parent)
        for age, news in (1, []), (9, [path]), (9, []), (8, [path]):
            os.utime(path, (now - age, now - age))
            assert watched.news() == news


@pytest.mark.parametrize("text", ["", "[", '{"folder": 5}', '{"folder": "gone", "seen": {}}'])
def test_a_lost_folder_or_a_damaged_note_of_it_brings_no_news(tmp_path, text):
    (tmp_path / "watched.json").write_text(text)
    with opened(tmp_path) as library:
        assert WatchedFolder(library).news() == []


def test_a_game_that_could_not_be_written_is_not_marked_as_seen(tmp_path, jobs):
    news = arrived(tmp_path / "downloads", GAME)
    with opened(tmp_path / "data") as library:
        (library.folder / "imports").write_text("in the way")
        (watched := WatchedFolder(library)).watch(tmp_path / "downloads")
        library.disk.writer.flush()
        assert import_files(library, *watched.news()).added == 1
        watched.save()
    with opened(tmp_path / "data") as library:
        assert WatchedFolder(library).news() == news
