"""The choices that a player can make about rules, and the rules that they lead to.

A choice is a name and a whole number, so a replay, a best list and a challenge can all store it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.model import dealing
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.inputs import Action
from blocks_tk.model.rules import Delays, GarbageRules, Goal, Levels, Rules
from blocks_tk.model.rulesets import CLASSIC, MODERN, TETRIO_SCORING, modern, modern_levels

COUNTDOWN = 1500 * MS
_LEVELS = 30  # delays stop shrinking after this many
_SHORTEST_LOCK_MS = 100
_FASTEST_CLASSIC_MS = 60


class Option(NamedTuple):
    """A choice of rules. Its default never changes, since files leave a default out."""

    values: Sequence[int]
    default: int
    always_stated: bool = False  # as the first best lists and replays stated theirs
    is_setting: bool = True  # otherwise it is chosen for one game at a time


SWITCH = Option((0, 1), 0)  # off unless chosen

RULE_OPTIONS = {
    "goal_lines": Option((0, 5, 10, 20, 40, 100, 150, 300), 0),
    "speed_up": SWITCH,
    "srs_plus": SWITCH,
    "all_spins": SWITCH,
    "clutch": SWITCH,
    "tetrio_attack": SWITCH,
    "entry_delay": Option(range(0, 501, 50), 0),  # this and the next two are in milliseconds
    "clear_delay": Option(range(0, 701, 50), 0),
    "lock_delay": Option((200, 250, 300, 400, 500, 750, 1000, 2000, 5000), 500),
    "shrink": Option((0, 2, 5, 10), 0),  # the percentage by which each level cuts the delays
}


RANDOMISERS = (dealing.bag, dealing.uniform, dealing.reroll)
# No gravity, then Marathon's levels, of which the last is instant.
SPEEDS = (NEVER, *MODERN.gravity[1:])

CUSTOM_OPTIONS = {
    "width": Option(range(4, 21), 10),
    "height": Option(range(10, 31), 20),
    "speed": Option(range(len(SPEEDS)), 1),
    "previews": Option(range(6), 5),
    "hold": Option((0, 1), 1),
    "randomiser": Option(range(len(RANDOMISERS)), 0),
    "garbage_seconds": Option((0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30), 0),
    "goal_seconds": Option((0, 30, 60, 120, 180, 300, 600), 0),
    "most_pieces": Option((0, 20, 30, 40, 60, 100, 200), 0),
    **RULE_OPTIONS,
}
LEAGUE_RULES = "srs_plus", "all_spins", "clutch", "tetrio_attack"  # the switches that they turn on


def classic_rules(*, ghost: int, speed_up: int) -> Rules:
    """With a rising speed, each 10 lines cut the time for a row by 15%. Points stay as they are."""
    rules = CLASSIC._replace(ghost=bool(ghost))
    if not speed_up:
        return rules
    return rules._replace(
        gravity=_shrinking(CLASSIC.fall_time(1) // MS, 15, _FASTEST_CLASSIC_MS),
        levels=modern_levels(1),
        scoring=CLASSIC.scoring._replace(by_level=False),
    )


def custom_rules(**options: int) -> Rules:
    """The rules for the values of `CUSTOM_OPTIONS`."""
    speed = options["speed"]
    rules = modern(options["width"], options["height"])._replace(
        actions=MODERN.actions if options["hold"] else MODERN.actions - {Action.HOLD},
        randomiser=RANDOMISERS[options["randomiser"]],
        previews=options["previews"],
        gravity=(SPEEDS[speed], *SPEEDS[speed:]),  # level 0 is never played
        levels=Levels(),
        countdown=COUNTDOWN,
        garbage=GarbageRules(every=options["garbage_seconds"] * 1000 * MS or NEVER),
        goal=Goal(time=options["goal_seconds"] * 1000 * MS or NEVER),
        most_pieces=options["most_pieces"] or NEVER,
    )
    return with_rule_options(rules, **options)


def with_rule_options(rules: Rules, **options: int) -> Rules:
    """Modern `rules` that stay on level 1, changed by the values of `RULE_OPTIONS`."""
    size, shrink = (rules.geometry.width, rules.geometry.visible), options["shrink"]
    return rules._replace(
        geometry=modern(*size, bool(options["srs_plus"]), bool(options["all_spins"])).geometry,
        scoring=TETRIO_SCORING if options["tetrio_attack"] else rules.scoring,
        clutch=bool(options["clutch"]),
        lock_out=NEVER if options["clutch"] else rules.lock_out,
        goal=rules.goal._replace(lines=options["goal_lines"] or NEVER),
        levels=modern_levels(1) if options["speed_up"] or shrink else rules.levels,
        gravity=rules.gravity if options["speed_up"] else (rules.fall_time(1),),
        delays=Delays(
            _shrinking(options["entry_delay"], shrink),
            _shrinking(options["clear_delay"], shrink),
            _shrinking(options["lock_delay"], shrink, _SHORTEST_LOCK_MS),
        ),
    )


def _shrinking(ms: int, percent: int, least: int = 0) -> tuple[int, ...]:
    """A time for each level from 0, which is `ms` on level 1.

    >>> [time // MS for time in _shrinking(500, 10)[1:4]]
    [500, 450, 405]
    """
    times = [ms, ms]
    for _ in range(_LEVELS if percent else 0):
        times.append(max(times[-1] * (100 - percent) // 100, least))
    return tuple(time * MS for time in times) if ms else ()
