"""Exact odds, by running a rule once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import TypeVar

from sim.dice.limits import MOST_DICE, MOST_HANDFULS, MOST_WAYS
from sim.dice.rolls import Cup
from sim.dice.sources import Faces, OutOfDice, Scripted, dice_name, faces_of
from sim.errors import BadInput

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
PROBES = 12  # falls of the dice that are tried before all of them are


def chances(rule: Callable[[Cup], T]) -> dict[T, Fraction]:
    """The chance of each result of a rule. The rule may roll as it likes, but asks for no bearing."""
    falls_of: dict[T, Counter[int]] = defaultdict(Counter)  # by rarity, since fractions are slow to add
    scripts: list[tuple[tuple[int, ...], int]] = [((), 1)]
    ways = 0
    probed = False
    hopeless = False
    while scripts:
        faces, one_in = scripts.pop()
        try:
            result = rule(Cup(Scripted(faces)))
        except OutOfDice as dry:
            if not dry.ask.dice:
                raise
            ways += len(faces_of(dry.ask.sides)) ** dry.ask.dice
            if dry.house_rule and not probed:
                probed = True
                hopeless = all(_is_one_of_too_many(rule, Random(seed)) for seed in range(PROBES))
            if dry.house_rule and (hopeless or ways > MOST_WAYS or len(faces) > MOST_DICE):
                raise BadInput(
                    f"The house rule for {dry.house_rule} rolls too many dice for exact odds. "
                    "Keep it to about six, with an end to any re-rolls."
                ) from None
            falls = list(product(faces_of(dry.ask.sides), repeat=dry.ask.dice))
            scripts += [(faces + fall, one_in * len(falls)) for fall in falls]
        else:
            falls_of[result][one_in] += 1
    return {
        result: sum((Fraction(many, one_in) for one_in, many in falls.items()), Fraction())
        for result, falls in falls_of.items()
    }


def _is_one_of_too_many(rule: Callable[[Cup], object], random: Random) -> bool:
    """Whether one random fall of a rule's dice is rarer than one in MOST_WAYS.

    When every fall tried is so rare, counting them all would take minutes and end in a refusal.
    """
    faces: Faces = ()
    one_in = 1
    while one_in <= MOST_WAYS and len(faces) <= MOST_DICE:
        try:
            rule(Cup(Scripted(faces)))
        except OutOfDice as dry:
            if not dry.ask.dice:
                raise
            die = faces_of(dry.ask.sides)
            faces += tuple(random.choices(die, k=dry.ask.dice))
            one_in *= len(die) ** dry.ask.dice
        else:
            return False
    return True


def then(first: Mapping[T, Fraction], following: Callable[[T], Mapping[U, Fraction]]) -> dict[U, Fraction]:
    """The chances after a second stage that depends on the result of the first."""
    found: dict[U, Fraction] = {}
    for result, chance in first.items():
        for later, share in following(result).items():
            both = chance if share == 1 else chance * share
            earlier = found.get(later)
            found[later] = both if earlier is None else earlier + both
    return found


def chance_that(results: Mapping[T, Fraction], holds: Callable[[T], object]) -> Fraction:
    return sum((chance for result, chance in results.items() if holds(result)), Fraction())


@cache
def sums(dice: int) -> dict[int, Fraction]:
    """The chance of each sum of that many d6."""
    return {total: Fraction(ways, 6**dice) for total, ways in ways_to_total(dice, 6).items()}


@cache
def ways_to_total(dice: int, sides: int) -> Mapping[int, int]:
    """In how many ways that many dice come to each sum."""
    if not dice:
        return {0: 1}
    found = Counter[int]()
    for total, ways in ways_to_total(dice - 1, sides).items():
        for face in faces_of(sides):
            found[total + face] += ways
    return dict(found)


def handfuls(dice: int, sides: int, house_rule: str) -> Iterator[tuple[Faces, int]]:
    """Each set of faces that the dice can show, lowest first, and in how many orders."""
    faces = sorted(faces_of(sides))
    if comb(dice + len(faces) - 1, dice) > MOST_HANDFULS:
        raise BadInput(
            f"The house rule for {house_rule} is given {dice_name(dice, sides)}, which is too many dice for "
            "exact odds. Use fewer dice, or a smaller die."
        )
    for handful in combinations_with_replacement(faces, dice):
        yield handful, factorial(dice) // prod(factorial(handful.count(face)) for face in set(handful))
