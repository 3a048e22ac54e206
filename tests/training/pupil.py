"""Plays exercises through the model, by key presses, and keeps a log with a clock of its own."""

import json

from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Handling
from blocks_tk.model.solo import Solo
from blocks_tk.training.conditions import moves_from
from blocks_tk.training.presses import press, presses_for


class FakeLog:
    def __init__(self, day=740_000):
        self.day, self.events = day, []

    def today(self):
        return self.day

    def of(self, *kinds):
        return [event for event in self.events if event["kind"] in kinds]

    def add(self, kind, **fields):
        event = {"kind": kind, "key": len(self.events), "day": self.day, **fields}
        self.events.append(json.loads(json.dumps(event)))

    def pass_over(self, key):
        self.events[key]["kind"] = "passed over"


def ruling_on(exercise, choose):
    """`choose` gives the move for a position and the moves so far."""
    rules = exercise.rules.without_clock(exercise.position.tally.lines)
    game, moves, ruling = Solo(rules, exercise.position, Handling()), [], None
    while not ruling:
        position = game.players[0].position
        move = choose(position, moves)
        events = [e for key in presses_for(rules, position, move) for _, e in press(game, key)]
        moves += [event for event in events if isinstance(event, Locked)]
        if rows := sum(exercise.arrivals[len(moves) - 1 : len(moves)]):
            game.players[0].receive(rows)
        assert (moves[-1].piece.cells, moves[-1].held) == (move.cells, move.held)
        assert exercise.still_dealt(position) > (move.held and not position.hold)
        ruling = exercise.goal.check(exercise, moves)
    return ruling if ruling.final else exercise.goal.judge(exercise, moves)


def following(line):
    return lambda _position, moves: line[len(moves)]


def piling(exercise):
    """A wrong line: each piece goes as high as it can."""

    def choose(position, _moves):
        moves = (move for move in moves_from(exercise.rules, position) if not move.held)
        by_height = sorted(moves, key=lambda move: -move.piece.y - move.piece.shape.height)
        return next(move for move in by_height if presses_for(exercise.rules, position, move))

    return choose
