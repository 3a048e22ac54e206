"""The synthesiser, the scores and the meter behind `make_sounds.py`."""
