"""What the bot weighs things by. An ordinary stand is worth about 1."""

from functools import lru_cache
from typing import NamedTuple

from sim.games.massed.odds import kill_chance
from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.fighting.firing import hit_check
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Profile, Unit, Weapon

POINT = 1.6  # of victory
BODY = 0.5  # a stand with no weapon
DIE = 0.5  # each of its attack dice
PIERCING = 0.2  # the share that each point of save modifier adds to a die
ASSAULT = 0.08  # each point of its assault factor
PSYKER = 1
ARMOUR = 0.1  # the share that each face which saves adds to a stand
UNSAVED = 0.75  # the share of hits that kill, against the usual mix of targets
UNSAVED_PER_POINT = 0.15  # and what each point of save modifier adds to it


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
    guns = sum(each.dice * (1 - PIERCING * each.save) for each in profile.weapons)
    worth = BODY + DIE * guns + ASSAULT * profile.assault
    if profile.psyker:
        worth += PSYKER
    saving_faces = 7 - profile.save if profile.save else 0
    return worth * (1 + saving_faces * ARMOUR)


def mean_worth(unit: Unit) -> float:
    return stand_worth(unit.kind)


@lru_cache(2048)
def kill_chances(rules: Rules, weapon: Weapon, profile: Profile) -> tuple[float, ...]:
    """The chance that one die kills, in each kind of cover."""
    return tuple(kill_chance(rules, weapon, profile, cover) for cover in COVERS)


@lru_cache(256)
def _die_power(rules: Rules, weapon: Weapon) -> float:
    return float(hit_check(rules, weapon, "").chance) * (UNSAVED - UNSAVED_PER_POINT * weapon.save)


def firepower(rules: Rules, unit: Unit) -> float:
    """Roughly what a turn of a unit's fire destroys."""
    return sum(many * _die_power(rules, weapon) for weapon, many in unit.dice.items())
