"""The options that a player can choose, and what holds under any mix of them."""

from random import Random

import pytest

from blocks_tk import CLASSIC, MODERN, Action, Model
from blocks_tk.model import dealing
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import DOUBLE, MODES, Aim, Double, Rank, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.rulesets import MASTER, TETRIO_SCORING
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.replays import pack, unpack


def replayed(replay):
    recording = Recording(replay.setup)
    for _events in recording.follow(replay):
        pass
    return recording


def custom(**options):
    return Setup.of("custom", options=options)


def random_setup(rng):
    mode = rng.choice(["custom", "custom", "custom", "versus", "duel", "classic", "master"])
    options = {name: rng.choice(option.values) for name, option in MODES[mode].options.items()}
    times, flags = ("das", "arr", "soft_drop", "das_cut"), ("initial_rotation", "initial_hold")
    handlings = tuple(
        Handling(
            **{name: rng.choice((0, 1, 33, 167)) for name in times},
            **{name: rng.random() < 0.5 for name in (*flags, "soft_drop_carries")},
        )
        for _ in range(2)
    )
    setup = Setup.of(mode, rng.randrange(-9, 2**40), options, handlings)
    setup = setup.against(setup.rival) if setup.rival else setup
    return setup.against(Double(900, 400, 200)) if setup.rival == DOUBLE else setup


def mashed(seed, slices):
    rng = Random(seed)
    recording = Recording(random_setup(rng))
    for _ in range(250):
        for ms in slices(rng.choice((0, 1, 17, 100, 500))):
            recording.advance(ms)
        player = rng.randrange(recording.setup.players)
        recording.send(player, rng.choice(list(Action)), rng.random() < 0.5)
    return Entry.of(recording, id="game")._replace(date=0)


@pytest.mark.parametrize("seed", range(80))
def test_any_setup_gives_one_game_however_time_is_sliced_and_its_file_verifies(seed):
    whole = mashed(seed, lambda ms: [ms])
    assert mashed(seed, lambda ms: [ms // 3, 0, ms // 7, ms - ms // 3 - ms // 7]) == whole
    read = unpack(pack(whole), "game")
    assert read == whole
    assert replayed(read.replay).game.result() == whole.results[0]


def test_the_defaults_never_change_since_files_leave_them_out():
    off = "goal_lines speed_up srs_plus all_spins clutch tetrio_attack entry_delay clear_delay"
    shared = dict.fromkeys([*off.split(), "shrink"], 0) | {"lock_delay": 500}
    field = {"width": 10, "height": 20, "speed": 1, "previews": 5, "hold": 1, "randomiser": 0}
    limits = "garbage_seconds", "goal_seconds", "most_pieces"
    assert custom().options == shared | field | dict.fromkeys(limits, 0)
    opponent = {"bot": 1, "pace": 0, "rival": 0, "handicap": 0}
    assert Setup.of("versus").options == shared | opponent | {"rounds": 1}
    assert Setup.of("classic").rules == CLASSIC


def test_each_custom_option_changes_the_rules():
    plain = custom(entry_delay=50)
    for name, option in MODES["custom"].options.items():
        others = {**plain.options, name: next(v for v in option.values if v != plain.options[name])}
        assert custom(**others).rules != plain.rules, name


def test_custom_rules_are_what_was_chosen():
    rules = custom(
        width=6, height=12, previews=0, hold=0, randomiser=1, garbage_seconds=3, tetrio_attack=1
    ).rules
    assert (rules.geometry.width, rules.geometry.visible, rules.lock_out) == (6, 12, 12)
    assert (rules.previews, rules.randomiser, rules.scoring) == (0, dealing.uniform, TETRIO_SCORING)
    assert Action.HOLD not in rules.actions and rules.garbage.every == 3000 * MS
    assert [custom(speed=n).rules.fall_time(1) for n in (0, 1, 19)] == [NEVER, 1000 * MS, 0]


def test_a_rising_speed_and_shrinking_delays_are_independent():
    faster, shorter = custom(speed=5, speed_up=1).rules, custom(speed=5, shrink=10).rules
    assert faster.levels.at(20) == shorter.levels.at(20) == 3
    assert (faster.fall_time(3), faster.lock_time(3)) == (MODERN.fall_time(7), 500 * MS)
    assert (shorter.fall_time(3), shorter.lock_time(3)) == (MODERN.fall_time(5), 405 * MS)
    assert shorter.lock_time(99) == 100 * MS


def test_only_a_goal_of_lines_alone_makes_custom_a_race():
    assert (custom(goal_lines=40).rank, custom(goal_lines=40).aim) == (Rank.TIME, Aim.CLEAR)
    assert custom().rank is custom(goal_lines=40, goal_seconds=60).rank is Rank.SCORE


def test_classic_with_a_rising_speed_still_scores_100_a_row():
    rules = Setup.of("classic", options={"speed_up": 1}).rules
    assert [rules.fall_time(n) // MS for n in (1, 2, 99)] == [500, 425, 60]
    game = Model(rules, queue="I", board=["XXXXXXXXX.XXXXXXXX"])
    game.load(game.position._replace(tally=game.position.tally._replace(lines=50)))
    game.advance(6000)
    assert (game.level, game.lines, game.score) == (6, 51, 100)


def test_a_weightless_piece_does_not_lock_by_a_level_s_delay():
    game = Model(MASTER._replace(gravity=(NEVER,)).without_clock())
    game.press(Action.SOFT_DROP)
    game.advance(60_000)
    assert game.piece.y == 0 and not game.position.tally.pieces


@pytest.mark.parametrize(
    ("mode", "better", "worse"),
    [
        ("ultra", Result(score=2), Result(score=1, won=True)),
        ("sprint", Result(ms=9, won=True), Result(ms=10, lines=43, won=True)),
        ("sprint", Result(ms=10**6, won=True), Result(ms=1, lines=39)),
        ("sprint", Result(lines=30, ms=9), Result(lines=29, ms=1, score=9)),
        ("finesse", Result(score=50, won=True), Result(score=100)),
    ],
)
def test_who_wins_a_challenge(mode, better, worse):
    assert Setup.of(mode).challenge_rank(better) > Setup.of(mode).challenge_rank(worse)


@pytest.mark.parametrize(("board", "won"), [((), False), (("XXX....XXX",) * 5, True)])
def test_the_last_piece_of_a_limit_ends_the_game_and_can_still_win_it(board, won):
    rules = custom(most_pieces=20, goal_lines=5).rules._replace(most_pieces=5)
    game = Model(rules, queue="IIIII", board=board)
    game.advance(1500)
    for _ in range(5):
        assert not game.over
        game.tap(Action.HARD_DROP)
    assert (game.over, game.won) == (True, won)
