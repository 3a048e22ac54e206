import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blocks_tk.about import VERSION
from blocks_tk.cli import main
from blocks_tk.cli.sources import read_source
from blocks_tk.i18n import Refusal, use_language
from blocks_tk.storage.replays import pack, write_replay
from blocks_tk.storage.store import Store
from tests.storage.games import entry, rewritten

FUMEN = "v115@bhF8NexRYWAFLDmClcJSAVDEHBEooRBUoAVBJHBAAv?hCbpBFrBAAA"
GAME = entry(id="game")


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        status = main(["--lang", "en", "--data-dir", "data", *argv])
        return status, *capsys.readouterr()

    yield run
    use_language("en")


def file_games(*games):
    with closing(Store(Path("data"))) as store:
        for game in games:
            store.file(game)


def test_verify_prints_the_figures_of_an_unfinished_game(run):
    write_replay(Path("game.blocks"), GAME)
    status, out, _ = run("verify", "game.blocks", "--json")
    figures = {"score": GAME.results[0].score, "lines": 0, "pieces": 6, "ms": 3000}
    assert status == 0
    assert json.loads(out) == {"ok": True, "mode": "zen", **figures}
    assert "pieces  6\n" in run("verify", "game.blocks")[1]


@pytest.mark.parametrize("data", [None, b"", pack(GAME)[:-1], rewritten(pack(GAME), seed=9)])
def test_verify_refuses_a_bad_file_in_json_too(run, data):
    if data is not None:
        Path("bad").write_bytes(data)
    status, out, err = run("verify", "bad", "--json")
    assert (status, json.loads(out)["ok"], json.loads(out)["error"]) == (1, False, err.strip())
    assert run("verify", "bad") == (1, "", err)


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
        database.execute("PRAGMA user_version = 2")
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


def test_fumen(run):
    pages = json.loads(run("fumen", FUMEN[:9], FUMEN[9:], "--json")[1])["pages"]
    assert [page["field"] for page in pages[:2]] == [["XXXXXX...."], []]
    assert run("fumen", FUMEN)[1].startswith("Page 1 of 4  #Q=[](T)IO\nXXXXXXiiii\n")
    status, out, err = run("fumen", FUMEN[:-2])
    assert (status, out, "cut short" in err) == (1, "", True)


def test_a_comment_cannot_steer_the_terminal(run):
    from blocks_tk.storage.fumen import Page, encode

    assert run("fumen", encode([Page(comment="a\x1b[2Jb")]))[1].startswith("Page 1 of 1  a [2Jb")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_source_may_be_a_text_file_with_a_fumen(run, encoding):
    Path("a.txt").write_bytes(f"开局\r\n{FUMEN}\r\n".encode(encoding))
    assert read_source("a.txt") == read_source(FUMEN)
    assert run("fumen", "a.txt") == run("fumen", FUMEN)


def test_other_sources(run):
    write_replay(Path("game.blocks"), GAME)
    Path("a.txt").write_text("hello")
    assert read_source("game.blocks") == GAME
    assert len(read_source("v115@" + "vhAAgH" * 2000)) == 2000
    for text, cause in [("a.txt", "neither"), ("missing", "no file"), (".", "not a file")]:
        with pytest.raises(Refusal, match=cause):
            read_source(text)


@pytest.mark.parametrize(
    "line",
    [
        "--mode chess",
        "--seed x",
        "--lang fr",
        "--data-dir=",
        "dance",
        "verify",
        "records --json --csv",
        "bot",
        "bot --mode zen --pieces 0",
        "review x --player 3",
        "--continue records",
        "--continue --self-test",
        "--seed 0 verify x",
    ],
)
def test_bad_usage(run, line):
    status, out, err = run(*line.split())
    assert (status, out, "usage:" in err) == (2, "", True)


def test_version_and_help(run):
    assert run("--version") == (0, f"Blocks {VERSION}\n", "")
    assert "--save FILE" in run("bot", "--help")[1]


def test_a_file_that_cannot_be_saved_is_named(run):
    Path("file").touch()
    status, _, err = run("bot", "--mode", "ZEN", "--pieces", "1", "--save", "file/a.blocks")
    assert (status, "a.blocks" in err) == (1, True)


def test_an_unexpected_error_is_logged_and_ctrl_c_is_quiet(run, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("blocks_tk.cli.commands.records", lambda _: 1 / 0)
    status, _, err = run("records")
    assert (status, "errors.log" in err, "Traceback" in err) == (1, True, False)
    assert "ZeroDivisionError" in Path("data/errors.log").read_text()
    monkeypatch.setattr("blocks_tk.cli.commands.records", interrupt)
    assert run("records") == (130, "", "")


def test_the_window_is_given_what_was_asked(run, monkeypatch):
    pytest.importorskip("tkinter", exc_type=ImportError, reason="needs a Python with Tk")
    calls = []
    monkeypatch.setattr("blocks_tk.controller.launch.run", lambda f, **k: calls.append((f, k)) or 0)
    write_replay(Path("game.blocks"), GAME)
    plain = {"language": "en", "mode": None, "seed": None, "resume": False, "source": None}
    run("--mode", " Sprint", "--seed", "-3")
    run("--continue")
    run("open", "game.blocks", "--data-dir", "other", "--lang", "zh_CN")
    assert run("open", "missing")[0] == 1
    assert calls == [
        (Path("data"), plain | {"mode": "sprint", "seed": -3}),
        (Path("data"), plain | {"resume": True}),
        (Path("other"), plain | {"language": "zh", "source": GAME}),
    ]
