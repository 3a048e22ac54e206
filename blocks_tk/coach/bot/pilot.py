"""The bot's hands: it plays by the same presses as a person, so its games are ordinary replays."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.routes import Router, Routes, RouteStep, tap_ms
from blocks_tk.coach.bot.search import Bot
from blocks_tk.coach.worker import Job, Worker
from blocks_tk.model.clock import MS
from blocks_tk.model.drill import Drill
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import STEPS, Action, Inputs
from blocks_tk.model.modes import BOT, Setup, piece_ms_at
from blocks_tk.model.pieces import Move, Piece, Spin
from blocks_tk.model.position import Position
from blocks_tk.model.solo import Game

BRISK_MS = 500  # for each piece; a bot that has no more than this never dawdles
_POLL_MS = 5
_IDLE_MS = 250
_MOST_PLANS = 4  # for one piece; after that it is dropped where it is
_MOST_EARLY = 2  # pieces by which a bot may be ahead of a set pace and still wait for it


class Plan(NamedTuple):
    move: Move
    keys: tuple[RouteStep, ...]
    doubt: float = 0  # how hard the choice was, from 0 to 1


Planner = Callable[[VisibleState], Plan | None]
"""It chooses a move and its keys. It may be sent to another process."""


def _plan(setup: Setup, bot: Bot, sight: VisibleState) -> Plan | None:
    """The bot's move with its keys, if there is one."""
    line = bot.suggest(sight)
    return line and Plan(line.moves[0], Routes(setup.rules, sight).to(line.moves[0]) or ())


def _draft_then_plan(planner: Planner, sight: VisibleState) -> Iterator[Plan]:
    """A job for the worker. The draft ignores the previews, so it is ready if time runs out."""
    for pieces in dict.fromkeys((sight.pieces[:1], sight.pieces)):
        if plan := planner(sight._replace(pieces=pieces)):
            yield plan


