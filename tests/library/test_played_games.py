"""A played game: its totals, what the review takes of it, and its rounds on one clock."""

import pytest

from blocks_tk import importers
from blocks_tk.i18n import Refusal
from blocks_tk.importers.blocks import replayed
from blocks_tk.library.listing import own_seat
from blocks_tk.library.players import Player
from blocks_tk.library.reviews import record_to_review
from blocks_tk.library.summaries import WHOLE
from blocks_tk.model.events import Cue, Locked
from blocks_tk.model.modes import MODES, Setup
from blocks_tk.model.recording import Recording
from blocks_tk.model.rerun import Rerun
from blocks_tk.model.solo import Result
from blocks_tk.storage.entries import Entry
from tests.importers.tetrio_files import LEAGUE, attack, changed, encoded, match, solo, stream, taps
from tests.storage.games import entry, played

BREAK = 2000  # ms between two rounds


def side(frames, end, won=False, extra=(), **options):
    """It lasts `end` frames, at 60 a second, and has a hard drop at each of `frames`."""
    events = [*extra, *(event for frame in frames for event in taps("d", frame))]
    events.sort(key=lambda event: event["frame"])
    made = stream(events, end - 1, **{"hasgarbage": True, **options})
    return changed(made, "results", gameoverreason="winner" if won else "topout")


def broken(stream):
    return changed(stream, "results", stats={"piecesplaced": 99})


ROUNDS = (
    {"ann": side([6, 30], 60, True), "bob": side([12], 48)},
    {"ann": side([18], 30), "bob": side([6, 12, 24], 36, True)},
    {"ann": side([6, 12, 18, 24], 42, True), "bob": side([30], 36)},
)


def load(*rounds, file=None):
    return importers.finish(importers.reading(encoded(file or match(*rounds))))


def watched(game, round=WHOLE, seat=0):
    seats = sorted(range(len(game.info.players)), key=lambda each: each != seat)
    return Rerun(game, game.numbers(round), seats)


def test_a_match_adds_up_its_rounds_and_goes_to_whoever_won_more():
    game = load(*ROUNDS)
    assert [round.winner for round in game.rounds] == [0, 1, 0]
    results = [*(each.result for each in game.info.players), game.sides(1)[2].result]
    found = [(each.pieces, each.ms, each.over, each.won) for each in results]
    assert found == [(7, 2200, True, True), (5, 2000, True, False), (3, 600, True, True)]
    assert [each.wins for each in game.info.players] == [2, 1]
    assert not any(each.result.won for each in load(*ROUNDS[:2]).info.players)


@pytest.mark.parametrize(("won", "winner"), [(True, 1), (False, 0)])
def test_a_player_whose_round_is_refused_has_won_it_if_the_other_has_lost(won, winner):
    game = load({"ann": broken(side([6], 30)), "bob": side([12], 30, won)})
    (only,) = game.rounds
    assert (only.winner, list(only.refusals), game.sides(0)) == (winner, [0], {})
    for round in (1, WHOLE):
        with pytest.raises(Refusal, match="Round 1 of ann"):
            record_to_review(game, 0, round)


def test_nobody_wins_where_both_lost_or_one_played_alone_and_lost():
    assert load({"ann": side([6], 30), "bob": side([12], 30)}).rounds[0].winner is None
    alone = [load(file=solo(side([6], 30, won))).info.players[0] for won in (0, 1)]
    assert [each.result.won for each in alone] == [False, True]
    with pytest.raises(Refusal, match="Round 1 of ann"):
        load({"ann": broken(side([6], 30)), "bob": broken(side([12], 30))})


def test_the_review_takes_only_the_usable_rounds_of_a_side():
    game = load(ROUNDS[0], {**ROUNDS[1], "bob": broken(ROUNDS[1]["bob"])}, ROUNDS[2])

    def rounds(seat, round):
        return [move.round for move in record_to_review(game, seat, round).moves]

    assert (rounds(1, WHOLE), rounds(0, WHOLE)) == ([1, 3], [1, 1, 2, 3, 3, 3, 3])
    assert (rounds(0, 3), rounds(1, 3)) == ([3] * 4, [3])
    with pytest.raises(Refusal, match="Round 2 of bob"):
        rounds(1, 2)


def test_rounds_under_different_rules_are_reviewed_only_one_by_one():
    game = load(ROUNDS[0], {"ann": side([6], 30, nextcount=2), "bob": side([12], 30)})
    with pytest.raises(Refusal, match="differ in rules"):
        record_to_review(game, 0, WHOLE)
    record = record_to_review(game, 0, 2)
    assert importers.rules_of(game.sides(0)[2].stored_rules) == record._replace(moves=())
    assert (record.rules.previews, game.spec) == (2, MODES["versus"])


def test_the_rounds_follow_one_another_with_a_break_and_the_score_changes_as_each_ends():
    rerun, second, third = watched(load(*ROUNDS), seat=1), 1000 + BREAK, 1600 + 2 * BREAK
    assert (rerun.length, rerun.rounds, rerun.now) == (third + 700, 2, 0)
    for ms, state in [
        (-5, (0, 1, (0, 0), False, False)),
        (999, (999, 1, (0, 0), False, False)),
        (1000, (1000, 1, (0, 1), True, False)),
        (second - 1, (second - 1, 1, (0, 1), True, False)),
        (second, (second, 2, (0, 1), False, False)),
        (third, (third, 3, (1, 1), False, False)),
        (10**6, (third + 700, 3, (1, 2), True, True)),
    ]:
        rerun.seek(ms)
        assert (rerun.now, rerun.round, rerun.wins, rerun.between_rounds, rerun.over) == state
    rerun.seek(second + 250)
    assert [(rerun.result(n).pieces, rerun.result(n).ms) for n in (0, 1)] == [(2, 250), (0, 250)]
    rerun.seek(third)
    assert rerun.round == 3 and rerun.round_winner == 1


