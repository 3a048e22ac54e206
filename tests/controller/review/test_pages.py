"""The figures on the review's two pages, and where each key leads."""

from math import log
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from blocks_tk.coach.review.lessons import GameLessons, Praise
from blocks_tk.coach.review.pace.findings import Habit, HabitExample, Pace, Split
from blocks_tk.controller.screens.review import LessonsPage
from blocks_tk.i18n import Message
from blocks_tk.model.position import Tally
from blocks_tk.view.screens import review
from blocks_tk.view.screens.pace import PacePage, draw_pace
from blocks_tk.view.toolkit.layer import Layer
from tests.coach.made_up import DIG, MATCH, QUIET, RACE, RULES, SCORE, verdict, verdicts
from tests.controller.painted import layer, recorded

FAULTS = {2: ("slip", 1), 4: ("rough", 0.65), 6: ("slip", 1), 7: ("hole", 5), 8: ("", 2)}
GAME = verdicts(FAULTS, 10)
PRAISE = Praise(1, GAME[5], "A feat", Message("Well done."))
SUMMARY = GameLessons([GAME[7], GAME[4]], [GAME[2], GAME[6]], PRAISE)


@pytest.fixture
def paint(monkeypatch):
    drawn = recorded(monkeypatch, review)
    return lambda page: page.paint(layer(), not page._work.is_complete) or drawn


def lessons(found=GAME, summary=SUMMARY, game=SCORE, pieces=0, usual=None, pace=None, players=1):
    moves = [each.move for each in found] + [QUIET] * (pieces - len(found))
    work = SimpleNamespace(record=game._replace(moves=moves), verdicts=found, summary=summary)
    vars(work).update(accuracy=81.6, usual=usual, pace=pace, is_complete=not pieces, is_own=True)
    work.game = SimpleNamespace(info=SimpleNamespace(players=[None] * players))
    page = LessonsPage(SimpleNamespace(link=lambda _route, id: lambda: id), work)
    page.update()
    return page


def in_rounds(count):
    return [verdict(n, round=1 + n * count // 10) for n in range(10)]


def habit(ms, *indexes, figure=None):
    examples = tuple(
        HabitExample(n, QUIET, Message(f"label {n}"), Message("note")) for n in indexes
    )
    return Habit(Message(f"Habit {ms}"), Message("Words."), indexes, ms, examples, figure)


def paced(*habits, faults=0, by_height=False):
    splits, figures = (Split(Message("All"), 3, 3, 7500),), ((Message("Faults"), "2"),)
    hesitations = habits[0].moments if habits else ()
    return Pace(
        (400, 6600, 500), (2, 9, 4), splits, hesitations, faults, habits, figures, by_height
    )


@pytest.fixture
def show(open_window):
    """Runs a drawing function on an empty Canvas, and gives the window."""

    def run(draw):
        window = open_window()
        with window.app.stage.rebuilding((960, 680), window.app.stage.theme, "en"):
            draw(Layer(window.app.stage))
        return window

    return run


def walked(page, step, count):
    return [step() or page.verdict.index for _ in range(count)]


def test_up_and_down_go_round_the_lessons_each_slip_and_the_best_move():
    page = lessons()
    assert page.verdict.index == 7
    assert walked(page, lambda: page.scroll(1), 6) == [4, 2, 6, 5, 7, 4]
    page.update()
    assert walked(page, lambda: page.scroll(-1), 2) == [7, 5]
    page.select(0)
    assert walked(page, lambda: page.scroll(-1), 1) == [7]


def test_left_and_right_stop_at_the_first_and_the_last_move():
    page = lessons()
    assert walked(page, lambda: page.sideways(1), 3) == [8, 9, 9]
    page.select(2)
    assert walked(page, lambda: page.sideways(-1), 3) == [1, 0, 0]
    assert (
        lessons(GAME, GameLessons()).verdict.index == 0
        and lessons([], GameLessons()).verdict is None
    )


def test_the_list_names_each_move_from_one_and_a_second_click_shows_the_next_slip(paint):
    page = lessons()
    page.solved.add(4)
    drawn = paint(page).draw_lessons
    assert [(*item[:3], item.badge) for item in drawn.items] == [
        ("Move 8 · Blunder", "Hole", "bad", ""),
        ("Move 5 · Inaccuracy", "Rough", "warn", "Mended"),
        ("2 slips", "The hand, not the plan", "dim", ""),
        ("Move 6 · Well played", "A feat", "good", ""),
    ]
    assert drawn.lit == 0
    assert walked(page, lambda: drawn.pick(2), 3) == [2, 6, 2]
    assert paint(page).draw_lessons.lit == 2
    page.select(0)
    assert paint(page).draw_lessons.lit == -1


def test_only_a_whole_review_with_no_fault_finds_nothing_to_improve(paint):
    one_slip = paint(lessons(GAME, GameLessons(slips=GAME[2:3])))
    assert one_slip.draw_lessons.items[0].title == "1 slip"
    assert "Glance at the ghost" in one_slip.draw_advice.advice
    assert paint(lessons(GAME, GameLessons(), pieces=20)).draw_advice.advice == ""
    assert "nothing to improve" in paint(lessons(GAME, GameLessons())).draw_advice.advice


def test_the_selected_move_is_drawn_beside_the_better_line(paint):
    drawn = paint(lessons(GAME, GameLessons())).draw_comparison
    assert (drawn.verdict, drawn.whose) == (GAME[0], "You played")


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"usual": 78.4}, ("82%", "3 above your usual", None)),
        ({"usual": 80.9}, ("82%", "1 above your usual", None)),
        ({"usual": 86}, ("82%", "4 below your usual", None)),
        ({"usual": 82}, ("82%", "As usual for you", None)),
        ({"usual": 86, "players": 2, "found": in_rounds(4)}, ("82%", "10 of 10 moves", None)),
        ({"usual": 86, "players": 2, "found": in_rounds(5)}, ("82%", "4 below your usual", None)),
        ({}, ("82%", "10 of 10 moves", None)),
        ({"usual": 50, "pieces": 40}, ("82%", "10 of 40 moves", 0.25)),
        ({"found": [], "summary": GameLessons(), "pieces": 40}, ("–", "0 of 40 moves", 0)),
    ],
)
def test_the_accuracy_is_set_against_the_usual_once_the_review_is_whole(paint, fields, shown):
    drawn = paint(lessons(**fields)).draw_accuracy
    assert (drawn.figure, drawn.note, drawn.share_done) == shown


