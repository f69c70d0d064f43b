"""Scatter, and the targeting roll that comes before it for everything without a pilot."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from sim.dice.exact import chances, sums, then
from sim.dice.rolls import Cup, Roll
from sim.engine.events import Tone
from sim.engine.rolling import Actor, Who, cup_of, log
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.events.support import Aimed, Scattered
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play
from sim.table.terrain import Point, Spot, toward
from sim.words import degrees, inches


@rule("orbital.targeting")
def roll_targeting(rules: Rules, cup: Cup, targeting: int, deviation: int) -> tuple[Roll, int]:
    """The roll, and how many scatter dice it leaves."""
    roll = Roll(cup.roll("orbital.targeting", 2), target=targeting)
    return roll, max(0, deviation + roll.total - targeting)


@lru_cache(512)
def targeting_odds(rules: Rules, targeting: int, deviation: int) -> dict[int, Fraction]:
    """The chance of each distance."""
    return then(chances(lambda cup: roll_targeting(rules, cup, targeting, deviation)[1]), sums)


def aimed(rule: str, title: str, aim: Spot, roll: Roll, against: str, dice: int, chance: Fraction) -> Aimed:
    """`chance` is that of having no dice to scatter."""
    text = f"{roll} against {against}, so " + (f"{dice}d6 inches" if dice else "no scatter")
    roll = replace(roll, passed=not dice, chance=float(chance))
    tone: Tone = "warning" if dice else "good"
    return Aimed(rule, title, "Scatters" if dice else "On target", text, tone, roll=roll, aim=aim, dice=dice)


def stray(play: Play, who: Actor, rule: str, aim: Spot, roll: Roll, distance: float, why: str) -> Point:
    """Roll the bearing for a distance that has been rolled, and say where the two lead."""
    bearing = cup_of(play, who).bearing("scatter.direction")
    end, verdict = toward(aim, bearing, distance), f"{inches(distance)} at {degrees(bearing)}"
    entry = rule, "Scatter", verdict, f"{why}, on a bearing of {degrees(bearing)}"
    log(play, who, Scattered(*entry, roll=roll, aim=aim, end=end, distance=distance, bearing=bearing))
    return end


def scatter(play: Play, who: Actor, aim: Spot, dice: int) -> Point:
    if not dice:
        return aim[:2]
    roll = Roll(cup_of(play, who).roll("scatter.direction", dice))
    return stray(play, who, "scatter.direction", aim, roll, roll.total, f"{roll} inches")


def target_from_orbit(play: Play, actor: str, aim: Spot, deviation: int) -> Point:
    """Where something that the side to play aims from its HQ ship comes down."""
    rules, who = play.state.rules, Who(actor, play.state.side)
    targeting = play.state.hq(who.side).targeting
    roll, dice = roll_targeting(rules, cup_of(play, who), targeting, deviation)
    against = f"{targeting}, deviation {deviation}" if deviation else str(targeting)
    chance = targeting_odds(rules, targeting, deviation).get(0, Fraction())
    log(play, who, aimed("orbital.targeting", "Targeting", aim, roll, against, dice, chance))
    return scatter(play, who, aim, dice)
