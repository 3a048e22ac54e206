"""Lessons, puzzles and the player's own mistakes, in the real window."""

import pytest

from blocks_tk.i18n import _
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import lessons, puzzles
from blocks_tk.training.presses import presses_for
from blocks_tk.view.words import COMMANDS
from tests.player import drop_until_judged, place
from tests.storage.tetrio_files import LEAGUE
from tests.tour import start


def solve_by_mouse(window):
    """Each piece is rotated by the buttons, and brought over its place by a click in the field."""
    exercise = window.app.screen.attempt.task.exercise
    for move in exercise.solution:
        for key in presses_for(exercise.rules, window.model.position, move):
            name = key.action.name.lower()
            if name == "hard_drop":
                window.drag(window.cell_pixel(move.piece.x + (move.piece.shape.width - 1) // 2, 9))
            if name not in ("left", "right"):
                window.click(_(COMMANDS[name]))


def solve(window):
    attempt = window.app.screen.attempt
    for move in attempt.task.exercise.solution:
        place(window, move)
    window.until(lambda: attempt.ruling and attempt.ruling.solved)


def test_a_new_player_finishes_two_lessons_by_mouse_alone_in_chinese(open_window):
    window = open_window(language="zh")
    window.click(_("First lesson"))
    for _step in range(6):
        solve_by_mouse(window)
        assert window.shows(_("You did it!"))
        window.click(str(window.app.screen.attempt.task.onward))
    window.click(_("Back"))
    assert window.shows(_("Next lesson"))
    assert lessons.finished(open_window().app.store.training) == {"move", "rotate"}


def test_a_miss_says_why_and_show_me_plays_the_solution_and_hands_back(open_window):
    window = open_window()
    window.tap("l", "space", "space")
    assert window.shows("It missed the outline") and window.model.position.tally.pieces == 1
    window.tap("s")
    window.until(lambda: window.model.lines == 2)
    window.until(lambda: window.shows("Hint"))
    assert not window.model.lines and not window.app.screen.attempt.ruling


def test_hints_come_in_steps_and_find_a_way_from_another_line(open_window):
    window = open_window()
    window.app.go.lesson("flat")
    window.tap("n")
    for words in ("The S goes next.", "between the two lines", "Its place is outlined."):
        window.tap("h")
        assert window.shows(words)
    window.app.back()
    window.app.go.lesson("row")
    window.tap("n", *["Right"] * 4, "space", "h")
    window.until(lambda: window.shows("The J goes next."))
    window.tap("space")
    assert window.shows("You did it!")


def test_only_the_first_try_at_a_puzzle_is_rated(open_window):
    window = open_window()
    start(window, "puzzles")
    window.tap("Return")
    first = window.app.screen.attempt.task.exercise
    solve(window)
    assert window.shows("Your rating:") and window.shows("(+")
    window.tap("Return")
    assert window.app.screen.attempt.task.exercise != first
    window.tap("h")
    solve(window)
    assert [event["solved"] for event in window.app.store.training.of("puzzle")] == [True, False]


def test_the_puzzle_of_the_day_is_ticked_once_it_is_tried(open_window):
    window = open_window()
    start(window, "puzzles")
    window.tap("Right", "Return", "h")
    diary = window.app.store.training
    assert [event["id"] for event in diary.of("puzzle")] == [puzzles.daily(diary.today())["id"]]


@pytest.mark.parametrize("imported", [False, True])
def test_a_reviews_mistakes_are_trained_the_next_day(open_window, monkeypatch, imported):
    window = open_window()
    if imported:
        window.app.go.open_file(LEAGUE)
        window.until(lambda: window.screen == "Imported")
        window.tap("Down", "Return", "2")
    else:
        start(window, "marathon")
        window.until(lambda: window.model.piece)
        window.tap(*["space"] * 8, "Escape", "e", "v")
    work = window.app.screen.work
    window.until(lambda: work.is_complete)
    assert window.shows(f"Mistakes kept for training: {work.kept}")
    window.tap("l")
    assert window.screen == "Exercise" and window.shows("Lesson")

    assert not open_window().shows("due")
    tomorrow = window.app.store.training.today() + 1
    monkeypatch.setattr(TrainingLog, "today", lambda _log: tomorrow)
    window = open_window()
    assert window.shows(f"Your own mistakes due: {work.kept}")
    window.tap("t")
    solve(window)
    assert window.shows("This one comes back in 3 days.")
    window.tap("Return")
    drop_until_judged(window)
    window.until(lambda: window.screen == "Dialog" or window.tap("n"))
    assert window.shows("Days in a row: 1.")
