"""The replay viewer's time line."""

from collections.abc import Callable

from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.canvas import HEIGHT, WIDTH, Box
from blocks_tk.view.toolkit.layer import SMALL, Layer
from blocks_tk.view.words import clock

_TRACK = Box(170, HEIGHT - 27, WIDTH - 320, 8)


def draw(layer: Layer, now: int, length: int, speed: float, step: Callable[[int], object]) -> None:
    share, theme = now / length if length else 1, layer.theme
    widgets.progress(layer, _TRACK, share)
    layer.rect(Box(_TRACK.x + _TRACK.width * share - 3, _TRACK.y - 6, 6, 20), theme.text)
    time = f"{clock(now)} / {clock(length)}"
    layer.text(_TRACK.x - 16, _TRACK.middle, time, SMALL, theme.dim, "e", fit=140)
    widgets.stepper(
        layer, Box(_TRACK.right + 16, _TRACK.middle - 16, 110, 32), f"×{speed:g}", step, True
    )


def share_at(x: float, y: float) -> float | None:
    """How far along the time line a point lies, if it is on it."""
    return (x - _TRACK.x) / _TRACK.width if _TRACK.inset(-12, -16).holds(x, y) else None
