"""Structures whose worth lies further ahead than the search can see. No opener is listed here."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.pieces import CELLS, KINDS, Spin
from blocks_tk.model.position import Position
from blocks_tk.model.reach import reachable
from blocks_tk.model.rules import Rules
from blocks_tk.model.scoring import QUAD

_OPENING = 2 * len(KINDS)  # moves
BUILDING = 7  # moves that may belong to the same structure
_MOST_GAPS = 12  # in the rows of a structure; with more, it is hardly begun
_FILLINGS = 3
_WIDEST_GAP = 16  # cells; a wide field leaves more, which is no opening and is slow to search


def newly_covered(geometry: Geometry, move: Locked) -> int:
    """The open cells that the move puts a roof over, as they lie before its rows clear."""
    mask = geometry.mask(move.piece)
    return geometry.covered(mask) & ~geometry.shaded(move.before.grid.bits)


def still_covered(geometry: Geometry, moves: Sequence[Locked]) -> Iterator[int]:
    """After each move, those of the cells that the first one covered which are still shut in."""
    covered = newly_covered(geometry, moves[0])
    for move in moves:
        outcome, bits = move.outcome, move.outcome.position.grid.bits
        full = sum(geometry.full_row << y * geometry.stride for y in outcome.rows)
        covered = geometry.cleared(covered | full)[0] << outcome.risen * geometry.stride
        covered &= geometry.covered(bits)
        yield covered


def is_opened_by_a_spin(geometry: Geometry, moves: Sequence[Locked]) -> bool:
    """Whether the player's own spin filled or uncovered the last of what the first move covered.

    That is a donation, or a roof for a spin. A plain clear before it shows that it was no plan.
    """
    for move, covered in zip(moves, still_covered(geometry, moves), strict=True):
        clear = move.outcome.clear
        if not covered or (0 < clear.lines < QUAD and not clear.spin):
            return is_a_real_spin(clear.lines, clear.spin) and move is not moves[0]
    return False


def is_a_real_spin(lines: int, spin: Spin) -> bool:
    """A mini that clears one row comes about by chance, and is no payoff."""
    return lines * spin > 1


def builds_spins(rules: Rules, moves: Sequence[Locked]) -> bool:
    """Whether the first of `moves` is part of a structure that T-spins would clear away.

    It does not matter whether the player then makes those spins, or misdrops a piece.
    """
    geometry, first = rules.geometry, moves[0]
    if first.outcome.rows:
        return False
    before = first.before.grid.bits
    old = geometry.covered(before) << first.outcome.risen * geometry.stride
    risen = (1 << first.outcome.risen * geometry.stride) - 1

    def new_holes(bits: int) -> int:
        return geometry.covered(bits) & ~old & ~risen

    def clears(bits: int, rows: int) -> bool:
        covered = new_holes(bits)
        roof = int(covered.bit_count() > QUAD)  # a triple's roof still covers one cell afterwards
        if not geometry.covered(bits):
            return False
        outcomes = _after_spins(rules, bits, covered, 2, _MOST_GAPS)
        return any(cleared >= rows and left <= roof for cleared, left in outcomes)

    bits = first.outcome.position.grid.bits
    if first.piece.kind not in geometry.spinners and clears(bits, QUAD):
        return True
    # An opener is planned from its first piece. Later on, only a roof shows that there is a plan.
    opening = first.before.tally.pieces < _OPENING and not first.before.tally.lines
    count = _OPENING - first.before.tally.pieces if opening else 0
    count = max(count, BUILDING if new_holes(bits) else 0)
    built = takewhile(lambda move: not (move.outcome.rows or move.outcome.risen), moves[1:count])
    for move in (first, *built) if count else ():
        stack = move.outcome.position.grid.bits
        roofs = newly_covered(geometry, move) if opening or move is first else 0
        stacks = (stack, *_with_one_more(rules, move.outcome.position, roofs))
        # Many a hole could become some structure, so an unfinished one must be of the largest kind.
        if any(clears(each, QUAD + 1) for each in stacks):
            return True
    return False


def _with_one_more(rules: Rules, position: Position, covered: int) -> Iterator[int]:
    """The stack with any of the pieces in sight placed beside the `covered` cells."""
    geometry, bits = rules.geometry, position.grid.bits
    beside = covered << 1 | covered >> 1 | covered << 2 | covered >> 2
    for kind in set(position.hold + position.queue.pieces[: 1 + rules.previews]) if covered else ():
        masks = (
            geometry.mask(move.piece) for move in reachable(rules, bits, kind, half_turns=True)
        )
        yield from (bits | mask for mask in masks if mask & beside)


def _after_spins(
    rules: Rules, bits: int, covered: int, spins: int, gaps: int
) -> Iterator[tuple[int, int]]:
    """For each way to make that many spins: the rows cleared, and the `covered` cells still shut.

    A row counts as cleared if all its other gaps are open to the sky, since those can be filled.
    There may be `gaps` of them in all.
    """
    geometry = rules.geometry
    if not spins:
        yield 0, (covered & geometry.covered(bits)).bit_count()
        return
    for kind in geometry.spinners:
        for piece, spin, _ in reachable(rules, bits, kind, half_turns=True):
            if spin is not Spin.FULL:
                continue
            filled = bits | geometry.mask(piece)
            holes, full = geometry.covered(filled), 0
            for y in range(piece.y, piece.y + piece.shape.height):
                row = geometry.full_row << y * geometry.stride
                full |= 0 if holes & row else row
            after, cleared = geometry.cleared(filled | full)
            rest = geometry.cleared(covered | full)[0]
            spare = gaps - (full & ~filled).bit_count()
            if len(cleared) > 1 and spare >= 0:
                for rows, left in _after_spins(rules, after, rest, spins - 1, spare):
                    yield len(cleared) + rows, left


def sets_up_perfect_clear(rules: Rules, moves: Sequence[Locked]) -> bool:
    """Whether the game's first bag left a gap that several sets of pieces would fill exactly.

    Such an opening is right whether or not the next bag turns out to allow the clear.
    """
    geometry = rules.geometry
    rows = geometry.field & (1 << QUAD * geometry.stride) - 1
    for move in moves[: len(KINDS)]:
        grid, tally = move.outcome.position.grid, move.outcome.position.tally
        built = tally.pieces in (len(KINDS) - 1, len(KINDS)) and not tally.lines
        from_empty = grid.bits.bit_count() == CELLS * tally.pieces
        if built and from_empty and not grid.bits & ~rows:
            gap = rows & ~grid.bits
            narrow = gap.bit_count() <= _WIDEST_GAP
            if narrow and len(set(_fillings(geometry, gap, KINDS))) >= _FILLINGS:
                return True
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
