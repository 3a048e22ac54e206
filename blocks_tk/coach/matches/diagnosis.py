"""Why a player loses: the skill in which they most surely trail their opponents of the same rounds.

Counts of faults differ too little between players to say that, and so does the cause of a top-out.
"""

from collections.abc import Iterator, Sequence
from math import ceil, exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from blocks_tk.coach.matches.statistics import STATISTICS, Counts, Statistic, before_digging, dug_by
from blocks_tk.i18n import N_, NOTHING, Message, joined
from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.grid import EMPTY
from blocks_tk.model.record import GameRecord
from blocks_tk.model.scoring import QUAD

FEWEST_ROUNDS = 5

_LEAST_GAP = -log(0.9)
_RISK, _RISK_OF_DEFENCE = 0.05 / 3, 0.01  # of naming a skill by chance
_USUALLY_MORE = 10  # rounds
_BRISK_MS, _AWAY_MS = 500, 8000  # Neither a shorter nor a longer stop is a hesitation.
_SAFE_HEIGHT = 10


class MatchSkill(NamedTuple):
    name: str
    statistic: str
    evidence: str
    caption: str  # of an example, with its `amount`
    theme: str  # of the puzzles that train it


SKILLS = {
    "speed": MatchSkill(
        N_("Speed"),
        "pps",
        N_("You place {own} pieces a second, and these opponents {theirs}."),
        N_("{amount} ms on a low stack"),
        "stacking",
    ),
    "attack": MatchSkill(
        N_("Attack"),
        "app",
        N_("You send {own} rows a piece, and these opponents {theirs}."),
        N_("Rows spent on a plain clear: {amount}"),
        "t-spin",
    ),
    "digging": MatchSkill(
        N_("Digging"),
        "dig_rate",
        N_("With garbage on the field you clear {own} rows of it a piece, and they {theirs}."),
        N_("The hole stayed shut for {amount} pieces"),
        "digging",
    ),
    "defence": MatchSkill(
        N_("Defence"),
        "cancel_rate",
        N_("You cancel {own} of the garbage that comes, and these opponents {theirs}."),
        N_("{amount} rows rose uncancelled"),
        "surviving",
    ),
}


class Gap(NamedTuple):
    """How far a player trails in one skill."""

    skill: str
    own: float
    theirs: float
    error: float  # the standard error of `size`
    rounds: int
    is_moot: bool = False  # Whoever gets less garbage digs less a piece, but no less of it.

    @property
    def size(self) -> float:
        return log(self.theirs / self.own)

    @property
    def certainty(self) -> float:
        return self.size / self.error

    @property
    def stands_out(self) -> bool:
        return self.size > _LEAST_GAP and self.certainty > self._limit and not self.is_moot

    @property
    def is_a_lead(self) -> bool:
        return -self.size > _LEAST_GAP and -self.certainty > self._limit

    @property
    def rounds_needed(self) -> int:
        """About how many more would prove the gap, or rule one out if it is too small to count."""
        margin = self.size if self.size > _LEAST_GAP else _LEAST_GAP - min(self.size, 0)
        total = self.rounds * (self._limit * self.error / margin) ** 2
        return 5 * max(ceil((total - self.rounds) / 5), 0)

    @property
    def evidence(self) -> Message:
        written = STATISTICS[SKILLS[self.skill].statistic].written
        text = N_("{figures} That is {share:.0%} less, over {rounds} rounds.")
        own, theirs = written(self.own), written(self.theirs)
        figures = Message(SKILLS[self.skill].evidence, own=own, theirs=theirs)
        return Message(text, figures=figures, share=1 - exp(-self.size), rounds=self.rounds)

    @property
    def _limit(self) -> float:
        """Student's one-sided t, by the first terms of its series."""
        z = -NormalDist().inv_cdf(_RISK_OF_DEFENCE if self.skill == "defence" else _RISK)
        freedom = self.rounds - 1
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


