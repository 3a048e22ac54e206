"""Openers are played through the model by key presses, on the bags that a player is dealt."""

import pickle
from itertools import islice, permutations

import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.model.pieces import KINDS, Spin
from blocks_tk.model.record import played
from blocks_tk.storage import fumen
from blocks_tk.training.course import Outcome
from blocks_tk.training.mirror import mirrored_move, mirrored_text
from blocks_tk.training.notation import moves_of
from blocks_tk.training.openers import book, own, search
from blocks_tk.training.openers.goal import exercise_of
from blocks_tk.training.openers.outline import GEOMETRY, mirrored
from blocks_tk.training.solver import moves_from
from tests.training.pupil import Diary, following, piling, ruling_on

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
TKI = "...JJJ..../L..ZZJS.../LtttZZSSOO/LLtIIIISOO"
each_opener = pytest.mark.parametrize("id", OPENERS)


def exercises(opener, count, diary=None):
    return [task.exercise for task in islice(book.course(diary or Diary(), opener, 1), count)]


def locks(exercise):
    return played(exercise.rules, exercise.position, *exercise.solution)


def payoff(exercise):
    clears = [move.outcome.clear for move in locks(exercise)]
    spins = [clear.lines for clear in clears if clear.spin is Spin.FULL and clear.lines]
    return "perfect" if clears[-1].perfect else spins


def tki(queue, any_form=False):
    return exercise_of(OPENERS["tki"].forms, OPENERS["tki"].payoff, queue + KINDS, any_form)


def ruling_after(exercise, line):
    return ruling_on(exercise, following(moves_of(GEOMETRY, line)))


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
    free = search.Progress(OPENERS["perfect-clear"].forms[index][1:])
    found = [bool(search.way(free, hold, "".join(four))) for four in permutations(KINDS, 4)]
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
    ruling = ruling_after(exercise, "L0@7,0 S0@1,0 hJ2@7,2")
    assert ruling.solved is False and str(ruling.title) == "The rest cannot be built"
    assert "There was still a way with the O." in str(ruling.text)


def test_the_mirror_image_is_dealt_where_the_bag_needs_it():
    forms = OPENERS["albatross"].forms
    sides = {exercise.goal.forms for exercise in exercises(OPENERS["albatross"], 12)}
    assert sides == {forms[:1], forms[1:]}


def test_the_mirror_image_counts_only_once_the_outline_has_faded():
    queue = "IOSZLJT"
    line = [mirrored_move(GEOMETRY, move) for move in tki(mirrored_text(queue)).solution]
    assert ruling_on(tki(queue), following(line)).solved is False
    assert ruling_on(tki(queue, any_form=True), following(line)).solved


def test_with_a_faded_outline_no_good_start_is_spoilt_by_a_bag_out_of_sight():
    diary, opener = Diary(), OPENERS["albatross"]
    diary.add("opener", id=opener.id, solved=True)
    for exercise in exercises(opener, 20, diary):
        queue = exercise.position.queue.pieces
        starts = search.fitting([form[:1] for form in opener.forms], queue)
        assert [*starts] == [form[:1] for form in search.fitting(opener.forms, queue)]


def test_the_solver_names_the_move_that_lost_the_perfect_clear():
    for exercise in exercises(OPENERS["perfect-clear"], 3):
        goal, good = exercise.goal, locks(exercise)[:7]
        position = exercise.after(good)
        low = (m for m in moves_from(exercise.rules, position) if max(y for _, y in m.cells) < 3)
        wrong = next(
            m for m in low if not goal.way(exercise, good + played(exercise.rules, position, m))
        )
        line, pile = [*exercise.solution[:7], wrong], piling(exercise)
        ruling = ruling_on(
            exercise,
            lambda at, ms, line=line, pile=pile: line[len(ms)] if len(ms) < 8 else pile(at, ms),
        )
        assert ruling.solved is False
        assert f"lost at piece 8, the {wrong.piece.kind}." in str(ruling.text)


