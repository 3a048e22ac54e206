"""What a clear is worth aiming for, and what it is called."""

import pytest

from blocks_tk.coach.review.lines import clear_name, prize
from blocks_tk.model.pieces import Spin
from blocks_tk.model.scoring import Clear


@pytest.mark.parametrize(
    ("clear", "worth", "name"),
    [
        (Clear(1, perfect=True), 10, "a perfect clear"),
        (Clear(3, Spin.FULL), 6, "a T-spin triple"),
        (Clear(2, Spin.FULL), 4, "a T-spin double"),
        (Clear(1, Spin.FULL), 2, "a T-spin single"),
        (Clear(2, Spin.MINI), 2, "a spin clear"),
        (Clear(0, Spin.FULL), 0, "a spin clear"),
        (Clear(4), 4, "a quad"),
        (Clear(3), 0, "a spin clear"),
    ],
)
def test_a_big_clear_is_worth_the_rows_that_it_sends(clear, worth, name):
    assert prize(clear) == worth and (not worth or str(clear_name(clear)) == name)
