"""The layouts, the limits, and what is refused."""

import json
import random
from contextlib import suppress

import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.importers import tetrio
from blocks_tk.importers.tetrio.document import is_tetrio
from blocks_tk.model.modes import Aim
from tests.importers import tetrio_files as files
from tests.importers.tetrio_files import (
    attack,
    changed,
    encoded,
    key,
    match,
    read,
    refusal,
    side,
    solo,
    stream,
    taps,
)

ONE, TWO = stream(taps("d")), stream(taps("dlld"))


def names(game):
    return tuple(player.name for player in game.info.players)


@pytest.mark.parametrize("layout", [match, files.old_match])
def test_a_player_is_found_by_name_in_each_round(layout):
    imported = read(layout({"ann": ONE, "bob": TWO}, {"bob": TWO, "ann": ONE}, {"bob": TWO}))
    assert (imported.info.mode, len(imported.rounds), names(imported)) == (
        "league",
        3,
        ("ann", "bob"),
    )
    assert imported.info.date == files.SECONDS
    assert [side(imported, round, 1).result.pieces for round in range(3)] == [2, 2, 2]
    assert side(imported, 1, 0).result.pieces == 1
    with pytest.raises(Refusal, match="Round 3 of ann"):
        side(imported, 2, 0)


@pytest.mark.parametrize("layout", [solo, files.old_solo])
@pytest.mark.parametrize(
    ("mode", "kind", "aim"),
    [("40l", "sprint", Aim.CLEAR), ("blitz", "blitz", Aim.SCORE), (None, "custom", Aim.SCORE)],
)
def test_the_kinds_of_solo_game(layout, mode, kind, aim):
    imported = read(layout(TWO, mode))
    record = side(imported).record
    assert (imported.info.mode, names(imported), record.aim) == (kind, ("ann",), aim)
    assert (record.rules.goal.lines == 40) == (kind == "sprint")


def test_the_old_layout_wraps_its_garbage_and_states_its_holes():
    challenger = stream(
        [*attack(0, 2, column=7), *taps("d", 30)], hasgarbage=True, passthrough=False
    )
    [move] = side(read(files.old_match({"ann": challenger}))).moves
    assert move.outcome.position.grid.rows[:2] == ("XXXXXXX.XX",) * 2


def test_the_old_layouts_last_field_is_checked():
    board = [[None] * 10 for _ in range(40)]
    board[-2][3] = board[-1][3] = board[-1][4] = board[-1][5] = "j"
    assert side(read(files.old_solo(ONE, board=board))).result.pieces == 1
    board[-1][5] = "gb"
    assert "last field" in refusal(files.old_solo(ONE, board=board))


def test_the_score_and_time_are_those_that_the_player_saw():
    stats = TWO["results"]["stats"] | {"score": 77, "finaltime": 158.3}
    result = side(read(solo(changed(TWO, "results", stats=stats)))).result
    assert (result.score, result.ms, result.keys, result.won) == (77, 158, 4, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_that_was_saved_again_is_the_same_game(encoding):
    file = match({"ann": ONE, "bob": TWO})
    floats = json.loads(json.dumps(file), parse_int=float)
    text = "\n" + json.dumps(floats, indent=2, sort_keys=True)
    data = text.replace("\n", "\r\n").encode(encoding)
    assert is_tetrio(data)
    assert (
        read(data).info.key == read(file).info.key != read(match({"ann": ONE, "bob": ONE})).info.key
    )
    assert side(read(data), 0, 1).moves == side(read(file), 0, 1).moves


@pytest.mark.parametrize("data", [b"", b"BLOCKS 2\n{}", b'{"fumen": "v115@vhAAgH"}', b"\xff\xfe{"])
def test_other_files_are_not_taken_for_one(data):
    assert not is_tetrio(data)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("\x1b[2Ja\nb\u202e\ud800", "[2Ja b"), ("x" * 999, "x" * 24), (7, "#1"), ("小明", "小明")],
)
def test_names_are_plain_and_short(name, shown):
    assert names(read(solo(ONE, name=name))) == (shown,)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (changed(ONE, "options", kickset="ARS"), 'kickset = "ARS"'),
        (changed(ONE, "options", g=float("nan")), "“g”"),
        (changed(ONE, "options", handling={"arr": "0"}), "“arr”"),
        (changed(ONE, "options", seed=None), "“seed”"),
        (ONE | {"results": TWO["results"]}, "1 for the total “piecesplaced”"),
        (ONE | {"events": ONE["events"][:-1]}, "“end”"),
        (ONE | {"events": [{"frame": 10**12, "type": "end"}]}, "60 minutes"),
        (ONE | {"events": [0] * 200_001}, "200,000 events"),
        (ONE | {"events": attack(0, 1) * 101 + ONE["events"]}, "100 attacks"),
        (None, "“events”"),
    ],
)
def test_a_bad_stream_is_refused_alone_and_by_name(bad, cause):
    file = match({"ann": ONE, "bob": ONE}, {"ann": ONE, "bob": bad})
    assert "Round 2 of bob (player 2)" in refusal(file, 1, 1)
    assert cause in refusal(file, 1, 1)
    assert side(read(file), 1, 0).result.pieces == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"[" * 33 + b"]" * 33, "32 levels"),
        (lambda: b"[" * 100_000, "32 levels"),
        (lambda: b"[" + b"[]," * 10**6, "1,000,000"),
        (lambda: match(*[{"ann": ONE}] * 101), "100 rounds"),
        (lambda: match(dict.fromkeys("abc", ONE)), "2 players"),
        (lambda: match(*[{"a": ONE | {"events": [{"frame": 2e5, "type": "end"}]}}] * 7), "6 hours"),
        (lambda: encoded(solo(ONE))[:-9], "cut short"),
        (lambda: solo(ONE) | {"ts": "today"}, "“ts”"),
        (match, "“rounds”"),
        (list, "not a TETR.IO replay"),
    ],
)
def test_a_bad_file_is_refused_whole(make, cause):
    assert cause in refusal(make())


