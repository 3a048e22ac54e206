"""A game that can be edited, with undo and redo without limit.

An edit begins a new recording from the edited position, so that the game stays a replay.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from blocks_tk.i18n import Refusal
from blocks_tk.model.events import Locked
from blocks_tk.model.game import Model
from blocks_tk.model.garbage import Garbage
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.modes import Start
from blocks_tk.model.pieces import Cell
from blocks_tk.model.position import Position
from blocks_tk.model.recording import Recording
from blocks_tk.model.rng import fork
from blocks_tk.model.scoring import NO_CHAIN
from blocks_tk.storage.fumen import NOTE, Page, encode, start_of
from blocks_tk.storage.fumen_codec import Quiz
from blocks_tk.training.mirror import mirrored_position


class OpenFumen:
    """The pages that are open in Practice."""

    def __init__(self, pages: Sequence[Page] = ()) -> None:
        self.pages = pages

    @cached_property
    def text(self) -> str:
        """The pages as a fumen, for the saved game. It is empty if they cannot be written."""
        try:
            return encode(self.pages)
        except Refusal:
            return ""

    def comment(self, page: int) -> str:
        """The page's comment, without a quiz's list of pieces."""
        comment = self.pages[page].comment.partition(NOTE)[0] if self.pages else ""
        if quiz := Quiz.parse(comment):
            return comment.removeprefix(quiz._replace(then="").comment()).lstrip("; ")
        return comment


class _UndoStep(NamedTuple):
    restore: Callable[[], Recording]
    moves: Sequence[Locked]  # those that led to it from the moment before
    fumen: OpenFumen
    page: int
    game: int


class Editor:
    def __init__(self, recording: Recording, fumen: OpenFumen, page: int = 0) -> None:
        self.recording, self.fumen, self.page = recording, fumen, page
        self.game = self._restarts = 0  # each restart begins a game with a new number
        self._now = 0
        self._steps = [_UndoStep(recording.snapshot(), (), fumen, page, self.game)]

    @property
    def model(self) -> Model:
        return self.recording.game.players[0]

    def note(self, moves: Sequence[Locked] = (), amend: bool = False) -> None:
        """Add an undo step, or with `amend` replace the last. What was undone is forgotten."""
        self._now += not amend
        moment = _UndoStep(self.recording.snapshot(), moves, self.fumen, self.page, self.game)
        self._steps[self._now :] = [moment]

    def travel(self, steps: int) -> None:
        """Undo that many steps if it is negative, or else redo them."""
        self._now = max(0, min(self._now + steps, len(self._steps) - 1))
        restore, _, self.fumen, self.page, self.game = self._steps[self._now]
        self.recording = restore()

    def moves(self) -> list[Locked]:
        """Every move up to now, across edits."""
        return [move for moment in self._steps[: self._now + 1] for move in moment.moves]

    def playable(self) -> Recording:
        """The game, or after a top-out its last moment before that."""
        if not self.model.over:
            return self.recording
        earlier = (moment.restore() for moment in reversed(self._steps[: self._now + 1]))
        return next((each for each in earlier if not each.game.over), self.recording)

    def fill_for(self, cell: Cell, brush: str) -> str:
        """What a stroke from `cell` paints. It erases if the cell has the brush's colour."""
        rows, (x, y) = self.model.position.grid.rows, cell
        return EMPTY if y < len(rows) and rows[y][x] == brush else brush

    def paint(self, cells: Iterable[Cell], fill: str, amend: bool = False) -> None:
        grid = self.model.position.grid
        for cell in cells:
            grid = grid.painted(self.model.rules.geometry, *cell, fill)
        self._edit(self._here()._replace(board=tuple(grid.board())), amend=amend)

    def set_pieces(self, queue: str, hold: str) -> None:
        here = self._here()
        self._edit(here._replace(queue=queue or here.queue, hold=hold))

    def clear(self) -> None:
        self._edit(self._here()._replace(board=(), chain=NO_CHAIN))

    def mirror(self) -> None:
        self._edit(_start_at(mirrored_position(self.model.rules.geometry, self.model.position)))

    def add_garbage(self, rows: int) -> None:
        """Raise garbage at once, with its hole in another column than the bottom row's."""
        geometry, grid = self.model.rules.geometry, self.model.position.grid
        if len(grid.rows) + rows > geometry.visible:
            raise Refusal("The stack is too high for that much garbage.")
        floor = grid.rows[0].find(EMPTY) if grid.rows else -1
        state = fork(self.model.position.queue.state, len(grid.rows))
        garbage = Garbage(state, (rows,), floor if floor >= 0 else None)
        holes = garbage.risen(rows, geometry.width)[1]
        self._edit(self._here()._replace(board=tuple(grid.raised(geometry, holes).board())))

    def set_option(self, name: str, value: int) -> None:
        self._edit(self._here(), False, **{name: value})

    def open(self, fumen: OpenFumen, page: int = 0) -> None:
        self.fumen, self.page = fumen, max(0, min(page, len(fumen.pages) - 1))
        self._edit(start_of(fumen.pages, self.page))

    @property
    def has_full_rows(self) -> bool:
        """Whether a fumen or the brush has left full rows, as play never does."""
        return bool(self.model.rules.geometry.cleared(self.model.position.grid.bits)[1])

    def remove_full_rows(self) -> None:
        """Clear full rows without an undo step, so undoing the next move brings them back."""
        grid, _ = self.model.position.grid.cleared(self.model.rules.geometry)
        steering = self.recording.replay()
        start = steering.setup.start._replace(board=tuple(grid.board()))
        self.recording = Recording(steering.setup._replace(start=start))
        for _events in self.recording.follow(steering):  # the piece stays where it was steered
            pass

    def restart(self) -> None:
        """Start again from the fumen's page, or else on an empty field with new pieces."""
        if self.fumen.pages:
            self.open(self.fumen, self.page)
        else:
            self.game = self._restarts = self._restarts + 1
            self._edit(Start())

    def _here(self) -> Start:
        return _start_at(self.model.position)

    def _edit(self, start: Start, amend: bool = False, **changed_options: int) -> None:
        setup = self.recording.setup
        seed = self.model.position.queue.state  # the pieces go on as they would have
        options = {**setup.options, **changed_options}
        self.recording = Recording(setup._replace(start=start, seed=seed, options=options))
        self.note(amend=amend)


def _start_at(position: Position) -> Start:
    board = tuple(position.grid.board())
    return Start(board, position.queue.pieces, position.hold, position.chain)
