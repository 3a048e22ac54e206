"""The bot and the review under Master, the rule options and fields of any size."""

from collections import deque
from random import Random

import pytest

from blocks_tk import MODERN, Action, Model
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.levels import LEVELS, pilot_for, play
from blocks_tk.coach.bot.search import BeamBot
from blocks_tk.coach.review.analysis import judge, judge_retry, review
from blocks_tk.coach.review.candidates import best_moves
from blocks_tk.coach.worker import Job
from blocks_tk.model import dealing
from blocks_tk.model.clock import MS, NEVER
from blocks_tk.model.modes import BOT_HANDLING, MODES, Aim, Mode, Setup
from blocks_tk.model.pieces import Spin
from blocks_tk.model.position import lock, opening
from blocks_tk.model.record import GameRecord
from blocks_tk.model.recording import Recording, moves_of
from blocks_tk.model.rules import Delays, GarbageRules
from blocks_tk.model.rulesets import MASTER, TETRIO_SCORING, modern
from blocks_tk.model.scoring import Chain
from tests.coach.positions import drawn, record_of_replay
from tests.model.play import locks


@pytest.fixture
def setup_for(monkeypatch):
    def make(rules, seed=0, aim=Aim.SCORE):
        monkeypatch.setitem(MODES, "trial", Mode(aim, None, {}, lambda: rules))
        return Setup.of("trial", seed, handlings=(BOT_HANDLING,))

    return make


def random_rules(rng):
    width, visible = rng.choice((4, 5, 7, 10, 13, 20)), rng.choice((10, 20, 30))
    rules = modern(width, visible, rng.random() < 0.5, rng.random() < 0.5)
    return rules._replace(
        previews=rng.choice((0, 0, 1, 3, 5)),
        actions=rng.choice((rules.actions, rules.actions - {Action.HOLD})),
        randomiser=rng.choice((dealing.bag, dealing.uniform, dealing.reroll)),
        gravity=(rng.choice((NEVER, 1000 * MS, 100 * MS, 10 * MS, 0, 0)),),
        scoring=rng.choice((rules.scoring, TETRIO_SCORING)),
        clutch=rng.random() < 0.5,
        lock_out=rng.choice((visible, NEVER)),
        delays=rng.choice((Delays(), Delays((100 * MS,), (200 * MS,), (200 * MS,)))),
        garbage=GarbageRules(every=rng.choice((NEVER, 4000 * MS))),
    )


def by_keys(rules, position, move):
    """The position after `move`, made by taps in a real game. It fails if no taps make it."""
    game = Model(rules._replace(countdown=0))
    game.load(position)
    if move.held:
        game.tap(Action.HOLD)
    frontier, seen = deque([game]), set()
    while frontier:
        game = frontier.popleft()
        (made,) = locks(game.copy().tap(Action.HARD_DROP))
        if (made.piece.cells, made.move.spin) == (move.cells, move.spin):
            return made.outcome.position
        if (state := (game.piece, made.move.spin)) not in seen:
            seen.add(state)
            for action in (Action.LEFT, Action.RIGHT, Action.ROTATE_CW, Action.ROTATE_CCW):
                twin = game.copy()
                if not locks(twin.tap(action)):
                    frontier.append(twin)
    pytest.fail(f"no keys make {move} on {position.grid.board()}")


def near_the_end(setup):
    recording = Recording(setup)
    model = recording.game.players[0]
    model.load(model.position._replace(tally=model.position.tally._replace(lines=180)))
    return recording


def drive(recording, pilot, pieces, each_step=lambda: None):
    """The moves that the pilot makes."""
    game, events = recording.game, []
    while not game.over and game.result().pieces < pieces:
        each_step()
        for action, down in pilot.inputs(game):
            events += recording.send(0, action, down)
        events += recording.advance(pilot.wait(game))
    return locks([event for _, event in events])


class SlowWorker:
    """It gives a job's first answer at once, and the rest after `ms` on the game's clock."""

    busy = False

    def __init__(self, game, ms):
        self.game, self.ms, self.job = game, ms, None

    def start(self):
        pass

    def submit(self, function, *args):
        first, *self.rest = function(*args)
        self.job, self.due = Job(0, lambda: None), self.game.now + self.ms
        self.job._results.append(first)
        return self.job

    def tick(self):
        if self.job and self.job.running and self.game.now >= self.due:
            self.job._results.extend(self.rest)
            self.job.running = False


def test_the_bot_finishes_the_last_levels_of_master(setup_for):
    recording = near_the_end(setup_for(MASTER))
    drive(recording, pilot_for(recording.setup), 80)
    assert recording.game.result().won


def moves_with_a_slow_worker(setup, ms):
    recording = near_the_end(setup)
    worker = SlowWorker(recording.game, ms)
    return drive(recording, pilot_for(setup, worker=worker), 20, worker.tick)


def test_the_entry_delay_gives_time_for_a_thought_longer_than_the_lock_delay(setup_for):
    setup = setup_for(MASTER)
    unhurried = drive(near_the_end(setup), pilot_for(setup), 20)
    moves = moves_with_a_slow_worker(setup, 300)
    assert [move.piece.cells for move in moves] == [move.piece.cells for move in unhurried]


def test_a_thought_that_takes_too_long_gives_way_to_a_draft(setup_for):
    moves = moves_with_a_slow_worker(setup_for(MASTER), 5000)
    assert len(moves) == 20
    assert len(moves[-1].outcome.position.grid.rows) <= 8


