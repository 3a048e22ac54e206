"""Each game runs in its own process, where SDL's disk driver writes what would be heard."""

import os
import subprocess
import sys
import wave
from array import array
from itertools import pairwise
from pathlib import Path

import pytest

from blocks_tk.assets import asset
from blocks_tk.controller.platform.sound import EFFECTS, Sound
from tests import needs

PROGRAM = """
import os, sys, time
from blocks_tk.controller.platform import sdl
from blocks_tk.controller.platform import sound as module
from blocks_tk.controller.input.gamepad import Gamepads

def listen(seconds):
    assert not sound.problem, sound.problem
    heard = os.environ["SDL_DISKAUDIOFILE"]
    end = os.path.getsize(heard) + seconds * 44_100
    while os.path.getsize(heard) < end:
        time.sleep(0.002)

sound = module.Sound()
{before}
sound.start()
while not (sound.problem or sound._open):
    time.sleep(0.002)
{after}
sound.close()
print(sound.problem)
"""
USE_EVERYTHING = "sound.play('quad'); sound.music(True); assert Gamepads().poll() == []"


@pytest.fixture
def run(tmp_path):
    def run(after, before="", driver="disk"):
        """What the game printed, and what it played."""
        if "sys.modules['pygame'] = None" not in before:
            needs.pygame()
        heard = tmp_path / "heard.raw"
        heard.touch()
        done = subprocess.run(
            [sys.executable, "-c", PROGRAM.format(before=before, after=after)],
            env=os.environ | {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(heard)},
            cwd=Path(__file__).parents[3],
            capture_output=True,
            text=True,
            timeout=30,
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        assert "Warning" not in done.stderr
        return done.stdout.strip(), array("h", heard.read_bytes())

    return run


def samples(name):
    with wave.open(str(asset("sounds", f"{name}.wav"))) as file:
        assert file.getparams()[:3] == (1, 2, 22_050)
        return array("h", file.readframes(file.getnframes()))


def test_an_effect_reaches_the_device_sample_for_sample(run):
    printed, heard = run("sound.play('turn'); listen(0.5)")
    assert printed == "None"
    assert samples("turn").tobytes() in heard.tobytes()


def test_the_volume_scales_an_effect(run):
    _, heard = run("sound.play('turn'); listen(0.5)", before="sound.set_volumes(50, 0)")
    assert max(heard) == pytest.approx(max(samples("turn")) / 2, abs=2)


def test_muted_is_silent(run):
    _, heard = run("sound.set_volumes(0, 0); sound.music(True); sound.play('quad'); listen(0.3)")
    assert heard and not any(heard)


def test_music_asked_for_early_plays_and_resumes_where_it_paused(run):
    _, heard = run(
        "listen(0.7); sound.music(False); listen(0.5); sound.music(True); listen(0.4)",
        before="sound.music(True)",
    )
    gap = heard.tobytes().rindex(bytes(2000)) // 2
    before, after = ([sample for sample in part if sample] for part in (heard[:gap], heard[gap:]))
    joined = array("h", before[-500:] + after[:500])
    assert len(joined) == 1000
    assert joined.tobytes() in array("h", filter(None, samples("music"))).tobytes()


def test_without_a_device_the_game_is_silent_and_says_why(run):
    printed, _ = run(USE_EVERYTHING + "; assert sdl.ready.wait(5)", driver="none")
    assert "No sound device" in printed


def test_without_pygame_the_game_is_silent_and_says_how_to_get_it(run):
    printed, _ = run(USE_EVERYTHING, before="sys.modules['pygame'] = None")
    assert "pip install pygame-ce" in printed


def test_a_missing_file_is_named(run):
    printed, heard = run(USE_EVERYTHING, before="module.asset = lambda _, name: 'gone-' + name")
    assert "gone-shift.wav" in printed
    assert not any(heard)


def test_pygame_is_not_imported_before_the_start_nor_its_heavy_parts_after(run):
    printed, _ = run(
        "print({'numpy', 'pygame.font', 'pygame.pkgdata'} & set(sys.modules))",
        before="sound.play('go'); sound.close(); print('pygame' in sys.modules)",
    )
    assert printed.split() == ["False", "set()", "None"]


def test_an_unknown_effect_is_refused():
    with pytest.raises(ValueError, match="boom"):
        Sound().play("boom")


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_has_headroom_and_no_click_at_either_end(name):
    sound = samples(name)
    assert 1000 < max(map(abs, sound)) < 12_000
    assert max(map(abs, sound[:2] + sound[-2:])) < 40


def test_the_loop_has_no_seam():
    loop = samples("music")
    largest_step_nearby = max(abs(a - b) for a, b in pairwise(loop[-200:]))
    assert abs(loop[0] - loop[-1]) <= 1.2 * largest_step_nearby
