"""Where the fields of a game go in the window."""

from typing import NamedTuple

from blocks_tk.view.toolkit.layout import Box, Layout

GAP = 20  # between a field and the column beside it
_TALL = 0.46  # the usual field's width for its height, the rows above its rim included
_OPPONENT = 0.7, 0.5  # the size of the bot's field beside the player's, in a wide and a tall window
_KEYS_WIDTH, _KEYS_HEIGHT, _LEAD_HEIGHT = 156, 300, 158
_NAME = 50  # the height of the name above a field
NARROW = 150  # a side that is narrower has smaller type


class FieldSlot(NamedTuple):
    """The room for one field, and the width of the column on either side of it."""

    area: Box
    side: float
    margin: float = 0  # free room to the left of the left column


class SideAreas(NamedTuple):
    """Where things stand beside one field."""

    left: Box
    right: Box
    hold: Box  # this and `next` have no height if they are not shown
    next: Box
    lead: Box | None  # for the main figure, if there is room
    keys: Box
    cell: float  # of the pieces in `hold` and `next`
    slot: float  # the height that each of them takes


def field_slots(
    layout: Layout, players: int, equal: bool, foot: float, side: float = 200
) -> list[FieldSlot]:
    """Lay out the fields, the second smaller unless `equal`. The height `foot` stays free below."""
    window = layout.window
    if players == 1:
        room = window.inset(side + 2 * GAP, 0)
        return [FieldSlot(room._replace(y=room.y + 10, height=room.height - 34 - foot), side)]
    top, height = window.y + 40, window.height - 62 - foot
    if players > 2:
        return _one_and_many(Box(window.x + 12, top, window.width - 24, height), players - 1)
    sizes = (1, 1) if equal else (1, _OPPONENT[window.height > window.width])
    # Each column is 0.38 of its field's width, and so the two sides take 1.76 fields each.
    width = min(height * _TALL, (window.width - 4 * GAP - 44) / (1.76 * sum(sizes)))
    above = min((height - _NAME) * _TALL / sum(sizes), (window.width - 2 * GAP - 44) / 1.76)
    if not equal and above > width:
        return _one_above(window._replace(y=top, height=height), above, sizes[1])
    spare = window.width - width * 1.76 * sum(sizes) - 4 * GAP
    between = min(spare / 3, 90)
    x = window.x + (spare - between) / 2
    found: list[FieldSlot] = []
    for size in sizes:
        side, tall = 0.38 * width * size, min(width * size / _TALL, height)
        area = Box(x + side + GAP, top + (height - tall) / 2, width * size, tall)
        found.append(FieldSlot(area, side, between if found else x - window.x))
        x = area.right + GAP + side + between
    return found


def _one_and_many(room: Box, others: int) -> list[FieldSlot]:
    """One large field, and beside it the grid that gives the others the largest cells."""
    width = min(room.height * _TALL, room.width * 0.31)
    side, tall = 0.38 * width, width / _TALL
    room = room.around(min(room.width, 4.6 * width), min(room.height, 1.15 * tall))
    own, rest = room.cut_left(width + 2 * (side + GAP), 4)
    grids = (rest.grid(-(-others // rows), rows, 2) for rows in (1, 2, 3))
    cells = max(grids, key=lambda grid: min(grid[0].width, (grid[0].height - 30) * _TALL))
    return [FieldSlot(own.around(width, tall), side), *(FieldSlot(c, 0) for c in cells[:others])]


def _one_above(room: Box, width: float, size: float) -> list[FieldSlot]:
    """Stack two fields for a tall window. Their right edges line up, for attacks to fly along."""
    both = room.around(width, width * (1 + size) / _TALL + _NAME)
    own = Box(both.x, both.bottom - width / _TALL, width, width / _TALL)
    opponent = Box(both.right - width * size, both.y, width * size, own.height * size)
    return [FieldSlot(own, 0.38 * own.width), FieldSlot(opponent, 0.38 * opponent.width)]


def side_areas(
    window: Box, span: Box, side: float, previews: int, holds: bool, tall: bool
) -> SideAreas:
    """Lay out the panels beside the field in `span`. With `tall`, pieces may stand upright."""
    top = max(span.y, window.y + 74)  # under the title
    left = Box(span.x - GAP - side, top, side, span.bottom - top)
    right, width = left._replace(x=span.right + GAP), min(side, 124)
    cell = width / 5.6
    slot = cell * (4.6 if tall else 2.65)
    coming = Box(right.x, top, width, 40 + previews * slot if previews else -GAP)
    hold = Box(left.right - width, top, width, 40 + slot if holds else -GAP)
    lead = right._replace(y=span.bottom - _LEAD_HEIGHT, height=_LEAD_HEIGHT)
    # The keys go under the previews or beside them, or else take the main figure's place.
    below, beside = coming.bottom + GAP, coming.right + 12
    if below + _KEYS_HEIGHT < lead.y:
        keys = right._replace(y=below, height=lead.y - below)
    elif (room := window.right - 6 - beside) >= _KEYS_WIDTH or side < NARROW:
        keys = Box(beside, top, min(room, side), lead.y - top)
    else:
        keys = right._replace(y=below, height=span.bottom - below)
        return SideAreas(left, right, hold, coming, None, keys, cell, slot)
    return SideAreas(left, right, hold, coming, lead, keys, cell, slot)
