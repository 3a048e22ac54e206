"""The puzzles, and which one comes next. `scripts/puzzles/` makes them."""

from binascii import crc32
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from blocks_tk.i18n import NOTHING, Message, joined
from blocks_tk.model.record import played
from blocks_tk.model.stage import JourneyStage
from blocks_tk.storage.training_log import LogEvent, TrainingLog
from blocks_tk.training.conditions import exercise_of
from blocks_tk.training.content import THEMES, Puzzle, puzzles
from blocks_tk.training.course import Course, Task, TaskOutcome, place_of
from blocks_tk.training.mirror import mirrored_move, mirrored_text
from blocks_tk.training.notation import format_moves
from blocks_tk.training.presses import presses_for
from blocks_tk.training.status import rating, rating_after

REACH = 300  # rating points by which a puzzle may be too hard or too easy

_SAME_THEME = 150  # rating points by which a puzzle of another theme may fit worse, for variety
_FEWEST_IN_TURN = 5  # puzzles; where fewer are within reach, the nearest others join them
_SEASONED = 900  # from this rating on, a player is given every technique unasked


def daily(log: TrainingLog) -> Puzzle:
    """The puzzle of the day: new to the player, near their rating, and the same all day.

    Once they have seen all that fit, they get mirror images, of the oldest first.
    """
    today = log.today()
    earlier = [event for event in log.of("puzzle", "lesson") if event["day"] != today]
    level = rating_after(event for event in earlier if event["kind"] == "puzzle")
    seen = {event["id"]: number for number, event in enumerate(earlier, 1)}

    def order(puzzle: Puzzle) -> tuple[int, int, int]:
        steps_away = abs(puzzle["rating"] - level) * 2 // REACH
        return seen.get(puzzle["id"], 0), steps_away, crc32(f"{puzzle['id']} {today}".encode())

    fair = sorted((p for p in _taught(earlier, level) if p["rating"] <= level + REACH), key=order)
    offered = chain(fair, filter(None, map(mirror_image, fair)))
    return next((puzzle for puzzle in offered if puzzle["id"] not in seen), fair[0])


def mirror_image(puzzle: Puzzle) -> Puzzle | None:
    """The mirrored puzzle, or None if keys cannot solve that, as not all kicks are symmetrical."""
    rules, _position, _goal, solution, *_ = exercise_of(puzzle)
    image = {
        **puzzle,
        **{name: mirrored_text(puzzle[name]) for name in ("queue", "hold") if name in puzzle},
        "id": puzzle["id"] + "m",
        "board": " ".join(mirrored_text(row[::-1]) for row in puzzle["board"].split()),
        "solution": format_moves(mirrored_move(rules.geometry, move) for move in solution),
    }
    exercise = exercise_of(image)
    steps = played(rules, exercise.position, *exercise.solution)
    return image if all(presses_for(rules, step.before, step.move) for step in steps) else None


def next_puzzle(log: TrainingLog, theme: str = "", passed: Sequence[str] = ()) -> Puzzle:
    """The unseen puzzle that is nearest to the player's rating, or else the one seen longest ago.

    An old one comes again before one that is out of reach. The ids in `passed` count as just seen.
    """
    events, level, of_the_day = log.of("puzzle"), rating(log), daily(log)
    seen = {id: n for n, id in enumerate([*(event["id"] for event in events), *passed], 1)}
    last_theme = events[-1]["theme"] if events else ""

    def gap(puzzle: Puzzle) -> int:
        return abs(int(puzzle["rating"]) - level)

    def misfit(puzzle: Puzzle) -> tuple[int, int]:
        sameness = _SAME_THEME * (puzzle["theme"] == last_theme)
        return seen.get(puzzle["id"], 0), gap(puzzle) + sameness

    offered = puzzles() if theme else _taught(log.of("puzzle", "lesson"), level)
    own = (each for each in offered if theme in ("", each["theme"]) and each is not of_the_day)
    nearest = enumerate(sorted(own, key=gap))
    in_reach = (each for n, each in nearest if gap(each) <= REACH or n < _FEWEST_IN_TURN)
    return min(in_reach, key=misfit)


def is_taught(log: TrainingLog, theme: str) -> bool:
    taught = _taught(log.of("puzzle", "lesson"), rating(log))
    return any(puzzle["theme"] == theme for puzzle in taught)


def _taught(events: Iterable[LogEvent], level: int) -> Sequence[Puzzle]:
    """The puzzles that need no technique beyond the player's lessons and solved puzzles."""
    if level >= _SEASONED:
        return puzzles()
    met = {e["id"] if e["kind"] == "lesson" else e["solved"] and e["theme"] for e in events}
    known = {name for name, theme in THEMES.items() if {name, theme.lesson} & {"", *met}}
    themed = (puzzle for puzzle in puzzles() if puzzle["theme"] in known)
    return [puzzle for puzzle in themed if "t-spin" in known or "*" not in puzzle["solution"]]


def task_of(log: TrainingLog, puzzle: Puzzle, is_daily: bool = False) -> Task:
    def note(outcome: TaskOutcome) -> Message | None:
        if outcome is TaskOutcome.SOLVED:
            log.add("puzzle mended", id=puzzle["id"])
            return None
        before, known = rating(log), {name: puzzle[name] for name in ("id", "theme", "rating")}
        log.add("puzzle", **known, solved=outcome is TaskOutcome.CLEAN, daily=is_daily)
        now = rating(log)
        change = f"{now - before:+}".replace("-", "−")
        news = Message("Your rating: {rating} ({change})", rating=now, change=change)
        if outcome is TaskOutcome.FAILED:
            news = joined(Message("Only a first try with no help counts."), news)
        return news if now != before else None

    theme = THEMES[puzzle["theme"]]
    return Task(
        exercise_of(puzzle),
        Message("Puzzle of the day") if is_daily else Message("Puzzles"),
        Message("Rated {rating}", rating=puzzle["rating"]),
        Message(theme.name),
        NOTHING,
        note,
        Message("Next puzzle"),
        Message(theme.tip),
    )


def course(log: TrainingLog, theme: str = "", from_daily: bool = False) -> Course:
    """Yield puzzles near the player's rating, without end."""
    if from_daily:
        yield task_of(log, daily(log), is_daily=True)
    passed: list[str] = []
    while True:
        puzzle = next_puzzle(log, theme, passed)
        passed.append(puzzle["id"])
        yield task_of(log, puzzle)


def stage_course(log: TrainingLog, stage: JourneyStage) -> Course:
    """A stage's puzzles are the same for everyone, so they leave the puzzle rating alone."""

    def note(id: str, outcome: TaskOutcome) -> None:
        if outcome is not TaskOutcome.FAILED:
            log.add("puzzle mended", id=id)

    by_id, count = {each["id"]: each for each in puzzles()}, len(stage.puzzles)
    for number, id in enumerate(stage.puzzles, 1):
        task = task_of(log, by_id[id])._replace(note=partial(note, id), stage=stage.id)
        onward = task.onward if number < count else Message("Finish")
        yield task._replace(
            title=Message(stage.title), place=place_of(number, count), onward=onward
        )
    return None
