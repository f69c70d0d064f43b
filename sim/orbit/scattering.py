"""Scatter, and the targeting roll that comes before it for everything without a pilot."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Annotated, Any, NamedTuple

from sim.dice.exact import chances, handfuls, ways_to_total
from sim.dice.limits import Bounds
from sim.dice.rolls import Check, Cup, Roll, needing
from sim.dice.sources import ARTILLERY, Faces
from sim.engine.game import Play
from sim.engine.rolling import Actor, Who, cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.orbit.events import Aimed, Scattered
from sim.orbit.settings import OrbitRules
from sim.table.spread import Spread, Wind, nearest_direction, to_scale
from sim.table.terrain import Point, Spot, toward

Inches = Annotated[int, Bounds(0, 2000)]


@rule("orbital.targeting")
def roll_targeting(rules: OrbitRules, cup: Cup, targeting: int, deviation: int) -> tuple[Roll, int]:
    """Roll 2d6 against Targeting. Returns the roll, and the number of scatter dice.

    Each point over Targeting adds a die to the standard deviation, and each point under takes one away.
    """
    with needing(Check(2, targeting, under=True)):
        faces = cup.roll("orbital.targeting", 2)
    roll = Roll(faces, target=targeting)
    return roll, max(0, deviation + roll.total - targeting)


@rule("scatter.hit")
def hit_check(rules: OrbitRules, dice: int) -> Check | None:
    """The roll that saves something with that many scatter dice from scattering; None if there is none."""
    if not rules.scatter.hit_faces:
        return None
    return Check(1, 7 - rules.scatter.hit_faces)


@rule("scatter.distance")
def distance_of(rules: OrbitRules, faces: Faces) -> Inches:
    """The whole inches that the scatter dice come to. `faces` are in order, lowest first; a misfire is 0."""
    return sum(faces)


def die_sides(rules: OrbitRules) -> int:
    """The die of distance, as a cup takes it."""
    return ARTILLERY if rules.scatter.die == "artillery" else int(rules.scatter.die.removeprefix("d"))


def wind_of(rules: OrbitRules, unit: str = "in") -> Wind:
    return Wind(to_scale(rules.wind.inches, unit), rules.wind.bearing % 360)


@lru_cache(2048)
def _ways_to_go(rules: OrbitRules, dice: int) -> Mapping[int, int]:
    """In how many ways that many dice of distance come to each number of inches."""
    if "scatter.distance" not in rules.functions:  # a plain sum needs no look at every handful
        return ways_to_total(dice, die_sides(rules))
    found = Counter[int]()
    for faces, ways in handfuls(dice, die_sides(rules), "scatter.distance"):
        found[distance_of(rules, faces)] += ways
    return found


def distance_odds(rules: OrbitRules, dice_odds: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """The chance of each distance before the wind, from the chance of each number of scatter dice."""
    parts: list[
        tuple[Fraction, Mapping[int, int]]
    ] = []  # the chance of one way, and the ways to each distance
    for dice, chance in dice_odds.items():
        stays = Fraction(1)
        if dice:
            check = hit_check(rules, dice)
            stays = check.chance if check else Fraction(0)
            ways = _ways_to_go(rules, dice)
            parts.append((chance * (1 - stays) / sum(ways.values()), ways))
        parts.append((chance * stays, {0: 1}))
    # Whole numbers over one denominator add up far faster than fractions.
    denominator = lcm(*(each.denominator for each, _ in parts))
    found: dict[int, int] = defaultdict(int)
    for each, ways in parts:
        weight = int(each * denominator)
        for inches, many in ways.items():
            found[inches] += weight * many
    return {inches: Fraction(many, denominator) for inches, many in found.items() if many}


def spread_of(rules: OrbitRules, distances: Mapping[int, Fraction], unit: str = "in") -> Spread:
    """Those distances, with the directions and the wind that the rules give."""
    each_inch = tuple(float(distances.get(inches, 0)) for inches in range(max(distances) + 1))
    return Spread(each_inch, rules.scatter.directions, wind_of(rules, unit), unit)


@lru_cache(512)
def targeting_dice(rules: OrbitRules, targeting: int, deviation: int) -> dict[int, Fraction]:
    """The chance of each number of scatter dice."""
    return chances(lambda cup: roll_targeting(rules, cup, targeting, deviation)[1])


def targeting_odds(rules: OrbitRules, targeting: int, deviation: int) -> dict[int, Fraction]:
    """The chance of each distance."""
    return distance_odds(rules, targeting_dice(rules, targeting, deviation))


@lru_cache(512)
def orbital_spread(rules: OrbitRules, targeting: int, deviation: int, unit: str = "in") -> Spread:
    return spread_of(rules, targeting_odds(rules, targeting, deviation), unit)


def log_aim(play: Play[Any], who: Actor, event: Aimed, roll: Roll, dice_odds: Mapping[int, Fraction]) -> None:
    """Log a landing check or a targeting roll.

    Its `passed` serves only to reckon luck, and means that no scatter dice are left. No rule reads it.
    """
    no_deviation = event.dice == 0
    roll = replace(roll, passed=no_deviation, chance=float(dice_odds.get(0, 0)))
    log(play, who, replace(event, roll=roll))


class Fall(NamedTuple):
    """Where something comes down. One that the wind brings back to the aim has still scattered."""

    end: Point
    scattered: bool


def scatter(play: Play[Any], who: Actor, aim: Spot, dice: int) -> Fall:
    """Roll any hit die, that many dice of distance and a bearing, and then add the wind."""
    rules = play.state.rules
    on_target = Fall(aim[:2], scattered=False)
    if dice == 0:
        return on_target
    check = hit_check(rules, dice)
    if check and roll_test(play, who, "scatter.hit", check):
        return on_target

    roll, distance = _roll_distance(rules, cup_of(play, who), dice)
    if distance == 0:
        log(play, who, Scattered("scatter.distance", roll=roll, aim=aim, end=aim[:2], distance=0, bearing=0))
        return on_target

    bearing = nearest_direction(cup_of(play, who).bearing("scatter.direction"), rules.scatter.directions)
    unit = play.state.table.unit
    wind = wind_of(rules, unit)
    event = Scattered(
        "scatter.direction",
        roll=roll,
        aim=aim,
        end=wind.carry(toward(aim, bearing, to_scale(distance, unit))),
        distance=distance,
        bearing=bearing,
        wind_inches=rules.wind.inches,
        wind_bearing=wind.bearing,
        unit=unit,
    )
    log(play, who, event)
    return Fall(event.end, scattered=True)


def _roll_distance(rules: OrbitRules, cup: Cup, dice: int) -> tuple[Roll, int]:
    """For reckoning luck, artillery dice pass when they all misfire."""
    sides = die_sides(rules)
    roll = Roll(cup.roll("scatter.direction", dice, sides), sides=sides)
    distance = distance_of(rules, tuple(sorted(roll.faces)))
    if sides == ARTILLERY and "scatter.distance" not in rules.functions:
        ways = ways_to_total(dice, sides)
        roll = replace(roll, passed=distance == 0, chance=ways[0] / sum(ways.values()))
    return roll, distance


def stray(play: Play[Any], who: Actor, rule: str, aim: Spot, roll: Roll, distance: float) -> Point:
    """Where a missed missile goes: a distance that has been rolled, on any bearing and with no wind."""
    bearing = cup_of(play, who).bearing("scatter.direction")
    end = toward(aim, bearing, distance)
    log(play, who, Scattered(rule, roll=roll, aim=aim, end=end, distance=distance, bearing=bearing))
    return end


def target(play: Play[Any], who: Who, aim: Spot, targeting: int, deviation: int) -> int:
    """Make the targeting roll, and return the number of scatter dice."""
    rules = play.state.rules
    roll, dice = roll_targeting(rules, cup_of(play, who), targeting, deviation)
    event = Aimed("orbital.targeting", aim=aim, dice=dice, against=targeting, deviation=deviation)
    log_aim(play, who, event, roll, targeting_dice(rules, targeting, deviation))
    return dice
