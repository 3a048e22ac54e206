"""`analyse`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from blocks_tk import importers
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.storage.fumen import Page, encode
from tests.importers.tetrio_files import LEAGUE

SLOT = ("XXX.......", "XX...XXXXX", "XXX.XXXXXX")
QUIZ = encode([Page(SLOT, comment="#Q=[T](S)ZO")])


def listed(run, *words):
    status, out, err = run("analyse", *words, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)["moves"]


def test_a_quiz_gives_the_best_moves_with_only_its_own_pieces(run):
    moves = listed(run, encode([Page(SLOT, comment="#Q=[T](S)")]))
    best, values = moves[0], [move["value"] for move in moves]
    first = {"piece": "T", "cells": [[2, 1], [3, 0], [3, 1], [4, 1]], "held": True}
    assert best == {
        **first,
        "value": 0,
        "attack": 4,
        "likelihood": best["likelihood"],
        "line": [first],
    }
    assert values == sorted(values, reverse=True) and values[-1] < 0 < best["likelihood"] < 1


def test_the_text_has_each_move_with_its_line(run):
    status, out, _err = run("analyse", QUIZ)
    assert status == 0 and out.count("Value ") == 5 and out.count("   3  ") == 5


def test_a_games_move_is_taken_as_the_player_saw_it(run):
    record = importers.finish(importers.reading(LEAGUE.read_bytes())).record(1, 2)
    index = next(n for n, move in enumerate(record.moves) if move.before.garbage.rows)
    moves = listed(run, str(LEAGUE), "--round", "2", "--player", "2", "--move", str(index + 1))
    wanted = best_moves(record, record.moves[index].before)
    assert [{*map(tuple, move["cells"])} for move in moves] == [
        each.line[0].piece.cells for each in wanted
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([str(LEAGUE), "--round", "99"], "There is no round 99"),
        ([str(LEAGUE), "--move", "9999"], "There is no move 9999"),
        ([str(LEAGUE), "--player", "3"], "has no player 3"),
        ([QUIZ, "--move", "2"], "There is no move 2. The last is 1."),
        ([QUIZ, "--round", "2"], "only one round"),
        ([encode([Page(SLOT)])], "names no pieces"),
        ([encode([Page(("XXXXXXXXX.",) * 22, comment="#Q=[](T)")])], "no move here"),
        ([encode([Page(SLOT, comment="#Q=[](T);blocks={")])], "damaged"),
        (["nothing.ttrm"], "There is no file"),
    ],
)
def test_what_is_not_there_is_refused(run, words, cause):
    status, out, err = run("analyse", *words, "--json")
    assert (status, out) == (1, "") and cause in err


def test_it_needs_neither_numpy_nor_tk(tmp_path):
    for name in ("numpy", "tkinter"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    words = "-m", "blocks_tk", "--data-dir", str(tmp_path), "analyse", QUIZ, "--json"
    env, root = os.environ | {"PYTHONPATH": str(tmp_path)}, Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, *words], cwd=root, env=env, capture_output=True, check=True
    )
    assert len(json.loads(done.stdout)["moves"]) == 5
