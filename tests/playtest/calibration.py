"""Made-up games whose truth is known, and how often the statistics are right about them."""

import numpy as np

from sim.playtest.stats import Sample, balance_of, compare, estimate


def each_game(values):
    return Sample(values * 1.0, np.ones(len(values)))


def landings(rng, games, share=0.5):
    """Those of one game share most of their luck, as they share a pilot and a table."""
    occasions = rng.poisson(3, games)
    return Sample(rng.binomial(occasions, rng.beta(share, 1 - share, games)) * 1.0, occasions * 1.0)


def hits(rng, games, rate):
    strikes = rng.poisson(2, games)
    return Sample(rng.poisson(rate * strikes) * 1.0, strikes * 1.0)


def misses(rng, games, share):
    """A landing is on target, or misses by 2D6 inches."""
    return each_game((rng.random(games) < share) * rng.integers(1, 7, (2, games)).sum(axis=0))


# Each has its unit, its true value, and a way to draw so many games.
KINDS = {
    "wins of 50%": ("share", 0.5, lambda rng, n: each_game(rng.random(n) < 0.5)),
    "wins of 2%": ("share", 0.02, lambda rng, n: each_game(rng.random(n) < 0.02)),
    "half of the landings": ("share", 0.5, landings),
    "5% of the landings": ("share", 0.05, lambda rng, n: landings(rng, n, 0.05)),
    "a count of 3": ("count", 3, lambda rng, n: each_game(rng.poisson(3, n))),
    "a count of 0.02": ("count", 0.02, lambda rng, n: each_game(rng.poisson(0.02, n))),
    "a count in clumps": ("count", 0.2, lambda rng, n: each_game(rng.poisson(2, n) * (rng.random(n) < 0.1))),
    "nearly always 8 turns": ("count", 7.97, lambda rng, n: each_game(8 - (rng.random(n) < 0.03))),
    "0.05 hits a strike": ("count", 0.05, lambda rng, n: hits(rng, n, 0.05)),
    "frequent misses": ("inches", 4.2, lambda rng, n: misses(rng, n, 0.6)),
    "rare misses": ("inches", 0.35, lambda rng, n: misses(rng, n, 0.05)),
}


def coverage(rng, kind, games, runs):
    unit, truth, draw = KINDS[kind]
    found = (estimate(draw(rng, games), unit) for _ in range(runs))
    return np.mean([each.low <= truth <= each.high for each in found if each])


def arms(rng, games, baseline, shared, others, difference=0.0, unit="share"):
    """A measure in two arms, and then others that do not differ. `shared` of the pairs are one game twice.

    A difference in wins turns games at random, the way that has more room. One in a count adds events.
    """
    same = rng.random(games) < shared
    if unit == "share":
        before = rng.random(games) < baseline
        after = np.where(same, before, rng.random(games) < baseline)
        turned = rng.random(games) < difference / max(baseline, 1 - baseline)
        after = np.where(turned, baseline <= 0.5, after)
    else:
        before = rng.poisson(baseline, games)
        after = np.where(same, before, rng.poisson(baseline, games)) + rng.poisson(difference, games)
        turned = after != before
    pairs = [(each_game(before), each_game(after), unit)]
    kinds = list(KINDS.values())
    for index in range(others):
        other_unit, _, draw = kinds[index % len(kinds)]
        a = draw(rng, games)
        pairs.append((a, Sample(*np.where(same & ~turned, a, draw(rng, games))), other_unit))
    return pairs


def false_alarms(rng, runs, games, **case):
    found = (compare(arms(rng, games, **case)) for _ in range(runs))
    return np.mean([any(each and each.real for each in run) for run in found])


def promised_power(rng, runs, games, **case):
    """How often a fresh run finds the difference that another promised. None if most promise nothing."""
    promises = [compare(arms(rng, games, **case))[0].detectable for _ in range(runs)]
    found = [compare(arms(rng, games, difference=each, **case))[0].real for each in promises if each]
    return np.mean(found) if len(found) > runs / 2 else None


def power_of_needed(rng, runs, games, **case):
    """How often the games that a run asks for show the difference that it asks them for."""
    asked = (compare(arms(rng, games, **case))[0] for _ in range(runs))
    return np.mean([compare(arms(rng, it.needed, difference=it.matters, **case))[0].real for it in asked])


def played(rng, games, share, draws=0.0):
    first, second, _ = rng.multinomial(games, [(1 - draws) * share, (1 - draws) * (1 - share), draws])
    return balance_of((int(first), int(second)), games)


def called(rng, runs, games, share, state):
    return np.mean([played(rng, games, share).state == state for _ in range(runs)])


def settled(rng, runs, games, share, draws):
    """How often the games that an unsettled run asks for give a verdict."""
    found = (played(rng, games, share, draws) for _ in range(runs))
    asked = [each.needed for each in found if each and each.needed]
    return np.mean([played(rng, each, share, draws).state != "unknown" for each in asked])
