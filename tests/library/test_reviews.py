"""Reviews, on a screen and in the background, and what they leave in the library."""

import pytest

from blocks_tk.coach.review import analysis, stored
from blocks_tk.coach.review.grading import accuracy
from blocks_tk.i18n import Refusal
from blocks_tk.importers import finish
from blocks_tk.library import reviews
from blocks_tk.library.background import Background, Batch
from blocks_tk.library.listing import DONE, TO_READ, TO_REVIEW, UNREVIEWED
from blocks_tk.library.reviews import Reviewing
from blocks_tk.library.summaries import GameSummary
from blocks_tk.storage.replays import pack
from blocks_tk.training import schedule
from tests.importers.tetrio_files import read
from tests.library.libraries import add, contents, everything, league, opened, other_copy, written
from tests.storage import careers
from tests.storage.games import entry
from tests.storage.made_up import record

GAME = league(keys=("dddd", "llldrrrdd"), rounds=2)


@pytest.fixture
def library(tmp_path):
    with opened(tmp_path / "data", "ann") as library:
        yield library


@pytest.fixture
def searched(monkeypatch):
    """For each review, how many moves it had to measure."""
    counts = []

    def review(game, known, opponent):
        counts.append(len(game.moves) - len(known))
        return analysis.review(game, known, opponent)

    monkeypatch.setattr(stored, "review", review)
    return counts


def reviewed(library, game, seat=0, round=None, most=None):
    work = Reviewing(library, game, seat, round)
    work.add(list(stored.resume(*work.question()))[:most])
    work.save()
    return work


def mistakes(library):
    return [event["id"] for event in library.training.of("mistake")]


def work_off(library, *wanted):
    (work := Background(library, *wanted)).finish(lambda: None)
    return work


def todo(library):
    return [game.todo for game in everything(library)]


def test_each_player_gets_their_own_review_from_either_copy(library, searched):
    add(library, GAME)
    copies = read(GAME), read(other_copy(GAME))
    ann, bob = (reviewed(library, copies[0], seat).accuracy for seat in (0, 1))
    assert [reviewed(library, copies[1], seat).accuracy for seat in (0, 1)] == [bob, ann]
    assert ann != bob and searched == [8, 6, 0, 0]
    assert everything(library)[0].accuracy == pytest.approx(ann)


def test_a_round_and_its_match_share_their_measurements_and_mistakes(library, searched):
    add(library, GAME)
    second = reviewed(library, read(GAME), round=2)
    whole, first = reviewed(library, read(GAME)), reviewed(library, read(GAME), round=1)
    assert searched == [4, 4, 0]
    assert len(mistakes(library)) == whole.kept == first.kept + second.kept > 0


def test_a_review_that_is_left_goes_on_where_it_was(library, searched):
    add(library, GAME)
    left = reviewed(library, read(GAME), round=1, most=2)
    assert not left.is_complete and everything(library)[0].accuracy is None
    assert reviewed(library, read(GAME), round=1).is_complete
    assert searched == [4, 4 - len(left.verdicts)] and left.verdicts


def test_only_the_players_own_side_of_a_game_in_the_library_is_trained(library):
    strangers, watched = (
        league(1, ("cy", "di"), keys=("dddd", "dddd")),
        league(2, keys=("dddd",) * 2),
    )
    add(library, strangers)
    add(library, mirror := league(keys=("d", "dddd")))
    for file, seat in (mirror, 1), (strangers, 0), (strangers, 1), (watched, 0):
        work = reviewed(library, read(file), seat)
        assert any(verdict.is_serious for verdict in work.verdicts) and not work.kept
    library.disk.writer.flush()
    assert not mistakes(library) and library.player.aliases == ("ann",)
    assert len(contents(library.folder / "reviews")) == 4


def test_a_game_with_undo_is_reviewed_but_not_trained(library):
    library.saves.file(entry("practice", status="ended"))
    work = reviewed(library, finish(library.open(everything(library)[0])))
    assert everything(library)[0].accuracy == pytest.approx(work.accuracy) and not mistakes(library)


