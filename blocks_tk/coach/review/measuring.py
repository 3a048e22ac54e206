"""What a move lost against the bot's choice. `grading.py` says what that deserves."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from math import inf
from typing import NamedTuple

from blocks_tk.coach.bot import perfect_clear
from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.lockstep import Inquiry
from blocks_tk.coach.bot.people import likelihoods
from blocks_tk.coach.bot.search import Budget, Node, Search
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.coach.matches.defeat import escape, is_dead, siege_from
from blocks_tk.coach.review import plans
from blocks_tk.coach.review.hindsight import dealt, without_garbage
from blocks_tk.model.events import Locked
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move, Spin
from blocks_tk.model.record import GameRecord, made, played
from blocks_tk.model.scoring import QUAD

HORIZON = 24  # the moves that one measurement reads: a plan of two bags, and its last T
# A first look that finds this loss is checked in other ways. It goes by the cells that are covered.
_DOUBTFUL = (0.45, 0.3, 0.2)
_MADE_GOOD = 0.3  # the most that a move which paid off may still lose
_FIRST_LOOK = Budget(positions=80, depth=6, widest=16)
_FAR_WIDE, _FAR_PLAIN = Budget(positions=110, depth=12), Budget(positions=27, depth=10)
RACES = (Aim.CLEAR, Aim.DIG)  # in which spins and perfect clears earn nothing
_SKIM = 4  # moves, within which the cells that a clear covers must be open again
_LATE = 4  # moves by which a plan may trail the better line, and still have done as well
_PERFECT = 2.5  # the loss of a perfect clear, which is about what the bot's rewards make it
FINDABLE = 4  # pieces; few players see a longer perfect clear, so missing one costs nothing
END = 5  # the last moves of a lost round
_FATAL = 8.0  # the loss of a move that tops out
_RECOVERED = 2 / 3  # of the loss, by a likelier move that is advised in place of the best
_LIKELIER, _MOST_LIKELIER = 1.5, 3  # by what factor such a move must be, and how many are tried
_SLIP_SHARE = 0.3  # of the loss, that the intended move may still have


class Finding(IntEnum):
    """How the loss was arrived at. Stored reviews hold these numbers."""

    SAME = 0  # as the bot's move
    COMPARED = 1
    HOPELESS = 2  # every move tops out
    TOPS_OUT = 3
    KEEPS_PERFECT = 4
    MISSES_PERFECT = 5
    PAID_OFF = 6  # it looked bad, but the player's next moves made it good
    BUILDS_SPINS = 7
    PERFECT_OPENER = 8
    SPUN_OPEN = 9  # it covers cells, and a later spin opened or filled them
    DEFENDS = 10  # it keeps garbage out, where the bot would risk letting it in
    ESCAPES = 11  # the search saw no way on from it, but there was one


class Measurement(NamedTuple):
    """Values are in holes: 1 is what one sealed hole costs."""

    finding: Finding
    loss: float = 0.0
    best_value: float = 0.0  # the value of the better line
    better: tuple[Move, ...] = ()  # the bot's move, and how it goes on
    played: tuple[Move, ...] = ()  # the player's move, and the best line after it
    meant: Move | None = None  # a good move one column or rotation away, if this one is a slip
    covered: int = 0  # how many more cells it shuts in than the better move, for several moves
    likelihood: float = 1.0  # that a person finds the better move
    wide: bool = False  # whether the coach had its wide search, without which some grades differ


def measuring(
    game: GameRecord, moves: Sequence[Locked], may_hold: bool = True
) -> Inquiry[Measurement]:
    """Measure the first of `moves`. The others are what the player did next.

    The first look sees what the player saw. What came later can only lessen the loss.
    """
    move, sight = moves[0], VisibleState.of(game.rules, moves[0].before, may_hold)
    line = tuple(without_garbage(moves))
    search, budget = StrongBot(game, _FIRST_LOOK).search(sight)
    if perfect := _perfect_clear(game, search, move):
        plan = _plan(game, moves) if perfect.loss else None
        return perfect._replace(finding=plan or perfect.finding)
    best = yield from search.seeking(budget)
    if best is None or best.lost:
        return Measurement(Finding.HOPELESS)
    best_value = best.value / search.weights.hole
    if is_same(best.moves[0], move.move):
        return Measurement(Finding.SAME, 0.0, best_value, best.moves, best.moves)
    mine = yield from search.following(line, budget)
    loss = max(best.value - mine.value, 0) / search.weights.hole
    found = Measurement(Finding.COMPARED, loss, best_value, best.moves, mine.moves)
    if mine.lost:
        return _near_the_top(game, moves, found)
    if move.outcome.rows and _gambles(search, best):
        return found._replace(finding=Finding.DEFENDS)
    covered = _needlessly_covered(search, moves, best.moves[0])
    slight = _DOUBTFUL[min(covered, len(_DOUBTFUL) - 1)]
    if loss < slight:
        return found
    if plan := _plan(game, moves):
        return found._replace(finding=plan)
    *_sooner, lasting = plans.still_covered(game.rules.geometry, moves[: _FAR_WIDE.depth])
    is_plain = covered > (0 if lasting else 1) or _plainly_spoils(search, move.move, best.moves[0])
    is_plain = is_plain and not move.outcome.rows
    found = yield from _with_hindsight(search, moves, found, is_plain)
    if not is_plain and _did_as_well(game, moves, best.moves):
        return found._replace(finding=Finding.PAID_OFF, loss=min(found.loss, _MADE_GOOD))
    if found.loss < slight or found.finding is Finding.PAID_OFF:
        return found
    allowance = min(_SLIP_SHARE * (best.value - mine.value), search.weights.hole)
    deliberate = any(later.outcome.rows and later.move.spin for later in moves[1:2])
    meant = (
        None if deliberate else (yield from _meant(search, budget, move, best.value - allowance))
    )
    enough = best.value - (1 - _RECOVERED) * min(loss, found.loss) * search.weights.hole
    better, likelihood = yield from _within_reach(search, budget, best, move.move, enough)
    if _is_doomed(game, moves, better[0]):
        return _near_the_top(game, moves, found._replace(played=line))
    return found._replace(better=better, meant=meant, covered=covered, likelihood=likelihood)


def is_same(a: Move, b: Move) -> bool:
    return a.cells == b.cells and a.spin == b.spin


def _gambles(search: Search, best: Node) -> bool:
    """Whether the bot's move lets garbage lift the stack to the top.

    The search does not move the stack up, so it cannot tell which moves are left up there.
    """
    geometry, first = search.rules.geometry, search.after(best.moves[0])
    height = geometry.stack_height(first.bits) + first.state.risen
    return bool(first.state.risen) and height >= geometry.visible - 1


def _plan(game: GameRecord, moves: Sequence[Locked]) -> Finding | None:
    """The plan that the first move belongs to, if it is one that the search cannot value."""
    if game.aim in RACES:
        return None
    if plans.is_opened_by_a_spin(game.rules.geometry, moves):
        return Finding.SPUN_OPEN
    if plans.builds_spins(game.rules, moves):
        return Finding.BUILDS_SPINS
    if _perfect_clears_pay(game) and plans.sets_up_perfect_clear(game.rules, moves):
        return Finding.PERFECT_OPENER
    return None


def _needlessly_covered(search: Search, moves: Sequence[Locked], better: Move) -> int:
    """A clear may cover cells if it keeps waiting garbage out, or if they are soon open again."""
    covered = max(_shut_in(search, moves[0].move) - _shut_in(search, better), 0)
    if not moves[0].outcome.rows:
        return covered
    *_sooner, lasting = plans.still_covered(search.rules.geometry, moves[:_SKIM])
    return 0 if search.sight.waiting else min(covered, lasting.bit_count())


def _plainly_spoils(search: Search, own: Move, better: Move) -> bool:
    """Whether the move makes a second deep well, or uses up the piece of a big spin."""
    nodes = search.root, search.after(better), search.after(own)
    *others, shafts = (Features(*search.evaluator.counter.measure(n.bits)).shafts for n in nodes)
    is_big = better.spin is Spin.FULL and nodes[1].state.lines > search.sight.lines + 1
    return shafts > max(others) or (is_big and better.piece.kind == own.piece.kind)


def _did_as_well(game: GameRecord, moves: Sequence[Locked], better: Sequence[Move]) -> bool:
    """Whether the player really attacked and cleared as much as the better line, with no hole."""
    own, other = moves[: len(better) + _LATE], played(game.rules, moves[0].before, *better)
    sent, wanted = (sum(move.outcome.clear.attack for move in line) for line in (own, other))
    rows, more = (sum(len(move.outcome.rows) for move in line) for line in (own, other))
    *_sooner, lasting = plans.still_covered(game.rules.geometry, own)
    return (
        game.aim in (Aim.SCORE, Aim.ATTACK)
        and sent >= max(wanted, QUAD)
        and rows >= more
        and not lasting
    )


def _shut_in(search: Search, move: Move) -> int:
    """How many open cells the move turns into holes. Those of a T-slot are none."""
    geometry, bits = search.rules.geometry, search.sight.bits
    holes = search.evaluator.counter.holes
    after, rows = geometry.cleared(bits | geometry.mask(move.piece))
    if rows:
        return max(holes(after).bit_count() - holes(bits).bit_count(), 0)
    return (holes(after) & ~geometry.shaded(bits)).bit_count()


def _is_doomed(game: GameRecord, moves: Sequence[Locked], better: Move) -> bool:
    """Whether the player soon lost a round that the better move would not have saved."""
    rules = game.rules
    if not (rules.garbage.cancels and len(moves) <= END and is_dead(rules, moves[-1])):
        return False
    siege = siege_from(game._replace(moves=moves), 0)
    return not escape(rules, siege, [made(rules, siege.position, better)])


def _near_the_top(game: GameRecord, moves: Sequence[Locked], found: Measurement) -> Measurement:
    """The search sees a top-out after the first move. In a match, the real garbage decides."""
    rules, escapes = game.rules, found._replace(finding=Finding.ESCAPES, loss=0.0)
    if len(moves) > len(found.played) + 1:  # The player lived on, by a way that the search missed.
        return escapes
    fatal = found._replace(finding=Finding.TOPS_OUT, loss=_FATAL)
    if not rules.garbage.cancels:
        return fatal
    siege = siege_from(game._replace(moves=moves), 0)
    own = made(rules, siege.position, moves[0].move)
    if not is_dead(rules, own) and escape(rules, siege, [own]):
        return escapes
    way_out = escape(rules, siege)
    return fatal._replace(better=way_out[:1]) if way_out else Measurement(Finding.HOPELESS)


def _within_reach(
    search: Search, budget: Budget, best: Node, own: Move, enough: float
) -> Inquiry[tuple[tuple[Move, ...], float]]:
    """The line whose first move a person is likeliest to find, of those that are worth `enough`."""
    chances = likelihoods(search.rules, search.sight)
    least = chances.get(best.moves[0], 0)
    likelier = (m for m in chances if chances[m] > _LIKELIER * least and not is_same(m, own))
    for move in islice(filter(search.is_playable, likelier), _MOST_LIKELIER):
        if (line := (yield from search.following([move], budget))).value >= enough:
            return line.moves, chances[move]
    return best.moves, least


def _perfect_clears_pay(game: GameRecord) -> bool:
    return game.aim not in RACES and any(game.rules.scoring.perfect_points)


def _perfect_clear(game: GameRecord, search: Search, move: Locked) -> Measurement | None:
    """If the pieces in sight allow a perfect clear, measure whether the move keeps it on."""
    rules, sight = game.rules, search.sight
    if not _perfect_clears_pay(game):
        return None
    if move.outcome.clear.perfect:
        return Measurement(Finding.KEEPS_PERFECT, better=(move.move,), played=(move.move,))
    if sight.waiting or not perfect_clear.in_sight(rules, sight, half_turns=True):
        return None
    # A player may keep it on with a half turn, but is not faulted for missing one that needs that.
    solution = perfect_clear.in_sight(rules, sight)
    after = VisibleState.of(rules, move.outcome.position)
    if solution and not search.is_playable(solution[0]):
        return None
    if rest := perfect_clear.in_sight(rules, after, half_turns=True):
        own = move.move, *rest
        return Measurement(Finding.KEEPS_PERFECT, better=solution or own, played=own)
    if not solution or len(solution) > FINDABLE:
        return None
    missed = Measurement(Finding.MISSES_PERFECT, _PERFECT, 0.0, solution, (move.move,))
    return missed._replace(likelihood=likelihoods(rules, sight).get(solution[0], 0))


def _with_hindsight(
    near: Search, moves: Sequence[Locked], found: Measurement, is_plain: bool
) -> Inquiry[Measurement]:
    """Follow both moves twice as far, with the pieces that really came."""
    line, hole = tuple(without_garbage(moves)), near.weights.hole
    far = type(near)(near.rules, near.weights, near.sight._replace(pieces=dealt(moves)))
    budget = _FAR_WIDE if far.thorough else _FAR_PLAIN
    better = yield from far.following(found.better, budget)
    mine = yield from far.following(line, budget, found.played)
    loss = min(found.loss, (found.loss + max(better.value - mine.value, 0) / hole) / 2)
    gaps = list(_gaps(far, line, better))
    really = max(min((gap for gap, is_played_out in gaps if is_played_out), default=inf), 0)
    if really < min(loss, _DOUBTFUL[-1] if is_plain else _MADE_GOOD):
        return found._replace(finding=Finding.PAID_OFF, loss=really)
    # The next moves cannot excuse what is plain, and the plain weights judge them only roughly.
    behind = really if is_plain else min((gap for gap, _ in gaps), default=inf)
    return found._replace(
        loss=min(loss, max(behind, 0 if near.weights.network else max(loss / 2, 1)))
    )


def _gaps(far: Search, line: Sequence[Move], better: Node) -> Iterator[tuple[float, bool]]:
    """After each later move: the holes that the player was behind, and if an idea is played out.

    That is after a tuck made at once, a spin or a perfect clear, and where both lines reach the
    same stack. With the learned value, the next move is a second opinion too. Only results count
    here, and not how the stack looked on the way.
    """
    weights = far.weights._replace(play=far.weights.play._replace(on_the_way=0))
    search, geometry = Search(far.rules, weights, far.sight), far.rules.geometry
    mine = theirs = search.root
    old_holes = geometry.covered(mine.bits)
    for count, (own, other) in enumerate(zip(line, better.moves, strict=False), 1):
        lines, gap = mine.state.lines, geometry.covered(mine.bits) & ~old_holes
        tucked = gap and not gap & ~geometry.mask(own.piece)  # it fills all that was covered
        mine, theirs = search.after(own, start=mine), search.after(other, start=theirs)
        if mine.ended or theirs.ended:
            return
        spun = plans.is_a_real_spin(mine.state.lines - lines, own.spin)
        paid = (spun and count <= plans.BUILDING) or not mine.bits  # a later spin owes it little
        at_once = count == 2 and (tucked or weights.network)
        if count > 1:
            is_played_out = bool(at_once or paid or mine.bits == theirs.bits)
            yield (theirs.value - mine.value) / far.weights.hole, is_played_out


def _meant(search: Search, budget: Budget, move: Locked, enough: float) -> Inquiry[Move | None]:
    """A move that is one column or one rotation away, is good, and covers less or spins."""
    geometry, (piece, spin, held) = search.rules.geometry, move.move
    covered = plans.newly_covered(geometry, move).bit_count()

    def is_near(other: Move) -> bool:
        (x, _), (own_x, _) = other.piece.shape.corner, piece.shape.corner
        shifted = other.piece.shape.mask == piece.shape.mask and abs(other.piece.x - piece.x) == 1
        turned = (other.piece.turn - piece.turn) % 2 == 1 and other.piece.x - x == piece.x - own_x
        covers = plans.newly_covered(geometry, move._replace(piece=other.piece)).bit_count()
        neater = (covered > 0 == covers and other.piece.y <= piece.y + 1) or other.spin > spin
        return other.held == held and (shifted or turned) and neater

    first_moves = yield from search.expanding(())
    near = [node for node in first_moves if is_near(node.moves[0])]
    best = yield from search.deepening(near, budget)
    return best.moves[0] if best and best.value >= enough else None
