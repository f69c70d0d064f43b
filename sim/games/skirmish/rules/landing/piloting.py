"""The dice of a landing: the check with its stunts, and the mishap die."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self, get_args

from sim.dice.exact import chance_that, chances, sums, then
from sim.dice.rolls import Cup, Modifier, Roll, modifiers
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.games.skirmish.rules.events.support import Mishap
from sim.games.skirmish.rules.kit import Stunt
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.words import find, suggest

STUNTS: tuple[Stunt, ...] = get_args(Stunt)


class Flight(NamedTuple):
    """All that bears on a landing check."""

    ld: int
    stunts: tuple[Stunt, ...] = ()
    damage: int = 0
    ace: bool = False

    @classmethod
    def of(cls, ship: Craft, stunts: tuple[str, ...] = ()) -> Self:
        found = {find(name, STUNTS): name for name in stunts}
        if None in found:
            raise Refused(f"No stunt is called '{found[None]}'. {suggest(found[None], STUNTS)}")
        return cls(
            ship.ld, tuple(each for each in STUNTS if each in found), ship.damage, "ace" in ship.skills
        )


def stunt_modifier(rules: Rules, flight: Flight, stunt: Stunt) -> int:
    added = {
        "touch-and-go": rules.touch_and_go.modifier,
        "hot-and-heavy": rules.hot_and_heavy.modifier,
        "precise-placement": rules.precise_placement.modifier,
        "nifty-flying": rules.nifty_flying.modifier,
    }
    return max(0, added[stunt] + flight.ace * rules.ace.modifier)


def flight_modifiers(rules: Rules, flight: Flight, imprecise: bool = False) -> tuple[Modifier, ...]:
    """Precise Placement's counts only when it has failed."""
    stunts = (each for each in flight.stunts if imprecise or each != "precise-placement")
    return modifiers(
        *((rules.rules[each].title, stunt_modifier(rules, flight, each)) for each in stunts),
        ("damage", flight.damage * rules.landing.damage_modifier),
    )


@rule("landing.check")
def landing_check(rules: Rules, cup: Cup, flight: Flight) -> tuple[Roll, int]:
    """The roll, and how many deviation dice it leaves."""
    faces, precise = cup.roll("landing.check", 2), "ordinary"
    if "precise-placement" in flight.stunts:
        over = sum(faces) - flight.ld
        precise = "on-target" if over < 0 else "fail" if over > 0 else rules.precise_tie
    roll = Roll(faces, flight_modifiers(rules, flight, precise == "fail"), flight.ld)
    dice = max(0, rules.landing.deviation_dice + roll.total - flight.ld)
    return roll, 0 if precise == "on-target" else dice


@rule("landing.mishap")
def roll_mishap(rules: Rules, cup: Cup, total: int) -> tuple[Roll, Mishap] | None:
    if total <= rules.landing.mishap_above:
        return None
    roll = Roll(cup.roll("landing.mishap"))
    return roll, "crash" if roll.total >= rules.landing.crash_on else "sloppy"


def touches_and_goes(flight: Flight, total: int) -> bool:
    """Whether the check is good enough. The ship must also stay on the table, and whole."""
    return "touch-and-go" in flight.stunts and total <= flight.ld


class CheckOdds(NamedTuple):
    distances: dict[int, Fraction]
    sloppy: Fraction
    crash: Fraction


@lru_cache(512)
def check_odds(rules: Rules, flight: Flight) -> CheckOdds:
    def fly(cup: Cup) -> tuple[int, Mishap | None]:
        roll, dice = landing_check(rules, cup, flight)
        mishap = roll_mishap(rules, cup, roll.total)
        return dice, mishap[1] if mishap else None

    results = chances(fly)
    return CheckOdds(
        then(results, lambda result: sums(result[0])),
        chance_that(results, lambda result: result[1] == "sloppy"),
        chance_that(results, lambda result: result[1] == "crash"),
    )
