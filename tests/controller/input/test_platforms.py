"""macOS, Windows and Tk 9, by events that are coded as Tk's source for them sends them."""

import re
import subprocess
import sys
import tkinter as tk
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

from blocks_tk import Action
from blocks_tk.controller import launch
from blocks_tk.controller.platform import desktop
from blocks_tk.storage.fumen import Page, decode, encode
from blocks_tk.storage.settings import FULL_SCREEN, MUTED
from tests.importers.tetrio_files import LEAGUE
from tests.player import presses

SHIFT, CONTROL, COMMAND = 1, 4, 8
MAC_CODES = {"f": 3, "h": 4, "z": 6, "c": 8, "v": 9, "w": 13, "y": 16, "m": 46, "space": 49}
MAC_CODES |= {"Meta_L": 55, "Shift_L": 56, "Shift_R": 60, "Left": 123}


def send(window, kind, keysym, code, state=0, time=1):
    """Run the window's own binding, with the fields filled in as Tk would."""
    script = window.canvas.bind(f"<{kind}>")
    fields = {"K": keysym, "k": code, "s": state, "t": time}
    script = re.sub("%(.)", lambda field: f"{{{fields.get(field[1], 0)}}}", script)
    window.root.tk.call("catch", script)
    window.wait(0.003)


def mac(window, kind, keysym, state=0):
    send(
        window, kind, keysym, MAC_CODES[keysym.lower() if len(keysym) == 1 else keysym] << 24, state
    )


def command(window, keysym, state=0):
    """macOS sends no release for a key that goes up under Command."""
    mac(window, "KeyPress", "Meta_L", COMMAND)
    mac(window, "KeyPress", keysym, COMMAND | state)
    if not window.app.closed:
        mac(window, "KeyRelease", "Meta_L")


@pytest.fixture
def open_on(open_window):
    def opener(system, mode=None):
        window = open_window(mode)
        window.app._keyboard._system = system
        return window

    return opener


@pytest.mark.parametrize("key", ["m", "h"])
def test_the_macs_own_shortcuts_do_nothing_in_the_game(open_on, key):
    window = open_on("aqua")
    command(window, key)
    assert window.screen == "Home" and not window.app.prefs[MUTED]


def test_command_w_saves_and_quits(open_on):
    window = open_on("aqua", "zen")
    mac(window, "KeyPress", "space")
    command(window, "w")
    assert window.app.closed
    assert "zen" in open_on("aqua").app.library.saves.saved()


@pytest.mark.parametrize("state", [0, CONTROL])
def test_command_f_is_full_screen(open_on, state):
    window = open_on("aqua")
    command(window, "f", state)
    assert window.app.prefs[FULL_SCREEN]


def test_command_edits_in_practice(open_on):
    window = open_on("aqua", "practice")
    window.root.clipboard_clear()
    window.root.clipboard_append(encode([Page(("XXXX..XXXX",))]))
    heights = []
    for key, state in [("v", 0), ("z", 0), ("y", 0), ("z", 0), ("Z", SHIFT)]:
        command(window, key, state)
        heights.append(len(window.model.position.grid.rows))
    assert (window.screen, heights) == ("Practice", [1, 0, 1, 0, 1])
    command(window, "c")
    assert decode(window.root.clipboard_get())[0].comment.startswith("#Q=")


def test_no_key_stays_stuck_under_command(open_on):
    window = open_on("aqua", "zen")
    mac(window, "KeyPress", "Left")
    command(window, "z")
    assert presses(window) == [Action.LEFT] and not window.model.pressed


def test_the_macs_second_shift_arrives_as_a_release(open_on):
    window = open_on("aqua", "zen")
    mac(window, "KeyPress", "Shift_L", SHIFT)
    mac(window, "KeyRelease", "Shift_R", SHIFT)
    assert presses(window) == [Action.HOLD] * 2
    mac(window, "KeyRelease", "Shift_L", SHIFT)
    mac(window, "KeyRelease", "Shift_R")
    assert not window.model.pressed


def test_the_first_shift_after_command_tab_arrives_as_a_release(open_on):
    window = open_on("aqua", "zen")
    mac(window, "KeyRelease", "Shift_L")  # a true release, of a Shift that went down elsewhere
    assert presses(window) == []
    mac(window, "KeyRelease", "Shift_L", SHIFT)
    assert presses(window) == [Action.HOLD]
    mac(window, "KeyRelease", "Shift_L")
    assert presses(window) == [Action.HOLD] and not window.model.pressed


