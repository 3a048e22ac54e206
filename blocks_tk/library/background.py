"""Work on a library that other processes do: importing files, and reviewing what was imported.

The queue of reviews follows from the summaries, so it survives a restart.
"""

import json
import os
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from blocks_tk import importers
from blocks_tk.coach.worker import Job, Worker
from blocks_tk.i18n import Message, Refusal
from blocks_tk.library import reviews
from blocks_tk.library.games import Library
from blocks_tk.library.index import NEWEST_FIRST
from blocks_tk.library.listing import TO_READ, ListedGame
from blocks_tk.library.players import Player
from blocks_tk.library.summaries import GameSummary
from blocks_tk.library.summarising import summary_of
from blocks_tk.model.inputs import Handling
from blocks_tk.model.played_game import GameInfo
from blocks_tk.storage.files import stamp_of
from blocks_tk.storage.ini import fold
from blocks_tk.storage.replays import EXTENSION, read_bytes
from blocks_tk.training import mistakes, schedule

_HEAD = 4096  # bytes by which a file in a folder is recognised, if not by its name
_TEXT_FILES = "", ".txt", ".json"  # the only kinds that are looked into
_SETTLED = 2  # seconds since a watched file last changed; until then it may be downloading
_RECENT_GAMES, _MISTAKES_A_GAME = 5, 4  # so that a hundred imports add a few days' training
_UNREAD = f"todo = {TO_READ} AND variant IS NULL"
_POLL = 0.01  # seconds between two polls, and the most that one spends on files it knows already

_T = TypeVar("_T")
_Steps = Iterator[bool]
"""It yields True whenever it waits for its worker."""


