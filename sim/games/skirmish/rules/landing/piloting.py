"""The dice of a landing: the check with its stunts, and the mishap die."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from sim.dice.exact import chance_that, chances, then
from sim.dice.rolls import Check, Cup, Modifier, Roll, modifiers, needing
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.events.support import Mishap
from sim.games.skirmish.rules.landing.stunts import Stunt, declared
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.orbit.scattering import distance_odds
from sim.words import plain

Placement = Literal["on-target", "ordinary", "fail"]


class Flight(NamedTuple):
    """All that bears on a landing check."""

    ld: int  # the pilot's Leadership
    stunts: tuple[str, ...] = ()  # their names
    damage: int = 0  # hull points lost
    ace: bool = False

    @classmethod
    def of(cls, ship: Craft, stunts: tuple[str, ...] = ()) -> Self:
        """A ship's flight with the stunts that a player has named."""
        names = tuple(dict.fromkeys(map(plain, stunts)))
        return cls(ld=ship.ld, stunts=names, damage=ship.damage, ace="ace" in ship.skills)


def stunt_modifier(rules: Rules, flight: Flight, stunt: Stunt) -> int:
    """What a stunt adds to the landing check. An Ace lessens a penalty, but makes no bonus of it."""
    if flight.ace and stunt.modifier > 0:
        return max(0, stunt.modifier + rules.ace.modifier)
    return stunt.modifier


def flight_modifiers(rules: Rules, flight: Flight, placement: Placement = "ordinary") -> tuple[Modifier, ...]:
    """What stunts and damage add to the landing check. A precise stunt adds only when it fails."""
    added = [
        (stunt.title, stunt_modifier(rules, flight, stunt))
        for stunt in declared(rules, flight.stunts)
        if not stunt.precise or placement == "fail"
    ]
    return modifiers(*added, ("damage", flight.damage * rules.landing.damage_modifier))


def _wanted(rules: Rules, flight: Flight, precise: bool) -> Check:
    """What a pilot hopes to roll: a precise placement, or else no more than Leadership."""
    if not precise:
        return Check(2, flight.ld, flight_modifiers(rules, flight, "ordinary"), under=True)
    tie_will_do = precise_placement(rules, flight.ld, flight.ld) == "on-target"
    return Check(2, flight.ld if tie_will_do else flight.ld - 1, under=True)


@rule("landing.check")
def landing_check(rules: Rules, cup: Cup, flight: Flight) -> tuple[Roll, int]:
    """Roll 2d6 and the modifiers against Leadership. Returns the roll, and the number of deviation dice.

    Each point over Leadership adds a die to the standard deviation, and each point under takes one away,
    unless the switch `landing_scatter` fixes the number of dice. Stunts may then add or remove dice.
    """
    stunts = declared(rules, flight.stunts)
    precise = any(each.precise for each in stunts)
    with needing(_wanted(rules, flight, precise)):
        faces = cup.roll("landing.check", 2)
    placement: Placement = "ordinary"
    if precise:
        placement = precise_placement(rules, sum(faces), flight.ld)
    roll = Roll(faces, flight_modifiers(rules, flight, placement), target=flight.ld)
    if placement == "on-target":
        return roll, 0
    dice = rules.landing.deviation_dice + sum(each.deviation for each in stunts)
    if rules.landing_scatter != "fixed":
        dice += roll.total - flight.ld
    return roll, max(0, dice)


@rule("precise-placement")
def precise_placement(rules: Rules, unmodified: int, ld: int) -> Placement:
    """Dead on target if the two dice alone are under Leadership, and a failure if they are over."""
    if unmodified < ld:
        return "on-target"
    if unmodified > ld:
        return "fail"
    return rules.precise_tie


@rule("landing.mishap")
def roll_mishap(rules: Rules, cup: Cup, total: int) -> tuple[Roll, Mishap] | None:
    """A landing check above the limit rolls a d6: a crash, or a sloppy approach that draws pot shots."""
    if total <= rules.landing.mishap_above:
        return None
    roll = Roll(cup.roll("landing.mishap"))
    if roll.total >= rules.landing.crash_on:
        return roll, "crash"
    return roll, "sloppy"


@rule("touch-and-go")
def touches_and_goes(rules: Rules, flight: Flight, total: int) -> bool:
    """Whether the landing check lets a ship lift off in the same turn, unless it overshoots or crashes.

    It takes a stunt that lifts off, and a total of at most Leadership. The ship may still deviate.
    """
    return total <= flight.ld and any(each.lifts_off for each in declared(rules, flight.stunts))


class Flown(NamedTuple):
    """What the landing check and the mishap die come to."""

    deviation_dice: int
    mishap: Mishap | None


@lru_cache(512)
def ways_to_fly(rules: Rules, flight: Flight) -> dict[Flown, Fraction]:
    """The exact chance of each result of a flight's dice."""

    def fly(cup: Cup) -> Flown:
        roll, dice = landing_check(rules, cup, flight)
        rolled = roll_mishap(rules, cup, roll.total)
        return Flown(dice, rolled[1] if rolled else None)

    return chances(fly)


def dice_odds(rules: Rules, flight: Flight) -> dict[int, Fraction]:
    """The chance of each number of deviation dice."""
    return then(ways_to_fly(rules, flight), lambda flown: {flown.deviation_dice: Fraction(1)})


class CheckOdds(NamedTuple):
    distances: dict[int, Fraction]  # the chance of deviating by each number of inches, before the wind
    sloppy: Fraction
    crash: Fraction


@lru_cache(512)
def check_odds(rules: Rules, flight: Flight) -> CheckOdds:
    ways = ways_to_fly(rules, flight)
    return CheckOdds(
        distances=distance_odds(rules, dice_odds(rules, flight)),
        sloppy=chance_that(ways, lambda flown: flown.mishap == "sloppy"),
        crash=chance_that(ways, lambda flown: flown.mishap == "crash"),
    )