def test_the_outline_fades_with_successes_and_comes_back_after_failures():
    diary, strengths = Diary(), []
    outcomes = [Outcome.CLEAN] * 5 + [Outcome.FAILED] * 2 + [Outcome.CLEAN]
    for outcome, task in zip(outcomes, book.course(diary, OPENERS["tki"], 0), strict=False):
        strengths.append(task.outline)
        task.note(outcome)
        task.note(Outcome.SOLVED)
    assert strengths == [1, 0.7, 0.45, 0.25, 0, 0, 0.45, 1]
    assert book.results(diary, "tki") == [outcome is Outcome.CLEAN for outcome in outcomes]
    assert book.results(diary, "pelican") == []


def pages(*pictures):
    return [(picture.replace("t", "T").split("/"), None) for picture in pictures]


def added(diary, pages, comment=""):
    *progress, proof = own.proving(pages)
    assert progress == sorted(progress) and 0 <= progress[0] < progress[-1] < 1
    own.keep(diary, proof, comment)
    return book.own(diary)[-1]


@pytest.mark.parametrize("picture", [TKI, TKI.replace("t", "."), f"IIII....../........../{TKI}"])
def test_one_coloured_page_is_an_opener_with_its_spin_even_if_the_t_is_left_out(picture):
    assert own.form_of(pages(picture)) == (TKI,)


def test_later_pages_are_later_bags_while_they_continue():
    first, second = form = OPENERS["albatross"].forms[0]
    uncleared = "..LL.Z..../...LZZ..../JJtLZSIIII/JttXXSSOOX/XXXXXXXXXX/XXXXXXXXXX/JXtXXXSOOX"
    assert own.form_of(pages("XX........", first, first, second, TKI, second)) == form
    assert own.form_of(pages(first, uncleared)) == form
    assert own.form_of(pages(first, TKI)) == (first,)


@pytest.mark.parametrize("id", ["tki", "dt-cannon", "hachispin", "perfect-clear"])
def test_pages_that_place_pieces_one_by_one_become_an_opener(id):
    text = fumen.encode(fumen.pages_of(locks(exercises(OPENERS[id], 1)[0])))
    opener = added(Diary(), [(page.board, page.piece) for page in fumen.decode(text)])
    for exercise in exercises(opener, 3):
        assert ruling_on(exercise, following(exercise.solution)).solved
        assert payoff(exercise) == PAYOFFS[id]


def test_a_piece_may_be_drawn_split_by_a_row_that_clears_first():
    (exercise,) = exercises(added(Diary(), pages("ZZIIIIIJJJ/TZZOOTIOOJ/TTSSTTIOOL/TSSOOTILLL")), 1)
    assert ruling_on(exercise, following(exercise.solution)).solved


@pytest.mark.parametrize(
    ("pictures", "reason"),
    [
        (["XXXX..XXXX"], "shows no opener"),
        (["OO......../OOXXXX...."], "shows no opener"),
        (["LLL......."], "colour of the L do not make whole pieces"),
        (["OO......../OO......../.........."], "found no bags"),
        (["OO.OO.OO../OO.OO.OO.."], "found no bags"),
        (["/".join(["IIIIIIII.."] * 15)], "too long"),
    ],
)
def test_what_cannot_be_an_opener_is_refused(pictures, reason):
    with pytest.raises(Refusal, match=reason):
        list(own.proving(pages(*pictures)))


def test_own_openers_are_named_kept_once_and_removed():
    diary = Diary()
    first = added(diary, pages(TKI), " My\n{best}\x00 opener, with a very long name")
    assert str(first.title) == "My {best} opener, with…"
    with pytest.raises(Refusal, match="already have"):
        added(diary, pages(*mirrored((TKI,))))
    second = added(diary, pages("IIII......"))
    own.remove(diary, first.id)
    assert book.own(diary) == [second] and str(second.title) == "My opener 2"
    assert added(diary, pages(TKI)).id == first.id
