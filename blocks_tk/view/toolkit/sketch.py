"""Small still pictures made of cells.

A picture's rows go top-down, divided by `/`. A small letter is a ghost cell, and `#` a wall.
"""

from blocks_tk.model.grid import EMPTY
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box


def size_of(picture: str) -> tuple[int, int]:
    """Its columns and rows."""
    rows = picture.split("/")
    return len(rows[0]), len(rows)


def pile(layer: Layer, x: float, floor: float, cell: float, picture: str) -> None:
    """The cells alone, standing on `floor` from `x` on."""
    cells = (
        (column, row, fill.upper(), Look.OUTLINE if fill.islower() else Look.LIVE)
        for row, fills in enumerate(reversed(picture.split("/")))
        for column, fill in enumerate(fills)
        if fill != EMPTY
    )
    layer.cells(x, floor, cell, cells)


def sketch(layer: Layer, room: Box, picture: str) -> Box:
    """The picture in a field, as large as fits, at the top of `room`; returns the field."""
    columns, rows = size_of(picture)
    cell = min(room.width / columns, room.height / rows)
    size = layer.stage.cell_pixels(cell) / layer.stage.scale
    box = room.around(columns * size, rows * size)._replace(y=room.y)
    layer.plate(box.inset(-5, -5), layer.theme.well, radius=6)
    pile(layer, box.x, box.bottom, cell, picture)
    return box
