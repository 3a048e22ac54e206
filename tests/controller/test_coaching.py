"""Review, retry and Practice in the real window."""

from blocks_tk.storage.fumen import Page, decode, encode
from tests.player import play_well, top_out
from tests.tour import start


def reviewed(window):
    window.tap("v")
    review = window.app.screen
    window.until(lambda: review.job.done)
    return review


def test_a_poor_game_is_reviewed_and_its_worst_move_mended(open_window):
    window = open_window()
    window.tap("Down", "Return", *["space"] * 6, "Escape", "e")
    review = reviewed(window)
    worst = review.worst[0]
    assert window.shows(str(worst.reason)) and window.shows("6 of 6 moves")

    window.tap("Return")
    assert window.model.position.grid == worst.move.before.grid
    window.tap("space")
    window.until(lambda: window.shows("The same move"))
    window.tap("h")
    assert window.app.screen.scene.boards[0].well.mark.piece == worst.better[0].piece
    play_well(window, 1)
    window.until(lambda: window.shows("Better"))
    window.tap("v")
    assert window.screen == "Review" and window.shows("Improved")

    window.tap("Escape", "Escape", "r", "Tab", "Tab")
    assert window.shows("Your most frequent mistake:") and window.shows("Accuracy over time")


def test_only_the_listed_moves_are_offered_for_retry(open_window):
    window = open_window("marathon")
    top_out(window)
    review = reviewed(window)
    window.tap(*["Left"] * len(review.verdicts))
    offered = []
    for verdict in review.verdicts:
        offered += [verdict.index] if "Retry" in window.texts() else []
        window.tap("Right")
    assert offered == sorted(verdict.index for verdict in review.worst)


def test_a_review_can_be_cancelled(open_window):
    window = open_window("marathon")
    play_well(window, 30)
    window.tap("Escape", "e", "v", "Escape")
    review = window.app.screen
    assert review.job.done and len(review.verdicts) < 30
    assert window.shows("Start again") and not window.shows("nothing to mend")
    window.tap("Escape")
    assert window.screen == "Results"
    assert window.app.store.records.reviewed(1) == []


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
    record = window.app.store.records.history(0, 1)[0]
    assert record.assisted and record.pieces == 2


def test_practice_loses_no_work_to_a_restart_an_edit_or_a_new_game(open_window):
    window = open_window()
    start(window, "practice")
    window.tap("space", "space")
    window.drag(window.cell_pixel(0, 0))
    rows = window.model.rows()
    window.tap("r")
    assert not window.model.position.grid.rows
    assert len(window.app.store.records.history(0, 2, abandoned=True)) == 1
    window.tap("u", "Escape", "g")
    assert window.model.rows() == rows and len(decode(window.root.clipboard_get())) == 2
    window.tap("l")
    start(window, "practice")
    assert window.shows("You have an unfinished game")


def test_a_retro_review_is_recorded_although_the_last_piece_overlapped(open_window):
    window = open_window("retro")
    while not window.model.over:
        window.app.screen.recording.advance(1000)
    window.until(lambda: window.screen == "Results")
    reviewed(window)
    assert len(window.app.store.records.reviewed(2)) == 1


def test_practice_survives_a_top_out(open_window):
    window = open_window("practice")
    while not window.model.over:
        window.tap("space")
    assert window.shows("No room left")
    window.tap("Escape", "l")
    window = open_window(resume=True)
    assert window.game.result().pieces > 5 and not window.model.over


def test_practice_sets_the_pieces_and_gravity_and_gives_a_hint(open_window):
    window = open_window("practice")
    window.tap("q", "i", "o", "z", "BackSpace", "o", "h", "Return")
    model = window.model
    assert (model.piece.kind, model.previews[:2], model.position.hold) == ("I", "OO", "I")
    assert model.wait() is None
    window.tap("g", "h")
    assert window.model.wait() and window.model.previews == model.previews
    mark = window.app.screen.scene.boards[0].well.mark
    window.until(lambda: mark.piece)
    assert mark.piece.y == 0


def test_a_fumen_is_pasted_paged_and_copied(open_window):
    boards = [("XXXX..XXXX",), ("ZZ........", "XXXX..XXXX")]
    text = encode([Page(board, comment="#Q=[T](O)SZ") for board in boards])
    window = open_window("practice")
    window.root.clipboard_clear()
    window.root.clipboard_append("no fumen here")
    window.tap("v")
    assert window.shows("This is not a fumen.")
    window.root.clipboard_append(f": <https://example.org/?{text}>")
    window.tap("v", "Next")
    assert window.shows("Page 2 of 2") and tuple(window.model.rows()[-2:]) == boards[1]
    assert (window.model.position.hold, window.model.piece.kind) == ("T", "O")
    window.tap("u")
    assert window.shows("Page 1 of 2")
    window.tap("y", "space", "f")
    assert decode(window.root.clipboard_get())[0].board == ("ZZ..OO....",)


def test_a_fumen_opens_in_practice(open_window):
    window = open_window(source=[Page(("XXXX..XXXX",))])
    assert window.screen == "Practice" and window.model.rows()[-1] == "XXXX..XXXX"
