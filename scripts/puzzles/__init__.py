"""Makes the puzzles from our bots' games, and proves them by search."""
