"""What a FILE_OR_FUMEN argument stands for."""

import os
from pathlib import Path

from blocks_tk.i18n import Message, Refusal
from blocks_tk.storage import fumen, ini, replays
from blocks_tk.storage.fumen import Page
from blocks_tk.storage.game_files import id_of
from blocks_tk.storage.replays import Entry


def read_source(text: str) -> Entry | list[Page]:
    """A replay file, a fumen, or a text file that holds a fumen. A replay is not yet verified."""
    # Unlike Path.exists, this answers for a fumen too long to be a file's name.
    if not os.path.exists(text):  # noqa: PTH110
        if fumen.mentions_fumen(text):
            return fumen.decode(text)
        shown = text if len(text) <= 200 else text[:200] + "..."
        raise Refusal(Message("There is no file {path}, and it is not a fumen.", path=shown))
    path = Path(text)
    data = replays.read_bytes(path)
    if not data.startswith(replays.MAGIC):
        content = ini.decode(data)
        if fumen.mentions_fumen(content):
            return fumen.decode(content)
        if data and path.suffix.lower() != replays.EXTENSION:
            raise Refusal(Message("This file holds neither a Blocks replay nor a fumen."))
    return replays.unpack(data, id_of(path.name))
