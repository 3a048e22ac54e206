"""Rounds between rivals and scripted players, and what each side did in them."""

from collections import Counter
from itertools import pairwise
from statistics import quantiles

from blocks_tk.coach.bot.levels import Skill, _SlippingBot, play
from blocks_tk.coach.bot.pilot import Pilot
from blocks_tk.coach.bot.search import BeamBot, Budget
from blocks_tk.coach.matches.statistics import counts_of
from blocks_tk.coach.roster import Rival
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import BOT_HANDLING, Aim, Double, Setup
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.training.rivals.pilot import DoublePilot, RivalPilot

BEGINNER = "beginner"
MOST_PIECES = 1500


def beginner(setup, seat=0):
    """0.4 pieces a second, one misdrop in five, no hold and no look at the previews."""
    skill = Skill(Budget(0, 1), slips=20, holds=False, aim=Aim.SURVIVE)
    bot = _SlippingBot(BeamBot(setup, skill.budget, skill.aim), skill, setup.seed)
    return Pilot(setup, seat, bot, 2500)


def pilot_of(who, setup, seat):
    if isinstance(who, Rival):
        return RivalPilot(setup, seat, who)
    return DoublePilot(setup, seat, who, None) if isinstance(who, Double) else beginner(setup, seat)


def figures_of(record, ms, won):
    """The counts of the statistics, and those that tell the styles apart."""
    clears = [move.outcome.clear for move in record.moves if move.outcome.rows]
    times = [b - a for a, b in pairwise([0, *(move.ms for move in record.moves)])]
    quick, *_, slow = quantiles(times, n=10)
    return Counter(counts_of(record, ms)) + Counter(
        rounds=1,
        won=int(won),
        spread=slow / max(quick, 1),
        clears=len(clears),
        lines=sum(clear.lines for clear in clears),
        in_quads=sum(clear.lines for clear in clears if clear.lines == 4),
        in_combos=sum(clear.combo > 0 for clear in clears),
    )


def one_round(first, second, seed, options=None):
    """The figures of both sides."""
    setup = Setup.of("duel", seed, options, (BOT_HANDLING, BOT_HANDLING))
    recording = play(setup, MOST_PIECES, [pilot_of(first, setup, 0), pilot_of(second, setup, 1)])
    moves = [], []
    for events in Recording(setup).follow(recording.replay()):
        for seat, event in events:
            moves[seat].extend([event] * isinstance(event, Locked))
    results = map(recording.game.result, (0, 1))
    return [
        figures_of(GameRecord(setup.rules, setup.aim, own), result.ms, result.won)
        for own, result in zip(moves, results, strict=True)
    ]
