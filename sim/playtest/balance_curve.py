"""Where a curve of wins crosses a half, judged from games at a few values; and where to play the next.

Many curves are weighed by how well each explains the games. docs/balance.md has the method.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from sim.table.shapes import Floats

# A place runs from 0 at the low end of the range to 1 at the high end.
OUTSIDE = np.linspace(0.1, 1, 16) ** 2
CELLS = 200
CROSSINGS = np.concatenate([-OUTSIDE[::-1], (np.arange(CELLS) + 0.5) / CELLS, 1 + OUTSIDE])
INSIDE = (CROSSINGS > 0) & (CROSSINGS < 1)
INSIDE_AT_FIRST = 0.6  # the chance, before any game, that the range holds the crossing
# On each side of its crossing, a curve levels off this far from a half, over about this much of the range.
HEIGHTS = (0.05, 0.12, 0.22, 0.35, 0.49)
WIDTHS = (0.002, 0.02, 0.06, 0.13, 0.27, 0.55, 1.1)
# Others start at this share of the usual slope, and steepen before they level off.
SLOW_START = 0.3
SLOW_HEIGHTS = (0.2, 0.35, 0.49)
SLOW_WIDTHS = (0.1, 0.25, 0.45, 0.8)
GENTLE = 0.5  # a curve is likelier, before any game, as this power of its width
UNLIKE = 0.2  # the chance that its two sides have nothing to do with each other
CLEAR = 3.0  # standard errors that show a rise or a fall, when the best place for one has been picked


class Curve(NamedTuple):
    """All that the games say. Shares are the first side's, of the games that were not drawn."""

    weights: Floats  # the chance of each of CROSSINGS
    shares: Floats  # at each value
    rising: bool
    stretch: range  # the values that were fitted: all, unless the curve turns back
    matters: bool  # whether any values clearly differ

    def crossing(self, chance: float) -> float:
        """The place below which the crossing lies, with that chance."""
        index = min(int(np.searchsorted(self.weights.cumsum(), chance)), len(CROSSINGS) - 1)
        return float(CROSSINGS[index])

    def chance_between(self, low: float, high: float) -> float:
        return float(self.weights[(low <= CROSSINGS) & (high >= CROSSINGS)].sum())


class _Family(NamedTuple):
    """Halves of rising curves. Each table is by crossing, value and shape."""

    leans: Floats  # the share, less a half
    won: Floats  # the logarithm of the share
    lost: Floats
    sides: Floats  # by crossing, side of it and value: 1 if the value is on that side
    pairs: Floats  # the chance of each shape below the crossing with each above it


@lru_cache(1)
def _family(places: tuple[float, ...]) -> _Family:
    shapes = [*product(HEIGHTS, WIDTHS, [1]), *product(SLOW_HEIGHTS, SLOW_WIDTHS, [SLOW_START])]
    heights, widths, starts = np.array(shapes).T
    past = -np.subtract.outer(CROSSINGS, places)
    along = past[:, :, None] / widths
    leans = heights * np.tanh(along * (starts + (1 - starts) * np.abs(along)))
    slopes = np.log(starts * heights / widths)
    likely = np.outer(widths, widths) ** (GENTLE / 2)
    alike = likely * np.exp(-2 * np.subtract.outer(slopes, slopes) ** 2)
    pairs = (1 - UNLIKE) * alike / alike.sum() + UNLIKE * likely / likely.sum()
    sides = np.stack([past < 0, past >= 0], axis=1).astype(float)
    return _Family(leans, np.log(0.5 + leans), np.log(0.5 - leans), sides, pairs)


def fit(places: Sequence[float], wins: Floats, losses: Floats, usual: float = 0.5) -> Curve:
    """`wins` and `losses` are by value. Of two crossings, it takes the one toward the place `usual`."""
    family = _family(tuple(places))
    stretch = _stretch(places, wins, losses, usual)
    played = [index for index in stretch if wins[index] + losses[index]]
    won, lost, sides = family.won[:, played], family.lost[:, played], family.sides[:, :, played]
    for_first, for_second = sides * wins[played], sides * losses[played]
    # By direction, crossing, side of it and shape. A falling curve is a rising one for the other side.
    logs = np.stack([for_first @ won + for_second @ lost, for_second @ won + for_first @ lost])
    best = logs.max(axis=3, keepdims=True)
    halves = np.exp(logs - best)
    whole = best.sum(axis=2, keepdims=True)
    before = np.where(INSIDE, INSIDE_AT_FIRST / CELLS, (1 - INSIDE_AT_FIRST) / (2 * len(OUTSIDE)))
    # A half counts for as much as it and all the other halves that could go with it.
    partners = (halves[:, :, ::-1].reshape(-1, len(family.pairs)) @ family.pairs).reshape(halves.shape)
    chances = halves * partners * np.exp(whole - whole.max()) * before[:, None, None]
    chances /= chances[:, :, 0].sum()
    leans = (chances[0] - chances[1]) @ family.leans.transpose(0, 2, 1)
    return Curve(
        weights=chances[:, :, 0].sum(axis=(0, 2)),
        shares=0.5 + (leans * family.sides).sum(axis=(0, 1)),
        rising=bool(chances[0].sum() >= chances[1].sum()),
        stretch=stretch,
        matters=len(stretch) < len(places) or _differs(wins, losses),
    )


def _gap(one: Floats, other: Floats) -> float:
    """By how many standard errors a share is above another. Each is given as wins and losses."""
    pooled = (one[0] + other[0]) / (one.sum() + other.sum())
    error = np.sqrt(pooled * (1 - pooled) * (1 / one.sum() + 1 / other.sum()))
    return float((one[0] / one.sum() - other[0] / other.sum()) / error) if error else 0


def _running(wins: Floats, losses: Floats) -> tuple[list[int], Floats]:
    """The values that have been played, and the wins and losses before each and after the last."""
    played = np.flatnonzero(wins + losses)
    counts = np.column_stack([wins[played], losses[played]])
    return played.tolist(), np.vstack([[0, 0], counts.cumsum(axis=0)])


def _differs(wins: Floats, losses: Floats) -> bool:
    played, sums = _running(wins, losses)
    return any(abs(_gap(sums[cut], sums[-1] - sums[cut])) > CLEAR for cut in range(1, len(played)))


def _stretch(places: Sequence[float], wins: Floats, losses: Floats, usual: float) -> range:
    """If a run of values stands clear of those on both sides of it, the values to one side of the turn."""
    played, sums = _running(wins, losses)
    # Neighbours are pooled, so that there are few runs to try.
    cuts = sorted({round(each) for each in np.linspace(0, len(played), 10)} - {0, len(played)})
    clearest = CLEAR
    stretch = range(len(places))
    for start in cuts:
        for end in (each for each in cuts if each > start):
            first, middle, last = sums[start], sums[end] - sums[start], sums[-1] - sums[end]
            gaps = _gap(middle, first), _gap(middle, last)
            turn = max(min(gaps), -max(gaps))
            if turn <= clearest:
                continue
            clearest = turn
            peak = played[(start + end - 1) // 2]
            crosses = [(each[0] - each[1]) * (middle[0] - middle[1]) <= 0 for each in (first, last)]
            lower = crosses[0] if crosses[0] != crosses[1] else usual <= places[peak]
            stretch = range(peak + 1) if lower else range(peak, len(places))
    return stretch
