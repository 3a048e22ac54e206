"""The statistics that tell players apart. Each is a ratio of two counts, and needs no search."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import exp, fsum, log
from typing import NamedTuple

from blocks_tk.i18n import N_
from blocks_tk.model import finesse
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import EMPTY, GREY, Grid
from blocks_tk.model.record import GameRecord
from blocks_tk.model.scoring import QUAD

OPENING = 21  # pieces, or three bags

Counts = Mapping[str, int]
"""What one player did in one round, by the names that `counts_of` gives."""


class Statistic(NamedTuple):
    label: str
    counted: str
    per: str
    scale: int = 1
    form: str = "{:.2f}"
    lower_is_better: bool = False

    def of(self, rounds: Iterable[Counts]) -> float | None:
        """The ratio of the totals, so that a long round counts for more than a short one."""
        pairs = [(each[self.counted], each[self.per]) for each in rounds]
        per = sum(per for _count, per in pairs)
        return self.scale * sum(count for count, _per in pairs) / per if per else None

    def written(self, value: float | None) -> str:
        return "–" if value is None else self.form.format(value)


STATISTICS = {
    "pps": Statistic(N_("Pieces a second"), "pieces", "ms", 1000),
    "apm": Statistic(N_("Attack a minute"), "attack", "ms", 60_000, "{:.1f}"),
    "vs": Statistic(N_("VS score"), "attack and dug", "ms", 100_000, "{:.1f}"),
    "app": Statistic(N_("Attack a piece"), "attack", "pieces"),
    "opening_app": Statistic(N_("Opening attack"), "opening attack", "opening pieces"),
    "t_spin_rate": Statistic(N_("Ts spun"), "spun", "ts", form="{:.0%}"),
    "dig_rate": Statistic(N_("Rows dug a piece"), "dug", "pieces on garbage"),
    "messy_dig_rate": Statistic(N_("Messy rows a minute"), "messy", "messy ms", 60_000, "{:.1f}"),
    "cancel_rate": Statistic(N_("Garbage cancelled"), "cancelled", "incoming", form="{:.0%}"),
    "kpp": Statistic(N_("Steering presses a piece"), "presses", "pieces", lower_is_better=True),
    "fault_rate": Statistic(N_("Finesse faults"), "faulted", "dropped", 1, "{:.0%}", True),
    "hold_rate": Statistic(N_("Holds"), "holds", "pieces", form="{:.0%}"),
}


COUNTED = (
    *("pieces", "ms", "usual ms", "attack", "dug", "attack and dug", "pieces on garbage"),
    *("opening attack", "opening pieces", "spun", "ts", "messy", "messy ms", "cancelled"),
    *("incoming", "presses", "faulted", "dropped", "holds"),
)
"""Summaries store the counts in this order."""


def counts_of(record: GameRecord, ms: int) -> Counts:
    """`ms` is the length of the round."""
    counts, geometry, last_ms = Counter[str](), record.rules.geometry, 0
    for index, move in enumerate(record.moves):
        clear, grid, dug = move.outcome.clear, move.before.grid, dug_by(move)
        is_messy, is_t = _is_messy(grid), move.piece.kind == "T"
        is_dropped = not finesse.is_tuck_or_spin(geometry, move)
        counts.update(attack=clear.attack, dug=dug, presses=move.presses, holds=move.held)
        counts.update(dropped=is_dropped, faulted=is_dropped and finesse.faults(geometry, move) > 0)
        counts.update(ts=is_t, spun=is_t and bool(clear.spin and clear.lines))
        counts["opening pieces"] += index < OPENING
        counts["opening attack"] += clear.attack * (index < OPENING)
        counts["pieces on garbage"] += bool(grid.rows) and GREY in grid.rows[0]
        counts["messy"] += dug * is_messy
        counts["messy ms"] += (move.ms - last_ms) * is_messy
        counts["cancelled"] += cancelled_by(move)
        counts["incoming"] += cancelled_by(move) + move.outcome.risen
        last_ms = move.ms
    times = [b - a for a, b in pairwise([0, *(move.ms for move in record.moves)])]
    # The quicker pieces tell a player's speed best, since a few long thinks decide a round's mean.
    quick = [max(each, 1) for each in sorted(times)[: len(times) * 7 // 10]]
    usual = exp(fsum(map(log, quick)) / max(len(quick), 1))  # their geometric mean
    counts.update({"pieces": len(times), "ms": ms, "usual ms": round(usual)})
    counts["attack and dug"] = counts["attack"] + counts["dug"]
    return {name: int(counts[name]) for name in COUNTED}


def dug_by(move: Locked) -> int:
    return move.outcome.position.tally.dug - move.before.tally.dug


def before_digging(moves: Sequence[Locked]) -> int:
    return next((count for count, move in enumerate(moves) if dug_by(move)), len(moves))


def cancelled_by(move: Locked) -> int:
    return max(move.outcome.clear.attack - move.outcome.sent, 0)


def _is_messy(grid: Grid) -> bool:
    """Whether the highest garbage has too few rows with the same hole for a quad."""
    holes = [row.find(EMPTY) for row in grid.rows if GREY in row][-QUAD:]
    return bool(holes) and holes != holes[-1:] * QUAD
