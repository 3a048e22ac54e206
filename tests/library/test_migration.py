"""The accuracies and cards of older releases reach the summaries, whatever happens on the way."""

import errno
import json
import os
import random
import shutil
from binascii import crc32
from itertools import count
from pathlib import Path

import pytest

from tests.library.libraries import contents, everything, opened, told
from tests.library.listings import FORMATS, by_command, flipped, in_window, sql

ONE_BIT = FORMATS.parent / "cases/records-one-bit.sqlite3"
CARD = "imports/1893456000-f38855d15257c21ce653.json"
ACCURACIES = {"v1": [97.5], "v2": [97.5, 88.5]}
FILE_OPERATIONS = [(os, name) for name in ("mkdir", "fsync", "replace", "rename", "unlink")]


def old_folder(folder, version="v2"):
    """With few replays, for speed, and with a file of old measurements."""
    shutil.copytree(FORMATS / version, folder)
    for path in folder.glob("replays/*"):
        if not path.name.startswith("zen"):
            path.unlink()
    (folder / "reviews").mkdir()
    (folder / "reviews/a.review").write_bytes(b"old")
    return folder


def accuracies(folder):
    """As the command and the window list them, from the files alone."""
    (folder / "index.sqlite3").unlink(missing_ok=True)
    before, command = contents(folder), by_command(folder)
    assert contents(folder) == before
    assert in_window(folder).games == command.games
    return [accuracy for *_, accuracy in command.games if accuracy is not None]


def is_migrated(folder):
    old = ("records.sqlite3", "imports/*.json", "reviews/*.review", ".*-part")
    return not any(path for pattern in old for path in folder.glob(pattern))


def migrate(folder, before_each):
    """Call `before_each` ahead of every file operation, and between opening and writing a file."""

    def watched(operation):
        def run(*args, **more):
            before_each()
            return operation(*args, **more)

        return run

    def open_watched(path, mode="r", *args, **more):
        if "x" not in mode:
            return open_file(path, mode, *args, **more)
        file = watched(open_file)(path, mode, *args, **more)
        try:
            before_each()
        except OSError:
            file.close()
            raise
        return file

    open_file = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", open_watched)
        for owner, name in FILE_OPERATIONS:
            patch.setattr(owner, name, watched(getattr(owner, name)))
        with opened(folder) as library:
            return [game.accuracy for game in everything(library) if game.accuracy]


@pytest.fixture(params=[("v1", False), ("v2", False), ("v2", True)], ids=["v1", "v2", "damaged"])
def old(request, tmp_path):
    """A folder, and its accuracies. Damaged records take another way, since they are set aside."""
    version, is_damaged = request.param
    folder = old_folder(tmp_path / "old", version)
    if is_damaged:
        sql(folder / "records.sqlite3", "UPDATE reviews SET accuracy = 1")
        (folder / "reviews/a.review").unlink()
    return folder, ACCURACIES[version]


def test_a_kill_at_any_file_operation_loses_nothing(old, tmp_path):
    """A kill leaves the files as they are at that moment."""
    (folder, right), moments = old, []

    def remember():
        files = (path for path in folder.rglob("*") if path.is_file() and "index" not in path.name)
        moments.append({path.relative_to(folder): path.read_bytes() for path in files})

    assert migrate(folder, remember) == right and is_migrated(folder)
    remember()
    assert len(moments) > 8
    for number, files in enumerate(moments):
        killed = tmp_path / str(number)
        for name, data in files.items():
            (killed / name).parent.mkdir(parents=True, exist_ok=True)
            (killed / name).write_bytes(data)
        assert accuracies(killed) == right
        assert is_migrated(killed) and accuracies(killed) == right


@pytest.mark.parametrize("lasting", [1, 3, 10**6])
def test_a_full_disk_at_any_file_operation_loses_nothing(old, tmp_path, lasting):
    original, right = old
    for first in count():
        folder, operations = shutil.copytree(original, tmp_path / str(first)), count()

        def fill(first=first, operations=operations):
            if first <= next(operations) < first + lasting:
                raise OSError(errno.ENOSPC, "No space left on device")

        assert migrate(folder, fill) == right
        assert accuracies(folder) == right
        assert is_migrated(folder) and accuracies(folder) == right
        if next(operations) <= first:
            break
    assert first > 8


def test_a_card_waits_while_its_summary_cannot_be_written(tmp_path):
    folder = old_folder(tmp_path / "data")
    (folder / "reviews/f38855d15257c21ce653.json").write_text('{"version": 2}')
    assert accuracies(folder) == ACCURACIES["v2"] and (folder / CARD).exists()


