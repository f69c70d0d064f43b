"""Rolls against a target, and the cup that rules roll them from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, NamedTuple

from sim.dice.limits import COUNT, MOST_SIDES, Bounds
from sim.dice.sources import ARTILLERY, Ask, Dice, Faces, OutOfDice, dice_name
from sim.saved import saved
from sim.words import signed


class Modifier(NamedTuple):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.name}"


def modifiers(*named: tuple[str, int]) -> tuple[Modifier, ...]:
    """The named values as modifiers, leaving out any that is 0."""
    return tuple(Modifier(name, value) for name, value in named if value)


@saved("roll")
@dataclass(frozen=True)
class Roll:
    faces: Faces
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    passed: bool | None = None
    chance: float | None = None  # that it would pass, for reckoning luck
    sides: int = 6
    successes: int | None = None  # where each die is a test of its own, with that chance

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(modifier.value for modifier in self.modifiers)

    def __str__(self) -> str:
        """The sum in plain words: "Two dice = 9, +6 speed = 15"."""
        many = len(self.faces)
        if self.sides == 6:
            dice = {1: "One die", 2: "Two dice"}.get(many, f"{many} dice")
        elif many == 1 and self.sides != ARTILLERY:
            dice = f"d{self.sides}"
        else:
            dice = dice_name(many, self.sides)
        text = f"{dice} = {sum(self.faces)}"
        if self.modifiers:
            text += f", {', '.join(map(str, self.modifiers))} = {self.total}"
        return text


class Check(NamedTuple):
    """Some dice and their modifiers, which must reach a target, or with `under` not exceed it."""

    dice: Annotated[int, COUNT]
    target: int
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    always_fails: int = 0  # a natural total that fails whatever is added
    always_passes: int = 0
    sides: Annotated[int, Bounds(1, MOST_SIDES)] = 6

    def passes(self, faces: Faces) -> bool:
        natural = sum(faces)
        if natural in (self.always_fails, self.always_passes):
            return natural != self.always_fails
        total = natural + sum(modifier.value for modifier in self.modifiers)
        return total <= self.target if self.under else total >= self.target

    @property
    def chance(self) -> Fraction:
        return _chance(self)


@lru_cache(4096)
def _chance(check: Check) -> Fraction:
    """The chance of passing. Each die sums the ways of rolling the last `sides` totals."""
    ways = [1]  # to roll each total, from the lowest
    for _ in range(check.dice):
        running = [0] * check.sides + list(accumulate(ways + [0] * (check.sides - 1)))
        ways = [high - low for low, high in zip(running, running[check.sides :], strict=False)]
    passing = sum(many for total, many in enumerate(ways, check.dice) if check.passes((total,)))
    return Fraction(passing, check.sides**check.dice)


@contextmanager
def needing(check: Check) -> Iterator[None]:
    """Tell a player with real dice what a roll made inside is for.

    It is no argument of `Cup.roll`, since a house rule may hand the usual rule a cup of its own.
    """
    try:
        yield
    except OutOfDice as dry:
        dry.needs = check
        raise


@dataclass(frozen=True)
class Cup:
    """The dice in one actor's hand. It counts that actor's rolls under each rule, to tell them apart."""

    dice: Dice
    actor: str = ""
    side: int = 0
    turn: str = ""
    rolled: dict[str, int] = field(default_factory=dict)

    def roll(self, rule: str, dice: int = 1, sides: int = 6) -> Faces:
        return self.dice.faces(self._ask(rule, dice, sides)) if dice else ()

    def test(self, rule: str, check: Check) -> Roll:
        with needing(check):
            faces = self.roll(rule, check.dice, check.sides)
        return Roll(
            faces,
            check.modifiers,
            target=check.target,
            passed=check.passes(faces),
            chance=float(check.chance),
            sides=check.sides,
        )

    def bearing(self, rule: str) -> float:
        return self.dice.bearing(self._ask(rule, dice=0, sides=0))

    def _ask(self, rule: str, dice: int, sides: int) -> Ask:
        key = f"{rule}/{self.actor}"
        self.rolled[key] = self.rolled.get(key, 0) + 1
        return Ask(rule, self.actor, self.side, self.turn, self.rolled[key], dice, sides)
