"""The effects. Their notes come from C D E G A, which lie in the key of every piece."""

from collections.abc import Sequence
from typing import NamedTuple

from scripts.sounds import meter
from scripts.sounds.drums import hiss, skin
from scripts.sounds.samples import Samples, gain, mixed
from scripts.sounds.voices import BELL, BRASS, KEYS, LEAD, PLUCK, SQUARE, WOOD, Voice, tone

# These are LUFS over the loudest 400 ms. The more often a sound comes, the quieter it is.
TICK, TOUCH, KNOCK, NOTICE, REWARD, FANFARE = -41, -36, -32, -27, -24, -21
_COMBO_PITCHES = (72, 74, 76, 79, 81, 84, 86, 88, 91, 93)

Layers = list[tuple[float, Samples]]


class Effect(NamedTuple):
    loudness: float
    layers: Layers

    def sound(self) -> Samples:
        mix = mixed(self.layers)
        return mix * gain(self.loudness - meter.momentary(mix))


def _run(
    voice: Voice, pitches: Sequence[int], gap: float, seconds: float, start: float = 0
) -> Layers:
    return [(start + n * gap, tone(voice, pitch, seconds)) for n, pitch in enumerate(pitches)]


def _knock(hertz: float, weight: float, start: float = 0) -> Layers:
    """A click and a ring that small speakers can play, over a thump for those that go lower."""
    return [
        (start, 0.42 * hiss(0.025, 1800, 6000, 130)),
        (start, skin(0.07, 1.3 * hertz, hertz, 45)),
        (start, 0.45 * skin(0.05, 3 * hertz, 2.7 * hertz, 70)),
        (start + 0.004, weight * skin(0.12, 220, 100, 28)),
    ]


def _sparkle(seconds: float, start: float = 0) -> Layers:
    return [(start, 0.12 * hiss(seconds, 4500, 9000, 3 / seconds, attack=0.04))]


def _chord(voice: Voice, pitches: Sequence[int], seconds: float, start: float) -> Layers:
    return [(at, 0.6 * sound) for at, sound in _run(voice, pitches, 0.008, seconds, start)]


EFFECTS = {
    "shift": Effect(TICK, [(0, tone(WOOD, 79, 0.012))]),
    "select": Effect(TICK, [(0, tone(WOOD, 76, 0.03))]),
    "turn": Effect(TOUCH, [(0, tone(WOOD, 74, 0.045, glide=5))]),
    "lock": Effect(TOUCH, _knock(587, 0.4)),
    "hold": Effect(KNOCK, _run(WOOD, (76, 69), 0.045, 0.07)),
    "drop": Effect(KNOCK, [*_knock(440, 0.7), (0.004, 0.25 * hiss(0.1, 700, 3500, 32))]),
    "confirm": Effect(KNOCK, _run(WOOD, (74, 81), 0.055, 0.09)),
    "fault": Effect(KNOCK, [(0, tone(SQUARE, 67, 0.04)), (0.08, tone(SQUARE, 64, 0.07, glide=-2))]),
    "garbage": Effect(
        NOTICE,
        [
            *_knock(330, 0.6),
            *_knock(392, 0.6, 0.06),
            *_knock(440, 0.7, 0.12),
            (0, 0.25 * hiss(0.22, 1200, 4500, 12)),
        ],
    ),
    "attack": Effect(
        NOTICE,
        [(0, 0.3 * hiss(0.26, 1200, 5000, 6, attack=0.1)), (0, tone(LEAD, 69, 0.17, glide=19))],
    ),
    "count": Effect(NOTICE, [(0, tone(BELL, 72, 0.04))]),
    "spin": Effect(
        NOTICE, [(0, tone(PLUCK, 69, 0.05, glide=12)), (0.07, tone(PLUCK, 76, 0.1, glide=12))]
    ),
    # Each row adds a note, a higher top and a longer ring.
    "single": Effect(NOTICE, _run(BELL, (67, 72), 0.045, 0.03)),
    "double": Effect(NOTICE + 2, _run(BELL, (67, 72, 76), 0.05, 0.06)),
    "triple": Effect(NOTICE + 4, [*_run(BELL, (67, 72, 76, 81), 0.055, 0.1), *_sparkle(0.3)]),
    "quad": Effect(
        FANFARE,
        [
            *_knock(392, 0.9),
            *_run(BELL, (72, 76, 79, 84), 0.05, 0.1),
            *_chord(LEAD, (72, 79, 84, 88), 0.28, 0.2),
            *_sparkle(0.6),
        ],
    ),
    # These wait a moment, so that they are heard apart from the clear that they come with.
    **{
        f"combo{count}": Effect(
            REWARD, [(0.1, tone(PLUCK, pitch, 0.03)), (0.16, tone(LEAD, pitch, 0.09))]
        )
        for count, pitch in enumerate(_COMBO_PITCHES, 1)
    },
    "go": Effect(REWARD, _chord(BELL, (79, 84), 0.15, 0)),
    "level": Effect(REWARD, _run(LEAD, (67, 74, 79, 86), 0.07, 0.07)),
    "danger": Effect(REWARD, _run(SQUARE, (81, 76, 81, 76), 0.1, 0.07)),
    "lose": Effect(REWARD, _run(KEYS, (76, 72, 69, 64), 0.14, 0.22)),
    "perfect": Effect(
        FANFARE,
        [
            *_run(BELL, (72, 76, 79, 84, 86, 88, 91), 0.05, 0.1),
            *_chord(BELL, (84, 88, 91, 96), 0.3, 0.38),
            *_sparkle(0.8),
        ],
    ),
    "medal": Effect(
        FANFARE,
        [*_run(BELL, (79, 86, 84), 0.09, 0.1), *_chord(BELL, (88, 91), 0.35, 0.3), *_sparkle(0.7)],
    ),
    "win": Effect(
        FANFARE,
        [*_run(BELL, (67, 72, 76, 74, 79), 0.09, 0.12), *_chord(KEYS, (72, 76, 79, 84), 0.4, 0.45)],
    ),
    "best": Effect(
        FANFARE,
        [
            *_run(BRASS, (67, 72, 74), 0.1, 0.06),
            *_chord(BRASS, (67, 72, 76), 0.2, 0.3),
            *_run(BRASS, (74, 76, 81), 0.1, 0.06, 0.6),
            *_chord(BRASS, (60, 76, 79, 84), 0.5, 0.9),
            *_run(BELL, (88, 91, 96), 0.09, 0.25, 1.05),
            *_sparkle(0.75, 0.9),
        ],
    ),
}
