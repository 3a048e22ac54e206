"""Openers are played through the model by key presses, on the bags that a player is dealt."""

import pickle
from itertools import islice, permutations

import pytest

from blocks_tk.model.pieces import KINDS, Spin
from blocks_tk.model.record import played
from blocks_tk.training.conditions import moves_from
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.mirror import mirrored_move, mirrored_text
from blocks_tk.training.notation import parse_moves
from blocks_tk.training.openers import book, search
from blocks_tk.training.openers.goal import exercise_of
from blocks_tk.training.openers.outline import GEOMETRY, mirrored
from tests.coach.made_up import play
from tests.training.pupil import FakeLog, following, piling, ruling_on

OPENERS = {opener.id: opener for opener in book.built_in()}
PAYOFFS = {
    "tki": [2],
    "dt-cannon": [2, 3],
    "perfect-clear": "perfect",
    "mko": "perfect",
    "albatross": [2, 3],
    "hachispin": [1, 3],
    "pelican": [2],
    "mr-t-spin": [1, 3],
    "bt-cannon": [2, 3],
    "gamushiro": [3],
}
# docs/openers.md names the source.
PUBLISHED = {
    "dt-cannon": 4704,
    "mko": 2184,
    "albatross": 3612,
    "hachispin": 3416,
    "pelican": 2940,
    "mr-t-spin": 2884,
    "gamushiro": 5040,
}
each_opener = pytest.mark.parametrize("id", OPENERS)


def exercises(opener, count, log=None):
    return [task.exercise for task in islice(book.course(log or FakeLog(), opener, 1), count)]


def locks(exercise):
    return played(exercise.rules, exercise.position, *exercise.solution)


def payoff(exercise):
    clears = [move.outcome.clear for move in locks(exercise)]
    spins = [clear.lines for clear in clears if clear.spin is Spin.FULL and clear.lines]
    return "perfect" if clears[-1].perfect else spins


def tki(queue, any_form=False):
    return exercise_of(OPENERS["tki"].forms, OPENERS["tki"].payoff, queue + KINDS, any_form)


def ruling_after(exercise, line):
    return ruling_on(exercise, following(parse_moves(GEOMETRY, line)))


@each_opener
def test_every_form_is_played_to_its_payoff_and_a_wrong_line_fails(id):
    opener = OPENERS[id]
    assert set(map(mirrored, opener.forms)) == set(opener.forms)
    alone = [exercises(opener._replace(forms=(form,)), 1)[0] for form in opener.forms]
    for exercise in [*exercises(opener, 3), *alone]:
        queue = exercise.position.queue.pieces
        assert all(sorted(queue[n : n + 7]) == sorted(KINDS) for n in range(0, len(queue), 7))
        assert ruling_on(exercise, following(exercise.solution)).solved
        assert payoff(exercise) == PAYOFFS[id]
    assert ruling_on(exercise, piling(exercise)).solved is False
    assert pickle.loads(pickle.dumps(exercise.goal)) == exercise.goal


@each_opener
def test_the_share_of_first_bags_is_the_one_in_the_data(id):
    count = sum(search.first_bags(OPENERS[id].forms))
    assert count == OPENERS[id].first_bags == PUBLISHED.get(id, count)


def test_the_variants_of_tki_have_their_published_shares():
    forms = OPENERS["tki"].forms
    flat_top, castle_top, fonzie = forms[:4], forms[4:6], forms[6:]
    shares = [sum(search.first_bags(each)) for each in (flat_top, castle_top, fonzie)]
    assert shares == [3360, 2728, 2468]


@pytest.mark.parametrize(("index", "hold", "share"), [(0, "I", 0.8464), (4, "", 0.6119)])
def test_the_perfect_clear_follows_as_often_as_is_published(index, hold, share):
    free = search.BuildProgress(OPENERS["perfect-clear"].forms[index][1:])
    found = [bool(search.build_order(free, hold, "".join(four))) for four in permutations(KINDS, 4)]
    assert round(sum(found) / len(found), 4) == share


def test_any_order_that_works_counts_and_the_outline_shows_what_is_left():
    exercise = tki("ILOZSJT")
    assert ruling_after(exercise, "hL1@0,0 O0@8,0 hI0@3,0 S1@6,0 hZ0@3,1 hJ2@3,2 hT2@1,0**").solved
    assert [len(exercise.goal.outline(exercise, locks(exercise)[:n])) for n in (0, 3)] == [7, 4]


def test_one_bag_is_outlined_at_a_time():
    (exercise,) = exercises(OPENERS["dt-cannon"], 1)
    shown = [len(exercise.goal.outline(exercise, locks(exercise)[:n])) for n in (0, 6, 7, 14)]
    assert shown == [7, 1, 7, 1]


@pytest.mark.parametrize(
    ("queue", "line", "reason"),
    [
        ("ILOZSJT", "I0@0,0", "The I does not go there"),
        ("ILTOZSJ", "I0@3,0 L1@0,0 T2@1,0", "This T is for the T-spin double"),
        ("LZIOSJT", "hZ0@3,0", "The Z does not go there"),
        ("OISZLJT", "hI0@3,0 S1@6,0 Z0@3,1 L1@0,0 J2@3,2 T2@1,0**", "This T is for"),
    ],
)
def test_a_miss_fails_at_once_with_its_reason(queue, line, reason):
    ruling = ruling_after(tki(queue), line)
    assert ruling.solved is False and reason in str(ruling.text)


def test_a_right_place_that_blocks_another_fails_at_once():
    opener = OPENERS["perfect-clear"]
    exercise = exercise_of(opener.forms, opener.payoff, "LSOJTZIJTOZSIL", False)
    ruling = ruling_after(exercise, "L0@7,0 S0@1,0 O0@7,1 J2@7,2 hZ0@0,2")
    assert ruling.solved is False and str(ruling.title) == "The rest cannot be built"
    assert "There was still a way with the T." in str(ruling.text)


