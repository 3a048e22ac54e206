"""The rules of the game. No clock, no `random`, no I/O: time and chance are inputs."""
