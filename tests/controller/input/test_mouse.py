import pytest


def test_a_question_can_be_cancelled_by_mouse(open_window):
    open_window("zen").tap("space")
    window = open_window()
    for label in ("Solo", "No way to lose", "New game"):
        window.click(label)
    assert window.shows("You have an unfinished game")
    window.click("Cancel")
    assert window.screen == "Home" and window.shows("Saved")


def test_export_can_be_cancelled_by_mouse(open_window):
    window = open_window("zen")
    window.tap("space", "Escape", "e", "w", "e")
    window.click("Cancel")
    assert window.screen == "Viewer"


@pytest.mark.parametrize("clicks", [2, 3])
def test_a_double_click_does_not_reach_the_next_screen(open_window, clicks):
    window = open_window()
    window.click("Progress", clicks)  # a tab takes its place
    assert window.screen == "Overview" and len(window.app.screens) == 2
    window.tap("Escape", "3")
    window.click("Practice", clicks)  # the field takes its place
    window.tap("Escape")
    window.click("Resume", clicks)
    assert window.screen == "Practice" and not window.model.position.grid.rows


@pytest.mark.parametrize(
    ("event", "options", "selected"),
    [
        ("<MouseWheel>", {"delta": -120}, 1),
        ("<MouseWheel>", {"delta": -120, "state": 1}, 0),
        ("<MouseWheel>", {"delta": 0}, 0),
        ("<Button-5>", {}, 1),
        ("<Button-5>", {"state": 1}, 0),
    ],
)
def test_only_scrolling_up_or_down_moves_the_selection(open_window, event, options, selected):
    window = open_window()
    window.tap("s")
    window.canvas.event_generate(event, **options)
    assert window.app.screen.selected == selected
