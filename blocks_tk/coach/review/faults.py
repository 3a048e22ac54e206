"""The kinds of fault, each with its advice. Files store these keys, so none may be renamed."""

from blocks_tk.i18n import N_

FAULTS = {
    "top-out": N_("Near the top, keep the middle columns low and take any clear that you can."),
    "defence": N_("When the red meter and your stack are both high, clear lines to cancel it."),
    "garbage": N_("Find the hole in the top garbage row, and keep that column free."),
    "hole": N_("Before a piece lands, check that it will leave no gap under it."),
    "burying": N_("Once there is a hole, build on the other side until you have dug it out."),
    "repair": N_("Mend a hole at the first chance, even if that takes a small clear."),
    "blocked-well": N_("Keep one column open, and put awkward pieces on the far side."),
    "deep-well": N_("Keep only one deep gap. Fill any other while a J or an L still fits it."),
    "height": N_("Above half height, bring the stack down before you build anything more."),
    "rough": N_("Lay pieces flat, and keep steps to one row, so that every piece has a place."),
    "t-slot": N_("When a T is in sight, look for its slot, and hold the T until that is ready."),
    "perfect": N_("When the stack is low and even, count whether the next pieces fill it exactly."),
    "missed-clear": N_("Before each move, check what this piece and the held one could clear."),
    "combo": N_("When several rows are nearly full, find an order that clears with every piece."),
    "burn": N_("While the stack is safe, save full rows for a quad or a spin."),
    "planning": N_("Look at the next piece before you place this one, and leave it a place."),
    "slip": N_("Glance at the ghost before a hard drop, to catch a piece that is one step off."),
    "finesse": N_("Hold a direction to reach the wall, and rotate both ways."),
}
