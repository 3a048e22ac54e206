"""Mistakes from a review, played again in turn. Each answer is hidden until it is tried."""

from collections.abc import Callable, Sequence

from blocks_tk.coach.review import analysis
from blocks_tk.coach.review.analysis import Trial
from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.worker import Job
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.controller.screens.play_from import PlayFrom
from blocks_tk.i18n import _
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Mode
from blocks_tk.model.pieces import Piece
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Events
from blocks_tk.view.game.hud import Figure
from blocks_tk.view.screens.review import draw_task
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button
from blocks_tk.view.words import GRADES, joined


class Retry(PlayFrom):
    def __init__(
        self,
        app: App,
        jobs: Jobs,
        mode: Mode,
        record: GameRecord,
        verdicts: Sequence[Verdict],
        solved: Callable[[int], object],
    ) -> None:
        """`solved` is told the index of each move that the player mends."""
        self._jobs, self._record = jobs, record._replace(moves=())
        self._verdicts, self._number, self._solved = verdicts, 0, solved
        self._job: Job[Trial] | None = None
        self._made: list[Locked] = []
        self._placed = self._showing = False
        super().__init__(app, mode, record.rules, verdicts[0].position)

    @property
    def _verdict(self) -> Verdict:
        return self._verdicts[self._number]

    def titles(self) -> tuple[str, str, Sequence[str]]:
        move, total = _("Move {number}", number=self._verdict.index + 1), len(self._verdicts)
        place = _("{number} of {total}", number=self._number + 1, total=total) if total > 1 else ""
        return _("Retry"), joined([move, place]), ()

    def figures(self, player: int) -> list[Figure]:
        return []

    def buttons(self) -> list[Button]:
        """While the coach judges the moves."""
        return [Button(_("Cancel"), ["escape"], self.restart)]

    def press(self, key: Key) -> bool:
        return BaseScreen.press(self, key) if self._placed else super().press(key)

    def paint(self, layer: Layer) -> None:
        panel, left = self.view.panels[0], len(self._verdict.better) - len(self._made)
        lines = [_("Last time: {fault}", fault=_(self._verdict.why.title))]
        if len(self._verdict.better) > 1 and not self._placed:
            lines.append(_("Pieces to place: {count}", count=left))
        draw_task(layer, panel.spare, _("Find a better move"), lines)
        if not self._placed:
            super().paint(layer)
        elif self._job:
            box = panel.sides.right
            layer.text(box.x, box.y + 16, _("The coach is thinking…"), fit=box.width)
            widgets.bar(
                layer, self.buttons(), self.app.cap_of, box._replace(y=box.y + 40, height=32)
            )

    def draw(self, events: Events | None = None) -> None:
        """Once all the pieces are placed, it shows no next one to play."""
        self.view.panels[0].shows_next = not self._placed
        hidden = not (self.session or self._placed)
        self.view.draw(self.game, events or [], now_ms(), self.figures, hidden)
        field = self.view.panels[0].field
        if self._placed:
            field.piece.show(None)
            field.ghost.show(None)
        field.mark.show(self._answer() if self._showing and self.session else None, Look.MARKED)

    def _answer(self) -> Piece | None:
        """The better line's next move, for as long as the player follows it."""
        risen = 0
        for made, step in zip([*self._made, None], self._verdict.better, strict=False):
            piece = step.piece.moved(0, risen)
            if made is None:
                return piece
            if made.piece.cells != piece.cells:
                break
            risen += made.outcome.risen
        return None

    def react(self, events: Events) -> None:
        if not (moves := [event for _player, event in events if isinstance(event, Locked)]):
            return
        self._made += moves
        if len(self._made) >= len(self._verdict.better) or self.game.over:
            self._placed, self.session = True, None
            self.view.stop_effects()
            question = self._record, self._verdict, self._made
            self._job = self._jobs.run(
                analysis.judge_retry, *question, then=self._tell, failed=self.restart
            )
        self.draw()
        self.relabel()

    def enter(self) -> None:
        if self._placed:
            self.restart()
        else:
            super().enter()

    def restart(self) -> None:
        self.close()
        self._placed, self._made, self._job = False, [], None
        super().restart()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _tell(self, found: list[Trial]) -> None:
        trial, self._job = found[0], None
        again, show = Button(_("Try again"), ["r"]), Button(_("Show me"), ["h"], self._show)
        onward = [Button(_("Back to the review"), ["v"], self.app.back)]
        if self._number + 1 < len(self._verdicts):
            onward.insert(0, Button(_("Next mistake"), ["n"], self._next))
        if trial.solved:
            self._solved(self._verdict.index)
            self.app.sound.play("win")
        verdict = trial.verdict
        # The reason goes on to give the better line away, so a faulty try gets only its headline.
        text = _(verdict.why.title) if verdict.fault else str(verdict.reason)
        text = _("{grade}: {reason}", grade=_(GRADES[verdict.grade.value]), reason=text)
        choices = [*onward, again, show] if trial.solved else [again, show, *onward]
        self.app.go.ask(_title(trial, self._verdict), text, choices, aside=True)

    def _show(self) -> None:
        self._showing = True

    def _next(self) -> None:
        self._number, self._showing = self._number + 1, False
        self.position = self._verdict.position
        self.restart()


def _title(trial: Trial, original: Verdict) -> str:
    if trial.solved:
        return _("Better!")
    if later := trial.verdict.index - original.index:
        return _("Piece {number} went wrong", number=later + 1)
    if trial.improved:
        return _("Better, but not best")
    return _("The same move") if trial.same else _("No better yet")
