import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from blocks_tk.storage.replays import write_replay
from blocks_tk.storage.store import Store
from tests.storage.games import entry

GAME = entry(id="game")


def file_games(*games):
    with closing(Store(Path("data"))) as store:
        for game in games:
            store.file(game)


def test_records_of_no_folder_creates_nothing(run, tmp_path):
    assert run("records", "--json") == (0, "[]\n", "")
    assert run("records", "--csv")[1].startswith("id,date,mode,")
    assert "No games" in run("records")[1]
    assert not any(tmp_path.iterdir())


def test_records_lists_every_game_with_a_replay_that_verifies(run):
    file_games(entry(status="ended", date=0), entry("sprint", 9, status="abandoned"))
    before = sorted(Path("data").rglob("*"))
    games = json.loads(run("records", "--json")[1])
    assert [game["status"] for game in games] == ["ended", "abandoned"]
    assert games[0]["date"] == "1970-01-01T00:00:00Z"
    for game in games:
        assert Path(game["replay"]).is_absolute()
        figures = json.loads(run("verify", game["replay"], "--json")[1])
        assert all(figures[key] == game[key] for key in ("mode", "score", "lines", "pieces", "ms"))
    assert len(run("records")[1].splitlines()) == 3
    assert sorted(Path("data").rglob("*")) == before


def test_records_sees_a_game_that_a_kill_left_unfiled_but_no_saved_one(run):
    write_replay(Path("data/saves/a.blocks"), entry(status="ended"))
    write_replay(Path("data/saves/b.blocks"), GAME)
    (game,) = json.loads(run("records", "--json")[1])
    assert Path(game["replay"]).samefile("data/saves/a.blocks")


def test_records_with_a_damaged_or_newer_database(run):
    file_games(entry(status="ended"))
    with closing(sqlite3.connect("data/records.sqlite3")) as database:
        database.execute("PRAGMA user_version = 3")
    status, out, err = run("records", "--json")
    assert (status, out, "newer version" in err) == (1, "", True)
    Path("data/records.sqlite3").write_bytes(b"junk" * 99)
    status, out, err = run("records", "--json")
    assert (status, len(json.loads(out)), "damaged" in err) == (0, 1, True)
    assert Path("data/records.sqlite3").read_bytes() == b"junk" * 99


def test_records_of_a_file(run):
    Path("data").touch()
    assert run("records") == (1, "", "data is not a folder.\n")


def test_text_in_the_csv_stays_text(run):
    file_games(entry(status="ended", id="=1+1,方块"))
    (row,) = csv.DictReader(io.StringIO(run("records", "--csv")[1]))
    assert (row["id"], row["pieces"], row["accuracy"]) == ("'=1+1,方块", "6", "")
