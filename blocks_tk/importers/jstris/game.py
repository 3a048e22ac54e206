"""A replay's effects applied to our model, with Jstris's own pieces, spawn and half turns."""

from collections.abc import Iterator, Sequence
from itertools import islice

from blocks_tk.i18n import Refusal
from blocks_tk.importers.jstris.text import EffectKind, JstrisEffect
from blocks_tk.model import position as moves
from blocks_tk.model.dealing import Queue
from blocks_tk.model.events import Locked
from blocks_tk.model.garbage import Garbage
from blocks_tk.model.geometry import Kick
from blocks_tk.model.grid import Grid
from blocks_tk.model.pieces import Piece
from blocks_tk.model.played_game import Timeline
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Rules

_ORDER = "IOTLJSZ"
_DEALT = 14  # pieces that are kept in the queue, so that our own randomiser is never asked
_KEPT_ROWS = 21
_EFFECTS_IN_A_SLICE = 256
_SOFT_DROP_ROWS = 1, 1, 2, 3, 21  # by the player's setting
_STEPS = {EffectKind.LEFT: -1, EffectKind.RIGHT: 1}
_WALLS = {EffectKind.TO_LEFT_WALL: -1, EffectKind.TO_RIGHT_WALL: 1}
_QUARTERS = {EffectKind.TURN_LEFT: 3, EffectKind.TURN_RIGHT: 1, EffectKind.HALF_TURN: 2}
_HALF_TURN_KICKS = (0, 1), (1, 0), (0, -1), (-1, 0)  # by the orientation before it
_WORD = 2**32


def pieces_of(seed: str, most_bent: int) -> Iterator[str]:
    """If more than `most_bent` S and Z come first, the first changes places with the next other."""
    chances = _alea(seed)
    while True:
        left = list(_ORDER)
        bag = [left.pop(int(next(chances) * len(left))) for _kind in _ORDER]
        if (other := next(n for n, kind in enumerate(bag) if kind not in "SZ")) > most_bent:
            bag[0], bag[other] = bag[other], bag[0]
        most_bent = 2  # so that later bags stay as they are
        yield from bag


def _alea(seed: str) -> Iterator[float]:
    """Johannes Baagøe's generator, in the floating point of JavaScript."""
    state: float = 0xEFC8249D

    def mash(text: str) -> float:
        nonlocal state
        for character in text:
            state, fraction = divmod(0.02519603282416938 * (state + ord(character)), 1)
            state, fraction = divmod(fraction * state, 1)
            state += fraction * _WORD
        return int(state) % _WORD / _WORD

    starts = [mash(" ") for _ in range(3)]
    (a, b, c), carry = ((start - mash(seed)) % 1 for start in starts), 1.0
    while True:
        carry, fraction = divmod(2091639 * a + carry / _WORD, 1)
        a, b, c = b, c, fraction
        yield c


