"""One move of a reviewed game, played again."""

from collections.abc import Callable

from blocks_tk.coach.review import analysis
from blocks_tk.coach.worker import Job
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.screens.base import Screen
from blocks_tk.controller.screens.dialog import SideDialog
from blocks_tk.controller.screens.game import GameScreen
from blocks_tk.i18n import Refusal, _
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup, weightless
from blocks_tk.model.position import Tally
from blocks_tk.model.recording import Recording
from blocks_tk.model.rules import Goal
from blocks_tk.model.solo import Events, Solo
from blocks_tk.view.screens.review import draw_task
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import GRADES

_POLL_MS = 15


class Retry(GameScreen):
    def __init__(
        self, app: App, setup: Setup, verdict: analysis.Verdict, improved: Callable[[], None]
    ) -> None:
        self._setup, self._verdict, self._improved = setup, verdict, improved
        super().__init__(app, self._position())
        self._job: Job[analysis.RetryVerdict] | None = None
        self._placed = self._showing = False

    def _position(self) -> Recording:
        """With all the time in the world, where the rules have a hard drop to end it."""
        rules, before = (
            self._setup.rules._replace(countdown=0, goal=Goal()),
            self._verdict.move.before,
        )
        rules = weightless(rules) if Action.HARD_DROP in rules.actions else rules
        game = Solo(self._setup, rules)
        game.players[0].load(before._replace(tally=Tally(lines=before.tally.lines)))
        # One player, with the usual keys, even where the move is from a match.
        return Recording(Setup.of("zen") if self._setup.players > 1 else self._setup, game)

    def titles(self) -> tuple[str, str]:
        return _("Retry"), _("Move {number}", number=self._verdict.index + 1)

    def commands(self) -> dict[str, Callable[[], object]]:
        leave = {"end": self.app.back} if self.classic else {}
        return {"pause": self.pause, "restart": self._again, **leave}

    def legend_commands(self) -> list[Button]:
        pause, restart, *end = super().legend_commands()
        return [pause, restart, *(each._replace(label=_("Back")) for each in end)]

    def pause_choices(self) -> list[Button]:
        leave = Button(_("Back to the review"), [], lambda: self.app.show(None, closing=2))
        return [*super().pause_choices(), leave]

    def buttons(self) -> list[Button]:
        """While the coach judges the move."""
        return [Button(_("Cancel"), ["escape"], self._again)]

    def press(self, key: Key) -> bool:
        return Screen.press(self, key) if self._placed else super().press(key)

    def build(self) -> None:
        super().build()
        with Layer(self.app.stage) as layer:
            draw_task(layer, self.view.panels[0].spare, str(self._verdict.reason))

    def paint(self, layer: Layer) -> None:
        if self._placed:  # the verdict takes the place of the previews and the keys
            box = self.view.panels[0].right
            layer.rect(box.inset(-2, -6), layer.theme.background)
            if self._job:
                layer.text(box.x, box.bottom - 52, _("The coach is thinking…"), fit=box.width)
                foot = box._replace(y=box.bottom - 32, height=32)
                widgets.bar(layer, self.buttons(), self.app.cap_of, foot)
        else:
            super().paint(layer)

    def draw_game(self, events: Events) -> None:
        self.view.draw_position(self.recording.game.players[0], self.hidden and not self._placed)
        field, better = self.view.panels[0].field, self._verdict.better[0]
        if self._placed:  # the next piece is not for playing
            field.piece.show(None)
            field.ghost.show(None)
        showing = self._showing and not self._placed and not self.hidden
        field.mark.show(better.piece if showing else None, Look.MARKED)

    def react(self, events: Events) -> None:
        move = next((event for _player, event in events if isinstance(event, Locked)), None)
        if move:
            self._placed, self.session = True, None
            self._job = self.app.worker.submit(
                analysis.judge_retry, self._setup, self._verdict, move
            )
            self.relabel()
        if self._job:
            self.app.alarm.set(_POLL_MS)

    def tick(self) -> None:
        super().tick()
        if not self._job:
            return
        try:
            found = self._job.poll()
        except Refusal:  # the coach has failed, so the move is there to be tried again
            self._again()
            raise
        if found:
            self._job = None
            self._tell(found[0])
        else:
            self.app.alarm.set(_POLL_MS)

    def enter(self) -> None:
        if self._placed:
            self._again()
        else:
            super().enter()

    def _again(self) -> None:
        if self._job:
            self._job.cancel()
        self.recording, self._placed, self._job = self._position(), False, None
        super().enter()
        self.relabel()

    def _tell(self, retry: analysis.RetryVerdict) -> None:
        again = Button(_("Try again"), ["r"])
        show = Button(_("Show me"), ["h"], self._show)
        back = Button(_("Back to the review"), ["v"], self.app.back)
        if retry.improved:
            self._improved()
            self.app.sound.play("win")
        title = _("The same move") if retry.same else _("Not better yet")
        if retry.improved:
            title = _("Better, but not best") if retry.verdict.fault else _("Better!")
        grade = _(GRADES[retry.verdict.grade.value])
        text = _("{grade}: {reason}", grade=grade, reason=retry.verdict.reason)
        choices = [back, again, show] if not retry.verdict.fault else [again, show, back]
        self.app.show(SideDialog(self.app, title, text, choices))

    def _show(self) -> None:
        self._showing = True