def test_a_round_watched_alone_begins_with_the_score_before_it():
    game = load(*ROUNDS)
    rerun = watched(game, 3)
    assert (rerun.length, rerun.round, rerun.wins) == (700, 3, (1, 1))
    assert watched(load(file=solo(side([6], 30)))).rounds == 1


def test_each_player_is_shown_as_they_were_until_their_own_end():
    rerun = watched(load(*ROUNDS), WHOLE)
    ann = rerun.players[0]
    assert (ann.piece.kind, ann.previews, ann.before.tally.pieces) == ("J", "LZTSO", 0)
    assert (ann.level, ann.lines, ann.hold_used) == (1, 0, False)
    rerun.seek(799)
    assert [(rerun.result(n).pieces, rerun.result(n).ms) for n in (0, 1)] == [(2, 799), (1, 799)]
    assert rerun.result() == rerun.result(0) and rerun.players[0].before.tally.pieces == 2
    assert not any(player.over or player.won for player in rerun.players)
    rerun.seek(800)
    assert [(p.over, bool(p.piece)) for p in rerun.players] == [(False, True), (True, False)]
    rerun.seek(1500)
    assert [(p.ms, p.won, p.result.won) for p in rerun.players] == [
        (1000, True, True),
        (800, False, False),
    ]


def test_garbage_that_arrives_between_two_moves_is_shown_at_once():
    rerun = watched(load(file=solo(side([6], 90, extra=attack(12, 3)))), 1)
    assert [rerun.seek(ms) or rerun.players[0].before.garbage.rows for ms in (150, 1400)] == [0, 3]


def test_playing_on_gives_each_event_once_and_only_those_of_the_round_on_show():
    rerun = watched(load(*ROUNDS), WHOLE)

    def events(ms):
        return [(n, getattr(event, "ms", event)) for n, event in rerun.advance(ms)]

    assert [events(ms) for ms in (99, 1, 1)] == [[], [(0, 100)], []]
    assert events(699) == [(1, 200), (0, 500), (1, Cue.TOPPED_OUT)] and events(200) == []
    rerun.seek(0)
    assert events(1000 + BREAK + 300) == [(1, 100), (1, 200), (0, 300)]
    assert events(200) == [(1, 400), (0, Cue.TOPPED_OUT)]


def test_a_step_goes_to_the_next_lock_or_the_one_before_and_stops_at_the_ends():
    rerun = watched(load(*ROUNDS), 1)
    assert [rerun.step(1) or rerun.now for _ in range(6)] == [100, 200, 500, 800, 1000, 1000]
    assert [rerun.step(-1) or rerun.now for _ in range(6)] == [800, 500, 200, 100, 0, 0]
    assert [rerun.seek(300) or rerun.step(way) or rerun.now for way in (1, -1)] == [500, 200]


def test_loading_counts_through_every_stream():
    slow = {name: side(range(0, 9000, 900), 9001, g=0) for name in ("ann", "bob")}
    shares = []
    importers.finish(importers.reading(encoded(match(slow, slow))), shares.append)
    assert shares == sorted(shares) and {int(4 * share) for share in shares} >= {0, 1, 2, 3}
    assert shares[-1] <= 1


def test_a_lock_at_the_very_start_of_a_round_is_not_lost():
    rerun = watched(load(ROUNDS[0], {"ann": side([0], 30), "bob": side([6], 30)}))
    assert [(player, event.ms) for player, event in rerun.advance(1000 + BREAK)] == [(0, 0)]


def test_a_rerun_gives_every_move_once_and_the_true_score():
    game = importers.finish(importers.reading(LEAGUE.read_bytes()))
    rerun, events = watched(game, seat=1), []
    while not rerun.over:
        events += rerun.advance(333)
    assert [e for who, e in events if who == 0 and isinstance(e, Locked)] == [
        move for side in game.sides(1).values() for move in side.record.moves
    ]
    assert rerun.wins == tuple(each.wins for each in game.info.players)[::-1]
    assert sum(rerun.wins) == len(game.rounds)


def test_a_side_of_our_own_replay_is_the_players_unless_the_bot_played_it(tmp_path):
    def seat(game):
        return own_seat(importers.blocks.info_of(game), Player(tmp_path, 1))

    helped = entry(assisted=True)
    setup = helped.replay.setup._replace(challenger=Result())
    assert (seat(entry()), seat(helped), seat(entry("versus"))) == (0, None, 0)
    assert seat(helped._replace(replay=helped.replay._replace(setup=setup))) == 0
    assert seat(entry("duel", names=("Ann", "Bob"), seat=1)) == 1


def test_each_side_of_our_own_replay_has_its_moves_and_names_its_rules():
    duel = Entry.of(played("duel", 25))
    game, counts = importers.finish(replayed(duel)), [each.pieces for each in duel.results]
    assert [len(game.record(seat).moves) for seat in (0, 1)] == counts and counts[0] != counts[1]
    setup = Setup.of("sprint", options={"lines": 20})
    game = importers.finish(replayed(Entry.of(Recording(setup))))
    assert importers.rules_of(game.sides(0)[1].stored_rules) == (setup.rules, setup.aim, ())
