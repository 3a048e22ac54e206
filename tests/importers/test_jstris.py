"""Jstris replays, in each form in which people keep them."""

import json
from collections import Counter
from itertools import islice
from random import Random

import pytest

from blocks_tk import importers
from blocks_tk.cli import main
from blocks_tk.i18n import Refusal
from blocks_tk.importers.jstris.game import EffectGame, _alea, pieces_of
from blocks_tk.importers.jstris.text import MAX_CHARACTERS, EffectKind, effects_of, load
from blocks_tk.importers.opening import open_data
from blocks_tk.model.modes import Aim
from blocks_tk.model.rerun import SideAt
from blocks_tk.model.rules import Goal
from blocks_tk.model.rulesets import MODERN
from tests.importers.jstris_files import (
    CHEESE_10,
    SPRINT_20,
    START,
    as_json,
    bot_game,
    events,
    finished,
    packed,
    replay,
    stream,
)

IDLE = "OTHER:0000"


def read(source):
    text = as_json(source) if isinstance(source, dict) else source
    return importers.finish(open_data(text.encode() if isinstance(text, str) else text))


def side_of(source):
    return read(source).rounds[0].sides[0]


def refusal(source):
    with pytest.raises(Refusal) as refused:
        read(source)
    return str(refused.value)


def after(script, pieces="T", soft_drop=4):
    game = EffectGame(MODERN._replace(goal=Goal(dug=99)), iter(pieces * 99), soft_drop)
    list(game.play(effects_of(stream(events(script)))))
    return game


def place(game):
    """The turn, column and row of the piece in play."""
    return tuple(game.timeline.piece_at(10**9)[:3])


def wrapped(text, between):
    return between.join(text[n : n + 61] for n in range(0, len(text), 61))


# Games


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize(("mode", "name"), [(SPRINT_20, "sprint"), (CHEESE_10, "cheese")])
def test_a_game_comes_out_as_it_was_played(mode, name, seed):
    script, moves = bot_game(mode, seed)
    game = read(replay(timed := events(script), m=mode, seed=seed))
    side, tally = game.rounds[0].sides[0], moves[-1].outcome.position.tally
    for found, made in zip(side.record.moves, moves, strict=True):
        assert (found.move.cells, found.held) == (made.move.cells, made.held)
        assert (found.before.grid, found.outcome.rows) == (made.before.grid, made.outcome.rows)
    drops = [ms for ms, kind, _bits in timed if kind is EffectKind.DROP]
    assert [move.ms for move in side.record.moves] == drops
    assert side.result[1:4] == (tally.lines, len(moves), drops[-1]) and side.result.won
    assert (game.info.mode, game.info.date) == (name, (START + drops[-1]) // 1000)


def test_the_viewer_sees_the_cheese_from_the_start_and_the_last_move_at_the_end():
    moves, source = bot_game(CHEESE_10)[1], finished(CHEESE_10)
    source["c"]["gameEnd"] -= 6
    side = side_of(source)
    assert SideAt(side, 0).position.grid == moves[0].before.grid
    assert SideAt(side, side.result.ms).position.grid == moves[-1].outcome.position.grid
    assert sum(move.outcome.risen for move in side.record.moves) == 10 - 6


@pytest.mark.parametrize(("mode", "aim"), [(SPRINT_20, Aim.CLEAR), (CHEESE_10, Aim.DIG)])
def test_a_kept_mistake_gets_the_rules_back(mode, aim):
    side = side_of(finished(mode))
    assert importers.rules_of(side.stored_rules) == (side.record.rules, aim, ())


def test_the_generator_gives_the_numbers_of_the_one_in_javascript():
    assert list(islice(_alea("hello."), 3)) == [
        0.4783254903741181,
        0.8297006865032017,
        0.46924330526962876,
    ]


def test_only_a_start_with_too_many_of_s_and_z_is_changed():
    starts = Counter()
    for seed in map(str, range(200)):
        sprint, old, plain = ("".join(islice(pieces_of(seed, most), 70)) for most in range(3))
        assert all(sorted(plain[n : n + 7]) == sorted("IOTLJSZ") for n in range(0, 70, 7))
        a, b, c, rest = *plain[:3], plain[3:]
        starts[bent := len(plain) - len(plain.lstrip("SZ"))] += 1
        assert sprint == (a + b + c, b + a + c, c + b + a)[bent] + rest
        assert old == (sprint if bent == 2 else plain)
    assert set(starts) == {0, 1, 2}


@pytest.mark.parametrize(("version", "most_bent"), [(3.2, 1), (3.3, 2)])
def test_an_older_cheese_does_not_start_with_both_s_and_z(version, most_bent):
    seed = next(s for s in map(str, range(200)) if {*islice(pieces_of(s, 2), 2)} == {"S", "Z"})
    script, _moves = bot_game(CHEESE_10, seed, most_bent)
    side = side_of(replay(events(script), m=CHEESE_10, seed=seed, v=version))
    assert (side.timeline.start.kind in "SZ") == (version == 3.3)


# Effects


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", (0, 3, 19)),
        ("LEFT LEFT RIGHT", (0, 2, 19)),
        ("REPEAT:1 REPEAT:1 REPEAT:0", (0, 4, 19)),
        ("TO_RIGHT_WALL RIGHT", (0, 7, 19)),
        ("FALL GARBAGE_BAR:00011 FALL", (0, 3, 17)),
        ("SOFT_DROP SOFT_DROP FALL", (0, 3, 18)),
        ("HALF_TURN", (2, 3, 18)),
        ("SOFT_DROP FALL HALF_TURN", (2, 3, 0)),
        ("TURN_RIGHT TO_LEFT_WALL HALF_TURN", (3, 0, 18)),
        ("TURN_LEFT TO_RIGHT_WALL HALF_TURN", (1, 8, 18)),
        ("SOFT_DROP FALL GARBAGE:000110000", (0, 3, 3)),
    ],
)
def test_where_effects_leave_the_piece(script, expected):
    assert place(after(script)) == expected


