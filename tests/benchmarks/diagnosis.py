"""How often the diagnosis and the gains are right, on histories drawn from real rounds.

`python -m tests.benchmarks.diagnosis FOLDER NAME` takes that player's matches from the folder.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from blocks_tk.library import matches
from tests.library import histories
from tests.library.libraries import import_files, opened

TRIES = 400


def report(rounds):
    rounds, rng = [each for each in rounds if each.theirs], random.Random(1)
    # One set of rules, so that every round counts towards a gain.
    rounds = [each._replace(game=rounds[0].game) for each in rounds]
    cases = {
        "Steady, and ever told of a gain in 40 rounds": (histories.told_though_steady, 40),
        "The same in 100 rounds": (histories.told_though_steady, 100),
        "The same in 200 rounds": (histories.told_though_steady, 200),
        "Told of 15% more speed by round 40": (histories.told_of_a_step, "speed"),
        "Told of 15% more attack by round 40": (histories.told_of_a_step, "attack"),
        "Two halves of 40 rounds rank the same skill first": (histories.halves_agree, 40),
        "Two halves of the whole history do": (histories.halves_agree, len(rounds)),
        "A skill is named in 40 rounds with shuffled sides": (histories.named_by_chance, 40),
        **{
            f"A gap of 30% in {skill} is named in 80 rounds": (histories.names_a_planted_gap, skill)
            for skill in histories.SCALED
        },
    }
    print(f"{len(rounds)} rounds. {matches.diagnosis_of(rounds).text}")
    for what, (happens, value) in cases.items():
        share = sum(happens(rounds, rng, value) for _ in range(TRIES)) / TRIES
        error = 1.96 * (share * (1 - share) / TRIES) ** 0.5
        print(f"| {what} | {share:.1%} ± {error:.1%} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, opened(Path(folder), sys.argv[2]) as library:
        import_files(library, Path(sys.argv[1]))
        report(matches.usual_rounds(library))
