"""How each mode and activity is shown. Every mode of `model/modes.py` needs a card here."""

from typing import NamedTuple

from blocks_tk.i18n import N_, _
from blocks_tk.model.modes import Setup
from blocks_tk.view import medals, words
from blocks_tk.view.game import hud
from blocks_tk.view.option_cards import describe_options


class HomeCard(NamedTuple):
    """How a mode, or another thing to do, is shown. Only a mode needs the last three fields."""

    name: str
    tagline: str
    goal: str
    hue: str  # the piece whose colour it takes
    icon: str  # this and the picture are as `sketch` draws them
    picture: str
    figures: tuple[hud.HudItem, ...] = ()  # beside the field; the first is the largest
    medals_for: medals.MedalRule = lambda _setup, _result: medals.MedalStatus()
    music: str = "calm"  # one of `PIECES` in controller/platform/music.py

    @property
    def shows_score(self) -> bool:
        return hud.SCORE in self.figures


_HOUSE = "..I../.III./IIIII/.J.J./.JJJ."
_FOUR_FIELDS = (
    ".T..#...../TTT.#.OO../....#.OO../##########/....#..Z../L...#.ZZ../L.SS#.Z.JJ/LLSS#XX.XX"
)
CARDS = {
    "classic": HomeCard(
        N_("Classic"),
        N_("The original game"),
        N_("Fill a row from wall to wall to clear it. Last as long as you can."),
        "J",
        "..TTT/...T./...../OO..L/OOLLL",
        "#..TTT...#/#...T....#/#........#/#........#/#OO....SS#/#OOJJ.SSL#/#IIIIJ.LL#/##########",
        (hud.SCORE, hud.LINES, hud.LEVEL),
        medals.by_score(300, 1500, 5000, 15_000),
    ),
    "marathon": HomeCard(
        N_("Marathon"),
        N_("Ever faster"),
        N_("Clear lines while the pieces fall ever faster."),
        "T",
        "...T./..TTT/L..../LOO.S/LOOSS",
        "...S....../...SS...../....S...../........../J......L../JJJs.TLLOO/LLLssTTLOO/LIIIsT.ZZI",
        (hud.SCORE, hud.LEVEL, hud.BACK_TO_BACK, hud.LINES, hud.TIME),
        medals.by_score(5000, 50_000, 200_000, 500_000),
        "drive",
    ),
    "sprint": HomeCard(
        N_("Sprint"),
        N_("Race the clock"),
        N_("Clear the lines as fast as you can."),
        "I",
        "....I/....I/JJLLI/JOOLI/JOOL.",
        ".........I/.........I/.........I/.........I/JJOOLLLSSi/JZOOLTSSJi/ZZITTTOOJi/ZIIILLOJJi",
        (hud.STOPWATCH, hud.LINES_LEFT, hud.FAULTS, hud.KEYS, hud.SPEED),
        medals.SPRINTING,
        "drive",
    ),
    "ultra": HomeCard(
        N_("Ultra"),
        N_("Two minutes"),
        N_("Score all you can in two minutes. Quads and T-spins pay best."),
        "Z",
        "ZZ.../LZZ../Lttt./LLtSS/OOSSJ",
        "....T...../....TT..../....T...../........../LL......../LZZJ....OO/LSZtttJJOO/SSIItJJLLL",
        (hud.SCORE, hud.BACK_TO_BACK, hud.LINES, hud.SPEED, hud.TIME_LEFT),
        medals.by_score(2000, 8000, 20_000, 45_000),
        "drive",
    ),
    "dig": HomeCard(
        N_("Dig"),
        N_("Through garbage"),
        N_("Dig down through the garbage as fast as you can."),
        "L",
        "...L./.LLL./XX.XX/X.XXX/XXX.X",
        ".....JJ.../.....J..../.....J..../........../XXXXX.XXXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX",
        (hud.STOPWATCH, hud.ROWS_LEFT, hud.PIECES, hud.SPEED),
        medals.by_pace(18_000, 9000, 4500, 2400),
        "chip",
    ),
    "zen": HomeCard(
        N_("Zen"),
        N_("No way to lose"),
        N_("No hurry, and no way to lose. Stop whenever you like."),
        "S",
        "...../...../.SS../SS.OO/JJJOO",
        "....OO..../....OO..../........../........../........../........../J...oo...L/JJJ.oo.LLL",
        (hud.SCORE, hud.BACK_TO_BACK, hud.LINES, hud.TIME),
        medals.by_score(1000, 5000, 25_000, 100_000),
    ),
    "retro": HomeCard(
        N_("Retro"),
        N_("The rules of 1989"),
        N_("The strict NES rules of 1989: one preview, no hold and no hard drop."),
        "Z",
        "J..../JJJ../TTTZ./LTZZ./LLZ..",
        "...ZZ...../....ZZ..../........../JJ......../JOO....LL./JOOT.SSZL./IITTSSZZL./OOJTLLZII.",
        (hud.SCORE, hud.LEVEL, hud.QUAD_RATE, hud.DROUGHT, hud.LINES),
        medals.by_score(2000, 20_000, 100_000, 300_000),
        "chip",
    ),
    "master": HomeCard(
        N_("Master"),
        N_("Earn your grade"),
        N_("Pieces land at once, and the delays shrink. Earn your grade."),
        "O",
        "...../O.O.O/O.O.O/OOOOO/LTLTL",
        "........../........../........../....T...../...TTT..../..LOOJJ.../LLLOOJSS../IIIIZJZSS.",
        (hud.GRADE, hud.LEVEL, hud.SCORE, hud.NEXT_GRADE, hud.LINES),
        medals.by_grade("7", "1", "S5", "M"),
        "clash",
    ),
    "custom": HomeCard(
        N_("Custom"),
        N_("Your own rules"),
        N_("Make your own rules, and save them."),
        "I",
        "....i/....i/.t..i/ttt.i/IIII.",
        "..#.TTT#../..#..T.#../..#....#../..#....#../..#L...#../..#L.OO#../..#LLOO#../..######..",
        (hud.SCORE, hud.LINES, hud.PIECES_LEFT, hud.STOPWATCH, hud.TIME_LEFT, hud.LEVEL),
        medals.by_own_rules,
        "chip",
    ),
    "practice": HomeCard(
        N_("Practice"),
        N_("Undo, paint and ask"),
        N_("Undo, paint the field, ask the coach, or paste a fumen (a position as text)."),
        "S",
        ".LLL./.L.../...../XlllX/XlXXX",
        "...LLL..../...L....../........../........../XX......XX/XXXlll.XXX/XXXlXX.XXX/XXXXXX.XXX",
        (hud.SCORE,),
    ),
    "finesse": HomeCard(
        N_("Finesse"),
        N_("Fewer key presses"),
        N_("Learn the fewest presses for every move."),
        "T",
        "...T./..TTT/t..../tt.../t....",
        "....T...../...TTT..../........../........../........../.t......../.tt......./.t........",
        (hud.CLEAN,),
        medals.by_clean_moves,
    ),
    "versus": HomeCard(
        N_("Versus"),
        N_("Against a rival"),
        N_("Big clears send garbage to your rival."),
        "Z",
        "....Z/...ZZ/.T.Z./TTT.X/X.XXX",
        "....#..Z../.T..#.ZZ../TTT.#.Z.../....#...../....#JJ.OO/L...#XX.XX/LSS.#X.XXX/SSII#XXX.X",
        (hud.ATTACK, hud.LINES_LEFT, hud.BACK_TO_BACK, hud.ATTACK_RATE, hud.TIME),
        medals.by_rival_beaten,
        "clash",
    ),
    "duel": HomeCard(
        N_("Duel"),
        N_("Against a friend"),
        N_("Two players at one computer. Big clears send garbage across."),
        "L",
        "...../J...L/J...L/JJ.LL/XX.XX",
        "....#...../.OO.#.TTT./.OO.#..T../....#...../J...#....L/JJJ.#..LLL/XX.X#IIII./X.XX#XX.XX",
        (hud.ATTACK, hud.LINES_LEFT, hud.BACK_TO_BACK, hud.ATTACK_RATE, hud.TIME),
        medals.by_attack_rate,
        "clash",
    ),
    "online": HomeCard(
        N_("Network match"),
        N_("Two to eight players"),
        N_("Each plays at their own computer."),
        "I",
        _HOUSE,
        _FOUR_FIELDS,
        (hud.ATTACK, hud.LINES_LEFT, hud.TIME_LEFT, hud.BACK_TO_BACK, hud.TIME),
        medals.by_attack_rate,
        "clash",
    ),
}


