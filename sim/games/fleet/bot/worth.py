"""What the bot thinks ships and attacks are worth. Its chances come from the rules and the odds."""

from collections.abc import Hashable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules.gunnery import guns, harm_done, to_hit
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet

SMALL = 2  # the largest class that screens rather than bombards
RAMMING = 5  # what the threat of a ram adds to that of the guns
HITS_TO_FINISH = 2.5  # once the hull has gone, before a critical roll puts a ship out


class Temperament(NamedTuple):
    ram_margin: float  # how many times its own loss a ram must cost the enemy
    gives_up: float  # the share of the enemy's strength below which the battle is lost


TEMPERAMENTS = {
    "cautious": Temperament(6, 0.25),
    "steady": Temperament(2.5, 0.1),
    "reckless": Temperament(1, 0),
}


def punch(model: Ship | Site) -> float:
    """Roughly, the hull points that it takes off an enemy in a round."""
    if isinstance(model, Site):
        return model.dice * (1.5 if model.kind == "battery" else 0.1)
    if model.dead:
        return 0
    if "weapons" in model.damaged:
        return 0.3  # it can still ram
    design = model.design
    return (3.5 * design.dice + 2 * (model.fighters > 1)) * (0.25 + 0.05 * design.size) + 1.2 * bool(
        model.wings
    )


def menace(ship: Ship) -> float:
    """Any ship under power can ram, and a ram can destroy anything."""
    guns = punch(ship)
    return guns and guns + RAMMING


def worth(ship: Ship) -> float:
    """Guns times staying power add up across a fleet by their square root."""
    return sqrt(punch(ship) * (ship.hull + 12))


def strength(state: Fleet, side: int) -> float:
    return sum(map(worth, state.fleet(side)))


@lru_cache(4)
def _reckoned(rules: Rules) -> dict[Hashable, tuple[float, float]]:
    return {}


def shot_value(rules: Rules, firer: Ship | Site, target: Ship | Site) -> float:
    """The share of the target that one shot can be expected to finish."""
    known, key = _reckoned(rules), (_gunnery(firer), _gunnery(target))
    if key not in known:
        dice, added = guns(rules, firer)
        points = harm_done(rules, firer, target, int(3.5 * dice) + sum(each.value for each in added))
        known[key] = float(to_hit(rules, firer, target).chance), max(0.1, points)
    chance, blow = known[key]
    if isinstance(target, Site):
        return chance * min(1, blow / target.strength)
    return chance / (target.hull / blow + HITS_TO_FINISH)


def _gunnery(model: Ship | Site) -> Hashable:
    """All about a model that a shot's chance and damage depend on."""
    if isinstance(model, Site):
        return model.kind, model.ac, model.aim, model.dice, model.kind == "city" and model.strength
    design = model.design
    return design.size, design.ac, design.dice, model.su, model.fighters, model.damaged


def collision_share(rules: Rules, ship: Ship, other: Ship) -> float:
    """The share of its worth that a collision can be expected to cost `ship`."""
    known, key = (
        _reckoned(rules),
        (ship.size, ship.design.hull, ship.hull > 0, ship.fighters, ship.hands, ship.shaken, other.size),
    )
    if key not in known:
        harm = collision_odds(rules, ship.but(hull=ship.full_hull * (ship.hull > 0)), other).harm
        known[key] = float(harm.destroyed), harm.mean
    destroyed, points = known[key]
    return 1 - (1 - destroyed) * (1 - 0.7 * min(1, points / (ship.hull + 1))) * 0.85
