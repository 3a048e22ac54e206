"""Keys, the timer loop, the flow of screens, sound and gamepads."""
