"""Each mode, played to its end in the real window."""

from blocks_tk import MODERN
from blocks_tk.importers import finish
from blocks_tk.model.finesse import fewest_presses
from blocks_tk.model.inputs import Action
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import opening
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from tests.player import play_well, results, top_out
from tests.tour import start

KEYS = {Action.LEFT: "Left", Action.RIGHT: "Right", Action.ROTATE_CW: "x", Action.ROTATE_CCW: "z"}


def last_record(window):
    """It must replay to what was recorded."""
    window.flush()
    record = window.games()[0]
    assert finish(window.app.library.open(record)).info.players[0].result.score == record.score
    return record


def test_sprint_is_won_and_the_next_one_shows_the_pace(open_window, settings):
    settings("[modes]\nsprint_lines = 20\n")
    window = open_window("sprint")
    play_well(window, 200)
    results(window)
    record = last_record(window)
    assert record.won and record.lines >= 20
    assert window.shows("You did it!") and window.shows(f".{record.ms % 1000:03}")
    assert all(map(window.shows, ["Pieces/s", "Single", "Diamond"]))
    window.tap("r")
    play_well(window, 12)
    assert window.shows("against your best")


def test_dig_is_won(open_window):
    window = open_window("dig")
    play_well(window, 200, "dig")
    results(window)
    assert window.shows("You did it!") and last_record(window).won


def test_ultra_ends_on_time(open_window):
    window = open_window("ultra")
    play_well(window, 3)
    recording = window.app.screen.recording
    for _ in range(19):  # skip ahead, playing a piece every six seconds
        recording.advance(6000)
        play_well(window, 1)
    recording.advance(max(0, 119_500 - window.model.ms))
    results(window)
    assert window.shows("Time's up!") and last_record(window).ms == 120_000


def test_marathon_tops_out_and_the_canvas_never_grows(open_window):
    window = open_window("marathon")
    items, start_again = len(window.canvas.find_all()), window.model.position
    play_well(window, 40)
    window.tap("c")
    assert window.model.level > 1
    window.model.load(start_again)
    window.until(lambda: len(window.canvas.find_all()) == items)  # once the effects are over
    window.tap("r")
    top_out(window)
    assert window.shows("Game over") and not last_record(window).won


def test_zen_outlives_a_top_out_and_is_ended_from_the_pause(open_window):
    window = open_window("zen")
    window.tap(*["space"] * 30)
    window.tap("Escape", "e")
    assert last_record(window).pieces == 30


def test_retro_has_only_its_own_moves_and_tops_out(open_window, settings):
    settings("[modes]\nretro_level = 19\n")
    window = open_window("retro")
    assert not window.shows("Hold") and window.shows("Rotate left")
    window.tap("space", "c", "Down")
    assert window.model.keys == 1
    results(window)
    assert last_record(window).variant == "level=19"


def test_a_notable_clear_is_announced_beside_the_field(open_window):
    window = open_window("marathon")
    window.model.load(opening(MODERN, queue="I", board=["XXXXX.XXXX"] * 4))
    window.tap("Up", "space")
    assert window.shows("Quad")
    window.until(lambda: window.shows("Perfect clear"))
    x = window.model.piece.x
    window.tap("Left")
    assert window.model.piece.x == x - 1  # while the effect is still playing


def test_finesse_shows_the_best_presses_after_a_fault_and_is_finished(open_window, settings):
    settings("[handling]\ndas = 60\narr = 0\n")
    window = open_window("finesse")
    drill = window.game
    window.tap("x", "z", "x", "z", "space")
    assert window.shows("Targets left21") and window.shows("1. ")
    while not drill.over:
        for press in fewest_presses(MODERN.geometry, drill.targets[0]):
            window.down(KEYS[press.action])
            window.wait(0.08 if press.to_wall else 0)
            window.up(KEYS[press.action])
        window.tap("space")
    results(window)
    assert 0 < last_record(window).score < 100 and window.shows("You did it!")


def test_the_bot_plays_to_be_watched_and_takes_no_keys(open_window):
    window = open_window()
    start(window, "watch")
    window.tap("space")
    assert window.shows("The bot")
    window.until(lambda: window.game.result().pieces >= 2)
    window.tap("Escape", "e")
    assert window.screen == "Results" and window.games() == []


def test_versus_is_lost_continued_replayed_and_reviewed_for_both(open_window, settings):
    settings("[modes]\nversus_bot = 6\n")
    window = open_window("versus")
    window.until(lambda: window.game.result(1).pieces >= 2)
    window = open_window(resume=True)
    assert window.screen == "Pause"
    window.tap("Escape")
    pieces = window.game.result(1).pieces
    window.until(lambda: window.game.result(1).pieces > pieces)
    top_out(window)
    assert window.shows("Anvil wins") and window.shows("Your rating")
    assert last_record(window).resumed
    window.tap("v", "o")
    window.until(lambda: window.app.screen.work.is_complete)
    assert window.shows("Anvil") and len(window.app.screen.work.verdicts) > pieces
    window.tap("Escape", "w")
    assert window.screen == "Viewer" and window.shows("You") and window.shows("Anvil")
    window.tap("Escape", "n")
    assert window.shows("Zip · Computer")


def test_records_tell_a_loss_from_a_draw_and_from_an_unfinished_match(open_window):
    window = open_window()
    matches = {"Won": [1], "Lost": [0], "Drawn": [0, 1], "Unfinished": [0]}
    for outcome, careless in matches.items():
        recording = Recording(Setup.of("duel", 1, {"rounds": 1}))
        recording.advance(2000)
        for player in (0, 1):
            recording.send(player, Action.HARD_DROP, True)
            recording.send(player, Action.HARD_DROP, False)
        while outcome != "Unfinished" and not recording.game.over:
            for player in careless:
                recording.send(player, Action.HARD_DROP, True)
                recording.send(player, Action.HARD_DROP, False)
            recording.advance(200)
        window.app.library.saves.file(Entry.of(recording, status="ended"))
    window.flush()
    window.tap("r", "Tab", "Tab", "Tab")
    assert [text for text in window.texts() if text in matches] == list(matches)[::-1]


def test_a_duel_of_two_rounds_with_each_players_own_keys(open_window, settings):
    settings("[modes]\nduel_rounds = 2\nduel_handicap = 4\n[handling.duel_2]\narr = 0\n")
    window = open_window("duel")
    match = window.game
    window.until(lambda: window.model.piece)
    assert [len(model.position.grid.rows) for model in match.players] == [0, 4]
    window.down("a")
    window.tap("Left", "Up", "space")
    window.down("Right")
    first, second = match.players
    window.until(lambda: first.piece.x == 0 and second.piece.x + second.piece.shape.width == 10)
    assert first.keys == 1
    window.up("a")
    window.up("Right")
    window.tap("Escape")
    clocks = [model.ms for model in match.players]
    window.wait(0.1)
    assert [model.ms for model in match.players] == clocks
    window.tap("Escape")
    top_out(window, "space")
    assert window.shows("Player 1 wins!") and window.shows("2 : 0")
    last_record(window)
    window.tap("F5")
    assert window.screen == "Play" and window.game is not match
