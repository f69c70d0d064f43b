"""Scatter, and the targeting roll that comes before it for everything without a pilot."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from sim.dice.exact import chances, sums, then
from sim.dice.rolls import Cup, Roll
from sim.engine.rolling import Actor, Who, cup_of, log
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import Aimed, Scattered
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play
from sim.table.terrain import Point, Spot, toward


@rule("orbital.targeting")
def roll_targeting(rules: Rules, cup: Cup, targeting: int, deviation: int) -> tuple[Roll, int]:
    """Roll 2d6 against Targeting. Returns the roll, and the number of scatter dice.

    Each point over Targeting adds a die to the standard deviation, and each point under takes one away.
    """
    roll = Roll(cup.roll("orbital.targeting", 2), target=targeting)
    return roll, max(0, deviation + roll.total - targeting)


@lru_cache(512)
def targeting_odds(rules: Rules, targeting: int, deviation: int) -> dict[int, Fraction]:
    """The chance of each distance."""
    return then(chances(lambda cup: roll_targeting(rules, cup, targeting, deviation)[1]), sums)


def log_aim(play: Play, who: Actor, event: Aimed, roll: Roll, distances: Mapping[int, Fraction]) -> None:
    """Log a landing check or a targeting roll. For reckoning luck, it passes if it leaves no scatter."""
    roll = replace(roll, passed=event.dice == 0, chance=float(distances.get(0, 0)))
    log(play, who, replace(event, roll=roll))


def scatter(play: Play, who: Actor, aim: Spot, dice: int) -> Point:
    """The point that lies that many d6 inches from the aim, in a random direction."""
    if dice == 0:
        return aim[:2]
    roll = Roll(cup_of(play, who).roll("scatter.direction", dice))
    return stray(play, who, "scatter.direction", aim, roll, distance=roll.total)


def stray(play: Play, who: Actor, rule: str, aim: Spot, roll: Roll, distance: float) -> Point:
    """Roll the bearing for a distance that has been rolled, and return where the two lead."""
    bearing = cup_of(play, who).bearing("scatter.direction")
    end = toward(aim, bearing, distance)
    log(play, who, Scattered(rule, roll=roll, aim=aim, end=end, distance=distance, bearing=bearing))
    return end


def target_from_orbit(play: Play, actor: str, aim: Spot, deviation: int) -> Point:
    """Where something that the side to play aims from its HQ ship comes down."""
    rules = play.state.rules
    who = Who(actor, play.state.side)
    targeting = play.state.hq(who.side).targeting
    roll, dice = roll_targeting(rules, cup_of(play, who), targeting, deviation)
    event = Aimed("orbital.targeting", aim=aim, dice=dice, against=targeting, deviation=deviation)
    log_aim(play, who, event, roll, targeting_odds(rules, targeting, deviation))
    return scatter(play, who, aim, dice)
