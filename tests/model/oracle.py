"""The movement rules written a second time, as plainly as possible, with no code of the model's.

A state is (x, y, turn), where (x, y) is the bottom left corner of the box that turns.
"""

import re
from collections import deque

from tests.model.play import cases

NONE, MINI, FULL = range(3)

PICTURES = {
    "I": "..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#..",
    "O": "##/##",
    "T": ".#./###/... .#./.##/.#. .../###/.#. .#./##./.#.",
    "S": ".##/##./... .#./.##/..# .../.##/##. #../##./.#.",
    "Z": "##./.##/... ..#/.##/.#. .../##./.## .#./##./#..",
    "J": "#../###/... .##/.#./.#. .../###/..# .#./.#./##.",
    "L": "..#/###/... .#./.#./.## .../###/#.. ##./.#./.#.",
}
# From and to, the tests for J L S T Z, and those for I.
KICK_TABLE = """
0R | (-1,0) (-1,+1) (0,-2) (-1,-2)       | (-2,0) (+1,0) (-2,-1) (+1,+2)
R0 | (+1,0) (+1,-1) (0,+2) (+1,+2)       | (+2,0) (-1,0) (+2,+1) (-1,-2)
R2 | (+1,0) (+1,-1) (0,+2) (+1,+2)       | (-1,0) (+2,0) (-1,+2) (+2,-1)
2R | (-1,0) (-1,+1) (0,-2) (-1,-2)       | (+1,0) (-2,0) (+1,-2) (-2,+1)
2L | (+1,0) (+1,+1) (0,-2) (+1,-2)       | (+2,0) (-1,0) (+2,+1) (-1,-2)
L2 | (-1,0) (-1,-1) (0,+2) (-1,+2)       | (-2,0) (+1,0) (-2,-1) (+1,+2)
L0 | (-1,0) (-1,-1) (0,+2) (-1,+2)       | (+1,0) (-2,0) (+1,-2) (-2,+1)
0L | (+1,0) (+1,+1) (0,-2) (+1,-2)       | (-1,0) (+2,0) (-1,+2) (+2,-1)
02 | (0,+1) (+1,+1) (-1,+1) (+1,0) (-1,0) | (0,+1)
20 | (0,-1) (-1,-1) (+1,-1) (-1,0) (+1,0) | (0,-1)
RL | (+1,0) (+1,+2) (+1,+1) (0,+2) (0,+1) | (+1,0)
LR | (-1,0) (-1,+2) (-1,+1) (0,+2) (0,+1) | (-1,0)
"""
SRS_PLUS_TABLE = """
0R | (+1,0) (-2,0) (-2,-1) (+1,+2)
R0 | (-1,0) (+2,0) (-1,-2) (+2,+1)
R2 | (-1,0) (+2,0) (-1,+2) (+2,-1)
2R | (-2,0) (+1,0) (-2,+1) (+1,-2)
"""


def offsets(text):
    return [(int(x), int(y)) for x, y in re.findall(r"\((.+?),(.+?)\)", text)]


# The I's kicks in SRS+ are the same in a mirror, which swaps R and L.
SRS_PLUS_KICKS = {
    ("I", states.index(turn[0]), states.index(turn[1])): [(way * x, y) for x, y in offsets(tests)]
    for turn, tests in (line.split("|") for line in SRS_PLUS_TABLE.strip().splitlines())
    for way, states in ((1, "0R2L"), (-1, "0L2R"))
}
KICKS = {
    (kind, "0R2L".index(turn[0]), "0R2L".index(turn[1])): offsets(for_i if kind == "I" else rest)
    for turn, rest, for_i in (line.split("|") for line in KICK_TABLE.strip().splitlines())
    for kind in "IJLSTZ"
}


def filled_cells(rows):
    return {(x, y) for y, row in enumerate(rows[::-1]) for x, cell in enumerate(row) if cell != "."}


MODERN_SHAPES = {
    kind: [filled_cells(picture.split("/")) for picture in pictures.split()]
    for kind, pictures in PICTURES.items()
}


