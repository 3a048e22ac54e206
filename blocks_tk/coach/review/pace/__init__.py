"""Where a game's time went, and the habits that cost it. Nothing here searches."""