class Diagnosis(NamedTuple):
    rounds: int
    gaps: Sequence[Gap]  # the surest first
    loses_most: bool = False  # over two thirds of the rounds

    @classmethod
    def of(cls, rounds: Sequence[tuple[Counts, Counts]]) -> "Diagnosis":
        """From the player's counts and the opponent's in each round.

        Whoever attacks less also cancels less, so defence comes last.
        """
        found = (_gap(skill, STATISTICS[SKILLS[skill].statistic], rounds) for skill in SKILLS)
        known = filter(None, found) if len(rounds) >= FEWEST_ROUNDS else ()
        gaps = sorted(known, key=lambda g: (g.skill == "defence", g.is_moot, -g.certainty))
        return cls(len(rounds), gaps)

    @property
    def weaknesses(self) -> list[Gap]:
        """The gaps that stand out. Defence counts only where nothing else explains it."""
        sure = [gap for gap in self.gaps if gap.stands_out]
        return [gap for gap in sure if gap.skill != "defence"] or sure

    @property
    def skill(self) -> str:
        """The one to train, or "" if none stands out."""
        return next((gap.skill for gap in self.weaknesses), "")

    @property
    def tops_out(self) -> bool:
        """Whoever loses most rounds while trailing in nothing reaches the top unaided."""
        return self.loses_most and bool(self.gaps) and all(gap.size <= 0 for gap in self.gaps)

    @property
    def text(self) -> Message:
        if self.tops_out:
            return Message(
                "You trail in no skill, but lose most rounds. Slow down, and keep the stack flat."
            )
        if not self.gaps:
            text = N_("A diagnosis needs about {count} more rounds of matches.")
            return Message(text, count=max(FEWEST_ROUNDS - self.rounds, 0) + _USUALLY_MORE)
        ahead = [Message(SKILLS[gap.skill].name) for gap in self.gaps if gap.is_a_lead][-1:]
        leads = (Message("Your strength: {skill}.", skill=skill) for skill in ahead)
        if weak := self.weaknesses:
            return joined(weak[0].evidence, *leads)
        doubts = [gap for gap in self.gaps if gap.size > _LEAST_GAP and not gap.is_moot]
        gap = doubts[0] if doubts else self.gaps[0]
        text = N_("Over {rounds} rounds, no weakness stands out against these opponents.")
        if doubts:
            text = N_("{skill} may be your weakest, but {rounds} rounds do not prove it.")
        found = Message(text, rounds=self.rounds, skill=Message(SKILLS[gap.skill].name))
        more = Message("About {count} more rounds would make sure.", count=gap.rounds_needed)
        return joined(found, more if gap.rounds_needed else NOTHING, *leads)


def _gap(skill: str, statistic: Statistic, rounds: Sequence[tuple[Counts, Counts]]) -> Gap | None:
    columns = [[pair[side][name] for pair in rounds] for side in (0, 1) for name in statistic[1:3]]
    totals = list(map(sum, columns))
    if not (totals[1] and totals[2]):
        return None
    totals = [max(total, 1) for total in totals]  # A player may never have attacked at all.
    shares = ([n / total for n in column] for column, total in zip(columns, totals, strict=True))
    # The delta method: each round moves the log of the ratio by the sum of its signed shares.
    spread = sum((a - b - c + d) ** 2 for a, b, c, d in zip(*shares, strict=True))
    own, theirs = (statistic.scale * totals[n] / totals[n + 1] for n in (0, 2))
    error = sqrt(spread * len(rounds) / (len(rounds) - 1))
    risen = [sum(pair[n]["incoming"] - pair[n]["cancelled"] for pair in rounds) for n in (0, 1)]
    is_moot = skill == "digging" and totals[0] * risen[1] > totals[2] * risen[0]
    return Gap(skill, own, theirs, max(error, 1e-6), len(rounds), is_moot)


class Example(NamedTuple):
    """A move that shows a weakness."""

    amount: int
    move: int  # its index in the round
    picture: str  # the rows top-down with slashes between, and the move in small letters


def examples_in(record: GameRecord) -> dict[str, Example]:
    """For each skill, the plainest example in one round."""
    geometry = record.rules.geometry
    found = {skill: (amount, n) for amount, n, skill in sorted(_examples(geometry, record.moves))}
    return {
        skill: Example(amount, index, _picture(geometry, record.moves[index]))
        for skill, (amount, index) in sorted(found.items())
    }


def _examples(geometry: Geometry, moves: Sequence[Locked]) -> Iterator[tuple[int, int, str]]:
    for index, move in enumerate(moves):
        grid, clear, ms = move.before.grid, move.outcome.clear, move.ms - moves[index - 1].ms
        is_calm = len(grid.rows) + move.before.garbage.rows <= _SAFE_HEIGHT
        if (
            index
            and is_calm
            and _BRISK_MS < ms < _AWAY_MS
            and not (clear.spin or move.outcome.risen)
        ):
            yield ms, index, "speed"
        is_plain = 0 < clear.lines < QUAD and not (clear.spin or clear.combo or clear.perfect)
        goes_on = any(later.outcome.rows for later in moves[index + 1 : index + 2])
        if is_plain and is_calm and not (goes_on or dug_by(move)):
            yield clear.lines, index, "attack"
        if (top := grid.grey_rows.bit_length() - 1) >= 0 and not clear.lines:
            hole = 1 << top * geometry.stride + max(grid.rows[top].find(EMPTY), 0)
            if hole & geometry.shaded(geometry.mask(move.piece)) & ~geometry.shaded(grid.bits):
                shut = before_digging(moves[index:])
                yield from [(shut, index, "digging")] * (shut > 1)
        if move.outcome.risen > 1:
            yield move.outcome.risen, index, "defence"


def _picture(geometry: Geometry, move: Locked) -> str:
    piece = move.piece._replace(kind=move.piece.kind.lower())
    return "/".join(move.before.grid.filled(geometry, piece).board())
