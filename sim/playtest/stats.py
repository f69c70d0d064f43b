"""Intervals and paired comparisons. The game is the unit: landings within one are not independent.

scipy is slow to import, so each function that needs it imports it.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from sim.playtest.matchup import Unit
from sim.table.shapes import Floats

ALARMS = 0.05  # the share of runs with no true difference in which any measure is said to differ
Z = 1.959964  # standard errors that hold 95%
POWER = 0.841621  # and those more that make a true difference show four times in five
SHUFFLES = 2000
AT_A_TIME = 250  # games to shuffle, which keeps the memory flat
# What one thing that has not yet been seen would add to a total: an event, or a miss by a foot.
UNSEEN: dict[Unit, float] = {"share": 1, "count": 1, "inches": 12}
RARE = 3.5  # with fewer events than this, Wilson's interval stops too far from 0
MATTERS = 0.1  # a difference worth seeing: ten points of a share, or a tenth of a mean
EVEN = (0.4, 0.6)
FEWEST_DECIDED = 6  # a fair coin falls one way five times running more often than one run in twenty
# An interval from this many decided games is too short to hold both 50% and either end of EVEN.
SETTLES = ceil((Z / (EVEN[1] - 0.5)) ** 2)


class Sample(NamedTuple):
    """A measure's totals and occasions, game by game."""

    totals: Floats
    occasions: Floats


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    occasions: int


class Difference(NamedTuple):
    before: float
    after: float
    luck: float  # how far luck alone may part the two
    detectable: float | None  # the least true difference that would show four times in five, if any would
    matters: float  # a difference that is worth seeing
    needed: int  # the games in each arm that would show that one four times in five

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def real(self) -> bool:
        return abs(self.change) > self.luck + 1e-9

    @property
    def lucks(self) -> float:
        """The change, as a multiple of what luck may do."""
        return self.change / self.luck if self.luck > 1e-9 else 0

    @property
    def clearness(self) -> tuple[float, float]:
        """To sort by. Of one side's gain and the other's equal loss, the gain is the clearer."""
        return round(abs(self.lucks), 6), self.change

    @property
    def too_few(self) -> bool:
        """Whether a difference worth seeing could well have been missed."""
        return not self.real and (self.detectable is None or self.detectable > self.matters)


class Balance(NamedTuple):
    state: Literal["even", "edge", "unknown"]
    side: int  # that won more
    share: Estimate  # its share of the decided games
    needed: int | None  # the games that would settle it, if it is unknown


def estimate(sample: Sample, unit: Unit) -> Estimate | None:
    """The mean, with its 95% interval; None if there was no occasion for it."""
    played = sample.occasions > 0
    if not played.any():
        return None
    many = float(sample.occasions.sum())
    value = float(sample.totals.sum()) / many
    occasions = sample.occasions[played]
    errors = sample.totals[played] - value * occasions
    if unit == "share":
        low, high = _share_interval(value, errors, occasions)
    else:
        low, high = _mean_interval(value, errors, occasions, UNSEEN[unit])
    return Estimate(value, low, high, round(many))


@cache
def _doubt(games: int) -> float:
    """By how much to raise a variance that is itself judged from so few games: Student's allowance."""
    from scipy.special import stdtrit

    free = max(1, games - 1)
    return float(stdtrit(free, 1 - ALARMS / 2) / Z) ** 2 * games / free


def _share_interval(share: float, errors: Floats, occasions: Floats) -> tuple[float, float]:
    """Wilson's, on as many independent occasions as these are worth."""
    many = float(occasions.sum())
    variance = _doubt(len(errors)) * float(errors @ errors) / many**2
    trials = many**2 / float(occasions @ occasions)  # if all of a game's occasions went the same way
    if variance > 1e-15:
        trials = max(trials, min(many, share * (1 - share) / variance))
    return _least_share(share, trials), 1 - _least_share(1 - share, trials)


def _least_share(share: float, trials: float) -> float:
    if share < 1e-12:
        return 0
    middle = share + Z**2 / 2 / trials
    spread = Z * sqrt(max(0, share * (1 - share)) / trials + (Z / trials) ** 2 / 4)
    low = (middle - spread) / (1 + Z**2 / trials)
    if share * trials < RARE:  # Brown, Cai and DasGupta's correction
        return min(low, _gamma(ALARMS, share, share / trials))
    return low


def _mean_interval(mean: float, errors: Floats, occasions: Floats, unseen: float) -> tuple[float, float]:
    """Each end allows for one more game, at least `unseen` out and as far as any so far.

    The ends are a gamma distribution's, which leans as a rare count does (after Fay and Feuer).
    """
    typical = float(occasions.mean())
    many = float(occasions.sum()) + typical
    squares = _doubt(len(errors)) * float(errors @ errors)
    # Counts have long upper tails, so the highest game so far is seldom the highest there is.
    above = max(float(errors.max()), 0) + unseen
    below = min(max(-float(errors.min()), unseen), mean * typical)
    low = _gamma(ALARMS / 2, mean - below / many, (squares + below**2) / many**2) if mean > 0 else 0
    high = _gamma(1 - ALARMS / 2, mean + above / many, (squares + above**2) / many**2)
    return low, high


def _gamma(chance: float, mean: float, variance: float) -> float:
    from scipy.special import gammaincinv

    return float(gammaincinv(mean**2 / variance, chance) * variance / mean)


def share_of(wins: float, games: int) -> Estimate:
    won = wins / games
    return Estimate(won, _least_share(won, games), 1 - _least_share(1 - won, games), games)


