"""The coach's review of a game."""

from functools import partial

from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.review.grading import Verdict, accuracy, commonest_fault, costliest
from blocks_tk.coach.review.reasons import FAULTS
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import Message, _
from blocks_tk.model.modes import BOT
from blocks_tk.model.record import GameRecord
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.fumen import page_of
from blocks_tk.view import words
from blocks_tk.view.mode_cards import mode_name
from blocks_tk.view.screens import comparison
from blocks_tk.view.screens import review as review_view
from blocks_tk.view.screens.review import Remark
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_REDRAW_MS = 100


class Review(BaseScreen):
    def __init__(self, app: App, jobs: Jobs, entry: Entry) -> None:
        super().__init__(app)
        self._jobs, self._entry, self._setup = jobs, entry, entry.replay.setup
        self._begin(0)

    def _begin(self, player: int) -> None:
        self._player, self._record = player, GameRecord.of(self._entry.replay, player)
        self.job = self._jobs.run(review, self._record, then=self._add, every_ms=_REDRAW_MS)
        self.verdicts: list[Verdict] = []
        self.worst: list[Verdict] = []
        self.improved: set[int] = set()
        self._remarks: list[Remark] = []
        self._accuracy = 0.0
        self._index = self._step = 0
        self._chosen = False  # until then the worst move so far is shown

    @property
    def verdict(self) -> Verdict | None:
        return self.verdicts[self._index] if self.verdicts else None

    @property
    def _complete(self) -> bool:
        return len(self.verdicts) >= self._entry.results[self._player].pieces

    def close(self) -> None:
        self.job.cancel()

    def _add(self, fresh: list[Verdict]) -> None:
        self.verdicts += fresh
        self._remarks += map(_remark, fresh)
        self.worst, self._accuracy = costliest(self.verdicts), accuracy(self.verdicts)
        if self.worst and not self._chosen:
            self._index = self.worst[0].index
        if self._complete and self._player == 0:
            fault = commonest_fault(self.verdicts)
            self.app.store.note_review(self._entry.id, self._accuracy, fault)

    def scroll(self, direction: int) -> None:
        indexes = [verdict.index for verdict in self.worst]
        if self._index in indexes:
            self.select(indexes[(indexes.index(self._index) + direction) % len(indexes)])
        elif indexes:
            self.select(indexes[0])

    def sideways(self, direction: int) -> None:
        if self.verdicts:
            self.select(max(0, min(self._index + direction, len(self.verdicts) - 1)))

    def select(self, index: int) -> None:
        self._index, self._step, self._chosen = index, 0, True

    def buttons(self) -> list[Button]:
        verdict = self.verdict
        buttons = [self.back_button()]
        if not self.job.done:
            buttons = [Button(_("Cancel"), ["escape"], self.job.cancel)]
        elif not self._complete:
            buttons.append(
                Button(_("Analyse again"), ["r", "pad_lb"], partial(self._begin, self._player))
            )
        if verdict and verdict in self.worst:
            buttons.append(Button(_("Retry"), ["enter"], partial(self._retry, verdict)))
        if verdict and len(verdict.better) > 1:
            buttons.append(Button(_("What comes next"), ["space", "pad_x"], self._next_step))
        if verdict and sharing.fits_fumen(self._setup):
            buttons.append(Button(_("Copy position"), ["f", "pad_y"], partial(self._copy, verdict)))
        if self._setup.players > 1:
            other = partial(self._begin, 1 - self._player)
            buttons.append(Button(_("Other player"), ["tab", "pad_rb"], other))
        return [
            *buttons,
            Button(_("Mistakes"), ["up", "down"]),
            Button(_("Moves"), ["left", "right"]),
        ]

    def paint(self, layer: Layer) -> None:
        verdict, setup = self.verdict, self._setup
        who = words.player_names(setup)[self._player] if self._setup.players > 1 else ""
        widgets.heading(layer, _("Review"), words.joined([mode_name(setup.mode), who]))
        total = max(self._entry.results[self._player].pieces, len(self.verdicts))
        review_view.draw_accuracy(layer, self._accuracy, len(self.verdicts), total, self.job.done)
        worst = [_remark(each, each.index in self.improved) for each in self.worst]
        review_view.draw_worst(layer, worst, self._index, self.select, self._complete)
        review_view.draw_graph(layer, self._remarks, total, self._index, self.select)
        if verdict:
            move, remark = verdict.move, _remark(verdict)
            by_hand = not self._entry.assisted or setup.rival is not None
            yours = by_hand and setup.spec.seats[self._player] != BOT
            whose = _("Your move") if yours else _("The move played")
            review_view.draw_reason(layer, remark, str(verdict.reason))
            comparison.draw_pieces(layer, setup.rules, move.before)
            caption = whose, remark.colour(layer.theme)
            comparison.draw(layer, setup.rules, move, verdict.better, self._step, caption)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _next_step(self) -> None:
        self._step, self._chosen = (self._step + 1) % len(self.verdicts[self._index].better), True

    def _retry(self, verdict: Verdict) -> None:
        if not self.job.done:  # the coach thinks about one thing at a time
            self.app.tell(Message("The coach is still analysing the game. Retry when it is done."))
            return
        improved = partial(self.improved.add, verdict.index)
        self.app.go.retry(self._setup.spec, self._record, verdict, improved)

    def _copy(self, verdict: Verdict) -> None:
        sharing.copy_fumen(self.app, [page_of(verdict.move.before)])


def _remark(verdict: Verdict, improved: bool = False) -> Remark:
    fault = FAULTS.get(verdict.fault, "")
    return Remark(verdict.index + 1, verdict.grade.value, verdict.accuracy, fault, improved)
