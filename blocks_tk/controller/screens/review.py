"""The coach's review of a game: a page of lessons, and one on pace."""

from collections.abc import Iterator
from functools import partial

from blocks_tk.coach.review import stored
from blocks_tk.coach.review.grading import Verdict, chance_lost
from blocks_tk.coach.review.lessons import advice, ms_lost, pace_leads
from blocks_tk.coach.review.measuring import RACES
from blocks_tk.coach.review.pace.findings import Pace
from blocks_tk.coach.worker import Job
from blocks_tk.controller import sharing
from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import _
from blocks_tk.library.listing import own_seat
from blocks_tk.library.reviews import Reviewing
from blocks_tk.library.studies import Study
from blocks_tk.model.modes import Aim
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.training.content import REMEDIES, lesson
from blocks_tk.training.mistakes import retries
from blocks_tk.view.screens import review as view
from blocks_tk.view.screens.pace import PacePage, draw_pace
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.table import ListItem
from blocks_tk.view.toolkit.widgets import Button, Buttons, heading, tabs
from blocks_tk.view.words import GRADES, joined, names_in

_REDRAW_MS = 100
_TELLING_ROUNDS = 5  # Over fewer, a match's accuracy mostly tells who died.


class Review(BaseScreen):
    def __init__(self, app: App, game: PlayedGame, round: int = 0, seat: int | None = None) -> None:
        """Round 0 is the whole game. Raises Refusal."""
        super().__init__(app)
        self._game, self._round = game, round
        self._job: Job[Pace | Verdict] | None = None
        self._show_side((own_seat(game.info, app.player) or 0) if seat is None else seat)

    @property
    def is_running(self) -> bool:
        return self._job is not None and not self._job.done

    def _show_side(self, seat: int) -> None:
        self.work = Reviewing(self.app.library, self._game, seat, self._round)
        self.lessons, self._cancelled = LessonsPage(self.app, self.work), False
        self._pace: PacePage | None = None
        self.page: LessonsPage | PacePage = self.lessons

    def enter(self) -> None:
        """Start or resume the review. It rests during a retry, which needs the coach too."""
        if not (self.work.is_complete or self.is_running or self._cancelled):
            job = stored.resume, *self.work.question()
            self._job = self.app.jobs.run(*job, then=self._add, every_ms=_REDRAW_MS)

    def leave(self) -> None:
        if self._job:
            self._job.cancel()
        self.work.save()

    def close(self) -> None:
        self.leave()

    def _add(self, found: list[Pace | Verdict]) -> None:
        self.work.add(found)
        record, pace = self.work.record, self.work.pace
        if pace and not self._pace:
            self._pace = PacePage(pace)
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

    def buttons(self) -> Buttons:
        work, verdict, on_lessons = self.work, self.verdict, self.page is self.lessons
        if self.is_running:
            yield Button(_("Cancel"), ["escape"], self._cancel)
        else:
            yield self.back_button()
            if not work.is_complete:
                yield Button(_("Go on analysing"), ["g"], self._go_on)
        if on_lessons:
            yield from self._lesson_buttons(verdict)
        if verdict:
            mode, side = self._game.spec, self._game.sides(work.seat)[verdict.move.round]
            study = Study(mode, work.record, verdict.position, side.stored_rules, verdict.better)
            yield Button(_("Analyse"), ["p", "space", "pad_x"], self.app.link("analysis", *study))
            if sharing.fits_fumen(work.record.rules):
                yield Button(_("Copy"), ["f"], partial(sharing.copy_study, self.app, study), "copy")
        if len(self._game.info.players) > 1:
            yield Button(_("Other player"), ["o", "pad_lb"], self._other_side)
        if self._pace:
            name = _("Pace") if on_lessons else _("Lessons")
            yield Button(name, ["tab", "pad_rb"], partial(self._show_page, on_lessons))

    def _lesson_buttons(self, verdict: Verdict | None) -> Buttons:
        if mistakes := [each for each in self.work.verdicts if each.is_serious and each.better]:
            left = [each for each in mistakes if each.index not in self.lessons.solved] or mistakes
            yield Button(_("Learn from your mistakes"), ["enter"], partial(self._retry, left))
        if verdict and verdict.fault and verdict.better:
            yield Button(_("Retry"), ["r", "pad_y"], partial(self._retry, [verdict]))

    def other_buttons(self) -> Buttons:
        return filter(None, [self.lessons.lesson_button()])

    def paint(self) -> None:
        info, work = self._game.info, self.work
        round = _("Round {number}", number=self._round) if self._round else ""
        kept = _("Mistakes kept for training: {count}", count=work.kept) if work.kept else ""
        subtitle = [self.app.title_of(info), round, names_in(info)[work.seat], kept]
        heading(self.layer, _("Review"), joined(subtitle), reserved=220)
        if self._pace:
            tabs(self.layer, [_("Lessons"), _("Pace")], self.page is self._pace, self._show_page)
        if isinstance(self.page, PacePage):
            draw_pace(self.layer, work.record.rules, self.page)
        else:
            self.page.paint(self.layer, self.is_running)

    def _show_page(self, number: int) -> None:
        self.page = self._pace if number and self._pace else self.lessons

    def _cancel(self) -> None:
        self._cancelled = True
        self.leave()

    def _go_on(self) -> None:
        self._cancelled = False
        self.enter()

    def _other_side(self) -> None:
        self.leave()
        self._show_side((self.work.seat + 1) % len(self._game.info.players))
        self.enter()

    def _retry(self, verdicts: list[Verdict]) -> None:
        mode, record = self._game.spec, self.work.record
        self.app.open("exercise", retries(mode, record, verdicts, self.lessons.solved.add))


