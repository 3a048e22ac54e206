"""The analysis board in the real window, and the ways to it."""

import pytest

from blocks_tk.model.modes import MODES, Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Result
from blocks_tk.storage import challenge
from blocks_tk.storage.fumen import Page, encode
from blocks_tk.view.words import place_name
from tests.coach.made_up import MATCH, start
from tests.controller.screens.test_coaching import poor_game
from tests.controller.screens.test_practice_tools import pad
from tests.importers.tetrio_files import encoded, read, solo, stream, taps
from tests.view.test_layout import faults

SLOT = "###....... ##...##### ###.######"
QUIZ = encode([Page(("XXXX..XXXX",), comment="#Q=[T](O)SZ")])


def settled(window):
    board = window.reach("AnalysisBoard").app.screen
    window.until(lambda: board.job.done)
    return board.node


def on_board(open_window, position, mode="versus", record=MATCH):
    window = open_window()
    window.app.open("analysis", MODES[mode], record, position)
    return window, settled(window)


def paste(window, text):
    window.root.clipboard_clear()
    window.root.clipboard_append(text)
    window.shortcut("v")


def test_a_move_by_keys_is_priced_and_each_try_stays_as_a_branch(open_window):
    window, root = on_board(open_window, start("2222222220", "OSZJLT"))
    assert all(window.shows(place_name(each.line[0].piece)) for each in root.rated[:5])
    window.tap(*["Right"] * 4, "space")
    first = settled(window)
    assert first.verdict.fault and window.shows(str(first.verdict.reason))
    assert window.shows(f"Holes lost: {root.choices()[0].loss:.1f}")
    window.tap("space", "u", "u", "space")
    assert settled(window) is root.branches[1] and window.model.position.grid != first.position.grid
    window.shortcut("z")
    window.tap(*["Tab"] * (len(settled(window).choices()) - 1), "Return", "Return")
    assert settled(window).parent is first and window.model.position.tally.pieces == 2


def test_a_click_on_a_listed_move_plays_it_and_its_line_goes_on(open_window):
    window, root = on_board(open_window, start(SLOT, "TSZSZO", "T"))
    line = root.rated[0].line
    window.click(place_name(line[0].piece))
    assert window.model.position.grid == line[0].outcome.position.grid
    assert settled(window).verdict.cost == 0 and window.shows("Holes lost: 0.0")
    window.tap("Return")
    assert window.model.position.grid == line[1].outcome.position.grid


def test_the_mouse_holds_and_the_wheel_reaches_a_spin(open_window):
    window, root = on_board(open_window, start(SLOT, "OSZSZO", "T"))
    window.click("HOLD")
    window.drag(window.cell_pixel(8, 9))
    window.tap("u")
    window.click("HOLD")
    pixel, board = window.cell_pixel(2, 1), window.app.screen
    window._point(*pixel, held=False)
    places = [move.cells for move in board._pointed]
    board.scroll(1)
    for _ in range((places.index({(2, 1), (3, 1), (4, 1), (3, 0)}) - 1) % len(places)):
        board.scroll(1)
    window.drag(pixel)
    dropped, spun = (branch.line[0] for branch in root.branches)
    assert dropped.held and spun.held and (8, 2) in dropped.piece.cells
    assert (spun.outcome.clear.spin, spun.outcome.clear.lines) == (Spin.FULL, 2)


def test_garbage_shows_and_rises_and_the_highest_stack_is_in_view(open_window):
    window, _root = on_board(open_window, start("#......... " * 22, waiting=6))
    window.resize(720, 510)
    assert window.shows("Garbage +6")
    window.tap("space")
    assert len(settled(window).position.grid.rows) == 28 and not window.shows("Garbage +")
    x, y = window.cell_pixel(0, 27)
    assert y > 10 and window.colour_at(x, y) == window.colour_at(*window.cell_pixel(0, 20))
    assert not list(faults(window))


def test_held_keys_repeat_while_the_coach_thinks(open_window, monkeypatch):
    monkeypatch.setattr("blocks_tk.coach.worker.Job.done", False)
    window = open_window()
    window.app.open("analysis", MODES["versus"], MATCH, start())
    window.down("Left")
    window.until(lambda: window.model.piece.x == 0)
    assert window.screen == "AnalysisBoard"


