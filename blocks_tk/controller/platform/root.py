"""Starting Tk. This imports little, so that the rest of the game can load meanwhile."""

import _tkinter
import atexit
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from blocks_tk.i18n import N_, Refusal

with suppress(ImportError):  # A Python for Linux may be built without it.
    import ctypes


def new_root(meanwhile: Callable[[], object] = lambda: None) -> tk.Tk:
    """`meanwhile` runs in a thread during the wait. Raises Refusal where there is no display."""
    _prepare_windows()
    try:
        root = tk.Tk(className="Blocks", useTk=False)
        (other := Thread(target=meanwhile)).start()
        if sys.platform == "linux":
            # `loadtk` would make this call too, but would stop all other threads while it lasts.
            with suppress(NameError, AttributeError, OSError):  # Some Pythons have Tk built in.
                ctypes.CDLL(_tkinter.__file__).Tk_Init(ctypes.c_void_p(root.tk.interpaddr()))
                root.tk.eval("catch {font metrics TkDefaultFont}")  # The first font is slow too.
        other.join()
        root.loadtk()
    except tk.TclError as error:
        text = N_("Blocks cannot open its window ({cause}). Start it from a desktop session.")
        raise Refusal(text, cause=str(error).partition("\n")[0]) from error
    return root


def _prepare_windows() -> None:
    """Ask Windows for sharp HiDPI and 1 ms timers, before the first window."""
    if sys.platform == "win32":
        with suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
        ctypes.windll.winmm.timeBeginPeriod(1)
        atexit.register(ctypes.windll.winmm.timeEndPeriod, 1)
