"""Correct openers, played from real deals. The coach itself knows none of them."""

from itertools import count, islice

from blocks_tk.model.grid import Grid
from blocks_tk.model.position import hold, opening
from tests.benchmarks.selfplay import covers, dellacherie_value, made, moves_from

# One picture for each bag, top row first; then the rows that each T-spin clears, or none for a
# perfect clear.
_DT_ENDING = (2, 3)
OPENERS = {
    "TKI": [
        (["...JJJ..../L..ZZJS.../L...ZZSSOO/LL.IIIISOO"], (2,)),
        (["....LLL.../...ZLSS..J/OOZZSS...J/OOZIIII.JJ"], (2,)),
    ],
    "DT cannon": [
        (
            [
                "........L./.....SLLL./....TSSZZ./OO.TTTSJZZ/OO.IIIIJJJ",
                "..LL....../...L..OO.I/JJ.LSSOO.I/J..SS....I/J........I/........../..........",
            ],
            _DT_ENDING,
        ),
        (
            [
                ".....S.LLL/....TSSLZJ/OO.TTTSZZJ/OO.IIIIZJJ",
                "..LL....../...L...ZOO/JJ.LSSZZOO/J..SS.Z.../J........./........../..........",
            ],
            _DT_ENDING,
        ),
        (
            [
                "........Z./.....SSZZ./....SSLZT./OO.JLLLTTT/OO.JJJIIII",
                "..LL....../...L.ZZ..I/JJ.LSSZZ.I/J..SS....I/J........I/........../..........",
            ],
            _DT_ENDING,
        ),
    ],
    "perfect clear": [
        (["LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT"], ()),
        (["ZZ.....JJJ/TZZ....OOJ/TTSS...OOL/TSS....LLL"], ()),
        (["ILLL....SS/ILOO...SST/IJOO..ZZTT/IJJJ...ZZT"], ()),
    ],
}
_PERFECT_ROWS, _PERFECT_PIECES = 4, 10
_BESIDE_THE_SLOT = 5  # the first column where a piece may wait for the next T


def openers(rules, name, each):
    """The moves of `each` games for each form of the opener."""
    for pictures, spins in OPENERS[name]:
        targets = [cells for picture in pictures for cells in _pieces(rules, picture)]
        games = (_build(rules, opening(rules, seed), targets, spins) for seed in count())
        yield from islice(filter(None, games), each)


def _pieces(rules, picture):
    rows = Grid.parse(rules.geometry, picture.split("/")).rows
    cells = [(kind, (x, y)) for y, row in enumerate(rows) for x, kind in enumerate(row)]
    kinds = sorted(set(picture) - set("./"))
    return [(kind, frozenset(at for other, at in cells if other == kind)) for kind in kinds]


def _events(rules, position):
    for held in (False, True):
        for move in moves_from(rules, hold(rules, position) if held else position):
            yield move._replace(held=held)


def _build(rules, position, targets, spins):
    if not targets:
        return _spin(rules, position, spins) if spins else _clear_all(rules, position)
    for move in _events(rules, position):
        if (target := (move.piece.kind, move.piece.cells)) in targets:
            event = made(rules, position, move)
            left = [other for other in targets if other != target]
            if not event.outcome.rows and (
                rest := _build(rules, event.outcome.position, left, spins)
            ):
                return [event, *rest]
    return None


def _spin(rules, position, spins):
    """Each T-spin as soon as there is a T; other pieces wait beside the slot."""
    events = []
    for rows in spins:
        while True:
            options = {move: made(rules, position, move) for move in _events(rules, position)}
            clears = [e for move, e in options.items() if move.spin and len(e.outcome.rows) == rows]
            waiting = [
                move
                for move in options
                if move.piece.x >= _BESIDE_THE_SLOT and not covers(rules, position, move)
            ]
            if not clears and (not waiting or any(move.piece.kind == "T" for move in options)):
                return None
            best = max(waiting, key=lambda m: dellacherie_value(rules, position, m), default=None)
            events.append(clears[0] if clears else options[best])
            position = events[-1].outcome.position
            if clears:
                break
    return events


def _clear_all(rules, position):
    if position.tally.pieces == _PERFECT_PIECES:
        return None
    for move in _events(rules, position):
        if move.piece.y + move.piece.shape.height <= _PERFECT_ROWS - position.tally.lines:
            event = made(rules, position, move)
            if event.outcome.clear.perfect:
                return [event]
            if rest := _clear_all(rules, event.outcome.position):
                return [event, *rest]
    return None
