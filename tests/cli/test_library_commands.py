"""`import`, `progress` and `review --all`, and the player whom they are about."""

import json
from pathlib import Path

import pytest

from blocks_tk.coach.matches.statistics import STATISTICS
from blocks_tk.library.players import Players
from tests.importers.tetrio_files import encoded
from tests.library.libraries import add, contents, league, opened, other_copy, slow_league, written
from tests.storage import careers
from tests.storage.made_up import record

GAMES = league(0, keys=("dddd", "cdd"), rounds=2), league(1, ("cy", "ann"))


@pytest.fixture
def ask(run):
    """The JSON of a command that succeeds. The folder `in` holds `GAMES`."""
    written(Path("in"), *GAMES)

    def ask(*argv):
        status, out, err = run(*argv, "--json")
        assert status == 0, err
        return json.loads(out)

    return ask


def counts(answer):
    return answer["added"], answer["duplicates"], len(answer["refused"])


def test_import_counts_what_was_added_known_and_refused(run, ask):
    copy, cut = map(str, written(Path("more"), other_copy(GAMES[0]), encoded(GAMES[1])[:-9]))
    Path("big.ttr").write_bytes(bytes(2**24 + 1))
    Path("pc.txt").write_text("v115@vhAAgH")
    answer = ask("import", "in", copy, cut, "big.ttr", "pc.txt", "missing", "--as", "ann")
    assert counts(answer) == (2, 1, 4)
    causes = {"big.ttr": "16 MB", "missing": "no file", cut: "cut short", "pc.txt": "A fumen"}
    assert all(causes[each["file"]] in each["error"] for each in answer["refused"])
    assert run("import", "in") == (0, "Added: 0. Known already: 2. Refused: 0.\n", "")
    assert len(ask("records", "--all")) == 2 and ask("records") == []


def test_import_fails_if_every_file_is_refused_but_not_for_an_empty_folder(run, ask):
    status, out, _ = run("import", "missing")
    assert status == 1 and "missing: There is no file" in out
    Path("empty").mkdir()
    assert counts(ask("import", "empty")) == (0, 0, 0)


def test_import_proposes_a_name_and_takes_one_only_if_it_is_told(run, ask):
    assert "If you are ann" in run("import", "in")[2]
    assert ask("import", "in")["proposed"] == ["ann"] and ask("progress")["games"] == 0
    status, _, err = run("import", "in", "--as", "anne")
    assert (status, err) == (1, "Nobody in these games is called anne.\n")
    ask("import", "in", "--as", "ANN")
    ask("import", *map(str, written(Path("friends"), league(2, ("bob", "cy")))))
    assert ask("progress")["games"] == 2 and Players(Path("data")).last().aliases == ("ANN",)


def test_import_into_a_folder_that_takes_no_writing_fails(run, ask):
    Path("data").mkdir()
    Path("data/imports").write_text("in the way")
    status, out, err = run("import", "in")
    assert (status, out) == (1, "") and "Cannot save" in err


def test_import_makes_the_player_and_later_finds_them_by_their_name_in_games(run, ask):
    assert ask("import", "in", "--profile", "Kid", "--as", "cy")["player"] == "Kid"
    ask("--profile", "player 1", "import", "in", "--as", "bob")
    cy, bob, both, neither = (
        str(written(Path("new"), league(2 + n, names))[0])
        for n, names in enumerate([("di", "cy"), ("bob", "di"), ("bob", "cy"), ("di", "ed")])
    )
    owners = [ask("import", *argv)["player"] for argv in ([cy], [bob], [both, "--as", "CY"])]
    assert owners == ["Kid", "Player 1", "Kid"]
    before = contents("data")
    for file in both, neither:
        question = "Say whose games these are with --profile: Player 1, Kid.\n"
        assert run("import", file) == (1, "", question)
    assert contents("data") == before and "no file" in run("import", "missing")[1]
    assert run("import", "in", "--profile", " ") == (1, "", "Type a name.\n")
    assert [ask("progress", *flags)["games"] for flags in ([], ["--profile", "kid"])] == [2, 3]


