"""The reason that is given for two written lines: the player's, and a better one.

Each rule has a case that meets it, and then cases that fall just short of it.
"""

import pytest

from blocks_tk.coach.review.measuring import Finding, Measurement
from blocks_tk.coach.review.reasons import explain
from blocks_tk.model.modes import Setup
from blocks_tk.model.position import Tally
from blocks_tk.model.rules import GarbageRules
from blocks_tk.model.scoring import Chain
from tests.coach.made_up import CLEAN, DIG, MATCH, RACE, SCORE, cells, line, moves, play

WELL = "5444444440"
SLOT, SPIN = "###....... ##...##### ###.######", "T2@2,0**"
TRIPLE = "##........ #......... #.######## #..####### #.########"
LATE = {"tally": Tally(lines=9)}
GARBAGE = "XXXX.XXXXX XXXX.XXXXX XX.XXXXXXX"


def why(game, board, mine, better, really="", finding=Finding.COMPARED, meant=None, **fields):
    """`really` is how the player went on, and `mine` the best way on from the same move."""
    own = play(board, mine, game.rules, **fields)
    before = own[0].before
    best, actual = (line(before, text, game.rules) for text in (better, really))
    found = Measurement(finding, 2, 0, moves(best), moves(own), meant and moves(best)[0])
    reason = explain(game, actual or own[:1], found)
    assert not reason or reason.line == found.better[: len(reason.line)]
    return reason


def title(*case, **fields):
    reason = why(*case, **fields)
    return reason.title if reason else None


def facts(*case, **fields):
    """The fault, its marked cells, how many better moves are shown, and the words."""
    reason = why(*case, **fields)
    return reason.fault, cells(reason.cells), len(reason.line), str(reason.text)


def test_a_slip_is_one_column_or_one_rotation_off():
    text = "The O is one column from a good place. It covers 2 empty cells."
    assert facts(CLEAN, "2222002220", "O0@3", "O0@4", meant=True) == ("slip", "40 41", 1, text)
    text = "The T is one rotation from a good place."
    assert facts(CLEAN, "0111111110", "T1@0", "T0@1", meant=True) == ("slip", "", 1, text)
    assert title(CLEAN, "", "S1@5", "S3@5", meant=True) == "One rotation off"


def test_a_piece_that_falls_unmoved_over_four_cells_is_a_slip_too():
    text = "The I fell straight from the top. It covers 6 empty cells."
    assert facts(CLEAN, "0002000000", "I0@3", "I0@6")[::3] == ("slip", text)
    assert title(CLEAN, "0002000000", "I0@2", "I0@6") == "Made a hole"
    assert title(CLEAN, "0001000000", "I0@3", "I0@6") == "Made a hole"


def test_a_missed_perfect_clear_is_shown_to_its_end_and_is_clear_within_three_pieces():
    missed = {"finding": Finding.MISSES_PERFECT}
    fault, marked, shown, text = facts(CLEAN, "2200000000", "O0@0", "O0@2 O0@4 O0@6 O0@8", **missed)
    assert (fault, marked, shown) == ("perfect", "", 4)
    assert text.endswith("In the better line, piece 4, the O, makes a perfect clear.")
    long = why(SCORE, "2200000000", "O0@0", "O0@2 O0@4 O0@6 O0@8", **missed)
    assert long.clarity < 0.5 < why(SCORE, "2222000000", "O0@0", "O0@4 O0@6 O0@8", **missed).clarity


@pytest.mark.parametrize(
    ("board", "move", "at_once"),
    [("0000jj0000", "O0@4", True), ("kk00000000", "O0@0", True), ("0000hh0000", "O0@4", False)],
)
def test_a_top_out_is_told_from_a_move_that_only_leads_to_one(board, move, at_once):
    better = "O0@8 O0@8 O0@8 O0@8"
    fault, _, shown, text = facts(CLEAN, board, move, better, finding=Finding.TOPS_OUT)
    assert (fault, shown, text.startswith("This tops out")) == ("top-out", 1, at_once)