def test_a_blunder_fills_the_graph_and_a_loss_with_no_fault_stays_low(show, monkeypatch):
    monkeypatch.setattr(review.plots, "bars", bars := Mock())
    theme = show(lambda layer: lessons(pieces=40).paint(layer, True)).app.stage.theme
    _layer, _box, drawn, total, selected, _select = bars.call_args.args
    costs = [0, 0, 1, 0, 0.65, 0, 1, 4.5, 0.6, 0]
    assert [bar for bar, _ in drawn] == pytest.approx([cost / 4.5 for cost in costs])
    assert (drawn[7][1], total, selected) == (theme.bad, 40, 7)


def test_the_praised_move_shows_its_praise_in_place_of_its_reason(paint):
    page = lessons()
    drawn = paint(page).draw_reason
    assert (drawn.title, drawn.reason, drawn.colour) == ("Move 8 · Blunder · Hole", "Why 7", "bad")
    page.select(5)
    drawn = paint(page).draw_reason
    assert (drawn.title, drawn.reason) == ("Move 6 · Best · A feat", "Well done.")


def test_the_lesson_fits_the_habit_or_a_leading_pace_once_the_review_is_whole(paint):
    def lesson(**fields):
        button = lessons(**fields).lesson_button()
        return button and button.run()

    garbage = SUMMARY._replace(lessons=[verdict(7, "garbage", 3)])
    assert lesson(summary=garbage) == lesson(summary=garbage, pace=paced(habit(900))) == "dig"
    assert lesson(summary=garbage, game=RACE, pace=paced(habit(900))) == "flat"
    assert lesson(game=RACE, pace=paced(habit(900), faults=1)) == "finesse"
    assert lesson(pieces=40) is lesson(summary=GameLessons()) is None
    assert [bool(paint(lessons(pieces=n)).draw_advice.advice) for n in (0, 40)] == [True, False]


@pytest.mark.parametrize(
    ("fault", "game", "price"),
    [
        ("hole", MATCH, "Chance to win: −25%"),
        ("top-out", MATCH, ""),
        ("", MATCH, ""),
        ("hole", SCORE, ""),
    ],
)
def test_in_a_match_a_fault_is_priced_in_the_chance_to_win(paint, fault, game, price):
    found = verdict(0, fault, 5.5 * log(3))
    found = found._replace(measured=found.measured._replace(best_value=-0.9))
    assert paint(lessons([found], GameLessons(), game)).draw_reason.price == price


