"""Moves as key presses, for "Show me" and for the buttons that a mouse plays with."""

from collections import deque
from collections.abc import Iterable
from enum import IntEnum

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.routes import Routes
from blocks_tk.model.clock import NEVER
from blocks_tk.model.finesse import Press
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position
from blocks_tk.model.record import made
from blocks_tk.model.rules import Delays, Rules
from blocks_tk.model.solo import Events, Game, Solo
from blocks_tk.training.exercise import Exercise

_PRESS_MS, _DROP_MS, _LAST_MS = 380, 650, 1300


class Technique(IntEnum):
    """What a search lets a piece do, where the rules allow it. Each includes those before it."""

    BASIC = 0  # quarter turns, and soft drops that go all the way down
    HALF_TURNS = 1
    MID_AIR = 2  # a soft drop may stop at any row; `presses_for` has no keys for that

    @property
    def half_turns(self) -> bool:
        return self >= Technique.HALF_TURNS

    def allows(self, rules: Rules, position: Position, move: Move) -> bool:
        """Whether it can make `move`, which must be one that `reach` lists."""
        needs_keys = self is not Technique.MID_AIR
        return not needs_keys or bool(presses_for(rules, position, move, self.half_turns))


def for_demonstration(rules: Rules) -> Rules:
    """The rules with a hard drop and no delays, so that a move is nothing but its presses."""
    actions = rules.actions | {Action.HARD_DROP}
    return rules._replace(actions=actions, entry_delay=None, delays=Delays())


def untimed_game(rules: Rules, position: Position, handling: Handling) -> Solo:
    rules = rules.without_clock(position.tally.lines)
    if rules.gravity == (NEVER,) and len(position.grid.rows) < rules.geometry.visible - 2:
        rules = rules._replace(spawn_drop=True)  # or a high new piece would stay out of sight
    return Solo(rules, position, handling)


def presses_for(
    rules: Rules, position: Position, move: Move, half_turns: bool = True
) -> list[Press] | None:
    """The keys that make `move`, if any do. A half turn is used only if nothing else works."""
    calm = for_demonstration(rules).without_clock(position.tally.lines)
    sight = VisibleState.of(rules, position)
    route = Routes(calm, sight).to(move)
    if route is None and half_turns:
        route = Routes(calm, sight, half_turns=True).to(move)
    if route is None:
        return None
    steps = (Press(step.action, step.held) for step in route)
    return [*[Press(Action.HOLD)] * move.held, *steps, Press(Action.HARD_DROP)]


def is_basic(rules: Rules, position: Position, line: Iterable[Move]) -> bool:
    """Whether `Technique.BASIC` makes every move of `line`."""
    for move in line:
        if not Technique.BASIC.allows(rules, position, move):
            return False
        position = made(rules, position, move).outcome.position
    return True


def press(game: Game, key: Press) -> Events:
    """Tap a key, or hold it until the piece stops. The game's clock runs on meanwhile."""
    model = game.players[0]
    position = model.position
    events = game.send(0, key.action, True)
    while key.to_wall and model.position is position and model.can_move(key.action):
        if (wait := model.wait()) is None:
            break
        events += game.advance(max(wait, 1))
    return events + game.send(0, key.action, False)


class Demo:
    """An exercise's solution, played one key press at a time."""

    def __init__(self, exercise: Exercise, now: int) -> None:
        self._keys: deque[Press] = deque()
        self._due, position = now + _DROP_MS, exercise.position
        for count, move in enumerate(exercise.solution, 1):
            if (keys := presses_for(exercise.rules, position, move)) is None:
                break
            self._keys += keys
            position = made(exercise.rules, position, move).outcome.position
            position = exercise.siege.after(count, position)

    @property
    def coming(self) -> Press | None:
        """The key that is pressed next."""
        return self._keys[0] if self._keys else None

    def wait(self, now: int) -> int:
        """Milliseconds until `take` is due."""
        return max(self._due - now, 0)

    def take(self, now: int) -> Press | None:
        """The next key to press, or None once the last one's result has been on show."""
        if not self._keys:
            return None
        key = self._keys.popleft()
        wait = _DROP_MS if key.action is Action.HARD_DROP else _PRESS_MS
        self._due = now + (wait if self._keys else _LAST_MS)
        return key
