"""`verify` and `review` of TETR.IO files, and of one round of a match."""

import json
import random
from pathlib import Path

import pytest

from blocks_tk.coach.bot.levels import play as bots_play
from blocks_tk.coach.review import analysis
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.replays import write_replay
from tests.importers.tetrio_files import LEAGUE, encoded, match, read, stream, taps
from tests.storage.games import mash

TWO, THREE = stream(taps("dlld")), stream(taps("dlldrrd"))
DRIFTED = TWO | {"results": THREE["results"]}


@pytest.fixture
def drifting(run):
    rounds = [{"ann": TWO, "bob": bob} for bob in (THREE, DRIFTED, TWO)]
    Path("match.txt").write_bytes(encoded(match(*rounds)))
    return "match.txt"


def verified(run, *argv):
    return json.loads(run("verify", *argv, "--json")[1])


@pytest.fixture
def moves(run, monkeypatch):
    """The place in its round of each move that `review` hands to the coach, and its warnings."""
    records = []
    monkeypatch.setattr(analysis, "review", lambda record: records.append(record) or [])

    def moves(*argv):
        status, _, err = run("review", *argv)
        assert status == 0, err
        return [move.before.tally.pieces for move in records.pop().moves], err

    return moves


def test_verify_counts_a_round_or_the_whole_match(run):
    first, second = (verified(run, str(LEAGUE), "--round", n, "--player", "2") for n in "12")
    whole = verified(run, str(LEAGUE), "--player", "2")
    assert list(whole) == ["ok", "mode", "score", "lines", "pieces", "ms"]
    assert (whole["mode"], first["pieces"], second["pieces"]) == ("league", 81, 78)
    assert all(whole[name] == first[name] + second[name] for name in list(whole)[2:])
    assert verified(run, str(LEAGUE))["pieces"] == 105 + 109


def test_verify_fails_only_if_it_is_asked_about_a_refused_stream(run, drifting):
    for flags in ([], ["--round", "2"], ["--player", "2"]):
        status, out, err = run("verify", drifting, *flags)
        assert (status, out, err.startswith("Round 2 of bob")) == (1, "", True)
    assert verified(run, drifting, "--player", "1")["pieces"] == 6
    assert verified(run, drifting, "--round", "3")["ok"]
    assert "no round 4" in verified(run, drifting, "--round", "4")["error"]


def test_a_file_with_their_extension_is_refused_as_theirs(run):
    Path("game.TTR").write_text("<html>")
    assert "TETR.IO" in run("verify", "game.TTR")[2]


def test_review_takes_the_good_rounds_and_warns_of_the_rest(run, drifting, moves):
    places, warnings = moves(drifting, "--player", "2")
    assert places == [0, 1, 2, 0, 1] and warnings.startswith("Round 2 of bob")
    status, _, err = run("review", drifting, "--player", "2", "--round", "2")
    assert status == 1 and err.startswith("Round 2 of bob")


def test_a_player_is_also_picked_by_name(run, drifting, moves):
    assert verified(run, drifting, "--player", " BOB", "--round", "1")["pieces"] == 3
    assert moves(drifting, "--player", "bob") == moves(drifting, "--player", "2")
    for command, name in ("verify", "cy"), ("review", "3"), ("review", "0"):
        cause = f"This game has no player {name}. Its players are: 1 ann, 2 bob.\n"
        assert run(command, drifting, "--player", name) == (1, "", cause)


def test_review_does_not_mix_rules(run):
    other = stream(taps("d"), spinbonuses="all-mini+")
    Path("match.ttrm").write_bytes(encoded(match({"ann": TWO}, {"ann": other})))
    assert "Pick one" in run("review", "match.ttrm")[2]
    assert "no player 2" in run("review", "match.ttrm", "--player", "2")[2]


def test_review_grades_an_imported_round(run, drifting):
    status, out, _ = run("review", drifting, "--round", "1", "--player", "2", "--json")
    assert (status, len(json.loads(out)["moves"])) == (0, 3)


@pytest.mark.parametrize("player", ["1", "2"])
def test_a_round_of_our_own_match(run, moves, player):
    recording = mash(Recording(Setup.of("duel", 1, {"rounds": 2})), 200, random.Random(1))
    write_replay(Path("duel.blocks"), Entry.of(recording))
    argv, last = ("duel.blocks", "--player", player), recording.game.round
    rounds = [(*argv, "--round", str(number)) for number in range(1, last + 1)]
    figures, whole = [verified(run, *each) for each in rounds], verified(run, *argv)
    assert last > 1
    assert all(whole[name] == sum(each[name] for each in figures) for name in ("pieces", "ms"))
    assert [moves(*each)[0] for each in rounds] == [list(range(each["pieces"])) for each in figures]
    assert run("review", *argv, "--round", str(last + 1))[0] == 1


def test_a_review_gives_each_moves_time_garbage_and_better_line(run):
    found = json.loads(run("review", str(LEAGUE), "--round", "2", "--json")[1])["moves"]
    side = read(LEAGUE.read_bytes()).rounds[1].sides[0]
    assert sum(move["ms"] for move in found) == side.record.moves[-1].ms
    assert [move["waiting"] for move in found] == [
        m.before.garbage.rows for m in side.as_seen.moves
    ]
    advised = [step for move in found for step in move["better"]]
    assert advised and all(list(step) == ["piece", "cells", "held"] for step in advised)


def test_only_one_lost_round_has_a_defeat(run):
    setup = Setup.of("duel", 1, {"rounds": 2}, (BOT_HANDLING,) * 2)
    write_replay(Path("match.blocks"), Entry.of(bots_play(setup, 800, (1, 4))))

    def defeat(*argv):
        return json.loads(run("review", "match.blocks", "--json", *argv)[1]).get("defeat")

    lost = defeat("--round", "1")
    assert lost["cause"] != "no top-out" and lost["last_chance"] > 0 and lost["line"]
    assert defeat() is defeat("--round", "1", "--player", "2") is None
    text = run("review", "match.blocks", "--round", "1")[1]
    assert lost["text"] in text and f"The last chance was move {lost['last_chance'] + 1}." in text
