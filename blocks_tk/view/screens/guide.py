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
                "Fill a row from wall to wall and it disappears. Leave no gaps under your pieces. "
                "The game ends when the stack reaches the top."
            ),
        ),
        (
            N_("Ghost and drop"),
            "...SS...../..SS....../........../........../"
            "........../...ss...../J.ssLL..OO/JJJILL.ZOO",
            N_(
                "The outline shows where the piece will land, and Drop puts it there at once. "
                "Classic and Retro have neither."
            ),
        ),
        (
            N_("Hold"),
            "....#...../IIII#..ZZ./....#...ZZ/#####...../"
            "........../XXXXXXX.XX/XXXXXXX.XX/XXXXXXX.XX",
            N_(
                "Hold puts the piece aside for later, or swaps it for the one that you put "
                "aside before. You can hold once for each piece."
            ),
        ),
    ),
    N_("Scoring"): (
        (
            N_("T-spin"),
            "........../........../...T....../...TT...../"
            "...T....../XXXX....../XXXtttXXXX/XXXXtXXXXX",
            N_(
                "Lower a T beside a covered slot, then turn it in as its last move. Two lines "
                "cleared this way score more than four cleared plainly."
            ),
        ),
        (
            N_("Chains"),
            "JJOOLLLSS./JZOOLTSSJ./ZZITTTOOJ./ZIIILLOJJ./"
            "SSLLLOOZZi/TSSJLOOJZi/TTJJJZZJJi/TIIIIZZLLi",
            N_(
                "Four lines at once are a quad. Quads and T-spins with no plain clear between "
                "them are back-to-back, worth half as much again. Clears with piece after piece "
                "make a combo."
            ),
        ),
        (
            N_("Perfect clear"),
            "....OO..../....OO..../........../........../"
            "........../........../IIIIooLLLJ/IIIIooLJJJ",
            N_("Leave the field completely empty for a large bonus, or ten rows of attack."),
        ),
    ),
    N_("Going further"): (
        (
            N_("Garbage"),
            "........../....T...../J..TTT..OO/JJJ.SS..OO/"
            "XXXXXX.XXX/XXXXXX.XXX/XX.XXXXXXX/XX.XXXXXXX",
            N_(
                "In a match, big clears send grey rows to your opponent. The bar beside your "
                "field shows what is coming. Your own attacks cancel it."
            ),
        ),
        (
            N_("Finesse"),
            "....L...../..LLL...../........../........../"
            "........../........../..l......./lll.......",
            N_(
                "Every place can be reached with few presses. Holding a direction to the wall "
                "counts as one. Finesse mode teaches you the shortest ways."
            ),
        ),
        (
            N_("The coach"),
            "........../........../........../........../"
            ".OO..oo.../.OO..oo.XX/XX.XXXXXXX/XX.XXXXXXX",
            N_(
                "After any game, choose Review. The coach shows the moves that cost you the "
                "most, says why, and lets you play them again."
            ),
        ),
    ),
}


def draw_chapter(layer: Layer, index: int) -> None:
    for box, (title, picture, text) in zip(
        _columns(layer), list(CHAPTERS.values())[index], strict=True
    ):
        _panel(layer, box, _(title))
        below = sketch(layer, box.centre, box.y + 64, 24, picture).bottom
        layer.paragraph(box.inset(22, 0)._replace(y=below + 22), _(text), BODY)


def draw_keys(layer: Layer, legends: Mapping[str, Sequence[Button]], cap_of: CapOf) -> None:
    for box, (title, buttons) in zip(_columns(layer), legends.items(), strict=True):
        _panel(layer, box, title)
        widgets.legend(layer, Box(box.x + 22, box.y + 64, box.width - 44, 440), buttons, cap_of, 44)


def _columns(layer: Layer) -> list[Box]:
    body = layer.layout.body
    width = (body.width - 32) / 3
    return [body._replace(x=body.x + index * (width + 16), width=width) for index in range(3)]


def _panel(layer: Layer, box: Box, title: str) -> None:
    layer.rect(box, layer.theme.panel)
    layer.text(box.x + 22, box.y + 32, title, HEADING, layer.theme.accent, fit=box.width - 44)
