"""Lessons, puzzles, openers and the player's own mistakes. The content is in `resources/`."""
