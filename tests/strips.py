"""Each effect as a strip of its frames, to look at: `python -m tests.strips FOLDER`. Linux only."""

import os
import sys
from pathlib import Path

from PIL import Image

from blocks_tk import Action
from blocks_tk.model.scoring import Chain
from tests.film import QUAD, Film
from tests.pictures import opened

DROP, TURN, RIGHT, LEFT = Action.HARD_DROP, Action.ROTATE_CW, Action.RIGHT, Action.LEFT
INTO_THE_WELL = (TURN, *[RIGHT] * 4, DROP)
FRAMES = 10


def drop(shot):
    shot.load(queue="LT", board=["JJ...OO..."])
    shot.tap(DROP)
    return 32


def single(shot):
    shot.load(queue="IT", board=["S.........", "JJJ....LLL"])
    shot.tap(DROP)
    return 48


def quad(shot):
    shot.load(**QUAD)
    shot.tap(*INTO_THE_WELL)
    return 48


def spin_and_combo(shot):
    shot.load(queue="TI", board=["OO.L......", "OOLL......", "JJJ...SSZZ", "IIII.SSLZZ"])
    shot.model.load(shot.model.position._replace(chain=Chain(5, True, 3)))
    shot.tap(TURN)
    shot.model.press(Action.SOFT_DROP)
    shot.model.advance(700)
    shot.tap(TURN, DROP)
    return 64


def perfect_clear(shot):
    shot.load(queue="IT", board=["JJOOLLZZT."] * 4)
    shot.tap(*INTO_THE_WELL)
    return 112


def top_out(shot):
    shot.load(queue="OO", board=["JJO.LLZZT."] * 12 + ["SS.IILLZZT"] * 7)
    shot.tap(DROP)
    shot.view.panels[0].reactions.end("Game over", won=False)
    return 80


def win(shot):
    shot.load(**QUAD)
    shot.tap(*INTO_THE_WELL)
    shot.view.panels[0].reactions.end("You did it!", won=True)
    return 112


def attack(shot):
    shot.model.advance(3000)
    shot.model.receive(1)
    return quad(shot)


def main():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for scene in (drop, single, quad, spin_and_combo, perfect_clear, top_out, win, attack):
        with opened("duel" if scene is attack else "marathon", "en") as window:
            shot, frames = Film(window), []
            step = scene(shot)
            for _ in range(FRAMES):
                picture = window.picture()
                margin = 0 if scene is attack else picture.width // 10
                frames.append(picture.crop((margin, 0, picture.width - margin, picture.height)))
                shot.wait(step)
        (width, height), across = frames[0].size, FRAMES // 2
        strip = Image.new("RGB", (width * across, height * 2))
        for index, frame in enumerate(frames):
            strip.paste(frame, (index % across * width, index // across * height))
        strip.save(folder / f"{scene.__name__}.png")


if __name__ == "__main__":
    main()
