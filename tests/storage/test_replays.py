import random

import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import MODES, Setup, Start
from blocks_tk.model.recording import Recording
from blocks_tk.model.scoring import Chain
from blocks_tk.storage import replays
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.game_files import read_game
from blocks_tk.storage.replays import Unreadable, pack, unpack, verifying
from tests.storage.games import entry, mash, mutated, played, resealed_mutation, rewritten, verified

DATA = pack(entry())
START = {"board": [], "queue": "", "hold": "", "chain": {"combo": 0, "back_to_back": False}}
RESULT = entry().results[0]._asdict()


@pytest.mark.parametrize("moves", [0, 5, 90])
@pytest.mark.parametrize("mode", MODES)
def test_a_game_comes_back_from_its_file(tmp_path, mode, moves):
    recording = played(mode, moves)
    written = Entry.of(recording, id="方块 1", resumed=True)
    replays.write_replay(tmp_path / "方块 1.blocks", written)
    read = read_game(tmp_path / "方块 1.blocks")
    assert read == written
    assert read.status == ("ended" if recording.game.over else "playing")
    assert verified(read).game.players[0].rows() == recording.game.players[0].rows()


def test_the_whole_setup_is_kept():
    start = Start(("T.........", "XXXX.XXXXX"), "TIO", "L", Chain(3, True))
    setup = Setup.of("practice", -(10**30), {"gravity": 1}, (Handling(90, 0, 0),))
    recording = mash(Recording(setup._replace(start=start)), 5, random.Random(1))
    assert verified(unpack(pack(Entry.of(recording)), "x")).setup == recording.setup


def test_a_snapshot_stays_as_it_was_while_the_game_goes_on():
    recording = played()
    snapshot = Entry.of(recording)
    mash(recording, 3, random.Random(2))
    assert verified(snapshot).game.result().pieces == 6
    with pytest.raises(Refusal, match="do not give its result"):
        list(verifying(snapshot, recording, iter(())))


def test_every_cut_is_called_a_cut():
    for size in range(1, len(DATA)):
        with pytest.raises(Refusal, match="cut short"):
            unpack(DATA[:size], "x")


def test_every_changed_byte_is_refused():
    for at in range(len(DATA)):
        with pytest.raises(Refusal):
            unpack(DATA[:at] + bytes([DATA[at] ^ 1]) + DATA[at + 1 :], "x")


BAD_FILES = {
    "empty": b"",
    "not a Blocks replay": b"\x89PNG\r\n",
    "newer version": b"BLOCKS 4\nanything",
    "from a newer version": rewritten(DATA, rules=99, mode="unheard of"),
    "altered": DATA + b"\n",
    "altered or": DATA.replace(b"\n", b"\r\n"),
    "or damaged": b"BLOCKS 1\n" + b"[" * 9000 + b"\n",
    "48 hours": rewritten(DATA, length=48 * 3_600_000 + 1),
    "5,000,000 inputs": rewritten(DATA, b"\1" * 5_000_001),
    "16 MB": DATA + bytes(2**24),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_refusal_names_its_cause(tmp_path, cause):
    (tmp_path / "bad").write_bytes(BAD_FILES[cause])
    with pytest.raises(Refusal, match=cause):
        read_game(tmp_path / "bad")


@pytest.mark.parametrize("fields", [{"mode": "chess"}, {"options": {"lines": 7}}])
def test_an_unknown_mode_or_option_is_newer_and_not_damaged(fields):
    with pytest.raises(Unreadable, match="newer version"):
        unpack(rewritten(DATA, **fields), "x")


def test_an_option_that_a_file_leaves_out_takes_its_default():
    assert unpack(rewritten(DATA, mode="sprint"), "x").replay.setup.options == {"lines": 40}


def test_a_game_from_a_prepared_field_counts_as_assisted():
    assert unpack(rewritten(DATA, start=START | {"queue": "IIII"}, assisted=False), "x").assisted


def test_what_is_no_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no file"):
        read_game(tmp_path / "missing")
    with pytest.raises(Refusal, match="not a file"):
        read_game(tmp_path)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("rules", {"rules": 0}),
        ("seed", {"seed": True}),
        ("handlings", {"handlings": []}),
        ("handlings", {"handlings": [{"das": 10**6, "arr": 0, "soft_drop": 0}]}),
        ("start", {"start": START | {"board": ["XX"]}}),
        ("start", {"start": START | {"hold": "TT"}}),
        ("queue", {"start": START | {"queue": "T" * 4001}}),
        ("combo", {"start": START | {"chain": {"combo": -1, "back_to_back": False}}}),
        ("length", {"length": 1.0}),
        ("fumen", {"fumen": 5, "page": 0}),
        ("page", {"fumen": "v115@vhAAgH"}),
        ("date", {"date": 10**12}),
        ("status", {"status": "=1+1"}),
        ("assisted", {"assisted": 0}),
        ("results", {"results": [RESULT, RESULT]}),
        ("score", {"results": [RESULT | {"score": 2**63}]}),
    ],
)
def test_a_bad_field_is_named(name, fields):
    with pytest.raises(Refusal, match=f"“{name}”"):
        unpack(rewritten(DATA, **fields), "x")


@pytest.mark.parametrize(
    "changes",
    [
        {"results": [RESULT | {"score": RESULT["score"] + 1}]},
        {"seed": 2},
        {"digest": 1},
        {"length": 5},
        {"log": b"\x80"},
        {"log": b"\xff" * 99},
        {"log": b"\x11"},  # a second player's key
    ],
)
def test_a_repaired_checksum_does_not_make_a_forgery_true(changes):
    forged = unpack(rewritten(DATA, **changes), "x")
    with pytest.raises(Refusal, match="do not give its result"):
        verified(forged)


@pytest.mark.parametrize("changes", [{"length": 47 * 3_600_000}, {"log": b"\7\6" * 10**6}])
def test_a_false_claim_is_not_played_to_its_end(changes):
    forged = unpack(rewritten(DATA, **changes), "x")
    recording = Recording(forged.replay.setup)
    with pytest.raises(Refusal):
        list(verifying(forged, recording, recording.follow(forged.replay)))
    assert recording.game.result().pieces < 100


@pytest.mark.parametrize("mode", ["classic", "zen", "duel"])
def test_a_mutation_is_refused_or_leaves_the_result_alone(mode):
    rng, original, refused = random.Random(1), entry(mode), 0
    data = pack(original)
    for mutate in [mutated, resealed_mutation] * 200:
        try:
            result = verified(unpack(mutate(data, rng), "x")).game.result()
        except Refusal:
            refused += 1
        else:
            assert result == original.results[0]
    assert refused > 350
