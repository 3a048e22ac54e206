"""`rivals`, `bot --rival` and `journey`."""

import json
from pathlib import Path

import pytest

from tests.library.libraries import opened


def test_the_rivals_are_listed_from_the_weakest(run):
    listed = json.loads(run("rivals", "--json")[1])
    assert {"id", "name", "rating", "style"} <= listed[0].keys()
    assert [each["rating"] for each in listed] == sorted(each["rating"] for each in listed)
    assert run("rivals")[1].splitlines()[1].split()[::4] == ["pip", "Pip"]


def test_the_bot_meets_a_rival_who_is_player_two(run):
    status, out, _err = run(
        "bot", "--mode", "versus", "--rival", "Pip", "--save", "a.blocks", "--json"
    )
    assert status == 0 and json.loads(out)["opponent"] == "Pip" and json.loads(out)["rounds_won"]
    assert json.loads(run("verify", "a.blocks", "--player", "2", "--json")[1])["pieces"] > 0


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--mode versus --rival nobody", "choose from"),
        ("--mode sprint --rival pip", "--rival needs"),
        ("--mode versus --rival pip --against x", "--rival needs"),
    ],
)
def test_a_rival_that_cannot_be_met_is_bad_usage(run, words, told):
    status, _out, err = run("bot", *words.split())
    assert status == 2 and told in err


def test_the_journey_has_the_players_stars_and_makes_no_folder(run):
    assert sum(each["stars"] for each in json.loads(run("journey", "--json")[1])) == 0
    assert not Path("data").exists()
    with opened(Path("data")) as library:
        library.training.add("lesson", id="move")
    first, *others = json.loads(run("journey", "--json")[1])
    assert first == {"id": "move", "world": 1, "kind": "lesson", "stars": 3, "title": "Move"}
    assert len(others) == 39
