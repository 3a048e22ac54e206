"""The kinds of fault. Records store these keys, so none may be renamed."""

from typing import NamedTuple

from blocks_tk.i18n import N_


class Fault(NamedTuple):
    habit: str  # it completes "Your most frequent mistake: …"
    advice: str


FAULTS = {
    "top-out": Fault(
        N_("topping out"),
        N_("Near the top, keep the middle columns low and take any clear that you can."),
    ),
    "defence": Fault(
        N_("letting garbage in"),
        N_("Watch the red meter. When it and your stack are high, clear lines to cancel it."),
    ),
    "garbage": Fault(
        N_("covering the hole in the garbage"),
        N_("Find the hole in the top garbage row, and keep that column free."),
    ),
    "hole": Fault(
        N_("creating holes"),
        N_("Before a piece lands, check that it will leave no gap under it."),
    ),
    "burying": Fault(
        N_("stacking on top of holes"),
        N_("Once there is a hole, build on the other side until you have dug it out."),
    ),
    "repair": Fault(
        N_("leaving holes unrepaired"),
        N_("Mend a hole at the first chance, even if that takes a small clear."),
    ),
    "blocked-well": Fault(
        N_("blocking the well (the open column)"),
        N_("Keep one column open, and put awkward pieces on the far side."),
    ),
    "deep-well": Fault(
        N_("making deep wells (one-column gaps)"),
        N_("Keep only one deep gap. Fill any other while a J or an L still fits it."),
    ),
    "height": Fault(
        N_("stacking too high"),
        N_("Above half height, bring the stack down before you build anything more."),
    ),
    "rough": Fault(
        N_("leaving a bumpy surface"),
        N_("Lay pieces flat, and keep steps to one row, so that every piece has a place."),
    ),
    "t-slot": Fault(
        N_("wasting T-spins"),
        N_("When a T is in sight, look for its slot first, and hold the T until that is ready."),
    ),
    "perfect": Fault(
        N_("missing perfect clears"),
        N_("When the stack is low and even, count whether the next pieces fill it exactly."),
    ),
    "missed-clear": Fault(
        N_("missing clears"),
        N_("Before each move, check what the piece in play and the held one could clear."),
    ),
    "combo": Fault(
        N_("missing combos"),
        N_("When several rows are nearly full, look for an order that clears with every piece."),
    ),
    "burn": Fault(
        N_("clearing too few lines at once"),
        N_("While the stack is safe, save full rows for a quad or a spin."),
    ),
    "planning": Fault(
        N_("not planning for the next pieces"),
        N_("Look at the next piece before you place this one, and leave it a place."),
    ),
    "slip": Fault(
        N_("slips of the hand"),
        N_("Slips cost you the most. Slow down a little, and check each piece before it lands."),
    ),
    "finesse": Fault(
        N_("pressing more keys than needed"),
        N_("Hold a direction to reach the wall, and rotate both ways."),
    ),
}
