"""Moves as key presses, for "Show me" and for the buttons that a mouse plays with."""

from blocks_tk.coach.bot.interface import Sight
from blocks_tk.coach.bot.routes import Routes
from blocks_tk.model.clock import NEVER
from blocks_tk.model.finesse import Press
from blocks_tk.model.game import Model
from blocks_tk.model.inputs import STEPS, Action
from blocks_tk.model.modes import weightless
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position
from blocks_tk.model.rules import Delays, Rules
from blocks_tk.model.solo import Events, Game


def unhurried(rules: Rules, position: Position) -> Rules:
    """The same rules with a hard drop, and with no fall unless that is instant in `position`."""
    gravity = (0 if rules.is_instant(position.tally.lines) else NEVER,)
    actions = rules.actions | {Action.HARD_DROP}
    return weightless(rules)._replace(
        gravity=gravity, actions=actions, entry_delay=None, delays=Delays()
    )


def presses_for(rules: Rules, position: Position, move: Move) -> list[Press] | None:
    """None if no keys make that move. A soft drop goes all the way down."""
    route = Routes(unhurried(rules, position), Sight.of(rules, position)).to(move)
    if route is None:
        return None
    steps = (Press(step.action, step.held) for step in route)
    return [*[Press(Action.HOLD)] * move.held, *steps, Press(Action.HARD_DROP)]


def press(game: Game, key: Press) -> Events:
    """Tap a key, or hold it until the piece stops. The game's clock runs on meanwhile."""
    model = game.players[0]
    position = model.position
    events = game.send(0, key.action, True)
    while key.to_wall and model.position is position and _has_room(model, key.action):
        if (wait := model.wait()) is None:
            break
        events += game.advance(max(wait, 1))
    return events + game.send(0, key.action, False)


def _has_room(model: Model, action: Action) -> bool:
    piece, bits = model.piece, model.position.grid.bits
    step = (STEPS[action], 0) if action in STEPS else (0, -1)
    return bool(piece and model.rules.geometry.shifted(bits, piece, *step))
