"""What the bot thinks ships and attacks are worth. These are quick estimates, and no rules."""

from collections.abc import Hashable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from sim.frozen import replace
from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules.gunnery import combatant, guns, harm_done, to_hit
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet

SMALL = 2  # the largest class that screens rather than bombards
RAMMING = 5  # what the threat of a ram adds to that of the guns
HITS_TO_FINISH = 2.5  # once the hull has gone, before a critical roll puts a ship out
DAMAGE_TO_FINISH = 15  # the same, in hull points
HULL_AT_ZERO = 12  # what fighting on at 0 hull is worth, in hull points
MEAN_D6 = 3.5
LEAST_BLOW = 0.1

# For `punch`: a shot at a frigate 2 SU away, under the stock rules
HIT_CHANCE = 0.25
HIT_CHANCE_PER_CLASS = 0.05
WINGMEN_DAMAGE = 2
CARRIER_PUNCH = 1.2
UNARMED_PUNCH = 0.3  # it can still ram
BATTERY_PUNCH_PER_DIE = 1.5
SMALL_ARMS_PUNCH_PER_DIE = 0.1

# Shares of a ship's worth, for `collision_share`
WORTH_IN_HULL = 0.7
WORTH_AFTER_CRITICALS = 0.85


class Temperament(NamedTuple):
    ram_margin: float  # how many times its own loss a ram must cost the enemy
    gives_up: float  # the share of the enemy's strength below which the battle is lost


TEMPERAMENTS = {
    "cautious": Temperament(ram_margin=6, gives_up=0.25),
    "steady": Temperament(ram_margin=2.5, gives_up=0.1),
    "reckless": Temperament(ram_margin=1, gives_up=0),
}


def punch(model: Ship | Site) -> float:
    """Roughly, the hull points that it takes off an enemy in a round."""
    if isinstance(model, Site):
        return model.dice * (BATTERY_PUNCH_PER_DIE if model.kind == "battery" else SMALL_ARMS_PUNCH_PER_DIE)
    if model.dead:
        return 0
    if "weapons" in model.damaged:
        return UNARMED_PUNCH
    damage = MEAN_D6 * model.design.dice
    if model.fighters > 1:
        damage += WINGMEN_DAMAGE
    from_guns = damage * (HIT_CHANCE + HIT_CHANCE_PER_CLASS * model.design.size)
    return from_guns + CARRIER_PUNCH if model.wings else from_guns


def menace(ship: Ship) -> float:
    """Any ship under power can ram, and a ram can destroy anything."""
    from_guns = punch(ship)
    return from_guns + RAMMING if from_guns else 0


def priority(threat: float, hull: int) -> float:
    """The threat that each point of damage would remove from a target with that much hull."""
    return threat / (hull + DAMAGE_TO_FINISH)


def worth(ship: Ship) -> float:
    """Guns times staying power add up across a fleet by their square root."""
    return sqrt(punch(ship) * (ship.hull + HULL_AT_ZERO))


def strength(state: Fleet, side: int) -> float:
    return sum(map(worth, state.fleet(side)))


@lru_cache(4)
def _reckoned(rules: Rules) -> dict[Hashable, tuple[float, float]]:
    """The figures that have been worked out so far under these rules."""
    return {}


def shot_value(rules: Rules, firer: Ship | Site, target: Ship | Site) -> float:
    """The share of the target that one shot can be expected to finish."""
    known = _reckoned(rules)
    key = _gunnery(rules, firer), _gunnery(rules, target)
    if key not in known:
        dice, added = guns(rules, firer)
        points = harm_done(rules, firer, target, int(MEAN_D6 * dice) + sum(each.value for each in added))
        known[key] = float(to_hit(rules, firer, target).chance), max(LEAST_BLOW, points)
    chance, blow = known[key]
    if isinstance(target, Site):
        return chance * min(1, blow / target.strength)
    return chance / (target.hull / blow + HITS_TO_FINISH)


def _gunnery(rules: Rules, model: Ship | Site) -> Hashable:
    """All about a model that a shot's chance and damage depend on."""
    people = model.strength if isinstance(model, Site) and model.kind == "city" else 0
    return combatant(rules, model), people


def collision_share(rules: Rules, ship: Ship, other: Ship) -> float:
    """The share of its worth that a collision can be expected to cost `ship`."""
    known = _reckoned(rules)
    key = ship.size, ship.design.hull, ship.hull > 0, ship.fighters, ship.hands, ship.shaken, other.size
    if key not in known:
        whole = replace(ship, hull=ship.full_hull if ship.hull else 0)
        harm = collision_odds(rules, whole, other).harm
        known[key] = float(harm.destroyed), harm.mean
    destroyed, points = known[key]
    hull_lost = min(1, points / (ship.hull + 1))
    return 1 - (1 - destroyed) * (1 - WORTH_IN_HULL * hull_lost) * WORTH_AFTER_CRITICALS
