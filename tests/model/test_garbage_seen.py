"""The garbage that a move is judged with, and holes that are known beforehand."""

import pytest

from blocks_tk.model.garbage import Garbage
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import Move
from blocks_tk.model.played_game import REACTION_MS, PlayedGame, Round, Side, Timeline
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord, played
from blocks_tk.model.solo import Result

RULES = Setup.of("versus").rules
START = opening(RULES, queue="OO")


def side(times, shown):
    """An O locks at each of `times`. `shown` has the attacks that wait from each moment on."""
    low = RULES.geometry.dropped(0, RULES.geometry.spawns["O"])
    moves = played(RULES, START, Move(low), Move(low.moved(2, 0)))
    timeline = Timeline(START)
    for ms, waiting in shown.items():
        timeline.note_waiting(ms, waiting)
    moves = [move._replace(ms=ms) for move, ms in zip(moves, times, strict=True)]
    return Side(GameRecord(RULES, Aim.ATTACK, moves), Result(), timeline, {})


def waiting(record):
    return [move.before.garbage.waiting for move in record.moves]


@pytest.mark.parametrize(
    ("times", "shown", "expected"),
    [
        ((1000, 2000), {1500: (3,)}, [(), (3,)]),
        ((1000, 2000), {2000 - REACTION_MS: (3,)}, [(), (3,)]),
        ((1000, 2000), {2001 - REACTION_MS: (3,)}, [(), ()]),
        ((1000, 2000), {1100: (3,), 1200: (3, 2), 1900: (3, 2, 4)}, [(), (3, 2)]),
        ((1000, 1100), {100: (3,), 1000: ()}, [(3,), ()]),
        ((100, 2000), {5000: (3,)}, [(), ()]),
    ],
)
def test_a_move_knows_what_showed_in_time_and_was_still_there(times, shown, expected):
    assert waiting(side(times, shown).as_seen) == expected


def test_only_the_waiting_garbage_changes_and_a_review_gets_it():
    own = side((1000, 2000), {1500: (3,)})
    real, seen = own.record.moves[1], own.as_seen.moves[1]
    assert seen.before.garbage == real.before.garbage.received(3)
    assert seen._replace(before=seen.before._replace(garbage=real.before.garbage)) == real
    assert PlayedGame(None, (Round((own,)),)).record(0) == own.as_seen


def test_known_holes_are_used_row_by_row_across_attacks_and_locks():
    garbage, first = Garbage(1, (2, 3), holes=(4, 0, 0, 9, 9)).risen(3, 10)
    garbage, second = garbage.risen(8, 10)
    assert (first, second, garbage.holes, garbage.state) == ([4, 0, 0], [9, 9], (), 1)


def test_cancelling_uses_no_known_hole():
    garbage, _sent = Garbage(1, (2,), holes=(4, 5)).cancelled(2)
    assert garbage.received(2).risen(8, 10)[1] == [4, 5]


def test_after_the_known_holes_an_attack_keeps_its_column_and_the_next_has_another():
    for state in range(30):
        *same, other = Garbage(state, (3, 1), holes=(7,)).risen(8, 10)[1]
        assert same == [7, 7, 7] and other != 7
