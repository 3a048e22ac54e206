"""The review: it compares each move of a game with the bot's, and says why they differ."""
