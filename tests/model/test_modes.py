from itertools import pairwise, product

import pytest

from blocks_tk import Action
from blocks_tk.model.events import Cue
from blocks_tk.model.grid import Grid
from blocks_tk.model.modes import MODES, Setup, Start
from blocks_tk.model.recording import new_game
from blocks_tk.model.scoring import Chain
from tests.model.play import INTO_WELL, WELL, bottom, left, locks, send, stack

TWO_ROWS = "llll!ll!!rr!rrrr!"  # for five Os


def begin(mode, start=None, **options):
    """A game whose countdown is over."""
    game = new_game(Setup.of(mode, 3, options)._replace(start=start or Start()))
    game.advance(-game.players[0].ms)
    return game, game.players[0]


def test_the_modes():
    assert " ".join(MODES) == (
        "classic marathon sprint ultra dig zen retro master custom practice finesse versus duel"
        " online"
    )


@pytest.mark.parametrize("mode", MODES)
def test_every_variant_starts_and_has_its_own_name(mode):
    """The options that are always stated in every mix, and each of the others alone."""
    options = MODES[mode].options
    first = {name: option.values for name, option in options.items() if option.always_stated}
    mixes = [dict(zip(first, values, strict=True)) for values in product(*first.values())]
    mixes += [
        {name: value}
        for name, option in options.items()
        for value in option.values
        if name not in first and value != option.default
    ]
    setups = [Setup.of(mode, 0, mix) for mix in mixes]
    assert len({setup.variant for setup in setups}) == len(setups)
    for setup in setups:
        assert Setup.of_variant(mode, setup.variant) == setup
        game = new_game(setup)
        game.advance(1600)
        assert all(model.piece for model in game.players)


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig", "custom", "versus", "duel"])
def test_a_countdown_ignores_moves_but_charges_a_direction(mode):
    game = new_game(Setup.of(mode))
    model = game.players[0]
    assert (model.ms, model.piece, len(model.previews), game.result().ms) == (-1500, None, 5, 0)
    assert send(game, "!chd") == []
    game.send(0, Action.LEFT, True)
    game.advance(1500 + 4 * 33)
    assert (game.now, model.ms, left(model), model.position.hold) == (1632, 132, 0, "")


@pytest.mark.parametrize(
    ("mode", "lines"), [("sprint", 20), ("sprint", 40), ("sprint", 100), ("marathon", 150)]
)
def test_reaching_the_lines_wins_and_stops_the_clock(mode, lines):
    game, _ = begin(mode, Start(queue="O" * 400), lines=lines)
    for _ in range(lines // 2):
        assert not game.over
        game.advance(7)
        events = send(game, TWO_ROWS)
    game.advance(1000)
    result = game.result()
    assert events[-1] is Cue.FINISHED
    assert (result.won, result.lines, result.pieces) == (True, lines, lines * 5 // 2)
    assert (result.ms, result.keys) == (7 * lines // 2, len(TWO_ROWS) * lines // 2)


@pytest.mark.parametrize(
    ("mode", "options", "level"), [("marathon", {"lines": 0}, 17), ("zen", {}, 1)]
)
def test_endless_modes_go_on_and_only_marathon_speeds_up(mode, options, level):
    game, model = begin(mode, Start(queue="O" * 400), **options)
    send(game, TWO_ROWS * 80)
    assert (model.lines, model.level, game.over) == (160, level, False)


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig", "practice"])
def test_a_top_out_loses(mode):
    game, _ = begin(mode)
    assert send(game, "!" * 30)[-1] is Cue.TOPPED_OUT
    assert (game.over, game.result().won) == (True, False)


def test_ultra_ends_after_exactly_two_minutes():
    game, _ = begin("ultra", Start(queue="O" * 60))
    for _ in range(11):
        game.advance(10_000)
        send(game, TWO_ROWS)
    game.advance(9999)
    assert (game.over, game.wait()) == (False, 1)
    assert game.advance(5000)[-1] == (0, Cue.FINISHED)
    assert (game.result().ms, game.result().won) == (120_000, True)


@pytest.mark.parametrize(
    ("board", "keys"),
    [(["...X......"] * 21, "!"), (["...X......"] * 21, "h"), (["XXXXX....."] * 20, "llll!")],
)
def test_a_top_out_in_zen_only_empties_the_field(board, keys):
    game, model = begin("zen", Start(tuple(board), "OT"))
    assert Cue.TOPPED_OUT in send(game, keys)
    assert (game.over, stack(model), model.piece.kind) == (False, [], "T")
    assert locks(send(game, "!"))[0].before.grid == Grid()


def test_practice_has_gravity_only_if_asked():
    game, model = begin("practice")
    send(game, "d" * 30 + "lr" * 20)
    assert (game.wait(), game.advance(10**8), bottom(model)) == (None, [], 0)
    assert begin("practice", gravity=1)[0].wait() == 1000


def test_a_game_can_begin_from_a_position():
    game, _ = begin("practice", Start((WELL,) * 5, "T", "I", Chain(2, True)))
    [move] = locks(send(game, "h" + INTO_WELL))
    assert (move.held, move.before.hold, move.outcome.clear.points) == (True, "I", 1300)


def grey_rows(model):
    return [row for row in model.rows() if "X" in row]


def sweep(model):
    """Take the player's own blocks away, so that the top hole is open."""
    rows = [row.replace("I", ".") for row in grey_rows(model)]
    model.load(model.position._replace(grid=Grid.parse(model.rules.geometry, rows)))


@pytest.mark.parametrize("rows", [10, 18, 100])
def test_dig_keeps_ten_rows_up_until_all_are_cleared(rows):
    game, model = begin("dig", Start(queue="I" * 200), rows=rows)
    for dug in range(rows):
        send(game, "!")
        sweep(model)
        grey = grey_rows(model)
        assert (len(grey), game.over) == (min(10, rows - dug), False)
        assert all(row.count(".") == 1 for row in grey)
        assert all(upper != lower for upper, lower in pairwise(grey))
        hole = grey[0].index(".")
        send(game, "c" + "l" * (5 - hole) + "r" * (hole - 5) + "!")
        if not game.over:
            sweep(model)
    assert (game.result().won, model.position.tally.dug) == (True, rows)


def test_rows_of_the_players_own_do_not_count_as_dug():
    game, model = begin("dig", Start(queue="O" * 25))
    send(game, TWO_ROWS * 5)
    assert (model.lines, model.position.tally.dug, game.over) == (10, 0, False)
