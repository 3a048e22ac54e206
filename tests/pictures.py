"""Remakes the README's pictures from the real window. Linux only.

python -m tests.pictures            docs/pictures/
python -m tests.pictures FOLDER     every screen, in each language and theme, to look at
"""

import os
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image

from blocks_tk.i18n import LANGUAGES
from blocks_tk.storage.settings import THEMES
from tests.player import play_well
from tests.tour import start, tour
from tests.window import Window

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
FRAME_MS, FRAMES = 80, 160


@contextmanager
def opened(mode, language, settings="", seed=1):
    with tempfile.TemporaryDirectory() as folder:
        size = "[window]\nwidth = 1100\nheight = 680\n"
        (Path(folder) / "settings.ini").write_text(size + settings)
        with closing(Window(Path(folder), mode, language=language, seed=seed)) as window:
            yield window


def home(language):
    """After two real games, so that it has bests and medals to show."""
    with opened(None, language, "[handling]\nsoft_drop = 5\n") as window:
        for mode, pieces in (("marathon", 90), ("classic", 24)):
            start(window, mode)
            play_well(window, pieces, mode)
            window.app.screen.end()
            window.app.back()
        window.wait(0.3)
        window.picture().save(PICTURES / f"home-{language}.png", optimize=True)


def classic(language):
    with opened("classic", language, "[handling]\nsoft_drop = 5\n", seed=5) as window:
        play_well(window, 33, "classic")
        window.tap(*["Down"] * 7)
        window.wait(0.3)
        window.picture().save(PICTURES / f"classic-{language}.png", optimize=True)


def animation(language):
    """The bot plays Ultra."""
    with opened(None, language, seed=3) as window:
        start(window, "watch")
        window.until(lambda: window.game.result().pieces >= 8)
        frames, first_ms = [], window.game.now
        while len(frames) < FRAMES:
            window.until(lambda: window.game.now >= first_ms + len(frames) * FRAME_MS)
            frames.append(window.picture())
    palette = frames[FRAMES // 2].quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = PICTURES / f"play-{language}.gif"
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def review(language):
    with opened("marathon", language, seed=4) as window:
        for careless in (["Left"], ["Up", "Right", "Right"], []):
            play_well(window, 11, "marathon")
            window.tap(*careless, "space")
        play_well(window, 6, "marathon")
        window.tap("Escape", "e", "v")
        window.until(lambda: window.app.screen.work.is_complete)
        window.wait(0.2)
        window.picture().save(PICTURES / f"review-{language}.png", optimize=True)


def lesson(language):
    with opened(None, language) as window:
        window.app.open("stage", "t-spin-triple")
        window.wait(0.2)
        window.picture().save(PICTURES / f"lesson-{language}.png", optimize=True)


def every_screen(folder, language):
    for theme in THEMES:
        with opened(None, language, f"[display]\ntheme = {theme}\n") as window:
            for number, name in enumerate(tour(window)):
                window.picture().save(folder / f"{language}-{theme}-{number:02}-{name}.png")


def main():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder = Path(sys.argv[1]) if sys.argv[1:] else PICTURES
    folder.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        if folder == PICTURES:
            for make in (home, classic, animation, review, lesson):
                make(language)
        else:
            every_screen(folder, language)


if __name__ == "__main__":
    main()
