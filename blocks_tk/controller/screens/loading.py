"""Long work in slices, with a progress bar if it takes more than a moment."""

from collections.abc import Callable, Iterator
from time import perf_counter

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.base import BaseScreen
from blocks_tk.i18n import Message, Refusal, _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import Layer
from blocks_tk.view.toolkit.widgets import Button

_FIRST_SLICE, _SLICE = 0.15, 0.04  # seconds


def load(app: App, steps: Iterator[int], total: int, ready: Callable[[], None]) -> None:
    """Run `steps`, which count up to `total`, and then `ready`. A bad replay is told."""
    screen = _Loading(app, steps, total, ready)
    if screen.work(_FIRST_SLICE):
        app.show(screen)


class _Loading(BaseScreen):
    def __init__(
        self, app: App, steps: Iterator[int], total: int, ready: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._steps, self._total, self._ready = steps, max(total, 1), ready
        self._done = 0

    def enter(self) -> None:
        self.app.alarm.set(1)

    def tick(self) -> None:
        if self.work(_SLICE):
            self.app.alarm.set(1)

    def work(self, seconds: float) -> bool:
        """Whether more remains."""
        deadline, problem = perf_counter() + seconds, None
        try:
            for done in self._steps:
                self._done = done
                if perf_counter() > deadline:
                    return True
        except Refusal as refusal:
            problem = refusal.args[0]
        except ValueError:
            problem = Message("This replay has been altered: its inputs do not make a valid game.")
        if self.app.screen is self:
            self.app.back()
        if problem:
            self.app.tell(problem)
        else:
            self._ready()
        return False

    def buttons(self) -> list[Button]:
        return [Button(_("Cancel"), ["escape"], self.app.back)]

    def paint(self, layer: Layer) -> None:
        box = widgets.card(layer, _("Loading the game"), "", 8, 360)
        widgets.progress(layer, box, self._done / self._total)
        widgets.bar(layer, self.buttons(), self.app.cap_of)