class Batch:
    """Files to import, and what has come of them so far. `Background` works through it."""

    def __init__(self, paths: Iterable[Path]) -> None:
        """A folder stands for the replays in it, at any depth."""
        self.files: list[Path] = []
        for path in paths:
            self.files += filter(_is_replay, sorted(path.rglob("*"))) if path.is_dir() else [path]
        self.games: list[GameInfo] = []  # the added and the known
        self.refused: list[tuple[Path, Message]] = []
        self.added, self.cancelled = 0, False

    @property
    def duplicates(self) -> int:
        return len(self.games) - self.added

    @property
    def done(self) -> int:
        return len(self.games) + len(self.refused)

    @property
    def is_over(self) -> bool:
        return self.cancelled or self.done == len(self.files)

    @property
    def names(self) -> list[list[str]]:
        """The players of each game in which only a name tells who is who."""
        return [[each.name for each in game.players] for game in self.games if game.seat is None]

    def proposed(self, player: Player) -> list[str]:
        """The names that most of those games share, unless `player` is known in one of them."""
        games = self.names
        if not games or any(player.seat_among(names) is not None for names in games):
            return []
        spelt = {fold(name): name for names in reversed(games) for name in names}
        counts = Counter(fold(name) for names in games for name in names)
        most = max(len(games) // 2 + 1, *counts.values())
        return sorted(spelt[name] for name, count in counts.items() if count == most)

    def handling_of(self, library: Library) -> Handling | None:
        """The player's own in the latest of these games."""
        for game in sorted(self.games, key=lambda game: -game.date):
            seat = library.player.seat_among([each.name for each in game.players])
            if seat is not None and game.players[seat].handling:
                return game.players[seat].handling
        return None


def summarising(data: bytes, name: str) -> Iterator[tuple[str, bytes, GameSummary]]:
    """A job that yields where to keep a file, its content and its summary."""
    game = importers.finish(importers.replay_reading(data, name))
    yield game.file_name, game.content, summary_of(game)


def _is_replay(path: Path) -> bool:
    """A folder holds other things too, and those are passed over without a word."""
    head = b""
    if path.suffix.lower() in _TEXT_FILES and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            head = file.read(_HEAD)
    importer = importers.detect(head, path.name)
    return bool(importer and importer.keepable and path.is_file() and path.name[0] != ".")


class WatchedFolder:
    """It remembers each file that it has seen, so a game that was removed does not come back."""

    def __init__(self, library: Library) -> None:
        self._disk, self._path = library.disk, library.folder / "watched.json"
        self.folder: Path | None = None
        self._seen: dict[str, str] = {}  # each file's stamp
        with suppress(ValueError, RecursionError):
            match json.loads(self._disk.read(self._path)):
                case {"folder": str(folder), "seen": dict(seen)}:
                    self.folder, self._seen = Path(folder), seen

    def watch(self, folder: Path | None, seen: Iterable[Path] = ()) -> None:
        """Its subfolders are watched too, if they hold any of the files that are `seen`."""
        self.folder, self._seen = folder, {str(file): _stamp(file) for file in seen}
        self.save()

    def news(self) -> list[Path]:
        """The replays that have arrived or changed. Call `save` once they are imported."""
        found, folders = [], {self.folder, *(Path(file).parent for file in self._seen)}
        for file in (file for folder in filter(None, folders) for file in folder.glob("*")):
            with suppress(OSError):
                is_changed = _stamp(file) != self._seen.get(str(file))
                if is_changed and abs(time.time() - file.stat().st_mtime) > _SETTLED:
                    self._seen[str(file)] = _stamp(file)
                    found.append(file)
        # One of our own replays would count for the player's bests, whoever played it.
        return sorted(each for each in found if _is_replay(each) and each.suffix != EXTENSION)

    def save(self) -> None:
        """It waits for the games to be written, or a full disk could leave one seen but lost."""
        fields = {"version": 1, "folder": str(self.folder), "seen": self._seen}
        data = json.dumps(fields).encode() if self.folder else None
        games = [path for path in self._disk.unwritten.copy() if path.suffix != ".json"]
        self._disk.write(self._path, data, after=games)


def _stamp(file: Path) -> str:
    return stamp_of(file).rpartition(" ")[0]  # A backup can change the last part.


class _Task(NamedTuple):
    subject: Batch | str  # the batch of an import, or the file of a game to read or review
    steps: _Steps


class Background:
    """Call `poll` now and then. Imports go first, and take the place of running reviews."""

    def __init__(self, library: Library, wanted: str = "todo > 0") -> None:
        """`wanted` says in SQL which games to read or review."""
        self._library, self._wanted = library, wanted
        cores = os.cpu_count() or 1  # One is left for the window, unless there are only two.
        self._workers = [Worker() for _ in range(cores - 1 if cores > 2 else cores)]
        self._tasks: dict[Worker, _Task] = {}  # a dropped one's job ends at the next poll
        self._files: deque[tuple[Batch, Path]] = deque()
        self._given_up: set[str] = set()  # files, for this run
        self._has_checked = False  # the mistakes that an older coach kept
        self.reviewed = 0  # games
        self.failures: list[tuple[ListedGame, Message]] = []

    def add(self, batch: Batch) -> None:
        self._files.extend((batch, path) for path in batch.files)

    def cancel(self, batch: Batch) -> None:
        """What has been added stays."""
        self._files = deque(each for each in self._files if each[0] is not batch)
        self._keep_tasks(lambda subject: subject is not batch)
        batch.cancelled = True

    def poll(self, reviews_too: bool = True) -> bool:
        """Take in results and start what comes next. Returns whether work goes on."""
        if self._files or not reviews_too:
            self._keep_tasks(lambda subject: isinstance(subject, Batch))
        for worker in self._workers:
            deadline = time.monotonic() + _POLL
            while task := self._tasks.pop(worker, None) or self._next_task(worker, reviews_too):
                if time.monotonic() > deadline or next(task.steps, False):
                    self._tasks[worker] = task
                    break
            else:
                worker.close()
        return bool(self._tasks)

    def finish(self, progress: Callable[[], object], reviews_too: bool = True) -> None:
        try:
            while self.poll(reviews_too):
                progress()
                time.sleep(_POLL)
        finally:
            self.close()

    def close(self) -> None:
        self._tasks.clear()
        for worker in self._workers:
            worker.close()

    def _keep_tasks(self, is_kept: Callable[[Batch | str], bool]) -> None:
        self._tasks = {w: task for w, task in self._tasks.items() if is_kept(task.subject)}

    def _next_task(self, worker: Worker, reviews_too: bool) -> _Task | None:
        """A file to import, or else the newest game that lacks its totals, or else its review."""
        taken = {*self._given_up, *(task.subject for task in self._tasks.values())}
        # Until the imports of an older release are read, a copy of one could not be recognised.
        unread = self._library.index.games(_UNREAD, limit=len(taken) + 1) if self._files else []
        if unread := [game for game in unread if game.file not in self._given_up]:
            batch, game = self._files[0][0], unread[0]
            return None if self._tasks else _Task(batch, self._examine(worker, game))
        if self._files:
            batch, path = self._files.popleft()
            return _Task(batch, self._import(worker, batch, path))
        if reviews_too:
            order = f"todo = {TO_READ} DESC, {NEWEST_FIRST}"
            for game in self._library.index.games(self._wanted, order=order, limit=len(taken) + 1):
                if game.file not in taken:
                    return _Task(game.file, self._examine(worker, game))
            # A review judges an old mistake with the moves that followed, so reviews go first.
            if not (self._has_checked or self._tasks or self._awaits_review()):
                return _Task("", self._check_mistakes(worker))
        return None

    def _awaits_review(self) -> bool:
        games = self._library.index.games("todo > 0", limit=len(self._given_up) + 1)
        return any(game.file not in self._given_up for game in games)

    def _check_mistakes(self, worker: Worker) -> _Steps:
        if old := schedule.unchecked(self._library.training):
            job = worker.submit(mistakes.judged_again, old, importers.rules_of)
            found: dict[str, bool] = {}
            with suppress(Refusal):
                while not job.done:
                    yield True
                    found |= dict(job.poll())
            mistakes.note_checked(self._library.training, found)
        self._has_checked = True

    def _import(self, worker: Worker, batch: Batch, path: Path) -> _Steps:
        try:
            data = read_bytes(path)
            if known := self._library.find_copy(data):
                batch.games.append(known)
                return
            file, content, summary = yield from _result(worker.submit(summarising, data, path.name))
        except Refusal as refusal:
            batch.refused.append((path, refusal.args[0]))
            return
        assert summary.info
        batch.added += self._library.add(file, content, summary)
        batch.games.append(summary.info)

    def _examine(self, worker: Worker, game: ListedGame) -> _Steps:
        try:
            yield from (self._read if game.todo == TO_READ else self._review)(worker, game)
        except Refusal as refusal:
            self.failures.append((game, refusal.args[0]))
        if self._library.index.count("file = ? AND todo = ?", game.file, game.todo):
            self._given_up.add(game.file)

    def _read(self, worker: Worker, game: ListedGame) -> _Steps:
        job = worker.submit(summarising, self._library.content(game), game.file)
        file, content, summary = yield from _result(job)
        if summary.info and summary.info.key != game.key:
            self._library.refile(game, file, content, summary)
        else:
            self._library.update(game.key, summary)

    def _review(self, worker: Worker, game: ListedGame) -> _Steps:
        library, rounds = self._library, []
        known = reviews.measurements(library, game.key)
        job = worker.submit(reviews.reviewing, library.content(game), game, known)
        while not job.done:
            yield True
            for found in filter(None, job.poll()):
                rounds.append(found)
                # The last round's summary takes the game off the queue, so the mistakes go first.
                is_last = sum(each.summary.pieces for each in rounds) >= game.pieces
                if is_last and self._is_recent(game):
                    reviews.train(library, game.key, rounds, _MISTAKES_A_GAME)
                reviews.note(library, game.key, found)
        self.reviewed += bool(rounds)

    def _is_recent(self, game: ListedGame) -> bool:
        """Each source counts apart, so that a few Sprints here do not hide last night's matches."""
        where = "mine AND NOT assisted AND source = ?"
        recent = self._library.index.games(where, game.source, limit=_RECENT_GAMES)
        return game.key in [each.key for each in recent]


def _result(job: Job[_T]) -> Generator[bool, None, _T]:
    """Wait for the one result of a job."""
    while not (results := job.poll()):
        yield True
    return results[0]
