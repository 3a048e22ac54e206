"""Positions and moves, written as a person would draw them."""

from blocks_tk.coach.review.analysis import judge
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord
from tests.benchmarks.selfplay import made, moves_from


def drawn(rules, picture, queue, hold=""):
    """The move whose cells are the `o`s of `picture`, made with the first piece of `queue`."""
    rows = picture.split()
    cells = {(x, y) for y, row in enumerate(reversed(rows)) for x, c in enumerate(row) if c == "o"}
    board = [row.replace("o", ".") for row in rows]
    position = opening(rules, queue=queue, board=board, hold=hold)
    (move,) = (move for move in moves_from(rules, position) if move.piece.cells == cells)
    return made(rules, position, move)


def verdict_on(mode, picture, queue, hold=""):
    rules = Setup.of(mode).rules
    return judge(GameRecord(rules, MODES[mode].aim, ()), 0, [drawn(rules, picture, queue, hold)])
