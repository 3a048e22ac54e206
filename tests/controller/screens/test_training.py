"""Lessons, puzzles and the player's own mistakes, in the real window."""

import pytest

from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.i18n import Message, _
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import Tally
from blocks_tk.model.record import GameRecord, played
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import content, lessons, mistakes, puzzles
from blocks_tk.training.conditions import moves_from
from blocks_tk.training.presses import presses_for
from blocks_tk.view.words import COMMANDS
from tests.coach.positions import game_of
from tests.importers.tetrio_files import LEAGUE, encoded, solo, stream, taps
from tests.player import drop_until_judged, place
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


def test_a_new_player_reaches_a_real_game_by_mouse_alone_in_chinese(open_window):
    window = open_window(language="zh")
    for label in ("Journey", "Play"):
        window.click(_(label))
    for stage in ("move", "rotate"):
        window.click(_("Play"))
        for star in (1, 2, 3):
            solve_by_mouse(window)
            assert window.app.library.training_status().stars[stage] == star
            window.click(str(window.app.screen.attempt.task.onward))
    window.click(_("Play"))
    assert window.screen == "Play" and window.shows(_("First game"))
    assert lessons.finished(open_window().app.library.training) == {"move", "rotate"}


def test_a_miss_says_why_and_show_me_plays_the_solution_and_hands_back(open_window):
    window = open_window()
    window.tap("Right", "Return", "Return", "space", "space")
    assert window.shows("It missed the outline") and window.model.position.tally.pieces == 1
    window.tap("s")
    window.until(lambda: window.model.lines == 2)
    window.until(lambda: window.shows("Hint"))
    assert not window.model.lines and not window.app.screen.attempt.ruling


def test_hints_come_in_steps_and_find_a_way_from_another_line(open_window):
    window = open_window()
    window.app.open("stage", "flat")
    window.tap("n")
    for words in ("The S goes next.", "between the two lines", "Its place is outlined."):
        window.tap("h")
        assert window.shows(words)
    window.app.back()
    window.app.open("stage", "row")
    window.tap("n", *["Right"] * 4, "space", "h")
    window.until(lambda: window.shows("The J goes next."))
    window.tap("space")
    assert window.shows("That's right!")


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
    assert [event["solved"] for event in window.app.library.training.of("puzzle")] == [True, False]


def test_the_puzzle_of_the_day_is_rated_and_says_what_a_hint_costs(open_window):
    window = open_window()
    start(window, "puzzles")
    window.tap("Right", "Return", "h")
    assert window.shows("Only a first try with no help counts. Your rating:")
    log = window.app.library.training
    assert [event["id"] for event in log.of("puzzle")] == [puzzles.daily(log)["id"]]


@pytest.mark.parametrize("imported", [False, True])
def test_a_reviews_mistakes_are_trained_the_next_day(open_window, monkeypatch, imported):
    window = open_window()
    if imported:
        window.app.open("files", [LEAGUE])
        window.until(lambda: window.screen == "Rounds")
        window.tap("Return", "2")
    else:
        start(window, "marathon")
        window.until(lambda: window.model.piece)
        window.tap(*["space"] * 8, "Escape", "e", "v")
    work = window.app.screen.work
    window.until(lambda: work.is_complete)
    assert window.shows(f"Mistakes kept for training: {work.kept}")
    window.tap("l")
    assert window.screen == "Exercise" and window.shows("Lesson")

    window = open_window()
    assert not window.shows("due")
    tomorrow = window.app.library.training.today() + 1
    monkeypatch.setattr(TrainingLog, "today", lambda _log: tomorrow)
    window.tap("Right")
    assert window.shows(f"{work.kept} due")
    start(window, "today")
    solve(window)
    assert window.shows("This one comes back in 3 days.")
    window.tap("Return")
    drop_until_judged(window)
    window.until(lambda: window.screen == "Dialog" or window.tap("n"))
    assert window.shows("Days in a row: 1.")


