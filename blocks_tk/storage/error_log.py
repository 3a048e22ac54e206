"""`errors.log`, which keeps the tracebacks that a player never sees."""

import time
from pathlib import Path
from traceback import format_exception

from blocks_tk.about import VERSION

_LOG_LIMIT = 2**20


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Add to the log at once. Returns its path, or None if it cannot be written."""
    path, text = folder / "errors.log", "".join(format_exception(error))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size > _LOG_LIMIT:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Blocks {VERSION}\n{text}\n")
    except OSError:
        return None
    return path
