"""Home, settings, records and the viewer, by keyboard, mouse and gamepad."""

import tkinter.filedialog
from contextlib import closing

import pytest

from blocks_tk.coach.bot.levels import play
from blocks_tk.controller.platform import sdl
from blocks_tk.importers.blocks import replayed
from blocks_tk.importers.opening import open_paths
from blocks_tk.library.games import Library
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup
from blocks_tk.storage import settings
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.fumen import decode
from blocks_tk.storage.replays import pack
from tests import needs
from tests.controller.virtual_pad import VirtualPad
from tests.importers.tetrio_files import LEAGUE
from tests.player import play_well, top_out
from tests.storage.games import entry
from tests.tour import select, start
from tests.window import ON_X11


def stored(window):
    window.flush()
    return settings.parse((window.app.library.folder / "settings.ini").read_bytes())[0]


def test_enter_starts_classic_whatever_was_played_last(open_window):
    top_out(open_window("marathon"))
    open_window("zen").tap("space")
    window = open_window()
    window.tap("Return")
    assert window.app.screen.recording.setup.mode == "classic"


def test_the_arrows_alone_reach_every_tab(open_window):
    window = open_window()
    window.tap("Up", "Right", "Down")
    assert window.app.screen.chosen == "marathon"
    for screen, steps in (("Overview", 3), ("SettingsMenu", 2), ("Players", 3)):
        window.tap("Up", *["Right"] * steps, "Return")
        assert window.screen == screen
        window.tap("Escape")


def test_options_are_chosen_on_the_home_screen_and_kept(open_window):
    window = open_window()
    window.tap("2", "Tab", "Right", "Tab", "Right", "Right", "Return")
    assert window.shows("Endless · From level 3") and window.model.level == 3
    assert stored(window).options("marathon") == {"lines": 0, "level": 3}


def test_each_mode_keeps_its_saved_game_and_marks_its_card(open_window):
    window = open_window("zen")
    window.tap("space", "Left", "space")
    rows = window.model.rows()
    window = open_window("marathon")
    window.tap("space")
    window = open_window()
    select(window, "marathon")
    assert window.texts().count("SAVED") == 2 and window.shows("Personal best")
    window.tap("Return")
    assert window.screen == "Pause" and window.game.result().pieces == 1
    window.tap("l")
    start(window, "zen")
    assert window.screen == "Pause" and window.model.rows() == rows


def test_a_game_from_the_command_line_says_where_the_saved_one_went(open_window):
    open_window("zen").tap("space")
    assert open_window("zen").shows("has moved to Progress")


@pytest.mark.skipif(not ON_X11, reason="elsewhere the dialog is the system's, and modal")
def test_closing_the_window_closes_its_file_dialog(open_window):
    window = open_window()
    window.tap("r", "o")
    window.root.after(500, window.app.quit)
    window.down("o")  # returns only once the dialog has
    assert window.app.closed


def test_a_game_that_another_copy_has_gone_on_with_continues_as_a_separate_one(open_window):
    open_window("zen").tap("space")
    window = open_window()  # it has read the saved game
    with closing(Library(window.app.player)) as other:
        theirs = other.saves.saved()["zen"]
        other.saves.file(theirs._replace(id=other.saves.resume(theirs), status="ended"))
    start(window, "zen")
    window.tap("Escape", "space", "Escape", "e")
    window.flush()
    assert sorted(record.pieces for record in window.games()) == [1, 2]


def test_full_screen_that_the_window_manager_began_is_kept(open_window, monkeypatch):
    window, asked = open_window(), []
    window.resize(800, 600)
    window.wait(0.5)
    frame = type(window.app._window)
    monkeypatch.setattr(frame, "set_full_screen", lambda _, wanted: asked.append(wanted))
    monkeypatch.setattr(frame, "full_screen", True)
    window.resize(1000, 700)
    window.tap("m", "s", "Up", "Right")
    window.until(lambda: window.app.prefs[settings.FULL_SCREEN], 3)
    assert asked == [] and stored(window)[settings.WINDOW_WIDTH] == 800
    window.tap("F11")
    assert asked == [False]


def test_continue_without_a_saved_game_says_so(open_window):
    assert open_window(resume=True).shows("There is no saved game to continue.")