@pytest.mark.parametrize("at_once", [False, True])
def test_two_copies_of_the_game_keep_one_rounds_mistakes_once(library, monkeypatch, at_once):
    add(library, GAME)
    library.disk.writer.flush()
    with opened(library.folder) as other:
        assert not mistakes(other)
        kept = reviewed(library, read(GAME)).kept
        library.disk.writer.flush()
        if at_once:
            monkeypatch.setattr(other.training, "catch_up", lambda: None)
        reviewed(other, read(GAME))
    with opened(library.folder) as later:
        assert len(mistakes(later)) == kept > 0
    lines = (library.folder / "training.log").read_text().count('"kind": "mistake"')
    assert lines == kept * (1 + at_once)


def test_mistakes_that_were_made_on_anothers_side_are_found(library):
    add(library, GAME)
    reviewed(library, read(GAME))
    library.disk.writer.flush()
    cards = schedule.cards(library.training)
    assert cards and not reviews.misfiled(library, cards)
    with opened(library.folder, "bob") as bob:
        assert reviews.misfiled(bob, cards) == cards


def test_damaged_measurements_are_never_read_as_others(library):
    key = add(library, GAME)
    reviewed(library, read(GAME), round=1)
    library.disk.writer.flush()
    path, sound = library.summaries.moves_path(key), reviews.measurements(library, key)
    data = path.read_bytes()
    assert sound and reviews.measurements(library, "other") == {}
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]):
            path.write_bytes(damaged)
            assert reviews.measurements(library, key) in ({}, sound)


def test_measurements_by_another_method_are_made_again(library, searched, monkeypatch):
    add(library, GAME)
    for method in (1, 2):
        monkeypatch.setattr(stored, "METHOD", method)
        reviewed(library, read(GAME), round=1)
    assert searched == [4, 4]


def test_the_usual_accuracy_is_that_of_the_ten_latest_other_games_of_the_mode(library):
    library.saves.file(entry(status="ended"))
    work = reviewed(library, finish(library.open(everything(library)[0])))
    odd = [record(age=1, assisted=True, accuracy=1.0), record(age=2), record("ultra", accuracy=1.0)]
    careers.record(library, [record(age=3, accuracy=1.0)], scale=1)
    careers.record(library, [*odd, record(age=10, accuracy=80.0), record(age=11, accuracy=79.0)])
    assert work.usual is None
    careers.record(library, (record(age=10 + n, accuracy=80.0 - n) for n in range(2, 12)))
    assert work.usual == 75.5


def test_a_side_without_moves_is_refused(library):
    with pytest.raises(Refusal, match="no moves"):
        Reviewing(library, read(league(keys=("l", "d"))), 0, None)


# In the background


def test_the_background_gives_the_accuracy_that_a_screen_would(library):
    add(library, GAME)
    assert work_off(library).reviewed == 1
    verdicts = list(analysis.review(read(GAME).record(0)))
    assert everything(library)[0].accuracy == pytest.approx(accuracy(verdicts))
    assert mistakes(library) and not library.has_background_work


def test_the_queue_goes_newest_first_and_survives_restarts(tmp_path, jobs):
    with opened(tmp_path, "ann") as library:
        for file in league(1), league(3, ("cy", "di")), league(2), league(0):
            add(library, file)
    for left in (2, 1, 0):
        (tmp_path / "index.sqlite3").unlink()
        with opened(tmp_path) as library:
            work = Background(library)
            while not work.reviewed:
                work.poll()
            assert todo(library) == [TO_REVIEW] * left + [DONE] * (4 - left)
    assert have_accuracy(tmp_path) == [True, True, True, False]


def have_accuracy(folder):
    with opened(folder) as library:
        return [game.accuracy is not None for game in everything(library)]


def test_a_review_gives_way_at_any_step_and_loses_no_round_or_mistake(tmp_path, jobs, searched):
    outcomes = set()
    for steps in range(1, 17):
        with opened(tmp_path / str(steps), "ann") as library:
            add(library, GAME)
            work = Background(library)
            for _ in range(steps):
                work.poll()
            done = len(library.summaries.read(everything(library)[0].key).reviews)
            assert not work.poll(reviews_too=False)
            searched.clear()
            work_off(library)
            assert sum(searched) == 8 - 4 * done
            outcomes.add((everything(library)[0].accuracy, *mistakes(library)))
    assert len(outcomes) == 1 and done == 2