def test_garbage_is_let_in_if_two_rows_could_be_cancelled_above_60_percent_of_the_field():
    fault, _, shown, text = facts(MATCH, "8444444440", "O0@1", "I1@9", waiting=5)
    assert (fault, shown) == ("defence", 1) and text.endswith("cancels 4 of the 5 waiting rows.")
    assert "2 of the 2 waiting" in facts(MATCH, "b444444440", "O0@1", "I1@9", waiting=2)[3]
    for board, move, waiting in [
        ("8444444440", "O0@1", 4),
        ("c444444440", "O0@1", 1),
        ("8444444440", "L3@8", 5),
    ]:
        assert title(MATCH, board, move, "I1@9", waiting=waiting) != "Let the garbage in"
    by_clock = MATCH._replace(rules=MATCH.rules._replace(garbage=GarbageRules(every=1)))
    assert title(by_clock, "8444444440", "O0@1", "I1@9", waiting=5) == "Passed up a big clear"


def test_a_plain_clear_breaks_a_chain_only_if_the_better_line_lengthens_it():
    chain, case = Chain(0, True, 1), ("4444444400", "O0@8", "O0@0 O0@2 O0@4 I1@8 I1@9")
    assert facts(SCORE, *case, chain=chain)[:3] == ("burn", "", 1)
    assert title(SCORE, *case, chain=chain) == title(MATCH, *case, chain=chain) == "Broke B2B"
    assert "Broke B2B" not in (
        title(SCORE, *case),
        title(CLEAN, *case, chain=chain),
        title(SCORE, WELL, "L3@8", "O0@1", chain=chain),
        title(SCORE, WELL, "O0@3", "O0@1 I1@9", chain=chain),
        title(SCORE, WELL, "I1@9", "O0@1 I1@9", chain=chain),
    )


def test_the_way_down_through_the_garbage_is_marked_and_the_line_runs_to_the_first_row_dug():
    text = "The O covers the way down through the garbage."
    assert facts(DIG, GARBAGE, "O0@4", "O0@0 I1@4 O0@8") == ("garbage", "41 42", 2, text)
    assert facts(DIG, GARBAGE, "O0@4", "O0@0 O0@6 O0@8 I1@4")[2] == 4
    assert facts(DIG, GARBAGE, "O0@4", "O0@0 O0@6 O0@8 O0@0 I1@4")[:3] == ("garbage", "41 42", 1)
    assert facts(DIG, GARBAGE[:21], "O0@4", "O0@0 O0@8")[:3] == ("garbage", "40 41", 1)
    assert "adds to what lies over" in facts(DIG, "...##..... " + GARBAGE, "O0@3", "O0@0")[3]
    assert "Buried the garbage hole" not in (
        title(DIG, GARBAGE, "O0@4", "I0@4"),
        title(DIG, GARBAGE, "O0@7", "O0@0 I1@4"),
        title(DIG, GARBAGE.replace("X", "#"), "O0@4", "O0@0 I1@4"),
        title(DIG, "XXX..XXXXX", "I0@2", "I0@5"),
    )


@pytest.mark.parametrize(("board", "is_next"), [("3333333330", True), ("4444444443", False)])
def test_a_garbage_hole_under_more_than_three_cells_is_not_the_next_job(board, is_next):
    found = title(DIG, board + " XXXX.XXXXX", "O0@4", "O0@0")
    assert (found == "Buried the garbage hole") == is_next


def test_a_well_is_blocked_from_three_rows_deep_unless_the_better_move_covers_it_too():
    text = "The O blocks the well (the column kept open for an I)."
    assert facts(CLEAN, "3333333330", "O0@8", "O0@0") == ("blocked-well", "90 91 92", 1, text)
    assert title(CLEAN, "2222222220", "O0@8", "O0@0") == "Made a hole"
    assert title(CLEAN, "3333333330", "O0@8", "I0@6") != "Blocked the well"


def test_a_clear_whose_cover_the_players_next_move_takes_off_is_a_skim():
    case = CLEAN, "6555554440", "L3@8", "O0@1"
    assert facts(*case)[:2] == ("blocked-well", "90 91")
    assert title(*case, "L3@8 O0@6") is None
    assert title(*case, "L3@8 O0@1 O0@6") == "Blocked the well"


