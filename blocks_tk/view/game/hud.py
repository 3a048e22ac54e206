"""The figures of a game, while it is played and once it is over."""

from collections.abc import Callable, Iterable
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


class Readout(NamedTuple):
    """A figure that a mode can show beside the field."""

    label: str
    read: Callable[[Model, Result], object]  # None if these rules have no such figure


def _lines(model: Model, result: Result) -> str:
    goal = model.rules.goal.lines
    return f"{result.lines} / {goal}" if goal < NEVER else f"{result.lines:,}"


def _lines_left(model: Model, result: Result) -> int | None:
    goal = model.rules.goal.lines
    return max(goal - result.lines, 0) if goal < NEVER else None


def _time_left(model: Model, result: Result) -> str | None:
    limit = model.rules.goal.time
    return clock(limit // MS - result.ms, 1) if limit < NEVER else None


def _next_grade(model: Model, result: Result) -> str:
    score = model.rules.next_grade_at(result.score)
    return "–" if score is None else f"{score:,}"


SCORE = Readout(N_("Score"), lambda m, r: f"{r.score:,}")
LEVEL = Readout(N_("Level"), lambda m, r: m.level if m.rules.levels.first < NEVER else None)
GRADE = Readout(N_("Grade"), lambda m, r: m.rules.grade(r.score, r.won))
NEXT_GRADE = Readout(N_("Next grade at"), _next_grade)
LINES = Readout(N_("Lines"), _lines)
LINES_LEFT = Readout(N_("Lines left"), _lines_left)
ROWS_LEFT = Readout(
    N_("Garbage left"), lambda m, r: max(m.rules.goal.dug - m.position.tally.dug, 0)
)
TIME = Readout(N_("Time"), lambda m, r: clock(r.ms))
STOPWATCH = Readout(N_("Time"), lambda m, r: None if _time_left(m, r) else clock(r.ms, 1))
TIME_LEFT = Readout(N_("Time left"), _time_left)
PIECES = Readout(N_("Pieces placed"), lambda m, r: f"{r.pieces:,}")
SPEED = Readout(N_("Pieces/s"), lambda m, r: ratio(r.pieces * 1000, max(r.ms, 1000), 1))
ATTACK = Readout(N_("Attack"), lambda m, r: r.attack)
ATTACK_RATE = Readout(N_("Attack/min"), lambda m, r: ratio(r.attack * 60_000, r.ms, 0))
CLEAN = Readout(N_("Clean moves"), lambda m, r: f"{r.score}%" if r.pieces else "–")


def live_figures(readouts: Iterable[Readout], game: Game, player: int) -> list[Figure]:
    model, result = game.players[player], game.result(player)
    values = ((label, read(model, result)) for label, read in readouts)
    figures = [Figure(_(label), str(value)) for label, value in values if value is not None]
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
        row(_("Pieces/s"), lambda r, s: ratio(r.pieces * 1000, r.ms)),
        row(_("Keys/piece"), lambda r, s: ratio(r.keys, r.pieces)),
    ]
    if not isinstance(game, Drill):
        rows.insert(0, row(_("Lines"), lambda r, s: f"{r.lines:,}"))
    if game.players[0].rules.grades:  # the grade has the time's place beside the score
        rows.insert(0, row(_("Time"), lambda r, s: clock(r.ms)))
    if stats[0].finesse_faults is not None:
        rows.append(row(_("Finesse faults"), lambda r, s: s.finesse_faults))
    if len(stats) > 1:
        rows.insert(0, row(_("Attack/min"), lambda r, s: ratio(r.attack * 60_000, r.ms, 1)))
    for kind in sorted({kind for each in stats for kind in each.clears}):
        name = clear_name(*kind, any_piece=game.players[0].rules.geometry.all_spins)
        rows.append((name, *(str(each.clears[kind]) for each in stats)))
    if any(each.perfect_clears for each in stats):
        rows.append(row(_("Perfect clear"), lambda r, s: s.perfect_clears))
    if any(each.longest_combo for each in stats):
        rows.append(row(_("Longest combo"), lambda r, s: s.longest_combo))
    return rows
