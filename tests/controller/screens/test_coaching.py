"""Review and retry, in the real window."""

import pytest

from blocks_tk.coach.review import stored
from blocks_tk.training.attempt import _once
from tests.coach import jobs
from tests.player import drop_until_judged, place, play_well, top_out
from tests.tour import start


def reviewed(window):
    window.tap("v")
    review = window.app.screen
    window.until(lambda: review.work.is_complete and not review.is_running)
    return review


def poor_game(open_window, mode="zen"):
    window = open_window()
    start(window, mode)
    window.until(lambda: window.model.piece)
    window.tap(*["space"] * 7, "Escape", "e")
    return window, reviewed(window)


def test_a_poor_game_is_reviewed_and_its_first_lesson_mended(open_window):
    window, review = poor_game(open_window, "marathon")
    lesson = review.work.summary.lessons[0]
    assert window.shows(lesson.why.title) and window.shows("7 of 7 moves")

    window.tap("r")
    attempt = window.app.screen.attempt
    assert window.model.position.grid == lesson.move.before.grid
    assert not window.shows("Hint") and not window.shows("Show me")
    drop_until_judged(window)
    assert window.shows("The same move") and not window.shows("better line")
    window.tap("Return")
    for move in lesson.better:
        window.tap("h")
        assert attempt.hinted == move and window.shows("Hold first") == move.held
        place(window, move)
    window.until(lambda: window.shows("Better!"))
    window.tap("Return")
    assert window.screen == "Review" and window.shows("Mended")

    window.tap("Escape", "Escape", "r")
    assert window.shows("Train next") and window.shows(f"{review.work.accuracy:.0f}%")


def test_learning_steps_through_every_mistake(open_window):
    window = open_window("marathon")
    top_out(window)
    mistakes = [each for each in reviewed(window).work.verdicts if each.is_serious]
    assert len(mistakes) > 5
    window.tap("Return")
    for number, mistake in enumerate(mistakes, 1):
        assert window.shows(f"Move {mistake.index + 1}")
        assert window.shows(f"{number} of {len(mistakes)}")
        assert window.model.position.grid == mistake.move.before.grid
        drop_until_judged(window)
        window.tap("n")
    assert window.screen == "Review"


def test_a_review_reopens_from_its_stored_measurements(open_window, monkeypatch):
    window, first = poor_game(open_window)
    window.tap("Escape")
    window.flush()
    monkeypatch.setattr(stored, "resume", jobs.resume_without_searching)
    assert reviewed(window).work.verdicts == first.work.verdicts


def test_pace_leads_in_sprint_and_lessons_elsewhere(open_window):
    window = open_window("sprint")
    window.until(lambda: window.model.piece)
    window.tap(*[*["Left"] * 4, "space", *["Right"] * 4, "space"] * 5)
    window.wait(1)
    window.tap("space", "Escape", "e")
    reviewed(window)
    assert window.shows("Hesitations") and not window.shows("What to learn")
    window.tap("Tab")
    assert window.shows("What to learn")


def test_a_review_can_be_cancelled_and_taken_up_again(open_window):
    window = open_window("marathon")
    play_well(window, 30)
    window.tap("Escape", "e", "v", "Escape")
    work = window.app.screen.work
    assert not window.app.screen.is_running and len(work.verdicts) < 30
    assert not window.shows("nothing to improve") and window.games("accuracy NOT NULL") == []
    window.click("Go on analysing")
    window.until(lambda: work.is_complete)
    assert [verdict.index for verdict in work.verdicts] == list(range(30))


def test_a_retro_review_is_recorded_although_the_last_piece_overlapped(open_window):
    window = open_window("retro")
    while not window.model.over:
        window.app.screen.recording.advance(1000)
    window.until(lambda: window.screen == "Results")
    reviewed(window)
    assert len(window.games("accuracy NOT NULL")) == 1


def test_only_the_players_own_accuracy_is_recorded(open_window):
    window = open_window("duel")
    window.until(lambda: window.model.piece)
    window.tap("f", *["space"] * 5, "Escape")
    window.click("End game")
    review = reviewed(window)
    own = review.work.accuracy
    assert window.shows("Opponent")
    window.tap("o")
    window.until(lambda: review.work.is_complete)
    assert review.work.accuracy != own
    assert [record.accuracy for record in window.games("accuracy NOT NULL")] == [own]


def retrying(open_window, monkeypatch, judge):
    """A window in which a retry has just been handed to `judge`."""
    window, _review = poor_game(open_window)
    monkeypatch.setattr("blocks_tk.training.attempt._once", judge)
    window.tap("Return")
    window.tap(*["space"] * len(window.app.screen.attempt.task.exercise.solution))
    return window


def test_a_retry_can_be_played_again_when_the_coach_dies(open_window, monkeypatch):
    window = retrying(open_window, monkeypatch, jobs.dying)
    window.until(lambda: window.shows("The coach stopped"))
    monkeypatch.setattr("blocks_tk.training.attempt._once", _once)
    window.tap("Return")
    drop_until_judged(window)
    assert window.shows("The same move")


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_retry_can_be_left_while_the_coach_hangs(open_window, monkeypatch, by_mouse):
    window = retrying(open_window, monkeypatch, jobs.silent)
    assert window.shows("The coach is thinking")
    window.click("Back") if by_mouse else window.tap("Escape")
    assert window.screen == "Review"
