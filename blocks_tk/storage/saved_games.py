"""A player's games in progress, and their way from `saves/` to `replays/`."""

import errno
import os
import sys
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock

from blocks_tk.i18n import Refusal
from blocks_tk.model.played_game import ABANDONED, ENDED, PLAYING
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.entries import Entry, new_id
from blocks_tk.storage.files import sweep, write_atomic
from blocks_tk.storage.game_files import game_names, id_of, listed_game, name_of, read_game
from blocks_tk.storage.replays import pack

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class SavedGames:
    """For one thread. It never raises for disk trouble, and never waits for the disk."""

    def __init__(
        self, disk: Disk, filed: Callable[[Entry], None], beats_best: Callable[[Entry], bool]
    ) -> None:
        """`filed` hears of each game that becomes a replay."""
        self._disk, self._notices, self._claims = disk, disk.notices, _Claims()
        self._filed, self._beats_best, self._saves = filed, beats_best, disk.folder / "saves"
        self._games: dict[str, Entry | None] = {}  # this run's newest snapshots; None once filed
        self._latest = ""  # the id last saved: dates are too coarse to tell
        self._written: dict[str, Entry] = {}  # those of them that are on disk
        try:
            self._saves.mkdir(parents=True, exist_ok=True)
            self._claims.open(self._saves / "claims")
        except OSError as error:
            self._notices.unwritable(error)
        sweep(disk.folder)
        sweep(self._saves)

    def save(self, entry: Entry) -> None:
        """Keep a game in progress."""
        if entry.status != PLAYING:
            self.file(entry)
        elif self._is_open(entry.id):
            self._keep(entry)

    def file(self, entry: Entry) -> None:
        """Make a game a replay. Its id is spent."""
        if self._is_open(entry.id):
            ended = entry.status == ENDED or self._beats_best(entry)
            self._file(_settled(entry._replace(status=ENDED if ended else ABANDONED)))

    def saved(self) -> dict[str, Entry]:
        """The latest unfinished game of each mode, newest first.

        A game that an earlier run finished but could not file is filed now.
        """
        latest: dict[str, Entry] = {}
        for entry in reversed(self._unfinished()):
            latest.setdefault(entry.mode, entry)
        return latest

    def abandon_saved(self, mode: str, but: str = "") -> None:
        """Call it before the first `save` of a new game."""
        for entry in self._unfinished():
            if entry.mode == mode and entry.id != but and self._adopt(entry):
                self.file(entry)

    def resume(self, entry: Entry) -> str:
        """The id to go on under: its own, unless another copy has taken the game meanwhile."""
        if self._is_open(entry.id) and self._adopt(entry):
            self._games.setdefault(entry.id, entry)
            return entry.id
        return new_id(entry.mode)

    def reject(self, entry: Entry) -> None:
        """Set aside a saved game that failed to play back."""
        self._games[entry.id] = None
        path = self._save_path(entry.id)
        self._disk.run(partial(self._notices.unusable, path, Refusal("")), entry.id)

    def close(self) -> None:
        """Call it once the disk has written all that it can."""
        self._claims.close()

    # On the caller's thread

    def _save_path(self, id: str) -> Path:
        return self._saves / name_of(id)

    def _replay_path(self, id: str) -> Path:
        return self._disk.folder / "replays" / name_of(id)

    def _is_open(self, id: str) -> bool:
        """Whether the game may still be saved or filed."""
        entry = self._games.get(id)
        return entry.status == PLAYING if entry else id not in self._games

    def _file(self, entry: Entry) -> None:
        with suppress(Refusal):  # the game is past a limit, as writing it will say
            if not _is_void(entry):
                self._disk.unwritten[self._replay_path(entry.id)] = pack(entry)
                self._filed(entry)
        self._keep(entry)

    def _keep(self, entry: Entry) -> None:
        self._claims.take(entry.id)
        self._games[entry.id], self._latest = entry, entry.id
        self._disk.run(partial(self._write, entry.id), entry.id)

    def _adopt(self, entry: Entry) -> bool:
        """Claim a saved game, unless another copy has it or has changed it since it was read."""
        if entry.id in self._games:
            return True
        with suppress(Refusal):
            if self._claims.take(entry.id) and read_game(self._save_path(entry.id)) == entry:
                return True
        self._claims.release(entry.id)
        return False

    def _unfinished(self) -> list[Entry]:
        """This run's games and those on disk that no other copy is playing, oldest first."""
        entries = [entry for entry in self._games.values() if entry]
        try:
            for id in list(map(id_of, game_names(self._saves, self._disk))):
                if id not in self._games and self._claims.take(id):
                    entries += self._read_save(self._save_path(id))
                    if id not in self._games:
                        self._claims.release(id)
        except OSError as error:
            self._notices.unwritable(error)
        playing = (entry for entry in entries if entry.status == PLAYING)
        return sorted(playing, key=lambda entry: (entry.date, entry.id == self._latest, entry.id))

    def _read_save(self, path: Path) -> list[Entry]:
        """The game, if it can be continued. A finished one is filed."""
        entry = listed_game(path, self._disk)
        if entry is None:
            return []
        if _holds_another_game(self._replay_path(entry.id), entry):
            entry = entry._replace(id=new_id(entry.mode))
            try:
                path.rename(self._save_path(entry.id))
            except OSError as error:
                self._notices.unwritable(error)
                return []
        entry = _settled(entry)
        if entry.status == PLAYING:
            return [entry]
        self._file(entry)
        return []

    # In the background

    def _write(self, id: str) -> None:
        """A finished game is saved first and unsaved last, so a kill leaves it to be refiled."""
        entry = self._games[id]
        if entry is None or entry is self._written.get(id):
            return
        if not _is_void(entry):
            write_atomic(self._save_path(id), pack(entry))
            self._written[id] = entry
        if entry.status != PLAYING:
            self._written.pop(id, None)
            self._disk.commit(self._replay_path(id))
            self._save_path(id).unlink(missing_ok=True)
            self._games[id] = None
            self._claims.release(id)


