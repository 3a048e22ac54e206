"""The result of a game: what is said of it, on one card with the details beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from blocks_tk.i18n import _, clock
from blocks_tk.model.clock import MS
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import BOT, Rank, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.solo import Result
from blocks_tk.model.versus import Match
from blocks_tk.view import words
from blocks_tk.view.game.animations import fountain
from blocks_tk.view.game.effects import Effect, Effects
from blocks_tk.view.game.hud import percent
from blocks_tk.view.medals import NAMES, MedalStatus, draw_star, medal
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, HEADING, LARGE, SMALL, STRONG, Layer, TextStyle
from blocks_tk.view.toolkit.layout import Box, Layout
from blocks_tk.view.toolkit.theme import mix
from blocks_tk.view.toolkit.widgets import Button

ResultTable = Sequence[Sequence[str]]
"""Rows of cells. The first row has the headings."""
_HUGE = TextStyle(68, bold=True)
_CONFETTI_MS = 2200


class ResultSummary(NamedTuple):
    headline: str
    happy: bool
    label: str  # of the figure that matters
    figure: str
    comparison: str
    aside: str  # how the game ended, where a new best has taken the headline


def ending_of(recording: Recording, player: int) -> str:
    """The words on that player's field as the game ends."""
    game, result = recording.game, recording.game.result(player)
    if len(game.players) > 1:
        loss = _("Defeated") if game.result(1 - player).won else _("Draw")
        return _("Winner") if result.won else loss
    if not result.won:
        is_spent = result.pieces >= recording.setup.rules.most_pieces
        return _("Out of pieces") if is_spent else _("Game over")
    is_time_up = result.ms * MS >= recording.setup.rules.goal.time
    return _("Time's up!") if is_time_up else _("You did it!")


def sum_up(
    recording: Recording, best: Result | None, new_best: bool, names: Sequence[str]
) -> ResultSummary:
    """Sum a game up. `best` is the personal best as it stood before this game."""
    setup, game, result = recording.setup, recording.game, recording.game.result()
    aside, (headline, happy) = "", _headline(recording, names)
    if new_best and not isinstance(game, Match):
        aside, headline, happy = headline, _("New personal best!"), True
    if isinstance(game, Match):
        label, figure = _("Rounds"), "{} : {}".format(*game.wins)
    elif grade := setup.rules.grade(result.score, result.won):
        label, figure = _("Grade"), grade
    elif setup.rank is Rank.TIME and not result.won:
        label, figure = _("Lines"), f"{result.lines:,}"
    else:
        label = _("Time") if setup.rank is Rank.TIME else _("Score")
        label = _("Clean moves") if setup.spec.drill else label
        figure = words.ranked_result(setup, result)
    comparison = _comparison(setup, result, best, new_best)
    return ResultSummary(headline, happy, label, figure, comparison, aside)


