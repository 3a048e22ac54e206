"""Canvas drawing. It holds no game state."""