def test_a_click_on_the_dock_icon_restores_the_window(open_window):
    window = open_window()
    launch.join_macos(window.app)
    window.root.withdraw()
    window.root.tk.call("::tk::mac::ReopenApplication")
    assert window.root.state() == "normal"


def test_a_file_that_is_dropped_on_the_mac_app_opens_over_a_paused_game(open_window, tmp_path):
    window = open_window("zen")
    launch.join_macos(window.app)
    window.root.tk.call("::tk::mac::OpenDocument", tmp_path / "no such.blocks")
    window.until(lambda: window.shows("There is no file"))
    window.root.tk.call("::tk::mac::OpenDocument", LEAGUE)
    window.until(lambda: window.screen == "Rounds")
    window.app.back()
    assert window.screen == "Pause"


def test_windows_has_its_input_method_only_in_a_text_field(open_window, monkeypatch):
    window, windll = open_window(), Mock()
    with monkeypatch.context() as patch:
        patch.setattr(desktop, "windll", windll, raising=False)
        patch.setattr(desktop, "sys", SimpleNamespace(platform="win32"))
        window.app.open("prompt", "Name", "", "", print)
        window.app.back()
    handle = window.root.winfo_id()
    switches = [call.ImmAssociateContextEx(handle, None, flags) for flags in (0x10, 0)]
    assert windll.imm32.method_calls == switches


def test_gravity_and_keys_go_through_tkinters_own_after_and_bind(open_window, monkeypatch):
    after, bind = Mock(wraps=tk.Misc.after), Mock(wraps=tk.Misc.bind)
    monkeypatch.setattr(tk.Misc, "after", lambda *args: after(*args))
    monkeypatch.setattr(tk.Misc, "bind", lambda *args: bind(*args))
    window = open_window("classic")
    assert "<KeyPress>" in [each.args[1] for each in bind.call_args_list]
    assert window.app.alarm._fire in [each.args[2] for each in after.call_args_list]


def test_the_mac_menu_can_close_and_minimise(open_window):
    root, closed = open_window().root, []
    bar = desktop.mac_menu(root, lambda: closed.append(True))
    assert {"apple", "window"} <= set(bar.children)
    root.nametowidget(bar.entrycget("File", "menu")).invoke(0)
    assert closed


def test_on_a_mac_no_default_is_a_key_that_the_system_takes():
    code = """
import blocks_tk.controller.platform.desktop, importlib, sys
sys.platform = "darwin"
from blocks_tk.storage.bindings import DEFAULT_KEYS
print(DEFAULT_KEYS, importlib.reload(blocks_tk.controller.platform.desktop).FULL_SCREEN_KEY)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "'z'" in printed and "ctrl" not in printed and "f11" not in printed


def test_on_windows_two_taps_that_are_read_in_one_tick_are_two_taps(open_on):
    window = open_on("win32", "zen")
    window.wait = lambda _: None  # as when all four events have waited in the queue
    for kind in ("KeyPress", "KeyRelease") * 2:
        send(window, kind, "Left", 37, time=5000)
    assert presses(window) == [Action.LEFT] * 2 and not window.model.pressed


def test_windows_is_made_to_take_a_copied_fumen_at_once(open_window, monkeypatch):
    window, windll = open_window("practice"), Mock()
    with monkeypatch.context() as patch:
        patch.setattr(desktop, "windll", windll, raising=False)
        patch.setattr(desktop, "sys", SimpleNamespace(platform="win32"))
        window.tap("f")
    asked = [call.OpenClipboard(None), call.GetClipboardData(13), call.CloseClipboard()]
    assert windll.user32.method_calls == asked


def test_windows_gives_both_shifts_one_code_and_one_release(open_on, settings):
    settings("[keys.modern]\nhold = shift_l\nrotate_180 = shift_r\n")
    window = open_on("win32", "zen")
    send(window, "KeyPress", "Shift_L", 16)
    send(window, "KeyPress", "Shift_R", 16, SHIFT)
    send(window, "KeyRelease", "Shift_L", 16, SHIFT)
    assert presses(window) == [Action.HOLD, Action.ROTATE_180] and not window.model.pressed


@pytest.mark.parametrize(
    ("across", "upward", "selected"), [(0, -8, 1), (-2, -8, 1), (0, 8, 12), (-8, -3, 0), (8, 0, 0)]
)
def test_tk_9s_trackpad_scrolls_by_distance(open_window, across, upward, selected):
    window = open_window()
    window.tap("s")
    event = SimpleNamespace(delta=across << 16 | upward & 0xFFFF)
    for _ in range(3):
        window.app.mouse._swipe(event)
    assert window.app.screen.selected == 0
    window.app.mouse._swipe(event)
    assert window.app.screen.selected == selected
