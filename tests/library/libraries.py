"""Libraries and imported games for the tests and the benchmarks."""

from contextlib import contextmanager
from pathlib import Path

from blocks_tk.library.background import Background, Batch, summarising
from blocks_tk.library.games import Library
from blocks_tk.library.players import Players
from blocks_tk.library.summaries import WHOLE, GameSummary, ReviewSummary
from tests.importers.tetrio_files import changed, encoded, match, stream, taps


def settle(library):
    """Do all that the window does when it is idle, but for reviews, and wait for the disk."""
    for _ in library.sync():
        pass
    library.disk.writer.flush()


def library_in(folder, *aliases):
    """The first player's, with these names in other games if any are given."""
    player = Players(folder).all()[0]
    return Library(player._replace(aliases=aliases).saved() if aliases else player)


@contextmanager
def opened(folder, *aliases):
    library = library_in(folder, *aliases)
    try:
        settle(library)
        yield library
    finally:
        library.close()


def everything(library):
    """Oldest first, and without the stamps, which differ from folder to folder."""
    return [game._replace(stamp=0) for game in library.index.games("1", order="date, file")]


def told(library):
    return [str(notice) for notice in library.disk.notices.drain()]


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def note_review(library, id, accuracy, habit="", **fields):
    """Give the game of that id an accuracy, as if the coach had reviewed it."""
    game = next(game for game in everything(library) if game.id == id)
    review = ReviewSummary(game.player, WHOLE, game.pieces, float(accuracy), habit, **fields)
    library.update(game.key, GameSummary(reviews=[review]))


def league(number=0, names=("ann", "bob"), winner=0, keys=("lldrrdd", "cdd"), rounds=1):
    """The JSON of a match. A higher number gives other pieces and a later date."""

    def side(seat, round):
        played = stream(taps(keys[seat]), seed=1 + 100 * number + round, hasgarbage=True)
        return changed(played, "results", gameoverreason="winner" if seat == winner else "topout")

    file = match(*({name: side(n, r) for n, name in enumerate(names)} for r in range(rounds)))
    hours, minutes = divmod(number, 60)
    return file | {"ts": f"2025-06-{1 + hours // 24:02}T{hours % 24:02}:{minutes:02}:00Z"}


def slow_league(number, names=("ann", "bob"), rounds=2):
    """A match in which the first player places about two thirds as many pieces, and loses."""

    def side(seat, round):
        keys = "".join(["lllld", "rrrrd", "lld", "rrd", "d"][n % 5] for n in range(6 + 3 * seat))
        end = 300 + 7 * round + seat * number
        played = stream(taps(keys, every=8), end, seed=1 + 100 * number + round)
        return changed(played, "results", gameoverreason="winner" if seat else "topout")

    sides = ({name: side(n, round) for n, name in enumerate(names)} for round in range(rounds))
    return league(number) | {"replay": match(*sides)["replay"]}


def other_copy(file):
    """As the other player downloads it, with the seats swapped."""
    return file | {"replay": {"rounds": [each[::-1] for each in file["replay"]["rounds"]]}}


def add(library, file):
    """Import JSON or bytes in this process. Returns the game's key."""
    ((name, data, summary),) = summarising(file if isinstance(file, bytes) else encoded(file), "")
    library.add(name, data, summary)
    return summary.info.key


def written(folder, *files):
    """The paths of those files, in a folder of downloads."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{len(list(folder.iterdir())) + n}.ttrm" for n in range(len(files))]
    for path, file in zip(paths, files, strict=True):
        path.write_bytes(file if isinstance(file, bytes) else encoded(file))
    return paths


def import_files(library, *paths):
    work, batch = Background(library), Batch(paths)
    work.add(batch)
    work.finish(lambda: None, reviews_too=False)
    return batch