class Classic:
    width, height, quarters = 18, 29, (1,)

    def __init__(self, board, kind):
        self.filled, self.kind = filled_cells(board), kind
        self.shapes, self.start = self.piece(kind)

    def piece(self, kind):
        return [filled_cells(matrix) for matrix in cases("classic-shapes")[kind]], (7, 25, 0)

    def tests(self, turn, target):
        return [(0, 0)]

    def spin(self, state, test, quarters):
        return NONE

    def cells(self, state):
        x, y, turn = state
        return frozenset((x + dx, y + dy) for dx, dy in self.shapes[turn])

    def empty(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.filled

    def fits(self, x, y, turn):
        return all(self.empty(x + dx, y + dy) for dx, dy in self.shapes[turn])

    def turned(self, state, quarters):
        """The new state and the number of the test that fitted, from 1."""
        x, y, turn = state
        target = (turn + quarters) % len(self.shapes)
        for test, (dx, dy) in enumerate(self.tests(turn, target), 1):
            if self.fits(x + dx, y + dy, target):
                return (x + dx, y + dy, target), test
        return None

    def search(self, half_turns=False):
        """Each set of resting cells, with the best spin that ends there."""
        found = {}
        seen, frontier = {self.start}, deque([self.start] if self.fits(*self.start) else [])
        while frontier:
            state = x, y, turn = frontier.popleft()
            moves = [(x - 1, y, turn), (x + 1, y, turn), (x, y - 1, turn)]
            moves = [move for move in moves if self.fits(*move)]
            if (x, y - 1, turn) not in moves:
                found.setdefault(self.cells(state), NONE)
            for quarters in self.quarters:
                if (half_turns or quarters != 2) and (turned := self.turned(state, quarters)):
                    to, test = turned
                    moves.append(to)
                    if spin := self.spin(to, test, quarters):
                        found[self.cells(to)] = max(spin, found.get(self.cells(to), NONE))
            for move in moves:
                if move not in seen:
                    seen.add(move)
                    frontier.append(move)
        return found


class Retro(Classic):
    width, height, quarters = 10, 22, (1, 3)

    def piece(self, kind):
        states = (0,) if kind == "O" else (2, 3, 0, 1) if kind in "TJL" else (2, 1)
        return [MODERN_SHAPES[kind][state] for state in states], (3 if kind == "I" else 4, 18, 0)


class Modern(Classic):
    width, height, quarters = 10, 40, (1, 2, 3)

    def __init__(self, board, kind):
        super().__init__(board, kind)
        x, y, _ = self.start
        if self.fits(x, y, 0) and self.fits(x, y - 1, 0):
            self.start = x, y - 1, 0

    def piece(self, kind):
        shapes = MODERN_SHAPES[kind]
        return shapes, (4 if kind == "O" else 3, 20 - min(y for _, y in shapes[0]), 0)

    def tests(self, turn, target):
        return [(0, 0), *KICKS.get((self.kind, turn, target), ())]

    def spin(self, state, test, quarters):
        """What a lock straight after this turn counts as."""
        x, y, turn = state
        if self.kind != "T" or self.fits(x, y - 1, turn):
            return NONE
        clockwise = ((0, 2), (2, 2), (2, 0), (0, 0))
        corners = [not self.empty(x + dx, y + dy) for dx, dy in clockwise]
        if sum(corners) < 3:
            return NONE
        front = corners[turn] and corners[(turn + 1) % 4]
        return FULL if front or self.upgrades(turn, test, quarters) else MINI

    def upgrades(self, turn, test, quarters):
        return test == 5 and quarters != 2


class Custom(Modern):
    """Modern with the rule options."""

    def __init__(
        self, board, kind, width=10, visible=20, srs_plus=False, all_spins=False, lift=False
    ):
        self.width, self.visible, self.height = width, visible, visible + 20
        self.srs_plus, self.all_spins = srs_plus, all_spins
        super().__init__(board, kind)
        x, y, _ = self.start
        if lift:
            self.start = x, next((up for up in range(y, self.height) if self.fits(x, up, 0)), y), 0

    def piece(self, kind):
        shapes = MODERN_SHAPES[kind]
        x = (self.width - {"I": 4, "O": 2}.get(kind, 3)) // 2
        return shapes, (x, self.visible - min(y for _, y in shapes[0]), 0)

    def tests(self, turn, target):
        if self.srs_plus and (self.kind, turn, target) in SRS_PLUS_KICKS:
            return [(0, 0), *SRS_PLUS_KICKS[self.kind, turn, target]]
        return super().tests(turn, target)

    def spin(self, state, test, quarters):
        x, y, turn = state
        around = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        wedged = self.all_spins and not any(self.fits(*place, turn) for place in around)
        return super().spin(state, test, quarters) or (MINI if wedged else NONE)

    def upgrades(self, turn, test, quarters):
        if not self.srs_plus:
            return super().upgrades(turn, test, quarters)
        before = (turn - quarters) % 4
        kick = self.tests(before, turn)[test - 1]
        return quarters != 2 and before in (0, 2) and kick in ((1, -2), (-1, -2))


def random_board(rng, width, height):
    """Ragged, with overhangs and caves, and no full row."""
    density = rng.choice((0.15, 0.3, 0.45, 0.6))
    rows = []
    for _ in range(height):
        gap = rng.randrange(width)
        rows.append("".join(".X"[x != gap and rng.random() < density] for x in range(width)))
    return rows
