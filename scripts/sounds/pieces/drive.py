"""Bright synthesiser pop in C major, whose tune keeps landing just before the beat."""

from scripts.sounds.score import Part, Piece, Section, groove
from scripts.sounds.voices import BELL, BRASS, KEYS, LEAD, MALLET, PAD, PLUCK, SAW_BASS

_OPENING = """G4 C5 . E5 - G5 E5 - | D5 - - B4 - - G4 . | A4 C5 . F5 - A5 F5 - |
    G5 - - D5 - - . . |"""
ASK_CHORDS = "C | Em7 | F | G | Am7 | D7 | F | G"
ASK = f"""{_OPENING} A5 - G5 E5 - C5 E5 - | F#5 - - D5 - - A4 . | C5 F5 . A5 - G5 F5 E5 |
    D5 - - - - - . ."""
ANSWER_CHORDS = "C | Em7 | F | G | Am7 | D7 | F G | C"
ANSWER = f"""{_OPENING} A5 - G5 E5 - G5 A5 - | C6 - - A5 - - F#5 . | A5 - F5 A5 G5 - D5 E5 |
    C5 - - - - - . ."""
CLIMB_CHORDS = "Dm7 | Em7 | F | G | Dm7 | Em7 | F | Gsus G"
CLIMB = """F5 F5 . F5 E5 - D5 - | G5 G5 . G5 E5 - B4 - | A5 A5 . A5 G5 - F5 - | D5 - - - . . . . |
    F5 F5 . F5 E5 - D5 - | G5 G5 . G5 E5 - G5 - | A5 A5 . A5 G5 - A5 - | C6 - - - B5 - - ."""
CHORUS_CHORDS = "F | G | E7 | Am | Dm7 | G | Ab Bb | C"
CHORUS = """A5 - - C6 - - A5 G5 | - - D5 - G5 - A5 - | B5 - - G#5 - - E5 D5 | E5 - C5 - A4 - C5 E5 |
    F5 - - A5 - - F5 E5 | D5 - B4 - D5 - G5 - | Ab5 - Eb5 Ab5 Bb5 - F5 Bb5 | C6 - - - - - . ."""
BRIDGE_CHORDS = "Am7 | Fmaj7 | Am7 | Em7 | Dm7 | Am7 | Bbmaj7 | Gsus G"
BRIDGE = """E4 A4 . C5 | - E5 C5 - | E4 A4 . C5 | B4 - G4 . | A4 D5 . F5 | - E5 C5 - |
    D5 F5 . A5 | G5 - - ."""

BASS = Part(SAW_BASS, "1 . 1 8 . 1 8 1 | 1 . 1 8 . 1 5 8", -4, low=36, length=0.75)
OCTAVES = Part(SAW_BASS, "1 8 1 8 1 8 1 8", -4, low=36, length=0.7)
STABS = Part(KEYS, ". x . x . . x . | . x . x . x . .", -7, length=0.6)
ARPEGGIO = Part(PLUCK, "a b c d e d c b a b c d f e d c", -9, low=57, echo=0.3)
WASH = Part(PAD, "x x", -9, length=1)
BEAT = Part(
    None,
    groove("kc h ks h k h ks o", "k h ks h k h ks o", "k . h . ks . h . k . s g s g s s"),
    -4,
)
DANCE = Part(
    None,
    groove(
        "kc . o . ks . o h k . o . ks . o h",
        "k h o . ks . o h k h o . ks . o h",
        "k h o . ks . o . kt t t . kl l s s",
    ),
    -3,
)
BUILD = Part(None, groove("kc h k h k h ks h", "k h k h k h ks h", "ks g s g ks s ks s"), -5)
RISE = Section(
    CLIMB_CHORDS,
    (
        Part(BRASS, CLIMB, -1, length=0.75),
        WASH,
        Part(SAW_BASS, "1 1 1 1 1 1 1 1", -4, low=36, length=0.6),
        BUILD,
    ),
)
PEAK = Section(CHORUS_CHORDS, (Part(LEAD, CHORUS, 0), WASH, ARPEGGIO, OCTAVES, DANCE))

PIECE = Piece(
    tempo=128,
    sections=(
        Section(ASK_CHORDS, (Part(LEAD, ASK, 0, echo=0.18), STABS, BASS, BEAT)),
        Section(ANSWER_CHORDS, (Part(LEAD, ANSWER, 0, echo=0.18), STABS, ARPEGGIO, BASS, BEAT)),
        RISE,
        PEAK,
        Section(
            BRIDGE_CHORDS,
            (
                Part(MALLET, BRIDGE, -1, echo=0.35),
                WASH._replace(level=-6),
                Part(SAW_BASS, "1 - - 1 - - . 5", -5, low=36),
                Part(None, groove("kc z z kz r z z z", "kz z z kz r z z z", "k z z k r g s s"), -8),
            ),
        ),
        Section(
            ANSWER_CHORDS,
            (Part(MALLET, ANSWER, 0), Part(PLUCK, ANSWER, -6, second=True), STABS, BASS, BEAT),
        ),
        RISE._replace(parts=(*RISE.parts, ARPEGGIO, Part(BRASS, CLIMB, -7, second=True))),
        PEAK._replace(
            parts=(*PEAK.parts, Part(LEAD, CHORUS, -7, second=True), Part(BELL, CHORUS, -11))
        ),
    ),
    urgent=(
        Part(PLUCK, "8 8 5 8 8 5 8 5 8 8 5 8 8 5 8 5", -3, low=67, length=0.5),
        Part(None, "h h gh h h g h gh h h gh h h g th lh", -5),
    ),
)