@pytest.mark.parametrize(
    "line",
    [
        *("records --all", "progress", "review --all", "import empty", "puzzles"),
        *("verify in/0.ttrm", "review in/1.ttrm", "fumen v115@vhAAgH", "bot --mode zen --pieces 1"),
    ],
)
def test_profile_goes_before_or_after_any_command(ask, line):
    Players(Path("data")).add("Kid")
    Path("empty").mkdir()
    assert ask("--profile", "Kid", *line.split()) == ask(*line.split(), "--profile=kid")


@pytest.mark.parametrize("line", ["records", "progress", "review --all"])
def test_an_unknown_player_is_refused_and_nothing_is_made(run, line):
    cause = "There is no player Kid. The players are: Player 1.\n"
    assert run(*line.split(), "--profile", "Kid") == (1, "", cause)
    assert not Path("data").exists()


def test_commands_mean_the_first_player_whoever_played_last(ask):
    ask("import", "in")
    players = Players(Path("data"))
    players.choose(players.add("Kid"))
    assert len(ask("records", "--all")) == 2 and ask("records", "--all", "--profile", "Kid") == []


def test_review_all_reviews_each_own_game_once_and_each_player_from_their_side(run, ask):
    for player, name in ("Player 1", "ann"), ("Kid", "bob"):
        ask("import", "in", "--profile", player, "--as", name)
        assert ask("review", "--all", "--profile", player)["reviewed"] == 1 + (name == "ann")
        first, second = ask("records", "--all", "--profile", player)
        assert (
            round(first["accuracy"], 1) == ask("review", "in/0.ttrm", "--player", name)["accuracy"]
        )
        assert (second["accuracy"] is None) == (name == "bob")
    assert run("review", "--all") == (0, "Games reviewed: 0\n", "")
    assert ask("progress")["training"]["mistakes_kept"] > 0


def test_review_all_names_a_game_that_it_cannot_review(run):
    with opened(Path("data")) as library:
        careers.record(library, [record()])
    status, out, err = run("review", "--all", "--json")
    assert status == 1 and err.startswith("replays/zen-0.blocks: This replay has been altered")
    assert [each["file"] for each in json.loads(out)["failed"]] == ["replays/zen-0.blocks"]


def test_progress_without_games_makes_no_folder(run, ask):
    assert ask("progress") == {
        **{"games": 0, "rounds": 0, "rounds_won": 0, "weaknesses": [], "gains": []},
        "stats": dict.fromkeys(STATISTICS),
        "training": {"lessons_done": 0, "puzzle_rating": 700, "mistakes_kept": 0, "due": []},
    }
    assert run("progress")[1].startswith("games ") and not Path("data").exists()


def test_progress_gives_totals_gains_and_training_by_mode_and_opponent(run, ask):
    with opened(Path("data"), "ann") as library:
        careers.record(library, (record(age=n, score=900 if n < 16 else 500) for n in range(32)))
        for file in GAMES:
            add(library, file)
        library.training.add("lesson", id="move")
    lines = "progress", "progress --mode ZEN", "--against CY progress", "progress --mode league"
    answers = [ask(*line.split()) for line in lines]
    totals = [(each["games"], each["rounds"], each["rounds_won"]) for each in answers]
    assert totals == [(34, 3, 2), (32, 32, 0), (1, 1, 0), (2, 3, 2)]
    assert [[gain["id"] for gain in each["gains"]] for each in answers] == [["score"]] * 2 + [
        []
    ] * 2
    assert answers[1]["stats"]["pps"] == 1.5 and answers[0]["training"]["lessons_done"] == 1
    assert "zen: Median score rose from 500 to 900" in run("progress")[1]


def test_progress_names_the_weakness_and_gives_the_totals_over_time_played(run, ask):
    with opened(Path("data"), "ann") as library:
        for number in range(4):
            add(library, slow_league(number, ("ann", "bob" if number else "cy")))
        pieces, ms = library.index.ask("SELECT sum(pieces), sum(ms) FROM games")[0]
    found = ask("progress")
    assert [each["id"] for each in found["weaknesses"]] == ["speed"]
    assert found["stats"]["pps"] == 1000 * pieces / ms and list(found["stats"]) == list(STATISTICS)
    assert found["weaknesses"][0]["text"] in run("progress")[1]
    assert ask("progress", "--against", "cy")["weaknesses"] == []
    assert "needs about 13 more rounds" in run("progress", "--against", "cy")[1]
