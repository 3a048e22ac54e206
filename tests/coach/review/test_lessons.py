import pytest

from blocks_tk.coach.review.faults import FAULTS
from blocks_tk.coach.review.grading import Verdict, accuracy
from blocks_tk.coach.review.lessons import ms_lost, pace_leads, summarise
from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.pace.findings import Habit, Pace
from blocks_tk.coach.review.reasons import Reason
from blocks_tk.i18n import Message
from blocks_tk.model.modes import Aim, Setup
from blocks_tk.model.position import Tally
from blocks_tk.model.record import GameRecord
from tests.coach.positions import drawn

RULES = Setup.of("ultra").rules
RECORD = GameRecord(RULES, Aim.SCORE, ())
QUIET = drawn(RULES, "oooo......", "I")


def game(faults, length=60, new_round_at=None):
    """`faults` has the fault and the cost of some moves, by their index."""
    verdicts = []
    for index in range(length):
        fault, cost = faults.get(index, ("", 0))
        move = QUIET._replace(round=2 if new_round_at and index >= new_round_at else 1)
        why = Reason(Message(""), "", fault, line=(QUIET.move,))
        verdicts.append(Verdict(index, move, Measurement(Finding.COMPARED, cost), cost, why))
    return verdicts


@pytest.mark.parametrize(
    ("faults", "lead"),
    [
        ({}, []),
        ({3: ("hole", 1), 20: ("hole", 3), 40: ("burn", 2)}, [20, 40]),
        ({50: ("hole", 1), 52: ("height", 3), 54: ("rough", 4), 56: ("top-out", 999)}, [50]),
        ({3: ("slip", 4), 20: ("hole", 1)}, [20]),
        ({3: ("perfect", 2.5), 5: ("hole", 3)}, [5, 3]),
        ({3: ("slip", 4), 4: ("hole", 1), 5: ("height", 1)}, [4]),
        ({n: ("hole" if n < 13 else "height", 1) for n in range(15)}, [0, 13]),
        ({3: ("slip", 4), 20: ("hole", 0.6)}, [20]),
        ({10 * n: (fault, 0.6 + n / 100) for n, fault in enumerate([*FAULTS][:5])}, [40, 30, 20]),
        (
            {10 * n: (fault, 1 + n / 2) for n, fault in enumerate([*FAULTS][:6])},
            [50, 40, 30, 20, 10],
        ),
    ],
)
def test_lessons_differ_and_each_is_the_first_move_of_its_trouble(faults, lead):
    assert [verdict.index for verdict in summarise(RECORD, game(faults)).lessons] == lead


def test_a_new_round_begins_a_new_trouble():
    verdicts = game({28: ("height", 9), 30: ("hole", 1)}, new_round_at=29)
    assert [verdict.index for verdict in summarise(RECORD, verdicts).lessons] == [28, 30]


def test_the_longest_clean_run_is_praised_if_nothing_is_better():
    praise = summarise(RECORD, game({10: ("hole", 1), 35: ("hole", 1)}, 40)).praise
    assert (praise.verdict.index, praise.text.values) == (34, {"count": 24})


def test_one_top_out_does_not_outweigh_a_whole_game():
    assert accuracy(game({})) == 100 > accuracy(game({59: ("top-out", 1900)})) > 85


def timed(*habit_ms):
    habits = tuple(Habit(Message(""), Message(""), (), ms, ()) for ms in habit_ms)
    return Pace((500,) * 60, (), (), (), 0, habits, (), False)


def test_a_trivial_habit_does_not_lead_a_sprint():
    sprint = RECORD._replace(aim=Aim.CLEAR)
    assert [pace_leads(sprint, timed(*ms)) for ms in ((), (40,), (2000,))] == [False, False, True]


def test_a_races_mistakes_share_the_time_of_the_pieces_beyond_the_fewest():
    sprint = GameRecord(Setup.of("sprint").rules, Aim.CLEAR, ())
    verdicts = game({3: ("hole", 1), 20: ("height", 3)})
    end = QUIET.outcome.position._replace(tally=Tally(lines=42, pieces=108))
    last = QUIET._replace(outcome=QUIET.outcome._replace(position=end))
    verdicts[-1] = verdicts[-1]._replace(move=last)
    assert [ms_lost(sprint, verdicts, timed(), verdicts[n]) for n in (3, 20)] == [1000, 3000]
