"""Matches between computers. It has no Tk, and opens no socket until a room is opened."""
