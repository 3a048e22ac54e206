"""A line of the training log that is sound, but holds a value that this version cannot use."""

import json
from binascii import crc32
from itertools import islice
from pathlib import Path

import pytest

from blocks_tk.importers import rules_of
from blocks_tk.model.modes import Setup
from blocks_tk.model.recording import Recording
from blocks_tk.storage.disk import Disk
from blocks_tk.storage.training_log import TrainingLog
from blocks_tk.training import journey, lessons, mistakes, schedule
from blocks_tk.training.events import is_known
from blocks_tk.training.focus import focus
from blocks_tk.training.openers import book
from blocks_tk.training.status import TrainingStatus

LINES = (Path(__file__).parents[1] / "formats/v2/training.log").read_text().split("\n")
EVENTS = [json.loads(line.split(None, 2)[2]) for line in LINES if line]
REMOVAL = {"kind": "mistakes removed", "key": "0", "day": EVENTS[0]["day"], "ids": ["0-1"]}
STAGE = {"kind": "stage", "key": "0", "day": EVENTS[0]["day"], "id": "pip", "stars": 2}
STAGE["head_start"] = False
SAMPLES = {(e["kind"], *e.get("origin", ())): e for e in (*EVENTS, REMOVAL, STAGE)}
ODD = [
    "new",
    -7,
    10**30,
    1.5,
    None,
    [],
    ["new"],
    ["TTT......."],
    ["XXXX......"],
    {"new": 1},
    [["W", 9, 99, 1]],
]


def used(folder, *events):
    """All that the window asks of a log of these events. Returns the log and its notices."""
    texts = map(json.dumps, events)
    data = "".join(f"1 {crc32(text.encode()):08x} {text}\n" for text in texts)
    (folder / "training.log").write_text(data)
    notices, disk = [], Disk(folder, read_only=True)
    disk.notices.tell = notices.append
    log = TrainingLog(disk, is_known)
    log.today = lambda: EVENTS[0]["day"] + 3
    tasks = list(islice(mistakes.session(log, rules_of), 1))
    tasks += [next(book.course(log, opener, 1)) for opener in book.own(log)]
    shown = [str(part) for task in tasks for part in (task.heading, task.text, task.tip)]
    assert all(shown[::3]) and lessons.finished(log) <= {"move"}
    assert Recording(Setup.of("finesse")._replace(focus=focus(log))).game.players[0].piece
    assert all(mistakes.picture_of(card.mistake, rules_of) for card in schedule.cards(log))
    for figure in (journey.solved_puzzles, TrainingStatus.of):
        figure(log)
    assert (folder / "training.log").read_text() == data
    return log, notices


def test_all_that_the_last_release_wrote_is_known(tmp_path):
    log, notices = used(tmp_path, *EVENTS)
    assert log.of(*{event["kind"] for event in EVENTS}) == EVENTS and not notices


@pytest.mark.parametrize("event", SAMPLES.values(), ids=map(" ".join, SAMPLES))
def test_an_odd_or_missing_field_is_used_or_else_passed_over_with_a_notice(tmp_path, event):
    passed_over = 0
    for name in event:
        without = {key: value for key, value in event.items() if key != name}
        for changed in (without, *(event | {name: value} for value in ODD)):
            log, notices = used(tmp_path, changed)
            assert bool(notices) == (log.of(event["kind"]) == []), changed
            passed_over += bool(notices)
    assert passed_over > 2 * len(ODD)


@pytest.mark.parametrize(
    "change",
    [
        {"fault": "new-fault"},
        {"origin": {"mode": "tower", "options": {}}},
        {"origin": {"mode": "dig", "options": {"wind": 1}}},
        {"origin": {"mode": "dig", "options": {"rows": 11}}},
        {"origin": {"mode": "versus", "tetrio": {"wind": 1}}},
        {"origin": {"mode": "versus", "elsewhere": {}}},
        {"queue": "TWI"},
    ],
)
def test_an_unknown_mistake_leaves_the_others_due(tmp_path, change):
    first, second, *_ = (event for event in EVENTS if event["kind"] == "mistake")
    log, notices = used(tmp_path, first | change, second)
    assert [card.mistake for card in schedule.due(log)] == [second]
    assert "newer version" in str(notices[0])
