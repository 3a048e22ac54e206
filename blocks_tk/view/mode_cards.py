"""How each mode is shown. Every mode of `model/modes.py` needs a card here."""

from typing import NamedTuple

from blocks_tk.i18n import N_, _
from blocks_tk.model.modes import Setup
from blocks_tk.view import words
from blocks_tk.view.game import hud
from blocks_tk.view.option_cards import describe_options


class Card(NamedTuple):
    name: str
    summary: str
    picture: str  # as `sketch` draws it
    figures: tuple[hud.Readout, ...]  # beside the field
    music: str = "calm"  # one of `PIECES` in controller/platform/music.py


CARDS = {
    "classic": Card(
        N_("Classic"),
        N_("The original game: wide, calm and simple"),
        "#..TTT...#/#...T....#/#........#/#........#/#OO....SS#/#OOJJ.SSL#/#IIIIJ.LL#/##########",
        (hud.SCORE, hud.LINES, hud.LEVEL),
    ),
    "marathon": Card(
        N_("Marathon"),
        N_("Clear lines while the pieces fall ever faster"),
        "...S....../...SS...../....S...../........../J......L../JJJs.TLLOO/LLLssTTLOO/LIIIsT.ZZI",
        (hud.SCORE, hud.LEVEL, hud.LINES, hud.TIME),
        music="drive",
    ),
    "sprint": Card(
        N_("Sprint"),
        N_("Clear the lines as fast as you can"),
        ".........I/.........I/.........I/.........I/JJOOLLLSSi/JZOOLTSSJi/ZZITTTOOJi/ZIIILLOJJi",
        (hud.LINES_LEFT, hud.STOPWATCH, hud.SPEED),
        music="drive",
    ),
    "ultra": Card(
        N_("Ultra"),
        N_("Score all you can in two minutes"),
        "....T...../....TT..../....T...../........../LL......../LZZJ....OO/LSZtttJJOO/SSIItJJLLL",
        (hud.TIME_LEFT, hud.SCORE, hud.LINES, hud.SPEED),
        music="drive",
    ),
    "dig": Card(
        N_("Dig"),
        N_("Dig down through the grey rows"),
        ".....JJ.../.....J..../.....J..../........../XXXXX.XXXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX",
        (hud.ROWS_LEFT, hud.STOPWATCH, hud.PIECES, hud.SPEED),
        music="chip",
    ),
    "zen": Card(
        N_("Zen"),
        N_("No hurry, and no way to lose"),
        "....OO..../....OO..../........../........../........../........../J...oo...L/JJJ.oo.LLL",
        (hud.SCORE, hud.LINES, hud.TIME),
    ),
    "retro": Card(
        N_("Retro"),
        N_("The strict console rules of 1989"),
        "...ZZ...../....ZZ..../........../JJ......../JOO....LL./JOOT.SSZL./IITTSSZZL./OOJTLLZII.",
        (hud.SCORE, hud.LEVEL, hud.LINES),
        music="chip",
    ),
    "master": Card(
        N_("Master"),
        N_("Pieces land at once. Earn your grade"),
        "........../........../........../....T...../...TTT..../..LOOJJ.../LLLOOJSS../IIIIZJZSS.",
        (hud.GRADE, hud.SCORE, hud.NEXT_GRADE, hud.LINES),
        music="clash",
    ),
    "custom": Card(
        N_("Custom"),
        N_("Make your own rules, and keep them"),
        "..#.TTT#../..#..T.#../..#....#../..#....#../..#L...#../..#L.OO#../..#LLOO#../..######..",
        (hud.SCORE, hud.LINES, hud.STOPWATCH, hud.TIME_LEFT, hud.LEVEL),
        music="chip",
    ),
    "practice": Card(
        N_("Practice"),
        N_("Undo, paint the field, ask for a hint"),
        "...LLL..../...L....../........../........../XX......XX/XXXlll.XXX/XXXlXX.XXX/XXXXXX.XXX",
        (hud.SCORE,),
    ),
    "finesse": Card(
        N_("Finesse"),
        N_("Learn the fewest presses for every move"),
        "....T...../...TTT..../........../........../........../.t......../.tt......./.t........",
        (hud.CLEAN,),
    ),
    "versus": Card(
        N_("Versus"),
        N_("Bury the bot before it buries you"),
        "....#..Z../.T..#.ZZ../TTT.#.Z.../....#...../....#JJ.OO/L...#XX.XX/LSS.#X.XXX/SSII#XXX.X",
        (hud.ATTACK, hud.ATTACK_RATE, hud.TIME, hud.LINES_LEFT),
        music="clash",
    ),
    "duel": Card(
        N_("Duel"),
        N_("Two players at one computer"),
        "....#..Z../.T..#.ZZ../TTT.#.Z.../....#...../....#JJ.OO/L...#XX.XX/LSS.#X.XXX/SSII#XXX.X",
        (hud.ATTACK, hud.ATTACK_RATE, hud.TIME, hud.LINES_LEFT),
        music="clash",
    ),
}


def mode_name(mode: str) -> str:
    return _(CARDS[mode].name)


def describe(setup: Setup, name: str = "") -> str:
    """The mode with its options or the player's `name` for them, such as `Sprint · 40 lines`."""
    return words.joined([mode_name(setup.mode), name or describe_options(setup)])