def test_a_soft_drop_falls_as_far_as_the_setting_says():
    rows = [place(after("SOFT_DROP FALL", soft_drop=setting))[2] for setting in range(5)]
    assert rows == [18, 18, 17, 16, 0]


def test_a_second_hold_does_nothing():
    (move,) = after("HOLD HOLD DROP", "TIO").moves
    assert (move.held, move.piece.kind, move.outcome.position.hold) == (True, "I", "T")


def test_a_key_that_is_held_to_the_wall_is_one_press():
    game = after("LEFT TO_LEFT_WALL TURN_RIGHT TO_LEFT_WALL DROP RIGHT REPEAT:1 REPEAT:1 DROP")
    assert [move.presses for move in game.moves] == [2, 1]


def test_time_wraps_and_goes_on_after_a_long_pause():
    pause = (4200, EffectKind.OTHER, f"0000{10_000:016b}")
    timed = [(4093, 0, ""), (4094, 0, ""), pause, (14_300, 0, "")]
    assert [effect.ms for effect in effects_of(stream(timed))] == [4093, 4094, 14_300]


@pytest.mark.parametrize("script", ["LEFT DROP", "GARBAGE:000010000", "GARBAGE_BAR:00001"])
def test_a_stream_whose_last_word_is_full_needs_no_mark_of_its_end(script):
    timed = events(script)
    assert len(effects_of(stream(timed, ended=False))) == len(timed)


# Forms

FORMS = {
    "as it is": lambda text: text,
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "in UTF-16": lambda text: f"{text}\r\n".encode("utf-16"),
    "in UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "wrapped": lambda text: wrapped(text, "\r\n"),
    "wrapped and indented": lambda text: "\n  " + wrapped(text, " \n\t"),
    "wrapped, then joined by spaces": lambda text: wrapped(text, " "),
    "quoted in a mail": lambda text: "> " + wrapped(text, "\n> "),
    "in quotes": lambda text: f"“{text}”",
    "in a chat": lambda text: f"My best {{so far}}:\n```\n{text}\n```\nCan you beat it?",
    "with words after it": lambda text: f"{text} is my best",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("pack", [str, packed])
def test_every_form_is_the_same_game(pack, form):
    clean, text = read(finished()), pack(as_json(finished()))
    game = read(FORMS[form](text))
    assert (game.info, game.file_name) == (clean.info, clean.file_name)
    assert game.record(0) == clean.record(0) == read(game.content).record(0)


@pytest.mark.parametrize("plus", [" ", "%2B"])
def test_a_code_from_a_link_is_the_same_game(plus):
    code = packed(as_json(finished()))
    assert "+" in code and read(code.replace("+", plus)).info == read(code).info


def test_json_that_another_program_saved_again_is_the_same_game():
    source = finished()
    source["c"] = {name: float(v) if type(v) is int else v for name, v in source["c"].items()}
    text = json.dumps(dict(reversed(source.items())), indent=2).replace("+", "\\u002B")
    assert read(text).info == read(finished()).info


def test_another_game_has_another_key():
    later = finished(gameStart=START + 1)
    assert len({read(each).info.key for each in (finished(), finished(CHEESE_10), later)}) == 3


def test_packed_text_of_any_letters_comes_back():
    rng = Random(1)
    for length in range(200):
        source = {"c": {"name": "".join(rng.choices("aab块é", k=length))}}
        assert load(packed(as_json(source)).encode()) == source


# Refusals


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"m": 2 << 16}, "Practice"),
        ({"m": 3 << 16 | 100}, "endless"),
        ({"m": 1 << 16 | 9}, "another length"),
        ({"m": 4 << 16 | 1}, "Survival"),
        ({"m": 5 << 16 | 1}, "Ultra"),
        ({"m": 6 << 16}, "Map"),
        ({"m": 7 << 16}, "20TSD"),
        ({"m": 8 << 16}, "PC Mode"),
        ({"m": 9 << 16}, "Usermode"),
        ({"m": 100 << 16}, "Live"),
        ({"m": 42 << 16}, "#42"),
        ({"r": 1}, "Big mode"),
        ({"r": 2}, "Pentomino"),
        ({"r": 3}, "MPH"),
        ({"rnd": 1}, "custom pieces"),
        ({"bbs": 2}, "custom pieces"),
        ({"v": 2.1}, "this is 2.1"),
        ({"softDropId": 5}, "softDropId"),
        ({"seed": "a" * 101}, "seed"),
        ({"gameEnd": START}, "gameEnd"),
        ({"gameEnd": START + 10**10}, "gameEnd"),
    ],
)
def test_what_blocks_cannot_play_is_refused_by_name_before_any_move(settings, name):
    text = as_json(replay(events("DROP"), **settings))
    for form in text, packed(text):
        with pytest.raises(Refusal, match=name):
            open_data(form.encode())


