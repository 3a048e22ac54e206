"""One stream played again, with TETR.IO's timing. What a lock does is left to our model."""

from collections.abc import Iterator, Sequence
from math import inf

from blocks_tk.importers.tetrio.document import FRAMES_A_SECOND, Arrival, KeyEvent, StreamEvent
from blocks_tk.importers.tetrio.falling import (
    GRAIN,
    SLOWEST_SOFT_DROP,
    FrameAutoShift,
    FrameFalling,
)
from blocks_tk.importers.tetrio.garbage import GarbageExchange
from blocks_tk.importers.tetrio.options import INSTANT_SOFT_DROP, FrameHandling, Options
from blocks_tk.importers.tetrio.rules import INSTANT_GRAVITY, first_queue, level_gravity, rules_of
from blocks_tk.model import position as moves
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import Grid
from blocks_tk.model.inputs import QUARTER_TURNS, STEPS, Action
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.played_game import Timeline
from blocks_tk.model.position import Outcome, Position

_STEPS_IN_A_SLICE = 256
_HARD_DROP_GUARD = 7  # steps of time, however short each one is
_INSTANT_FALL = 400  # rows a frame
_SOFT_DROP = Action.SOFT_DROP


def ms_at(frames: float) -> int:
    return round(frames * 1000 / FRAMES_A_SECOND)


