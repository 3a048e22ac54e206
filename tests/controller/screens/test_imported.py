"""One imported file in the window: its rounds, its players, and whose side is whose."""

import shutil
import sys
from pathlib import Path

import pytest

from blocks_tk.coach.review import stored
from blocks_tk.importers import finish
from blocks_tk.importers.opening import open_paths
from blocks_tk.library.reviews import Reviewing
from blocks_tk.storage.settings import MUTED
from tests.coach import jobs
from tests.importers.tetrio_files import LEAGUE, encoded, match, solo, stream, taps
from tests.storage import careers
from tests.storage.games import entry

V1 = Path(__file__).parents[2] / "formats/v1"


def side(keys, ending="topout", refused=False, **options):
    found = stream(taps(keys), 120, hasgarbage=True, **options)
    found["results"]["gameoverreason"] = ending
    found["results"]["stats"]["piecesplaced"] += refused
    return found


def league(first="ann", second="bob", seed=1):
    """The second player's stream is refused in the second round."""
    return match(
        {first: side("llldrrrdd", "winner", seed=seed), second: side("dd")},
        {first: side("rrdlld"), second: side("ld", refused=True)},
        {first: side("ldrrrd", "winner"), second: side("rd")},
    )


@pytest.fixture
def open_file(open_window, tmp_path):
    """Starts the game on a file with this content, as a double click on it does."""

    def opener(content):
        data = content if isinstance(content, bytes) else encoded(content)
        (path := tmp_path / "game.ttrm").write_bytes(data)
        return open_window(source=open_paths([path])).reach("Rounds")

    return opener


def reviewed(window):
    screen = window.reach("Review").app.screen
    window.until(lambda: screen.work.is_complete, 120)
    return screen.work


def mistakes(window):
    return {each["id"] for each in window.app.library.training.of("mistake")}


def test_from_a_file_to_a_review_that_progress_shows_without_it(open_window, open_file, tmp_path):
    window = open_file(league())
    window.tap("Return")
    assert window.shows("Which player are you?")
    window.tap("2")
    work = reviewed(window)
    assert (work.seat, len(work.verdicts), window.app.player.aliases) == (1, 3, ("bob",))
    assert len(open_file(league()).games()) == 1
    (tmp_path / "game.ttrm").unlink()
    window = open_window()
    window.tap("r")
    assert window.shows("TETR.IO · League") and window.shows(f"{work.accuracy:.0f}%")
    window.click("Games")
    assert window.shows("ann" + "Lost 1–2") and window.shows(f"{work.accuracy:.0f}%")
    window.tap("Return")
    assert window.reach("Rounds").shows("THIS IS YOU" + "1" + "bob")


def test_the_mouse_picks_a_side_and_a_refused_round_says_why(open_file):
    window = open_file(league())
    window.click("bob")
    window.click("I am bob")
    window.tap("Down", "Down")
    assert window.shows("Round 2 of bob (player 2) cannot be used") and window.shows("Won" + "bob")
    window.click("Review")
    assert window.screen == "Rounds"
    window.click("Watch")
    assert len(window.app.screen.view.panels) == 1 and window.shows("ann")
    assert not window.shows("Review") and window.shows("ROUND" + "2")


@pytest.mark.parametrize("name", ["a\"#b;'", "[keys] x = 1", "%0041 {name} $x", "“方块”＃"])
def test_any_name_is_plain_text_and_is_remembered(open_file, name):
    open_file(league(second=name)).tap("Right", "i")
    window = open_file(league(second=name))
    assert window.app.player.aliases == (name,) and window.app.prefs.problems == []
    assert name in window.texts() and window.shows(f"I am not {name}")


def test_looking_at_the_opponent_or_at_strangers_changes_nobody(open_file, settings):
    settings("[tetrio]\nname = ann\n")
    piled = side("d" * 9)
    window = open_file(match({"ann": side("lllldrrrrd", "winner"), "bob": piled}))
    window.tap("Return")
    own = reviewed(window).accuracy
    kept = mistakes(window)
    window.tap("o")
    assert reviewed(window).accuracy != own and window.shows("The move played")
    window.tap("Escape", "Right", "Return")
    assert any(each.is_serious for each in reviewed(window).verdicts)
    window = open_file(match({"cy": side("d" * 9, "winner", seed=5), "di": side("d" * 8, seed=5)}))
    for keys in (["Return"], ["Escape", "Right", "Return"]):
        window.tap(*keys)
        assert any(each.is_serious for each in reviewed(window).verdicts)
    assert window.app.player.aliases == ("ann",) and mistakes(window) == kept
    window.tap("Escape", "Escape", "r")
    assert window.shows("Games: 1") and window.shows(f"{own:.0f}%")


