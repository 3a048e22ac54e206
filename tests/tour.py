"""A walk through every screen by key events, for the layout test and for looking at them."""

import shutil
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

from blocks_tk.controller.screens.home import GROUPS
from blocks_tk.i18n import _
from blocks_tk.network import opening
from blocks_tk.view.screens.home import columns_for
from tests.importers.tetrio_files import LEAGUE
from tests.network.party import hasty
from tests.network.wires import joining, stay_on_loopback, steer
from tests.player import drop_until_judged, play_well, results, top_out


def select(window, mode):
    """On the home screen."""
    home = window.app.screen
    group, names = next((n, each) for n, each in enumerate(GROUPS.values(), 1) if mode in each)
    window.tap(str(group))
    down, across = divmod(names.index(mode), columns_for(len(names)))
    window.tap(*["Down"] * down, *["Right"] * across)
    assert home.chosen == mode


def start(window, mode):
    select(window, mode)
    window.tap("Return")


def tour(window):
    """Yields the name of each screen while it is showing."""
    yield "home"
    yield from _solo(window)
    yield from _other_modes(window)
    yield from _own_rules(window)
    yield from _imported(window)
    yield from _training(window)
    yield from _menus(window)
    yield from _players(window)
    yield from _rooms(window)


def _solo(window):
    window.tap("Return")
    yield "classic"
    window.tap("s")
    yield "classic-pause"
    window.tap("k", "Escape")
    yield "classic-end"
    window.tap("k")
    start(window, "marathon")
    play_well(window, 26)
    window.tap("c")
    yield "marathon"
    window.tap("Escape")
    yield "pause"
    window.tap("Escape")
    top_out(window)
    yield "game-over"
    window.tap("v")
    window.until(lambda: window.app.screen.work.is_complete)
    window.tap("Down")
    yield "review"
    window.tap("Tab")
    yield "review-pace"
    window.tap("Tab", "p")
    window.until(lambda: window.app.screen.job.done)
    yield "analysis"
    window.tap("space")
    window.until(lambda: window.app.screen.job.done)
    yield "analysis-tried"
    window.tap("Escape", "Return")
    yield "retry"
    drop_until_judged(window)
    yield "retried"
    window.tap("Escape", "Escape", "w", *["period"] * 15)
    yield "viewer"
    window.tap("e")
    yield "export"
    window.tap("Escape", "Escape", "Escape")
    start(window, "dig")
    yield "countdown"
    play_well(window, 200, "dig")
    results(window)
    yield "won"
    window.tap("Escape")


def _other_modes(window):
    start(window, "practice")
    window.drag(*(window.cell_pixel(x, 0) for x in range(3)))
    window.tap("4")
    yield "practice"
    window.tap("q", "t", "i", "o", "h")
    yield "pieces"
    window.tap("Return", "Escape", "l")
    yield "home-continue"
    select(window, "watch")
    yield "home-train"
    start(window, "finesse")
    window.tap("x", "z", "x", "z", "space")
    yield "finesse"
    window.tap("Escape", "l")
    for mode in ("retro", "ultra", "sprint"):
        start(window, mode)
        yield mode
        window.tap("Escape", "l")
    start(window, "duel")
    window.tap("a", "f", "space", "Up")
    yield "ready"
    window.tap("Return")
    yield "duel"
    window.tap("Escape", "l")
    start(window, "versus")
    play_well(window, 12)
    yield "versus"
    top_out(window)
    yield "versus-end"
    window.tap("w", "period")
    yield "versus-viewer"
    window.tap("Escape", "Escape")


def _own_rules(window):
    select(window, "versus")
    yield "home-versus"
    window.tap("o", "Right", "Down")
    yield "versus-rules"
    window.tap("r", "Escape")
    select(window, "custom")
    window.tap(
        "o", "Left", "Left", *["Down"] * 6, "Right", "Down", "Down", "Right", "Down", "Right"
    )
    yield "custom-rules"
    window.tap("k")
    yield "name"
    window.tap("Return", "Escape")
    yield "home-custom"
    window.tap("Return")
    play_well(window, 8)
    yield "custom"
    top_out(window)
    window.wait(0.5)
    window.tap("f")
    yield "custom-end"
    window.tap("Escape")
    start(window, "challenge")
    yield "challenge"
    top_out(window)
    yield "challenge-end"
    window.wait(0.5)
    window.tap("Escape")
    start(window, "master")
    window.until(lambda: window.model.piece)
    yield "master"
    top_out(window)
    yield "master-end"
    window.wait(0.5)
    window.tap("Escape")


