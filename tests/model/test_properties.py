"""What holds in every mode, whatever is pressed."""

import tracemalloc
from random import Random

import pytest

from blocks_tk import Action, Handling
from blocks_tk.model.events import Locked
from blocks_tk.model.grid import Grid
from blocks_tk.model.inputs import code_of
from blocks_tk.model.modes import MODES, Setup, Start
from blocks_tk.model.playback import Playback
from blocks_tk.model.recording import Recording, Replay, moves_of, new_game, read_log
from tests.model.oracle import filled_cells
from tests.model.play import seen, send

each_mode = pytest.mark.parametrize("mode", MODES)
many_seeds = pytest.mark.parametrize("seed", range(12))
few_seeds = pytest.mark.parametrize("seed", range(4))


def scenario(mode, seed):
    """A setup, and a list of (wait, player, action, down)."""
    rng, players = Random(f"{mode} {seed}"), MODES[mode].players
    options = {name: rng.choice(option.values) for name, option in MODES[mode].options.items()}
    handlings = tuple(Handling(*rng.choices((0, 1, 33, 167), k=3)) for _ in range(players))
    setup = Setup.of(mode, seed, options, handlings)
    row = "....".center(setup.rules.geometry.width, "X")
    board = (row,) * rng.choice((0, 6))  # so that chance clears some lines
    inputs = [
        (
            rng.choice((0, 0, 1, 17, 100, 167, 500, rng.randrange(1200))),
            rng.randrange(players),
            rng.choice(list(Action)),
            rng.random() < 0.5,
        )
        for _ in range(250)
    ]
    return setup._replace(start=Start(board)), inputs


def run(game, inputs, advance=None):
    events = []
    for wait, *key in inputs:
        events += advance(wait) if advance else game.advance(wait)
        events += game.send(*key)
    return events


def state(game):
    figures = [(game.result(player), seen(model)) for player, model in enumerate(game.players)]
    return game.now, game.over, game.wait(), figures


@each_mode
@many_seeds
def test_any_slicing_of_time_gives_the_same_game(mode, seed):
    setup, inputs = scenario(mode, seed)
    whole, sliced, rng = new_game(setup), new_game(setup), Random(seed)

    def in_slices(ms):
        events = []
        while ms:
            step = min(ms, rng.choice((0, 1, 16, 17, 250)))
            events, ms = events + sliced.advance(step), ms - step
        return events

    assert run(whole, inputs) == run(sliced, inputs, in_slices)
    assert state(whole) == state(sliced)


@each_mode
@many_seeds
def test_no_input_makes_a_piece_overlap_or_leave_the_field(mode, seed):
    setup, inputs = scenario(mode, seed)
    game, geometry = new_game(setup), setup.rules.geometry
    for step in inputs:
        for _, move in run(game, [step]):
            if isinstance(move, Locked) and not move.outcome.topped_out:
                grid, outcome = move.outcome.position.grid, move.outcome
                added = (
                    4 + outcome.risen * (geometry.width - 1) - len(outcome.rows) * geometry.width
                )
                assert (
                    len(filled_cells(grid.rows)) == len(filled_cells(move.before.grid.rows)) + added
                )
                assert grid == Grid.parse(geometry, grid.board())
        for model in game.players:
            # A Retro piece may appear on the stack, but may not move while it overlaps.
            if model.piece and (
                mode != "retro" or model.piece != geometry.spawns[model.piece.kind]
            ):
                rows = model.rows()[::-1]
                assert len(model.piece.cells) == 4
                assert all(x >= 0 and y >= 0 and rows[y][x] == "." for x, y in model.piece.cells)


@each_mode
@many_seeds
def test_nothing_happens_before_the_stated_wait(mode, seed):
    setup, inputs = scenario(mode, seed)
    game = new_game(setup)
    for step in inputs[:100]:
        run(game, [step])
        wait, twin = game.wait(), game.copy()
        assert wait is None or wait > 0
        assert twin.advance(wait - 1 if wait else 10_000) == []
        assert [model.piece for model in twin.players] == [model.piece for model in game.players]


@each_mode
@many_seeds
def test_a_copy_is_the_same_game_and_independent(mode, seed):
    setup, inputs = scenario(mode, seed)
    game = new_game(setup)
    run(game, inputs[:30])
    twin, before = game.copy(), state(game)
    events = run(twin, inputs[30:])
    assert state(game) == before
    assert (run(game, inputs[30:]), state(game)) == (events, state(twin))


