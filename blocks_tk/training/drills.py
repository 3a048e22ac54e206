"""A drill for each skill of a match. It measures what the diagnosis measures, at every try."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import median
from typing import NamedTuple

from blocks_tk.coach.matches.defeat import is_dead
from blocks_tk.coach.matches.diagnosis import SKILLS, Gap
from blocks_tk.coach.matches.statistics import STATISTICS, counts_of
from blocks_tk.i18n import N_, Message, joined
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import MODES, Aim
from blocks_tk.model.position import opening
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Goal, Rules
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training.course import Course, Task
from blocks_tk.training.exercise import TOPPED_OUT, Exercise, ExerciseGoal, Ruling

_USUAL_OF = 5  # tries
_FIRST_STEP, _STEP = 1.15, 1.05  # by which a target lies above the matches, or the usual try
_MOST_HOLES = 2


class SkillDrill(NamedTuple):
    pieces: int
    start: float  # the target of a player of whom nothing is known
    most: float  # that a target grows to
    tip: str
    statement: str
    garbage: tuple[int, ...] = ()  # the rows of each attack that has risen at the start
    arrivals: tuple[int, ...] = ()


DRILLS = {
    "speed": SkillDrill(
        40,
        0.8,
        6,
        N_("Look at the next piece while this one drops, and take the first clean place."),
        N_("Place {target} pieces a second, and leave no more than two cells covered."),
    ),
    "attack": SkillDrill(
        35,
        0.3,
        1.2,
        N_("Clear rows only with quads and spins, and keep B2B going. Time does not count."),
        N_("Send {target} rows a piece."),
    ),
    "digging": SkillDrill(
        40,
        0.25,
        0.7,
        N_("Keep the next two holes uncovered, and use as few pieces as you can."),
        N_("Clear {target} rows of garbage a piece."),
        garbage=(1, 2, 1, 3, 1, 2),
    ),
    "defence": SkillDrill(
        36,
        0.2,
        0.9,
        N_("Three rows come after every seventh piece. Have an attack ready for the next one."),
        N_("Cancel {target} of the garbage."),
        arrivals=(0, 0, 0, 0, 0, 0, 3) * 5,
    ),
}


@dataclass
class DrillGoal(ExerciseGoal):
    skill: str
    target: float
    measured: Callable[[float], Message]  # logs a finished try, and returns news of it

    @property
    def pieces(self) -> int:
        return DRILLS[self.skill].pieces

    def statement(self) -> Message:
        return Message(DRILLS[self.skill].statement, target=written(self.skill, self.target))

    def check(self, exercise: Exercise, moves: Sequence[Locked]) -> Ruling | None:
        rules, last, grid = exercise.rules, moves[-1], moves[-1].outcome.position.grid
        if is_dead(rules, last):
            return TOPPED_OUT
        is_dug = exercise.position.grid.grey_rows and not grid.grey_rows
        if len(moves) < self.pieces and not is_dug:
            return None
        holes = rules.geometry.covered(grid.bits)
        if self.skill == "speed" and holes.bit_count() > _MOST_HOLES:
            text = Message("Speed counts only with a clean stack. Slow down a little.")
            return Ruling(False, Message("Too many holes"), text, holes)
        statistic = STATISTICS[SKILLS[self.skill].statistic]
        # The clock waits for the first key, so the first piece counts as one of average length.
        ms = (last.ms - moves[0].ms) * len(moves) // max(len(moves) - 1, 1)
        counts = counts_of(GameRecord(rules, Aim.ATTACK, moves), ms)
        figure = round(statistic.of([counts]) or 0.0, 2)
        title = Message("Target met!") if figure >= self.target else Message("Not yet")
        return Ruling(figure >= self.target, title, self.measured(figure))


def written(skill: str, figure: float) -> str:
    return STATISTICS[SKILLS[skill].statistic].written(figure)


def figures(log: TrainingLog, skill: str) -> list[float]:
    """Of every finished try, the oldest first."""
    return [event["figure"] for event in log.of("drill") if event["skill"] == skill]


def target_of(log: TrainingLog, skill: str, gap: Gap | None) -> float:
    """A small step up from the latest tries, or before there are any from the matches."""
    drill, latest = DRILLS[skill], figures(log, skill)[-_USUAL_OF:]
    known = _STEP * median(latest) if latest else _FIRST_STEP * gap.own if gap else drill.start
    return round(min(max(known, drill.start / 2), drill.most), 2)


def course(log: TrainingLog, skill: str, gap: Gap | None, rules: Rules, seed: int) -> Course:
    """Yield tries on new pieces under the rules of the player's matches, without end."""
    drill, rules = DRILLS[skill], rules._replace(goal=Goal())
    for number in count(1):
        start = opening(rules, seed + number)
        garbage = start.garbage._replace(waiting=drill.garbage)
        garbage, holes = garbage.risen(garbage.rows, rules.geometry.width)
        start = start._replace(grid=start.grid.raised(rules.geometry, holes), garbage=garbage)
        goal = DrillGoal(skill, target_of(log, skill, gap), partial(_note, log, skill))
        yield Task(
            Exercise(rules, start, goal, (), arrivals=drill.arrivals),
            Message("Drill"),
            Message("Try {number}", number=number),
            Message(SKILLS[skill].name),
            Message(drill.tip),
            lambda _outcome: None,
            Message("New bags"),
            mode=MODES["versus"],
        )
    return None


def _note(log: TrainingLog, skill: str, figure: float) -> Message:
    best = max(figures(log, skill), default=None)
    log.add("drill", skill=skill, figure=figure)
    label = Message(STATISTICS[SKILLS[skill].statistic].label)
    result = Message("{label}: {figure}.", label=label, figure=written(skill, figure))
    if best is None:
        return result
    text = N_("That is your best so far.") if figure > best else N_("Your best is {best}.")
    return joined(result, Message(text, best=written(skill, best)))
