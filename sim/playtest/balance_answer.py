"""What a search for balance found, as figures."""

from functools import cached_property, lru_cache
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from sim.playtest.balancing import Question, Results, chance_within, playable, wins_of
from sim.playtest.matchup import Failure, Row
from sim.playtest.stats import FEWEST_DECIDED, Estimate, Sample, estimate

TAIL = 0.025
FAIR = (0.4, 0.6)  # a share of the wins that may be called even, when no value comes nearer
NEAR = 0.54  # likewise at an end of the range, where the next value out may come nearer
ENOUGH = 50  # games that were won in each half of the range, to say that the halves do not differ

Kind = Literal["found", "step", "none", "flat", "unsure", "undecided"]


class Point(NamedTuple):
    """The games at one value, or at several."""

    value: float
    wins: tuple[int, int]
    draws: int
    failed: int

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def share(self) -> Estimate | None:
        """The first side's, of the games that were won."""
        return _share(self.wins)

    @property
    def uneven(self) -> bool:
        """Whether one side is ahead beyond luck."""
        share = self.share
        return share is not None and sum(self.wins) >= FEWEST_DECIDED and not share.low <= 0.5 <= share.high

    @property
    def lopsided(self) -> bool:
        return self.uneven and not FAIR[0] <= self.wins[0] / sum(self.wins) <= FAIR[1]


def pooled(points: list[Point]) -> Point:
    first, second = (sum(each.wins[side] for each in points) for side in (0, 1))
    games = sum(each.games for each in points)
    middle = sum(each.value * each.games for each in points) / max(1, games)
    return Point(middle, (first, second), games - first - second, sum(each.failed for each in points))


