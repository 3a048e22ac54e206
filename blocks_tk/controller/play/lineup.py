"""Who is playing, which a screen says when it starts a game."""

from typing import NamedTuple

from blocks_tk.model.stage import JourneyStage


class Lineup(NamedTuple):
    watched: bool = False  # the bot, in the player's place
    names: tuple[str, ...] = ()  # in a match, by seat; a guest has none
    seat: int = 0  # of the current player
    wins: tuple[int, int] = (0, 0)  # of a Duel's matches, over its rematches
    stage: JourneyStage | None = None  # It is too short to save, and so ends no saved game.
