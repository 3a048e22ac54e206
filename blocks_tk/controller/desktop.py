"""The window, and what each platform needs done to it."""

import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

from blocks_tk.assets import asset
from blocks_tk.i18n import Message, Refusal
from blocks_tk.view.stage import HEIGHT, SMALLEST_SCALE, WIDTH

_TITLE_AND_TASK_BARS = 100


def open_window() -> tk.Tk:
    _prepare_windows()
    try:
        root = tk.Tk(className="Blocks")
    except tk.TclError as error:
        raise Refusal(
            Message(
                "Blocks cannot open its window ({cause}). Start it from a desktop session.",
                cause=str(error).partition("\n")[0],
            )
        ) from error
    root.tk.call("tk", "useinputmethods", 0)  # an input method would swallow the letter keys
    root.minsize(int(WIDTH * SMALLEST_SCALE), int(HEIGHT * SMALLEST_SCALE))
    if sys.platform != "darwin":  # there, this would replace the bundle's sharper icon
        icons = [
            tk.PhotoImage(master=root, file=asset("icons", f"blocks-{n}.png")) for n in (64, 32)
        ]
        root.iconphoto(True, *icons)
    return root


def place(root: tk.Tk, remembered: tuple[int, int]) -> tuple[int, int]:
    """Centre the window at its last size, or at one that suits the screen; returns the size."""
    across, down = root.winfo_screenwidth(), root.winfo_screenheight()
    width, height = remembered
    if not (0 < width <= across and 0 < height <= down):
        room = min(across / WIDTH, (down - _TITLE_AND_TASK_BARS) / HEIGHT)
        scale = min(room, max(1, 0.75 * down / HEIGHT))
        width, height = round(WIDTH * scale), round(HEIGHT * scale)
    least_width, least_height = root.minsize()
    width, height = max(width, least_width), max(height, least_height)
    # Tk counts monitors that stand side by side as one screen; stay on the first.
    left = (min(across, max(down * 16 // 9, width)) - width) // 2
    root.geometry(f"{width}x{height}+{max(left, 0)}+{max((down - height) // 3, 0)}")
    return width, height


def close_dialogs(root: tk.Tk) -> None:
    """On X11 a file dialog is a window of Tk's own, and the loop cannot end while it waits."""
    for child in root.tk.splitlist(root.tk.call("winfo", "children", ".")):
        if root.tk.call("winfo", "class", child) == "TkFDialog":
            root.tk.eval(root.tk.call("wm", "protocol", child, "WM_DELETE_WINDOW"))


def add_mac_menu(
    root: tk.Tk, close: Callable[[], None], settings: Callable[[], None], about: Callable[[], None]
) -> None:
    """Without these, Command-Q would end the program unsaved."""
    if root.tk.call("tk", "windowingsystem") == "aqua":
        root.createcommand("::tk::mac::Quit", close)
        root.createcommand("::tk::mac::ShowPreferences", settings)
        root.createcommand("tkAboutDialog", about)
        bar = tk.Menu(root)
        bar.add_cascade(menu=tk.Menu(bar, name="apple"))
        root.configure(menu=bar)


def _prepare_windows() -> None:
    """Sharp on HiDPI, no input method, 1 ms timers. All of it must precede the first window."""
    if sys.platform == "win32":
        import atexit
        from ctypes import windll

        with suppress(OSError, AttributeError):
            windll.shcore.SetProcessDpiAwareness(1)
        windll.imm32.ImmDisableIME(0)
        windll.winmm.timeBeginPeriod(1)
        atexit.register(windll.winmm.timeEndPeriod, 1)
