"""Practice: undo, paint the field, set the pieces, ask for a hint."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ParamSpec

from blocks_tk.coach.review.analysis import hint
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import ACTIONS
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.play.editor import Editor, Fumen
from blocks_tk.controller.screens.game import RecordedGame
from blocks_tk.i18n import Message, _
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.inputs import REPEATING, Action
from blocks_tk.model.pieces import Cell, Move, Piece
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Events
from blocks_tk.storage import fumen
from blocks_tk.storage.bindings import is_pad
from blocks_tk.storage.entries import ABANDONED, Entry, new_id
from blocks_tk.view import words
from blocks_tk.view.mode_cards import mode_name
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_DROPS = (Action.SOFT_DROP, Action.HARD_DROP)
_LONGEST_COMMENT = 160
_TOOL_HEIGHT = 29
_P = ParamSpec("_P")


class Practice(RecordedGame):
    """A top-out does not end it, since that can be undone."""

    def __init__(
        self, app: App, jobs: Jobs, recording: Recording, pages: Sequence[fumen.Page] = ()
    ) -> None:
        super().__init__(app, recording)
        self._jobs, self._editor = jobs, Editor(recording, Fumen())
        self._before_ctrl: Callable[[], Recording] | None = None
        self._mark: Piece | None = None
        self._stroke: tuple[str, Cell] | None = None  # what it paints, and where it last was
        jobs.worker.start()  # so that the first hint is quick
        if pages:
            self._turn_to(Fumen(pages), 0)

    def snapshot(self) -> Entry:
        editor = self._editor
        entry = self.autosave.entry(editor.playable())
        return entry._replace(fumen=editor.fumen.text, page=editor.page)

    def follow(self, entry: Entry) -> Iterator[int]:
        pages = fumen.decode(entry.fumen) if entry.fumen else []
        page = min(entry.page, max(len(pages) - 1, 0))
        self._editor = Editor(self.recording, Fumen(pages), page)
        for events in self.recording.follow(entry.replay):
            self._note(events)
            yield self.recording.game.now
        if pages and not entry.results[0].pieces:
            self._mark = pages[page].piece

    def titles(self) -> tuple[str, str, Sequence[str]]:
        editor, note = self._editor, _("Click the field to paint it")
        if pages := len(editor.fumen.pages):
            note = _("Page {page} of {pages}", page=editor.page + 1, pages=pages)
        return mode_name(self.recording.setup.mode), note, ()

    def press(self, key: Key) -> bool:
        # Ctrl rotates at once, before anyone can know that it begins a shortcut.
        if key.modifier != "shift":
            self._before_ctrl = self.recording.snapshot() if key.modifier == "ctrl" else None
        action = ACTIONS.get(self.keymap.meaning(key)[1])
        if action in _DROPS and self._remove_full_rows() and action in REPEATING:
            return True  # playing on has pressed it already, as it does every held key
        return super().press(key)

    def release(self, key: Key) -> None:
        if key.modifier == "ctrl":
            self._before_ctrl = None
        super().release(key)

    def shortcut(self, name: str) -> bool:
        if self._before_ctrl and self.session:
            self._editor.recording, self._before_ctrl = self._before_ctrl(), None
            self._play_on()
        self._tools()[name]()
        return True

    def commands(self) -> dict[str, Callable[[], object]]:
        return {"pause": self.pause, "restart": self.restart, **self._tools()}

    def legend_commands(self) -> list[Button]:
        return [self.command_button(command) for command in ("pause", "restart")]

    def pause_choices(self) -> list[Button]:
        """A gamepad has too few buttons for every tool, so the rest are here."""
        resume, *rest = super().pause_choices()
        unbound = [
            b._replace(keys=[]) for b in self._tool_buttons() if not any(map(is_pad, b.keys))
        ]
        game = Button(
            _("Copy game as fumen"),
            ["g"],
            lambda: sharing.copy_fumen(self.app, fumen.pages_of(self._editor.moves())),
        )
        return [resume, *(unbound if self.app.using_pad else []), game, *rest]

    def restart(self) -> None:
        """It can be undone, but only until the player leaves, so the old game is kept too."""
        if not self._editor.fumen.pages:
            entry = self.autosave.entry(self._editor.playable(), ABANDONED)
            self.app.store.file(entry._replace(id=new_id(entry.mode)))
        self._apply(self._editor.restart)

    def _turn_to(self, opened: Fumen, index: int) -> None:
        self._apply(self._editor.open, opened, index)
        page = opened.pages[self._editor.page]
        self._mark = page.piece
        if page.comment and not page.comment.startswith("#Q="):
            self.app.tell(Message("Comment: {comment}", comment=page.comment[:_LONGEST_COMMENT]))

    def paint(self, layer: Layer) -> None:
        super().paint(layer)
        box, tools = self.view.panels[0].spare, self._tool_buttons()
        height = _TOOL_HEIGHT * len(tools)
        box = box._replace(y=box.bottom - height - 22, height=height + 16)
        layer.plate(box)
        widgets.legend(layer, box.inset(8, 8), tools, self.app.cap_of)

    def draw(self, events: Events | None = None) -> None:
        if self.game.over:
            self.view.announce(_("No room left"), _("Undo, or clear some cells"))
        super().draw(events)

    def react(self, events: Events) -> None:
        self._note(events)
        self.view.panels[0].field.mark.show(self._mark, Look.MARKED)
        super().react(events)

    def tick(self) -> None:
        if self.recording.setup.options["gravity"]:
            self._remove_full_rows()
        super().tick()

    def drag(self, x: float, y: float, first: bool) -> None:
        """A stroke fills or erases, as its first cell asks, and is undone as one."""
        stroke = self._stroke = None if first else self._stroke
        cell = self.view.panels[0].field.cell_at(x, y)
        if cell and not (stroke and stroke[1] == cell):
            fill, last = stroke or (EMPTY if self._editor.is_filled(cell) else GREY, cell)
            self._apply(self._editor.paint, _between(last, cell), fill, bool(stroke))
            self._stroke = fill, cell

    def _tools(self) -> dict[str, Callable[[], object]]:
        editor = self._editor
        turning = {
            "previous_page": partial(self._turn_to, editor.fumen, editor.page - 1),
            "next_page": partial(self._turn_to, editor.fumen, editor.page + 1),
        }
        return {
            "undo": partial(self._apply, editor.travel, -1),
            "redo": partial(self._apply, editor.travel, 1),
            "hint": self._ask,
            "gravity": partial(self._apply, editor.toggle_gravity),
            "queue": self._edit_pieces,
            "paste": lambda: self._turn_to(Fumen(sharing.paste_fumen(self.app)), 0),
            "copy": lambda: sharing.copy_fumen(self.app, [fumen.page_of(editor.model.position)]),
            **(turning if len(editor.fumen.pages) > 1 else {}),
        }

    def _tool_buttons(self) -> list[Button]:
        buttons = {command: self.command_button(command) for command in self._tools()}
        state = words.on_off(self.recording.setup.options["gravity"])
        buttons["gravity"] = buttons["gravity"]._replace(label=_("Gravity: {state}", state=state))
        return list(buttons.values())

    def _apply(self, change: Callable[_P, None], *args: _P.args, **kwargs: _P.kwargs) -> None:
        """Make a change on the workbench, and play on from it, out of a pause too."""
        change(*args, **kwargs)
        self._mark = self._before_ctrl = None
        self._play_on()

    def _play_on(self) -> None:
        self.recording, self.game = self._editor.recording, self._editor.recording.game
        self.recording.release_all()
        if self.session:
            self.view.stop_effects()
            self.enter()
            self.relabel()
        elif self in self.app.screens:
            self.app.show(None, self.app.screens[self.app.screens.index(self) + 1])

    def _remove_full_rows(self) -> bool:
        """They stay on show until a piece comes down. Returns whether there were any."""
        if not self._editor.has_full_rows:
            return False
        self._editor.remove_full_rows()
        self._mark = None
        self._play_on()
        self.view.announce(_("Full rows removed"), _("They score nothing"))
        return True

    def _note(self, events: Events) -> None:
        if moves := [event for _player, event in events if isinstance(event, Locked)]:
            self._editor.note(moves)
            self._mark = self._before_ctrl = None

    def _ask(self) -> None:
        self._remove_full_rows()
        model, position = self._editor.model, self._editor.model.position

        def show(moves: list[Move]) -> None:
            if self._editor.model.position is position:
                self._mark = moves[0].piece
                if moves[0].held:
                    self.view.announce(_("Hold first"))

        self._jobs.run(hint, self.recording.setup, position, not model.hold_used, then=show)

    def _edit_pieces(self) -> None:
        hold = self._editor.model.position.hold
        self.app.go.edit_pieces(hold, lambda *pieces: self._apply(self._editor.set_pieces, *pieces))


def _between(start: Cell, end: Cell) -> list[Cell]:
    """A fast mouse reports only some of the cells that it crosses."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * i / steps), y + round(dy * i / steps)) for i in range(steps + 1)]
