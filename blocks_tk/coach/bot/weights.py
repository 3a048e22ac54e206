"""What the bot values for each aim. `python -m tests.benchmarks.tune` makes the tuned sets."""

from typing import NamedTuple

from blocks_tk.coach.bot.features import Features
from blocks_tk.coach.bot.network import Network
from blocks_tk.model.modes import Aim
from blocks_tk.model.rules import Rules

WHOLE = 256


class Rewards(NamedTuple):
    """The worth of what happens on the way to a stack."""

    line: int = 0
    burn: int = 0  # a clear that is neither a quad nor a spin
    points: int = 0  # for each 100, at the first level
    attack: int = 0
    dug: int = 0
    wasted_t: int = 0  # a T that clears nothing by a spin
    back_to_back: int = 0  # ending the line with the chain alive
    held_t: int = 0
    held_i: int = 0
    on_the_way: int = 0  # the percentage of each stack's worth that counts although play goes on


class Weights(NamedTuple):
    stack: Features
    play: Rewards
    network: Network | None = None  # it adds what the hand-made weights miss
    discount: int = WHOLE  # what is left of a reward that comes one move later

    @property
    def hole(self) -> int:
        """What one sealed hole costs. The review measures losses in these."""
        stack = self.stack
        cost = stack.holes + stack.sealed + stack.hole_rows + stack.buried + stack.lid
        return -cost * (100 + self.play.on_the_way) // 100


# Set by judgement, not tuned: almost any weights survive, and these also say what clean stacking
# is. One well, a T-slot and a stack of middling height cost next to nothing.
CLEAN = Weights(
    Features(
        holes=-220,
        sealed=-80,
        hole_rows=-160,
        buried=-12,
        lid=-14,
        transitions=-4,
        bumps=-14,
        steps=-12,
        cliffs=-10,
        misfits=-10,
        pits=-24,
        shafts=-60,
        ready=4,
        height=-6,
        danger=-10,
        spike=-30,
        slot_0=-90,
        slot_1=-60,
        slot_2=-30,
        slot_3=-30,
    ),
    Rewards(line=10, on_the_way=60),
)
DIG = Weights(
    Features(
        holes=-48,
        sealed=-45,
        hole_rows=-436,
        buried=-12,
        lid=-78,
        transitions=-81,
        bumps=-9,
        steps=-11,
        cliffs=-18,
        misfits=-14,
        pits=-8,
        shafts=-26,
        height=-13,
        danger=-7,
        spike=-9,
        slot_0=-176,
        slot_1=-191,
        slot_2=-238,
        slot_3=-454,
    ),
    Rewards(line=11, dug=293, on_the_way=9),
)
SCORE = Weights(
    Features(
        holes=-103,
        sealed=-80,
        hole_rows=-265,
        buried=-20,
        lid=-10,
        transitions=-17,
        bumps=-8,
        steps=-18,
        cliffs=-5,
        misfits=-20,
        pits=-13,
        shafts=-44,
        ready=43,
        height=-12,
        danger=-13,
        spike=-15,
        slot_0=82,
        slot_1=125,
        slot_2=339,
        slot_3=452,
    ),
    Rewards(
        line=-35,
        burn=-84,
        points=29,
        attack=61,
        wasted_t=-137,
        back_to_back=178,
        held_t=57,
        held_i=21,
        on_the_way=8,
    ),
)
ATTACK = SCORE  # tuning it under garbage gained nothing on unseen seeds
# Tuned, and then made readier to burn rows, which it needs to survive at speed.
QUADS = Weights(
    Features(
        holes=-191,
        sealed=-143,
        hole_rows=-225,
        buried=-27,
        lid=-27,
        transitions=-10,
        bumps=-20,
        steps=-22,
        cliffs=-28,
        misfits=-48,
        pits=-51,
        shafts=-90,
        ready=40,
        right_well=71,
        overdepth=-22,
        height=-19,
        danger=-25,
        spike=-29,
    ),
    Rewards(line=-120, burn=-27, points=114, on_the_way=18),
)


def learned(network: Network) -> Weights:
    """Stacks on the way must cost something, or training teaches it to build to the top."""
    return Weights(SCORE.stack, SCORE.play._replace(on_the_way=10), network, discount=238)


def weights_for(rules: Rules, aim: Aim) -> Weights:
    if aim is Aim.SCORE:
        return SCORE if rules.geometry.spinners else QUADS
    return {Aim.DIG: DIG, Aim.ATTACK: ATTACK}.get(aim, CLEAN)
