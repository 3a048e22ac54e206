"""The pages of How to play."""

from collections.abc import Mapping, Sequence

from blocks_tk.i18n import N_, _
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import BODY, HEADING, Layer
from blocks_tk.view.toolkit.layout import Box
from blocks_tk.view.toolkit.sketch import sketch
from blocks_tk.view.toolkit.widgets import Button, CapOf

# Each lesson has a title, a picture and a text.
CHAPTERS = {
    N_("Basics"): (
        (
            N_("Clear lines"),
            ".........I/.........I/.........I/.........I/"
            "JJ...OO..i/JZZ..OOSSi/JLZZIIIIJi/LLLOOTTTJi",
            N_(
                "Fill a row from wall to wall and it disappears. Try not to leave holes under "
                "your pieces. The game ends when the stack reaches the top."
            ),
        ),
        (
            N_("Ghost and hard drop"),
            "...SS...../..SS....../........../........../"
            "........../...ss...../J.ssLL..OO/JJJILL.ZOO",
            N_(
                "The ghost is an outline that shows where the piece will land. A hard drop puts "
                "it there at once. Classic and Retro have no hard drop."
            ),
        ),
        (
            N_("Hold"),
            "....#...../IIII#..ZZ./....#...ZZ/#####...../"
            "........../XXXXXXX.XX/XXXXXXX.XX/XXXXXXX.XX",
            N_(
                "Hold puts the piece aside for later, or swaps it for the one "
                "already held. You can hold once per piece."
            ),
        ),
    ),
    N_("Scoring"): (
        (
            N_("T-spin"),
            "........../........../...T....../...TT...../"
            "...T....../XXXX....../XXXtttXXXX/XXXXtXXXXX",
            N_(
                "An overhang is a block that juts out over empty cells. Lower a T beside one, "
                "then rotate it into the slot below. Two lines cleared this way score more than "
                "a plain four."
            ),
        ),
        (
            N_("Quads and combos"),
            "JJOOLLLSS./JZOOLTSSJ./ZZITTTOOJ./ZIIILLOJJ./"
            "SSLLLOOZZi/TSSJLOOJZi/TTJJJZZJJi/TIIIIZZLLi",
            N_(
                "Keep one column open, the well, and an I clears four lines: a quad. Quads and "
                "T-spins with no plain clear between are back-to-back, and score ×1.5. Clears "
                "with consecutive pieces make a combo."
            ),
        ),
        (
            N_("Perfect clear"),
            "....OO..../....OO..../........../........../"
            "........../........../IIIIooLLLJ/IIIIooLJJJ",
            N_(
                "Leave the field completely empty for a large bonus. In a match, "
                "it sends ten rows of garbage."
            ),
        ),
    ),
    N_("Going further"): (
        (
            N_("Garbage"),
            "........../....T...../J..TTT..OO/JJJ.SS..OO/"
            "XXXXXX.XXX/XXXXXX.XXX/XX.XXXXXXX/XX.XXXXXXX",
            N_(
                "In a match, clearing several lines at once sends garbage: rows that push up "
                "your opponent's stack. The bar beside your field shows what is coming. Your "
                "own attacks cancel it."
            ),
        ),
        (
            N_("Finesse"),
            "....L...../..LLL...../........../........../"
            "........../........../..l......./lll.......",
            N_(
                "Finesse means placing each piece with the fewest key presses. Holding a "
                "direction to the wall counts as one. Finesse mode teaches you how."
            ),
        ),
        (
            N_("The coach"),
            "........../........../........../........../"
            ".OO..oo.../.OO..oo.XX/XX.XXXXXXX/XX.XXXXXXX",
            N_(
                "After a game, choose Review. The coach shows your costliest moves, says why, "
                "and lets you retry them. You can copy a position as a fumen, a text code "
                "that players share."
            ),
        ),
    ),
}


def draw_chapter(layer: Layer, index: int) -> None:
    for box, (title, picture, text) in zip(
        _columns(layer), list(CHAPTERS.values())[index], strict=True
    ):
        _panel(layer, box, _(title))
        below = sketch(layer, box.inset(27, 68)._replace(height=box.height * 0.4), picture).bottom
        layer.paragraph(box.inset(22, 0)._replace(y=below + 22), _(text), BODY)


def draw_keys(layer: Layer, legends: Mapping[str, Sequence[Button]], cap_of: CapOf) -> None:
    for box, (title, buttons) in zip(_columns(layer), legends.items(), strict=True):
        _panel(layer, box, title)
        widgets.legend(layer, Box(box.x + 22, box.y + 64, box.width - 44, 440), buttons, cap_of, 44)


def _columns(layer: Layer) -> list[Box]:
    return layer.layout.body.columns(3, 16)


def _panel(layer: Layer, box: Box, title: str) -> None:
    layer.plate(box)
    layer.text(box.x + 22, box.y + 32, title, HEADING, layer.theme.accent, fit=box.width - 44)