def test_a_t_is_wasted_if_a_slot_stood_ready_or_the_better_line_spins_two_more_rows():
    text = "This uses up the T without a spin. "
    text += "In the better line, piece 2, the T, makes a T-spin double."
    assert facts(SCORE, SLOT, "T0@6", "hO0@8 " + SPIN) == ("t-slot", "30 21 31 41", 2, text)
    assert title(CLEAN, SLOT, "T0@6", "hO0@8") == "Wasted the T"
    assert title(SCORE, SLOT[11:], "T0@6", "hJ0@0 " + SPIN) == "Wasted the T"
    assert "Wasted the T" not in (
        title(RACE, SLOT, "T0@6", "hO0@8"),
        title(SCORE, SLOT, "T0@6*", "hO0@8"),
        title(SCORE, "", "T0@6", "hO0@8"),
        title(SCORE, "##...##### .##.######", "T0@6", "hJ0@0 " + SPIN),
        title(CLEAN, SLOT, "T0@6", "T0@7"),
        title(CLEAN, SLOT[11:], "T0@6", "hJ0@0 " + SPIN),
        title(SCORE, SLOT, "O0@6", SPIN),
        title(SCORE, SLOT, "T2@6", SPIN),
        title(SCORE, SLOT, SPIN, "hO0@8"),
        title(SCORE, SLOT, "T0@6 " + SPIN, SPIN),
    )


def test_a_slot_is_spoilt_if_the_better_move_keeps_or_uses_it():
    text = "The I spoils the slot that was ready for a T."
    assert facts(CLEAN, SLOT, "I1@4", "I0@6") == ("t-slot", "30 21 31", 1, text)
    assert title(CLEAN, SLOT, "I1@4", "h" + SPIN) == "Spoilt the T-slot"
    assert title(CLEAN, SLOT, "I1@4", "I1@3") != "Spoilt the T-slot"
    assert title(CLEAN, TRIPLE, "O0@2", "O0@8") == "Spoilt the T-slot"
    assert title(RACE, SLOT, "I1@4", "I0@6") != "Spoilt the T-slot"


def test_a_hole_is_past_mending_unless_either_way_on_opens_it():
    stays, mends = "have no good way to mend that.", "must be spent on mending that."
    text = f"It covers an empty cell. The next pieces {stays}"
    assert facts(CLEAN, "", "S0@0", "I0@0") == ("hole", "20", 1, text)
    assert (
        facts(CLEAN, "", "J2@0", "J0@0")[3] == f"It covers 2 empty cells. The next pieces {stays}"
    )
    text = f"It covers an empty cell. The next pieces {mends}"
    assert facts(CLEAN, "", "S0@0 I0@2,0", "I0@0") == ("hole", "20", 1, text)
    assert facts(CLEAN, "", "S0@0", "I0@0", "S0@0 I0@2,0")[3] == text
    assert title(CLEAN, "", "S0@0", "I0@0", "S0@0 O0@8 I0@2,0") == "Made a hole"
    assert title(CLEAN, "", "S0@0", "Z0@7") is None


def test_a_move_that_would_have_finished_the_game_is_named():
    sprint, case = RACE._replace(rules=Setup.of("sprint").rules), ("3222222200", "O0@2", "O0@8")
    assert facts(sprint, *case, tally=Tally(lines=38))[::3] == (
        "missed-clear",
        "Another move would have finished the game.",
    )
    assert title(sprint, *case, tally=Tally(lines=37)) is None


def test_a_big_clear_is_missed_only_where_it_earns_something_and_is_not_made_next():
    text = "The I could have made a quad at once."
    assert facts(SCORE, WELL, "O0@1", "hI1@9") == ("missed-clear", "", 1, text)
    assert facts(SCORE, SLOT, "O0@8", "h" + SPIN)[0] == "t-slot"
    assert title(CLEAN, WELL, "O0@1", "hI1@9") is None
    assert title(SCORE, WELL, "O0@1 I1@9", "hI1@9 O0@1") is None
    assert title(SCORE, WELL, "O0@1", "hI1@9", "O0@1 I1@9") is None
    assert title(SCORE, WELL, "O0@1", "hI1@9", "O0@1 " * 5 + "I1@9") is None
    assert title(SCORE, WELL, "O0@1", "hI1@9", "O0@1 " * 6 + "I1@9") == "Passed up a big clear"


