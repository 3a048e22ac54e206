"""Blocks, a falling-block game. These names are its whole Python interface."""

from blocks_tk.model.game import Model
from blocks_tk.model.inputs import Action, Handling
from blocks_tk.model.reach import placements
from blocks_tk.model.rulesets import CLASSIC, MODERN, RETRO

__all__ = ["CLASSIC", "MODERN", "RETRO", "Action", "Handling", "Model", "placements"]
