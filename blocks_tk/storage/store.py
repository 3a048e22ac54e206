"""The data folder, as the window uses it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from blocks_tk.i18n import Message, Refusal
from blocks_tk.model.modes import MODES, Rank
from blocks_tk.storage.claims import Claims
from blocks_tk.storage.database import DamagedDatabase, NewerDatabase
from blocks_tk.storage.entries import ABANDONED, ENDED, PLAYING, Entry, new_id
from blocks_tk.storage.files import log_error, set_aside, sweep, write_atomic
from blocks_tk.storage.notices import Notices
from blocks_tk.storage.records import Records, game_files
from blocks_tk.storage.replays import EXTENSION, Unreadable, pack, read_replay
from blocks_tk.storage.writer import Job, Writer


class Store:
    """For one thread. It never raises for disk trouble, and only `flush` and `close` wait."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.records = Records(self.folder, self._read_failed)
        self._saves = self.folder / "saves"
        self._notices, self._claims = Notices(self.folder), Claims()
        self._games: dict[str, Entry | None] = {}  # this run's newest snapshots; None once filed
        self._latest = ""  # the id last saved: dates are too coarse to tell
        self._written: Entry | None = None
        self._filling: Iterator[bool] | None = None
        self._repaired = self._closed = False
        self._writer = Writer(self._job_failed)
        try:
            self._saves.mkdir(parents=True, exist_ok=True)
            self._claims.open(self._saves / "claims")
        except OSError as error:
            self._notices.unwritable(error)
        self._unfinished()  # files what an earlier run finished but could not file
        self.run(self._tidy)

    # Games

    def save(self, entry: Entry) -> None:
        """Keep a game in progress."""
        if entry.status != PLAYING:
            self.file(entry)
        elif self._is_open(entry.id):
            self._keep(entry)

    def file(self, entry: Entry) -> None:
        """Make a game a replay and a record, which `records` shows at once. Its id is spent."""
        if self._is_open(entry.id):
            ended = entry.status == ENDED or entry.results[0].over or self._beats_best(entry)
            entry = entry._replace(status=ENDED if ended else ABANDONED)
            if not _is_void(entry):
                self.records.remember(self.records.record_of(entry))
            self._keep(entry)

    def saved(self) -> dict[str, Entry]:
        """The latest unfinished game of each mode, newest first."""
        latest: dict[str, Entry] = {}
        for entry in reversed(self._unfinished()):
            latest.setdefault(entry.mode, entry)
        return latest

    def abandon_saved(self, mode: str) -> None:
        """Call it before the first `save` of a new game."""
        for entry in self._unfinished():
            if entry.mode == mode and self._adopt(entry):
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
        self.run(partial(self._set_aside, self._save_path(entry.id)))

    def note_review(self, id: str, accuracy: float, fault: str) -> None:
        """A game that has no record here is ignored."""
        if id.isprintable() and (record := self.records.find(id)):
            self.records.remember(record._replace(accuracy=float(accuracy), fault=fault))
            self.run(partial(self.records.write, id))

    # The rest

    def run(self, job: Job) -> None:
        """Run a small job on the writer thread. An OSError becomes a notice."""
        self._writer.run(job)

    def flush(self) -> None:
        self._writer.flush()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._write_again()  # the disk may have room by now
            self._writer.close()
            self._claims.close()

    def notices(self) -> list[Message]:
        """Those that are new since the last call."""
        return self._notices.drain()

    def log_error(self, text: str) -> Path | None:
        """The path of the log, or None if it cannot be written."""
        return log_error(self.folder, text)

    # On the caller's thread

    def _save_path(self, id: str) -> Path:
        return self._saves / f"{id}{EXTENSION}"

    def _is_open(self, id: str) -> bool:
        if id not in self._games:
            return True
        entry = self._games[id]
        return entry is not None and entry.status == PLAYING

    def _keep(self, entry: Entry) -> None:
        self._claims.take(entry.id)
        self._games[entry.id], self._latest = entry, entry.id
        self.run(partial(self._write, entry.id))

    def _beats_best(self, entry: Entry) -> bool:
        record = self.records.record_of(entry._replace(status=ENDED))
        if MODES[entry.mode].rank is not Rank.SCORE or not record.merit or not record.pieces:
            return False
        best = self.records.best(record.mode, record.variant)
        return not best or record.score > best[0].score

    def _adopt(self, entry: Entry) -> bool:
        """Claim a saved game, unless another copy has it or has changed it since it was read."""
        if entry.id in self._games:
            return True
        with suppress(Refusal):
            if self._claims.take(entry.id) and read_replay(self._save_path(entry.id)) == entry:
                return True
        self._claims.release(entry.id)
        return False

    def _unfinished(self) -> list[Entry]:
        """This run's games and those on disk that no other copy is playing, oldest first."""
        entries = [entry for entry in self._games.values() if entry]
        with suppress(OSError):
            for path in game_files(self._saves):
                if path.stem not in self._games and self._claims.take(path.stem):
                    entries += self._read_save(path)
                    if path.stem not in self._games:
                        self._claims.release(path.stem)
        playing = (entry for entry in entries if entry.status == PLAYING)
        return sorted(playing, key=lambda entry: (entry.date, entry.id == self._latest, entry.id))

    def _read_save(self, path: Path) -> list[Entry]:
        try:
            entry = read_replay(path)
        except Unreadable as refusal:
            if path.exists():
                self._notices.save_left(path, refusal.args[0])
        except Refusal:
            self._set_aside(path)
        else:
            if entry.status == PLAYING and not entry.results[0].over:
                return [entry]
            self.file(entry)
        return []

    # On the writer thread

    def _write(self, id: str) -> None:
        """A finished game is saved first and unsaved last, so a kill leaves it to be refiled."""
        entry, save = self._games[id], self._save_path(id)
        if entry is None or entry is self._written:
            return
        if not _is_void(entry):
            data = pack(entry)
            write_atomic(save, data)
            if entry.status == PLAYING:
                self._written = entry
                return
            write_atomic(self.records.record_of(entry).replay, data, scratch=self._saves)
            self.records.write(id)
            self._fill()
        save.unlink(missing_ok=True)
        self._games[id] = None
        self._claims.release(id)

    def _tidy(self) -> None:
        sweep(self.folder)
        sweep(self._saves)
        if self.records.replays.exists() or self.records.database.path.exists():
            self._fill()

    def _fill(self) -> None:
        if self._filling is None and not self.records.database.is_filled():
            self._filling = self.records.fill(self._set_aside)
            self._fill_more()

    def _fill_more(self) -> None:
        """A batch at a time, so that saving goes on. The next run finishes what is left."""
        filling, self._filling = self._filling, None
        if filling and next(filling, False) and not self._closed:
            self._filling = filling
            self.run(self._fill_more)

    def _repair(self) -> None:
        if not self._repaired:
            self._repaired, self._filling = True, None
            with suppress(FileNotFoundError):  # another copy was quicker
                self._notices.records_set_aside(set_aside(self.records.database.path))
            self._fill()
            self._write_again()

    # On either

    def _write_again(self) -> None:
        for id in self._games.copy():
            self.run(partial(self._write, id))

    def _set_aside(self, path: Path) -> None:
        try:
            self._notices.game_set_aside(set_aside(path))
        except OSError as error:
            self._notices.unwritable(error)

    def _read_failed(self, error: OSError) -> None:
        if isinstance(error, DamagedDatabase | NewerDatabase):
            self._job_failed(error)
        else:
            self._notices.records_unreadable(error)

    def _job_failed(self, error: Exception) -> None:
        if isinstance(error, DamagedDatabase):
            self.run(self._repair)
        elif isinstance(error, NewerDatabase):
            self._notices.records_newer()
        elif isinstance(error, OSError):
            self._notices.unwritable(error)
        elif isinstance(error, Refusal):
            self._notices.tell(error.args[0])
        else:
            from traceback import format_exception

            self._notices.unexpected(self.log_error("".join(format_exception(error))))


def _is_void(entry: Entry) -> bool:
    return entry.status == ABANDONED and entry.is_blank
