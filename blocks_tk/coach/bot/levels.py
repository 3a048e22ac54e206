"""Our bot at each level: how well it searches, how often it slips, and whole games of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.pilot import BRISK_MS, Pilot
from blocks_tk.coach.bot.search import FULL, BeamBot, Bot, Budget, Node, Search
from blocks_tk.coach.bot.strong import WIDEST, StrongBot
from blocks_tk.coach.worker import Worker
from blocks_tk.model.clock import MS
from blocks_tk.model.modes import BOT_PIECE_MS, Aim, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.rng import fork, roll
from blocks_tk.model.solo import Game

_SLIP_STREAM = 200
_SPARRING_LEVEL = 5


class Skill(NamedTuple):
    budget: Budget
    slips: int = 0  # in 100 moves
    holds: bool = True
    aim: Aim | None = None  # in place of the mode's
    strong: bool = False  # it has the learned value and the wide search, and never slips


_COACH = Skill(WIDEST, strong=True)
# Records name these by number, so a level never changes. Harder ones are added at the end.
LEVELS = (
    Skill(Budget(0, 1), slips=22, holds=False, aim=Aim.SURVIVE),
    Skill(Budget(3, 2), slips=9, holds=False, aim=Aim.SURVIVE),
    Skill(Budget(3, 2), slips=5),
    Skill(Budget(6, 3), slips=3),
    Skill(Budget(9, 4), slips=1),
    Skill(FULL),
    Skill(Budget(12, 4), strong=True),
    Skill(Budget(48, 5), strong=True),
    _COACH,
)


def pilot_for(
    setup: Setup, player: int = 0, level: int | None = None, worker: Worker | None = None
) -> Pilot:
    """Our bot in one seat, at a level from 1, or else as the coach would play."""
    if level is not None and not 1 <= level <= len(LEVELS):
        raise ValueError(f"level must be from 1 to {len(LEVELS)}, not {level!r}")
    skill, piece_ms = (LEVELS[level - 1], BOT_PIECE_MS[level - 1]) if level else (_COACH, BRISK_MS)
    bot: Bot = StrongBot(setup, skill.budget)
    if not skill.strong:
        seed = fork(setup.seed, _SLIP_STREAM + player)
        bot = _SlippingBot(BeamBot(setup, skill.budget, skill.aim), skill, seed)
    return Pilot(setup, player, bot, piece_ms, worker)


class _SlippingBot(NamedTuple):
    """A bot whose hand sometimes slips by one column or one rotation, as a person's does."""

    bot: BeamBot
    skill: Skill
    seed: int

    def suggest(self, sight: VisibleState) -> Node | None:
        sight = sight._replace(may_hold=sight.may_hold and self.skill.holds)
        line = self.bot.suggest(sight)
        chance, luck = roll(fork(self.seed, sight.now), 100)
        if line is None or chance >= self.skill.slips:
            return line
        return slipped(self.bot.search(sight), line, luck)


def slipped(search: Search, meant: Node, luck: int) -> Node:
    """A first move that is one column or one rotation off, if there is one."""
    piece, _spin, held = meant.moves[0]
    near = [
        node
        for node in search.first_moves()
        if (move := node.moves[0]).held == held
        and abs(move.piece.x - piece.x) + (move.piece.turn != piece.turn) == 1
        and search.is_playable(move)
    ]
    return near[roll(luck, len(near))[0]] if near else meant


def play(
    setup: Setup,
    pieces: int | None = None,
    levels: Sequence[int | Pilot | None] = (),
    progress: Callable[[float], object] = lambda _: None,
) -> Recording:
    """Play without a window, to the end or until the first player has placed `pieces`.

    `levels` has a level or a pilot for each player. Without it the first plays as the coach would,
    and a second at the level that the setup names, or else a lower one, so that their games differ.
    `progress` is told now and then what share is done.
    """
    levels = levels or (None, setup.options.get("bot", _SPARRING_LEVEL))[: setup.players]
    pilots = [
        level if isinstance(level, Pilot) else pilot_for(setup, player, level)
        for player, level in enumerate(levels)
    ]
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
