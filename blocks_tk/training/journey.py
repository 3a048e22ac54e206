"""The Journey: the stages of `resources/training/journey.json`, and the stars that they earn."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from blocks_tk.coach.roster import BY_ID, STYLES
from blocks_tk.i18n import N_
from blocks_tk.model.stage import JourneyStage
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import content

STARS = 3
_A_LESSON = N_("A few short steps, with no hurry. The coach can show you each one.")
Stars = Mapping[str, int]  # by stage


def world_name(number: int) -> str:
    return str(content.load("journey")[number - 1]["title"])


@cache
def stages() -> Mapping[str, JourneyStage]:
    """By id, in the order of the map."""
    found = {}
    for number, world in enumerate(content.load("journey"), 1):
        for data in world["stages"]:
            if data["kind"] == "lesson":
                data = {"title": content.lesson(data["id"])["title"], "text": _A_LESSON, **data}
            elif data["kind"] == "rival":
                rival = BY_ID[data["id"]]
                data = {"title": rival.name, "text": STYLES[rival.style], **data}
                data["options"] = {"rival": rival.number}
            found[data["id"]] = JourneyStage(number, world["hue"], **data)
    return found


def stars(log: TrainingLog) -> dict[str, int]:
    """A lesson's stars are its share of solved steps, and a game's those of its best try."""
    best, steps = defaultdict[str, int](int), defaultdict[str, set[int]](set)
    for event in log.of("lesson", "lesson step", "stage"):
        if event["kind"] == "lesson step":
            steps[event["id"]].add(event["step"])
        else:
            best[event["id"]] = max(best[event["id"]], event.get("stars", STARS))
    for id, done in steps.items():
        best[id] = max(best[id], min(STARS * len(done) // len(content.lesson(id)["steps"]), 2), 1)
    solved = solved_puzzles(log)
    return {id: best[id] + len(solved.intersection(each.puzzles)) for id, each in stages().items()}


def solved_puzzles(log: TrainingLog) -> set[str]:
    """The ids of the puzzles that were solved, at any try."""
    return {each["id"] for each in log.of("puzzle", "puzzle mended") if each.get("solved", True)}


def next_stage(log: TrainingLog) -> JourneyStage:
    """The first one without a star, past the last world whose rival fell with no head start.

    Once there is none, it is the first with fewest stars.
    """
    earned, rivals = stars(log), {stage.world: stage.id for stage in stages().values()}
    won = {event["id"] for event in log.of("stage") if event["stars"] and not event["head_start"]}
    passed = max((world for world, id in rivals.items() if id in won), default=0)
    ahead = (stage for stage in stages().values() if stage.world > passed and not earned[stage.id])
    return next(ahead, None) or min(stages().values(), key=lambda stage: earned[stage.id])


def losses_in_a_row(log: TrainingLog, stage: JourneyStage) -> int:
    tries = [event["stars"] for event in log.of("stage") if event["id"] == stage.id]
    return next((count for count, earned in enumerate(reversed(tries)) if earned), len(tries))
