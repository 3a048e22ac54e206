"""Keys on keyboard layouts other than the US one."""

import subprocess

import pytest

from blocks_tk import Action
from blocks_tk.controller.input.keyboard import name_of
from blocks_tk.model.inputs import code_of
from blocks_tk.model.recording import read_log
from tests import needs
from tests.player import presses
from tests.window import x11_only

SHIFT, RIGHT_SHIFT = 50, 62  # X11's key codes
# The codes of the keys that a player would take for the comma, the full stop and the slash.
PUNCTUATION = {
    "us": (59, 60, 61),
    "us -variant dvorak": (25, 26, 34),
    "us -variant colemak": (59, 60, 61),
    "fr": (58, 59, 60),
    "be": (58, 59, 60),
    "fr -variant bepo": (42, 55, 18),
    "de": (59, 60, 61),
    "es": (59, 60, 61),
    "ru": (59, 60, 61),
    "tr -variant f": (61, 60, 20),
}


@pytest.fixture
def use_layout():
    needs.on_linux("setxkbmap")
    used = []

    def use(window, layout):
        used.append(layout)
        subprocess.run(["setxkbmap", *layout.split()], check=True)
        window.wait(0.1)

    yield use
    if used:
        subprocess.run(["setxkbmap", "us", "-variant", ""], check=True)


def chord(window, *codes):
    for code, down in [*((code, True) for code in codes), *((code, False) for code in codes[::-1])]:
        window.x._fake("Key", code, down)
        window.wait(0.005)


@x11_only
def test_a_russian_layout_plays_by_position(open_window, use_layout):
    window = open_window("zen")
    use_layout(window, "ru")
    chord(window, 52)  # Z on a US keyboard
    assert presses(window) == [Action.ROTATE_CCW]


@x11_only
@pytest.mark.parametrize("layout", PUNCTUATION)
def test_the_second_player_has_every_key(open_window, use_layout, layout):
    window = open_window("duel")
    use_layout(window, layout)
    for code in (*PUNCTUATION[layout], RIGHT_SHIFT):
        chord(window, code)
    log = read_log(window.app.screen.recording.replay())
    wanted = [Action.ROTATE_180, Action.ROTATE_CCW, Action.HOLD, Action.HOLD]
    assert [each[1:] for each in log if each.code % 2] == [(1, code_of(a, True)) for a in wanted]


@x11_only
def test_azertys_full_stop_steps_a_replay_forwards_with_or_without_shift(open_window, use_layout):
    window = open_window("zen")
    window.tap("space", "space", "space", "Escape", "e", "w", "space", "Left")
    use_layout(window, "fr")
    playback, pieces = window.app.screen.playback, []
    for codes in ([59], [SHIFT, 59], [58]):
        chord(window, *codes)
        pieces.append(playback.game.result().pieces)
    assert pieces == [1, 2, 1]


@pytest.mark.parametrize(
    ("system", "keysym", "code", "name"),
    [
        ("x11", "Z", 52, "z"),
        ("x11", "w", 52, "w"),  # French: a letter goes by its label
        ("x11", "less", 59, "comma"),
        ("x11", "comma", 25, "comma"),  # Dvorak
        ("x11", "period", 61, "slash"),  # Russian
        ("x11", "KP_Left", 83, "kp_4"),
        ("x11", "ISO_Left_Tab", 23, "tab"),
        ("win32", "??", 67, "c"),
        ("win32", "Cyrillic_ya", 90, "z"),
        ("win32", "4", 100, "kp_4"),
        ("win32", "period", 110, "kp_decimal"),
        ("win32", "Shift_R", 16, "shift_r"),
        ("aqua", "Cyrillic_che", 7, "x"),
        ("aqua", "question", 44, "slash"),
        ("aqua", "space", 49, "space"),
    ],
)
def test_key_names(system, keysym, code, name):
    assert name_of(system, keysym, code) == name


@pytest.mark.parametrize("system", ["x11", "aqua"])
@pytest.mark.parametrize(
    ("plain", "shifted", "codes", "name"),
    [
        ("'", '"', (24, 12), "apostrophe"),  # Dvorak
        (",", "<", (25, 13), "comma"),
        (".", ">", (26, 14), "period"),
        (";", ":", (52, 6), "semicolon"),
        ("/", "?", (34, 33), "slash"),
        ("-", "_", (48, 39), "minus"),
        (";", ".", (59, 43), "period"),  # AZERTY
        (",", ";", (59, 43), "comma"),  # German
        ("7", "/", (16, 26), "7"),
        ("я", "Я", (52, 6), "z"),  # Russian
    ],
)
def test_tk_9_gives_a_key_as_it_is_typed(system, plain, shifted, codes, name):
    code = codes[system == "aqua"]
    assert (name_of(system, plain, code), name_of(system, shifted, code, True)) == (name, name)
