"""The field: one image item for each cell, made once and changed from then on."""

from collections.abc import Sequence
from itertools import zip_longest

from blocks_tk.model.geometry import Geometry
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.pieces import Cell, Piece
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import WALL, Look
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.theme import mix

_HEADROOM = 2  # rows above the field's top edge that show their cells
_SQUAT = 0.8  # a field with less than this share of its area's height stands in the middle of it


class Sprite:
    """One piece on a field, moved as a whole."""

    def __init__(self, stage: Stage, origin: tuple[int, int], size: int) -> None:
        self._stage, self._origin, self._size = stage, origin, size
        self._items = [stage.canvas.create_image(0, 0, anchor="nw") for _ in range(4)]
        self.tag = f"sprite{self._items[0]}"
        for item in self._items:
            stage.canvas.addtag_withtag(self.tag, item)
        self.piece: Piece | None = None
        self._look = Look.LIVE

    def show(self, piece: Piece | None, look: Look = Look.LIVE) -> bool:
        """Returns whether anything changed."""
        old, stage, size = self.piece, self._stage, self._size
        if piece == old and look is self._look:
            return False
        if not (piece and old and piece.kind == old.kind and look is self._look):
            image = stage.tile(piece.kind, look, size) if piece else ""
            stage.call(stage.path, "itemconfigure", self.tag, "-image", image)
        if piece and old and piece.shape == old.shape:
            by = (piece.x - old.x) * size, (old.y - piece.y) * size
            stage.call(stage.path, "move", self.tag, *by)
        elif piece:
            left, top = self._origin
            for item, (x, y) in zip(self._items, piece.cells, strict=True):
                stage.call(stage.path, "coords", item, left + x * size, top - y * size)
        self.piece, self._look = piece, look
        return True


class Field:
    """A field that is as large as fits `area`, and centred on its bottom edge."""

    def __init__(self, stage: Stage, geometry: Geometry, area: Box) -> None:
        self._stage, self._geometry = stage, geometry
        # A field with no hidden rows is closed, and has walls of blocks.
        walls = int(geometry.height == geometry.visible)
        self._height = min(geometry.height, geometry.visible + _HEADROOM)
        fitting = min(
            area.width / (geometry.width + 2 * walls), area.height / (self._height + walls)
        )
        self._size = size = stage.cell_pixels(fitting)
        self.cell = cell = (size + 1e-6) / stage.scale
        width, height = geometry.width * cell, geometry.visible * cell
        squat = height < _SQUAT * area.height
        bottom = min(area.middle + height / 2 + cell, area.bottom) if squat else area.bottom
        left, floor = stage.pixel(area.centre - width / 2, bottom - walls * cell)
        x, y = stage.point(left, floor)
        self.box = Box(x, y - height, width, height)
        self.outer = Box(
            x - walls * cell, y - height, width + 2 * walls * cell, height + walls * cell
        )
        # Panels line up with this. Beside a squat field they need more than the field's height.
        self.span = self.outer._replace(y=area.y, height=area.height) if squat else self.outer
        with Layer(stage) as layer:
            self._draw_frame(layer, bool(walls))
        origin = left + 1, floor - size + 1
        self._first = self._make_cells(*origin)
        self._rows: Sequence[str] = ()
        self._look = Look.LOCKED
        self.mark = Sprite(stage, origin, size)  # a target or a hint
        self.ghost, self.piece = Sprite(stage, origin, size), Sprite(stage, origin, size)

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not self.box.holds(x, y):
            return None
        row = self._geometry.visible - 1 - int((y - self.box.y) / self.cell)
        return int((x - self.box.x) / self.cell), row

    def show_stack(self, rows: Sequence[str], look: Look = Look.LOCKED) -> bool:
        """`rows` go from the floor up. Returns whether anything changed."""
        if rows is self._rows and look is self._look:
            return False
        stage, width, restyled = self._stage, self._geometry.width, look is not self._look
        images = {fill: stage.tile(fill, look, self._size) for fill in set("".join(rows)) - {EMPTY}}
        images[EMPTY] = "{}"
        script = [
            f"{stage.path} itemconfigure {self._first + y * width + x} -image {images[new]}"
            for y, (before, after) in enumerate(
                zip_longest(self._rows, rows, fillvalue=EMPTY * width)
            )
            if y < self._height and (before != after or restyled)
            for x, (old, new) in enumerate(zip(before, after, strict=True))
            if old != new or restyled
        ]
        stage.canvas.tk.eval("\n".join(script))
        self._rows, self._look = rows, look
        return True

    def sweep(self, rows: Sequence[int], layer: Layer, progress: float) -> None:
        """The line-clear effect: a bar on each cleared row thins away as `progress` nears 1."""
        thickness, colour = self.cell * (1 - progress) ** 2, mix(layer.theme.accent, "#ffffff", 0.7)
        for row in rows:
            top = self.box.bottom - (row + 0.5) * self.cell - thickness / 2
            layer.rect(self.box._replace(y=top, height=thickness), colour)

    def _draw_frame(self, layer: Layer, walls: bool) -> None:
        theme, box, cell = layer.theme, self.box, self.cell
        width, height = self._geometry.width, self._geometry.visible
        seam = 1 / self._stage.scale
        inside = Box(box.x, box.y, box.width + seam, box.height + seam)
        if not walls:
            rim = round(2 * self._stage.scale) * seam
            framed = Box(box.x - rim, box.y, inside.width + 2 * rim, inside.height + rim)
            layer.rect(framed, theme.frame)
        layer.rect(inside, theme.well)
        for x in range(1, width):
            layer.rect(Box(box.x + x * cell, box.y, seam, box.height), theme.grid)
        for y in range(height):
            layer.rect(Box(box.x, box.y + y * cell, box.width, seam), theme.grid)
        if walls:
            places = [(x, y) for x in (-1, width) for y in range(height)]
            places += [(x, -1) for x in range(-1, width + 1)]
            layer.cells(box.x, box.bottom, cell, ((x, y, WALL, Look.LOCKED) for x, y in places))

    def _make_cells(self, left: int, top: int) -> int:
        """Returns the first of their ids, which are consecutive. One script is the fastest way."""
        size, columns = self._size, self._geometry.width
        script = "\n".join(
            f"{self._stage.path} create image {left + x * size} {top - y * size} -anchor nw"
            for y in range(self._height)
            for x in range(columns)
        )
        return int(self._stage.canvas.tk.eval(script)) - columns * self._height + 1