def test_an_import_takes_the_place_of_a_running_review(library, tmp_path, jobs):
    add(library, GAME)
    work = Background(library)
    while not jobs:
        work.poll()
    work.add(Batch(written(tmp_path / "in", league(1))))
    work.finish(lambda: None)
    assert jobs == ["reviewing", "summarising", "reviewing", "reviewing"]


def test_cancelling_keeps_what_was_added_and_spares_other_batches(library, tmp_path, jobs):
    work, paths = Background(library), written(tmp_path / "in", *map(league, range(4)))
    first, second = Batch(paths[:3]), Batch(paths[3:])
    work.add(first)
    work.add(second)
    while not first.added:
        work.poll(reviews_too=False)
    work.cancel(first)
    work.poll(reviews_too=False)
    work.cancel(Batch([]))
    work.finish(lambda: None, reviews_too=False)
    assert [(batch.added, batch.is_over) for batch in (first, second)] == [(1, True)] * 2
    assert len(everything(library)) == 2


def test_many_imports_add_only_the_worst_mistakes_of_the_latest_five(library, jobs):
    files = [league(number, keys=("dddddd", "d"), rounds=2) for number in range(7)]
    for file in files:
        add(library, file)
    careers.record(library, (record(age=age) for age in range(5)))  # newer, and played here
    assert work_off(library).reviewed == 7
    sides = [{side.key for side in library.summaries.read(read(f).info.key).sides} for f in files]
    counts = [sum(id.partition("-")[0] in keys for id in mistakes(library)) for keys in sides]
    assert counts[:2] == [0, 0] and min(counts[2:]) > 0 and max(counts) == 4


def test_games_played_here_are_reviewed_only_when_asked_and_drills_never(library, jobs):
    for date, mode in enumerate(("zen", "finesse", "versus")):
        library.saves.file(entry(mode, 12 if mode == "versus" else 3, status="ended", date=date))
    assert todo(library) == [UNREVIEWED, DONE, TO_READ]
    assert (work_off(library).reviewed, todo(library)) == (0, [UNREVIEWED, DONE, UNREVIEWED])
    assert (work_off(library, "todo").reviewed, todo(library)) == (2, [DONE] * 3)


def test_a_game_that_fails_is_tried_once_and_holds_up_no_other(library, jobs):
    for number in range(3):
        add(library, league(number))
    library.disk.writer.flush()
    _, gone, cut = everything(library)
    (library.folder / gone.file).unlink()
    (library.folder / cut.file).write_bytes(b'{"events": ')
    work = work_off(library)
    assert (work.reviewed, [game.key for game, _ in work.failures]) == (1, [cut.key, gone.key])


def test_a_game_that_is_removed_during_its_review_leaves_nothing(library, jobs):
    add(library, GAME)
    work = Background(library)
    while not jobs:
        work.poll()
    library.remove(everything(library)[0])
    work.finish(lambda: None)
    library.disk.writer.flush()
    assert not contents(library.folder / "reviews") and not mistakes(library)


def test_a_replay_of_ours_that_is_imported_is_queued_too(library, jobs):
    add(library, pack(entry(status="ended")))
    assert work_off(library).reviewed == 1


def test_an_older_coachs_review_is_made_again_and_its_false_mistakes_go(library):
    key = add(library, GAME)
    work_off(library)
    (game,), log = everything(library), library.training
    real, *_ = log.of("mistake")
    old = {name: value for name, value in real.items() if name not in ("scale", "kind")}
    side = real["id"].partition("-")[0]
    first_move = {"board": "", "played": "I0@0,0", "queue": "IOTSZJL", "hold": ""}
    log.add("mistake", **old | {"id": f"{side}-0", "key": "a"})
    log.add("mistake", **old | {"id": "gone-1", "key": "b"})
    log.add("mistake", **old | first_move | {"id": "gone-2", "key": "c"})
    stale = [r._replace(scale=2, accuracy=99.0) for r in library.summaries.read(key).reviews]
    whole = stale[0]._replace(round=0, pieces=game.pieces)
    library.update(key, GameSummary(reviews=[whole, *stale]))
    assert [(each.todo, each.accuracy) for each in everything(library)] == [(TO_REVIEW, 99)]
    work_off(library)
    assert everything(library) == [game] and not schedule.unchecked(log)
    ids = {card.mistake["id"] for card in schedule.cards(log)}
    assert {real["id"], "gone-1"} <= ids and not ids & {f"{side}-0", "gone-2"}
