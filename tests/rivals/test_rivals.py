"""How the rivals play. `tests/benchmarks/rivals.py` measures their strength."""

from collections import Counter
from itertools import pairwise

import pytest

from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.bot.pilot import Plan
from blocks_tk.coach.roster import BY_ID, RIVALS, STYLES
from blocks_tk.model.modes import BOT_HANDLING, RIVAL_COUNT, Double, Setup
from blocks_tk.model.played_game import REACTION_MS
from blocks_tk.model.record import made
from blocks_tk.model.recording import Recording
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.replays import pack, unpack
from blocks_tk.training.openers.book import opener_in
from blocks_tk.training.rivals.choosing import first_choice, plan_of
from blocks_tk.training.rivals.pilot import RivalPilot, opponent_in
from tests.coach.made_up import start
from tests.rivals.sparring import BEGINNER, beginner, one_round

VERSUS = Setup.of("versus", 1, None, (BOT_HANDLING, BOT_HANDLING))


def totals(first, second, seeds):
    rounds = [one_round(first, second, seed) for seed in seeds]
    return [sum(side, Counter()) for side in zip(*rounds, strict=True)]


def alone(rival, pieces, seed=1):
    setup = Setup.of("versus", seed)
    position, moves = setup.position, []
    for _ in range(pieces):
        line, _doubt = first_choice(setup, rival, VisibleState.of(setup.rules, position))
        moves.append(made(setup.rules, position, line.moves[0]))
        position = moves[-1].outcome.position
    return moves


def test_the_roster_rises_and_each_rival_has_a_face_of_its_own():
    assert [rival.number for rival in RIVALS] == [*range(1, RIVAL_COUNT + 1)]
    assert all(low.rating < high.rating for low, high in pairwise(RIVALS))
    assert len({rival.portrait for rival in RIVALS}) == len(RIVALS) >= 12
    assert {tuple(map(len, rival.portrait.split("/"))) for rival in RIVALS} == {(8,) * 7}
    assert {rival.style for rival in RIVALS} == set(STYLES)


def test_the_weakest_usually_loses_to_a_beginner():
    assert totals(BEGINNER, RIVALS[0], range(8))[0]["won"] >= 6


def test_a_rival_keeps_its_pace_but_not_like_a_metronome():
    rival = BY_ID["ripple"]
    own, _theirs = totals(rival, BY_ID["dawn"], [1, 2])
    assert 1000 * own["pieces"] / own["ms"] == pytest.approx(rival.pace, rel=0.08)
    assert 3 < own["spread"] / own["rounds"] < 6
    assert 2 < own["presses"] / own["pieces"] < 3


def test_a_hard_position_takes_longer_and_pressure_hurries():
    pilot = RivalPilot(VERSUS, 1, BY_ID["dawn"])
    easy, hard = (Plan(None, (), doubt) for doubt in (0.1, 0.9))
    assert pilot._time_for(hard, False) > 2 * pilot._time_for(easy, False)
    assert pilot._time_for(hard, True) < pilot._time_for(hard, False)


def test_pressure_doubles_the_slips():
    rival = BY_ID["moss"]

    def slips(waiting):
        sight = VisibleState.of(VERSUS.rules, start("4444444440", "TOOOOO", waiting=waiting))
        meant = first_choice(VERSUS, rival, sight)[0].moves[0]
        return sum(plan_of(VERSUS, rival, seed, sight).move != meant for seed in range(120))

    assert 0 < 1.5 * slips(0) < slips(10)


def test_garbage_is_seen_only_after_a_human_delay():
    recording, pilot = Recording(VERSUS), RivalPilot(VERSUS, 1, BY_ID["pip"])
    game, seen = recording.game, []
    recording.advance(1400)
    pilot.inputs(game)
    game.players[1].receive(4)
    for ms in (1, REACTION_MS - 1, 1):
        recording.advance(ms)
        pilot.inputs(game)
        seen.append(pilot._question(game.players[1], game.now)[1].waiting)
    assert seen == [0, 0, 4]


def test_each_style_shows_in_the_same_pieces():
    def shares(style):
        moves = alone(BY_ID["ripple"]._replace(style=style), 120)
        clears = [move.outcome.clear for move in moves if move.outcome.rows]
        return {
            "quads": sum(clear.lines == 4 for clear in clears),
            "t-spins": sum(bool(clear.spin) for clear in clears),
            "combos": sum(clear.combo > 0 for clear in clears),
        }

    found = {style: shares(style) for style in ("quads", "t-spins", "combos")}
    assert all(max(found, key=lambda s: found[s][style]) == style for style in found), found


def test_the_opener_rival_builds_real_openers():
    names = [opener_in(alone(BY_ID["dawn"], 8, seed)) for seed in range(10)]
    assert sum(not name.startswith(("Other", "No big")) for name in names) >= 6


@pytest.mark.parametrize(
    ("double", "peer"), [(Double(1200, 250, 150), "burrow"), (Double(700, 480, 250), "twirl")]
)
def test_a_double_has_its_players_pace_and_attack(double, peer):
    own, _theirs = totals(double, BY_ID[peer], range(3))
    assert own["ms"] / own["pieces"] == pytest.approx(double.piece_ms, rel=0.1)
    assert 1000 * own["attack"] / own["pieces"] == pytest.approx(double.attack, rel=0.2)


@pytest.mark.parametrize("who", [3, Double(900, 400, 200)])
def test_a_match_repeats_and_its_file_names_the_opponent(who):
    setup = VERSUS.against(who)
    first, second = (play(setup, 8, (beginner(setup), opponent_in(setup, 1))) for _ in range(2))
    assert first.replay() == second.replay() and first.game.result(1).pieces
    assert unpack(pack(Entry.of(first)), "").replay.setup == setup
    assert "bot=" not in setup.variant
    assert Setup.of_variant("versus", setup.variant).options == setup.options


def test_a_head_start_buries_and_slows_the_rival():
    even = VERSUS.against(8)
    eased = even._replace(options=even.options | {"handicap": 8})
    assert [len(m.position.grid.rows) for m in Recording(eased).game.players] == [0, 8]
    assert opponent_in(eased, 1)._piece_ms == pytest.approx(
        1.5 * opponent_in(even, 1)._piece_ms, 1e-2
    )
