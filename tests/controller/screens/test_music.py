import pytest

from blocks_tk.controller.platform.music import PIECES
from blocks_tk.controller.platform.sound import Sound
from blocks_tk.view.mode_cards import CARDS


def test_the_modes_use_every_piece_and_no_other():
    assert {card.music for card in CARDS.values()} == set(PIECES)


@pytest.mark.parametrize(
    ("mode", "piece"),
    [("zen", "calm"), ("marathon", "drive"), ("master", "clash"), ("retro", "chip")],
)
def test_a_game_asks_for_its_modes_music_except_in_a_pause(open_window, monkeypatch, mode, piece):
    asked = []
    monkeypatch.setattr(Sound, "music", lambda _, name: asked.append(name))
    window = open_window(mode)
    assert asked[-1] == piece
    window.tap("Escape")
    assert asked[-1] == ""
    window.tap("Return")
    assert asked[-1] == piece
