import pickle
from itertools import count, islice

import pytest

from blocks_tk.coach.bot.headless import play
from blocks_tk.coach.review.analysis import judge_retry, review
from blocks_tk.coach.review.grading import (
    Grade,
    Verdict,
    accuracy,
    commonest_fault,
    costliest,
    grade_of,
)
from blocks_tk.coach.review.reasons import FAULTS
from blocks_tk.i18n import Message
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.position import opening
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.storage.fumen import pages_of, record_of
from tests.benchmarks import planted
from tests.benchmarks.openers import OPENERS, openers
from tests.benchmarks.planted import SERIOUS
from tests.benchmarks.selfplay import game, made
from tests.coach.positions import drawn, verdict_on

ULTRA = Setup.of("ultra").rules
TWO_COVERED = "oo........ o......... o.XXXXXXX. X.XXXXXXX."


def test_the_shared_misdrops_are_found_and_clean_moves_are_no_blunders():
    for verdicts, misdrops, clean in planted.shared_cases():
        assert [verdict.index for verdict in verdicts] == list(range(44))
        assert all(verdicts[i].grade in SERIOUS for i in misdrops)
        assert all(verdicts[i].fault in ("hole", "blocked-well") for i in misdrops)
        assert all(verdicts[i].grade is not Grade.BLUNDER for i in clean)


@pytest.mark.parametrize(
    ("mode", "picture", "queue", "fault", "words"),
    [
        ("zen", ".oo....... .oo....... X.XXXX..XX", "OJTLSZ", "hole", "an empty cell"),
        ("zen", ".oooo..... XX...XXXX. XXXXXXXXX.", "IOTLSZ", "hole", "3 empty cells"),
        (
            "ultra",
            "........oo ........oo " + "XXXXXXXXX. " * 4,
            "OITLSZ",
            "blocked-well",
            "an I is next",
        ),
        (
            "zen",
            ".o........ .o........ .oo..XXXX. " + "XXXXXXXXX. " * 3,
            "LOTSZO",
            "deep-well",
            "second deep well",
        ),
        ("zen", "....o..... " * 4 + "XXXXXXXXX. " * 12, "IOTSZJ", "height", "tower"),
        (
            "ultra",
            "XXX....o.. XXX...ooo. XX...XXXXX XXX.XXXXXX",
            "TOSZJL",
            "t-slot",
            "Uses up the T",
        ),
    ],
)
def test_the_reason_names_what_differs(mode, picture, queue, fault, words):
    verdict = verdict_on(mode, picture, queue)
    assert (verdict.fault, verdict.grade in SERIOUS) == (fault, True)
    assert words in str(verdict.reason)
    assert verdict.fault in FAULTS


def test_a_needless_top_out_is_a_blunder():
    verdict = verdict_on("ultra", "....oo.... ....oo.... " + "....XX.... " * 20, "OTSZJL")
    assert (verdict.grade, verdict.fault) == (Grade.BLUNDER, "top-out")


@pytest.mark.parametrize("mode", ["zen", "ultra"])
def test_a_t_spin_setup_is_not_a_hole(mode):
    assert not verdict_on(mode, "ooo....... oX...XXXXX XXX.XXXXXX", "LOSTZJ").fault


def test_the_better_line_can_be_played_step_by_step():
    verdict = verdict_on("zen", TWO_COVERED, "JOTLSZ")
    position = verdict.move.before
    assert len(verdict.better) == 3
    for move in verdict.better:
        places = reachable(ULTRA, position.grid.bits, move.piece.kind)
        assert move.cells in [place.cells for place in places]
        position = made(ULTRA, position, move).outcome.position
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_retry_is_better_the_same_or_worse():
    setup, verdict = Setup.of("zen"), verdict_on("zen", TWO_COVERED, "JOTLSZ")
    advised = made(setup.rules, verdict.move.before, verdict.better[0])
    worse = drawn(setup.rules, "ooo....... ..o....... ..XXXXXXX. X.XXXXXXX.", "JOTLSZ")
    retries = [
        next(judge_retry(GameRecord(setup.rules, setup.aim, ()), verdict, move))
        for move in (advised, verdict.move, worse)
    ]
    assert [retry[:2] for retry in retries] == [(True, False), (False, True), (False, False)]
    assert retries[0].verdict.grade is Grade.BEST