class FrameGame:
    def __init__(self, options: Options, handling: FrameHandling, seed: int, date: int) -> None:
        """`date` is that of the rules for garbage, in Unix seconds."""
        self.rules, self._options, self._handling = rules_of(options), options, handling
        self.garbage, self._shift = GarbageExchange(options, seed, date), FrameAutoShift(handling)
        self.position = Position(Grid(), first_queue(seed, options.no_szo), self.garbage.shown)
        self.timeline = Timeline(self.position)
        self.moves: list[Locked] = []
        self.holds = self.keys = 0
        self._frame, self._subframe = 0, 0.0
        self._gravity = level_gravity(options, options.startinglevel)
        self._multiplier = options.garbagemultiplier
        self._steady_until = min(
            options.gmargin if options.gincrease else inf,
            options.garbagemargin if options.garbageincrease else inf,
        )
        self._pressed: set[Action] = set()
        self._guard = self._drop_points = 0
        self._before, self._held = self.position, False
        self._falling: FrameFalling | None = None  # None once the game is over
        self._shown: tuple[Piece | None, bool] = None, False
        self._spawn()
        self._note()

    @property
    def ms(self) -> int:
        return ms_at(self._frame + self._subframe)

    @property
    def over(self) -> bool:
        """Whether it has topped out or met its goal of lines."""
        return self._falling is None

    def play(self, events: Sequence[StreamEvent], frames: int) -> Iterator[float]:
        """Play to the end, and yield the share that is done every few milliseconds."""
        done = steps = 0
        while self._falling and self._frame < frames:
            until = events[done].frame if done < len(events) else frames
            if until <= self._frame:
                self._handle(events[done])
                done += 1
            else:
                self._pass_time(1.0, self._frame)
                self._count_frames(1)
            self._note()
            if until > self._frame and self._falling:
                self._skip_idle_frames(self._falling, min(until, frames) - self._frame)
            if (steps := steps + 1) % _STEPS_IN_A_SLICE == 0:
                yield (done + self._frame) / (len(events) + frames)

    def _note(self) -> None:
        shown = self._falling.piece if self._falling else None, self._held
        if shown != self._shown:
            self._shown = shown
            self.timeline.note_piece(self.ms, *shown)

    # Time

    def _count_frames(self, frames: int) -> list[float]:
        """Go on to the start of a later frame. Returns the gravity in each frame on the way."""
        options, first = self._options, self._frame + 1
        self._frame, self._subframe = self._frame + frames, 0
        if self._frame <= self._steady_until:
            return [self._gravity] * frames
        gravities = []
        for frame in range(first, first + frames):
            gravities.append(self._gravity)
            if frame > options.gmargin:
                self._gravity += options.gincrease / FRAMES_A_SECOND
            if frame > options.garbagemargin:
                self._multiplier += options.garbageincrease / FRAMES_A_SECOND
        return gravities

    def _skip_idle_frames(self, falling: FrameFalling, most: int) -> None:
        """Pass at once the frames in which the piece can neither move nor lock."""
        options, shift, frames = self._options, self._shift, float(most)
        if shift.step and not (falling.at_wall and falling.is_blocked(shift.step)):
            frames = min(frames, shift.charging - 1)
        if not self._fall_in(1) or falling.excess_turns:
            return
        if falling.grounded:
            frames = (
                0 if falling.out_of_resets else min(frames, options.locktime - falling.rest - 1)
            )
        elif _SOFT_DROP in self._pressed:
            return
        else:
            fastest = self._gravity + most * options.gincrease / FRAMES_A_SECOND + 1 / GRAIN
            frames = min(frames, falling.clearance / fastest)
        if frames < 1:
            return
        gravities = self._count_frames(int(frames))
        self._guard = max(self._guard - len(gravities), 0)
        # The timers go on by single frames, which rounds them as TETR.IO does.
        for _ in gravities if shift.step else ():
            shift.advance(1.0)
        for _ in gravities if falling.grounded else ():
            falling.rest += 1
        if not falling.grounded:
            falling.drift(gravities)

    def _pass_time(self, subframe: float, garbage_frame: int) -> None:
        """Go on to `subframe`. A lock on the way lets in the garbage ready by `garbage_frame`."""
        frames, self._subframe = subframe - self._subframe, subframe
        if not (falling := self._falling):
            return
        if self._shift.step and (columns := self._shift.advance(frames)):
            self._slide(falling, columns)
        if self._guard:
            self._guard -= 1
        rows, start = self._fall_in(frames) + 0.5 * frames * falling.excess_turns, falling.piece.y
        stuck = falling.grounded and falling.out_of_resets
        stuck |= falling.fall(rows)
        if _SOFT_DROP in self._pressed:
            self._drop_points += (start - falling.piece.y) * self.rules.scoring.soft_drop_points
        if stuck:
            falling.rest += frames
            if falling.rest > self._options.locktime or falling.out_of_resets:
                self._guard = _HARD_DROP_GUARD if self._handling.safelock else 0
                self._lock(falling, garbage_frame, hard_drop=False)

    def _fall_in(self, frames: float) -> float:
        rows, factor = self._gravity * frames, self._handling.sdf
        if _SOFT_DROP not in self._pressed:
            return rows
        if factor == INSTANT_SOFT_DROP:
            return _INSTANT_FALL * frames
        return max(rows * factor, SLOWEST_SOFT_DROP * factor)

    @property
    def _falls_at_once(self) -> bool:
        gravity, factor = self._gravity, self._handling.sdf
        fast = factor == INSTANT_SOFT_DROP or gravity * factor > INSTANT_GRAVITY
        dropping = _SOFT_DROP in self._pressed and self._handling.may20g
        return (gravity > INSTANT_GRAVITY and self._options.gravitymay20g) or (dropping and fast)

    # Events

    def _handle(self, event: StreamEvent) -> None:
        if isinstance(event, KeyEvent):
            if event.subframe > self._subframe:
                self._pass_time(event.subframe, self._frame - 1)
            if not event.down:
                self._release(event.action)
            elif self._falling and event.action in self.rules.actions:
                self._press(self._falling, event)
        elif isinstance(event, Arrival):
            self.garbage.receive(event)
            self.timeline.note_waiting(self.ms, self.garbage.shown.waiting)
        else:
            self.garbage.confirm(event)

    def _release(self, action: Action) -> None:
        self._pressed.discard(action)
        if action in STEPS:
            self._shift.release(STEPS[action])

    def _press(self, falling: FrameFalling, event: KeyEvent) -> None:
        action = event.action
        self._pressed.add(action)
        self.keys += 1
        if action in STEPS:
            falling.presses += not event.hoisted
            self._shift.press(STEPS[action], event.hoisted)
            self._slide(falling, 1)
        elif action in QUARTER_TURNS:
            falling.presses += 1
            self._turn(falling, QUARTER_TURNS[action])
        elif action is Action.HOLD and not self._held:
            self._hold()
        elif action is Action.HARD_DROP and not self._guard:
            start = falling.piece.y
            falling.drop()
            self._drop_points += (start - falling.piece.y) * self.rules.scoring.hard_drop_points
            self._lock(falling, self._frame, hard_drop=True)

    def _slide(self, falling: FrameFalling, columns: int) -> None:
        for _ in range(columns):
            if not falling.shift(self._shift.step, then_drop=self._falls_at_once):
                break

    def _turn(self, falling: FrameFalling, quarters: int) -> None:
        if falling.turn(quarters) and falling.at_wall:
            self._shift.cut()

    def _hold(self) -> None:
        self.position, self._held = moves.hold(self.rules, self.position), True
        self.holds += 1
        self._spawn()

    # From one piece to the next

    def _spawn(self) -> None:
        if self._falling and self._falling.at_wall:
            self._shift.cut()
        rules, handling, bits = self.rules, self._handling, self.position.grid.bits
        after_clear = self.position.chain.combo > 0
        piece = moves.spawn(rules, bits, self.position.kind, after_clear=after_clear)
        if not piece:
            self._falling = None
            return
        falling = FrameFalling(rules.geometry, bits, piece, self._options.lockresets)
        self._falling = falling
        if handling.ihs == "hold" and Action.HOLD in self._pressed and not self._held:
            self._hold()
            return
        if handling.irs == "hold":
            turns = [QUARTER_TURNS[action] for action in self._pressed & QUARTER_TURNS.keys()]
            falling.presses = len(turns)
            if quarters := sum(turns) % 4:
                self._turn(falling, quarters)
        if self._falls_at_once:
            falling.drop()

    def _lock(self, falling: FrameFalling, garbage_frame: int, *, hard_drop: bool) -> None:
        outcome = self._outcome(falling, garbage_frame)
        move = self._before, self._held, falling.piece, outcome
        self.moves.append(Locked(self.ms, *move, hard_drop, falling.presses))
        self.position = self._before = outcome.position
        self._held, self._drop_points = False, 0
        self.timeline.note_waiting(self.ms, self.position.garbage.waiting)
        tally = self.position.tally
        if self._options.levels:
            self._gravity = level_gravity(self._options, self.rules.levels.at(tally.lines))
        if outcome.topped_out or self.rules.goal.is_met(tally.lines, tally.dug):
            self._falling = None
        else:
            self._spawn()

    def _outcome(self, falling: FrameFalling, garbage_frame: int) -> Outcome:
        """The model locks the piece with no garbage waiting; `GarbageExchange` handles that."""
        before, geometry, spin = self.position, self.rules.geometry, self._spin(falling)
        rules, scoring, calm = self.rules, self.rules.scoring, before
        if scoring.multiplier != self._multiplier:
            scoring = scoring._replace(multiplier=self._multiplier)
            rules = rules._replace(scoring=scoring)
        if before.garbage.waiting:
            calm = before._replace(garbage=before.garbage._replace(waiting=()))
        after, clear, rows, *_ = moves.lock(rules, calm, falling.piece, spin, self._drop_points)
        sent, holes = 0, []
        if rows:
            dug = after.tally.dug > before.tally.dug
            attacks = scoring.attacks(before.chain, len(rows), spin, clear.perfect, dug)
            sent = self.garbage.attack(*attacks, before.tally.pieces)
        else:
            holes = self.garbage.rise(garbage_frame)
        # A lock-out is left to the file, whose stream ends there.
        overflows = len(after.grid.rows) + len(holes) > geometry.height
        grid = after.grid.raised(geometry, holes) if holes else after.grid
        after = after._replace(grid=grid, garbage=self.garbage.shown)
        return Outcome(after, clear, rows, sent, len(holes), overflows)

    def _spin(self, falling: FrameFalling) -> Spin:
        geometry = self.rules.geometry
        if self._options.spinbonuses == "all-mini" and falling.piece.kind in geometry.spinners:
            # Under this option a T needs its three corners.
            geometry = rules_of(self._options._replace(spinbonuses="T-spins")).geometry
        return geometry.spin(self.position.grid.bits, falling.piece, falling.kick)