def details_of(
    recording: Recording, best: Result | None, names: Sequence[str], technique: bool, rate: bool
) -> list[ResultTable]:
    """The tables beside a result. `technique` and `rate` add figures that baffle a beginner."""
    game, setup, stats = recording.game, recording.setup, recording.stats
    results, match = [game.result(player) for player in range(len(stats))], len(stats) > 1
    heads = list(names) if match else [_("This game")]
    compared = [*results, best] if best and not match else results

    def row(label: str, read: Callable[[Any], object], of: Sequence[Any] = compared) -> list[str]:
        return [label, *(str(read(each)) for each in of)]

    totals = [
        row(_("Time"), lambda r: clock(r.ms, 1)),
        row(_("Pieces placed"), lambda r: f"{r.pieces:,}"),
        row(_("Pieces/s"), words.speed),
    ]
    if match:
        totals.append(row(_("Attack"), lambda r: r.attack))
        totals += [row(_("Attack/min"), words.attack_rate)] * rate
    if not setup.spec.drill:
        totals.insert(0, row(_("Lines"), lambda r: f"{r.lines:,}"))
    if not setup.spec.drill and not match:
        totals.insert(0, row(_("Score"), lambda r: f"{r.score:,}"))
    any_piece = setup.rules.geometry.all_spins
    clears = [
        [words.clear_name(*kind, any_piece), *(str(each.clears[kind]) for each in stats)]
        for kind in sorted({kind for each in stats for kind in each.clears})
    ]
    if any(each.perfect_clears for each in stats):
        clears.append(row(_("Perfect clear"), lambda s: s.perfect_clears, stats))
    if any(each.longest_combo for each in stats):
        clears.append(row(_("Longest combo"), lambda s: s.longest_combo, stats))
    skills = [row(_("Keys/piece"), lambda r: words.ratio(r.keys, r.pieces), results)]
    if stats[0].finesse_faults is not None:
        skills.append(row(_("Finesse faults"), lambda s: s.finesse_faults, stats))
    if Action.HOLD not in setup.rules.actions and not setup.spec.drill:
        skills.append(row(_("Quad rate"), lambda s: percent(s.quad_rate), stats))
        skills.append(row(_("Longest drought"), lambda s: s.longest_drought, stats))
    tables = [
        [[_("Totals"), *heads, *([_("Your best")] if compared != results else [])], *totals],
        [[_("Clears"), *(heads if match else [_("Count")])], *clears],
        [[_("Technique"), *heads], *(skills if technique else [])],
    ]
    return [table for table in tables if len(table) > 1]


def _headline(recording: Recording, names: Sequence[str]) -> tuple[str, bool]:
    setup, game, result = recording.setup, recording.game, recording.game.result()
    if challenger := setup.challenger:
        own, theirs = setup.challenge_rank(result), setup.challenge_rank(challenger)
        loss = _("Draw") if own == theirs else _("Your friend wins")
        return (_("You win!"), True) if own > theirs else (loss, False)
    if not result.over:
        return _("Game ended"), False
    if setup.players == 1 or not (result.won or game.result(1).won):
        return ending_of(recording, 0), result.won
    if BOT in setup.spec.seats:
        return _("You win!") if result.won else _("{name} wins", name=names[1]), result.won
    return _("{name} wins!", name=names[not result.won]), True


def _comparison(setup: Setup, result: Result, best: Result | None, new_best: bool) -> str:
    if setup.challenger:
        return _("Your friend: {result}", result=words.outcome(setup, setup.challenger))
    if setup.rank is None or setup.has_unknown_opponent:
        return ""
    if not best:
        return _("This is the one to beat.") if new_best else _("No personal best yet")
    old = words.ranked_result(setup, best)
    if setup.rank is Rank.TIME or (setup.spec.drill and result.score == best.score):
        gap = _("{seconds} s", seconds=f"{abs(result.ms - best.ms) / 1000:.3f}")
        behind = result.won and result.ms > best.ms
    else:
        gap = f"{abs(result.score - best.score):,}" + ("%" if setup.spec.drill else "")
        behind = result.score < best.score
    if new_best:
        return _("{gap} better than your old best of {best}", gap=gap, best=old)
    if behind:
        return _("{gap} short of your best of {best}", gap=gap, best=old)
    return _("Your best is still {best}", best=old)


def _areas(layout: Layout) -> tuple[Box, Box, Box, Box]:
    """The whole card, and its areas for the verdict, the details and the lesser buttons."""
    card = layout.page.around(min(layout.page.width - 150, 920), min(layout.page.height - 60, 680))
    foot, rest = card.inset(24, 22).cut_bottom(38, 14)
    details, main = rest.cut_right(290, 24)
    return card, main, details, foot