# The cards that are not modes. Most are named after the route that they open.
ACTIVITIES = {
    "journey": HomeCard(
        N_("Journey"),
        N_("Start here"),
        N_("Five worlds of short stages, from your first row to T-spin duels."),
        "S",
        "....I/...SI/..JSI/.LJSI/OLJSI",
        "....T...../...TTT..../........../........../........../JJ..t...OO/J..ttt..OO/JIIII.LLLL",
    ),
    "today": HomeCard(
        N_("Today's training"),
        N_("Mistakes and puzzles"),
        N_(
            "Mistakes from your reviews come back until you get them right. "
            "Puzzles fill up the rest."
        ),
        "T",
        "....S/...SS/S.SS./SSS../.S...",
        "....OO..../....OO..../........../........oo/JJ....L.oo/JSSLLLL.ZZ/SSIIIIT.XX/XXXXXXX.XX",
    ),
    "puzzles": HomeCard(
        N_("Puzzles"),
        N_("One for every level"),
        N_("A few pieces and one goal. Your rating picks the next puzzle."),
        "J",
        ".OOO./...O./..OO./...../..L..",
        "...TTT..../....T...../........../........../LL......../LZZttt.SSJ/LIZZtOSSJJ/XXXX.XXXXX",
    ),
    "openers": HomeCard(
        N_("Openers"),
        N_("Start like the best"),
        N_("Build well-known openers over an outline, which fades as you learn them."),
        "L",
        "...../..zz./L..zz/L...O/LL.OO",
        "........../........../........../.......j../l..zz.sjjj/l...zzssoo/ll.iiiisoo",
    ),
    "watch": HomeCard(
        N_("Watch the bot"),
        N_("Learn by looking"),
        N_("See how the coach would play."),
        "I",
        "..O../JJJJJ/JIJIJ/JJJJJ/.X.X.",
        "...JJ...../...J....../...J....../........../OO.jj...../OOLjSS..Z./LLLjTSSZZ./IIIITTTZL.",
    ),
    "host": HomeCard(
        N_("Host a room"),
        N_("At home or in class"),
        N_("Up to eight players on one network, each at their own computer. You let them in."),
        "I",
        _HOUSE,
        _FOUR_FIELDS,
    ),
    "join": HomeCard(
        N_("Join a room"),
        N_("Play or watch"),
        N_("Find a room on this network, type its address, or paste an invitation."),
        "S",
        "..S.J/...SJ/SSSSS/...SJ/..S.J",
        _FOUR_FIELDS,
    ),
    "relay": HomeCard(
        N_("Host from afar"),
        N_("Through a relay"),
        N_("Send friends an invitation in any chat. One of you needs to run a relay."),
        "T",
        "T...T/.T.T./..O../..X../.XXX.",
        _FOUR_FIELDS,
    ),
    "challenge": HomeCard(
        N_("Take a challenge"),
        N_("Paste a friend's code"),
        N_("Copy a friend's challenge code, then play the same pieces and see who wins."),
        "O",
        "OOOOO/OOOOO/.OOO./..L../.LLL.",
        ".TTT#.TTT./..T.#..T../....#...../....#...../....#...../L...#....L/L.OO#OO..L/LLOO#OO.LL",
    ),
}


def mode_name(mode: str) -> str:
    return _(CARDS[mode].name)


def describe(setup: Setup, name: str = "") -> str:
    """The mode with its options or the player's `name` for them, such as `Sprint · 40 lines`."""
    return words.joined([mode_name(setup.mode), name or describe_options(setup)])
