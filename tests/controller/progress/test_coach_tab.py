"""From a folder of matches to a diagnosis, its drill, the statistics and a round's story."""

from unittest.mock import patch

import pytest

from blocks_tk.coach.bot.levels import play as bots_play
from blocks_tk.coach.matches.statistics import STATISTICS
from blocks_tk.importers.blocks import replayed
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.storage.entries import Entry
from blocks_tk.training import drills
from tests.library.libraries import add, league, slow_league, written
from tests.storage import careers

FILES = [
    slow_league(number, ("ann", other)) for number, other in enumerate(["bob", "bob", "cy", "di"])
]


@pytest.fixture
def coached(open_window, settings):
    settings("[tetrio]\nname = ann\n")
    window = open_window()
    for file in FILES:
        add(window.app.library, file)
    window.tap("r", "Tab")
    return window


@pytest.fixture(scope="module")
def lost_match():
    setup = Setup.of("versus", 1, {"rounds": 3, "bot": 4}, (BOT_HANDLING,) * 2)
    return Entry.of(bots_play(setup, 2000, (1, 4)))._replace(id="lost", status="ended")


def test_three_clicks_lead_from_a_folder_to_a_diagnosis_and_one_more_to_its_drill(
    open_window, tmp_path
):
    written(tmp_path / "downloads", *FILES)
    window = open_window()
    with patch("tkinter.filedialog.askdirectory", return_value=str(tmp_path / "downloads")):
        window.click("Import games")
    window.reach("Dialog").click("I am ann")
    assert window.shows("WHY YOU LOSE" + "Speed") and window.shows("less, over 8 rounds")
    assert window.texts().count("Analyse") == 3 and window.shows("Added: 4.")
    window.click("Train: Speed")
    assert not window.shows("Added: 4.")
    assert window.screen == "Exercise" and window.shows("pieces a second, and leave")
    assert not window.shows("Hint") and not window.shows("Show me")


def test_with_no_matches_it_says_what_to_do_and_any_skill_can_be_drilled(open_window):
    window = open_window()
    window.tap("r", "Tab", "Right", "1")
    assert window.shows("Too early to say") and window.shows("Play Versus or import")
    window.tap("Up", "Return")
    assert window.shows("Cancel 20% of the garbage.")
    window.tap(*["Left"] * 4, "space", *["Right"] * 4, "space", "space")
    window.tap(*["Left"] * 4, "space", *["Right"] * 4, "space", "space", "Right", "space")
    assert window.model.position.garbage.rows == 3
    window.tap("Escape", "Tab")
    assert window.shows("to see yourself beside your opponents")


def test_an_example_opens_on_the_analysis_board(coached):
    (_round, example), *_ = coached.app.screen.examples
    coached.tap("1")
    board = "/".join(coached.reach("AnalysisBoard").model.position.grid.board())
    assert example.picture.translate(str.maketrans("iotszjl", "." * 7)).endswith(board)


def test_the_statistics_are_drawn_match_by_match_and_against_one_opponent(coached):
    coached.tap("Right")
    assert coached.shows("Against bob") and coached.shows("Too early to say")
    coached.tap("Tab")
    assert coached.shows("Against bob") and coached.shows("Latest matches: 2. Rounds won: 0 of 4.")
    assert coached.shows("No big clear in three bags" + "0–4")
    for statistic in STATISTICS.values():
        assert coached.shows(f"{statistic.label} · Match by match".upper())
        coached.tap("Down")


def test_overview_and_todays_training_follow_the_diagnosis(coached):
    coached.app.library.training.add("drill", skill="speed", figure=2.0)
    coached.click("Overview")
    assert coached.shows("TRAIN NEXT" + "Speed")
    coached.click("Train")
    assert coached.shows("Today's training") and coached.shows("Place 2.10 pieces a second")
    assert drills.figures(coached.app.library.training, "speed") == [2]


def test_our_own_matches_get_the_same(open_window, lost_match):
    window = open_window()
    careers.record(window.app.library, [(lost_match, None)])
    window.tap("r", "Tab", "Tab")
    window.until(lambda: window.shows("Latest matches: 1. Rounds won: 0 of 3."))
    assert window.shows("Blocks · All opponents") and window.shows("YOUR OPENERS")


def test_a_lost_round_names_its_cause_and_its_end_can_be_played_again(open_window, lost_match):
    window = open_window()
    window.app.load(replayed(lost_match), "rounds")
    assert not window.reach("Rounds").shows("WHY YOU LOST")
    window.tap("Down")
    window.until(lambda: window.shows("Last chance: move"))
    assert window.shows("WHY YOU LOST")
    window.tap("l")
    exercise = window.app.screen.attempt.task.exercise
    assert window.shows("you could still have lived") and exercise.solution
    window.tap("Escape")
    assert window.shows("Last chance: move")


def test_a_player_who_loses_while_ahead_in_all_is_offered_the_lesson_on_a_high_stack(
    open_window, settings
):
    settings("[tetrio]\nname = ann\n")
    window = open_window()
    add(window.app.library, league(0, winner=1, keys=("d" * 7, "llllrrrrd"), rounds=6))
    window.tap("r")
    assert window.shows("Built too high")
    window.tap("Tab")
    assert window.shows("You trail in no skill") and not window.shows("Train: Speed")
    window.click("Learn to stay low")
    assert window.screen == "Exercise"
