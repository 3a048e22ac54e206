"""The window, and what each platform needs done to it."""

import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

from blocks_tk.assets import asset
from blocks_tk.i18n import _
from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.layout import HEIGHT, SMALLEST_SCALE, WIDTH

if sys.platform == "win32":
    from ctypes import windll

FULL_SCREEN_KEY = "command_f" if sys.platform == "darwin" else "f11"  # macOS keeps F11 for itself
_OPENING_WIDTH = 1100  # in the units of the page
_TITLE_AND_TASK_BARS = 100
_ERROR_ICON, _UNICODE_TEXT, _DEFAULT_CONTEXT = 0x10, 13, 0x10  # as Windows numbers them


def window_system(widget: tk.Misc) -> str:
    """`x11`, `win32` or `aqua`."""
    return str(widget.tk.call("tk", "windowingsystem"))


class Window:
    """The Tk window with its Canvas."""

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        allow_input_method(root, False)
        root.minsize(int(WIDTH * SMALLEST_SCALE), int(HEIGHT * SMALLEST_SCALE))
        if sys.platform != "darwin":  # there, this would replace the bundle's sharper icon
            files = (asset("icons", f"blocks-{size}.png") for size in (64, 32))
            root.iconphoto(True, *(tk.PhotoImage(master=root, file=file) for file in files))
        self.stage = Stage(root)

    def restore(self, width: int, height: int, full_screen: bool) -> None:
        """Centre the window at its last size, or else at one that suits the screen."""
        across, down = self.root.winfo_screenwidth(), self.root.winfo_screenheight()
        if not (0 < width <= across and 0 < height <= down):
            room = min(across / _OPENING_WIDTH, (down - _TITLE_AND_TASK_BARS) / HEIGHT)
            scale = min(room, max(1, 0.75 * down / HEIGHT))
            width, height = round(_OPENING_WIDTH * scale), round(HEIGHT * scale)
        least_width, least_height = self.root.minsize()
        self.size = width, height = max(width, least_width), max(height, least_height)
        # Tk counts monitors that stand side by side as one screen; stay on the first.
        left = (min(across, max(down * 16 // 9, width)) - width) // 2
        self.root.geometry(f"{width}x{height}+{max(left, 0)}+{max((down - height) // 3, 0)}")
        self.set_full_screen(full_screen)
        self.stage.canvas.focus_force()

    @property
    def full_screen(self) -> bool:
        return bool(int(self.root.attributes("-fullscreen")))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self.full_screen:
            self.root.attributes("-fullscreen", wanted)


def allow_input_method(root: tk.Tk, allowed: bool) -> None:
    """Switch input methods on for a text field. Elsewhere they would swallow the letter keys."""
    root.tk.call("tk", "useinputmethods", allowed)
    if sys.platform == "win32":  # there the keys of every widget go to its toplevel's handle
        windll.imm32.ImmAssociateContextEx(root.winfo_id(), None, _DEFAULT_CONTEXT * allowed)


def alert(text: str) -> None:
    """Show a message in a box of its own, for a player who has no terminal to read it in."""
    if sys.platform == "win32":  # this works even where the trouble is with Tk
        windll.user32.MessageBoxW(None, text, _("Blocks"), _ERROR_ICON)
    else:
        with suppress(tk.TclError):  # with no display there is nowhere to show it
            root = tk.Tk(className="Blocks")
            root.withdraw()
            root.tk.call("tk_messageBox", "-icon", "error", "-title", _("Blocks"), "-message", text)
            root.destroy()


def copy_text(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)
    if sys.platform == "win32":  # Tk hands the text over only when asked, so it would die with us
        if windll.user32.OpenClipboard(None):
            windll.user32.GetClipboardData(_UNICODE_TEXT)
            windll.user32.CloseClipboard()


def pasted_text(root: tk.Tk) -> str:
    """The text on the clipboard, or "" if it holds none."""
    try:
        return root.clipboard_get()
    except tk.TclError:
        return ""


def close_dialogs(root: tk.Tk, parent: str = ".") -> None:
    """Close Tk's own file dialogs and their questions on X11, or the loop would wait for them."""
    call = root.tk.call
    for child in root.tk.splitlist(call("winfo", "children", parent)):
        if call("winfo", "class", child) in ("TkFDialog", "Dialog"):
            close_dialogs(root, child)
            root.tk.eval(call("wm", "protocol", child, "WM_DELETE_WINDOW"))


def mac_menu(root: tk.Tk, close: Callable[[], None]) -> tk.Menu:
    """The menu bar. macOS fills `apple` and `window` itself, and so takes Command-H, -Q and -M."""
    bar = tk.Menu(root)
    bar.add_cascade(menu=tk.Menu(bar, name="apple"))
    file = tk.Menu(bar, tearoff=False)
    # An accelerator is only a label. `Keyboard` answers the keys.
    file.add_command(label=_("Close the window"), accelerator="Command-W", command=close)
    bar.add_cascade(label=_("File"), menu=file)
    bar.add_cascade(label=_("Window"), menu=tk.Menu(bar, name="window"))
    return bar
