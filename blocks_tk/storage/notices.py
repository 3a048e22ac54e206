"""What the player is told about trouble with the data folder: each kind once."""

from collections import deque
from pathlib import Path

from blocks_tk.i18n import Message
from blocks_tk.storage.files import cause_of


class Notices:
    """Any thread may add to it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._told: dict[str, Message] = {}
        self._waiting: deque[Message] = deque()

    def drain(self) -> list[Message]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def tell(self, message: Message) -> None:
        if self._told.setdefault(message.text, message) is message:
            self._waiting.append(message)

    def unwritable(self, error: OSError) -> None:
        message = Message(
            "Cannot save in {folder} ({cause}). You can still play. To keep your games, "
            "make room, allow writing there, or choose another folder with --data-dir.",
            folder=self._folder,
            cause=cause_of(error),
        )
        self.tell(message)

    def game_set_aside(self, path: Path) -> None:
        self.tell(Message("The file of a game was damaged. It is kept as {path}.", path=path))

    def save_left(self, path: Path, reason: object) -> None:
        self.tell(Message("{path} was left as it is. {reason}", path=path, reason=reason))

    def records_set_aside(self, path: Path) -> None:
        message = Message(
            "The records were damaged and are being rebuilt from your replays. "
            "The old file is kept as {path}.",
            path=path,
        )
        self.tell(message)

    def records_newer(self) -> None:
        message = Message(
            "The records are from a newer version of Blocks and were left as they are. "
            "Update Blocks to see them."
        )
        self.tell(message)

    def records_unreadable(self, error: OSError) -> None:
        message = Message(
            "Cannot read the records in {folder} ({cause}). "
            "Check the folder, and close any other program that has them open.",
            folder=self._folder,
            cause=cause_of(error),
        )
        self.tell(message)

    def unexpected(self, log: Path | None) -> None:
        self.tell(Message("Saving failed unexpectedly. See {path}.", path=log or self._folder))
