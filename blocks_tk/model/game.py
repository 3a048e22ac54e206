"""One player's game in time."""

from collections.abc import Sequence
from copy import copy

from blocks_tk.model import position as moves
from blocks_tk.model.clock import MS, NEVER, check_ms, whole_ms
from blocks_tk.model.events import Cue, Event, Locked
from blocks_tk.model.falling import FallingPiece
from blocks_tk.model.grid import EMPTY, Grid
from blocks_tk.model.inputs import QUARTER_TURNS, REPEATING, STEPS, Action, Handling
from blocks_tk.model.pieces import Piece
from blocks_tk.model.position import Position
from blocks_tk.model.repeat import AutoShift, Repeater
from blocks_tk.model.rules import RepeatRates, Rules

_HARD_DROP_GUARD = 100 * MS


class Model:
    """A game that moves only when told to. Each call returns the events that it caused.

    >>> from blocks_tk import MODERN
    >>> game = Model(MODERN, queue="I", board=["XXX....XXX", "XXXXXXXXX."])
    >>> events = game.tap(Action.HARD_DROP)
    >>> game.lines, game.rows()[-1]
    (1, 'XXXXXXXXX.')
    """

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        queue: str = "",
        board: Sequence[str] = (),
        handling: Handling | None = None,
    ) -> None:
        position = moves.opening(rules, seed, queue, board)
        handling = Handling() if handling is None else handling
        if not isinstance(handling, Handling):
            raise ValueError(f"handling must be a Handling, not {handling!r}")
        self.rules = rules
        self.pressed: frozenset[Action] = frozenset()
        self.keys = 0
        self._handling = Handling() if rules.pace else handling
        self._pace = rules.pace or RepeatRates(
            handling.das * MS, handling.arr * MS, handling.soft_drop * MS
        )
        self._shift, self._soft_drop = AutoShift(self._pace), Repeater()
        self._now = self._guard_until = 0
        self._end_at = rules.countdown + rules.goal.time
        self._garbage_at = rules.countdown + (rules.garbage.every or NEVER)
        self.load(position)

    # What can be seen

    @property
    def piece(self) -> Piece | None:
        """The piece in play: None before the first, during an entry delay, and at the end."""
        return self._falling.piece if self._falling else None

    @property
    def score(self) -> int:
        unbanked = 0 if self.rules.scoring.unbroken_drop else self._drop_points
        return self.position.tally.score + unbanked

    @property
    def lines(self) -> int:
        return self.position.tally.lines

    @property
    def level(self) -> int:
        return self.rules.levels.at(self.position.tally.lines)

    @property
    def previews(self) -> str:
        first = 1 if self._falling else 0
        return self.position.queue.pieces[first : first + self.rules.previews]

    @property
    def ms(self) -> int:
        """The game's clock, which is negative during a countdown and stops at the end."""
        return whole_ms(self._now - self.rules.countdown)

    def rows(self) -> list[str]:
        """The locked cells of the whole grid, top-down."""
        board, geometry = self.position.grid.board(), self.rules.geometry
        return [EMPTY * geometry.width] * (geometry.height - len(board)) + board

    def can_move(self, action: Action) -> bool:
        """Whether the piece in play has room for one step of a shift or of a soft drop."""
        piece, step = self.piece, (STEPS[action], 0) if action in STEPS else (0, -1)
        return bool(piece and self.rules.geometry.shifted(self.position.grid.bits, piece, *step))

    def acts_while_held(self, action: Action) -> bool:
        """Whether a key that is already down when play begins should count as pressed."""
        if action is Action.HOLD or action in QUARTER_TURNS:
            handling = self._handling
            initial = handling.initial_hold if action is Action.HOLD else handling.initial_rotation
            return initial and not self._falling
        return action in REPEATING

    def wait(self) -> int | None:
        """Milliseconds until something happens by itself, if anything will."""
        due = self._next_due()
        return None if due >= NEVER else whole_ms(due - self._now)

    # What can be done

    def advance(self, ms: int) -> list[Event]:
        check_ms(ms)
        return self._run_until(self._now + ms * MS)

    def press(self, action: Action) -> list[Event]:
        if _checked(action) in self.pressed or action not in self.rules.actions or self.over:
            return []
        self.pressed |= {action}
        self.keys += 1
        if action in STEPS:
            self._press_direction(STEPS[action])
        elif action is Action.SOFT_DROP:
            self._press_soft_drop()
        elif falling := self._falling:
            if action is Action.HARD_DROP:
                self._hard_drop(falling)
            elif action is Action.HOLD:
                self._hold()
            else:
                falling.presses += 1
                if falling.turn(QUARTER_TURNS[action], self._now):
                    self._moved(Cue.TURNED)
                    self._cut_auto_shift()
        return self._run_until(self._now)

    def release(self, action: Action) -> list[Event]:
        if _checked(action) not in self.pressed:
            return []
        self.pressed -= {action}
        if action in STEPS:
            self._shift.release(STEPS[action], self._now)
        elif action is Action.SOFT_DROP:
            self._soft_drop.set(NEVER)
            self._update_freeze()
            if self.rules.scoring.unbroken_drop:
                self._drop_points = 0
        else:
            return []  # no timer depends on the other keys
        return self._run_until(self._now)

    def tap(self, action: Action) -> list[Event]:
        """Press and release in no time."""
        return self.press(action) + self.release(action)

    def load(self, position: Position) -> None:
        """Go on from `position` with a fresh piece. The clock and held keys stay as they are."""
        self.position = self.before = position
        self.over = self.won = self.hold_used = False
        self._after_clear = position.chain.combo > 0
        self._events: list[Event] = []
        self._falling: FallingPiece | None = None
        self._drop_points = 0
        self._spawn_at = max(self._now, self.rules.countdown)
        self._run_until(self._now)

    def receive(self, rows: int) -> None:
        """Queue an opponent's attack."""
        self.position = self.position._replace(garbage=self.position.garbage.received(rows))

    def give_up(self) -> list[Event]:
        if not self.over:
            self._end(Cue.TOPPED_OUT)
        return self._run_until(self._now)

    def copy(self) -> "Model":
        twin = copy(self)
        twin._shift, twin._soft_drop = copy(self._shift), copy(self._soft_drop)
        twin._falling, twin._events = copy(self._falling), []
        return twin

    # Timers

    def _next_due(self) -> int:
        if self.over:
            return NEVER
        falling = self._falling
        own = min(falling.fall_at, falling.lock_at) if falling else self._spawn_at
        return min(own, self._shift.due, self._soft_drop.due, self._garbage_at, self._end_at)

    def _run_until(self, target: int) -> list[Event]:
        while not self.over and (due := self._next_due()) <= target:
            self._now = due
            self._fire()
        if not self.over:
            self._now = target
        events, self._events = self._events, []
        return events

    def _fire(self) -> None:
        """Run one timer. Those due together go in this order."""
        now, falling = self._now, self._falling
        if falling and falling.lock_at <= now:
            self._lock(falling)
        elif self._shift.due <= now:
            self._shift.set(now + self._pace.arr)
            self._step(self._shift.step, on_press=False)
        elif self._soft_drop.due <= now:
            self._soft_step()
        elif falling and falling.fall_at <= now:
            if falling.fall(now):
                self._moved()
            else:
                self._lock(falling)
        elif not falling and self._spawn_at <= now:
            self._spawn()
        elif self._garbage_at <= now:
            self._add_garbage()
        else:
            self._end(Cue.FINISHED)

    def _add_garbage(self) -> None:
        """No more rows wait than the grid can hold, however long a piece is left hanging."""
        self._garbage_at += self.rules.garbage.every
        if self.position.garbage.rows < self.rules.geometry.height:
            self.receive(1)

    # Moves

    def _moved(self, cue: Cue | None = None) -> None:
        """The piece is somewhere new, so a held key that was blocked may work again."""
        self._shift.wake(self._now)
        self._soft_drop.wake(self._now)
        if cue:
            self._events.append(cue)

    def _cut_auto_shift(self) -> None:
        if cut := self._handling.das_cut:
            self._shift.postpone(self._now, cut * MS)

    def _press_direction(self, step: int) -> None:
        if self._falling:
            self._falling.presses += 1
        if self._shift.press(step, self._now):
            self._step(step, on_press=True)

    def _step(self, step: int, *, on_press: bool) -> None:
        if self._falling and self._falling.shift(step, self._now):
            self._moved(Cue.SHIFTED)
        else:
            self._shift.blocked(self._now, on_press=on_press)

    def _press_soft_drop(self) -> None:
        self._update_freeze()
        if self._falling or not self.rules.soft_drop_exclusive:
            self._soft_step()

    def _soft_step(self) -> None:
        rules, falling = self.rules, self._falling
        if falling and falling.fall(self._now, restart_gravity=rules.soft_drop_is_gravity):
            self._drop_points += rules.scoring.soft_drop_points
            self._soft_drop.set(self._now + self._pace.soft_drop)
            self._moved()
        elif falling and rules.soft_drop_is_gravity and not rules.lock_delay:
            self._lock(falling)
        else:
            self._soft_drop.sleep(self._now, self._pace.soft_drop)

    def _hard_drop(self, falling: FallingPiece) -> None:
        if self._now >= self._guard_until:
            self._drop_points += falling.drop() * self.rules.scoring.hard_drop_points
            self._lock(falling, hard_drop=True)

    def _hold(self) -> None:
        if not self.hold_used:
            self.position, self.hold_used = moves.hold(self.rules, self.position), True
            self._events.append(Cue.HELD)
            if not self._handling.soft_drop_carries:
                self._soft_drop.set(NEVER)
            self._spawn()

    def _update_freeze(self) -> None:
        between_pieces = self.rules.shift_freezes and not self._falling
        dropping = self.rules.soft_drop_exclusive and Action.SOFT_DROP in self.pressed
        self._shift.freeze(between_pieces or dropping, self._now)

    # From one piece to the next

    def _spawn(self) -> None:
        rules, position = self.rules, self.position
        if not self.hold_used:
            self.before = position
        piece = moves.spawn(rules, position.grid.bits, position.kind, after_clear=self._after_clear)
        if piece is None:
            self._top_out()
        elif self._handling.initial_hold and Action.HOLD in self.pressed and not self.hold_used:
            self._hold()
        else:
            self._enter(piece)

    def _enter(self, piece: Piece) -> None:
        """Put a new piece in play. An initial rotation comes before gravity can move it."""
        rules, bits = self.rules, self.position.grid.bits
        kick, presses = None, 0
        if self._handling.initial_rotation:
            turns = [QUARTER_TURNS[action] for action in self.pressed & QUARTER_TURNS.keys()]
            presses, quarters = len(turns), sum(turns) % 4
            if quarters and (turned := rules.geometry.turned(bits, piece, quarters)):
                piece, kick = turned
        self._falling = falling = FallingPiece(rules, bits, piece, self.level, self._now, kick)
        falling.presses = presses
        if not self.position.tally.pieces:
            falling.fall_at = max(falling.fall_at, rules.first_fall)
        self._update_freeze()
        self._moved(Cue.TURNED if kick else None)
        # A direction that is held through the countdown is meant for the first piece.
        is_first = self._now == rules.countdown and not self.position.tally.pieces
        if rules.cuts_first_piece or not is_first:
            self._cut_auto_shift()

    def _lock(self, falling: FallingPiece, *, hard_drop: bool = False) -> None:
        rules, piece, level = self.rules, falling.piece, self.level
        outcome = moves.lock(rules, self.position, piece, falling.spin, self._drop_points)
        self._events.append(
            Locked(self.ms, self.before, self.hold_used, piece, outcome, hard_drop, falling.presses)
        )
        self.position, self._falling = outcome.position, None
        self._after_clear = bool(outcome.rows)
        self._drop_points, self.hold_used, self._spawn_at = 0, False, self._now
        if not hard_drop:
            self._guard_until = self._now + _HARD_DROP_GUARD
        if rules.soft_drop_exclusive or not self._handling.soft_drop_carries:
            self._soft_drop.set(NEVER)
        level_after = self.level if outcome.rows else level
        if level_after > level:
            self._events.append(Cue.LEVELLED_UP)
        tally = self.position.tally
        if rules.goal.is_met(tally.lines, tally.dug):
            self._end(Cue.FINISHED)
        elif outcome.topped_out or tally.pieces >= rules.most_pieces:
            self._top_out()
        elif wait := rules.entry_time(level_after, self._now, piece.y, len(outcome.rows)):
            self._spawn_at += wait
            self._update_freeze()
        else:
            self._spawn()

    def _top_out(self) -> None:
        if self.rules.endless:
            self._events.append(Cue.TOPPED_OUT)
            self.position = self.position._replace(grid=Grid())
            self.before = self.before._replace(grid=Grid())
            self._spawn()
        else:
            self._end(Cue.TOPPED_OUT)

    def _end(self, cue: Cue) -> None:
        self.over, self.won, self._falling = True, cue is Cue.FINISHED, None
        self._events.append(cue)


def ms_until_lock(model: Model) -> int | None:
    """What is left of the lock delay, if the piece is resting."""
    lock_at = model._falling.lock_at if model._falling else NEVER
    return whole_ms(lock_at) - whole_ms(model._now) if lock_at < NEVER else None


def _checked(action: Action) -> Action:
    if not isinstance(action, Action):
        raise ValueError(f"action must be an Action, not {action!r}")
    return action
