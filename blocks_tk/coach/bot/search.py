"""A beam search over the pieces in sight. All values are integers, so its answers repeat."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from blocks_tk.coach.bot.evaluation import LOST, Candidate, evaluator
from blocks_tk.coach.bot.interface import Sight
from blocks_tk.coach.bot.routes import Router, RouteStep, safe_height
from blocks_tk.coach.bot.weights import Weights
from blocks_tk.model.inputs import Action
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.position import spawn
from blocks_tk.model.reach import reachable
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD, Chain, Clear

_SPARED_PIECE = 150  # the worth of reaching the goal one piece sooner
_WIDEST = 12


class Budget(NamedTuple):
    positions: int  # how many are looked beyond
    depth: int  # in pieces, if so many are in sight


FULL = Budget(positions=24, depth=5)


class Move(NamedTuple):
    held: bool
    piece: Piece
    spin: Spin


class Line(NamedTuple):
    """Some moves, and where they lead."""

    value: int
    earned: int  # the part of the value that later moves keep
    moves: tuple[Move, ...]
    bits: int
    hold: str
    used: int  # pieces taken from the queue
    chain: Chain
    grey: int
    lines: int
    dug: int
    ended: bool = False  # by a top-out or at the goal

    @property
    def lost(self) -> bool:
        return self.value < LOST // 2


class Search:
    def __init__(
        self, rules: Rules, weights: Weights, sight: Sight, piece: Piece | None = None
    ) -> None:
        """`piece` is where the piece in play is, if it has left its spawn."""
        self.rules, self.sight, self.rewards = rules, sight, weights.play
        self._level = rules.levels.at(sight.lines)
        safe = max(safe_height(rules, self._level) - sight.waiting, 0)
        self.evaluator = evaluator(rules, weights.stack, safe)
        self._piece = piece
        self._routers: dict[bool, Router] = {}
        self._root = Line(
            0, 0, (), sight.bits, sight.hold, 0, sight.chain, sight.grey, sight.lines, sight.dug
        )

    def best(self, budget: Budget = FULL) -> Line | None:
        """The best line whose first move the gravity allows."""
        playable = (line for line in self.first_moves() if self.route(line.moves[0]) is not None)
        return self.deepened(playable, budget)

    def first_moves(self) -> list[Line]:
        """Every placement, the best looking first."""
        lines = [
            self.after(Move(held, *place))
            for held, kind in self._choices(self._root, self.sight.may_hold)
            for place in reachable(self.rules, self.sight.bits, kind)
        ]
        return sorted(lines, key=attrgetter("value"), reverse=True)

    def after(self, *moves: Move) -> Line:
        """Where these very moves lead."""
        line = self._root
        for held, piece, spin in moves:
            line = self._extended(line, held, self.evaluator.option(line.bits, piece, spin))
        return line

    def depth(self, budget: Budget) -> int:
        return min(budget.depth, len(self.sight.pieces))

    def deepened(self, first_moves: Iterable[Line], budget: Budget) -> Line | None:
        """The best way to go on from any of the leading `first_moves`."""
        plies = self.depth(budget) - 1
        width = min(budget.positions // plies, _WIDEST) if plies else 1
        beam = list(islice(first_moves, width))
        for _ in range(plies):
            found: dict[tuple[int, str], Line] = {}
            for parent in beam:
                for line in self._continuations(parent):
                    rival = found.get((line.bits, line.hold))
                    if rival is None or line.value > rival.value:
                        found[line.bits, line.hold] = line
            beam = sorted(found.values(), key=attrgetter("value"), reverse=True)[:width]
        return beam[0] if beam else None

    def route(self, move: Move) -> tuple[RouteStep, ...] | None:
        """The keys that make a first move, after its hold; None if it cannot be made in time."""
        if move.held not in self._routers:
            rules, bits = self.rules, self.sight.bits
            start = (None if move.held else self._piece) or spawn(rules, bits, move.piece.kind)
            assert start, "a piece with a placement can spawn"
            self._routers[move.held] = Router(rules, bits, start, self._level)
        return self._routers[move.held].route(move.piece, move.spin)

    def _reward(self, kind: str, clear: Clear, dug: int) -> int:
        rewards = self.rewards
        reward = rewards.points * clear.points // 100 + rewards.attack * clear.attack
        if clear.lines:
            reward += rewards.line * clear.lines + rewards.dug * dug
            if clear.spin:
                return reward
            if clear.lines < QUAD and not clear.perfect:
                reward += rewards.burn
        return reward + rewards.wasted_t if kind == "T" else reward

    def _choices(self, line: Line, may_hold: bool) -> Iterator[tuple[bool, str]]:
        coming = self.sight.pieces[line.used : line.used + 2]
        if coming:
            yield False, coming[0]
        other = line.hold or coming[1:]
        if may_hold and other and other != coming[:1]:
            yield True, other

    def _continuations(self, line: Line) -> list[Line]:
        if line.ended:  # a later top-out is better, and so is an earlier finish
            return [line._replace(value=line.value + (LOST if line.lost else _SPARED_PIECE))]
        return [
            self._extended(line, held, option)
            for held, kind in self._choices(line, Action.HOLD in self.rules.actions)
            for option in self.evaluator.shortlist(line.bits, kind)
        ] or [line._replace(value=LOST, ended=True)]

    def _extended(self, line: Line, held: bool, option: Candidate) -> Line:
        rules, rewards, pieces = self.rules, self.rewards, self.sight.pieces
        worth, bits, rows, piece, spin = option
        _, earned, moves, _, hold, used, chain, grey, lines, dug, ended = line
        if held:
            hold, used = pieces[used : used + 1], used + (not hold)
        used += 1
        first_level = 1 - rules.scoring.level_offset
        clear, chain = rules.scoring.judge(chain, first_level, len(rows), spin, not bits)
        greys = sum(y < grey for y in rows) if rows else 0
        earned += self._reward(piece.kind, clear, greys)
        grey, lines, dug = grey - greys, lines + len(rows), dug + greys
        if lines >= rules.goal.lines or dug >= rules.goal.dug:
            worth, ended = _SPARED_PIECE, True
        elif worth == LOST or (
            used < len(pieces) and self.evaluator.blocked_out(bits, pieces[used])
        ):
            worth, ended = LOST, True
        value = earned + worth + rewards.back_to_back * chain.back_to_back
        value += rewards.held_t if hold == "T" else rewards.held_i if hold == "I" else 0
        earned += worth * rewards.on_the_way // 100
        moves += (Move(held, piece, spin),)
        return Line(value, earned, moves, bits, hold, used, chain, grey, lines, dug, ended)