class EffectGame:
    def __init__(self, rules: Rules, pieces: Iterator[str], soft_drop: int) -> None:
        self._rules, self._pieces, self._soft_drop_rows = rules, pieces, _SOFT_DROP_ROWS[soft_drop]
        self.position = self._before = self._dealt(Position(Grid(), Queue("", 0), Garbage(0)))
        self.moves: list[Locked] = []
        self.timeline = Timeline(self.position)
        self.keys = 0
        self.is_finished = self._is_dropping = self._held = False
        self._spawn()
        self.timeline.note_piece(0, self._piece, held=False)

    def play(self, effects: Sequence[JstrisEffect]) -> Iterator[float]:
        for count, effect in enumerate(effects):
            self._apply(effect)
            if count % _EFFECTS_IN_A_SLICE == 0:
                yield count / len(effects)

    def _apply(self, effect: JstrisEffect) -> None:
        ms, kind, argument = effect
        if self.is_finished:
            if kind is EffectKind.DROP:
                raise Refusal("This Jstris game goes on after its goal, so it is damaged.")
            return
        is_press = kind in _STEPS or kind in _QUARTERS
        self._presses += is_press
        self.keys += is_press or kind in (EffectKind.DROP, EffectKind.HOLD)
        if kind in _STEPS or kind is EffectKind.REPEAT:
            self._slide(_STEPS.get(kind, 2 * argument - 1), 0, 1)
        elif kind in _WALLS:
            self._slide(_WALLS[kind], 0, self._rules.geometry.width)
        elif kind in _QUARTERS:
            self._turn(_QUARTERS[kind])
        elif kind is EffectKind.FALL:
            self._slide(0, -1, self._soft_drop_rows if self._is_dropping else 1)
        elif kind is EffectKind.SOFT_DROP:
            self._is_dropping = not self._is_dropping
            self.keys += self._is_dropping
        elif kind is EffectKind.HOLD and not self._held:
            self.position, self._held = moves.hold(self._rules, self.position), True
            self._spawn()
        elif kind is EffectKind.DROP:
            self._lock(ms)
        elif kind is EffectKind.GARBAGE:
            self._raise(*divmod(argument, 16))
        self.timeline.note_piece(ms, None if self.is_finished else self._piece, self._held)

    def _dealt(self, position: Position) -> Position:
        known = position.queue.pieces
        more = "".join(islice(self._pieces, _DEALT - len(known)))
        return position._replace(queue=Queue(known + more, 0))

    def _spawn(self) -> None:
        """A piece starts one row lower than ours, unless it is blocked there."""
        geometry = self._rules.geometry
        piece = geometry.spawns[self.position.kind]
        self._piece = geometry.shifted(self.position.grid.bits, piece, 0, -1) or piece
        self._kick: Kick | None = None
        self._presses = 0

    def _slide(self, dx: int, dy: int, most: int) -> None:
        for _ in range(most):
            piece = self._rules.geometry.shifted(self.position.grid.bits, self._piece, dx, dy)
            if not piece:
                break
            self._piece, self._kick = piece, None

    def _turn(self, quarters: int) -> None:
        geometry, bits, piece = self._rules.geometry, self.position.grid.bits, self._piece
        if quarters != 2:
            self._piece, self._kick = geometry.turned(bits, piece, quarters) or (piece, self._kick)
            return
        turn, (kick, *_ours) = geometry.kicks[piece.kind, piece.turn, quarters]
        turned = Piece(piece.kind, turn, piece.x, piece.y, geometry.shapes[piece.kind][turn])
        for dx, dy in (0, 0), _HALF_TURN_KICKS[piece.turn]:
            if fitted := geometry.shifted(bits, turned, kick.dx + dx, kick.dy + dy):
                self._piece, self._kick = fitted, kick
                return

    def _lock(self, ms: int) -> None:
        rules, geometry = self._rules, self._rules.geometry
        self._slide(0, -1, geometry.height)
        spin = geometry.spin(self.position.grid.bits, self._piece, self._kick)
        outcome = moves.lock(rules, self.position, self._piece, spin)
        if outcome.topped_out:
            raise Refusal("This Jstris game tops out, so it is unfinished or damaged.")
        after = self._dealt(outcome.position)
        if len(after.grid.rows) > _KEPT_ROWS:
            after = after._replace(grid=Grid.of(geometry, after.grid.rows[:_KEPT_ROWS]))
        outcome = outcome._replace(position=after)
        move = Locked(ms, self._before, self._held, self._piece, outcome, True, self._presses)
        self.moves.append(move)
        self.position = self._before = after
        self._held, self.is_finished = False, rules.goal.is_met(after.tally.lines, after.tally.dug)
        self._spawn()

    def _raise(self, rows: int, hole: int) -> None:
        """The rows count as part of the last move, or of the first position."""
        geometry = self._rules.geometry
        grid = self.position.grid.raised(geometry, [hole] * rows)
        self.position = self.position._replace(grid=grid)
        self._before = self._before._replace(grid=grid)
        if self.moves:
            outcome = self.moves[-1].outcome
            outcome = outcome._replace(position=self._before, risen=outcome.risen + rows)
            self.moves[-1] = self.moves[-1]._replace(outcome=outcome)
        else:
            self.timeline.start = self._before
        while grid.bits & geometry.mask(self._piece) and self._piece.y < _KEPT_ROWS:
            self._piece = self._piece.moved(0, 1)
