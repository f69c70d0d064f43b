"""How the dice treated a side, against the exact chance of each roll that it made."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from sim.engine.events import Event

FEWEST_ROLLS = 20  # for a verdict
# From this many standard deviations: what is said of bad luck, and of good.
VERDICTS = (
    (2.5, "Cursed dice", "Charmed dice"),
    (1.5, "Unlucky", "Lucky"),
    (0.75, "A little unlucky", "A little lucky"),
    (0.0, "About par", "About par"),
)


class Luck(NamedTuple):
    rolls: int
    passed: int
    expected: float
    spread: float  # the standard deviation of the number passed

    @property
    def sigmas(self) -> float:
        return (self.passed - self.expected) / self.spread if self.spread else 0.0

    @property
    def judged(self) -> bool:
        """Whether there are enough rolls to call a side lucky or unlucky."""
        return self.rolls >= FEWEST_ROLLS

    @property
    def verdict(self) -> str:
        if not self.rolls:
            return "Nothing rolled"
        if not self.judged:
            return "Too few rolls"
        return next(
            good if self.sigmas > 0 else bad for least, bad, good in VERDICTS if abs(self.sigmas) >= least
        )


def luck(events: Iterable[Event], side: int) -> Luck:
    tests = [test for event in events if event.side == side for test in _tests(event)]
    return Luck(
        len(tests),
        sum(passed for passed, _ in tests),
        math.fsum(chance for _, chance in tests),
        math.sqrt(math.fsum(chance * (1 - chance) for _, chance in tests)),
    )


def likelihood(event: Event) -> float:
    """The chance that an event's roll would go the way that it did: 1 if nothing was in doubt."""
    tests = _tests(event)
    if len(tests) != 1:  # any one result of many dice is unlikely
        return 1.0
    passed, chance = tests[0]
    return chance if passed else 1 - chance


def turning_points(events: Iterable[Event], n: int = 3) -> list[Event]:
    """At most `n` results that went against the odds, the least likely first."""
    return sorted((event for event in events if likelihood(event) < 0.5), key=likelihood)[:n]


def _tests(event: Event) -> list[tuple[bool, float]]:
    roll = event.roll
    if roll is None or roll.chance is None or not 0 < roll.chance < 1:
        return []
    if roll.successes is not None:
        return [(die < roll.successes, roll.chance) for die in range(len(roll.faces))]
    return [] if roll.passed is None else [(roll.passed, roll.chance)]
