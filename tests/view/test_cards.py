import pytest

from blocks_tk.model.modes import MODES
from blocks_tk.view.mode_cards import CARDS
from blocks_tk.view.option_cards import OPTION_CARDS


def test_every_mode_has_its_card():
    assert set(CARDS) == set(MODES), "each mode needs a card in view/mode_cards.py"


@pytest.mark.parametrize("mode", MODES)
def test_every_option_has_its_card(mode):
    missing = MODES[mode].options.keys() - OPTION_CARDS.keys() - {"bot", "rival"}
    assert not missing, "each option needs a card in view/option_cards.py"
