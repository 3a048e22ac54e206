"""Count the bags on which each opener can be built, and write that into its file.

With `--check` it writes nothing, and fails if a figure in the file is wrong.
"""

import json
import sys
from pathlib import Path

from blocks_tk.training.openers import book, search

PATH = Path(__file__).parent.parent / "resources/training/openers.json"


def main() -> int:
    stored = json.loads(PATH.read_bytes())
    counted = []
    for data, opener in zip(stored, book.built_in(), strict=True):
        first = sum(search.first_bags(opener.forms))
        two = sum(search.second_bags(opener.forms)) if len(opener.forms[0]) > 1 else None
        counted.append({**data, "first_bags": first, "second_bags": two})
        later = "" if two is None else f", second bag {two / search.SAMPLE:.1%}"
        print(f"{opener.id}: first bag {first} of {search.BAGS} ({first / search.BAGS:.2%}){later}")
    if "--check" in sys.argv:
        return int(counted != stored)
    PATH.write_text(json.dumps(counted, indent=1) + "\n", encoding="utf-8", newline="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
