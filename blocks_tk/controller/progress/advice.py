"""Progress in plain words: what has improved, and what to train next."""

from collections.abc import Sequence
from typing import NamedTuple

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.controller.progress.figures import Figure
from blocks_tk.i18n import _
from blocks_tk.training import schedule
from blocks_tk.training.diary import Diary
from blocks_tk.training.rating import rating
from blocks_tk.training.themes import REMEDIES, THEMES
from blocks_tk.training.trends import FEWEST
from blocks_tk.training.weakness import mended, weakness
from blocks_tk.view import words
from blocks_tk.view.screens.progress import day


class Advice(NamedTuple):
    heading: str
    text: str
    standing: str
    lesson: str | None  # the one that fits, if any does


def gains(figures: Sequence[Figure]) -> list[str]:
    found = []
    for figure in figures:
        if figure.gain and (gain := figure.series.gain()):
            change = _(figure.gain, before=figure.write(gain.before), now=figure.write(gain.now))
            found.append(_("{change} since {date}.", change=change, date=day(gain.since)))
    return found


def mended_faults(diary: Diary) -> list[str]:
    return [
        _(
            "Rarer now: {fault}, from {before} to {now} in 100 pieces.",
            fault=_(FAULTS[each.fault].habit),
            before=f"{each.before:.1f}",
            now=f"{each.now:.1f}",
        )
        for each in mended(diary)
    ]


def why_no_gain(figures: Sequence[Figure]) -> str:
    """It goes by the results, or by the best-known figure in a list that has none."""
    counts = [len(figure.series.values) for figure in figures if figure.gain]
    known = counts[0] or max(counts[2:])
    if known >= 2 * FEWEST:
        return _(
            "Nothing here yet: your latest games are not clearly better than the earlier ones."
        )
    return _(
        "It takes {needed} whole games of one kind to tell progress from luck. "
        "Games to go: {count}.",
        needed=2 * FEWEST,
        count=2 * FEWEST - known,
    )


def advice(diary: Diary) -> Advice:
    weak, due, days = weakness(diary), len(schedule.due(diary)), schedule.days_in_a_row(diary)
    standing = words.joined(
        [
            _("Mistakes due: {count}", count=due) if due else "",
            _("Puzzle rating: {rating}", rating=rating(diary)) if diary.of("puzzle") else "",
            _("Days in a row: {days}", days=days) if days else "",
        ]
    )
    if weak and weak.fault:
        text = _("Your reviews keep pointing to {fault}.", fault=_(FAULTS[weak.fault].habit))
        return Advice(_(THEMES[weak.theme].name), text, standing, REMEDIES[weak.fault].lesson)
    if weak:
        text = _("These are the puzzles that you have missed most of late.")
        return Advice(_(THEMES[weak.theme].name), text, standing, None)
    if due:
        text = _("Moves from your own games are waiting for a second try.")
        return Advice(_("Your own mistakes"), text, standing, None)
    text = _("Review a game after you play it, and the coach finds what to train.")
    if diary.of("review"):
        text = _("No weakness stands out in your latest reviews.")
    return Advice(_("Puzzles at your level"), text, standing, None)
