"""Delays that go by level, and garbage that goes by the clock."""

import pytest

from blocks_tk import MODERN, RETRO, Action, Handling, Model
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.events import Cue
from blocks_tk.model.rules import Delays, GarbageRules, Goal, Levels, LockDelay
from tests.model.play import INTO_WELL, WELL, left, locks, play


def ms(*times):
    return tuple(time * MS for time in times)


DELAYS = Delays(entry=ms(0, 400, 300), clear=ms(0, 600, 50), lock=ms(0, 450, 200))
DELAYED = MODERN._replace(delays=DELAYS)
HANGING = MODERN._replace(gravity=(NEVER,), lock_delay=LockDelay(NEVER, NEVER))


def time_to_next_piece(game):
    waited = 0
    while not game.piece:
        waited += game.wait()
        game.advance(game.wait())
    return waited


@pytest.mark.parametrize(
    ("level", "board", "wait"),
    [(1, [], 400), (1, [WELL], 1000), (2, [], 300), (2, [WELL], 350), (9, [WELL] * 4, 350)],
)
def test_entry_and_clear_delays(level, board, wait):
    game = Model(DELAYED._replace(levels=Levels(level)), queue="I", board=board)
    play(game, INTO_WELL)
    assert (game.lines, time_to_next_piece(game)) == (len(board), wait)


@pytest.mark.parametrize(("board", "wait"), [([], 0), ([WELL], 70)])
def test_a_clear_delay_needs_no_entry_delay(board, wait):
    game = Model(MODERN._replace(delays=Delays(clear=ms(70))), queue="I", board=board)
    play(game, INTO_WELL)
    assert time_to_next_piece(game) == wait


def test_the_delays_are_those_of_the_level_after_the_clear():
    game = Model(DELAYED._replace(levels=Levels(1, 1, 1)), queue="I", board=[WELL])
    play(game, INTO_WELL)
    assert time_to_next_piece(game) == 350


@pytest.mark.parametrize(("level", "wait"), [(0, 1), (1, 450), (2, 200), (9, 200)])
def test_lock_delays(level, wait):
    game = Model(DELAYED._replace(levels=Levels(level), gravity=(0,), endless=True))
    assert [move.ms for move in locks(game.advance(wait))] == [wait]


@pytest.mark.parametrize(("freezes", "column"), [(False, 0), (True, 4)])
@pytest.mark.parametrize("change", [{"delays": DELAYS}, {"entry_delay": RETRO.entry_delay}])
def test_the_auto_shift_charges_between_pieces_unless_it_freezes(change, freezes, column):
    rules = MODERN._replace(shift_freezes=freezes, **change)
    game = Model(rules, queue="OO", handling=Handling(100, 0))
    play(game, "!")
    game.press(Action.LEFT)
    time_to_next_piece(game)
    assert left(game) == column


def test_a_time_goal_ends_during_a_delay():
    game = Model(DELAYED._replace(goal=Goal(time=250 * MS)))
    play(game, "!")
    assert (game.wait(), game.advance(1000), game.ms) == (250, [Cue.FINISHED], 250)


def test_the_clock_adds_rows_from_the_end_of_the_countdown():
    rules = HANGING._replace(countdown=1500 * MS, garbage=GarbageRules(every=2000 * MS))
    game = Model(rules, queue="OO")
    game.advance(3499)
    assert (game.position.garbage.rows, game.wait()) == (0, 1)
    game.advance(4001)
    assert (game.position.garbage.rows, game.wait(), game.position.grid.rows) == (3, 2000, ())
    [move] = locks(play(game, "!"))
    assert (move.outcome.risen, game.position.garbage.rows) == (3, 0)


def test_no_more_rows_wait_than_the_grid_holds():
    game = Model(HANGING._replace(garbage=GarbageRules(every=MS)))
    game.advance(5000)
    assert game.position.garbage.rows == 40
    assert play(game, "!")[-1] is Cue.TOPPED_OUT


@pytest.mark.parametrize("every", [0, NEVER])
def test_without_a_period_the_clock_adds_nothing(every):
    assert Model(HANGING._replace(garbage=GarbageRules(every=every))).wait() is None


def test_rows_are_announced_in_a_match_and_by_the_clock():
    assert GarbageRules(cancels=True).announced and GarbageRules(every=MS).announced
    assert not GarbageRules(supply=100, on_field=10).announced
