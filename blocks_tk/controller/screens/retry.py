"""One move of a reviewed game, played again."""

from collections.abc import Callable, Sequence

from blocks_tk.coach.review import analysis
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.worker import Job
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.controller.screens.game import GameScreen
from blocks_tk.i18n import _
from blocks_tk.model.clock import NEVER
from blocks_tk.model.events import Locked
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import PERSON, Mode, weightless
from blocks_tk.model.position import Tally
from blocks_tk.model.record import GameRecord
from blocks_tk.model.rules import Goal
from blocks_tk.model.solo import Events, Solo
from blocks_tk.view.screens.review import draw_task
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import GRADES


class Retry(GameScreen):
    def __init__(
        self,
        app: App,
        jobs: Jobs,
        mode: Mode,
        record: GameRecord,
        verdict: Verdict,
        improved: Callable[[], None],
    ) -> None:
        """A move from a match is retried alone, with the usual keys."""
        self._jobs, self._record, self._verdict, self._improved = jobs, record, verdict, improved
        self._handling = app.prefs.handlings(mode)[0]
        self._job: Job[analysis.RetryVerdict] | None = None
        self._placed = self._showing = False
        alone = mode if mode.players == 1 else mode._replace(seats=(PERSON,))
        super().__init__(app, alone, self._new_game())

    def _new_game(self) -> Solo:
        """The piece waits, unless the move needs gravity: to lock it, or because it is instant."""
        rules, before = self._record.rules, self._verdict.move.before
        rules = rules._replace(
            countdown=0, goal=Goal(), garbage=rules.garbage._replace(every=NEVER)
        )
        if Action.HARD_DROP in rules.actions:
            instant = rules.is_instant(before.tally.lines)
            rules = weightless(rules)._replace(gravity=(0 if instant else NEVER,))
        return Solo(rules, before._replace(tally=Tally(lines=before.tally.lines)), self._handling)

    def titles(self) -> tuple[str, str, Sequence[str]]:
        return _("Retry"), _("Move {number}", number=self._verdict.index + 1), ()

    def commands(self) -> dict[str, Callable[[], object]]:
        leave = {"end": self.app.back} if self.mode.console else {}
        return {"pause": self.pause, "restart": self._again, **leave}

    def legend_commands(self) -> list[Button]:
        pause, restart, *end = super().legend_commands()
        return [pause, restart, *(each._replace(label=_("Back")) for each in end)]

    def pause_choices(self) -> list[Button]:
        leave = Button(_("Back to the review"), [], lambda: self.app.show(None, self))
        return [*super().pause_choices(), leave]

    def buttons(self) -> list[Button]:
        """While the coach judges the move."""
        return [Button(_("Cancel"), ["escape"], self._again)]

    def press(self, key: Key) -> bool:
        return BaseScreen.press(self, key) if self._placed else super().press(key)

    def build(self) -> None:
        super().build()
        with Layer(self.app.stage) as layer:
            draw_task(layer, self.view.panels[0].spare, str(self._verdict.reason))

    def paint(self, layer: Layer) -> None:
        if not self._placed:
            super().paint(layer)
        elif self._job:
            box = self.view.panels[0].sides.right
            layer.text(box.x, box.y + 16, _("The coach is thinking…"), fit=box.width)
            widgets.bar(
                layer, self.buttons(), self.app.cap_of, box._replace(y=box.y + 40, height=32)
            )

    def draw(self, events: Events | None = None) -> None:
        """It shows no effects, and once the piece is placed, no next piece to play."""
        self.view.panels[0].shows_next = not self._placed
        self.view.draw(self.game, [], now_ms(), self.figures, not (self.session or self._placed))
        field = self.view.panels[0].field
        if self._placed:
            field.piece.show(None)
            field.ghost.show(None)
        showing = self._showing and self.session
        field.mark.show(self._verdict.better[0].piece if showing else None, Look.MARKED)

    def react(self, events: Events) -> None:
        if move := next((event for _player, event in events if isinstance(event, Locked)), None):
            self._placed, self.session = True, None
            question = self._record._replace(moves=()), self._verdict, move
            self._job = self._jobs.run(
                analysis.judge_retry, *question, then=self._tell, failed=self._again
            )
            self.draw()
            self.relabel()

    def enter(self) -> None:
        if self._placed:
            self._again()
        else:
            super().enter()

    def _again(self) -> None:
        if self._job:
            self._job.cancel()
        self.game, self._placed, self._job = self._new_game(), False, None
        self.run()
        self.relabel()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _tell(self, found: list[analysis.RetryVerdict]) -> None:
        retry, self._job = found[0], None
        again = Button(_("Try again"), ["r"])
        show = Button(_("Show me"), ["h"], self._show)
        back = Button(_("Back to the review"), ["v"], self.app.back)
        if retry.improved:
            self._improved()
            self.app.sound.play("win")
        title = _("The same move") if retry.same else _("No better yet")
        if retry.improved:
            title = _("Better, but not best") if retry.verdict.fault else _("Better!")
        grade = _(GRADES[retry.verdict.grade.value])
        text = _("{grade}: {reason}", grade=grade, reason=retry.verdict.reason)
        choices = [back, again, show] if not retry.verdict.fault else [again, show, back]
        self.app.go.ask(title, text, choices, aside=True)

    def _show(self) -> None:
        self._showing = True