@each_mode
@many_seeds
def test_a_recording_replays_identically(mode, seed):
    setup, inputs = scenario(mode, seed)
    played, again = Recording(setup), Recording(setup)
    events = run(played, inputs) + played.advance(1234)
    replay = played.replay()
    assert [event for step in again.follow(replay) for event in step] == events
    assert (state(again.game), again.replay()) == (state(played.game), replay)
    assert [vars(stats) for stats in again.stats] == [vars(stats) for stats in played.stats]
    last = len(played.stats) - 1
    moves = [event for player, event in events if player == last and isinstance(event, Locked)]
    assert list(moves_of(replay, last)) == moves


@each_mode
@few_seeds
def test_a_snapshot_goes_back_and_can_be_played_on(mode, seed):
    setup, inputs = scenario(mode, seed)
    played, direct = Recording(setup), Recording(setup)
    run(played, inputs[:30])
    restore = played.snapshot()
    run(played, inputs[30:150])
    run(direct, inputs[:30] + inputs[150:])
    for restored in (restore(), restore()):
        run(restored, inputs[150:])
        assert (state(restored.game), restored.replay()) == (state(direct.game), direct.replay())
        assert [vars(stats) for stats in restored.stats] == [vars(stats) for stats in direct.stats]


def loaded(recording):
    playback = Playback(recording.replay())
    for _events in playback.load():
        pass
    assert playback.recording.game.now == recording.game.now
    return playback


@each_mode
@few_seeds
def test_seeking_either_way_shows_the_game_as_it_was(mode, seed):
    setup, inputs = scenario(mode, seed)
    played, history = Recording(setup), {}

    def shown(source):
        return state(source.game), [vars(stats.copy()) for stats in source.stats]

    for step in inputs:
        run(played, [step])
        history[played.game.now] = shown(played)
    playback = loaded(played)
    for ms in Random(seed).choices(list(history), k=8):
        playback.seek(ms)
        assert shown(playback) == history[ms]
    playback.advance(10**9)
    assert shown(playback) == shown(played)


def test_stepping_goes_from_lock_to_lock():
    played = Recording(Setup.of("marathon"))
    played.advance(300)
    send(played, "!" + "d" * 20)
    played.advance(2000)
    playback, times = loaded(played), []
    for direction in (1, 1, 1, -1, -1, -1):
        playback.step(direction)
        times.append(playback.game.now)
    assert times == [300, 800, 2300, 800, 300, 0]


def test_releasing_every_key_is_recorded():
    played = Recording(Setup.of("duel"))
    run(played, [(2000, 0, Action.LEFT, True), (5, 1, Action.SOFT_DROP, True)])
    played.release_all()
    assert [model.pressed for model in played.game.players] == [set(), set()]
    assert list(read_log(played.replay()))[2:] == [
        (2005, 0, code_of(Action.LEFT, False)),
        (2005, 1, code_of(Action.SOFT_DROP, False)),
    ]


@pytest.mark.parametrize(
    ("log", "length", "cause"),
    [
        (b"\x80", 10, "cut short"),
        (b"\xff" * 9 + b"\x01", 10, "too long"),
        (b"\x41", 1, "outside the game"),
        (b"\x11", 1, "outside the game"),
        (b"\x07\x06" * 30, 0, "after the game has ended"),
        (b"", 10**7, "before its stated length"),
    ],
)
def test_a_log_that_is_not_one_game_is_refused(log, length, cause):
    setup = Setup.of("marathon")
    with pytest.raises(ValueError, match=cause):
        list(Recording(setup).follow(Replay(setup, log, length)))


def test_inputs_after_the_end_are_not_recorded():
    played = Recording(Setup.of("marathon"))
    send(played, "!" * 30)
    replay = played.replay()
    assert send(played, "l") + played.advance(100) == []
    assert played.replay() == replay


def test_snapshots_of_a_game_with_many_undos_take_memory_in_proportion():
    def memory(moves):
        recording, kept = Recording(Setup.of("practice")), []
        tracemalloc.start()
        for _ in range(moves):
            for down in (True, False) * 20:
                recording.send(0, Action.ROTATE_CW, down)
            kept.append(recording.snapshot())
            recording = kept[-1]()
        used, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert len(recording.replay().log) == 40 * moves
        return used

    assert memory(600) < 4.4 * memory(150)
