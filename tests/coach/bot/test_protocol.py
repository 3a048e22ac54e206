"""The protocol's messages, and our own bot's answers to them."""

import pytest

from blocks_tk.coach.bot import protocol
from blocks_tk.coach.bot.serving import answers
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.position import opening
from blocks_tk.model.reach import moves_in
from tests.benchmarks.selfplay import dellacherie, duel, game

RULES = Setup.of("versus").rules
SUGGEST = {"type": "suggest"}


def named(kind, orientation, x, y):
    return {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": "none"}


def start(queue, board=(), hold=None):
    packet = protocol.start_packet(RULES, opening(RULES, board=board), may_hold=True)
    return packet | {"queue": list(queue), "hold": hold}


def suggested(*packets):
    """The moves of each suggestion that our bot makes."""
    lines = [each if isinstance(each, bytes) else protocol.encode(each) for each in packets]
    return [
        [protocol.read_move(RULES.geometry, move) for move in answer["moves"]]
        for answer in answers(lines)
        if answer["type"] == "suggestion"
    ]


@pytest.mark.parametrize(
    ("kind", "orientation", "cells"),
    [
        ("I", "north", {(4, 5), (5, 5), (6, 5), (7, 5)}),
        ("I", "east", {(5, 6), (5, 5), (5, 4), (5, 3)}),
        ("I", "south", {(3, 5), (4, 5), (5, 5), (6, 5)}),
        ("I", "west", {(5, 4), (5, 5), (5, 6), (5, 7)}),
        ("O", "north", {(5, 5), (6, 5), (5, 6), (6, 6)}),
        ("O", "east", {(5, 5), (6, 5), (5, 4), (6, 4)}),
        ("O", "south", {(5, 5), (4, 5), (5, 4), (4, 4)}),
        ("O", "west", {(5, 5), (4, 5), (5, 6), (4, 6)}),
        ("T", "east", {(5, 4), (5, 5), (5, 6), (6, 5)}),
        ("S", "north", {(4, 5), (5, 5), (5, 6), (6, 6)}),
        ("Z", "west", {(4, 4), (4, 5), (5, 5), (5, 6)}),
        ("J", "south", {(4, 5), (5, 5), (6, 5), (6, 4)}),
        ("L", "north", {(4, 5), (5, 5), (6, 5), (6, 6)}),
    ],
)
def test_centres_are_those_of_the_specification(kind, orientation, cells):
    assert protocol.read_move(RULES.geometry, named(kind, orientation, 5, 5)).cells == cells


@pytest.mark.parametrize("kind", KINDS)
def test_every_move_reads_back(kind):
    position = opening(RULES, board=["XXX.......", "XX...XXXXX", "XXX.XXXXXX"])
    moves, geometry = moves_in(RULES, position, kind), RULES.geometry
    assert [protocol.read_move(geometry, protocol.move_packet(geometry, m)) for m in moves] == moves


def test_a_start_tells_only_what_a_player_could_see_or_count():
    dealt = ""
    for event in game(RULES, opening(RULES, 3), dellacherie(RULES), 15):
        packet = protocol.start_packet(RULES, event.before, may_hold=True)
        seen = dealt + "".join(packet["queue"])
        left = set(KINDS) - set(seen[len(seen) // 7 * 7 :])
        assert len(packet["queue"]) == 6 and packet["randomizer"]["bag_state"] == sorted(left)
        dealt += event.piece.kind


def test_our_bot_follows_plays_holds_and_new_pieces():
    packets = [
        start("OJ", ["XXXXXX...."] * 2),
        {"type": "play", "move": named("J", "south", 7, 1)},  # which holds the O
        SUGGEST,
        {"type": "new_piece", "piece": "S"},
        SUGGEST,
        {"type": "stop"},
        SUGGEST,
    ]
    no_piece, (move,), stopped = suggested(*packets)
    after = opening(RULES, board=["XXXXXXXXX.", "XXXXXX..X."])
    assert not no_piece and not stopped and move.piece.kind in "OS"
    assert move.cells in {each.cells for each in moves_in(RULES, after, move.piece.kind)}


@pytest.mark.parametrize(
    "line", [b"", b"\n", b"\xff{", b"[1]", b'{"type": []}', b'{"type": "news"}', b"[" * 100_000]
)
def test_a_line_that_is_no_message_changes_nothing(line):
    assert suggested(start("T"), line, SUGGEST) == suggested(start("T"), SUGGEST) != [[]]


@pytest.mark.parametrize(
    "packet",
    [
        {"type": "start"},
        start("TQ"),
        start("T", hold=[]),
        start("T") | {"board": [[None]]},
        start("T") | {"board": [["G"] * 10] * 40},
        {"type": "new_piece", "piece": "TT"},
        {"type": "play"},
        {"type": "play", "move": named("I", "north", 4, 0)},
        {"type": "play", "move": named("T", "up", 4, 0)},
        {"type": "play", "move": named("T", "north", -4, 10**30)},
    ],
)
def test_a_message_that_cannot_be_followed_leaves_no_move_until_the_next_start(packet):
    lost, found = suggested(start("TO"), packet, SUGGEST, start("T"), SUGGEST)
    assert not lost and found


def test_a_duel_is_lost_by_whoever_tops_out_or_has_no_move():
    def careless(position):
        return max(moves_in(RULES, position, position.kind), key=lambda move: move.piece.y)

    steady = dellacherie(RULES)
    assert duel(RULES, 1, steady, careless) == 0
    assert duel(RULES, 1, lambda _: None, steady) == 1
    assert duel(RULES, 1, careless, careless) is None
