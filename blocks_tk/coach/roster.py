"""The rivals: the game's own characters, from the weakest to the strongest.

`python -m tests.benchmarks.rivals` measures their ratings.
"""

from typing import NamedTuple

from blocks_tk.i18n import N_
from blocks_tk.model.modes import BOT_LEVELS

STYLES = {
    "clumsy": N_("Drops pieces all over"),
    "steady": N_("Keeps a low, tidy stack"),
    "quads": N_("Saves up for quads"),
    "digging": N_("Digs through any garbage"),
    "combos": N_("Chains clears into combos"),
    "openers": N_("Strikes early with an opener"),
    "reckless": N_("Very fast, and careless"),
    "t-spins": N_("Spins every T it can"),
    "all-round": N_("Good at everything"),
}


class Rival(NamedTuple):
    number: int  # Replays name a rival by this, so it never changes.
    id: str
    name: str
    rating: int
    style: str
    pace: float  # pieces a second
    depth: int  # how far it looks ahead, from 0 to `DEEPEST`
    slips: float  # in 100 calm moves
    hue: str
    attack: int  # rows a minute, as measured

    @property
    def portrait(self) -> str:
        """As `sketch` draws it."""
        return _PORTRAITS[self.id]


DEEPEST = 5
RIVALS = (
    Rival(1, "pip", N_("Pip"), 100, "clumsy", 0.5, 0, 38, "O", 1),
    Rival(2, "moss", N_("Moss"), 480, "clumsy", 0.45, 0, 25, "S", 2),
    Rival(3, "pebble", N_("Pebble"), 890, "steady", 0.55, 1, 14, "J", 5),
    Rival(4, "waddle", N_("Waddle"), 1210, "steady", 0.59, 1, 8, "I", 8),
    Rival(5, "stilts", N_("Stilts"), 1360, "quads", 0.66, 1, 5, "I", 13),
    Rival(6, "burrow", N_("Burrow"), 1470, "digging", 0.72, 1, 4.5, "L", 15),
    Rival(7, "dawn", N_("Dawn"), 1670, "openers", 0.88, 1, 3, "Z", 22),
    Rival(8, "ripple", N_("Ripple"), 1890, "combos", 0.9, 2, 2, "J", 24),
    Rival(9, "twirl", N_("Twirl"), 2060, "t-spins", 1.12, 2, 2, "T", 33),
    Rival(10, "zip", N_("Zip"), 2320, "reckless", 2.05, 1, 3, "O", 51),
    Rival(11, "anvil", N_("Anvil"), 2400, "quads", 1.65, 3, 0.5, "J", 57),
    Rival(12, "auger", N_("Auger"), 2550, "digging", 1.82, 2, 1, "L", 54),
    Rival(13, "cascade", N_("Cascade"), 2690, "combos", 2.08, 2, 1, "S", 58),
    Rival(14, "vortex", N_("Vortex"), 2820, "t-spins", 2.35, 2, 0.5, "T", 80),
    Rival(15, "comet", N_("Comet"), 3020, "openers", 2.15, 3, 0.5, "Z", 93),
    Rival(16, "nova", N_("Nova"), 3150, "all-round", 2.4, 3, 0.3, "O", 104),
    Rival(17, "monolith", N_("Monolith"), 4140, "all-round", 3.5, DEEPEST, 0, "I", 181),
)
_PORTRAITS = {
    "pip": "...OO.../..OOOO../.O.OO.O./.OOLLOO./OOOOOOOO/.OOOOOO./..L..L..",
    "moss": "..ZZZZ../.ZZOZZZ./ZZZZZOZZ/..SSSS../.S.SS.S./.SSSSSS./..SSSS..",
    "pebble": "......../...SS.../..XXXX../.X.XX.X./XXXXXXXX/XXZZZZXX/.XXXXXX.",
    "waddle": "..JJJJ../.J.JJ.J./.JJLLJJ./JJIIIIJJ/JJIIIIJJ/.JIIIIJ./.LL..LL.",
    "stilts": "..III.../..I.ILLL/..III.../IIIII.../.III..../.L.L..../.L.L....",
    "burrow": "......../..LLLL../.L.LL.L./.LLZZLL./OLLLLLLO/XXLLLLXX/XXXXXXXX",
    "dawn": "O..OO..O/..LLLL../.L.LL.L./OLLLLLLO/.LZLLZL./.LLZZLL./JJJJJJJJ",
    "ripple": "..JJJJ../.JJJJJJ./.J.JJ.J./.JJJJJJ./.I.II.I./I..II..I/.I.II.I.",
    "zip": "II....II/.II..II./..OOOO../.O.OO.O./.XXXXXX./.OOOOOO./...XX...",
    "twirl": "...OO.../.TTTTTT./TT.TT.TT/TTTTTTTT/.ZZZZZZ./..TTTT../...TT...",
    "anvil": "XXXXXXXX/.X.XX.XX/..XXXX../...JJ.../...JJ.../..JJJJ../.JJJJJJ.",
    "auger": ".LLLLLL./.L.LL.L./.LLLLLL./..OOOO../..XXXX../...OO.../...XX...",
    "cascade": "SS....SS/S.S..S.S/SSSSSSSS/SZZZZZZS/.SSSSSS./I.I..I.I/IIIIIIII",
    "vortex": "TTTTTTTT/TI.TT.IT/.TTTTTT./..JJJJJ./...TTT../..JJ..../...T....",
    "comet": ".....O.L/...O.LL./.ZZZLL.O/Z.Z.ZL../ZZZZZ.O./ZZ.ZZ.../.ZZZ....",
    "nova": "...OO.../..OOOO../OO.OO.OO/.OOOOOO./..OZZO../.OOOOOO./.O....O.",
    "monolith": ".XXXXXX./.XIXXIX./.XIXXIX./.XXXXXX./.XXIIXX./.XXXXXX./JJJJJJJJ",
}
BY_ID = {rival.id: rival for rival in RIVALS}
BY_NUMBER = {rival.number: rival for rival in RIVALS}


def expected_score(rating: float, against: float) -> float:
    """The chance to win, on Elo's scale."""
    return float(1 / (1 + 10 ** ((against - rating) / 400)))


def like_level(level: int) -> Rival:
    """The rival who stands among the rivals where that level stands among the bot's levels."""
    return RIVALS[(level - 1) * (len(RIVALS) - 1) // (BOT_LEVELS - 1)]
