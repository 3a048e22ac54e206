"""The medals that a game can earn, what each of them asks for, and their pictures."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from blocks_tk.coach.roster import BY_ID, BY_NUMBER
from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.clock import NEVER
from blocks_tk.model.modes import BOT_PIECE_MS, Rank, Setup, piece_ms_at
from blocks_tk.model.solo import Result
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.theme import BLACK, mix

NAMES = N_("Bronze"), N_("Silver"), N_("Gold"), N_("Diamond")
METALS = "#d98a4e", "#c3cde0", "#ffcf33", "#7fe9ff"
_MEDAL_RIVALS, _MEDAL_LEVELS = ("pip", "burrow", "twirl", "vortex"), (1, 3, 6, 8)
_CORNERS = 6, 8, 10, 4  # each rank has its own shape, so that colour is not needed to tell them


class MedalStatus(NamedTuple):
    goals: tuple[str, ...] = ()  # one for each of `NAMES`
    earned: int = 0  # how many of them were met


MedalRule = Callable[[Setup, Result], MedalStatus]


def _climb(steps: tuple[int, ...], reached: float, say: Callable[[int], str]) -> MedalStatus:
    return MedalStatus(tuple(map(say, steps)), sum(reached >= step for step in steps))


def by_score(*steps: int) -> MedalRule:
    return lambda _setup, result: _climb(steps, result.score, "{:,}".format)


def by_pace(*ms_a_row: int) -> MedalRule:
    """Medals for a finished race, whose time limits grow with the number of rows to clear."""

    def medals_for(setup: Setup, result: Result) -> MedalStatus:
        goal = setup.rules.goal
        # Whole seconds are easier to aim for.
        limits = [-(-each * min(goal.lines, goal.dug) // 1000) * 1000 for each in ms_a_row]
        ms = result.ms if result.won else NEVER
        return MedalStatus(tuple(map(clock, limits)), sum(ms <= limit for limit in limits))

    return medals_for


SPRINTING = by_pace(6000, 3000, 1500, 875)


def by_own_rules(setup: Setup, result: Result) -> MedalStatus:
    """Medals for lines, since scores mean little where the player sets the rules."""
    if setup.rank is Rank.TIME:
        return SPRINTING(setup, result)
    most = min(setup.rules.goal.lines, 200)
    steps = tuple(-(-most // part) for part in (10, 4, 2, 1))
    return _climb(steps, result.lines, lambda lines: _("{lines} lines", lines=lines))


def by_grade(*wanted: str) -> MedalRule:
    def medals_for(setup: Setup, result: Result) -> MedalStatus:
        names = ["", *(name for _least, name in setup.rules.grades)]
        reached = names.index(setup.rules.grade(result.score, result.won))
        steps = tuple(map(names.index, wanted))
        return _climb(steps, reached, lambda step: _("Grade {grade}", grade=names[step]))

    return medals_for


def by_clean_moves(_setup: Setup, result: Result) -> MedalStatus:
    return _climb((50, 75, 90, 100), result.score * result.won, "{}%".format)


def by_rival_beaten(setup: Setup, result: Result) -> MedalStatus:
    """A win over a level of the bot counts too, at that level's speed or faster."""
    level, pace = setup.options.get("bot", 1), setup.options["pace"]
    is_slowed = setup.head_start or (pace and piece_ms_at(pace) > BOT_PIECE_MS[level - 1])
    if is_slowed or setup.has_unknown_opponent:
        return MedalStatus()
    met = sum(level >= each for each in _MEDAL_LEVELS)
    if setup.rival:
        met = sum(BY_NUMBER[setup.rival].rating >= BY_ID[id].rating for id in _MEDAL_RIVALS)
    goals = tuple(_("Beat {name}", name=_(BY_ID[id].name)) for id in _MEDAL_RIVALS)
    return MedalStatus(goals, met * result.won)


def by_attack_rate(_setup: Setup, result: Result) -> MedalStatus:
    """Medals for attack a minute. A shorter game counts as a minute, so luck earns no gold."""
    rate = result.attack * 60_000 / max(result.ms, 60_000)
    return _climb((5, 20, 40, 70), rate, lambda rows: _("{rows} attack/min", rows=rows))


def medal(layer: Layer, x: float, y: float, radius: float, rank: int, earned: bool = True) -> None:
    """Draw a medal centred on (x, y). Its ribbon hangs 1.5 times its radius below that."""
    theme, corners = layer.theme, _CORNERS[rank]
    metal = METALS[rank] if earned else theme.frame

    for side, hue in ((-1, "Z"), (1, "J")):
        tail = (0.05, 0.3), (0.6, 0.1), (0.95, 1.3), (0.6, 1.2), (0.42, 1.5)
        colour = theme.pieces[hue] if earned else theme.raised
        layer.polygon(((x + side * dx * radius, y + dy * radius) for dx, dy in tail), colour)
    size = radius * (1.2 if corners == 4 else 1)
    _ring(layer, x, y, corners, size, size, mix(metal, BLACK, 0.3))
    _ring(layer, x, y, corners, size * 0.82, size * 0.82, metal)
    star = mix(metal, BLACK, 0.42) if earned else theme.panel
    _ring(layer, x, y, 10, 0.56 * radius, 0.25 * radius, star)


def draw_star(layer: Layer, x: float, y: float, radius: float, is_earned: bool) -> None:
    _ring(layer, x, y, 10, radius, 0.48 * radius, METALS[2] if is_earned else layer.theme.frame)


def draw_stars(layer: Layer, x: float, y: float, radius: float, earned: int) -> None:
    """Draw three in a row, centred on (x, y)."""
    for index in range(3):
        draw_star(layer, x + 2.2 * radius * (index - 1), y, radius, index < earned)


def _ring(
    layer: Layer, x: float, y: float, count: int, outer: float, inner: float, colour: str
) -> None:
    corners = (((outer, inner)[n % 2], 2 * pi * n / count) for n in range(count))
    layer.polygon(((x + r * sin(angle), y - r * cos(angle)) for r, angle in corners), colour)
