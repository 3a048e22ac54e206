"""Files as each released version wrote them must be read for good, on every Python."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from blocks_tk.coach.review import SCALE
from blocks_tk.importers import finish, rules_of
from blocks_tk.library.background import WatchedFolder
from blocks_tk.library.games import Library
from blocks_tk.library.listing import TO_REVIEW
from blocks_tk.library.players import Players
from blocks_tk.library.summarising import summary_of
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.storage import challenge
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.game_files import read_game
from blocks_tk.storage.replays import pack
from blocks_tk.storage.saved_rules import SavedRules
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import journey, lessons, mistakes, schedule
from blocks_tk.training.events import is_known
from blocks_tk.training.focus import focus
from blocks_tk.training.openers import book
from blocks_tk.training.status import START, rating
from tests.library.libraries import contents, everything, note_review, opened, settle, told
from tests.library.listings import by_command
from tests.storage.games import verified
from tests.training.pupil import following, ruling_on

V1, V2, V3 = (Path(__file__).parent / name for name in ("v1", "v2", "v3"))
MODES_OF = {V3: MODES, V2: [mode for mode in MODES if mode != "online"]}
MODES_OF[V1] = [mode for mode in MODES_OF[V2] if mode not in ("master", "custom")]
RELEASED = json.loads((V1.parent / "as_released.json").read_bytes())
"""What the last release without a library read from each folder."""
FIGURES = (
    *("date", "mode", "variant", "score", "lines", "pieces", "ms", "attack", "keys"),
    *("won", "lost", "status", "resumed", "assisted", "accuracy"),
)


@pytest.fixture
def copy(tmp_path):
    return lambda original: shutil.copytree(original, tmp_path / "data")


@pytest.mark.parametrize("player", ["bot", "mashed"])
@pytest.mark.parametrize(
    ("folder", "mode"),
    [(folder, mode) for folder, modes in MODES_OF.items() for mode in modes],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_replay_of_every_mode_verifies(folder, mode, player):
    entry = read_game(folder / f"replays/{mode}-{player}.blocks")
    assert entry.mode == mode
    assert verified(entry).game.result() == entry.results[0]
    assert entry.results[0].pieces


def test_the_format_written_today_is_still_version_3():
    path = V3 / "saves/fumen.blocks"
    assert pack(read_game(path)) == path.read_bytes()
    assert (read_game(path).fumen, read_game(path).page) == ("v115@vhBAgHAAA", 1)


@pytest.mark.parametrize("original", [V1, V2], ids=["v1", "v2"])
def test_a_released_folder_gives_what_its_release_did_even_without_an_index(copy, original):
    folder = copy(original)
    listed = by_command(folder)
    assert contents(folder) == contents(original) and not listed.told
    for _migrated in (False, True):
        with opened(folder) as library:
            games, log = everything(library), library.training
            assert RELEASED[original.name] == {
                "records": {g.id: [getattr(g, name) for name in FIGURES] for g in games if g.setup},
                "saves": {mode: entry.id for mode, entry in library.saves.saved().items()},
                "imports": {
                    Path(g.file).name: [g.date, g.mode, g.name, g.pieces, g.accuracy]
                    for g in games
                    if not g.setup
                },
                "due days": {card.mistake["id"]: card.due_on for card in schedule.cards(log)},
                "rating": rating(log),
            }
            assert verified(library.saves.saved()["marathon"]).game.result().pieces == 6
        assert told(library) == SettingsFile(folder).load()[1] == []
        assert by_command(folder) == listed
        (folder / "index.sqlite3").unlink()


@pytest.mark.parametrize(("original", "scale"), [(V1, 1), (V2, 2)])
def test_an_accuracy_keeps_its_scale_until_the_game_is_reviewed_again(copy, original, scale):
    with opened(copy(original)) as library:
        for expected in (97.5, scale), (60, SCALE):
            (game,) = (game for game in everything(library) if game.id == "zen-bot")
            assert (game.accuracy, game.scale) == expected
            note_review(library, "zen-bot", 60)


def test_version_2_keeps_an_imported_game_and_its_accuracy_when_it_is_read_again(copy):
    with opened(copy(V2), "ann") as library:
        before = everything(library)[-1]
        game = finish(library.open(before))
        assert (game.info.key, game.info.players[0].result.pieces) == (before.key, 2)
        library.add(game.file_name, game.content, summary_of(game))
        after = everything(library)[-1]
        assert (after.file, after.mine, after.accuracy, after.todo) == (
            before.file,
            True,
            88.5,
            TO_REVIEW,
        )
    assert not any(library.folder.rglob("*.damaged-*"))


@pytest.mark.parametrize("index", ["kept", "deleted"])
def test_version_3_opens_whole(copy, index):
    players = Players(folder := copy(V3))
    for path in list(folder.rglob("index.sqlite3")) if index == "deleted" else ():
        path.unlink()
    names = [(player.name, player.hue, player.aliases) for player in players.all()]
    assert names == [("Ann", "I", ("ann",)), ("小明", "Z", ("bob",))]
    assert players.last().name == "小明"
    found = []
    for player in players.all():
        with closing(Library(player)) as library:
            settle(library)
            games, status = everything(library), library.training_status()
            (match,) = (game for game in games if game.mode == "league")
            (duel,) = (game for game in games if game.id == "duel-named")
            found.append(
                {
                    "games": len(games),
                    "queued": [game.mode for game in games if game.todo == TO_REVIEW],
                    "match": (match.name, match.rounds_won, round(match.accuracy, 1)),
                    "duel": (duel.name, duel.opponents, duel.won),
                    "training": (status.lessons_done, status.mistakes_kept, status.puzzle_rating),
                    "watched": WatchedFolder(library).folder,
                }
            )
        assert told(library) == SettingsFile(player.folder).load()[1] == []
    assert found == [
        {
            "games": 33,
            "queued": ["sprint"],
            "match": ("ann", 2, 40.9),
            "duel": ("Ann", "小明", False),
            "training": (1, 9, 752),
            "watched": Path("downloads"),
        },
        {
            "games": 3,
            "queued": [],
            "match": ("bob", 0, 51.0),
            "duel": ("小明", "Ann", True),
            "training": (1, 1, 700),
            "watched": None,
        },
    ]


def test_version_3_keeps_a_rival_a_stage_and_both_copies_of_a_network_match():
    assert verified(read_game(V3 / "replays/rival.blocks")).setup.rival == 3
    ours, theirs = (read_game(path) for path in sorted(V3.glob("**/*-online.blocks")))
    assert ours.names == theirs.names == ("Ann", "Pip", "小明")
    assert verified(ours).game.wins == verified(theirs).game.wins and ours.digest == theirs.digest
    stars = journey.stars(TrainingLog(Disk(V3, read_only=True), is_known))
    assert [count for count in stars.values() if count] == [3, 2]


def test_version_1_keeps_the_best_lists_that_its_release_showed(copy):
    both = ["bot", "mashed"]
    lists = {
        ("classic", ""): both,
        ("marathon", "level=1 lines=150"): both,
        ("sprint", "lines=40"): ["bot"],
        ("ultra", ""): both,
        ("dig", "rows=10"): ["bot"],
        ("zen", ""): both,
        ("retro", "level=0"): both,
        ("finesse", ""): ["bot"],
        ("versus", "bot=1 rounds=1"): ["mashed", "bot"],
    }
    with opened(copy(V1)) as library:
        assert [setup.contest for setup in library.contests()] == list(lists)
        for (mode, variant), players in lists.items():
            assert Setup.of(mode).variant == variant  # today's games join the same list
            best = library.best(Setup.of(mode), 9)
            assert [record.id for record in best] == [f"{mode}-{who}" for who in players]


def test_version_2_keeps_options_fine_handling_named_rules_and_a_challenge():
    entry = read_game(V2 / "replays/custom-mashed.blocks")
    setup = entry.replay.setup
    assert setup.handlings[0].initial_rotation and setup.options["all_spins"]
    assert SavedRules(V2).load()[0]["Everything 全部"].variant == setup.variant
    dare = challenge.decode((V2 / "challenge.txt").read_text())
    assert (dare.contest, dare.seed, dare.challenger.ms) == (
        setup.contest,
        setup.seed,
        entry.results[0].ms,
    )
    assert read_game(V2 / "saves/challenge.blocks").replay.setup == dare._replace(revision=1)


def test_a_drill_with_the_players_own_placements_verifies():
    entry = read_game(V2 / "saves/focus.blocks")
    assert verified(entry).setup.focus == (("O", 0, 0), ("I", 1, 9))


@pytest.mark.parametrize("folder", [V2, V3], ids=["v2", "v3"])
def test_the_training_log_opens_whole(monkeypatch, folder):
    disk = Disk(folder, read_only=True)
    log = TrainingLog(disk, is_known)
    later = log.of("lesson")[0]["day"] + 3
    monkeypatch.setattr(log, "today", lambda: later)
    assert lessons.finished(log) == {"move"} and rating(log) > START
    assert focus(log)[0] == ("O", 0, 0)
    assert [(str(each.title), book.results(log, each.id)) for each in book.own(log)] == [
        ("角落", [True])
    ]
    exercises = [task.exercise for task in mistakes.session(log, rules_of)]
    assert len(schedule.due(log)) == min(len(schedule.cards(log)), schedule.MOST_A_DAY) > 2
    assert all(ruling_on(each, following(each.solution)).solved for each in exercises)
    assert not disk.notices.drain()
