"""How music is written down.

Bars are parted by `|` and have four beats, which the words in a bar share equally. A part that is
shorter than its section repeats. In a part, the words mean:

    C5 F#4 Bb3   that note
    1 3 5 8      that step of the chord, counted from its root
    a b c d e f  the chord's notes from the bottom up, on into the next octave
    x            the whole chord
    -            hold the last note
    .            rest

A word of a drum part is the letters of the drums to strike, from `drums.py`.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from scripts.sounds.voices import Voice

BEATS = 4
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m6": (0, 3, 7, 9),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus": (0, 5, 7),
    "dim": (0, 3, 6),
}


class Part(NamedTuple):
    voice: Voice | None  # None for drums
    bars: str
    level: float  # its loudness in LU, where a tune has 0
    low: int = 55  # the lowest pitch that it takes from a chord
    length: float = 0.9  # how much of its time a note sounds
    shift: int = 0  # semitones
    second: bool = False  # It plays the chord's nearest note a third or more below the written one.
    echo: float = 0  # the strength of the first repeat


class Section(NamedTuple):
    chords: str
    parts: tuple[Part, ...]

    @property
    def bars(self) -> int:
        return self.chords.count("|") + 1


class Piece(NamedTuple):
    tempo: float  # beats a minute
    sections: tuple[Section, ...]
    urgent: tuple[Part, ...]  # These join every section in danger.
    swing: float = 0  # how many beats late the second half of a beat comes


class Word(NamedTuple):
    text: str
    beat: float
    beats: float


def words(bars: str, count: int) -> list[Word]:
    """What sounds in `count` bars."""
    written = bars.split("|")
    if count % len(written):
        raise ValueError(f"{len(written)} bars do not fill {count}: {bars}")
    found: list[Word] = []
    for index, bar in enumerate(islice(cycle(written), count)):
        texts = bar.split()
        if len(texts) not in (1, 2, 4, 8, 16, 32):
            raise ValueError(f"this bar has {len(texts)} words: {bar}")
        step = BEATS / len(texts)
        for place, text in enumerate(texts):
            if text == "-":
                found[-1] = found[-1]._replace(beats=found[-1].beats + step)
            else:
                found.append(Word(text, index * BEATS + place * step, step))
    return [word for word in found if word.text != "."]


def notes(part: Part, section: Section) -> Iterator[tuple[Word, int]]:
    """Each note of a pitched part, with its MIDI number."""
    chords = words(section.chords, section.bars)
    for word in words(part.bars, section.bars):
        chord = next(chord.text for chord in reversed(chords) if chord.beat <= word.beat)
        for pitch in _pitches(word.text, chord, part):
            yield word, pitch + part.shift


def _split(name: str) -> tuple[int, str]:
    """The pitch class that a name starts with, and the rest of the name."""
    sign = {"#": 1, "b": -1}.get(name[1:2], 0)
    return _LETTERS[name[0]] + sign, name[1 + abs(sign) :]


def _pitches(text: str, chord: str, part: Part) -> list[int]:
    root, quality = _split(chord)
    steps = _QUALITIES[quality]

    def in_chord(pitches: range) -> list[int]:
        return [pitch for pitch in pitches if (pitch - root) % 12 in steps]

    if text[0] in _LETTERS:
        pitch_class, octave = _split(text)
        pitch = pitch_class + 12 * (int(octave) + 1)
        return in_chord(range(pitch - 12, pitch - 2))[-1:] if part.second else [pitch]
    if text.isdigit():
        step = {"1": 0, "3": steps[1], "5": steps[2], "8": 12}[text]
        return [part.low + (root - part.low) % 12 + step]
    if quality == "maj7":  # The bass has the root, which would grate against the seventh here.
        steps = steps[1:]
    rising = in_chord(range(part.low, part.low + 24))
    return rising[: len(steps)] if text == "x" else [rising["abcdef".index(text)]]


def groove(first: str, bar: str, fill: str) -> str:
    """Eight bars of drums, which mark where a section starts and lead on to the next."""
    return "|".join([first, *[bar] * 6, fill])
