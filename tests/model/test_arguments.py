"""A bad argument raises ValueError, names the cause and changes nothing."""

import pytest

from blocks_tk import CLASSIC, MODERN, Handling, Model, placements
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.model.position import opening
from blocks_tk.model.recording import new_game
from tests.model.play import seen

BAD_BOARDS = [
    ("XXXX.XXXXX", "list of rows"),
    (None, "list of rows"),
    (["XXXX"], "width 10"),
    ([5], "width 10"),
    (["XXXX?XXXX."], r"'\?'"),
    (["." * 10] * 41, "41 rows"),
]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": "modern"}, "rules"),
        ({"seed": "7"}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"queue": "TQO"}, "queue"),
        ({"queue": ["T"]}, "queue"),
        ({"handling": (167, 33, 33)}, "handling"),
        ({"rules": CLASSIC, "board": ["." * 10]}, "width 18"),
        *(({"board": board}, cause) for board, cause in BAD_BOARDS),
    ],
)
def test_model(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Model(**{"rules": MODERN} | arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((None, [], "T"), "rules"),
        *(((MODERN, [], kind), "piece") for kind in ("Q", "", "IO", None, ["T"])),
        *(((MODERN, board, "T"), cause) for board, cause in BAD_BOARDS),
    ],
)
def test_placements(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        placements(*arguments)


@pytest.mark.parametrize("value", [-1, 1.5, "33", None, True, 10**9])
@pytest.mark.parametrize("name", ["das", "arr", "soft_drop"])
def test_handling(name, value):
    with pytest.raises(ValueError, match=name):
        Handling(**{name: value})
    with pytest.raises(ValueError, match=name):
        Handling()._replace(**{name: value})


@pytest.mark.parametrize("ms", [-1, 1.5, "5", None])
@pytest.mark.parametrize("mode", MODES)
def test_advance(mode, ms):
    game = new_game(Setup.of(mode))
    with pytest.raises(ValueError, match="milliseconds"):
        game.advance(ms)
    assert game.now == 0


@pytest.mark.parametrize("action", ["left", 0, None, []])
@pytest.mark.parametrize("method", [Model.press, Model.release, Model.tap])
def test_actions(method, action):
    game = Model(MODERN)
    before = seen(game)
    with pytest.raises(ValueError, match="action"):
        method(game, action)
    assert seen(game) == before


@pytest.mark.parametrize(
    ("mode", "options", "cause"),
    [
        ("golf", {}, "golf"),
        ("sprint", {"lines": 41}, "lines=41"),
        ("sprint", {"lines": 40.0}, "lines=40.0"),
        ("sprint", {"level": 1}, "level"),
    ],
)
def test_setup(mode, options, cause):
    with pytest.raises(ValueError, match=cause):
        Setup.of(mode, 0, options)


def test_hold():
    with pytest.raises(ValueError, match="hold"):
        opening(MODERN, hold="IO")