def test_a_card_with_only_some_rounds_reviewed_keeps_their_mean(tmp_path):
    folder = old_folder(tmp_path / "data")
    card = json.loads((folder / CARD).read_bytes())["card"]
    card[-1] = [["ann", 1, 30, 60.0, "rough"], ["ann", 2, 10, 80.0, "hole"], ["bob", 1, 9, 1.0, ""]]
    checksum = crc32(json.dumps(card).encode())
    (folder / CARD).write_text(json.dumps({"version": 1, "card": card, "checksum": checksum}))
    with opened(folder) as library:
        summary = library.summaries.read(everything(library)[-1].key)
    assert summary.review("ann")[2:5] == (40, 65, "rough")
    assert [summary.review("ann", round).accuracy for round in (1, 2)] == [60, 80]


def test_a_card_whose_review_has_no_pieces_is_set_aside(tmp_path):
    folder = old_folder(tmp_path / "data")
    card = json.loads((folder / CARD).read_bytes())["card"]
    card[-1] = [["ann", 1, 0, 60.0, ""]]
    checksum = crc32(json.dumps(card).encode())
    (folder / CARD).write_text(json.dumps({"version": 1, "card": card, "checksum": checksum}))
    with opened(folder, "ann") as library:
        assert everything(library)
    assert any(folder.rglob("*.damaged-*"))


def test_a_damaged_card_is_set_aside_and_its_game_stays(tmp_path):
    folder = old_folder(tmp_path / "data")
    (folder / CARD).write_bytes(damaged := (folder / CARD).read_bytes().replace(b"88.5", b"98.5"))
    with opened(folder) as library:
        assert everything(library)[-1].date == 1893456000 and "damaged-1" in told(library)[0]
    assert (folder / f"{CARD}.damaged-1").read_bytes() == damaged


def test_the_accuracy_of_a_replay_that_was_moved_out_returns_with_it(tmp_path):
    folder = old_folder(tmp_path / "data")
    away = (folder / "replays/zen-bot.blocks").rename(tmp_path / "away")
    sql(folder / "records.sqlite3", "DELETE FROM games")
    assert accuracies(folder) == [88.5]
    away.rename(folder / "replays/back.blocks")
    assert accuracies(folder) == ACCURACIES["v2"]


def longer_than_it_is(path, lost):
    data = bytearray(path.read_bytes())
    data[30] ^= 1  # the count of pages
    path.write_bytes(data[: len(data) - lost])


DAMAGE = {
    "score": lambda path: sql(path, "UPDATE games SET score = 9 WHERE id = 'zen-bot'"),
    "one accuracy": lambda path: sql(path, "UPDATE games SET accuracy = 81.5"),
    "the other": lambda path: sql(path, "UPDATE reviews SET accuracy = 81.5"),
    "no games": lambda path: sql(path, "DROP TABLE games"),
    "no reviews": lambda path: sql(path, "DROP TABLE reviews"),
    "cut": lambda path: longer_than_it_is(path, 5000),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_records_give_their_accuracies_and_are_set_aside(tmp_path, damage):
    folder = old_folder(tmp_path / "data")
    DAMAGE[damage](folder / "records.sqlite3")
    damaged = (folder / "records.sqlite3").read_bytes()
    assert "damaged" in by_command(folder).told
    assert accuracies(folder) == accuracies(folder) == ACCURACIES["v2"]
    assert (folder / "records.sqlite3.damaged-1").read_bytes() == damaged


def test_version_1_with_one_flipped_bit_lists_what_it_did(tmp_path):
    folder = shutil.copytree(FORMATS / "v1", tmp_path / "data")
    right = by_command(folder).games
    shutil.copyfile(ONE_BIT, folder / "records.sqlite3")
    assert in_window(folder).games == in_window(folder).games == right


def test_version_1_keeps_the_accuracy_next_to_a_row_that_cannot_be_read(tmp_path):
    folder = old_folder(tmp_path / "data", "v1")
    data = bytearray((folder / "records.sqlite3").read_bytes())
    data[6893] ^= 0x40  # the length of a field in the row before the reviewed one
    (folder / "records.sqlite3").write_bytes(data)
    assert accuracies(folder) == ACCURACIES["v1"]


def test_newer_records_are_named_and_left_alone(tmp_path):
    folder = old_folder(tmp_path / "data")
    sql(folder / "records.sqlite3", "PRAGMA user_version = 3")
    before = (folder / "records.sqlite3").read_bytes()
    assert "newer version" in in_window(folder).told
    assert (folder / "records.sqlite3").read_bytes() == before


def test_no_flipped_bit_in_the_records_costs_an_accuracy_without_the_file_being_kept(tmp_path):
    original, rng = old_folder(tmp_path / "old"), random.Random(1)
    for number in range(40):
        folder = shutil.copytree(original, tmp_path / str(number))
        path = folder / "records.sqlite3"
        path.write_bytes(damaged := flipped(path.read_bytes(), rng))
        found = accuracies(folder)
        assert found == ACCURACIES["v2"] or (
            found == [88.5] and damaged in contents(folder).values()
        )