@pytest.mark.parametrize(
    ("game", "cost", "pieces", "price"),
    [
        (RACE, 3, 0, "Costs about 3.0 s"),
        (DIG, 3, 0, "Costs about 3.0 s"),
        (RACE, 0.11, 0, "Costs about 0.1 s"),
        (RACE, 0.09, 0, ""),
        (RACE, 3, 9, ""),
        (SCORE, 3, 0, ""),
    ],
)
def test_in_a_race_a_fault_is_priced_in_seconds_from_a_tenth_on(paint, game, cost, pieces, price):
    """Eight spare pieces of half a second are shared among costs that add up to 4."""
    last, after = (
        verdict(1, "hole", 4 - cost),
        QUIET.outcome.position._replace(tally=Tally(pieces=8)),
    )
    last = last._replace(move=QUIET._replace(outcome=QUIET.outcome._replace(position=after)))
    page = lessons([verdict(0, "hole", cost), last], GameLessons(), game, pieces, pace=paced())
    assert paint(page).draw_reason.price == price


def test_a_move_of_a_match_is_placed_in_its_round(paint):
    found = [verdict(n, round=round) for round, count in ((2, 2), (5, 3)) for n in range(count)]
    found = [each._replace(index=index) for index, each in enumerate(found)]
    page = lessons(found, GameLessons())
    places = [page.select(n) or paint(page).draw_reason.price for n in (0, 1, 2, 4)]
    assert places == ["Round 2, move 1", "Round 2, move 2", "Round 5, move 1", "Round 5, move 3"]
    assert paint(lessons(found[:2], GameLessons())).draw_reason.price == ""


def test_the_pace_page_goes_round_its_habits_and_round_each_ones_moves():
    page = PacePage(paced(habit(900, 30, 10, 20), habit(500, 12, 40), habit(100)))
    assert [page.move, *(page.sideways(1) or page.move for _ in range(4))] == [30, 10, 20, 30, 10]
    assert [page.scroll(1) or page.move for _ in range(3)] == [12, None, 30]
    assert (page.sideways(-1) or page.move, page.scroll(-1) or page.move) == (20, None)
    empty = PacePage(paced())
    assert (empty.scroll(1), empty.sideways(1), empty.select_near(3), empty.move) == (None,) * 4


def test_a_click_on_the_graph_shows_the_nearest_move_and_stays_with_its_habit_in_a_tie():
    page = PacePage(paced(habit(900, 30, 10, 20), habit(500, 12, 40)))
    assert [page.select_near(n) or page.move for n in (0, 11, 13, 11, 26, 99)] == [
        10,
        10,
        12,
        12,
        30,
        40,
    ]


def test_the_pace_page_shows_the_time_the_speed_each_price_and_the_median(show):
    page = PacePage(paced(habit(2500, 1, 0), habit(0, 2, figure=Message("×3"))))
    page.sideways(1)
    window = show(lambda layer: draw_pace(layer, RULES, page))
    texts = window.texts()
    assert texts[:9] == [
        "TIME",
        "0:07.5",
        "PIECES/S",
        "0.40",
        "FAULTS",
        "2",
        "ALL",
        "0:07.5",
        "0.40/s",
    ]
    assert window.shows("Habit 2500" + "Pieces: 2" + "2.5 s" + "Habit 0" + "Pieces: 1" + "×3")
    assert window.shows("label 1" + "label 0" + "Move 1" + "note")
    assert window.shows("TIME A PIECE" + "Usually 0.50 s")


def test_where_gravity_sets_the_pace_the_graph_is_of_heights(show):
    window = show(lambda layer: draw_pace(layer, RULES, PacePage(paced(by_height=True))))
    assert window.texts()[:4] == ["TIME", "0:07.5", "FAULTS", "2"]
    assert window.shows("STACK HEIGHT" + "Usually 4") and window.shows("A steady pace")


def test_clicks_go_forward_through_the_slips(paint):
    page = lessons(GAME, GameLessons(slips=GAME[1:4]))
    assert walked(page, lambda: paint(page).draw_lessons.pick(0), 3) == [2, 3, 1]


def test_a_race_with_no_clock_prices_no_move(paint):
    assert paint(lessons(game=RACE)).draw_reason.price == ""


def test_the_first_lesson_so_far_is_shown_only_until_the_player_does_something():
    def shown(act):
        found = []
        page = lessons(GAME, GameLessons(found))
        act(page)
        found.append(GAME[7])
        page.update()
        return page.verdict.index

    assert [shown(lambda page: page.scroll(1)), shown(lambda page: page.select(0))] == [7, 0]
