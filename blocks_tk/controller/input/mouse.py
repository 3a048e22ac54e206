"""The mouse: clicks and hovers go to the hotspots that the top screen drew."""

import tkinter as tk
from contextlib import suppress
from functools import partial
from struct import pack, unpack
from typing import TYPE_CHECKING

from blocks_tk.controller.platform.timing import now_ms
from blocks_tk.view.toolkit.layer import Hotspot

if TYPE_CHECKING:
    from blocks_tk.controller.app import App

_SCROLL_GAP_MS = 60
_PIXELS_A_STEP = 30  # of a trackpad's travel
_SHIFT = 1  # a bit of an event's state


class Mouse:
    def __init__(self, app: "App") -> None:
        self._app, self._canvas = app, app.stage.canvas
        self._over: object = None
        self._scrolled_at = self._travel = 0
        self._pressed_on: object = None
        self._canvas.bind("<Button-1>", self._click)
        self._canvas.bind("<Double-Button-1>", self._click_again)
        self._canvas.bind("<B1-Motion>", self._drag)
        self._canvas.bind("<Motion>", self._move)
        for wheel in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            self._canvas.bind(wheel, self._turn_wheel)
        with suppress(tk.TclError):  # before Tk 9, a trackpad sends the wheel's events
            self._canvas.bind("<TouchpadScroll>", self._swipe)

    def _under(self, event: "tk.Event[tk.Canvas]") -> list[Hotspot]:
        """Topmost first."""
        app = self._app
        point = app.stage.point(event.x, event.y)
        hotspots = [] if app.closed else [*app.screen.layer.hotspots, *app.toast_layer.hotspots]
        return [spot for spot in reversed(hotspots) if spot.box.holds(*point)]

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        app, spots = self._app, self._under(event)
        self._canvas.focus_force()
        self._pressed_on = app.screen
        if hover := next((spot.hover for spot in spots if spot.hover), None):
            hover()
        click = next((spot.click for spot in spots if spot.click), None)
        app.act(click or partial(app.screen.drag, *app.stage.point(event.x, event.y), True))
        if not app.closed:
            app.toasts.draw(app.toast_layer)

    def _click_again(self, event: "tk.Event[tk.Canvas]") -> None:
        """The second half of a double click is not meant for a screen that the first opened."""
        if not self._app.closed and self._app.screen is self._pressed_on:
            self._click(event)

    def _drag(self, event: "tk.Event[tk.Canvas]") -> None:
        app = self._app
        if not app.closed and app.screen is self._pressed_on:
            app.act(partial(app.screen.drag, *app.stage.point(event.x, event.y), False))

    def _move(self, event: "tk.Event[tk.Canvas]") -> None:
        spots = self._under(event)
        if (over := [spot.box for spot in spots]) != self._over:
            self._over = over
            self._canvas.configure(cursor="hand2" if any(spot.click for spot in spots) else "")
            if hover := next((spot.hover for spot in spots if spot.hover), None):
                self._app.act(hover)

    def _turn_wheel(self, event: "tk.Event[tk.Canvas]") -> None:
        upward = {4: 1, 5: -1}.get(event.num, event.delta)
        sideways = int(event.state) & _SHIFT  # every system reports it as if Shift were down
        if upward and not sideways:
            self._scroll(-1 if upward > 0 else 1)

    def _swipe(self, event: "tk.Event[tk.Canvas]") -> None:
        """The delta packs two signed 16-bit distances: across, then upward."""
        across, upward = unpack(">hh", pack(">I", event.delta & 0xFFFFFFFF))
        self._travel += upward if abs(upward) > abs(across) else 0
        if abs(self._travel) >= _PIXELS_A_STEP:
            self._scroll(-1 if self._travel > 0 else 1)
            self._travel = 0

    def _scroll(self, direction: int) -> None:
        # A trackpad sends many small events for one flick.
        if not self._app.closed and now_ms() - self._scrolled_at >= _SCROLL_GAP_MS:
            self._scrolled_at = now_ms()
            self._app.act(partial(self._app.screen.scroll, direction))
