"""Checks what a script or a command line gives, before it reaches the rules."""

from collections.abc import Collection, Iterable
from math import isfinite
from numbers import Real
from operator import index
from random import randrange

from sim.errors import BadInput
from sim.files.values import unknown
from sim.table.terrain import Point, Spot
from sim.words import find


def number(what: str, given: object, low: float, high: float) -> float:
    if not (isinstance(given, Real) and low <= given <= high):  # type: ignore[operator]
        raise BadInput(f"{what} is a number from {low:g} to {high:g}, not {given}.")
    return float(given)


def whole(what: str, given: object, low: int, high: int) -> int:
    if given not in range(low, high + 1):
        raise BadInput(f"{what} is a whole number from {low} to {high}, not {given}.")
    return int(number(what, given, low, high))


def place(given: Iterable[float]) -> Point | Spot:
    """Any sequence of two or three numbers, a list or a numpy array as well as a tuple."""
    try:
        numbers = [] if isinstance(given, str) else [float(each) for each in given]
    except (TypeError, ValueError, OverflowError):
        numbers = []
    if len(numbers) not in (2, 3) or not all(map(isfinite, numbers)):
        raise BadInput(f"A point is (x, y) or (x, y, z), not {given!r}.")
    x, y, *z = numbers
    return (x, y, z[0]) if z else (x, y)


def point(given: Iterable[float]) -> Point:
    x, y, *height = place(given)
    if height:
        raise BadInput("What is aimed from orbit meets the highest surface, so give x and y with no height.")
    return x, y


def names(given: Iterable[str]) -> tuple[str, ...]:
    """A lone name stands for a list of one."""
    return (given,) if isinstance(given, str) else tuple(given)


def named(what: str, given: str, known: Collection[str]) -> str:
    if (found := find(given, known)) is None:
        raise BadInput(unknown(what, given, known))
    return found


def seed(given: int | None) -> int:
    """The given seed, or a new one that is short enough to type again."""
    return randrange(1_000_000) if given is None else index(given)