def test_a_later_big_clear_names_what_the_move_spent_or_else_the_setup():
    assert title(SCORE, WELL, "I0@1", "hO0@1 I1@9") == "Wasted the I"
    early = why(SCORE, "5444444400", "O0@8", "I1@8 I1@9")
    assert (early.title, early.fault, len(early.line)) == ("Cleared too early", "burn", 2)
    assert title(SCORE, "7666666600", "O0@8", "O0@8 I1@8 I1@9") == "Missed a quad setup"
    assert title(SCORE, "7666666600", "O0@8*", "I1@8 I1@9") == "Missed a quad setup"
    assert title(SCORE, WELL, "S0@3", "S0@1 I1@9") is None
    quad, spin = why(SCORE, WELL, "O0@3", "O0@1 I1@9"), why(SCORE, SLOT, "O0@6", "O0@8 " + SPIN)
    assert (quad.title, quad.fault, len(quad.line)) == ("Missed a quad setup", "missed-clear", 2)
    assert (spin.title, spin.fault, len(spin.line)) == ("Missed a spin setup", "t-slot", 2)


def test_a_big_clear_at_the_fourth_piece_is_foreseen_and_one_at_the_sixth_is_not():
    assert len(why(SCORE, WELL, "O0@3", "O0@1 O0@3 O0@5 I1@9").line) == 4
    assert why(SCORE, WELL, "O0@3", "O0@1 O0@3 O0@5 O0@7 O0@1 I1@9") is None


def test_a_big_clear_that_both_lines_make_is_not_the_one_that_was_missed():
    text = facts(SCORE, "9888888880", "O0@3 I1@9", "O0@1 I1@9 I1@9")[3]
    assert text.endswith("piece 3, the I, makes a quad.")


def test_a_t_spin_single_is_too_small_to_be_missed():
    single = "###....... ##...##### .##.######"
    assert title(SCORE, single, "O0@8", "h" + SPIN) is None
    assert title(SCORE, single, "O0@8", "O0@6 " + SPIN) is None


def test_the_reason_is_the_dearest_difference():
    assert title(CLEAN, "0000010000", "I1@4", "I0@6") == "Left a steep step"
    assert title(CLEAN, "ddddddddd0", "I1@4", "I0@6") == "Built a tower"
    assert title(SCORE, SLOT, "T0@2", SPIN) == "Passed up a big clear"
    assert title(DIG, "#...#..... XXXX.XXXXX", "I0@1", "I0@6") == "Made a hole"


def test_a_tower_is_a_piece_in_the_middle_that_rises_two_rows_when_high_or_three_when_sheer():
    text = "The O builds a tower in the middle, where new pieces appear."
    assert facts(CLEAN, "aaaaaaaaa0", "O0@4", "I1@9") == ("height", "", 1, text)
    towers = [
        x for x in range(2, 8) if title(CLEAN, "9999999990", f"I1@{x}", "I1@9") == "Built a tower"
    ]
    assert towers == [3, 4, 5, 6]
    assert "Built a tower" not in (
        title(CLEAN, "aaaaaaaaa0", "O0@4", "I0@0"),
        title(CLEAN, "aaaaaaaaa0", "O0@0", "I1@9"),
        title(CLEAN, "8888888880", "O0@4", "I1@9"),
        title(CLEAN, "1111111110", "I1@4", "O0@0"),
        title(CLEAN, "0001010000", "I1@4", "I0@6"),
        title(CLEAN, "aaaaaaaaa0", "I1@4", "O0@4"),
    )


def test_a_second_well_counts_from_three_rows_deep():
    assert facts(CLEAN, "1224444440", "O0@1", "I0@3")[:2] == ("deep-well", "90 01 91 02 92 03 93")
    assert title(CLEAN, "2224444440", "O0@1", "I0@3") is None
    assert title(CLEAN, "1444444440", "O0@3", "I1@0") is None


def test_a_tuck_is_missed_if_the_better_move_fills_a_hole_that_the_player_leaves():
    board, text = (
        "###....... ##........",
        "The I could have slid into this gap, which is open at the side.",
    )
    assert facts(CLEAN, board, "O0@8", "hI0@2,0") == ("repair", "20", 1, text)
    assert title(CLEAN, board, "O0@8 I0@2,0", "hI0@2,0 O0@8") is None


def test_a_hole_is_buried_if_it_was_shallow_and_among_the_highest():
    def buried(board):
        reason = why(CLEAN, board, "O0@0", "O0@4")
        return reason and (reason.fault, cells(reason.cells))

    row, hole = "#########. ", ".########. "
    assert buried(row + hole) == buried(row * 3 + hole) == ("burying", "00")
    assert buried(row * 4 + hole) is None
    higher = "..#######. ..######.. "
    assert buried(higher + row + hole) == ("burying", "00")
    assert buried(higher + "..#######. " + row + hole) is None
    assert title(CLEAN, row + hole, "O0@0", "I0@0") is None
    assert title(CLEAN, row + hole, "O0@0 O0@4", "O0@4 O0@0") is None


