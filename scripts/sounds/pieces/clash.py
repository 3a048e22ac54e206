"""A fight in D minor, with brass over a galloping bass. The chord a semitone up is the threat."""

from scripts.sounds.score import Part, Piece, Section, groove
from scripts.sounds.voices import BELL, BRASS, LEAD, PAD, PLUCK, SAW_BASS

_OPENING = """D5 . D5 A4 . D5 E5 F5 | - - E5 D5 A5 - - . | Bb5 . Bb5 F5 . D5 F5 G5 |
    - - E5 C5 E5 - - . |"""
ASK_CHORDS = "Dm | Dm | Bb | C | Dm | Dm | Eb | A7"
ASK = f"""{_OPENING} D5 . D5 A4 . D5 F5 A5 | - - G5 F5 D5 - - . | Eb5 - G5 - Bb5 - A5 G5 |
    A5 - - E5 C#5 - - ."""
ANSWER_CHORDS = "Dm | Dm | Bb | C | Gm | Bb | A7 | Dm"
ANSWER = f"""{_OPENING} G5 . G5 D5 . G5 A5 Bb5 | - - A5 G5 F5 - D5 - | E5 - G5 - F5 E5 C#5 - |
    D5 - - - - - . ."""
ANTHEM_CHORDS = "Gm | Dm | Bb | F | Gm | Dm | Edim | A7"
ANTHEM = """Bb5 - - - - - A5 G5 | A5 - - F5 - - D5 - | F5 - - - - - G5 A5 | C6 - - A5 - - F5 - |
    D6 - - - - - C6 Bb5 | A5 - - F5 - - A5 - | G5 - - Bb5 - - G5 E5 | A5 - - - C#5 - E5 -"""
STALK_CHORDS = "Dm | Eb | Dm | Eb | Gm | Ab | Gm | A7"
STALK = """D5 . D5 A4 . . . . | Bb4 - - - G4 - . . | D5 . D5 A4 . . F5 . | Eb5 - - - Bb4 - . . |
    G5 . G5 D5 . . . . | Eb5 - - - C5 - . . | G5 . G5 D5 . . Bb5 . | A5 - - - E5 - . ."""
CHASE_CHORDS = "Bb | C | Dm | Dm | Bb | C | Asus | A7"
CHASE = """D5 F5 Bb5 F5 D5 F5 G5 F5 | E5 G5 C6 G5 E5 G5 A5 G5 | A5 - - F5 - - D5 E5 |
    F5 - E5 - D5 - A4 - | D5 F5 Bb5 F5 D5 F5 Bb5 C6 | - - G5 - E5 - G5 - | A5 - - E5 - - D5 - |
    C#5 - - - E5 - - - A4 B4 C#5 D5 E5 F5 G5 E5"""

GALLOP = Part(SAW_BASS, "1 - 1 1 1 - 1 1 8 - 1 1 5 - 1 1", -3, low=36, length=0.7)
PUSH = Part(SAW_BASS, "1 1 8 1 1 8 1 5", -3, low=36, length=0.75)
HITS = Part(BRASS, "x . . x . . x . | . . x . . x . .", -7, low=53, length=0.7)
TICKING = Part(PLUCK, "d a b d a b d a e a b e a b d c", -9, low=57)
WASH = Part(PAD, "x", -8, length=1)
BEAT = Part(
    None,
    groove(
        "kc . h . s . h k h . kh . s . h .",
        "kh . h . s . h k h g kh . s . h g",
        "kh . h . s . h k s s t t l l s s",
    ),
    -3,
)
CHARGE = Part(None, groove("kc h s kh k h s o", "kh h s kh kh h s o", "kh h s k t t l l"), -3)
TOMS = Part(None, groove("kc . h l h . t h", "kl . h l h . t h", "kl . l l t t s s"), -5)

PIECE = Piece(
    tempo=141,
    sections=(
        Section(ASK_CHORDS, (Part(BRASS, ASK, 0, length=0.8), WASH, GALLOP, BEAT)),
        Section(ANSWER_CHORDS, (Part(BRASS, ANSWER, 0, length=0.8), HITS, TICKING, GALLOP, BEAT)),
        Section(ANTHEM_CHORDS, (Part(LEAD, ANTHEM, 0), WASH, TICKING, PUSH, CHARGE)),
        Section(
            STALK_CHORDS,
            (
                Part(BELL, STALK, -2, echo=0.4),
                WASH._replace(level=-6),
                Part(SAW_BASS, "1 . . 1 . . 1 .", -4, low=36),
                TOMS,
            ),
        ),
        Section(STALK_CHORDS, (Part(BRASS, STALK, -1, shift=-12), TICKING, WASH, GALLOP, TOMS)),
        Section(CHASE_CHORDS, (Part(LEAD, CHASE, 0, length=0.8), HITS, PUSH, CHARGE)),
        Section(
            ANSWER_CHORDS,
            (Part(BRASS, ANSWER, -1), Part(BRASS, ANSWER, -6, second=True), WASH, GALLOP, BEAT),
        ),
        Section(
            ANTHEM_CHORDS,
            (Part(LEAD, ANTHEM, -1), Part(BRASS, ANTHEM, -5, shift=-12), TICKING, PUSH, CHARGE),
        ),
    ),
    urgent=(
        Part(PLUCK, "8 5 8 5 8 5 8 5 8 5 8 5 8 5 8 5", -3, low=67, length=0.5),
        Part(None, "lh h h lh h h lh h th h h th h g g g", -4),
    ),
)