class Pilot:
    """Plays one side of a game. It checks where each key led, and thinks again if need be."""

    def __init__(
        self, setup: Setup, player: int, bot: Bot, piece_ms: int, worker: Worker | None = None
    ) -> None:
        """Without a `worker`, the bot thinks in this process.

        In an opponent's seat, the setup's `pace` takes the place of `piece_ms`.
        """
        pace = setup.options["pace"] if BOT in setup.spec.seats[player : player + 1] else 0
        if pace:
            piece_ms = piece_ms_at(pace)
        self._most_early_ms = _MOST_EARLY * piece_ms if pace else 0
        self._setup, self._player, self._worker = setup, player, worker
        self._bot, self._piece_ms = bot, piece_ms
        # A slower bot spends its spare time as a person does: looking first, then tapping slowly.
        spare_ms = max(piece_ms - BRISK_MS, 0)
        self._look_ms, self._tap_ms = spare_ms // 3, tap_ms(setup.rules) + spare_ms // 12
        self._before: Position | None = None  # of the move in hand
        self._ahead: Position | None = None  # thought about before its piece appeared
        self._job: Job[Plan] | None = None
        self._draft: Plan | None = None  # the job's latest answer
        self._move: Move | None = None
        self._keys: deque[RouteStep] = deque()
        self._last: RouteStep | None = None
        self._plans = self._key_at = self._hurry_at = 0
        self._drop_at: int | None = None
        if worker:
            worker.start()

    def inputs(self, game: Game) -> Inputs:
        """The presses and releases that are due. Raises `Refusal` if the worker fails."""
        model = game.players[self._player]
        releases = [(action, False) for action in sorted(model.pressed)]
        piece = model.piece
        if self._can_think_ahead(game) and self._submit(model, game.now):
            self._ahead = model.position
        if piece is None or game.over or game.between_rounds:
            return releases
        if model.before is not self._before:
            self._begin(model, piece, game.now)
        if game.now < self._key_at:
            return []
        if _must_hold_blind(model):
            self._stop_thinking()
            return releases + _tap(Action.HOLD)
        if self._last and not _arrived(piece, self._last):
            if self._last.held and model.can_move(self._last.action):
                return [] if releases else [(self._last.action, True)]
            self._move = None
        if self._move and not self._keys and not self._over_target(model, piece, self._move):
            self._move = None
        self._last = None
        if self._move is None and self._plans < _MOST_PLANS:
            plan = self._think(game, model, piece)
            return releases + (self._adopt(model, plan, game.now) if plan else [])
        if self._move and self._keys:
            return releases + self._press(model, game.now)
        return self._drop(model, game.now, releases)

    def wait(self, game: Game) -> int:
        """Milliseconds until `inputs` may have something to do."""
        model = game.players[self._player]
        if self._can_think_ahead(game):
            return min(_POLL_MS, game.wait() or _POLL_MS)
        if model.piece is None or game.over or game.between_rounds:
            return game.wait() or _IDLE_MS
        if model.before is not self._before:
            return 1
        if game.now < self._key_at:
            due = self._key_at - game.now
        elif self._last and _arrived(model.piece, self._last):
            due = 1
        elif model.pressed:
            due = 1 if _only_waits(model) else _IDLE_MS
        elif self._move and not self._keys and _only_waits(model):
            due = _IDLE_MS
        else:
            due = _POLL_MS if self._move is None or self._keys else (self._drop_at or 0) - game.now
        return max(1, min(due, model.wait() or due))

    def _can_think_ahead(self, game: Game) -> bool:
        """Whether a countdown or an entry delay is running that the worker has not yet used."""
        model = game.players[self._player]
        between_pieces = model.piece is None and not (model.over or game.between_rounds)
        return bool(self._worker) and between_pieces and not self._thought_of(model.position)

    def _thought_of(self, position: Position) -> bool:
        """Whether the worker was asked about this position ahead, whatever garbage came since."""
        ahead = self._ahead
        return ahead is not None and (ahead.grid, ahead.queue) == (position.grid, position.queue)

    def _begin(self, model: Model, piece: Piece, now: int) -> None:
        if not self._thought_of(model.before):
            self._stop_thinking()
        self._before, self._ahead, self._move, self._last = model.before, None, None, None
        left = _ms_to_lock(model, piece)
        self._plans, self._hurry_at = 0, now + left * 2 // 3
        self._key_at = now + min(self._look_ms, left // 2)
        # Time lost on a long route is made up on the next pieces, but not after a break.
        pace = self._piece_ms
        late = 0 if self._drop_at is None else now - self._drop_at
        self._drop_at = now + pace - (min(late, pace * 3 // 4) if 0 < late < 2 * pace else 0)
        if late < 0:  # The last piece landed and locked by itself, so this one waits longer.
            self._drop_at += min(-late, self._most_early_ms)

    def _think(self, game: Game, model: Model, piece: Piece) -> Plan | None:
        if isinstance(game, Drill):
            target = game.targets[0]
            keys = Router(model.rules, 0, piece, model.level).route(target, Spin.NONE)
            return Plan(Move(target), keys or ())
        if self._worker is None:
            self._plans += 1
            planner, sight = self._question(model, game.now)
            return planner(sight)
        if self._job is None:
            self._submit(model, game.now)
            return None
        if plans := self._job.poll():
            self._draft = plans[-1]
        plan = self._draft
        if self._job.done or (plan and game.now >= self._hurry_at):
            self._plans += 1
            self._stop_thinking()
            return plan
        return None

    def _question(self, model: Model, now: int) -> tuple[Planner, VisibleState]:
        return partial(_plan, self._setup, self._bot), sight_of(model, now)

    def _submit(self, model: Model, now: int) -> bool:
        """Set the worker to think about this position, unless another pilot is using it."""
        self._stop_thinking()
        if self._worker and not self._worker.busy:
            self._job = self._worker.submit(_draft_then_plan, *self._question(model, now))
        return self._job is not None

    def _stop_thinking(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._draft = None

    def _adopt(self, model: Model, plan: Plan, now: int) -> Inputs:
        self._move, self._keys = plan.move, deque(plan.keys)
        return (_tap(Action.HOLD) if plan.move.held else []) + self._press(model, now)

    def _press(self, model: Model, now: int) -> Inputs:
        """The next keys, up to the first that takes time."""
        inputs: Inputs = []
        while self._keys:
            key = self._last = self._keys.popleft()
            if key.held:
                return [*inputs, (key.action, True)]
            inputs += _tap(key.action)
            if key.action in STEPS:
                # However slow the bot is, its next key must come well within the lock delay.
                half_lock_ms = model.rules.lock_time(model.level) // MS // 2
                self._key_at = now + min(self._tap_ms, half_lock_ms or self._tap_ms)
                break
        return inputs

    def _drop(self, model: Model, now: int, releases: Inputs) -> Inputs:
        if Action.HARD_DROP in model.rules.actions:
            return releases + (_tap(Action.HARD_DROP) if now >= (self._drop_at or 0) else [])
        if _only_waits(model):  # a key still held would also drop the next piece
            return releases
        return [] if Action.SOFT_DROP in model.pressed else [*releases, (Action.SOFT_DROP, True)]

    @staticmethod
    def _over_target(model: Model, piece: Piece, move: Move) -> bool:
        geometry = model.rules.geometry
        landed = geometry.dropped(model.position.grid.bits, piece)
        return geometry.mask(landed) == geometry.mask(move.piece)


def sight_of(model: Model, now: int) -> VisibleState:
    sight = VisibleState.of(model.rules, model.position, not model.hold_used)
    return sight._replace(piece=model.piece, now=now)


def _ms_to_lock(model: Model, piece: Piece) -> int:
    """How long a new piece stays in play if no key is pressed."""
    rules, level = model.rules, model.level
    rows = piece.y - rules.geometry.dropped(model.position.grid.bits, piece).y
    return (rows * rules.fall_time(level) + rules.lock_time(level)) // MS


def _must_hold_blind(model: Model) -> bool:
    """With no previews the search never fills an empty hold, since it cannot see what comes."""
    rules = model.rules
    return Action.HOLD in rules.actions and not (rules.previews or model.position.hold)


def _tap(action: Action) -> Inputs:
    return [(action, True), (action, False)]


def _arrived(piece: Piece, key: RouteStep) -> bool:
    low_enough = key.action is not Action.SOFT_DROP or piece.y <= key.piece.y
    return low_enough and (piece.turn, piece.x) == (key.piece.turn, key.piece.x)


def _only_waits(model: Model) -> bool:
    """Whether the piece in play has landed where no key can lock it."""
    return not (model.can_move(Action.SOFT_DROP) or model.rules.soft_drop_is_gravity)
