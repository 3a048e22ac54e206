"""A lazy swing in F major, for mallets, flute and electric piano."""

from scripts.sounds.score import Part, Piece, Section, groove
from scripts.sounds.voices import BELL, FLUTE, KEYS, MALLET, PAD, PLUCK, ROUND_BASS

_OPENING = """A4 C5 F5 - - E5 C5 - | E5 - - - . C5 A4 C5 | D5 F5 A5 - - G5 F5 - |
    G5 - - - . . E5 G5 |"""
ASK_CHORDS = "Fmaj7 | Am7 | Bbmaj7 | C | Dm7 | Am7 | Gm7 | Csus C"
ASK = f"""{_OPENING} A5 - F5 D5 - E5 F5 - | E5 - C5 A4 - - . C5 | D5 - Bb4 D5 - F5 - D5 |
    C5 - - - - - . ."""
ANSWER_CHORDS = "Fmaj7 | Am7 | Bbmaj7 | C | Dm7 | Bbmaj7 | Gm7 C7 | F"
ANSWER = f"""{_OPENING} A5 - F5 D5 - F5 A5 - | C6 - A5 F5 - - . D5 | G5 - F5 D5 E5 - G5 - |
    F5 - - - - - . ."""
SONG_CHORDS = "Bbmaj7 | C | Am7 | Dm7 | Gm7 | Am7 | Bbmaj7 | Csus C"
SONG = """. D5 F5 G5 A5 - - - | G5 - E5 - C5 - - - | . C5 E5 F5 G5 - - - | F5 - D5 - A4 - - - |
    . Bb4 D5 F5 Bb5 - A5 G5 | A5 - - E5 G5 - - - | F5 - - D5 F5 - A5 - | G5 - - - - - . ."""
BRIDGE_CHORDS = "Dm7 | G7 | Dm7 | G7 | Bbmaj7 | Bbm6 | Am7 Dm7 | Gm7 C7"
BRIDGE = """A4 - - - . D5 E5 F5 | D5 - B4 - - - . . | A4 - - - . D5 F5 A5 | G5 - D5 - - - . . |
    F5 - - - . D5 F5 A5 | G5 - - F5 Db5 - - - | C5 - E5 - F5 - D5 - | Bb4 - D5 - E5 - G4 -"""

BASS = Part(ROUND_BASS, "1 - - 1 5 - . 5 | 1 - - 5 8 - 5 -", -4, low=36)
WALK = Part(ROUND_BASS, "1 3 5 3 | 1 5 8 5", -4, low=36)
COMP = Part(KEYS, "x - - x - - . . | x - . x - - x .", -6)
RIPPLE = Part(PLUCK, "a c b d c e d b", -10, low=57, echo=0.25)
WASH = Part(PAD, "x x", -10, length=1)
BRUSHES = Part(
    None, groove("kz z rz z z kz rz z", "kz z rz z z kz rz z", "kz z rz z kz r rz r"), -8
)
BEAT = Part(None, groove("ko h s h kh kh s h", "kh h s h kh kh s hg", "kh h s h t t l l"), -7)

PIECE = Piece(
    tempo=96,
    swing=0.1,
    sections=(
        Section(ASK_CHORDS, (Part(MALLET, ASK, 0), COMP, BASS, BRUSHES)),
        Section(ANSWER_CHORDS, (Part(MALLET, ANSWER, 0), COMP, RIPPLE, BASS, BRUSHES)),
        Section(SONG_CHORDS, (Part(FLUTE, SONG, -1), WASH, RIPPLE, WALK, BEAT)),
        Section(
            BRIDGE_CHORDS,
            (
                Part(KEYS, BRIDGE, -1),
                WASH._replace(level=-7),
                Part(ROUND_BASS, "1 - - 1 1 - - .", -4, low=36),
                Part(None, "kz z z z rz z z z", -10),
            ),
        ),
        Section(
            SONG_CHORDS,
            (Part(MALLET, SONG, -1), Part(FLUTE, SONG, -6, second=True), COMP, WALK, BRUSHES),
        ),
        Section(
            ANSWER_CHORDS,
            (Part(FLUTE, ANSWER, -1), Part(BELL, ANSWER, -11, shift=12), COMP, WASH, BASS, BEAT),
        ),
    ),
    urgent=(
        Part(PLUCK, "8 1 5 1 8 1 5 1 8 1 5 1 8 5 8 5", -3, low=60, length=0.6),
        Part(None, "kh h h h sh h h h kh h kh h sh h g g", -3),
    ),
)
