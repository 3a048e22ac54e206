"""What the operating system provides: the window, the clock and sound."""
