"""Practice: undo, paint the field, set the pieces, ask for a hint."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.history import History
from blocks_tk.controller.screens.pieces import PieceEditor
from blocks_tk.controller.screens.play import Play
from blocks_tk.controller.timing import now_ms
from blocks_tk.i18n import Message, _
from blocks_tk.model.events import Locked
from blocks_tk.model.game import Model
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.modes import Start
from blocks_tk.model.pieces import Piece
from blocks_tk.model.recording import Recording, Replay, moves_of
from blocks_tk.model.solo import Events
from blocks_tk.storage import fumen
from blocks_tk.storage.bindings import is_pad
from blocks_tk.view import widgets, words
from blocks_tk.view.layer import Layer
from blocks_tk.view.tiles import Look
from blocks_tk.view.widgets import Button

if TYPE_CHECKING:
    from blocks_tk.coach.review import Step
    from blocks_tk.coach.worker import Job

_POLL_MS = 10
_LONGEST_COMMENT = 160


class Practice(Play):
    """An edit begins a new recording from the edited position, so every game stays a replay."""

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, recording)
        self.assisted = True
        self._history = History(recording)
        self._pages: list[fumen.Page] = []
        self._page = 0
        self._mark: Piece | None = None
        self._brush = ""
        self._hint: Job[Step] | None = None
        app.worker.start()  # so that the first hint is quick

    @property
    def finished(self) -> bool:
        return False  # a top-out can be undone

    @property
    def _model(self) -> Model:
        return self.recording.game.players[0]

    def follow(self, replay: Replay) -> Iterator[int]:
        for events in self.recording.follow(replay):
            self._note(events)
            yield self.recording.game.now

    def titles(self) -> tuple[str, str]:
        if self._pages:
            note = _("Page {page} of {pages}", page=self._page + 1, pages=len(self._pages))
        else:
            note = _("Click the field to paint it")
        return words.mode_name(self.mode), note

    def commands(self) -> dict[str, Callable[[], object]]:
        return super().commands() | self._tools()

    def legend_commands(self) -> list[Button]:
        return [self.command_button(command) for command in super().commands()]

    def pause_choices(self) -> list[Button]:
        """A gamepad has too few buttons for every tool, so they are here too."""
        resume, *rest = super().pause_choices()
        unbound = [b for b in self._tool_buttons() if not any(map(is_pad, b.keys))]
        tools = [b._replace(keys=[], run=partial(self._from_pause, b.run)) for b in unbound]
        game = Button(_("Copy game"), ["g"], self._copy_game)
        return [resume, *(tools if self.app.using_pad else []), game, *rest]

    def paint(self, layer: Layer) -> None:
        super().paint(layer)
        box, tools = self.scene.boards[0].left, self._tool_buttons()
        box = box._replace(y=box.bottom - 29 * len(tools) + 4, height=29 * len(tools))
        widgets.legend(layer, box, tools, self.app.cap_of)

    def draw_scene(self, events: Events) -> None:
        self._note(events)
        board = self.scene.boards[0]
        if self._model.over:
            board.announce((_("No room left"), _("Undo, or clear some cells")), now_ms())
        super().draw_scene(events)
        board.well.mark.show(None if self.hidden else self._mark, Look.MARKED)

    def react(self, events: Events) -> None:
        super().react(events)
        if self._hint and self.session:
            self.app.alarm.set(min(self.session.wait(), _POLL_MS))

    def tick(self) -> None:
        super().tick()
        if job := self._hint:
            for step in job.poll():
                self._mark = step.piece
                if step.held:
                    self.scene.boards[0].announce((_("Hold first"),), now_ms())
            self._hint = None if job.done else job

    def drag(self, x: float, y: float, first: bool) -> None:
        """A stroke fills or erases, as its first cell asks, and is undone as one."""
        self._brush = "" if first else self._brush
        if cell := self.scene.boards[0].well.cell_at(x, y):
            model, fresh = self._model, not self._brush
            grid = model.position.grid
            filled = cell[1] < len(grid.rows) and grid.rows[cell[1]][cell[0]] != EMPTY
            self._brush = self._brush or (EMPTY if filled else GREY)
            if filled == (self._brush == EMPTY):
                board = grid.painted(model.rules.geometry, *cell, self._brush).board()
                self._edit(self._start()._replace(board=tuple(board)), amend=not fresh)

    def open_pages(self, pages: list[fumen.Page]) -> None:
        self._pages = pages
        self._open_page(0)

    def _tools(self) -> dict[str, Callable[[], object]]:
        turning = {"previous_page": partial(self._turn, -1), "next_page": partial(self._turn, 1)}
        return {
            "undo": lambda: self._switch(self._history.undo()),
            "redo": lambda: self._switch(self._history.redo()),
            "hint": self._ask,
            "gravity": self._toggle_gravity,
            "queue": self._edit_pieces,
            "paste": lambda: self.open_pages(sharing.paste_fumen(self.app)),
            "copy": lambda: sharing.copy_fumen(self.app, [fumen.page_of(self._model.position)]),
            **(turning if len(self._pages) > 1 else {}),
        }

    def _tool_buttons(self) -> list[Button]:
        buttons = {command: self.command_button(command) for command in self._tools()}
        state = words.on_off(self.recording.setup.options["gravity"])
        buttons["gravity"] = buttons["gravity"]._replace(label=_("Gravity: {state}", state=state))
        return list(buttons.values())

    def _from_pause(self, run: Callable[[], object] | None) -> None:
        self.app.back()
        if run:
            run()

    def _note(self, events: Events) -> None:
        if any(isinstance(event, Locked) for _player, event in events):
            self._history.add(self.recording)
            self._mark = self._hint = None

    def _ask(self) -> None:
        from blocks_tk.coach.review import hint

        model = self._model
        setup = self.recording.setup
        self._hint = self.app.worker.submit(hint, setup, model.position, not model.hold_used)

    def _start(self) -> Start:
        position = self._model.position
        return Start(
            tuple(position.grid.board()), position.queue.pieces, position.hold, position.chain
        )

    def _edit(self, start: Start, *, amend: bool = False, **options: int) -> None:
        setup = self.recording.setup
        seed = self._model.position.queue.state  # the pieces go on as they would have
        handlings = self.app.prefs.settings.handlings()[:1]
        changed = {**setup.options, **options}
        recording = Recording(
            setup._replace(start=start, seed=seed, options=changed, handlings=handlings)
        )
        self._history.add(recording, amend)
        self._switch(recording)

    def _switch(self, recording: Recording) -> None:
        recording.release_all()
        self.recording, self._mark, self._hint = recording, None, None
        if self.session:
            self.enter()
            self.relabel()

    def _toggle_gravity(self) -> None:
        self._edit(self._start(), gravity=1 - self.recording.setup.options["gravity"])

    def _edit_pieces(self) -> None:
        def apply(queue: str, hold: str) -> None:
            start = self._start()
            self._edit(start._replace(queue=queue or start.queue, hold=hold))

        self.app.show(PieceEditor(self.app, self._model.position.hold, apply))

    def _turn(self, direction: int) -> None:
        self._open_page(max(0, min(self._page + direction, len(self._pages) - 1)))

    def _open_page(self, index: int) -> None:
        self._page, page = index, self._pages[index]
        self._edit(fumen.start_of(self._pages, index))
        self._mark = page.piece
        if page.comment and not page.comment.startswith("#Q="):
            self.app.tell(Message("Comment: {comment}", comment=page.comment[:_LONGEST_COMMENT]))

    def _copy_game(self) -> None:
        sharing.copy_fumen(self.app, fumen.pages_of(moves_of(self.recording.replay())))
