"""The places that instant gravity allows, against a search that plays the game itself."""

from collections import deque
from random import Random

import pytest

from blocks_tk import CLASSIC, MODERN, Model
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.grid import Grid
from blocks_tk.model.pieces import KINDS, Spin
from blocks_tk.model.reach import reachable
from blocks_tk.model.rules import LockDelay
from blocks_tk.model.rulesets import modern
from tests.model import oracle
from tests.model.play import locks, play


def played(rules, board, kind, half_turns):
    """Each set of cells on which some keys lock the piece, with the best spin."""
    game = Model(rules._replace(gravity=(0,)), queue=kind, board=board)
    found, seen = {}, set()
    frontier = deque([(game, game.piece.y)] if game.piece else [])
    while frontier:
        game, lowest = frontier.popleft()
        for key in "!lrcza" if half_turns else "!lrcz":
            twin = game.copy()
            if moves := locks(play(twin, key)):
                cells, spin = moves[0].piece.cells, moves[0].outcome.clear.spin
                found[cells] = max(spin, found.get(cells, Spin.NONE))
                continue
            # A second way to a place matters only if it has used fewer moves.
            falling = twin._falling
            state = twin.piece, min(lowest, twin.piece.y), falling.spin
            used = falling._moves
            if not any((state, fewer) in seen for fewer in range(used + 1)):
                seen.add((state, used))
                frontier.append((twin, state[1]))
    return found


def instant(rules, board, kind, half_turns=False):
    bits = Grid.parse(rules.geometry, board).bits
    found = list(reachable(rules, bits, kind, half_turns, instant=True))
    assert len({place.cells for place in found}) == len(found)
    return {place.cells: place.spin for place in found}


@pytest.mark.parametrize("seed", range(24))
def test_places_and_spins_are_those_that_keys_can_reach(seed):
    rng = Random(seed)
    width = rng.choice((4, 7, 10, 10, 20))
    rules = modern(width, 10, rng.random() < 0.5, rng.random() < 0.5)
    rules = rules._replace(lock_delay=LockDelay(500 * MS, rng.choice((1, 3, 6, 15, 15))))
    board = oracle.random_board(rng, width, rng.randrange(12))
    for kind in ("T", *rng.sample("IOSZJL", 2)):
        half_turns = rng.random() < 0.5
        expected = played(rules, board, kind, half_turns)
        assert instant(rules, board, kind, half_turns) == expected, (board, kind)


@pytest.mark.parametrize("moves", [15, NEVER])
def test_a_piece_cannot_cross_a_well_that_it_fits(moves):
    rules = MODERN._replace(lock_delay=LockDelay(500 * MS, moves))
    columns = {x for cells in instant(rules, ["XXXXXX..XX"] * 4, "O") for x, _ in cells}
    assert columns == set(range(8))


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_field_has_all_its_places(kind):
    assert set(instant(MODERN, [], kind)) == {place.cells for place in reachable(MODERN, 0, kind)}


def test_without_a_lock_delay_a_piece_locks_where_it_lands():
    game = Model(CLASSIC._replace(gravity=(0,), countdown=MS), queue="T")
    assert list(instant(CLASSIC, [], "T")) == [locks(game.advance(1))[0].piece.cells]