def balance_of(wins: tuple[int, int], games: int) -> Balance | None:
    """Even only if the whole interval is. None if no game was decided."""
    decided = sum(wins)
    if not decided:
        return None
    side = 0 if wins[0] >= wins[1] else 1
    share = share_of(wins[side], decided)
    if EVEN[0] <= share.low and share.high <= EVEN[1]:
        return Balance("even", side, share, None)
    if share.low > 0.5 and decided >= FEWEST_DECIDED:
        return Balance("edge", side, share, None)
    return Balance("unknown", side, share, round_up(SETTLES * games / decided))


def compare(pairs: Sequence[tuple[Sample, Sample, Unit]]) -> list[Difference | None]:
    """Judge measures together, each sampled in two arms on the same seeds.

    If a change does nothing, it is chance which game of a pair fell to which arm. So the pairs are swapped at
    random, and a difference is real if it beats the largest, over every measure, in 95% of those shuffles.
    """
    found: list[Difference | None] = [None] * len(pairs)
    tested = [index for index, (a, b, _) in enumerate(pairs) if a.occasions.any() and b.occasions.any()]
    if not tested:
        return found
    gaps = np.array([_gaps(a, b) for a, b, _ in (pairs[index] for index in tested)])
    sizes = np.sqrt((gaps**2).sum(axis=1))
    bar = max(Z, _largest_by_luck(gaps / np.maximum(sizes, 1e-9)[:, None]))
    # A real change stirs measures that lay still in this run, so a promise counts on the bar for them all.
    full_bar = NormalDist().inv_cdf(1 - ALARMS / 2 / len(tested))
    for index, gap, size in zip(tested, gaps, sizes.tolist(), strict=True):
        a, b, unit = pairs[index]
        first = float(a.occasions.sum())
        second = float(b.occasions.sum())
        many = 2 * first * second / (first + second)
        before = float(a.totals.sum()) / first
        noise = _Noise.of(gap[a.occasions + b.occasions > 0], many, unit, full_bar)
        matters = MATTERS * max(before, UNSEEN[unit])
        found[index] = Difference(
            before=before,
            after=float(b.totals.sum()) / second,
            luck=bar * size / many,
            detectable=noise.detectable(max(before, 1 - before) if unit == "share" else None),
            matters=matters,
            needed=round_up(noise.games_for(matters) * len(gap) / noise.games),
        )
    return found


class _Noise(NamedTuple):
    """How the two games of a pair differ, and so what a true difference must stand out from."""

    games: int
    occasions: float  # in a game
    variance: float  # of a pair's gap
    alike: float  # the share of pairs with no gap
    step: float  # the usual gap where there is one
    bar: float  # standard errors that luck may reach

    @classmethod
    def of(cls, gaps: Floats, occasions: float, unit: Unit, bar: float) -> "_Noise":
        games = len(gaps)
        each = occasions / games
        parted = np.abs(gaps[np.abs(gaps) > 1e-9])
        usual = float(parted @ parted / parted.sum()) if parted.size else UNSEEN[unit] * each
        step = max(usual, UNSEEN[unit])
        # A short run may have missed the pairs that differ, so it allows for one more.
        variance = float(gaps.var()) + step**2 / games
        return cls(games, each, variance, 1 - parted.size / games, step, bar)

    def margin(self, difference: float, games: float) -> float:
        """Above 0 if so many games would show this true difference four times in five.

        To make a difference, a change must part pairs that were alike, and that is more noise.
        """
        gap = difference * self.occasions
        variance = self.variance + self.alike * gap * max(0, self.step - gap)
        luck = self.bar * sqrt(games * (variance + gap**2)) + self.alike * self.step / 2
        return games * gap - luck - POWER * sqrt(games * variance)

    def detectable(self, most: float | None) -> float | None:
        """`most` is the largest difference that there is room for, if there is a limit."""
        from scipy.optimize import brentq

        top = most or 100 * self.step / self.occasions
        if self.margin(top, self.games) <= 0:
            return None
        return float(brentq(self.margin, 0, top, args=(self.games,)))

    def games_for(self, difference: float) -> float:
        from scipy.optimize import brentq

        return float(brentq(lambda games: self.margin(difference, games), 1, 1e18, xtol=0.01, maxiter=500))


def round_up(games: float) -> int:
    """To two figures."""
    step = int(10 ** max(0, len(str(ceil(games))) - 2))
    return ceil(games / step) * step


def _gaps(a: Sample, b: Sample) -> Floats:
    """How much more each game's total was in the second arm, allowing for its occasions."""
    pooled = (a.totals.sum() + b.totals.sum()) / (a.occasions.sum() + b.occasions.sum())
    return np.asarray(b.totals - a.totals - pooled * (b.occasions - a.occasions))


def _largest_by_luck(gaps: Floats) -> float:
    """The sum of a measure's gaps that any measure passes in only 5% of shuffles."""
    rng = np.random.default_rng(0)
    parted = gaps[:, gaps.any(axis=0)]  # swapping two games that are alike changes nothing
    sums = np.zeros((len(gaps), SHUFFLES))
    for start in range(0, parted.shape[1], AT_A_TIME):
        part = parted[:, start : start + AT_A_TIME]
        sums += part @ (2.0 * rng.integers(0, 2, (part.shape[1], SHUFFLES), np.int8) - 1)
    return float(np.quantile(np.abs(sums).max(axis=0), 1 - ALARMS, method="higher"))
