"""Review and retry in the real window."""

import pytest

from blocks_tk.coach.review import analysis as coach
from blocks_tk.coach.review.analysis import judge_retry
from blocks_tk.coach.review.grading import accuracy
from tests.coach import jobs
from tests.player import play_well, top_out


def reviewed(window):
    window.tap("v")
    review = window.app.screen
    window.until(lambda: review.job.done)
    return review


def test_a_poor_game_is_reviewed_and_its_worst_move_mended(open_window):
    window = open_window()
    window.tap("Right", "Return", *["space"] * 6, "Escape", "e")
    review = reviewed(window)
    worst = review.worst[0]
    assert window.shows(str(worst.reason)) and window.shows("6 of 6 moves")

    window.tap("Return")
    assert window.model.position.grid == worst.move.before.grid
    window.tap("space")
    window.until(lambda: window.shows("The same move"))
    window.tap("h")
    assert window.app.screen.view.panels[0].field.mark.piece == worst.better[0].piece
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
    assert window.shows("Analyse again") and not window.shows("nothing to improve")
    window.tap("Escape")
    assert window.screen == "Results"
    assert window.app.store.records.reviewed(1) == []


def test_a_retro_review_is_recorded_although_the_last_piece_overlapped(open_window):
    window = open_window("retro")
    while not window.model.over:
        window.app.screen.recording.advance(1000)
    window.until(lambda: window.screen == "Results")
    reviewed(window)
    assert len(window.app.store.records.reviewed(2)) == 1


def test_only_the_players_own_accuracy_is_recorded(open_window):
    window = open_window("duel")
    window.until(lambda: window.model.piece)
    window.tap("space", *["Return"] * 5, "Escape")
    window.click("End game")
    review = reviewed(window)
    own = accuracy(review.verdicts)
    window.tap("Tab")
    window.until(lambda: review.job.done)
    assert accuracy(review.verdicts) != own
    assert [record.accuracy for record in window.app.store.records.reviewed(9)] == [own]


def retrying(open_window, monkeypatch, judge):
    """A window in which a retried move has just been handed to `judge`."""
    window = open_window("zen")
    window.tap(*["space"] * 6, "Escape", "e")
    reviewed(window)
    monkeypatch.setattr(coach, "judge_retry", judge)
    window.tap("Return", "space")
    return window


def test_a_retry_can_be_played_again_when_the_coach_dies(open_window, monkeypatch):
    window = retrying(open_window, monkeypatch, jobs.dying)
    window.until(lambda: window.shows("The coach stopped"))
    monkeypatch.setattr(coach, "judge_retry", judge_retry)
    window.tap("space")
    window.until(lambda: window.shows("The same move"), 5)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_retry_can_be_left_while_the_coach_hangs(open_window, monkeypatch, by_mouse):
    window = retrying(open_window, monkeypatch, jobs.silent)
    window.click("Cancel") if by_mouse else window.tap("Escape")
    window.tap("Escape")
    window.click("Back to the review")
    assert window.screen == "Review"
