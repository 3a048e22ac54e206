"""`python -m tests.formats.make FOLDER` writes a data folder with a file of every kind.

Run it once for each new format version or rules revision. The released folders never change.
"""

import random
import sys
from pathlib import Path

from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.review.analysis import review
from blocks_tk.coach.roster import BY_ID
from blocks_tk.importers import rules_of
from blocks_tk.library.background import Background, WatchedFolder
from blocks_tk.library.games import Library
from blocks_tk.library.players import Players
from blocks_tk.library.summaries import moves_key
from blocks_tk.model.inputs import Handling
from blocks_tk.model.modes import BOT_HANDLING, MODES, Setup, Start
from blocks_tk.model.position import opening
from blocks_tk.model.recording import Recording
from blocks_tk.model.scoring import Chain
from blocks_tk.network.opening import host_nearby
from blocks_tk.storage import challenge
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.saved_rules import SavedRules
from blocks_tk.storage.settings_file import SettingsFile
from blocks_tk.training import journey, lessons, mistakes, puzzles, schedule
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.openers import book, own
from blocks_tk.training.rivals.pilot import opponent_in
from tests.benchmarks import selfplay
from tests.benchmarks.planted import sloppy, tidy
from tests.importers.tetrio_files import solo, stream, taps
from tests.library.libraries import add, league, note_review, other_copy, settle
from tests.network import wires
from tests.network.party import SHORT
from tests.storage.games import mash, played

EVERYTHING = Setup.of(
    "custom",
    7,
    dict.fromkeys(("speed_up", "srs_plus", "all_spins", "clutch", "tetrio_attack"), 1)
    | {"width": 6, "height": 30, "speed": 9, "previews": 2, "randomiser": 2, "garbage_seconds": 5}
    | {"entry_delay": 50, "clear_delay": 200, "lock_delay": 300, "shrink": 5, "goal_lines": 40},
    (Handling(100, 16, 5, 30, True, True, False),),
)


def train(log):
    """An event of each kind, with mistakes under our rules and under TETR.IO's."""
    for task in (
        *lessons.course(log, "move"),
        next(puzzles.course(log, from_daily=True)),
    ):
        task.note(TaskOutcome.CLEAN)
    for origin in (
        {"mode": "dig", "options": {"rows": 18}},
        {"mode": "versus", "tetrio": {"hasgarbage": True}},
    ):
        game = rules_of(origin)
        moves = selfplay.game(
            game.rules, opening(game.rules, 1), sloppy(game.rules, tidy(game.rules), 0.3, 1), 12
        )
        game = game._replace(moves=list(moves))
        kept = mistakes.worth_keeping(moves_key(game.moves), origin, list(review(game)))
        mistakes.keep(log, kept)
    log.add("recall", id=log.of("mistake")[0]["id"], solved=True)
    mistakes.remove(log, schedule.cards(log)[-1:])
    log.add("finesse", faults=[["O", 0, 0, 3]])
    *_, proof = own.check_opener([(("LLL.......", "L........."), None)])
    own.keep(log, proof, "角落")
    next(book.course(log, book.own(log)[0], 1)).note(TaskOutcome.CLEAN)


def play_every_mode(library):
    folder, saves = library.folder, library.saves
    start = Start(("T.........", "XXXX.XXXXX"), "TIO", "L", Chain(3, True))
    for seed, mode in enumerate(MODES):
        # The bot clears lines and spins; mashing repeats keys, waits for locks and tops out.
        setup = Setup.of(mode, seed, handlings=(BOT_HANDLING, BOT_HANDLING))
        saves.file(Entry.of(play(setup, 120), id=f"{mode}-bot", status="ended"))
        setup = Setup.of(mode, -seed, handlings=(Handling(100, 0, 0),) * (seed % 2))
        setup = setup._replace(start=start) if mode == "practice" else setup
        setup = EVERYTHING if mode == "custom" else setup
        recording = mash(Recording(setup), 100, random.Random(seed))
        recording.advance(60_000)
        flags = {"resumed": True, "assisted": mode == "practice"}
        saves.file(Entry.of(recording, id=f"{mode}-mashed", status="ended", **flags))
        if setup is EVERYTHING:
            code = challenge.encode(setup, recording.game.result())
            (folder / "challenge.txt").write_text(code)
            answer = mash(Recording(challenge.decode(code)), 6, random.Random(seed))
            saves.save(Entry.of(answer, id="challenge", assisted=True))
    SavedRules(folder).keep("Everything 全部", EVERYTHING)
    drill = Recording(Setup.of("finesse", 1)._replace(focus=(("O", 0, 0), ("I", 1, 9))))
    saves.save(Entry.of(mash(drill, 6, random.Random(1)), id="focus"))
    saves.save(Entry.of(played("marathon"), id="saved"))
    saves.save(Entry.of(played("practice"), id="fumen")._replace(fumen="v115@vhBAgHAAA", page=1))


def meet(first, second):
    """A match against a rival, a stage of the Journey, and both players with a rival in a room."""
    setup = Setup.of("versus", 1, handlings=(BOT_HANDLING,) * 2).against(BY_ID["pebble"].number)
    first.saves.file(Entry.of(play(setup, None, (5, opponent_in(setup, 1))), id="rival"))
    first.training.add("stage", id=list(journey.stages())[7], stars=2, head_start=False)
    host = wires.new_host(options=SHORT | {"rounds": 2})
    host.add_rival(1, "Pip")
    sides = [hosting := host_nearby(host, wires.ANY_PORT), wires.joining(hosting.where, "小明")]
    hosting.saves, sides[1].saves = first.saves, second.saves
    wires.run(sides, lambda: all(wires.is_done(each.room) for each in sides), 3, 300)
    for each in sides:
        each.close(1)


def main(folder):
    folder.mkdir()
    players, match = Players(folder), league(keys=("dddd", "lldrrdd"), rounds=2)
    first = Library(players.rename(players.last(), "Ann").claiming("ann").saved())
    second = Library(players.choose(players.add("小明").claiming("bob")))
    add(first, match)
    add(second, other_copy(match))
    for library in first, second:
        Background(library).finish(lambda: None)
    add(first, solo(stream(taps("lldrrd")), "40l"))  # It is left in the queue.
    play_every_mode(first)
    duel = Entry.of(played("duel", 60), id="duel-named", status="ended")
    first.saves.file(duel._replace(names=("Ann", "小明")))
    note_review(first, "zen-bot", 97.5, "hole")
    train(first.training)
    meet(first, second)
    second.training.add("lesson", id="move")
    WatchedFolder(first).watch(Path("downloads"))
    for library in first, second:
        settle(library)
        library.close()
        SettingsFile(library.folder).save({})
    for claims in list(folder.rglob("claims")):
        claims.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
