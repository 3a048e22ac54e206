"""Synthesise resources/sounds: `python scripts/make_sounds.py`. Pitches are MIDI numbers."""

import math
import struct
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "resources" / "sounds"
RATE = 22_050
BEAT = 0.6  # seconds


class Voice(NamedTuple):
    partials: tuple[tuple[float, float], ...]  # (multiple of the pitch, loudness)
    attack: float  # seconds
    decay: float  # the fundamental falls by e to this power over the note; overtones fall faster


WOOD = Voice(((1, 1), (2, 0.25), (4, 0.12)), 0.003, 5)
BELL = Voice(((1, 1), (2, 0.35), (3, 0.12), (4, 0.06)), 0.005, 4)
THUD = Voice(((1, 1), (2, 0.5), (3, 0.25)), 0.004, 4)
KEYS = Voice(((1, 1), (2, 0.28), (3, 0.08)), 0.012, 4)
PAD = Voice(((1, 1), (1.003, 0.4), (2, 0.15)), 0.6, 0.7)


class Note(NamedTuple):
    voice: Voice
    pitch: float
    seconds: float
    start: float = 0
    gain: float = 1
    glide: float = 0  # semitones over the whole note


def run(voice: Voice, pitches: Sequence[int], gap: float, seconds: float) -> list[Note]:
    return [Note(voice, pitch, seconds, index * gap) for index, pitch in enumerate(pitches)]


# Name -> (peak, notes). All are in the music's key, and the commonest are the quietest.
EFFECTS = {
    "shift": (0.07, [Note(WOOD, 79, 0.028)]),
    "turn": (0.11, [Note(WOOD, 74, 0.06, glide=5)]),
    "hold": (0.15, run(WOOD, (76, 69), 0.045, 0.09)),
    "lock": (0.18, [Note(THUD, 55, 0.08, glide=-4)]),
    "drop": (0.28, [Note(THUD, 52, 0.13, glide=-10), Note(WOOD, 72, 0.03, gain=0.3)]),
    "clear": (0.24, run(BELL, (72, 76, 79), 0.04, 0.2)),
    "quad": (0.32, run(BELL, (60, 72, 76, 79, 84), 0.045, 0.3)),
    "spin": (0.25, [Note(BELL, 69, 0.11, glide=12), Note(BELL, 88, 0.2, 0.08, 0.6)]),
    "perfect": (0.32, run(BELL, (72, 76, 79, 84, 86, 88, 91), 0.05, 0.32)),
    "garbage": (0.26, [Note(THUD, 45, 0.13, start, glide=3) for start in (0, 0.07)]),
    "level": (0.24, run(BELL, (67, 74, 79, 86), 0.07, 0.22)),
    "count": (0.2, [Note(BELL, 72, 0.14)]),
    "go": (0.26, run(BELL, (79, 84), 0, 0.3)),
    "win": (0.32, run(BELL, (67, 72, 76, 74, 79, 84), 0.09, 0.42)),
    "lose": (0.25, run(KEYS, (69, 64, 60, 57), 0.13, 0.4)),
    "select": (0.09, [Note(WOOD, 76, 0.045)]),
    "confirm": (0.17, run(WOOD, (74, 81), 0.055, 0.11)),
}

# Each bar: its bass note, its chord, and the tune as {beat: pitch}.
BARS: list[tuple[int, tuple[int, ...], dict[float, int]]] = [
    (41, (57, 60, 64), {0.5: 72, 1.5: 76, 2.5: 79}),
    (48, (55, 59, 64), {1: 76, 2.5: 74}),
    (50, (57, 60, 65), {0.5: 69, 1.5: 72, 3: 76}),
    (45, (55, 60, 64), {0.5: 72}),
    (41, (57, 60, 64), {0.5: 72, 1.5: 76, 2.5: 81}),
    (40, (55, 59, 62), {1: 79, 2.5: 74, 3.5: 76}),
    (50, (57, 60, 65), {1: 72, 2.5: 69}),
    (43, (55, 60, 62), {0: 74, 2: 67}),
]


def music() -> Iterator[Note]:
    for bar, (bass, chord, tune) in enumerate(BARS):
        start = 4 * bar * BEAT
        yield Note(KEYS, bass, 4.5 * BEAT, start, 0.8)
        for index, pitch in enumerate(chord):
            yield Note(PAD, pitch, 5.5 * BEAT, start, 0.2)
            yield Note(KEYS, pitch, 2 * BEAT, start + (index + 1) * BEAT, 0.25)
        for beat, pitch in tune.items():
            for echo, gain in ((0, 0.55), (0.75, 0.14), (1.5, 0.04)):
                yield Note(KEYS, pitch, 3 * BEAT, start + (beat + echo) * BEAT, gain)


def ease(share: float) -> float:
    return math.sin(min(share, 1) * math.pi / 2) ** 2


def tone(note: Note) -> Iterator[float]:
    voice, length, phase = note.voice, int(note.seconds * RATE), 0.0
    for index in range(length):
        share = index / length
        edges = ease(index / RATE / voice.attack) * ease((1 - share) / 0.3)
        partials = (
            loudness * math.sin(phase * multiple) * math.exp(-voice.decay * share * multiple**0.5)
            for multiple, loudness in voice.partials
        )
        yield note.gain * edges * math.fsum(partials)
        phase += math.tau * 440 * 2 ** ((note.pitch + note.glide * share - 69) / 12) / RATE


def write(name: str, peak: float, notes: Sequence[Note], seconds: float) -> None:
    """What rings past the end wraps round to the start, so a loop has no seam."""
    mix = [0.0] * round(seconds * RATE)
    for note in notes:
        for index, value in enumerate(tone(note), int(note.start * RATE)):
            mix[index % len(mix)] += value
    scale = 32_767 * peak / max(map(abs, mix))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, len(mix), "NONE", ""))
        file.writeframes(struct.pack(f"<{len(mix)}h", *(round(value * scale) for value in mix)))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, (peak, notes) in EFFECTS.items():
        write(name, peak, notes, max(note.start + note.seconds for note in notes))
    write("music", 0.18, list(music()), 4 * len(BARS) * BEAT)


if __name__ == "__main__":
    main()
