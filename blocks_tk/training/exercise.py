"""An exercise is a position and a goal, and the goal is the judge of every try at it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from blocks_tk.coach.matches.defeat import Siege
from blocks_tk.i18n import Message
from blocks_tk.model.clock import NEVER
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import UNTIMED
from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.position import Position
from blocks_tk.model.rules import GarbageRules, Rules

MOST_PREVIEWS = 6


class Ruling(NamedTuple):
    """Whether a try solved its exercise, and why."""

    solved: bool | None  # None until the search has decided
    title: Message
    text: Message
    cells: int = 0  # those that the text speaks of, as bits of the field as it now is
    final: bool = True  # otherwise `Goal.judge` has more to say
    may_go_on: bool = False  # further pieces could still show that the try was a plan


SOLVED = Ruling(True, Message("That's right!"), Message(""))
TOPPED_OUT = Ruling(False, Message("Topped out"), Message("The next piece has no room."))


class ExerciseGoal(Protocol):
    """Judges tries, whose `moves` it is given. It must be picklable, for the coach's process."""

    @property
    def pieces(self) -> int:
        """How many may be placed."""

    def statement(self) -> Message: ...

    def check(self, exercise: "Exercise", moves: Sequence[Locked]) -> Ruling | None:
        """A quick ruling after each move, or None if the try goes on."""

    def judge(self, exercise: "Exercise", moves: Sequence[Locked]) -> Ruling:
        """The last word on a try whose check was not final. It may search."""
        raise AssertionError("every check is final")

    def find_solution(self, exercise: "Exercise", moves: Sequence[Locked]) -> Sequence[Move]:
        """Moves that go on from a try which has left the solution, if a search finds any."""
        return ()

    def outline(self, exercise: "Exercise", moves: Sequence[Locked]) -> Sequence[Piece]:
        """The places that are drawn on the field to be built over."""
        return ()


class Exercise(NamedTuple):
    rules: Rules
    position: Position
    goal: ExerciseGoal
    solution: tuple[Move, ...]  # one way to the goal, as it is made while garbage rises
    dealt: int = NEVER  # how many pieces of the queue belong to it; the rest are never shown
    height: int = 0  # that the stack must come down to; a line is drawn there
    arrivals: tuple[int, ...] = ()  # the rows of garbage that start to wait after each move

    def after(self, moves: Sequence[Locked]) -> Position:
        return self.siege.after(len(moves), moves[-1].outcome.position if moves else self.position)

    @property
    def siege(self) -> Siege:
        return Siege(self.position, self.arrivals)

    def still_dealt(self, position: Position) -> int:
        """How many of its pieces are left in the queue of `position`, the one in play included."""
        start = self.position
        used = position.tally.pieces - start.tally.pieces + len(position.hold) - len(start.hold)
        return self.dealt - used

    def rest_of_solution(self, moves: Sequence[Locked]) -> tuple[Move, ...]:
        """What is left of the solution, or nothing if `moves` have departed from it."""
        steps = zip(moves, self.solution, strict=False)
        followed = all((a.piece.cells, a.held) == (b.cells, b.held) for a, b in steps)
        return self.solution[len(moves) :] if followed else ()


def rules_for(queue: str, holds: bool, attacked: bool = False) -> Rules:
    """`UNTIMED`, with a preview for each piece of a short `queue`."""
    actions = UNTIMED.actions if holds else UNTIMED.actions - {Action.HOLD}
    garbage, previews = GarbageRules(cancels=attacked), min(len(queue) - 1, MOST_PREVIEWS)
    return UNTIMED._replace(actions=actions, previews=previews, garbage=garbage)
