import pytest

from blocks_tk import CLASSIC, MODERN, Action, Handling, Model
from blocks_tk.model.events import Cue
from blocks_tk.model.finesse import faults, fewest_presses
from blocks_tk.model.modes import Setup
from blocks_tk.model.pieces import Piece, Spin
from blocks_tk.model.recording import new_game
from blocks_tk.model.stats import Stats
from tests.model.play import INTO_WELL, WELL, locks, modern, play, send

GEOMETRY = MODERN.geometry
FEWEST = {
    **dict.fromkeys("TJL", ("12101221", "223212332", "34323443", "232123322")),
    **dict.fromkeys("SZ", ("12101221", "222112322") * 2),
    "I": ("1210121", "2222112222") * 2,
    "O": ("122101221",),
}


@pytest.mark.parametrize("kind", FEWEST)
def test_the_fewest_presses_are_the_published_ones_and_get_there(kind):
    for turn, digits in enumerate(FEWEST[kind]):
        for x, digit in enumerate(digits):
            target = Piece(kind, turn, x, 0, GEOMETRY.shapes[kind][turn])
            route = fewest_presses(GEOMETRY, target)
            assert len(route) == int(digit), (turn, x)
            game = Model(MODERN, queue=kind, handling=Handling(arr=0))
            for action, to_wall in route:
                game.press(action)
                game.advance(200 * to_wall)
                game.release(action)
            [move] = locks(play(game, "!"))
            assert (move.piece.cells, faults(GEOMETRY, move)) == (target.cells, 0)


@pytest.mark.parametrize(
    ("board", "keys", "count"),
    [
        ([], "lll!", 2),
        ([], "ccc!", 2),
        ([], "lr!", 2),
        ([], "sss!", 0),  # drops do not count
        ([], "a!", 0),  # a half turn is one press
        ([], "cc!", 0),  # and is never required
        ([], "lrlrh!", 0),  # a hold restarts the count
        (["XX........", "..........", ".........."], "lrslll!", 0),  # a tuck
        ([".XXXXXXXXX"], "lrlllsc!", 0),  # a spin
    ],
)
def test_faults(board, keys, count):
    [move] = locks(play(modern("TT", board), keys))
    assert faults(GEOMETRY, move) == count


def test_stats_count_clears_and_faults():
    stats = Stats(MODERN)
    for move in locks(play(modern("IIO", [WELL] * 8), INTO_WELL * 2 + "!")):
        stats.add(move)
    assert stats.clears == {(Spin.NONE, 4): 2}
    assert (stats.perfect_clears, stats.longest_combo, stats.finesse_faults) == (1, 1, 6)
    assert Stats(CLASSIC).finesse_faults is None


def hit(drill, waste=""):
    send(drill, waste)
    for action, to_wall in fewest_presses(GEOMETRY, drill.targets[0]):
        drill.send(0, action, True)
        drill.advance(600 * to_wall)
        drill.send(0, action, False)
    return send(drill, "!")


@pytest.fixture
def drill():
    return new_game(Setup.of("finesse", 5))


def test_twenty_clean_placements_win_the_drill(drill):
    for _ in range(20):
        assert not drill.over
        assert drill.players[0].piece.kind == drill.targets[0].kind
        assert drill.players[0].position.grid.rows == ()
        events = hit(drill)
    result = drill.result()
    assert events[-1] is Cue.FINISHED
    assert (result.score, result.pieces, result.over, result.won) == (100, 20, True, True)
    assert (drill.advance(1000), send(drill, "!"), drill.result()) == ([], [], result)


def test_a_fault_is_asked_again_at_once_and_once_more_later(drill):
    first, *rest = drill.targets
    for _ in range(2):
        hit(drill, waste="lr")
        assert (drill.last.on_target, drill.last.faults) == (True, 2)
        assert drill.targets == (first, *rest[:3], first, *rest[3:])
    while not drill.over:
        hit(drill)
    assert (drill.result().pieces, drill.result().score) == (23, 100 * 21 // 23)


def test_the_wrong_place_is_a_miss(drill):
    target = drill.targets[0]
    send(drill, "rr!" if target.x < 4 else "ll!")
    assert (drill.last.on_target, drill.last.clean, drill.targets[0]) == (False, False, target)


def test_the_drill_waits_for_ever_and_has_no_hold(drill):
    assert drill.wait() is None
    assert drill.send(0, Action.HOLD, True) + drill.advance(10**8) == []
