"""The analysis board: the best moves of a position, and a tree of the moves that are tried."""

from functools import partial
from itertools import product
from math import dist
from typing import Any

from blocks_tk.coach.review.grading import Verdict
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.play.area import GameScreen, PlayArea
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.library.studies import Study
from blocks_tk.model.clock import NEVER
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.pieces import CELLS, Cell, Move
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import made
from blocks_tk.model.solo import Events, Solo
from blocks_tk.training.presses import untimed_game
from blocks_tk.training.variations import COACH, OWN, Answer, Branch, answers
from blocks_tk.view.game.scene import ViewOptions
from blocks_tk.view.mode_cards import ACTIVITIES
from blocks_tk.view.screens import analysis as view
from blocks_tk.view.toolkit.widgets import Button, legend

_SIDE, _VERDICT, _GAP = 300, 190, 10


class AnalysisBoard(GameScreen):
    def __init__(self, app: App, *fields: Any) -> None:
        """`fields` are those of a `Study`: a mode, a record, a position, and perhaps more."""
        super().__init__(app)
        self._study = study = Study(*fields)
        self.node, self._rules = study.tree(), study.record.rules
        self._handling, self._cell = app.prefs.handlings(study.mode)[0], (0, 0)
        self._pointed: list[Move] = []  # the places at the mouse, the one on show first
        seats = ((study.mode.alone.seats[0][0], "practice"),)
        keys = study.mode._replace(seats=seats, console=False)
        self.area = PlayArea(self, keys, self._new_game(), ACTIVITIES["puzzles"])

    def _new_game(self) -> Solo:
        rules = self._rules._replace(endless=False, entry_delay=None)
        if Action.HARD_DROP not in rules.actions:  # The piece waits, and a soft drop locks it.
            rules = rules._replace(gravity=(NEVER,), soft_drop_is_gravity=True, lock_delay=None)
        return untimed_game(rules, self.node.position, self._handling)

    def enter(self) -> None:
        self.job = self.app.jobs.run(answers, *self.node.question(), then=self._hear)
        self.area.game, self._pointed = self._new_game(), []
        self.area.run()

    def leave(self) -> None:
        super().leave()
        self.job.cancel()

    def _hear(self, found: list[Answer]) -> None:
        for answer in filter(None, found):
            if isinstance(answer, Verdict):
                self.node.verdict = answer
            elif answer[0] >= self.node.depth:  # A position that is seen again keeps its depth.
                self.node.depth, self.node.rated = answer
            self.relabel()

    def _go(self, node: Branch | None) -> None:
        if not self.area.session:  # The pause passes the shortcuts on.
            return
        options, self.node = self.view_options(), node or self.node
        self.enter()
        self.area.view.stop_effects()
        if options != self.view_options():
            self.app.rebuild()
        self.draw()
        self.relabel()

    def _choose(self, index: int) -> None:
        self.node.chosen, self._pointed = index % max(len(self.node.choices()), 1), []
        self.relabel()

    def _step_on(self) -> None:
        if self.node.chosen < len(choices := self.node.choices()):
            self._go(self.node.play(choices[self.node.chosen].line, COACH))

    def _try(self, move: Move) -> None:
        self._go(self.node.play([made(self._rules, self.node.position, move)], OWN))

    def buttons(self) -> list[Button]:
        keys, node = self.area.keymap.keys, self.node
        copy = partial(sharing.copy_study, self.app, self._study, node)
        return [
            Button(_("Step on"), ["enter", *keys("redo")], self._step_on, "redo"),
            Button(_("Step back"), keys("undo"), partial(self._go, node.parent), "undo"),
            Button(_("Next line"), ["tab", *keys("hint")], lambda: self._choose(node.chosen + 1)),
            Button(_("Copy"), keys("copy"), copy, "copy"),
            self.back_button(),
        ]

    def press(self, key: Key) -> bool:
        if self.area.keymap.is_move(key.name):
            return self.node.is_over or super().press(key)
        return BaseScreen.press(self, key) or super().press(key)

    def react(self, events: Events) -> None:
        if move := next((event for _player, event in events if isinstance(event, Locked)), None):
            self._try(move.move)
        elif events and self._pointed:
            self._choose(self.node.chosen)

    def _point(self, cell: Cell) -> None:
        """Offer the places in that column: first those on the cell, and turned as the piece is."""
        model = self.area.game.players[0]
        is_new, self._cell = cell != self._cell or not self._pointed, cell
        if is_new and (piece := model.piece) and not self.node.is_over:
            moves = moves_in(self._rules, self.node.position, piece.kind, half_turns=True)
            moves.sort(key=lambda move: sum(dist(cell, each) for each in move.cells))
            moves.sort(key=lambda move: (cell not in move.cells, move.piece.turn != piece.turn))
            near = (move for move in moves if 0 <= cell[0] - move.piece.x < move.piece.shape.width)
            self._pointed = [move._replace(held=model.hold_used) for move in near]
            self.relabel()

    def _click(self) -> None:
        for move in self._pointed[:1]:
            self._try(move)

    def scroll(self, direction: int) -> None:
        self._pointed = self._pointed[direction:] + self._pointed[:direction]
        self.relabel()

    def _hold(self) -> None:
        """A second click takes the hold back."""
        if self.area.game.players[0].hold_used:
            self._go(self.node)
        else:
            self.area.game.players[0].tap(Action.HOLD)

    def view_options(self) -> ViewOptions:
        geometry, stack = self._rules.geometry, len(self.node.position.grid.rows)
        rows = min(max(stack, geometry.visible) + CELLS, geometry.height)
        return super().view_options()._replace(previews=self._rules.previews, side=_SIDE, rows=rows)

    def titles(self) -> tuple[str, str, tuple[str, ...]]:
        return _("Analysis board"), view.facts(self._rules, self.node.position), ()

    def paint(self) -> None:
        layer, node, panel = self.layer, self.node, self.area.view.panels[0]
        field, sides, choices = panel.field, panel.sides, node.choices()
        left = sides.left.cut_top(sides.hold.height, _GAP)[1]
        view.draw_choices(layer, left, choices, node.chosen, self._choose, self._step_on)
        last = node.parent.choices()[node.parent.branches.index(node)] if node.parent else None
        view.draw_verdict(layer, sides.right.cut_bottom(_VERDICT)[0], last, node.verdict)
        pause = [key for key in self.area.keymap.keys("pause") if key != "escape"]
        keys = [*self.buttons(), Button(_("Pause"), pause, self.area.pause)]
        legend(layer, sides.right.cut_left(sides.next.width, _GAP)[1], keys)
        if self._pointed:
            view.draw_line(layer, field, [made(self._rules, node.position, self._pointed[0])])
        elif self.area.session and node.chosen < len(choices):
            view.draw_line(layer, field, choices[node.chosen].line)
        for at in product(range(field.geometry.width), range(self.view_options().rows)):
            layer.hotspot(field.area_of(*at), self._click, partial(self._point, at))
        layer.hotspot(sides.hold, self._hold)
