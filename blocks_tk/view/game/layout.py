"""Where the fields of a game go on the page."""

from blocks_tk.view.toolkit.layout import Box, Layout


def field_areas(layout: Layout, players: int, foot: float = 0) -> tuple[list[Box], float]:
    """The room for each field, and the width of the columns on either side of one.

    `foot` is room to leave free under a single field.
    """
    page = layout.page
    if players == 1:
        return [Box(250, 16, page.width - 500, page.height - 36 - foot)], 196
    return [Box(page.centre + dx, 56, 244, page.height - 144) for dx in (-358, 114)], 92
