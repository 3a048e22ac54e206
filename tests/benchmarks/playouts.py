"""Checks a verdict by letting a human-like player go on from both moves, over several futures."""

from random import Random

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.people import likelihoods
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.coach.matches.defeat import is_dead
from blocks_tk.model.dealing import Queue
from blocks_tk.model.pieces import KINDS
from tests.benchmarks.selfplay import made

FUTURES, MOVES = 12, 14
THOUGHT_OF = 4  # moves that are drawn from the model of people, of which the best looking is made
TOP_OUT, SURVIVED = -30, 0.1  # in holes; a top-out is worse than any stack, and less so if later


def advantage(game, before, better, played):
    """The mean gain from the better move, in holes. Both moves meet the same futures."""
    futures = [(future(game.rules, before, seed), seed) for seed in range(FUTURES)]
    return (
        sum(outcome(game, *each, better) - outcome(game, *each, played) for each in futures)
        / FUTURES
    )


def future(rules, position, seed):
    """The pieces in sight stay. Those after them, and the garbage's holes, are drawn afresh."""
    rng, pieces = Random(seed), position.queue.pieces[: 1 + rules.previews]
    for bag in ([kind for kind in KINDS if kind not in pieces], *[list(KINDS)] * 4):
        pieces += "".join(rng.sample(bag, len(bag)))
    garbage = position.garbage._replace(state=rng.getrandbits(32))
    return position._replace(queue=Queue(pieces, seed), garbage=garbage)


def outcome(game, position, seed, move):
    """The rewards of the moves, none discounted, and the bot's value of where they end."""
    rules, rng, total = game.rules, Random(seed), 0
    for count in range(MOVES):
        search, _ = StrongBot(game).search(VisibleState.of(rules, position))
        if count:
            chances = likelihoods(rules, search.sight)
            drawn = rng.choices(list(chances), list(chances.values()), k=THOUGHT_OF)
            move = max(drawn, key=lambda each: search.after(each).value)
        node, event = search.after(move), made(rules, position, move)
        if is_dead(rules, event):
            return TOP_OUT + SURVIVED * count
        total += node.value if count == MOVES - 1 else node.earned
        position = event.outcome.position
    return max(total / search.weights.hole, TOP_OUT + SURVIVED * MOVES)
