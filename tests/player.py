"""Plays in the real window by key events, with the coach choosing the moves."""

from blocks_tk import Action
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.pilot import sight_of
from blocks_tk.coach.bot.routes import Routes
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.model.inputs import key_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import read_log

_KEYS = {
    Action.LEFT: "Left",
    Action.RIGHT: "Right",
    Action.SOFT_DROP: "Down",
    Action.ROTATE_CW: "x",
    Action.ROTATE_CCW: "z",
}


def steer(window, target, model=None, keys=("Left", "Right", "Up")):
    """Turn the piece and bring it over `target`."""
    model, (left, right, turn) = model or window.model, keys
    for _ in range(3):
        if model.piece and model.piece.shape.cells != target.shape.cells:
            window.tap(turn)
    for _ in range(model.rules.geometry.width):
        if model.piece and model.piece.x != target.x:
            window.tap(left if model.piece.x > target.x else right)


def good_place(model, mode="zen"):
    """The coach's move without hold; if that is a tuck, the lowest place that is none."""
    position, geometry = model.position, model.rules.geometry
    bits = position.grid.bits
    game = GameRecord(model.rules, Setup.of(mode).aim, ())
    best = StrongBot(game).suggest(VisibleState.of(model.rules, position, False))
    steps = [best.moves[0].piece] if best else []
    others = sorted(
        (p.piece for p in reachable(model.rules, bits, position.kind)), key=lambda p: p.y
    )
    open_above = (p for p in steps + others if geometry.dropped(bits, p.moved(0, 40)) == p)
    return next(open_above, model.piece)


def play_well(window, pieces, mode="zen"):
    game, model = window.game, window.model
    window.until(lambda: model.piece or game.over)
    for _ in range(pieces):
        if game.over:
            return
        before = model.position.tally.pieces
        steer(window, good_place(model, mode))
        if Action.HARD_DROP in model.rules.actions:
            window.tap("space")
        else:
            window.down("Down")
            window.until(lambda: model.position.tally.pieces > before)  # noqa: B023
            window.up("Down")
            window.until(lambda: model.piece or game.over)


def top_out(window, key="space"):
    def over():
        if window.screen != "Results" and not window.game.over:
            window.tap(key)
        return window.screen == "Results" or window.game.over

    window.until(over, 60)
    results(window)


def results(window):
    """Wait for the game to end, and skip from the field's last effects to the result's card."""
    window.until(lambda: window.screen == "Results" or window.game.over)
    if window.screen != "Results":
        window.tap("Escape")
    assert window.screen == "Results"


def presses(window):
    """The actions that have reached the first game on the stack of screens."""
    replay = next(s for s in window.app.screens if hasattr(s, "recording")).recording.replay()
    return [action for action, down in (key_of(each.code) for each in read_log(replay)) if down]


def drop_until_judged(window):
    """In an exercise, drop pieces where they appear until the try has its final ruling."""
    attempt = window.app.screen.attempt
    window.until(lambda: attempt.ruling or window.tap("space"))
    window.until(lambda: attempt.ruling.final)


def place(window, move):
    """Make a move of the coach's, with its hold and any tuck or spin."""
    model = window.model
    route = Routes(model.rules, sight_of(model, 0)).to(move)
    window.tap(*["c"] * move.held)
    for step in route:
        window.down(key := _KEYS[step.action])
        if step.action is Action.SOFT_DROP:
            window.until(lambda: model.piece.y == step.piece.y)  # noqa: B023
        else:
            window.until(lambda: model.piece.x == step.piece.x)  # noqa: B023
        window.up(key)
    window.tap("space")
