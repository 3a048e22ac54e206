"""Which figures matter in each mode, while it is played and once it is over."""

from collections.abc import Callable
from typing import NamedTuple

from blocks_tk.i18n import N_, _
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.drill import Drill
from blocks_tk.model.game import Model
from blocks_tk.model.solo import Game, Result
from blocks_tk.model.stats import Stats
from blocks_tk.view.words import clear_name, clock, ratio


class Figure(NamedTuple):
    label: str
    value: str
    tone: str = "text"  # the name of a colour of the theme


def _lines(model: Model, result: Result) -> str:
    goal = model.rules.goal.lines
    return f"{result.lines} / {goal}" if goal < NEVER else f"{result.lines:,}"


_LIVE: dict[str, tuple[str, Callable[[Model, Result], object]]] = {
    "score": (N_("Score"), lambda m, r: f"{r.score:,}"),
    "level": (N_("Level"), lambda m, r: m.level),
    "lines": (N_("Lines"), _lines),
    "lines_left": (N_("Lines left"), lambda m, r: max(m.rules.goal.lines - r.lines, 0)),
    "rows_left": (N_("Rows left"), lambda m, r: max(m.rules.goal.dug - m.position.tally.dug, 0)),
    "time": (N_("Time"), lambda m, r: clock(r.ms)),
    "stopwatch": (N_("Time"), lambda m, r: clock(r.ms, 1)),
    "time_left": (N_("Time left"), lambda m, r: clock(m.rules.goal.time // MS - r.ms, 1)),
    "pieces": (N_("Pieces placed"), lambda m, r: f"{r.pieces:,}"),
    "speed": (N_("Pieces a second"), lambda m, r: ratio(r.pieces * 1000, max(r.ms, 1000), 1)),
    "attack": (N_("Attack"), lambda m, r: r.attack),
    "apm": (N_("Attack/min"), lambda m, r: ratio(r.attack * 60_000, r.ms, 0)),
    "clean": (N_("Clean moves"), lambda m, r: f"{r.score}%" if r.pieces else "–"),
}
_PANELS = {
    "classic": ("score", "lines"),
    "marathon": ("score", "level", "lines", "time"),
    "sprint": ("lines_left", "stopwatch", "speed"),
    "ultra": ("time_left", "score", "lines", "speed"),
    "dig": ("rows_left", "stopwatch", "pieces", "speed"),
    "zen": ("score", "lines", "time"),
    "retro": ("score", "level", "lines"),
    "practice": ("score",),
    "finesse": ("clean",),
    "versus": ("attack", "apm", "time"),
    "duel": ("attack", "apm", "time"),
}


def live_figures(mode: str, game: Game, player: int) -> list[Figure]:
    model, result = game.players[player], game.result(player)
    chosen = (_LIVE[name] for name in _PANELS[mode])
    figures = [Figure(_(label), str(read(model, result))) for label, read in chosen]
    if isinstance(game, Drill):
        figures.insert(0, Figure(_("Targets left"), str(len(game.targets))))
    return figures


def final_figures(game: Game, stats: tuple[Stats, ...]) -> list[tuple[str, ...]]:
    """Rows of a label and one value for each player."""
    results = [game.result(player) for player in range(len(stats))]

    def row(label: str, read: Callable[[Result, Stats], object]) -> tuple[str, ...]:
        return label, *(str(read(*pair)) for pair in zip(results, stats, strict=True))

    rows = [
        row(_("Pieces placed"), lambda r, s: f"{r.pieces:,}"),
        row(_("Pieces a second"), lambda r, s: ratio(r.pieces * 1000, r.ms)),
        row(_("Keys a piece"), lambda r, s: ratio(r.keys, r.pieces)),
    ]
    if not isinstance(game, Drill):
        rows.insert(0, row(_("Lines"), lambda r, s: f"{r.lines:,}"))
    if stats[0].finesse_faults is not None:
        rows.append(row(_("Finesse faults"), lambda r, s: s.finesse_faults))
    if len(stats) > 1:
        rows.insert(0, row(_("Attack/min"), lambda r, s: ratio(r.attack * 60_000, r.ms, 1)))
    for kind in sorted({kind for each in stats for kind in each.clears}):
        rows.append((clear_name(*kind), *(str(each.clears[kind]) for each in stats)))
    if any(each.perfect_clears for each in stats):
        rows.append(row(_("Perfect clear"), lambda r, s: s.perfect_clears))
    if any(each.longest_combo for each in stats):
        rows.append(row(_("Longest combo"), lambda r, s: s.longest_combo))
    return rows
