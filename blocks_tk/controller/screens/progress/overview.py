"""One list's games over time, under what has improved and what to train next."""

import time
from collections import Counter
from collections.abc import Iterator
from functools import partial

from blocks_tk.coach.matches.diagnosis import SKILLS, Diagnosis
from blocks_tk.coach.roster import RIVALS
from blocks_tk.controller.screens.progress.tab import ProgressTab
from blocks_tk.i18n import N_, _, clock
from blocks_tk.library import matches, progress
from blocks_tk.library.progress import GameList, History
from blocks_tk.library.trends import FEWEST
from blocks_tk.model.modes import BOT, BOT_LEVELS, Setup
from blocks_tk.storage.settings import LAST_MODE
from blocks_tk.training.status import TrainingStatus
from blocks_tk.view import words
from blocks_tk.view.option_cards import list_changes
from blocks_tk.view.screens import progress as view
from blocks_tk.view.toolkit.layer import BODY, HEADING, SMALL, TINY
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.plots import Chart
from blocks_tk.view.toolkit.widgets import Button, Buttons, big_button, empty_notice, panel, tick

_DAY = 86_400
_PERIODS = (N_("All time"), 0), (N_("Last 90 days"), 90 * _DAY), (N_("Last 7 days"), 7 * _DAY)
_UNRANKED = N_("Finish a game, and your best ones appear here.")
_UNPLAYED = N_("Play a whole game to see this.")
_NO_GAIN = N_("No gain is certain yet.")
_NO_GAMES = N_("Play a few games, and what gets better is named here.")
_TOO_FEW = N_("Next goal: {count} more games, to tell progress from luck.")
_TOO_FEW_ROUNDS = N_("Next goal: {count} more rounds, to tell progress from luck.")
_CHARTS = {  # the title, and the words for a chart without points
    "time": (N_("Time"), _UNRANKED),
    "score": (N_("Score"), _UNRANKED),
    "wins": (N_("Win rate"), _UNPLAYED),
    "finishes": (N_("Finish rate"), _UNPLAYED),
    "speed": (N_("Pieces/s"), _UNPLAYED),
    "attack": (N_("Attack a piece"), _UNPLAYED),
    "keys": (N_("Keys/piece"), _UNPLAYED),
    "accuracy": (N_("Accuracy"), _UNPLAYED),
}


