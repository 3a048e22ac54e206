"""Writing to a terminal text that may come from anyone."""

import re
import sys
from contextlib import suppress

# Control codes, line separators, and the marks that turn the direction of writing.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """`text` with a space for each code that a terminal would obey."""
    return _STEERING.sub(" ", text)


def warn(message: object) -> None:
    with suppress(OSError):  # it may lead to a file on the very disk that is full
        print(harmless(str(message)), file=sys.stderr)
