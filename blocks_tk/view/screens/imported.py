"""An imported game: its rounds in a list, and a card for each player."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from blocks_tk.i18n import _
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.solo import Result
from blocks_tk.view import words
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import FIGURE, HEADING, SMALL, STRONG, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.widgets import Button, CapOf

_GAP, _ROW, _BUTTON, _FIGURE = 16, 56, 50, 52
_COLUMNS, _ROWS = 10, 20


class RoundRow(NamedTuple):
    title: str
    outcome: str
    won: bool | None  # by the chosen player, if that is known
    result: Result | None
    accuracy: float | None
    refused: str  # a few words, if a stream is refused


class PlayerCard(NamedTuple):
    name: str
    outcome: str
    result: Result
    accuracy: float | None
    rows: Sequence[str] = ()  # the last field, from the floor up
    attacks: bool = False
    refusal: str = ""  # it takes the place of the field and the figures


def _areas(layer: Layer, listed: bool) -> tuple[Box, Box, Box]:
    """The list, the cards and the buttons."""
    body = layer.layout.body
    rounds = body._replace(width=body.width * 0.4)
    rest = body._replace(x=rounds.right + _GAP, width=body.width - rounds.width - _GAP)
    rest = rest if listed else body.around(600, body.height)
    buttons = rest._replace(y=rest.bottom - _BUTTON, height=_BUTTON)
    return rounds, rest._replace(height=rest.height - _BUTTON - _GAP), buttons


def draw_actions(layer: Layer, buttons: Sequence[Button], listed: bool, cap_of: CapOf) -> None:
    boxes = _areas(layer, listed)[2].columns(2, _GAP)
    for button, box, colour in zip(buttons, boxes, (layer.theme.accent, ""), strict=True):
        widgets.big_button(layer, box, button, cap_of, colour)


def draw_rounds(
    layer: Layer, rows: Sequence[RoundRow], selected: int, select: Callable[[int], object]
) -> None:
    """A long list keeps the selected row in its middle."""
    theme, area = layer.theme, _areas(layer, listed=True)[0]
    room = int((area.height - 12) // _ROW)
    first = max(0, min(selected - room // 2, len(rows) - room))
    layer.plate(area)
    if len(rows) > room:
        step = (area.height - 20) / len(rows)
        layer.rect(Box(area.right - 4, area.y + 10 + first * step, 3, room * step), theme.dim)
    for index, row in enumerate(rows[first : first + room], first):
        box = Box(area.x, area.y + 6 + (index - first) * _ROW, area.width, _ROW)
        inner, upper, lower = box.inset(20, 0), box.y + 18, box.y + 39
        widgets.highlight(layer, box, index == selected)
        layer.hot(box, partial(select, index))
        colour = theme.dim if row.won is None else theme.good if row.won else theme.bad
        layer.text(inner.x, upper, row.title, STRONG, fit=inner.width * 0.36)
        layer.text(inner.right, upper, row.outcome, SMALL, colour, "e", inner.width * 0.6)
        note = words.joined([row.refused, words.accuracy(row.accuracy)])
        layer.text(inner.right, lower, note, SMALL, theme.warn, "e", inner.width * 0.3)
        room_left = inner.width - min(layer.width(note, SMALL), inner.width * 0.3) - 8
        layer.text(inner.x, lower, _summary(row.result), SMALL, theme.dim, fit=room_left)


def _summary(result: Result | None) -> str:
    if result is None:
        return ""
    speed, rate = _rates(result)
    return words.joined([words.clock(result.ms), f"{speed} PPS", f"{rate} APM"])


def _rates(result: Result) -> tuple[str, str]:
    speed = words.ratio(result.pieces * 1000, result.ms)
    return speed, words.ratio(result.attack * 60_000, result.ms, 1)


def draw_players(
    layer: Layer,
    cards: Sequence[PlayerCard],
    chosen: int | None,
    listed: bool,
    choose: Callable[[int], object],
) -> None:
    theme, boxes = layer.theme, _areas(layer, listed)[1].columns(len(cards), _GAP)
    for seat, (card, box) in enumerate(zip(cards, boxes, strict=True)):
        own, inner = seat == chosen, box.inset(16, 12)
        layer.plate(box, theme.tint("J") if own else "", theme.accent if own else theme.panel)
        layer.hot(box, partial(choose, seat))
        role = _("Is this you?") if chosen is None else _("This is you") if own else _("Opponent")
        colour = theme.warn if chosen is None else theme.accent if own else ""
        widgets.label(
            layer, inner.x, inner.y + 10, role if cards[1:] else _("Player"), colour=colour
        )
        tone = theme.good if card.result.won else theme.dim
        layer.text(inner.right, inner.y + 30, card.outcome, FIGURE, tone, "e", inner.width * 0.3)
        taken = min(layer.width(card.outcome, FIGURE), inner.width * 0.3) + 10
        layer.text(inner.x, inner.y + 34, card.name, HEADING, fit=inner.width - taken)
    # The fields come last, since the number of their items changes with every round.
    for card, box in zip(cards, boxes, strict=True):
        rest = box.inset(16, 12)._replace(y=box.y + 76, height=box.height - 88)
        if card.refusal:
            layer.paragraph(rest, card.refusal, SMALL, theme.warn)
        else:
            _draw_play(layer, rest, card)


def _draw_play(layer: Layer, box: Box, card: PlayerCard) -> None:
    """The last field, with the figures beside it or, on a narrow card, beneath it."""
    result, (speed, rate) = card.result, _rates(card.result)
    attack = [(_("Attack/min"), rate), (_("Attack"), f"{result.attack:,}")]
    figures = [
        (_("Time"), words.clock(result.ms)),
        (_("Pieces/s"), speed),
        *(attack if card.attacks else [(_("Pieces placed"), f"{result.pieces:,}")]),
        (_("Lines"), f"{result.lines:,}"),
        (_("Accuracy"), words.accuracy(card.accuracy) or "–"),
    ]
    if box.height > 1.25 * box.width:
        room = box._replace(height=box.height - 2 * _FIGURE - 8)
        below = box._replace(y=box.bottom - 2 * _FIGURE + 4, height=2 * _FIGURE)
        places = [place for row in below.rows(2, 0) for place in row.columns(3, 4)]
    else:
        room = box._replace(width=box.height / 2)
        beside = box._replace(x=room.right + _GAP, width=box.width - room.width - _GAP)
        places = beside.rows(len(figures), 0)
    for (name, value), place in zip(figures, places, strict=False):
        style = FIGURE if place.width > 200 else HEADING
        widgets.figure(layer, place, name, value, style=style)
    rows = [*card.rows, *[EMPTY * _COLUMNS] * _ROWS][:_ROWS]
    sketch(layer, room.inset(3, 3), "/".join(reversed(rows)))
