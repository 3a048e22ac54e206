"""`python -m blocks_tk`, and the entry point of the bundles."""

import sys

from blocks_tk.cli import main

if __name__ == "__main__":
    sys.exit(main())