def test_a_stack_above_half_height_should_come_down_if_two_more_rows_can_go():
    text = "The stack is high, and the better line takes it down by 2 more rows."
    assert facts(CLEAN, "b222222200", "O0@2", "O0@4 O0@8 O0@2") == ("height", "", 2, text)
    assert facts(CLEAN, "b444444400", "O0@2", "O0@8 O0@4 O0@8")[2] == 3
    assert title(SCORE, "b444444440", "O0@3", "O0@1 I1@9") == "Missed a quad setup"
    assert title(CLEAN, "a222222200", "O0@2", "O0@8") is None
    assert title(CLEAN, "b111111100", "O0@2", "O0@8") is None
    assert title(CLEAN, "b222222200", "O0@2 O0@8", "O0@8 O0@2") is None


def test_garbage_is_left_if_the_player_digs_less_and_plainly_so_after_eight_pieces():
    case, text = ("XXXXXXXX..", "O0@0", "O0@8"), "The O could have cleared garbage at once."
    assert facts(DIG, *case)[::3] == ("garbage", text)
    soon, late = (why(DIG, *case, "O0@0 O0@2 " * n + "O0@8") for n in (2, 4))
    assert soon.clarity < 1 < late.clarity
    assert str(late.text) == text + " In the game, none went for the next 7 pieces."
    assert title(DIG, "XXXXXXXX..", "O0@0 O0@8", "O0@8 O0@0") is None
    assert title(DIG, "########..", "O0@0", "O0@8") is None


def test_a_fault_is_unclear_if_the_better_move_ends_a_chain_for_no_more_than_the_player_sent():
    def clarity(really, board="bbbbbbbb00"):
        case = board, "S0@0", "O0@8", really + " O0@5" * 5
        return why(SCORE, *case, chain=Chain(0, True, 1), tally=Tally(lines=9)).clarity

    assert clarity("S0@0 O0@3 O0@5 I1@8 I1@9") < 0.5 < clarity("S0@0")
    assert clarity("S0@0", "5555555500") < 0.5  # On a low stack, the chain is worth the wait.


def test_a_hole_is_no_lesson_if_the_better_move_covers_nearly_as_much():
    def clarity(better):
        return why(MATCH, "3030202222", "O0@0", better, "O0@0" + " O0@8 O0@6" * 4, **LATE).clarity

    assert clarity("O0@3") == 0 < clarity("O0@6")


def test_a_subtle_fault_is_clear_enough_where_no_clear_is_worth_planning_for():
    scoring, clean = (why(game, "", "I1@0", "I0@0").clarity for game in (SCORE, CLEAN))
    assert scoring < 0.5 < clean


def test_a_fault_at_the_end_of_a_round_is_clear_only_if_the_round_was_lost():
    won, lost = (
        why(MATCH, "0000jj0000", "S0@0", "I0@0", "S0@0 " + end, tally=Tally(lines=9))
        for end in ("O0@8", "O0@4")
    )
    assert won.clarity < 0.5 < lost.clarity
    assert "soon lost" in str(lost.text) and "soon lost" not in str(won.text)


def test_holes_are_left_shut_if_the_better_line_clears_down_to_them():
    board = "########.. .#########"
    assert facts(CLEAN, board, "O0@2", "O0@4 O0@8 O0@2")[:3] == ("repair", "00", 2)
    assert title(CLEAN, board, "O0@2", "O0@4 O0@8") == "Left the holes shut"
    assert title(CLEAN, "###....... ##........", "O0@8", "O0@6 I0@2,0") is None
    assert title(SCORE, "4444444440 .#########", "O0@3", "O0@1 I1@9") == "Missed a quad setup"
    assert title(CLEAN, board, "O0@2", "O0@4 O0@2 O0@6 O0@4 O0@8") is None


def test_a_combo_of_three_clears_is_missed_in_a_match_if_it_sends_three_more_rows():
    board, combo = "7666666600", "O0@8 O0@8 O0@8 O0@1"
    text = "The better line makes a combo, and attacks with 4 more rows."
    assert facts(MATCH, board, "O0@1", combo) == ("combo", "", 3, text)
    assert title(MATCH, board, "O0@1 O0@8 O0@8", combo) is None
    assert title(SCORE, board, "O0@1", combo) is None
    assert title(MATCH, board, "O0@1", "O0@8 O0@8") is None
    assert title(MATCH, board, "O0@8 O0@1 O0@8 O0@8", combo) is None