def test_a_t_that_fills_its_slot_without_a_spin_does_not_count():
    exercise = tki("ILOZSJT")
    *built, spin = sorted(exercise.solution, key=lambda move: move.piece.kind == "T")
    moves = played(exercise.rules, exercise.position, *built, spin._replace(spin=Spin.NONE))
    assert "This T is for" in str(exercise.goal.check(exercise, moves).text)


def test_a_piece_that_sticks_out_by_one_row_ends_the_perfect_clear():
    opener = OPENERS["perfect-clear"]
    exercise = exercise_of(opener.forms, opener.payoff, "LSOJTZIJTOZSIL", False)
    built = locks(exercise)[:6]
    position = exercise.after(built)
    move = next(m for m in moves_from(exercise.rules, position) if max(y for _, y in m.cells) == 4)
    ruling = exercise.goal.check(exercise, built + played(exercise.rules, position, move))
    assert "sticks out" in str(ruling.text)


def test_a_perfect_clear_may_follow_a_bag_that_has_already_cleared_rows():
    form = "......LJ../IIIILLLJJJ", "........../........../......XX.."
    exercise = exercise_of([form], OPENERS["mko"].payoff, "ILJ" + "OOOOIJLT", False)
    assert ruling_on(exercise, following(exercise.solution)).solved
    assert payoff(exercise) == "perfect" and len(exercise.solution) == 10


def test_the_mirror_image_is_dealt_where_the_bag_needs_it():
    forms = OPENERS["albatross"].forms
    sides = {exercise.goal.forms for exercise in exercises(OPENERS["albatross"], 12)}
    assert sides == {forms[:1], forms[1:]}


def test_the_mirror_image_counts_only_once_the_outline_has_faded():
    queue = "IOSZLJT"
    line = [mirrored_move(GEOMETRY, move) for move in tki(mirrored_text(queue)).solution]
    assert ruling_on(tki(queue), following(line)).solved is False
    assert ruling_on(tki(queue, any_form=True), following(line)).solved


def spoilt_starts(forms, queue):
    """How many first outlines these bags can build, but not finish."""
    starts = search.buildable([*{form[:1] for form in forms}], queue)
    return len({*starts} - {form[:1] for form in search.buildable(forms, queue)})


@pytest.mark.parametrize(
    ("id", "unfair"), [("perfect-clear", 11), ("bt-cannon", 4), ("gamushiro", 3)]
)
def test_with_a_faded_outline_no_good_start_is_spoilt_by_a_bag_out_of_sight(id, unfair):
    opener, faded = OPENERS[id], FakeLog()
    faded.add("opener", id=id, solved=True)
    counts = []
    for log in (FakeLog(), faded):
        queues = [exercise.position.queue.pieces for exercise in exercises(opener, 30, log)]
        assert len(set(queues)) == len(queues)
        counts.append(sum(bool(spoilt_starts(opener.forms, queue)) for queue in queues))
    assert counts == [unfair, 0]


def test_the_solver_names_the_move_that_lost_the_perfect_clear():
    for exercise in exercises(OPENERS["perfect-clear"], 3):
        goal, good = exercise.goal, locks(exercise)[:7]
        position = exercise.after(good)
        low = (m for m in moves_from(exercise.rules, position) if max(y for _, y in m.cells) < 3)
        wrong = next(
            m
            for m in low
            if not goal.find_solution(exercise, good + played(exercise.rules, position, m))
        )
        line, pile = [*exercise.solution[:7], wrong], piling(exercise)
        ruling = ruling_on(
            exercise,
            lambda at, ms, line=line, pile=pile: line[len(ms)] if len(ms) < 8 else pile(at, ms),
        )
        assert ruling.solved is False
        assert f"lost at piece 8, the {wrong.piece.kind}." in str(ruling.text)


def test_the_outline_fades_with_successes_and_comes_back_after_failures():
    log, strengths, forms, news = FakeLog(), [], [], []
    outcomes = [TaskOutcome.CLEAN] * 5 + [TaskOutcome.FAILED] * 2 + [TaskOutcome.CLEAN]
    for outcome, task in zip(outcomes, book.course(log, OPENERS["tki"], 0), strict=False):
        strengths.append(task.outline)
        forms.append(len(task.exercise.goal.forms))
        news.append(str(task.note(outcome) or ""))
        task.note(TaskOutcome.SOLVED)
    assert strengths == [1, 0.7, 0.45, 0.25, 0, 0, 0.45, 1]
    assert forms == [1, 8, 8, 8, 8, 8, 8, 1]
    fainter, stronger = (f"The outline will be {how} next time." for how in ("fainter", "stronger"))
    assert news == [*[fainter] * 3, "Next time there is no outline.", "", *[stronger] * 2, fainter]
    assert book.results(log, "tki") == [outcome is TaskOutcome.CLEAN for outcome in outcomes]
    assert book.results(log, "pelican") == []


@pytest.mark.parametrize("opener", book.built_in(), ids=lambda opener: opener.id)
def test_a_round_that_builds_an_opener_is_known_by_its_name(opener):
    exercise = next(book.course(FakeLog(), opener, 3)).exercise
    moves = played(exercise.rules, exercise.position, *exercise.solution)
    assert book.opener_in(moves) == opener.title.text


def test_any_other_opening_is_named_by_its_first_big_clear():
    names = [book.opener_in(play("4444444440 .#########", m)) for m in ("I1@9", "O0@0")]
    assert names == ["Other, to a quad", "No big clear in three bags"]
