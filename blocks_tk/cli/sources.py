"""What a FILE_OR_FUMEN argument stands for."""

import os
from pathlib import Path

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.modes import Setup
from blocks_tk.storage import challenge, fumen, ini, replays
from blocks_tk.storage.fumen import Page
from blocks_tk.storage.game_files import id_of
from blocks_tk.storage.imports import Opened, opened
from blocks_tk.storage.replays import Entry


def read_openable(text: str) -> Entry | list[Page] | Setup | Opened:
    """What `read_source` reads, a TETR.IO file, or a challenge code, also in a text file."""
    if not os.path.exists(text):  # noqa: PTH110
        return challenge.decode(text) if challenge.mentions_challenge(text) else read_source(text)
    data = replays.read_bytes(Path(text))
    if file := opened(data, Path(text)):
        return file
    if not data.startswith(replays.MAGIC) and challenge.mentions_challenge(
        code := ini.decode(data)
    ):
        return challenge.decode(code)
    return read_source(text)


def read_source(text: str) -> Entry | list[Page]:
    """A replay file, a fumen, or a text file that holds a fumen. A replay is not yet verified."""
    if not text:
        raise Refusal(Message("The argument is empty. Give a file's name or a fumen."))
    # Unlike Path.exists, this answers for a fumen too long to be a file's name.
    if not os.path.exists(text):  # noqa: PTH110
        if fumen.mentions_fumen(text):
            return fumen.decode(text)
        shown = text if len(text) <= 200 else text[:200] + "..."
        raise Refusal(
            Message(
                "There is no file {path}, and it is not a fumen (a position code "
                "that starts with v115@).",
                path=shown,
            )
        )
    path = Path(text)
    data = replays.read_bytes(path)
    if not data.startswith(replays.MAGIC):
        content = ini.decode(data)
        if fumen.mentions_fumen(content):
            return fumen.decode(content)
        if data and path.suffix.lower() != replays.EXTENSION:
            raise Refusal(
                Message(
                    "This file holds neither a Blocks replay nor a fumen (a position "
                    "code that starts with v115@)."
                )
            )
    return replays.unpack(data, id_of(path.name))