@pytest.mark.parametrize(
    ("mode", "change", "cause"),
    [
        (SPRINT_20, lambda script: script.removesuffix("DROP"), "does not reach its goal"),
        (SPRINT_20, lambda script: script + " LEFT" * 9, "at its stated time"),
        (SPRINT_20, lambda script: script + " DROP", "goes on after its goal"),
        (SPRINT_20, lambda script: "DROP " * 30, "tops out"),
        (CHEESE_10, lambda script: "GARBAGE:111110000 " * 3 + "DROP", "tops out"),
        (SPRINT_20, lambda script: "", "does not reach its goal"),
        (SPRINT_20, lambda script: "SOLID_ROW " + script, "changes its field"),
        (SPRINT_20, lambda script: "OTHER:0100000000000 " + script, "changes its field"),
        (CHEESE_10, lambda script: "GARBAGE:000011010 " + script, "is damaged"),
    ],
)
def test_a_game_that_does_not_end_on_its_goal_is_refused(mode, change, cause):
    assert cause in refusal(replay(events(change(bot_game(mode)[0])), m=mode))


def test_a_time_that_is_not_the_stated_one_is_refused_before_any_move():
    weeks = events(f"{IDLE}{'1' * 16} " * 40_000 + "LEFT")
    for source in finished(gameStart=START - 1000), replay(weeks):
        with pytest.raises(Refusal, match="stated time"):
            open_data(as_json(source).encode())


@pytest.mark.parametrize("pack", [str, packed])
def test_a_replay_that_is_cut_anywhere_says_so(pack):
    text = pack(as_json(finished()))
    assert all("cut short" in refusal(text[:end]) for end in range(30, len(text) - 1, 7))


def test_huge_input_is_refused_by_its_size_even_if_it_packs_small():
    text = as_json({**finished(), "more": "A" * MAX_CHARACTERS})
    assert len(code := packed(text)) < 10_000
    assert "over the limit" in refusal(text) and "over the limit" in refusal(code)
    assert "damaged" in refusal('{"softDropId":' + "[" * 100_000)


def test_damage_gives_a_refusal_or_a_finished_game():
    rng, outcomes = Random(1), Counter()
    odd = None, True, -1, 0.5, 1e300, float("nan"), "", "块", [], {}, 2**70
    for _ in range(400):
        source = finished(rng.choice((SPRINT_20, CHEESE_10)))
        if rng.random() < 0.3:
            values = rng.choice((source, source["c"]))
            values[rng.choice(list(values))] = rng.choice(odd)
            text = as_json(source)
        else:
            text = rng.choice((str, packed))(as_json(source))
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(("", *'Az0+/{"é')) + text[at + rng.randrange(3) :]
        try:
            outcomes[side_of(text).result.won] += 1
        except Refusal as refused:
            outcomes[str(refused)] += 1
    assert outcomes[True] and not outcomes[False] and len(outcomes) > 8


# Commands


@pytest.fixture
def run(tmp_path, capsys):
    def run(*argv):
        assert main(["--lang", "en", "--data-dir", str(tmp_path / "data"), *argv, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("pack", [str, packed])
def test_a_replay_pasted_on_the_command_line_is_reviewed(run, pack):
    moves = run("review", pack(as_json(finished(CHEESE_10))))["moves"]
    assert len(moves) == len(bot_game(CHEESE_10)[1])


def test_a_folder_gives_each_game_once_whatever_its_files_are_called(run, tmp_path):
    sprint, cheese = as_json(finished()), as_json(finished(CHEESE_10))
    (folder := tmp_path / "replays").mkdir()
    (folder / "sprint.json").write_text(sprint)
    (folder / "sprint.jstris").write_text(packed(sprint))
    (folder / "cheese.TXT").write_text(packed(cheese), "utf-16")
    (folder / "notes.txt").write_text('Set "softDropId" to 4.')
    (folder / "other.json").write_text('{"c": {"v": 3.3}}')
    assert run("verify", str(folder / "sprint.json"))["pieces"] == len(bot_game(SPRINT_20)[1])
    counts = run("import", str(folder))
    assert (counts["added"], counts["duplicates"], counts["refused"]) == (2, 1, [])
    assert [run("progress", "--mode", mode)["games"] for mode in ("sprint", "cheese")] == [1, 1]
