"""One player's games: those played here, and those imported. The files are the truth."""

import json
import re
from binascii import crc32
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from blocks_tk import importers
from blocks_tk.coach.review import SCALE
from blocks_tk.i18n import Refusal
from blocks_tk.importers import Reading, blocks
from blocks_tk.library import migration
from blocks_tk.library.index import Index
from blocks_tk.library.listing import ListedGame, listed, rank_value_of
from blocks_tk.library.players import Player, Players
from blocks_tk.library.summaries import GameSummary, Summaries
from blocks_tk.model.modes import MODES, Rank, Setup
from blocks_tk.model.played_game import ENDED, GameInfo, Participant
from blocks_tk.model.solo import Result
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.entries import LAST_DATE, Entry
from blocks_tk.storage.files import set_aside, stamp_of
from blocks_tk.storage.game_files import game_names, listed_game, name_of
from blocks_tk.storage.replays import pack
from blocks_tk.storage.saved_games import SavedGames, finished_in
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import events
from blocks_tk.training.status import TrainingStatus

_IMPORT = re.compile(r"imports/([0-9]+)-([0-9a-f]+)\.(?!json)\w+")  # with the date and the key


class Library:
    """For one thread. It never raises for disk trouble, and if `read_only` changes no file."""

    def __init__(self, player: Player, read_only: bool = False) -> None:
        self.player, self.disk = player, Disk(player.folder, read_only)
        self.folder, self.summaries = self.disk.folder, Summaries(self.disk)
        self.training = TrainingLog(self.disk, events.is_known)
        self.index = Index(self.folder / "index.sqlite3", read_only)
        self._rows_changed, self._is_checked = 0, False
        self._status: tuple[object, TrainingStatus] | None = None  # with what it was made from

    @cached_property
    def saves(self) -> SavedGames:
        return SavedGames(self.disk, self._list_filed, self._beats_best)

    def close(self) -> None:
        """Wait for whatever is unwritten."""
        self.disk.writer.close()
        with suppress(Refusal):  # Another window has removed the player, who then played on here.
            if self._rows_changed and self.player.stored().removed:
                self.player.saved()
        if "saves" in vars(self):
            self.saves.close()
        self.index.close()

    # Finding

    @property
    def changes(self) -> int:
        """It counts up when the lists change, and when a long training log has been read."""
        return self._rows_changed + (not self.training.is_loading) + self.index.outside_changes

    @property
    def has_background_work(self) -> bool:
        if self.index.count("todo > 0") or (self._status and self._status[1].unchecked):
            return True
        return self.disk.exists(self.folder / "watched.json")

    def find(self, key: str) -> ListedGame | None:
        return next(iter(self.index.games("key = ?", key)), None)

    def find_copy(self, data: bytes) -> GameInfo | None:
        """The game whose kept file has exactly these bytes. Nothing is played to find it."""
        for game in self.index.games("checksum = ?", crc32(data)):
            with suppress(Refusal):
                if self.content(game) == data:
                    return self.summaries.read(game.key).info
        return None

    def best(self, setup: Setup, limit: int = 1) -> list[ListedGame]:
        """Of two equal games the earlier leads. A list whose best scored nothing is empty."""
        where = "mode = ? AND variant = ? AND rank_value NOT NULL"
        order = "rank_value DESC, date, file"
        games = self.index.games(where, *setup.contest, order=order, limit=limit)
        return games if games and games[0].rank_value else []

    def contests(self) -> list[Setup]:
        """The mode and options of each best list that has a game, in the order of the modes."""
        # One seek for each list is quicker than a pass over every game.
        where = "rank_value NOT NULL AND variant NOT NULL AND (mode, variant) > (?, ?)"
        order, last = "mode, variant, rank_value DESC", ("", "")
        setups = []
        while found := self.index.games(where, *last, order=order, limit=1):
            best = found[0]
            last = best.mode, best.variant or ""
            if best.setup and best.rank_value:
                setups.append(best.setup)
        return sorted(setups, key=list_order)

    def unfiled(self) -> Iterator[ListedGame]:
        """The finished games that a kill or a full disk has left among the saved ones."""
        for entry in finished_in(self.disk):
            file = f"saves/{name_of(entry.id)}"
            yield listed(file, blocks.info_of(entry), GameSummary(), self.player)

    def content(self, game: ListedGame) -> bytes:
        """Raises Refusal."""
        return self.disk.read(self.folder / game.file)

    def open(self, game: ListedGame) -> Reading:
        return importers.reading(self.content(game), game.file)

    def training_status(self) -> TrainingStatus:
        """While a long log is loading it is the last one known, so that a launch need not wait."""
        log = self.training
        if log.is_loading and (noted := self.index.note("training")):
            return TrainingStatus(*json.loads(noted))
        log.catch_up()
        state = log.today(), log.changes
        if not self._status or self._status[0] != state:
            self._status = state, TrainingStatus.of(log)
            self.index.set_note("training", json.dumps(self._status[1]))
        return self._status[1]

    # Changing

    def add(self, file: str, data: bytes, summary: GameSummary) -> bool:
        """Returns whether the game is new. Of two copies, the same one is kept in either order."""
        assert summary.info
        known = self.find(summary.info.key)
        if known and self._outranks(known, summary):
            return False
        # The summary goes first, so that no kill leaves a game that is not queued for its review.
        self.summaries.add(summary.info.key, summary._replace(queued=True))
        self.disk.write(self.folder / file, data)
        self._list(file)
        if known and known.file != file:
            self.disk.write(self.folder / known.file, None, after=[self.folder / file])
            self._list(known.file)
        return not known

    def update(self, key: str, summary: GameSummary) -> None:
        """Add to a game's summary, unless the game is not in the library."""
        for game in self.index.games("key = ?", key):
            self.summaries.add(key, summary)
            self._list(game.file)

    def refile(self, game: ListedGame, file: str, data: bytes, summary: GameSummary) -> None:
        """Move an import to its present key. Older releases gave each copy of a match its own."""
        assert summary.info
        reviews, key = self.summaries.read(game.key).reviews, summary.info.key
        self.add(file, data, summary)
        self.update(key, GameSummary(reviews=reviews))
        kept = (self.folder / each.file for each in self.index.games("key = ?", key))
        self.remove(game, after=[*kept, self.summaries.path_of(key)])

    def remove(self, game: ListedGame, after: Sequence[Path] = ()) -> None:
        """The mistakes that were kept from it stay."""
        self.disk.write(self.folder / game.file, None, after=after)
        self._list(game.file)
        if not self.find(game.key):  # a replay may be there under two names
            for path in self.summaries.path_of(game.key), self.summaries.moves_path(game.key):
                self.disk.write(path, None, after=[self.folder / game.file])

    def _outranks(self, known: ListedGame, new: GameSummary) -> bool:
        """Whether the kept copy of a game should stay. One that may be damaged is set aside."""
        if known.setup:  # the copies of a replay differ only in whose they are
            return True
        old = self.summaries.read(known.key)
        with suppress(Refusal, OSError):
            if crc32(self.content(known)) in (old.checksum, new.checksum):
                # The copy with more usable sides is the better. The checksum only settles a tie.
                return (len(old.sides), old.checksum) >= (len(new.sides), new.checksum)
            set_aside(self.folder / known.file)
        return False

    def _list_filed(self, entry: Entry) -> None:
        """The other player of a Duel gets a copy from their own seat."""
        file = f"replays/{name_of(entry.id)}"
        self._list(file)
        for seat, name in enumerate(entry.names if entry.replay.setup.spec.shares_keyboard else ()):
            partner = Players(self.player.root).named(name)
            if seat != entry.seat and partner and partner.folder != self.folder:
                self.disk.write(partner.folder / file, pack(entry._replace(seat=seat)))

    def _beats_best(self, entry: Entry) -> bool:
        """Whether a game that is left unfinished has a score worth keeping as a best."""
        setup, result = entry.replay.setup, entry.results[0]
        rank_value = rank_value_of(blocks.info_of(entry._replace(status=ENDED)), result)
        if setup.rank is not Rank.SCORE or not rank_value or not result.pieces:
            return False
        return all(result.score > best.score for best in self.best(setup))

    # Keeping the index true

    @property
    def is_whole(self) -> bool:
        """False while the index is being made, or was made for other names than the player's."""
        return self.index.note("whole") == repr(self.player.aliases)

    def sync(self) -> Iterator[float]:
        """Make the index agree with the files, in short steps. It yields the share that is done."""
        for _step in migration.migrate(self.disk, self.summaries):
            yield 0
        if not self._is_checked:
            self._is_checked = True
            self.index.check()
        aliases, restarts = self.player.aliases, None
        while restarts != self.index.restarts:
            restarts = self.index.restarts
            yield from self._sync_rows()
            self.index.set_note("whole", repr(aliases))

    def _sync_rows(self) -> Iterator[float]:
        # The rows are read first, so a game that another copy files meanwhile cannot seem removed.
        known = {file for (file,) in self.index.ask("SELECT file FROM games")}
        try:
            files = self._files()
        except OSError as error:
            self.disk.notices.unwritable(error)
            files = known
        for file in known - files:
            self._unlist(file)
        for done, file in enumerate(sorted(files, reverse=True)):  # mostly the newest first
            rows = self.index.games("file = ?", file)
            if not (rows and rows[0].stamp and rows[0].stamp == self._stamp(rows[0])):
                self._list(file)
            yield done / len(files)

    def _files(self) -> set[str]:
        """Every game's file, written or not. Raises OSError."""
        paths = *self.disk.unwritten.copy(), *self.folder.glob("imports/*")
        files = {f"{path.parent.name}/{path.name}" for path in paths}
        files.update(f"replays/{name}" for name in game_names(self.folder / "replays", self.disk))
        return {file for file in files if file.startswith("replays/") or _IMPORT.fullmatch(file)}

    def _list(self, file: str) -> None:
        """A replay's header lists it. An import is listed by its summary, or by its date alone."""
        name = _IMPORT.fullmatch(file)
        if name and self.disk.exists(self.folder / file):
            date, nobody = min(int(name[1]), LAST_DATE), (Participant("", Result()),)
            summary = self.summaries.read(name[2])
            info = summary.info or GameInfo(name[2], "", "", date, nobody)
        elif entry := listed_game(self.folder / file, self.disk):
            info = blocks.info_of(entry)
            summary = self.summaries.read(info.key)
        else:
            self._unlist(file)
            return
        game = listed(file, info, summary, self.player)
        self.index.put(game._replace(stamp=self._stamp(game)))
        self._rows_changed += 1

    def _unlist(self, file: str) -> None:
        self._rows_changed += self.index.count("file = ?", file)
        self.index.ask("DELETE FROM games WHERE file = ?", file)

    def _stamp(self, game: ListedGame) -> int:
        """It changes with all that the row is made from. It is 0 while any of that is unwritten."""
        paths = self.folder / game.file, self.summaries.path_of(game.key)
        if any(path in self.disk.unwritten for path in paths):
            return 0
        aliases = () if game.setup else self.player.aliases  # a replay says whose it is
        return crc32(ascii((*map(stamp_of, paths), aliases, SCALE)).encode())


def list_order(setup: Setup | None) -> tuple[int, ...]:
    """Our own modes come first, in the order of Home and then of their options."""
    return (list(MODES).index(setup.mode), *setup.options.values()) if setup else (len(MODES),)
