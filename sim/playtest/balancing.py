"""The search for the value that evens a scenario: its question, and the rounds of games that close in."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, cycle, islice
from math import ceil, floor, sqrt
from typing import Any, cast

import numpy as np

from sim.engine.rulebook import Setting
from sim.errors import BadInput
from sim.playtest import pools
from sim.playtest.balance_curve import Curve, fit
from sim.playtest.batch import Batch
from sim.playtest.matchup import Failure, Matchup, Row
from sim.playtest.plan import MOST_GAMES, Arm, Plan, setting_of
from sim.playtest.worker import Job
from sim.table.shapes import Floats

USUAL_GAMES = 400
MOST_STEPS = 100  # between the ends of a range
OPENING_VALUES = 7
OPENING = 0.25  # the share of the games that is spread over the whole range
ROUNDS = 9  # after that
SMALLEST_ROUND = 12
# A round plays where the crossing is this likely to be lower. The outer pair pin the interval's ends.
AIMS = (0.02, 0.98, 0.1, 0.9, 0.35, 0.65)
PLAIN = 3.5  # standard errors from even
ODD = 2.0  # standard errors from the curve, at which a value gets a second look
UNLIKELY = 0.1  # with less chance than this of a crossing in the range, half of a round looks elsewhere
HOPELESS = 0.0005  # and with less than this, once half of the games are played, the rest are spared

Results = Sequence[Mapping[int, Row | Failure]]  # by value and seed


@dataclass(frozen=True)
class Question:
    base: Matchup
    setting: Setting
    values: tuple[float, ...]  # those that may be played, from low to high
    games: int
    seed: int

    @cached_property
    def places(self) -> tuple[float, ...]:
        return tuple(map(self.place, self.values))

    def place(self, value: float) -> float:
        """From 0 at the low end of the range to 1 at the high end."""
        return (value - self.values[0]) / (self.values[-1] - self.values[0])

    def nearest(self, place: float, among: Sequence[int]) -> int:
        return min(among, key=lambda index: abs(self.places[index] - place))

    def below(self, place: float, among: Sequence[int]) -> int:
        """The last of those values that is not above a place, or else the first."""
        return max((index for index in among if self.places[index] <= place), default=among[0])

    def above(self, place: float, among: Sequence[int]) -> int:
        return min((index for index in among if self.places[index] >= place), default=among[-1])

    def curve(self, wins: Floats, losses: Floats) -> Curve:
        return fit(self.places, wins, losses, self.place(float(self.setting.default)))


def values_between(setting: Setting, span: str) -> tuple[float, ...]:
    """From `5..10`: both ends, and round numbers between them."""
    if setting.choices:
        raise BadInput(f"{setting.name} is a switch, not a number. A sweep compares its choices.")
    ends = span.split("..")
    if len(ends) != 2 or "..." in span or not all(map(str.strip, ends)):
        raise BadInput(f"A range is written LOW..HIGH, like 3..8, not '{span}'.")
    low, high = (cast(float, setting.read(end)) for end in ends)
    if low >= high:
        raise BadInput(f"A range runs from a lower number to a higher, and {span.strip()} does not.")
    least = 0 if isinstance(setting.default, int) else -4
    steps = (round(digit * 10**power, 4) for power in count(least) for digit in (1, 2, 5))
    step = next(each for each in steps if (high - low) / each <= MOST_STEPS)
    between = (round(step * index, 4) for index in range(ceil(low / step), floor(high / step) + 1))
    return low, *(each for each in between if low < each < high and each not in setting.never), high


def ask(base: Matchup, name: str, span: str, games: int, seed: int) -> Question:
    """Raises BadInput, before any game, if the scenario cannot be played at either end of the range."""
    setting = setting_of(base, name)
    values = values_between(setting, span)
    if games not in range(2, MOST_GAMES + 1):
        raise BadInput(f"A search is from 2 to {MOST_GAMES:,} games, not {games}.")
    for end in values[0], values[-1]:
        if fault := refusal_of(base, setting, end):
            raise BadInput(f"{setting.name} cannot be {end:.10g}, so narrow the range.\n{fault}")
    return Question(base, setting, values, games, seed)


def narrowed(base: Matchup, name: str, span: str) -> str:
    """The part of a range, round the present value, in which the scenario can be played."""
    setting = setting_of(base, name)
    values = values_between(setting, span)
    now = min(range(len(values)), key=lambda index: abs(values[index] - float(setting.default)))

    def refused(value: float) -> bool:
        return refusal_of(base, setting, value) is not None

    def furthest(outward: Sequence[float]) -> float:
        if not refused(outward[-1]):
            return outward[-1]
        return outward[max(1, bisect_left(outward, True, key=refused)) - 1]

    low = furthest(values[now::-1])
    high = furthest(values[now:])
    return f"{low:.10g}..{high:.10g}" if low < high else span


def refusal_of(base: Matchup, setting: Setting, value: float) -> str | None:
    try:
        base.changed({setting.name: value})
    except BadInput as fault:
        return str(fault)
    return None


def wins_of(results: Results, side: int) -> Floats:
    rows = ([row for row in each.values() if isinstance(row, Row)] for each in results)
    return np.array([sum(row.winner == side for row in each) for each in rows], float)


def playable(results: Results) -> list[int]:
    """The values, less those at which every game has failed."""
    return [
        index
        for index, each in enumerate(results)
        if not each or any(isinstance(row, Row) for row in each.values())
    ]


def chance_within(question: Question, curve: Curve) -> float:
    """That the crossing lies among the values that were fitted."""
    return curve.chance_between(question.places[curve.stretch[0]], question.places[curve.stretch[-1]])


def next_round(question: Question, results: Results) -> list[int]:
    """The index of the value for each game of the next round. With none, the search is over."""
    spent = sum(map(len, results))
    left = question.games - spent
    usable = playable(results)
    if not spent:
        # From the ends inward, so that even two games span the range.
        places = sorted(np.linspace(0, 1, OPENING_VALUES), key=lambda place: -round(abs(place - 0.5), 3))
        aims = list(dict.fromkeys(question.nearest(place, usable) for place in places))
        size = len(aims) * ceil(OPENING * question.games / len(aims))
        return list(islice(cycle(aims), min(size, left)))
    if not left or not any(results[index] for index in usable):
        return []
    wins, losses = wins_of(results, 0), wins_of(results, 1)
    curve = question.curve(wins, losses)
    within = chance_within(question, curve)
    odd = _unexplained(curve, wins, losses)
    if within < HOPELESS and spent >= left and not odd:
        return []
    fitted = [index for index in usable if index in curve.stretch]
    aims = [question.nearest(curve.crossing(chance), fitted) for chance in AIMS]
    # The values just outside the interval are played until it is plain that they are not even.
    ends = question.below(curve.crossing(AIMS[0]), fitted), question.above(curve.crossing(AIMS[1]), fitted)
    for place, end in enumerate(ends):
        if abs(wins[end] - losses[end]) <= PLAIN * sqrt(wins[end] + losses[end]):
            aims[place] = end
    aims += odd
    if within < UNLIKELY or not curve.matters:
        aims += [question.nearest(place, usable) for place in np.linspace(0, 1, len(AIMS))]
    size = max(SMALLEST_ROUND, ceil((1 - OPENING) * question.games / ROUNDS))
    return list(islice(cycle(aims), min(size, left)))


def _unexplained(curve: Curve, wins: Floats, losses: Floats) -> list[int]:
    """The value whose games fall furthest short of the curve, if it is a hint that the curve turns back."""
    games = wins + losses
    errors = np.sqrt(np.maximum(games, 1) * curve.shares * (1 - curve.shares))
    short = (games * curve.shares - wins) * np.sign(curve.shares - 0.5) / errors
    worst = max(curve.stretch, key=lambda index: short[index])
    return [worst] if short[worst] > ODD else []


@dataclass
class _AtValue:
    """Stands in for a matchup, which a worker makes only if it is asked to play that value."""

    base: Matchup
    changes: dict[str, Any]

    @cached_property
    def matchup(self) -> Matchup:
        return self.base.changed(self.changes)

    def row(self, seed: int) -> Row:
        return self.matchup.row(seed)


class Search(Batch):
    """A batch with an arm for each value. A round is chosen only once the last is all in, so the number of
    workers and the order in which they finish change nothing.
    """

    def __init__(self, question: Question, timeout: float | None = None) -> None:
        name = question.setting.name
        arms = (
            Arm(f"{name} = {value:.10g}", cast(Matchup, _AtValue(question.base, {name: value})))
            for value in question.values
        )
        super().__init__(Plan(tuple(arms), range(question.seed, question.seed + question.games)), timeout)
        self.question = question
        self.total = question.games
        self.round: list[Job] = []

    def to_play(self) -> Iterator[Job]:
        return iter(self.round)

    def play(self, pool: pools.Pool, tick: Callable[[], object]) -> None:
        start = time.perf_counter()

        def timed() -> None:
            self.seconds = time.perf_counter() - start
            tick()

        while not (self.cancelled or self.fault) and (arms := next_round(self.question, self.results)):
            self.round = list(zip(arms, self.plan.seeds[self.done :], strict=False))
            self.total = self.done + len(arms)
            super().play(pool, timed)
