"""The music, in the notation of `score.py`."""

from scripts.sounds.pieces import calm, chip, clash, drive

PIECES = {"calm": calm.PIECE, "drive": drive.PIECE, "clash": clash.PIECE, "chip": chip.PIECE}
