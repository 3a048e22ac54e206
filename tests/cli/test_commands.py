import json
from pathlib import Path

import pytest

from blocks_tk.about import VERSION
from blocks_tk.cli.arguments import parse
from blocks_tk.cli.sources import opened
from blocks_tk.i18n import Refusal
from blocks_tk.importers import finish
from blocks_tk.library.players import Players
from blocks_tk.storage import challenge
from blocks_tk.storage.replays import pack, write_replay
from tests.storage.games import entry, rewritten

FUMEN = "v115@bhF8NexRYWAFLDmClcJSAVDEHBEooRBUoAVBJHBAAv?hCbpBFrBAAA"
GAME = entry(id="game")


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
    assert opened(["a.txt"]) == opened([FUMEN])
    assert run("fumen", "a.txt") == run("fumen", FUMEN)


def test_other_sources(run):
    write_replay(Path("game.blocks"), GAME)
    Path("a.txt").write_text("hello")
    assert finish(opened(["game.blocks"])).content == pack(GAME)
    assert len(opened(["v115@" + "vhAAgH" * 2000])) == 2000
    assert (opened(["."]), opened(["a", "b"])) == ((Path(),), (Path("a"), Path("b")))
    for text, cause in [("a.txt", "neither"), ("missing", "no file")]:
        with pytest.raises(Refusal, match=cause):
            opened([text])
    assert "not a file" in run("review", ".")[2] and "not a fumen" in run("fumen", "game.blocks")[2]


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
        "review x --round 0",
        "review",
        "review x --all",
        "review --all --player 1",
        "import",
        "import x --as",
        "progress --mode chess",
        "progress --seed 1",
        "--seed 1 progress",
        "--mode zen records",
        "--against bob records",
        "records --profile",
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

    monkeypatch.setattr("blocks_tk.cli.records.records", lambda _: 1 / 0)
    status, _, err = run("records")
    assert (status, "errors.log" in err, "Traceback" in err) == (1, True, False)
    assert "ZeroDivisionError" in Path("data/errors.log").read_text()
    monkeypatch.setattr("blocks_tk.cli.records.records", interrupt)
    assert run("records") == (130, "", "")


def test_the_window_is_given_what_was_asked(run, monkeypatch):
    pytest.importorskip("tkinter", exc_type=ImportError, reason="needs a Python with Tk")
    calls = []

    def launch(args, player, source, _root):
        first = {"mode": args.mode, "resume": args.resume, "source": source}
        calls.append(((args.data_dir, player, args.lang, args.seed, args.against), first))
        return 0

    monkeypatch.setattr("blocks_tk.controller.launch.run", launch)
    monkeypatch.setattr(
        "blocks_tk.controller.platform.root.new_root", lambda meanwhile: meanwhile()
    )
    write_replay(Path("game.blocks"), GAME)
    kid = Players(Path("data")).add("Kid")
    plain = {"mode": None, "resume": False, "source": None}
    run("--mode", " Sprint", "--seed", "-3")
    run("--continue", "--profile", "kid")
    run("--profile", "Kid", "game.blocks")
    run("open", ".", "--data-dir", "other", "--lang", "zh_CN")
    assert run("open", "missing")[0] == run("--profile", "nobody")[0] == 1
    assert finish(calls[2][1].pop("source")).content == pack(GAME)
    assert calls == [
        ((Path("data"), None, "en", -3, None), plain | {"mode": "sprint"}),
        ((Path("data"), kid, "en", None, None), plain | {"resume": True}),
        ((Path("data"), kid, "en", None, None), {"mode": None, "resume": False}),
        ((Path("other"), None, "zh", None, None), plain | {"source": (Path(),)}),
    ]


def test_open_reads_a_challenge_code_bare_or_in_a_file(run):
    code = challenge.encode(GAME.replay.setup, GAME.results[0])
    Path("code.txt").write_text(f"Try this:\r\n{code}\r\n", "utf-16")
    assert opened([code]) == opened(["code.txt"]) == challenge.decode(code)
    status, _, err = run("open", code[:-3])
    assert status == 1 and "damaged or cut short" in err


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ([r"C:\Users\小明\my game.ttrm"], r"C:\Users\小明\my game.ttrm"),
        (["--lang", "zh", "--data", "a.b", "game.blocks"], "game.blocks"),
        (["--data-dir=x.y", "replay"], "replay"),
        (["--profile", "Dr. No", "game.blocks"], "game.blocks"),
        (["open", "open"], "open"),
    ],
)
def test_a_file_that_is_dropped_on_the_program_is_opened(run, words, source):
    Path("replay").touch()
    args = parse(words)
    assert (args.command, args.sources) == ("open", [source])


def test_a_mistyped_command_is_not_taken_for_a_file(run):
    status, _, err = run("recrods")
    assert status == 2 and "invalid choice" in err
