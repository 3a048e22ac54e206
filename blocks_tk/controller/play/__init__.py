"""The parts that a screen with a game on it is made of."""
