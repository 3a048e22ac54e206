"""The figures that are shown beside the field."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from blocks_tk.i18n import N_, _, clock
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.drill import Drill
from blocks_tk.model.solo import Result
from blocks_tk.model.stats import Stats
from blocks_tk.view.game.scene import PlayerState, ShownGame
from blocks_tk.view.words import attack_rate, ratio

_DANGER_ROWS = 4


class HudValue(NamedTuple):
    label: str
    value: str
    note: str = ""  # a small line under the value
    tone: str = "dim"  # the name of the theme's colour for the note
    share: float | None = None  # from 0 to 1, if it is shown as a bar


class HudItem(NamedTuple):
    """A figure that a mode can show beside the field."""

    label: str
    read: Callable[[PlayerState, Result, Stats], object]  # None if these rules have no such figure
    share: Callable[[PlayerState], float] | None = None
    lesson: str = ""  # that explains it; it is kept from beginners until then


def _lines(model: PlayerState, result: Result, _stats: Stats) -> str:
    goal = model.rules.goal.lines
    return f"{result.lines} / {goal}" if goal < NEVER else f"{result.lines:,}"


def _lines_left(model: PlayerState, result: Result, _stats: Stats) -> int | None:
    goal = model.rules.goal.lines
    return max(goal - result.lines, 0) if goal < NEVER else None


def _pieces_left(model: PlayerState, result: Result, _stats: Stats) -> int | None:
    return model.rules.most_pieces - result.pieces if model.rules.most_pieces < NEVER else None


def _time_left(model: PlayerState, result: Result, _stats: Stats) -> str | None:
    limit = model.rules.goal.time
    return clock(limit // MS - result.ms, 1) if limit < NEVER else None


def _next_grade(model: PlayerState, result: Result, _stats: Stats) -> str:
    score = model.rules.next_grade_at(result.score)
    return "–" if score is None else f"{score:,}"


def _level_share(model: PlayerState) -> float:
    first, every = model.rules.levels.first, model.rules.levels.every
    return model.lines / first if model.lines < first else (model.lines - first) % every / every


def _rows_left(model: PlayerState, _result: Result, _stats: Stats) -> int:
    return max(model.rules.goal.dug - model.position.tally.dug, 0)


def _back_to_back(model: PlayerState, _result: Result, _stats: Stats) -> str:
    count = model.position.chain.streak - 1
    return f"×{count}" if count > 0 else "–"


def _drought(model: PlayerState, _result: Result, stats: Stats) -> int:
    return 0 if model.piece and model.piece.kind == "I" else stats.drought


def is_in_danger(model: PlayerState, already: bool) -> bool:
    """Whether the stack is near the top. That ends a row later than it begins, or it flickers."""
    position, rules = model.position, model.rules
    waiting = position.garbage.rows if rules.garbage.announced else 0
    free = rules.geometry.visible - len(position.grid.rows) - waiting
    return not model.over and free <= _DANGER_ROWS + already


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


SCORE = HudItem(N_("Score"), lambda m, r, s: f"{r.score:,}")
LEVEL = HudItem(
    N_("Level"), lambda m, r, s: m.level if m.rules.levels.first < NEVER else None, _level_share
)
GRADE = HudItem(N_("Grade"), lambda m, r, s: m.rules.grade(r.score, r.won))
NEXT_GRADE = HudItem(N_("Next grade at"), _next_grade)
LINES = HudItem(N_("Lines"), _lines)
LINES_LEFT = HudItem(N_("Lines left"), _lines_left, lambda m: m.lines / m.rules.goal.lines)
ROWS_LEFT = HudItem(
    N_("Garbage left"), _rows_left, lambda m: m.position.tally.dug / m.rules.goal.dug
)
TIME = HudItem(N_("Time"), lambda m, r, s: clock(r.ms))
STOPWATCH = HudItem(N_("Time"), lambda m, r, s: None if _time_left(m, r, s) else clock(r.ms, 1))
TIME_LEFT = HudItem(N_("Time left"), _time_left)
PIECES = HudItem(N_("Pieces placed"), lambda m, r, s: f"{r.pieces:,}")
SPEED = HudItem(N_("Pieces/s"), lambda m, r, s: ratio(r.pieces * 1000, max(r.ms, 1000), 1))
KEYS = HudItem(N_("Keys/piece"), lambda m, r, s: ratio(r.keys, r.pieces, 1), lesson="finesse")
FAULTS = HudItem(N_("Finesse faults"), lambda m, r, s: s.finesse_faults, lesson="finesse")
BACK_TO_BACK = HudItem(N_("B2B"), _back_to_back, lesson="b2b")
QUAD_RATE = HudItem(N_("Quad rate"), lambda m, r, s: percent(s.quad_rate))
DROUGHT = HudItem(N_("Drought"), _drought)
PIECES_LEFT = HudItem(N_("Pieces left"), _pieces_left)
ATTACK = HudItem(N_("Attack"), lambda m, r, s: r.attack)
ATTACK_RATE = HudItem(N_("Attack/min"), lambda m, r, s: attack_rate(r, 0), lesson="defend")
CLEAN = HudItem(N_("Clean moves"), lambda m, r, s: f"{r.score}%" if r.pieces else "–")


def read_hud(
    readouts: Iterable[HudItem], game: ShownGame, stats: Sequence[Stats], player: int
) -> list[HudValue]:
    figures = []
    model, result = game.players[player], game.result(player)
    for label, read, share, _lesson in readouts:
        if (value := read(model, result, stats[player])) is not None:
            figures.append(HudValue(_(label), str(value), share=share(model) if share else None))
    if isinstance(game, Drill):
        figures.append(HudValue(_("Targets left"), str(len(game.targets))))
    return figures
