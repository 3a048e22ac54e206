"""The puzzles: those at the player's level, the one of the day, and each theme."""

from functools import partial

from blocks_tk.controller.app import App
from blocks_tk.controller.screens.card_grid import CardGrid, GridCard
from blocks_tk.i18n import _
from blocks_tk.training import content, puzzles
from blocks_tk.training.content import THEMES
from blocks_tk.training.journey import solved_puzzles
from blocks_tk.training.schedule import weak_theme
from blocks_tk.training.status import rating

_MIXED = "...TTT..../....T...../........../ZZ......../LZZttt.SSJ/LLLItJSSOO"
_DAILY = "..O.OO.O../...OOOO.../.OOOOOOOO./.OOOOOOOO./...OOOO.../..O.OO.O.."
_PICTURES = {
    "stacking": ("S", "........../........../....ss..../J..ss...OO/JJJLLLT.OO/IIIILTTT.."),
    "quad": ("I", "........../........../JJOOLLLSSi/JZOOLTSSJi/ZZITTTOOJi/ZIIILLOJJi"),
    "digging": ("L", "........../....ll..../XXXXXlXXXX/XXXXXlXXXX/XX.XXXXXXX/XXXXXXX.XX"),
    "surviving": ("Z", "XX......XX/XXXzz..XXX/XXXXzzXXXX/XXXXXX.XXX/X.XXXXXXXX/XXXX.XXXXX"),
    "t-spin": ("T", "........../........../LLLL....../XXXtttXXXX/XXXXtXXXXX/XXXX.XXXXX"),
    "combo": ("J", "XXX....XXX/XXX....XXX/XXX....XXX/XXX....XXX/XXXjjj.XXX/XXXXXjXXXX"),
    "perfect-clear": ("O", "........../........../LLLIiiiiSS/LOOIjjjSST/JOOIoojZZT/JJJIooZZTT"),
}


def start_daily(app: App) -> None:
    app.open("exercise", puzzles.course(app.library.training, from_daily=True))


class Puzzles(CardGrid):
    grid = 3, 3

    def contents(self) -> tuple[str, str, list[GridCard]]:
        log = self.app.library.training
        solved = solved_puzzles(log)
        weak, daily = weak_theme(log), puzzles.daily(log)

        def start(theme: str = "") -> None:
            self.app.open("exercise", puzzles.course(log, theme))

        def count(theme: str) -> str:
            own = {each["id"] for each in content.puzzles() if theme in ("", each["theme"])}
            text = _("{done} of {total} solved", done=len(own & solved), total=len(own))
            return _("Your weakest: {solved}", solved=text) if weak and weak == theme else text

        daily_theme, start_today = _(THEMES[daily["theme"]].name), self.app.link("daily puzzle")
        today = GridCard(_("Puzzle of the day"), _DAILY, "O", start_today, daily_theme)
        tiles = [GridCard(_("At your level"), _MIXED, "J", start, count(""))]
        tiles.append(today._replace(done=daily["id"] in solved))
        for theme, (hue, picture) in _PICTURES.items():
            name = _(THEMES[theme].name)
            tiles.append(GridCard(name, picture, hue, partial(start, theme), count(theme)))
        return _("Puzzles"), _("Your rating: {rating}", rating=rating(log)), tiles
