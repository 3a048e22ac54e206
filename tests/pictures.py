"""Remakes the README's pictures from the real window. Linux only.

python -m tests.pictures            docs/pictures/
python -m tests.pictures FOLDER     every screen, in each language and theme, to look at
"""

import os
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from blocks_tk.coach.bot.levels import play
from blocks_tk.coach.roster import BY_ID
from blocks_tk.i18n import LANGUAGES, _
from blocks_tk.model.modes import BOT_HANDLING, Setup
from blocks_tk.storage.entries import Entry
from blocks_tk.storage.settings import THEMES
from blocks_tk.training.journey import stages
from blocks_tk.training.rivals.pilot import opponent_in
from tests.network.wires import stay_on_loopback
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


def journey(language):
    with opened(None, language) as window:
        for id, stars in zip(stages(), (3, 3, 2, 3, 1, 3, 2, 3, 3, 2, 1), strict=False):
            window.app.library.training.add("stage", id=id, stars=stars, head_start=False)
        start(window, "journey")
        window.wait(0.2)
        window.picture().save(PICTURES / f"journey-{language}.png", optimize=True)


@cache
def lost_matches():
    """A slow level of the bot stands in for the player."""
    setups = (Setup.of("versus", seed, {"rounds": 3}, (BOT_HANDLING,) * 2) for seed in range(8))
    setups = (setup.against(BY_ID["twirl"].number) for setup in setups)
    return [Entry.of(play(setup, None, (3, opponent_in(setup, 1)))) for setup in setups]


def diagnosis(language):
    with opened(None, language) as window:
        for entry in lost_matches():
            window.app.library.saves.file(entry)
        window.tap("r", "Tab")
        window.until(lambda: window.wait(1) or not window.app.library.index.count("todo > 0"), 120)
        window.wait(1)
        window.picture().save(PICTURES / f"diagnosis-{language}.png", optimize=True)


def match(language):
    with opened(None, language) as window, pytest.MonkeyPatch.context() as patch:
        stay_on_loopback(patch.setattr)
        window.app.update_player(window.app.player._replace(given_name=_("You")))
        start(window, "host")
        room = window.app.screen.room
        for rival in map(BY_ID.get, ("dawn", "ripple", "twirl")):
            room.add_rival(rival.number, _(rival.name))
        window.tap("Return")
        window.reach("RoomPlay").until(lambda: room.match.result(1).pieces > 12, 60)
        play_well(window, 30)
        window.until(lambda: room.match.result(1).pieces > 20, 60)
        window.picture().save(PICTURES / f"match-{language}.png", optimize=True)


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
            for make in (home, classic, animation, journey, diagnosis, match):
                make(language)
        else:
            every_screen(folder, language)


if __name__ == "__main__":
    main()
