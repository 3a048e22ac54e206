"""How a game ends. A stage or a match against a rival adds stars, the rating, and help."""

from functools import partial

from blocks_tk.coach.matches.defeat import defeat_of
from blocks_tk.controller.app import App
from blocks_tk.controller.play.recorder import FinishedGame
from blocks_tk.controller.screen import Screen
from blocks_tk.controller.screens.results import ConsoleResults, Results
from blocks_tk.i18n import N_, _
from blocks_tk.model.modes import DOUBLE, HEAD_START
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import moves_of
from blocks_tk.training import journey
from blocks_tk.view.medals import MedalStatus
from blocks_tk.view.screens import results as view
from blocks_tk.view.screens.journey import star_goals
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_HELP_AFTER = 3  # losses in a row
_COMFORT = {  # for each cause of a loss, with the lesson that helps
    "burst": (N_("That big attack was hard to stop, but clearing rows can block one."), "defend"),
    "tower": (N_("Good try! There was room at the sides, so spread the pieces out."), "flat"),
    "buried": (N_("You held on well, and keeping the hole open will get you out."), "dig"),
    "stack": (N_("Good try! Leave fewer gaps, and the rows will clear by themselves."), "mend"),
    "no top-out": (N_("Good try! Fill the lowest rows first, and no piece is wasted."), "flat"),
}


def show_results(app: App, ending: FinishedGame, replacing: Screen) -> None:
    setup, kind = ending.recording.setup, Results
    if setup.spec.console:
        kind = ConsoleResults
    elif ending.lineup.stage or (setup.rival and ending.entry.results[0].over):
        kind = CoachedResults
    app.toasts.drop_answer()
    app.show(kind(app, ending), replacing)


class CoachedResults(Results):
    def __init__(self, app: App, ending: FinishedGame) -> None:
        super().__init__(app, ending)
        setup, self._stage, self._standing = self._setup, ending.lineup.stage, app.prefs.standing()
        is_lost = self._result.over and not self._result.won
        self._comfort, self._lesson = _COMFORT[self._cause()] if is_lost else ("", "")
        self._losses, rating = self._standing.losses, self._standing.rating
        if setup.rival not in (0, DOUBLE) and not setup.head_start:
            text = _("Your rating: {rating}", rating=rating)
            self._verdict = self._verdict._replace(comparison=text)
        if stage := self._stage:
            self._losses = journey.losses_in_a_row(app.library.training, stage)
            goals = tuple(star_goals(stage, setup.head_start))
            self._status = MedalStatus(goals, stage.stars_for(setup, self._result))
        self._answers = 1 + len(self._offers())

    def _cause(self) -> str:
        """Only the coach's first answer is taken, which needs no search."""
        record = GameRecord(self._setup.rules, self._setup.aim, [*moves_of(self._entry.replay)])
        return next(defeat_of(record)).cause

    def _sum_up(self) -> view.ResultSummary:
        """A stage is played for its stars, and not for a best."""
        if not self._ending.lineup.stage:
            return super()._sum_up()
        verdict = view.sum_up(self._ending.recording, None, False, self._names)
        return verdict._replace(comparison="")

    def _draw_verdict(self, layer: Layer, title: str) -> None:
        title = _(self._stage.title) if self._stage else title
        view.draw_verdict(layer, title, self._verdict, self._status, as_stars=bool(self._stage))

    def _prompt(self) -> str:
        return _(self._comfort)

    def _offers(self) -> list[Button]:
        setup, even = self._setup, self._standing.even_rival
        if self._lesson and self._losses >= _HELP_AFTER:
            offers = [Button(_("Lesson"), ["l", "pad_rb"], self.app.link("stage", self._lesson))]
            if setup.rival and not setup.head_start:
                eased = partial(self._again, setup.with_head_start(HEAD_START))
                offers.append(Button(_("Head start"), ["h", "pad_lb"], eased))
            return offers
        if self._stage or setup.rival in (even.number, DOUBLE):
            return []
        meet = partial(self._again, setup.against(even.number))
        return [Button(_("Play {name}", name=_(even.name)), ["n", "pad_rb"], meet)]

    def sideways(self, direction: int) -> None:
        self._lit = (self._lit + direction) % self._answers
        self.draw()

    def buttons(self) -> list[Button]:
        """Enter presses the large button that the arrows have chosen."""
        again, *others, leave = super().buttons()
        again = again._replace(keys=again.keys[1:])
        if self._result.won and self._setup.head_start:  # The next try is without it.
            again = again._replace(run=partial(self._again, self._setup.with_head_start(0)))
        if self._stage and self._status.earned:
            return [Button(_("Go on"), ["enter", "escape"], self.app.back), again, *others]
        large = [again if self._result.won else again._replace(label=_("Try again"))]
        large += self._offers()
        large[self._lit] = (lit := large[self._lit])._replace(keys=["enter", *lit.keys])
        return [*large, *others, leave]
