"""Importing many files in the window, and a folder whose new files arrive by themselves."""

import os
from unittest.mock import patch

import pytest

from blocks_tk.controller import jobs
from blocks_tk.library.background import Background
from tests.importers.tetrio_files import LEAGUE, encoded
from tests.library.libraries import league, other_copy, written

MINE = [league(number, ("ann", other)) for number, other in enumerate(("bob", "cy", "di"))]


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "downloads"


def choose_folder(window, folder):
    if window.screen == "Home":
        window.app.open("import")
    with patch("tkinter.filedialog.askdirectory", return_value=str(folder)):
        window.click("Choose a folder")
    return window


def finished(window):
    window.until(lambda: window.screen == "Dialog" or not window.shows("Cancel"), 60)
    return window


def counts(window):
    texts = window.texts()
    return [int(texts[texts.index(name) + 1]) for name in ("ADDED", "KNOWN ALREADY", "REFUSED")]


def test_a_folder_is_imported_by_mouse_and_each_refusal_says_why(open_window, downloads):
    cut, _large = written(downloads, encoded(MINE[0])[:200], b" " * (2**24 + 1))
    written(downloads, *MINE, other_copy(MINE[1]))
    (downloads / "notes.txt").write_text("not a replay")
    window = finished(choose_folder(open_window(), downloads))
    assert window.shows("Which player are you?") and not window.shows("I am bob")
    window.click("I am ann")
    assert counts(window) == [3, 1, 2] and window.app.player.aliases == ("ann",)
    window.click(cut.name)
    assert window.shows("cut short or damaged")
    window.tap("Down")
    assert window.shows("larger than the limit") and not window.shows("cut short")
    window.click("Why do I lose?")
    assert window.shows("Too early to say")
    window.click("Games")
    assert window.shows("All games · 3") and window.texts().count("Won") == 3
    window.until(lambda: sum(text.endswith("%") for text in window.texts()) == 3, 60)
    window.tap("o")
    assert counts(finished(choose_folder(window, downloads))) == [0, 4, 2]
    assert window.screen == "Import"  # and nobody is asked again


def test_neither_leaves_a_friends_files_theirs(open_window, downloads):
    paths, window = written(downloads, league(0), league(1, winner=1)), open_window()
    window.app.open("import")
    with patch("tkinter.filedialog.askopenfilenames", return_value=tuple(map(str, paths))):
        window.tap("o")
    assert finished(window).shows("I am ann") and window.shows("I am bob")
    window.click("Neither")
    assert not window.shows("The coach reviews") and not window.shows("Use my handling")
    assert window.app.player.aliases == () and len(window.games("NOT mine")) == 2
    window.tap("Escape", "r")
    assert window.shows("Every game that you play adds")


def test_a_player_with_a_name_gets_no_other_by_a_stray_enter(open_window, settings, downloads):
    settings("[tetrio]\nname = me\n")
    written(downloads, *MINE)
    window = finished(choose_folder(open_window(), downloads))
    window.tap("Return")
    assert window.screen == "Import" and window.app.player.aliases == ("me",)


@pytest.mark.parametrize("key", ["Escape", "Return"])
def test_progress_is_shown_and_cancelling_keeps_what_was_added(
    open_window, settings, downloads, monkeypatch, key
):
    def stuck_at_the_last(work, worker, batch, path, usual=Background._import):
        return iter(lambda: True, None) if path == last else usual(work, worker, batch, path)

    settings("[tetrio]\nname = ann\n")
    last = written(downloads, *MINE)[-1]
    monkeypatch.setattr(Background, "_import", stuck_at_the_last)
    window = choose_folder(open_window(), downloads)
    window.until(lambda: window.shows("2 of 3 files"), 60)
    window.tap(key)
    assert finished(window).screen == "Import" and counts(window) == [2, 0, 0]
    assert len(open_window().games()) == 2


def test_an_empty_folder_or_a_cancelled_dialog_imports_nothing(open_window, downloads):
    downloads.mkdir()
    window = choose_folder(open_window(), "")
    assert window.shows("Nothing in it is changed.")
    assert choose_folder(window, downloads).shows("There are no replays in downloads.")


def test_new_files_in_a_named_folder_arrive_by_themselves(
    open_window, settings, downloads, monkeypatch
):
    def download(file):
        os.utime(*written(downloads, file), (0, 0))  # so long ago that it is surely complete

    settings("[tetrio]\nname = ann\n")
    monkeypatch.setattr(jobs, "_WATCH_MS", 0)
    download(MINE[0])
    window = finished(choose_folder(open_window(), downloads))
    window.click("Keep importing from this folder")
    assert window.shows("arrive by themselves")
    window = open_window()
    download(MINE[1])
    window.until(lambda: window.shows("New games from your folder: 1"), 60)
    window.app.open("import")
    window.click("Stop importing from this folder")
    download(MINE[2])
    window.app.background.poll()
    assert not window.shows("arrive by themselves") and not window.app.background.watched.news()
    assert len(window.games()) == 2


def test_the_handling_is_taken_over_only_when_asked(open_window, settings, tmp_path):
    settings("[tetrio]\nname = player2\n")
    written(tmp_path / "downloads", LEAGUE.read_bytes())
    window = finished(open_window(source=(tmp_path / "downloads",)))
    assert window.app.prefs.settings.handlings()[0][:2] == (167, 33)
    window.click("Use my handling: DAS 100 ms, ARR 0 ms")
    assert not window.shows("Use my handling")
    assert open_window("zen").app.screen.recording.setup.handlings[0][:2] == (100, 0)
