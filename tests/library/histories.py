"""Histories made by drawing from one player's rounds, and what the coach says of them."""

from blocks_tk.library import matches

SCALED = {"speed": ("ms", "usual ms"), "attack": ("attack",), "digging": ("dug",)}


def scaled(round, skill, factor):
    """The round of a player who is `factor` times as good at that skill."""
    factor = 1 / factor if skill == "speed" else factor
    return round._replace(own=round.own | {n: round.own[n] * factor for n in SCALED[skill]})


def shuffled(rounds, rng):
    """With the sides swapped at random, so that no gap is left."""
    return [r._replace(own=r.theirs, theirs=r.own) if rng.random() < 0.5 else r for r in rounds]


def gains_ever_told(rounds):
    """To a player who looks after every round."""
    return {name for count in range(len(rounds)) for name in matches.gains(rounds[: count + 1])}


def told_though_steady(rounds, rng, length):
    return bool(gains_ever_told(rng.choices(rounds, k=length)))


def told_of_a_step(rounds, rng, skill):
    """The skill rises by 15% after 20 rounds, and 20 more are played."""
    later = [scaled(each, skill, 1.15) for each in rng.choices(rounds, k=20)]
    return skill in gains_ever_told(rng.choices(rounds, k=20) + later)


def halves_agree(rounds, rng, length):
    drawn = rng.sample(rounds, length)
    first, second = (matches.diagnosis_of(drawn[half::2]).gaps[0].skill for half in (0, 1))
    return first == second


def named_by_chance(rounds, rng, length):
    return bool(matches.diagnosis_of(shuffled(rng.sample(rounds, length), rng)).skill)


def names_a_planted_gap(rounds, rng, skill):
    history = [scaled(each, skill, 0.7) for each in shuffled(rng.choices(rounds, k=80), rng)]
    return matches.diagnosis_of(history).skill == skill
