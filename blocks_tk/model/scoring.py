"""What a lock is worth, in points and in rows sent."""

from typing import NamedTuple, TypeVar

from blocks_tk.model.pieces import Spin

QUAD = 4

Table = tuple[int, ...]
_T = TypeVar("_T")


class Clear(NamedTuple):
    lines: int = 0
    spin: Spin = Spin.NONE
    perfect: bool = False
    combo: int = 0  # how many clears came directly before this one
    back_to_back: bool = False
    points: int = 0
    attack: int = 0


class Chain(NamedTuple):
    """What earlier locks carry into the next."""

    combo: int = 0  # the combo that a clear would have now
    back_to_back: bool = False  # whether the last clear was a quad or a spin


NO_CLEAR, NO_CHAIN = Clear(), Chain()


class Scoring(NamedTuple):
    """Tables go by lines cleared, or by combo. The last entry stands for all beyond it."""

    points: tuple[Table, ...]  # one table for each `Spin`
    perfect_points: Table = (0,)
    combo_points: int = 0
    back_to_back_percent: int = 100
    level_offset: int = 0  # points are multiplied by the level plus this
    level_after_clear: bool = False
    soft_drop_points: int = 0
    unbroken_drop: bool = False  # only the soft drop that ends in the lock scores
    hard_drop_points: int = 0
    attack: tuple[Table, ...] = ((0,),)
    combo_attack: Table = (0,)
    back_to_back_attack: int = 0
    perfect_attack: int = 0

    def judge(
        self, chain: Chain, level: int, lines: int, spin: Spin, perfect: bool
    ) -> tuple[Clear, Chain]:
        if not lines and not spin:
            return NO_CLEAR, Chain(0, chain.back_to_back) if chain.combo else chain
        factor = level + self.level_offset
        points = _entry(_entry(self.points, spin), lines)
        if not lines:
            return Clear(spin=spin, points=points * factor), Chain(0, chain.back_to_back)
        difficult = self.back_to_back_percent > 100 and (lines >= QUAD or bool(spin))
        back_to_back = difficult and chain.back_to_back
        attack = _entry(_entry(self.attack, spin), lines) + _entry(self.combo_attack, chain.combo)
        if back_to_back:
            points = points * self.back_to_back_percent // 100
            attack += self.back_to_back_attack
        points += self.combo_points * chain.combo
        if perfect:
            points += _entry(self.perfect_points, lines)
            attack = self.perfect_attack
        clear = Clear(lines, spin, perfect, chain.combo, back_to_back, points * factor, attack)
        return clear, Chain(chain.combo + 1 if self.combo_points else 0, difficult)


def _entry(table: tuple[_T, ...], index: int) -> _T:
    return table[index] if index < len(table) else table[-1]