def test_neither_is_an_answer_and_escape_is_none(open_file):
    window = open_file(match({"cy": side("d" * 9, "winner"), "di": side("dd")}))
    window.tap("Return", "Escape")
    assert window.screen == "Rounds"
    window.tap("Return")
    assert window.shows("Which player are you?")
    window.click("Neither")
    assert not reviewed(window).is_own
    assert window.app.player.aliases == () and not mistakes(window)


def test_a_claim_can_be_taken_back_or_moved_to_the_other_side(open_file):
    window = open_file(league())
    seen = [window.tap(*keys) or window.app.player.aliases for keys in ("i", ["Right", "i"], "i")]
    assert seen == [("ann",), ("bob",), ()]


def test_opening_a_round_does_not_repeat_the_matchs_review(open_file, settings, monkeypatch):
    settings("[tetrio]\nname = ann\n")
    window = open_file(league())
    window.tap("Return")
    whole, kept = reviewed(window).verdicts, mistakes(window)
    monkeypatch.setattr(stored, "resume", jobs.resume_without_searching)
    window.tap("Escape", "Up", "Return")
    third = reviewed(window).verdicts
    assert [each.measured for each in third] == [each.measured for each in whole[5:]]
    assert window.shows("Round 3") and mistakes(window) == kept


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (encoded(league())[:300], "cut short or damaged"),
        (encoded(solo(side("d", refused=True))), "cannot be used"),
    ],
    ids=["cut", "refused"],
)
def test_a_bad_file_is_told_of_and_not_kept(open_window, tmp_path, content, message):
    (path := tmp_path / "game.ttrm").write_bytes(content)
    window = open_window()
    window.app.act(window.app.link("files", [path]))
    assert window.reach("Home").shows(message)
    window.flush()
    assert not (window.app.library.folder / "imports").exists()


def test_a_long_load_can_be_cancelled(open_window):
    window = open_window(source=iter(int, 1))
    window.reach("Loading").tap("Escape")
    assert window.screen == "Home"


def test_the_viewer_steps_exports_and_plays_on(open_file, settings):
    settings("[tetrio]\nname = PLAYER2")
    window = open_file(LEAGUE.read_bytes())
    window.tap("w", "space")
    assert window.shows("player2" + "player1")
    playback = window.app.screen.playback
    playback.seek(0)
    window.tap(*["period"] * 9)
    assert playback.result(0).pieces + playback.result(1).pieces >= 9
    window.tap("e", "g")
    assert window.root.clipboard_get().startswith("v115@")
    playback.seek(playback.length)
    window.tap("p")
    assert window.screen == "AnalysisBoard" and window.model.piece


def test_old_accuracy_is_marked_and_is_neither_plotted_nor_the_usual(open_window, tmp_path):
    shutil.copytree(V1, tmp_path / "data")
    window = open_window()
    library = window.app.library
    window.until(lambda: library.is_whole)
    date = next(game.date for game in window.games() if game.id == "zen-bot")
    for number, usual in enumerate([None, None, None, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5.5]):
        game = entry(status="ended", id=str(number), date=date - 20 + number)
        careers.record(library, [(game, float(number))])
        (listed,) = window.games(f"date = {game.date} AND file = 'replays/{number}.blocks'")
        assert Reviewing(library, finish(library.open(listed)), 0, 0).usual == usual
    window.tap("r")
    assert not window.shows("98%")
    window.tap("Tab", "Tab", "Tab", "Tab")
    window.until(lambda: window.shows("98% (old)") or window.tap("Right"))


def test_a_match_that_nobody_won_can_be_watched(open_file):
    window = open_file(match({"ann": side("dd"), "bob": side("ld")}))
    window.tap("w", "Right")
    window.until(lambda: window.shows("Draw"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's files")
def test_an_import_that_does_not_fit_on_the_disk_holds_up_no_answer_or_setting(
    open_window, tmp_path
):
    import resource

    (path := tmp_path / "large.ttrm").write_bytes(encoded(league()) + b" " * 500_000)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    open_window()  # the X server must not inherit the limit
    resource.setrlimit(resource.RLIMIT_FSIZE, (250_000, before[1]))
    try:
        window = open_window(source=open_paths([path])).reach("Rounds")
        window.app.open("daily puzzle")
        window.tap("h", "m")
        window.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    app = open_window().app
    assert not list(app.library.folder.glob("imports/*"))
    assert len(app.library.training.of("puzzle")) == 1 and app.prefs[MUTED]
