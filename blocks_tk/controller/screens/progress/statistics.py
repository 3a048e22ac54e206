"""The player beside their opponents in the same rounds: each statistic, and the openers."""

from collections import Counter
from functools import partial
from itertools import groupby

from blocks_tk.coach.matches.statistics import STATISTICS, Statistic
from blocks_tk.controller.screens.progress.tab import MatchesTab
from blocks_tk.i18n import _
from blocks_tk.view.toolkit import plots, widgets
from blocks_tk.view.toolkit.layer import SMALL, TINY
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.plots import Chart, Curve
from blocks_tk.view.toolkit.widgets import Button, Buttons
from blocks_tk.view.words import joined

_OPENER_ROW = 30


class StatisticsTab(MatchesTab):
    """The rows of this menu are the statistics. The selected one is plotted match by match."""

    route = "statistics"

    def count(self) -> int:
        return len(STATISTICS)

    def buttons(self) -> Buttons:
        return *super().buttons(), Button(_("Statistic"), ["up", "down"])

    def paint(self) -> None:
        super().paint()
        layer = self.layer
        if not self.paired:
            text = _("Play Versus or import your matches, to see yourself beside your opponents.")
            widgets.empty_notice(layer, layer.layout.body, text)
            return
        listed, rest = (room := self.paint_pager()).cut_left(room.width * 0.42, 10)
        layer.plate(listed)
        rows = listed.inset(0, 4).rows(len(STATISTICS), 0)
        for index, (statistic, row) in enumerate(zip(STATISTICS.values(), rows, strict=True)):
            name, bars = row.inset(16, 0).cut_left(row.width * 0.42, 8)
            widgets.highlight(layer, row, index == self.selected)
            layer.hotspot(row, partial(self.select, index))
            layer.text(name.x, name.middle, _(statistic.label), SMALL, fit=name.width)
            self.paint_bars(bars.around(bars.width, 27), statistic)
        chart, openers = rest.cut_top(rest.height * 0.56, 10)
        self._paint_openers(openers)
        self._paint_chart(chart, [*STATISTICS.values()][self.selected])

    def _paint_chart(self, box: Box, statistic: Statistic) -> None:
        layer, theme, dates = self.layer, self.layer.theme, []
        own, theirs = list[tuple[int, float]](), list[tuple[int, float]]()
        for game, group in groupby(self.paired, lambda each: each.game):
            dates.append(game.date)
            sides = zip(*((each.own, each.theirs) for each in group), strict=True)
            for points, value in zip((own, theirs), map(statistic.of, sides), strict=True):
                points += [(game.date, value)] if value is not None else []
        widgets.panel(layer, box, joined([_(statistic.label), _("Match by match")]))
        plots.legend(layer, box.right - 14, box.y + 40, self.legend())
        note = _("Lower is better") if statistic.lower_is_better else ""
        layer.text(box.x + 16, box.y + 40, note, SMALL, theme.dim)
        if own or theirs:
            chart = Chart("", "", own, statistic.written, "", is_rate=False)
            curves = Curve(own, theme.accent), Curve(theirs, theme.dim)
            plots.over_time(layer, box.cut_top(48)[1].inset(12, 6), chart, dates, curves)

    def _paint_openers(self, box: Box) -> None:
        """The most played, each with a bar of its rounds won and lost, and what it sent."""
        layer, theme, attack = self.layer, self.layer.theme, STATISTICS["opening_app"]
        room = widgets.panel(layer, box, _("Your openers")).inset(16, 2)
        names = (_("Lost"), theme.bad), (_("Won"), theme.good)
        plots.legend(layer, room.right - 110, box.y + 19, names)
        layer.text(room.right, box.y + 19, _("Attack a piece"), TINY, theme.dim, "e", fit=96)
        played = Counter(each.opener for each in self.rounds).most_common()
        for opener, count in played[: int(room.height // _OPENER_ROW)]:
            row, room = room.cut_top(_OPENER_ROW)
            rounds = [each for each in self.rounds if each.opener == opener]
            name, bar = row.cut_left(row.width * 0.42, 8)
            won, lost = (sum(each.won is outcome for each in rounds) for outcome in (True, False))
            unit = (bar.width - 110) / played[0][1]
            layer.text(name.x, row.middle, _(opener), SMALL, fit=name.width)
            layer.rect(Box(bar.x, row.y + 8, (won + lost) * unit, 14), theme.bad)
            layer.rect(Box(bar.x, row.y + 8, won * unit, 14), theme.good)
            layer.text(bar.x + count * unit + 6, row.middle, f"{won}–{lost}", TINY)
            sent = attack.written(attack.of(each.own for each in rounds))
            layer.text(row.right, row.middle, sent, SMALL, anchor="e")
