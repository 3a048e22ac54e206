"""The model of people's moves."""

import json
import subprocess
import sys

import pytest

from blocks_tk.assets import asset
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.people import described, likelihoods
from blocks_tk.model.modes import Setup
from tests import needs
from tests.coach.made_up import RULES, start

FILE = json.loads(asset("bot", "people.json").read_bytes())


def chances(*position, rules=RULES):
    return likelihoods(rules, VisibleState.of(rules, start(*position, rules=rules)))


@pytest.mark.parametrize("mode", ["versus", "retro", "master", "dig"])
@pytest.mark.parametrize("board", ["", "5444444440", "hhh0000hhh XXXX.XXXXX"])
def test_the_chances_add_up_to_one_and_the_likeliest_comes_first(mode, board):
    found = list(chances(board, "TIOSZJ", rules=Setup.of(mode).rules).values())
    assert sum(found) == pytest.approx(1)
    assert found == sorted(found, reverse=True)


def test_people_take_a_quad_under_a_high_stack_and_seldom_cover_the_well():
    found = chances("dcccccccc0", "ISZSZS", "O")
    likeliest = next(iter(found))
    assert (likeliest.held, likeliest.cells) == (False, {(9, y) for y in range(4)})
    assert sum(found[move] for move in found if (9, 12) in move.cells) < 0.05


def test_the_file_has_a_weight_for_each_input_and_credits_its_sources():
    sizes = {len(inputs) for _, inputs in described(RULES, VisibleState.of(RULES, start()))}
    assert sizes == {len(FILE["weights"])}
    assert all(name in FILE["credit"] for name in ("DITeTriO (MIT", "tetrio-tools (MIT"))


def test_the_model_works_without_numpy():
    code = "import sys; sys.modules['numpy'] = None\n"
    code += "from tests.coach.bot.test_people import chances; print(len(chances()))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == len(chances())


def test_fitting_finds_the_odds_with_which_moves_were_chosen():
    needs.package("numpy")
    import numpy as np

    from scripts.fit_people import fit

    chosen, passed_over = np.array([[0.0], [-1.0]]), np.array([[0.0], [1.0]])
    (weight,) = fit([chosen] * 300 + [passed_over] * 100)
    assert np.exp(weight) == pytest.approx(3, rel=0.03)