def test_a_double_click_drops_one_piece_and_skips_one_step(open_window):
    window = open_window()
    window.app.open("stage", "move")
    window.click("Skip", times=2)
    assert window.shows("2 of 3")
    window.tap("n")
    window.drag(window.cell_pixel(8, 0))
    window.click("Hard drop", times=2)
    assert window.model.position.tally.pieces == 1 and not window.app.screen.attempt.ruling


def test_the_buttons_name_a_gamepads_own_keys(open_window):
    window = open_window()
    window.app.open("stage", "move")
    window.app.using_pad = True
    window.app.screen.relabel()
    assert window.shows("(B)" + "Rotate right") and window.shows("Back" + "(Start)")


def retrying(window, setup, board, queue, *places, lines=0):
    """An exercise on the first of `places`, whose better line is all of them."""
    game, moves = (
        GameRecord(setup.rules, setup.aim, ()),
        game_of(setup.rules, board, queue, *places),
    )
    why = Reason(Message(""), "Made a hole", "hole", line=tuple(move.move for move in moves))
    move = moves[0]._replace(before=moves[0].before._replace(tally=Tally(lines=lines, pieces=9)))
    verdict = Verdict(0, move, Measurement(Finding.COMPARED, 1), 1, why)
    window.app.open("exercise", mistakes.retries(setup.spec, game, [verdict], print))


def test_a_fast_piece_waits_for_the_first_key(open_window):
    window = open_window()
    retrying(window, Setup.of("retro", options={"level": 19}), "", "OO", "O 40 50 41 51")
    start = window.model.piece
    window.wait(0.8)
    window.tap("Left")
    assert window.model.piece.y >= start.y - 3 and not window.app.screen.attempt.ruling
    window.until(lambda: window.app.screen.attempt.ruling)


def test_finishing_the_race_solves_its_exercise(open_window):
    window = open_window()
    places = "I 31 41 51 61", "I 31 41 51 61"
    retrying(window, Setup.of("sprint"), "XXX....XXX XXXXXXXXX.", "III", *places, lines=39)
    window.tap("space")
    assert window.shows("That's right!")


def test_somebody_elses_import_is_reviewed_but_not_trained(open_window, settings, tmp_path):
    settings("[tetrio]\nname = me\n")
    (path := tmp_path / "other.ttr").write_bytes(encoded(solo(stream(taps("ddddd")), "40l")))
    window = open_window()
    window.app.open("files", [path])
    window.until(lambda: window.screen == "Rounds")
    window.tap("Return")
    window.until(lambda: window.app.screen.work.is_complete)
    assert not window.app.library.training.of("review", "mistake", "finesse")


@pytest.mark.parametrize("leave", ["r", "n", "Escape"])
@pytest.mark.parametrize("right", [False, True])
def test_a_try_that_is_left_after_a_wrong_piece_was_a_first_try(open_window, leave, right):
    window = open_window()
    log, puzzle = (
        window.app.library.training,
        next(p for p in content.puzzles() if p["id"] == "47032a14"),
    )
    window.app.open("exercise", iter([puzzles.task_of(log, puzzle)]))
    exercise = window.app.screen.attempt.task.exercise
    undecided = (
        move
        for move in moves_from(exercise.rules, exercise.position)
        if not exercise.goal.check(
            exercise, line := played(exercise.rules, exercise.position, move)
        )
        and move.cells != exercise.solution[0].cells
        and bool(exercise.goal.find_solution(exercise, line)) is right
    )
    place(window, next(undecided))
    assert not window.app.screen.attempt.ruling
    window.tap(leave)
    assert [event["solved"] for event in log.of("puzzle")] == [False] * (not right)


def test_a_line_that_this_version_cannot_use_does_not_stop_the_window(open_window):
    library = open_window().app.library
    log = TrainingLog(library.disk, lambda _event: True)  # as a later version writes it
    origin = {"mode": "zen", "options": {}}
    log.add("mistake", day=log.today() - 1, id="1", fault="new", title="", origin=origin)
    window = open_window()
    window.until(lambda: window.shows("from a newer version"))
    start(window, "today")
    assert window.screen == "Exercise"
