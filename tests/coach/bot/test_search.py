import pytest

from blocks_tk import Model
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.routes import Router, tap_ms
from blocks_tk.coach.bot.strong import StrongBot
from blocks_tk.model.dealing import Queue
from blocks_tk.model.garbage import Garbage
from blocks_tk.model.inputs import STEPS, Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.position import opening
from blocks_tk.model.reach import reachable

T_SLOT = ["XXX.......", "XX...XXXXX", "XXX.XXXXXX"]


def advice(mode, board, queue, hold="", may_hold=True, **options):
    setup = Setup.of(mode, options=options)
    position = opening(setup.rules, queue=queue, board=board, hold=hold)
    best = StrongBot(setup).suggest(VisibleState.of(setup.rules, position, may_hold))
    return best and best.moves[0]


def test_it_spins_a_t_into_its_slot():
    step = advice("ultra", T_SLOT, "TSZSZO", may_hold=False)
    assert (step.spin, step.piece.cells) == (Spin.FULL, {(2, 1), (3, 1), (4, 1), (3, 0)})


def test_it_tucks_a_piece_under_an_overhang():
    step = advice("zen", ["XX........", "X.......XX"], "IOOOOO", may_hold=False)
    assert (1, 0) in step.piece.cells


def test_it_holds_only_when_allowed():
    board = ["XXXXXXXXX."] * 4
    assert advice("dig", board, "SZSZSZ", "I").held
    assert not advice("dig", board, "SZSZSZ", "I", may_hold=False).held


def test_there_is_no_hint_where_no_piece_can_appear():
    assert advice("ultra", ["XXXXXXXXX."] * 23, "T") is None


@pytest.mark.parametrize("mode", ["versus", "retro", "classic"])
def test_it_sees_neither_the_hidden_queue_nor_the_garbage_holes(mode):
    rules = Setup.of(mode).rules
    seen = "TIOSZJ"[: 1 + rules.previews]
    one = opening(rules)._replace(queue=Queue(seen + "IIII", 1), garbage=Garbage(1, (3,), 2))
    other = one._replace(queue=Queue(seen + "SZSZ", 2), garbage=Garbage(2, (1, 2), 7))
    assert VisibleState.of(rules, one) == VisibleState.of(rules, other)
    assert VisibleState.of(rules, one).pieces == seen


def test_retro_offers_a_far_well_only_if_gravity_leaves_the_time():
    board = [".XXXXXXXXX"] * 10
    assert advice("retro", board, "IO", level=0).piece.cells == {(0, y) for y in range(4)}
    assert advice("retro", board, "IO", level=19).piece.y >= 10


@pytest.mark.parametrize("kind", "TIJS")
@pytest.mark.parametrize(("mode", "level"), [("retro", 19), ("retro", 15), ("marathon", 15)])
def test_every_route_arrives_in_the_timed_game(mode, level, kind):
    rules = Setup.of(mode, options={"level": level}).rules._replace(first_fall=0)
    start = Model(rules, queue=kind, board=["..XX......", "X..X...XX.", "X.XXX..XXX"] * 2)
    bits = start.position.grid.bits
    router = Router(rules, bits, start.piece, level)
    routes = {
        place: router.route(place.piece, place.spin) for place in reachable(rules, bits, kind)
    }
    routes = {place: keys for place, keys in routes.items() if keys is not None}
    assert len(routes) > 5
    for place, keys in routes.items():
        game = start.copy()
        for key in keys:
            game.tap(key.action)
            while key.action is Action.SOFT_DROP and game.piece.y > key.piece.y:
                game.tap(key.action)
            if key.action in STEPS and key is not keys[-1]:
                game.advance(tap_ms(rules))
        assert rules.geometry.dropped(bits, game.piece).cells == place.cells