def test_settings_apply_at_once_and_are_kept(open_window):
    needs.chinese_font()
    window = open_window()
    window.tap("s", "Down", "Down", "Right")
    assert window.root.title() == "方块游戏" and window.shows("设置")
    window.tap("Left", "Down", "Right")
    assert window.colour_at(2, 2) == window.app.stage.theme.background == "#eef1fb"
    window.tap("Down", "Right", "Down", "Left", "Left", "m")
    kept = stored(window)
    chosen = settings.THEME, settings.GHOST, settings.PREVIEWS, settings.MUTED
    assert [kept[each] for each in chosen] == ["light", False, 3, True]
    window = open_window("zen")
    landing = window.model.piece.x + 1, 0
    assert window.colour_at(*window.cell_pixel(*landing)) == window.app.stage.theme.well


def test_a_key_is_rebound_its_conflict_shown_and_all_reset(open_window):
    window = open_window("zen")
    window.tap("Escape", "s", "Return", "Return", "j", "Return", "c")
    assert window.shows("C is bound to both Move left and Hold.")
    window.tap("Return", "c")
    assert not window.shows("is bound to both")
    window.tap("Escape", "Escape", "Escape")
    x = window.model.piece.x
    window.tap("j")
    assert window.model.piece.x == x - 1 and window.shows("J / →")
    window.tap("Escape", "s", "Return", "r", "Return")
    assert stored(window).keys("modern")["left"] == ("left", "pad_left")


def test_handling_is_tried_on_a_field_and_used_by_the_next_game(open_window):
    window = open_window()
    window.tap("s", "Down", "Return", "Down", *["Next"] * 3, *["Left"] * 4, "t")
    assert window.shows("Instant")
    drawn = [window.canvas.coords(item) for item in window.items("rectangle")]
    window.tap("Left")
    assert [window.canvas.coords(item) for item in window.items("rectangle")] != drawn
    window.tap("Escape", "Escape", "Escape", "Return")
    assert window.app.screen.recording.setup.handlings[0].arr == 0


def test_the_window_remembers_its_size(open_window):
    open_window().resize(800, 600)
    window = open_window()
    assert (window.canvas.winfo_width(), window.canvas.winfo_height()) == (800, 600)


