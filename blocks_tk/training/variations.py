"""The analysis board's tree: each position that has been reached, and what the coach says of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from blocks_tk.coach.matches.defeat import is_dead, siege_from
from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.review.candidates import LISTED, Choice, identity, ratings
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.hindsight import dealt
from blocks_tk.coach.review.measuring import HORIZON
from blocks_tk.i18n import N_
from blocks_tk.model.events import Locked
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position
from blocks_tk.model.record import GameRecord

PLAYED, COACH, OWN = N_("Played"), N_("Coach"), N_("Your try")
_SHOWN = 6  # moves of a branch
Answer = tuple[int, list[Choice]] | Verdict | None


class Branch:
    def __init__(self, game: GameRecord, position: Position, name: str = PLAYED) -> None:
        """The game's moves go on from `position`. Any other move meets their pieces and holes."""
        if ahead := game.moves[:HORIZON]:
            position = position._replace(queue=position.queue._replace(pieces=dealt(ahead)))
        if ahead and position.garbage.waiting and not position.garbage.holes:
            holes = siege_from(game._replace(moves=ahead), 0).position.garbage.holes
            position = position._replace(garbage=position.garbage._replace(holes=holes))
        self.game, self.position, self.name = game, position, name
        self.parent: Branch | None = None
        self.line: Sequence[Locked] = ()  # from the move that led here
        self.verdict: Verdict | None = None  # on that move
        self.depth, self.rated, self.chosen = -1, list[Choice](), 0

    @cached_property
    def branches(self) -> list["Branch"]:
        return [self.branch(self.game.moves, self.name)] if self.game.moves else []

    @property
    def is_over(self) -> bool:
        rules, tally = self.game.rules, self.position.tally
        won = rules.goal.is_met(tally.lines, tally.dug)
        return len(self.line) == 1 and (won or is_dead(rules, self.line[0]))

    def branch(self, line: Sequence[Locked], name: str) -> "Branch":
        position = line[1].before if line[1:] else line[0].outcome.position
        node = Branch(self.game._replace(moves=line[1:]), position, name)
        node.parent, node.line = self, line[:HORIZON]
        return node

    def choices(self) -> list[Choice]:
        """The branches, and then those of the best moves that begin none."""
        rated, own = {identity(each.line[0].move): each for each in self.rated}, []
        for node in self.branches:
            guess = Choice((), node.verdict and node.verdict.measured.loss)
            choice = rated.get(identity(node.line[0].move), guess)
            own.append(choice._replace(line=node.line[:_SHOWN], name=node.name))
        taken = {identity(each.line[0].move) for each in own}
        return own + [each for key, each in islice(rated.items(), LISTED) if key not in taken]

    def play(self, line: Sequence[Locked], name: str) -> "Branch":
        """The branch that begins as `line` does. It is made if there is none."""
        firsts = [identity(node.line[0].move) for node in self.branches]
        self.chosen = [*firsts, key := identity(line[0].move)].index(key)
        if self.chosen == len(firsts):
            self.branches.append(self.branch(line, name))
        return self.branches[self.chosen]

    def question(self) -> tuple[GameRecord, Position | None, list[Move]]:
        """The arguments for `answers`."""
        moves, also = () if self.verdict else self.line, [b.line[0].move for b in self.branches]
        return self.game._replace(moves=moves), None if self.is_over else self.position, also


def answers(game: GameRecord, position: Position | None, also: Sequence[Move]) -> Iterator[Answer]:
    """A job: a quick look at `position`, the verdict on the game's first move, and deeper looks."""
    verdicts = islice(review(game), 1)
    for answer in ratings(game, position, also) if position else [(0, [])]:
        yield answer
        yield from verdicts if answer else ()