class Overview(ProgressTab):
    route, _period = "progress", 0
    _shown: GameList | None = None

    def reload(self) -> None:
        """Stay on the same list if it still has a game. At first, show the last mode's."""
        self._status, prefs = self.app.library.training_status(), self.app.prefs
        self._lists = progress.game_lists(self.app.library)
        self._rounds = matches.usual_rounds(self.app.library)
        self._diagnosis = matches.diagnosis_of(self._rounds)
        if self._shown:
            same = [each for each in self._lists if each.key == self._shown.key]
        else:
            last = prefs.new_setup(prefs[LAST_MODE]).contest
            same = [each for each in self._lists if (each.sample.mode, each.sample.variant) == last]
        self._show(next(iter(same or self._lists), None))

    def sideways(self, direction: int) -> None:
        if self._shown:
            self._show(self._lists[(self._lists.index(self._shown) + direction) % len(self._lists)])

    def activate(self) -> None:
        self.app.open("today")

    def other_buttons(self) -> list[Button]:
        more = Button(_("Journey"), ["j", "pad_rt"], self.app.link("journey"))
        if self._rounds:
            more = Button(_("Why?"), ["w", "pad_rt"], partial(self.app.replace, "coach"))
        return [
            Button(_("Train"), ["enter", "t", "pad_lt"], self.activate),
            more,
            Button(_(_PERIODS[self._period][0]), ["d", "pad_y"], self._next_period),
        ]

    def buttons(self) -> Buttons:
        return *super().buttons(), Button(_("Mode"), ["left", "right"]), self.import_button()

    def paint(self) -> None:
        super().paint()
        layer, (train, lesson, period) = self.layer, self.other_buttons()
        top, rest = layer.layout.body.cut_top(140, 10)
        improved, advice = top.columns(2, 10)
        self._paint_advice(advice, train, lesson)
        if not (shown := self._shown):
            layer.plate(rest)
            empty_notice(layer, rest, _("Every game that you play adds to your plots here."))
            self._paint_gains(improved, [], _(_NO_GAMES))
            return
        setup, past = shown.sample.setup, self._history
        misdated = _("Games with a wrong date are not plotted") if past.misdated else ""
        count = _("Games: {count}", count=f"{shown.games:,}")
        seats = _("{count} opponents", count=shown.sample.players - 1) * (shown.sample.players > 2)
        note = words.joined([count, seats, misdated, list_changes(setup) if setup else ""])
        bar, rest = rest.cut_top(40, 10)
        corner, bar = bar.cut_right(170, 8)
        view.draw_pager(layer, bar, self.app.title_of(shown.sample), self.sideways, note)
        big_button(layer, corner, period)
        view.draw_charts(layer, rest, self.charts)
        self._paint_gains(improved, self._gains, _standing(shown, past))

    def _paint_gains(self, box: Box, gains: list[str], if_none: str) -> None:
        """List as many improvements as there is room for."""
        layer, fill = self.layer, self.layer.theme.tint("S") if gains else ""
        room = panel(layer, box, _("What has improved"), fill).inset(16, 4)
        for gain in gains:
            line = room.cut_left(24)[1]
            if layer.height(gain, line.width, SMALL) <= room.height:
                tick(layer, room.x + 8, room.y + 10, 7)
                room = room.cut_top(layer.paragraph(line, gain, SMALL) - room.y, 4)[1]
        if not gains:
            layer.paragraph(room, if_none, BODY, layer.theme.dim)

    def _paint_advice(self, box: Box, train: Button, lesson: Button) -> None:
        layer, theme = self.layer, self.layer.theme
        title, text = _advice(self._status, self._diagnosis)
        panel(layer, box, _("Train next"), theme.tint("T"))
        room, x = Box(box.x + 16, box.y + 62, box.width - 184, 0), box.right - 156
        layer.text(room.x, box.y + 46, title, HEADING, fit=room.width)
        layer.paragraph(room, text, SMALL if layer.height(text, room.width, SMALL) < 50 else TINY)
        totals = _training_totals(self._status)
        layer.text(room.x, box.bottom - 16, totals, SMALL, theme.dim, fit=box.width - 32)
        big_button(layer, Box(x, box.y + 14, 142, 48), train, theme.accent)
        big_button(layer, Box(x, box.y + 70, 142, 36), lesson)

    def _next_period(self) -> None:
        self._period = (self._period + 1) % len(_PERIODS)
        self._show(self._shown)

    def _show(self, shown: GameList | None) -> None:
        self._shown, now, length = shown, int(time.time()), _PERIODS[self._period][1]
        if not shown:
            return
        past = progress.history(self.app.library, shown, now, length and now - length)
        setup, is_race = shown.sample.setup, shown.sample.is_race
        bests = [
            (date, ms if is_race else score, words.solo_result(is_race, score, ms, past.is_drill))
            for date, score, ms in past.bests
        ]
        levels = self._levels(setup) if setup and BOT in setup.spec.seats else []
        ranked = setup.rank is not None if setup else shown.sample.players == 1
        self._history, self._gains = past, [*map(str, past.gains().values())]
        self.charts = view.Charts(past.dates, list(_charts(past)), bests, levels, ranked)

    def _levels(self, shown: Setup) -> list[tuple[str, int, int]]:
        """The wins and losses, under any rules, against each level or the rivals near this one."""
        wins, losses = Counter[int](), Counter[int]()
        for each in self._lists:
            if (setup := each.sample.setup) and not setup.head_start:
                level = setup.stated_options.get("rival" if shown.rival else "bot", 0)
                wins[level] += each.wins
                losses[level] += each.losses
        names = {level: str(level) for level in range(1, BOT_LEVELS + 1)}
        if shown.rival:
            near = sorted(sorted(RIVALS, key=lambda rival: abs(rival.number - shown.rival))[:5])
            names = {rival.number: _(rival.name) for rival in near}
        return [(name, wins[level], losses[level]) for level, name in names.items()]


def _charts(past: History) -> Iterator[Chart]:
    for name, series in past.series.items():
        write, (title, if_empty) = partial(past.written, name), _CHARTS[name]
        title = _("Clean moves") if past.is_drill and name == "score" else _(title)
        lately = write(series.lately) if series.values else ""
        empty = _(if_empty) if past.dates else _("No games in this period.")
        yield Chart(title, lately, series.points(), write, empty, series.is_rate)


def _standing(games: GameList, past: History) -> str:
    """The totals and the next goal, while no gain is certain."""
    is_match, counts = "wins" in past.series, {n: len(s.values) for n, s in past.series.items()}
    known = len(past.rounds) or counts.get("time") or counts.get("score") or counts["speed"]
    goal = _(_TOO_FEW_ROUNDS if is_match else _TOO_FEW, count=2 * FEWEST - known)
    totals = N_("Pieces so far: {pieces:,}. Lines: {lines:,}. Time: {time}.")
    totals = _(totals, pieces=games.pieces, lines=games.lines, time=clock(games.ms))
    return f"{totals}\n{goal if known < 2 * FEWEST else _(_NO_GAIN)}"


def _advice(status: TrainingStatus, diagnosis: Diagnosis) -> tuple[str, str]:
    """What to train, and why."""
    if diagnosis.skill:
        return _(SKILLS[diagnosis.skill].name), str(diagnosis.text)
    if diagnosis.tops_out:
        return _("Built too high"), str(diagnosis.text)
    if status.due:
        return _("Your own mistakes"), _("Moves from your own games are waiting for a second try.")
    why = _("Play or import matches, and the coach finds what to train.")
    return _("Puzzles at your level"), str(diagnosis.text) if diagnosis.rounds else why


def _training_totals(status: TrainingStatus) -> str:
    due, days = len(status.due), status.days_in_a_row
    parts = (
        _("Mistakes due: {count}", count=due) if due else "",
        _("Puzzle rating: {rating}", rating=status.puzzle_rating) if status.puzzles_tried else "",
        _("Days in a row: {days}", days=days) if days else "",
    )
    return words.joined(parts)
