import json

import pytest

from blocks_tk.i18n import Refusal
from blocks_tk.model.modes import Setup
from blocks_tk.storage.saved_rules import MOST_SETS, SavedRules

NARROW = Setup.of("custom", options={"width": 4})
SHORT = Setup.of("custom", options={"height": 10})


@pytest.fixture
def saved(tmp_path):
    return SavedRules(tmp_path)


def test_sets_are_kept_renamed_and_forgotten_also_by_another_copy(saved, tmp_path):
    name = '窄 "#1" \\ =x'
    saved.keep("First", NARROW)
    SavedRules(tmp_path).keep("Short", SHORT)
    saved.keep(name, NARROW, "First")
    assert saved.load()[0] == {"Short": SHORT, name: NARROW}
    saved.forget("Short")
    assert saved.load()[0] == {name: NARROW}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_as_an_editor_saves_it(saved, encoding):
    saved.keep("窄", NARROW)
    text = saved.path.read_text("utf-8").replace("custom", " Custom").replace("width", "Width")
    saved.path.write_text(text, encoding, newline="\r\n")
    assert saved.load()[0] == {"窄": NARROW}


@pytest.mark.parametrize("name", ["", "x" * 25, "two\nlines"])
def test_a_bad_name_is_refused(saved, name):
    with pytest.raises(Refusal, match="1 to 24 characters"):
        saved.keep(name, NARROW)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "newer version"),
        ('{"version": 1, "rules": {', "line 1 column 26"),
        ("[]", "“version” is missing or not valid"),
        pytest.param(" " * 10**6, "256 KB", id="large"),
    ],
)
def test_a_file_that_cannot_be_understood_is_named_and_left_alone(saved, text, cause):
    saved.path.write_text(text)
    with pytest.raises(Refusal, match=cause):
        saved.keep("Narrow", NARROW)
    assert saved.path.read_text() == text


def test_there_is_a_limit_to_the_number_of_sets(saved):
    for n in range(MOST_SETS):
        saved.keep(str(n), Setup.of("custom", options={"width": 5 + n % 10, "speed": n // 10}))
    with pytest.raises(Refusal, match="Delete one first"):
        saved.keep("Narrow", NARROW)


def test_a_set_that_cannot_be_understood_is_named_and_stays_in_the_file(saved):
    sets = {
        "Windy": {"mode": "custom", "options": {"wind": 1}},
        "Bare": {"mode": "custom"},
        "One": {"mode": "custom", "options": {"hold": False}},
        "Twin": {"mode": "custom", "options": {"hold": 0}},
    }
    saved.path.write_text(json.dumps({"version": 1, "rules": sets}))
    saved.forget("Twin")
    found, (windy, bare) = saved.load()
    assert {name: setup.variant for name, setup in found.items()} == {"One": "hold=0"}
    assert "“Windy”" in str(windy) and "wind=1" in str(windy) and "“options”" in str(bare)
