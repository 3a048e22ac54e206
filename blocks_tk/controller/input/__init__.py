"""The keyboard, the mouse and gamepads, as events that are alike on every system."""
