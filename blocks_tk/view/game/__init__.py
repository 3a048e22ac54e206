"""A game in play: the field, the panels beside it, and the effects."""
