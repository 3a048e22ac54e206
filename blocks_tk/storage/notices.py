"""What the player is told about trouble with the data folder: each kind once."""

from collections import deque
from pathlib import Path

from blocks_tk.i18n import Message, Refusal
from blocks_tk.storage.error_log import log_error
from blocks_tk.storage.files import cause_of, set_aside
from blocks_tk.storage.replays import Unreadable

_MOST_FILES = 3  # that are named, one notice each


class Notices:
    """Any thread may add to it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._told: dict[str, Message] = {}
        self._files: set[Path] = set()
        self._waiting: deque[Message] = deque()

    def drain(self) -> list[Message]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def tell(self, message: Message) -> None:
        if self._told.setdefault(message.text, message) is message:
            self._waiting.append(message)

    def unwritable(self, error: OSError) -> None:
        message = Message(
            "Cannot save in {folder} ({cause}). You can still play. To keep your games, "
            "free some space, allow writing there, or choose another folder with "
            "--data-dir.",
            folder=self._folder,
            cause=cause_of(error),
        )
        self.tell(message)

    def unusable(self, path: Path, refusal: Refusal) -> None:
        """A game's file that may be sound is left alone, and a damaged one is set aside."""
        if isinstance(refusal, Unreadable):
            reason = refusal.args[0]
            message = Message("{path} was left as it is. {reason}", path=path, reason=reason)
            self._tell_of_file(path, message)
        else:
            self.set_game_aside(path)

    def set_game_aside(self, path: Path) -> None:
        try:
            kept = set_aside(path)
        except OSError as error:
            self.unwritable(error)
            message = Message("{path} is damaged and is not listed.", path=path)
        else:
            message = Message("The file of a game was damaged. It is kept as {path}.", path=kept)
        self._tell_of_file(path, message)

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

    def failed(self, error: Exception) -> None:
        """A job in the background raised this."""
        if isinstance(error, OSError):
            self.unwritable(error)
        elif isinstance(error, Refusal):
            self.tell(error.args[0])
        else:
            log = log_error(self._folder, error)
            self.tell(Message("Saving failed unexpectedly. See {path}.", path=log or self._folder))

    def _tell_of_file(self, path: Path, message: Message) -> None:
        if path not in self._files:
            self._files.add(path)
            if len(self._files) <= _MOST_FILES:
                self._waiting.append(message)
            else:
                self.tell(Message("More files in {folder} cannot be listed.", folder=path.parent))