class _Claims:
    """Which running copy is playing which saved game.

    A claim is a lock on one byte of an empty file, so the system ends it however its holder dies.
    Until `open` succeeds, and on a disk without locks, every claim is granted.
    """

    def __init__(self) -> None:
        self._file: int | None = None
        self._held: set[str] = set()
        self._turn = Lock()

    def open(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)

    def take(self, id: str) -> bool:
        with self._turn:
            try:
                if self._file is not None and id not in self._held:
                    _lock(self._file, id, held=True)
                    self._held.add(id)
            except OSError as error:
                # Windows has locks on every disk, and does not always say why one failed.
                return sys.platform != "win32" and error.errno not in (errno.EACCES, errno.EAGAIN)
            return True

    def release(self, id: str) -> None:
        with self._turn, suppress(OSError):
            if self._file is not None and id in self._held:
                self._held.remove(id)
                _lock(self._file, id, held=False)

    def close(self) -> None:
        with self._turn:
            if self._file is not None:
                os.close(self._file)
            self._file = None


def _lock(file: int, id: str, *, held: bool) -> None:
    byte = crc32(id.encode()) >> 2
    if sys.platform == "win32":
        os.lseek(file, byte, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
    else:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN, 1, byte)


def finished_in(disk: Disk) -> Iterator[Entry]:
    """The games in `saves/` that the window would move to `replays/`."""
    for name in game_names(disk.folder / "saves", disk):
        if entry := listed_game(disk.folder / "saves" / name, disk):
            entry, replay = _settled(entry), disk.folder / "replays" / name
            is_filed = replay.exists() and not _holds_another_game(replay, entry)
            if entry.status != PLAYING and not _is_void(entry) and not is_filed:
                yield entry


def _settled(entry: Entry) -> Entry:
    """A game that is over, or was played in a room, cannot be continued."""
    if entry.status == ENDED:
        return entry
    if not entry.results[0].over:
        return entry._replace(status=ABANDONED) if entry.replay.setup.room else entry
    return entry._replace(status=ENDED if _is_played(entry) else ABANDONED)


def _is_void(entry: Entry) -> bool:
    """No piece was placed. A prepared field is still kept, unless the player chose to end it."""
    if entry.status == PLAYING or _is_played(entry):
        return False
    return entry.status != ABANDONED or entry.is_blank


def _holds_another_game(path: Path, entry: Entry) -> bool:
    """Whether filing `entry` there would destroy something."""
    with suppress(Refusal):
        return read_game(path).replay != entry.replay
    return path.exists()


def _is_played(entry: Entry) -> bool:
    """Either player of a duel counts, but a bot opponent does not."""
    seats = entry.replay.setup.seats
    return any(result.pieces for result, seat in zip(entry.results, seats, strict=True) if seat)
