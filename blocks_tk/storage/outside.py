"""A match against an outside bot is one whose options name no level.

That is all that a file says of the bot. Its command is never stored, so no file can run one.
"""

from blocks_tk.model.modes import BOT, Setup


def against_outsider(setup: Setup) -> Setup:
    return setup._replace(options={k: v for k, v in setup.options.items() if k != "bot"})


def meets_outsider(setup: Setup) -> bool:
    return BOT in setup.spec.seats and "bot" not in setup.options
