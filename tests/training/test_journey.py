"""The Journey's stages, played by key presses."""

from collections import Counter

import pytest

from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.bot.pilot import Pilot
from blocks_tk.coach.bot.search import BeamBot, Budget
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.model.solo import Result
from blocks_tk.training import content, journey, lessons, puzzles
from blocks_tk.training.course import TaskOutcome
from blocks_tk.training.rivals.pilot import opponent_in
from tests.rivals.sparring import beginner
from tests.training.pupil import FakeLog, following, ruling_on

STAGES = journey.stages()
TRIES = 3


def expert(setup):
    """The plain search, so that it plays alike with and without NumPy."""
    return Pilot(setup, 0, BeamBot(setup, Budget(9, 4)), 250 if setup.players > 1 else 500)


def stars_of(stage, player, enough):
    """The most of a few tries."""
    log, best = FakeLog(), 0
    if stage.kind in ("lesson", "puzzle"):
        is_lesson = stage.kind == "lesson"
        for task in (
            lessons.course(log, stage.id) if is_lesson else puzzles.stage_course(log, stage)
        ):
            assert ruling_on(task.exercise, following(task.exercise.solution)).solved
            task.note(TaskOutcome.CLEAN)
        assert not log.of("puzzle")
        return journey.stars(log)[stage.id]
    for seed in range(TRIES):
        setup = Setup.of(stage.mode, seed, stage.options, (BOT_HANDLING, BOT_HANDLING))
        pilots = [player(setup), *([opponent_in(setup, 1)] if setup.rival else [])]
        best = max(best, stage.stars_for(setup, play(setup, 1000, pilots).game.result()))
        if best >= enough:
            break
    return best


def test_five_worlds_hold_every_lesson_and_each_ends_with_a_stronger_rival():
    assert Counter(stage.world for stage in STAGES.values()) == dict.fromkeys(range(1, 6), 8)
    taught = {id for id, stage in STAGES.items() if stage.kind == "lesson"}
    assert taught == {lesson["id"] for lesson in content.lessons()}
    last = [*STAGES.values()][7::8]
    numbers = [stage.options["rival"] for stage in last]
    assert numbers == sorted(set(numbers)) and len({stage.hue for stage in last}) == 5


@pytest.mark.parametrize("id", STAGES)
def test_every_stage_is_won_with_three_stars(id):
    assert stars_of(STAGES[id], expert, 3) == 3


def test_a_beginner_passes_the_first_world_and_not_the_last():
    stages = [*STAGES.values()]
    assert all(stars_of(stage, beginner, 1) for stage in stages[:8])
    assert not stars_of(stages[-1], beginner, 1)


def test_a_lesson_earns_a_star_at_its_first_step_and_an_old_finished_one_has_three():
    log = FakeLog()
    log.add("lesson", id="flat")
    earned = []
    for task in lessons.course(log, "finesse"):
        task.note(TaskOutcome.SOLVED)
        earned.append(journey.stars(log)["finesse"])
    assert earned == [1, 1, 2, 3] and journey.stars(log)["flat"] == 3


def test_the_best_try_counts_and_losses_are_counted_since_the_last_win():
    log = FakeLog()
    for stars in (0, 2, 1, 0, 0):
        log.add("stage", id="pip", stars=stars, head_start=False)
    assert journey.stars(log)["pip"] == 2 and journey.losses_in_a_row(log, STAGES["pip"]) == 2


def test_the_marks_are_met_exactly_and_a_head_start_earns_one_star():
    stage, setup = STAGES["pip"], Setup.of("versus")
    times = [1000 * mark + more for mark in stage.marks for more in (1, 0)]
    assert [stage.stars_for(setup, Result(ms=ms, won=True)) for ms in times] == [1, 2, 2, 3]
    assert stage.stars_for(setup, Result()) == 0
    assert stage.stars_for(setup.against(1).with_head_start(8), Result(won=True)) == 1


def test_beating_a_worlds_rival_skips_it_and_the_end_leads_back_to_missing_stars():
    log = FakeLog()
    log.add("lesson step", id="move", step=0)
    log.add("stage", id="pip", stars=1, head_start=True)
    assert journey.next_stage(log).id == "rotate"
    log.add("stage", id="stilts", stars=1, head_start=False)
    assert journey.next_stage(log).id == "dig"
    for id in STAGES:
        log.add("stage", id=id, stars=3 - (id == "tuck"), head_start=False)
    assert journey.next_stage(log).id == "tuck"


def test_waiting_out_the_clock_earns_no_star():
    stage = STAGES["big-catch"]
    stars = [stage.stars_for(Setup.of("custom"), Result(lines=n, won=True)) for n in (0, 1)]
    assert stars == [0, 1]
