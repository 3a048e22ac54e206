"""The diagnosis and the gains of a player's matches."""

import random
from types import SimpleNamespace

import pytest

from blocks_tk.coach.matches.statistics import COUNTED
from blocks_tk.library import matches
from blocks_tk.library.matches import LATEST_ROUNDS, MatchRound, Opposition
from tests.library import histories
from tests.library.libraries import add, everything, league, opened, other_copy, slow_league

GAME = SimpleNamespace(source="a", mode="league", variant=None, date=0)


def counts(rng):
    """A made-up side, which varies from round to round about as much as people's do."""
    pieces, usual = rng.randint(30, 160), rng.lognormvariate(6.3, 0.09)
    attack, dug = (pieces * share * rng.lognormvariate(0, 0.35) for share in (0.4, 0.15))
    return dict.fromkeys(COUNTED, 0) | {
        **{"pieces": pieces, "ms": pieces * usual * rng.lognormvariate(0.2, 0.08)},
        **{"usual ms": usual, "attack": attack, "dug": dug, "pieces on garbage": 0.7 * pieces},
        **{"cancelled": 0.3 * attack, "incoming": 0.4 * pieces, "presses": 2.5 * pieces},
    }


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def rounds(rng):
    return [MatchRound(GAME, 1, False, "", counts(rng), counts(rng)) for _ in range(200)]


@pytest.mark.parametrize("skill", histories.SCALED)
def test_a_planted_gap_is_the_one_named(rounds, rng, skill):
    assert sum(histories.names_a_planted_gap(rounds, rng, skill) for _ in range(40)) >= 36


def test_chance_seldom_names_a_skill_or_a_gain(rounds, rng):
    assert sum(histories.named_by_chance(rounds, rng, 40) for _ in range(200)) <= 20
    assert sum(histories.told_though_steady(rounds, rng, 50) for _ in range(100)) <= 5


def test_a_step_in_speed_is_told_within_twenty_rounds(rounds, rng):
    assert sum(histories.told_of_a_step(rounds, rng, "speed") for _ in range(50)) >= 40


def test_a_gain_gives_the_true_figures_and_never_compares_other_rules(rounds):
    steady = [rounds[0]._replace(own=rounds[0].own | {"pieces": 50, "ms": 50_000})] * 16
    faster = [histories.scaled(each, "speed", 1.5) for each in steady]
    assert str(matches.gains(steady + faster)["speed"]).startswith("Speed rose from 1.00 to 1.50")
    other = SimpleNamespace(**vars(GAME) | {"mode": "custom"})
    assert not matches.gains(steady + [each._replace(game=other) for each in faster])


def test_the_text_gives_the_evidence_or_says_how_many_more_rounds_it_takes(rounds):
    def text(history):
        return str(matches.diagnosis_of(history).text)

    slow = [histories.scaled(histories.scaled(r, "speed", 0.7), "attack", 1.5) for r in rounds]
    assert text(slow).endswith("29% less, over 200 rounds. Your strength: Attack.")
    assert text(rounds[:3]) == "A diagnosis needs about 12 more rounds of matches."
    assert text(rounds).startswith("You trail in no skill, but lose most rounds.")
    even = [each._replace(won=bool(number % 2)) for number, each in enumerate(rounds)]
    assert text(even) == "Over 200 rounds, no weakness stands out against these opponents."
    doubtful = [histories.scaled(each, "digging", 0.7) for each in rounds[:6]]
    assert "6 rounds do not prove it. About " in text(doubtful)


def test_defence_is_named_only_where_nothing_else_explains_it(rounds):
    open_to_attack = [r._replace(own=r.own | {"cancelled": r.own["cancelled"] / 3}) for r in rounds]
    assert matches.diagnosis_of(open_to_attack).skill == "defence"
    weak = matches.diagnosis_of([histories.scaled(r, "attack", 0.8) for r in open_to_attack])
    assert [gap.skill for gap in weak.weaknesses] == ["attack"]


def test_a_player_who_never_attacks_is_told_so(rounds):
    assert (
        matches.diagnosis_of([histories.scaled(r, "attack", 0) for r in rounds]).skill == "attack"
    )


def said(folder, files):
    with opened(folder, "ann") as library:
        for file in files:
            add(library, file)
        rounds = matches.usual_rounds(library)
        assert rounds == matches.of_main_source(library.index.games("mine"))
        examples = [found for _round, found in matches.examples(library, rounds, "speed", 3)]
        return [each[1:] for each in rounds], matches.diagnosis_of(rounds), examples


def test_the_answer_is_the_same_in_any_order_and_from_either_players_copy(tmp_path):
    files = [slow_league(number) for number in range(4)]
    _rounds, diagnosis, examples = first = said(tmp_path / "a", files)
    assert (diagnosis.rounds, diagnosis.skill, len(examples)) == (8, "speed", 3)
    assert said(tmp_path / "b", map(other_copy, files[::-1])) == first


def test_only_the_players_own_matches_count_and_each_opponent_can_be_picked(tmp_path):
    with opened(tmp_path, "ann") as library:
        for number, names in enumerate([("ann", "bo"), ("bob", "ann"), ("ann", "bob"), ("c", "d")]):
            add(library, slow_league(number, names))
        everyone, bob, bo = matches.oppositions(library)
        assert (everyone, bob.opponent, bo.opponent) == (Opposition("tetrio"), "bob", "bo")
        won = [[r.won for r in matches.rounds_against(library, each)] for each in (bob, bo)]
        assert won == [[True, True, False, False], [False, False]]
        assert len(matches.usual_rounds(library)) == 6 and len(everything(library)) == 4


def test_a_round_whose_other_side_is_refused_counts_but_is_not_compared(tmp_path):
    file = slow_league(0)
    file["replay"]["rounds"][0][1]["replay"]["events"] = None
    with opened(tmp_path, "ann") as library:
        add(library, file)
        rounds = matches.usual_rounds(library)
    assert (len(rounds), matches.diagnosis_of(rounds).rounds) == (2, 1)


def test_only_the_latest_rounds_are_read(tmp_path):
    with opened(tmp_path, "ann") as library:
        for number in range(LATEST_ROUNDS // 3 + 30):
            add(library, league(number, keys=("d", "d"), rounds=3))
        rounds = matches.usual_rounds(library)
        assert len(rounds) == LATEST_ROUNDS and rounds[0].game.key == everything(library)[30].key


def test_a_round_without_a_piece_is_time_played_too(tmp_path):
    with opened(tmp_path, "ann") as library:
        add(library, league(keys=("ll", "dd")))
        ((game,), (round,)) = everything(library), matches.usual_rounds(library)
    assert (round.own["pieces"], round.own["ms"]) == (0, game.ms) and game.ms


def test_digging_is_no_weakness_in_a_player_who_gets_less_garbage_and_clears_more_of_it(rounds):
    slower = [histories.scaled(each, "digging", 0.6) for each in rounds]
    spared = [r._replace(own=r.own | {"incoming": r.own["incoming"] / 2}) for r in slower]
    assert matches.diagnosis_of(slower).skill == "digging"
    assert matches.diagnosis_of(spared).gaps[0].skill != "digging"
    assert not matches.diagnosis_of(spared).skill