def draw_verdict(
    layer: Layer, title: str, verdict: ResultSummary, status: MedalStatus, as_stars: bool = False
) -> None:
    theme, (card, main, _details, _foot) = layer.theme, _areas(layer.layout)
    colour, top = theme.warn if verdict.happy else "", main.y + (main.height - 524) / 2
    widgets.sheet(layer, card, colour)
    layer.centred(main, main.y + 12, title, STRONG, theme.dim)
    layer.centred(main, top + 56, verdict.headline, LARGE, colour)
    widgets.label(layer, main.centre, top + 112, verdict.label, "center", main.width)
    layer.centred(main, top + 158, verdict.figure, _HUGE, colour)
    tone = theme.good if verdict.happy else theme.dim
    layer.centred(main, top + 216, verdict.comparison, STRONG, tone)
    if as_stars:
        for index, box in enumerate(main.inset(40, 0).columns(len(status.goals), 6)):
            draw_star(layer, box.centre, top + 294, 42, index < status.earned)
            layer.centred(box, top + 354, status.goals[index], SMALL)
    elif status.goals:
        _draw_medals(layer, main._replace(y=top + 248, height=140), status)
    else:
        widgets.emblem(layer, main.centre, top + 350, 26)


def draw_details(layer: Layer, tables: Sequence[ResultTable]) -> None:
    theme, box = layer.theme, _areas(layer.layout)[2]
    layer.plate(box, mix(theme.panel, theme.raised, 0.35))
    step = min(34, (box.height - 12) / sum(len(table) + 0.3 for table in tables))
    y, inner = box.y + 2, box.inset(14, 0)
    for table in tables:
        y += 0.3 * step
        layer.rect(inner._replace(y=y + step - 2, height=1), theme.frame)
        for index, (name, *values) in enumerate(table):
            middle, room = y + step / 2, inner.width - 76 * len(values)
            for column, value in enumerate(reversed(values)):
                x = inner.right - column * 76
                if index:
                    layer.text(x, middle, value, STRONG, anchor="e", fit=70)
                else:
                    widgets.label(layer, x, middle, value, "e", 70)
            if index:
                layer.text(inner.x, middle, name, SMALL, theme.dim, fit=room)
            else:
                widgets.label(layer, inner.x, middle, name, fit=room)
            y += step


def draw_choices(
    layer: Layer, prompt: str, urgent: bool, keys: list[Button], answers: int, lit: int
) -> None:
    """Draw the first `answers` buttons large under `prompt`, and the others along the foot."""
    _card, main, _details, foot = _areas(layer.layout)
    box, ink = main.cut_bottom(56)[0], layer.theme.warn if urgent else ""
    for index, place in enumerate(box.columns(answers, 10)):
        widgets.big_button(layer, place, keys[index], layer.theme.accent * (index == lit))
    top = box.y - layer.height(prompt, box.width) - 10
    layer.paragraph(box._replace(y=top), prompt, BODY, ink, centred=True)
    widgets.button_row(layer, foot, keys[answers:], 8, lit=False)


def celebrate(effects: Effects, layer: Layer) -> None:
    """Start confetti on both sides of the card."""
    card, colours = _areas(layer.layout)[0], [layer.theme.pieces[kind] for kind in "OIZSTL"]
    width = min(card.x - layer.layout.window.x, 220) + 20
    for x in (card.x + 20 - width, card.right - 20):
        area = Box(x, card.y - 20, width, card.height + 50)
        effects.start(x, Effect(partial(fountain, area, colours, 36), _CONFETTI_MS))


def _draw_medals(layer: Layer, box: Box, status: MedalStatus) -> None:
    theme, (goals, earned) = layer.theme, status
    for rank, place in enumerate(box.columns(len(goals), 6)):
        x, y, name = place.centre, place.y, _(NAMES[rank])
        if rank == earned:
            layer.plate(place, theme.raised)
            widgets.label(layer, x, y + 13, _("Aim for"), "center", colour=theme.accent)
        if rank == earned - 1:
            medal(layer, x, y + 42, 32, rank)
            layer.centred(place.inset(2, 0), y + 103, name, HEADING, theme.warn)
        else:
            medal(layer, x, y + 50, 21, rank, rank < earned)
            layer.centred(place.inset(2, 0), y + 103, name, STRONG, theme.dim * (rank > earned))
        layer.centred(place.inset(3, 0), y + 125, goals[rank], SMALL, theme.dim)
