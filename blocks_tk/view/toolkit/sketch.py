"""A small still picture of a field."""

from blocks_tk.model.grid import EMPTY
from blocks_tk.view.toolkit.cells import Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box


def sketch(layer: Layer, centre: float, top: float, cell: float, picture: str) -> Box:
    """Rows go top-down, divided by `/`. A small letter is a ghost cell, and `#` a wall."""
    rows = picture.split("/")
    size = layer.stage.cell_pixels(cell) / layer.stage.scale
    width, height = len(rows[0]) * size, len(rows) * size
    box = Box(centre - width / 2, top, width, height)
    layer.rect(box.inset(-3, -3), layer.theme.well, layer.theme.frame)
    cells = (
        (x, y, fill.upper(), Look.OUTLINE if fill.islower() else Look.LIVE)
        for y, row in enumerate(reversed(rows))
        for x, fill in enumerate(row)
        if fill != EMPTY
    )
    layer.cells(box.x, box.bottom, cell, cells)
    return box
