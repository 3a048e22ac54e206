"""A skipping tune in G major, for the pulse waves and noise of an old console."""

from scripts.sounds.score import Part, Piece, Section, groove
from scripts.sounds.voices import BLIP, CHIP_BASS, PULSE, SQUARE

_OPENING = """D5 G5 B5 G5 A5 - G5 . | F#5 - D5 . B4 D5 F#5 . | E5 G5 C6 G5 A5 - G5 . |
    B5 - G5 . D5 - . . |"""
ASK_CHORDS = "G | Bm | C | G | Am | D | G Em | A7 D"
ASK = f"""{_OPENING} C5 E5 A5 E5 G5 - E5 . | F#5 - A5 . D5 E5 F#5 . | G5 . B5 . G5 . E5 . |
    C#5 E5 A5 G5 F#5 - . ."""
ANSWER_CHORDS = "G | Bm | C | G | C | Cm | G D | G"
ANSWER = f"""{_OPENING} E5 G5 C6 G5 E5 - G5 . | Eb5 - G5 . C6 - Eb5 . | D5 G5 B5 . A5 . F#5 . |
    G5 - D5 . G4 - . ."""
QUEST_CHORDS = "Em | C | D | G | Em | C | F | D"
QUEST = """B4 - - E5 - F#5 G5 - | E5 - - - . C5 E5 G5 | A5 - - F#5 - E5 D5 - | B4 - - - . G4 B4 D5 |
    E5 - - G5 - A5 B5 - | C6 - - - . G5 E5 G5 | A5 - - F5 - G5 A5 - | F#5 - - - D5 - . ."""
CAVE_CHORDS = "Ebmaj7 | F | Gm | Gm | Ebmaj7 | F | Dsus | D"
CAVE = """G4 Bb4 D5 - | C5 - A4 . | G4 Bb4 D5 G5 | - - . . | G5 Eb5 Bb4 D5 | C5 - F5 - |
    G5 - A5 - | F#5 - - ."""
DASH_CHORDS = "C | D | Bm | Em | Am | Bm | C | D"
DASH = """C5 D5 E5 G5 C6 - G5 - E5 - G5 - C6 - . . | A5 - F#5 D5 - F#5 A5 . |
    B4 C5 D5 F#5 B5 - F#5 - D5 - F#5 - B5 - . . | G5 - E5 B4 - E5 G5 . |
    A4 B4 C5 E5 A5 - E5 - C5 - E5 - A5 - . . | B5 - F#5 D5 - F#5 B5 . | C6 . G5 . E5 . G5 . |
    A5 - - - . . A5 G5 F#5 E5 D5 C5 B4 - A4 -"""

BOUNCE = Part(CHIP_BASS, "1 . 8 . 5 . 8 5", -4, low=40, length=0.9)
RUN = Part(CHIP_BASS, "1 1 8 1 5 1 8 5", -4, low=40, length=0.7)
CHOPS = Part(BLIP, ". x . x . x . x", -8, low=57, length=0.5)
SHIMMER = Part(BLIP, "a b c d a b c d a b c d e d c b", -9, low=57)
BEAT = Part(
    None, groove("ko h n h k kh n h", "k h n h k kh n h", "k . h . n . h . k . n n n . n n"), -6
)
MARCH = Part(
    None,
    groove(
        "ko . h h n . h k h . k h n . h h",
        "k . h h n . h k h . k h n . h h",
        "k . h h n . h k t t l l n n n n",
    ),
    -5,
)

PIECE = Piece(
    tempo=136,
    sections=(
        Section(ASK_CHORDS, (Part(PULSE, ASK, 0, length=0.8), CHOPS, BOUNCE, BEAT)),
        Section(
            ANSWER_CHORDS,
            (Part(PULSE, ANSWER, 0), Part(SQUARE, ANSWER, -7, second=True), CHOPS, BOUNCE, BEAT),
        ),
        Section(QUEST_CHORDS, (Part(SQUARE, QUEST, 0, echo=0.2), SHIMMER, RUN, MARCH)),
        Section(DASH_CHORDS, (Part(PULSE, DASH, 0, length=0.8), CHOPS, RUN, MARCH)),
        Section(
            CAVE_CHORDS,
            (
                Part(SQUARE, CAVE, -2, echo=0.35),
                SHIMMER._replace(level=-7),
                Part(CHIP_BASS, "1 - - 1 - - 5 .", -4, low=39),
                Part(None, groove("ko . h . n . h .", "k . h . n . h .", "k . h k n n n n"), -9),
            ),
        ),
        Section(ASK_CHORDS, (Part(SQUARE, ASK, 0, length=0.55, echo=0.2), SHIMMER, BOUNCE, BEAT)),
        Section(
            QUEST_CHORDS,
            (Part(PULSE, QUEST, 0), Part(PULSE, QUEST, -6, second=True), CHOPS, RUN, MARCH),
        ),
        Section(
            ANSWER_CHORDS,
            (Part(PULSE, ANSWER, 0), Part(SQUARE, ANSWER, -6, shift=-12), SHIMMER, RUN, MARCH),
        ),
    ),
    urgent=(
        Part(BLIP, "8 5 8 5 8 5 8 5 8 5 8 5 8 5 8 5", -4, low=67, length=0.6),
        Part(None, "kh h h h kh h o h kh h h h kh h n n", -6),
    ),
)
