"""How a round was lost: its cause, and the latest move from which the player could have lived."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from blocks_tk.coach.bot.evaluation import DIG, evaluator
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.routes import Routes
from blocks_tk.coach.matches.statistics import cancelled_by
from blocks_tk.i18n import Message
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import EMPTY, GREY
from blocks_tk.model.inputs import Action
from blocks_tk.model.pieces import Move
from blocks_tk.model.position import Position, hold, playable, spawn
from blocks_tk.model.reach import reachable
from blocks_tk.model.record import GameRecord, made
from blocks_tk.model.rules import Rules

MOST_BACK = 20  # moves before the end in which a last chance is looked for

_BEYOND = 7  # moves that a line must outlast the real game by, so that it does not just die later
_BEAM = 10
_RECENT_MS = 6000
_BURST, _BURIED = 8, 10  # rows
_TOWER = 6  # rows by which the middle stands above the mean
_A_WAITING_ROW = 450  # in the bot's values


class Siege(NamedTuple):
    """A position, and the garbage that really came after it. Its holes are the real ones too."""

    position: Position
    arrivals: tuple[int, ...]  # the rows that start to wait after each move

    def after(self, count: int, position: Position) -> Position:
        """`position`, reached by `count` moves, with the garbage that then arrived."""
        rows = self.arrivals[count - 1] if 0 < count <= len(self.arrivals) else 0
        return position._replace(garbage=position.garbage.received(rows)) if rows else position


class Defeat(NamedTuple):
    cause: str
    text: Message
    last_chance: int | None = None  # the index of that move
    line: tuple[Move, ...] = ()  # that survives from there


def siege_from(record: GameRecord, index: int) -> Siege:
    """An attack counts from the first lock that could cancel it or let it rise."""
    moves, cap = record.moves[index:], record.rules.garbage.per_lock
    totals, holes, used = [], list[int](), 0
    for move in moves:
        position, _clear, rows, _sent, risen, _topped_out = move.outcome
        used += risen + cancelled_by(move)
        totals.append(used + (position.garbage.rows if rows or risen >= cap else 0))
        holes += [row.find(EMPTY) for row in reversed(position.grid.rows[:risen])]
    totals.append(used + moves[-1].outcome.position.garbage.rows)
    # Rows that a later lock did not let rise were still on their way, though they showed.
    arrived = [0, *(min(totals[count:]) for count in range(len(totals)))]
    first, *later = (now - then for then, now in pairwise(arrived))
    garbage = moves[0].before.garbage._replace(waiting=(first,) * bool(first), holes=tuple(holes))
    return Siege(moves[0].before._replace(garbage=garbage), (*later, *[0] * (_BEYOND - 1)))


def is_dead(rules: Rules, move: Locked) -> bool:
    after = move.outcome.position
    room = spawn(rules, after.grid.bits, after.kind, after_clear=bool(move.outcome.rows))
    return move.outcome.topped_out or not room or move.piece.y >= rules.lock_out


def has_outlived(siege: Siege, moves: Sequence[Locked]) -> bool:
    """Whether the moves, of which none topped out, have seen the siege and its garbage through."""
    return len(moves) > len(siege.arrivals) and not moves[-1].outcome.position.garbage.rows


def escape(rules: Rules, siege: Siege, done: Sequence[Locked] = ()) -> tuple[Move, ...]:
    """Moves that go on from those `done` and outlive the siege, if a beam search finds any."""
    geometry, may_hold = rules.geometry, Action.HOLD in rules.actions
    judge = evaluator(rules, DIG.stack, geometry.visible // 2, False)

    def children(line: tuple[Locked, ...]) -> Iterator[tuple[int, tuple[Locked, ...]]]:
        position = siege.after(len(line), line[-1].outcome.position if line else siege.position)
        bits, after_clear = position.grid.bits, position.chain.combo > 0
        for held, kind in playable(position.hold, position.queue.pieces, may_hold):
            places = [(c.piece, c.spin) for c in judge.shortlist(bits, kind, after_clear, False)]
            if len(line) == len(done):  # The shortlist knows nothing of the garbage.
                places = [m[:2] for m in reachable(rules, bits, kind, after_clear=after_clear)]
            for piece, spin in places:
                move = made(rules, position, Move(piece, spin, held))
                if not is_dead(rules, move):
                    after = move.outcome.position
                    threat = _A_WAITING_ROW * (after.garbage.rows + len(after.grid.rows))
                    yield judge.worth(after.grid.bits) - threat, (*line, move)

    def has_keys(line: tuple[Locked, ...]) -> bool:
        """The search also finds places that need a key in mid-air, or slower gravity."""
        calm = rules.without_clock((before := line[-1].before).tally.lines)
        return Routes(calm, VisibleState.of(rules, before)).to(line[-1].move) is not None

    beam = [] if any(is_dead(rules, move) for move in done) else [tuple(done)]
    while beam and not (out := [line for line in beam if has_outlived(siege, line)]):
        found = (child for line in beam for child in children(line))
        distinct: dict[tuple[int, str], tuple[Locked, ...]] = {}
        for _worth, line in sorted(found, key=lambda child: -child[0]):
            end = line[-1].outcome.position
            distinct.setdefault((end.grid.bits, end.hold), line)
        beam = [*islice(filter(has_keys, distinct.values()), _BEAM)]
    return tuple(move.move for move in out[0][len(done) :]) if beam else ()


def defeat_of(record: GameRecord) -> Iterator[Defeat]:
    """A job for one lost round. It yields the cause at once, and again with any last chance."""
    rules, moves = record.rules, record.moves
    if not (moves and _may_have_ended(rules, moves[-1])):
        yield Defeat("no top-out", Message("The round ended without a top-out."))
        return
    yield (defeat := Defeat(*_cause(record)))
    for index in reversed(range(max(len(moves) - MOST_BACK, 0), len(moves))):
        if line := escape(rules, siege_from(record, index)):
            # While the line is the player's own, the chance is still there.
            while index + 1 < len(moves) and line[0] == moves[index].move:
                index, line = index + 1, line[1:]
            yield defeat._replace(last_chance=index, line=line)
            return


def _may_have_ended(rules: Rules, last: Locked) -> bool:
    """A piece that comes out of the hold can have no room either, and that makes no move."""
    held = last.outcome._replace(position=hold(rules, last.outcome.position))
    return is_dead(rules, last) or is_dead(rules, last._replace(outcome=held))


def _cause(record: GameRecord) -> tuple[str, Message]:
    last, geometry = record.moves[-1], record.rules.geometry
    grid = last.outcome.position.grid
    burst = sum(move.outcome.risen for move in record.moves if move.ms > last.ms - _RECENT_MS)
    grey, holes = sum(GREY in row for row in grid.rows), geometry.covered(grid.bits).bit_count()
    if burst >= _BURST:
        return "burst", Message("{rows} rows of garbage rose in the last six seconds.", rows=burst)
    if geometry.visible - geometry.shaded(grid.bits).bit_count() / geometry.width >= _TOWER:
        return "tower", Message("A tower in the middle reached the top, with room left beside it.")
    if grey >= _BURIED:
        text = Message("{rows} rows of garbage had piled up, faster than they were dug.", rows=grey)
        return "buried", text
    text = Message("The stack itself grew too high. Covered cells in it: {count}.", count=holes)
    return "stack", text
