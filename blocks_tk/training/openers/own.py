"""Makes an opener of the player's own from the pages of a fumen."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.grid import EMPTY, GREY, Grid
from blocks_tk.model.pieces import KINDS, Cell, Piece, Spin
from blocks_tk.model.reach import reachable
from blocks_tk.training.diary import Diary
from blocks_tk.training.exercise import RULES
from blocks_tk.training.openers import book, search
from blocks_tk.training.openers.outline import (
    CELLS,
    GEOMETRY,
    SPUN,
    Form,
    left_by,
    outline_of,
    places_of,
    rows_of,
    standing,
)

MOST_BAGS, LONGEST_NAME = 4, 24

_DEALS, _REPORT_EVERY = 200, 100
_BLANK = EMPTY * GEOMETRY.width

Page = tuple[Sequence[str], Piece | None]
"""A field, top-down, and the piece that locks on it."""


class Proof(NamedTuple):
    form: Form
    first_bags: int
    queue: str  # bags on which it can be finished


def proving(pages: Sequence[Page]) -> Iterator[float | Proof]:
    """A job for the coach's process. It yields its progress from 0 to 1, then the proof."""
    form = form_of(pages)
    forms, good, state = book.both_sides([form]), 0, 0
    for number, builds in enumerate(search.first_bags(forms)):
        good += builds
        if not number % _REPORT_EVERY:
            yield number / search.BAGS / 2
    for number in range(_DEALS):
        queue, state = search.dealt(forms, state)
        if queue:
            yield Proof(form, good, queue)
            return
        yield (1 + number / _DEALS) / 2
    raise Refusal(
        Message(
            "The coach found no bags that build this opener. A piece may float or be out of "
            "reach, or the pieces are not those that bags deal."
        )
    )


def keep(diary: Diary, proof: Proof, comment: str) -> None:
    """An opener and its mirror image count as the same one."""
    id = sha256(" ".join(min(book.both_sides([proof.form]))).encode()).hexdigest()[:12]
    if same := [opener.title for opener in book.own(diary) if opener.id == id]:
        raise Refusal(Message("You already have this opener: {name}", name=same[0]))
    # Some builds of Tk cannot draw a character beyond the basic plane.
    name = " ".join(
        "".join(c if c.isprintable() and c <= "\uffff" else " " for c in comment).split()
    )
    diary.add(
        book.ADDED,
        id=id,
        name=name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "…",
        number=len(diary.of(book.ADDED)) + 1,
        form=proof.form,
        first_bags=proof.first_bags,
        proof=proof.queue,
    )


def remove(diary: Diary, id: str) -> None:
    diary.add(book.REMOVED, id=id)


def form_of(pages: Iterable[Page]) -> Form:
    """The pages from the first that has only coloured cells, for as long as each continues."""
    form: list[str] = []
    step, cells = "", 0
    for number, (board, piece) in enumerate(pages, 1):
        grid = Grid.parse(GEOMETRY, board)
        rows = (grid.filled(GEOMETRY, piece) if piece else grid).rows
        # Diagrams often show variants in the air, above an empty row.
        added = _added(step, rows[: rows.index(_BLANK, 1)] if _BLANK in rows[1:] else rows)
        if added is None and form:
            break
        if not added or not added.strip(EMPTY + GREY + "/"):
            continue
        cells += sum(map(added.count, KINDS))
        _check_length(added, cells)
        try:
            places_of(added)
        except ValueError as error:
            if form:
                break
            text = Message(
                "On page {page}, the cells in the colour of the {piece} do not make whole pieces.",
                page=number,
                piece=str(error),
            )
            raise Refusal(text) from None
        step = _with_spins(added)
        form[-1:] = _joined(form[-1], step) if form else [step]
    if not form:
        raise Refusal(
            Message("This fumen shows no opener. It needs coloured pieces on an empty field.")
        )
    if "T" not in form[-1].upper() and (payoff := _last_spin(left_by(form[-1]))):
        form[-1:] = _joined(form[-1], payoff)
    return tuple(form)


def _added(before: str, page: Sequence[str]) -> str | None:
    """The outline of what a page adds to `before`, or None if it does not continue that."""
    gone = [y for y, row in enumerate(rows_of(before)) if EMPTY not in row]
    # A page may still show the rows that were cleared.
    shown = [row for y, row in enumerate(page) if y not in gone]
    has_them = all(y < len(page) and EMPTY not in page[y] for y in gone)
    for rows in (shown, page) if has_them else (page,):
        pairs = list(zip_longest(rows_of(left_by(before)), rows, fillvalue=_BLANK))
        cells = [cell for under, row in pairs for cell in zip(under, row, strict=True)]
        if (GREY, EMPTY) not in cells and (EMPTY, GREY) not in cells:
            return outline_of(_over(under, row) for under, row in pairs)
    return None


def _check_length(outline: str, cells: int) -> None:
    most = MOST_BAGS * len(KINDS)
    if cells > most * CELLS or max(map(outline.count, KINDS)) > MOST_BAGS * CELLS:
        raise Refusal(
            Message("This fumen is too long. An opener takes at most {bags} bags.", bags=MOST_BAGS)
        )


def _with_spins(outline: str) -> str:
    """A picture does not say how a T got there, so it is a spin if it can go in last as one."""
    places = frozenset(places_of(outline))
    for place in (place for place in places if place.kind == "T"):
        grid, last = standing(outline, places - {place})
        rows = len(grid.filled(GEOMETRY, last[place]).cleared(GEOMETRY)[1]) if last else 0
        if rows and search.move_to(grid, last[place], rows):
            return _spun(outline, place.cells)
    return outline


def _last_spin(field: str) -> str:
    """The outline of the best T-spin in `field`, if it has one: diagrams often leave the T out."""
    grid = standing(field, frozenset())[0]
    moves = (move for move in reachable(RULES, grid.bits, "T") if move.spin is Spin.FULL)
    outlines = (_with_spins(outline_of(grid.filled(GEOMETRY, move.piece).rows)) for move in moves)
    return max((each for each in outlines if SPUN in each), key=_spun_rows, default="")


def _joined(outline: str, step: str) -> list[str]:
    """One outline if `step` belongs to the same bag, and else the two."""
    added, rows = rows_of(step), []
    for row in rows_of(outline):
        rows.append(_over(row, added.pop(0)) if EMPTY in row else row)
    whole = outline_of(rows + added)
    if set(outline.upper()) & set(step.upper()) & set(KINDS):
        return [outline, step]
    # A later piece must not change what a spin is asked to clear.
    return (
        [whole] if _spun_rows(whole) == _spun_rows(outline) + _spun_rows(step) else [outline, step]
    )


def _spun_rows(outline: str) -> int:
    return sum(place.spin for place in places_of(outline))


def _spun(outline: str, cells: frozenset[Cell]) -> str:
    return outline_of(
        "".join(SPUN if (x, y) in cells else at for x, at in enumerate(row))
        for y, row in enumerate(rows_of(outline))
    )


def _over(under: str, row: str) -> str:
    return "".join(new if old == EMPTY else old for old, new in zip(under, row, strict=True))
