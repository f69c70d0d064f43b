"""Scatter, and the targeting roll that comes before it for everything without a pilot."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from sim.dice.exact import chances, sums, then
from sim.dice.rolls import Cup, Roll
from sim.engine.rulebook import Rulebook, rule
from sim.skirmish.events import Aimed, Scattered
from sim.skirmish.state import Play
from sim.table.terrain import Point, Spot, toward
from sim.words import degrees, inches


@rule("orbital.targeting")
def roll_targeting(rules: Rulebook, cup: Cup, targeting: int, deviation: int) -> tuple[Roll, int]:
    """The roll, and how many scatter dice it leaves."""
    roll = Roll(cup.roll("orbital.targeting", 2), target=targeting)
    return roll, max(0, deviation + roll.total - targeting)


@lru_cache(512)
def targeting_odds(rules: Rulebook, targeting: int, deviation: int) -> dict[int, Fraction]:
    """The chance of each distance."""
    return then(chances(lambda cup: roll_targeting(rules, cup, targeting, deviation)[1]), sums)


def aimed(
    rule: str,
    title: str,
    actor: str,
    side: int,
    aim: Spot,
    roll: Roll,
    against: str,
    dice: int,
    chance: Fraction,
) -> Aimed:
    """`chance` is that of having no dice to scatter."""
    text = f"{roll} against {against}, so " + (f"{dice}d6 inches" if dice else "no scatter")
    return Aimed(
        rule, title, "Scatters" if dice else "On target", text, "warning" if dice else "good", side=side,
        actor=actor, roll=replace(roll, passed=not dice, chance=float(chance)), aim=aim, dice=dice,
    )  # fmt: skip


def scatter(play: Play, actor: str, side: int, aim: Spot, dice: int) -> Point:
    """Roll the distance and then the bearing, and say where they lead."""
    if not dice:
        return aim[:2]
    cup = play.cup(actor, side)
    roll = Roll(cup.roll("scatter.direction", dice))
    bearing = cup.bearing("scatter.direction")
    end, verdict = toward(aim, bearing, roll.total), f"{inches(roll.total)} at {degrees(bearing)}"
    play.emit(
        Scattered(
            "scatter.direction", "Scatter", verdict, f"{roll} inches, on a bearing of {degrees(bearing)}",
            side=side, actor=actor, roll=roll, aim=aim, end=end, distance=roll.total, bearing=bearing,
        )
    )  # fmt: skip
    return end


def target_from_orbit(play: Play, actor: str, aim: Spot, deviation: int) -> Point:
    """Where something that the side to play aims from its HQ ship comes down."""
    rules, side = play.state.rules, play.state.side
    targeting = play.state.hq(side).targeting
    roll, dice = roll_targeting(rules, play.cup(actor, side), targeting, deviation)
    against = f"{targeting}, deviation {deviation}" if deviation else str(targeting)
    chance = targeting_odds(rules, targeting, deviation).get(0, Fraction())
    play.emit(aimed("orbital.targeting", "Targeting", actor, side, aim, roll, against, dice, chance))
    return scatter(play, actor, side, aim, dice)
