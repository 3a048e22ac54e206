"""The placements that a player really faults, for Finesse to drill."""

from collections import defaultdict
from itertools import islice, takewhile

from blocks_tk.model.pieces import Place
from blocks_tk.model.rules import Rules
from blocks_tk.model.rulesets import MODERN
from blocks_tk.model.stats import Stats
from blocks_tk.storage.training_log import TrainingLog

_GAMES, _FADING = 12, 0.8  # each game counts for this share of the one after it
_HABIT = 1.5  # faults; a single one is an accident
_MOST = 5
_FEWEST_PIECES = 10


def faults_in(rules: Rules, stats: Stats, pieces: int) -> list[list[object]] | None:
    """A game's commonest finesse faults, or None if it is short or its rules suit no drill."""
    alike = stats.finesse_faults is not None and rules.geometry.width == MODERN.geometry.width
    faults: list[list[object]] = [[*place, n] for place, n in stats.faulted.most_common(2 * _MOST)]
    return faults if alike and pieces >= _FEWEST_PIECES else None


def note(log: TrainingLog, game: str, faults: list[list[object]] | None, round: int = 0) -> None:
    """Keep the faults of a game as it ends, or of a round as it is reviewed, but not both."""
    id = f"{game}-{round}" if round else game
    if faults is not None and not any(each.get("id") in (game, id) for each in log.of("finesse")):
        log.add("finesse", id=id, faults=faults)


def focus(log: TrainingLog) -> tuple[Place, ...]:
    """The commonest faults of the latest games, the commonest first."""
    weights: dict[Place, float] = defaultdict(float)
    # Where other people's mistakes were cleared out, the earlier faults may be theirs too.
    events = takewhile(lambda e: not e.get("misfiled"), log.of("finesse", "mistakes removed")[::-1])
    for age, event in enumerate(islice((each for each in events if "faults" in each), _GAMES)):
        for kind, turn, x, count in event["faults"]:
            weights[kind, turn, x] += count * _FADING**age
    habits = (place for place, weight in weights.items() if weight >= _HABIT)
    return tuple(sorted(habits, key=lambda place: -weights[place])[:_MOST])
