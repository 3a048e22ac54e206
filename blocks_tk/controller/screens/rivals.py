"""Whom to meet in Versus: one of the rivals, or the double of an imported player."""

from blocks_tk.coach.roster import RIVALS, STYLES
from blocks_tk.controller.play.lineup import Lineup
from blocks_tk.controller.screens.card_grid import PLUS, CardGrid, GridCard
from blocks_tk.i18n import N_, _
from blocks_tk.library.sparring import doubles
from blocks_tk.terminal import plain_name
from blocks_tk.view.words import joined, shortened

_TWINS = ".TT...tt./.TT...tt./TTTT.tttt/.TT...tt./.TT...tt."


class Rivals(CardGrid):
    grid = 6, 3

    def enter(self) -> None:
        self.selected = RIVALS.index(self.app.prefs.standing().even_rival)
        super().enter()

    def contents(self) -> tuple[str, str, list[GridCard]]:
        app, cards = self.app, []
        standing, setup = app.prefs.standing(), app.prefs.new_setup("versus")
        beaten = {each.rival for each in app.library.contests() if not each.head_start}
        for rival in RIVALS:
            pace = _("{pieces:g} pieces/s", pieces=rival.pace)
            note = joined([_(rival.name), _("Computer rival"), _(STYLES[rival.style]), pace])
            caption = joined([str(rival.rating), _("Even game") * (rival is standing.even_rival)])
            start = app.link("new game", setup.against(rival.number))
            card = GridCard(_(rival.name), rival.portrait, rival.hue, start, caption)
            cards.append(card._replace(done=rival.number in beaten, note=note))
        note = _("The computer plays with the pace, attack and digging of an imported player.")
        cards.append(GridCard(_("A double"), _TWINS, "T", app.link("doubles"), note=note))
        return _("Rivals"), _("Your rating: {rating}", rating=standing.rating), cards


class Doubles(CardGrid):
    grid, hues = (4, 3), "TJS"

    def contents(self) -> tuple[str, str, list[GridCard]]:
        app, cards, setup = self.app, list[GridCard](), self.app.prefs.new_setup("versus")
        text = N_("{pace:.2f} pieces/s · {attack:.0f} attack/min")
        for name, double in doubles(app.library).items():
            pace = 1000 / double.piece_ms
            caption = _(text, pace=pace, attack=60 * pace * double.attack / 1000)
            names = "", plain_name(_("{name}'s double", name=shortened(name, 15)))
            start = app.link("new game", setup.against(double), Lineup(names=names))
            cards.append(GridCard(name, _TWINS, self.hue(len(cards)), start, caption))
        cards.append(GridCard(_("Import games"), PLUS, "I", app.link("import")))
        return _("Doubles"), _("The computer plays like one of these imported players."), cards
