"""The bot at its best: the learned value and the wide search, wherever they apply."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from blocks_tk.coach.bot import network
from blocks_tk.coach.bot.interface import Line, Sight
from blocks_tk.coach.bot.routes import safe_height
from blocks_tk.coach.bot.search import FULL, Budget, Search
from blocks_tk.coach.bot.weights import CLEAN, SCORE, learned, weights_for
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Move
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD

WIDEST = Budget(positions=300, depth=6, widest=60)
_PLAIN = Budget(positions=40, depth=6)  # about as long without NumPy


class StrongBot(NamedTuple):
    """Our strongest bot, for the rules and the aim of `game`."""

    game: Setup | GameRecord
    budget: Budget = WIDEST

    def suggest(self, sight: Sight) -> Line | None:
        search, budget = self.search(sight)
        best = search.best(budget)
        return best and search.line(best)

    def value(self, sight: Sight, moves: Sequence[Move]) -> Line:
        search, budget = self.search(sight)
        return search.line(search.following(moves, budget))

    def search(self, sight: Sight) -> tuple[Search, Budget]:
        rules = self.game.rules
        weights = weights_for(rules, self.game.aim)
        if weights is CLEAN:  # almost any search survives
            return Search(rules, weights, sight), FULL
        if weights is SCORE and _was_learned(rules, sight):
            weights = learned(network.trained())
        if _suits_arrays(rules, sight) and find_spec("numpy"):
            from blocks_tk.coach.bot.wide import WideSearch  # only the bot's process loads NumPy

            return WideSearch(rules, weights, sight), self.budget
        return Search(rules, weights, sight), min(
            self.budget, _PLAIN
        ) if rules.previews > 1 else FULL


def _was_learned(rules: Rules, sight: Sight) -> bool:
    """The network knows the usual field with hold and previews, at a speed that hinders nothing."""
    geometry = rules.geometry
    usual = (geometry.width, geometry.visible) == (network.WIDTH, network.VISIBLE)
    unhurried = safe_height(rules, sight._replace(waiting=0)) == network.VISIBLE // 2
    return usual and unhurried and Action.HOLD in rules.actions and rules.previews > 1


def _suits_arrays(rules: Rules, sight: Sight) -> bool:
    geometry, latest = rules.geometry, sight.lines + QUAD * len(sight.pieces)
    usual = (geometry.width, geometry.visible) == (network.WIDTH, network.VISIBLE)
    return usual and rules.previews > 1 and not rules.is_instant(latest)
