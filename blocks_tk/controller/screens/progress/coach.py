"""Why the player loses: the diagnosis, its evidence, and their own positions that show it."""

from functools import partial

from blocks_tk.coach.matches.diagnosis import SKILLS, Example
from blocks_tk.coach.matches.statistics import STATISTICS
from blocks_tk.controller.screens.progress.tab import MatchesTab
from blocks_tk.i18n import _, day
from blocks_tk.library import matches
from blocks_tk.library.listing import own_seat
from blocks_tk.library.matches import MatchRound
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.played_game import PlayedGame
from blocks_tk.training import drills
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.layer import BODY, LARGE, SMALL, STRONG, TINY
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import picture_of, sketch
from blocks_tk.view.toolkit.widgets import Button, Buttons
from blocks_tk.view.words import joined

_EXAMPLES, _PICTURE_ROWS, _LOW_STACK = 3, 14, "survive"


class CoachTab(MatchesTab):
    """The rows of this menu are the skills. The one that is diagnosed is selected at first."""

    route, _named = "coach", ""

    def study(self) -> None:
        self.diagnosis = matches.diagnosis_of(self.rounds)
        gaps = sorted(self.diagnosis.gaps, key=lambda gap: (gap.size <= 0, gap.is_moot))
        weakest = self.diagnosis.skill or next((gap.skill for gap in gaps), "")
        if weakest and weakest != self._named:
            self.selected, self._named = list(SKILLS).index(weakest), weakest
        self._found: dict[str, list[tuple[MatchRound, Example]]] = {}

    @property
    def skill(self) -> str:
        return list(SKILLS)[self.selected]

    @property
    def examples(self) -> list[tuple[MatchRound, Example]]:
        if (skill := self.skill) not in self._found:
            self._found[skill] = matches.examples(self.app.library, self.rounds, skill, _EXAMPLES)
        return self._found[skill]

    def count(self) -> int:
        return len(SKILLS)

    def activate(self) -> None:
        if self._offers_lesson:
            self.app.open("stage", _LOW_STACK)
        else:
            self.app.open("drill", self.skill, self.rounds)

    @property
    def _offers_lesson(self) -> bool:
        return self.diagnosis.tops_out and self.skill == self._named

    def buttons(self) -> Buttons:
        return *super().buttons(), Button(_("Skill"), ["up", "down"])

    def other_buttons(self) -> list[Button]:
        label = _("Train: {skill}", skill=_(SKILLS[self.skill].name))
        label = _("Learn to stay low") if self._offers_lesson else label
        keys = enumerate(zip(self.examples, ("pad_x", "pad_y", "pad_rt"), strict=False), 1)
        shown = (Button("", [str(n), pad], partial(self._open, *each)) for n, (each, pad) in keys)
        return [Button(label, ["enter", "t"], self.activate), *shown]

    def paint(self) -> None:
        super().paint()
        top, rest = self.paint_pager().cut_top(136, 10)
        skills, examples = rest.cut_left(300, 10)
        train, *openers = self.other_buttons()
        self._paint_diagnosis(top, train)
        self._paint_skills(skills)
        title = joined([_(SKILLS[self.skill].name), _("From your own games")])
        room = widgets.panel(self.layer, examples, title).inset(14, 6)
        if not self.examples:
            text = _("Play Versus or import your matches, and your own positions appear here.")
            widgets.empty_notice(self.layer, room, text)
        boxes = room.columns(_EXAMPLES, 14)
        for (round, example), button, box in zip(self.examples, openers, boxes, strict=False):
            self._paint_example(box, round, example, button)

    def _paint_diagnosis(self, box: Box, train: Button) -> None:
        layer, theme, skill = self.layer, self.layer.theme, self.diagnosis.skill
        room = widgets.panel(layer, box, _("Why you lose"), theme.tint("T")).inset(16, 0)
        side, room = room.cut_right(250, 16)
        no_skill = _("Nothing stands out") if self.diagnosis.gaps else _("Too early to say")
        title = _(SKILLS[skill].name) if skill else no_skill
        title = _("Built too high") if self.diagnosis.tops_out else title
        layer.text(room.x, room.y + 16, title, LARGE, fit=room.width)
        text, room = str(self.diagnosis.text), room.cut_top(38)[1]
        layer.paragraph(room, text, BODY if layer.height(text, room.width) < 50 else SMALL)
        widgets.big_button(layer, side._replace(y=box.y + 26, height=54), train, theme.accent)
        if tries := drills.figures(self.app.library.training, self.skill):
            first, last = (drills.written(self.skill, tries[n]) for n in (0, -1))
            text = _("First drill: {first}. Latest: {last}.", first=first, last=last)
            layer.centred(side, box.y + 104, text, SMALL, theme.dim)

    def _paint_skills(self, box: Box) -> None:
        layer, theme = self.layer, self.layer.theme
        room = widgets.panel(layer, box, "").inset(0, 2)
        plots.legend(layer, box.right - 14, box.y + 19, self.legend())
        for index, row in enumerate(room.rows(len(SKILLS), 0)):
            skill, inner = [*SKILLS.values()][index], row.around(row.width - 36, 54)
            statistic = STATISTICS[skill.statistic]
            widgets.highlight(layer, row, index == self.selected)
            layer.hotspot(row, partial(self.select, index))
            layer.text(inner.x, inner.y + 9, _(skill.name), STRONG)
            layer.text(inner.right, inner.y + 10, _(statistic.label), TINY, theme.dim, "e")
            self.paint_bars(inner.cut_top(22)[1], statistic)

    def _paint_example(self, box: Box, round: MatchRound, example: Example, button: Button) -> None:
        layer, (foot, room) = self.layer, box.cut_bottom(66, 8)
        rows = example.picture.split("/")
        # A high stack is shown down from the move, or from its top.
        lowest = max(n for n, row in enumerate(rows) if row != row.upper())
        rows = rows[max(lowest + 4 - _PICTURE_ROWS, 0) :][:_PICTURE_ROWS] or [EMPTY]
        sketch(layer, room.inset(5, 5), picture_of(rows, _PICTURE_ROWS), centred=True)
        caption = _(SKILLS[self.skill].caption, amount=example.amount)
        layer.centred(foot, foot.y + 8, caption, SMALL)
        where = _("Round {round}, move {number}", round=round.number, number=example.move + 1)
        where = joined([day(round.game.date)[5:], where])
        layer.centred(foot, foot.y + 26, where, TINY, layer.theme.dim)
        layer.hotspot(box, button.run)
        widgets.big_button(layer, foot.cut_bottom(28)[0], button._replace(label=_("Analyse")))

    def _open(self, round: MatchRound, example: Example) -> None:
        def show(game: PlayedGame) -> None:
            side = game.sides(own_seat(game.info, self.app.player) or 0)[round.number]
            position = side.as_seen.moves[example.move].before
            self.app.open("analysis", game.spec, side.as_seen, position, side.stored_rules)

        self.app.open("loading", self.app.library.open(round.game), show)
