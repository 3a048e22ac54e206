"""The cause of a lost round, and its last chance."""

from functools import cache
from random import Random

import pytest

from blocks_tk import importers
from blocks_tk.coach.bot.levels import play as bots_play
from blocks_tk.coach.matches.defeat import (
    Siege,
    defeat_of,
    escape,
    has_outlived,
    is_dead,
    siege_from,
)
from blocks_tk.importers.blocks import replayed
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.pieces import KINDS
from blocks_tk.storage.entries import Entry
from blocks_tk.training.presses import presses_for
from tests.benchmarks.defeats import checks, repeats, sightings, through
from tests.coach.made_up import MATCH, RULES, line, moves, play, start


def record(events):
    return MATCH._replace(moves=events)


def showing(event, rows):
    """The move, with `rows` on show after it."""
    after = event.outcome.position
    after = after._replace(garbage=after.garbage._replace(waiting=(rows,)))
    return event._replace(outcome=event.outcome._replace(position=after))


def received(event, rows):
    """The position after the move, once an attack has come."""
    after = event.outcome.position
    return after._replace(garbage=after.garbage.received(rows))


@cache
def lost_side(seed, **options):
    setup = Setup.of("duel", seed, {"rounds": 1, **options}, (BOT_HANDLING,) * 2)
    game = importers.finish(replayed(Entry.of(bots_play(setup, 400, (1, 4)), assisted=True)))
    assert game.rounds[0].winner == 1
    return game.rounds[0].sides[0]


# The siege


def test_an_attack_arrives_before_the_lock_that_met_it_and_keeps_its_holes():
    events = play("", "O0@0")
    events += line(received(events[-1], 10), "O0@2 O0@4")
    siege = siege_from(record(events), 0)
    assert (siege.position.garbage.rows, siege.arrivals[0], sum(siege.arrivals)) == (0, 10, 10)
    assert siege.after(1, siege.position).garbage.rows == 10
    assert siege.after(0, siege.position) == siege.after(99, siege.position) == siege.position
    assert len(siege.position.garbage.holes) == 10
    assert all(repeats(record(events), index) for index in range(3))


def test_rows_that_were_cancelled_count_too():
    events = play("4444444440 X.XXXXXXXX", "I1@9", waiting=3)
    assert events[0].outcome.sent == 1
    assert siege_from(record(events), 0).position.garbage.rows == 3


def test_garbage_that_showed_during_a_clear_but_was_on_its_way_does_not_rise_early():
    clear, quiet = play("1111111100", "O0@8 O0@0")
    events = [showing(clear, 4), showing(quiet, 4), *line(received(quiet, 4), "O0@2")]
    siege = siege_from(record(events), 0)
    assert (siege.position.garbage.rows, *siege.arrivals[:3]) == (0, 0, 4, 0)
    assert repeats(record(events), 0)


def test_what_still_waited_at_the_end_has_to_be_outlived():
    siege = siege_from(record([showing(*play("", "O0@0"), 5)]), 0)
    events = list(through(RULES, siege, escape(RULES, siege)))
    assert sum(event.outcome.risen for event in events) == siege.arrivals[0] == 5
    assert has_outlived(siege, events) and not has_outlived(siege, events[:-1])
    assert not has_outlived(siege, [*events[:-1], showing(events[-1], 1)])


# Escapes


def test_an_escape_goes_on_from_the_moves_that_are_done():
    siege = Siege(start("4444444400", "OTILJSZ"), (0, 2, 0))
    done = line(siege.position, "O0@0")
    rest = escape(RULES, siege, done)
    assert len(rest) == 3 and has_outlived(siege, [*through(RULES, siege, moves(done) + rest)])


def test_there_is_no_escape_after_a_fatal_move_though_the_held_piece_has_room():
    siege = Siege(start("000j000000", "OTOOOO", hold="O"), (0,))
    done = line(siege.position, "O0@2")
    assert is_dead(RULES, done[0]) and escape(RULES, siege) and not escape(RULES, siege, done)


@pytest.mark.parametrize("rules", [RULES, RULES._replace(gravity=(0,))])
def test_keys_can_make_every_move_of_an_escape(rules):
    """A ragged cliff has many places that a piece can reach only in mid-air."""
    rng = Random(1)
    for _ in range(30):
        board = " ".join("#" + "".join(rng.choices("##.", k=5)) + "...." for _ in range(9))
        siege = Siege(start(board, "".join(rng.sample(KINDS, 7)), rules=rules), (0,))
        events = list(through(rules, siege, escape(rules, siege)))
        assert len(events) == 2 and all(presses_for(rules, e.before, e.move) for e in events)


# Defeats


@pytest.mark.parametrize(
    ("board", "waiting", "cause", "words"),
    [
        ("ddddddddd0", 8, "burst", "8 rows of garbage rose"),
        ("222jjj2220", 0, "tower", "tower"),
        ("9999999990 " + "XXXXXXXXX. " * 10, 0, "buried", "10 rows"),
        ("hhhhhhhhh0 #.#######. #.#######.", 0, "stack", "Covered cells in it: 2."),
    ],
)
def test_the_cause_comes_first_and_needs_no_search(board, waiting, cause, words):
    defeat = next(defeat_of(record(play(board, "O0@4", waiting=waiting))))
    assert (defeat.cause, defeat.last_chance) == (cause, None) and words in str(defeat.text)


def test_the_last_chance_is_the_latest_move_that_could_have_been_saved():
    events = play("ccccccccc0", "O0@4 I1@4 O0@0", then="SZSZSZSZ")
    events[2:] = line(received(events[1], 8), "O0@0")
    *_, defeat = defeat_of(record(events))
    assert defeat.last_chance == 1
    assert all(holds for _name, holds in checks(record(events), defeat))


def test_a_round_that_nothing_could_save_has_only_its_cause():
    events = play("XXXX.XXXXX .XXXXXXXXX " * 9, "O0@4", waiting=8)
    assert [(each.cause, each.line) for each in defeat_of(record(events))] == [("burst", ())]


@pytest.mark.parametrize(("hold", "cause"), [("I", "tower"), ("O", "no top-out")])
def test_a_high_stack_is_a_top_out_only_if_the_next_or_the_held_piece_has_no_room(hold, cause):
    events = play("000j000000", "O0@2", hold=hold)
    assert not is_dead(RULES, events[-1])
    assert next(defeat_of(record(events))).cause == cause


def test_a_round_with_no_moves_or_lost_on_lines_has_no_top_out():
    for lost in record([]), lost_side(1, goal_lines=10).record:
        assert [(each.cause, each.line) for each in defeat_of(lost)] == [("no top-out", ())]


@pytest.mark.parametrize(("seed", "handicap"), [(1, -8), (2, 0)])
def test_a_round_that_a_bot_lost_passes_every_check_of_the_benchmark(seed, handicap):
    side = lost_side(seed, handicap=handicap)
    *_, defeat = defeat_of(side.record)
    assert defeat.line and any(move.outcome.risen for move in side.record.moves)
    assert [
        name for name, holds in (*sightings(side), *checks(side.record, defeat)) if not holds
    ] == []
