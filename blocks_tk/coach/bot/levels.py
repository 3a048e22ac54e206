"""How well the bot plays: its speed, its search, and how often its hand slips."""

from collections.abc import Iterator
from typing import NamedTuple

from blocks_tk.coach.bot.interface import Sight
from blocks_tk.coach.bot.routes import RouteStep
from blocks_tk.coach.bot.search import FULL, Budget, Move, Search
from blocks_tk.coach.bot.weights import weights_for
from blocks_tk.model.modes import MODES, Aim, Setup
from blocks_tk.model.pieces import Piece
from blocks_tk.model.rng import roll


class Skill(NamedTuple):
    piece_ms: int
    budget: Budget
    slips: int = 0  # in 100 moves
    holds: bool = True
    aim: Aim | None = None  # in place of the mode's


FULL_STRENGTH = Skill(500, FULL)
LEVELS = (
    Skill(2400, Budget(0, 1), slips=22, holds=False, aim=Aim.SURVIVE),
    Skill(1700, Budget(3, 2), slips=9, holds=False, aim=Aim.SURVIVE),
    Skill(1250, Budget(3, 2), slips=5),
    Skill(900, Budget(6, 3), slips=3),
    Skill(680, Budget(9, 4), slips=1),
    FULL_STRENGTH,
)


class Plan(NamedTuple):
    move: Move
    keys: tuple[RouteStep, ...]


def think(setup: Setup, skill: Skill, sight: Sight, piece: Piece, luck: int) -> Iterator[Plan]:
    """Yields the move to make with `piece`, if there is one. `luck` decides on a slip."""
    rules = setup.rules
    sight = sight._replace(may_hold=sight.may_hold and skill.holds)
    search = Search(rules, weights_for(rules, skill.aim or MODES[setup.mode].aim), sight, piece)
    if line := search.best(skill.budget):
        move = line.moves[0]
        chance, luck = roll(luck, 100)
        if chance < skill.slips:
            move = slipped(search, move, luck)
        yield Plan(move, search.route(move) or ())


def slipped(search: Search, meant: Move, luck: int) -> Move:
    """A move that is one column or one turn off, as a person's misdrop is."""
    near = [
        move
        for move in (line.moves[0] for line in search.first_moves())
        if move.held == meant.held
        and abs(move.piece.x - meant.piece.x) + (move.piece.turn != meant.piece.turn) == 1
        and search.route(move) is not None
    ]
    return near[roll(luck, len(near))[0]] if near else meant
