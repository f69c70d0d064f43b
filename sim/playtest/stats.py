"""Intervals and paired comparisons. The game is the unit: landings within one are not independent."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from sim.playtest.matchup import Unit
from sim.table.shapes import Floats

ALARMS = 0.05  # the share of runs with no true difference in which any measure is said to differ
Z = 1.959964  # standard errors that hold 95%
POWER = 0.841621  # and those more that make a true difference show four times in five
SHUFFLES = 2000
AT_A_TIME = 250  # games to shuffle, which keeps the memory flat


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


def estimate(sample: Sample, unit: Unit) -> Estimate | None:
    """The mean, with its 95% interval; None if there was no occasion for it."""
    totals, occasions = sample
    many = float(occasions.sum())
    if not many:
        return None
    value = float(totals.sum()) / many
    variance = float(((totals - value * occasions) ** 2).sum()) / many**2
    games = int(np.count_nonzero(occasions))
    if unit == "share":
        # Wilson's interval, on as many independent occasions as these are worth.
        worth = min(many, value * (1 - value) / variance) if variance > 1e-15 else games
        low, high = _wilson(value, worth)
        return Estimate(value, low, high, round(many))
    free = max(1, games - 1)
    student = Z + 2.37 / free + 2.82 / free**2 + 5.56 / free**3  # Student's t, to 4%
    spread = student * sqrt(variance * games / free)
    return Estimate(value, max(0, value - spread), value + spread, round(many))


def _wilson(share: float, trials: float) -> tuple[float, float]:
    middle = share + Z**2 / 2 / trials
    spread = Z * sqrt(share * (1 - share) / trials + (Z / trials) ** 2 / 4)
    scale = 1 + Z**2 / trials
    low = (middle - spread) / scale if share else 0
    high = (middle + spread) / scale if share < 1 else 1
    return low, high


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
    for index, size in zip(tested, sizes.tolist(), strict=True):
        a, b, unit = pairs[index]
        found[index] = _difference(a, b, unit, size=size, bar=bar)
    return found


def _difference(a: Sample, b: Sample, unit: Unit, size: float, bar: float) -> Difference:
    """`size` is the standard error of the summed gaps, and `bar` how many of those luck may reach."""
    first = float(a.occasions.sum())
    second = float(b.occasions.sum())
    many = 2 * first * second / (first + second)
    needed = bar + POWER
    # However steady the arms have been, something that is counted must happen a few times to show.
    least = needed * max(size, 0 if unit == "inches" else needed) / many
    enough = np.count_nonzero(a.occasions + b.occasions) > needed**2 and (unit != "share" or least < 1)
    return Difference(
        before=float(a.totals.sum()) / first,
        after=float(b.totals.sum()) / second,
        luck=bar * size / many,
        detectable=least if enough and least else None,
    )


def _gaps(a: Sample, b: Sample) -> Floats:
    """How much more each game's total was in the second arm, allowing for its occasions."""
    pooled = (a.totals.sum() + b.totals.sum()) / (a.occasions.sum() + b.occasions.sum())
    return np.asarray(b.totals - a.totals - pooled * (b.occasions - a.occasions))


def _largest_by_luck(gaps: Floats) -> float:
    """The sum of a measure's gaps that any measure passes in only 5% of shuffles."""
    rng = np.random.default_rng(0)
    sums = np.zeros((len(gaps), SHUFFLES))
    for start in range(0, gaps.shape[1], AT_A_TIME):
        part = gaps[:, start : start + AT_A_TIME]
        sums += part @ (2.0 * rng.integers(0, 2, (part.shape[1], SHUFFLES), np.int8) - 1)
    return float(np.quantile(np.abs(sums).max(axis=0), 1 - ALARMS, method="higher"))
