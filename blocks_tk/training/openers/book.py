"""The openers, ours and the player's own, and the course that drills one of them."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import count, pairwise, product, starmap
from typing import Any, NamedTuple

from blocks_tk.coach.matches.statistics import OPENING
from blocks_tk.coach.review.lines import t_spin_lines
from blocks_tk.i18n import N_, Message
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import KINDS
from blocks_tk.model.scoring import QUAD
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training import content
from blocks_tk.training.course import Course, Task, TaskOutcome
from blocks_tk.training.openers import search
from blocks_tk.training.openers.goal import exercise_of
from blocks_tk.training.openers.outline import (
    Variation,
    continues,
    field_left_by,
    mirrored,
    places_of,
)
from blocks_tk.training.presses import Technique

TRIED, ADDED, REMOVED = "opener", "opener added", "opener removed"  # kinds of event
STRENGTHS = 1, 0.7, 0.45, 0.25, 0  # of the outline, as successes follow one another

_SETBACK = 2  # steps of fading that a failure undoes
_DEALS = 12


class Opener(NamedTuple):
    id: str
    title: Message
    text: Message
    payoff: Message
    forms: tuple[Variation, ...]  # the usual one first, and each followed by its mirror image
    first_bags: int  # how many orders of the first bag build it
    second_bags: int | None = None  # how many of `search.SAMPLE` good starts can go on
    proof: str = ""  # for the player's own: bags that are known to finish it


@cache
def built_in() -> Sequence[Opener]:
    return [_opener(data) for data in content.load("openers")]


def opener_in(moves: Sequence[Locked]) -> str:
    """The name of the opener whose first bag the moves build, or else of their first big clear."""
    placed = {move.piece.cells for move in moves[: len(KINDS) + 1]}
    for opener in built_in():
        for outline in {form[0] for form in opener.forms}:
            # The T often goes elsewhere, or waits in the hold.
            if all(place.cells in placed for place in places_of(outline) if place.kind != "T"):
                return opener.title.text
    for clear in (move.outcome.clear for move in moves[:OPENING]):
        if clear.perfect:
            return N_("Other, to a perfect clear")
        if t_spin_lines(clear) or clear.lines >= QUAD:
            return N_("Other, to a T-spin") if clear.spin else N_("Other, to a quad")
    return N_("No big clear in three bags")


def own(log: TrainingLog) -> list[Opener]:
    kept: dict[str, LogEvent] = {}
    for event in log.of(ADDED, REMOVED):
        kept.pop(event["id"], None)
        if event["kind"] == ADDED:
            kept[event["id"]] = event
    return [_own(event) for event in kept.values()]


def results(log: TrainingLog, id: str) -> list[bool]:
    return [event["solved"] for event in log.of(TRIED) if event["id"] == id]


def strength(results: Sequence[bool]) -> float:
    """How strongly the outline is drawn after these tries, from 1 down to 0."""
    step = 0
    for solved in results:
        step = min(step + 1, len(STRENGTHS) - 1) if solved else max(step - _SETBACK, 0)
    return STRENGTHS[step]


def course(log: TrainingLog, opener: Opener, seed: int) -> Course:
    """Yield tries at the opener on new bags, without end."""
    for number in count(1):
        outline = strength(results(log, opener.id))
        queue, seed = _deal(opener, seed, fair=outline < 1)
        hidden = Message("Build it from memory now. The mirror image counts too, where it works.")
        yield Task(
            exercise_of(opener.forms, opener.payoff, queue, any_form=outline < 1),
            Message("Openers"),
            Message("Try {number}", number=number),
            opener.title,
            opener.text if outline else hidden,
            partial(_note, log, opener.id),
            Message("New bags"),
            outline=outline,
        )
    return None


def both_sides(forms: Sequence[Variation]) -> tuple[Variation, ...]:
    return tuple(dict.fromkeys(side for form in forms for side in (form, mirrored(form))))


def _deal(opener: Opener, state: int, fair: bool) -> tuple[str, int]:
    """Bags on which the opener can be built, and the next random state.

    On `fair` bags every start that works can be finished, since a player cannot see that far.
    """
    found = opener.proof
    # Only an opener that cannot do without half turns is dealt bags that need one.
    technique = search.easiest_technique(opener.forms, found) or Technique.BASIC
    for tries in count():
        if found and tries >= _DEALS:
            break
        queue, state = search.deal_bags(opener.forms, state, technique)
        found = queue or found
        if queue and not (fair and _has_trap(opener.forms, queue, technique)):
            break
    return found, state


def _has_trap(forms: Sequence[Variation], queue: str, technique: Technique) -> bool:
    """Whether some start works, but cannot be finished with the technique that it takes."""
    for start in {form[:1] for form in forms}:
        if (needed := search.easiest_technique([start], queue)) is not None:
            endings = [form for form in forms if form[:1] == start]
            if not any(search.buildable(endings, queue, max(needed, technique))):
                return True
    return False


def _note(log: TrainingLog, id: str, outcome: TaskOutcome) -> Message | None:
    """Log the first try at a deal, and say how the outline changes."""
    if outcome is TaskOutcome.SOLVED:
        return None
    before = strength(results(log, id))
    log.add(TRIED, id=id, solved=outcome is TaskOutcome.CLEAN)
    after = strength(results(log, id))
    if after < before:
        fainter = Message("The outline will be fainter next time.")
        return fainter if after else Message("Next time there is no outline.")
    return Message("The outline will be stronger next time.") if after > before else None


def _opener(data: Mapping[str, Any]) -> Opener:
    forms = [form for form in product(*data["bags"]) if all(starmap(continues, pairwise(form)))]
    if data.get("perfect"):
        forms = [(*form, field_left_by(form[-1])) for form in forms]
    texts = Message(data["title"]), Message(data["text"]), Message(data["goal"]["text"])
    shares = data["first_bags"], data.get("second_bags")
    return Opener(data["id"], *texts, both_sides(forms), *shares)


def _own(event: LogEvent) -> Opener:
    numbered = Message("My opener {number}", number=event["number"])
    return Opener(
        event["id"],
        Message("{name}", name=event["name"]) if event["name"] else numbered,
        Message(
            "Build over the outline in any order that works. Hold a piece that comes too soon."
        ),
        Message("Build the whole opener."),
        both_sides([tuple(event["form"])]),
        event["first_bags"],
        proof=event["proof"],
    )
