"""A game to watch, whatever it came from."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.position import Position, spawn
from blocks_tk.model.rules import Rules
from blocks_tk.model.solo import Events
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.game.scene import Scene
from blocks_tk.view.mode_cards import Card


class Seekable(Protocol):
    """Each of these is as `Playback` has it."""

    length: int

    @property
    def game(self) -> Scene: ...
    def advance(self, ms: int) -> Events: ...
    def seek(self, ms: int) -> None: ...
    def step(self, direction: int) -> None: ...


class Footage(NamedTuple):
    playback: Seekable
    mode: Mode  # playing on uses its keys and handling
    card: Card  # for its colour
    titles: tuple[str, str, Sequence[str]]  # as `GameView.draw_titles` takes them
    figures: Callable[[int], Sequence[Figure]]  # of a player, at the moment shown
    moves: Iterable[Locked]  # of the first player
    pieces: int  # how many they are
    review: Callable[[], object] | None
    save: Callable[[], object] | None = None  # as a replay file


def playable(playback: Seekable) -> tuple[Rules, Position]:
    """The first player's position, or else their last one in which a piece has room."""
    shown = playback.game.now
    try:
        while True:
            player = playback.game.players[0]
            rules, position = player.rules, player.before if player.piece else player.position
            bits = position.grid.bits
            piece = spawn(rules, bits, position.kind, after_clear=position.chain.combo > 0)
            if piece and not player.over and not bits & rules.geometry.mask(piece):
                return rules, position
            if not playback.game.now:
                raise Refusal(Message("This game has no position with a piece to play."))
            playback.step(-1)
    finally:
        playback.seek(shown)