def test_play_can_be_sliced():
    shares = list(tetrio.IMPORTER.read(files.LEAGUE.read_bytes()))
    assert len(shares) > 5 and shares == sorted(shares) and 0 < shares[0] < shares[-1] <= 1


def test_mutations_are_read_or_refused():
    rng, samples = random.Random(2), files.samples()
    for sample in samples:
        files.play_all(sample)
    for _ in range(300):
        with suppress(Refusal):
            files.play_all(files.mutation(rng.choice(samples), rng))


def test_ids_never_change():
    ids = [read(data).info.key for data in (files.LEAGUE.read_bytes(), files.samples()[1])]
    assert ids == ["c4223ce92f75e43397f0", "59da9f821c0585917306"]


def test_an_id_depends_on_the_seed_and_the_keys_but_not_on_seats_or_names():
    assert (
        read(match({"ann": ONE, "bob": TWO})).info.key
        == read(match({"cy": TWO, "di": ONE})).info.key
    )
    events = [key("d", 0)], [key("d", 1)], [key("d", 0, subframe=0.5)], [key("h", 0)]
    streams = [*(stream(each, 9) for each in events), stream(events[0], 9, seed=1)]
    assert len({read(solo(each)).info.key for each in streams}) == 5


def test_one_name_is_enough_to_seat_both_players():
    imported = read(match({"ann": ONE, "bob": TWO}, {None: TWO, "ann": ONE}, {"x": ONE, "y": TWO}))
    seats = [side(imported, round, seat).result.pieces for round in (1, 2) for seat in (0, 1)]
    assert seats == [1, 2, 1, 2]


def test_two_lost_names_are_not_taken_for_one_player():
    imported = read(match({None: ONE, "bob": TWO}, {"cy": ONE, None: TWO}))
    assert [side(imported, 1, seat).result.pieces for seat in (0, 1)] == [1, 2]


@pytest.mark.parametrize(
    ("ending", "won"), [("winner", True), ("clear", True), ("topout_clear", False), (None, False)]
)
def test_only_some_endings_are_wins(ending, won):
    assert side(read(solo(changed(ONE, "results", gameoverreason=ending)))).result.won == won


def test_an_attack_without_a_number_of_its_own_goes_by_its_messages():
    events = [each | {"data": each["data"] | {"cid": 5}} for each in attack(0, 2, name=None)]
    assert files.play([*events, *taps("d", 20)]).moves[0].outcome.risen == 2


def test_the_old_layout_has_the_old_rules_for_garbage_whatever_its_date():
    *build, drop, release = files.quad()
    events = [*build, *attack(41, 1, name=2), drop, release, *attack(50, 1, name=3), *taps("d", 70)]
    file = stream(events, hasgarbage=True)
    old, early, late = (
        side(read(each)).moves[-1].outcome.position.grid.rows[0]
        for each in (files.old_solo(file), solo(file) | {"ts": "2025-05-06T18:59Z"}, solo(file))
    )
    assert old == early != late