class Answer:
    """`kind` is one of:

    found: `value` evens the wins. step: they jump past even between `low` and `high`, which are neighbours.
    none: no value in the range evens them. flat: the setting made no difference.
    unsure: the games were too few. undecided: no game was won.
    """

    def __init__(self, question: Question, results: Results, stopped: bool = False, fault: str = "") -> None:
        results = [dict(each) for each in results]  # games may still be coming in
        self.question = question
        self.stopped = stopped or bool(fault)
        self.fault = fault
        self.points = [
            _point(value, list(rows.values()))
            for value, rows in zip(question.values, results, strict=True)
            if rows
        ]
        self.failures = sorted(
            (row.seed, value, row.reason)
            for value, rows in zip(question.values, results, strict=True)
            for row in rows.values()
            if isinstance(row, Failure)
        )
        self.overall = pooled(self.points)
        self.curve = question.curve(wins_of(results, 0), wins_of(results, 1))
        self.within = chance_within(question, self.curve)
        self.kind: Kind = "undecided"
        self.value: float | None = None
        self.low: float | None = None
        self.high: float | None = None
        self.nearest: float | None = None  # the value that comes nearest to even, whether or not it is
        if sum(self.overall.wins):
            self._judge([index for index in playable(results) if index in self.curve.stretch])

    def _judge(self, usable: list[int]) -> None:
        question, curve = self.question, self.curve
        middle = curve.crossing(0.5)
        around = question.below(middle, usable), question.above(middle, usable)
        best = min(around, key=lambda index: abs(curve.shares[index] - 0.5))
        low = question.below(curve.crossing(TAIL), usable)
        high = question.above(curve.crossing(1 - TAIL), usable)
        self.nearest = question.values[best]
        if not curve.matters and all(sum(each.wins) >= ENOUGH for each in self.halves):
            self.kind = "flat"
            if not self.overall.uneven:
                self.nearest = question.values[question.nearest(question.place(self.usual), usable)]
                self.value = self.nearest
                self.low, self.high = question.values[0], question.values[-1]
            elif self.within >= 2 * TAIL:
                self.low, self.high = question.values[low], question.values[high]
            return
        if self.within < TAIL:
            self.kind = "none"
            return
        self.low, self.high = question.values[low], question.values[high]
        if usable.index(high) == usable.index(low) + 1 and self.within > 0.5 and self._jumps(low, high):
            self.kind = "step"
        elif self._will_do(best, usable):
            self.kind = "found" if curve.matters else "unsure"
            self.value = self.nearest
        else:
            self.kind = "none" if curve.matters else "unsure"

    def _will_do(self, best: int, usable: list[int]) -> bool:
        """If the crossing may be past an end of the range, the games toward that end must agree."""
        if self.within > 1 - TAIL:
            return True
        values = self.question.values
        lower = best - usable[0] < usable[-1] - best
        first, last = (usable[0], best) if lower else (best, usable[-1])
        outer = pooled([each for each in self.points if values[first] <= each.value <= values[last]])
        if outer.share is None:
            return self.within >= 0.5
        # The side that is ahead in the rest of the range must not be ahead here too.
        side = 0 if lower == self.curve.rising else 1
        lead = outer.wins[side] / sum(outer.wins)
        return lead <= NEAR and not (lead > 0.5 and outer.uneven)

    def _jumps(self, *neighbours: int) -> bool:
        points = [self.at(self.question.values[index]) for index in neighbours]
        return all(each and each.lopsided for each in points)

    @property
    def usual(self) -> float:
        return float(self.question.setting.default)

    @property
    def games(self) -> int:
        return self.overall.games

    @property
    def turns_back(self) -> bool:
        return len(self.curve.stretch) < len(self.question.values)

    @property
    def halves(self) -> tuple[Point, Point]:
        """The games in the lower half of the range, and those in the upper."""
        lower = [each for each in self.points if self.question.place(each.value) < 0.5]
        return pooled(lower), pooled(self.points[len(lower) :])

    def at(self, value: float | None) -> Point | None:
        return next((each for each in self.points if each.value == value), None)

    def fitted_at(self, value: float) -> float:
        return float(self.curve.shares[self.question.values.index(value)])

    @cached_property
    def line(self) -> list[tuple[float, float]]:
        """The fitted curve, as places and shares."""
        if self.kind == "undecided":
            return []
        return [
            (self.question.places[index], float(self.curve.shares[index])) for index in self.curve.stretch
        ]

    @cached_property
    def marks(self) -> list[tuple[Point, Estimate]]:
        """The points to plot. Those within a twenty-fifth of the range are pooled, to keep it readable."""
        runs: list[list[Point]] = []
        for point in self.points:
            near = runs and self.question.place(point.value) - self.question.place(runs[-1][0].value) < 0.039
            # The two sides of a step are never pooled.
            if near and not (self.kind == "step" and point.value == self.high):
                runs[-1].append(point)
            else:
                runs.append([point])
        return [(each, share) for each in map(pooled, runs) if (share := each.share)]

    def radius(self, mark: Point) -> float:
        """In points. A mark's area shows its games."""
        most = max(each.games for each, _ in self.marks)
        return 2.5 + 5 * sqrt(mark.games / most)

    @cached_property
    def ticks(self) -> list[float]:
        """Round values to label the plot's axis with."""
        values = self.question.values
        if len(values) <= 11:
            return list(values)
        steps = (digit * 10.0**power for power in range(-4, 9) for digit in (1, 2, 5))
        step = next(each for each in steps if (values[-1] - values[0]) / each <= 7)
        return [each for each in values if abs(each / step - round(each / step)) < 1e-6]


@lru_cache(1024)  # the window asks in every frame
def _share(wins: tuple[int, int]) -> Estimate | None:
    won = np.repeat([1.0, 0.0], wins)
    return estimate(Sample(won, np.ones(len(won))), "share")


def _point(value: float, results: list[Row | Failure]) -> Point:
    winners = [row.winner for row in results if isinstance(row, Row)]
    return Point(
        value, (winners.count(0), winners.count(1)), winners.count(None), len(results) - len(winners)
    )