@pytest.mark.parametrize("level", range(1, len(LEVELS) + 1))
def test_a_short_lock_delay_changes_no_move_at_any_level(setup_for, monkeypatch, level):
    steady = tuple(skill._replace(slips=0) for skill in LEVELS)
    monkeypatch.setattr("blocks_tk.coach.bot.levels.LEVELS", steady)

    def moves(lock_ms):
        setup = setup_for(MASTER._replace(delays=Delays((100 * MS,), (), (lock_ms * MS,))))
        return [move.piece.cells for move in moves_of(play(setup, 12, [level]).replay())]

    assert moves(150) == moves(5000)


@pytest.mark.parametrize("seed", range(3))
def test_keys_can_play_every_line_that_the_review_shows_in_master(setup_for, seed):
    record = record_of_replay(play(setup_for(MASTER, seed), 25, [1]).replay())
    advised = [verdict for verdict in review(record) if verdict.better]
    assert len(advised) > 5
    for verdict in advised:
        position = verdict.move.before
        for move in verdict.better:
            position = by_keys(MASTER, position, move)


def test_a_line_obeys_instant_gravity_in_its_later_moves_too():
    rules = MODERN._replace(gravity=(NEVER, NEVER, 0))
    board = [".X........"] * 5 + [".XXXXXXXXX"] * 4 + ["XXXXXXXXX."]
    start = opening(rules, queue="OIOOOO", board=board)
    for lines, reaches_the_well in ((0, True), (10, False)):
        position = start._replace(tally=start.tally._replace(lines=lines))
        line = BeamBot(GameRecord(rules, Aim.SCORE, ())).suggest(VisibleState.of(rules, position))
        assert any((0, 1) in move.cells for move in line.moves) is reaches_the_well


def test_a_retry_that_defies_instant_gravity_is_no_better():
    wall, rows = ".X........ " * 5, ".XXXXXXXXX " * 4
    record = GameRecord(MASTER, Aim.SCORE, ())
    tower = drawn(MASTER, ".X........ " + ".X...o.... " * 4 + rows, "IOOOOO")
    quad = drawn(
        MASTER._replace(gravity=(NEVER,)).without_clock(), wall + rows.replace(".", "o"), "IOOOOO"
    )
    retry = judge_retry(record, judge(record, 0, [tower]), [quad])
    assert not retry.improved
    assert "Instant gravity" in str(retry.verdict.reason)


@pytest.mark.parametrize("clutch", [False, True])
def test_there_is_a_hint_above_the_field_only_with_clutch(setup_for, clutch):
    rules = MODERN._replace(clutch=clutch, lock_out=NEVER)
    position = opening(rules, queue="T", board=["XXXXXXXXX."] * 22)._replace(chain=Chain(1))
    assert bool(best_moves(setup_for(rules), position)) is clutch


def test_the_search_counts_the_bonus_for_digging():
    def value(bonus):
        rules = MODERN._replace(scoring=TETRIO_SCORING._replace(digging_attack=bonus))
        move = drawn(rules, "XXXXXXXXXo " * 4 + "XXXXXXXX.X", "I")
        search = BeamBot(GameRecord(rules, Aim.ATTACK, ())).search(
            VisibleState.of(rules, move.before)
        )
        return search.after(move.move).value

    assert value(1) > value(0)


def test_the_bot_sees_garbage_that_the_clock_adds():
    game = Model(MODERN._replace(garbage=GarbageRules(every=100 * MS)))
    game.advance(300)
    assert VisibleState.of(game.rules, game.position).waiting == 3


def test_a_missed_spin_of_another_piece_is_not_called_a_t_spin():
    rules = modern(all_spins=True)
    move = drawn(rules, "oo........ .oo....... XXXXX..XXX XXXX..XXXX", "ZSSSSS", hold="S")
    verdict = judge(GameRecord(rules, Aim.SCORE, ()), 0, [move])
    first = verdict.better[0]
    assert first.spin is Spin.MINI
    assert lock(rules, move.before, first.piece, first.spin).rows
    assert verdict.fault
    assert "T-spin" not in str(verdict.reason)


@pytest.mark.parametrize("seed", range(20))
def test_the_bot_plays_and_the_review_agrees_under_any_mix_of_rules(setup_for, seed):
    rng = Random(seed)
    setup = setup_for(random_rules(rng), seed, rng.choice((Aim.SCORE, Aim.CLEAR)))
    faults = [verdict.fault for verdict in review(record_of_replay(play(setup, 12).replay()))]
    assert faults == [""] * 12
    careless = list(review(record_of_replay(play(setup, 8, [1]).replay())))
    assert len(careless) > 3
    assert all(str(verdict.reason) for verdict in careless)


@pytest.mark.parametrize("seed", range(3))
def test_with_no_previews_the_bot_fills_its_hold_and_survives_a_narrow_field(setup_for, seed):
    game = play(setup_for(modern(5, 20)._replace(previews=0), seed, Aim.CLEAR), 80).game
    assert not game.over
    assert game.players[0].position.hold


def test_a_blind_hold_is_judged_by_where_its_piece_went():
    rules = MODERN._replace(previews=0)
    game = Model(rules, queue="OI", board=["X.........", *["XXXXXXXXX."] * 4])
    (move,) = locks(game.tap(Action.HOLD) + game.tap(Action.HARD_DROP))
    verdict = judge(GameRecord(rules, Aim.SCORE, ()), 0, [move])
    assert (verdict.move, verdict.fault) == (move, "missed-clear")
    assert by_keys(rules, move.before, verdict.better[0]).tally.lines == 4
