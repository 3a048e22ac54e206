"""The people who play here. Each has a folder, and the first one's is the data folder itself."""

import json
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blocks_tk.i18n import Refusal, _
from blocks_tk.importers import old_files
from blocks_tk.storage.files import write_or_refuse
from blocks_tk.storage.ini import fold
from blocks_tk.terminal import plain_name

VERSION = 1
HUES = "IZSOTLJ"  # each player has the colour of a piece
MOST_PLAYERS = 11

_FILE = "player.json"
# The data folder may hold things that are not ours, so removing its player goes by these names.
_OWN_FOLDERS = ("replays", "saves", "imports", "reviews")
_OWN_FILES = ("settings.ini", "rules.json", "training.log", "watched.json")
_OWN_DATABASES = ("index.sqlite3", "records.sqlite3")


class Player(NamedTuple):
    folder: Path
    number: int  # from 1, in the order in which they were added
    given_name: str = ""
    hue: str = HUES[0]
    aliases: tuple[str, ...] = ()  # their names in other games
    chosen: int = 0  # when the window last switched to them, in Unix milliseconds
    removed: bool = False

    @property
    def name(self) -> str:
        return self.given_name or _("Player {number}", number=self.number)

    @property
    def root(self) -> Path:
        """The data folder."""
        return self.folder if self.number == 1 else self.folder.parents[1]

    def seat_among(self, names: list[str]) -> int | None:
        return seat_named(self.aliases, names)

    def claiming(self, name: str, is_mine: bool = True, met: Sequence[str] = ()) -> "Player":
        """With or without that name in other games, and without the names of opponents `met`."""
        gone = {fold(each) for each in (name, *met)}
        kept = tuple(each for each in self.aliases if fold(each) not in gone)
        return self._replace(aliases=(*kept, name) if is_mine else kept)

    def stored(self) -> "Player":
        return _read(self.folder, self.number)

    def saved(self) -> "Player":
        """Raises Refusal."""
        fields = {"version": VERSION, **self._asdict()}
        del fields["folder"], fields["number"]  # the file's place gives them
        write_or_refuse(self.folder / _FILE, json.dumps(fields, ensure_ascii=False).encode())
        return self


class Players:
    """Each call reads the disk, so it sees what another copy of the game has done."""

    def __init__(self, data_folder: Path) -> None:
        self._root = data_folder.absolute()
        self.leaving: list[Player] = []  # removed, but not for good until `close`

    def all(self) -> list[Player]:
        """The oldest first. There is always at least one."""
        gone = [player.folder for player in self.leaving]
        found = [each for each in self._stored() if not each.removed and each.folder not in gone]
        return found or [Player(self._root, 1)]

    def last(self) -> Player:
        return max(self.all(), key=lambda player: player.chosen)

    def named(self, name: str) -> Player | None:
        wanted = fold(plain_name(name))
        names = ((p, (p.name, p.given_name or f"Player {p.number}")) for p in self.all())
        return next((player for player, each in names if wanted in map(fold, each)), None)

    def add(self, name: str) -> Player:
        """Raises Refusal."""
        if len(others := self.all()) >= MOST_PLAYERS:
            raise Refusal("There is room for {count} players.", count=MOST_PLAYERS)
        number = max(player.number for player in self._stored()) + 1
        hue = min(HUES, key=[player.hue for player in others].count)
        return self.rename(Player(self._root / "players" / str(number), number, hue=hue), name)

    def rename(self, player: Player, name: str) -> Player:
        """Raises Refusal."""
        if not (name := plain_name(name)):
            raise Refusal("Type a name.")
        others = (each for each in (*self.all(), *self.leaving) if each.folder != player.folder)
        if any(fold(other.name) == fold(name) for other in others):
            raise Refusal("Another player has this name.")
        return player._replace(given_name=name).saved()

    def choose(self, player: Player) -> Player:
        """Raises Refusal."""
        later = max(time.time_ns() // 10**6, self.last().chosen + 1)
        return player._replace(chosen=later).saved()

    def close(self) -> None:
        """Erase the players who were removed. The mark comes first, so a kill leaves no half."""
        for player in self.leaving:
            with suppress(Refusal, OSError):
                Player(player.folder, player.number, removed=True).saved()
                for name in _OWN_FOLDERS:
                    shutil.rmtree(player.folder / name, ignore_errors=True)
                for name in (*_OWN_FILES, *_OWN_DATABASES):
                    (player.folder / name).unlink(missing_ok=True)

    def _stored(self) -> list[Player]:
        others = (each for each in self._root.glob("players/[1-9]*/") if each.name.isdecimal())
        folders = {int(folder.name): folder for folder in others} | {1: self._root}
        return [_read(folders[number], number) for number in sorted(folders)]


def seat_named(wanted: Sequence[str], names: Sequence[str]) -> int | None:
    """The seat of one of the `wanted` names. The exact spelling comes before another case."""
    folded = set(map(fold, wanted))
    seats = [seat for seat, name in enumerate(names) if name and fold(name) in folded]
    return min(seats, key=lambda seat: names[seat] not in wanted, default=None)


def _read(folder: Path, number: int) -> Player:
    """A player whose file is lost or damaged keeps their games, under a number for a name."""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads((folder / _FILE).read_bytes()):
            case {"given_name": str(name), "aliases": list(aliases), "chosen": int(chosen)} as file:
                hue = file["hue"] if file.get("hue") in list(HUES) else HUES[0]
                names, removed = tuple(map(str, aliases)), file.get("removed") is True
                return Player(folder, number, plain_name(name), hue, names, chosen, removed)
    return Player(folder, number, aliases=old_files.own_names(folder / "settings.ini"))
