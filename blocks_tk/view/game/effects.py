"""Whatever is drawn for a while and then goes. Effects never change the game."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from blocks_tk.view.toolkit.canvas import Stage
from blocks_tk.view.toolkit.layer import Layer


class Effect(NamedTuple):
    ms: int  # how long it lasts
    paint: Callable[[Layer, float], None]  # is given its progress, from 0 to 1
    moves: bool = True  # one that stands still is painted only once


class Effects:
    """The effects that are running, all on one clock."""

    def __init__(self, stage: Stage) -> None:
        self.now = 0  # in milliseconds; whoever draws the game sets it
        self._stage, self._level = stage, Layer(stage)
        self._running: dict[Hashable, tuple[Effect, int, Layer]] = {}
        self._unpainted: set[Hashable] = set()

    @property
    def animating(self) -> bool:
        return any(effect.moves for effect, _, _ in self._running.values())

    def start(self, slot: Hashable, effect: Effect) -> None:
        """It replaces the effect that is running in the same slot."""
        layer = self._running[slot][2] if slot in self._running else Layer(self._stage, self._level)
        self._running[slot] = effect, self.now, layer
        self._unpainted.add(slot)

    def draw(self) -> None:
        for slot, (effect, start, layer) in list(self._running.items()):
            progress = (self.now - start) / effect.ms
            if progress >= 1 or effect.moves or slot in self._unpainted:
                with layer:
                    if progress < 1:
                        effect.paint(layer, progress)
                    else:
                        del self._running[slot]
                self._stage.flush()
        self._unpainted.clear()
