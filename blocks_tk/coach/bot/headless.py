"""A game of the bot's, played without a window and as fast as it can think."""

from collections.abc import Callable, Sequence

from blocks_tk.coach.bot.levels import pilot_for
from blocks_tk.coach.bot.pilot import Pilot
from blocks_tk.model.clock import MS
from blocks_tk.model.modes import Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Game

_SPARRING_LEVEL = 5


def play(
    setup: Setup,
    pieces: int | None = None,
    levels: Sequence[int | None] = (),
    progress: Callable[[float], object] = lambda _: None,
) -> Recording:
    """Play without a window, to the end or until the first player has placed `pieces`.

    `levels` has one for each player. Without it the first plays as the coach would, and a second at
    the level that the setup names, or else one lower, so that the two games differ.
    `progress` is told now and then what share is done.
    """
    levels = levels or (None, setup.options.get("bot", _SPARRING_LEVEL))[: setup.players]
    pilots = [pilot_for(setup, player, level) for player, level in enumerate(levels)]
    return play_with(setup, pilots, pieces, progress)


def play_with(
    setup: Setup, pilots: Sequence[Pilot], pieces: int | None, progress: Callable[[float], object]
) -> Recording:
    """`play`, with a pilot given for each seat."""
    recording = Recording(setup)
    game = recording.game

    def playing() -> bool:
        return not game.over and (pieces is None or game.result().pieces < pieces)

    while playing():
        progress(_share_done(game, pieces))
        for player, pilot in enumerate(pilots):
            for action, down in pilot.inputs(game):
                recording.send(player, action, down)
        if playing():
            recording.advance(min(pilot.wait(game) for pilot in pilots))
    return recording


def _share_done(game: Game, pieces: int | None) -> float:
    """How near the game is to whichever end is nearest."""
    model, result = game.players[0], game.result()
    goal, placed = model.rules.goal, result.pieces / pieces if pieces else 0
    dug = model.position.tally.dug
    return max(placed, result.lines / goal.lines, dug / goal.dug, result.ms * MS / goal.time)