def test_a_wrong_setting_is_named_in_the_window(open_window, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.ini").write_text("[sound]\nmusic = loud\n")
    assert open_window().shows('[sound] music cannot be "loud"')


def test_an_unusable_data_folder_is_told_and_the_game_plays(open_window, tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    window = open_window("marathon")
    window.until(lambda: window.shows("You can still play."))
    top_out(window)
    assert window.shows("New personal best!")
    window.close()
    assert (tmp_path / "data").read_text() == "a file in the folder's place"


def test_records_hide_abandoned_games_until_asked(open_window):
    window = open_window()
    start(window, "sprint")
    play_well(window, 1)
    window.tap("r", "Escape", "l", "r", "Tab", "Tab", "Tab")
    assert window.shows("No games yet.")
    window.tap("Left")
    assert window.shows("Sprint · 40 lines · abandoned")
    window.tap("Return")
    assert window.screen == "Viewer"


def test_the_lists_follow_replays_that_are_added_and_removed_by_hand(open_window, tmp_path):
    replay = tmp_path / "data/replays/我的\u3000好局.BLOCKS"
    replay.parent.mkdir(parents=True)
    replay.write_bytes(pack(entry("classic", status="ended", score=700)))
    window = open_window()
    window.until(lambda: window.shows("700"))
    window.tap("r")
    assert window.shows("700")
    window.tap("Escape")
    replay.unlink()
    window.tap("r")
    window.until(lambda: window.shows("Every game that you play adds"))


def test_the_viewer_plays_steps_seeks_exports_and_opens(open_window, tmp_path, monkeypatch):
    window = open_window()
    start(window, "ultra")
    top_out(window)
    window.tap("w")
    playback = window.app.screen.playback
    window.until(lambda: playback.game.over)
    pieces = playback.game.result().pieces
    window.tap("comma", "comma")
    assert playback.game.result().pieces == pieces - 2
    window.tap("Left", "period", "Up")
    assert playback.game.result().pieces == 1 and window.shows("×2")
    window.tap("e", "g")
    assert len(decode(window.root.clipboard_get())) == pieces

    path = tmp_path / "我的 game.blocks"
    monkeypatch.setattr(tkinter.filedialog, "asksaveasfilename", lambda **_: str(path))
    window.tap("e", "e", "Escape", "Escape")
    window.app.act(window.app.link("files", [path]))
    assert window.screen == "Viewer" and window.app.screen.playback.length == playback.length
    path.write_bytes(path.read_bytes()[:-9])
    window.tap("Escape")
    window.app.act(window.app.link("files", [path]))
    assert window.screen == "Home" and window.shows("cut short")


def test_the_viewer_shows_the_figures_of_the_moment(open_window):
    def figures():
        texts = [text.upper() for text in window.texts()]
        return [texts[texts.index(label) + 1] for label in ("LINES LEFT", "FINESSE FAULTS")]

    recording = play(Setup.of("sprint", 1), pieces=12)
    for action in (Action.LEFT, Action.RIGHT, Action.HARD_DROP):
        recording.send(0, action, True)
        recording.send(0, action, False)
    at_end = [str(40 - recording.game.result().lines), str(recording.stats[0].finesse_faults)]
    assert at_end[0] != "40" and at_end[1] != "0"
    window = open_window()
    window.app.load(replayed(Entry.of(recording, status="ended")), "viewer")
    window.until(lambda: window.screen == "Viewer")
    assert figures() == ["40", "0"]
    window.tap("space", "Right", "Right", "Right")
    assert figures() == at_end
    window.tap("Left", "Left", "Left")
    assert figures() == ["40", "0"]


def test_a_game_too_long_for_a_fumen_is_refused_without_playing_it_again(open_window, monkeypatch):
    window = open_window("zen")
    window.tap("space", "space", "space", "Escape", "e", "w")
    monkeypatch.setattr("blocks_tk.storage.fumen.MAX_PAGES", 2)
    monkeypatch.setattr("blocks_tk.model.recording.Recording.follow", None)
    window.tap("e", "g")
    assert window.shows("over the limit of 2 pages")


def test_the_mouse_alone_reaches_and_leaves_the_screens(open_window):
    window = open_window()
    for label, screen in (
        ("Progress", "Overview"),
        ("Settings", "SettingsMenu"),
    ):
        window.click(label)
        assert window.screen == screen
        window.click("Back")
    for label in ("Solo", "Zen", "Play", "Pause", "End game"):
        window.click(label)
    assert window.screen == "Results"
    window.click("Leave")
    window.click("Quit")
    assert window.app.closed


@pytest.fixture
def plug():
    needs.pygame()
    pads = []

    def plug_in(window):
        window.until(sdl.ready.is_set)
        pads.append(pad := VirtualPad())
        window.until(lambda: window.app.pads.devices.connected == len(pads))

        def tap(*buttons):
            for button in buttons:
                for down in (True, False):
                    pad.set(button, down)
                    window.app.pads.poll(focused=True)
                    window.pump()

        pad.tap = tap
        return pad

    yield plug_in
    for pad in pads:
        pad.unplug()


def test_a_gamepad_starts_a_game_plays_a_piece_and_pauses_when_unplugged(open_window, plug):
    window = open_window()
    pad = plug(window)
    pad.tap("start", "b", "right", "right", "a", "left", "b", "up")
    assert window.model.rows()[-3:] == ["...T......", "...TT.....", "...T......"]
    assert window.shows("(Start)")
    pad.unplug()
    window.until(lambda: window.screen == "Pause")


def test_a_gamepad_picks_a_name_and_a_round_of_an_imported_match(open_window, plug):
    window = open_window(source=open_paths([LEAGUE]))
    window.until(lambda: window.screen == "Rounds")
    pad = plug(window)
    pad.tap("right", "down", "down", "x")
    assert window.screen == "Viewer" and window.app.screen.playback.round == 2
    pad.tap("b", "a", "down", "a")
    work = window.app.screen.work
    assert work.seat == 1 and window.app.player.aliases == (work.game.info.players[1].name,)


def test_in_a_duel_each_gamepad_is_one_players(open_window, plug):
    window = open_window("duel")
    pads = [plug(window)]
    window.until(lambda: window.model.piece)
    pads[0].tap("up")
    assert [window.game.result(player).pieces for player in (0, 1)] == [0, 1]
    pads.append(plug(window))
    pads[0].tap("up", "up", "up")
    pads[1].tap("up")
    assert [window.game.result(player).pieces for player in (0, 1)] == [3, 2]
