"""Messages that wait their turn in a corner of the window."""

from collections import deque

from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.i18n import Message
from blocks_tk.view.toolkit.layer import SMALL, Layer
from blocks_tk.view.toolkit.layout import Box

_BASE_MS, _MS_PER_CHARACTER = 2000, 50


class Toasts:
    layer: Layer  # the app makes it, above each screen

    def __init__(self) -> None:
        self._waiting: deque[Message] = deque()
        self._until: int | None = None
        self._answer: Message | None = None  # the last that `replace` was given

    @property
    def text(self) -> str:
        return str(self._waiting[0]) if self._waiting else ""

    def add(self, message: Message) -> None:
        if message not in self._waiting:
            self._waiting.append(message)

    def replace(self, message: Message) -> None:
        """Show it now, in place of the one that is showing."""
        if self._until is not None:
            self._dismiss()
        self._waiting.appendleft(message)
        self._answer = message

    def drop_answer(self) -> None:
        """Dismiss the answer to something that the player did on a screen that has gone."""
        if self._waiting and self._waiting[0] is self._answer:
            self._dismiss()

    def draw(self) -> None:
        if self._until is not None and now_ms() >= self._until:
            self._dismiss()
        with self.layer as layer:
            if text := self.text:
                self._until = self._until or now_ms() + _BASE_MS + _MS_PER_CHARACTER * len(text)
                window, foot = layer.layout.window, layer.layout.footer.y - 8
                width = min(max(window.width / 2 - 300, 190), 300)  # clear of the field
                height = layer.height(text, width - 28, SMALL) + 20
                box = Box(window.x + 14, foot - height, width, height)
                layer.plate(box, layer.theme.raised, layer.theme.warn, radius=8)
                layer.paragraph(box.inset(14, 10), text, SMALL)
                layer.hotspot(box, self._close)

    def _close(self) -> None:
        self._dismiss()
        self.draw()

    def _dismiss(self) -> None:
        self._waiting.popleft()
        self._until = None
