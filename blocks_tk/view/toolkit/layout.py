"""Where things go in a window of a given size."""

from typing import NamedTuple

WIDTH, HEIGHT = 960, 680  # of the page at a scale of 1
SMALLEST_SCALE = 0.75
_MARGIN = 32


class Box(NamedTuple):
    """A rectangle on the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)


class Layout(NamedTuple):
    scale: float  # pixels to a unit of the page
    origin: tuple[int, int]  # the pixel of the page's top left corner
    page: Box
    body: Box  # between a screen's heading and its footer
    footer: Box


def layout_for(size: tuple[int, int]) -> Layout:
    """The page is as large as fits the window, and centred in it."""
    scale = max(min(size[0] / WIDTH, size[1] / HEIGHT), 0.25)
    origin = round((size[0] - WIDTH * scale) / 2), round((size[1] - HEIGHT * scale) / 2)
    page = Box(0, 0, WIDTH, HEIGHT)
    body = Box(_MARGIN, 88, page.width - 2 * _MARGIN, page.height - 160)
    return Layout(scale, origin, page, body, body._replace(y=body.bottom + 16, height=36))
