"""A beam search over the pieces in sight. All values are integers, so its answers repeat."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple, Protocol

from blocks_tk.coach.bot.evaluation import (
    LOST,
    WHOLE,
    Candidate,
    Rewards,
    Weights,
    evaluator,
    weights_for,
)
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.lockstep import Inquiry, alone
from blocks_tk.coach.bot.network import PREVIEWS, context_inputs, stack_inputs
from blocks_tk.coach.bot.routes import Routes, safe_height
from blocks_tk.model.garbage import Garbage
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.pieces import KINDS, Move, Spin
from blocks_tk.model.position import dig, playable, settle_garbage, swapped
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD, Chain, Clear, Scoring

SPARED_PIECE = 150  # the worth of reaching the goal one piece sooner
_NARROW = 12
_WIDEST_BLIND = 6  # with no previews, each move is followed by all seven kinds
_DEEPEST = 16

_Rows = tuple[int, ...]  # that a move cleared
_playable = lru_cache(1024)(playable)


class Budget(NamedTuple):
    positions: int  # how many the search goes on from
    depth: int  # in pieces, if so many are in sight
    widest: int = _NARROW  # the most positions at any one depth


FULL = Budget(positions=24, depth=5)


class SearchState(NamedTuple):
    """All of a position but its stack."""

    hold: str
    pieces: str  # those still in sight
    chain: Chain
    grey: int
    lines: int
    dug: int
    waiting: int
    risen: int = 0  # rows of garbage that have risen, under the stack that the search works on


class Node(NamedTuple):
    """Some moves, and the position that they lead to."""

    value: int  # higher is better; one sealed hole costs `Weights.hole`
    earned: int  # the part of the value that later moves keep
    moves: tuple[Move, ...]
    bits: int
    state: SearchState
    ended: bool = False  # by a top-out or at the goal

    @property
    def lost(self) -> bool:
        return self.value < LOST // 2


class Transition(NamedTuple):
    """What a move leads to, wherever exactly its piece lies."""

    state: SearchState
    reward: int
    bonus: int  # for what the state has in store
    won: bool


class Bot(Protocol):
    """Chooses moves. A bot may be sent to another process, so it must be small and picklable."""

    def suggest(self, sight: VisibleState) -> Node | None:
        """The best line whose first move can be made in time, if there is any move."""


class BeamBot(NamedTuple):
    """Our plain bot, for the rules and the aim of `game`."""

    game: Setup | GameRecord
    budget: Budget = FULL
    aim: Aim | None = None  # in place of the game's

    def suggest(self, sight: VisibleState) -> Node | None:
        return self.search(sight).best(self.budget)

    def search(self, sight: VisibleState) -> "Search":
        rules = self.game.rules
        return Search(rules, weights_for(rules, self.aim or self.game.aim), sight)


class Search:
    thorough = False  # whether later moves may cover two cells, as a donation does

    def __init__(self, rules: Rules, weights: Weights, sight: VisibleState) -> None:
        self.rules, self.sight, self.weights = rules, sight, weights
        # The network is told of waiting garbage itself. Without one, that counts as height.
        calm = sight._replace(waiting=0)
        self.safe_height = safe_height(rules, calm if weights.network else sight)
        self.evaluator = evaluator(rules, weights.stack, self.safe_height, self.thorough)
        self.scales = _scales(weights.discount)  # of a reward, by the moves that come before it
        self._routes = Routes(rules, sight)
        self._scored = _scorer(rules.scoring, weights.play)
        self._steps: dict[tuple[object, ...], Transition] = {}
        waiting = sight.waiting if weights.network else 0
        state = SearchState(
            sight.hold, sight.pieces, sight.chain, sight.grey, sight.lines, sight.dug, waiting
        )
        self.root = Node(0, 0, (), sight.bits, state)

    def best(self, budget: Budget = FULL) -> Node | None:
        """The best line whose first move the gravity allows."""
        return alone(self.seeking(budget))

    def seeking(self, budget: Budget) -> Inquiry[Node | None]:
        """`best`, as an inquiry that can run beside others."""
        if budget.widest > _NARROW:  # finding the keys for so many first moves is seldom needed
            best = yield from self.deepening((yield from self.expanding(())), budget)
            if best is None or self.is_playable(best.moves[0]):
                return best
        first_moves = yield from self.expanding(())
        in_time = (node for node in first_moves if self.is_playable(node.moves[0]))
        return (yield from self.deepening(in_time, budget))

    def first_moves(self) -> Iterable[Node]:
        """Every placement, the best looking first."""
        return alone(self.expanding(()))

    def expanding(self, beam: Sequence[Node]) -> Inquiry[Iterable[Node]]:
        """The nodes one move deeper, the best first. Equal ones keep the order of their making.

        An empty beam stands for the root, from which every placement is tried.
        """
        yield from ()
        nodes = (node for parent in beam for node in self._children(parent))
        return sorted(nodes if beam else self._placements(), key=attrgetter("value"), reverse=True)

    def _placements(self) -> list[Node]:
        rules, sight = self.rules, self.sight
        after_clear, instant = sight.chain.combo > 0, rules.is_instant(sight.lines)
        return [
            self.after(move._replace(held=held))
            for held, kind in self.choices(self.root)
            for move in reachable(rules, sight.bits, kind, after_clear=after_clear, instant=instant)
        ]

    def after(self, *moves: Move, start: Node | None = None) -> Node:
        """Where exactly these moves lead, with no look ahead."""
        node = start or self.root
        for piece, spin, held in moves:
            node = self.extended(node, held, self.evaluator.candidate(node.bits, piece, spin))
        return node

    def following(
        self, moves: Sequence[Move], budget: Budget, *others: Sequence[Move]
    ) -> Inquiry[Node]:
        """The best line that starts with `moves[0]`.

        The later `moves` stay in the beam however they look, as do `others` that start alike.
        """
        first, guides = self.after(moves[0]), []
        for line in (moves, *others):
            node = first
            for move in line[1 : self.depth(budget)]:
                if not node.ended:
                    guides.append(node := self.after(move, start=node))
        return (yield from self.deepening([first], budget, guides)) or first

    def depth(self, budget: Budget) -> int:
        return min(budget.depth, len(self.sight.pieces))

    def deepening(
        self, first_moves: Iterable[Node], budget: Budget, guides: Sequence[Node] = ()
    ) -> Inquiry[Node | None]:
        """The best line that starts with any of the leading `first_moves`.

        Each of `guides` joins the beam at its own depth.
        """
        if not self.rules.previews and budget.depth > 1:
            leading = islice(first_moves, _WIDEST_BLIND)
            return max(map(self._averaged, leading), key=attrgetter("value"), default=None)
        plies = self.depth(budget) - 1
        width = min(budget.positions // plies, budget.widest) if plies else 1
        beam = list(islice(first_moves, width))
        for left in reversed(range(plies if beam else 0)):
            found: dict[tuple[int, str], Node] = {}
            for node in (yield from self.expanding(beam)):
                found.setdefault((node.bits, node.state.hold), node)
                if len(found) == (width if left else 1):
                    break
            depth = plies - left + 1
            beam = [*found.values(), *(node for node in guides if len(node.moves) == depth)]
        return max(beam, key=attrgetter("value"), default=None)

    def is_playable(self, first_move: Move) -> bool:
        return self._routes.to(first_move) is not None

    def choices(self, node: Node) -> list[tuple[bool, str]]:
        may_hold = Action.HOLD in self.rules.actions if node.moves else self.sight.may_hold
        return _playable(node.state.hold, node.state.pieces[:2], may_hold)

    def step(
        self, state: SearchState, held: bool, kind: str, rows: _Rows, spin: Spin, perfect: bool
    ) -> Transition:
        key = state, held, kind, rows, spin, perfect
        if known := self._steps.get(key):
            return known
        rules = self.rules
        hold, pieces, chain, grey, lines, dug, waiting, risen = state
        if held:
            hold, pieces = swapped(hold, pieces)
        greys, grey = dig(grey, rows)
        clear, chain, reward = self._scored(
            chain, kind, len(rows), spin, perfect and not risen, greys
        )
        if waiting:
            garbage, _sent, holes = settle_garbage(rules, Garbage(0, (waiting,)), clear, grey)
            waiting, risen = garbage.rows, risen + len(holes)
        lines, dug = lines + len(rows), dug + greys
        state = SearchState(hold, pieces[1:], chain, grey, lines, dug, waiting, risen)
        won = rules.goal.is_met(lines, dug)
        return self._steps.setdefault(key, Transition(state, reward, self.bonus(state), won))

    def extended(
        self, node: Node, held: bool, candidate: Candidate, value: int | None = None
    ) -> Node:
        """The node after one more move. `value` is its value unless it ends, if already known."""
        worth, bits, rows, piece, spin = candidate
        state, reward, bonus, won = self.step(node.state, held, piece.kind, rows, spin, not bits)
        depth = len(node.moves)
        earned = node.earned + reward * self.scales[depth] // WHOLE
        if ended := won or worth == LOST or self._is_blocked(bits, state, bool(rows)):
            worth = SPARED_PIECE if won else LOST
            value = earned + bonus + worth
        elif value is None:
            outlook = worth + bonus + self._correction(bits, worth, state)
            value = earned + outlook * self.scales[depth + 1] // WHOLE
        earned += worth * self.weights.play.on_the_way * self.scales[depth + 1] // (100 * WHOLE)
        return Node(value, earned, (*node.moves, Move(piece, spin, held)), bits, state, ended)

    def stranded(self, node: Node) -> Node:
        """What follows a node with no moves. A later top-out is better, as is an earlier win."""
        if not node.ended:
            return node._replace(value=LOST, ended=True)
        return node._replace(value=node.value + (LOST if node.lost else SPARED_PIECE))

    def bonus(self, state: SearchState) -> int:
        rewards = self.weights.play
        held = rewards.held_t if state.hold == "T" else rewards.held_i if state.hold == "I" else 0
        return held + rewards.back_to_back * state.chain.back_to_back

    def context(self, state: SearchState) -> list[int]:
        hold, pieces, chain, _grey, _lines, _dug, waiting, risen = state
        return context_inputs(self.rules, hold, pieces[:PREVIEWS], chain, waiting + risen)

    def _correction(self, bits: int, worth: int, state: SearchState) -> int:
        if not self.weights.network:
            return 0
        stack = stack_inputs(self.rules.geometry, bits, self.evaluator.counter.measure(bits), worth)
        return self.weights.network.value(stack + self.context(state))

    def _is_blocked(self, bits: int, state: SearchState, after_clear: bool) -> bool:
        raised = bits << state.risen * self.rules.geometry.stride
        kind = state.pieces[:1]
        return bool(kind) and self.evaluator.blocked_out(raised, kind, after_clear)

    def _children(self, node: Node) -> list[Node]:
        choices = () if node.ended else self.choices(node)
        children = [child for held, kind in choices for child in self._placed(node, held, kind)]
        return children or [self.stranded(node)]

    def _placed(self, node: Node, held: bool, kind: str) -> list[Node]:
        # Without clutch a clear changes no place, so one remembered shortlist serves both cases.
        after_clear = self.rules.clutch and node.state.chain.combo > 0
        instant = self.rules.is_instant(node.state.lines)
        candidates = self.evaluator.shortlist(node.bits, kind, after_clear, instant)
        return [self.extended(node, held, candidate) for candidate in candidates]

    def _averaged(self, node: Node) -> Node:
        """`node`, valued by the mean of the best that each kind of next piece allows."""
        if node.ended:
            return self.stranded(node)
        hold, total = node.state.hold, 0
        from_hold = self._placed(node, True, hold) if hold else []
        for kind in KINDS:
            blocked = self.evaluator.blocked_out(node.bits, kind, node.state.chain.combo > 0)
            options = [] if blocked else self._placed(node, False, kind) + from_hold
            total += max((option.value for option in options), default=LOST)
        return node._replace(value=total // len(KINDS))


@lru_cache(4)
def _scorer(scoring: Scoring, rewards: Rewards) -> Callable[..., tuple[Clear, Chain, int]]:
    """What a lock scores, the chain after it, and its reward. Few cases make up most locks."""

    @lru_cache(4096)
    def scored(
        chain: Chain, kind: str, lines: int, spin: Spin, perfect: bool, dug: int
    ) -> tuple[Clear, Chain, int]:
        clear, chain = scoring.judge(chain, 1 - scoring.level_offset, lines, spin, perfect, dug > 0)
        reward = rewards.points * clear.points // 100 + rewards.attack * clear.attack
        if lines:
            reward += rewards.line * lines + rewards.dug * dug + rewards.combo * clear.combo
            reward += rewards.burn * (lines < QUAD and not (spin or perfect))
        return clear, chain, reward + rewards.wasted_t * (kind == "T" and not (lines and spin))

    return scored


@cache
def _scales(discount: int) -> list[int]:
    return [WHOLE * discount**moves // WHOLE**moves for moves in range(_DEEPEST)]
