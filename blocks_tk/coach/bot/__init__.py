"""The bot: it chooses a move from what a player could see, and makes it by pressing keys."""

import os

# NumPy reads this as it loads. Our matrices are small, and a second thread takes the window's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
