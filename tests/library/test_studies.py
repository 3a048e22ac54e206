"""The tree of a position, and the position as a fumen and back."""

import json
from random import Random

import pytest

from blocks_tk import importers
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.coach.review.hindsight import without_garbage
from blocks_tk.i18n import Refusal
from blocks_tk.library.studies import Study, study_of
from blocks_tk.model.modes import MODES
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import made
from blocks_tk.model.scoring import Chain
from blocks_tk.storage.fumen import NOTE, Page, decode, encode, pages_of, start_of
from blocks_tk.training.variations import COACH, OWN, PLAYED, answers
from tests.coach.made_up import MATCH, RULES, moves, play, start
from tests.importers.tetrio_files import LEAGUE

GAME = importers.finish(importers.reading(LEAGUE.read_bytes()))
SIDE, RECORD = GAME.sides(0)[1], GAME.record(0)
VERSUS = MODES["versus"]


def in_game(index, *more):
    return Study(GAME.spec, RECORD, RECORD.moves[index].before, *more)


def copied(study):
    return decode(encode([study.page(study.tree())]))


def lines(node):
    return {each.name: tuple(without_garbage(each.line)) for each in node.branches}


def test_a_games_round_is_the_main_line_in_both_directions():
    count = len(SIDE.record.moves)
    node = in_game(3).tree()
    assert node.parent.parent.parent.parent is None
    for move in RECORD.moves[3:count]:
        assert (node.position.grid, node.position.garbage.rows) == (
            move.before.grid,
            move.before.garbage.rows,
        )
        (node,) = node.branches
    assert not node.branches and in_game(count).tree().parent is None


def test_another_move_branches_and_the_first_line_stays():
    node, real = in_game(3).tree(), RECORD.moves[3]
    other = next(
        m
        for m in moves_in(RECORD.rules, node.position, node.position.kind)
        if m.cells != real.piece.cells
    )
    tried = node.play([made(RECORD.rules, node.position, other)], OWN)
    assert [each.name for each in node.branches] == [PLAYED, OWN] and node.chosen == 1
    assert node.play([real], OWN) is node.branches[0] and node.branches[0].branches
    assert node.play(tried.line, COACH) is tried and len(node.branches) == 2


def test_another_move_meets_the_garbage_holes_that_really_came():
    real = next(
        m for m in RECORD.moves if m.outcome.risen and m.before.garbage.rows >= m.outcome.risen
    )
    node = Study(GAME.spec, RECORD, real.before).tree()
    assert (
        made(RECORD.rules, node.position, real.move).outcome.position.grid
        == real.outcome.position.grid
    )


def test_a_job_answers_first_and_then_judges_the_last_move():
    node = Study(
        VERSUS, MATCH, start("2222222220"), None, (), moves(play("2222222220", "O0@8"))
    ).tree()
    first, verdict, *deeper = filter(None, answers(*node.branches[0].question()))
    assert [first[0], *(each[0] for each in deeper)] == [0, 1, 2]
    assert verdict.fault and node.choices()[0].loss is None
    node.branches[0].verdict = verdict
    assert node.choices()[0].loss == verdict.measured.loss > 0


def test_a_copy_keeps_the_garbage_the_chain_the_rules_and_both_lines():
    index = next(n for n, move in enumerate(RECORD.moves) if move.before.garbage.rows)
    position = RECORD.moves[index].before._replace(chain=Chain(2, True, 5))
    game = RECORD._replace(moves=())
    rated = [
        each for each in best_moves(game, position) if each.line[0].move != RECORD.moves[index].move
    ]
    better = moves(rated[0].line[:1])
    study = Study(GAME.spec, RECORD, position, SIDE.stored_rules, better)
    pasted = study_of(copied(study))
    assert pasted.record == game != MATCH and pasted.mode is GAME.spec
    before, after = study.tree(), pasted.tree()
    assert (after.position.garbage.waiting, after.position.chain) == (
        position.garbage.waiting,
        (2, True, 5),
    )
    assert (after.position.grid, after.position.hold) == (position.grid, position.hold)
    assert after.position.queue.pieces[:6] == position.queue.pieces[:6]
    played = lines(after)[PLAYED]
    assert lines(after)[COACH] == better and len(played) > 1
    assert played == lines(before)[PLAYED][: len(played)]


def test_a_copy_is_a_plain_quiz_to_other_readers():
    position = start("2222222220", "TIOSZJL", "L", waiting=4)
    pages = copied(Study(VERSUS, MATCH, position))
    assert start_of(pages, 0)[:3] == (tuple(position.grid.board()), "TIOSZJL", "L")
    assert study_of(pages).record.rules == RULES


def test_a_fumen_of_moves_is_a_game_and_a_quiz_shows_only_its_own_pieces():
    line = play("", "O0@0 O0@2 O0@4")
    node = study_of(pages_of(line), 2).tree()
    assert node.position.grid == line[1].before.grid and node.parent and node.branches
    assert study_of([Page(comment="#Q=[I](T)S")]).position.queue.pieces == "TS"


def noted(**changes):
    (page,) = copied(in_game(3, SIDE.stored_rules))
    quiz, _mark, note = page.comment.partition(NOTE)
    return [page._replace(comment=quiz + NOTE + json.dumps(json.loads(note) | changes))]


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": {"mode": "chess"}},
        {"rules": {"mode": "versus", "tetrio": {"unknown": 1}}},
        {"rules": {"mode": "custom", "options": {"width": 4}}},
        {"rules": None},
        {"aim": "WIN"},
        {"waiting": [0]},
        {"waiting": [1.5]},
        {"waiting": 3},
        {"holes": [10]},
        {"chain": [1, 2, 3, 4]},
        {"tally": ["a"]},
        {"better": "Q0@1,1"},
        {"played": "T9@1,1"},
        {"played": 7},
    ],
    ids=str,
)
def test_a_damaged_note_is_refused(changes):
    with pytest.raises(Refusal, match="copied position is damaged"):
        study_of(noted(**changes))


def test_a_line_that_cannot_be_played_is_left_out():
    assert not study_of(noted(played="O0@90,90", better="hI1@0,15")).tree().branches


def test_a_note_with_any_letter_changed_is_refused_or_can_be_played():
    (page,), chance, outcomes = noted(waiting=[2, 3], holes=[4]), Random(1), set()
    for _ in range(300):
        at = chance.randrange(page.comment.index(NOTE), len(page.comment))
        comment = (
            page.comment[:at]
            + chance.choice(['"', "", "9", "-", "x", "e9"])
            + page.comment[at + 1 :]
        )
        try:
            node = study_of([page._replace(comment=comment)]).tree()
        except Refusal:
            outcomes.add("refused")
            continue
        rules = node.game.rules
        made(rules, node.position, moves_in(rules, node.position, node.position.kind)[0])
        outcomes.add("played")
    assert outcomes == {"refused", "played"}
