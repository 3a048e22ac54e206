"""A gamepad with no hardware, attached to the SDL that pygame has loaded in this process."""

import ctypes
from functools import cache
from pathlib import Path

from blocks_tk.controller.platform import sdl

_BUTTONS = {"a": 0, "b": 1, "x": 2, "y": 3, "back": 4, "start": 6, "lb": 9, "rb": 10}
_BUTTONS |= {"up": 11, "down": 12, "left": 13, "right": 14}
_TRIGGERS = {"lt": 4, "rt": 5}


@cache
def _library():
    import pygame

    package = Path(pygame.__file__).parent
    places = ("../pygame_ce.libs/libSDL2-2*", ".dylibs/libSDL2-2*", "SDL2.dll")
    library = ctypes.CDLL(str(next(path for place in places for path in package.glob(place))))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class VirtualPad:
    """Make one after `Sound.start`.

    SDL samples it at each `Gamepads.poll`, so let a poll pass between a press and its release.
    With `known=False` SDL has no mapping for it, and it has a hat.
    """

    def __init__(self, known=True):
        assert sdl.ready.wait(20), "SDL was not loaded: call Sound.start first"
        import pygame

        pygame.joystick.init()
        self._sdl = _library()
        index = self._sdl.SDL_JoystickAttachVirtual(int(known), 6, 15, int(not known))
        assert index >= 0, pygame.get_error()
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))

    def set(self, button, down):
        if button in _TRIGGERS:
            self.set_axis(_TRIGGERS[button], 1 if down else -1)
        else:
            self.set_number(_BUTTONS[button], down)

    def set_number(self, number, down):
        assert self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, int(down)) == 0

    def set_axis(self, axis, value):
        """`value` is from -1 to 1."""
        assert self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, int(value * 32_767)) == 0

    def set_hat(self, bits):
        """1 is up, 2 right, 4 down and 8 left."""
        assert self._sdl.SDL_JoystickSetVirtualHat(self._handle, 0, bits) == 0

    def unplug(self):
        """Does nothing the second time."""
        if self._handle:
            instance = self._sdl.SDL_JoystickInstanceID(self._handle)
            indexes = range(self._sdl.SDL_NumJoysticks())
            instances = [self._sdl.SDL_JoystickGetDeviceInstanceID(index) for index in indexes]
            self._sdl.SDL_JoystickClose(self._handle)
            self._handle = None
            assert self._sdl.SDL_JoystickDetachVirtual(instances.index(instance)) == 0