class LessonsPage:
    """The page of lessons, with the move that is selected on it."""

    def __init__(self, app: App, work: Reviewing) -> None:
        rounds = {move.round for move in work.record.moves}
        is_telling = len(work.game.info.players) == 1 or len(rounds) >= _TELLING_ROUNDS
        self._app, self._work, self._usual = app, work, work.usual if is_telling else None
        self.solved: set[int] = set()  # the moves that a retry has mended
        self._index = 0
        self._chosen = False  # until then the first lesson so far is shown

    @property
    def verdict(self) -> Verdict | None:
        verdicts = self._work.verdicts
        return verdicts[self._index] if self._index < len(verdicts) else None

    def update(self) -> None:
        if not self._chosen and (groups := self._groups()):
            self._index = groups[0][0]

    def select(self, index: int) -> None:
        self._index, self._chosen = index, True

    def scroll(self, direction: int) -> None:
        """Go through the lessons, each slip in turn, and the best move."""
        indexes = [*dict.fromkeys(index for group in self._groups() for index in group)]
        if self._index in indexes:
            self.select(indexes[(indexes.index(self._index) + direction) % len(indexes)])
        elif indexes:
            self.select(indexes[0])

    def sideways(self, direction: int) -> None:
        if verdicts := self._work.verdicts:
            self.select(max(0, min(self._index + direction, len(verdicts) - 1)))

    def lesson_button(self) -> Button | None:
        """The button for the lesson that fits the one thing to work on."""
        work = self._work
        fault = work.summary.habit
        if work.pace and pace_leads(work.record, work.pace):
            fault = "finesse" if work.pace.finesse_faults else "planning"
        if not (fault and work.is_complete):
            return None
        id = REMEDIES[fault]
        label = _("Lesson: {title}", title=_(lesson(id)["title"]))
        return Button(label, ["l", "pad_back"], self._app.link("stage", id))

    def paint(self, layer: Layer, is_running: bool) -> None:
        work, praise = self._work, self._work.summary.praise
        done, total = len(work.verdicts), len(work.record.moves)
        figure, share = f"{work.accuracy:.0f}%" if done else "–", done / total
        view.draw_accuracy(layer, figure, self._comparison(), share if is_running else None)
        lit = next((n for n, group in enumerate(self._groups()) if self._index in group), -1)
        view.draw_lessons(layer, list(self._items(layer)), lit, self._pick)
        text = str(advice(work.record, work.summary, work.pace)) if work.is_complete else ""
        view.draw_advice(layer, text, self.lesson_button())
        view.draw_graph(layer, work.verdicts, total, self._index, self.select)
        if verdict := self.verdict:
            why = praise if praise and praise.verdict is verdict else verdict.why
            title = joined([_graded(verdict), _(why.title)])
            price = joined([self._round(verdict), self._price(verdict)])
            view.draw_reason(layer, title, price, str(why.text), view.colour_of(layer, verdict))
            whose = _("You played") if work.is_own else _("The move played")
            view.draw_comparison(layer, work.record.rules, verdict, whose)

    def _groups(self) -> list[list[int]]:
        """The moves that each line of the list stands for: a lesson, the slips, or the best one."""
        lessons, slips, praise, _has_faults = self._work.summary
        groups = [*([each] for each in lessons), slips, [praise.verdict] if praise else []]
        return [[each.index for each in group] for group in groups if group]

    def _items(self, layer: Layer) -> Iterator[ListItem]:
        lessons, slips, praise, _has_faults = self._work.summary
        for each in lessons:
            item = ListItem(_graded(each), _(each.why.title), view.colour_of(layer, each))
            yield item._replace(badge=_("Mended")) if each.index in self.solved else item
        if slips:
            title = _("{count} slips", count=len(slips)) if len(slips) > 1 else _("1 slip")
            yield ListItem(title, _("The hand, not the plan"), layer.theme.dim)
        if praise:
            title = joined([_("Move {number}", number=praise.verdict.index + 1), _("Well played")])
            yield ListItem(title, _(praise.title), layer.theme.good)

    def _pick(self, number: int) -> None:
        """Show a line's move. A second click on the slips shows the next one."""
        indexes = self._groups()[number]
        place = indexes.index(self._index) + 1 if self._index in indexes else 0
        self.select(indexes[place % len(indexes)])

    def _comparison(self) -> str:
        """The accuracy against the player's usual, or else how far the review has come."""
        work, total = self._work, len(self._work.record.moves)
        if not work.is_complete or self._usual is None:
            return _("{done} of {total} moves", done=len(work.verdicts), total=total)
        if points := round(work.accuracy - self._usual):
            above = _("{points} above your usual", points=points)
            return above if points > 0 else _("{points} below your usual", points=-points)
        return _("As usual for you")

    def _price(self, verdict: Verdict) -> str:
        """What the loss means for the game's aim."""
        record, pace = self._work.record, self._work.pace
        if not verdict.fault or verdict.fault == "top-out":
            return ""
        if record.aim is Aim.ATTACK and (percent := round(100 * chance_lost(verdict.measured))):
            return _("Chance to win: −{percent}%", percent=percent)
        if record.aim in RACES and pace and self._work.is_complete:
            seconds = ms_lost(record, self._work.verdicts, pace, verdict) / 1000
            return _("Costs about {seconds:.1f} s", seconds=seconds) if seconds >= 0.1 else ""
        return ""

    def _round(self, verdict: Verdict) -> str:
        """Where a move lies in a match of several rounds."""
        if self._work.record.moves[0].round == self._work.record.moves[-1].round:
            return ""
        number = verdict.move.before.tally.pieces + 1
        return _("Round {round}, move {number}", round=verdict.move.round, number=number)


def _graded(verdict: Verdict) -> str:
    return joined([_("Move {number}", number=verdict.index + 1), _(GRADES[verdict.grade.value])])