@pytest.mark.parametrize(("gain", "improved"), [(0, False), (0.05, False), (0.15, True)])
def test_a_retry_is_better_only_by_a_clear_gain(gain, improved):
    setup, verdict = Setup.of("zen"), verdict_on("zen", TWO_COVERED, "JOTLSZ")
    other = drawn(setup.rules, "ooo....... ..o....... ..XXXXXXX. X.XXXXXXX.", "JOTLSZ")
    loss = next(judge_retry(GameRecord(setup.rules, setup.aim, ()), verdict, other)).verdict.loss
    retry = next(
        judge_retry(
            GameRecord(setup.rules, setup.aim, ()), verdict._replace(loss=loss + gain), other
        )
    )
    assert (retry.improved, retry.same) == (improved, False)


@pytest.mark.parametrize("name", OPENERS)
def test_correct_openers_draw_no_mistake(name):
    for moves in islice(openers(ULTRA, name, 1), 2):
        pages = pages_of(moves)
        verdicts = [*review(GameRecord(ULTRA, Aim.SCORE, moves)), *review(record_of(pages))]
        assert [verdict.index for verdict in verdicts if verdict.grade in SERIOUS] == []


def test_the_same_moves_are_faulted_if_the_plan_is_never_finished():
    moves = next(openers(ULTRA, "DT cannon", 1))
    excused = [
        v.index for v in review(GameRecord(ULTRA, Aim.SCORE, moves)) if "plan" in str(v.reason)
    ]
    assert any(
        next(review(GameRecord(ULTRA, Aim.SCORE, [moves[i]]))).grade in SERIOUS for i in excused
    )


def test_a_perfect_clear_opener_stands_whatever_the_next_bag_brings():
    for moves in openers(ULTRA, "perfect clear", 1):
        assert not [
            v for v in review(GameRecord(ULTRA, Aim.SCORE, moves[:7])) if v.grade in SERIOUS
        ]


def test_accuracy_falls_as_a_player_errs_more():
    def played(rate):
        player = planted.sloppy(ULTRA, planted.tidy(ULTRA), rate, seed=1)
        return accuracy(
            review(GameRecord(ULTRA, Aim.SURVIVE, game(ULTRA, opening(ULTRA, 1), player, 25)))
        )

    assert played(0) > played(0.15) > played(0.6)


def test_verdicts_stream_from_a_game_that_never_ends():
    move, taken = drawn(ULTRA, "oooo......", "I"), count()
    endless = (move for _ in taken)
    assert [v.index for v in islice(review(GameRecord(ULTRA, Aim.SCORE, endless)), 3)] == [0, 1, 2]
    assert next(taken) < 30


def test_either_player_of_a_match_can_be_reviewed():
    replay = play(Setup.of("versus", 1), 40).replay()
    assert (
        accuracy(review(GameRecord.of(replay, 0)))
        == 100
        > accuracy(review(GameRecord.of(replay, 1)))
    )


def test_finesse_is_judged_by_presses():
    recording = Recording(Setup.of("finesse", 1))
    for action in (Action.HARD_DROP, Action.LEFT, Action.RIGHT, Action.HARD_DROP):
        recording.send(0, action, True)
        recording.send(0, action, False)
    verdicts = list(review(GameRecord.of(recording.replay())))
    assert [verdict.fault for verdict in verdicts] == ["", "finesse"]
    assert costliest(verdicts) == []


def verdicts_losing(*losses):
    return [
        Verdict(i, grade_of(loss), loss, fault if loss >= 0.4 else "", Message(""), None, ("step",))
        for i, loss in enumerate(losses)
        for fault in ["hole" if loss >= 0.9 else "rough"]
    ]


@pytest.mark.parametrize(
    ("losses", "shown", "fault"),
    [
        ((), [], ""),
        ((0, 0.2), [], ""),
        ((0.5, 0.1), [0], "rough"),
        ((0.5, 0.6, 0.7, 2), [3, 2, 1], "hole"),
        ((1, 2, 3, 4, 0.5), [3, 2, 1, 0], "hole"),
        ((1, 2, 3, 4, 5, 6), [5, 4, 3, 2, 1], "hole"),
    ],
)
def test_the_summary(losses, shown, fault):
    verdicts = verdicts_losing(*losses)
    assert [verdict.index for verdict in costliest(verdicts)] == shown
    assert commonest_fault(verdicts) == fault
    assert (accuracy(verdicts) == 100) == (not losses)
