"""Practice: undo, paint the field, set the pieces, analyse."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import ACTIONS
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.play.recorder import FinishedGame, Recorder
from blocks_tk.controller.screens.base import stepped
from blocks_tk.controller.screens.practice import panels
from blocks_tk.controller.screens.practice.editor import Editor, OpenFumen
from blocks_tk.i18n import _
from blocks_tk.library.studies import Study
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import REPEATING, Action
from blocks_tk.model.pieces import Cell, Piece
from blocks_tk.model.played_game import ABANDONED, ENDED
from blocks_tk.model.position import Position
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording
from blocks_tk.model.scoring import NO_CHAIN
from blocks_tk.model.solo import Events
from blocks_tk.storage import fumen
from blocks_tk.storage.entries import Entry
from blocks_tk.view import words
from blocks_tk.view.game.hud import HudValue
from blocks_tk.view.mode_cards import CARDS, mode_name
from blocks_tk.view.screens import practice as view
from blocks_tk.view.toolkit.cells import CellStyle
from blocks_tk.view.toolkit.layer import Command
from blocks_tk.view.toolkit.widgets import Button

_DROPS = (Action.SOFT_DROP, Action.HARD_DROP)


class Practice(GameScreen):
    """The Practice screen. A top-out does not end its game, since that can be undone."""

    def __init__(self, app: App, recording: Recording, pages: Sequence[fumen.Page]) -> None:
        super().__init__(app)
        self.recorder, setup = Recorder(app, recording, Lineup()), recording.setup
        self.area = PlayArea(self, setup.spec, recording.game, CARDS[setup.mode])
        self.editor = Editor(recording, OpenFumen())
        self._before_ctrl: Callable[[], Recording] | None = None  # undoes Ctrl's rotation
        self._mark: Piece | None = None  # the piece of a fumen's page
        self._panel: panels.ToolPanel | None = None
        self._part = 0  # of a long comment
        self._stroke: tuple[str, Cell] | None = None  # what it paints, and where it last was
        self._restarted: dict[int, Recorder] = {}  # by `Editor.game`; undo can go back to them
        self.app.jobs.worker.start()  # so that the first analysis is quick
        if pages:
            self._turn_to(OpenFumen(pages), 0)

    @property
    def recording(self) -> Recording:
        return self.recorder.recording

    def enter(self) -> None:
        self.area.run(recording=self.recording)

    def leave(self) -> None:
        super().leave()
        self.recording.release_all()
        self._save()

    def _save(self) -> None:
        editor = self.editor
        entry = self.recorder.entry(recording=editor.playable())
        self.recorder.save(entry._replace(fumen=editor.fumen.text, page=editor.page))

    def follow(self, entry: Entry) -> Iterator[Events]:
        """Bring the game to where it was saved."""
        pages = fumen.decode(entry.fumen) if entry.fumen else []
        page = min(entry.page, max(len(pages) - 1, 0))
        self.editor = Editor(self.recording, OpenFumen(pages), page)
        for events in self.recording.follow(entry.replay):
            self._note(events)
            yield events
        if pages and not entry.results[0].pieces:
            self._mark = pages[page].piece

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        return mode_name(self.recording.setup.mode), _("Click the field to paint it"), ()

    def press(self, key: Key) -> bool:
        if self._panel:
            return self._panel.press(key)
        # Ctrl rotates at once, before anyone can know that it begins a shortcut.
        if key.modifier != "shift":
            self._before_ctrl = self.recording.snapshot() if key.modifier == "ctrl" else None
        action = ACTIONS.get(self.area.keymap.meaning(key)[1])
        if action in _DROPS and self._remove_full_rows() and action in REPEATING:
            return True  # playing on has pressed it already, as it does every held key
        return super().press(key)

    def release(self, key: Key) -> None:
        if key.modifier == "ctrl":
            self._before_ctrl = None
        super().release(key)

    def shortcut(self, name: str) -> bool:
        if self._panel and self._panel.shortcut(name):
            return True
        if self._before_ctrl and self.area.session:
            self.editor.recording, self._before_ctrl = self._before_ctrl(), None
            self._play_on()
        self._tools()[name]()
        return True

    def commands(self) -> dict[str, Command]:
        return {"restart": self.restart, **self._tools()}

    def hud_values(self, player: int) -> list[HudValue]:
        return self.recorder.hud_values(player)

    def end(self) -> None:
        finished = FinishedGame(self.recorder.file(ENDED), self.recording, Lineup())
        self.app.open("results", finished, self)

    def pause_choices(self) -> list[Button]:
        resume, *rest = self.recorder.pause_choices(self.area, self.restart, self.end)
        tools = Button(_("Tools"), [], partial(self._open, panels.Toolbox))
        return [resume, tools, Button(_("Copy game as fumen"), ["g"], self._copy_game), *rest]

    def _copy_game(self) -> None:
        sharing.copy_fumen(self.app, fumen.pages_of(self.editor.moves()))

    def restart(self) -> None:
        self.edit(self.editor.restart)

    def close(self) -> None:
        """File the games that a restart has left, since undo can no longer go back to them."""
        self._save()
        for recorder in self._restarted.values():
            recorder.file(ABANDONED)

    def _turn_to(self, opened: OpenFumen, index: int) -> None:
        self._part = 0
        self.edit(self.editor.open, opened, index)
        self._mark = opened.pages[self.editor.page].piece

    def paint(self) -> None:
        layer, side, tools = self.layer, self.area.view.panels[0], self.tool_buttons()
        if self._panel:
            self.area.view.draw_keys(layer, [], list(self._panel.buttons()))
            self._panel.paint_beside(layer, side)
        else:
            self.area.paint_keys(layer, self.area.command_buttons()[:2])
            view.draw_tools(layer, side, tools, panels.palette(self.app))
        editor, area = self.editor, view.notes_area(layer, side)
        if (comment := editor.fumen.comment(editor.page)) or "next_page" in tools:
            title = _("Page {page} of {pages}", page=editor.page + 1, pages=len(editor.fumen.pages))
            view.draw_page(layer, area, title, comment, self._part, tools)

    def draw(self, events: Events | None = None) -> None:
        view.make_room(self.layer, self.area.view.panels[0])
        if self.area.game.over:
            self.area.view.announce(_("No room left"), _("Undo, or clear some cells"))
        if self._panel:
            self.area.view.draw(self.area.game, [], now_ms())
        else:
            super().draw(events)

    def refresh(self) -> None:
        if self._panel:
            self.draw()
            self.react([])
            self.relabel()
        super().refresh()

    def react(self, events: Events) -> None:
        self._note(events)
        self.area.view.panels[0].field.mark.show(self._mark, CellStyle.MARKED)
        if self.area.session and self.recorder.is_due:
            self._save()

    def tick(self) -> None:
        if self.area.session and self.recording.setup.options["gravity"]:
            self._remove_full_rows()
        super().tick()

    def drag(self, x: float, y: float, first: bool) -> None:
        """Paint a stroke. Its first cell decides whether it fills or erases, and it is one undo."""
        stroke = self._stroke = None if first else self._stroke
        cell = self.area.view.panels[0].field.cell_at(x, y)
        if cell and not (stroke and stroke[1] == cell):
            brush = panels.palette(self.app).chosen
            fill, last = stroke or (self.editor.fill_for(cell, brush), cell)
            self.edit(self.editor.paint, _between(last, cell), fill, bool(stroke))
            self._stroke = fill, cell

    def _tools(self) -> dict[str, Command]:
        editor = self.editor
        turning = {
            "previous_page": partial(self._turn_to, editor.fumen, editor.page - 1),
            "next_page": partial(self._turn_to, editor.fumen, editor.page + 1),
        }
        return {
            "undo": partial(self.edit, editor.travel, -1),
            "redo": partial(self.edit, editor.travel, 1),
            "hint": self._analyse,
            "queue": partial(self._open, panels.PieceEditor),
            "paint": partial(self._open, panels.Painter),
            "clear": partial(self.edit, editor.clear),
            "mirror": partial(self.edit, editor.mirror),
            "garbage_1": partial(self.edit, editor.add_garbage, 1),
            "garbage_4": partial(self.edit, editor.add_garbage, 4),
            "gravity": partial(self._step_option, "gravity"),
            "auto_garbage": partial(self._step_option, "auto_garbage"),
            "paste": lambda: self._turn_to(OpenFumen(sharing.paste_fumen(self.app)), 0),
            "copy": self._copy,
            **(turning if len(editor.fumen.pages) > 1 else {}),
            **({"read_on": self._read_on} if editor.fumen.comment(editor.page) else {}),
        }

    def tool_buttons(self) -> dict[str, Button]:
        buttons = {
            command: Button(_(words.COMMANDS[command]), self.area.keymap.keys(command), run)
            for command, run in self._tools().items()
        }
        options = self.recording.setup.options
        state = words.on_off(options["gravity"])
        buttons["gravity"] = buttons["gravity"]._replace(label=_("Gravity: {state}", state=state))
        if seconds := options["auto_garbage"]:
            label = _("+1 every {seconds} s", seconds=seconds)
            buttons["auto_garbage"] = buttons["auto_garbage"]._replace(label=label)
        return buttons

    def _step_option(self, name: str) -> None:
        setup = self.recording.setup
        value = stepped(setup.spec.options[name].values, setup.options[name], 1)
        self.edit(self.editor.set_option, name, value)

    def _read_on(self) -> None:
        self._part += 1
        self.relabel()

    def _open(self, kind: type[panels.ToolPanel]) -> None:
        self._close_pause()
        self.leave()
        self.area.view.stop_effects()
        self._panel, self.repeats, self._before_ctrl = kind(self), True, None

    def close_panel(self) -> None:
        self._panel, self.repeats = None, False
        self.enter()
        self.relabel()

    def _close_pause(self) -> None:
        if self in self.app.screens[:-1]:
            self.app.show(None, self.app.screens[self.app.screens.index(self) + 1])

    def edit(self, change: Callable[..., None], *args: object) -> None:
        """Call one of the editor's methods, and play on from its result, even out of a pause."""
        editor = self.editor
        game, recording = editor.game, editor.playable()
        change(*args)
        if editor.game != game:
            # A restart, or its undo, has changed games. Each is saved under its own id.
            self._restarted[game], self.recorder.recording = self.recorder, recording
            self.recorder.save()
            new = Recorder(self.app, editor.recording, Lineup())
            self.recorder = self._restarted.pop(editor.game, new)
            self._save()
        self._mark = self._before_ctrl = None
        self._play_on()

    def _play_on(self) -> None:
        new_rules = self.area.game.players[0].rules.garbage != self.editor.model.rules.garbage
        self.recorder.recording = self.editor.recording
        self.area.game = self.recording.game
        self.recording.release_all()
        if not (self.area.session or self._panel):
            self._close_pause()
            return
        self.area.view.stop_effects()
        if self._panel:
            self._save()
        else:
            self.enter()
        if new_rules:  # the view has a meter only for rules with garbage
            self.app.rebuild()
        self.relabel()

    def _remove_full_rows(self) -> bool:
        """Remove painted full rows before a piece lands. Returns whether there were any."""
        if not self.editor.has_full_rows:
            return False
        self.editor.remove_full_rows()
        self._mark = None
        self._play_on()
        self.area.view.announce(_("Full rows removed"), _("They score nothing"))
        return True

    def _note(self, events: Events) -> None:
        if moves := [event for _player, event in events if isinstance(event, Locked)]:
            self.editor.note(moves)
            self._mark = self._before_ctrl = None

    def _study(self, position: Position) -> Study:
        setup = self.recording.setup
        origin = {"mode": setup.mode, "options": setup.stated_options}
        return Study(setup.spec, GameRecord(setup.rules, setup.aim, ()), position, origin=origin)

    def _copy(self) -> None:
        """A position that a plain fumen can hold stays one, so that it is pasted for editing."""
        position = self.editor.model.position
        if position.chain == NO_CHAIN and not position.garbage.waiting:
            sharing.copy_fumen(self.app, [fumen.page_of(position)])
        else:
            sharing.copy_study(self.app, self._study(position))

    def _analyse(self) -> None:
        """From before any hold, since the board offers the moves of both pieces."""
        if self._panel:
            self.close_panel()
        self._remove_full_rows()
        model = self.editor.playable().game.players[0]
        position = model.before._replace(garbage=model.position.garbage)
        self.app.open("analysis", *self._study(position))


def _between(start: Cell, end: Cell) -> list[Cell]:
    """The cells on a straight line, since a fast mouse reports only some that it crosses."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * i / steps), y + round(dy * i / steps)) for i in range(steps + 1)]
