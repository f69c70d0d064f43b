"""What the bot weighs things by. An ordinary stand is worth about 1."""

from functools import lru_cache
from typing import NamedTuple

from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.fighting.firing import kill_chance
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Profile, Unit, Weapon

POINT = 1.6  # of victory


class Temperament(NamedTuple):
    caution: float  # how much the enemy's fire counts against a place
    haste: float  # how much an objective draws it
    fury: float  # how much winning a fight counts, where losing it counts 1


TEMPERAMENTS = {
    "cautious": Temperament(caution=0.9, haste=1.6, fury=0.7),
    "steady": Temperament(caution=0.5, haste=2.2, fury=1.0),
    "reckless": Temperament(caution=0.15, haste=2.8, fury=1.7),
}


@lru_cache(256)
def stand_worth(profile: Profile) -> float:
    guns = sum(each.dice * (1 - 0.2 * each.save) for each in profile.weapons)
    return (0.5 + 0.5 * guns + 0.08 * profile.assault + profile.psyker) * (
        1 + (7 - (profile.save or 7)) * 0.1
    )


def mean_worth(unit: Unit) -> float:
    return stand_worth(unit.kind)


@lru_cache(2048)
def kill_chances(rules: Rules, weapon: Weapon, profile: Profile) -> tuple[float, ...]:
    """For one die, in each kind of cover."""
    return tuple(kill_chance(rules, weapon, profile, cover) for cover in COVERS)


def firepower(unit: Unit) -> float:
    """Roughly what a turn of its fire destroys."""
    return sum(
        many * (7 - weapon.to_hit) / 6 * (0.75 - 0.15 * weapon.save) for weapon, many in unit.dice.items()
    )
