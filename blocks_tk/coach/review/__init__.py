"""The review: it compares each move of a game with the bot's, and says why they differ."""

SCALE = 3
"""Raise it when grades can no longer be compared with stored ones. Those are then made again."""
