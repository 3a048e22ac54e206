"""The coach's review of a game: a page of lessons, and one on pace."""

from functools import partial

from blocks_tk.coach.review.grading import Verdict
from blocks_tk.coach.review.lessons import pace_leads
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.jobs import Jobs
from blocks_tk.controller.play.subject import Subject
from blocks_tk.controller.review.lessons_page import LessonsPage
from blocks_tk.controller.review.pace_page import PacePage
from blocks_tk.controller.review.reviewing import Reviewing
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.storage.fumen import page_of
from blocks_tk.training.mistakes import retries
from blocks_tk.view import words
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button


class Review(BaseScreen):
    def __init__(self, app: App, jobs: Jobs, subject: Subject) -> None:
        super().__init__(app)
        self._jobs, self._subject = jobs, subject
        self._show_side(0)

    def _show_side(self, player: int) -> None:
        self._player, self._cancelled = player, False
        self.work = Reviewing(self.app.store, self._jobs, self._subject, player)
        self.lessons = LessonsPage(self.app, self.work, None if player else self._subject.usual)
        self._pace: PacePage | None = None
        self.page: LessonsPage | PacePage = self.lessons

    def enter(self) -> None:
        """The coach thinks about one thing at a time, so the review rests during a retry."""
        if not (self.work.is_complete or self.work.is_running or self._cancelled):
            self.work.start(self._update)

    def leave(self) -> None:
        self.work.stop()

    def close(self) -> None:
        self.work.stop()

    def _update(self) -> None:
        record, pace = self.work.side.record, self.work.pace
        if pace and not self._pace:
            self._pace = PacePage(pace, record.rules)
            self.page = self._pace if pace_leads(record, pace) else self.page
        self.lessons.update()

    @property
    def verdict(self) -> Verdict | None:
        """The move whose position is on show."""
        if isinstance(self.page, LessonsPage):
            return self.page.verdict
        verdicts, index = self.work.verdicts, self.page.move
        return verdicts[index] if index is not None and index < len(verdicts) else None

    def scroll(self, direction: int) -> None:
        self.page.scroll(direction)

    def sideways(self, direction: int) -> None:
        self.page.sideways(direction)

    def buttons(self) -> list[Button]:
        work, verdict, buttons = self.work, self.verdict, [self.back_button()]
        if work.is_running:
            buttons = [Button(_("Cancel"), ["escape"], self._cancel)]
        elif not work.is_complete:
            buttons.append(Button(_("Go on analysing"), ["g"], self._go_on))
        if self.page is self.lessons:
            buttons += self._lesson_buttons(verdict)
        if verdict:
            buttons.append(
                Button(_("Play from here"), ["p", "pad_start"], partial(self._play, verdict))
            )
        if verdict and sharing.fits_fumen(work.side.record.rules):
            position = [page_of(verdict.move.before)]
            buttons.append(
                Button(_("Copy"), ["f"], partial(sharing.copy_fumen, self.app, position))
            )
        if len(self._subject.sides) > 1:
            buttons.append(Button(_("Other player"), ["o", "pad_lb"], self._other_side))
        if self._pace:
            name = _("Pace") if self.page is self.lessons else _("Lessons")
            other = int(self.page is self.lessons)
            buttons.append(Button(name, ["tab", "pad_rb"], partial(self._show_page, other)))
        return buttons

    def _lesson_buttons(self, verdict: Verdict | None) -> list[Button]:
        buttons = []
        if mistakes := [each for each in self.work.verdicts if each.is_serious and each.better]:
            left = [each for each in mistakes if each.index not in self.lessons.solved]
            learn = partial(self._retry, left or mistakes)
            buttons.append(Button(_("Learn from your mistakes"), ["enter"], learn))
        if verdict and verdict.fault and verdict.better:
            buttons.append(Button(_("Retry"), ["r", "pad_y"], partial(self._retry, [verdict])))
        if verdict and len(verdict.better) > 1:
            buttons.append(Button(_("Play the line"), ["space", "pad_x"], self.lessons.step))
        return buttons

    def press(self, key: Key) -> bool:
        lesson = self.lessons.lesson_button()
        if lesson and lesson.run and key.is_among(lesson.keys):
            lesson.run()
            return True
        return super().press(key)

    def paint(self, layer: Layer) -> None:
        kept = self.work.kept and _("Mistakes kept for training: {count}", count=self.work.kept)
        subtitle = words.joined([self._subject.title, self.work.side.name, kept or ""])
        widgets.heading(layer, _("Review"), subtitle, reserved=220)
        if self._pace:
            on_pace = int(self.page is self._pace)
            widgets.tabs(layer, [_("Lessons"), _("Pace")], on_pace, self._show_page)
        self.page.paint(layer)
        widgets.bar(layer, self.buttons(), self.app.cap_of)

    def _show_page(self, number: int) -> None:
        self.page = self._pace if number and self._pace else self.lessons

    def _cancel(self) -> None:
        self._cancelled = True
        self.work.stop()

    def _go_on(self) -> None:
        self._cancelled = False
        self.enter()

    def _other_side(self) -> None:
        self.work.stop()
        self._show_side((self._player + 1) % len(self._subject.sides))
        self.enter()

    def _retry(self, verdicts: list[Verdict]) -> None:
        mode, record = self._subject.mode, self.work.side.record
        self.app.go.exercise(retries(mode, record, verdicts, self.lessons.solved.add))

    def _play(self, verdict: Verdict) -> None:
        self.app.go.play_from(self._subject.mode, self.work.side.record.rules, verdict.position)
