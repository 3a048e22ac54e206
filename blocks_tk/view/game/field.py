"""The field: its frame, and everything on it from the back to the front.

Its cells are groups of Canvas rectangles. Moving a group costs a third of what recolouring would.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blocks_tk.model.geometry import Geometry
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.pieces import Cell, Piece
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.cells import WALL, CellStyle
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.theme import mix

_HEADROOM = 2  # rows above the field's top edge that show their cells
_LEAST_SPAN = 560  # the height that the panels need
_GLOW = ((11, 0.1), (8, 0.18), (5, 0.34), (2.5, 1))  # the reach and strength of each ring
_WARNING_BANDS = 12


class _Groups:
    """Tagged cells in one layer, on a grid whose bottom left corner is the pixel `origin`."""

    def __init__(self, stage: Stage, origin: tuple[int, int], size: int) -> None:
        self._stage, self._origin, self._size = stage, origin, size
        self._ceiling = stage.new_marker()

    def _add(self, tag: str, cells: Iterable[tuple[int, int, str]], look: CellStyle) -> None:
        """Create cells, each given by its column, its height in pixels and its fill."""
        stage, size, (left, floor) = self._stage, self._size, self._origin
        script = []
        for column, height, fill in cells:
            x, y = left + column * size, floor - height - size
            script += [
                f"{stage.path} create rectangle {x + x0} {y + y0} {x + x1} {y + y1}"
                f" -fill {colour} -outline {{}} -width 0 -tags {{{tag} new}}"
                for x0, y0, x1, y1, colour in stage.cell(fill, look, size)
            ]
        script += [f"{stage.path} lower new {self._ceiling}", f"{stage.path} dtag new"]
        stage.canvas.tk.eval("\n".join(script))  # one script is the fastest way

    def _tell(self, *words: object) -> None:
        self._stage.call(self._stage.path, *words)


class Sprite(_Groups):
    """One piece on a field."""

    def __init__(self, stage: Stage, origin: tuple[int, int], size: int) -> None:
        super().__init__(stage, origin, size)
        self.tag = f"sprite{self._ceiling}"
        self.piece: Piece | None = None
        self._look, self._lift = CellStyle.LIVE, 0

    def show(self, piece: Piece | None, look: CellStyle = CellStyle.LIVE, lift: float = 0) -> bool:
        """`lift` raises it by that many rows. Returns whether anything changed."""
        old, size, lift = self.piece, self._size, round(lift * self._size)
        if piece == old and look is self._look and lift == self._lift:
            return False
        if piece and old and (piece.kind, piece.shape, look) == (old.kind, old.shape, self._look):
            down = (old.y - piece.y) * size + self._lift - lift
            self._tell("move", self.tag, (piece.x - old.x) * size, down)
        else:
            self._tell("delete", self.tag)
            if piece:
                cells = ((x, y * size + lift, piece.kind) for x, y in piece.cells)
                self._add(self.tag, cells, look)
        self.piece, self._look, self._lift = piece, look, lift
        return True


class Collapse(NamedTuple):
    """Rows that have been cleared, while the stack still stands partly above them."""

    rows: Sequence[int] = ()  # where they were, from the floor up
    gap: float = 0  # what is left of each one's height

    def lift(self, row: int) -> float:
        """How far above its true place a row of the stack is shown."""
        return self.gap * sum(cleared - below <= row for below, cleared in enumerate(self.rows))


SETTLED = Collapse()


class _Row(NamedTuple):
    tag: str
    fills: str
    look: CellStyle
    height: int  # above the floor, in pixels


class Stack(_Groups):
    """The locked cells of the lowest `most` rows."""

    def __init__(self, stage: Stage, origin: tuple[int, int], size: int, most: int) -> None:
        super().__init__(stage, origin, size)
        self._most = most
        self._rows: list[_Row] = []
        self._shown: tuple[object, ...] = ((), 0, SETTLED)
        # Tk never forgets a tag's name, so the same few are used again and again.
        self._free = [f"row{self._ceiling}_{number}" for number in range(most)]

    def show(
        self,
        rows: Sequence[str],
        faded: int = 0,
        collapse: Collapse = SETTLED,
        look: CellStyle = CellStyle.LOCKED,
    ) -> bool:
        """`rows` go from the floor up, and the first `faded` have lost their colour.

        Returns whether anything changed.
        """
        if (state := (rows, faded, collapse)) == self._shown:
            return False
        self._shown = state
        wanted = []
        for y, fills in enumerate(rows[: self._most]):
            own = CellStyle.FADED if y < faded else look
            wanted.append(_Row("", fills, own, self._height(y, collapse)))
        old = {row[1:]: row for row in self._rows}
        self._rows = [old.pop(row[1:]) for row in wanted if row[1:] in old]
        kept, spare = {row.height for row in self._rows}, list(old.values())
        missing = [row for row in wanted if row.height not in kept and not self._reuse(row, spare)]
        for row in spare:
            self._tell("delete", row.tag)
            self._free.append(row.tag)
        for row in missing:
            self._fill(row._replace(tag=self._free.pop()), EMPTY * len(row.fills))
        return True

    def _height(self, row: int, collapse: Collapse) -> int:
        return round((row + (collapse.lift(row) if collapse.gap else 0)) * self._size)

    def _reuse(self, row: _Row, spare: list[_Row]) -> bool:
        """Make `row` from a spare one, by moving it or by adding cells to it."""
        for old in spare:
            pairs = zip(old.fills, row.fills, strict=True)
            grown = old.height == row.height and all(was in (now, EMPTY) for was, now in pairs)
            if old.look is row.look and (grown or old.fills == row.fills):
                spare.remove(old)
                if not grown:
                    self._tell("move", old.tag, 0, old.height - row.height)
                self._fill(row._replace(tag=old.tag), old.fills)
                return True
        return False

    def _fill(self, row: _Row, before: str) -> None:
        if new := [(x, row.height, fill) for x, fill in enumerate(row.fills) if fill != before[x]]:
            self._add(row.tag, new, row.look)
        self._rows.append(row)


class Field:
    """A field that is as large as fits `area`, and centred in it."""

    def __init__(
        self, stage: Stage, geometry: Geometry, area: Box, hue: str = "J", rows: int = 0
    ) -> None:
        self._stage, self.geometry = stage, geometry
        # A field with no hidden rows is closed, and has walls of blocks.
        walls = self._walls = int(geometry.height == geometry.visible)
        rows = rows or min(geometry.height, geometry.visible + _HEADROOM)
        fitting = min(area.width / (geometry.width + 2 * walls), area.height / (rows + walls))
        size = stage.cell_pixels(fitting)
        self.cell = cell = stage.cell_size(fitting)
        width, height = geometry.width * cell, geometry.visible * cell
        origin = stage.pixel(area.centre - width / 2, area.middle + (rows - walls) * cell / 2)
        x, y = stage.point(*origin)
        self.box = Box(x, y - height, width, height)
        self.outer = self.box.inset(-walls * cell, 0)._replace(height=height + walls * cell)
        # Panels line up with this. Beside a squat field they need more than the field's height.
        tall = max(self.outer.height, min(_LEAST_SPAN, area.height - 2 * cell))
        span = self.outer.around(self.outer.width, tall)
        self.span = span._replace(y=min(span.y, area.bottom - tall + 1))
        self._rim, self._tone = Layer(stage), ("", False)
        with Layer(stage) as layer:
            self._draw_well(layer)
        self.glow, self._warning = Layer(stage), Layer(stage)
        self.behind = Layer(stage)  # It lies behind the stack, and in front of the glow.
        self.stack = Stack(stage, origin, size, rows)
        self.in_front = Layer(stage)  # It covers the stack, but never the piece or its ghost.
        self.banner = Layer(stage)
        self.mark = Sprite(stage, origin, size)  # a target or a hint
        self.ghost, self.piece = Sprite(stage, origin, size), Sprite(stage, origin, size)
        self.light(hue)

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not self.box.holds(x, y):
            return None
        row = self.geometry.visible - 1 - int((y - self.box.y) / self.cell)
        return int((x - self.box.x) / self.cell), row

    def area_of(self, column: float, row: float, columns: float = 1, rows: float = 1) -> Box:
        """The cells from (column, row) up and to the right."""
        x, y = self.box.x + column * self.cell, self.box.bottom - (row + rows) * self.cell
        return Box(x, y, columns * self.cell, rows * self.cell)

    def light(self, hue: str, danger: bool = False) -> None:
        """The rim glows in the colour of the piece `hue`. Red is kept for danger."""
        if (hue, danger) == self._tone:
            return
        self._tone = hue, danger
        with self._rim as layer:
            theme, box = layer.theme, self.outer
            colour = theme.pieces["Z" if danger else hue.replace("Z", "T")]
            behind = mix(theme.background, theme.tint(hue), 0.55)
            for reach, strength in _GLOW if theme.tints else _GLOW[-1:]:
                ring = box.inset(-reach, 0)._replace(height=box.height + reach)
                ink = colour if theme.tints or danger else theme.frame
                layer.rect(ring, mix(behind, ink, strength))
        with self._warning as layer:
            top = self.box._replace(height=4 * self.cell)
            for index, band in enumerate(top.rows(_WARNING_BANDS, 0) if danger else ()):
                layer.rect(band, mix(colour, theme.well, 0.62 + 0.36 * index / _WARNING_BANDS))

    def _draw_well(self, layer: Layer) -> None:
        theme, box, cell = layer.theme, self.box, self.cell
        width, height = self.geometry.width, self.geometry.visible
        seam, outer = 1 / self._stage.scale, self.outer
        layer.rect(outer._replace(width=outer.width + seam, height=outer.height + seam), theme.well)
        for x in range(1, width):
            layer.rect(Box(box.x + x * cell, box.y, seam, box.height), theme.grid)
        for y in range(height):
            layer.rect(Box(box.x, box.y + y * cell, box.width, seam), theme.grid)
        if self._walls:
            walls = [(x, y) for x in (-1, width) for y in range(height)]
            walls += [(x, -1) for x in range(-1, width + 1)]
            layer.cells(box.x, box.bottom, cell, ((*at, WALL, CellStyle.LOCKED) for at in walls))
