"""Where the fields of a game go in the window."""

from typing import NamedTuple

from blocks_tk.view.toolkit.layout import Box, Layout

GAP = 20  # between a field and the column beside it
_TALL = 0.46  # the usual field's width for its height, the rows above its rim included
_RIVAL = 0.7  # the size of the bot's field beside the player's


class Place(NamedTuple):
    """The room for one field, and the width of the column on either side of it."""

    area: Box
    side: float


def places(layout: Layout, players: int, equal: bool = True, foot: float = 0) -> list[Place]:
    """Unless they are `equal`, the second of two fields is the smaller. `foot` is left free."""
    window = layout.window
    if players == 1:
        room = window.inset(200 + 2 * GAP, 0)
        return [Place(room._replace(y=room.y + 10, height=room.height - 34 - foot), 200)]
    top, height = window.y + 40, window.height - 62 - foot
    sizes = (1, 1) if equal else (1, _RIVAL)
    # Each column is 0.38 of its field's width, and so the two sides take 1.76 fields each.
    width = min(height * _TALL, (window.width - 4 * GAP - 44) / (1.76 * sum(sizes)))
    spare = window.width - width * 1.76 * sum(sizes) - 4 * GAP
    between = min(spare / 3, 90)
    x, found = window.x + (spare - between) / 2, []
    for size in sizes:
        side, tall = 0.38 * width * size, min(width * size / _TALL, height)
        area = Box(x + side + GAP, top + (height - tall) / 2, width * size, tall)
        found.append(Place(area, side))
        x = area.right + GAP + side + between
    return found