def test_no_move_follows_a_top_out(open_window):
    window, root = on_board(open_window, start("#.######.# " * 18, waiting=8))
    window.tap("space", "space", "Return")
    assert settled(window).parent is root and window.shows("No moves to show")


def test_a_gamepad_has_buttons_and_the_pause_menu(open_window):
    window, root = on_board(open_window, start(SLOT, "TSZSZO"))
    pad(window, "x", "rt")
    assert settled(window).line[0].move == root.rated[1].line[0].move
    pad(window, "start", "down", "down", "a")
    assert settled(window) is root
    pad(window, "start", "up", "a")
    assert window.screen == "Home"


@pytest.mark.parametrize("mode", ["classic", "retro", "master", "finesse"])
def test_in_any_mode_the_piece_waits_and_its_own_keys_lock_it(open_window, mode):
    setup = Setup.of(mode)
    window, root = on_board(
        open_window, setup.position, mode, GameRecord(setup.rules, setup.aim, ())
    )
    assert window.model.wait() is None and root.rated and not list(faults(window))
    window.down("space" if mode in ("master", "finesse") else "Down")
    window.until(lambda: root.branches)


def test_a_review_opens_with_both_lines_and_its_copy_opens_on_any_screen(open_window):
    window, review = poor_game(open_window, "marathon")
    verdict = review.verdict
    window.tap("f", "p")
    for _ in range(2):
        played, coach = settled(window).branches
        assert played.line[0].move == verdict.move.move and window.shows("Played")
        assert [move.move for move in coach.line] == list(verdict.better)
        assert window.model.position.grid == verdict.move.before.grid
        window.tap("Escape", "Escape")
        window.shortcut("v")


def test_the_viewer_opens_the_move_that_is_being_made(open_window):
    window, review = poor_game(open_window)
    moves = review.work.record.moves
    window.tap("Escape", "w", "space")
    playback = window.app.screen.playback
    for ms, move in ((0, moves[0]), (moves[2].ms, moves[3]), (playback.length, moves[-1])):
        playback.seek(ms)
        window.tap("p")
        assert settled(window).branches[0].line[0].move == move.move
        window.tap("Escape")


def test_practice_analyses_its_position_and_still_edits_a_plain_fumen(open_window):
    window = open_window("practice")
    paste(window, QUIZ)
    assert window.screen == "Practice"
    window.tap("c", "h")
    assert settled(window).position.hold == "T" and window.model.piece.kind == "O"
    window.tap("f", "space", "Escape")
    assert window.screen == "Practice" and window.model.position.tally.pieces == 0
    window.shortcut("v")
    assert settled(window).branches[0].name == "Coach"


def test_a_paste_opens_what_it_can_and_leaves_a_ranked_game_alone(open_window):
    window = open_window()
    paste(window, QUIZ)
    assert settled(window).position.grid.board() == ["XXXX..XXXX"]
    window.tap("Escape", "r")
    paste(window, "some words")
    assert "nothing that can be opened" in str(window.app.toasts.text)
    code = challenge.encode(Setup.of("zen", 5), Result(score=10))
    paste(window, code)
    assert window.screen == "Play"
    paste(window, QUIZ)
    assert window.screen == "Play" and window.area.session
    window.tap("Escape")
    paste(window, code)
    assert window.screen == "Pause"
    paste(window, QUIZ)
    assert window.screen == "AnalysisBoard"


def test_a_pasted_replay_opens_even_in_practice(open_window):
    window = open_window("practice")
    paste(window, encoded(solo(stream(taps("ldrd"), 120))).decode())
    assert window.reach("Rounds").games()


def test_a_game_from_elsewhere_that_was_only_watched_can_be_added(open_window):
    window, game = open_window(), read(solo(stream(taps("ldrd"), 120)))
    window.app.open("viewer", game)
    assert not window.games()
    window.click("Add to my games")
    assert len(window.games()) == 1 and not window.shows("Add to my games")
