"""A game that can be edited, with undo and redo without limit.

An edit begins a new recording from the edited position, so that the game stays a replay.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from blocks_tk.model.events import Locked
from blocks_tk.model.game import Model
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.modes import Start
from blocks_tk.model.pieces import Cell
from blocks_tk.model.recording import Recording
from blocks_tk.storage.fumen import Page, start_of


class _Moment(NamedTuple):
    restore: Callable[[], Recording]
    moves: Sequence[Locked]  # those that led to it from the moment before
    pages: Sequence[Page]
    page: int


class Workbench:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.pages: Sequence[Page] = ()
        self.page = self._now = 0
        self._moments = [_Moment(recording.snapshot(), (), (), 0)]

    @property
    def model(self) -> Model:
        return self.recording.game.players[0]

    def note(self, moves: Sequence[Locked] = (), amend: bool = False) -> None:
        """Keep this moment, with `amend` in place of the last. What was undone is forgotten."""
        self._now += not amend
        moment = _Moment(self.recording.snapshot(), moves, self.pages, self.page)
        self._moments[self._now :] = [moment]

    def travel(self, steps: int) -> None:
        """Undo or redo."""
        self._now = max(0, min(self._now + steps, len(self._moments) - 1))
        restore, _, self.pages, self.page = self._moments[self._now]
        self.recording = restore()

    def moves(self) -> list[Locked]:
        """Every move up to now, across edits."""
        return [move for moment in self._moments[: self._now + 1] for move in moment.moves]

    def playable(self) -> Recording:
        """The game, or after a top-out its last moment before that."""
        if not self.model.over:
            return self.recording
        earlier = (moment.restore() for moment in reversed(self._moments[: self._now + 1]))
        return next((each for each in earlier if not each.game.over), self.recording)

    def is_filled(self, cell: Cell) -> bool:
        rows, (x, y) = self.model.position.grid.rows, cell
        return y < len(rows) and rows[y][x] != EMPTY

    def paint(self, cells: Iterable[Cell], fill: str, amend: bool) -> None:
        grid = self.model.position.grid
        for cell in cells:
            grid = grid.painted(self.model.rules.geometry, *cell, fill)
        self._edit(self._here()._replace(board=tuple(grid.board())), amend=amend)

    def set_pieces(self, queue: str, hold: str) -> None:
        here = self._here()
        self._edit(here._replace(queue=queue or here.queue, hold=hold))

    def toggle_gravity(self) -> None:
        self._edit(self._here(), gravity=1 - self.recording.setup.options["gravity"])

    def open(self, pages: Sequence[Page], page: int = 0) -> None:
        self.pages, self.page = pages, max(0, min(page, len(pages) - 1))
        self._edit(start_of(pages, self.page))

    def restart(self) -> None:
        """From the fumen's page, or else on an empty field with new pieces."""
        if self.pages:
            self.open(self.pages, self.page)
        else:
            self._edit(Start())

    def _here(self) -> Start:
        position = self.model.position
        board = tuple(position.grid.board())
        return Start(board, position.queue.pieces, position.hold, position.chain)

    def _edit(self, start: Start, *, amend: bool = False, **options: int) -> None:
        setup = self.recording.setup
        seed = self.model.position.queue.state  # the pieces go on as they would have
        options = {**setup.options, **options}
        self.recording = Recording(setup._replace(start=start, seed=seed, options=options))
        self.note(amend=amend)
