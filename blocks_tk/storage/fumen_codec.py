"""The digits of a fumen.

py-fumen packs the pieces and comments. The loop over pages is here because py-fumen's own
fails on mirrored pages, version 110, the end of a quiz and comments outside Latin-1, forgets
the field after a page that does not lock, and copies each field deeply several times.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from py_fumen import action, comments, defines, fumen_buffer, inner_field, js_escape

from blocks_tk.storage.quiz import comment_after

WIDTH, HEIGHT = 10, 23
MAX_COMMENT = 4095  # once escaped

_FILLS = ".ILOZTJSX"
_BLANK = "." * WIDTH
_CELLS = WIDTH * (HEIGHT + 1)
_SAME = 8  # the difference that stands for no change
_DIGITS = {letter: value for value, letter in enumerate(fumen_buffer.ENCODE_TABLE)}
_ROTATIONS = [defines.Rotation[name] for name in ("SPAWN", "RIGHT", "REVERSE", "LEFT")]


class Mino(NamedTuple):
    kind: str
    turn: int
    x: int  # of the leftmost cell
    y: int  # of the lowest cell


class Sheet(NamedTuple):
    """A page as the format has it."""

    field: str  # top-down, ending with the row under the floor
    mino: Mino | None
    locks: bool
    comment: str


class Reader:
    """Raises EOFError where the digits run out, and ValueError where they make no sense."""

    def __init__(self, digits: str, height: int) -> None:
        self._digits, self._height = digits, height
        self._cells = WIDTH * (height + 1)
        self._offset = self._repeats = 0

    @property
    def resting_at(self) -> int | None:
        """The offset, if a fumen could end here."""
        return None if self._repeats else self._offset

    def sheets(self) -> Iterator[Sheet]:
        field, comment = "." * self._cells, ""
        decoder = action.ActionDecoder(WIDTH, self._height, 1)
        while self.resting_at != len(self._digits):
            field = self._field(field)
            flags, place = divmod(self._number(3), 32 * self._cells)
            step = decoder.decode(flags * 32 * _CELLS + place)  # as version 115 would have it
            comment = self._comment() if step.comment else comment
            sheet = Sheet(field, _mino(step.piece), step.lock, comment)
            yield sheet
            field, comment = _after(sheet, rise=step.rise, mirror=step.mirror)

    def _number(self, size: int) -> int:
        digits = self._digits[self._offset : self._offset + size]
        if len(digits) < size:
            raise EOFError
        self._offset += size
        return sum(_DIGITS[digit] << 6 * place for place, digit in enumerate(digits))

    def _field(self, before: str) -> str:
        if self._repeats:
            self._repeats -= 1
            return before
        field = ""
        while len(field) < self._cells:
            change, more = divmod(self._number(2), self._cells)
            run = before[len(field) : len(field) + more + 1]
            fills = {ord(fill): _FILLS.index(fill) + change - _SAME for fill in set(run)}
            if len(run) <= more or not all(0 <= n < len(_FILLS) for n in fills.values()):
                raise ValueError("no such field")
            field += run.translate({old: _FILLS[new] for old, new in fills.items()})
        if change == _SAME and len(run) == self._cells:
            self._repeats = self._number(1)
        return field

    def _comment(self) -> str:
        length = self._number(2)
        try:
            text = "".join(
                comments.CommentParser.decode(self._number(5)) for _ in range(0, length, 4)
            )
        except IndexError:
            raise ValueError("no such letter") from None
        units: str = js_escape.unescape(text[:length])
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def write(sheets: list[Sheet]) -> str:
    """In version 115."""
    buffer, encoder = fumen_buffer.FumenBuffer(), action.ActionEncoder(WIDTH, HEIGHT, 1)
    field, comment = "." * _CELLS, ""
    counter = None  # where the count of unchanged fields stands
    for sheet in sheets:
        if sheet.field != field:
            counter = None
            pairs = zip(sheet.field, field, strict=True)
            for change, run in groupby(_FILLS.index(a) - _FILLS.index(b) for a, b in pairs):
                buffer.push((change + _SAME) * _CELLS + len(list(run)) - 1, 2)
        elif counter is None or buffer.get(counter) == len(_DIGITS) - 1:
            buffer.push(_SAME * _CELLS + _CELLS - 1, 3)
            counter = buffer.length() - 1
        else:
            buffer.set(counter, buffer.get(counter) + 1)
        # Readers differ on a quiz that has run out or been broken, so only plain text is inherited.
        says = sheet.comment != comment or comment.startswith("#Q=")
        step = action.Action(_operation(sheet.mino), False, False, True, says, sheet.locks)
        buffer.push(encoder.encode(step), 3)
        if says:
            text = escaped(sheet.comment)
            buffer.push(len(text), 2)
            for first in range(0, len(text), 4):
                buffer.push(sum(map(comments.CommentParser.encode, text[first:], range(4))), 5)
        field, comment = _after(sheet)[0], sheet.comment
    return str(buffer.to_string())


def escaped(comment: str) -> str:
    """As JavaScript's `escape` writes it."""

    def code(match: re.Match[str]) -> str:
        units = match[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().split()
        return "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in units)

    return re.sub(r"[^A-Za-z0-9@*_+./-]", code, comment)


def rows_of(field: str) -> list[str]:
    return [field[first : first + WIDTH] for first in range(0, len(field), WIDTH)]


def _after(sheet: Sheet, *, rise: bool = False, mirror: bool = False) -> tuple[str, str]:
    """The field and comment that the next page starts from."""
    if not sheet.locks:
        return sheet.field, sheet.comment
    *rows, under = rows_of(sheet.field)
    height, mino = len(rows), sheet.mino
    if mino:
        for dx, dy in _outline(mino.kind, mino.turn)[0]:
            if (y := height - 1 - mino.y - dy) >= 0:
                rows[y] = rows[y][: mino.x + dx] + mino.kind + rows[y][mino.x + dx + 1 :]
    rows = [row for row in rows if "." in row]
    if rise:
        rows, under = [*rows, under][-height:], _BLANK
    if mirror:
        rows = [row[::-1] for row in rows]
    field = "".join(rows).rjust(height * WIDTH, ".") + under
    return field, comment_after(sheet.comment, mino.kind) if mino else sheet.comment


def _outline(kind: str, turn: int) -> tuple[list[tuple[int, int]], int, int]:
    """A piece's cells from their bottom left corner, and that corner from its centre."""
    cells = inner_field.get_blocks(defines.Piece[kind], _ROTATIONS[turn])
    left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
    return [(x - left, y - bottom) for x, y in cells], left, bottom


def _mino(operation: defines.InnerOperation) -> Mino | None:
    if operation.piece_type is defines.Piece.EMPTY:
        return None
    kind, turn = operation.piece_type.name, _ROTATIONS.index(operation.rotation)
    cells, left, bottom = _outline(kind, turn)
    mino = Mino(kind, turn, operation.x + left, operation.y + bottom)
    if mino.y < 0 or not all(0 <= mino.x + dx < WIDTH for dx, _ in cells):
        raise ValueError("a piece lies outside the field")
    return mino


def _operation(mino: Mino | None) -> defines.InnerOperation:
    if mino is None:
        return defines.InnerOperation(defines.Piece.EMPTY, defines.Rotation.REVERSE, 0, 0)
    _, left, bottom = _outline(mino.kind, mino.turn)
    kind, rotation = defines.Piece[mino.kind], _ROTATIONS[mino.turn]
    return defines.InnerOperation(kind, rotation, mino.x - left, mino.y - bottom)