def test_a_move_leaves_no_place_if_a_later_piece_must_make_a_hole_that_the_better_line_avoids():
    text = "This leaves no good place for the coming S."
    assert facts(CLEAN, "", "O0@0 S0@3", "I0@6 O0@0 S0@4 O0@8") == ("planning", "", 3, text)
    assert facts(CLEAN, "", "O0@0 I0@6 S0@3", "I0@6 O0@0") == ("planning", "", 1, text)
    assert title(CLEAN, "", "O0@0 J2@3", "I0@6 S0@0") is None
    assert title(CLEAN, "", "O0@0 S0@3 I0@5,0", "I0@6 O0@0") is None


def test_a_stack_is_built_too_high_above_70_percent_of_the_field():
    assert facts(CLEAN, "ddccccccc0", "O0@0", "I0@2")[0] == "height"
    assert title(CLEAN, "ddccccccc0", "O0@0", "I0@2") == "Built too high"
    assert title(CLEAN, "ddccccccc0", "O0@0", "L1@2") is None
    assert title(CLEAN, "ccbbbbbbb0", "O0@0", "I0@2") is None
    assert title(CLEAN, "ffeeeeeee0", "I0@2", "I0@3") is None


def test_a_step_is_steep_if_it_is_four_rows_high():
    assert facts(CLEAN, "", "I1@0", "I0@0")[0] == "rough"
    assert title(CLEAN, "0111111100", "I1@0", "I0@1") is None
    assert title(CLEAN, "", "I1@0", "I1@9") is None


def test_covering_the_garbage_is_the_fault_only_if_it_digs_more_slowly_or_leaves_more_on_top():
    def is_buried(mine, better):
        found = title(DIG, GARBAGE[11:], mine, better, tally=Tally(dug=5))
        return found == "Buried the garbage hole"

    assert is_buried("I0@2", "O0@8 I1@4 O0@1")
    assert not is_buried("I0@4", "O0@8 O0@1") and not is_buried("T2@3", "O0@8 I1@4 I1@2")
    assert title(DIG, GARBAGE, "O0@4", "O0@0 O0@8") == "Made a hole"


def test_a_fault_is_unclear_if_the_player_then_piled_up_to_end_the_round():
    case, fields = ("0000a00000", "O0@3", "O0@0"), {"tally": Tally(lines=9)}
    piled, played_on = (why(MATCH, *case, "O0@3 " + n * 5, **fields) for n in ("O0@4 ", "O0@0 "))
    assert piled.clarity < 0.5 < played_on.clarity
    assert why(MATCH, "0000e00000", *case[1:], "O0@3 O0@4 O0@4 O0@4", **fields).clarity < 0.5


def test_garbage_that_is_left_for_a_quad_of_the_players_own_is_no_lesson():
    case = MATCH, "######..#. ######..#. #########. XXXXXXXXX. XXXXXXXXX.", "O0@0", "I1@9"
    quad, none = (why(*case, "O0@0 O0@6 " + n + "O0@2 O0@4 " * 3, **LATE) for n in ("I1@9 ", ""))
    assert quad.title == none.title == "Left the garbage"
    assert quad.clarity == 0 < none.clarity


def test_one_row_of_garbage_can_wait_in_a_match():
    case = "XXXXXXXX..", "O0@0", "O0@8", "O0@0 O0@2 " * 4
    assert why(MATCH, *case, **LATE).clarity == 0 < why(SCORE, *case, **LATE).clarity


def test_a_fault_is_unclear_if_the_better_move_covers_cells_and_clears_nothing():
    covering, clean = (why(SCORE, "7778888880", "I1@4", move) for move in ("I0@0", "I0@5"))
    assert covering.title == clean.title and covering.clarity < 0.5 < clean.clarity


def test_a_tower_is_no_lesson_if_a_big_clear_soon_takes_it_down():
    case = "8888888880", "I1@4", "I0@0"
    stays, falls = (why(SCORE, *case, "I1@4 " + then) for then in ("O0@0", "I1@9"))
    assert stays.title == falls.title == "Built a tower" and falls.clarity < 0.5 < stays.clarity
