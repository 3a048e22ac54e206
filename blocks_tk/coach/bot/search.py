"""A beam search over the pieces in sight. All values are integers, so its answers repeat."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from blocks_tk.coach.bot.evaluation import LOST, Candidate, evaluator
from blocks_tk.coach.bot.interface import Line, Sight
from blocks_tk.coach.bot.routes import Routes, safe_height
from blocks_tk.coach.bot.weights import Weights, weights_for
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import KINDS, Move
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD, Chain, Clear

_SPARED_PIECE = 150  # the worth of reaching the goal one piece sooner
_WIDEST = 12
_WIDEST_BLIND = 6  # with no previews, each move is followed by all seven kinds


class Budget(NamedTuple):
    positions: int  # how many the search goes on from
    depth: int  # in pieces, if so many are in sight


FULL = Budget(positions=24, depth=5)


_FOR_ONE_MOVE = Budget(positions=20, depth=5)


class BeamBot(NamedTuple):
    """Our own bot, for the rules and the aim of `game`."""

    game: Setup | GameRecord
    budget: Budget = FULL
    aim: Aim | None = None  # in place of the game's

    def suggest(self, sight: Sight) -> Line | None:
        search = self.search(sight)
        best = search.best(self.budget)
        return best and search.line(best)

    def value(self, sight: Sight, moves: Sequence[Move]) -> Line:
        search = self.search(sight)
        first, depth = search.after(moves[0]), search.depth(_FOR_ONE_MOVE)
        nodes = [search.deepened([first], _FOR_ONE_MOVE) or first]
        if len(moves) >= depth > 1:
            nodes.append(search.after(*moves[:depth]))
        return search.line(max(nodes, key=attrgetter("value")))

    def search(self, sight: Sight) -> "Search":
        rules = self.game.rules
        return Search(rules, weights_for(rules, self.aim or self.game.aim), sight)


class Node(NamedTuple):
    """Some moves, and the position that they lead to."""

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
    def __init__(self, rules: Rules, weights: Weights, sight: Sight) -> None:
        self.rules, self.sight, self.rewards = rules, sight, weights.play
        self.evaluator = evaluator(rules, weights.stack, safe_height(rules, sight))
        self._hole = weights.hole
        self._routes = Routes(rules, sight)
        self._root = Node(
            0, 0, (), sight.bits, sight.hold, 0, sight.chain, sight.grey, sight.lines, sight.dug
        )

    def line(self, node: Node) -> Line:
        return Line(node.moves, node.value / self._hole, node.lost)

    def best(self, budget: Budget = FULL) -> Node | None:
        """The best way on whose first move the gravity allows."""
        playable = (node for node in self.first_moves() if self.is_playable(node.moves[0]))
        return self.deepened(playable, budget)

    def first_moves(self) -> list[Node]:
        """Every placement, the best looking first."""
        rules, sight = self.rules, self.sight
        after_clear, instant = sight.chain.combo > 0, rules.is_instant(sight.lines)
        lines = [
            self.after(move._replace(held=held))
            for held, kind in self._choices(self._root, sight.may_hold)
            for move in reachable(rules, sight.bits, kind, after_clear=after_clear, instant=instant)
        ]
        return sorted(lines, key=attrgetter("value"), reverse=True)

    def after(self, *moves: Move) -> Node:
        """Where exactly these moves lead, with no look ahead."""
        node = self._root
        for piece, spin, held in moves:
            node = self._extended(node, held, self.evaluator.candidate(node.bits, piece, spin))
        return node

    def depth(self, budget: Budget) -> int:
        return min(budget.depth, len(self.sight.pieces))

    def deepened(self, first_moves: Iterable[Node], budget: Budget) -> Node | None:
        """The best way to go on from any of the leading `first_moves`."""
        if not self.rules.previews and budget.depth > 1:
            leading = islice(first_moves, _WIDEST_BLIND)
            return max(map(self._averaged, leading), key=attrgetter("value"), default=None)
        plies = self.depth(budget) - 1
        width = min(budget.positions // plies, _WIDEST) if plies else 1
        beam = list(islice(first_moves, width))
        for _ in range(plies):
            found: dict[tuple[int, str], Node] = {}
            for parent in beam:
                for node in self._continuations(parent):
                    rival = found.get((node.bits, node.hold))
                    if rival is None or node.value > rival.value:
                        found[node.bits, node.hold] = node
            beam = sorted(found.values(), key=attrgetter("value"), reverse=True)[:width]
        return beam[0] if beam else None

    def is_playable(self, first_move: Move) -> bool:
        return self._routes.to(first_move) is not None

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

    def _choices(self, node: Node, may_hold: bool) -> Iterator[tuple[bool, str]]:
        coming = self.sight.pieces[node.used : node.used + 2]
        if coming:
            yield False, coming[0]
        other = node.hold or coming[1:]
        if may_hold and other and other != coming[:1]:
            yield True, other

    def _continuations(self, node: Node) -> list[Node]:
        if node.ended:  # a later top-out is better, and so is an earlier finish
            return [node._replace(value=node.value + (LOST if node.lost else _SPARED_PIECE))]
        return [
            child
            for held, kind in self._choices(node, Action.HOLD in self.rules.actions)
            for child in self._placed(node, held, kind)
        ] or [node._replace(value=LOST, ended=True)]

    def _placed(self, node: Node, held: bool, kind: str) -> list[Node]:
        # Without clutch a clear changes no place, so one remembered shortlist serves both cases.
        after_clear = self.rules.clutch and node.chain.combo > 0
        instant = self.rules.is_instant(node.lines)
        candidates = self.evaluator.shortlist(node.bits, kind, after_clear, instant)
        return [self._extended(node, held, candidate) for candidate in candidates]

    def _averaged(self, node: Node) -> Node:
        """`node`, valued by the mean of the best that each kind of next piece allows."""
        if node.ended:
            return self._continuations(node)[0]
        from_hold = self._placed(node, True, node.hold) if node.hold else []
        total = 0
        for kind in KINDS:
            blocked = self.evaluator.blocked_out(node.bits, kind, node.chain.combo > 0)
            options = [] if blocked else self._placed(node, False, kind) + from_hold
            total += max((option.value for option in options), default=LOST)
        return node._replace(value=total // len(KINDS))

    def _extended(self, node: Node, held: bool, candidate: Candidate) -> Node:
        rules, rewards, pieces = self.rules, self.rewards, self.sight.pieces
        worth, bits, rows, piece, spin = candidate
        _, earned, moves, _, hold, used, chain, grey, lines, dug, ended = node
        if held:
            hold, used = pieces[used : used + 1], used + (not hold)
        used += 1
        first_level = 1 - rules.scoring.level_offset
        greys = sum(y < grey for y in rows) if rows else 0
        clear, chain = rules.scoring.judge(
            chain, first_level, len(rows), spin, not bits, dug=greys > 0
        )
        earned += self._reward(piece.kind, clear, greys)
        grey, lines, dug = grey - greys, lines + len(rows), dug + greys
        if lines >= rules.goal.lines or dug >= rules.goal.dug:
            worth, ended = _SPARED_PIECE, True
        elif worth == LOST or (
            used < len(pieces) and self.evaluator.blocked_out(bits, pieces[used], bool(rows))
        ):
            worth, ended = LOST, True
        value = earned + worth + rewards.back_to_back * chain.back_to_back
        value += rewards.held_t if hold == "T" else rewards.held_i if hold == "I" else 0
        earned += worth * rewards.on_the_way // 100
        moves += (Move(piece, spin, held),)
        return Node(value, earned, moves, bits, hold, used, chain, grey, lines, dug, ended)
