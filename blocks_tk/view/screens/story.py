"""The story of a match: every stack's height and every attack, on one time line."""

from collections.abc import Mapping
from functools import partial

from blocks_tk.i18n import clock
from blocks_tk.model.played_game import Round, Side
from blocks_tk.view.toolkit.layer import TINY, Layer, Select
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.theme import mix

_GAP = 6
_MOST_ATTACK = 10  # rows that fill an attack's strip
_STRIP = 0.17  # of the height, for each player's attacks
_PIXELS_A_POINT = 2


def seat_colour(layer: Layer, seat: int, lit: int) -> str:
    return layer.theme.accent if seat == lit else layer.theme.warn


def draw_story(
    layer: Layer, box: Box, rounds: Mapping[int, Round], lit: int, pick: Select, mark: int | None
) -> None:
    """Draw the rounds side by side. Seat `lit` attacks from below, and the others from above.

    `mark` is a moment of a single round, in milliseconds.
    """
    theme, x = layer.theme, box.x
    lengths = [max([1, *(side.result.ms for side in r.sides if side)]) for r in rounds.values()]
    gap = min(_GAP, box.width / len(rounds) / 4)
    scale = (box.width - gap * (len(rounds) - 1)) / sum(lengths)
    for (number, round), ms in zip(rounds.items(), lengths, strict=True):
        foot, area = Box(x, box.y, ms * scale, box.height).cut_bottom(20)
        x = area.right + gap
        layer.rect(area, theme.well)
        layer.hotspot(area, partial(pick, number))
        for seat, side in sorted(enumerate(round.sides), key=lambda each: each[0] == lit):
            if side:
                _draw_side(layer, area, side, scale, seat_colour(layer, seat, lit), seat == lit)
        won = theme.dim if round.winner is None else seat_colour(layer, round.winner, lit)
        layer.rect(foot._replace(height=3), won)
        if len(rounds) > 1:
            if foot.width > 12:
                layer.text(foot.centre, foot.y + 12, str(number), TINY, won, "center")
            continue
        for share, anchor in (0, "w"), (0.5, "center"), (1, "e"):
            at = foot.x + foot.width * share
            layer.text(at, foot.y + 12, clock(int(ms * share)), TINY, theme.dim, anchor)
        if mark is not None:
            layer.rect(area._replace(x=area.x + mark * scale - 1, width=2), theme.bad)


def _draw_side(
    layer: Layer, area: Box, side: Side, scale: float, colour: str, is_lit: bool
) -> None:
    strip, moves = area.height * _STRIP, side.record.moves
    field, top = area.inset(0, strip), side.record.rules.geometry.visible + 2
    heights = {0: len(side.timeline.start.grid.rows)}
    attacks: dict[int, int] = {}
    for move in moves:  # Moves that fall on one point of the screen count as one.
        at = round(move.ms * scale / _PIXELS_A_POINT) * _PIXELS_A_POINT
        heights[at] = len(move.outcome.position.grid.rows)
        attacks[at] = attacks.get(at, 0) + move.outcome.clear.attack
    path = [(area.x + x, field.bottom - field.height * min(y / top, 1)) for x, y in heights.items()]
    for at, rows in attacks.items():
        if length := strip * min(rows / _MOST_ATTACK, 1):
            y = area.bottom - length if is_lit else area.y
            layer.rect(Box(area.x + at - 1, y, 2, length), mix(colour, layer.theme.well, 0.2))
    layer.line([*path, path[-1]], colour, 2)
