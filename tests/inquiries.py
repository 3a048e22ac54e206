"""Plain functions in the place of inquiries, and the other way round."""

from blocks_tk.coach.bot.lockstep import alone
from blocks_tk.coach.review.measuring import measuring


def at_once(function):
    def inquiry(*args):
        yield from ()
        return function(*args)

    return inquiry


def measure(*args, **kwargs):
    return alone(measuring(*args, **kwargs))
