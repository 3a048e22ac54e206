"""How the rivals of `coach/roster.py` play."""