def _imported(window):
    window.app.open("import")
    yield "import-empty"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(LEAGUE, folder)
        (folder / "cut short.ttrm").write_bytes(LEAGUE.read_bytes()[:300])
        with patch("tkinter.filedialog.askdirectory", return_value=name):
            window.tap("f")
        yield "import-running"
        window.reach("Dialog")
        yield "import-who"
        window.tap("2")
        yield "import-done"
    window.tap("Return")
    yield "diagnosis"
    window.tap("Tab", "Tab", "f")
    window.type("league")
    yield "games-searched"
    window.tap("Return")
    window.reach("Rounds")
    yield "rounds"
    window.tap("w", *["period"] * 30)
    yield "imported-viewer"
    window.tap("Escape", "Down", "Left")
    yield "round"
    window.tap("Escape", "Delete")
    yield "remove-game"
    window.tap("Escape", "Escape")


def _training(window):
    start(window, "journey")
    yield "journey"
    window.tap("Return")
    yield "lesson"
    drop_until_judged(window)
    yield "lesson-missed"
    window.tap("Escape", "Up", *["Right"] * 3, "Return", "n", "h")
    yield "lesson-hint"
    window.tap("s")
    yield "lesson-demo"
    window.tap("Escape", "Down", "Left", "Return")
    play_well(window, 3)
    yield "stage"
    play_well(window, 60)
    results(window)
    yield "stage-won"
    window.wait(0.5)
    window.tap("Return", *["Right"] * 4)
    yield "journey-rival"
    for _loss in range(3):
        window.wait(0.5)
        window.tap("Return")
        top_out(window)
    yield "stage-lost"
    window.wait(0.5)
    window.tap("Escape", "Escape")
    start(window, "puzzles")
    yield "puzzles"
    window.tap("Right", "Return", "h")
    yield "puzzle"
    window.tap("Escape", "Escape")
    start(window, "openers")
    yield "openers"
    window.tap("Right", "Return")
    yield "opener"
    window.tap("Escape", "Escape")
    start(window, "today")
    yield "today"
    window.tap("Escape")


def _menus(window):
    steps = {
        "progress": ["r"],
        "progress-next": ["Right", "d"],
        "coach": ["Tab"],
        "coach-skill": ["Down"],
        "drill": ["Return"],
        "statistics": ["Escape", "Tab"],
        "games": ["Tab"],
        "best-games": ["Tab", "Right"],
        "medals": ["Tab"],
        "mistakes": ["Tab", "Down"],
        "settings": ["Escape", "s"],
        "keys": ["Return", "Return", "space"],
        "handling": ["r", "Return", "Escape", "Down", "Return", "t", "space"],
        "typing": ["Escape", "9", "x", "Return"],
        "rivals": ["Escape", "Escape", "Escape", "1", "Down", "Right", "v"],
    }
    for name, keys in steps.items():
        window.tap(*keys)
        yield name
    window.click(_("A double"))
    yield "doubles"
    window.tap("Escape", "Escape")


def _players(window):
    window.tap("p")
    yield "players-alone"
    window.tap("Right", "Return")
    yield "add-player"
    window.type("maximiliane von habsburg")
    yield "players"
    window.tap("Return")
    yield "home-child"
    window.tap("r")
    for name in ("progress", "coach", "statistics", "games", "best-games", "medals", "mistakes"):
        yield f"{name}-empty"
        window.tap("Tab")
    window.tap("Escape")
    start(window, "duel")
    yield "ready-named"
    window.tap("Escape", "p", "Delete")
    yield "remove-player"
    window.tap("Down", "Return")
    yield "player-removed"
    window.tap("Escape")


def _rooms(window):
    with ExitStack() as stack:
        stay_on_loopback(lambda *what: stack.enter_context(patch(*what)))
        yield from _in_a_room(window, lambda opened: stack.enter_context(closing(opened)))


def _in_a_room(window, keep):
    def poll():
        for each in guests:
            each.poll()
            steer(each.room)
        window.root.after(16, poll)

    window.app.update_player(window.app.player._replace(given_name="Ann"))
    start(window, "relay")
    yield "relay"
    window.tap("Escape")
    start(window, "join")
    yield "rooms"
    window.tap("Escape")
    start(window, "host")
    host, guests = window.app.screen.room, []
    poll()
    for name in ("Maximiliane Habsburg", "小明", "Bob", "Eve", "Kim", "Lee"):
        guests.append(keep(joining(opening.EVERYWHERE, name, hasty)))
        window.until(lambda: len(host.members) > len(guests))
        if len(guests) == 3:
            yield "room-knock"
        window.tap("y")
    window.tap("a", *["Down"] * 4, "Right")
    yield "room"
    window.tap("Return")
    window.reach("RoomPlay").until(lambda: host.match.result(1).pieces > 8)
    yield "room-match"
    window.tap("space")
    while guests:
        guests.pop().close()
    host.remove(max(host.members))
    window.reach("Room")
    yield "room-result"
    window.tap("t")
    window.reach("Rounds")
    yield "room-story"
    window.tap("w", *["period"] * 30)
    yield "room-viewer"
    window.tap("Escape", "Escape", "Escape")
