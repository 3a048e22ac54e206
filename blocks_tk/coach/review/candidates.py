"""The best few moves of a position, each with its line and what it loses against the best."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.lockstep import alone
from blocks_tk.coach.bot.people import likelihoods
from blocks_tk.coach.bot.search import Budget, Node
from blocks_tk.coach.bot.strong import WIDEST, StrongBot
from blocks_tk.coach.matches.defeat import is_dead
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position, hold, spawn
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord, made
from blocks_tk.model.rules import Rules

LISTED = 5
FATAL = 99.0  # the loss of a line that tops out
# Each look is deeper than the last, and follows that many of the moves that look best at once.
_LOOKS = (Budget(2, 2, 2), LISTED), (Budget(30, 6, 6), 16), (WIDEST, LISTED)


class Choice(NamedTuple):
    line: Sequence[Locked]  # a move, and how it goes on
    loss: float | None  # against the best move, in sealed holes
    likelihood: float = 0  # that a person makes the move
    name: str = ""  # of the branch that it begins


def identity(move: Move) -> object:
    """What is the same for two moves that differ only in how a symmetric piece is turned."""
    return move.cells, move.spin, move.held


def ratings(
    game: GameRecord, position: Position, also: Sequence[Move] = ()
) -> Iterator[tuple[int, list[Choice]] | None]:
    """Ever deeper answers, numbered, with the best move first. They rate `also` too.

    It yields None in between, since only a yield lets a job be cancelled.
    """
    rules, sight = game.rules, VisibleState.of(game.rules, position)
    chances = {identity(move): chance for move, chance in likelihoods(rules, sight).items()}
    search, deepest = StrongBot(game).search(sight)
    also = [move for move in also if (move.held, move.piece.kind) in search.choices(search.root)]
    has_room = spawn(rules, sight.bits, position.kind, after_clear=sight.chain.combo > 0)
    nodes, best = [*search.first_moves()] if has_room else [], None
    for number, (look, count) in enumerate(_LOOKS):
        playable = (node.moves for node in nodes if search.is_playable(node.moves[0]))
        lines = [best and best.moves, *islice(playable, count), *((move,) for move in also)]
        found: dict[object, Node] = {}
        for line in filter(None, lines):
            if identity(line[0]) not in found:
                budget = Budget(*map(min, look, deepest))
                found[identity(line[0])] = alone(search.following(line, budget))
                yield None
        if best and not best.bits:  # The bot takes a perfect clear, whatever the values say.
            top = max(node.value for node in found.values())
            found[identity(best.moves[0])] = best._replace(value=top)
        ranked, answer = sorted(found.values(), key=lambda node: -node.value), []
        for node in ranked:
            loss = FATAL if node.lost else (ranked[0].value - node.value) / search.weights.hole
            chance = chances.get(identity(node.moves[0]), 0)
            if events := replayed(rules, position, node.moves):
                answer.append(Choice(events, loss, chance))
        yield number, answer
        nodes = ranked if number else nodes
        if nodes and not best:  # The bot's own choice may be a move that looks poor at first.
            best = StrongBot(game).suggest(sight)


def best_moves(game: GameRecord, position: Position) -> list[Choice]:
    """The deepest answer. It is empty if there is no move."""
    return max(filter(None, ratings(game, position)))[1][:LISTED]


def replayed(rules: Rules, position: Position, line: Iterable[Move]) -> list[Locked]:
    """A line of the search, lifted as garbage rises. It ends before a move that cannot be made."""
    events: list[Locked] = []
    for step in line:
        move = step._replace(piece=step.piece.moved(0, sum(each.outcome.risen for each in events)))
        kind = (hold(rules, position) if move.held else position).kind
        places = reachable(rules, position.grid.bits, kind, True, position.chain.combo > 0)
        fits = any(each.cells == move.cells and each.spin >= move.spin for each in places)
        if not fits or (events and is_dead(rules, events[-1])):
            break
        events.append(made(rules, position, move))
        position = events[-1].outcome.position
    return events
