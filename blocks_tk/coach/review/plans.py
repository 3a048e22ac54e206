"""Structures whose worth lies further ahead than the search can see. No opener is listed here."""

from collections.abc import Iterator, Sequence

from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.pieces import KINDS, Spin
from blocks_tk.model.reach import reachable, shaded
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD

_CHAIN_ROWS = 4  # that two spins must clear between them
_BUILDING = 4  # later moves that may belong to the same structure
_FILLINGS = 3
_WIDEST_GAP = 16  # cells; a wide field leaves more, which is no opening and is slow to search


def newly_covered(geometry: Geometry, move: Locked) -> int:
    """The open cells that the move puts a roof over, as they lie before its rows clear."""
    mask = geometry.mask(move.piece)
    return shaded(geometry, mask) & ~mask & ~shaded(geometry, move.before.grid.bits)


def builds_two_spins(rules: Rules, moves: Sequence[Locked]) -> bool:
    """Whether two T-spins in a row would clear away all that the first of `moves` covers.

    The player's next few moves may finish the structure, or one more of the pieces in sight.
    """
    geometry, first = rules.geometry, moves[0]
    covered, bits = newly_covered(geometry, first), first.outcome.position.grid.bits
    if first.outcome.rows or shaded(geometry, bits) == bits:
        return False
    for move in moves[: 1 + _BUILDING]:
        if move.outcome.rows:
            break
        if _spins_clear(rules, move.outcome.position.grid.bits, covered, 2, _CHAIN_ROWS):
            return True
        covered <<= move.outcome.risen * geometry.stride
    covered, after = newly_covered(geometry, first), first.outcome.position
    covered <<= first.outcome.risen * geometry.stride
    beside = covered << 1 | covered >> 1 | covered << 2 | covered >> 2
    return any(
        _spins_clear(rules, bits | geometry.mask(move.piece), covered, 2, _CHAIN_ROWS + 1)
        for kind in (set(after.hold + after.queue.pieces[: rules.previews]) if covered else ())
        for move in reachable(rules, bits, kind)
        if geometry.mask(move.piece) & beside
    )


def _spins_clear(rules: Rules, bits: int, covered: int, spins: int, rows: int) -> bool:
    """Whether that many spins would clear `rows` rows or more, and open every `covered` cell.

    A row counts as cleared if all its other gaps are open to the sky, since those can be filled.
    """
    geometry = rules.geometry
    if not spins:
        return rows <= 0 and not covered & (shaded(geometry, bits) ^ bits)
    for kind in geometry.spinners:
        for piece, spin, _ in reachable(rules, bits, kind):
            if spin is not Spin.FULL:
                continue
            filled = bits | geometry.mask(piece)
            holes, full = shaded(geometry, filled) ^ filled, 0
            for y in range(piece.y, piece.y + piece.shape.height):
                row = geometry.full_row << y * geometry.stride
                full |= 0 if holes & row else row
            after, cleared = geometry.cleared(filled | full)
            rest = geometry.cleared(covered | full)[0]
            if len(cleared) > 1 and _spins_clear(
                rules, after, rest, spins - 1, rows - len(cleared)
            ):
                return True
    return False


def sets_up_perfect_clear(rules: Rules, moves: Sequence[Locked]) -> bool:
    """Whether the game's first bag left a gap that several sets of pieces would fill exactly.

    Such an opening is right whether or not the next bag turns out to allow the clear.
    """
    geometry = rules.geometry
    rows = geometry.field & (1 << QUAD * geometry.stride) - 1
    for move in moves[: len(KINDS)]:
        grid, tally = move.outcome.position.grid, move.outcome.position.tally
        built = tally.pieces in (len(KINDS) - 1, len(KINDS)) and not tally.lines
        if (
            built
            and grid.bits.bit_count() == len(move.piece.cells) * tally.pieces
            and not grid.bits & ~rows
        ):
            gap = rows & ~grid.bits
            if gap.bit_count() <= _WIDEST_GAP:
                return len(set(_fillings(geometry, gap, KINDS))) >= _FILLINGS
    return False


def _fillings(geometry: Geometry, gap: int, kinds: str) -> Iterator[str]:
    """For each way to fill `gap` with at most one piece of each kind, the kinds left over."""
    if not gap:
        yield kinds
        return
    for kind in kinds:
        for mask in {shape.mask for shape in geometry.shapes[kind]}:
            placed = mask * (gap & -gap) // (mask & -mask)  # its first cell on the gap's first
            if placed & gap == placed:
                yield from _fillings(geometry, gap ^ placed, kinds.replace(kind, ""))
