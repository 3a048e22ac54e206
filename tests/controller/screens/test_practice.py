"""Practice in the real window."""

import sys

import pytest

from blocks_tk.storage.fumen import Page, decode, encode
from tests.tour import start

FULL, GAP = "XXXXXXXXXX", "XXX....XXX"


def test_practice_undoes_and_redoes_moves_and_strokes_even_after_a_quit(open_window):
    window = open_window("practice")
    window.drag(window.cell_pixel(0, 0), window.cell_pixel(2, 0))
    assert window.model.rows()[-1] == "XXX......."
    window.drag(window.cell_pixel(1, 0))
    window.tap("u", "u")
    assert window.model.rows()[-1] == ".........."
    window.tap("y", "space", "space", "space", "u")
    rows = window.model.rows()
    window = open_window(resume=True)
    window.tap("Escape")
    assert window.model.rows() == rows
    window.tap("u", "u")
    assert window.model.rows()[-1] == "XXX......."
    window.tap("y", "y", "Escape", "e")
    record = window.games()[0]
    assert record.assisted and record.pieces == 2


def test_practice_loses_no_work_to_a_restart_an_edit_or_a_new_game(open_window):
    window = open_window()
    start(window, "practice")
    window.tap("space", "space")
    window.drag(window.cell_pixel(0, 0))
    rows = window.model.rows()
    window.tap("r")
    assert not window.model.position.grid.rows
    window.flush()
    assert len(list(window.app.library.folder.glob("saves/*.blocks"))) == 2  # should it be killed
    window.tap("u", "Escape", "g")
    assert window.model.rows() == rows and len(decode(window.root.clipboard_get())) == 2
    window.tap("l")
    window.tap("n")
    assert window.shows("You have an unfinished game")


def test_practice_that_is_ended_with_no_piece_placed_leaves_no_record(open_window):
    window = open_window("practice")
    window.tap("Left", "Escape", "e")
    window.flush()
    assert window.screen == "Results" and window.games() == []


def test_practice_survives_a_top_out(open_window):
    window = open_window("practice")
    while not window.model.over:
        window.tap("space")
    assert window.shows("No room left")
    window.tap("Escape", "l")
    window = open_window(resume=True)
    assert window.game.result().pieces > 5 and not window.model.over


def test_practice_sets_the_pieces_and_gravity(open_window):
    window = open_window("practice")
    window.tap("q", "i", "o", "z", "BackSpace", "o", "h", "Return")
    model = window.model
    assert (model.piece.kind, model.previews[:2], model.position.hold) == ("I", "OO", "I")
    assert model.wait() is None
    window.tap("g")
    assert window.model.wait() and window.model.previews == model.previews


def test_a_fumen_is_pasted_paged_and_copied(open_window):
    panels = [("XXXX..XXXX",), ("ZZ........", "XXXX..XXXX")]
    text = encode([Page(board, comment="#Q=[T](O)SZ") for board in panels])
    window = open_window("practice")
    window.root.clipboard_clear()
    window.root.clipboard_append("no fumen here")
    window.tap("v")
    assert window.shows("This is not a fumen.")
    window.root.clipboard_append(f": <https://example.org/?{text}>")
    window.tap("v", "Next")
    assert window.shows("Page 2 of 2") and tuple(window.model.rows()[-2:]) == panels[1]
    assert (window.model.position.hold, window.model.piece.kind) == ("T", "O")
    window.tap("u")
    assert window.shows("Page 1 of 2")
    window.tap("y", "space", "f")
    assert decode(window.root.clipboard_get())[0].board == ("ZZ..OO....",)


def test_a_fumen_opens_in_practice(open_window):
    window = open_window(source=[Page(("XXXX..XXXX",))])
    assert window.screen == "Practice" and window.model.rows()[-1] == "XXXX..XXXX"


def test_the_usual_shortcuts_undo_redo_copy_and_paste_and_rotate_nothing(open_window):
    window = open_window("practice")
    window.shortcut("z")
    assert window.model.piece.turn == 0
    window.tap("space", "space")
    placed = []
    for keys in (["z"], ["z"], ["y"], ["Shift_L", "z"]):
        window.shortcut(*keys)
        placed.append((window.game.result().pieces, window.model.piece.turn))
    assert placed == [(1, 0), (0, 0), (1, 0), (2, 0)]
    window.tap("Left", "Up")
    piece, rows = window.model.piece, window.model.rows()
    window.shortcut("c")
    assert window.model.piece == piece and not window.model.position.hold
    window.tap("r", "Escape")
    window.shortcut("v")  # from the pause, where copying a fumen elsewhere leaves the game
    assert window.screen == "Practice" and window.model.rows() == rows


@pytest.mark.skipif(sys.platform == "darwin", reason="on a Mac, Ctrl does not rotate")
def test_ctrl_alone_still_rotates_and_ctrl_z_is_two_rotations_outside_practice(open_window):
    window = open_window("practice")
    window.chord("Control_L", "Left")
    assert window.model.piece.turn == 3
    window = open_window("zen")
    window.chord("Control_L", "z")
    assert window.model.piece.turn == 2


@pytest.mark.parametrize(("queue", "lines"), [("O", 0), ("I", 1)])
def test_a_pictures_full_rows_are_shown_but_never_scored(open_window, queue, lines):
    board = ("X.........", GAP, *[FULL] * 4)
    window = open_window(source=[Page(board, comment=f"#Q=[]({queue})")])
    assert tuple(window.model.rows()[-6:]) == board
    window.tap("space")
    assert window.model.lines == lines and window.model.score < 100 * lines + 50
    window.tap("u")
    assert tuple(window.model.rows()[-6:]) == board


def test_a_painted_full_row_stays_while_the_piece_is_steered_and_scores_nothing(open_window):
    window = open_window("practice")
    window.drag(window.cell_pixel(0, 0), window.cell_pixel(9, 0))
    window.tap("Left", "Up")
    window.shortcut("c")
    piece = window.model.piece
    assert window.model.rows()[-1] == FULL
    window.tap("Down")
    assert window.model.piece == piece.moved(0, -1) and window.shows("Full rows removed")
    window.tap("space")
    assert window.model.lines == 0


def test_undo_in_the_piece_editor_takes_a_piece_away(open_window):
    window = open_window("practice")
    window.tap("q", "o", "o", "o")
    window.shortcut("z")
    window.tap("i", "Return")
    assert window.model.position.queue.pieces.startswith("OOI")


def test_with_gravity_full_rows_go_before_a_piece_can_land(open_window, settings):
    settings("[modes]\npractice_gravity = 1\n")
    window = open_window(source=[Page((FULL,))])
    window.until(lambda: not window.model.position.grid.rows, 3)
    assert window.game.result().pieces == 0


def test_continue_brings_back_every_page_of_a_fumen(open_window):
    window = open_window(source=[Page(), Page((GAP,)), Page((GAP, GAP))])
    window.tap("Next", "space")
    rows = window.model.rows()
    window = open_window(resume=True)
    window.tap("Escape")
    assert window.shows("Page 2 of 3") and window.model.rows() == rows
    window.tap("Next")
    assert window.model.position.grid.rows == (GAP, GAP)


def test_restarts_that_are_undone_file_nothing_and_one_that_stands_files_once(open_window):
    window = open_window("practice")
    window.tap("space", *["r", "u"] * 5, "space", "r", "u", "r", "space", "Escape", "l")
    window = open_window()
    assert [(game.pieces, game.status) for game in window.games()] == [(2, "abandoned")]
    assert window.app.library.saves.saved()["practice"].results[0].pieces == 1
