from blocks_tk import MODERN, Action, Model
from blocks_tk.model.events import Locked
from blocks_tk.model.game import ms_until_lock
from blocks_tk.model.stats import Stats


def play(model, stats, *actions):
    for event in (event for action in actions for event in model.tap(action)):
        if isinstance(event, Locked):
            stats.add(event)


def test_a_drought_counts_the_pieces_since_the_last_i():
    model, stats, seen = Model(MODERN, queue="OOTIO"), Stats(MODERN), []
    for _ in range(5):
        play(model, stats, Action.HARD_DROP)
        seen.append(stats.drought)
    assert seen == [1, 2, 3, 0, 1] and stats.longest_drought == 3


def test_the_quad_rate_is_a_share_of_lines_and_not_of_clears():
    model, stats = Model(MODERN, queue="II", board=["XXXXX.XXXX"] * 5), Stats(MODERN)
    assert stats.quad_rate is None
    play(model, stats, *[Action.ROTATE_CW, Action.HARD_DROP] * 2)
    assert stats.quad_rate == 4 / 5


def test_the_time_until_a_lock_is_known_only_while_the_piece_rests():
    model = Model(MODERN, queue="O", board=["XXXXXXXXX."] * 19)
    assert ms_until_lock(Model(MODERN)) is None and ms_until_lock(model) == 500
    model.advance(499)
    assert ms_until_lock(model) == 1
