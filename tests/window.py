"""The real window, driven from outside as far as the platform allows.

On Linux the keys and clicks are real X events. Elsewhere they are Tk's generated ones.
"""

import itertools
import math
import re
import sys
import time

import pytest

from blocks_tk.controller.app import App
from blocks_tk.controller.launch import begin
from blocks_tk.i18n import use_language
from tests.benchmarks.key_to_pixel import HEIGHT, WIDTH
from tests.display import virtual_screen

ON_X11 = sys.platform.startswith("linux")
x11_only = pytest.mark.skipif(not ON_X11, reason="needs an X server's own keys and windows")
_STATE_BITS = {"Shift_L": 1, "Control_L": 4, "Meta_L": 8}
_ROOTS = []  # Tcl aborts if another thread's garbage collection frees an interpreter


class Window:
    def __init__(
        self, folder, mode=None, *, language="en", seed=1, resume=False, source=None, against=None
    ):
        self.x = virtual_screen() if ON_X11 else None
        if self.x:  # with no window manager, the focus would follow a pointer in the window
            self.x._fake("Motion", 0, WIDTH - 1, HEIGHT - 1)
        self.app = App(folder, None, language, seed, against)
        self.root = self.app.root
        _ROOTS.append(self.root)
        self.errors = []
        self.root.report_callback_exception = lambda _kind, error, _: self.errors.append(error)
        self.canvas = self.app.stage.canvas
        self._times = itertools.count(1)
        self._down, self._clicked = set(), (0, 0)
        begin(self.app, mode, resume, source)
        self.until(self.root.focus_get)

    def close(self):
        if self.root:
            for key in self._down if self.x else ():
                self.x.key(key, False)
            self._sync()
            self.app.quit()
            for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
                self.root.tk.call("after", "cancel", timer)
            self.root.destroy()
            self.root = None
            use_language("en")
            assert not self.errors

    # Time

    def pump(self):
        self._sync()
        self.root.update()
        if self.errors:
            raise self.errors.pop()

    def wait(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() >= end, seconds + 5)

    def until(self, condition, seconds=20):
        end = time.perf_counter() + seconds
        self.pump()
        while not condition():
            assert time.perf_counter() < end, f"gave up waiting; on screen: {self.texts()}"
            time.sleep(0.001)
            self.pump()

    # Input

    def down(self, key):
        self._down.add(key)
        self._send(key, True)

    def up(self, key):
        self._down.discard(key)
        self._send(key, False)
        self.wait(0.003)

    def tap(self, *keys):
        for key in keys:
            self.down(key)
            self.up(key)

    def type(self, text):
        """Into a prompt, over its suggestion, and confirm."""
        self.tap(*({" ": "space", ",": "comma", "-": "minus"}.get(c, c) for c in text), "Return")

    def chord(self, *keys):
        """Hold all but the last key while that one is tapped."""
        for key in keys:
            self.down(key)
        for key in reversed(keys):
            self.up(key)

    def shortcut(self, *keys):
        """These keys under Command on a Mac, and under Ctrl elsewhere."""
        self.chord("Meta_L" if sys.platform == "darwin" else "Control_L", *keys)

    def click(self, text, times=1):
        """Click the topmost item that shows `text`."""
        item = [i for i in self.items("text") if self.canvas.itemcget(i, "text") == text][-1]
        left, top, right, bottom = self.canvas.bbox(item)
        pixel = (left + right) // 2, (top + bottom) // 2
        if math.dist(pixel, self._clicked) < 10:
            self.wait(0.55)  # or Tk would take it for the second half of a double click
        self._clicked = pixel
        for _ in range(times):
            self.drag(pixel)

    def drag(self, *pixels):
        """Press at the first pixel of the window, and let go at the last."""
        for index, (x, y) in enumerate(pixels):
            self._point(x, y, held=index > 0)
            if index == 0:
                self._button(x, y, True)
        self._button(x, y, False)

    # What is drawn

    @property
    def screen(self):
        """The name of its class; variants count as what they are variants of."""
        return re.sub("^(AnyKey|Console|Coached)|Screen$", "", type(self.app.screen).__name__)

    @property
    def game(self):
        return self.area.game

    @property
    def area(self):
        return next(s for s in reversed(self.app.screens) if hasattr(s, "area")).area

    @property
    def model(self):
        return self.game.players[0]

    def games(self, where="1"):
        """The current player's, newest first."""
        return self.app.library.index.games(where)

    def flush(self):
        """Wait until all is on the disk."""
        self.app.library.disk.writer.flush()

    def reach(self, screen):
        self.until(lambda: self.screen == screen)
        return self

    def items(self, kind):
        return [item for item in self.canvas.find_all() if self.canvas.type(item) == kind]

    def texts(self):
        return [text for i in self.items("text") if (text := self.canvas.itemcget(i, "text"))]

    def shows(self, text):
        """Lines of a paragraph count as one text, and a label may be set in capitals."""
        shown = "".join("".join(self.texts()).split())
        return any("".join(each.split()) in shown for each in (text, text.upper()))

    def cell_pixel(self, x, y, player=0):
        field = self.area.view.panels[player].field
        across, down = (
            field.box.x + (x + 0.5) * field.cell,
            field.box.bottom - (y + 0.5) * field.cell,
        )
        return self.app.stage.pixel(across, down)

    def colour_at(self, x, y):
        """On the X server's screen; elsewhere, of the topmost rectangle."""
        if self.x:
            self.pump()
            at = (self.canvas.winfo_rooty() + y) * WIDTH + self.canvas.winfo_rootx() + x
            return f"#{self.x.pixels[at] & 0xFFFFFF:06x}"
        for item in reversed(self.canvas.find_overlapping(x, y, x, y)):
            if self.canvas.type(item) == "rectangle" and self.canvas.itemcget(item, "fill"):
                return self.canvas.itemcget(item, "fill")
        return self.canvas["background"]

    def picture(self):
        """The window's pixels, as a Pillow image."""
        from PIL import Image

        self.pump()
        whole = Image.frombytes(
            "RGB", (WIDTH, len(self.x.pixels) // WIDTH), self.x.pixels.tobytes(), "raw", "BGRX"
        )
        x, y = self.canvas.winfo_rootx(), self.canvas.winfo_rooty()
        return whole.crop((x, y, x + self.canvas.winfo_width(), y + self.canvas.winfo_height()))

    def resize(self, width, height):
        if not self.x:  # a real desktop may be too small
            width, height = map(min, (width, height), self.root.maxsize())
        self.root.geometry(f"{width}x{height}+0+0")
        self.until(lambda: abs(self.canvas.winfo_width() - width) < 40)
        self.wait(0.1)

    def _sync(self):
        if self.x:
            self.x.x11.XSync(self.x.display, 0)

    def _send(self, key, down):
        if self.x:
            self.x.key(key, down)
        else:
            kind = "KeyPress" if down else "KeyRelease"
            state = sum(bit for name, bit in _STATE_BITS.items() if name in self._down - {key})
            self.canvas.event_generate(f"<{kind}-{key}>", time=next(self._times), state=state)
        self.pump()

    def _point(self, x, y, held):
        if self.x:
            self.x._fake("Motion", 0, self.canvas.winfo_rootx() + x, self.canvas.winfo_rooty() + y)
        else:
            self.canvas.event_generate("<B1-Motion>" if held else "<Motion>", x=x, y=y)
        self.pump()

    def _button(self, x, y, down):
        if self.x:
            self.x._fake("Button", 1, down)
        else:
            self.canvas.event_generate("<Button-1>" if down else "<ButtonRelease-1>", x=x, y=y)
        self.pump()
